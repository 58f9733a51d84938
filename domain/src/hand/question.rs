//! Counting the hands that meet a condition.
//!
//! A condition comes down to tests of "at least n of these cards". Cards that every test treats
//! alike form a class, and the count goes class by class, stopping where the answer is settled.

use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;

use super::{Condition, Group, HandError, HandOdds, MAX_COMBO};
use crate::card::Passcode;
use crate::odds::{Budget, TooLarge};

/// With more classes than this, it pays to remember what each open state comes to.
const REMEMBER_FROM: usize = 9;
const MOST_STATES: usize = 1_000_000;

/// The distinct cards of a deck, a bit for each.
type Mask = u128;

enum Node {
    /// At least so many of the cards of the test at this place.
    AtLeast(usize, u32),
    Not(alloc::boxed::Box<Node>),
    /// Settled by any part that has this value: `true` for "or", and `false` for "and".
    Until(bool, Vec<Node>),
}

pub(super) struct Question {
    root: Node,
    tests: Vec<Mask>,
    classes: Vec<Mask>,
    /// What judging one state costs.
    cost: u64,
}

struct Count<'a> {
    question: &'a Question,
    counts: &'a [u32],
    /// `choose[n * width + k]`.
    choose: Vec<u128>,
    width: usize,
    /// From each class on: the cards of each test, and then all the cards.
    later: Vec<u32>,
    drawn: Vec<u32>,
    key: Vec<u8>,
    known: BTreeMap<Vec<u8>, u128>,
    budget: &'a mut Budget,
}

impl Question {
    pub(super) fn new(condition: &Condition<Group>, cards: &[Passcode]) -> Result<Self, HandError> {
        let mut question = Self {
            root: Node::Until(true, Vec::new()),
            tests: Vec::new(),
            classes: Vec::new(),
            cost: 100,
        };
        question.root = question.compile(condition, cards)?;
        // Splitting test by test keeps the cards of one test together, which settles it early.
        question.classes =
            vec![Mask::MAX.checked_shr(Mask::BITS - cards.len() as u32).unwrap_or(0)];
        for &test in &question.tests {
            question.classes = question
                .classes
                .iter()
                .flat_map(|class| [class & test, class & !test])
                .filter(|&class| class != 0)
                .collect();
        }
        Ok(question)
    }

    fn compile(
        &mut self,
        condition: &Condition<Group>,
        cards: &[Passcode],
    ) -> Result<Node, HandError> {
        let mask = |group: &Group| {
            cards
                .iter()
                .rev()
                .fold(0, |mask: Mask, card| mask << 1 | Mask::from(group.contains(card)))
        };
        let mut each = |parts: &[Condition<Group>]| {
            parts.iter().map(|part| self.compile(part, cards)).collect::<Result<_, _>>()
        };
        Ok(match condition {
            Condition::All(parts) => Node::Until(false, each(parts)?),
            Condition::Any(parts) => Node::Until(true, each(parts)?),
            Condition::Not(part) => Node::Not(self.compile(part, cards)?.into()),
            Condition::Count(group, counts) => {
                match (self.at_least(mask(group), *counts.start()), counts.end().checked_add(1)) {
                    (enough, None) => enough,
                    (enough, Some(excess)) => Node::Until(
                        false,
                        vec![enough, Node::Not(self.at_least(mask(group), excess).into())],
                    ),
                }
            }
            Condition::Combo(groups) if groups.len() > MAX_COMBO => {
                return Err(HandError::LongCombo);
            }
            // Hall's theorem: distinct cards can be found if any n of the groups hold n cards between them.
            Condition::Combo(groups) => {
                let (masks, mut needs): (Vec<Mask>, BTreeMap<Mask, u32>) =
                    (groups.iter().map(mask).collect(), BTreeMap::new());
                for subset in 1..1u32 << masks.len() {
                    let members = || {
                        masks
                            .iter()
                            .enumerate()
                            .filter(|(place, _)| subset >> place & 1 == 1)
                            .map(|(_, mask)| *mask)
                    };
                    let union = members().fold(0, |union, mask| union | mask);
                    // A member that shares no card with the rest adds nothing to their own tests.
                    let shares =
                        |mask: Mask| members().filter(|other| other & mask != 0).count() > 1;
                    if subset.count_ones() == 1 || members().all(shares) {
                        needs
                            .entry(union)
                            .and_modify(|need| *need = subset.count_ones().max(*need))
                            .or_insert(subset.count_ones());
                    }
                }
                Node::Until(
                    false,
                    needs.into_iter().map(|(cards, need)| self.at_least(cards, need)).collect(),
                )
            }
        })
    }

    fn at_least(&mut self, cards: Mask, need: u32) -> Node {
        self.cost += 30;
        let place = self.tests.iter().position(|&test| test == cards).unwrap_or(self.tests.len());
        self.tests.extend((place == self.tests.len()).then_some(cards));
        Node::AtLeast(place, need)
    }

