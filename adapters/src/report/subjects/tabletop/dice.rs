//! Reports of dice expressions.

use oddsmith_application::tabletop::DiceRoll;
use oddsmith_application::{Odds, names};
use oddsmith_domain::expression::Expression;

use super::terms::{all_dice, dice_of, labelled, terms_json};
use crate::report::Report;
use crate::report::model::{Json, Page, Sheet, Table, object, row};
use crate::report::subjects::odds;

/// Rolled expressions, with every die.
pub fn dice_rolls<'a>(rolls: &'a [DiceRoll<'a>]) -> Report<'a> {
    let page = match rolls {
        [roll] => one_roll_page(roll),
        _ => many_rolls_page(rolls),
    };
    Report::new(page, rolls_json(rolls)).with_sheet(rolls_sheet(rolls))
}

fn one_roll_page(roll: &DiceRoll<'_>) -> Page {
    let mut page = Page::titled(title(roll.expression));
    let mut table = Table::new(&["", "", ">"]);
    for term in &roll.terms {
        let name = labelled(names::shortened(&term.text), term);
        row!(table, name, dice_of(term), format!("= {}", term.value));
    }
    page.table(table);

    let total = roll.total.to_string();
    let arithmetic = roll.expression.arithmetic(&roll.terms);
    page.result(if arithmetic == total {
        format!("Total: {total}")
    } else {
        format!("Total: {arithmetic} → {total}")
    });
    page
}

fn many_rolls_page(rolls: &[DiceRoll<'_>]) -> Page {
    let mut page = Page::default();
    // An expression that was given twice gets two tables, so they are compared by identity.
    for repeats in rolls.chunk_by(|roll, next| std::ptr::eq(roll.expression, next.expression)) {
        page.heading(title(repeats[0].expression));
        let mut table = Table::new(&[">Roll", ">Total", "Dice"]);
        for (place, roll) in repeats.iter().enumerate() {
            row!(table, place + 1, roll.total, all_dice(&roll.terms));
        }
        page.table(table);
    }
    page.result(format!("Sum of the {} totals: {}", rolls.len(), sum(rolls)));
    page
}

/// The sum of the totals, which may be more than a total can hold.
fn sum(rolls: &[DiceRoll<'_>]) -> i128 {
    rolls.iter().map(|roll| i128::from(roll.total)).sum()
}

fn rolls_json<'a>(rolls: &'a [DiceRoll<'a>]) -> Json<'a> {
    let mut json = match rolls {
        [roll] => roll_json(roll),
        _ => object! { "total": i64::try_from(sum(rolls)).ok() },
    };
    json.insert("totals", Json::list(|| rolls.iter().map(|roll| roll.total)));
    json.insert("rolls", Json::list(|| rolls.iter().map(roll_json)));
    json
}

fn roll_json<'a>(roll: &'a DiceRoll<'_>) -> Json<'a> {
    object! {
        "expression": roll.expression.text(),
        "comment": roll.expression.comment(),
        "total": roll.total,
        "arithmetic": roll.expression.arithmetic(&roll.terms),
        "terms": terms_json(&roll.terms),
    }
}

fn rolls_sheet<'a>(rolls: &'a [DiceRoll<'a>]) -> Sheet<'a> {
    let row = |roll: &DiceRoll<'_>| {
        vec![roll.expression.text().into(), roll.total.into(), all_dice(&roll.terms).into()]
    };
    Sheet::new(["expression", "total", "dice"], move || rolls.iter().map(row))
}

/// The odds of one expression, or of several side by side.
pub fn dice_odds<'a>(expressions: &'a [Expression], solved: &'a [Odds]) -> Report<'a> {
    let named: Vec<(&str, &Odds)> = expressions.iter().map(short_name).zip(solved).collect();
    let distributions = move || {
        expressions.iter().zip(solved).map(|(expression, odds)| distribution_json(expression, odds))
    };
    let mut page = Page::default();
    // The first distribution is at the top of the JSON, however many there are.
    let mut json = distributions().next().unwrap_or(object! {});
    if let ([expression], [odds]) = (expressions, solved) {
        odds::add_histogram(&mut page, &title(expression), odds);
    } else {
        odds::add_comparison(&mut page, &named);
        json.insert("distributions", Json::list(distributions));
    }
    Report::new(page, json).with_sheet(odds::sheet(named))
}

fn distribution_json<'a>(expression: &Expression, odds: &'a Odds) -> Json<'a> {
    object! {
        "expression": expression.text(),
        "distribution": odds::json(odds),
    }
}

fn short_name(expression: &Expression) -> &str {
    expression.comment().unwrap_or(expression.text())
}

fn title(expression: &Expression) -> String {
    match expression.comment() {
        Some(comment) => format!("{comment}: {expression}"),
        None => expression.to_string(),
    }
}
