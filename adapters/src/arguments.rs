//! Small values as people type them, on a command line or in a form.

use oddsmith_application::character::find_ability;
use oddsmith_application::{Error, Problems, Result, names};
use oddsmith_domain::Fraction;
use oddsmith_domain::character::{Ability, Creation, Scores};
use oddsmith_domain::check::{Check, Modifier};
use oddsmith_domain::expression::Expression;
use oddsmith_domain::hand::{self, NameKind};
use oddsmith_domain::odds::Budget;
use oddsmith_domain::strategy::Ratios;

/// The work that finding faults in one list of modifiers may take.
const VETTING_WORK: u64 = 2_000_000_000;

/// The types of damage that are known without being named in a defence.
pub(crate) const DAMAGE_TYPES: [&str; 13] = [
    "acid",
    "bludgeoning",
    "cold",
    "fire",
    "force",
    "lightning",
    "necrotic",
    "piercing",
    "poison",
    "psychic",
    "radiant",
    "slashing",
    "thunder",
];

/// Reads `dexterity=3`, `bless=1d4`, or a bare amount, whose origin is then `unnamed`.
pub fn modifier(text: &str, unnamed: &str) -> Result<Modifier> {
    modifier_within(text, unnamed, &mut Budget::new(VETTING_WORK))
}

/// Reads each text as [`modifier`] does.
pub(crate) fn modifiers(texts: &[String], unnamed: &str) -> Vec<Result<Modifier>> {
    let mut budget = Budget::new(VETTING_WORK);
    texts.iter().map(|text| modifier_within(text, unnamed, &mut budget)).collect()
}

fn modifier_within(text: &str, unnamed: &str, budget: &mut Budget) -> Result<Modifier> {
    let mut parse = |text| {
        Expression::parse_within(text, None, budget)
            .map_err(|error| Error::in_expression(text, &error))
    };
    // Dice may hold an equals sign themselves, so the whole text is tried first.
    let fault = match parse(text) {
        Ok(amount) => return Ok(Modifier::new(unnamed, amount)),
        Err(fault) => fault,
    };
    match split_origin(text) {
        (Some(origin), amount) => {
            let amount = parse(amount).map_err(|error| error.in_field(origin))?;
            Ok(Modifier::new(origin, amount))
        }
        _ if text.contains(|character: char| character.is_ascii_digit()) => Err(fault),
        _ => Err(Error::invalid(format!(
            "the modifier \"{}\" has no amount; write it as in dexterity=3 or bless=1d4",
            names::shortened(text)
        ))),
    }
}

/// The origin that a modifier starts with, if it has one, and its amount.
pub(crate) fn split_origin(text: &str) -> (Option<&str>, &str) {
    match text.split_once('=') {
        Some((origin, amount)) if is_origin(origin.trim()) => (Some(origin.trim()), amount),
        _ => (None, text),
    }
}

/// Whether the text before an equals sign is a name, and not the start of `5d10>=8` or `5d10=8`.
fn is_origin(text: &str) -> bool {
    let is_dice = |word: &str| {
        let sides =
            word.trim_start_matches(|digit: char| digit.is_ascii_digit()).strip_prefix(['d', 'D']);
        sides.is_some_and(|sides| {
            sides.starts_with(|next: char| next.is_ascii_digit() || "%{(".contains(next))
        })
    };
    let last_word = text.rsplit([' ', '+', '-', '*', '/', '(', '{', ',']).next().unwrap_or(text);
    !text.is_empty() && !text.ends_with(['<', '>', '}']) && !is_dice(last_word)
}

/// Adds typed modifiers and sources of advantage and disadvantage to `check`.
pub fn check(
    mut check: Check,
    modifiers: &[String],
    advantages: &[String],
    disadvantages: &[String],
) -> Result<Check> {
    let mut problems = Problems::default();
    let read = self::modifiers(modifiers, "modifier");
    check.modifiers.extend(read.into_iter().filter_map(|modifier| problems.keep(modifier)));
    check.advantages.extend_from_slice(advantages);
    check.disadvantages.extend_from_slice(disadvantages);
    problems.check().map(|()| check)
}

/// Reads `dexterity` or `dexterity=2` as one ability for each point.
pub fn increase(text: &str) -> Result<Vec<Ability>> {
    let (name, points) = text.split_once(['=', '+']).unwrap_or((text, "1"));
    let points: u8 =
        points.trim().parse().map_err(|_| expected("an increase such as dexterity=2", text))?;
    Ok(vec![find_ability(name)?; points.into()])
}

