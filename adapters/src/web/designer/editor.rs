//! The deck editor: the search, the deck, and what follows from it.

use maud::{Markup, html};
use oddsmith_application::library::decks::{self, DeckView, Verdict};
use oddsmith_application::library::hands::{self, Inquiry, Table};
use oddsmith_application::{Error, Result, names};
use oddsmith_domain::card::Passcode;
use oddsmith_domain::deck::Section;

use super::face::{face, frame};
use super::{card_url, conditions, format_choice, format_controls, search};
use crate::SeededChance;
use crate::files::decks::DeckFormat;
use crate::report;
use crate::report::cards::{figures, type_line};
use crate::report::decks::{by_kind, section_title};
use crate::web::fields::url;
use crate::web::visit::{Reply, Visit, page, shown};

/// The editor's state at one of its addresses, so that an edit keeps the search and the format.
pub(super) fn at(visit: &Visit, path: &str) -> String {
    visit.query.url(path, &[("deck", visit.fields.text("deck")), ("hand", "")])
}

pub(in crate::web) async fn show(visit: &Visit) -> Result<Reply> {
    let ((library, actor), fields) = (visit.member()?, &visit.fields);
    let verdict = decks::validate(
        library,
        actor,
        fields.text("deck"),
        &format_choice(visit)?,
        &visit.language,
    )
    .await?;
    let (view, name) = (&verdict.view, verdict.view.record.name.as_str());
    page(
        name,
        html! {
            h1 { (name) }
            div.editor {
                section.panel aria-label="Search" {
                    form action="/deck" data-live { (fields.hidden(&["deck"])) (search::controls(visit).await?) (format_controls(visit).await?) noscript { button { "Search" } } }
                    div #results data-region { (visit.part(results(visit).await)) }
                }
                section.panel aria-label="Deck" {
                    div #deck data-region { (legality(&verdict)) (contents(visit, view)) }
                    (management(visit, name))
                }
                section.panel #odds data-region aria-label="Opening hands" {
                    @if view.record.deck.main.len() < hands::OPENING_HAND as usize {
                        p.empty { "The odds of opening hands appear once the Main Deck has " (hands::OPENING_HAND) " cards." }
                    } @else { (visit.part(openings(visit, view).await)) }
                    (conditions::controls(visit, view))
                }
            }
        },
    )
}

async fn results(visit: &Visit) -> Result<Markup> {
    let (found, pager) = search::found(visit, "/deck", 12).await?;
    Ok(
        html! { (pager) div data-swap { (visit.post(&at(visit, "/deck"), html! { ul.rows { @for card in &found.cards {
            li class=(frame(card)) {
                span { a href=(card_url(card.id)) { (card.name) } small { (type_line(card)) " " (figures(card)) } }
                button id={ "add-" (card.id) } name="add" value=(card.id) aria-label={ "Add " (card.name) } { "Add" }
                button.quiet id={ "side-" (card.id) } name="add-side" value=(card.id) aria-label={ "Add " (card.name) " to the Side Deck" } { "Side" }
            }
        } } })) } },
    )
}

fn legality(Verdict { view, violations, .. }: &Verdict) -> Markup {
    html! {
        @if violations.is_empty() { p.good #legality role="status" { "This deck is legal." } } @else {
            div.bad #legality role="status" { strong { "Not legal yet" } ul { @for violation in violations { li { (violation.describe(&*view.cards)) } } } }
        }
    }
}

fn contents(visit: &Visit, view: &DeckView) -> Markup {
    let deck = &view.record.deck;
    let row = |section: Section, passcode: Passcode, copies: u32| {
        let (name, id) =
            (view.name_of(passcode), |verb| format!("{verb}-{}-{passcode}", section.id()));
        html! { li class=[view.cards.card(passcode).map(frame)] {
            b { (copies) } span { a href=(card_url(passcode)) { (name) } }
            button.quiet id=(id("more")) name=(if section == Section::Side { "add-side" } else { "add" }) value=(passcode) aria-label={ "One more " (name) } { "+" }
            button.quiet id=(id("fewer")) name="remove" value=(passcode) aria-label={ "One fewer " (name) } { "−" }
            button.quiet id=(id("none")) name="remove-all" value=(passcode) aria-label={ "Remove every " (name) } title="Remove every copy" { "×" }
        } }
    };
    html! {
        @if deck.all().next().is_none() { p.empty { "This deck is empty. Search for a card, and add it." } }
        @for &section in Section::ALL.iter().filter(|&&section| !deck.section(section).is_empty()) {
            h2 { (section_title(section, deck.section(section), &*view.cards)) }
            div data-swap { (visit.post(&at(visit, "/deck"), html! {
                input type="hidden" name="section" value=(section.id());
                ul.rows { @for (passcode, copies) in by_kind(deck.section(section), &*view.cards) { (row(section, passcode, copies)) } }
            })) }
        }
    }
}

