//! The panel that finds the copies which make a condition likeliest, and gives them to the deck.

use std::ops::RangeInclusive;

use maud::{Markup, html};
use oddsmith_application::library::hands::{self, Advice, AllowedChanges};
use oddsmith_application::{Error, Result};
use oddsmith_domain::card::Passcode;
use oddsmith_domain::deck::Section;

use super::desk::Desk;
use super::edits::{ADVISED, advised};
use super::subjects::{want_control, wanted};
use crate::report::decks::by_kind;
use crate::web::controls::{Options, hidden, options, or_none};
use crate::web::designer::choices::{format_choice, number, numbers};
use crate::web::designer::face::frame;
use crate::web::fields::Fields;
use crate::web::visit::shown;
use crate::{arguments, report};

const STEP: &str = "A card may change by";
const STEPS: &[(&str, &str)] = &[("", "1 copy"), ("2", "2 copies"), ("3", "3 copies")];
const SIZES: [(&str, &str); 2] = [("least", "Main Deck from"), ("most", "up to")];

pub(super) async fn panel(desk: &Desk<'_>) -> Markup {
    let (view, fields) = (desk.view, &desk.place.fields);
    let plans: Options =
        view.record.plans.iter().map(|it| (it.name.clone(), it.name.clone())).collect();
    let cards = by_kind(&view.record.deck.main, &*view.cards).into_iter();
    let cards = cards.map(|(card, _)| (card.to_string(), view.name_of(card))).collect();
    let sizes = or_none("As it is", numbers(Section::Main.sizes()));
    html! {
        p.note { "Finds the legal numbers of the deck's cards that make a condition likeliest." }
        form action=(desk.place.panel.path()) {
            (desk.state_but(&["step", "sizes", "least", "most", "plan", "fix"]))
            (want_control(desk, "…"))
            (fields.select("step", STEP, &options(STEPS)))
            @for (key, label) in SIZES { (fields.select(key, label, &sizes)) }
            @if !plans.is_empty() { (fields.select("plan", "After siding", &or_none("No", plans))) }
            (fields.folded("Cards to leave alone", &["fix"], fields.ticks("fix", "Keep the copies of", &cards)))
            button data-working="Searching" { "Find the best counts" }
        }
        div #results {
            @if fields.has("want") {
                (desk.visit.part(best_counts(desk).await))
            } @else {
                p.empty { "Choose the condition to make likelier." }
            }
        }
    }
}

async fn best_counts(desk: &Desk<'_>) -> Result<Markup> {
    let (visit, fields, record) = (desk.visit, &desk.place.fields, desk.record());
    let mut allowed = AllowedChanges::default();
    allowed.step = Some(number(fields, "step", STEP)?.unwrap_or(1));
    allowed.format = format_choice(visit)?;
    allowed.sizes = sizes(fields, record.deck.main.len())?;
    let held = record.deck.first_artworks(Section::Main, &*desk.view.cards);
    for card in fields.all("fix") {
        let known = card.parse().ok().and_then(|id| desk.view.cards.card(Passcode(id)));
        let is_it = |held: &&Passcode| known.map_or(held.to_string() == card, |it| it.id == **held);
        let copies = held.iter().filter(is_it).count() as u32;
        allowed.cards.push((card, copies..=copies));
    }
    let mut inquiry = wanted(desk)?;
    inquiry.plan = fields.owned("plan");
    let (language, solver) = (&visit.language, visit.solver());
    let advice = hands::best_counts(
        desk.library,
        desk.actor,
        &record.name,
        &inquiry,
        &allowed,
        language,
        &solver,
    )
    .await?;
    Ok(html! {
        @if inquiry.plan.is_some() {
            p.note { "These counts are for the deck after siding, and so cannot be given to the deck itself." }
        } @else {
            (apply_form(desk, &advice))
        }
        (shown(report::hand_advice(&advice)))
        (desk.offers.offer("advice", &[], || report::hand_advice(&advice)))
    })
}

/// The sizes that were chosen. One that is left open is the present size, if that is in order.
fn sizes(fields: &Fields, present: usize) -> Result<Option<RangeInclusive<u32>>> {
    let legal = Section::Main.sizes();
    let present = present.clamp(*legal.start(), *legal.end()) as u32;
    let [least, most] = SIZES.map(|(key, label)| number::<u32>(fields, key, label));
    Ok(match (least?, most?) {
        // The first release had one box for both.
        (None, None) => fields.get("sizes").map(arguments::range).transpose()?,
        (Some(least), None) => Some(least..=present.max(least)),
        (None, Some(most)) => Some(present.min(most)..=most),
        (Some(least), Some(most)) if least <= most => Some(least..=most),
        _ => return Err(Error::invalid("the smallest size of the Main Deck is above the largest")),
    })
}

fn apply_form(desk: &Desk<'_>, advice: &Advice) -> Markup {
    let gains = advice.cards.iter().zip(&advice.best.counts);
    let gains =
        gains.map(|(worth, &best)| (worth.artwork, i64::from(best) - i64::from(worth.copies)));
    let gains = Vec::from_iter(gains.filter(|&(_, gain)| gain != 0));
    if gains.is_empty() {
        return html! { p.good { "No change within these bounds does better." } };
    }
    let [now, best] = [advice.now, advice.best.odds].map(|odds| report::percent(odds.p()));
    let controls = html! {
        p.result.wide { (now) " → " (best) }
        ul.rows {
            @for &(card, gain) in &gains {
                li class=[desk.view.cards.card(card).map(frame)] {
                    b { (format!("{gain:+}")) }
                    (desk.reader.held(desk.view, card, hidden(ADVISED, advised(Section::Main, card, gain))))
                }
            }
        }
        button { "Apply these counts" }
    };
    desk.post("/deck", controls)
}
