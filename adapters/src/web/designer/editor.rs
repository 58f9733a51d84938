//! The deck editor: the search, the deck, and what follows from it.

use maud::{Markup, html};
use oddsmith_application::library::decks::{self, DeckView, KeptFormat, Move};
use oddsmith_application::{Error, Result, names};
use oddsmith_domain::card::{Card, Passcode};
use oddsmith_domain::deck::Section;

use super::choices::override_controls;
use super::face::frame;
use super::links::{card_url, editor_url, plan_url};
use super::search;
use super::{conditions, format, openings};
use crate::files::decks::DeckFormat;
use crate::report::cards::{figures, type_line};
use crate::report::decks::{by_kind, section_title};
use crate::web::fields::url;
use crate::web::visit::{Reply, Visit, listed, page};

const RESULTS_PER_PAGE: usize = 12;

pub(in crate::web) async fn show(visit: &Visit) -> Result<Reply> {
    let (library, actor) = visit.member()?;
    let deck = visit.fields.text("deck");
    let view = &decks::show(library, actor, deck, &visit.language).await?;
    let name = &view.record.name;
    let body = html! {
        h1 { (name) }
        p.actions {
            a.chip href=(plan_url(name, "")) { "Siding plans" }
            a.chip href=(url("/deck/compare", [("deck", name.as_str())])) { "Compare" }
            a.chip href=(url("/deck/sheet", [("deck", name.as_str())])) { "Tournament sheet" }
        }
        div.editor {
            section.panel aria-label="Search" {
                (search_form(visit, &view.record.format).await?)
                div #results data-region { (visit.part(results(visit, &view.record.format).await)) }
            }
            section.panel aria-label="Deck" {
                div #deck data-region {
                    (format::legality(visit, &view.record).await?)
                    div.note { (listed(&view.plan_notes())) }
                    (contents(visit, view))
                }
                (format::form(visit, &view.record).await?)
                (management(visit, name))
            }
            section.panel #odds data-region aria-label="Opening hands" {
                (openings::panel(visit, &view.record).await)
                (conditions::controls(visit, view).await?)
            }
        }
    };
    page(name, body)
}

/// Adds, moves or removes a card. The name of the button says which, and its value is the card.
pub(in crate::web) async fn edit(visit: &Visit) -> Result<Reply> {
    let (library, actor) = visit.member()?;
    let fields = &visit.fields;
    let deck = fields.text("deck");
    let section = match fields.get("section") {
        Some(id) => Some(names::choose("section", id, Section::ALL, Section::id)?),
        None => None,
    };
    if let Some(card) = fields.get("add").or(fields.get("add-side")) {
        let to_side_deck = !fields.has("add");
        decks::add(library, actor, deck, card, 1, to_side_deck).await?;
    } else if let Some(card) = fields.get("remove") {
        decks::remove(library, actor, deck, card, Some(1), section).await?;
    } else if let Some(card) = fields.get("remove-all") {
        decks::remove(library, actor, deck, card, None, section).await?;
    } else if let Some((to, card)) = fields.get("move").and_then(|value| value.split_once(':')) {
        let mut wanted = Move::default();
        (wanted.card, wanted.copies) = (card.to_owned(), Some(1));
        wanted.to = Some(names::choose("section", to, Section::ALL, Section::id)?);
        decks::move_card(library, actor, deck, &wanted).await?;
    } else {
        return Err(Error::invalid("choose a card"));
    }
    Ok(Reply::Redirect(editor_url(visit, "/deck")))
}

async fn search_form(visit: &Visit, kept: &KeptFormat) -> Result<Markup> {
    Ok(html! {
        form action="/deck" data-live {
            (visit.fields.hidden(&["deck"]))
            (search::controls(visit).await?)
            (override_controls(visit, kept).await?)
            noscript { button { "Search" } }
        }
    })
}

async fn results(visit: &Visit, kept: &KeptFormat) -> Result<Markup> {
    let found = search::run(visit, kept, "/deck", RESULTS_PER_PAGE).await?;
    let rows = html! {
        ul.rows { @for card in &found.cards { (result_row(card, found.status(card))) } }
    };
    Ok(html! {
        (found.pager)
        div data-swap { (visit.post(&editor_url(visit, "/deck"), rows)) }
    })
}

