//! The cards: everyone searches them, and administrators change them.

mod archetype;
mod browse;
mod edit;
mod effects;
mod faults;
mod import;
mod judged;
mod language_code;
mod naming;
mod near;
mod query;
mod quoted;
mod reading;
mod reread;
mod resolve;
mod resolved;
mod setting;
mod sorting;
mod transact;
mod translations;
mod typed;

pub use super::model::{
    Batch, Changes, Comparison, ENGLISH, EffectRule, Entry, Figure, Found, Listing, Origin, Patch,
    Query, Search, Snapshot, Sort, SortKey, Stats, Term, Text, search_key,
};
pub use browse::{Detail, languages, search, show, stats};
pub use edit::{CardEdit, MonsterField, add, edit, remove};
#[doc(hidden)]
pub use edit::{restore, revise};
pub use effects::{define_effect, effects, remove_effect};
pub use import::{Tally, fetch, import};
pub use language_code::unknown_language;
pub use quoted::{Meaning, Quoted};
pub use reading::{Evidence, Obstacle};
pub use reread::reread;
#[doc(hidden)]
pub use translations::{RemovedLanguage, remove_language, restore_language, texts, translations};

pub(super) use archetype::{Archetypes, find_archetype};
pub(super) use judged::needs_outer_list;
pub(super) use naming::{NameIndex, archetype_called, likeliest, namesakes};
pub(super) use query::{finished_criteria, pointing};
pub(super) use reading::{Plays, Way, read_plays, read_way};
pub(super) use resolve::{NameMatch, resolve};
pub(super) use resolved::{check_limits, resolved};
pub(super) use setting::{Purpose, Setting};
