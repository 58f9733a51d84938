//! The terms of cards, as people and files spell them.

use oddsmith_application::library::cards::{CardEdit, MonsterField, Patch};
use oddsmith_application::{Error, Problems, Result, names};
pub(crate) use oddsmith_domain::card::titled;
use oddsmith_domain::card::{
    Attribute, CardKind, CardType, Marker, Need, Passcode, Race, Region, Stat,
};

use crate::number::{GROUP_DIGITS, number};

/// The fields of a card that [`patch`] reads.
pub const CARD_FIELDS: [&str; 13] = [
    "name",
    "text",
    "type",
    "race",
    "attribute",
    "level",
    "atk",
    "def",
    "scale",
    "markers",
    "archetypes",
    "alias",
    "regions",
];

/// Those that a patch cannot empty.
const MONSTER_FIELDS: [(&str, MonsterField); 6] = [
    ("race", MonsterField::Race),
    ("attribute", MonsterField::Attribute),
    ("level", MonsterField::Level),
    ("atk", MonsterField::Atk),
    ("def", MonsterField::Def),
    ("scale", MonsterField::Scales),
];

/// The terms of a type line that hold a space, each with its id.
const TWO_WORD_TERMS: [(&str, &str); 4] = [
    ("winged beast", "winged-beast"),
    ("sea serpent", "sea-serpent"),
    ("creator god", "creator-god"),
    ("quick play", "quick-play"),
];
/// A language has two or three letters in ISO 639.
const LANGUAGE_LETTERS: std::ops::RangeInclusive<usize> = 2..=3;
/// Room for a script and a country after the language, as in `zh-hant-hk`.
const LONGEST_LANGUAGE_CODE: usize = 12;

/// A need as JSON spells it, such as `level:1-4` or `any:(race:dragon & level:8-8 | type:tuner)`.
///
/// The domain may gain a kind of need without this `match` failing to compile. It is `unknown`
/// until it is added here.
pub(crate) fn need(asked: &Need) -> String {
    let all_of = |needs: &Vec<Need>| needs.iter().map(need).collect::<Vec<_>>().join(" & ");
    match asked {
        Need::Name(name) => format!("name:{name}"),
        Need::Series(series) => format!("series:{series}"),
        Need::Level(low, high) => format!("level:{low}-{high}"),
        Need::Race(race) => format!("race:{}", race.id()),
        Need::Attribute(attribute) => format!("attribute:{}", attribute.id()),
        Need::Is(card_type) => format!("type:{}", card_type.id()),
        Need::Not(card_type) => format!("not:{}", card_type.id()),
        Need::Kind(kind) => format!("kind:{}", kind.id()),
        Need::Rank(low, high) => format!("rank:{low}-{high}"),
        Need::Link(low, high) => format!("link:{low}-{high}"),
        Need::Atk(low, high) => format!("atk:{low}-{high}"),
        Need::Def(low, high) => format!("def:{low}-{high}"),
        Need::Mentions(name) => format!("mentions:{name}"),
        Need::MentionsSeries(name) => format!("mentions-series:{name}"),
        Need::Itself => "itself".to_owned(),
        Need::AnyOf(options) => {
            format!("any:({})", options.iter().map(all_of).collect::<Vec<_>>().join(" | "))
        }
        Need::Except(needs) => format!("except:({})", all_of(needs)),
        _ => "unknown".to_owned(),
    }
}

/// A need of one of the kinds that earlier releases stored, in the spelling of [`need`].
#[cfg(any(feature = "library", test))]
pub(crate) fn parse_need(text: &str) -> Option<Need> {
    let (kind, value) = text.split_once(':')?;
    Some(match kind {
        "name" => Need::Name(value.to_owned()),
        "series" => Need::Series(value.to_owned()),
        "level" => {
            let (low, high) = value.split_once('-')?;
            Need::Level(low.parse().ok()?, high.parse().ok()?)
        }
        "race" => Need::Race(with_id(value, Race::ALL, Race::id)?),
        "attribute" => Need::Attribute(with_id(value, Attribute::ALL, Attribute::id)?),
        "type" => Need::Is(with_id(value, CardType::ALL, CardType::id)?),
        "not" => Need::Not(with_id(value, CardType::ALL, CardType::id)?),
        _ => return None,
    })
}

/// The one of `all` whose id is exactly `text`. It is for what was stored, not typed.
#[cfg(any(feature = "library", test))]
pub(crate) fn with_id<T: Copy>(text: &str, all: &[T], id: fn(T) -> &'static str) -> Option<T> {
    all.iter().copied().find(|&term| id(term) == text)
}

/// Reads a language's code, such as `fr`.
pub fn language(text: &str) -> Result<String> {
    let code = text.trim().to_lowercase().replace('_', "-");
    let language = code.split('-').next().unwrap_or_default();
    if LANGUAGE_LETTERS.contains(&language.len())
        && code.len() <= LONGEST_LANGUAGE_CODE
        && code.chars().all(|letter| letter.is_ascii_lowercase() || letter == '-')
    {
        return Ok(code);
    }
    Err(Error::invalid(format!(
        "expected the code of a language, such as en or fr, found \"{}\"",
        names::shortened(text)
    )))
}

