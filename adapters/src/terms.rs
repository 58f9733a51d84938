//! The terms of cards, as people and files spell them.

use oddsmith_application::library::cards::Patch;
use oddsmith_application::{Error, Problems, Result, names};
use oddsmith_domain::card::{
    Attribute, CardKind, CardType, Marker, Need, Passcode, Race, Region, Stat,
};

use crate::number::number;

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

/// A need as the store and JSON spell it, such as `level:1-4`.
pub(crate) fn need(need: &Need) -> String {
    match need {
        Need::Name(name) => format!("name:{name}"),
        Need::Series(series) => format!("series:{series}"),
        Need::Level(low, high) => format!("level:{low}-{high}"),
        Need::Race(race) => format!("race:{}", race.id()),
        Need::Attribute(attribute) => format!("attribute:{}", attribute.id()),
        Need::Is(kind) => format!("type:{}", kind.id()),
        Need::Not(kind) => format!("not:{}", kind.id()),
        _ => "level:0-255".to_owned(),
    }
}

/// `winged-beast` as `Winged Beast`.
pub(crate) fn titled(id: &str) -> String {
    let joint = if ["winged-beast", "sea-serpent", "creator-god", "special-only"].contains(&id) {
        " "
    } else {
        "-"
    };
    id.split('-').map(|word| word[..1].to_uppercase() + &word[1..]).collect::<Vec<_>>().join(joint)
}

/// Reads a language's code, such as `fr`.
pub fn language(text: &str) -> Result<String> {
    let code = text.trim().to_lowercase().replace('_', "-");
    let first = code.split('-').next().unwrap_or_default();
    if (2..=3).contains(&first.len())
        && code.len() <= 12
        && code.chars().all(|c| c.is_ascii_lowercase() || c == '-')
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
    fn read<'a, T>(
        problems: &mut Problems,
        text: Option<&'a str>,
        key: &str,
        parse: impl FnOnce(&'a str) -> Result<T>,
    ) -> Option<T> {
        problems.keep(
            parse(text?.trim())
                .map_err(|error| Error::Invalid(error.into_problems()).in_field(key)),
        )
    }
    let (mut patch, problems) = (Patch::default(), &mut Problems::default());
    macro_rules! read {
        ($key:literal, $parse:expr) => {
            read(problems, field($key), $key, $parse)
        };
    }
    (patch.name, patch.text) = (
        field("name").map(str::to_owned),
        field("text").map(|text| text.trim().replace("\r\n", "\n")),
    );
    read!("type", |text| type_line(text, &mut patch));
    patch.race =
        read!("race", |text| names::choose("race", text, Race::ALL, Race::id)).or(patch.race);
    patch.attribute =
        read!("attribute", |text| names::choose("attribute", text, Attribute::ALL, Attribute::id));
    (patch.level, patch.atk, patch.def) =
        (read!("level", whole), read!("atk", stat), read!("def", stat));
    patch.scales = read!("scale", |text: &str| {
        let (left, right) = text.split_once('/').unwrap_or((text, text));
        Ok((whole(left)?, whole(right)?))
    });
    patch.markers = read!("markers", |text| items(text)
        .map(|one| names::choose("marker", one, Marker::ALL, Marker::id))
        .collect());
    patch.archetypes = read!("archetypes", |text| Ok(items(text).map(str::to_owned).collect()));
    patch.alias =
        read!("alias", |text| items(text).next().map(|one| whole(one).map(Passcode)).transpose());
    patch.regions = read!("regions", |text| items(text).map(region).collect());
    problems.check().map(|()| patch)
}

/// The items between commas, of which `none` is not one.
fn items(text: &str) -> impl Iterator<Item = &str> {
    text.split([',', ';'])
        .map(str::trim)
        .filter(|item| !item.is_empty() && !item.eq_ignore_ascii_case("none"))
}

/// No figure of a card has decimals, so a mark before three digits can only separate thousands.
fn whole<T: std::str::FromStr>(text: &str) -> Result<T> {
    let groups: Vec<_> = text.trim().split([',', '.', ' ', '\'', '\u{a0}', '\u{202f}']).collect();
    let digits = match number(text, None) {
        _ if groups[1..].iter().all(|group| group.len() == 3)
            && groups.concat().parse::<u32>().is_ok() =>
        {
            groups.concat()
        }
        Ok(value) => value.to_string(),
        Err(_) => String::new(),
    };
    digits.parse().map_err(|_| {
        Error::invalid(format!("expected a whole number, found \"{}\"", names::shortened(text)))
    })
}

fn stat(text: &str) -> Result<Stat> {
    if ["?", "-1", "-2"].contains(&text.trim_end_matches(".0")) {
        Ok(Stat::Unknown)
    } else {
        whole(text).map(Stat::Value)
    }
}

/// Reads a kind, types and a race in any order: `XYZ Monster`, `spell,quick-play`, `Winged Beast/Effect`.
fn type_line(text: &str, patch: &mut Patch) -> Result<()> {
    let spaced = [
        ("winged-beast", "winged beast"),
        ("sea-serpent", "sea serpent"),
        ("creator-god", "creator god"),
        ("quick-play", "quick play"),
    ];
    let text = spaced.iter().fold(text.to_lowercase(), |text, (id, words)| text.replace(words, id));
    let mut types = Vec::new();
    for word in text
        .split([' ', ',', '/', '_', '[', ']'])
        .filter(|word| !word.is_empty() && *word != "card")
    {
        if let Ok(kind) = names::choose("", word, CardKind::ALL, CardKind::id) {
            patch.kind = Some(kind);
        } else if let Ok(race) = names::choose("", word, Race::ALL, Race::id) {
            patch.race = Some(race);
        } else {
            types.push(names::choose("type", word, CardType::ALL, CardType::id)?);
        }
    }
    let only = |kind| {
        !types.is_empty()
            && CardKind::ALL
                .iter()
                .all(|&other| types.iter().all(|own| own.suits(other)) == (other == kind))
    };
    patch.kind = patch.kind.or(CardKind::ALL.iter().copied().find(|&kind| only(kind)));
    types.retain(|&own| {
        own != CardType::Normal || patch.kind.is_none_or(|kind| kind == CardKind::Monster)
    });
    patch.types = Some(types);
    Ok(())
}
