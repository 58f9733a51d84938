//! The weapons of one tier against its armours.

use std::collections::HashMap;
use std::hash::Hash;

use oddsmith_domain::damage::{HitPoints, Matchup, Stats};

use super::fences::Outlier;
use super::request::Entrant;
use crate::combat::gear::{Defense, Item, Offense};

/// One weapon against one armour.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cell {
    pub(super) damage: f64,
    /// Infinite if the weapon cannot kill, which makes cells easy to compare.
    pub(super) hits: f64,
}

impl Cell {
    /// The mean damage of a hit.
    pub fn mean_damage(self) -> f64 {
        self.damage
    }

    /// The mean number of hits to kill, or `None` if the weapon cannot.
    pub fn mean_hits(self) -> Option<f64> {
        self.hits.is_finite().then_some(self.hits)
    }
}

/// The weapons of one tier against its armours. Items with equal statistics share their cells.
#[derive(Clone, Debug)]
pub struct Grid {
    name: Option<String>,
    weapons: Vec<Item>,
    pub(super) intervals: Vec<Option<f64>>,
    armors: Vec<(Item, HitPoints)>,
    /// For each class of weapons, the statistics of whoever wields them.
    bonuses: Vec<Stats>,
    /// For each class of armours, what else protects their wearer.
    protections: Vec<Protection>,
    pub(super) rows: Distinct,
    pub(super) columns: Distinct,
    pub(super) cells: Vec<Cell>,
    /// The standings of the weapons and of the armours, once they have been worked out ahead.
    pub(super) standings: Option<[Vec<Standing>; 2]>,
}

/// How one weapon or armour does across its grid.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Standing {
    /// Its position among the grid's weapons or armours.
    pub index: usize,
    /// The mean damage dealt or taken, over all match-ups.
    pub mean_damage: f64,
    /// The mean hits to kill, over the match-ups that can end.
    pub mean_hits: Option<f64>,
    /// The match-ups in which the weapon cannot kill.
    pub cannot_kill: usize,
    /// The nearest item in rank that is never worse, and sometimes better: in time to kill among
    /// weapons that have an interval, and otherwise in hits to kill.
    pub beaten_by: Option<usize>,
    /// Whether the search for such an item found none, but was stopped by its limit on work.
    pub is_undecided: bool,
    /// Whether it lies far from the rest.
    pub outlier: Option<Outlier>,
}

#[derive(Clone, Debug)]
struct Protection {
    shield: Stats,
    runes: Vec<Stats>,
}

/// Sorts items into classes of equals.
#[derive(Clone, Debug, Default)]
pub(super) struct Distinct {
    /// The class of each item.
    pub(super) class_of: Vec<usize>,
    /// The first item of each class.
    pub(super) first: Vec<usize>,
}

impl Distinct {
    pub(super) fn new(items: impl Iterator<Item = impl Hash + Eq>) -> Self {
        let mut distinct = Self::default();
        let mut classes = HashMap::new();
        for (index, item) in items.enumerate() {
            let class = *classes.entry(item).or_insert_with(|| {
                distinct.first.push(index);
                distinct.first.len() - 1
            });
            distinct.class_of.push(class);
        }
        distinct
    }

    /// How many classes there are.
    pub(super) fn count(&self) -> usize {
        self.first.len()
    }
}

impl Grid {
    /// A grid with no cell yet. An armour with no hit points of its own has `hp`.
    pub(super) fn unsolved(
        name: Option<&str>,
        weapons: &[&Entrant],
        armors: &[&Entrant],
        hp: HitPoints,
    ) -> Self {
        let hp_of = |armor: &Entrant| armor.hp.unwrap_or(hp);
        let rows = Distinct::new(weapons.iter().map(|row| (&row.item.stats, &row.bonuses)));
        let columns = Distinct::new(
            armors.iter().map(|row| (&row.item.stats, &row.shield, &row.runes, hp_of(row))),
        );
        let protection = |&first: &usize| {
            let Entrant { shield, runes, .. } = armors[first];
            Protection { shield: shield.clone(), runes: runes.clone() }
        };
        Self {
            name: name.map(str::to_owned),
            weapons: weapons.iter().map(|weapon| weapon.item.clone()).collect(),
            intervals: weapons.iter().map(|weapon| weapon.interval).collect(),
            armors: armors.iter().map(|armor| (armor.item.clone(), hp_of(armor))).collect(),
            bonuses: rows.first.iter().map(|&first| weapons[first].bonuses.clone()).collect(),
            protections: columns.first.iter().map(protection).collect(),
            rows,
            columns,
            cells: Vec::new(),
            standings: None,
        }
    }

    /// The tier, if the tables were grouped.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The weapons, in the order of their table.
    pub fn weapons(&self) -> &[Item] {
        &self.weapons
    }

    /// The armours, each with its wearer's hit points, in the order of their table.
    pub fn armors(&self) -> &[(Item, HitPoints)] {
        &self.armors
    }

    /// The cell of a weapon and an armour, by their positions.
    pub fn cell(&self, weapon: usize, armor: usize) -> Cell {
        self.distinct_cell(self.rows.class_of[weapon], self.columns.class_of[armor])
    }

    /// The damage a second and the seconds to kill, at one interval a hit, if the weapon has an
    /// interval.
    pub fn pace(
        &self,
        weapon: usize,
        mean_damage: f64,
        mean_hits: Option<f64>,
    ) -> Option<(f64, Option<f64>)> {
        self.intervals[weapon]
            .map(|interval| (mean_damage / interval, mean_hits.map(|hits| hits * interval)))
    }

    /// Every weapon's position and armour's position, row by row.
    pub fn pairs(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        let armors = self.armors.len();
        (0..self.weapons.len())
            .flat_map(move |weapon| (0..armors).map(move |armor| (weapon, armor)))
    }

    /// All that a rule reads of a weapon and an armour, by their positions.
    pub(super) fn matchup(&self, weapon: usize, armor: usize) -> Matchup<'_> {
        let (worn, _) = &self.armors[armor];
        let protection = &self.protections[self.columns.class_of[armor]];
        let mut matchup = Matchup::new(&self.weapons[weapon].stats).against(&worn.stats);
        matchup.attacker = &self.bonuses[self.rows.class_of[weapon]];
        matchup.shield = &protection.shield;
        matchup.runes = &protection.runes;
        matchup
    }

    /// The same as [`Self::matchup`], as the two sides of an attack.
    pub(super) fn sides(&self, weapon: usize, armor: usize) -> (Offense, Defense) {
        let matchup = self.matchup(weapon, armor);
        let unnamed = |stats: &Stats| Item::new("", stats.clone());
        let defense = Defense {
            armor: Some(unnamed(matchup.armor)),
            shield: Some(unnamed(matchup.shield)),
            runes: matchup.runes.iter().map(unnamed).collect(),
            ..Defense::default()
        };
        (Offense { weapon: unnamed(matchup.weapon), bonuses: matchup.attacker.clone() }, defense)
    }

    /// The cell of a class of weapons and a class of armours.
    pub(super) fn distinct_cell(&self, row: usize, column: usize) -> Cell {
        self.cells[row * self.columns.count() + column]
    }

    pub(super) fn distinct_pairs(&self) -> usize {
        self.rows.count() * self.columns.count()
    }
}
