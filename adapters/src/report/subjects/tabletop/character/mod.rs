//! A character's sheet.

mod json;
mod page;
mod script;
mod totals;

use oddsmith_application::character::Profile;

pub(crate) use self::script::RoundScript;
use crate::report::Report;

/// A sheet that explains each number.
pub fn character<'a>(profile: &Profile) -> Report<'a> {
    Report::new(page::page(profile), json::json(profile))
}