/// Reads `tcg` or `ocg`.
pub fn region(text: &str) -> Result<Region> {
    names::choose("region", text, Region::ALL, Region::id)
}

/// Reads each of [`CARD_FIELDS`] that `field` gives, and fails with every fault.
pub fn patch<'a>(field: impl Fn(&str) -> Option<&'a str>) -> Result<Patch> {
    let mut patch = Patch::default();
    patch.name = field("name").map(str::to_owned);
    patch.text = field("text").map(|text| text.trim().replace("\r\n", "\n"));

    let mut fields = CardFields { text_of: field, problems: Problems::default() };
    if let Some(line) = fields.read("type", TypeLine::parse) {
        patch.kind = line.kind;
        patch.race = line.race;
        patch.types = Some(line.types);
    }
    patch.race = fields.read("race", race).or(patch.race);
    patch.attribute = fields.read("attribute", attribute);
    patch.level = fields.read("level", whole);
    patch.atk = fields.read("atk", stat);
    patch.def = fields.read("def", stat);
    patch.scales = fields.read("scale", scales);
    patch.markers = fields.read("markers", |text| items(text).map(marker).collect());
    patch.archetypes =
        fields.read("archetypes", |text| Ok(items(text).map(str::to_owned).collect()));
    patch.alias = fields.read("alias", alias);
    patch.regions = fields.read("regions", |text| items(text).map(region).collect());
    fields.problems.check()?;
    Ok(patch)
}

/// Reads what a person typed in each of [`CARD_FIELDS`] that `field` gives. A blank or `none`
/// empties a field, and words that contradict each other are refused.
pub fn card_edit<'a>(field: impl Fn(&str) -> Option<&'a str>) -> Result<CardEdit> {
    let mut edit = CardEdit::default();
    let mut emptied_keys = Vec::new();
    for (key, monster_field) in MONSTER_FIELDS {
        if field(key).is_some_and(|text| items(text).next().is_none()) {
            edit.emptied.push(monster_field);
            emptied_keys.push(key);
        }
    }
    edit.patch = patch(|key| field(key).filter(|_| !emptied_keys.contains(&key)))?;
    if let Some(text) = field("type") {
        let line = TypeLine::parse(text)?;
        line.check(edit.patch.race).map_err(|error| error.in_field("type"))?;
        // A race alone says nothing of the card's types.
        if line.kind.is_none() && line.types.is_empty() {
            edit.patch.types = None;
        }
    }
    Ok(edit)
}

/// The texts of a card's fields, and the faults found in them so far.
struct CardFields<F> {
    text_of: F,
    problems: Problems,
}

