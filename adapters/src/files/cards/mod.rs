//! Files of cards: EDOPro's `.cdb` and `strings.conf`, and YGOPRODeck's JSON and CSV.
//!
//! `read` tells the format by a file's content, and hands it to that format's module.

mod api;
mod api_card;
mod batch;
mod cdb;
mod read;
mod setnames;

pub use read::{parse, read_all};

pub(crate) use api::from_json;
pub(crate) use read::MAX_BYTES;
