//! The Side Deck: what real lists keep for the second and the third duel.

use super::Reason;
use super::draft::{Draft, Entry};
use super::lottery::Lottery;
use super::{guess, outlook};
use crate::DiceRoller;
use crate::card::{Lasts, Place};
use crate::deck::Section;

/// Few lists have a Side Deck, and much of one suits any deck. So all lists have at least this much
/// of a say beside those of the theme.
const LEAST_SAY_OF_ALL_LISTS: f32 = 0.5;
const SPARE_CARD_FACTOR: f32 = 0.1;
/// With fewer lists that side it, a card is one player's whim.
const FEWEST_LISTS: u32 = 8;
const FEWEST_LISTS_OF_THE_THEME: u32 = 3;
const DRAW: &str = "draw";

impl<D: DiceRoller> Draft<'_, D> {
    /// Fills the Side Deck, if the recipe asks for one, with cards that the deck could use.
    pub(super) fn fill_side_deck(&mut self) {
        if !self.pool.recipe.side {
            return;
        }
        let answers = self.outlook.near.iter().filter(|&&place| self.is_an_answer(place));
        self.side_from(answers.map(|&place| (place, self.side_weight(place))).collect());
        if self.free_side_places() > 0 {
            let places = 0..self.pool.candidates.len();
            self.side_from(places.map(|place| (place, self.side_weight(place))).collect());
        }
        // A small pool has run out of cards, but may have further copies.
        for index in 0..self.side.len() {
            let further = self.legal_copies(self.side[index].place, &self.taken());
            self.side[index].copies += further.min(self.free_side_places());
        }
    }

    /// Whether many players side a card against other decks, and not as a spare part of their own.
    /// One whose lock binds both players has to be sided by the lists of this very theme.
    fn is_an_answer(&self, place: usize) -> bool {
        let (candidate, prospect) = (&self.pool.candidates[place], self.outlook.of(place));
        let card = candidate.card;
        let is_sided_by_theme = self.themes.iter().filter_map(|theme| theme.lists).any(|lists| {
            let share = lists.usage(card).lists_in(Section::Side);
            share.lists >= FEWEST_LISTS_OF_THE_THEME
        });
        let mut locks = card.facts.abilities.iter().flat_map(|ability| &ability.locks);
        let takes_from_deck = card.facts.reaches().any(|reach| reach.from.has(Place::Deck));
        let is_engine = takes_from_deck || card.has_effect(DRAW);
        self.pool.learnt.usage(card).lists_in(Section::Side).lists >= FEWEST_LISTS
            && !prospect.is_in_circle
            && (candidate.is_hand_trap || !is_engine)
            && (is_sided_by_theme || !locks.any(|lock| lock.lasts == Lasts::WhileFaceUp))
    }

    fn free_side_places(&self) -> u32 {
        *Section::Side.sizes().end() as u32 - self.side.iter().map(|it| it.copies).sum::<u32>()
    }

    fn side_from(&mut self, mut lottery: Lottery<usize>) {
        while self.free_side_places() > 0 {
            let Some(place) = lottery.draw(self.dice) else { return };
            let room = self.legal_copies(place, &self.taken()).min(self.free_side_places());
            if room > 0
                && !self.side.iter().any(|entry| entry.place == place)
                && self.flaw(place, &self.supply).is_none()
            {
                let copies = self.draw_copies(place, true).min(room);
                self.side.push(Entry::new(place, copies, Reason::Place));
            }
        }
    }

    fn side_weight(&self, place: usize) -> f32 {
        let candidate = &self.pool.candidates[place];
        let in_all = self.pool.learnt.usage(candidate.card).chance_in(Section::Side);
        let chances = self.themes.iter().filter_map(|theme| {
            let in_theme = theme.lists?.usage(candidate.card).chance_in(Section::Side);
            let say = outlook::doubt(theme).max(LEAST_SAY_OF_ALL_LISTS);
            Some(say * in_all + (1.0 - say) * in_theme)
        });
        let chance = chances.reduce(f32::max).unwrap_or(in_all);
        let by_text =
            if candidate.is_extra { 0.0 } else { guess::of_stranger(self.pool, candidate) };
        // Many lists keep spare cards of their theme there, which no player would side in.
        let prospect = self.outlook.of(place);
        let is_spare = !prospect.is_staple || prospect.is_in_circle;
        let sided = 1.0 - outlook::share_played(self.pool, candidate.card);
        prospect
            .side_weight(chance * sided * if is_spare { SPARE_CARD_FACTOR } else { 1.0 } + by_text)
    }
}
