//! Counting the hands that meet a condition.
//!
//! The count goes through the classes of a [`Question`] in order. For each it tries every number of
//! cards that the hand could take from that class, and multiplies the ways to choose them by the
//! ways to finish the hand from the later classes. Two things keep that from visiting every split
//! of the hand:
//!
//! - Before each class, the condition is judged on the cards so far. If no way to finish the hand
//!   can change the verdict, then all those ways count or none does, and one binomial gives them.
//! - Different starts often leave the same question open. What is still open is written as a short
//!   key, and the count for each key is remembered.
//!
//! Counts are whole numbers, so the odds are exact. The largest, 120 choose 60, fits in 128 bits.

use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;

use super::HandError;
use super::binomials::Binomials;
use super::question::{Node, Question};
use crate::odds::{Budget, TooLarge};

/// With more classes than this, it pays to remember counts. Chosen by trial.
const MOST_CLASSES_WITHOUT_MEMORY: usize = 9;
/// These two bound the memory that remembered counts take. Past them, a count is made afresh.
const MOST_REMEMBERED: usize = 1_000_000;
const KEY_BYTES_LIMIT: usize = 200;

// Rough prices, in units of the budget.
/// Starting a count, whatever its size.
const SETUP_COST: u64 = 2000;
/// Filling one cell of the tables that a count starts with.
const TABLE_CELL_COST: u64 = 20;
/// Visiting one partial hand, and judging one test on it.
const VISIT_COST: u64 = 100;
const TEST_COST: u64 = 30;
/// How much dearer a visit is when its key is looked up and stored.
const MEMORY_COST_FACTOR: u64 = 8;

// The bytes of a key that stand for a node. An open test is written as the cards that it still
// needs, which is at most `MAX_CARDS`, and so is never one of these.
const KEY_OPEN_PARTS: u8 = 253;
const KEY_FAILS: u8 = 254;
const KEY_HOLDS: u8 = 255;

/// So many hands out of all of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct HandOdds {
    /// The hands that meet the condition.
    pub hands: u128,
    /// All the hands.
    pub of: u128,
}

impl HandOdds {
    /// The nearest count out of a trillion, for a chance that is no count of hands. Chances that
    /// differ only by rounding get the same one.
    pub(super) fn nearest_to(chance: f64) -> Self {
        const TRILLION: u128 = 1_000_000_000_000;
        let hands = (chance * TRILLION as f64 + 0.5) as u128;
        let is_in_doubt = 0.0 < chance && chance < 1.0;
        Self { hands: if is_in_doubt { hands.clamp(1, TRILLION - 1) } else { hands }, of: TRILLION }
    }

    /// The probability, which is 0 or 1 only if that is certain.
    pub fn p(self) -> f64 {
        let rounded = self.hands as f64 / self.of as f64;
        if self.hands < self.of { rounded.min(1f64.next_down()) } else { rounded }
    }

    /// Whether it is the greater probability, of two for decks of at most 60 cards.
    pub fn is_likelier_than(self, other: Self) -> bool {
        // Decks of different sizes have different denominators. Each count is below 2^60, so these
        // products fit.
        self.hands.saturating_mul(other.of) > other.hands.saturating_mul(self.of)
    }

    /// The probability in lowest terms.
    pub fn fraction(self) -> (u128, u128) {
        let common = gcd(self.of, self.hands);
        (self.hands / common, self.of / common)
    }
}

fn gcd(a: u128, b: u128) -> u128 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// The odds of a hand of `draw` cards, from a deck that has so many cards of each class.
pub(super) fn count_hands(
    question: &Question,
    class_sizes: &[u32],
    draw: u32,
    budget: &mut Budget,
) -> Result<HandOdds, HandError> {
    let deck_size: u32 = class_sizes.iter().sum();
    if draw > deck_size {
        return Err(HandError::TooFewCards(draw, deck_size as usize));
    }
    let binomial_cells = u64::from(deck_size) * u64::from(draw + 1);
    let supply_cells = (class_sizes.len() * (question.sets.len() + 1)) as u64;
    budget.spend(SETUP_COST + TABLE_CELL_COST * (binomial_cells + supply_cells))?;

    let remembers = question.classes.len() > MOST_CLASSES_WITHOUT_MEMORY;
    let judging_cost = VISIT_COST + TEST_COST * question.tests;
    let mut counter = Counter {
        question,
        class_sizes,
        binomials: Binomials::new(deck_size, draw),
        supply: Supply::new(question, class_sizes),
        drawn: vec![0; question.sets.len()],
        key: Vec::new(),
        remembers,
        remembered: BTreeMap::new(),
        visit_cost: if remembers { MEMORY_COST_FACTOR * judging_cost } else { judging_cost },
        budget,
    };
    let hands =
        counter.ways_to_finish(Progress { class: 0, to_draw: draw, cards_left: deck_size })?;
    Ok(HandOdds { hands, of: counter.binomials.choose(deck_size, draw) })
}

/// For each class and each set, the cards of that set in that class and the later ones.
struct Supply {
    cells: Vec<u32>,
    sets: usize,
}

impl Supply {
    fn new(question: &Question, class_sizes: &[u32]) -> Self {
        let sets = question.sets.len();
        // The last row is for when every class is done, and stays 0.
        let mut cells = vec![0; (class_sizes.len() + 1) * sets];
        for (class, &size) in class_sizes.iter().enumerate().rev() {
            for (set, cards) in question.sets.iter().enumerate() {
                let here = if cards & question.classes[class] != 0 { size } else { 0 };
                cells[class * sets + set] = here + cells[(class + 1) * sets + set];
            }
        }
        Self { cells, sets }
    }

