//! The panels of the check and of suggestions, whose advice is taken with a click.

use maud::{Markup, html};
use oddsmith_application::library::decks::{self, DeckFinding, Verdict};
use oddsmith_application::library::lists::{self, Change, Suggested, Wish};
use oddsmith_application::{Result, names};
use oddsmith_domain::deck::{FindingKind, Section};

use super::desk::Desk;
use super::edits::{ADVISED, advised};
use crate::report;
use crate::web::designer::choices::format_choice;
use crate::web::designer::face::frame;
use crate::web::designer::reading::Reader;
use crate::web::visit::listed;

/// What the banner has no room for.
pub(super) fn legality(desk: &Desk<'_>, verdict: &Verdict) -> Markup {
    html! {
        h2 { "Legality" }
        p.result {
            @match verdict.violations.len() {
                0 => "It keeps to its format.",
                count => { "It breaks its format in " (names::counted(count, "way")) "." }
            }
        }
        div.note { (listed(&verdict.notes)) }
        (desk.offers.offer("legality", &[], || report::deck_verdict(verdict)))
    }
}

pub(super) async fn check(desk: &Desk<'_>) -> Result<Markup> {
    let checked =
        decks::check(desk.library, desk.actor, &desk.source(), &desk.visit.language).await?;
    let findings = html! {
        @for of_one_kind in checked.findings.chunk_by(|one, next| one.kind == next.kind) {
            @let kind = of_one_kind[0].kind;
            div.wide id={ "findings-" (kind.id()) } {
                h3 { (report::findings::heading(kind)) }
                ul.rows {
                    @for of_one_card in of_one_kind.chunk_by(|one, next| one.card == next.card) {
                        (finding_row(desk, kind, of_one_card))
                    }
                }
            }
        }
    };
    Ok(html! {
        h2 { "What the deck cannot use" }
        p.result { (report::findings::summary(&checked)) }
        (desk.post("/deck", findings))
        div.note { (listed(&checked.notes)) }
        (desk.offers.offer("check", &[], || report::deck_check(&checked)))
    })
}

fn finding_row(desk: &Desk<'_>, kind: FindingKind, findings: &[DeckFinding]) -> Markup {
    let DeckFinding { card, section, .. } = findings[0];
    let copies = desk.record().deck.section(section).iter().filter(|&&held| held == card).count();
    let reasons =
        html! { (in_side_deck(section)) @for finding in findings { small { (finding.message) } } };
    html! {
        li id={ (kind.id()) "-" (card) } class=[desk.view.cards.card(card).map(frame)] {
            (desk.reader.held(desk.view, card, reasons))
            // Such a card is wanted in the Deck, and only not in the hand.
            @if kind != FindingKind::Garnet && copies > 0 {
                button.quiet name=(ADVISED) value=(advised(section, card, -(copies as i64)))
                    aria-label={ "Cut " (copies) " " (desk.view.name_of(card)) } { "Cut " (copies) }
            }
        }
    }
}

pub(super) async fn suggestions(desk: &Desk<'_>) -> Result<Markup> {
    let only_owned = desk.place.fields.tick("mine", "Only cards that I own");
    Ok(html! { (desk.ask(&["mine"], only_owned)) (desk.visit.part(suggested(desk).await)) })
}

async fn suggested(desk: &Desk<'_>) -> Result<Markup> {
    let visit = desk.visit;
    let mut wish = Wish::default();
    (wish.format, wish.owned) = (format_choice(visit)?, desk.place.fields.has("mine"));
    let suggested =
        lists::suggest(desk.library, desk.actor, &desk.source(), &wish, &visit.language).await?;
    let Suggested { view, suggestions, cuts, notes, .. } = &suggested;
    let reader = Reader::of(visit, suggestions.iter().chain(cuts).map(|it| it.card)).await?;
    let rows = |changes: &[Change], verb: &str, sign: i64| {
        html! {
            ul.rows id={ "to-" (verb.to_lowercase()) } {
                @for Change { card, name, section, copies, reason, .. } in changes {
                    li id={ (verb) "-" (section.id()) "-" (card) } class=[view.cards.card(*card).map(frame)] {
                        @let held = desk.record().deck.section(*section).len();
                        @let is_full = sign > 0 && held + *copies as usize > *section.sizes().end();
                        (reader.held(view, *card, html! {
                            (in_side_deck(*section)) small { (reason) }
                            @if is_full { small { "The " (section.name()) " has no room; cut a card first." } }
                        }))
                        button.quiet name=(ADVISED) disabled[is_full]
                            value=(advised(*section, *card, sign * i64::from(*copies)))
                            aria-label={ (verb) " " (copies) " " (name) } { (verb) " " (copies) }
                    }
                }
            }
        }
    };
    let advice = html! {
        h2.wide { "To cut" }
        @if cuts.is_empty() { p.note { "Nothing stands out as a cut." } }
        (rows(cuts, "Cut", -1))
        h2.wide { "To add, the best first" }
        (rows(suggestions, "Add", 1))
    };
    Ok(html! {
        (desk.post("/deck", advice))
        p.note { (report::suggested::basis(&suggested)) }
        div.note { (listed(notes)) }
        (desk.offers.offer("suggestions", &[], || report::suggestions(&suggested)))
    })
}

fn in_side_deck(section: Section) -> Markup {
    html! { @if section == Section::Side { em.status { "Side Deck" } } }
}
