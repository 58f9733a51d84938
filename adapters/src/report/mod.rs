//! What commands show: each result is built once, as a page to read and as data for programs.
//!
//! What a report says is kept apart from how it is drawn:
//!
//! - `model/` is what any report is made of, as plain data: a page, JSON and a sheet.
//! - `subjects/` turns each result into that data, and knows no output format.
//! - `draw/` writes that data in each output format, and knows no game.
//!
//! So a new report is a function in `subjects/` that returns a [`Report`]. A new output format is
//! a file in `draw/`, and a variant of [`Format`] with its arm in the one `match` in `format.rs`.

mod draw;
mod format;
mod model;
#[expect(clippy::module_inception, reason = "the file is named for its one type")]
mod report;
mod subjects;

pub use crate::printable::printable;
pub use draw::terminal::Terminal;
pub use format::Format;
pub use report::Report;

pub use subjects::combat::attack::{attack_odds, attack_roll};
pub use subjects::combat::balance::{BalanceView, GridLayout, balance};
pub use subjects::combat::duel::{duel_odds, duel_record};
pub use subjects::combat::tune::tuning;
pub use subjects::content::{content_entry, content_files, content_list, validation};
pub use subjects::library::accounts::{account_changed, accounts};
pub use subjects::library::banlists::banlists;
pub use subjects::library::bridges::deck_bridges;
pub use subjects::library::card_pool::{card_import, card_stats, effect_changed, effects};
pub use subjects::library::cards::{card, card_removed};
pub use subjects::library::collection::{
    collection, collection_changed, collection_cleared, collection_export, collection_exported,
    collection_import, deck_and_missing, shopping_list,
};
pub use subjects::library::deck_check::deck_check;
pub use subjects::library::deck_sheet::{Entrant, deck_sheet};
pub use subjects::library::decks::{
    deck, deck_changed, deck_export, deck_format, deck_list, deck_verdict, decks_imported,
};
pub use subjects::library::design::design;
pub use subjects::library::hands::{hand, hand_advice, hand_odds, played_hand};
pub use subjects::library::lists::{
    archetype_lists, lists, lists_forgotten, lists_learnt, lists_packed,
};
pub use subjects::library::search::card_search;
pub use subjects::library::siding::{deck_comparison, plan_list, plan_outcome};
pub use subjects::library::strategies::{strategies, strategy};
pub use subjects::library::suggestions::suggestions;
pub use subjects::script::{script_odds, script_run};
pub use subjects::script_tuning::script_tuning;
pub use subjects::tabletop::character::character;
pub use subjects::tabletop::check::{check_odds, check_roll};
pub use subjects::tabletop::dice::{dice_odds, dice_rolls};
pub use subjects::tabletop::save::{save_odds, save_roll};
pub use subjects::tabletop::strike::{strike_odds, strike_roll};
pub use subjects::timeline::deaths::timeline_deaths;
pub use subjects::timeline::played::timeline;
pub use subjects::timeline::variants::timeline_variants;

pub(crate) use model::FrozenJson;
pub(crate) use subjects::combat::balance::Search;
pub(crate) use subjects::script::name as script_name;
pub(crate) use subjects::sweep::{Extent, Rivalry, Swept, Topic, sweep};
pub(crate) use subjects::tabletop::character::RoundScript;
pub(crate) use subjects::tabletop::check::check_odds_and_tiers;
pub(crate) use subjects::tabletop::dice::{total_odds, total_rolls};
pub(crate) use subjects::tabletop::strike::strike_roll_until_down;

// The web app's own pages borrow the style of reports, and their words for cards and decks.
#[cfg(feature = "web")]
pub(crate) use {
    draw::{html, svg::charts},
    subjects::library::collection::{size_of, size_text},
    subjects::library::{abilities, cards, decks, plans, search, strategies},
    subjects::library::{deck_check as findings, design as designs, suggestions as suggested},
    subjects::odds::percent,
};
