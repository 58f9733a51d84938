//! The cards: everyone searches them, and administrators change them.

mod browse;
mod edit;
mod effects;
mod entry;
mod import;
mod materials;
mod query;
mod reading;

pub use browse::{Detail, Found, Search, Stats, effects, languages, search, show, stats};
pub use edit::{CardEdit, add, define_effect, edit, remove, remove_effect};
pub use effects::{EffectRule, Evidence};
pub use entry::{Changes, Entry, Patch, Snapshot, Text};
pub use import::{Batch, Listing, Tally, fetch, import};
pub use query::{Comparison, Figure, Query, Term, search_key};

pub(super) use browse::{check_effects, checked, resolve};

/// The language from which effects are read, and the default.
pub const ENGLISH: &str = "en";
