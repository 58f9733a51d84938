//! Reports of strategies, and of the decks that are generated.

use oddsmith_application::library::generate::Design;
use oddsmith_application::library::hands::OPENING_HAND;
use oddsmith_application::{Hint, names};
use oddsmith_domain::card::Passcode;
use oddsmith_domain::deck::{Section, counted};
use oddsmith_domain::strategy::{Role, Strategy};
use serde_json::{Value, json};

use super::cards::{figures, type_line};
use super::decks::{passcodes, section_title, sections_json};
use super::hands::odds_json;
use super::json::object;
use super::line::Line;
use super::page::{Cell, Page, Table, row};
use super::{Report, odds};
use crate::files::strategies::to_json;

/// `50% starters, 30% extenders, 20% hand traps`.
pub(crate) fn ratios(strategy: &Strategy) -> String {
    let each = Role::ALL
        .iter()
        .zip(strategy.ratios.get())
        .map(|(role, percent)| format!("{percent}% {}s", role.name()));
    each.collect::<Vec<_>>().join(", ")
}

/// Strategies, under a line that says what was `done` to them.
pub fn strategies<'a>(done: Option<&str>, all: &[Strategy]) -> Report<'a> {
    let (mut page, mut table) =
        (Page::default(), Table::new(&["Code", "Name", "Ratios", "Heaviest combo"]));
    for strategy in all {
        let top =
            strategy.by_weight().first().map(|(_, combo)| combo.to_string()).unwrap_or_default();
        row!(
            table,
            &strategy.code,
            &strategy.name,
            strategy.ratios.get().map(|percent| percent.to_string()).join("/"),
            top
        );
    }
    page.table(table);
    done.into_iter().for_each(|done| {
        page.result(format!(
            "{done} {} {}.",
            all.len(),
            if all.len() == 1 { "strategy" } else { "strategies" }
        ))
    });
    Report::new(page, object! { "strategies": all.iter().map(to_json).collect::<Value>() })
}

/// A strategy, with its combos drawn as a tree under each parent.
pub fn strategy<'a>(strategy: &Strategy) -> Report<'a> {
    let mut page = Page::titled(format!("{} ({})", strategy.name, strategy.code));
    page.text(ratios(strategy));
    page.text(format!("Effects: {}", strategy.effects().join(", ")));
    let (combos, mut table) =
        (strategy.by_weight(), Table::new(&["Parent", "", "Child", ">Weight", ""]));
    let heaviest = combos.first().map_or(1, |(_, combo)| combo.weight.max(1));
    for (at, (_, first)) in combos.iter().enumerate().filter(|(at, (_, combo))| {
        combos[..*at].iter().all(|(_, other)| other.parent != combo.parent)
    }) {
        let children: Vec<_> = combos[at..]
            .iter()
            .map(|(_, combo)| combo)
            .filter(|combo| combo.parent == first.parent)
            .collect();
        for (place, combo) in children.iter().enumerate() {
            let branch = [["─┬─▶", " ├─▶"], ["───▶", " └─▶"]]
                [usize::from(place + 1 == children.len())][usize::from(place > 0)];
            let parent = if place == 0 { combo.parent.as_str() } else { "" };
            row!(
                table,
                parent,
                branch,
                &combo.child,
                combo.weight,
                Cell::Bar(f64::from(combo.weight) / f64::from(heaviest))
            );
        }
    }
    page.table(table);
    if combos.is_empty() {
        page.note(format!(
            "No combo yet. Add one with: strategy combo {} PARENT CHILD WEIGHT",
            strategy.code
        ));
    }
    Report::new(page, to_json(strategy).into())
}

/// What a strategic deck opens with, in sentences.
pub(crate) fn opening(design: &Design) -> Vec<String> {
    let Some((strategy, (starter, top))) = design.strategy.as_ref().zip(design.odds) else {
        return Vec::new();
    };
    let count = |role| {
        design.view.record.deck.main.iter().filter(|&&card| design.role(card) == Some(role)).count()
    };
    let roles: Vec<_> =
        Role::ALL.iter().map(|&role| names::counted(count(role), role.name())).collect();
    let combo =
        strategy.by_weight().first().zip(top).map(|((_, combo), top)| {
            format!(", and {combo} on two cards {}", odds::percent(top.p()))
        });
    vec![
        format!("{}.", roles.join(", ")),
        format!(
            "A hand of {OPENING_HAND} has a starter {} of the time{}.",
            odds::percent(starter.p()),
            combo.unwrap_or_default()
        ),
    ]
}

/// A generated deck, and why each card is there.
pub fn design<'a>(design: &Design) -> Report<'a> {
    let Design { view, generated, .. } = design;
    let (deck, mut page, mut cards) =
        (&view.record.deck, Page::titled(&view.record.name), Vec::new());
    for section in [Section::Main, Section::Extra] {
        page.text(section_title(section, deck.section(section), &*view.cards));
        let mut table = Table::new(&[">", "", "", ""]);
        for (passcode, copies) in counted(deck.section(section).iter().copied()) {
            let Some((card, pick)) = view
                .cards
                .card(passcode)
                .zip(generated.picks.iter().find(|pick| pick.card == passcode))
            else {
                continue;
            };
            let (role, why) = (design.role(passcode), design.why(pick));
            let kind = if card.is_monster() {
                figures(card).split(' ').take(3).collect::<Vec<_>>().join(" ")
            } else {
                type_line(card)
            };
            row!(table, copies, &card.name, role.map_or(kind, |role| role.name().to_owned()), &why);
            let combo = pick
                .combo
                .zip(design.strategy.as_ref())
                .map(|(place, strategy)| to_json(strategy)["combos"][place].clone());
            cards.push(json!({"id": passcode.0, "name": card.name, "copies": copies, "role": role.map(Role::id), "combo": combo, "reason": why}));
        }
        page.table(table);
    }
    opening(design).into_iter().for_each(|line| page.text(line));
    if !generated.stranded.is_empty() {
        let stranded: Vec<_> = generated.stranded.iter().map(|&card| view.name_of(card)).collect();
        page.text(format!(
            "The pool is small, so these lack the cards that they name: {}.",
            stranded.join("; ")
        ));
    }
    page.result(if design.saved {
        Line::from(format!("Saved as {}.", view.record.name))
    } else {
        Line::sentence("Not saved", Hint::SavePreview)
    });

    let mut json = object! { "name": view.record.name.as_str(), "saved": design.saved };
    json.extend(sections_json(deck));
    json.extend(object! { "cards": cards, "stranded": passcodes(&generated.stranded) });
    if let Some((starter, top)) = design.odds {
        let of = |role| {
            deck.main
                .iter()
                .copied()
                .filter(|&card| design.role(card) == Some(role))
                .collect::<Vec<Passcode>>()
        };
        json.insert(
            "roles",
            Role::ALL.iter().map(|&role| (role.id(), passcodes(&of(role)))).collect::<Value>(),
        );
        json.insert("odds", json!({"starter": odds_json(starter, false), "top_combo": top.map(|top| odds_json(top, false))}));
    }
    Report::new(page, json)
}
