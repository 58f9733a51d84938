//! Why choices do not make a character.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

use super::{Ability, Offer, OpenChoice, Prerequisite};

/// One fault of a character.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's text explains its fields")]
pub enum CharacterError {
    /// The class's table, which ends at `most`, has no such level.
    Level { level: u32, most: usize },
    /// A score is below 1 or above the cap.
    Score { ability: Ability, score: u32, cap: u32 },
    /// A point buy has no price for a score, only for those `offered`.
    NotForSale { ability: Ability, score: u32, offered: Vec<u32> },
    /// A point buy costs more than its budget.
    OverBudget { cost: u64, budget: u32 },
    /// The scores are not this standard array.
    NotTheArray(Vec<u32>),
    /// None of the character's `offers` of this kind has room for a choice.
    NotOffered { kind: Offer, choice: String, offers: Vec<OpenChoice> },
    /// A choice is made twice.
    Twice { kind: Offer, choice: String },
    /// A skill is chosen that `origin` already gives.
    AlreadyGiven { skill: String, origin: String },
    /// Expertise is chosen in this skill, without proficiency.
    Untrained(String),
    /// These two armours or shields are worn at once.
    WornTogether(String, String),
    /// A feature's amount has no value for this character.
    Amount { origin: String, cause: String },
    /// A class has no level, or is taken twice.
    ClassLevel(String),
    /// A subclass is of a class that the character lacks, or that has another.
    Subclass { subclass: String, class: String },
    /// A feat, or a class that is one of several, needs a higher score.
    Prerequisite { choice: String, needs: Prerequisite },
    /// No level has an increase left for this feat to take the place of.
    NoRoomForFeat(String),
    /// A round cannot be made as it was planned, for this reason.
    Round(String),
    /// An option is chosen without another that it needs.
    LacksOption { choice: String, needs: String },
}

impl CharacterError {
    /// Whether it is only that of a choice for which the character's level has no place yet.
    pub(super) fn is_of_a_misfit(&self) -> bool {
        matches!(
            self,
            Self::NotOffered { .. }
                | Self::Untrained(_)
                | Self::Subclass { .. }
                | Self::NoRoomForFeat(_)
                | Self::LacksOption { .. }
                | Self::Prerequisite { .. }
        )
    }
}

fn listed(numbers: &[u32]) -> String {
    numbers.iter().map(u32::to_string).collect::<Vec<_>>().join(", ")
}

impl fmt::Display for CharacterError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Level { level, most } => {
                write!(f, "the level must be from 1 to {most}, not {level}")
            }
            Self::Score { ability, score, cap } => {
                write!(f, "{} must be from 1 to {cap}, not {score}", ability.name())
            }
            Self::NotForSale { ability, score, offered } => {
                write!(
                    f,
                    "{} {score} cannot be bought; a point buy offers {}",
                    ability.name(),
                    listed(offered)
                )
            }
            Self::OverBudget { cost, budget } => {
                write!(f, "these scores cost {cost} points, and a point buy has {budget}")
            }
            Self::NotTheArray(array) => {
                write!(f, "the standard array is {}, in any order", listed(array))
            }
            Self::NotOffered { kind, choice, offers } => {
                write!(f, "no choice is left for the {} \"{choice}\"; ", kind.id())?;
                if offers.is_empty() {
                    return f.write_str("this character has none to make");
                }
                let describe = |offer: &OpenChoice| format!("{} offers {offer}", offer.origin);
                f.write_str(&offers.iter().map(describe).collect::<Vec<_>>().join("; "))
            }
            Self::Twice { kind, choice } => {
                write!(f, "the {} \"{choice}\" is chosen twice", kind.id())
            }
            Self::AlreadyGiven { skill, origin } => {
                write!(f, "{origin} already gives {skill}; choose another skill")
            }
            Self::Untrained(skill) => write!(f, "expertise in {skill} needs proficiency in it"),
            Self::WornTogether(one, other) => {
                write!(f, "{one} and {other} cannot be worn together")
            }
            Self::Amount { origin, cause } => write!(f, "{origin}: {cause}"),
            Self::ClassLevel(class) => {
                write!(f, "{class} has to be taken once, for at least one level")
            }
            Self::Subclass { subclass, class } => {
                write!(f, "{subclass} needs the class {class}, with no other subclass")
            }
            Self::Prerequisite { choice, needs } => write!(f, "{choice} needs {needs}"),
            Self::NoRoomForFeat(feat) => write!(
                f,
                "no choice is left for the feat \"{feat}\"; each takes the place of a level's increase of abilities"
            ),
            Self::LacksOption { choice, needs } => write!(f, "{choice} needs the option {needs}"),
            Self::Round(cause) => f.write_str(cause),
        }
    }
}

impl core::error::Error for CharacterError {}
