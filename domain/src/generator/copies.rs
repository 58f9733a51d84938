//! How many copies of a card a deck plays.

use super::draft::Draft;
use super::guess;
use super::lottery::Lottery;
use crate::DiceRoller;
use crate::card::CardType;
use crate::deck::{MAX_COPIES, Section};

/// Fewer lists than this do not say how many copies are usual.
const FEWEST_LISTS: u32 = 2;
const FEWEST_LISTS_FOR_A_STAPLE: u32 = 8;
/// A count that fewer of the lists have is one player's whim.
const ODD_COUNT_ONE_IN: u32 = 5;

// The weights of one, two and three copies, where no list tells.
const ONE: [u32; 3] = [1, 0, 0];
const MOSTLY_ONE: [u32; 3] = [2, 1, 0];
const FEW: [u32; 3] = [1, 1, 0];
const MOSTLY_TWO: [u32; 3] = [1, 2, 0];
const SOME: [u32; 3] = [1, 2, 1];
const MANY: [u32; 3] = [0, 2, 3];
const ALL: [u32; 3] = [0, 0, 1];

impl<D: DiceRoller> Draft<'_, D> {
    /// Draws the copies of a card in the Main or the Extra Deck, or else in the Side Deck. Weights
    /// are squared, which favours the usual count and keeps a real choice between two.
    pub(super) fn draw_copies(&mut self, place: usize, is_sided: bool) -> u32 {
        let section = match () {
            () if is_sided => Section::Side,
            () if self.pool.candidates[place].is_extra => Section::Extra,
            () => Section::Main,
        };
        let weights = self.copies_in_lists(place, section);
        let weights = weights.unwrap_or_else(|| self.copies_by_text(place));
        let squares = weights.map(|weight| weight as f32 * weight as f32);
        Lottery::from_iter((1..=MAX_COPIES).zip(squares)).draw(self.dice).unwrap_or(1)
    }

    /// As the lists of its theme play it, or else as all lists do.
    fn copies_in_lists(&self, place: usize, section: Section) -> Option<[u32; 3]> {
        let (card, prospect) = (self.pool.card(place), self.outlook.of(place));
        let theme = prospect.theme.and_then(|theme| self.themes[theme].lists);
        let usages = [theme.map(|lists| lists.usage(card)), Some(self.pool.learnt.usage(card))];
        let mut usages = usages.into_iter().flatten();
        // The copies of a monster that any Extra Deck may hold are not the theme's to say.
        let fewest = if section == Section::Extra && prospect.is_staple {
            FEWEST_LISTS_FOR_A_STAPLE
        } else {
            FEWEST_LISTS
        };
        let usage = usages.find(|usage| usage.lists_in(section).lists >= fewest)?;
        let weights = usage.copies(section);
        let all: u32 = weights.iter().sum();
        Some(weights.map(|weight| if weight * ODD_COUNT_ONE_IN < all { 0 } else { weight }))
    }

    /// A deck wants to draw what starts its plays, and to search for the rest.
    fn copies_by_text(&self, place: usize) -> [u32; 3] {
        let candidate = &self.pool.candidates[place];
        let card = candidate.card;
        let is_of_theme = self.outlook.of(place).is_in_circle;
        let mut members = self.themes.iter().flat_map(|theme| &theme.members);
        let finds_members = is_of_theme
            && members.any(|&it| it != place && guess::takes_at_will(card, self.pool.card(it)));
        let is_quick = candidate.is_usable_at_once() && !card.is(CardType::Normal);
        let is_large = card.tributes() > 0;
        match () {
            () if candidate.is_extra && is_of_theme && finds_members => MOSTLY_TWO,
            () if candidate.is_extra && is_of_theme => MOSTLY_ONE,
            () if candidate.is_extra => ONE,
            () if is_quick && finds_members && !is_large => ALL,
            () if is_quick && !is_of_theme && guess::staple_effects(self.pool, card) > 0 => ALL,
            () if is_quick && !is_of_theme => MANY,
            () if is_quick && finds_members => SOME,
            () if is_quick || finds_members || guess::acts_from_hand(card) => FEW,
            () => MOSTLY_ONE,
        }
    }
}
