//! The values that pass between the use cases and their ports.
//!
//! They lie below both, so that a port never depends on a use case. Each is exported by the module
//! of the use cases that it belongs to.

mod account;
mod banlist;
mod batch;
mod comparison;
mod deck;
mod effect;
mod entry;
mod kept_format;
mod list;
mod patch;
mod plan;
mod query;
mod reference;
mod saved_file;
mod search;
mod selection;
mod snapshot;
mod sort;
mod vocabulary;

pub use account::{Account, Actor, Role};
pub use banlist::Summary;
pub use batch::{Batch, Listing, Origin};
pub use comparison::Comparison;
pub use deck::{DeckRecord, Saved};
pub use effect::EffectRule;
pub(super) use effect::replace_with_effect_ids;
pub use entry::{ENGLISH, Entry, Text};
pub use kept_format::KeptFormat;
pub use list::ListRecord;
pub use patch::Patch;
pub(super) use patch::text_field;
pub use plan::{Going, SidingPlan};
pub use query::{Figure, Query, Term, search_key};
pub use reference::Reference;
pub use saved_file::{FileDraft, FileKind, Filed, Quota, SavedFile};
pub use search::{Found, Search, Stats};
pub use selection::Selection;
pub use snapshot::{Changes, Snapshot};
pub use sort::{Sort, SortKey};
pub(super) use vocabulary::{Vocabulary, given_name};
