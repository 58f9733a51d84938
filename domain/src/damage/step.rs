//! The explanation of a hit.

use alloc::boxed::Box;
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
    arithmetic: Arithmetic,
    /// A formula's step with its values put in, and what that comes to.
    worked: Option<Box<(String, Fraction)>>,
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
        Self { stage, kind, arithmetic, worked: None }
    }

    pub(super) fn named(name: &str, text: String, value: Fraction) -> Self {
        Self {
            worked: Some(Box::new((text, value))),
            ..Self::new(Stage::Named(name.into()), None, Arithmetic::Given(0))
        }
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
        self.worked.as_ref().map_or((self.arithmetic.result() as i64).into(), |worked| worked.1)
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let value = self.value();
        if let Some((text, _)) = self.worked.as_deref() {
            return if *text == value.to_string() {
                f.write_str(text)
            } else {
                write!(f, "{text} = {value}")
            };
        }
        let exact = match self.arithmetic {
            Arithmetic::Given(_) => return write!(f, "{value}"),
            Arithmetic::Plus(a, b) => {
                write!(f, "{a} {} {}", if b < 0 { '-' } else { '+' }, b.abs())?;
                Fraction::from(a as i64 + b)
            }
            Arithmetic::Minus(a, b) => {
                write!(f, "{a} - {b}")?;
                Fraction::from(a as i64 - b as i64)
            }
            Arithmetic::Percent(amount, percent) => {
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
