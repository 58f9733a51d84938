//! Reports of a duel.

use oddsmith_application::combat::{DuelChances, DuelRecord, Fighter};
use oddsmith_domain::damage::{Side, Turn};

use super::attack::protection;
use super::json::{Json, object};
use super::page::{Cell, Page, Table, counted, row};
use super::{Report, odds};

/// A longer duel shows this many turns from each end.
const SHOWN_TURNS: usize = 100;

/// A duel that was played, turn by turn.
pub fn duel_record<'a>(fighters: &[Fighter; 2], record: &'a DuelRecord) -> Report<'a> {
    let (mut page, names) = introduce(fighters);
    let turns = &record.turns;
    let mut table = Table::new(&[">Turn", "Attacker", ">Damage", "Defender", ">HP left"]);
    for (index, Turn { attacker, wound, .. }) in turns.iter().enumerate() {
        if index < SHOWN_TURNS || index + SHOWN_TURNS >= turns.len() {
            let (striker, struck) =
                (&names[*attacker as usize], &names[attacker.opponent() as usize]);
            row!(table, index + 1, striker, wound.lost + wound.overkill, struck, wound.left);
        } else if index == SHOWN_TURNS {
            row!(table, "…", "", "", "", "");
        }
    }
    page.heading("The fight");
    page.table(table);
    page.result(match record.winner {
        Some(side) => format!("{} wins in {}.", names[side as usize], counted(turns.len(), "turn")),
        None => "A draw: neither can hurt the other.".to_owned(),
    });

    let turn = |(index, Turn { attacker, wound, .. }): (usize, &Turn)| {
        object! {
            "turn": index + 1, "attacker": side(*attacker),
            "hp_lost": wound.lost, "hp_left": wound.left, "overkill": wound.overkill,
        }
    };
    let json = object! {
        "first": fighters[0].name.as_str(),
        "second": fighters[1].name.as_str(),
        "winner": record.winner.map(side),
        "length": turns.len(),
        "turns": Json::list(move || turns.iter().enumerate().map(turn)),
    };
    Report::new(page, json)
}

/// A solved duel.
pub fn duel_odds<'a>(fighters: &[Fighter; 2], chances: &'a DuelChances) -> Report<'a> {
    let (mut page, [first, second]) = introduce(fighters);
    let mut json =
        object! { "first": fighters[0].name.as_str(), "second": fighters[1].name.as_str() };
    let mut table = Table::new(&["", "", ""]);
    for (label, key, fraction_key, chance) in [
        (format!("{first} wins"), "first_wins", "first_wins_fraction", &chances.first_wins),
        (format!("{second} wins"), "second_wins", "second_wins_fraction", &chances.second_wins),
        ("Draw".to_owned(), "draw", "draw_fraction", &chances.draw),
    ] {
        row!(table, label, odds::chance(chance), Cell::Bar(chance.p));
        json.insert(key, chance.p);
        if let Some(fraction) = &chance.fraction {
            json.insert(fraction_key, fraction.as_str());
        }
    }
    page.heading("Outcome");
    page.table(table);
    odds::histogram(&mut page, "Length in turns, each one attack", &chances.length);
    json.insert("length", odds::json(&chances.length));
    Report::new(page, json).with_sheet(odds::sheet(vec![("length", &chances.length)]))
}

/// The opening of the page, and names that tell the two apart.
fn introduce(fighters: &[Fighter; 2]) -> (Page, [String; 2]) {
    let mut names = fighters.each_ref().map(|fighter| fighter.name.clone());
    if names[0] == names[1] {
        names = [format!("{} (first)", names[0]), format!("{} (second)", names[1])];
    }
    let mut page = Page::titled(format!("{} against {}", names[0], names[1]));
    let mut table = Table::new(&["", ">", "", ""]);
    for (fighter, name) in fighters.iter().zip(&names) {
        let hp = format!("{} HP", fighter.hp.get());
        row!(table, name, hp, &fighter.offense.weapon.name, protection(&fighter.defense));
    }
    page.table(table);
    (page, names)
}

fn side(side: Side) -> &'static str {
    match side {
        Side::First => "first",
        Side::Second => "second",
    }
}
