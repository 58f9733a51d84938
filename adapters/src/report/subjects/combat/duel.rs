//! Reports of a duel.

use oddsmith_application::combat::{DuelChances, DuelRecord, Fighter};
use oddsmith_application::names::counted;
use oddsmith_domain::damage::{Side, Turn};

use super::attack::protection;
use crate::report::Report;
use crate::report::model::{Cell, Json, Page, Table, object, row};
use crate::report::subjects::odds;

/// The page of a long duel shows this many turns from each end. Chosen by trial.
const SHOWN_TURNS: usize = 100;

/// Names that tell the two fighters apart.
struct Names {
    first: String,
    second: String,
}

impl Names {
    fn new([first, second]: &[Fighter; 2]) -> Self {
        if first.name == second.name {
            let name = &first.name;
            Self { first: format!("{name} (first)"), second: format!("{name} (second)") }
        } else {
            Self { first: first.name.clone(), second: second.name.clone() }
        }
    }

    fn of(&self, side: Side) -> &str {
        match side {
            Side::First => &self.first,
            Side::Second => &self.second,
        }
    }
}

/// A duel that was played, turn by turn.
pub fn duel_record<'a>(fighters: &[Fighter; 2], record: &'a DuelRecord) -> Report<'a> {
    Report::new(record_page(fighters, record), record_json(fighters, record))
}

fn record_page(fighters: &[Fighter; 2], record: &DuelRecord) -> Page {
    let names = Names::new(fighters);
    let mut page = opening(fighters, &names);
    page.heading("The fight");
    let mut table = Table::new(&[">Turn", "Attacker", ">Damage", "Defender", ">HP left"]);
    table.add_both_ends(&record.turns, SHOWN_TURNS, |table, number, turn| {
        let attacker = names.of(turn.attacker);
        let defender = names.of(turn.attacker.opponent());
        let damage = turn.wound.lost + turn.wound.overkill;
        row!(table, number, attacker, damage, defender, turn.wound.left);
    });
    page.table(table);
    page.result(match record.winner {
        Some(side) => {
            format!("{} wins in {}.", names.of(side), counted(record.turns.len(), "turn"))
        }
        None => "A draw: neither can hurt the other.".to_owned(),
    });
    page
}

fn record_json<'a>(fighters: &[Fighter; 2], record: &'a DuelRecord) -> Json<'a> {
    let turns = || (1..).zip(&record.turns).map(|(number, turn)| turn_json(number, turn));
    let mut json = fighters_json(fighters);
    json.extend(object! {
        "winner": record.winner.map(side_id),
        "length": record.turns.len(),
        "turns": Json::list(turns),
    });
    json
}

fn turn_json<'a>(number: usize, turn: &Turn) -> Json<'a> {
    object! {
        "turn": number,
        "attacker": side_id(turn.attacker),
        "hp_lost": turn.wound.lost,
        "hp_left": turn.wound.left,
        "overkill": turn.wound.overkill,
    }
}

/// A solved duel.
pub fn duel_odds<'a>(fighters: &[Fighter; 2], chances: &'a DuelChances) -> Report<'a> {
    Report::new(odds_page(fighters, chances), odds_json(fighters, chances))
        .with_sheet(odds::sheet(vec![("length", &chances.length)]))
}

fn odds_page(fighters: &[Fighter; 2], chances: &DuelChances) -> Page {
    let names = Names::new(fighters);
    let mut page = opening(fighters, &names);
    page.heading("Outcome");
    let mut table = Table::new(&["", "", ""]);
    for (label, chance) in [
        (format!("{} wins", names.first), &chances.first_wins),
        (format!("{} wins", names.second), &chances.second_wins),
        ("Draw".to_owned(), &chances.draw),
    ] {
        row!(table, label, odds::chance(chance), Cell::Bar(chance.p));
    }
    page.table(table);
    odds::add_histogram(&mut page, "Length in turns, each one attack", &chances.length);
    page
}

fn odds_json<'a>(fighters: &[Fighter; 2], chances: &'a DuelChances) -> Json<'a> {
    let mut json = fighters_json(fighters);
    for (key, fraction_key, chance) in [
        ("first_wins", "first_wins_fraction", &chances.first_wins),
        ("second_wins", "second_wins_fraction", &chances.second_wins),
        ("draw", "draw_fraction", &chances.draw),
    ] {
        json.insert(key, chance.p);
        if let Some(fraction) = &chance.fraction {
            json.insert(fraction_key, fraction.as_str());
        }
    }
    json.insert("length", odds::json(&chances.length));
    json
}

/// The title, and the gear of each fighter.
fn opening(fighters: &[Fighter; 2], names: &Names) -> Page {
    let mut page = Page::titled(format!("{} against {}", names.first, names.second));
    let mut table = Table::new(&["", ">", "", ""]);
    for (fighter, name) in fighters.iter().zip([&names.first, &names.second]) {
        let hp = format!("{} HP", fighter.hp.get());
        row!(table, name, hp, &fighter.offense.weapon.name, protection(&fighter.defense));
    }
    page.table(table);
    page
}

fn fighters_json<'a>([first, second]: &[Fighter; 2]) -> Json<'a> {
    object! {
        "first": first.name.as_str(),
        "second": second.name.as_str(),
    }
}

fn side_id(side: Side) -> &'static str {
    match side {
        Side::First => "first",
        Side::Second => "second",
    }
}
