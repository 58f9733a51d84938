//! Units that have each met every other, once in each seat.
//!
//! A game may favour whoever is named first, so one meeting does not say which of two is better.
//! A unit's *edge* over another is the mean of what it nets in the first seat, and of what the other
//! loses there. One unit beats another if its edge is above 0.

use oddsmith_domain::odds::Budget;

use super::mean::mean;
use crate::combat::{Fences, Outlier, outclassing};
use crate::parallel;

/// An edge this small, as a share of the scale, is rounding.
const ROUNDING: f64 = 1e-9;
/// Among near-identical units a small lead is not worth a designer's attention, so a fence is at
/// least this share of the scale away from its quartile.
const NEAREST_FENCE: f64 = 0.1;
/// The most circles that are listed. The rest are only counted.
const MOST_CIRCLES: usize = 100;

/// The result of every meeting.
#[derive(Clone, Debug)]
pub struct Roster {
    units: usize,
    /// What the unit in the first seat nets, row by row.
    nets: Vec<f64>,
    /// The greatest net that can be, or else that there is.
    scale: f64,
    /// An edge up to this is a tie.
    tie: f64,
}

/// How one unit does against the rest.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rank {
    /// Its place in the roster.
    pub unit: usize,
    /// Its mean edge over the others.
    pub edge: f64,
    /// How many it beats.
    pub beats: usize,
    /// How many beat it.
    pub loses_to: usize,
    /// The nearest unit in rank that is never worse against anyone, and sometimes better.
    pub beaten_by: Option<usize>,
    /// Whether it lies far from the rest.
    pub outlier: Option<Outlier>,
}

/// Three units, each of which beats the next, and the last the first.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Circle {
    /// Their places in the roster, the least first.
    pub units: [usize; 3],
    /// The least of the three edges.
    pub margin: f64,
}

/// What a roster says about its units.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Verdicts {
    /// The best first.
    pub ranks: Vec<Rank>,
    /// The clearest circles first. There are at most 100.
    pub circles: Vec<Circle>,
    /// How many circles there are.
    pub circle_count: usize,
}

impl Roster {
    /// A roster where `net` is the chance that the first unit wins, less the chance that it loses.
    pub fn of_chances(units: usize, net: impl Fn(usize, usize) -> f64) -> Self {
        Self { scale: 1.0, tie: ROUNDING, ..Self::of_amounts(units, net) }
    }

    /// A roster where `net` is any figure of which the first unit wants more.
    pub fn of_amounts(units: usize, net: impl Fn(usize, usize) -> f64) -> Self {
        let nets: Vec<f64> = (0..units * units).map(|at| net(at / units, at % units)).collect();
        let scale = nets.iter().map(|net| net.abs()).fold(f64::MIN_POSITIVE, f64::max);
        Self { units, nets, scale, tie: scale * ROUNDING }
    }

    /// Takes as a tie any edge that a sample of so many runs could show by luck.
    ///
    /// A net has a standard error of at most `scale / √runs`, so half the difference of two has
    /// 1/√2 of that. This is twice as much.
    #[must_use]
    pub fn sampled(self, runs: u64) -> Self {
        Self { tie: self.scale * (2.0 / runs as f64).sqrt(), ..self }
    }

    /// The greatest edge that is a tie.
    pub fn tie(&self) -> f64 {
        self.tie
    }

    /// What `unit` nets against `other`, on average over both seats.
    pub fn edge(&self, unit: usize, other: usize) -> f64 {
        mean([self.net(unit, other), -self.net(other, unit)])
    }

    /// What the first seat nets, on average over every meeting. It is 0 in a fair game of chances.
    pub fn first_seat(&self) -> f64 {
        mean(self.nets.iter().copied())
    }

    /// Ranks the units, and finds those that stand out, are outclassed or form circles.
    pub fn verdicts(&self) -> Verdicts {
        let (circles, circle_count) = self.circles();
        Verdicts { ranks: self.ranks(), circles, circle_count }
    }

    fn net(&self, first: usize, second: usize) -> f64 {
        self.nets[first * self.units + second]
    }

    /// Circles ask this of every three units, so it skips the care that [`Self::edge`] takes.
    fn beats(&self, unit: usize, other: usize) -> bool {
        (self.net(unit, other) - self.net(other, unit)) / 2.0 > self.tie
    }

    fn ranks(&self) -> Vec<Rank> {
        let all = || 0..self.units;
        // A unit that is alone has only itself to meet.
        let opponents = |unit| all().filter(move |&other| other != unit || self.units == 1);
        let mut ranks = parallel::map(self.units, |unit| Rank {
            unit,
            edge: mean(opponents(unit).map(|other| self.edge(unit, other))),
            beats: all().filter(|&other| self.beats(unit, other)).count(),
            loses_to: all().filter(|&other| self.beats(other, unit)).count(),
            beaten_by: None,
            outlier: None,
        });
        ranks.sort_by(|one, other| other.edge.total_cmp(&one.edge));

        // A cost is least for the best, and has to be positive.
        let cost = |place: usize, other| 2.0 * self.scale - self.edge(ranks[place].unit, other);
        let better: Vec<_> = (outclassing(self.units, self.units, &Budget::default(), cost)
            .into_iter())
        .zip(&ranks)
        .map(|(verdict, rank)| {
            // In a sample, one of two equals may be ahead against everyone by luck.
            let better = &ranks[verdict.beaten_by?];
            (better.edge - rank.edge > self.tie).then_some(better.unit)
        })
        .collect();
        let edges = ranks.iter().map(|rank| rank.edge).collect();
        let fences = Fences::around(edges, self.scale * NEAREST_FENCE);
        for (rank, better) in ranks.iter_mut().zip(better) {
            rank.beaten_by = better;
            rank.outlier = fences.and_then(|fences| fences.outlier(rank.edge));
        }
        ranks
    }

    fn circles(&self) -> (Vec<Circle>, usize) {
        let mut circles = Vec::new();
        let mut count = 0;
        for (some, of_unit) in parallel::map(self.units, |unit| self.circles_from(unit)) {
            circles.extend(some);
            count += of_unit;
        }
        keep_clearest(&mut circles);
        (circles, count)
    }

    /// The clearest circles whose least unit is `first`, and how many it has in all.
    fn circles_from(&self, first: usize) -> (Vec<Circle>, usize) {
        let later = first + 1..self.units;
        let its_betters: Vec<usize> = later.clone().filter(|&of| self.beats(of, first)).collect();
        let mut circles = Vec::new();
        let mut count = 0;
        for second in later.filter(|&second| self.beats(first, second)) {
            for &third in its_betters.iter().filter(|&&third| self.beats(second, third)) {
                let edges = [(first, second), (second, third), (third, first)];
                let margin = edges.map(|(unit, other)| self.edge(unit, other));
                let margin = margin.into_iter().fold(f64::INFINITY, f64::min);
                circles.push(Circle { units: [first, second, third], margin });
                count += 1;
            }
        }
        keep_clearest(&mut circles);
        circles.shrink_to_fit();
        (circles, count)
    }
}

fn keep_clearest(circles: &mut Vec<Circle>) {
    let clearer = |one: &Circle, other: &Circle| {
        other.margin.total_cmp(&one.margin).then(one.units.cmp(&other.units))
    };
    if circles.len() > MOST_CIRCLES {
        circles.select_nth_unstable_by(MOST_CIRCLES, clearer);
        circles.truncate(MOST_CIRCLES);
    }
    circles.sort_by(clearer);
}
