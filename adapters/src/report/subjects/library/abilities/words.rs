//! A card's abilities in plain words, each beside the words of the text that it was read from.

use std::ops::Range;

use oddsmith_application::library::cards::{ENGLISH, Entry, Meaning, Quoted};
use oddsmith_domain::card::{
    Ability, Action, Barred, Card, Change, Filter, Lasts, Lock, Place, Places, Purpose, Reach,
    Requirement, Summoning, Timing,
};

use super::excerpt;

/// One ability.
pub(crate) struct Explained {
    /// When and where it is used.
    pub(crate) heading: String,
    pub(crate) parts: Vec<Part>,
}

/// Something that an ability needs, reaches, changes or locks.
pub(crate) struct Part {
    pub(crate) label: &'static str,
    pub(crate) plainly: String,
    /// The words of the text, in quotes.
    pub(crate) source: Option<String>,
}

/// Each ability that has to do with other cards.
pub(crate) fn explained(entry: &Entry) -> Vec<Explained> {
    let (_, english) = entry.text(ENGLISH);
    let part = |label, plainly, span: &Range<usize>| {
        let source = excerpt(english, span).map(|words| format!("“{words}”"));
        Part { label, plainly, source }
    };
    let explain = |ability: &Ability| {
        let mut parts = Vec::new();
        parts.extend(ability.needs.iter().map(|it| part("Needs", need(it), &it.words)));
        parts.extend(ability.reaches.iter().map(|it| part("Reaches", reach(it), &it.words)));
        if !ability.changes.is_empty() {
            let changes: Vec<_> = ability.changes.iter().copied().map(change).collect();
            parts.push(part("Changes", changes.join("; "), &ability.words));
        }
        parts.extend(ability.locks.iter().map(|it| part("Locks", lock(it), &it.words)));
        (!parts.is_empty()).then(|| Explained { heading: heading(ability), parts })
    };
    entry.card.facts.abilities.iter().filter_map(explain).collect()
}

/// `1 Tuner monster + 1+ non-Tuner monsters`. It is empty for a card of the Main Deck.
pub(crate) fn materials(card: &Card) -> String {
    let each: Vec<_> = card.facts.materials.iter().map(ToString::to_string).collect();
    if each.is_empty() && card.is_extra() { "not understood".to_owned() } else { each.join(" + ") }
}

/// How a monster may be Summoned, or nothing if that is as usual.
pub(crate) fn summoning(card: &Card) -> &'static str {
    match card.facts.summoning {
        Summoning::ByEffect => "cannot be Normal Summoned, but any effect can Special Summon it",
        Summoning::ItsOwnWay => "only in the way that it states, at least the first time",
        Summoning::NormalOnly => "cannot be Special Summoned",
        _ => "",
    }
}

/// What a quoted name stands for, with a card named in `language`.
pub(crate) fn meaning(quoted: &Quoted, language: &str) -> String {
    match &quoted.meaning {
        Meaning::Card(entry) => format!("the card {} ({})", entry.text(language).0, entry.card.id),
        Meaning::Archetype => "an archetype".to_owned(),
        Meaning::AbsentArchetype => "an archetype of which the library has no card".to_owned(),
        _ => "a card that the library lacks".to_owned(),
    }
}

fn heading(ability: &Ability) -> String {
    let mut heading = match ability.timing {
        Timing::Played => "When it is played",
        Timing::MainPhase => "In your Main Phase",
        Timing::Quick => "In either player's turn",
        Timing::Summoned => "When it is Normal or Special Summoned",
        Timing::NormalSummoned => "When it is Normal Summoned",
        Timing::SpecialSummoned => "When it is Special Summoned",
        Timing::Triggered => "When something triggers it",
        Timing::Continuous => "All the time",
        Timing::OwnSummon => "To Summon itself",
        other => other.id(),
    }
    .to_owned();
    // An effect is on the field unless it says otherwise.
    if ability.from != Place::Field.into() {
        heading += &place("from", ability.from);
    }
    if ability.once_per_turn {
        heading += ", once a turn over all its copies";
    }
    heading
}

