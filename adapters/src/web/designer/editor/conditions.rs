//! The conditions, the groups and the strategy that a deck keeps.

use maud::{Markup, html};
use oddsmith_application::library::cards::ENGLISH;
use oddsmith_application::library::decks::{self, DeckRecord, Revised};
use oddsmith_application::library::hands::{self, Inquiry, Saving};
use oddsmith_application::library::{Library, strategies};
use oddsmith_application::{Error, Problem, Result};
use oddsmith_domain::hand::{NameKind, spell};
use oddsmith_domain::strategy::Strategy;

use super::builder::{self, QUERY_EXAMPLE, REPLACE_LABEL};
use super::changing::{IfStale, changed, sent, target};
use super::desk::Desk;
use super::place::Panel;
use super::subjects::{Menu, archetypes, as_wanted, spelled_query};
use crate::report::decks::by_kind;
use crate::web::advice::with_controls;
use crate::web::controls::{Options, or_none};
use crate::web::designer::effects::Effects;
use crate::web::fields::Fields;
use crate::web::visit::{Reply, Visit};

const ACTION: &str = "/deck/conditions";

/// Saves a group, a condition or a strategy with the deck, or forgets a group or a condition.
pub(in crate::web) async fn save(visit: &Visit) -> Result<Reply> {
    let (library, actor) = visit.member()?;
    let fields = sent(visit);
    let mut saving = Saving::default();
    saving.forget = fields.all("forget");
    saving.replace = fields.has("replace") || fields.has("strategy");
    let only_adds = !saving.replace && saving.forget.is_empty();
    // The first release had no tick for this, and always replaced one of the same name.
    saving.replace |= !visit.is_from_a_drawn_form();
    let deck = target(visit, if only_adds { IfStale::Merge } else { IfStale::Refuse })?;
    let save = async |draft: &Library, record: &DeckRecord| {
        let inquiry = asked(visit, draft, &record.name).await?;
        let notes = hands::save(draft, actor, &record.name, &inquiry, &saving).await?;
        Ok((notes, !inquiry.conditions.is_empty()))
    };
    let (revised, (notes, was_built)) = decks::revise(library, actor, &deck, save).await?;
    let said = sentences(&revised, &notes);
    let used = if was_built { builder::keys() } else { Vec::new() };
    Ok(changed(visit, revised, &said, &Vec::from_iter(used.iter().map(String::as_str))).into())
}

async fn asked(visit: &Visit, library: &Library, deck: &str) -> Result<Inquiry> {
    let (_, actor) = visit.member()?;
    let fields = sent(visit);
    let mut inquiry = Inquiry::default();
    if let Some(name) = fields.raw("group") {
        let mut members = fields.all("member");
        members.extend(fields.get("query").map(spelled_query).transpose()?);
        if members.is_empty() {
            return Err(Error::invalid("tick the cards of the group, or type a search for them"));
        }
        inquiry.groups.push((name.trim().to_owned(), members));
    } else if fields.raw("strategy").is_some() {
        let code = fields.owned("strategy");
        inquiry.strategy = Some(code.ok_or_else(|| Error::invalid("choose a strategy"))?);
    } else if !fields.has("forget") {
        // A condition spells cards in English, and its name has them as the player reads them.
        let english = decks::show(library, actor, deck, ENGLISH).await?;
        let as_read = decks::show(library, actor, deck, &visit.language).await?;
        let menu = Menu::of(&as_read, &Effects::load(visit).await?);
        let is_worded = visit.is_from_a_drawn_form();
        inquiry.conditions.push(builder::condition(fields, &english, &menu, is_worded)?);
    }
    Ok(inquiry)
}

