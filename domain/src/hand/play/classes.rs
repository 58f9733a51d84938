//! The cards that nothing in the rest of the turn can tell apart.
//!
//! Two cards are alike if the condition counts both or neither in each of its tests, and every play
//! that is still open treats them the same. Classes merge as plays are ruled out, which is what
//! keeps the positions few.

use alloc::vec::Vec;
use core::mem::replace;
use core::ops::Range;

use super::bits::{Cards, one_of};
use crate::hand::binomials::Binomials;

pub(super) struct Classes {
    pub(super) in_deck: Partition,
    /// Whether a card could be searched no longer matters once it is in the hand.
    pub(super) in_hand: Partition,
    /// For each class of the hand, the other cards that can serve for nothing that it could not.
    lesser: Vec<Cards>,
}

pub(super) struct Partition {
    members: Vec<Cards>,
    /// Where the count of each class starts in a tally. It has a bit for each card, which is enough.
    starts: Vec<u32>,
}

impl Classes {
    /// `uses` are the sets that a card of the hand may be in, and `sought` those that only tell
    /// cards of the Deck apart. With `more_is_better`, it never harms a card to be in one more.
    pub(super) fn new(
        cards: Cards,
        uses: &[Cards],
        sought: &[Cards],
        more_is_better: bool,
    ) -> Self {
        let in_hand = Partition::new(cards, uses);
        let lesser_than = |class: Cards| {
            let other_uses = uses.iter().filter(|&set| set & class == 0);
            if more_is_better { !other_uses.fold(class, |all, set| all | set) } else { 0 }
        };
        let lesser = in_hand.all().map(lesser_than).collect();
        Self { in_deck: Partition::new(cards, uses.iter().chain(sought)), in_hand, lesser }
    }

    /// Those of some cards of the hand that it could be best to lose: one of each class that has no
    /// lesser card among them.
    pub(super) fn to_lose(&self, cards: Cards) -> impl Iterator<Item = Cards> {
        let classes = self.in_hand.all().zip(&self.lesser);
        let least =
            classes.filter(move |&(class, lesser)| class & cards != 0 && lesser & cards == 0);
        least.map(move |(class, _)| one_of(class & cards))
    }
}

impl Partition {
    /// Splits `cards` by each of `sets`.
    fn new<'a>(cards: Cards, sets: impl IntoIterator<Item = &'a Cards>) -> Self {
        let mut members = Vec::from([cards]);
        for set in sets {
            for place in 0..members.len() {
                let (inside, outside) = (members[place] & set, members[place] & !set);
                if inside != 0 && outside != 0 {
                    members[place] = inside;
                    members.push(outside);
                }
            }
        }
        let after =
            |start: &mut u32, class: &Cards| Some(replace(start, *start + class.count_ones()));
        Self { starts: members.iter().scan(0, after).collect(), members }
    }

    pub(super) fn all(&self) -> impl Iterator<Item = Cards> {
        self.members.iter().copied()
    }

    /// The part of `cards` that is of each class, where there is one.
    pub(super) fn within(&self, cards: Cards) -> impl Iterator<Item = Cards> {
        self.all().map(move |class| class & cards).filter(|&part| part != 0)
    }

    pub(super) fn one_of_each(&self, cards: Cards) -> impl Iterator<Item = Cards> {
        self.within(cards).map(one_of)
    }

    /// A word that is the same for two piles just if they hold as many cards of each class.
    pub(super) fn tally(&self, pile: Cards) -> u64 {
        if pile == 0 {
            return 0;
        }
        let count =
            |(class, &start): (Cards, &u32)| u64::from((class & pile).count_ones()) << start;
        self.all().zip(&self.starts).map(count).sum()
    }
}

/// Visits each way to take `count` cards from `piles`, where the cards of one pile are alike. It is
/// given one such set of cards, and how many there are like it.
pub(super) fn deal<E>(
    piles: &[Cards],
    count: u32,
    binomials: &Binomials,
    visit: &mut impl FnMut(Cards, u64) -> Result<(), E>,
) -> Result<(), E> {
    let cards = piles.iter().map(|pile| pile.count_ones()).sum();
    Dealer { binomials, visit }.go_on(piles, cards, count, 0, 1)
}

/// How many cards of a pile of `size` can be among `count` that are taken from it and `others`.
pub(super) fn possible_counts(size: u32, others: u32, count: u32) -> Range<u32> {
    count.saturating_sub(others)..count.min(size) + 1
}

/// So many of the cards of a pile, which has that many.
pub(super) fn some_of(pile: Cards, count: u32) -> Cards {
    (0..count).fold(0, |taken, _| taken | one_of(pile & !taken))
}

struct Dealer<'a, V> {
    binomials: &'a Binomials,
    visit: &'a mut V,
}

impl<E, V: FnMut(Cards, u64) -> Result<(), E>> Dealer<'_, V> {
    /// `piles` hold `cards` between them, of which `lacking` are still to join those `taken`.
    fn go_on(
        &mut self,
        piles: &[Cards],
        cards: u32,
        lacking: u32,
        taken: Cards,
        ways: u64,
    ) -> Result<(), E> {
        let (Some((&pile, later)), 1..) = (piles.split_first(), lacking) else {
            return (self.visit)(taken, ways);
        };
        let size = pile.count_ones();
        for count in possible_counts(size, cards - size, lacking) {
            let ways = ways * self.binomials.choose(size, count) as u64;
            self.go_on(later, cards - size, lacking - count, taken | some_of(pile, count), ways)?;
        }
        Ok(())
    }
}
