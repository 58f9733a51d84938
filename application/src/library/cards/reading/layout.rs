//! Which parts of a card's text are materials, effects and flavour.

use std::ops::Range;

use oddsmith_domain::card::{Card, CardType};

use super::wording::WORDING;

/// The bytes of the line of materials, which are none if the card has no such line.
pub(super) fn material_line(card: &Card, text: &str) -> Range<usize> {
    if !card.is_extra() {
        return 0..0;
    }
    let mut start = monster_part(text);
    for line in text[start..].split_inclusive('\n') {
        let printed = line.trim();
        // A rule in brackets may come first.
        if printed.is_empty() || printed.starts_with('(') {
            start += line.len();
            continue;
        }
        // Materials are no sentence. A monster that starts with one is Summoned in some other way.
        if printed.ends_with('.') || printed.ends_with(".)") {
            break;
        }
        return start..start + line.trim_end().len();
    }
    0..0
}

/// The bytes that hold effects: a Pendulum Monster has two such parts, and a Normal Monster none.
pub(super) fn effect_parts(card: &Card, text: &str) -> Vec<Range<usize>> {
    let mut parts = Vec::new();
    if card.is(CardType::Pendulum)
        && let Some(heading) = text.find(WORDING.pendulum_effect_heading)
    {
        let start = line_after(text, heading);
        let ends = WORDING.ends_of_pendulum_effect.iter().filter_map(|end| text[start..].find(end));
        parts.extend(ends.min().map(|length| start..start + length));
    }
    if !(card.is_monster() && card.is(CardType::Normal)) {
        parts.push(monster_part(text).max(material_line(card, text).end)..text.len());
    }
    parts
}

/// Where the text starts that any card has, which is after a Pendulum Monster's first part.
pub(super) fn monster_part(text: &str) -> usize {
    let heading = WORDING.monster_effect_heading;
    text.find(heading).map_or(0, |start| start + heading.len())
}

/// Where the words start that follow the heading at `place`, which a bracket or its line ends.
fn line_after(text: &str, place: usize) -> usize {
    text[place..].find([']', '\n']).map_or(text.len(), |end| place + end + 1)
}
