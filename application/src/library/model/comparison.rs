//! A mirror of the domain's comparison.
//!
//! It was released as a type of this crate, and cargo-semver-checks takes a re-export from another
//! crate for its removal.

use oddsmith_domain::Comparison as Domain;

/// How two numbers compare. It mirrors [`oddsmith_domain::Comparison`], which has the logic.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each says what it is")]
pub enum Comparison {
    Less,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    Greater,
}

impl From<Domain> for Comparison {
    fn from(comparison: Domain) -> Self {
        match comparison {
            Domain::Less => Self::Less,
            Domain::AtMost => Self::AtMost,
            Domain::Equal => Self::Equal,
            Domain::Unequal => Self::Unequal,
            Domain::AtLeast => Self::AtLeast,
            Domain::Greater => Self::Greater,
        }
    }
}

impl Comparison {
    /// Whether `left` compares so with `right`.
    pub(crate) fn holds(self, left: u32, right: u32) -> bool {
        let comparison = match self {
            Self::Less => Domain::Less,
            Self::AtMost => Domain::AtMost,
            Self::Equal => Domain::Equal,
            Self::Unequal => Domain::Unequal,
            Self::AtLeast => Domain::AtLeast,
            Self::Greater => Domain::Greater,
        };
        comparison.holds(left.cmp(&right))
    }
}
