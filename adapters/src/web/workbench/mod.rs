//! The tools that need no account. Each keeps its state in the address.
//!
//! A `page` prepares its fields, draws controls from them, and fills its question's request from
//! them. `tool` asks the question and shows the answer. `kept` holds what is too long for an
//! address, and `files` and `saving` bring files in and out. The other modules are pages, or controls
//! that several pages share.

mod attack;
mod balance;
mod character;
mod check;
mod d20;
mod duel;
mod files;
mod gear;
mod kept;
mod page;
mod roll;
mod rows;
mod rule;
mod saving;
mod script;
mod strike;
mod tables;
mod timeline;
mod tool;
mod tune;

use oddsmith_application::{Error, Result};

use super::visit::{Reply, Visit};
use page::Page;

const PAGES: &[Page] = &[
    attack::PAGE,
    balance::PAGE,
    character::PAGE,
    check::PAGE,
    duel::PAGE,
    roll::PAGE,
    script::PAGE,
    strike::PAGE,
    timeline::PAGE,
    tune::PAGE,
];

fn page_at(path: &str) -> Result<&'static Page> {
    let page = PAGES.iter().find(|page| page.path == path);
    page.ok_or_else(|| Error::NotFound("the workbench has no such page".to_owned()))
}

pub(super) async fn show(visit: &Visit) -> Result<Reply> {
    page_at(&visit.path)?.serve(visit).await
}

/// Saves a file of the page that the form was on.
pub(super) async fn save(visit: &Visit) -> Result<Reply> {
    saving::save(page_at(visit.fields.text(files::PAGE))?, visit).await
}

/// The page that the form was on, as it was filled in.
pub(super) async fn unsaved(visit: &Visit) -> Result<Reply> {
    let page = page_at(visit.fields.text(files::PAGE))?;
    (page.draw)(&page.open(visit).await?)
}
