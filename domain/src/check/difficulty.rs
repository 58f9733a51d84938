//! Named thresholds. Their names and figures are data.

use alloc::borrow::ToOwned;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

/// A named threshold.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tier {
    /// Its id.
    pub id: String,
    /// Its name.
    pub name: String,
    /// The total to reach.
    pub dc: i64,
}

/// Tiers, each harder than the one before.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct DifficultyScale(Vec<Tier>);

/// A tier is no harder than the one before it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NotIncreasing {
    /// The tier that should be the easier.
    pub earlier: Tier,
    /// The tier that should be the harder.
    pub later: Tier,
}

impl Tier {
    /// A tier with this threshold.
    pub fn new(id: &str, name: &str, dc: i64) -> Self {
        Self { id: id.to_owned(), name: name.to_owned(), dc }
    }
}

impl DifficultyScale {
    /// Checks that the thresholds increase.
    pub fn new(tiers: Vec<Tier>) -> Result<Self, NotIncreasing> {
        match tiers.windows(2).find(|pair| pair[0].dc >= pair[1].dc) {
            Some(pair) => Err(NotIncreasing { earlier: pair[0].clone(), later: pair[1].clone() }),
            None => Ok(Self(tiers)),
        }
    }

    /// The tiers, from the easiest.
    pub fn tiers(&self) -> &[Tier] {
        &self.0
    }
}

impl fmt::Display for NotIncreasing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { earlier, later } = self;
        write!(
            f,
            "difficulties must increase, but \"{}\" at {} follows \"{}\" at {}",
            later.id, later.dc, earlier.id, earlier.dc
        )
    }
}

impl core::error::Error for NotIncreasing {}
