//! The panel that fills the rest of a deck.

use maud::{Markup, html};
use oddsmith_application::library::generate::{self, Design, Method, Order};
use oddsmith_application::{Result, names};
use oddsmith_domain::deck::{Difference, Section};

use super::desk::Desk;
use super::edits::{ADVISED, advised};
use crate::web::controls::{hidden, or_none};
use crate::web::designer::choices::{format_choice, number, numbers};
use crate::web::designer::face::frame;
use crate::web::designer::reading::Reader;
use crate::web::visit::shown;
use crate::{SeededChance, report};

const SIZE: &str = "Main Deck";

pub(super) async fn panel(desk: &Desk<'_>) -> Markup {
    let (visit, fields) = (desk.visit, &desk.place.fields);
    let sizes = Section::Main.sizes();
    let sizes = numbers(desk.record().deck.main.len().max(*sizes.start())..=*sizes.end());
    let next_seed = SeededChance::from_seed_or_system(None).map(|it| hidden("seed", it.seed()));
    html! {
        p.note { "Keeps every card, and fills the rest from real lists and the cards' texts." }
        form action=(desk.place.panel.path()) {
            (desk.state_but(&["size", "around", "side", "mine"]))
            (fields.select("size", SIZE, &or_none("As real lists", sizes)))
            (fields.input("around", "Archetype", "that of its cards"))
            (fields.tick("side", "Fill the Side Deck too"))
            (fields.tick("mine", "Only cards that I own"))
            (visit.part(next_seed))
            button data-working="Completing" { "Complete my deck" }
        }
        @if fields.has("seed") { div #results { (visit.part(completed(desk).await)) } }
    }
}

async fn completed(desk: &Desk<'_>) -> Result<Markup> {
    let (visit, fields) = (desk.visit, &desk.place.fields);
    let mut order = Order::default();
    (order.start, order.preview, order.may_repeat) = (Some(desk.source()), true, true);
    if let Some(code) = desk.record().present_strategy() {
        order.method = Method::Strategy(code.to_owned());
    }
    (order.size, order.archetype) = (number(fields, "size", SIZE)?, fields.owned("around"));
    (order.side, order.owned) = (fields.has("side"), fields.has("mine"));
    order.format = format_choice(visit)?;
    let mut chance = SeededChance::from_seed_or_system(number(fields, "seed", "The seed")?)?;
    let design =
        generate::generate(desk.library, desk.actor, &order, &visit.language, &mut chance).await?;

    let differences = desk.record().deck.differences(&design.view.record.deck, &*design.view.cards);
    if differences.is_empty() {
        return Ok(html! { p.empty { "There is nothing to add: the deck is complete." } });
    }
    let reader = Reader::of(visit, differences.iter().map(|it| it.card)).await?;
    let controls = html! {
        @for it in &differences { (hidden(ADVISED, advised(it.section, it.card, gain(it)))) }
        button { "Add these cards" }
    };
    Ok(html! {
        (desk.post("/deck", controls))
        @for of_one_section in differences.chunk_by(|one, next| one.section == next.section) {
            @let section = of_one_section[0].section;
            @let [now, then] = [desk.record(), &design.view.record].map(|it| it.deck.section(section).len());
            h3 { (section.name()) ": from " (now) " to " (names::counted(then, "card")) }
            ul.rows { @for it in of_one_section { (row(desk, &design, &reader, it)) } }
        }
        (shown(report::designs::summary(&design, &|id| desk.effects.name(id))))
        (desk.offers.offer("completed", &[], || report::design(&design).with_seed(chance.seed())))
    })
}

fn gain(difference: &Difference) -> i64 {
    i64::from(difference.after) - i64::from(difference.before)
}

fn row(desk: &Desk<'_>, design: &Design, reader: &Reader<'_>, difference: &Difference) -> Markup {
    let why = match gain(difference) {
        ..0 => "belongs in another section".to_owned(),
        _ => design.why_held(difference.section, difference.card, &|id| desk.effects.name(id)),
    };
    html! {
        li class=[design.view.cards.card(difference.card).map(frame)] {
            b { (format!("{:+}", gain(difference))) }
            (reader.held(&design.view, difference.card, html! { small { (why) } }))
        }
    }
}