fn need(need: &Requirement) -> String {
    let cards = counted(need.count, &need.cards);
    let taken = |verb: &str| format!("{verb} {cards}{}", place("from", need.from));
    let there = format!("{cards}{}", whereabouts(need.from));
    match need.purpose {
        // A need with no count is one whose cards the reader did not make out.
        Purpose::Event if need.count == 0 && need.from.has(Place::Opponent) => {
            "the opponent to do something".to_owned()
        }
        Purpose::Event if need.count == 0 => "something to happen first".to_owned(),
        Purpose::Material if need.count == 0 => format!("materials{}", place("from", need.from)),
        Purpose::Have => there,
        Purpose::Event => format!("something to happen with {there}"),
        Purpose::Target => format!("a target: {there}"),
        Purpose::Discard => format!("to discard {cards}"),
        Purpose::Tribute => taken("to Tribute"),
        // What may be the opponent's is destroyed or sent, and is no cost.
        Purpose::Send | Purpose::Return if need.from.has(Place::Opponent) => there,
        Purpose::Send => taken("to give up"),
        Purpose::Banish => taken("to banish"),
        Purpose::Reveal => format!("to reveal {there}"),
        Purpose::Return => taken("to return"),
        Purpose::Material => taken("as material,"),
        Purpose::SummonedBy => format!("to be Summoned by {cards}"),
        other => taken(other.id()),
    }
}

fn reach(reach: &Reach) -> String {
    let (verb, end) = match reach.action {
        Action::Add => ("add", " to your hand"),
        Action::SpecialSummon => ("Special Summon", ""),
        Action::NormalSummon => ("Normal Summon", ""),
        Action::FusionSummon => ("Fusion Summon", ""),
        Action::RitualSummon => ("Ritual Summon", ""),
        Action::MaterialSummon => ("Summon", ", with its materials"),
        Action::Send => ("send", " to the GY"),
        Action::Set => ("Set", ""),
        Action::Place => ("place, equip or attach", ""),
        Action::Banish => ("banish", ""),
        Action::Stack => ("put", " on top of the Deck"),
        other => (other.id(), ""),
    };
    let cards = counted(reach.count, &reach.cards);
    // The heading says where the card itself is.
    let from = if reach.cards.is_itself() { String::new() } else { place("from", reach.from) };
    let mut words = format!("{verb} {cards}{from}{end}");
    if reach.ignores_conditions {
        words += ", ignoring its Summoning conditions";
    }
    if reach.is_optional {
        words += ", if you wish";
    }
    words
}

fn lock(lock: &Lock) -> String {
    let cards = format!("any {}{}", described(&lock.cards), place("from", lock.from));
    let barred = match lock.bars {
        Barred::Summon => format!("Summon {cards}"),
        Barred::SpecialSummon => format!("Special Summon {cards}"),
        Barred::NormalSummon => format!("Normal Summon {cards}"),
        Barred::Activate => format!("use the effects of {cards}"),
        Barred::Graveyard => "use the GY as usual".to_owned(),
        Barred::SecondAttribute => "control monsters of two Attributes".to_owned(),
        Barred::SecondRace => "control monsters of two Types".to_owned(),
        Barred::SameRace => "control two monsters of one Type".to_owned(),
        other => format!("{} {cards}", other.id()),
    };
    let lasts = match lock.lasts {
        Lasts::RestOfTurn => "for the rest of the turn",
        Lasts::Turn => "for the whole turn",
        Lasts::WhileFaceUp => "while it is on the field",
        Lasts::Duel => "for the rest of the Duel",
        other => other.id(),
    };
    format!("{lasts}, you cannot {barred}")
}

fn change(change: Change) -> &'static str {
    match change {
        Change::Level => "a Level or a Rank",
        Change::Tuner => "what counts as a Tuner",
        Change::Race => "a monster's Type",
        Change::Attribute => "a monster's Attribute",
        Change::Name => "a card's name",
        Change::Control => "who controls a monster",
        other => other.id(),
    }
}

fn counted(count: u8, cards: &Filter) -> String {
    if cards.is_itself() { described(cards) } else { cards.counted(count) + further(cards) }
}

fn described(cards: &Filter) -> String {
    format!("{cards}{}", further(cards))
}

fn further(cards: &Filter) -> &'static str {
    if cards.asks_more { " (on a further condition)" } else { "" }
}

/// ` from the hand or Deck`, or nothing for no place.
fn place(preposition: &str, places: Places) -> String {
    if places.is_empty() { String::new() } else { format!(" {preposition} the {places}") }
}

fn whereabouts(places: Places) -> String {
    let preposition = match places.iter().next() {
        Some(Place::Field | Place::Opponent) => "on",
        Some(Place::Banished) => "among",
        _ => "in",
    };
    place(preposition, places)
}
