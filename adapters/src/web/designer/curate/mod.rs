//! An administrator's changes to cards, languages and banlists.

mod card;
mod import;

pub(in crate::web) use card::{form, remove, save};
pub(in crate::web) use import::{
    import_banlists, import_cards, imports, remove_banlist, remove_language,
};
