//! Whether a card that no list vouches for suits a deck.
//!
//! The check of a deck asks only whether a card can ever be used. A player asks more of one that
//! comes from outside the theme: that what it needs is there in most games, and that it stands in
//! the way of nothing.

use super::draft::{Concession, Draft};
use super::guess;
use super::pool::Candidate;
use crate::card::{
    Action, Barred, Card, CardType, Filter, Lock, Material, Need, Place, Places, Reach,
};
use crate::deck::Way;

/// The copies of a kind of monster that make its support worth playing.
const COPIES_WORTH_SUPPORT: u32 = 5;
/// The copies that make it worth playing a card that takes one of them from the Deck.
const COPIES_WORTH_A_SEARCH: u32 = 3;
/// With no more copies than a material takes, they are hardly ever drawn together.
const COPIES_FOR_EACH_MATERIAL: u32 = 2;
/// A lock on so many copies of the theme's cards holds in most games.
const COPIES_OF_A_USUAL_LOCK: u32 = 5;
/// Any deck can Summon Links, so they would otherwise take every place. This is about half of them.
const MOST_OF_A_FRAME: u32 = 7;
/// A monster that takes more materials than this is seldom Summoned.
const MOST_MATERIALS: u8 = 4;

/// Whether a lock keeps its player from Summoning or using a monster.
pub(super) fn bars(lock: &Lock, card: &Card) -> bool {
    let is_concerned = match lock.bars {
        Barred::Summon => true,
        Barred::SpecialSummon => card.is_extra() || lock.from.is_empty() && !card.facts.playable,
        Barred::Activate => !card.is_extra(),
        _ => false,
    };
    is_concerned && card.is_monster() && lock.cards.accepts(card)
}

