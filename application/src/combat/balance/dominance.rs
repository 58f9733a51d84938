//! Finding, for each item of a ranking, the nearest above it that outclasses it.
//!
//! An item has a cost against each opponent, and outclasses another if it never costs more and
//! sometimes less. Trying every pair is quadratic wherever many items tie, or each has its own
//! strength. So the items are split into a tree of groups of like costs, as in a k-d tree, and each
//! group keeps its least cost against each opponent. If even those together would not outclass an
//! item, none of the group does.

use std::ops::Range;

use oddsmith_domain::odds::Budget;

use crate::parallel;

/// Costs this close, relatively, are a tie and not a win.
const TIE: f64 = 1e-9;
/// The most items in a group that is not split. Chosen by trial, as are the next two.
const LEAF: usize = 16;
/// The items that are looked at to choose how a group is split.
const SAMPLES: usize = 8;
/// So many items just above are tried before the tree, since one of them is often the answer.
const NEIGHBOURS: usize = 4;
/// No tree helps with very many items that each excel at something else. So the costs that a search
/// may read are limited: to so many for each item, and so many more for each of its opponents.
const READS_PER_ITEM: usize = 5_000;
const READS_PER_COST: usize = 64;
/// The items of a smaller ranking share this many reads, if that gives each more.
const READS_IN_ALL: usize = 1_000_000_000;

/// What was found out about one item.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Verdict {
    /// The place of the nearest item above it that was found to outclass it.
    pub(crate) beaten_by: Option<usize>,
    /// Whether the search reached its limit before it found any.
    pub(super) is_undecided: bool,
}

/// The verdict on each of `items`, which are ranked from the best. `cost` is given an item's place
/// and an opponent's. All costs have the same sign. Once `budget` is cancelled, the items that are
/// left stay undecided.
pub(crate) fn verdicts(
    items: usize,
    opponents: usize,
    budget: &Budget,
    cost: impl Fn(usize, usize) -> f64 + Sync + Send,
) -> Vec<Verdict> {
    if items == 0 {
        return Vec::new();
    }
    let mut tree = Tree { cost, opponents, places: (0..items).collect(), groups: Vec::new() };
    let root = tree.add_group(0..items);
    let reads = (READS_IN_ALL / items).max(READS_PER_ITEM) + READS_PER_COST * opponents;
    parallel::map(items, |place| {
        if budget.is_cancelled() {
            return Verdict { beaten_by: None, is_undecided: true };
        }
        let costs = (0..opponents).map(|opponent| (tree.cost)(place, opponent)).collect();
        Search { tree: &tree, place, costs, found: None, reads_left: reads }.run(root)
    })
}

struct Tree<F> {
    cost: F,
    opponents: usize,
    /// The places of the items, in an order that keeps each group together.
    places: Vec<usize>,
    groups: Vec<Group>,
}

struct Group {
    /// Where its items are in the tree's `places`.
    members: Range<usize>,
    /// The two groups that it is split into, the one that reaches lower in the ranking first.
    halves: Option<[usize; 2]>,
    first_place: usize,
    last_place: usize,
    least_costs: Vec<f64>,
}

impl<F: Fn(usize, usize) -> f64> Tree<F> {
    /// Adds the group of these members and those under it, and returns its number.
    fn add_group(&mut self, members: Range<usize>) -> usize {
        let group = if members.len() <= LEAF { self.leaf(members) } else { self.split(members) };
        self.groups.push(group);
        self.groups.len() - 1
    }

    fn leaf(&mut self, members: Range<usize>) -> Group {
        self.places[members.clone()].sort_unstable();
        let places = &self.places[members.clone()];
        let least_cost = |opponent| {
            places.iter().map(|&place| (self.cost)(place, opponent)).fold(f64::INFINITY, f64::min)
        };
        Group {
            least_costs: (0..self.opponents).map(least_cost).collect(),
            first_place: places[0],
            last_place: places[places.len() - 1],
            halves: None,
            members,
        }
    }

