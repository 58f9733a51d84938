//! Searching the library, and a card's own page.

use maud::{Markup, html};
use oddsmith_application::library::cards::{self, Detail, Meaning};
use oddsmith_application::library::decks::KeptFormat;
use oddsmith_application::library::decks::{self, DeckRecord};
use oddsmith_application::{Error, Result};
use oddsmith_domain::card::Passcode;

use super::choices::banlist_control;
use super::face::{find_picture, full_face, marked_face};
use super::links::{card_url, strategy_url};
use super::search;
use crate::files::text::read_bytes;
use crate::report::abilities::{explained, meaning};
use crate::report::cards::{particulars, reasons};
use crate::terms::titled;
use crate::web::fields::url;
use crate::web::visit::{Reply, Visit, page};

/// The most bytes of a picture that is served: far more than any scan of a card.
const LARGEST_PICTURE: u64 = 16 << 20;
/// It fills whole rows of 2, 3, 4, 6 or 8 faces.
const CARDS_PER_PAGE: usize = 24;

pub(in crate::web) async fn search(visit: &Visit) -> Result<Reply> {
    let (library, actor) = visit.member()?;
    let languages = cards::languages(library, actor).await?;
    let results = results(visit).await;
    let body = html! {
        h1 { "Cards" }
        form.panel action="/cards" data-live {
            (search::controls(visit).await?)
            (banlist_control(visit).await?)
            @if languages.len() > 1 { (language_control(visit, &languages)) }
            button { "Search" }
            @if visit.is_admin() {
                a.button.quiet href="/card/edit" { "Add a card" }
                a.button.quiet href="/import" { "Import" }
            }
        }
        div #results data-region { (visit.part(results)) }
    };
    page("Cards", body)
}

pub(in crate::web) async fn show(visit: &Visit) -> Result<Reply> {
    let (library, actor) = visit.member()?;
    let detail = cards::show(library, actor, visit.fields.text("id")).await?;
    let decks = decks::list(library, actor).await?;
    let card = &detail.entry.card;
    let (name, text) = detail.entry.text(&visit.language);
    let body = html! {
        div.detail {
            (full_face(visit, card, name, text))
            section.panel {
                h1 { (name) }
                table {
                    @for (label, value) in particulars(&detail) {
                        tr { th scope="row" { (label) } td { (value) } }
                    }
                }
                (abilities(&detail, &visit.language))
                (effects(&detail))
                (strategies(&detail))
                @if !decks.is_empty() { (add_to_deck_form(visit, card.id, &decks)) }
                @if visit.is_admin() { (administrator_form(visit, card.id)) }
            }
        }
    };
    page(name, body)
}

pub(in crate::web) async fn picture(visit: &Visit) -> Result<Reply> {
    if let Some(id) = visit.fields.number("id")?
        && let Some(picture) = find_picture(visit, Passcode(id))
        && let Ok(bytes) = read_bytes(&picture.path, LARGEST_PICTURE)
    {
        return Ok(Reply::File { kind: picture.media_type, save_as: None, bytes });
    }
    Err(Error::NotFound("this card has no picture".to_owned()))
}

async fn results(visit: &Visit) -> Result<Markup> {
    let found = search::run(visit, &KeptFormat::default(), "/cards", CARDS_PER_PAGE).await?;
    Ok(html! {
        (found.pager)
        div.faces {
            @for card in &found.cards { (marked_face(visit, card, found.status(card))) }
        }
    })
}

fn language_control(visit: &Visit, languages: &[String]) -> Markup {
    html! {
        label.short {
            span { "Language" }
            select name="lang" {
                @for code in languages { option selected[*code == visit.language] { (code) } }
            }
        }
    }
}

fn abilities(detail: &Detail, language: &str) -> Markup {
    let abilities = explained(&detail.entry);
    let id = detail.entry.card.id;
    let search = |key: &str| url("/cards", [("q", format!("{key}:{id}").as_str())]);
    html! {
        h2 { "Other cards" }
        @for ability in &abilities {
            h3 { (ability.heading) }
            table {
                @for part in &ability.parts {
                    tr {
                        th scope="row" { (part.label) }
                        td {
                            (part.plainly)
                            @if let Some(source) = &part.source { div.note { (source) } }
                        }
                    }
                }
            }
        }
        @if !detail.quoted.is_empty() {
            h3 { "Quoted names" }
            table {
                @for quoted in &detail.quoted {
                    tr {
                        th scope="row" { (quoted.name) }
                        @let words = meaning(quoted, language);
                        @if let Meaning::Card(entry) = &quoted.meaning {
                            td { a href=(card_url(entry.card.id)) { (words) } }
                        } @else {
                            td { (words) }
                        }
                    }
                }
            }
        }
        p {
            a.chip href=(search("finds")) { "What finds it" }
            " "
            a.chip href=(search("found-by")) { "What it finds" }
        }
    }
}

fn effects(detail: &Detail) -> Markup {
    html! {
        h2 { "Effects" }
        @if detail.entry.card.facts.effects.is_empty() { p.note { "None." } }
        table {
            @for (effect, reason) in reasons(detail) {
                tr {
                    td { a href=(url("/cards", [("effect", effect)])) { (titled(effect)) } }
                    td { (reason) }
                }
            }
        }
    }
}

fn strategies(detail: &Detail) -> Markup {
    html! {
        h2 { "Strategies" }
        @if detail.strategies.is_empty() { p.note { "No strategy uses this card." } }
        table {
            @for (strategy, role) in &detail.strategies {
                tr {
                    td { a href=(strategy_url(&strategy.code)) { (strategy.name) } }
                    td { (role.name()) }
                }
            }
        }
    }
}

fn add_to_deck_form(visit: &Visit, card: Passcode, decks: &[DeckRecord]) -> Markup {
    let names = decks.iter().map(|deck| (deck.name.clone(), deck.name.clone())).collect();
    let controls = html! {
        (visit.fields.select("deck", "Your decks", &names))
        button name="add" value=(card) { "Add to the deck" }
    };
    visit.post("/deck", controls)
}

fn administrator_form(visit: &Visit, card: Passcode) -> Markup {
    let controls = html! {
        a.button.quiet href={ "/card/edit?id=" (card) } { "Edit" }
        button.danger data-confirm="Remove this card from the library?" { "Remove" }
        (visit.fields.tick("force", "Even if decks hold it"))
    };
    visit.post(&format!("/card/remove?id={card}"), controls)
}
