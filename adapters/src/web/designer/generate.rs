//! The three generators, each with a preview.
//!
//! A preview stores nothing. Its address has its seed, and the form that saves it has its cards.

use maud::{Markup, html};
use oddsmith_application::library::generate::{self, Design, Method, Order};
use oddsmith_application::library::strategies;
use oddsmith_application::{Error, Result, names};
use oddsmith_domain::card::Passcode;
use oddsmith_domain::deck::{Deck, Section, counted};
use oddsmith_domain::strategy::Strategy;

use super::choices::{format_choice, format_controls, number, numbers};
use super::effects::Effects;
use super::face::frame;
use super::languages;
use super::links::deck_url;
use super::offers::Offers;
use super::reading::Reader;
use crate::report::decks::{section_title, sizes};
use crate::terms::titled;
use crate::web::change::Change;
use crate::web::controls::{hidden, options, or_none};
use crate::web::fields::Fields;
use crate::web::visit::{Reply, Visit, shown};
use crate::{SeededChance, report};

const PATH: &str = "/generate";
const METHODS: &[(&str, &str)] =
    &[("random", "At random"), ("effects", "By effects"), ("strategy", "By strategy")];
const SIZE: &str = "Main Deck";
/// The field that holds the name which a preview suggests.
const PREVIEWED: &str = "previewed";

pub(in crate::web) async fn preview(visit: &Visit) -> Result<Reply> {
    let mut state = languages::adopt_address(visit, PATH);
    let mut chance = chance(visit)?;
    let is_asked = visit.fields.has("method");
    if is_asked {
        state.set("seed", chance.seed().to_string());
        visit.set_address(state.url(PATH, &[]));
    }
    let offers = Offers::new(visit, PATH, state.clone());
    let effects = Effects::load(visit).await?;
    let design = if is_asked { Some(previewed(visit, &mut chance).await) } else { None };
    let body = html! {
        div.heading { h1 { "Generate a deck" } (languages::switch(visit, PATH, &state).await?) }
        div.bench {
            (order_form(visit, &effects).await?)
            div #results {
                @match design {
                    Some(Ok(design)) => section.panel {
                        (visit.post(&state.url(PATH, &[]), save_controls(visit, &design)))
                        (cards(visit, &design, &effects).await?)
                        (shown(report::designs::summary(&design, &|id| effects.name(id))))
                        (offers.offer("deck", &[], || report::design(&design).with_seed(chance.seed())))
                    },
                    Some(Err(error)) => (visit.alert(error)),
                    None => p.empty {
                        "Choose a method, and preview a deck. Nothing is saved until you say so."
                    },
                }
            }
        }
    };
    offers.answer("Generate", body)
}

pub(in crate::web) async fn save(visit: &Visit) -> Result<Reply> {
    let (library, actor) = visit.member()?;
    let order = order(visit)?;
    let record = match visit.form.get(PREVIEWED) {
        Some(name) => generate::keep(library, actor, &order, name, sent_deck(&visit.form)?).await?,
        // The first release sent only the order and its seed.
        None => {
            generate::generate(library, actor, &order, &visit.language, &mut chance(visit)?)
                .await?
                .view
                .record
        }
    };
    let said = format!("Saved {}: {}.", record.name, sizes(&record.deck));
    Ok(Change::new(deck_url(&record.name), said).into())
}

async fn order_form(visit: &Visit, effects: &Effects) -> Result<Markup> {
    let (library, actor) = visit.member()?;
    let fields = &visit.fields;
    let stored = strategies::list(library, actor).await?;
    let strategies = stored.iter().map(|strategy| strategy_option(strategy, &stored)).collect();
    Ok(html! {
        form.panel.generator action=(PATH) {
            (fields.select("method", "Method", &options(METHODS)))
            (fields.select("size", SIZE, &or_none("As real lists", numbers(Section::Main.sizes()))))
            div.wide.for-effects { (fields.ticks("effect", "Effects", &effects.options)) }
            div.wide.for-strategy { (fields.select("strategy", "Strategy", &strategies)) }
            (boxes("archetype", "Around an archetype", "any", each(fields, "archetype")))
            (boxes("include", "With a card", "its name", each(fields, "include")))
            (format_controls(visit).await?)
            (fields.tick("side", "With a Side Deck"))
            (fields.tick("highlander", "One copy of each card"))
            (fields.tick("mine", "Only cards that I own"))
            (hidden("seed", SeededChance::from_seed_or_system(None)?.seed()))
            button.wide data-working="Generating" { "Preview" }
        }
    })
}

