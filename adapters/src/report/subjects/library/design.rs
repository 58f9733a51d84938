//! The report of a generated deck.

use oddsmith_application::Hint;
use oddsmith_application::library::decks::DeckFinding;
use oddsmith_application::library::generate::Design;
use oddsmith_application::library::hands::OPENING_HAND;
use oddsmith_application::names::counted;
use oddsmith_domain::card::{Card, Passcode};
use oddsmith_domain::deck::{self, Section};
use oddsmith_domain::generator::{Basis, Origin, Pick};
use oddsmith_domain::hand::HandOdds;
use oddsmith_domain::strategy::Role;
use serde_json::{Value, json};

use super::cards::{figures, type_line};
use super::decks::{add_format, format_json, passcodes_json, section_title, sections_json};
use crate::files::strategies::to_json;
use crate::report::Report;
use crate::report::model::{Json, Line, Page, Table, object, row};
use crate::report::subjects::odds::percent;

/// The words of a monster's figures that give its attribute and its level: `LIGHT Level 8`.
const ATTRIBUTE_AND_LEVEL_WORDS: usize = 3;

/// A distinct card of the deck, with why it is there.
struct Chosen<'a> {
    passcode: Passcode,
    copies: u32,
    section: Section,
    card: &'a Card,
    pick: &'a Pick,
}

/// A generated deck, and why each card is there.
pub fn design<'a>(design: &Design) -> Report<'a> {
    Report::new(page(design), json(design)).with_notes(&design.notes)
}

fn chosen_in(design: &Design, section: Section) -> Vec<Chosen<'_>> {
    let Design { view, generated, .. } = design;
    let picks = if section == Section::Side { &generated.side_picks } else { &generated.picks };
    let mut chosen = Vec::new();
    for (passcode, copies) in deck::counted(view.record.deck.section(section).iter().copied()) {
        if let Some(card) = view.cards.card(passcode)
            && let Some(pick) = picks.iter().find(|pick| pick.card == card.id)
        {
            chosen.push(Chosen { passcode, copies, section, card, pick });
        }
    }
    chosen
}

/// Every copy in the Main Deck that has this role.
fn with_role(design: &Design, role: Role) -> Vec<Passcode> {
    let main = design.view.record.deck.main.iter().copied();
    main.filter(|&passcode| design.role(passcode) == Some(role)).collect()
}

fn page(design: &Design) -> Page {
    let view = &design.view;
    let mut page = Page::titled(&view.record.name);
    add_format(&mut page, &view.record.format);
    for &section in Section::ALL {
        if section == Section::Side && view.record.deck.side.is_empty() {
            continue;
        }
        page.text(section_title(section, view.record.deck.section(section), &*view.cards));
        page.table(section_table(design, section));
    }
    add_summary(&mut page, design, &str::to_owned);
    if design.saved {
        page.result(format!("Saved as {}.", view.record.name));
    } else {
        page.result(Line::sentence("Not saved", Hint::SavePreview));
    }
    page
}

/// What there is to say of a deck whose cards are shown apart, with a `name` for each effect's id.
#[cfg(feature = "web")]
pub(crate) fn summary<'a>(design: &Design, name: &dyn Fn(&str) -> String) -> Report<'a> {
    let mut page = Page::default();
    add_summary(&mut page, design, name);
    Report::new(page, json(design)).with_notes(&design.notes)
}

fn add_summary(page: &mut Page, design: &Design, name: &dyn Fn(&str) -> String) {
    let view = &design.view;
    for basis in &design.generated.bases {
        page.text(rests_on(basis));
    }
    add_opening(page, design, name);

    for finding in &design.findings {
        page.text(finding.message.as_str());
    }
    let has_no_finding = |&&card: &&Passcode| !design.findings.iter().any(|it| it.card == card);
    let stranded = design.generated.stranded.iter().filter(has_no_finding);
    let names: Vec<_> = stranded.map(|&passcode| view.name_of(passcode)).collect();
    if !names.is_empty() {
        page.text(format!("These name no other card of the deck: {}.", names.join("; ")));
    }
}

