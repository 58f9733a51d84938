//! A character's sheet.

mod json;
mod page;
mod totals;

use oddsmith_application::character::Profile;

use crate::report::Report;

/// A sheet that explains each number.
pub fn character<'a>(profile: &Profile) -> Report<'a> {
    Report::new(page::page(profile), json::json(profile))
}
