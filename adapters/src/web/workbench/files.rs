//! The files that a page is given: uploaded, opened from the account, or pasted.
//!
//! For a file that has the key `K`, the form may send `K-file` or name `K-saved`. Either is carried
//! out at once. A text then stands in the field `K`. A file that stays whole is kept, and `K-upload`
//! refers to it. So a link never depends on its sender's account.

use maud::{Markup, html};
use oddsmith_application::library::files::{self, FileKind, SavedFile};
use oddsmith_application::{Error, Result, names};

use super::kept;
use super::tool::{KeptUpload, Tool};
use crate::files::InputFile;
use crate::files::text::extension_for;
use crate::web::controls::{file, fold, hidden};
use crate::web::fields::Fields;
use crate::web::limits::MOST_FILE_MIB;

/// The field of a form that saves, which says what page it was on.
pub(super) const PAGE: &str = "page";
/// The field of the button that saves, whose value says what.
pub(super) const SAVE: &str = "keep";
/// The field that has the revision of the account's file that a character or a script came from.
pub(super) const OPENED: &str = "revision";
/// The key of a script's tables, the only one that takes several files.
pub(super) const SCRIPT_TABLES: &str = "table";

const MOST_UPLOADS: usize = 12;

/// What an account saves a file of this key as.
fn kind_of(key: &str) -> Option<FileKind> {
    match key.split('.').next() {
        Some("character") => Some(FileKind::Character),
        Some("script") => Some(FileKind::Script),
        Some("weapons" | "armors" | "lookup" | SCRIPT_TABLES) => Some(FileKind::Table),
        _ => None,
    }
}

fn stays_whole(key: &str) -> bool {
    key == "baseline" || kind_of(key) == Some(FileKind::Table)
}

