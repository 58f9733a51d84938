//! The part of a grid that a reader is looking for, with its figures.

use oddsmith_application::combat::Standing;
use oddsmith_application::names::{self, counted};

use super::heat::{MOST_TABLE_ARMORS, MOST_TABLE_WEAPONS, heat_table};
use super::ranking::{RankedGrid, Ranking};
use crate::report::model::{Block, Page};

/// What to pick out of a heat map. The default picks nothing out.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Search {
    /// Words that a weapon's name has.
    pub(crate) weapons: String,
    /// Words that an armour's name has.
    pub(crate) armors: String,
    /// Whether to keep only the outliers of each side that has any.
    pub(crate) outliers: bool,
}

/// Adds the figures of the pairs that are found, and says whether any is.
pub(super) fn add_found(page: &mut Page, ranked: &RankedGrid<'_>, search: &Search) -> bool {
    let mut weapons = matching(&ranked.weapons, &search.weapons);
    let mut armors = matching(&ranked.armors, &search.armors);
    if search.outliers {
        let has_outlier = [&mut weapons, &mut armors].map(keep_outliers).contains(&true);
        if !has_outlier {
            return false;
        }
    }
    if weapons.is_empty() || armors.is_empty() {
        return false;
    }
    let group = ranked.grid.name().map_or(String::new(), |name| format!(" in group {name}"));
    let counts = [counted(weapons.len(), "weapon"), counted(armors.len(), "armor")];
    let title = format!("Found{group}: mean hits to kill for {}", counts.join(" against "));
    let places = |found: &[&Standing], most| -> Vec<usize> {
        found.iter().take(most).map(|standing| standing.index).collect()
    };
    let shown = [places(&weapons, MOST_TABLE_WEAPONS), places(&armors, MOST_TABLE_ARMORS)];
    page.add(Block::HeatMap { title, table: heat_table(ranked.grid, &shown[0], &shown[1]) });
    if weapons.len() > MOST_TABLE_WEAPONS || armors.len() > MOST_TABLE_ARMORS {
        page.note(format!(
            "Up to {MOST_TABLE_WEAPONS} weapons and {MOST_TABLE_ARMORS} armors are shown, from the \
             best. More words find fewer."
        ));
    }
    true
}

/// The items whose names have each of these words, from the best.
fn matching<'r>(ranking: &'r Ranking<'_>, words: &str) -> Vec<&'r Standing> {
    let words = names::fold(words);
    let has_them = |standing: &&Standing| {
        let name = names::fold(ranking.name(standing));
        words.split_whitespace().all(|word| name.contains(word))
    };
    ranking.standings.iter().filter(has_them).collect()
}

/// Keeps only the outliers if there are any, and says whether there are.
fn keep_outliers(items: &mut Vec<&Standing>) -> bool {
    let has_any = items.iter().any(|standing| standing.outlier.is_some());
    items.retain(|standing| !has_any || standing.outlier.is_some());
    has_any
}
