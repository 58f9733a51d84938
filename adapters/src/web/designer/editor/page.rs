//! The layout of the editor.

use maud::{Markup, html};
use oddsmith_application::Result;
use oddsmith_application::library::decks::{self, DeckView};

use super::changing::{IfStale, target};
use super::desk::Desk;
use super::place::{Panel, Place};
use super::{advice, builder, comparison, completion, contents, format, missing, odds, optimizer};
use super::{siding, whole};
use crate::web::designer::choices::format_choice;
use crate::web::designer::effects::Effects;
use crate::web::designer::offers::Offers;
use crate::web::designer::reading::Reader;
use crate::web::designer::{languages, search};
use crate::web::visit::{Reply, Visit, listed};

pub(in crate::web) async fn show(visit: &Visit) -> Result<Reply> {
    let (library, actor) = visit.member()?;
    // A form that was refused may know its deck by an old name.
    let name = decks::locate(library, actor, &target(visit, IfStale::Merge)?).await?.name;
    let verdict =
        decks::validate(library, actor, &name, &format_choice(visit)?, &visit.language).await;
    let unjudged;
    let view = match &verdict {
        Ok(verdict) => &verdict.view,
        // A deck whose list was removed still has its page, which is where another is chosen.
        Err(_) => {
            unjudged = decks::show(library, actor, &name, &visit.language).await?;
            &unjudged
        }
    };
    let desk = &desk(visit, view).await?;
    let place = &desk.place;
    visit.set_address(place.url(&[]));
    let held_to = verdict.as_ref().ok().map(|verdict| &verdict.format);
    let body = html! {
        div.heading {
            h1 { (name) }
            (languages::switch(visit, place.panel.path(), &place.fields).await?)
            (whole::sharing(desk).await?)
        }
        div.editor.on-panel[place.panel != Panel::Deck] {
            section.panel #finder.idle[!search::is_asked(&place.fields)] aria-label="Search" {
                a.skip href="#deck" { "Skip to the deck" }
                (contents::finder(desk).await)
            }
            section.panel #deck aria-label="Deck" {
                a.skip href="#tabs" { "Skip to the panels" }
                (format::legality(desk, &verdict))
                (format::form(desk, held_to).await?)
                div.note { (listed(&view.plan_notes())) }
                (contents::sections(desk, held_to))
                (whole::forms(desk))
            }
            (tabs(place))
            section.panel #builder aria-label="A new condition" { (builder::form(desk).await) }
            section.panel #panel aria-label=(Panel::ALL[place.panel as usize].2) {
                @match (place.panel, &verdict) {
                    (Panel::Check, Ok(verdict)) => (advice::legality(desk, verdict)),
                    _ => {}
                }
                (visit.part(panel(desk).await))
            }
        }
    };
    desk.offers.answer(&name, body)
}

/// A comparison that was posted, as a pasted list may be long, goes on to an address of its own.
pub(in crate::web) async fn compare(visit: &Visit) -> Result<Reply> {
    if visit.is_from_a_drawn_form() {
        return comparison::address(visit).await.map(Reply::Redirect);
    }
    show(visit).await
}

async fn desk<'a>(visit: &'a Visit, view: &'a DeckView) -> Result<Desk<'a>> {
    let (library, actor) = visit.member()?;
    let place = Place::of(visit, &view.record.name);
    Ok(Desk {
        visit,
        library,
        actor,
        view,
        effects: Effects::load(visit).await?,
        reader: Reader::of(visit, view.record.deck.all()).await?,
        offers: Offers::new(visit, place.panel.path(), place.fields.clone()),
        place,
    })
}

fn tabs(place: &Place) -> Markup {
    html! {
        nav #tabs aria-label="Panels" {
            @for (panel, _, label) in Panel::ALL {
                a href=(place.at(panel).url(&[])) data-live
                    aria-current=[(panel == place.panel).then_some("true")] { (label) }
            }
        }
    }
}

async fn panel(desk: &Desk<'_>) -> Result<Markup> {
    match desk.place.panel {
        Panel::Deck | Panel::Odds => odds::as_dealt(desk).await,
        Panel::Played => odds::as_played(desk).await,
        Panel::Check => advice::check(desk).await,
        Panel::Suggestions => advice::suggestions(desk).await,
        Panel::Completion => Ok(completion::panel(desk).await),
        Panel::Optimizer => Ok(optimizer::panel(desk).await),
        Panel::Siding => Ok(siding::panel(desk).await),
        Panel::Comparison => comparison::panel(desk).await,
        Panel::Missing => missing::panel(desk).await,
    }
}