impl Tool<'_> {
    /// Fetches all that the fields refer to, and takes in the files that come with the request.
    pub(super) async fn gather(&mut self) -> Result<()> {
        let visit = self.visit;
        self.fields.remove(PAGE);
        self.fields.remove(SAVE);
        if let Ok((library, actor)) = visit.member() {
            self.saved = files::list(library, actor).await?;
        }
        let wanted = self.take_ending("-saved");
        let mut gathered = kept::expand(visit, &mut self.fields).await;
        for (key, reference) in self.take_ending("-upload") {
            let (digest, name) = reference.split_once(':').unwrap_or((&reference, "table"));
            let fetched = kept::fetch(visit, digest, name).await;
            let held = fetched.and_then(|bytes| self.hold(&key, digest, name, bytes));
            gathered = gathered.and(held);
        }
        for upload in std::mem::take(&mut self.fields.uploads) {
            let key = upload.field.trim_end_matches("-file");
            gathered = gathered.and(self.take_in(key, &upload.name, upload.bytes.into()).await);
        }
        for (key, name) in wanted {
            gathered = gathered.and(self.open_saved(&key, &name).await);
        }
        for KeptUpload { key, reference, .. } in &self.uploads {
            self.fields.push(&format!("{key}-upload"), reference);
        }
        gathered
    }

    /// Removes the fields whose keys have this ending, and gives those that are not blank.
    fn take_ending(&mut self, ending: &str) -> Vec<(String, String)> {
        let taken = self.fields.pairs.extract_if(.., |(key, _)| key.ends_with(ending));
        let given = taken.filter(|(_, value)| !value.is_empty());
        given.map(|(key, value)| (key[..key.len() - ending.len()].to_owned(), value)).collect()
    }

    async fn open_saved(&mut self, key: &str, name: &str) -> Result<()> {
        let (library, actor) = self.visit.member()?;
        let kind = kind_of(key).ok_or_else(|| Error::invalid("no saved file goes there"))?;
        let (saved, bytes) = files::open(library, actor, kind, name).await?;
        self.take_in(key, &saved.name, bytes).await?;
        if self.is_edited_here(key) {
            self.fields.set("name", saved.name);
            self.fields.set(OPENED, saved.revision.to_string());
        }
        Ok(())
    }

    /// Whether this is the page that edits files of this key.
    fn is_edited_here(&self, key: &str) -> bool {
        self.path.strip_prefix('/') == Some(key)
    }

    async fn take_in(&mut self, key: &str, name: &str, bytes: Vec<u8>) -> Result<()> {
        if stays_whole(key) {
            let digest = kept::keep(self.visit, &bytes).await?;
            self.fields.remove(key);
            if self.upload(key).is_some() {
                self.fields.remove(&format!("{key}-sheet"));
            }
            return self.hold(key, &digest, name, bytes);
        }
        let text = InputFile::new(name, bytes).decode()?;
        if text.text.trim().is_empty() {
            return Err(text.problem(None, "the file is empty").into());
        }
        if self.is_edited_here(key) {
            self.fields.set("name", text.stem());
            self.fields.remove(OPENED);
        }
        self.fields.set(key, text.text);
        Ok(())
    }

    /// Adds a file, in the place of the one that it replaces.
    fn hold(&mut self, key: &str, digest: &str, name: &str, bytes: Vec<u8>) -> Result<()> {
        let stays =
            |old: &KeptUpload| old.key != key || (key == SCRIPT_TABLES && old.file.name() != name);
        self.uploads.retain(stays);
        let held: usize = self.uploads.iter().map(|upload| upload.file.bytes().len()).sum();
        if self.uploads.len() == MOST_UPLOADS || held + bytes.len() > MOST_FILE_MIB << 20 {
            let limit = format!("a page takes {MOST_UPLOADS} files, of {MOST_FILE_MIB} MiB in all");
            return Err(Error::TooLarge(limit));
        }
        let (key, reference) = (key.to_owned(), format!("{digest}:{name}"));
        self.uploads.push(KeptUpload { key, reference, file: InputFile::new(name, bytes) });
        Ok(())
    }

    pub(super) fn uploads_of(&self, key: &str) -> impl Iterator<Item = &KeptUpload> {
        self.uploads.iter().filter(move |upload| upload.key == key)
    }

    pub(super) fn upload(&self, key: &str) -> Option<&InputFile> {
        self.uploads.iter().find(|upload| upload.key == key).map(|upload| &upload.file)
    }

    /// The file that was uploaded or pasted for this key, with the sheet that was chosen in it.
    pub(super) fn file(&self, key: &str, extension: &str) -> Result<Option<InputFile>> {
        let file = match (self.upload(key), self.fields.pasted(key, extension)) {
            (Some(upload), Some(_)) => {
                let name = upload.name();
                return Err(Error::invalid(format!("give {name} or a pasted text, not both")));
            }
            (upload, pasted) => upload.cloned().or(pasted),
        };
        Ok(file.map(|file| file.with_sheet(self.fields.get(&format!("{key}-sheet")))))
    }

    /// The ways to give a file for this key, but for pasting it.
    pub(super) fn file_controls(&self, key: &str, label: &str) -> Markup {
        let kind = kind_of(key);
        let saved: Vec<_> = self.saved.iter().filter(|file| Some(file.kind) == kind).collect();
        let buttons = html! {
            @for file in &saved {
                button.chip name={ (key) "-saved" } value=(file.name) { (file.name) }
            }
        };
        html! {
            @for KeptUpload { reference, file, .. } in self.uploads_of(key) {
                div.wide.controls id={ "upload-" (key) "-" (reference) } {
                    label.tick {
                        input type="checkbox" name={ (key) "-upload" } value=(reference) checked;
                        "Use " (file.name())
                    }
                    @if let Some(kind) = kind { (self.save_button(kind, file.name(), reference)) }
                }
            }
            (file(&format!("{key}-file"), label, key == SCRIPT_TABLES))
            @if let Some(kind) = kind.filter(|_| !saved.is_empty()) {
                (fold(&format!("Your saved {}s", kind.id()), false, buttons))
            }
        }
    }

    /// A button that saves `what` under `name`, after logging in if need be. Its value has the revision
    /// of the file that it replaces, and it says so unless that is the one that the page opened.
    fn save_button(&self, kind: FileKind, name: &str, what: &str) -> Markup {
        let is_it =
            |file: &&SavedFile| file.kind == kind && names::key(&file.name) == names::key(name);
        let old = self.saved.iter().find(is_it).map_or(String::new(), |it| it.revision.to_string());
        let is_another = !old.is_empty() && self.fields.get(OPENED) != Some(&old);
        html! {
            (hidden(PAGE, self.path))
            button.quiet.danger[is_another] formaction="/files/save" name=(SAVE) value={ (old) ":" (what) } {
                @if is_another { "Replace the saved one" } @else { "Save to my files" }
            }
        }
    }

    /// The same for the character or the script that the page edits.
    pub(super) fn save_controls(&self, kind: FileKind, name: &str) -> Markup {
        html! { (self.fields.hidden(&[OPENED])) (self.save_button(kind, name, kind.id())) }
    }
}

impl Fields {
    /// The text of a box, as a file that has this extension unless it is JSON.
    pub(super) fn pasted(&self, key: &str, extension: &str) -> Option<InputFile> {
        let name = format!("{key}.{}", extension_for(self.get(key)?.as_bytes(), extension));
        // Untrimmed, so that the lines of messages are those of the box.
        Some(InputFile::new(&name, self.raw(key)?))
    }
}
