//! A player's decks, each as a whole.

use maud::{Markup, html};
use oddsmith_application::library::decks::{self, DeckRecord};
use oddsmith_application::{Error, Problems, Result, names};

use super::links::deck_url;
use crate::files::book::Book;
use crate::files::decks::{self as deck_files, DeckFormat};
use crate::report::decks::sizes;
use crate::report::{self, Format};
use crate::web::controls::file;
use crate::web::downloads::download;
use crate::web::visit::{Reply, Visit, listed, page};

const ACTIONS: [&str; 4] = ["rename", "copy", "clear", "delete"];

pub(in crate::web) async fn list(visit: &Visit) -> Result<Reply> {
    let (library, actor) = visit.member()?;
    let records = decks::list(library, actor).await?;
    let body = html! {
        h1 { "Your decks" }
        @if records.is_empty() {
            p.empty {
                "You have no deck yet. Name one below, import one, or "
                a href="/generate" { "generate one" } "."
            }
        }
        div.tiles { @for record in &records { (tile(record)) } }
        div.pair {
            section.panel { h2 { "A new deck" } (new_deck_form(visit)) }
            section.panel { h2 { "Import a deck" } (import_form(visit)) }
        }
    };
    page("Decks", body)
}

pub(in crate::web) async fn create(visit: &Visit) -> Result<Reply> {
    let (library, actor) = visit.member()?;
    let record = decks::create(library, actor, visit.fields.text("name")).await?;
    Ok(Reply::Redirect(deck_url(&record.name)))
}

pub(in crate::web) async fn import(visit: &Visit) -> Result<Reply> {
    let (library, actor) = visit.member()?;
    let fields = &visit.fields;
    let mut problems = Problems::default();
    let mut files = Vec::new();
    for upload in fields.files("file") {
        files.extend(problems.keep(Book::read(&upload.name, &upload.bytes, None, None)));
    }
    if let Some(pasted) = fields.get("list") {
        files.extend(problems.keep(Book::read("Pasted deck", pasted.as_bytes(), None, None)));
    }
    let mut lists = Vec::new();
    for file in &files {
        lists.extend(problems.keep(deck_files::parse_book(file)));
    }
    problems.check()?;
    if lists.is_empty() {
        return Err(Error::invalid("choose a file, or paste a list"));
    }
    let mut options = decks::ImportOptions::default();
    (options.name, options.sort) = (fields.owned("called"), true);
    let imported = decks::import_all(library, actor, &lists, &options, &visit.language).await?;
    if let ([only], []) = (&imported.decks[..], &imported.notes[..]) {
        return Ok(Reply::Redirect(deck_url(&only.record.name)));
    }
    let body = html! {
        h1 { "Imported " (names::counted(imported.decks.len(), "deck")) }
        div.tiles { @for view in &imported.decks { (tile(&view.record)) } }
        div.note role="status" { (listed(&imported.notes)) }
    };
    page("Imported", body)
}

pub(in crate::web) async fn manage(visit: &Visit) -> Result<Reply> {
    let (library, actor) = visit.member()?;
    let deck = visit.fields.text("deck");
    let new_name = visit.fields.text("name");
    let record = match visit.fields.text("action") {
        "rename" => decks::rename(library, actor, deck, new_name).await?,
        "copy" => decks::copy(library, actor, deck, new_name).await?,
        "clear" => decks::clear(library, actor, deck).await?,
        "delete" => {
            decks::delete(library, actor, deck).await?;
            return Ok(Reply::Redirect("/decks".to_owned()));
        }
        other => return Err(Error::invalid(names::unknown("action", other, ACTIONS))),
    };
    Ok(Reply::Redirect(deck_url(&record.name)))
}

pub(in crate::web) async fn export(visit: &Visit) -> Result<Reply> {
    let (library, actor) = visit.member()?;
    let view = decks::show(library, actor, visit.fields.text("deck"), &visit.language).await?;
    let format_name = visit.fields.get("format").unwrap_or("ydk");
    if format_name == Format::Json.extension() {
        let name = format!("{}.{format_name}", view.record.name);
        return download(report::deck_export(&view, DeckFormat::Ydk), Format::Json, &name);
    }
    let format = names::choose("format", format_name, DeckFormat::ALL, DeckFormat::id)?;
    Ok(Reply::File {
        kind: "text/plain; charset=utf-8",
        save_as: Some(format!("{}.{}", view.record.name, format.extension())),
        bytes: format.write(&view).into_bytes(),
    })
}

fn tile(record: &DeckRecord) -> Markup {
    html! {
        a.panel href=(deck_url(&record.name)) {
            strong { (record.name) }
            span.note { (sizes(&record.deck)) }
            @if !record.format.is_basic() { span.note { "Held to " (record.format) } }
        }
    }
}

fn new_deck_form(visit: &Visit) -> Markup {
    let controls = html! {
        (visit.fields.input("name", "Name", ""))
        button { "Create the deck" }
    };
    visit.post("/decks/new", controls)
}

fn import_form(visit: &Visit) -> Markup {
    let fields = &visit.fields;
    let controls = html! {
        (file("file", "Files: .ydk, text, CSV, XML, JSON or a workbook", true))
        (fields.area("list", "or a ydke:// link, or a list", 3, "3 Blue-Eyes White Dragon"))
        (fields.input("called", "Name", "as the file"))
        button { "Import the deck" }
    };
    visit.upload("/decks/import", controls)
}
