//! The figures of character creation that belong to no species or class.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::{Ability, Amount, CharacterError, Equipment, Scores};
use crate::expression::Expression;

/// A game's rules for making characters.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Creation {
    /// The highest score.
    pub score_cap: u32,
    /// The points of a point buy.
    pub point_budget: u32,
    /// What each score costs in a point buy.
    pub point_costs: BTreeMap<u32, u32>,
    /// The scores of the standard array.
    pub standard_array: Vec<u32>,
    /// The dice of one rolled score.
    pub score_dice: Option<Expression>,
    /// The armour class without armour.
    pub unarmored: Amount,
    /// The DC of a spell, before the casting ability's modifier.
    pub spell_dc: Amount,
    /// The feet of speed that too heavy an armour takes.
    pub armor_speed_penalty: u32,
    /// What a character strikes with who has no weapon.
    pub unarmed: Equipment,
    /// The spell slots of a character with several classes that cast, for each level as a caster
    /// from 1.
    pub multiclass_slots: Vec<Vec<u32>>,
}

named! {
    /// How scores were come by.
    #[non_exhaustive]
    Method {
        /// Written down as they are.
        Given = "given",
        /// Bought with points.
        PointBuy = "point-buy",
        /// The standard array, in any order.
        StandardArray = "standard-array",
        /// Rolled.
        Rolled = "rolled",
    }
}

impl Creation {
    /// Rules with no point buy, standard array or dice yet.
    pub fn new(score_cap: u32, unarmored: Amount, spell_dc: Amount) -> Self {
        Self {
            score_cap,
            point_budget: 0,
            point_costs: BTreeMap::new(),
            standard_array: Vec::new(),
            score_dice: None,
            unarmored,
            spell_dc,
            armor_speed_penalty: 0,
            unarmed: Equipment::unarmed(),
            multiclass_slots: Vec::new(),
        }
    }

    /// The points that `scores` cost, leaving out any that cannot be bought.
    pub fn cost(&self, scores: Scores) -> u64 {
        scores
            .get()
            .iter()
            .filter_map(|score| self.point_costs.get(score))
            .map(|&cost| u64::from(cost))
            .sum()
    }

    /// Why `scores` cannot have been come by in this way.
    pub(super) fn faults(&self, scores: Scores, method: Method) -> Vec<CharacterError> {
        let mut faults = Vec::new();
        for &ability in Ability::ALL {
            let score = scores[ability];
            if !(1..=self.score_cap).contains(&score) {
                faults.push(CharacterError::Score { ability, score, cap: self.score_cap });
            } else if method == Method::PointBuy && !self.point_costs.contains_key(&score) {
                let offered = self.point_costs.keys().copied().collect();
                faults.push(CharacterError::NotForSale { ability, score, offered });
            }
        }
        let cost = self.cost(scores);
        if method == Method::PointBuy && cost > self.point_budget.into() {
            faults.push(CharacterError::OverBudget { cost, budget: self.point_budget });
        }
        if method == Method::StandardArray && sorted(&scores.get()) != sorted(&self.standard_array)
        {
            faults.push(CharacterError::NotTheArray(self.standard_array.clone()));
        }
        faults
    }
}

fn sorted(scores: &[u32]) -> Vec<u32> {
    let mut sorted = scores.to_vec();
    sorted.sort_unstable();
    sorted
}
