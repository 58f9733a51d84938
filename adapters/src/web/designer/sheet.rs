//! A deck's tournament sheet, of which the browser prints nothing but the sheet.

use maud::html;
use oddsmith_application::Result;
use oddsmith_application::library::decks;

use super::choices::format_choice;
use super::links::back_to_deck;
use crate::report::{self, Entrant};
use crate::web::visit::{Reply, Visit, page, shown};

pub(in crate::web) async fn show(visit: &Visit) -> Result<Reply> {
    let (library, actor) = visit.member()?;
    let fields = &visit.fields;
    let choice = format_choice(visit)?;
    let verdict =
        decks::validate(library, actor, fields.text("deck"), &choice, &visit.language).await?;
    let [player, id, event, date] =
        ["player", "player-id", "event", "date"].map(|key| fields.text(key).to_owned());
    let sheet = report::deck_sheet(&verdict, &Entrant { player, id, event, date });
    let body = html! {
        div.unprinted {
            h1 { "Tournament sheet" }
            (back_to_deck(&verdict.view.record.name))
            form.panel action="/deck/sheet" data-live {
                (fields.hidden(&["deck", "banlist", "region"]))
                (fields.input("player", "Player", ""))
                (fields.input("player-id", "Player ID", ""))
                (fields.input("event", "Event", ""))
                (fields.input("date", "Date", ""))
                noscript { button { "Fill in" } }
                p.note.wide { "Print this page from your browser. Only the sheet is printed." }
            }
        }
        section.panel #sheet data-region { (shown(sheet)) }
    };
    page("Tournament sheet", body)
}
