//! Decks as players share them: `.ydk`, `ydke://` links, lists of names, tables, XML and JSON.
//!
//! A file's content tells its format. Each reader gives a `DeckList`, whose lines may be read in
//! several ways until the library has been asked, and whose notes say what was not used. The same
//! readers take a collection, which is a far longer list.

mod card_line;
mod export;
mod heading;
mod json;
mod kept;
mod lines;
mod link;
mod list;
mod many;
mod read;
mod row;
mod sheet;
mod table;
mod xml;

pub(crate) use card_line::UNKNOWN_CARD;
pub use export::DeckFormat;
pub(crate) use export::on_one_line;
pub use link::{is_link, link};
#[doc(hidden)]
pub use read::parse_lists_or_collection;
pub use read::{expand_folders, parse, read_all, read_collection, read_lists};
#[cfg(feature = "web")]
pub(crate) use read::{parse_book, parse_collection};
