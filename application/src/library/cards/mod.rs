//! The cards: everyone searches them, and administrators change them.

mod browse;
mod edit;
mod effects;
mod faults;
mod import;
mod query;
mod reading;
mod resolve;
mod transact;

pub use super::model::{
    Batch, Changes, Comparison, ENGLISH, EffectRule, Entry, Figure, Found, Listing, Patch, Query,
    Search, Snapshot, Stats, Term, Text, search_key,
};
pub use browse::{Detail, languages, search, show, stats};
pub use edit::{CardEdit, add, edit, remove};
pub use effects::{define_effect, effects, remove_effect};
pub use import::{Tally, fetch, import};
pub use reading::Evidence;

pub(super) use browse::with_effect_ids;
pub(super) use resolve::{NameMatch, resolve};
