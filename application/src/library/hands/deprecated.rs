//! Released functions that take a budget, where their successors take a [`Solver`].

use oddsmith_domain::odds::Budget;

use super::inquiry::Inquiry;
use super::odds::{Line, PreparedDeck};
use super::optimize::{Advice, AllowedChanges, best_counts};
use crate::library::{Actor, Library};
use crate::{Result, Solver};

impl PreparedDeck {
    /// The odds of each condition, or without any, of each role, saved term and card.
    #[deprecated(note = "use `odds`, which takes a `Solver`")]
    pub fn solve(&self, budget: Budget) -> Result<Vec<Line>> {
        self.odds(&Solver { budget, ..Solver::default() })
    }
}

/// Says what each copy is worth to the first condition, and finds the best legal counts.
#[deprecated(note = "use `best_counts`, which takes a `Solver`")]
pub async fn optimize(
    library: &Library,
    actor: &Actor,
    deck: &str,
    inquiry: &Inquiry,
    allowed: &AllowedChanges,
    language: &str,
    budget: Budget,
) -> Result<Advice> {
    let solver = Solver { budget, ..Solver::default() };
    best_counts(library, actor, deck, inquiry, allowed, language, &solver).await
}
