//! Damage by type, against resistance, vulnerability and immunity.
//!
//! The parts of one type are added up, and are never below 0. That sum is halved for a saving throw,
//! halved again for resistance, each time rounding down, and then doubled for vulnerability. The
//! types that no defence touches are one sum between them.

use alloc::string::String;
use alloc::vec::Vec;

use super::modifier::{DiceLeft, roll_all, solve_all};
use super::{Applied, CheckError, Modifier};
use crate::DiceRoller;
use crate::odds::{Budget, Distribution, TooLarge, Weight};

/// The types of damage that a target takes less or more of. [`Self::ALL_TYPES`] stands for each.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Defenses {
    /// It takes half of these.
    pub resists: Vec<String>,
    /// It takes twice these.
    pub vulnerable: Vec<String>,
    /// It takes none of these.
    pub immune: Vec<String>,
}

/// What defences made of the damage of one type.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Adjusted {
    /// The type, which is empty for damage without one.
    pub damage_type: String,
    /// The damage before them.
    pub before: i64,
    /// The damage taken.
    pub after: i64,
}

/// Parts of damage that are added up before they are rounded.
struct Portion<'a> {
    /// Their type, if a defence touches it.
    damage_type: Option<&'a str>,
    /// The place of each among all the parts.
    places: Vec<usize>,
    /// Resistance makes this 2.
    divisor: i64,
    /// Vulnerability makes this 2, and immunity 0.
    factor: i64,
}

/// Rolled damage.
pub(super) struct Taken {
    pub(super) parts: Vec<Applied>,
    pub(super) adjusted: Vec<Adjusted>,
    pub(super) damage: i64,
}

impl Defenses {
    /// In a list of types, this is all damage.
    pub const ALL_TYPES: &str = "all";

    /// Whether there is none.
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Those that bear on some part of this damage.
    #[must_use]
    pub fn touching(mut self, damage: &[Modifier]) -> Self {
        let is_in_it = |listed: &String| {
            damage
                .iter()
                .any(|part| listed == Self::ALL_TYPES || part.damage_type.as_ref() == Some(listed))
        };
        for types in [&mut self.resists, &mut self.vulnerable, &mut self.immune] {
            types.retain(is_in_it);
        }
        self
    }

    /// Splits some damage into what is rounded together.
    fn portions<'a>(&self, parts: &'a [Modifier]) -> Vec<Portion<'a>> {
        let usual = parts.first().and_then(|part| part.damage_type.as_deref()).unwrap_or_default();
        let mut portions: Vec<Portion<'a>> = Vec::new();
        for (place, part) in parts.iter().enumerate() {
            let own = part.damage_type.as_deref().unwrap_or(usual);
            let is_in =
                |types: &[String]| types.iter().any(|it| it == own || it == Self::ALL_TYPES);
            let divisor = if is_in(&self.resists) { 2 } else { 1 };
            let factor =
                if is_in(&self.immune) { 0 } else { 1 + i64::from(is_in(&self.vulnerable)) };
            let damage_type = ((divisor, factor) != (1, 1)).then_some(own);
            match portions.iter_mut().find(|portion| portion.damage_type == damage_type) {
                Some(portion) => portion.places.push(place),
                None => {
                    portions.push(Portion { damage_type, places: [place].into(), divisor, factor })
                }
            }
        }
        portions
    }

    /// Rolls damage that a saving throw has left one in `share` of.
    pub(super) fn roll(
        &self,
        parts: &[Modifier],
        share: i64,
        dice: &mut impl DiceRoller,
        dice_left: &mut DiceLeft,
    ) -> Result<Taken, CheckError> {
        let mut taken = Taken {
            parts: roll_all(0, parts, dice, dice_left)?.0,
            adjusted: Vec::new(),
            damage: 0,
        };
        for portion in self.portions(parts) {
            let mut values = portion.places.iter().map(|&place| taken.parts[place].value);
            let before =
                values.try_fold(0, i64::checked_add).ok_or(TooLarge::Overflow)?.max(0) / share;
            let after = portion.taken_of(before).ok_or(TooLarge::Overflow)?;
            taken.damage = taken.damage.checked_add(after).ok_or(TooLarge::Overflow)?;
            let adjusted =
                |damage_type: &str| Adjusted { damage_type: damage_type.into(), before, after };
            taken.adjusted.extend(portion.damage_type.map(adjusted));
        }
        Ok(taken)
    }

    /// The odds of [`Self::roll`].
    pub(super) fn solve<W: Weight>(
        &self,
        parts: &[Modifier],
        share: i64,
        budget: &mut Budget,
    ) -> Result<Distribution<W>, CheckError> {
        let mut total: Option<Distribution<W>> = None;
        for portion in self.portions(parts).into_iter().filter(|portion| portion.factor > 0) {
            let own_parts = portion.places.iter().map(|&place| &parts[place]);
            let mut odds = solve_all::<W>(own_parts, budget)?.raised_to(0, budget)?;
            if share > 1 || portion.damage_type.is_some() {
                let taken = |damage: i64| portion.taken_of(damage / share);
                let checked = |damage| taken(damage).ok_or(TooLarge::Overflow);
                odds = odds.map(budget, checked, |cut| cut.rising(taken))?;
            }
            total = Some(match total {
                Some(so_far) => so_far.plus(&odds, budget)?,
                None => odds,
            });
        }
        Ok(total.unwrap_or_else(|| Distribution::certain(0)))
    }
}

impl Portion<'_> {
    fn taken_of(&self, damage: i64) -> Option<i64> {
        (damage / self.divisor).checked_mul(self.factor)
    }
}
