//! The JSON API: each question of the workbench at `/api/NAME`.
//!
//! It stores nothing and knows no account, so it reads no cookie and needs no token.

mod answer;
mod errors;
mod openapi;
mod page;

pub(super) use answer::{answer, has};
pub(super) use errors::refused;
pub(super) use openapi::PREFIX;
pub(super) use page::page;
