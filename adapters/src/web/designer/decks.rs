//! A player's decks, each as a whole.

use maud::{Markup, html};
use oddsmith_application::library::decks;
use oddsmith_application::{Error, Result, names};

use super::links::deck_url;
use crate::files::TextFile;
use crate::files::decks::{self as deck_files, DeckFormat};
use crate::report::decks::sizes;
use crate::web::controls::file;
use crate::web::visit::{Reply, Visit, page};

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
        div.tiles {
            @for record in &records {
                a.panel href=(deck_url(&record.name)) {
                    strong { (record.name) }
                    span.note { (sizes(&record.deck)) }
                }
            }
        }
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
    let file = if let Some(upload) = fields.files("file").next() {
        upload.text()?
    } else if let Some(pasted) = fields.get("list") {
        TextFile::decode("Pasted deck", pasted.as_bytes())?
    } else {
        return Err(Error::invalid("choose a file, or paste a list"));
    };
    let list = deck_files::parse(&file)?;
    let sort_sections = true;
    let record = decks::import(library, actor, &list, fields.get("called"), sort_sections).await?;
    Ok(Reply::Redirect(deck_url(&record.name)))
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
    let format = names::choose("format", format_name, DeckFormat::ALL, DeckFormat::id)?;
    Ok(Reply::File {
        kind: "text/plain; charset=utf-8",
        save_as: Some(format!("{}.{}", view.record.name, format.extension())),
        bytes: format.write(&view).into_bytes(),
    })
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
        (file("file", "A .ydk or text file", false))
        (fields.area("list", "or a ydke:// link, or a list", 3, "3 Blue-Eyes White Dragon"))
        (fields.input("called", "Name", "as the file"))
        button { "Import the deck" }
    };
    visit.upload("/decks/import", controls)
}
