//! The panel that sets the deck beside another of the player's, or beside a list that is pasted.

use maud::{Markup, html};
use oddsmith_application::library::decks::{self, DeckSource};
use oddsmith_application::library::hands::{self, ChangeInquiry};
use oddsmith_application::{Error, Result};

use super::changing::{IfStale, target};
use super::desk::Desk;
use super::place::Place;
use super::subjects::{want_control, wanted};
use crate::files::book::Book;
use crate::files::decks::{self as deck_files, DeckFormat};
use crate::report;
use crate::web::controls::or_none;
use crate::web::designer::offers::TABLE;
use crate::web::visit::{Visit, shown};

const KEYS: [&str; 3] = ["other", "want", "list"];
/// Proxies commonly refuse an address of 8,000 bytes, and each form of the editor repeats it.
const LONGEST_ADDRESS: usize = 3000;

pub(super) async fn panel(desk: &Desk<'_>) -> Result<Markup> {
    let (visit, fields) = (desk.visit, &desk.visit.fields);
    let names = decks::list(desk.library, desk.actor).await?.into_iter().map(|record| record.name);
    let others = names.filter(|name| *name != desk.record().name).map(|name| (name.clone(), name));
    let controls = html! {
        (fields.select("other", "With your deck", &or_none("…", others.collect())))
        (want_control(desk, "Those that are saved"))
        (fields.area("list", "or with a ydke:// link, or a list", 3, "ydke://…"))
        button { "Compare" }
    };
    let action = desk.place.clone().without(&KEYS).action("/deck/compare", desk.record());
    Ok(html! {
        (visit.post(&action, controls))
        @if fields.has("other") || fields.has("list") {
            div #results { (visit.part(comparison(desk).await)) }
        }
    })
}

/// The address of the comparison that a form asks for. A long list is shortened to its link.
pub(super) async fn address(visit: &Visit) -> Result<String> {
    let (library, actor) = visit.member()?;
    let name = decks::locate(library, actor, &target(visit, IfStale::Merge)?).await?.name;
    let (place, mut asked) = (Place::of(visit, &name), KEYS.map(|key| (key, visit.form.text(key))));
    if place.url(&asked).len() <= LONGEST_ADDRESS {
        return Ok(place.url(&asked));
    }
    let (view, _) = decks::show_source(library, actor, &other(visit)?, &visit.language).await?;
    let link = DeckFormat::Ydke.write(&view);
    asked[2].1 = link.trim();
    Ok(place.url(&asked))
}

fn other(visit: &Visit) -> Result<DeckSource> {
    match (visit.fields.owned("other"), visit.fields.get("list")) {
        (Some(name), None) => Ok(DeckSource::Saved(name)),
        (None, Some(pasted)) => {
            let book = Book::read("Pasted deck", pasted.as_bytes(), None, None)?;
            Ok(DeckSource::Listed(deck_files::parse_book(&book)?))
        }
        _ => Err(Error::invalid("choose one of your decks or paste a list, but not both")),
    }
}

async fn comparison(desk: &Desk<'_>) -> Result<Markup> {
    let visit = desk.visit;
    let (inquiry, solver) = (wanted(desk)?, visit.solver());
    let asked = ChangeInquiry::new(&inquiry, &visit.language, &solver);
    let compared =
        hands::compare(desk.library, desk.actor, [&desk.source(), &other(visit)?], asked).await?;
    let report = || report::deck_comparison(&compared, solver.precision);
    Ok(html! { (shown(report())) (desk.offers.offer("comparison", TABLE, report)) })
}
