//! Reading the first line of an Extra Deck monster. What is not wholly understood is left out.

use std::ops::Range;

use oddsmith_domain::card::{Attribute, Card, CardType, Material, Need, Race};

/// What any two monsters of a deck can be expected to meet.
const HARMLESS: [&str; 5] = [
    " with different names",
    ", except Tokens",
    " (except Tokens)",
    ", except a Token",
    " (except a Token)",
];

/// The bytes of the line of materials, which are none if the card has no such line.
pub(super) fn line(card: &Card, text: &str) -> Range<usize> {
    const HEADER: &str = "Monster Effect ]";
    let after_header = text.find(HEADER).map_or(0, |at| at + HEADER.len());
    let start = text.len() - text[after_header..].trim_start().len();
    let line = text[start..].lines().next().unwrap_or_default();
    if card.is_extra() && !line.trim_end().ends_with('.') {
        start..start + line.len()
    } else {
        0..0
    }
}

pub(super) fn parse(card: &Card, line: &str) -> Option<Vec<Material>> {
    let line =
        HARMLESS.iter().fold(line.trim().to_owned(), |line, harmless| line.replace(harmless, ""));
    let (parts, including) = line
        .split_once(", including ")
        .map_or((line.as_str(), None), |(parts, one)| (parts, Some(one)));
    let mut materials: Vec<Material> = parts.split(" + ").map(material).collect::<Option<_>>()?;
    if let Some(one) = including {
        let mut special = material(one.trim_start_matches("at least "))?;
        special.needs.extend(materials[0].needs.iter().cloned());
        materials[0].count = materials[0].count.checked_sub(special.count)?;
        materials.push(special);
    }
    (card.is_extra() && !line.is_empty()).then_some(materials)
}

fn material(part: &str) -> Option<Material> {
    if let Some(name) = part.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        return (!name.contains('"')).then(|| Material::new(1, vec![Need::Name(name.to_owned())]));
    }
    let mut needs = Vec::new();
    let unquoted = match part.split('"').collect::<Vec<_>>()[..] {
        [all] => all.to_owned(),
        [before, series, after] => {
            needs.push(Need::Series(series.to_owned()));
            format!("{before}{after}")
        }
        _ => return None,
    };
    let joined = [
        (" or more", ""),
        (" or lower", "-"),
        (" or higher", "+"),
        ("-type", ""),
        ("winged beast", "winged-beast"),
        ("sea serpent", "sea-serpent"),
    ];
    let text =
        joined.iter().fold(unquoted.to_lowercase(), |text, (from, to)| text.replace(from, to));
    let mut words = text.split_whitespace();
    let count = match words.next()? {
        "a" | "an" => 1,
        count => count.trim_end_matches('+').parse().ok()?,
    };
    while let Some(word) = words.next() {
        let singular = word.trim_end_matches("(s)").trim_end_matches('s');
        let kind = |word: &str| CardType::ALL.iter().copied().find(|kind| kind.id() == word);
        needs.push(match singular {
            "monster" => continue,
            "level" => {
                let figure = words.next()?;
                let level = figure.trim_end_matches(['+', '-']).parse().ok()?;
                Need::Level(
                    if figure.ends_with('-') { 1 } else { level },
                    if figure.ends_with('+') { u8::MAX } else { level },
                )
            }
            _ => None
                .or_else(|| {
                    Race::ALL
                        .iter()
                        .find(|race| race.id() == singular)
                        .map(|&race| Need::Race(race))
                })
                .or_else(|| {
                    Attribute::ALL
                        .iter()
                        .find(|own| own.id() == singular)
                        .map(|&own| Need::Attribute(own))
                })
                .or_else(|| kind(singular).map(Need::Is))
                .or_else(|| kind(singular.strip_prefix("non-")?).map(Need::Not))?,
        });
    }
    Some(Material::new(count, needs))
}
