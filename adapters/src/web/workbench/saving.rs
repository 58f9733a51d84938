//! Saving a page's character, script or table to the account.

use oddsmith_application::library::files::{FileDraft, FileKind, SavedFile};
use oddsmith_application::{Error, Result, names};

use super::files::{OPENED, SAVE};
use super::page::Page;
use super::tool::Tool;
use super::{character, script};
use crate::web::change::Change;
use crate::web::files::put;
use crate::web::visit::{Reply, Visit};

pub(super) async fn save(page: &Page, visit: &Visit) -> Result<Reply> {
    let mut tool = page.open(visit).await?;
    if let Some(fault) = tool.fault {
        return Err(fault);
    }
    let (seen, what) = visit.fields.text(SAVE).split_once(':').unwrap_or_default();
    let (kind, name, bytes) = wanted(&tool, what)?;
    let is_it =
        |file: &&SavedFile| file.kind == kind && names::key(&file.name) == names::key(&name);
    let replaces = tool.saved.iter().find(is_it).map(|file| file.revision);
    if replaces.is_some_and(|revision| revision.to_string() != seen) {
        return Err(Error::invalid(format!(
            "your files have another version of {name}, so nothing was saved; \
             choose another name, or press “Replace the saved one”"
        )));
    }

    let (saved, mut undo) = put(visit, FileDraft { kind, name, bytes, replaces }).await?;
    if kind != FileKind::Table {
        tool.fields.set(OPENED, saved.revision.to_string());
        tool.settle().await?;
        undo = undo.shown_wherever(OPENED, saved.revision.to_string());
    }
    undo.to = visit.address();
    let said = format!("The {} {} is saved in your files.", kind.id(), saved.name);
    Ok(Change::new(visit.address(), said).with_undo(undo).into())
}

/// The kind, the name and the contents of the file that the button stands for.
fn wanted(tool: &Tool<'_>, what: &str) -> Result<(FileKind, String, Vec<u8>)> {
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
