//! The panel of the copies that a deck holds beyond the player's collection.

use maud::{Markup, html};
use oddsmith_application::library::collection;
use oddsmith_application::{Result, names};
use oddsmith_domain::deck::Shortfall;

use super::desk::Desk;
use crate::report;
use crate::web::controls::hidden;
use crate::web::designer::face::frame;
use crate::web::designer::offers::TABLE;

pub(super) async fn panel(desk: &Desk<'_>) -> Result<Markup> {
    let view = desk.view;
    let owned = collection::stored(desk.library, desk.actor).await?;
    let missing = owned.missing(&view.record.deck, &*view.cards);
    let copies: u32 = missing.iter().map(Shortfall::copies).sum();
    let own = |short: &Shortfall| format!("{}:{}", short.card, short.needed);
    let back = hidden("back", desk.place.url(&[]));
    let rows = html! {
        (back)
        ul.rows {
            @for short in &missing {
                li id={ "missing-" (short.card) } class=[view.cards.card(short.card).map(frame)] {
                    b { (short.copies()) }
                    (desk.reader.held(view, short.card, html! {
                        small { "You own " (short.owned) " of " (short.needed) }
                    }))
                    button.quiet name="own" value=(own(short))
                        aria-label={ "I own " (short.needed) " " (view.name_of(short.card)) } { "I own them" }
                }
            }
        }
    };
    let own_all = html! {
        (back)
        @for short in &missing { (hidden("own", own(short))) }
        button.quiet { "I own the whole deck" }
    };
    Ok(html! {
        p.result {
            @if missing.is_empty() {
                "You own every card of this deck."
            } @else {
                "Your collection lacks " (names::counted(copies as usize, "card")) " of this deck."
            }
        }
        (desk.visit.post("/collection", rows))
        @if !missing.is_empty() { (desk.visit.post("/collection", own_all)) }
        (desk.offers.offer("shopping-list", TABLE, || report::shopping_list(view, &missing)))
        p { a href="/collection" { "Your collection" } }
    })
}