fn management(visit: &Visit, name: &str) -> Markup {
    let action = url("/deck/manage", [("deck", name)]);
    html! {
        h2 { "The whole deck" }
        p.actions { @for format in DeckFormat::ALL { a.chip href=(url("/deck/export", [("deck", name), ("format", format.id())])) { "Export ." (format.extension()) } } }
        (visit.post(&action, html! { (visit.fields.input("name", "Another name", "")) button.quiet name="action" value="rename" { "Rename" } button.quiet name="action" value="copy" { "Copy" } }))
        (visit.post(&action, html! {
            button.danger name="action" value="clear" data-confirm="Remove every card from this deck?" { "Clear" }
            button.danger name="action" value="delete" data-confirm="Delete this deck?" { "Delete" }
        }))
    }
}

/// The odds of the saved conditions, and under them those of each role, effect and card.
async fn openings(visit: &Visit, DeckView { record, .. }: &DeckView) -> Result<Markup> {
    let ((library, actor), mut inquiry) = (visit.member()?, Inquiry::default());
    let usual = hands::prepare(library, actor, &record.name, &inquiry, &visit.language).await?;
    inquiry.wants = record
        .conditions
        .iter()
        .map(|(name, text)| if name == text { text.clone() } else { format!("{name}={text}") })
        .collect();
    let saved = match inquiry.wants.is_empty() {
        true => None,
        false => {
            Some(hands::prepare(library, actor, &record.name, &inquiry, &visit.language).await?)
        }
    };
    let table = saved.as_ref().unwrap_or(&usual);
    let drawn = visit
        .query
        .number("hand")?
        .map(|seed| table.draw_hand(&mut SeededChance::new(seed)))
        .transpose()?;
    let next = SeededChance::from_seed_or_system(None)?.seed().to_string();
    let odds = |table: &Table| {
        visit.part(
            table
                .solve(visit.solver().budget)
                .map(|lines| shown(report::hand_odds(table, &lines, false))),
        )
    };
    Ok(html! {
        p.actions { a.button #draw href=(visit.query.url("/deck", &[("hand", &next)])) data-live { "Draw a sample hand" } }
        @if let Some((hand, met)) = drawn {
            div.faces.hand { @for card in hand { @match table.view.cards.card(card) { Some(card) => (face(visit, card, &card.name, None)), None => span { (card) } } } }
            @for ((name, _), met) in table.wants.iter().zip(met) { p class=(if met { "good" } else { "bad" }) { (name) ": " (if met { "yes" } else { "no" }) } }
        }
        @if let Some(saved) = &saved { (odds(saved)) details #usual { summary { "Each card and effect" } (odds(&usual)) } } @else { (odds(&usual)) }
    })
}

pub(in crate::web) async fn edit(visit: &Visit) -> Result<Reply> {
    let ((library, actor), fields, deck) =
        (visit.member()?, &visit.fields, visit.fields.text("deck"));
    let section = fields
        .get("section")
        .map(|id| names::choose("section", id, Section::ALL, Section::id))
        .transpose()?;
    match ["add", "add-side", "remove", "remove-all"]
        .into_iter()
        .find_map(|verb| Some((verb, fields.get(verb)?)))
    {
        Some((verb @ ("add" | "add-side"), card)) => {
            decks::add(library, actor, deck, card, 1, verb == "add-side").await?
        }
        Some((verb, card)) => {
            decks::remove(library, actor, deck, card, (verb == "remove").then_some(1), section)
                .await?
        }
        None => return Err(Error::invalid("choose a card")),
    };
    Ok(Reply::Redirect(at(visit, "/deck")))
}