    /// The class of the card at this place.
    pub(super) fn class_of(&self, card: usize) -> usize {
        self.classes.iter().position(|class| class >> card & 1 == 1).unwrap_or(0)
    }

    pub(super) fn class_counts(&self, copies: &[u32]) -> Vec<u32> {
        let mut counts = vec![0; self.classes.len()];
        copies.iter().enumerate().for_each(|(card, copies)| counts[self.class_of(card)] += copies);
        counts
    }

    /// The odds where each class has so many cards.
    pub(super) fn odds(
        &self,
        counts: &[u32],
        draw: u32,
        budget: &mut Budget,
    ) -> Result<HandOdds, HandError> {
        let (size, width, stride) =
            (counts.iter().sum::<u32>() as usize, draw as usize + 1, self.tests.len() + 1);
        if width > size + 1 {
            return Err(HandError::TooFewCards(draw, size));
        }
        budget.spend((20 * (size * width + counts.len() * stride)) as u64 + 2000)?;
        let mut choose = vec![0; (size + 1) * width];
        for (n, k) in (0..=size).flat_map(|n| (0..width.min(n + 1)).map(move |k| (n, k))) {
            choose[n * width + k] = if k == 0 {
                1
            } else {
                choose[(n - 1) * width + k - 1] + choose[(n - 1) * width + k]
            };
        }
        let mut later = vec![0; (counts.len() + 1) * stride];
        for (class, count) in counts.iter().enumerate().rev() {
            for (place, test) in self.tests.iter().chain(&[Mask::MAX]).enumerate() {
                later[class * stride + place] = later[(class + 1) * stride + place]
                    + if test & self.classes[class] != 0 { *count } else { 0 };
            }
        }
        let (of, drawn) = (choose[size * width + draw as usize], vec![0; self.tests.len()]);
        let mut count = Count {
            question: self,
            counts,
            choose,
            width,
            later,
            drawn,
            key: Vec::new(),
            known: BTreeMap::new(),
            budget,
        };
        Ok(HandOdds { hands: count.hands(0, draw)?, of })
    }
}

impl Count<'_> {
    /// The ways to draw `left` more cards from this class on, so that the condition holds.
    fn hands(&mut self, class: usize, left: u32) -> Result<u128, TooLarge> {
        let Question { root, tests, classes, cost } = self.question;
        let (start, remember) = (class * (tests.len() + 1), classes.len() > REMEMBER_FROM);
        let cards = self.later[start + tests.len()];
        self.budget.spend(if remember { 8 * cost } else { *cost })?;
        self.key.clear();
        self.key.extend([class as u8, left as u8]);
        if let Some(holds) = self.judge(root, start, left, cards) {
            return Ok(if holds {
                self.choose[cards as usize * self.width + left as usize]
            } else {
                0
            });
        }
        if let Some(&hands) = self.known.get(&self.key) {
            return Ok(hands);
        }
        let key = (remember && self.known.len() < MOST_STATES && self.key.len() < 200)
            .then(|| self.key.clone());
        let (own, mut hands) = (self.counts[class], 0);
        let shift = |drawn: &mut [u32], by: u32| {
            let affected =
                drawn.iter_mut().zip(tests).filter(|(_, test)| *test & classes[class] != 0);
            affected.for_each(|(drawn, _)| *drawn = drawn.wrapping_add(by));
        };
        let (fewest, most) = (left.saturating_sub(cards - own), left.min(own));
        shift(&mut self.drawn, fewest);
        for taken in fewest..=most {
            hands += self.choose[own as usize * self.width + taken as usize]
                * self.hands(class + 1, left - taken)?;
            shift(&mut self.drawn, 1);
        }
        shift(&mut self.drawn, (most + 1).wrapping_neg());
        self.known.extend(key.map(|key| (key, hands)));
        Ok(hands)
    }

    /// Whether a node holds, if no further draw can change that. `key` gets what is still open of it.
    fn judge(&mut self, node: &Node, start: usize, left: u32, cards: u32) -> Option<bool> {
        let mark = self.key.len();
        let settled = match node {
            Node::AtLeast(test, need) => {
                let (need, available) =
                    (need.saturating_sub(self.drawn[*test]), self.later[start + test]);
                self.key.push(need.min(200) as u8);
                if need <= left.saturating_sub(cards - available) {
                    Some(true)
                } else {
                    (need > left.min(available)).then_some(false)
                }
            }
            Node::Not(part) => self.judge(part, start, left, cards).map(|holds| !holds),
            Node::Until(decisive, parts) => {
                let mut settled = Some(!decisive);
                self.key.push(253);
                for part in parts {
                    match self.judge(part, start, left, cards) {
                        None => settled = None,
                        Some(holds) if holds == *decisive => {
                            settled = Some(holds);
                            break;
                        }
                        Some(_) => {}
                    }
                }
                settled
            }
        };
        if let Some(holds) = settled {
            self.key.truncate(mark);
            self.key.push(254 + u8::from(holds));
        }
        settled
    }
}
