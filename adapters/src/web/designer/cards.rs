//! Searching the library, and a card's own page.

use maud::{Markup, html};
use oddsmith_application::library::cards::{self, Detail, Entry, Meaning};
use oddsmith_application::library::decks::KeptFormat;
use oddsmith_application::library::decks::{self, DeckRecord};
use oddsmith_application::{Error, Result};
use oddsmith_domain::card::Passcode;

use super::choices::banlist_control;
use super::editor::identity;
use super::effects::Effects;
use super::face::{find_picture, full_face, linked_face};
use super::links::{card_url, strategy_url};
use super::offers::{Offers, TABLE};
use super::seen::{SEEN, revision};
use super::{languages, search};
use crate::files::text::read_bytes;
use crate::report;
use crate::report::abilities::{explained, meaning};
use crate::report::cards::{particulars, reasons};
use crate::web::controls::Options;
use crate::web::fields::{Fields, url};
use crate::web::visit::{Reply, Visit};

/// The most bytes of a picture that is served: far more than any scan of a card.
const LARGEST_PICTURE: u64 = 16 << 20;
/// It fills whole rows of 2, 3, 4, 6 or 8 faces.
const CARDS_PER_PAGE: usize = 24;
/// The most matches of a search that a file holds.
const CARDS_PER_FILE: usize = 2000;

pub(in crate::web) async fn search(visit: &Visit) -> Result<Reply> {
    let state = languages::adopt_address(visit, "/cards");
    let offers = Offers::new(visit, "/cards", state.clone());
    let body = html! {
        div.heading { h1 { "Cards" } (languages::switch(visit, "/cards", &state).await?) }
        form.panel action="/cards" data-live {
            (search::controls(&state, "Name", &Effects::load(visit).await?))
            (banlist_control(visit).await?)
            button { "Search" }
            @if visit.is_admin() {
                a.button.quiet href="/card/edit" { "Add a card" }
                a.button.quiet href="/import" { "Import" }
            }
        }
        div #results { (visit.part(results(visit, &state, &offers).await)) }
    };
    offers.answer("Cards", body)
}

pub(in crate::web) async fn show(visit: &Visit) -> Result<Reply> {
    let (library, actor) = visit.member()?;
    let detail = cards::show(library, actor, visit.fields.text("id")).await?;
    let decks = decks::list(library, actor).await?;
    let card = &detail.entry.card;
    let (name, text) = detail.entry.text(&visit.language);
    let mut state = Fields::default();
    state.set("id", card.id.to_string());
    visit.set_address(card_url(card.id));
    let offers = Offers::new(visit, "/card", state.clone());
    let body = html! {
        div.detail {
            (full_face(visit, card, name, text))
            section.panel {
                div.heading { h1 { (name) } (languages::switch(visit, "/card", &state).await?) }
                @if !decks.is_empty() { (add_to_deck_form(visit, card.id, &decks)) }
                table {
                    @for (label, value) in particulars(&detail) {
                        tr { th scope="row" { (label) } td { (value) } }
                    }
                }
                (abilities(&detail, &visit.language))
                (effects(&detail, &Effects::load(visit).await?))
                (strategies(&detail))
                (offers.offer("card", &[], || report::card(&detail, &visit.language)))
                @if visit.is_admin() { (administrator_form(visit, &detail.entry, name)) }
            }
        }
    };
    offers.answer(name, body)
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

async fn results(visit: &Visit, state: &Fields, offers: &Offers<'_>) -> Result<Markup> {
    let (library, actor) = visit.member()?;
    let mut asked = search::asked(visit, state, &KeptFormat::default())?;
    if offers.is_asked("cards") {
        asked.limit = CARDS_PER_FILE;
        let found = cards::search(library, actor, asked).await?;
        return Ok(offers.offer("cards", TABLE, || report::card_search(&found)));
    }
    let page = search::run(visit, asked, ("/cards", state), CARDS_PER_PAGE).await?;
    Ok(html! {
        (page.pager)
        div.faces {
            @for card in &page.found.cards {
                (linked_face(visit, card, html! { (page.status(card)) (page.reader.peek(card)) }))
            }
        }
        @if page.found.total > 0 { (offers.offer("cards", TABLE, || report::card_search(&page.found))) }
        @if page.found.total > CARDS_PER_FILE { p.note { "A file has the first " (CARDS_PER_FILE) " cards." } }
    })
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

fn effects(detail: &Detail, effects: &Effects) -> Markup {
    html! {
        h2 { "Effects" }
        @if detail.entry.card.facts.effects.is_empty() { p.note { "None." } }
        table {
            @for (effect, reason) in reasons(detail) {
                tr {
                    td { a href=(url("/cards", [("effect", effect)])) { (effects.name(effect)) } }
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
    // A form that was refused keeps its deck, whose revision may have moved on.
    let id = |seen: &str| seen.split('.').next().map(str::to_owned);
    let decks: Options = decks.iter().map(|deck| (identity(deck), deck.name.clone())).collect();
    let chosen = decks.iter().find(|(seen, _)| id(seen) == id(visit.form.text(SEEN)));
    let mut fields = Fields::default();
    fields.set(SEEN, chosen.map(|(seen, _)| seen.clone()).unwrap_or_default());
    let controls = html! {
        (fields.select(SEEN, "Your decks", &decks))
        button name="add" value=(card) { "Add to the deck" }
        button.quiet name="add-side" value=(card) { "Add to its Side Deck" }
    };
    visit.post(&format!("/card/add?id={card}"), controls)
}

fn administrator_form(visit: &Visit, entry: &Entry, name: &str) -> Markup {
    let card = entry.card.id;
    let controls = html! {
        a.button.quiet href={ "/card/edit?id=" (card) } { "Edit" }
        button.danger { "Remove" }
        (visit.fields.tick("force", "Even if decks hold it"))
        (revision(entry))
    };
    let question = format!("Remove {name} from the library?");
    visit.post_after_asking(&format!("/card/remove?id={card}"), &question, controls)
}
