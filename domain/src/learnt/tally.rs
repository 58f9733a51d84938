//! Counting lists.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;
use core::mem;

use super::list::{Entry, List};
use crate::card::Passcode;
use crate::deck::MAX_COPIES;

/// A shared tally has no card that fewer lists hold. The partners of a card that is in one list
/// would be that list.
const FEWEST_LISTS: u32 = 2;
/// With fewer lists, an archetype's cards and their copies would be most of each.
const FEWEST_LISTS_OF_AN_ARCHETYPE: u32 = 3;

/// How often some lists hold each card, and each pair of cards. The default has counted none.
///
/// A card's number is its place in `cards`. The fields are public only for the file that ships.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// How many lists were counted.
    pub lists: u32,
    /// The lists with each size of Main Deck.
    #[doc(hidden)]
    pub sizes: BTreeMap<u32, u32>,
    #[doc(hidden)]
    pub cards: Vec<Passcode>,
    /// For each card, how the lists hold it.
    #[doc(hidden)]
    pub counts: Vec<Counts>,
    /// For each card, the others that share a list with it, in the order of their numbers.
    #[doc(hidden)]
    pub partners: Vec<Vec<Partner>>,
    #[doc(hidden)]
    pub archetypes: BTreeMap<String, ArchetypeCounts>,
}

/// How some lists hold one card.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    /// Those that have it in any section.
    pub lists: u32,
    /// Those that have it in the Extra Deck.
    pub extra: u32,
    /// Those with one, two and three copies in the Main or the Extra Deck.
    pub played: [u32; MAX_COPIES as usize],
    /// Those with one, two and three copies in the Side Deck.
    pub sided: [u32; MAX_COPIES as usize],
}

/// A card that shares lists with another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Partner {
    /// Its number.
    pub card: u32,
    /// The lists that hold both.
    pub lists: u32,
}

/// The lists of one archetype.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ArchetypeCounts {
    /// How many there are.
    pub lists: u32,
    /// How they hold each card, in the order of the cards' numbers.
    pub cards: Vec<(u32, Counts)>,
}

impl Tally {
    /// Counts lists so that the result may be given to others: each figure blends several lists.
    ///
    /// Near copies count as one list. A card that only one list holds is then left out, in all and
    /// within each archetype, and so is an archetype with fewer than three lists.
    pub fn to_share(lists: &[List]) -> Self {
        Self::of_distinct(&Self::without_near_copies(lists))
    }

    /// The lists that are no near copy of an earlier one.
    pub(super) fn without_near_copies(lists: &[List]) -> Vec<&List> {
        let mut distinct: Vec<&List> = Vec::new();
        for list in lists {
            if !distinct.iter().any(|earlier| earlier.is_near_copy_of(list)) {
                distinct.push(list);
            }
        }
        distinct
    }

    /// [`Self::to_share`], for lists that have no near copies among them.
    pub(super) fn of_distinct(lists: &[&List]) -> Self {
        let mut holders: BTreeMap<Passcode, u32> = BTreeMap::new();
        for card in lists.iter().flat_map(|list| list.cards()) {
            *holders.entry(card).or_default() += 1;
        }
        holders.retain(|_, lists| *lists >= FEWEST_LISTS);
        let mut tally = Self::count(lists, holders.into_keys().collect());
        tally.archetypes.retain(|_, archetype| {
            archetype.cards.retain(|(_, counts)| counts.lists >= FEWEST_LISTS);
            archetype.lists >= FEWEST_LISTS_OF_AN_ARCHETYPE
        });
        tally
    }

    /// Counts all that `lists` say. The cards of `base` keep their numbers.
    pub(super) fn beside(base: &Self, lists: &[List]) -> Self {
        let is_new = |card: &Passcode| base.cards.binary_search(card).is_err();
        let new: BTreeSet<Passcode> = lists.iter().flat_map(List::cards).filter(is_new).collect();
        Self::count(&Vec::from_iter(lists), base.cards.iter().copied().chain(new).collect())
    }