impl<D> Draft<'_, D> {
    pub(super) fn suits(&self, place: usize, concession: Concession) -> bool {
        let (candidate, prospect) = (&self.pool.candidates[place], self.outlook.of(place));
        let card = candidate.card;
        if !prospect.is_in_circle && self.locks_to_heed.iter().any(|lock| bars(lock, card)) {
            return false;
        }
        if prospect.is_trusted() {
            return true;
        }
        if !self.can_use_support_of(card) || self.is_usually_barred(card) {
            return false;
        }
        if candidate.is_extra {
            (concession > Concession::Nothing || !self.is_frame_crowded(card))
                && self.often_summons(card)
        } else {
            card.facts.abilities.iter().all(|ability| ability.locks.is_empty())
                && (prospect.is_staple || !hangs_on_the_duel(card))
                && self.often_has_what_it_takes(card)
                && !self.would_waste_cards(card)
        }
    }

    /// The Main Deck copies that pass `test`, without hand traps, which are kept for the hand.
    fn count_in_play(&self, test: impl Fn(&Card) -> bool) -> u32 {
        self.count(|candidate| !candidate.is_hand_trap && test(candidate.card))
    }

    /// Whether the deck has enough of a kind of monster that the card works with, if it names any.
    fn can_use_support_of(&self, card: &Card) -> bool {
        let has_enough = |need: &Need| {
            // A Link Monster that works with Link Monsters finds them in the Extra Deck.
            let is_its_frame = card.is_extra() && matches!(need, Need::Is(_)) && need.met_by(card);
            is_its_frame || self.count_in_play(|it| need.met_by(it)) >= COPIES_WORTH_SUPPORT
        };
        card.facts.supports.is_empty() || card.facts.supports.iter().any(has_enough)
    }

    fn often_has_what_it_takes(&self, card: &Card) -> bool {
        let has_enough = |cards: &Filter, from: Places| {
            let is_a_given = cards.is_itself()
                || from.is_empty()
                || from.has(Place::Opponent)
                || from.has(Place::Extra)
                || cards.needs.iter().all(|need| matches!(need, Need::Kind(_)));
            let fewest =
                if from.has(Place::Deck) { COPIES_WORTH_A_SEARCH } else { COPIES_WORTH_SUPPORT };
            is_a_given || self.count_in_play(|other| cards.accepts(other)) >= fewest
        };
        card.facts.abilities.iter().all(|ability| {
            ability.needs.iter().all(|need| need.count == 0 || has_enough(&need.cards, need.from))
                && ability.reaches.iter().all(|it| it.is_optional || has_enough(&it.cards, it.from))
        })
    }

    /// Whether a card banishes an Extra Deck that the theme needs, or sends cards from the Deck
    /// that do nothing in the Graveyard.
    fn would_waste_cards(&self, card: &Card) -> bool {
        let needs_extra_deck = || {
            let mut places = self.themes.iter().flat_map(|theme| &theme.members);
            places.any(|&place| self.pool.candidates[place].is_extra)
        };
        let uses_graveyard =
            || self.count_in_play(guess::acts_in_graveyard) >= COPIES_WORTH_SUPPORT;
        let banishes =
            |reach: &Reach| reach.action == Action::Banish && reach.from == Place::Extra.into();
        let sends =
            |reach: &Reach| reach.action == Action::Send && reach.from == Place::Deck.into();
        card.facts.abilities.iter().any(|ability| {
            ability.reaches.iter().any(banishes) && needs_extra_deck()
                || ability.reaches.iter().any(sends) && !uses_graveyard()
        })
    }

    /// Whether the theme's own cards lock a monster out. A lock on everything does not count, as
    /// the deck plays around it.
    fn is_usually_barred(&self, card: &Card) -> bool {
        let bars_it = |(candidate, _): &(&Candidate<'_>, u32)| {
            let mut locks = candidate.card.facts.abilities.iter().flat_map(|it| &it.locks);
            locks.any(|lock| lock.cards.is_choosy() && bars(lock, card))
        };
        // A monster of the theme's own Extra Deck is there in every game.
        let weight = |(candidate, copies): (&Candidate<'_>, u32)| {
            let is_member = self.themes.iter().any(|theme| candidate.card.belongs_to(theme.name));
            if candidate.is_extra && is_member { COPIES_OF_A_USUAL_LOCK } else { copies }
        };
        self.held().filter(bars_it).map(weight).sum::<u32>() >= COPIES_OF_A_USUAL_LOCK
    }

    fn is_frame_crowded(&self, card: &Card) -> bool {
        let held = |frame| -> u32 {
            self.held().filter(|(it, _)| it.card.is(frame)).map(|(_, copies)| copies).sum()
        };
        CardType::EXTRA.into_iter().any(|frame| card.is(frame) && held(frame) >= MOST_OF_A_FRAME)
    }

    /// Whether an Extra Deck monster's materials are there as printed, and in numbers.
    fn often_summons(&self, card: &Card) -> bool {
        let materials = &card.facts.materials;
        let is_often_there = |material: &Material| {
            let is_named = material.needs.iter().any(Need::is_by_name);
            let copies = self.count_in_play(|monster| {
                material.accepts(monster)
                    && (is_named || card.is(CardType::Fusion) || reaches_field(monster))
            });
            copies
                >= u32::from(material.count) * if is_named { 1 } else { COPIES_FOR_EACH_MATERIAL }
        };
        let taken = materials.iter().fold(0u8, |sum, material| sum.saturating_add(material.count));
        (1..=MOST_MATERIALS).contains(&taken)
            && materials.iter().all(is_often_there)
            && (!card.is(CardType::Synchro) || self.has_levels_for(card))
            && match self.supply.way_to_summon(card) {
                None | Some(Way::Roundabout) => false,
                Some(Way::By(_)) => card.is(CardType::Fusion),
                Some(_) => true,
            }
    }

    /// Whether a Tuner and one or two other monsters add up to a Synchro's Level.
    fn has_levels_for(&self, synchro: &Card) -> bool {
        let levels = |is_tuner: bool| {
            let monsters = self.held().filter(move |(it, _)| {
                !it.is_hand_trap
                    && reaches_field(it.card)
                    && it.card.is(CardType::Tuner) == is_tuner
            });
            monsters.filter_map(|(it, _)| it.card.level).map(u32::from)
        };
        let is_total = |total: u32| synchro.level.map(u32::from) == Some(total);
        levels(true).any(|tuner| {
            levels(false).any(|one| {
                is_total(tuner + one) || levels(false).any(|other| is_total(tuner + one + other))
            })
        })
    }
}

/// Whether a Main Deck monster gets onto the field with no Tribute and no other card's help.
fn reaches_field(card: &Card) -> bool {
    card.is_monster() && !card.is_extra() && (card.facts.playable || guess::acts_from_hand(card))
}

/// Whether what a card can take depends on more than the deck, such as on the opponent's cards.
fn hangs_on_the_duel(card: &Card) -> bool {
    card.facts.reaches().any(|reach| reach.cards.asks_more)
}
