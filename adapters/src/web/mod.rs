//! The web app: pages rendered on the server, over the same use cases as the command line.
//!
//! `routes` lists every address with who may use it. `gate` makes a request a `Visit`, which
//! `admission` checks, and a page of `designer` or `workbench` answers on a thread of its `lanes`.
//! A page that stores anything answers with a `Change`, which is entered in the `ledger`.

mod account;
mod admission;
mod advice;
mod app;
mod asking;
mod assets;
mod change;
mod controls;
mod designer;
mod downloads;
mod fields;
mod files;
mod forms;
mod gate;
mod home;
mod lanes;
mod language;
mod layout;
mod ledger;
mod limits;
mod navigation;
mod origin;
mod recent;
mod refusal;
mod routes;
mod server;
mod throttle;
mod token;
mod undo;
mod visit;
mod workbench;

pub use app::Settings;
pub use server::Server;