/// A box for each value, and an empty one for another.
fn boxes(key: &str, label: &str, example: &str, values: Vec<String>) -> Markup {
    html! {
        @for value in values.into_iter().chain([String::new()]) {
            (Fields { pairs: vec![(key.to_owned(), value)], ..Fields::default() }.input(key, label, example))
        }
    }
}

/// What the [`boxes`] hold. The first release had one box of cards, with semicolons between them.
fn each(fields: &Fields, key: &str) -> Vec<String> {
    let values = fields.all(key);
    let items =
        values.iter().flat_map(|value| value.split(|letter| letter == ';' && key == "include"));
    items.map(str::trim).filter(|item| !item.is_empty()).map(str::to_owned).collect()
}

/// A strategy's code and its label, which has the code too if another strategy has its name.
fn strategy_option(strategy: &Strategy, all: &[Strategy]) -> (String, String) {
    let Strategy { code, name, .. } = strategy;
    let has_namesake = all.iter().any(|other| other.name == *name && other.code != *code);
    (code.clone(), if has_namesake { format!("{name} ({code})") } else { name.clone() })
}

async fn previewed(visit: &Visit, chance: &mut SeededChance) -> Result<Design> {
    let (library, actor) = visit.member()?;
    let mut order = order(visit)?;
    (order.preview, order.may_repeat) = (true, true);
    generate::generate(library, actor, &order, &visit.language, chance).await
}

fn save_controls(visit: &Visit, design: &Design) -> Markup {
    let record = &design.view.record;
    html! {
        (hidden(PREVIEWED, &record.name))
        @for &section in Section::ALL {
            @let passcodes = record.deck.section(section).iter().map(Passcode::to_string);
            (hidden(&cards_key(section), Vec::from_iter(passcodes).join(" ")))
        }
        (visit.fields.input("name", "Not saved yet. Its name", &record.name))
        button { "Save this deck" }
    }
}

fn cards_key(section: Section) -> String {
    format!("{}-cards", section.id())
}

fn sent_deck(form: &Fields) -> Result<Deck> {
    let mut deck = Deck::default();
    for &section in Section::ALL {
        for passcode in form.text(&cards_key(section)).split_whitespace() {
            let damaged = |_| Error::invalid("the form is damaged; load its page again");
            deck.section_mut(section).push(Passcode(passcode.parse().map_err(damaged)?));
        }
    }
    Ok(deck)
}

/// The cards of a preview, each with why it is there.
async fn cards(visit: &Visit, design: &Design, effects: &Effects) -> Result<Markup> {
    let (view, deck) = (&design.view, &design.view.record.deck);
    let reader = Reader::of(visit, deck.all()).await?;
    Ok(html! {
        @if !view.record.format.is_basic() { p.note { "It is held to " (view.record.format) "." } }
        @for &section in Section::ALL.iter().filter(|&&it| !deck.section(it).is_empty()) {
            h2 { (section_title(section, deck.section(section), &*view.cards)) }
            ul.rows.columns {
                @for (card, copies) in counted(deck.section(section).iter().copied()) {
                    @let role = design.role(card).filter(|_| section == Section::Main);
                    li class=[view.cards.card(card).map(frame)] {
                        b { (copies) }
                        (reader.held(view, card, html! {
                            @if let Some(role) = role { em.status { (titled(role.name())) } }
                            small { (design.why_held(section, card, &|id| effects.name(id))) }
                        }))
                    }
                }
            }
        }
    })
}

fn order(visit: &Visit) -> Result<Order> {
    let fields = &visit.fields;
    let (method, _label) = names::choose("method", fields.text("method"), METHODS, |(id, _)| id)?;
    let mut order = Order::default();
    order.method = match method {
        "effects" => Method::Effects(fields.all("effect")),
        "strategy" => Method::Strategy(fields.text("strategy").to_owned()),
        _ => Method::Random,
    };
    order.name = fields.owned("name");
    order.size = number(fields, "size", SIZE)?;
    let mut archetypes = each(fields, "archetype").into_iter();
    (order.archetype, order.other_archetypes) = (archetypes.next(), archetypes.collect());
    order.include = each(fields, "include");
    (order.side, order.highlander) = (fields.has("side"), fields.has("highlander"));
    order.owned = fields.has("mine");
    order.format = format_choice(visit)?;
    Ok(order)
}

fn chance(visit: &Visit) -> Result<SeededChance> {
    SeededChance::from_seed_or_system(number(&visit.fields, "seed", "The seed")?)
}
