//! The web app: pages rendered on the server, over the same use cases as the command line.
//!
//! `routes` lists every address with who may use it. `gate` makes a request a `Visit`, which
//! `admission` checks, and a page of `designer` or `workbench` answers on a thread of its `lanes`.
//! A page that stores anything answers with a `Change`, which is entered in the `ledger`.
//! The `api` asks the workbench's questions too, in the same lanes and within the same `limits`.

mod account;
mod admission;
mod advice;
mod allocator;
mod api;
mod app;
mod asking;
mod assets;
mod bodies;
mod change;
mod connections;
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
mod room;
mod routes;
mod server;
mod signals;
mod throttle;
mod token;
mod turns;
mod undo;
mod visit;
mod workbench;

pub use app::Settings;
pub use server::Server;
