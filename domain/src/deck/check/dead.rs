//! Cards that a deck can never use.

use super::Lack;
use super::supply::{Held, Supply, is_understood};
use crate::card::{
    Ability, Action, Card, CardType, Filter, Place, Places, Purpose, Reach, Requirement, Timing,
};

impl<'a> Supply<'a> {
    /// Whether a card can never be used, in the deck or if one copy were added to it.
    pub fn is_dead(&self, card: &Card) -> bool {
        self.is_of_no_use(card) && !(self.is_awaited(card) && self.is_of_use_once_added(card))
    }

    /// Whether the deck lacks the card, and has an ability that is idle and could take it, as a
    /// Fusion Spell is until its first Fusion Monster comes.
    fn is_awaited(&self, card: &Card) -> bool {
        let awaits = |held: &Held<'_>| {
            let abilities = held.card.facts.abilities.iter().zip(&held.usable);
            let idle = abilities.filter(|(_, is_usable)| !**is_usable);
            idle.flat_map(|(ability, _)| &ability.reaches).any(|reach| reach.cards.accepts(card))
        };
        self.held.iter().all(|held| held.card.id != card.id) && self.held.iter().any(awaits)
    }

    fn is_of_use_once_added(&self, card: &Card) -> bool {
        let held = self.held.iter().map(|held| (held.card, held.copies));
        !Supply::new(held.chain([(card, 1)])).is_of_no_use(card)
    }

    fn is_of_no_use(&self, card: &Card) -> bool {
        // What a card does on the field is of no use unless something else gets it there.
        let acts_by_itself = |ability: &Ability| match ability.timing {
            Timing::Played => true,
            Timing::OwnSummon => false,
            _ if ability.from.has(Place::Hand) => true,
            _ if ability.from.has(Place::Field) => false,
            _ => card.is_monster() || self.buries(card),
        };
        let is_scale = card.is(CardType::Pendulum) && !card.is_extra();
        let is_of_use = is_scale
            || !is_understood(card)
            || self.way_to_summon(card).is_some()
            || card.facts.abilities.iter().any(|it| acts_by_itself(it) && self.can_use(card, it))
            || self.is_put_to_use(card);
        !is_of_use
    }

    /// The cards of the deck whose text was not read well enough to be judged.
    pub fn not_understood(&self) -> impl Iterator<Item = &'a Card> {
        self.held.iter().map(|held| held.card).filter(|card| !is_understood(card))
    }

    /// What keeps a dead card from being played or Summoned.
    pub(super) fn why_dead(&self, card: &'a Card) -> Lack<'a> {
        if !card.facts.materials.is_empty() && !self.has_materials(card) {
            return Lack::Materials;
        }
        let is_way_in = |ability: &&Ability| {
            matches!(ability.timing, Timing::Played | Timing::OwnSummon)
                || ability.from.has(Place::Hand)
        };
        let mut ways_in = card.facts.abilities.iter().filter(is_way_in);
        ways_in.find_map(|ability| self.lack(card, ability)).unwrap_or(Lack::Summoner)
    }

    /// Whether another card can send or discard this one. Without that, a Spell that cannot be
    /// activated waits in the hand, however good it would be in the GY.
    fn buries(&self, card: &Card) -> bool {
        let sends = |reach: &Reach| {
            matches!(reach.action, Action::Send | Action::Banish) && reach.cards.accepts(card)
        };
        let discards = |need: &Requirement| {
            matches!(need.purpose, Purpose::Discard | Purpose::Send)
                && need.from.has(Place::Hand)
                && need.cards.accepts(card)
        };
        // Nearly every Extra Deck has a monster that discards, and no player counts on it.
        self.usable_abilities().any(|(holder, ability)| {
            holder.id != card.id
                && (ability.reaches.iter().any(sends)
                    || !holder.is_extra() && ability.needs.iter().any(discards))
        })
    }

    /// Whether another card does something with `card` that takes no Summon or activation of it:
    /// sends it from the Extra Deck, or asks for it by name as a cost or a material.
    pub(super) fn is_put_to_use(&self, card: &Card) -> bool {
        let uses_it = |(holder, ability): (&Card, &Ability)| {
            holder.id != card.id
                && (ability.reaches.iter().any(|reach| moves_on_purpose(reach, card))
                    || ability.needs.iter().any(|need| spends_on_purpose(need, card)))
        };
        let is_fused_from_it = |held: &Held<'_>| {
            let mut materials = held.card.facts.materials.iter();
            held.is_summoned
                && held.card.is(CardType::Fusion)
                && materials.any(|material| material.is_by_name() && material.accepts(card))
        };
        self.usable_abilities().any(uses_it)
            || !card.is_extra() && self.held.iter().any(is_fused_from_it)
    }
}

fn moves_on_purpose(reach: &Reach, card: &Card) -> bool {
    // Monsters are kept in the Extra Deck just to be sent to the GY, by cards that take any.
    let is_fodder = card.is_extra() && reach.action == Action::Send && reach.cards.accepts(card);
    card.is_monster()
        && matches!(reach.action, Action::Send | Action::Banish | Action::Place)
        && needs_no_summon(card, reach.from)
        && (is_fodder || is_meant_by(&reach.cards, card))
}

fn spends_on_purpose(need: &Requirement, card: &Card) -> bool {
    // Some are kept in the Extra Deck just to be shown, to a card that takes any.
    let is_shown = need.purpose == Purpose::Reveal && card.is_extra() && need.cards.accepts(card);
    need.from != Place::Field.into()
        && needs_no_summon(card, need.from)
        && (card.is_extra() || need.cards.names_cards())
        && (is_shown || is_meant_by(&need.cards, card))
}

/// Whether a filter was written with such a card in mind, and does not merely let it through.
fn is_meant_by(filter: &Filter, card: &Card) -> bool {
    filter.accepts(card) && (filter.is_by_name() || card.is_extra() && !filter.needs.is_empty())
}

/// Whether `card` can be taken from one of these places without having been Summoned.
fn needs_no_summon(card: &Card, from: Places) -> bool {
    if card.is_extra() {
        from.has(Place::Extra)
    } else {
        from.has(Place::Deck) || !from.has(Place::Extra)
    }
}
