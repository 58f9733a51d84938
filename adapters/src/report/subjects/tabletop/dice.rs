//! Reports of dice expressions, and of the short scripts that may stand for them.

use oddsmith_application::tabletop::{DiceRoll, Rollable, RolledTotal, SolvedTotals};
use oddsmith_application::{Chance, Odds, names};
use oddsmith_domain::expression::{Expression, Term};
use oddsmith_domain::script::{Run, Script};

use crate::report::Report;
use crate::report::model::{Json, Page, Sheet, Table, object, row};
use crate::report::subjects::terms::{all_dice, dice_of, labelled, terms_json};
use crate::report::subjects::{log, odds};

/// Rolled expressions, with every die.
pub fn dice_rolls<'a>(rolls: &'a [DiceRoll<'a>]) -> Report<'a> {
    rolls_report(rolls)
}

/// Rolled expressions and scripts, with every die.
pub(crate) fn total_rolls<'a>(rolls: &'a [RolledTotal<'a>]) -> Report<'a> {
    rolls_report(rolls)
}

/// What was typed to be rolled.
#[derive(Clone, Copy)]
struct Typed<'a> {
    text: &'a str,
    comment: Option<&'a str>,
}

/// One roll, of whichever kind.
struct Roll<'a> {
    typed: Typed<'a>,
    terms: &'a [Term],
    total: i64,
    working: Working<'a>,
}

/// What tells how a total came about.
enum Working<'a> {
    Arithmetic(&'a Expression),
    Log(&'a Script, &'a Run),
    Unknown,
}

impl<'a> From<&'a Expression> for Typed<'a> {
    fn from(expression: &'a Expression) -> Self {
        Self { text: expression.text(), comment: expression.comment() }
    }
}

impl<'a> From<&'a Rollable> for Typed<'a> {
    fn from(rollable: &'a Rollable) -> Self {
        Self { text: rollable.text(), comment: rollable.comment() }
    }
}

impl<'a> From<&'a DiceRoll<'a>> for Roll<'a> {
    fn from(roll: &'a DiceRoll<'a>) -> Self {
        let working = Working::Arithmetic(roll.expression);
        Self { typed: roll.expression.into(), terms: &roll.terms, total: roll.total, working }
    }
}

impl<'a> From<&'a RolledTotal<'a>> for Roll<'a> {
    fn from(roll: &'a RolledTotal<'a>) -> Self {
        let working = match (roll.rollable, &roll.run) {
            (Rollable::Dice(expression), _) => Working::Arithmetic(expression),
            (Rollable::Script(listing), Some(run)) => Working::Log(&listing.script, run),
            _ => Working::Unknown,
        };
        Self { typed: roll.rollable.into(), terms: &roll.terms, total: roll.total, working }
    }
}

impl<'a> Typed<'a> {
    fn short_name(self) -> &'a str {
        self.comment.unwrap_or(self.text)
    }

    fn title(self) -> String {
        match self.comment {
            Some(comment) => format!("{comment}: {}", self.text),
            None => self.text.to_owned(),
        }
    }
}

impl Roll<'_> {
    /// What the total is rounded from: the text with its dice filled in, or a script's result.
    fn arithmetic(&self) -> String {
        match self.working {
            Working::Arithmetic(expression) => expression.arithmetic(self.terms),
            Working::Log(_, run) => {
                run.outputs.iter().map(|(_, value)| value.to_string()).collect()
            }
            Working::Unknown => self.total.to_string(),
        }
    }
}

fn rolls_report<'a, T>(rolls: &'a [T]) -> Report<'a>
where
    &'a T: Into<Roll<'a>>,
{
    let each = || rolls.iter().map(Into::into);
    let all: Vec<Roll<'a>> = each().collect();
    let (page, mut json) = match all.as_slice() {
        [roll] => (one_roll_page(roll), roll_json(roll)),
        _ => (many_rolls_page(&all), object! { "total": i64::try_from(sum(&all)).ok() }),
    };
    json.insert("totals", Json::list(move || each().map(|roll| roll.total)));
    json.insert("rolls", Json::list(move || each().map(|roll| roll_json(&roll))));
    let row = |roll: Roll<'_>| {
        vec![roll.typed.text.into(), roll.total.into(), all_dice(roll.terms).into()]
    };
    let sheet = Sheet::new(["expression", "total", "dice"], move || each().map(row));
    Report::new(page, json).with_sheet(sheet)
}

