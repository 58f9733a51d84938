//! The explanation of a hit.

use alloc::string::{String, ToString};
use core::fmt;

use crate::Fraction;

/// The two kinds of damage of the standard rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DamageKind {
    /// Met by resistance.
    Physical,
    /// Met by magic resistance.
    Magic,
}

/// One line of a hit's explanation. It displays as its arithmetic: `75 × 90% = 67.5 → 67`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    stage: Stage,
    kind: Option<DamageKind>,
    working: Working,
}

/// How a step comes to its value.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Working {
    Standard(Arithmetic),
    /// The expression of a formula's step with its values put in, and what that comes to.
    Formula {
        text: String,
        value: Fraction,
    },
}

/// What a [`Step`] works out.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stage {
    /// The defender takes nothing.
    Invulnerable,
    /// The weapon's power with the attacker's bonus.
    Power,
    /// The power times the critical factor.
    Dealt,
    /// What ignores the armour.
    Pierced,
    /// What meets the armour, once the pierced part is out.
    Absorbable,
    /// Reinforced armour stops the weapon from piercing.
    PiercingCancelled,
    /// The armour's magic resistance with its runes.
    Runes,
    /// What the armour absorbs.
    Absorbed,
    /// What the armour lets through.
    Unabsorbed,
    /// The further part that reinforced armour absorbs.
    Reinforced,
    /// What is left of one kind of damage.
    Left,
    /// Both kinds together.
    Total,
    /// What the shield lets through.
    Shield,
    /// The step of a formula that has this name.
    Named(String),
}

/// One operation of the standard rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Arithmetic {
    Given(u64),
    Plus(u64, i64),
    Minus(u64, u64),
    Percent(u64, u64),
}

impl Arithmetic {
    /// Percentages are floored, and nothing goes below 0.
    #[inline]
    pub(super) fn result(self) -> u64 {
        match self {
            Self::Given(value) => value,
            Self::Plus(a, b) => a.saturating_add_signed(b),
            Self::Minus(a, b) => a.saturating_sub(b),
            Self::Percent(amount, percent) => amount * percent / 100,
        }
    }
}

impl Step {
    pub(super) fn new(stage: Stage, kind: Option<DamageKind>, arithmetic: Arithmetic) -> Self {
        Self { stage, kind, working: Working::Standard(arithmetic) }
    }

    pub(super) fn named(name: &str, text: String, value: Fraction) -> Self {
        let working = Working::Formula { text, value };
        Self { stage: Stage::Named(name.into()), kind: None, working }
    }

    /// What this step works out.
    pub fn stage(&self) -> &Stage {
        &self.stage
    }

    /// The kind of damage it concerns, if only one.
    pub fn kind(&self) -> Option<DamageKind> {
        self.kind
    }

    /// Its result.
    pub fn value(&self) -> Fraction {
        match self.working {
            Working::Standard(arithmetic) => (arithmetic.result() as i64).into(),
            Working::Formula { value, .. } => value,
        }
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.working {
            Working::Standard(arithmetic) => arithmetic.fmt(f),
            Working::Formula { text, value } if *text == value.to_string() => f.write_str(text),
            Working::Formula { text, value } => write!(f, "{text} = {value}"),
        }
    }
}

/// The operation and its exact result, and then the result that is used, if that differs.
impl fmt::Display for Arithmetic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let value = Fraction::from(self.result() as i64);
        let exact = match *self {
            Self::Given(_) => return write!(f, "{value}"),
            Self::Plus(a, b) => {
                write!(f, "{a} {} {}", if b < 0 { '-' } else { '+' }, b.abs())?;
                Fraction::from(a as i64 + b)
            }
            Self::Minus(a, b) => {
                write!(f, "{a} - {b}")?;
                Fraction::from(a as i64 - b as i64)
            }
            Self::Percent(amount, percent) => {
                write!(f, "{amount} × {percent}%")?;
                Fraction::new((amount * percent) as i64, 100).ok_or(fmt::Error)?
            }
        };
        write!(f, " = {exact}")?;
        if exact != value {
            write!(f, " → {value}")?;
        }
        Ok(())
    }
}
