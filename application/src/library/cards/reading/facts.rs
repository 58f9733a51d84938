//! The facts of a card: its effects, what it works with, and whether an opening hand can play it.

use oddsmith_domain::card::{
    Action, Attribute, Card, CardKind, CardType, Facts, Need, Race, Summoning,
};
use oddsmith_domain::strategy::HAND_TRAP;

use super::abilities::{read_abilities, read_materials};
use super::matcher::Matcher;
use super::prepared::PreparedText;
use super::wording::{PATTERNS, WORDING, replaced};
use super::{layout, opening};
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
    if card.is(CardType::SpecialOnly) {
        facts.summoning = Summoning::ByEffect;
    }
    // With nothing known of what it needs, a Spell is taken to need nothing.
    let is_plain_spell =
        card.kind == CardKind::Spell && !card.is(CardType::Equip) && !card.is(CardType::Ritual);
    facts.playable = is_plain_spell || opening::is_playable(card, &facts);
    facts
}

fn read(card: &Card, text: &str, matcher: &Matcher) -> Facts {
    let prepared = PreparedText::new(card, text);
    let mut facts = Facts::default();
    facts.effects = matcher.evidence(&prepared).into_iter().map(|found| found.effect).collect();
    facts.treated_as = treated_as(text, &prepared);
    if card.is(CardType::Ritual) {
        facts.ritual = prepared.names_quoted_in(&PATTERNS.ritual);
    }
    facts.supports = supports(&prepared);

    let reading = read_abilities(card, text, &layout::effect_parts(card, text));
    facts.abilities = reading.abilities;
    facts.summoning = reading.summoning;
    facts.mentions = mentions(card, &prepared, &facts);
    facts.materials = read_materials(text, layout::material_line(card, text)).unwrap_or_default();
    let fuses = facts.reaches().any(|reach| reach.action == Action::FusionSummon);
    facts.fuses = fuses;
    facts.playable = opening::is_playable(card, &facts);
    if !opening::can_act_from_hand_alone(card, &facts) {
        facts.effects.retain(|effect| effect != HAND_TRAP);
    }
    facts
}

/// The names of the other cards that a text relies on. A Token that it makes itself is none.
fn mentions(card: &Card, prepared: &PreparedText, facts: &Facts) -> Vec<String> {
    let is_token = |name: &str| name.contains(WORDING.token);
    let mut figures = facts.reaches().flat_map(|reach| &reach.cards.needs);
    let makes_tokens = figures.any(|need| matches!(need, Need::Name(name) if is_token(name)));
    let mut names = prepared.quoted_names();
    names.retain(|name| *name != card.name && !(makes_tokens && is_token(name)));
    names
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
