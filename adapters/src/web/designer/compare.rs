//! A deck beside another of the player's, or beside a list that is pasted.

use maud::{Markup, html};
use oddsmith_application::library::decks::{self, DeckSource};
use oddsmith_application::library::hands::{self, ChangeInquiry};
use oddsmith_application::{Error, Result};

use super::choices::{wanted, wanted_control};
use super::links::back_to_deck;
use crate::files::book::Book;
use crate::files::decks as deck_files;
use crate::report;
use crate::web::controls::or_none;
use crate::web::fields::url;
use crate::web::visit::{Reply, Visit, page, shown};

pub(in crate::web) async fn show(visit: &Visit) -> Result<Reply> {
    let (library, actor) = visit.member()?;
    let fields = &visit.fields;
    let deck = decks::show(library, actor, fields.text("deck"), &visit.language).await?.record.name;
    let names = decks::list(library, actor).await?.into_iter().map(|record| record.name);
    let others = names.filter(|name| *name != deck).map(|name| (name.clone(), name)).collect();
    let controls = html! {
        (fields.select("other", "With your deck", &or_none("…", others)))
        (wanted_control(visit))
        (fields.area("list", "or with a ydke:// link, or a list", 3, "ydke://…"))
        button { "Compare" }
    };
    let body = html! {
        h1 { "Compare " (deck) }
        (back_to_deck(&deck))
        // A list can be too long for an address.
        div.panel { (visit.post(&url("/deck/compare", [("deck", deck.as_str())]), controls)) }
        @if fields.has("other") || fields.has("list") {
            section.panel #results { (visit.part(comparison(visit, &deck).await)) }
        }
    };
    page("Compare", body)
}

async fn comparison(visit: &Visit, deck: &str) -> Result<Markup> {
    let (library, actor) = visit.member()?;
    let other = match (visit.fields.owned("other"), visit.fields.get("list")) {
        (Some(name), None) => DeckSource::Saved(name),
        (None, Some(pasted)) => {
            let book = Book::read("Pasted deck", pasted.as_bytes(), None, None)?;
            DeckSource::Listed(deck_files::parse_book(&book)?)
        }
        _ => return Err(Error::invalid("choose one of your decks or paste a list, but not both")),
    };
    let (inquiry, solver) = (wanted(visit)?, visit.solver());
    let asked = ChangeInquiry::new(&inquiry, &visit.language, &solver);
    let sources = [&DeckSource::Saved(deck.to_owned()), &other];
    let compared = hands::compare(library, actor, sources, asked).await?;
    Ok(shown(report::deck_comparison(&compared, solver.precision)))
}