/// Reads six scores, in the order of the abilities.
pub fn scores(text: &str) -> Result<Scores> {
    let score = |word: &str| {
        word.parse()
            .map_err(|_| Error::invalid(format!("\"{}\" is not a score", names::shortened(word))))
    };
    six(words(text).map(score).collect::<Result<_>>()?).map(Scores::new)
}

/// Reads the standard array as six scores, as the abilities from best to worst, or as it stands.
pub fn standard_array(text: &str, rules: &Creation) -> Result<Scores> {
    let mut array = six(rules.standard_array.clone())?;
    if !text.contains(char::is_alphabetic) {
        return if text.is_empty() { Ok(Scores::new(array)) } else { scores(text) };
    }
    let order = six(words(text).map(find_ability).collect::<Result<_>>()?)?;
    if let Some(absent) = Ability::ALL.iter().find(|ability| !order.contains(ability)) {
        return Err(Error::invalid(format!("the order leaves out {}", absent.name())));
    }
    array.sort_unstable_by(|a, b| b.cmp(a));
    let mut scores = [0; 6];
    for (ability, score) in order.into_iter().zip(array) {
        scores[ability as usize] = score;
    }
    Ok(Scores::new(scores))
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split([',', ';', ' ']).filter(|word| !word.is_empty())
}

fn six<T>(values: Vec<T>) -> Result<[T; 6]> {
    let abilities: Vec<_> = Ability::ALL.iter().map(|ability| ability.name()).collect();
    values.try_into().map_err(|values: Vec<T>| {
        Error::invalid(format!(
            "expected six values, for {}; found {}",
            abilities.join(", "),
            values.len()
        ))
    })
}

/// Reads values between commas, or between semicolons if there is one. `5..30:5` is a range with a
/// step.
pub fn values(text: &str, most: usize) -> Result<Vec<String>> {
    let separator = if text.contains(';') { ';' } else { ',' };
    let mut values = Vec::new();
    for part in text.split(separator).map(str::trim).filter(|part| !part.is_empty()) {
        if part.contains("..") {
            // One more than the limit is enough to refuse a range of any length.
            values.extend(steps(part)?.take(most + 1).map(|value| value.to_string()));
        } else {
            values.push(part.to_owned());
        }
    }
    match values.len() {
        0 => Err(Error::invalid("expected values, as in 5,10,20")),
        count if count > most => Err(Error::TooLarge(format!("past the limit of {most} values"))),
        _ => Ok(values),
    }
}

/// Refuses `1-5` as all the values of `name`. It would be one subtraction or one random range, where
/// a sweep from 1 to 5 is surely meant.
pub(crate) fn refuse_dashed_range(name: &str, values: &str) -> Result<()> {
    let values = values.trim();
    let (ends, step) = values.split_at(values.find(':').unwrap_or(values.len()));
    let number = |text: &str| Fraction::from_decimal(text.strip_suffix('%').unwrap_or(text));
    let has_no_other_step = step.is_empty() || number(step[1..].trim()).is_some();
    // The first sign may be that of a negative number.
    let dash = ends.char_indices().skip(1).find(|(_, sign)| ['-', '–', '—'].contains(sign));
    let Some((at, dash)) = dash.filter(|_| has_no_other_step) else { return Ok(()) };
    let (low, high) = (ends[..at].trim(), ends[at + dash.len_utf8()..].trim());
    if number(low).zip(number(high)).is_none_or(|(low, high)| low >= high) {
        return Ok(());
    }
    let [values, name, range] =
        [values, name.trim(), &format!("{low}..{high}{step}")].map(names::shortened);
    let message = format!("{values} would be one value; to try each in turn, write {name}={range}");
    Err(Error::invalid(message).in_request("vary"))
}

/// The numbers of `5..30` or `5..30:5`, both ends included.
fn steps(text: &str) -> Result<impl Iterator<Item = i64>> {
    let (low, rest) = text.split_once("..").unwrap_or_default();
    let rest = rest.trim_start_matches('=');
    let (high, step) = rest.split_once(':').unwrap_or((rest, "1"));
    match [low, high, step].map(|number| number.trim().parse::<i64>()) {
        [Ok(low), Ok(high), Ok(step @ 1..)] if low <= high => {
            Ok((low..=high).step_by(step as usize))
        }
        _ => Err(expected("a rising range such as 5..30 or 5..30:5", text)),
    }
}

fn expected(what: &str, found: &str) -> Error {
    Error::invalid(format!("expected {what}, found \"{}\"", names::shortened(found)))
}

