//! A deck's tournament sheet, of which the browser prints nothing but the sheet.

use maud::html;
use oddsmith_application::Result;
use oddsmith_application::library::decks;

use super::choices::format_choice;
use super::languages;
use super::links::deck_url;
use super::offers::Offers;
use crate::report::{self, Entrant};
use crate::web::visit::{Reply, Visit, shown};

const PATH: &str = "/deck/sheet";

pub(in crate::web) async fn show(visit: &Visit) -> Result<Reply> {
    let (library, actor) = visit.member()?;
    let fields = &visit.fields;
    let choice = format_choice(visit)?;
    let verdict =
        decks::validate(library, actor, fields.text("deck"), &choice, &visit.language).await?;
    let [player, id, event, date] =
        ["player", "player-id", "event", "date"].map(|key| fields.text(key).to_owned());
    let entrant = Entrant { player, id, event, date };
    let sheet = || report::deck_sheet(&verdict, &entrant);
    let state = languages::adopt_address(visit, PATH);
    let offers = Offers::new(visit, PATH, state.clone());
    let body = html! {
        div.unprinted {
            div.heading { h1 { "Tournament sheet" } (languages::switch(visit, PATH, &state).await?) }
            p { a href=(deck_url(&verdict.view.record.name)) { "Back to the deck" } }
            form.panel action=(PATH) data-live {
                (fields.hidden(&["deck", "banlist", "region"]))
                (fields.input("player", "Player", ""))
                (fields.input("player-id", "Player ID", ""))
                (fields.input("event", "Event", ""))
                (fields.input("date", "Date", ""))
                noscript { button { "Fill in" } }
                p.note.wide { "Print this page from your browser. Only the sheet is printed." }
                (offers.offer("sheet", &[], sheet))
            }
        }
        section.panel #sheet { (shown(sheet())) }
    };
    offers.answer("Tournament sheet", body)
}
