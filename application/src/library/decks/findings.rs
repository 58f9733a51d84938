//! What the check of a deck found, in words.

use oddsmith_domain::card::{
    Ability, Action, Barred, Card, CardKind, CardType, Lasts, Lock, Need, Place, Places, Purpose,
    Reach, Requirement, Timing,
};
use oddsmith_domain::deck::{Finding, Lack};

use super::view::DeckView;

/// A sentence that starts with the card's name in the view's language.
pub(in crate::library) fn message(finding: &Finding<'_>, view: &DeckView) -> String {
    let name = view.name_of(finding.card().id);
    match finding {
        Finding::Dead { card, lack } => {
            let used = if card.is_monster() { "Summoned" } else { "activated" };
            format!("{name} can never be {used}: {}.", lacking(card, lack))
        }
        Finding::NoTarget { card, ability, lack } => {
            format!("{name} can never use {}: {}.", which_effect(ability), lacking(card, lack))
        }
        Finding::Lock { lock, barred, among, .. } => {
            format!("{name} {}, which stops {barred} of {among} {}.", bars(lock), victims(lock))
        }
        Finding::Garnet { taken_by, .. } => format!(
            "{name} does little in the hand: it is there for {} to take from the Deck.",
            view.name_of(taken_by.id)
        ),
        _ => format!("{name} does not suit the deck."),
    }
}

fn which_effect(ability: &Ability) -> &'static str {
    match ability.timing {
        Timing::Played => "one effect of its activation",
        Timing::NormalSummoned | Timing::SpecialSummoned | Timing::Summoned => {
            "its effect on being Summoned"
        }
        _ if ability.from.has(Place::Hand) => "its effect in the hand",
        _ if ability.from.has(Place::Graveyard) => "its effect in the GY",
        _ => "one of its effects",
    }
}

fn lacking(card: &Card, lack: &Lack<'_>) -> String {
    match lack {
        Lack::Need(need) if need.purpose == Purpose::Material && need.count == 0 => materials(card),
        Lack::Need(need) => format!("{}, {}", needed(need), none_of(need.count)),
        Lack::Target(reach) => format!("{}, {}", taken(reach), no_target(reach)),
        Lack::Materials => materials(card),
        _ if card.is(CardType::Fusion) => "no card of the deck can Fusion Summon it".to_owned(),
        _ if card.is(CardType::Ritual) => "no card of the deck can Ritual Summon it".to_owned(),
        _ if card.can_be_normal_summoned() => "the deck has too few monsters to Tribute".to_owned(),
        _ => "it cannot be Normal Summoned, and no card of the deck can Summon it".to_owned(),
    }
}

fn materials(card: &Card) -> String {
    let parts: Vec<String> = card.facts.materials.iter().map(ToString::to_string).collect();
    let levels = match card.level {
        Some(level) if card.is(CardType::Synchro) => format!(", whose Levels add up to {level}"),
        _ => String::new(),
    };
    format!("the deck cannot give it {}{levels}", parts.join(" + "))
}

fn needed(need: &Requirement) -> String {
    let cards = need.cards.counted(need.count);
    let place = within(need.from);
    match need.purpose {
        Purpose::SummonedBy => format!("it is Summoned with {cards}"),
        Purpose::Target => format!("it targets {cards}{place}"),
        Purpose::Discard => format!("it discards {cards}"),
        Purpose::Tribute => format!("it Tributes {cards}"),
        _ => format!("it needs {cards}{place}"),
    }
}

fn taken(reach: &Reach) -> String {
    let verb = match reach.action {
        Action::Add => "adds",
        Action::SpecialSummon => "Special Summons",
        Action::FusionSummon => "Fusion Summons",
        Action::RitualSummon => "Ritual Summons",
        Action::NormalSummon | Action::MaterialSummon => "Summons",
        Action::Send => "sends",
        Action::Set => "Sets",
        Action::Banish => "banishes",
        _ => "takes",
    };
    format!("it {verb} {} from the {}", reach.cards.counted(reach.count), reach.from)
}

fn no_target(reach: &Reach) -> &'static str {
    match reach.action {
        Action::FusionSummon | Action::MaterialSummon => "and the deck has none with its materials",
        Action::SpecialSummon if reach.count == 1 => "and the deck has none that it can Summon",
        _ => none_of(reach.count),
    }
}

fn none_of(count: u8) -> &'static str {
    if count > 1 { "and the deck has too few" } else { "and the deck has none to offer" }
}

/// Only a player's own places are worth naming.
fn within(places: Places) -> String {
    let own = places.own();
    match own.iter().next() {
        None => String::new(),
        Some(Place::Field) => format!(" on the {own}"),
        Some(Place::Banished) => format!(" among the {own}"),
        Some(_) => format!(" in the {own}"),
    }
}

fn bars(lock: &Lock) -> String {
    let cards = &lock.cards;
    let from =
        if lock.from.is_empty() { String::new() } else { format!(" from the {}", lock.from) };
    let what = match lock.bars {
        Barred::Activate => format!("bars the effects of any {cards}"),
        Barred::Graveyard => "shuts off the GY".to_owned(),
        Barred::SecondAttribute => "allows monsters of only one Attribute".to_owned(),
        Barred::SecondRace => "allows monsters of only one Type".to_owned(),
        Barred::SameRace => "allows only one monster of each Type".to_owned(),
        Barred::SpecialSummon => format!("bars the Special Summon{from} of any {cards}"),
        _ => format!("bars the Summon{from} of any {cards}"),
    };
    let time = match lock.lasts {
        Lasts::Duel => "for the rest of the Duel",
        Lasts::Turn => "for the whole turn",
        Lasts::RestOfTurn => "for the rest of the turn",
        _ => "while it lasts",
    };
    format!("{what} {time}")
}

fn victims(lock: &Lock) -> &'static str {
    let is_on_monsters = !lock
        .cards
        .needs
        .iter()
        .any(|need| matches!(need, Need::Kind(CardKind::Spell | CardKind::Trap)));
    match lock.bars {
        Barred::Activate if is_on_monsters => "Effect Monsters of the Main Deck",
        Barred::Activate => "cards of the Main Deck",
        Barred::SpecialSummon if lock.from.has(Place::Extra) => "monsters of the Extra Deck",
        Barred::SpecialSummon => "monsters that the deck Special Summons",
        _ => "monsters",
    }
}