fn result_row(card: &Card, status: Markup) -> Markup {
    html! {
        li class=(frame(card)) {
            span {
                a href=(card_url(card.id)) { (card.name) }
                (status)
                small { (type_line(card)) " " (figures(card)) }
            }
            button id={ "add-" (card.id) } name="add" value=(card.id)
                aria-label={ "Add " (card.name) } { "Add" }
            button.quiet id={ "side-" (card.id) } name="add-side" value=(card.id)
                aria-label={ "Add " (card.name) " to the Side Deck" } { "Side" }
        }
    }
}

fn contents(visit: &Visit, view: &DeckView) -> Markup {
    let deck = &view.record.deck;
    if deck.all().next().is_none() {
        return html! { p.empty { "This deck is empty. Search for a card, and add it." } };
    }
    html! {
        @for &section in Section::ALL {
            @if !deck.section(section).is_empty() { (section_contents(visit, view, section)) }
        }
    }
}

fn section_contents(visit: &Visit, view: &DeckView, section: Section) -> Markup {
    let passcodes = view.record.deck.section(section);
    let rows = html! {
        input type="hidden" name="section" value=(section.id());
        ul.rows {
            @for (passcode, copies) in by_kind(passcodes, &*view.cards) {
                (deck_row(view, section, passcode, copies))
            }
        }
    };
    html! {
        h2 { (section_title(section, passcodes, &*view.cards)) }
        div data-swap { (visit.post(&editor_url(visit, "/deck"), rows)) }
    }
}

fn deck_row(view: &DeckView, section: Section, passcode: Passcode, copies: u32) -> Markup {
    let name = view.name_of(passcode);
    let button_id = |purpose: &str| format!("{purpose}-{}-{passcode}", section.id());
    let add = if section == Section::Side { "add-side" } else { "add" };
    let to = match section {
        Section::Side if view.cards.card(passcode).is_some_and(Card::is_extra) => Section::Extra,
        Section::Side => Section::Main,
        _ => Section::Side,
    };
    html! {
        li class=[view.cards.card(passcode).map(frame)] {
            b { (copies) }
            span { a href=(card_url(passcode)) { (name) } }
            button.quiet id=(button_id("more")) name=(add) value=(passcode)
                aria-label={ "One more " (name) } { "+" }
            button.quiet id=(button_id("fewer")) name="remove" value=(passcode)
                aria-label={ "One fewer " (name) } { "−" }
            button.quiet id=(button_id("move")) name="move" value={ (to.id()) ":" (passcode) }
                aria-label={ "Move one " (name) " to the " (to.name()) }
                title={ "Move one to the " (to.name()) } {
                @if to == Section::Side { "↓" } @else { "↑" }
            }
            button.quiet id=(button_id("none")) name="remove-all" value=(passcode)
                aria-label={ "Remove every " (name) } title="Remove every copy" { "×" }
        }
    }
}

/// What can be done to the deck as a whole.
fn management(visit: &Visit, name: &str) -> Markup {
    let action = url("/deck/manage", [("deck", name)]);
    let rename_or_copy = html! {
        (visit.fields.input("name", "Another name", ""))
        button.quiet name="action" value="rename" { "Rename" }
        button.quiet name="action" value="copy" { "Copy" }
    };
    let clear_or_delete = html! {
        button.danger name="action" value="clear"
            data-confirm="Remove every card from this deck?" { "Clear" }
        button.danger name="action" value="delete" data-confirm="Delete this deck?" { "Delete" }
    };
    html! {
        h2 { "The whole deck" }
        p.actions {
            @for format in DeckFormat::ALL {
                @let export = url("/deck/export", [("deck", name), ("format", format.id())]);
                a.chip href=(export) { "Export ." (format.extension()) }
            }
            a.chip href=(url("/deck/export", [("deck", name), ("format", "json")]))
                title="With its format and siding plans" { "Export .json" }
        }
        (visit.post(&action, rename_or_copy))
        (visit.post(&action, clear_or_delete))
    }
}
