//! The facts of a card: its effects, what it works with, and whether an opening hand can play it.

use oddsmith_domain::card::{Attribute, Card, CardKind, CardType, Facts, Need, Race};

use super::matcher::Matcher;
use super::materials;
use super::prepared::PreparedText;
use super::wording::{PATTERNS, WORDING, replaced};
use crate::library::model::Entry;
use crate::parallel;

/// Derives the facts of each entry anew, on every core.
pub(crate) fn derive_all_facts(entries: &mut [Entry], matcher: &Matcher) {
    parallel::each_share(entries, |share| {
        // A clone has caches of its own, for which threads then never wait.
        let matcher = matcher.clone();
        for entry in share {
            derive_facts(entry, &matcher);
        }
    });
}

/// Derives an entry's facts anew. Without English text, those that it has stay.
pub(crate) fn derive_facts(entry: &mut Entry, matcher: &Matcher) {
    let card = &entry.card;
    let mut facts = match entry.english() {
        Some(text) => read(card, text, matcher),
        None if card.facts == Facts::default() => without_text(card),
        None => card.facts.clone(),
    };
    facts.effects.extend(matcher.effects_by_type(card));
    for (id, &is_given) in &entry.corrections {
        if is_given {
            facts.effects.push(id.clone());
        } else {
            facts.effects.retain(|effect| effect != id);
        }
    }
    facts.effects.retain(|id| matcher.has_rule(id));
    facts.effects.sort_unstable();
    facts.effects.dedup();
    entry.card.facts = facts;
}

/// What a card's kind, types and Level tell by themselves.
fn without_text(card: &Card) -> Facts {
    let mut facts = Facts::default();
    facts.playable = is_playable(card, &PreparedText::new(card, ""));
    facts
}

fn read(card: &Card, text: &str, matcher: &Matcher) -> Facts {
    let prepared = PreparedText::new(card, text);
    let mut facts = Facts::default();
    facts.effects = matcher.evidence(&prepared).into_iter().map(|found| found.effect).collect();
    facts.mentions = prepared.quoted_names();
    facts.mentions.retain(|name| *name != card.name && !name.contains(WORDING.token));
    facts.treated_as = treated_as(text, &prepared);
    if card.is(CardType::Ritual) {
        facts.ritual = prepared.names_quoted_in(&PATTERNS.ritual);
    }
    facts.fuses = PATTERNS.fuses.is_match(&prepared.actions);
    facts.playable = is_playable(card, &prepared);
    facts.supports = supports(&prepared);
    facts.materials = materials::read(card, text).unwrap_or_default();
    facts
}

fn treated_as(text: &str, prepared: &PreparedText) -> Vec<String> {
    let names = prepared.names_quoted_in(&PATTERNS.treated_as);
    // A Normal Monster says so after its flavour, where the prepared text is blank.
    if names.is_empty()
        && let Some((_, aside)) = text.rsplit_once(WORDING.treated_as_aside)
    {
        let between_quotes = aside.split('"').skip(1).step_by(2);
        return between_quotes.map(str::to_owned).collect();
    }
    names
}

/// Whether a card can be played from an opening hand onto an empty field.
fn is_playable(card: &Card, text: &PreparedText) -> bool {
    match card.kind {
        CardKind::Monster if card.is_extra() || card.is(CardType::Token) => false,
        CardKind::Monster => {
            needs_no_tribute(card, text) || PATTERNS.leaves_the_hand.is_match(&text.whole)
        }
        // The one needs a monster to equip, and the other a Ritual Monster and its Tributes.
        CardKind::Spell if card.is(CardType::Equip) || card.is(CardType::Ritual) => false,
        // These stay on the field, and so can be played before their effects are of use.
        CardKind::Spell if card.is(CardType::Field) || card.is(CardType::Continuous) => true,
        CardKind::Spell => !first_effect_needs_a_board(text),
        CardKind::Trap => PATTERNS.played_from_hand.is_match(&text.whole),
    }
}

/// Whether a monster can be Normal Summoned, and without a Tribute.
fn needs_no_tribute(card: &Card, text: &PreparedText) -> bool {
    let cannot_be_normal_summoned = card.is(CardType::Ritual)
        || card.is(CardType::SpecialOnly)
        || PATTERNS.cannot_be_normal_summoned.is_match(&text.whole);
    !cannot_be_normal_summoned
        && card.level.is_some_and(|level| level <= WORDING.highest_level_without_tribute)
}

/// A sentence in brackets, such as "(This card is always treated as…)", is no effect.
fn first_effect_needs_a_board(text: &PreparedText) -> bool {
    let mut sentences =
        text.whole.split('.').map(|sentence| sentence.trim_start_matches([')', ' ', '\n']));
    let first_effect = sentences.find(|sentence| !sentence.starts_with('('));
    first_effect.is_some_and(|sentence| PATTERNS.needs_a_board.is_match(sentence))
}

/// The races, attributes and types of monster that a text names, each once.
fn supports(text: &PreparedText) -> Vec<Need> {
    let text = replaced(&text.whole, &WORDING.races);
    let words: Vec<&str> = text
        .split(|letter: char| !letter.is_ascii_alphabetic() && letter != '-')
        .filter(|word| !word.is_empty())
        .collect();
    let mut needs = Vec::new();
    for (place, word) in words.iter().enumerate() {
        if let Some(need) = supported_by(word, &words[place + 1..])
            && !needs.contains(&need)
        {
            needs.push(need);
        }
    }
    needs
}

/// The monsters that `word` names, given the words that follow it.
fn supported_by(word: &str, following: &[&str]) -> Option<Need> {
    if let Some(&race) = Race::ALL.iter().find(|race| race.id() == word) {
        return Some(Need::Race(race));
    }
    if let Some(&attribute) = Attribute::ALL.iter().find(|attribute| attribute.id() == word) {
        return Some(Need::Attribute(attribute));
    }
    // A type names monsters in "Fusion Monster", but not in "Fusion Summon", nor before the heading
    // "Monster Effect". Nearly every monster is an Effect Monster, so that type says nothing.
    let names_monsters = following.first().is_some_and(|next| next.starts_with("monster"))
        && following.get(1) != Some(&"effect");
    if !names_monsters {
        return None;
    }
    let &card_type = CardType::ALL.iter().find(|card_type| card_type.id() == word)?;
    let is_telling = card_type.suits(CardKind::Monster) && card_type != CardType::Effect;
    is_telling.then_some(Need::Is(card_type))
}