    /// Counts what `lists` say of these cards.
    fn count(lists: &[&List], cards: Vec<Passcode>) -> Self {
        let numbers: BTreeMap<Passcode, u32> = cards.iter().copied().zip(0..).collect();
        let mut tally = Self { counts: vec![Counts::default(); cards.len()], ..Self::default() };
        let mut archetypes: BTreeMap<&String, Vec<usize>> = BTreeMap::new();
        let mut numbered: Vec<Vec<(u32, &Entry)>> = Vec::new();
        for (place, list) in lists.iter().enumerate() {
            tally.lists += 1;
            *tally.sizes.entry(list.main_size as u32).or_default() += 1;
            let with_number = |entry: &'_ Entry| numbers.get(&entry.card).copied();
            let entries = list.entries.iter().filter_map(|it| Some((with_number(it)?, it)));
            numbered.push(entries.collect());
            for &(card, entry) in &numbered[place] {
                tally.counts[card as usize].add(entry);
            }
            for name in list.archetypes() {
                archetypes.entry(name).or_default().push(place);
            }
        }
        for (name, places) in archetypes {
            let mut counts: BTreeMap<u32, Counts> = BTreeMap::new();
            for &(card, entry) in places.iter().flat_map(|&place| &numbered[place]) {
                counts.entry(card).or_default().add(entry);
            }
            let (lists, cards) = (places.len() as u32, counts.into_iter().collect());
            tally.archetypes.insert(name.clone(), ArchetypeCounts { lists, cards });
        }
        tally.partners = partners(&numbered, cards.len());
        tally.cards = cards;
        tally
    }

    /// The lists that hold both of the cards with these numbers.
    pub(super) fn together(&self, one: usize, other: usize) -> u32 {
        let partners = self.partners.get(one).map_or(&[][..], Vec::as_slice);
        let place = partners.binary_search_by_key(&(other as u32), |partner| partner.card);
        place.map_or(0, |place| partners[place].lists)
    }

    /// The lists of an archetype, whose name files may write in another case.
    pub(super) fn archetype(&self, name: &str) -> Option<&ArchetypeCounts> {
        let in_any_case = || self.archetypes.iter().find(|(it, _)| it.eq_ignore_ascii_case(name));
        self.archetypes.get(name).or_else(|| Some(in_any_case()?.1))
    }
}

impl ArchetypeCounts {
    pub(super) fn of(&self, card: u32) -> Counts {
        let place = self.cards.binary_search_by_key(&card, |&(card, _)| card);
        place.map_or_else(|_| Counts::default(), |place| self.cards[place].1)
    }
}

impl Counts {
    fn add(&mut self, entry: &Entry) {
        self.lists += 1;
        self.extra += u32::from(entry.is_extra && entry.played > 0);
        for (lists, copies) in [(&mut self.played, entry.played), (&mut self.sided, entry.sided)] {
            if copies > 0 {
                lists[copies.min(MAX_COPIES) as usize - 1] += 1;
            }
        }
    }
}

/// The partners of each of so many cards.
fn partners(lists: &[Vec<(u32, &Entry)>], cards: usize) -> Vec<Vec<Partner>> {
    let mut holders: Vec<Vec<usize>> = vec![Vec::new(); cards];
    for (place, list) in lists.iter().enumerate() {
        for &(card, _) in list {
            holders[card as usize].push(place);
        }
    }
    let mut partners = vec![Vec::new(); cards];
    let mut shared = vec![0; cards];
    let mut met = Vec::new();
    for (card, holders) in (0..).zip(&holders) {
        for &(other, _) in holders.iter().flat_map(|&place| &lists[place]) {
            if shared[other as usize] == 0 {
                met.push(other as usize);
            }
            shared[other as usize] += 1;
        }
        // Each card is added to the rows of its partners, which so come out in order unsorted.
        for other in met.drain(..) {
            let lists = mem::take(&mut shared[other]);
            if other != card as usize {
                partners[other].push(Partner { card, lists });
            }
        }
    }
    partners
}
