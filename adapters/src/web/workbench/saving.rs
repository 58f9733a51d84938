//! Saving a page's character, script or table to the account.

use oddsmith_application::library::files::{self, FileDraft, FileKind};
use oddsmith_application::{Error, Result, names};

use super::files::{OPENED, SAVE};
use super::page::Page;
use super::tool::Tool;
use super::{character, script};
use crate::web::change::Change;
use crate::web::files::put;
use crate::web::visit::{Reply, Visit};

pub(super) async fn save(page: &Page, visit: &Visit) -> Result<Reply> {
    let (library, actor) = visit.member()?;
    let mut tool = page.open(visit).await?;
    if let Some(fault) = tool.fault {
        return Err(fault);
    }
    let (kind, name, bytes) = wanted(&tool)?;
    // Under another name it is a new file, and so is one from another player's link.
    let is_it = |other: &str| names::key(other) == names::key(&name);
    let is_opened = kind != FileKind::Table
        && tool.fields.get(OPENED[0]).is_some_and(is_it)
        && files::list(library, actor).await?.iter().any(|it| it.kind == kind && is_it(&it.name));
    let replaces = tool.fields.number(OPENED[1])?.filter(|_| is_opened);

    let (saved, undo) = put(visit, FileDraft { kind, name, bytes, replaces }).await?;
    if kind != FileKind::Table {
        tool.fields.set(OPENED[0], saved.name.clone());
        tool.fields.set(OPENED[1], saved.revision.to_string());
        tool.settle().await?;
    }
    let said = format!("The {} {} is saved in your files.", kind.id(), saved.name);
    Ok(Change::new(visit.address(), said).with_undo(undo).into())
}

/// The kind, the name and the contents of the file that the button stands for.
fn wanted(tool: &Tool<'_>) -> Result<(FileKind, String, Vec<u8>)> {
    let what = tool.visit.fields.text(SAVE);
    let (kind, (name, text)) = if what == FileKind::Character.id() {
        (FileKind::Character, character::to_save(tool)?)
    } else if what == FileKind::Script.id() {
        (FileKind::Script, script::to_save(tool)?)
    } else {
        let upload = tool.uploads.iter().find(|upload| upload.reference == what);
        let file = &upload.ok_or_else(|| Error::invalid("this page has no such file"))?.file;
        return Ok((FileKind::Table, file.name().to_owned(), file.bytes().to_vec()));
    };
    Ok((kind, name, text.into_bytes()))
}
