//! The library in one SQLite file, which several processes may use at once.
//!
//! `store` holds the connections and runs each call as one transaction. `schema` opens the file,
//! with `backup`, `migrations` and `reread` if it is an older one, and `read_only` if need be.
//!
//! `accounts`, `banlists`, `cards`, `collections`, `decks`, `files`, `links`, `lists`, `sessions`
//! and `strategies` each implement one port of the application. The rest serve `cards`: `facts` is a
//! card as JSON, within which `abilities` and `packing` keep what was read from its text short.
//! `card_rows` reads and writes its rows, and `decoding` reads many at once. `criteria` is what it
//! is searched by, and `search` turns a query into SQL.

mod abilities;
mod accounts;
mod answering;
mod backup;
mod banlists;
mod card_rows;
mod cards;
mod collections;
mod criteria;
mod decks;
mod decoding;
mod effort;
mod facts;
mod files;
mod links;
mod lists;
mod migrations;
mod packing;
mod read_only;
mod reread;
mod schema;
mod search;
mod sessions;
mod sql;
mod store;
mod strategies;

pub use facts::built_in_effects;
pub use store::Store;
