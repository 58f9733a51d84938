//! The Side Deck: what real lists keep for the second and the third duel.

use super::Reason;
use super::draft::{Draft, Entry};
use super::lottery::Lottery;
use super::{guess, outlook};
use crate::DiceRoller;
use crate::deck::Section;

/// Few lists have a Side Deck, and much of one suits any deck. So all lists have at least this much
/// of a say beside those of the theme.
const LEAST_SAY_OF_ALL_LISTS: f32 = 0.5;
const SPARE_CARD_FACTOR: f32 = 0.1;

impl<D: DiceRoller> Draft<'_, D> {
    /// Fills the Side Deck, if the recipe asks for one, with cards that the deck could use.
    pub(super) fn fill_side_deck(&mut self) {
        if !self.pool.recipe.side {
            return;
        }
        for is_near in [true, false] {
            let places = 0..self.pool.candidates.len();
            let places = places.filter(|&place| self.outlook.of(place).is_near == is_near);
            if self.free_side_places() > 0 {
                let lottery = places.map(|place| (place, self.side_weight(place))).collect();
                self.side_from(lottery);
            }
        }
        // A small pool has run out of cards, but may have further copies.
        for index in 0..self.side.len() {
            let further = self.legal_copies(self.side[index].place, &self.taken());
            self.side[index].copies += further.min(self.free_side_places());
        }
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