    fn split(&mut self, members: Range<usize>) -> Group {
        let opponent = self.most_telling_opponent(&self.places[members.clone()]);
        let half = members.len() / 2;
        self.places[members.clone()].select_nth_unstable_by(half, |&a, &b| {
            (self.cost)(a, opponent).total_cmp(&(self.cost)(b, opponent)).then(a.cmp(&b))
        });
        let middle = members.start + half;
        let mut halves = [members.start..middle, middle..members.end].map(|of| self.add_group(of));
        halves.sort_unstable_by_key(|&half| std::cmp::Reverse(self.groups[half].last_place));
        let [lower, upper] = halves.map(|half| &self.groups[half]);
        let least_costs = lower.least_costs.iter().zip(&upper.least_costs);
        Group {
            least_costs: least_costs.map(|(a, b)| a.min(*b)).collect(),
            first_place: lower.first_place.min(upper.first_place),
            last_place: lower.last_place,
            halves: Some(halves),
            members,
        }
    }

    /// The opponent against whom a sample of these items differ most, relatively.
    fn most_telling_opponent(&self, places: &[usize]) -> usize {
        let mut most_telling = 0;
        let mut widest = 0.0;
        for opponent in 0..self.opponents {
            let sample = places.iter().step_by(places.len() / SAMPLES);
            let sizes = sample.map(|&place| (self.cost)(place, opponent).abs());
            let (low, high) = sizes
                .fold((f64::INFINITY, 0.0f64), |(low, high), size| (low.min(size), high.max(size)));
            // Where none can kill this is not a number, and so is not the widest.
            let width = high / low;
            if width > widest {
                most_telling = opponent;
                widest = width;
            }
        }
        most_telling
    }
}

/// The search for what outclasses one item.
struct Search<'a, F> {
    tree: &'a Tree<F>,
    place: usize,
    costs: Vec<f64>,
    found: Option<usize>,
    reads_left: usize,
}

impl<F: Fn(usize, usize) -> f64> Search<'_, F> {
    fn run(mut self, root: usize) -> Verdict {
        self.try_items((self.place.saturating_sub(NEIGHBOURS)..self.place).rev());
        if self.found.is_none() && self.place > NEIGHBOURS {
            self.try_group(root);
        }
        let is_undecided = self.found.is_none() && self.reads_left == 0;
        Verdict { beaten_by: self.found, is_undecided }
    }

    fn try_group(&mut self, number: usize) {
        let tree = self.tree;
        let group = &tree.groups[number];
        let may_be_nearer = group.first_place < self.place && Some(group.last_place) > self.found;
        if !may_be_nearer
            || self.reads_left == 0
            || !self.is_outclassed_by(|opponent| group.least_costs[opponent])
        {
            return;
        }
        match group.halves {
            Some(halves) => {
                for half in halves {
                    self.try_group(half);
                }
            }
            None => self.try_items(tree.places[group.members.clone()].iter().copied().rev()),
        }
    }

    /// Tries the items at these places, which go up the ranking, until one outclasses it.
    fn try_items(&mut self, places: impl Iterator<Item = usize>) {
        let tree = self.tree;
        for place in places {
            let is_nearer = place < self.place && Some(place) > self.found;
            if is_nearer && self.is_outclassed_by(|opponent| (tree.cost)(place, opponent)) {
                self.found = Some(place);
                return;
            }
        }
    }

    /// Whether a rival with these costs is never worse, and sometimes better.
    fn is_outclassed_by(&mut self, rivals_cost: impl Fn(usize) -> f64) -> bool {
        let mut wins_once = false;
        for (opponent, &cost) in self.costs.iter().enumerate() {
            self.reads_left = self.reads_left.saturating_sub(1);
            let rival = rivals_cost(opponent);
            // Two that can never kill are equal, and their difference is not a number.
            if rival == cost || (rival - cost).abs() <= TIE * rival.abs().min(cost.abs()) {
                continue;
            }
            if rival > cost {
                return false;
            }
            wins_once = true;
        }
        wins_once
    }
}
