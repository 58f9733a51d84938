//! A card's text as patterns see it.
//!
//! Nothing is ever cut out: what a pattern must not see is overwritten, byte for byte. So the place
//! of a match is also its place in the printed text, which is how an effect shows its evidence.

use std::ops::Range;

use oddsmith_domain::card::{Card, CardType};
use regex::Regex;

use super::layout;
use super::wording::{WORDING, replaced};

/// Stands for each byte that is not ASCII, and so for the bullet that starts an item of a list.
const NOT_ASCII: char = '~';
/// Stands for each byte of a quoted name.
const IN_NAME: u8 = b'_';
/// Stands for each byte of a condition or a cost.
const IN_CONDITION: char = '|';
/// Marks the card's own name while the other quotes are paired.
const IN_CARD_NAME: u8 = b'\0';

/// A text in the two forms that patterns run on. Both are ASCII.
pub(crate) struct PreparedText {
    /// In lower case, without flavour, materials or the letters of quoted names.
    pub(super) whole: String,
    /// That, without conditions and costs.
    pub(super) actions: String,
    quotes: Vec<Quote>,
}

/// A quoted name, other than the card's own.
struct Quote {
    start: usize,
    name: String,
}

impl PreparedText {
    pub(crate) fn new(card: &Card, text: &str) -> Self {
        let effects = effect_part(card, text);
        let mut bytes = lower_ascii(text);
        bytes[..effects.start].fill(b' ');
        bytes[effects.end..].fill(b' ');
        let quotes = blank_quoted_names(&mut bytes, &text[..effects.end], effects.start, card);

        let blanked = String::from_utf8(bytes).unwrap_or_default();
        // A printed bar would be taken for a condition.
        let mut whole = replaced(&blanked, &WORDING.abbreviations).replace(IN_CONDITION, "/");
        if whole.contains(WORDING.list_of_other_effects) {
            whole = without_bullets(&whole);
        }
        let actions = without_conditions(&whole);
        Self { whole, actions, quotes }
    }

    /// The names that the text quotes, each once.
    pub(super) fn quoted_names(&self) -> Vec<String> {
        distinct_names(&self.quotes)
    }

    /// The names that are quoted within a match of `pattern`, each once.
    pub(super) fn names_quoted_in(&self, pattern: &Regex) -> Vec<String> {
        let spans: Vec<_> = pattern.find_iter(&self.whole).map(|found| found.range()).collect();
        let is_within = |quote: &&Quote| spans.iter().any(|span| span.contains(&quote.start));
        distinct_names(self.quotes.iter().filter(is_within))
    }
}

/// The bytes that hold effects: not a Normal Monster's flavour, nor a first line of materials.
fn effect_part(card: &Card, text: &str) -> Range<usize> {
    if card.is_monster() && card.is(CardType::Normal) {
        if !card.is(CardType::Pendulum) || !text.contains(WORDING.pendulum_effect_heading) {
            return 0..0;
        }
        let flavour = WORDING.ends_of_pendulum_effect.iter().find_map(|heading| text.find(heading));
        return 0..flavour.unwrap_or(0);
    }
    // A Pendulum Monster has an effect before its materials, so all of its text is kept.
    let materials = layout::material_line(card, text);
    if materials.start == 0 { materials.end..text.len() } else { 0..text.len() }
}

fn lower_ascii(text: &str) -> Vec<u8> {
    let lowered =
        |byte: u8| if byte.is_ascii() { byte.to_ascii_lowercase() } else { NOT_ASCII as u8 };
    text.bytes().map(lowered).collect()
}

/// Blanks the letters of each name that `text` quotes, and returns those of other cards.
///
/// The card's own name may hold quotes, as Maxx "C" does, so it is set aside first.
fn blank_quoted_names(
    bytes: &mut [u8],
    text: &str,
    effects_start: usize,
    card: &Card,
) -> Vec<Quote> {
    let card_name = format!("\"{}\"", card.name);
    let card_name_spans: Vec<Range<usize>> =
        text.match_indices(&card_name).map(|(start, _)| start..start + card_name.len()).collect();
    for span in &card_name_spans {
        bytes[span.clone()].fill(IN_CARD_NAME);
    }

    let quotes = paired_quotes(text, bytes);
    for Quote { start, name } in &quotes {
        // The line of materials is blank already.
        if *start > effects_start {
            bytes[*start..start + name.len()].fill(IN_NAME);
        }
    }

    for span in card_name_spans {
        bytes[span.clone()].fill(IN_NAME);
        bytes[span.start] = b'"';
        bytes[span.end - 1] = b'"';
    }
    quotes
}

/// What stands between each pair of quotes on one line, outside the card's own name.
fn paired_quotes(text: &str, marked: &[u8]) -> Vec<Quote> {
    let mut quotes = Vec::new();
    let mut open = None;
    for (place, byte) in text.bytes().enumerate() {
        if marked[place] == IN_CARD_NAME {
            continue;
        }
        match (byte, open) {
            (b'"', None) => open = Some(place + 1),
            (b'"', Some(start)) => {
                quotes.push(Quote { start, name: text[start..place].to_owned() });
                open = None;
            }
            (b'\n', _) => open = None,
            _ => {}
        }
    }
    quotes
}

/// Blanks each line that starts with a bullet.
fn without_bullets(text: &str) -> String {
    let mut kept = String::with_capacity(text.len());
    for line in text.split_inclusive('\n') {
        if line.starts_with(NOT_ASCII) {
            kept.extend(std::iter::repeat_n(' ', line.len()));
        } else {
            kept.push_str(line);
        }
    }
    kept
}

/// Cards write an effect as "condition: cost; action". This blanks each sentence up to its action.
fn without_conditions(text: &str) -> String {
    let mut actions = String::with_capacity(text.len());
    for sentence in text.split_inclusive(['.', '\n', NOT_ASCII]) {
        let action_start = sentence.rfind([':', ';']).map_or(0, |mark| mark + 1);
        actions.extend(std::iter::repeat_n(IN_CONDITION, action_start));
        actions.push_str(&sentence[action_start..]);
    }
    actions
}

/// The names in the singular, each once, in the order of the text.
fn distinct_names<'a>(quotes: impl IntoIterator<Item = &'a Quote>) -> Vec<String> {
    let mut names: Vec<String> = Vec::new();
    for quote in quotes {
        let name = replaced(quote.name.trim().trim_end_matches("(s)"), &WORDING.former_names);
        if !name.is_empty() && !names.contains(&name) {
            names.push(name);
        }
    }
    names
}
