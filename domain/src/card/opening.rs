//! What a card can do from an opening hand, on an empty field.

use super::{Ability, Action, Card, Place, Places, Purpose, Reach, Requirement, Timing};

impl Ability {
    /// Whether all that it needs and takes is in the hand or in a deck, and it waits for nothing.
    pub fn needs_no_board(&self) -> bool {
        let is_met = |need: &Requirement| is_at_hand(need.from) && need.purpose != Purpose::Event;
        let can_take = |reach: &Reach| {
            reach.action != Action::MaterialSummon
                && (reach.from.is_empty() || is_at_hand(reach.from))
        };
        self.needs.iter().all(is_met)
            && self.reaches.iter().all(|reach| reach.is_optional || can_take(reach))
    }

    /// Whether it needs a card on its player's field or in their Graveyard.
    pub fn needs_own_board(&self) -> bool {
        let is_own = |need: &Requirement| !need.from.has(Place::Opponent) && !is_at_hand(need.from);
        self.needs.iter().any(|need| need.count > 0 && is_own(need))
    }
}

impl Card {
    /// Whether it starts a play by itself, by Summoning a monster from the Main or the Extra Deck.
    pub(crate) fn summons_from_a_deck_alone(&self) -> bool {
        let is_at_will = |ability: &Ability| {
            use Timing::{MainPhase, NormalSummoned, Played, Quick, Summoned};
            matches!(ability.timing, Played | Summoned | NormalSummoned | MainPhase | Quick)
                && (ability.from.has(Place::Field) || ability.from.has(Place::Hand))
        };
        let summons = |reach: &Reach| {
            matches!(reach.action, Action::SpecialSummon | Action::FusionSummon)
                && !reach.is_optional
                && (reach.from.has(Place::Deck) || reach.from.has(Place::Extra))
        };
        // A Fusion Spell that takes its materials from the hand needs them drawn too.
        let is_alone = |need: &Requirement| {
            need.from.has(Place::Deck)
                || need.purpose != Purpose::Material && need.cards.needs.is_empty()
        };
        self.facts.abilities.iter().any(|ability| {
            is_at_will(ability)
                && ability.needs_no_board()
                && ability.needs.iter().all(is_alone)
                && ability.reaches.iter().any(summons)
        })
    }
}

fn is_at_hand(from: Places) -> bool {
    from.iter()
        .any(|place| matches!(place, Place::Hand | Place::Deck | Place::DeckTop | Place::Extra))
}
