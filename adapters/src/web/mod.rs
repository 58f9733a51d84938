//! The web app: pages rendered on the server, over the same use cases as the command line.
//!
//! `routes` lists every address with who may use it. `gate` checks a request and makes it a
//! `Visit`, which a page of `designer` or `workbench` answers on a thread of its `lanes`.

mod account;
mod advice;
mod app;
mod controls;
mod designer;
mod downloads;
mod fields;
mod forms;
mod gate;
mod home;
mod lanes;
mod layout;
mod navigation;
mod origin;
mod refusal;
mod routes;
mod server;
mod throttle;
mod token;
mod visit;
mod workbench;

pub use app::Settings;
pub use server::Server;
