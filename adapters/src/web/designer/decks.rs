//! A player's decks, each as a whole.

use maud::{Markup, html};
use oddsmith_application::library::decks::{self, DeckList, DeckRecord, DeckView, Imported};
use oddsmith_application::{Error, Problems, Result, names};

use super::choices::{format_choice, format_controls};
use super::links::deck_url;
use super::offers::Offers;
use crate::files::book::Book;
use crate::files::decks::{self as deck_files, DeckFormat};
use crate::report::decks::sizes;
use crate::report::{self, Format};
use crate::web::change::Change;
use crate::web::controls::file;
use crate::web::downloads::download;
use crate::web::visit::{Reply, Visit, listed, page};

pub(in crate::web) async fn list(visit: &Visit) -> Result<Reply> {
    let (library, actor) = visit.member()?;
    let records = decks::list(library, actor).await?;
    let offers = Offers::new(visit, "/decks", visit.query.clone());
    let format = format_controls(visit).await?;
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
            section.panel { h2 { "A new deck" } (new_deck_form(visit, &format)) }
            section.panel { h2 { "Import decks" } (import_form(visit, &format)) }
        }
        @if !actor.is_admin() {
            p.note { "You have " (records.len()) " of the " (decks::QUOTA) " decks that a player may keep." }
        }
        @if !records.is_empty() { (offers.offer("decks", &[], || report::deck_list(&records))) }
    };
    offers.answer("Decks", body)
}

pub(in crate::web) async fn create(visit: &Visit) -> Result<Reply> {
    let (library, actor) = visit.member()?;
    let format = format_choice(visit)?;
    let name = decks::create_in(library, actor, visit.fields.text("name"), &format).await?.name;
    Ok(Change::new(deck_url(&name), format!("Created the deck {name}.")).into())
}

pub(in crate::web) async fn import(visit: &Visit) -> Result<Reply> {
    let (library, actor) = visit.member()?;
    let lists = sent_lists(visit, "Pasted deck", deck_files::parse_book)?;
    let mut options = decks::ImportOptions::default();
    (options.name, options.sort) = (visit.fields.owned("called"), true);
    options.format = format_choice(visit)?;
    options.format.points = visit.fields.number("points")?;
    let Imported { decks, notes, .. } =
        decks::import_all(library, actor, &lists, &options, &visit.language).await?;
    let count = format!("Imported {}", names::counted(decks.len(), "deck"));
    let change = match &decks[..] {
        [only] => {
            let DeckRecord { name, deck, .. } = &only.record;
            Change::new(deck_url(name), format!("Imported {name}: {}.", sizes(deck)))
        }
        _ => Change::new("/decks", format!("{count}.")),
    };
    if decks.len() == 1 && notes.is_empty() {
        return Ok(change.into());
    }
    let details = html! {
        h2 { (count) }
        div.tiles { @for view in &decks { (tile(&view.record)) } }
        div.note { (listed(&notes)) }
    };
    if visit.is_from_a_drawn_form() {
        Ok(change.with_details(details).into())
    } else {
        page("Imported", details)
    }
}

/// The lists of a form's files and of its box, of which there must be one.
pub(super) fn sent_lists(
    visit: &Visit,
    name_of_pasted: &str,
    parse: fn(&Book) -> Result<DeckList>,
) -> Result<Vec<DeckList>> {
    let uploads =
        visit.fields.files("file").map(|upload| (upload.name.as_str(), &upload.bytes[..]));
    let pasted = visit.fields.get("list").map(|text| (name_of_pasted, text.as_bytes()));
    let mut problems = Problems::default();
    let mut lists = Vec::new();
    for (name, bytes) in uploads.chain(pasted) {
        lists.extend(
            problems.keep(Book::read(name, bytes, None, None).and_then(|book| parse(&book))),
        );
    }
    problems.check()?;
    if lists.is_empty() { Err(Error::invalid("choose a file, or paste a list")) } else { Ok(lists) }
}

pub(in crate::web) async fn export(visit: &Visit) -> Result<Reply> {
    let (library, actor) = visit.member()?;
    let view = decks::show(library, actor, visit.fields.text("deck"), &visit.language).await?;
    exported(&view, visit.fields.get("format").unwrap_or("ydk"))
}

/// A deck as a file of the format with this name.
pub(super) fn exported(view: &DeckView, format_name: &str) -> Result<Reply> {
    if format_name == Format::Json.extension() {
        let name = format!("{}.{format_name}", view.record.name);
        return download(report::deck_export(view, DeckFormat::Ydk), Format::Json, &name);
    }
    let format = names::choose("format", format_name, DeckFormat::ALL, DeckFormat::id)?;
    Ok(Reply::File {
        kind: "text/plain; charset=utf-8",
        save_as: Some(format!("{}.{}", view.record.name, format.extension())),
        bytes: format.write(view).into_bytes(),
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

fn new_deck_form(visit: &Visit, format: &Markup) -> Markup {
    let controls = html! {
        (visit.fields.input("name", "Name", ""))
        (format)
        button { "Create the deck" }
    };
    visit.post("/decks/new", controls)
}

fn import_form(visit: &Visit, format: &Markup) -> Markup {
    let fields = &visit.fields;
    let controls = html! {
        (file("file", "Files: .ydk, text, CSV, XML, JSON or a workbook", true))
        (fields.area("list", "or a ydke:// link, or a list", 3, "3 Blue-Eyes White Dragon"))
        (fields.input("called", "Name", "as the file"))
        (format)
        button data-working="Importing" { "Import the deck" }
    };
    visit.upload("/decks/import", controls)
}
