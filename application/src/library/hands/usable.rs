//! Keeping the best counts from making a dead card or a harmful lock.
//!
//! The search knows cards only by what the condition asks of them, so it may cut the one card that
//! another needs. When it does, its bounds are narrowed and it runs again: either the cards that are
//! missed are kept, or the cards that miss them go too, whichever gives the better odds.

use std::iter::repeat_n;

use oddsmith_domain::card::{CardRepository, Passcode};
use oddsmith_domain::deck::{Deck, FindingKind, Supply, counted};
use oddsmith_domain::hand::{Bounds, Optimum};

use crate::Result;
use crate::library::decks::with_side_deck;

/// The best counts that do no harm, as far as the bounds allow.
pub(super) struct Harmless {
    pub(super) best: Optimum,
    /// The cards that the best counts of all would have made dead or locking.
    pub(super) spared: Vec<Passcode>,
    /// Those that these counts still do, as the bounds leave no choice.
    pub(super) harmed: Vec<Passcode>,
    /// The cards that were dead or locking already, and of which these counts have more.
    pub(super) multiplied: Vec<Passcode>,
}

/// A deck whose Main Deck may change within some bounds.
pub(super) struct Guard<'a> {
    cards: &'a dyn CardRepository,
    /// Its Extra and Side Decks stay as they are.
    deck: &'a Deck,
    /// The card of each slot.
    slots: Vec<Passcode>,
    /// What was wrong before is not the search's doing.
    present_faults: Vec<(Passcode, FindingKind)>,
}

impl<'a> Guard<'a> {
    /// `cards` have their English names.
    pub(super) fn new(deck: &'a Deck, bounds: &Bounds, cards: &'a dyn CardRepository) -> Self {
        let slots = bounds.slots.iter().map(|slot| slot.card).collect();
        let mut guard = Self { cards, deck, slots, present_faults: Vec::new() };
        let present: Vec<u32> = bounds.slots.iter().map(|slot| slot.current).collect();
        guard.present_faults = guard.faults(&present);
        guard
    }

    /// `search` gives the best counts within some bounds, or none if it finds none.
    pub(super) fn mend(
        &self,
        mut bounds: Bounds,
        mut best: Optimum,
        mut search: impl FnMut(&Bounds) -> Result<Option<Optimum>>,
    ) -> Result<Harmless> {
        let best_of_all = best.odds;
        let mut spared = self.harmed(&best.counts);
        let mut harmed = spared.clone();
        while !harmed.is_empty() {
            let mut options = Vec::new();
            for narrowed in [self.keeping(&bounds, &best), self.cutting(&bounds, &harmed)] {
                if narrowed != bounds {
                    options.extend(search(&narrowed)?.map(|best| (narrowed, best)));
                }
            }
            // Of equal odds the first wins, which keeps more of the player's cards.
            let better = options.into_iter().reduce(|first, second| {
                if second.1.odds.is_likelier_than(first.1.odds) { second } else { first }
            });
            let Some(better) = better else { break };
            (bounds, best) = better;
            harmed = self.harmed(&best.counts);
        }
        // Other cards than those that were kept might have done as well, at a lower price.
        best.proven &= !best_of_all.is_likelier_than(best.odds);
        spared.retain(|card| !harmed.contains(card));
        let grown = bounds.slots.iter().zip(&best.counts).filter(|(slot, it)| **it > slot.current);
        let faults = self.faults(&best.counts);
        let multiplied = (grown.filter_map(|(slot, _)| Some(self.cards.card(slot.card)?.id)))
            .filter(|card| !harmed.contains(card) && faults.iter().any(|fault| fault.0 == *card))
            .collect();
        Ok(Harmless { best, spared, harmed, multiplied })
    }

    /// Bounds that rule out the changes of `best` that do harm. Each is made in turn, starting from
    /// the present deck, and as far as it does none.
    fn keeping(&self, bounds: &Bounds, best: &Optimum) -> Bounds {
        let mut narrowed = bounds.clone();
        let mut counts: Vec<u32> = bounds.slots.iter().map(|slot| slot.current).collect();
        for (place, slot) in narrowed.slots.iter_mut().enumerate() {
            let wanted = best.counts[place];
            while counts[place] != wanted {
                let before = counts[place];
                counts[place] = if wanted < before { before - 1 } else { before + 1 };
                if !self.harmed(&counts).is_empty() {
                    counts[place] = before;
                    let (least, most) = slot.copies.clone().into_inner();
                    let kept = before.clamp(least, most);
                    slot.copies = if wanted < before { kept..=most } else { least..=kept };
                    break;
                }
            }
        }
        narrowed
    }

    /// Bounds without those of the `harmed` cards that may go.
    fn cutting(&self, bounds: &Bounds, harmed: &[Passcode]) -> Bounds {
        let mut narrowed = bounds.clone();
        for slot in &mut narrowed.slots {
            let card = self.cards.card(slot.card);
            if card.is_some_and(|card| harmed.contains(&card.id)) && slot.copies.contains(&0) {
                slot.copies = 0..=0;
            }
        }
        narrowed
    }

    /// The cards that these counts make dead or locking.
    fn harmed(&self, counts: &[u32]) -> Vec<Passcode> {
        let new = self.faults(counts).into_iter().filter(|it| !self.present_faults.contains(it));
        counted(new.map(|(card, _)| card)).into_iter().map(|(card, _)| card).collect()
    }

    fn faults(&self, counts: &[u32]) -> Vec<(Passcode, FindingKind)> {
        let copies = |(&card, &copies): (&Passcode, &u32)| repeat_n(card, copies as usize);
        let main = self.slots.iter().zip(counts).flat_map(copies).collect();
        let deck = Deck { main, ..self.deck.clone() };
        let findings = Supply::of_deck(&deck, self.cards).findings();
        let findings = with_side_deck(findings, &deck, self.cards);
        let grave = findings.iter().filter(|finding| finding.is_grave());
        grave.map(|finding| (finding.card().id, finding.kind())).collect()
    }
}
