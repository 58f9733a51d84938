//! The ways to read one line of a list as a card and its copies.
//!
//! Names start and end with numbers and hold commas and brackets, so the text alone cannot say
//! what is a count or a set code. Each reading is offered, the likeliest first, and the library
//! takes the first that names a card.

use oddsmith_application::library::decks::Line;
use oddsmith_domain::deck::{MAX_COPIES, Section};

/// What an export calls a card that the library lacks.
pub(crate) const UNKNOWN_CARD: &str = "Unknown card";
/// What marks a number as a count of copies.
const TIMES_SIGNS: [char; 4] = ['x', 'X', '×', '*'];
/// What parts a name from a remark after it.
const REMARK_SIGNS: [&str; 5] = [" #", " //", " --", " - ", " | "];
/// A bare number of more digits is a passcode, and no count.
pub(super) const COUNT_DIGITS: usize = 2;
/// The same in a collection, where the line names no card otherwise.
const LARGE_COUNT_DIGITS: usize = 3;
/// What may stand between a name and its count.
const SEPARATORS: [char; 5] = [' ', '\t', ',', ';', '|'];
/// A shorter number before a name is part of it, as in "1000-Eyes".
pub(super) const PASSCODE_DIGITS: usize = 5;
/// The most remarks that are taken off the end of a line: a set code, a rarity, an edition.
const MOST_REMARKS: usize = 4;
/// More readings than any real line has. Each takes room, and may cost a look-up.
pub(super) const MOST_READINGS: usize = 32;

/// A card and its copies, as one reading has them.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Reading {
    /// A name or a passcode.
    pub(super) card: String,
    /// The name beside a passcode.
    pub(super) name: Option<String>,
    pub(super) copies: u32,
    pub(super) remark: String,
    /// The section that the line itself names.
    pub(super) section: Option<Section>,
}

/// Where a list writes its bare counts.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Counts {
    Before,
    /// So that "Harpie Lady 3" is three Harpie Ladies.
    After,
}

/// The line that has these readings.
pub(super) fn line(number: usize, section: Option<Section>, readings: Vec<Reading>) -> Line {
    let mut lines = readings.into_iter().take(MOST_READINGS).map(|reading| {
        let mut line =
            Line::new(number, reading.section.or(section), &reading.card, reading.copies);
        line.name = reading.name;
        line.remark = Some(reading.remark).filter(|remark| !remark.is_empty());
        line
    });
    let mut first = lines.next().unwrap_or_else(|| Line::new(number, section, "", 1));
    first.other_readings = lines.collect();
    first
}

/// The readings of a card whose copies are known: its name as it is, then without its remarks.
pub(super) fn card_readings(card: &str, copies: u32) -> Vec<Reading> {
    let stripped = without_remarks(card).into_iter();
    stripped.flat_map(|(card, remark)| named(card, copies, remark)).collect()
}

/// The reading of a passcode, with the name that is written beside it.
pub(super) fn with_passcode(passcode: &str, name: &str, copies: u32) -> Reading {
    let name = Some(name.trim().to_owned()).filter(|name| !name.is_empty() && name != UNKNOWN_CARD);
    Reading { card: passcode.to_owned(), name, copies, ..Reading::default() }
}

pub(super) fn is_passcode(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit()) && text.parse::<u32>().is_ok()
}

/// The count in a cell of its own: `3`, `3x`, `x3`, or `3.0` from a spreadsheet.
pub(super) fn count_in_cell(cell: &str) -> Option<u32> {
    let digits = cell.trim_matches(TIMES_SIGNS).trim();
    let digits = match digits.split_once(['.', ',']) {
        Some((whole, "0" | "00")) => whole,
        _ => digits,
    };
    digits.parse().ok().filter(|_| is_passcode(digits))
}

/// Whether a line has a count anywhere.
pub(super) fn has_count(text: &str) -> bool {
    count_before(text).is_some()
        || marked_count_after(text).is_some()
        || bare_count_after(text).is_some()
}

