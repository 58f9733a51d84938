//! A player's decks, each as a whole.

use maud::html;
use oddsmith_application::library::decks;
use oddsmith_application::{Error, Result, names};

use super::deck_url;
use crate::files::TextFile;
use crate::files::decks::{self as deck_files, DeckFormat};
use crate::report::decks::sizes;
use crate::web::controls::file;
use crate::web::visit::{Reply, Visit, page};

pub(in crate::web) async fn list(visit: &Visit) -> Result<Reply> {
    let ((library, actor), fields) = (visit.member()?, &visit.fields);
    let own = decks::list(library, actor).await?;
    page(
        "Decks",
        html! {
            h1 { "Your decks" }
            @if own.is_empty() { p.empty { "You have no deck yet. Name one below, import one, or " a href="/generate" { "generate one" } "." } }
            div.tiles { @for deck in &own { a.panel href=(deck_url(&deck.name)) { strong { (deck.name) } span.note { (sizes(&deck.deck)) } } } }
            div.pair {
                section.panel { h2 { "A new deck" } (visit.post("/decks/new", html! { (fields.input("name", "Name", "")) button { "Create the deck" } })) }
                section.panel { h2 { "Import a deck" }
                    (visit.upload("/decks/import", html! {
                        (file("file", "A .ydk or text file", false)) (fields.area("list", "or a ydke:// link, or a list", 3, "3 Blue-Eyes White Dragon"))
                        (fields.input("called", "Name", "as the file")) button { "Import the deck" }
                    }))
                }
            }
        },
    )
}

pub(in crate::web) async fn create(visit: &Visit) -> Result<Reply> {
    let (library, actor) = visit.member()?;
    Ok(Reply::Redirect(deck_url(
        &decks::create(library, actor, visit.fields.text("name")).await?.name,
    )))
}

pub(in crate::web) async fn import(visit: &Visit) -> Result<Reply> {
    let ((library, actor), fields) = (visit.member()?, &visit.fields);
    let file = match (fields.files("file").next(), fields.get("list")) {
        (Some(upload), _) => upload.text()?,
        (None, Some(list)) => TextFile::decode("Pasted deck", list.as_bytes())?,
        (None, None) => return Err(Error::invalid("choose a file, or paste a list")),
    };
    let record =
        decks::import(library, actor, &deck_files::parse(&file)?, fields.get("called"), true)
            .await?;
    Ok(Reply::Redirect(deck_url(&record.name)))
}

pub(in crate::web) async fn manage(visit: &Visit) -> Result<Reply> {
    let ((library, actor), deck, name) =
        (visit.member()?, visit.fields.text("deck"), visit.fields.text("name"));
    let record = match visit.fields.text("action") {
        "rename" => decks::rename(library, actor, deck, name).await?,
        "copy" => decks::copy(library, actor, deck, name).await?,
        "clear" => decks::clear(library, actor, deck).await?,
        "delete" => {
            return decks::delete(library, actor, deck)
                .await
                .map(|_| Reply::Redirect("/decks".to_owned()));
        }
        other => {
            return Err(Error::invalid(names::unknown(
                "action",
                other,
                ["rename", "copy", "clear", "delete"],
            )));
        }
    };
    Ok(Reply::Redirect(deck_url(&record.name)))
}

pub(in crate::web) async fn export(visit: &Visit) -> Result<Reply> {
    let (library, actor) = visit.member()?;
    let view = decks::show(library, actor, visit.fields.text("deck"), &visit.language).await?;
    let format = names::choose(
        "format",
        visit.fields.get("format").unwrap_or("ydk"),
        DeckFormat::ALL,
        DeckFormat::id,
    )?;
    let save_as = Some(format!("{}.{}", view.record.name, format.extension()));
    Ok(Reply::File {
        kind: "text/plain; charset=utf-8",
        save_as,
        bytes: format.write(&view).into_bytes(),
    })
}
