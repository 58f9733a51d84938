//! Monsters that a deck has without holding them as they are printed.

use crate::card::{Action, Card, CardKind, CardType, Need, Passcode, Reach, Stat};

/// Tokens can be made again and again, but no more than this fit on the field.
pub(super) const COPIES: u32 = 5;

/// A Gemini is a Normal Monster on the field and in the Graveyard.
pub(super) fn as_normal_monster(card: &Card) -> Option<Card> {
    card.is(CardType::Gemini).then(|| {
        let mut monster = card.clone();
        monster.types.retain(|&card_type| card_type != CardType::Effect);
        monster.types.push(CardType::Normal);
        monster
    })
}

/// The Token, or the Trap as a monster, that a reach of `maker` Summons from nowhere.
pub(super) fn summoned_by(maker: &Card, reach: &Reach) -> Option<Card> {
    let figures = &reach.cards.needs;
    let is_described = figures.iter().any(|need| matches!(need, Need::Name(_) | Need::Race(_)));
    if reach.action != Action::SpecialSummon || !reach.from.is_empty() || !is_described {
        return None;
    }
    let mut monster = Card::new(Passcode(0), &maker.name, CardKind::Monster);
    for figure in figures {
        match figure {
            Need::Name(name) => {
                monster.name.clone_from(name);
                monster.types.extend([CardType::Token, CardType::Normal]);
            }
            Need::Race(race) => monster.race = Some(*race),
            Need::Attribute(attribute) => monster.attribute = Some(*attribute),
            Need::Level(level, _) => monster.level = Some(*level),
            Need::Atk(atk, _) => monster.atk = Some(Stat::Value(*atk)),
            Need::Def(def, _) => monster.def = Some(Stat::Value(*def)),
            Need::Is(card_type) => monster.types.push(*card_type),
            _ => {}
        }
    }
    Some(monster)
}