/// What was saved, and then the notes on what else that did.
fn sentences(Revised { before, after }: &Revised, notes: &[Problem]) -> String {
    let conditions = after.conditions.iter().filter(|it| !before.conditions.contains(it));
    let groups = after.groups.iter().filter(|it| !before.groups.contains(it));
    let saved = (conditions.map(|(name, _)| format!("saved the condition \"{name}\"")))
        .chain(groups.map(|(name, _)| format!("saved the group \"{name}\"")));
    let sentence = |clause: String| {
        let mut letters = clause.chars();
        letters
            .next()
            .into_iter()
            .flat_map(char::to_uppercase)
            .chain(letters)
            .chain(['.'])
            .collect()
    };
    let clauses = saved.chain(notes.iter().map(|note| note.worded(with_controls)));
    match clauses.map(sentence).collect::<Vec<String>>().join(" ") {
        said if said.is_empty() => "The deck has that already.".to_owned(),
        said => said,
    }
}

/// What the deck keeps, and the forms of groups and of the strategy.
pub(super) async fn kept(desk: &Desk<'_>) -> Result<Markup> {
    let strategies = strategies::list(desk.library, desk.actor).await?;
    let typed = &desk.visit.form;
    Ok(html! {
        div #kept {
            h2 { "Your conditions and groups" }
            @if desk.record().conditions.is_empty() {
                p.note { "Build a condition that says what a good hand is, to see its odds and how to raise them." }
            }
            (desk.post(ACTION, rows(desk)))
            details #grouper open[typed.raw("group").is_some()] {
                summary { "Group cards, to count them together" }
                (desk.post(ACTION, group_controls(desk, typed)))
            }
            details #roles {
                summary { "Choose the strategy that gives cards their roles" }
                (desk.post(ACTION, strategy_controls(desk.record(), &strategies)))
            }
        }
    })
}

fn rows(desk: &Desk<'_>) -> Markup {
    let record = desk.record();
    let optimizer = desk.place.at(Panel::Optimizer);
    let row = |kind: NameKind, name: &str, contents: Markup| {
        let value = format!("{}:{name}", kind.id());
        html! {
            li id=(form_urlencoded::byte_serialize(value.as_bytes()).collect::<String>()) {
                (contents)
                button.quiet name="forget" value=(value) aria-label={ "Forget " (name) } { "×" }
            }
        }
    };
    html! {
        ul.rows {
            @for (name, text) in &record.conditions {
                (row(NameKind::Condition, name, html! {
                    span title=(text) { (name) }
                    a.chip href=(optimizer.url(&[("want", &as_wanted(name, text))])) data-live { "Optimize" }
                }))
            }
            @for (name, members) in &record.groups {
                (row(NameKind::Group, name, html! {
                    span { "Group: " (name) small { (hands::described_group(members, record.selections_of(name))) } }
                }))
            }
        }
    }
}

fn group_controls(desk: &Desk<'_>, typed: &Fields) -> Markup {
    let view = desk.view;
    let cards = by_kind(&view.record.deck.main, &*view.cards).into_iter();
    let members = cards.map(|(card, _)| (card.to_string(), view.name_of(card))).collect();
    let tick = |name: &str| (spell(Some(NameKind::Archetype), name), name.to_owned());
    let archetypes: Options = archetypes(view).into_iter().map(tick).collect();
    html! {
        (typed.input("group", "The group's name", "engine"))
        (typed.ticks("member", "Its cards", &members))
        @if !archetypes.is_empty() { (typed.ticks("member", "And all cards of", &archetypes)) }
        (typed.input("query", "And all that a search finds", QUERY_EXAMPLE))
        (typed.tick("replace", REPLACE_LABEL))
        button { "Save the group" }
    }
}

fn strategy_controls(record: &DeckRecord, strategies: &[Strategy]) -> Markup {
    let mut fields = Fields::default();
    fields.set("strategy", record.present_strategy().unwrap_or_default().to_owned());
    let option = |strategy: &Strategy| {
        (strategy.code.clone(), format!("{} ({})", strategy.name, strategy.code))
    };
    let options = or_none("…", strategies.iter().map(option).collect());
    html! {
        (fields.select("strategy", "Roles from", &options))
        button { "Use this strategy" }
    }
}
