//! What a condition can count in a deck, as a menu offers it and as the condition spells it.

use std::collections::BTreeSet;

use maud::{Markup, html};
use oddsmith_application::library::cards::search_key;
use oddsmith_application::library::decks::DeckView;
use oddsmith_application::library::hands::{Inquiry, Want};
use oddsmith_application::{Problem, Result};
use oddsmith_domain::card::{Card, Passcode};
use oddsmith_domain::hand::{self, NameKind, spell};
use oddsmith_domain::strategy::Role;

use super::desk::Desk;
use crate::report::decks::by_kind;
use crate::terms::titled;
use crate::web::controls::{Options, options};
use crate::web::designer::effects::Effects;
use crate::web::fields::Fields;

/// What comes before a subject that is a search. Any other is a kind of name, a colon and an id.
const SEARCH: &str = "search:";
/// What a name cannot hold, as the text of a condition would take it for its own.
pub(super) const SIGNS: [char; 6] = ['=', '<', '>', '!', '(', '"'];
const KINDS: &[(&str, &str)] =
    &[("kind:monster", "Monster"), ("kind:spell", "Spell"), ("kind:trap", "Trap")];
const LEVELS: &[(&str, &str)] = &[
    ("search:level<=4", "Level 4 or lower"),
    ("search:level>=5", "Level 5 or higher"),
    ("search:level>=7", "Level 7 or higher"),
];

