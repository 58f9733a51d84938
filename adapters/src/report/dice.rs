//! Reports of dice expressions.

use oddsmith_application::tabletop::DiceRoll;
use oddsmith_application::{Odds, names};
use oddsmith_domain::expression::{Die, Expression, Fate, Member, Term};
use serde_json::{Value, json};

use super::json::{self, Json, object};
use super::page::{Page, Table, row};
use super::sheet::Sheet;
use super::{Report, odds};

/// The most dice of one term that a page shows.
const MOST_DICE_SHOWN: usize = 500;

/// Rolled expressions, with every die.
pub fn dice_rolls<'a>(rolls: &'a [DiceRoll<'a>]) -> Report<'a> {
    let sum: i128 = rolls.iter().map(|roll| i128::from(roll.total)).sum();
    let mut page = Page::default();
    let mut json = match rolls {
        [roll] => {
            one_roll(&mut page, roll);
            roll_json(roll)
        }
        _ => {
            for same in rolls.chunk_by(|a, b| std::ptr::eq(a.expression, b.expression)) {
                repeated_rolls(&mut page, same);
            }
            page.result(format!("Sum of the {} totals: {sum}", rolls.len()));
            object! { "total": i64::try_from(sum).ok() }
        }
    };
    json.insert("totals", Json::list(|| rolls.iter().map(|roll| roll.total)));
    json.insert("rolls", Json::list(|| rolls.iter().map(roll_json)));
    let row = |roll: &DiceRoll<'_>| {
        vec![roll.expression.text().into(), roll.total.into(), all_dice(&roll.terms).into()]
    };
    Report::new(page, json)
        .with_sheet(Sheet::new(["expression", "total", "dice"], move || rolls.iter().map(row)))
}

/// The odds of one expression, or of several side by side.
pub fn dice_odds<'a>(expressions: &'a [Expression], solved: &'a [Odds]) -> Report<'a> {
    let named: Vec<(&str, &Odds)> =
        expressions.iter().map(|e| e.comment().unwrap_or(e.text())).zip(solved).collect();
    let each = |(expression, odds): (&Expression, &'a Odds)| {
        object! { "expression": expression.text(), "distribution": odds::json(odds) }
    };
    let pairs = move || expressions.iter().zip(solved);
    let (mut page, mut json) = (Page::default(), pairs().next().map_or(object! {}, each));
    if let ([expression], [odds]) = (expressions, solved) {
        odds::histogram(&mut page, &title(expression), odds);
    } else {
        odds::comparison(&mut page, &named);
        json.insert("distributions", Json::list(move || pairs().map(each)));
    }
    Report::new(page, json).with_sheet(odds::sheet(named))
}

fn title(expression: &Expression) -> String {
    match expression.comment() {
        Some(comment) => format!("{comment}: {expression}"),
        None => expression.to_string(),
    }
}

fn one_roll(page: &mut Page, DiceRoll { expression, terms, total, .. }: &DiceRoll<'_>) {
    page.heading(title(expression));
    let mut table = Table::new(&["", "", ">"]);
    for term in terms {
        let text = names::shortened(&term.text);
        let name = term.label.as_ref().map_or(text.clone(), |label| format!("{text} [{label}]"));
        row!(table, name, dice_of(term), format!("= {}", term.value));
    }
    page.table(table);
    let arithmetic = expression.arithmetic(terms);
    page.result(if arithmetic == total.to_string() {
        format!("Total: {total}")
    } else {
        format!("Total: {arithmetic} → {total}")
    });
}

fn repeated_rolls(page: &mut Page, rolls: &[DiceRoll<'_>]) {
    page.heading(title(rolls[0].expression));
    let mut table = Table::new(&[">Roll", ">Total", "Dice"]);
    for (index, roll) in rolls.iter().enumerate() {
        row!(table, index + 1, roll.total, all_dice(&roll.terms));
    }
    page.table(table);
}

/// The dice of every term on one line.
pub(super) fn all_dice(terms: &[Term]) -> String {
    let rolled = terms.iter().filter(|term| !term.dice.is_empty()).map(|term| match &term.label {
        Some(label) => format!("{} [{label}]", dice_of(term)),
        None => dice_of(term),
    });
    rolled.collect::<Vec<_>>().join("; ")
}

fn dice_of(term: &Term) -> String {
    let member = |member: &Member| {
        format!("{}{}", member.value, if member.kept { "" } else { " (dropped)" })
    };
    let dice = term.dice.chunk_by(|_, next| next.fate == Fate::Compounded).map(compounded);
    names::listed(&dice.chain(term.members.iter().map(member)).collect::<Vec<_>>(), MOST_DICE_SHOWN)
}

/// A die with the rolls that were added to it: `6!+6!+2→14 (dropped)`.
fn compounded(rolls: &[Die]) -> String {
    let faces =
        rolls.iter().map(|die| format!("{}{}", die.face, if die.exploded { "!" } else { "" }));
    let (mut text, die) = (faces.collect::<Vec<_>>().join("+"), rolls[0]);
    if die.value != die.face {
        text += &format!("→{}", die.value);
    }
    match (die.fate, die.score) {
        (Fate::Kept, Some(1)) => text + " (success)",
        (Fate::Kept, Some(-1)) => text + " (failure)",
        (Fate::Kept, _) => text,
        (other, _) => format!("{text} ({})", fate(other)),
    }
}

fn fate(fate: Fate) -> &'static str {
    match fate {
        Fate::Dropped => "dropped",
        Fate::Rerolled => "rerolled",
        Fate::Compounded => "compounded",
        _ => "kept",
    }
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

pub(super) fn terms_json(terms: &[Term]) -> Json<'_> {
    let die = |die: &Die| {
        object! { "face": die.face, "value": die.value, "fate": fate(die.fate), "exploded": die.exploded, "score": die.score }
    };
    let member =
        |member: &Member| json!({"value": json::number(member.value), "kept": member.kept});
    Json::list(move || {
        terms.iter().map(move |term| {
            object! {
                "text": term.text.as_str(),
                "label": term.label.as_deref(),
                "value": json::number(term.value),
                "dice": Json::list(move || term.dice.iter().map(die)),
                "members": term.members.iter().map(member).collect::<Value>(),
            }
        })
    })
}
