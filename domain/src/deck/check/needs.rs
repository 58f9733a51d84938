//! Whether a deck has what an ability asks for.

use super::supply::{Held, Supply};
use super::{Lack, made};
use crate::card::{
    Ability, Action, Card, CardType, Filter, Place, Places, Purpose, Reach, Requirement, Summoning,
    Timing,
};

impl Supply<'_> {
    /// The first thing that an ability of `card` needs and the deck lacks.
    pub(crate) fn lack<'c>(&self, card: &Card, ability: &'c Ability) -> Option<Lack<'c>> {
        if let Some(need) = ability.needs.iter().find(|need| !self.meets(card, ability, need)) {
            return Some(Lack::Need(need));
        }
        let mut required = ability.reaches.iter().filter(|reach| !reach.is_optional);
        required.find(|reach| !self.has_target(card, ability, reach)).map(Lack::Target)
    }

    /// Whether the deck has anything for a reach of `card` to take.
    pub(super) fn has_target(&self, card: &Card, ability: &Ability, reach: &Reach) -> bool {
        // A monster may ask for itself by its name.
        let may_be_itself =
            reach.cards.names_cards() && reach.cards.accepts(card) && !reach.from.has(Place::Deck);
        if reach.cards.is_itself()
            || may_be_itself
            || reach.from.is_empty()
            || is_left_to_opponent(reach.from, &reach.cards)
        {
            return true;
        }
        // What is Summoned from the field is in a Spell & Trap Zone, where any card may be put.
        let is_from_field = reach.from == Place::Field.into();
        let from = if is_from_field { Place::Deck | Place::Extra } else { reach.from };
        let can_take = |held: &Held<'_>| match reach.action {
            Action::SpecialSummon if is_from_field => true,
            Action::SpecialSummon if held.is_summoned && is_revival(reach.from) => {
                held.card.facts.summoning != Summoning::NormalOnly
            }
            Action::SpecialSummon | Action::FusionSummon | Action::RitualSummon => {
                self.summoned_by(card, ability, reach, held.card).is_some()
            }
            Action::MaterialSummon => held.is_summoned,
            _ => true,
        };
        self.copies_at(card, from, &reach.cards, can_take) >= reach.count.into()
    }

    fn meets(&self, card: &Card, ability: &Ability, need: &Requirement) -> bool {
        if need.purpose == Purpose::SummonedBy {
            return self.has_summoner(card, &need.cards);
        }
        // "By sending the above cards to the GY" asks for the monster's line of materials.
        let asks_own_materials = need.purpose == Purpose::Material
            && need.count == 0
            && card.is_extra()
            && ability.timing == Timing::OwnSummon;
        if asks_own_materials {
            return self.has_materials(card);
        }
        if need.count == 0 || need.cards.is_itself() || is_left_to_opponent(need.from, &need.cards)
        {
            return true;
        }
        let from = need.from.or(Place::Hand | Place::Field);
        let copies = self.copies_at(card, from, &need.cards, |_| true);
        // A monster may be its own target or Tribute, and be the one that something happens to.
        let serves_itself = card.is_monster() && from.has(Place::Field) && need.cards.accepts(card);
        copies + u32::from(serves_itself) >= need.count.into()
    }

    /// Whether one of the `summoners` that a monster's text names is in the deck, and can be used.
    fn has_summoner(&self, monster: &Card, summoners: &Filter) -> bool {
        let is_of_the_right_sort = |card: &Card| {
            let is_ritual_spell = card.is(CardType::Ritual) && !card.is_monster();
            !monster.is(CardType::Ritual)
                || is_ritual_spell
                || card.facts.reaches().any(|reach| reach.action == Action::RitualSummon)
        };
        self.held.iter().any(|held| {
            summoners.accepts(held.card)
                && is_of_the_right_sort(held.card)
                && (held.is_summoned || held.usable.contains(&true))
        })
    }

    /// The copies that a filter accepts in some places, other than the copy of `asker` that asks.
    fn copies_at(
        &self,
        asker: &Card,
        places: Places,
        filter: &Filter,
        can_take: impl Fn(&Held<'_>) -> bool,
    ) -> u32 {
        let most_of_each = if filter.different_names { 1 } else { u32::MAX };
        let mut copies = 0;
        for held in &self.held {
            if held.can_be_at(places) && filter.accepts(held.card) && can_take(held) {
                copies += (held.copies - u32::from(held.card.id == asker.id)).min(most_of_each);
            }
        }
        for monster in &self.made {
            let can_be_there = places.has(Place::Field)
                || places.has(Place::Graveyard) && monster.is(CardType::Gemini);
            if can_be_there && filter.accepts(monster) {
                copies += made::COPIES;
            }
        }
        copies
    }
}

/// Whether the opponent's cards may do. No deck counts on meeting its own archetype.
fn is_left_to_opponent(from: Places, cards: &Filter) -> bool {
    from == Place::Opponent.into() || from.has(Place::Opponent) && !cards.is_by_name()
}

fn is_revival(from: Places) -> bool {
    from.has(Place::Graveyard) || from.has(Place::Banished) || from.has(Place::Field)
}
