//! Searching the library, and a card's own page.

use maud::html;
use oddsmith_application::library::{cards, decks};
use oddsmith_application::{Error, Result};
use oddsmith_domain::card::Passcode;

use super::face::{self, face};
use super::{search, strategy_url};
use crate::files::text::read_bytes;
use crate::report::cards::{particulars, reasons};
use crate::terms::titled;
use crate::web::fields::url;
use crate::web::visit::{Reply, Visit, page};

const LARGEST_PICTURE: u64 = 16 << 20;

pub(in crate::web) async fn search(visit: &Visit) -> Result<Reply> {
    let (library, actor) = visit.member()?;
    let languages = if visit.live { Vec::new() } else { cards::languages(library, actor).await? };
    let results = search::found(visit, "/cards", 24).await.map(|(found, pager)| html! {
        (pager) div.faces { @for card in &found.cards { (face(visit, card, &card.name, None)) } }
    });
    page(
        "Cards",
        html! {
            h1 { "Cards" }
            form.panel action="/cards" data-live {
                (search::controls(visit).await?)
                @if languages.len() > 1 {
                    label.short { span { "Language" } select name="lang" { @for code in &languages { option selected[*code == visit.language] { (code) } } } }
                }
                button { "Search" }
                @if visit.is_admin() { a.button.quiet href="/card/edit" { "Add a card" } a.button.quiet href="/import" { "Import" } }
            }
            div #results data-region { (visit.part(results)) }
        },
    )
}

pub(in crate::web) async fn show(visit: &Visit) -> Result<Reply> {
    let (library, actor) = visit.member()?;
    let (detail, own) = (
        cards::show(library, actor, visit.fields.text("id")).await?,
        decks::list(library, actor).await?,
    );
    let (card, (name, text)) = (&detail.entry.card, detail.entry.text(&visit.language));
    page(
        name,
        html! {
            div.detail {
                (face(visit, card, name, Some(text)))
                section.panel {
                    h1 { (name) }
                    table { @for (label, value) in particulars(&detail) { tr { th scope="row" { (label) } td { (value) } } } }
                    h2 { "Effects" }
                    @if card.facts.effects.is_empty() { p.note { "None." } }
                    table { @for (effect, reason) in reasons(&detail) { tr { td { a href=(url("/cards", [("effect", effect)])) { (titled(effect)) } } td { (reason) } } } }
                    h2 { "Strategies" }
                    @if detail.strategies.is_empty() { p.note { "No strategy uses this card." } }
                    table { @for (strategy, role) in &detail.strategies { tr { td { a href=(strategy_url(&strategy.code)) { (strategy.name) } } td { (role.name()) } } } }
                    @if !own.is_empty() {
                        (visit.post("/deck", html! {
                            (visit.fields.select("deck", "Your decks", &own.iter().map(|deck| (deck.name.clone(), deck.name.clone())).collect()))
                            button name="add" value=(card.id) { "Add to the deck" }
                        }))
                    }
                    @if visit.is_admin() {
                        (visit.post(&format!("/card/remove?id={}", card.id), html! {
                            a.button.quiet href={ "/card/edit?id=" (card.id) } { "Edit" }
                            button.danger data-confirm="Remove this card from the library?" { "Remove" } (visit.fields.tick("force", "Even if decks hold it"))
                        }))
                    }
                }
            }
        },
    )
}

pub(in crate::web) async fn picture(visit: &Visit) -> Result<Reply> {
    let found = visit.fields.number("id")?.and_then(|id| face::picture(visit, Passcode(id)));
    let found = found.and_then(|(path, kind)| {
        Some(Reply::File { kind, save_as: None, bytes: read_bytes(&path, LARGEST_PICTURE).ok()? })
    });
    found.ok_or_else(|| Error::NotFound("this card has no picture".to_owned()))
}