/// `3 Name`, `3x Name`, `Name x3`, `Name (3)`, `Name 3` or `Name`, and then any remarks.
pub(super) fn plain_readings(text: &str, counts: Counts) -> Vec<Reading> {
    let mut all = Vec::new();
    let before = count_before(text);
    let (usual, unusual) = match before {
        Some((_, copies)) if copies <= MAX_COPIES => (before, None),
        _ => (None, before),
    };
    if let Some((card, copies)) = usual {
        all.extend(card_readings(card, copies));
    }
    for (rest, remark) in without_remarks(text) {
        let after = |found: Option<(&str, u32)>| {
            let Some((card, copies)) = found else { return Vec::new() };
            let mut readings = card_readings(card, copies);
            for reading in &mut readings {
                reading.remark = format!("{} {remark}", reading.remark).trim().to_owned();
            }
            readings
        };
        all.extend(after(marked_count_after(rest)));
        if counts == Counts::After {
            all.extend(after(bare_count_after(rest)));
        }
        match passcode_in_brackets(rest) {
            // A passcode always finds its card, so only the name can show that there is no count.
            Some((name, _)) if before.is_some() => all.extend(named(name, 1, remark)),
            _ => all.extend(named(rest, 1, remark)),
        }
        if counts == Counts::Before {
            all.extend(after(bare_count_after(rest)));
        }
    }
    if let Some((card, copies)) = unusual {
        all.extend(card_readings(card, copies));
    }
    all
}

/// `Name [passcode]`, `passcode Name`, a passcode or a name.
pub(super) fn named(card: &str, copies: u32, remark: &str) -> Vec<Reading> {
    let card = card.trim();
    let by_name = Reading { card: card.to_owned(), copies, ..Reading::default() };
    let mut all = if let Some((name, passcode)) = passcode_in_brackets(card) {
        vec![with_passcode(passcode, name, copies)]
    } else if is_passcode(card) {
        // There is a card called "7".
        vec![with_passcode(card, card, copies)]
    } else if let Some((passcode, name)) = card.split_once(' ')
        && passcode.len() >= PASSCODE_DIGITS
        && is_passcode(passcode)
        && name.contains(|letter: char| letter.is_alphabetic() && !TIMES_SIGNS.contains(&letter))
    {
        vec![by_name, with_passcode(passcode, name, copies)]
    } else {
        vec![by_name]
    };
    for reading in &mut all {
        remark.clone_into(&mut reading.remark);
    }
    all
}

/// `Name [passcode]` or `Name (passcode)`. A short number in round brackets is a count or a year.
pub(super) fn passcode_in_brackets(card: &str) -> Option<(&str, &str)> {
    let (name, digits) = match card.strip_suffix(']') {
        Some(unclosed) => unclosed.rsplit_once('[')?,
        None => {
            let in_brackets = card.strip_suffix(')')?.rsplit_once('(');
            in_brackets.filter(|(_, digits)| digits.len() >= PASSCODE_DIGITS)?
        }
    };
    is_passcode(digits).then_some((name, digits))
}

/// `3 Name`, `3x Name`, `3 x Name` or `x3 Name`.
fn count_before(text: &str) -> Option<(&str, u32)> {
    let (word, rest) = text.split_once(' ')?;
    let digits = word.trim_matches(TIMES_SIGNS);
    if !is_passcode(digits) || word == digits && digits.len() > COUNT_DIGITS {
        return None;
    }
    let rest = rest.trim_start();
    // Names start with a capital X, as in "X Head Cannon".
    let after_sign = rest.strip_prefix(['x', '×', '*']).and_then(|rest| rest.strip_prefix(' '));
    Some((after_sign.unwrap_or(rest), digits.parse().ok()?))
}