/// Options under their headings.
pub(super) struct Menu(pub(super) Vec<(&'static str, Options)>);

impl Menu {
    pub(super) fn of(view: &DeckView, effects: &Effects) -> Self {
        let record = &view.record;
        let held = by_kind(&record.deck.main, &*view.cards);
        let cards = Vec::from_iter(held.iter().filter_map(|&(card, _)| view.cards.card(card)));
        let named = |kind: &str, id: &str, name: String| (format!("{kind}:{id}"), name);
        let groups = record.groups.iter().map(|(name, _)| named("group", name, name.clone()));
        let roles = Role::ALL.iter().filter(|_| record.present_strategy().is_some());
        let has_effect = |(id, _): &&(String, String)| cards.iter().any(|card| card.has_effect(id));
        let effects = effects.options.iter().filter(has_effect);
        let archetypes = archetypes(view).into_iter();
        Self(vec![
            ("Your groups", groups.collect()),
            ("Roles", roles.map(|role| named("role", role.id(), titled(role.name()))).collect()),
            ("Kinds", options(KINDS)),
            (
                "Cards",
                held.iter().map(|&(it, _)| (format!("card:{it}"), view.name_of(it))).collect(),
            ),
            (
                "Archetypes",
                archetypes.map(|name| named("archetype", name, name.to_owned())).collect(),
            ),
            ("Effects", effects.map(|(id, name)| named("effect", id, name.clone())).collect()),
            ("Monsters", [options(LEVELS), monster_traits(&cards)].concat()),
        ])
    }

    pub(super) fn label(&self, value: &str) -> Option<&str> {
        let mut options = self.0.iter().flat_map(|(_, options)| options);
        options.find(|(known, _)| known == value).map(|(_, label)| label.as_str())
    }

    /// The menu, after an option for nothing. What was chosen stays chosen, even if its card has
    /// since left the deck.
    pub(super) fn select(&self, fields: &Fields, key: &str, label: &str, blank: &str) -> Markup {
        let chosen = fields.text(key);
        html! {
            label {
                span { (label) }
                select name=(key) {
                    option value="" { (blank) }
                    @if !chosen.is_empty() && self.label(chosen).is_none() {
                        option value=(chosen) selected {
                            @if key == "want" { (chosen) } @else { "What has left the deck" }
                        }
                    }
                    @for (heading, options) in self.0.iter().filter(|(_, it)| !it.is_empty()) {
                        optgroup label=(heading) {
                            @for (value, label) in options {
                                option value=(value) selected[value == chosen] { (label) }
                            }
                        }
                    }
                }
            }
        }
    }
}

/// The attributes, the races and the types that these cards' monsters have.
fn monster_traits(cards: &[&Card]) -> Options {
    let mut traits = BTreeSet::new();
    for card in cards.iter().filter(|card| card.is_monster()) {
        traits.extend(card.attribute.map(|it| ("attribute", it.id(), it.id().to_uppercase())));
        traits.extend(card.race.map(|it| ("race", it.id(), titled(it.id()))));
        traits.extend(card.types.iter().map(|it| ("type", it.id(), titled(it.id()))));
    }
    let option = |(key, id, name)| (format!("{SEARCH}{key}:{id}"), format!("{name} monster"));
    traits.into_iter().map(option).collect()
}

pub(super) fn archetypes(view: &DeckView) -> BTreeSet<&str> {
    let cards = view.record.deck.main.iter().filter_map(|&card| view.cards.card(card));
    cards.flat_map(|card| &card.archetypes).map(String::as_str).collect()
}

/// A menu of whole conditions: the saved ones, and at least one of each subject.
pub(super) fn want_control(desk: &Desk<'_>, blank: &str) -> Markup {
    let mut menu = simple_wants(desk);
    let saved =
        desk.record().conditions.iter().map(|(name, text)| (as_wanted(name, text), name.clone()));
    menu.0.insert(0, ("Your conditions", saved.collect()));
    menu.select(&desk.visit.fields, "want", "Condition", blank)
}

/// What was chosen in the [`want_control`], called as it is there.
pub(super) fn wanted(desk: &Desk<'_>) -> Result<Inquiry> {
    let mut inquiry = Inquiry::default();
    if let Some(text) = desk.visit.fields.get("want") {
        inquiry.conditions.push(match simple_wants(desk).label(text) {
            Some(label) if !label.contains(SIGNS) => {
                Want::parse(&format!("At least 1 {label}={text}"))?
            }
            _ => Want::parse(text)?,
        });
    }
    Ok(inquiry)
}

fn simple_wants(desk: &Desk<'_>) -> Menu {
    let mut menu = Menu::of(desk.view, &desk.effects);
    for (value, _) in menu.0.iter_mut().flat_map(|(_, options)| options) {
        *value = spelled(value, desk.view);
    }
    menu
}

/// What asks for a saved condition.
pub(super) fn as_wanted(name: &str, text: &str) -> String {
    if name == text { text.to_owned() } else { spell(Some(NameKind::Condition), name) }
}

/// A subject of the [`Menu`] as a condition spells it.
pub(super) fn spelled(subject: &str, view: &DeckView) -> String {
    if let Some(query) = subject.strip_prefix(SEARCH) {
        return spell(Some(NameKind::Query), query);
    }
    match NameKind::split(subject) {
        Some((NameKind::Card, id)) => {
            spell(Some(NameKind::Card), sure_name(id, view).unwrap_or(id))
        }
        Some((kind, id)) => spell(Some(kind), id),
        None => spell(None, subject),
    }
}

/// What was typed in a box for a search, as a condition spells it. It stays one query whatever it holds.
pub(super) fn spelled_query(typed: &str) -> Result<String> {
    let text = match NameKind::split_query(typed) {
        Some(_) => typed.trim().to_owned(),
        None => spell(Some(NameKind::Query), typed.trim()),
    };
    let (message, span) = match hand::parse(&text).map(|read| read.groups()[0].span.end) {
        Ok(end) if end == text.len() => return Ok(text),
        Ok(end) => ("this bracket ends the search too early".to_owned(), end - 1..end),
        Err(error) => (error.to_string(), error.span),
    };
    Err(Problem::new(message).pointing(&text, span).into())
}

/// The name of the deck's card with this passcode, unless it could call another.
fn sure_name<'a>(passcode: &str, view: &'a DeckView) -> Option<&'a str> {
    let card = view.cards.card(Passcode(passcode.parse().ok()?))?;
    let key = search_key(&card.name);
    let mut held = view.record.deck.all().filter_map(|passcode| view.cards.card(passcode));
    let has_namesake = held.any(|other| other.id != card.id && search_key(&other.name) == key);
    if has_namesake || card.name.parse::<u32>().is_ok() { None } else { Some(&card.name) }
}