/// Reads the percentages of starters, extenders and hand traps: `50,30,20`.
pub fn ratios(text: &str) -> Result<Ratios> {
    let percents: Option<Vec<u32>> = text
        .split([',', '/', ';'])
        .map(|part| part.trim().trim_end_matches('%').parse().ok())
        .collect();
    let three = percents
        .and_then(|percents| percents.try_into().ok())
        .ok_or_else(|| expected("three whole percentages such as 50,30,20", text));
    Ratios::new(three?).map_err(Error::invalid)
}

/// Reads `A=B`. An error says that `shape` was expected.
pub fn pair(text: &str, shape: &str) -> Result<(String, String)> {
    let unquoted = |part: &str| {
        part.trim()
            .strip_prefix('"')
            .and_then(|part| part.strip_suffix('"'))
            .unwrap_or(part.trim())
            .to_owned()
    };
    let parts = text
        .split_once('=')
        .filter(|(left, right)| !left.trim().is_empty() && !right.trim().is_empty());
    let (left, right) = parts.ok_or_else(|| expected(shape, text))?;
    Ok((unquoted(left), unquoted(right)))
}

/// Reads `NAME=CARD,CARD`, where a name that holds a comma is in quotes. `cards(QUERY)` and
/// `archetype:NAME` may stand for a card, and are kept whole.
pub fn group(text: &str) -> Result<(String, Vec<String>)> {
    let shape =
        if NameKind::split_query(text).is_some() { "NAME=cards(QUERY)" } else { "NAME=CARD,CARD" };
    let (name, _) = pair(text, shape)?;
    // The only `=` is within a query, as in `cards(level=4)`.
    if NameKind::split_query(&name).is_some_and(|inside| !inside.contains(')')) {
        return Err(expected(shape, text));
    }
    let mut cards: Vec<String> = Vec::new();
    let (_, members) = text.split_once('=').unwrap_or_default();
    for part in members.split(',') {
        let is_open = |card: &&mut String| {
            if has_its_own_end(card) {
                return hand::parse(card).is_err();
            }
            ['"', '\'']
                .into_iter()
                .any(|quote| card.starts_with(quote) && !card[1..].trim_end().ends_with(quote))
        };
        match cards.last_mut().filter(is_open) {
            Some(open) => open.extend([",", part]),
            None => cards.push(part.trim_start().to_owned()),
        }
    }
    let cards = cards
        .iter()
        .map(|card| card.trim())
        .map(|card| if has_its_own_end(card) { card } else { card.trim_matches(['"', '\'']) })
        .filter(|card| !card.is_empty());
    Ok((name, cards.map(str::to_owned).collect()))
}

/// Whether a member of a group is a query or a quoted archetype, which ends as in a condition.
fn has_its_own_end(member: &str) -> bool {
    match NameKind::split(member) {
        Some((NameKind::Archetype, name)) => name.starts_with(['"', '\'', '“']),
        _ => NameKind::split_query(member).is_some(),
    }
}

/// Reads `1..3`, or one number.
pub fn range(text: &str) -> Result<std::ops::RangeInclusive<u32>> {
    let (low, high) = text.split_once("..").or(text.split_once('-')).unwrap_or((text, text));
    match [low, high.trim_start_matches('=')].map(|end| end.trim().parse()) {
        [Ok(low), Ok(high)] if low <= high => Ok(low..=high),
        _ => Err(expected("a number or a range such as 1..3", text)),
    }
}

/// Reads a decimal exactly.
pub fn decimal(text: &str) -> Result<Fraction> {
    crate::number::number(text.trim(), Some('.')).map_err(Error::invalid)
}

/// Reads `0.5..2`.
pub fn interval(text: &str) -> Result<(Fraction, Fraction)> {
    let (low, high) =
        text.split_once("..").ok_or_else(|| expected("a range such as 10..200", text))?;
    Ok((decimal(low)?, decimal(high.trim_start_matches('='))?))
}

/// Reads `5%`, `5` or `0.05` as a share. Without a sign, a number below 1 is a share already.
pub fn share(text: &str) -> Result<f64> {
    match decimal(text)?.to_f64() {
        ..0.0 => Err(Error::invalid(format!("expected a percentage from 0, found {text}"))),
        share @ ..1.0 if !text.contains('%') => Ok(share),
        1.0 if !text.contains('%') => Err(Error::invalid("1 could be 1% or 100%; write the sign")),
        percent => Ok(percent / 100.0),
    }
}

/// Reads a [`share`] that is above 0% and at most 100%.
pub fn chance(text: &str) -> Result<f64> {
    Some(share(text)?)
        .filter(|&chance| chance > 0.0 && chance <= 1.0)
        .ok_or_else(|| Error::invalid(format!("a chance is above 0% and at most 100%, not {text}")))
}