fn one_roll_page(roll: &Roll<'_>) -> Page {
    let mut page = Page::titled(roll.typed.title());
    // A log of nothing but dice says no more than the terms do.
    if let Working::Log(script, run) = roll.working
        && (run.log.len() > roll.terms.len() || run.restarts + run.omitted > 0)
    {
        log::add_log(&mut page, script, run);
    } else {
        let mut table = Table::new(&["", "", ">"]);
        for term in roll.terms {
            let name = labelled(names::shortened(&term.text), term);
            row!(table, name, dice_of(term), format!("= {}", term.value));
        }
        page.table(table);
    }

    let total = roll.total.to_string();
    let arithmetic = roll.arithmetic();
    page.result(if arithmetic == total {
        format!("Total: {total}")
    } else {
        format!("Total: {arithmetic} → {total}")
    });
    page
}

fn many_rolls_page(rolls: &[Roll<'_>]) -> Page {
    let mut page = Page::default();
    // An expression that was given twice gets two tables, so they are compared by identity.
    for repeats in rolls.chunk_by(|roll, next| std::ptr::eq(roll.typed.text, next.typed.text)) {
        page.heading(repeats[0].typed.title());
        let mut table = Table::new(&[">Roll", ">Total", "Dice"]);
        for (place, roll) in repeats.iter().enumerate() {
            row!(table, place + 1, roll.total, all_dice(roll.terms));
        }
        page.table(table);
    }
    let sum = format!("Sum of the {} totals: {}", rolls.len(), sum(rolls));
    // Different dice are as often compared as added, so their sum is not the answer.
    if rolls.windows(2).all(|pair| pair[0].typed.text == pair[1].typed.text) {
        page.result(sum);
    } else {
        page.note(sum);
    }
    page
}

/// The sum of the totals, which may be more than a total can hold.
fn sum(rolls: &[Roll<'_>]) -> i128 {
    rolls.iter().map(|roll| i128::from(roll.total)).sum()
}

fn roll_json<'a>(roll: &Roll<'a>) -> Json<'a> {
    let mut json = object! {
        "expression": roll.typed.text,
        "comment": roll.typed.comment,
        "total": roll.total,
        "arithmetic": roll.arithmetic(),
        "terms": terms_json(roll.terms),
    };
    if let Working::Log(script, run) = roll.working {
        json.extend(log::json(script, run));
    }
    json
}

/// The odds of what was typed, with the chance of its `given` if it has one.
#[derive(Clone, Copy)]
struct Solved<'a> {
    typed: Typed<'a>,
    odds: &'a Odds,
    given: Option<&'a Chance>,
}

/// The odds of one expression, or of several side by side.
pub fn dice_odds<'a>(expressions: &'a [Expression], solved: &'a [Odds]) -> Report<'a> {
    let each = expressions.iter().zip(solved);
    odds_report(each.map(|(dice, odds)| Solved { typed: dice.into(), odds, given: None }).collect())
}

/// The odds of one expression or script, or of several side by side.
pub(crate) fn total_odds<'a>(rollables: &'a [Rollable], solved: &'a SolvedTotals) -> Report<'a> {
    let each = rollables.iter().zip(&solved.odds).zip(&solved.given);
    let solved = each.map(|((rollable, odds), given)| Solved {
        typed: rollable.into(),
        odds,
        given: given.as_ref(),
    });
    odds_report(solved.collect())
}

fn odds_report(all: Vec<Solved<'_>>) -> Report<'_> {
    let named: Vec<(&str, &Odds)> =
        all.iter().map(|solved| (solved.typed.short_name(), solved.odds)).collect();
    let mut page = Page::default();
    match all.as_slice() {
        [only] => odds::add_histogram(&mut page, &only.typed.title(), only.odds),
        _ => odds::add_comparison(&mut page, &named),
    }
    for solved in &all {
        if let Some(given) = solved.given {
            let name = names::shortened(solved.typed.short_name());
            let chance = odds::chance(given);
            page.note(format!("The odds of {name} assume its `given`, whose chance is {chance}."));
        }
    }

    // The first distribution is at the top of the JSON, however many there are.
    let mut json = all.first().copied().map_or(object! {}, distribution_json);
    if all.len() != 1 {
        json.insert(
            "distributions",
            Json::list(move || all.clone().into_iter().map(distribution_json)),
        );
    }
    Report::new(page, json).with_sheet(odds::sheet(named))
}

fn distribution_json(solved: Solved<'_>) -> Json<'_> {
    let mut json = object! {
        "expression": solved.typed.text,
        "distribution": odds::json(solved.odds),
    };
    if let Some(given) = solved.given {
        json.insert("given", given.p);
        if let Some(fraction) = &given.fraction {
            json.insert("given_fraction", fraction.as_str());
        }
    }
    json
}