/// `Built around Dragons, from 51 real lists, with 3 of its 3 core cards.`
fn rests_on(Basis { archetype, origin, lists, core, core_left_out, .. }: &Basis) -> String {
    let how = match origin {
        Origin::Inferred => ", to which its other cards point",
        Origin::Drawn => ", which was drawn",
        _ => "",
    };
    let real_lists = counted(*lists as usize, "real list");
    let from = match (lists, core) {
        (0, _) => "card text alone".to_owned(),
        (_, 0) => format!("{real_lists} and card text"),
        _ => {
            let held = *core as usize - core_left_out.len();
            format!("{real_lists}, with {held} of its {}", counted(*core as usize, "core card"))
        }
    };
    format!("Built around {archetype}{how}, from {from}.")
}

fn section_table(design: &Design, section: Section) -> Table {
    let mut table = Table::new(&[">", "", "", ""]);
    for Chosen { passcode, copies, card, pick, .. } in chosen_in(design, section) {
        let description = match design.role(passcode).filter(|_| section == Section::Main) {
            Some(role) => role.name().to_owned(),
            None if card.is_monster() => attribute_and_level(card),
            None => type_line(card),
        };
        row!(table, copies, &card.name, description, design.why(pick));
    }
    table
}

fn attribute_and_level(monster: &Card) -> String {
    figures(monster).split(' ').take(ATTRIBUTE_AND_LEVEL_WORDS).collect::<Vec<_>>().join(" ")
}

/// Says what a deck that was made by a strategy opens with.
fn add_opening(page: &mut Page, design: &Design, name: &dyn Fn(&str) -> String) {
    let Some(strategy) = &design.strategy else { return };
    let Some((starter, top_combo)) = design.odds else { return };

    let count = |&role: &Role| counted(with_role(design, role).len(), role.name());
    page.text(format!("{}.", Role::ALL.iter().map(count).collect::<Vec<_>>().join(", ")));

    let mut opens =
        format!("A hand of {OPENING_HAND} has a starter {} of the time", percent(starter.p()));
    if let Some((_, combo)) = strategy.by_weight().first()
        && let Some(odds) = top_combo
    {
        let mut named = (*combo).clone();
        (named.parent, named.child) = (name(&combo.parent), name(&combo.child));
        opens += &format!(", and {named} on two cards {}", percent(odds.p()));
    }
    page.text(opens + ".");
}

fn json<'a>(design: &Design) -> Json<'a> {
    let record = &design.view.record;
    let cards_of = |sections: &[Section]| -> Value {
        let chosen = sections.iter().flat_map(|&section| chosen_in(design, section));
        chosen.map(|chosen| chosen_json(design, &chosen)).collect()
    };
    let mut json = object! {
        "name": record.name.as_str(),
        "saved": design.saved,
        "format": format_json(&record.format),
    };
    json.extend(sections_json(&record.deck));
    json.insert("cards", cards_of(&[Section::Main, Section::Extra]));
    json.insert("side_cards", cards_of(&[Section::Side]));
    json.insert("archetypes", design.generated.bases.iter().map(basis_json).collect::<Value>());
    json.insert("findings", design.findings.iter().map(finding_json).collect::<Value>());
    json.insert("stranded", passcodes_json(&design.generated.stranded));
    if let Some((starter, top_combo)) = design.odds {
        let roles =
            Role::ALL.iter().map(|&role| (role.id(), passcodes_json(&with_role(design, role))));
        let chance = |odds: HandOdds| json!({"p": odds.p()});
        json.insert("roles", roles.collect::<Value>());
        json.insert(
            "odds",
            json!({"starter": chance(starter), "top_combo": top_combo.map(chance)}),
        );
    }
    json
}

fn finding_json(finding: &DeckFinding) -> Value {
    json!({"kind": finding.kind.id(), "card": finding.card.0, "message": finding.message})
}

fn basis_json(basis: &Basis) -> Value {
    json!({
        "name": basis.archetype,
        "origin": basis.origin.id(),
        "lists": basis.lists,
        "core": basis.core,
        "core_left_out": passcodes_json(&basis.core_left_out),
    })
}

fn chosen_json(design: &Design, chosen: &Chosen<'_>) -> Value {
    // A combo is given just as the strategy's own JSON has it.
    let combo = match (&design.strategy, chosen.pick.combo) {
        (Some(strategy), Some(place)) => to_json(strategy)["combos"][place].clone(),
        _ => Value::Null,
    };
    json!({
        "id": chosen.passcode.0,
        "name": chosen.card.name,
        "copies": chosen.copies,
        "role": design.role(chosen.passcode).filter(|_| chosen.section == Section::Main).map(Role::id),
        "combo": combo,
        "reason": design.why(chosen.pick),
    })
}