/// `Name x3`, `Name x 3`, `Name 3x`, `Name (3)`, `Name (x3)`, `Name: 3` or `Name - 3`.
fn marked_count_after(text: &str) -> Option<(&str, u32)> {
    if let Some((card, inside)) = text.strip_suffix(')').and_then(|rest| rest.rsplit_once('(')) {
        return Some((card, count_in_cell(inside).filter(|_| inside.len() <= COUNT_DIGITS + 1)?));
    }
    let (card, word) = text.rsplit_once(' ')?;
    let copies = count_in_cell(word)?;
    if word.contains(TIMES_SIGNS) {
        return Some((card, copies));
    }
    let card = [" x", " ×", " -", ":"].iter().find_map(|sign| card.strip_suffix(sign))?;
    (word.len() <= COUNT_DIGITS).then_some((card, copies))
}

/// `Name 3`.
pub(super) fn bare_count_after(text: &str) -> Option<(&str, u32)> {
    let (card, word) = text.rsplit_once(' ')?;
    let copies = word.parse().ok().filter(|copies| (1..=MAX_COPIES).contains(copies))?;
    (word.len() == 1).then_some((card, copies))
}

/// The rest of a line that ends or starts with a bare count that no deck has, and that count.
pub(super) fn large_counts(text: &str) -> impl Iterator<Item = (&str, u32)> {
    let first = text.split_once(SEPARATORS).map(|(word, rest)| (rest, word));
    text.rsplit_once(SEPARATORS).into_iter().chain(first).filter_map(|(rest, word)| {
        // "Deskbot 010" is a name, however wrong.
        let is_count =
            is_passcode(word) && word.len() <= LARGE_COUNT_DIGITS && !word.starts_with('0');
        let copies = word.parse().ok().filter(|&copies| is_count && copies > MAX_COPIES)?;
        Some((rest.trim_matches(SEPARATORS), copies))
    })
}

/// The text with no remark, and then with one more taken off its end each time.
fn without_remarks(text: &str) -> Vec<(&str, &str)> {
    let mut all = vec![(text, "")];
    let mut rest = text;
    while all.len() <= MOST_REMARKS
        && let Some(before) = before_last_remark(rest)
        && before.contains(char::is_alphanumeric)
    {
        rest = before.trim_end();
        all.push((rest, text[rest.len()..].trim()));
    }
    all
}

fn before_last_remark(text: &str) -> Option<&str> {
    if passcode_in_brackets(text).is_some() {
        return None;
    }
    if let Some(opening) = [('(', ')'), ('[', ']')].iter().find(|(_, end)| text.ends_with(*end)) {
        return Some(text.rsplit_once(opening.0)?.0);
    }
    if let Some((before, word)) = text.rsplit_once(' ')
        && is_set_code(word)
    {
        return Some(before.trim_end_matches([' ', '-', '|', ',']));
    }
    let (start, sign) =
        REMARK_SIGNS.iter().filter_map(|&sign| Some((text.rfind(sign)?, sign))).max()?;
    let (before, after) = (&text[..start], &text[start + sign.len()..]);
    // A misspelt "Dark Magician - The Dragon Knight" or "Nekogal #3" must not become a shorter
    // name, so a hyphen has to follow a set code, and `#` has to start words.
    let is_remark = match sign {
        " - " => before.rsplit(' ').next().is_some_and(is_set_code),
        " #" => !after.starts_with(|first: char| first.is_ascii_digit()),
        _ => true,
    };
    is_remark.then_some(before)
}

/// `TDIL-EN066` or `LOB-001`.
fn is_set_code(word: &str) -> bool {
    let Some((set, number)) = word.split_once('-') else { return false };
    let is_code = |part: &str| part.bytes().all(|byte| byte.is_ascii_alphanumeric());
    (2..=5).contains(&set.len())
        && (3..=6).contains(&number.len())
        && is_code(set)
        && is_code(number)
        && number.ends_with(|last: char| last.is_ascii_digit())
}
