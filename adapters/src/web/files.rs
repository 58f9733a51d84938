//! The characters, scripts and tables of an account.

use maud::{Markup, html};
use oddsmith_application::library::files::{
    self, FileDraft, FileKind, LARGEST_FILE, QUOTA, SavedFile,
};
use oddsmith_application::{Error, Result, names};

use super::change::{Change, Undo};
use super::controls::{file, hidden, in_words};
use super::fields::{Upload, url};
use super::visit::{Reply, Visit, page};
use crate::files::{CharacterFile, InputFile};

const PATH: &str = "/files";

pub(super) async fn list(visit: &Visit) -> Result<Reply> {
    let (library, actor) = visit.member()?;
    let all = files::list(library, actor).await?;
    let used: usize = all.iter().map(|file| file.size).sum();
    let upload = html! {
        (file("file", "A character (.toml, .json), a script (.odds) or a table", false))
        (visit.fields.tick("replace", "Replace one of that name"))
        button { "Upload" }
    };
    let body = html! {
        h1 { "Files" }
        p.note {
            "You keep " (all.len()) " of " (QUOTA.files) " files, and " (size(used)) " of "
            (size(QUOTA.bytes)) ". One file may have " (size(LARGEST_FILE)) "."
        }
        div.pair {
            div { @for &kind in FileKind::ALL { (of_kind(visit, kind, &all)) } }
            section.panel { h2 { "Upload a file" } (visit.upload(PATH, upload)) }
        }
    };
    page("Files", body)
}

fn of_kind(visit: &Visit, kind: FileKind, all: &[SavedFile]) -> Markup {
    let files: Vec<_> = all.iter().filter(|file| file.kind == kind).collect();
    html! {
        section.panel {
            h2 { (in_words(kind.id())) "s" }
            @if files.is_empty() { p.note { "You have saved none yet." } }
            ul.rows { @for file in files { (row(visit, file)) } }
        }
    }
}

fn row(visit: &Visit, SavedFile { kind, name, revision, size: bytes }: &SavedFile) -> Markup {
    let uses: &[_] = match kind {
        FileKind::Character => {
            &[("Open", "/character", "character-saved"), ("Strike", "/strike", "character-saved")]
        }
        FileKind::Script => &[("Open", "/script", "script-saved")],
        FileKind::Table => &[
            ("As weapons", "/balance", "weapons-saved"),
            ("As armours", "/balance", "armors-saved"),
        ],
    };
    let delete = html! {
        (hidden("kind", kind.id())) (hidden("name", name)) (hidden("revision", revision))
        button.danger aria-label={ "Delete " (name) } { "×" }
    };
    html! {
        li.wraps id={ "file-" (revision) } {
            span { (name) small { (size(*bytes)) } }
            @for &(label, path, key) in uses {
                a.chip href=(url(path, [(key, name.as_str())])) aria-label={ (label) ": " (name) } {
                    (label)
                }
            }
            a.chip href=(url("/file", [("kind", kind.id()), ("name", name)]))
                aria-label={ "Download " (name) } { "Download" }
            (visit.post("/files/delete", delete))
        }
    }
}

fn size(bytes: usize) -> String {
    match bytes.div_ceil(1 << 10) {
        kib @ ..1024 => format!("{kib} KiB"),
        kib => format!("{} MiB", (kib as f64 / 102.4).round() / 10.0),
    }
}

fn kind(visit: &Visit) -> Result<FileKind> {
    names::choose("kind", visit.fields.text("kind"), FileKind::ALL, FileKind::id)
}

pub(super) async fn download(visit: &Visit) -> Result<Reply> {
    let (library, actor) = visit.member()?;
    let (file, bytes) =
        files::open(library, actor, kind(visit)?, visit.fields.text("name")).await?;
    let extension = match file.kind {
        FileKind::Character if bytes.trim_ascii_start().starts_with(b"{") => ".json",
        FileKind::Character => ".toml",
        FileKind::Script => ".odds",
        FileKind::Table => "",
    };
    let save_as = Some(file.name + extension);
    Ok(Reply::File { kind: "application/octet-stream", save_as, bytes })
}

pub(super) async fn upload(visit: &Visit) -> Result<Reply> {
    let (library, actor) = visit.member()?;
    let [upload] = &visit.fields.uploads[..] else { return Err(Error::invalid("choose one file")) };
    let (kind, name) = recognise(upload)?;
    let all = files::list(library, actor).await?;
    let old = all.iter().find(|it| it.kind == kind && names::key(&it.name) == names::key(&name));
    let replaces = old.filter(|_| visit.fields.has("replace")).map(|old| old.revision);
    let draft = FileDraft { kind, name, bytes: upload.bytes.to_vec(), replaces };
    let (saved, undo) = put(visit, draft).await?;
    let said = format!("The {} {} is saved.", kind.id(), saved.name);
    Ok(Change::new(PATH, said).with_undo(undo).into())
}

/// What a file holds, and the name to keep it under. A file that no page could open is refused.
fn recognise(upload: &Upload) -> Result<(FileKind, String)> {
    let file = InputFile::new(&upload.name, upload.bytes.to_vec());
    if upload.bytes.trim_ascii().is_empty() {
        return Err(Error::invalid(format!("{} is empty", names::shortened(&upload.name))));
    }
    let extension = upload.name.rsplit_once('.').map_or("", |(_, extension)| extension);
    match extension.to_lowercase().as_str() {
        "odds" => Ok((FileKind::Script, file.decode()?.stem())),
        // A list in JSON is a table, and an object a character.
        "toml" | "json" if !file.decode()?.text.trim_start().starts_with('[') => {
            Ok((FileKind::Character, CharacterFile::parse(file.decode()?)?.choices().name.clone()))
        }
        _ => file.book().map(|_| (FileKind::Table, upload.name.clone())),
    }
}

/// Saves a file. Undoing that brings back the one that it replaced, or else deletes it.
pub(super) async fn put(visit: &Visit, draft: FileDraft) -> Result<(SavedFile, Undo)> {
    let (library, actor) = visit.member()?;
    let old = match draft.replaces {
        Some(_) => Some(files::open(library, actor, draft.kind, &draft.name).await?.1),
        None => None,
    };
    let saved = files::save(library, actor, draft).await?;
    let (weight, file) = (old.as_ref().map_or(0, Vec::len), saved.clone());
    let undo = Undo::new(PATH, weight, move |library, actor| {
        let (SavedFile { kind, name, revision, .. }, old) = (file.clone(), old.clone());
        async move {
            let Some(bytes) = old else {
                return files::delete(&library, &actor, kind, &name, revision).await.map(drop);
            };
            let draft = FileDraft { kind, name, bytes, replaces: Some(revision) };
            files::save(&library, &actor, draft).await.map(drop)
        }
    });
    Ok((saved, undo))
}

pub(super) async fn delete(visit: &Visit) -> Result<Reply> {
    let (library, actor) = visit.member()?;
    let (kind, name) = (kind(visit)?, visit.fields.text("name"));
    let seen = visit.fields.required("revision", "the revision of the file")?;
    let draft = files::delete(library, actor, kind, name, seen).await?;
    let said = format!("The {} {} is deleted.", kind.id(), draft.name);
    let undo = Undo::new(PATH, draft.bytes.len(), move |library, actor| {
        let draft = draft.clone();
        async move { files::save(&library, &actor, draft).await.map(drop) }
    });
    Ok(Change::new(PATH, said).with_undo(undo).into())
}
