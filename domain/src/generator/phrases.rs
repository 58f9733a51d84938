//! The names that cards quote, and which cards bear them.
//!
//! A text that quotes "Harpie" means every card with that in its name, so each phrase has to be
//! found inside each name. A full pool has thousands of phrases and over ten thousand names, too
//! many to try in pairs. Instead phrases are filed by a hash of their first bytes, and each byte of
//! a name is compared only with the phrases filed under the bytes that start there.

use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;

use crate::card::Card;

/// How many bytes of a phrase are hashed. Few phrases are shorter.
const HASHED_BYTES: usize = 3;
/// Enough for the phrases of a full pool to seldom share a bucket by accident. Like the multiplier,
/// this affects only speed.
const BUCKETS: usize = 16_384;
const HASH_MULTIPLIER: usize = 41;

/// A name, or a part of one, that some card quotes.
pub(super) struct Phrase<'a> {
    pub(super) text: &'a str,
    /// The places of the cards whose names hold it.
    pub(super) bearers: Vec<usize>,
    /// The places of the cards that quote it.
    pub(super) quoters: Vec<usize>,
}

/// One card's phrases, by their places.
#[derive(Default)]
pub(super) struct Links {
    /// Those that its text quotes.
    pub(super) quotes: Vec<usize>,
    /// Those that its names hold.
    pub(super) bears: Vec<usize>,
}

/// How many cards a phrase names, which says how much it means.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Breadth {
    /// One card, and perhaps its variants.
    Card,
    /// A family of cards that are meant to be played together.
    Archetype,
    /// Several families.
    Broad,
    /// A word as common as "Dragon".
    CommonWord,
}

/// The most bearers of a phrase of each breadth. They were chosen by trial on the full pool.
const MOST_FOR_A_CARD: usize = 3;
const MOST_FOR_AN_ARCHETYPE: usize = 70;
const MOST_FOR_A_BROAD_PHRASE: usize = 160;

impl Phrase<'_> {
    pub(super) fn breadth(&self) -> Breadth {
        match self.bearers.len() {
            bearers if bearers <= MOST_FOR_A_CARD => Breadth::Card,
            bearers if bearers <= MOST_FOR_AN_ARCHETYPE => Breadth::Archetype,
            bearers if bearers <= MOST_FOR_A_BROAD_PHRASE => Breadth::Broad,
            _ => Breadth::CommonWord,
        }
    }
}

impl Links {
    /// Whether this card quotes a phrase that the other bears.
    #[inline]
    pub(super) fn names(&self, other: &Self) -> bool {
        self.quotes.iter().any(|phrase| other.bears.contains(phrase))
    }

    /// Whether the card neither quotes nor is quoted.
    pub(super) fn is_empty(&self) -> bool {
        self.quotes.is_empty() && self.bears.is_empty()
    }
}

/// Every phrase that these cards quote, and the links of each card.
pub(super) fn link<'a>(cards: &[&'a Card]) -> (Vec<Phrase<'a>>, Vec<Links>) {
    let mut phrases: Vec<Phrase<'a>> = Vec::new();
    let mut links: Vec<Links> = cards.iter().map(|_| Links::default()).collect();
    let mut place_of_text = BTreeMap::new();
    for (place, card) in cards.iter().enumerate() {
        for text in &card.facts.mentions {
            let phrase = *place_of_text.entry(text.as_str()).or_insert(phrases.len());
            if phrase == phrases.len() {
                phrases.push(Phrase { text, bearers: Vec::new(), quoters: Vec::new() });
            }
            phrases[phrase].quoters.push(place);
            links[place].quotes.push(phrase);
        }
    }
    let index = PhraseIndex::new(&phrases);
    for (place, card) in cards.iter().enumerate() {
        links[place].bears = index.borne_by(card, &phrases);
        for &phrase in &links[place].bears {
            phrases[phrase].bearers.push(place);
        }
    }
    (phrases, links)
}

/// The places of phrases, filed by their first bytes.
struct PhraseIndex {
    buckets: Vec<Vec<usize>>,
    /// Those too short to hash, which are tried against every name.
    short: Vec<usize>,
}

impl PhraseIndex {
    fn new(phrases: &[Phrase<'_>]) -> Self {
        let mut index = Self { buckets: vec![Vec::new(); BUCKETS], short: Vec::new() };
        for (place, phrase) in phrases.iter().enumerate() {
            if phrase.text.len() < HASHED_BYTES {
                index.short.push(place);
            } else {
                index.buckets[bucket_of(phrase.text.as_bytes())].push(place);
            }
        }
        index
    }

    /// The phrases that any of a card's names holds, each once and in order.
    fn borne_by(&self, card: &Card, phrases: &[Phrase<'_>]) -> Vec<usize> {
        let mut found = Vec::new();
        for name in card.names() {
            for start in 0..name.len() {
                let rest = &name.as_bytes()[start..];
                let starts_here =
                    |&&place: &&usize| rest.starts_with(phrases[place].text.as_bytes());
                found.extend(self.buckets[bucket_of(rest)].iter().filter(starts_here));
            }
            found.extend(self.short.iter().filter(|&&place| name.contains(phrases[place].text)));
        }
        found.sort_unstable();
        found.dedup();
        found
    }
}

fn bucket_of(text: &[u8]) -> usize {
    let first_bytes = text.iter().take(HASHED_BYTES);
    first_bytes.fold(0, |hash, &byte| hash * HASH_MULTIPLIER + usize::from(byte)) % BUCKETS
}
