//! Numbers and flags as people write them.

use oddsmith_application::names;
use oddsmith_domain::Fraction;

/// Reads `20%`, `1 000`, `20,0`, `21 (Fast)` or `1.5E+3` exactly. A percentage is its number.
///
/// `1,000` and `1.000` have two readings, and are refused unless `decimal_mark` settles it.
pub(crate) fn number(text: &str, decimal_mark: Option<char>) -> Result<Fraction, String> {
    let shown = names::shortened(text);
    let not_a_number = || format!("expected a number, found \"{shown}\"");
    let bare = bare(text);
    let (mantissa, exponent) = match bare.split_once('e') {
        Some((mantissa, exponent)) => {
            (mantissa, exponent.parse::<i8>().map_err(|_| not_a_number())?)
        }
        None => (bare.as_str(), 0),
    };
    let unsigned = mantissa.strip_prefix(['-', '+']).unwrap_or(mantissa);
    let mark = match (own_decimal_mark(unsigned), decimal_mark) {
        (Some(mark), _) | (None, Some(mark)) => mark,
        (None, None) => match unsigned.find(['.', ',']).filter(|_| exponent == 0) {
            None => unsigned.chars().find(|&c| c == ',').unwrap_or('.'),
            Some(_) if digits(unsigned, '_').is_none() => return Err(not_a_number()),
            Some(_) => {
                let (thousands, decimal) =
                    (mantissa.replace(['.', ','], ""), mantissa.replace(',', "."));
                let decimal = decimal.trim_end_matches('0').trim_end_matches('.');
                return Err(format!("\"{shown}\" is ambiguous; write {thousands} or {decimal}"));
            }
        },
    };
    let digits = digits(unsigned, mark).ok_or_else(not_a_number)?;
    let sign = if mantissa.starts_with('-') { "-" } else { "" };
    let scaled = || {
        let power = 10i64.checked_pow(exponent.unsigned_abs().into())?;
        let scale = if exponent < 0 { Fraction::new(1, power)? } else { power.into() };
        Fraction::from_decimal(&format!("{sign}{digits}"))?.checked_mul(scale)
    };
    scaled().ok_or_else(|| format!("\"{shown}\" has too many digits"))
}

/// The decimal mark that this cell proves its table to use, if it is a number that proves one.
pub(crate) fn proven_decimal_mark(text: &str) -> Option<char> {
    if !text.contains(['.', ',']) {
        return None;
    }
    let bare = bare(text);
    let unsigned = bare.trim_start_matches(['-', '+']);
    own_decimal_mark(unsigned).filter(|&mark| digits(unsigned, mark).is_some())
}

/// Drops a remark in brackets, a percent sign and a spreadsheet's text guard.
fn bare(text: &str) -> String {
    let folded = names::fold(text);
    let text = folded.trim().trim_start_matches(['\'', '=']).trim_matches('"');
    let text = match text.split_once('(') {
        Some((number, remark)) if remark.ends_with(')') => number,
        _ => text,
    };
    text.trim().trim_end_matches('%').trim().to_owned()
}

/// The decimal mark that the number's own shape implies.
fn own_decimal_mark(unsigned: &str) -> Option<char> {
    let position = unsigned.rfind(['.', ','])?;
    let (before, after) = (&unsigned[..position], &unsigned[position + 1..]);
    let (mark, other) = if unsigned[position..].starts_with('.') { ('.', ',') } else { (',', '.') };
    if before.contains(mark) {
        return Some(other);
    }
    let may_group = after.len() == 3 && (1..=3).contains(&before.len()) && !before.starts_with('0');
    (!may_group).then_some(mark)
}

/// Plain digits and a point, if the thousands are grouped properly.
fn digits(unsigned: &str, decimal_mark: char) -> Option<String> {
    let (whole, decimals) = unsigned.split_once(decimal_mark).unwrap_or((unsigned, ""));
    let groups: Vec<&str> = whole.split([' ', '\'', '.', ',']).collect();
    let grouped = groups.len() == 1
        || (1..=3).contains(&groups[0].len()) && groups[1..].iter().all(|group| group.len() == 3);
    let all = groups.concat() + decimals;
    let numeric = !all.is_empty() && all.bytes().all(|byte| byte.is_ascii_digit());
    (grouped && numeric).then(|| format!("{}.{decimals}", groups.concat()))
}

pub(crate) fn flag(text: &str) -> Result<bool, String> {
    match names::fold(text).trim() {
        "yes" | "y" | "true" | "t" | "oui" | "vrai" | "wahr" | "ja" | "x" | "1" | "✓" | "✔" => {
            Ok(true)
        }
        "no" | "n" | "false" | "f" | "non" | "faux" | "falsch" | "nein" | "-" | "0" | "" => {
            Ok(false)
        }
        _ => Err(format!("expected yes or no, found \"{}\"", names::shortened(text))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_read_as_people_write_them() {
        let cases = [
            ("20%", "20"),
            ("20 %", "20"),
            ("1 000", "1000"),
            ("1\u{a0}000", "1000"),
            ("1\u{202f}000,5", "1000.5"),
            ("1'000", "1000"),
            ("20,0", "20"),
            ("21 (Fast)", "21"),
            ("−3", "-3"),
            ("+3", "3"),
            ("0,125", "0.125"),
            ("1,234,567", "1234567"),
            ("1.234,5", "1234.5"),
            ("1.5E+3", "1500"),
            ("1,5E-1", "0.15"),
            (".5", "0.5"),
        ];
        for (text, expected) in cases {
            assert_eq!(number(text, None).unwrap().to_string(), expected, "{text}");
        }
    }

    #[test]
    fn two_readings_are_refused_unless_the_table_settles_it() {
        assert_eq!(number("1,200", None).unwrap_err(), "\"1,200\" is ambiguous; write 1200 or 1.2");
        assert_eq!(number("1,200", Some('.')).unwrap().to_string(), "1200");
        assert_eq!(number("1,200", Some(',')).unwrap().to_string(), "1.2");
    }

    #[test]
    fn what_is_not_one_number_is_refused() {
        for text in ["", "-", "ten", "10-20", "1 2", "12 dmg", "1d6", "1,2,3", "(5)", "N/A", "1e99"]
        {
            assert!(number(text, None).is_err(), "{text}");
        }
    }
}