    fn of(&self, set: usize, from_class: usize) -> u32 {
        self.cells[from_class * self.sets + set]
    }
}

/// How far a partial hand has come.
#[derive(Clone, Copy)]
struct Progress {
    /// The next class to take cards from.
    class: usize,
    /// The cards that the hand still lacks.
    to_draw: u32,
    /// The cards of that class and the later ones.
    cards_left: u32,
}

/// What is known of a node, however the hand is finished.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Verdict {
    Holds,
    Fails,
    /// It may depend on the cards still to be drawn.
    Open,
}

impl Verdict {
    fn opposite(self) -> Self {
        match self {
            Self::Holds => Self::Fails,
            Self::Fails => Self::Holds,
            Self::Open => Self::Open,
        }
    }
}

struct Counter<'a> {
    question: &'a Question,
    class_sizes: &'a [u32],
    binomials: Binomials,
    supply: Supply,
    /// The cards of each set in the partial hand.
    drawn: Vec<u32>,
    /// The key of the partial hand that was judged last.
    key: Vec<u8>,
    remembers: bool,
    remembered: BTreeMap<Vec<u8>, u128>,
    visit_cost: u64,
    budget: &'a mut Budget,
}

impl Counter<'_> {
    /// The ways to finish the hand so that the condition holds.
    fn ways_to_finish(&mut self, progress: Progress) -> Result<u128, TooLarge> {
        self.budget.spend(self.visit_cost)?;
        self.key.clear();
        self.key.extend([progress.class as u8, progress.to_draw as u8]);
        match self.judge(&self.question.root, &progress) {
            Verdict::Holds => {
                return Ok(self.binomials.choose(progress.cards_left, progress.to_draw));
            }
            Verdict::Fails => return Ok(0),
            Verdict::Open => {}
        }
        if let Some(&ways) = self.remembered.get(&self.key) {
            return Ok(ways);
        }
        // The key is copied now, because counting the later classes writes over it.
        let key = self.can_remember().then(|| self.key.clone());
        let ways = self.take_from_class(progress)?;
        if let Some(key) = key {
            self.remembered.insert(key, ways);
        }
        Ok(ways)
    }

    fn can_remember(&self) -> bool {
        self.remembers
            && self.remembered.len() < MOST_REMEMBERED
            && self.key.len() < KEY_BYTES_LIMIT
    }

    /// Adds up the ways over every number of cards that the hand can take from the next class.
    fn take_from_class(&mut self, progress: Progress) -> Result<u128, TooLarge> {
        let Progress { class, to_draw, cards_left } = progress;
        let class_size = self.class_sizes[class];
        let later_cards = cards_left - class_size;
        let fewest = to_draw.saturating_sub(later_cards);
        let most = to_draw.min(class_size);

        // `drawn` goes up by one card on each round, and is put back once at the end.
        let mut ways = 0;
        self.change_drawn(class, |drawn| drawn + fewest);
        for taken in fewest..most + 1 {
            let next =
                Progress { class: class + 1, to_draw: to_draw - taken, cards_left: later_cards };
            ways += self.binomials.choose(class_size, taken) * self.ways_to_finish(next)?;
            self.change_drawn(class, |drawn| drawn + 1);
        }
        self.change_drawn(class, |drawn| drawn - (most + 1));
        Ok(ways)
    }

    /// Changes the drawn cards of every set that holds a class.
    fn change_drawn(&mut self, class: usize, change: impl Fn(u32) -> u32) {
        let class_cards = self.question.classes[class];
        for (drawn, set) in self.drawn.iter_mut().zip(&self.question.sets) {
            if set & class_cards != 0 {
                *drawn = change(*drawn);
            }
        }
    }

    /// Judges a node, and adds to the key what is still open of it.
    ///
    /// A settled node is written as its verdict alone. So partial hands that settled it in
    /// different ways get the same key, and share one count.
    fn judge(&mut self, node: &Node, progress: &Progress) -> Verdict {
        let key_length = self.key.len();
        let verdict = match node {
            Node::AtLeast { set, need } => self.judge_test(*set, *need, progress),
            Node::Not(part) => self.judge(part, progress).opposite(),
            Node::All(parts) => self.judge_parts(parts, Verdict::Fails, progress),
            Node::Any(parts) => self.judge_parts(parts, Verdict::Holds, progress),
        };
        let settled = match verdict {
            Verdict::Holds => KEY_HOLDS,
            Verdict::Fails => KEY_FAILS,
            Verdict::Open => return verdict,
        };
        self.key.truncate(key_length);
        self.key.push(settled);
        verdict
    }

    fn judge_test(&mut self, set: usize, need: u32, progress: &Progress) -> Verdict {
        let still_needed = need.saturating_sub(self.drawn[set]);
        let available = self.supply.of(set, progress.class);
        // Once the cards outside the set run out, the rest of the hand has to come from it.
        let fewest = progress.to_draw.saturating_sub(progress.cards_left - available);
        let most = progress.to_draw.min(available);
        if still_needed <= fewest {
            Verdict::Holds
        } else if still_needed > most {
            Verdict::Fails
        } else {
            self.key.push(still_needed as u8);
            Verdict::Open
        }
    }

    /// One part with the `decisive` verdict settles them all: one that fails settles an "and", and
    /// one that holds settles an "or".
    fn judge_parts(&mut self, parts: &[Node], decisive: Verdict, progress: &Progress) -> Verdict {
        self.key.push(KEY_OPEN_PARTS);
        let mut verdict = decisive.opposite();
        for part in parts {
            match self.judge(part, progress) {
                Verdict::Open => verdict = Verdict::Open,
                settled if settled == decisive => return decisive,
                _ => {}
            }
        }
        verdict
    }
}