impl<'a, F: Fn(&str) -> Option<&'a str>> CardFields<F> {
    /// The value of a field, unless it is absent or faulty.
    fn read<T>(&mut self, key: &str, parse: impl FnOnce(&'a str) -> Result<T>) -> Option<T> {
        let text = (self.text_of)(key)?;
        // Only `Invalid` can name a field, and an unknown term is `NotFound`.
        let in_field = |error: Error| Error::Invalid(error.into_problems()).in_field(key);
        self.problems.keep(parse(text.trim()).map_err(in_field))
    }
}

fn race(text: &str) -> Result<Race> {
    names::choose("race", text, Race::ALL, Race::id)
}

fn attribute(text: &str) -> Result<Attribute> {
    names::choose("attribute", text, Attribute::ALL, Attribute::id)
}

fn marker(text: &str) -> Result<Marker> {
    names::choose("marker", text, Marker::ALL, Marker::id)
}

/// The left and the right Pendulum Scale: `1/8`, or one number for both.
fn scales(text: &str) -> Result<(u8, u8)> {
    let (left, right) = text.split_once('/').unwrap_or((text, text));
    Ok((whole(left)?, whole(right)?))
}

/// A passcode, or `none`.
fn alias(text: &str) -> Result<Option<Passcode>> {
    match items(text).collect::<Vec<_>>()[..] {
        [] => Ok(None),
        [passcode] => Ok(Some(Passcode(whole(passcode)?))),
        _ => Err(Error::invalid("a card counts as one other at most")),
    }
}

/// The items between commas, of which `none` is not one.
fn items(text: &str) -> impl Iterator<Item = &str> {
    text.split([',', ';'])
        .map(str::trim)
        .filter(|item| !item.is_empty() && !item.eq_ignore_ascii_case("none"))
}

/// No figure of a card has decimals, so a mark before three digits can only separate thousands.
fn whole<T: std::str::FromStr>(text: &str) -> Result<T> {
    let not_whole =
        || Error::invalid(format!("expected a whole number, found \"{}\"", names::shortened(text)));
    let groups: Vec<_> = text.trim().split([',', '.', ' ', '\'', '\u{a0}', '\u{202f}']).collect();
    let joined = groups.concat();
    let is_in_thousands = groups[1..].iter().all(|group| group.len() == GROUP_DIGITS);
    let digits = if is_in_thousands && joined.parse::<u32>().is_ok() {
        joined
    } else {
        number(text, None).map_err(|_| not_whole())?.to_string()
    };
    digits.parse().map_err(|_| match digits.parse::<u64>() {
        Ok(too_large) => Error::invalid(format!("{too_large} is more than any card has")),
        Err(_) => not_whole(),
    })
}

/// An ATK or a DEF. Databases of cards write "?" as -1 or -2.
fn stat(text: &str) -> Result<Stat> {
    if ["?", "-1", "-2"].contains(&text.trim_end_matches(".0")) {
        Ok(Stat::Unknown)
    } else {
        whole(text).map(Stat::Value)
    }
}

/// A kind, types and a race in any order: `XYZ Monster`, `spell,quick-play`, `Winged Beast/Effect`.
#[derive(Default)]
struct TypeLine {
    kind: Option<CardKind>,
    race: Option<Race>,
    types: Vec<CardType>,
    /// A word that a later one overruled, and that one.
    overruled: Option<(&'static str, &'static str)>,
}

impl TypeLine {
    fn parse(text: &str) -> Result<Self> {
        let mut text = text.to_lowercase();
        for (words, id) in TWO_WORD_TERMS {
            text = text.replace(words, id);
        }
        let words = text.split([' ', ',', '/', '_', '[', ']']);
        let mut line = Self::default();
        for word in words.filter(|word| !word.is_empty() && *word != "card") {
            if let Ok(kind) = names::choose("kind", word, CardKind::ALL, CardKind::id) {
                line.overrule(line.kind.map(CardKind::id), kind.id());
                line.kind = Some(kind);
            } else if let Ok(race) = race(word) {
                line.overrule(line.race.map(Race::id), race.id());
                line.race = Some(race);
            } else {
                line.types.push(names::choose("type", word, CardType::ALL, CardType::id)?);
            }
        }
        line.kind = line.kind.or_else(|| only_kind_with(&line.types));
        // A "Normal Spell" is one without an icon. Only a monster has Normal as a type.
        if line.kind.is_some_and(|kind| kind != CardKind::Monster)
            && line.types.contains(&CardType::Normal)
        {
            line.types.retain(|&card_type| card_type != CardType::Normal);
            if let Some(icon) = line.types.first() {
                line.overrule(Some(CardType::Normal.id()), icon.id());
            }
        }
        Ok(line)
    }

    fn overrule(&mut self, earlier: Option<&'static str>, later: &'static str) {
        if let Some(earlier) = earlier.filter(|&earlier| earlier != later) {
            self.overruled = Some((earlier, later));
        }
    }

    /// Refuses a line that says nothing, or contradicts itself or the card's `race`.
    fn check(&self, race: Option<Race>) -> Result<()> {
        let races = self.race.zip(race).filter(|(in_line, given)| in_line != given);
        if let Some((one, other)) =
            self.overruled.or(races.map(|(one, other)| (one.id(), other.id())))
        {
            return Err(Error::invalid(format!("a card cannot be both {one} and {other}")));
        }
        if self.kind.is_none() && self.race.is_none() && self.types.is_empty() {
            return Err(Error::invalid(
                "it cannot be empty: a card is a monster, a spell or a trap",
            ));
        }
        Ok(())
    }
}

/// The kind that has all of these types, if there is just one.
fn only_kind_with(types: &[CardType]) -> Option<CardKind> {
    let suits = |kind: &CardKind| types.iter().all(|card_type| card_type.suits(*kind));
    let mut kinds = CardKind::ALL.iter().copied().filter(suits);
    match (kinds.next(), kinds.next()) {
        (Some(kind), None) => Some(kind),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Released libraries hold these spellings, so none of them may change.
    #[test]
    fn every_released_kind_of_need_is_spelt_and_read_back() {
        let spellings = [
            (Need::Name("Number 39: Utopia".to_owned()), "name:Number 39: Utopia"),
            (Need::Series("Blue-Eyes".to_owned()), "series:Blue-Eyes"),
            (Need::Level(1, 4), "level:1-4"),
            (Need::Race(Race::WingedBeast), "race:winged-beast"),
            (Need::Attribute(Attribute::Dark), "attribute:dark"),
            (Need::Is(CardType::Tuner), "type:tuner"),
            (Need::Not(CardType::Tuner), "not:tuner"),
        ];
        for (asked, spelling) in spellings {
            assert_eq!(need(&asked), spelling);
            assert_eq!(parse_need(spelling), Some(asked));
        }
    }

    #[test]
    fn what_is_not_the_spelling_of_a_need_is_not_read_as_one() {
        for text in ["rank:1-4", "unknown", "level:4", "level:1-256", "race:elf", ""] {
            assert_eq!(parse_need(text), None, "{text}");
        }
    }
}
