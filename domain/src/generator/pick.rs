//! Picking the next card of the Main or the Extra Deck.

use alloc::vec::Vec;

use super::Reason;
use super::draft::{Concession, Draft, Entry, Taken};
use super::lottery::Lottery;
use super::outlook::Prospect;
use super::pool::Candidate;
use crate::DiceRoller;

/// A review takes as long as many picks, and a few picks change little.
const PICKS_BETWEEN_REVIEWS: u32 = 8;
/// The cards that one turn may refuse before it asks for a concession. Each draw goes through all
/// the weights, and a full pool has thousands.
const MOST_DRAWS: usize = 300;
/// A card that was dropped may be right for the deck later, but not again and again.
const MOST_TIMES_DROPPED: u8 = 2;

/// How much a turn wants a card, as a factor on the card's weight: 0 for not at all.
pub(super) type Wants<'t> = &'t dyn Fn(&Candidate<'_>, &Prospect) -> f32;

/// One turn to pick a card.
pub(super) struct Turn<'t> {
    pub(super) concession: Concession,
    pub(super) reason: Reason,
    /// The combo whose turn it is.
    pub(super) combo: Option<usize>,
    /// The most copies that it may add.
    pub(super) most_copies: u32,
    pub(super) is_for_extra_deck: bool,
    /// Whether it may go beyond the cards that are popular or tied to the deck.
    pub(super) may_stray: bool,
    pub(super) wants: Wants<'t>,
}

impl<'t> Turn<'t> {
    /// A turn for the Main Deck that belongs to no combo, and may add any number of copies.
    pub(super) fn new(concession: Concession, reason: Reason, wants: Wants<'t>) -> Self {
        Self {
            concession,
            reason,
            combo: None,
            most_copies: u32::MAX,
            is_for_extra_deck: false,
            may_stray: true,
            wants,
        }
    }
}

impl<D: DiceRoller> Draft<'_, D> {
    /// Adds one card that the turn wants, or after a concession one more copy of such a card.
    /// Returns the copies added.
    pub(super) fn pick(&mut self, turn: &Turn<'_>) -> u32 {
        if turn.most_copies == 0 {
            return 0;
        }
        if self.picks_since_review >= PICKS_BETWEEN_REVIEWS {
            self.review();
        }
        // A third copy of a good card is better than a first of one with no target.
        if turn.concession == Concession::Partners && self.add_another_copy(turn) {
            return 1;
        }
        let Some(place) = self.draw_card(turn) else {
            return u32::from(turn.concession > Concession::Nothing && self.add_another_copy(turn));
        };
        let room = self.room_for(place, turn.concession).min(turn.most_copies);
        let copies = self.draw_copies(place, false).min(room);
        let Turn { combo, concession, .. } = *turn;
        self.add(Entry { place, copies, reason: turn.reason.clone(), combo, concession });
        copies
    }

    pub(super) fn add(&mut self, entry: Entry) {
        self.outlook.notice(entry.place, entry.is_given());
        self.entries.push(entry);
        self.picks_since_review += 1;
    }

    /// Whether a card may come in at all. A starter's place is for a card with a parent effect,
    /// unless the theme cannot do without another.
    pub(super) fn is_eligible(&self, place: usize) -> bool {
        self.standings[place].times_dropped < MOST_TIMES_DROPPED
            && (!self.pool.candidates[place].is_implicit_starter || self.outlook.of(place).is_core)
    }

    /// Whether a card's copies are the player's to say.
    pub(super) fn has_fixed_copies(&self, place: usize) -> bool {
        self.given.iter().any(|given| given.place == place && given.count.is_some())
    }

    fn draw_card(&mut self, turn: &Turn<'_>) -> Option<usize> {
        let taken = self.taken();
        let near = self.lottery(self.outlook.near.iter().copied(), turn, &taken);
        if let Some(place) = self.draw_admitted(near, turn, &taken) {
            return Some(place);
        }
        if !turn.may_stray {
            return None;
        }
        let far = (0..self.pool.candidates.len()).filter(|&it| !self.outlook.of(it).is_near);
        let far = self.lottery(far, turn, &taken);
        self.draw_admitted(far, turn, &taken)
    }

    fn lottery(
        &self,
        places: impl Iterator<Item = usize>,
        turn: &Turn<'_>,
        taken: &Taken,
    ) -> Lottery<usize> {
        let is_open = |&place: &usize| {
            self.pool.candidates[place].is_extra == turn.is_for_extra_deck
                && self.standings[place].refused_at < Some(turn.concession)
                && self.places_for(place, taken, turn.concession) > 0
                && self.is_eligible(place)
        };
        let weighted = |place: usize| {
            let wanted = (turn.wants)(&self.pool.candidates[place], self.outlook.of(place));
            (place, if wanted > 0.0 { wanted * self.outlook.weight(place) } else { 0.0 })
        };
        places.filter(is_open).map(weighted).collect()
    }

    fn draw_admitted(
        &mut self,
        mut lottery: Lottery<usize>,
        turn: &Turn<'_>,
        taken: &Taken,
    ) -> Option<usize> {
        let most_draws =
            if turn.concession == Concession::Nothing { MOST_DRAWS } else { usize::MAX };
        for _ in 0..most_draws {
            let place = lottery.draw(self.dice)?;
            if self.entry(place).is_none()
                && self.legal_copies(place, taken) > 0
                && self.admits(place, turn)
            {
                return Some(place);
            }
            self.standings[place].refused_at = Some(turn.concession);
        }
        None
    }

    fn admits(&self, place: usize, turn: &Turn<'_>) -> bool {
        let prospect = self.outlook.of(place);
        let is_first_try = self.standings[place].times_dropped == 0;
        let is_last_resort = turn.concession == Concession::Partners;
        if is_first_try && (is_last_resort || self.is_trusting && prospect.is_trusted()) {
            return true;
        }
        let must_suit = turn.concession == Concession::Nothing || turn.is_for_extra_deck;
        (!must_suit || self.suits(place, turn.concession))
            && self.flaw(place, &self.supply).is_none_or(|flaw| {
                self.tolerates(
                    &Entry { concession: turn.concession, ..Entry::new(place, 1, Reason::Place) },
                    flaw,
                )
            })
    }

    /// A combo adds only to the cards that were picked for it, so that its count stays true. The
    /// Extra Deck only doubles the monsters of its theme.
    pub(super) fn add_another_copy(&mut self, turn: &Turn<'_>) -> bool {
        let can_grow = |entry: &&Entry| {
            let candidate = &self.pool.candidates[entry.place];
            (turn.combo.is_none() || entry.combo == turn.combo)
                && candidate.is_extra == turn.is_for_extra_deck
                && (turn.wants)(candidate, self.outlook.of(entry.place)) > 0.0
                && (!candidate.is_extra
                    || self.outlook.of(entry.place).is_in_circle && entry.copies == 1)
                && !self.has_fixed_copies(entry.place)
                && self.room_for(entry.place, turn.concession) > 0
        };
        let growable: Vec<&Entry> = self.entries.iter().filter(can_grow).collect();
        let Some(place) = growable.iter().min_by_key(|entry| entry.copies).map(|it| it.place)
        else {
            return false;
        };
        self.add_copy(place);
        true
    }

    /// Adds a copy of a card that the deck has.
    pub(super) fn add_copy(&mut self, place: usize) {
        if let Some(entry) = self.entries.iter_mut().find(|entry| entry.place == place) {
            entry.copies += 1;
        }
    }
}
