//! The cards of the deck and those that a search finds, with the buttons that change their copies.

use maud::{Markup, html};
use oddsmith_application::Result;
use oddsmith_application::library::decks::DeckView;
use oddsmith_domain::card::Passcode;
use oddsmith_domain::deck::{Format, Section};

use super::desk::Desk;
use crate::report::cards::{figures, type_line};
use crate::report::decks::{by_kind, section_title};
use crate::web::controls::hidden;
use crate::web::designer::face::frame;
use crate::web::designer::reading::restriction;
use crate::web::designer::search;

const RESULTS_PER_PAGE: usize = 12;

pub(super) async fn finder(desk: &Desk<'_>) -> Markup {
    let controls = search::controls(&desk.place.fields, "Add cards", &desk.effects);
    html! {
        (desk.ask(&search::keys(), controls))
        div #found { (desk.visit.part(results(desk).await)) }
    }
}

async fn results(desk: &Desk<'_>) -> Result<Markup> {
    let (visit, place) = (desk.visit, desk.place.idle());
    let asked = search::asked(visit, &place.fields, &desk.record().format)?;
    let page =
        search::run(visit, asked, (place.panel.path(), &place.fields), RESULTS_PER_PAGE).await?;
    let rows = html! {
        ul.rows {
            @for card in &page.found.cards {
                @let held = desk.record().deck.all().filter(|&it| card.passcodes().any(|own| own == it));
                @let held = held.count();
                li id={ "found-" (card.id) } class=(frame(card)) {
                    (page.reader.named(card, html! {
                        (restriction(page.found.format.as_ref(), Some(card)))
                        small { (type_line(card)) " " (figures(card)) }
                    }))
                    b title="Copies in the deck" { @if held > 0 { (held) } }
                    button name="add" value=(card.id) data-repeats
                        aria-label={ "Add " (card.name) } { "Add" }
                    button.quiet name="add-side" value=(card.id) data-repeats
                        aria-label={ "Add " (card.name) " to the Side Deck" } { "Side" }
                }
            }
        }
    };
    Ok(html! { (page.pager) (desk.post("/deck", rows)) })
}

pub(super) fn sections(desk: &Desk<'_>, format: Option<&Format>) -> Markup {
    let deck = &desk.record().deck;
    let is_grid = desk.place.fields.text("view") == "grid";
    let view_link = |label: &str, value: &str, is_shown: bool| {
        let address = desk.place.idle().url(&[("view", value)]);
        html! { a href=(address) data-live aria-current=[is_shown.then_some("true")] { (label) } }
    };
    html! {
        nav.switch aria-label="View" { (view_link("List", "", !is_grid)) (view_link("Grid", "grid", is_grid)) }
        @if deck.all().next().is_none() {
            p.empty { "This deck is empty. Search for a card, and add it." }
        }
        @for &section in Section::ALL {
            @let passcodes = deck.section(section);
            div id={ "section-" (section.id()) } {
                @if !passcodes.is_empty() {
                    h2 { (section_title(section, passcodes, &*desk.view.cards)) }
                }
                (desk.post("/deck", html! {
                    (hidden("section", section.id()))
                    ul.rows.grid[is_grid] {
                        @for (passcode, copies) in by_kind(passcodes, &*desk.view.cards) {
                            (Row { desk, section, passcode }.markup(copies, format, is_grid))
                        }
                    }
                }))
            }
        }
    }
}

/// Where a card goes when it is moved: to where it belongs, or from there to the Side Deck.
fn destination(view: &DeckView, from: Section, card: Passcode) -> Section {
    let home = match view.cards.card(card) {
        Some(card) if card.is_extra() => Section::Extra,
        None if from != Section::Side => from,
        _ => Section::Main,
    };
    if from == home { Section::Side } else { home }
}

/// The copies of one card in one section.
struct Row<'a> {
    desk: &'a Desk<'a>,
    section: Section,
    passcode: Passcode,
}

impl Row<'_> {
    fn markup(&self, copies: u32, format: Option<&Format>, is_grid: bool) -> Markup {
        let Self { desk, section, passcode } = *self;
        let (card, name) = (desk.view.cards.card(passcode), desk.view.name_of(passcode));
        let add = if section == Section::Side { "add-side" } else { "add" };
        let to = destination(desk.view, section, passcode);
        let (way, arrow) =
            (format!("{}:{passcode}", to.id()), if to == Section::Side { "↓" } else { "↑" });
        let is_full = desk.record().deck.section(to).len() >= *to.sizes().end();
        html! {
            li id={ (section.id()) "-" (passcode) } class=[card.map(frame)] {
                b { (copies) }
                @if is_grid { (desk.reader.tile(card)) }
                (desk.reader.held(desk.view, passcode, restriction(format, card)))
                button.quiet name=(add) value=(passcode) data-repeats
                    aria-label={ "One more " (name) } { "+" }
                button.quiet name="remove" value=(passcode) data-repeats
                    aria-label={ "One fewer " (name) } { "−" }
                @if is_full {
                    a.button.quiet href=(desk.place.idle().url(&[("swap", &way)])) data-live
                        aria-label={ "Swap one " (name) " into the " (to.name()) }
                        title={ "The " (to.name()) " is full: swap one into it" } { "⇅" }
                } @else {
                    button.quiet name="move" value=(way) data-repeats
                        aria-label={ "Move one " (name) " to the " (to.name()) }
                        title={ "Move one to the " (to.name()) } { (arrow) }
                }
                button.quiet name="remove-all" value=(passcode)
                    aria-label={ "Remove every " (name) } title="Remove every copy" { "×" }
            }
            @if is_full && desk.place.fields.text("swap") == way { (self.swap_chooser(to, &way)) }
        }
    }

    /// The choice of the card that leaves a full section to make room.
    fn swap_chooser(&self, to: Section, way: &str) -> Markup {
        let view = self.desk.view;
        let mut others = by_kind(view.record.deck.section(to), &*view.cards);
        others.retain(|&(other, _)| other != self.passcode);
        // One that comes to the same section leaves every section its size.
        others.sort_by_key(|&(other, _)| destination(view, to, other) != self.section);
        html! {
            li #swap {
                label {
                    span { "The " (to.name()) " is full. Swap it for" }
                    select name="for" {
                        @for (other, _) in others { option value=(other) { (view.name_of(other)) } }
                    }
                }
                button name="exchange" value=(way) { "Swap" }
                a.button.quiet href=(self.desk.place.idle().url(&[("swap", "")])) data-live { "Cancel" }
            }
        }
    }
}
