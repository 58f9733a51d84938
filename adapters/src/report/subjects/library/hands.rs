//! Reports of opening hands.

use oddsmith_application::library::hands::{
    Advice, Broken, Line as ConditionOdds, OPENING_HAND, Table as Hands,
};
use oddsmith_application::{Precision, Problem};
use oddsmith_domain::card::Passcode;
use oddsmith_domain::deck::Violation;
use oddsmith_domain::hand::HandOdds;
use serde_json::{Value, json};

use super::cards::type_line;
use super::decks::passcodes_json;
use super::matches::{add_matches, matches_json};
use crate::report::Report;
use crate::report::model::{Cell, Json, Page, Sheet, Table, object, row};
use crate::report::subjects::odds::percent;

pub(super) const NOT_COUNTED: &str = "Effects that draw or search are not counted.";
/// What stands in the place of the odds of a condition that has none.
pub(super) const BROKEN: &str = "broken";
/// The bar of a certain condition, as a share of a full bar. Chosen by trial.
const LONGEST_BAR: f64 = 0.6;

/// A drawn hand, and whether it meets each condition.
pub fn hand<'a>(hands: &Hands, cards: &[Passcode], met: &[bool]) -> Report<'a> {
    let report = Report::new(hand_page(hands, cards, met), hand_json(hands, cards, met));
    // A hand is held only to conditions that were asked for, so notes on the others are left out.
    report.with_notes(&if hands.is_overview() { Vec::new() } else { notes(hands) })
}

/// Why each broken condition is so, and then the other notes.
fn notes(hands: &Hands) -> Vec<Problem> {
    hands.broken.iter().map(why_broken).chain(hands.notes.iter().cloned()).collect()
}

pub(super) fn why_broken(broken: &Broken) -> Problem {
    let mut problem = broken.problem.clone();
    problem.message = format!("\"{}\" is broken: {}", broken.name, problem.message);
    problem
}

/// Puts an entry for each condition that was asked for and is broken back in its place.
fn with_broken(hands: &Hands, mut entries: Vec<Value>, answer: &str) -> Value {
    for broken in &hands.broken {
        if let Some(place) = broken.place {
            let entry = json!({"name": broken.name, answer: null, "error": broken.problem.message});
            entries.insert(place.min(entries.len()), entry);
        }
    }
    entries.into()
}

fn hand_page(hands: &Hands, cards: &[Passcode], met: &[bool]) -> Page {
    let view = &hands.view;
    let mut table = Table::new(&["", ""]);
    for &passcode in cards {
        let types = view.cards.card(passcode).map(type_line).unwrap_or_default();
        row!(table, view.name_of(passcode), types);
    }
    let mut page = Page::titled(title(hands));
    page.table(table);
    for ((name, _), &met) in hands.wants.iter().zip(met) {
        page.result(format!("{name}: {}", if met { "yes" } else { "no" }));
    }
    if !hands.is_overview() {
        for broken in &hands.broken {
            page.result(format!("{}: {BROKEN}", broken.name));
        }
        add_matches(&mut page, hands);
    }
    page
}

fn hand_json<'a>(hands: &Hands, cards: &[Passcode], met: &[bool]) -> Json<'a> {
    let names = cards.iter().map(|&passcode| hands.view.name_of(passcode));
    let conditions =
        hands.wants.iter().zip(met).map(|((name, _), met)| json!({"name": name, "met": met}));
    object! {
        "hand": passcodes_json(cards),
        "names": names.collect::<Value>(),
        "conditions": with_broken(hands, conditions.collect(), "met"),
        "plan": plan_name(hands),
        "matches": matches_json(hands),
    }
}

/// The odds of conditions, going first and second.
pub fn hand_odds<'a>(hands: &Hands, lines: &'a [ConditionOdds], fractions: bool) -> Report<'a> {
    let precision = if fractions { Precision::Fractions } else { Precision::Floats };
    Report::new(odds_page(hands, lines, precision), odds_json(hands, lines, precision))
        .with_sheet(odds_sheet(hands, lines))
        .with_notes(&notes(hands))
}

fn odds_page(hands: &Hands, conditions: &[ConditionOdds], precision: Precision) -> Page {
    let [first_title, second_title] = match hands.draw {
        OPENING_HAND => [">Going first".to_owned(), ">Going second".to_owned()],
        draw => [draw, draw + 1].map(|cards| format!(">In {cards}")),
    };
    let mut table = Table::new(&["", ">Copies", &first_title, &second_title, ""]);
    for condition in conditions {
        let copies = condition.copies.map(|copies| copies.to_string()).unwrap_or_default();
        let first = chance_text(condition.first, precision);
        let second = condition.second.map(|odds| chance_text(odds, precision)).unwrap_or_default();
        // Fractions take the room of the bars.
        let share = match precision {
            Precision::Fractions => 0.0,
            _ => condition.first.p() * LONGEST_BAR,
        };
        row!(table, &condition.name, copies, first, second, Cell::Bar(share));
    }
    for broken in &hands.broken {
        row!(table, &broken.name, "", BROKEN, "", Cell::Bar(0.0));
    }
    let mut page = Page::titled(title(hands));
    page.table(table);
    add_matches(&mut page, hands);
    page.note(NOT_COUNTED);
    page
}

fn odds_json<'a>(hands: &Hands, conditions: &[ConditionOdds], precision: Precision) -> Json<'a> {
    // The first condition's chance is also at the top, if it is one that was asked for.
    let first_stands = hands.broken.iter().all(|broken| broken.place != Some(0));
    let mut json = match conditions.first() {
        Some(asked) if first_stands && !hands.wants.is_empty() => {
            chance_json(asked.first, precision)
        }
        _ => json!({"p": null}),
    };
    json["draw"] = json!(hands.draw);
    let solved = conditions.iter().map(|condition| condition_json(condition, precision));
    json["conditions"] = with_broken(hands, solved.collect(), "p");
    let mark = |broken: &Broken| json!({"name": broken.name, "error": broken.problem.message});
    json["broken"] = hands.broken.iter().map(mark).collect();
    json["plan"] = json!(plan_name(hands));
    json["matches"] = matches_json(hands);
    json["note"] = json!(NOT_COUNTED);
    json.into()
}

fn condition_json(condition: &ConditionOdds, precision: Precision) -> Value {
    let mut json = chance_json(condition.first, precision);
    json["name"] = json!(condition.name);
    json["copies"] = json!(condition.copies);
    json["one_more_card"] = json!(condition.second.map(|odds| chance_json(odds, precision)));
    json
}

fn odds_sheet<'a>(hands: &Hands, conditions: &'a [ConditionOdds]) -> Sheet<'a> {
    let row = |condition: &ConditionOdds| {
        vec![
            json!(condition.name),
            json!(condition.copies),
            json!(condition.first.p()),
            json!(condition.second.map(HandOdds::p)),
        ]
    };
    let empty_row =
        |broken: &Broken| vec![json!(broken.name), json!(null), json!(null), json!(null)];
    let empty_rows: Vec<_> = hands.broken.iter().map(empty_row).collect();
    let rows = move || conditions.iter().map(row).chain(empty_rows.clone());
    Sheet::new(["condition", "copies", "p", "p_one_more_card"], rows)
        .with_chances(&["p", "p_one_more_card"])
}

/// What each copy is worth, and the best counts.
pub fn hand_advice<'a>(advice: &Advice) -> Report<'a> {
    let hands = &advice.table;
    let mut notes = Vec::new();
    if !advice.remaining.is_empty() {
        let remaining = described(hands, &advice.remaining).join("; ");
        notes.push(Problem::new(format!("no counts of the Main Deck mend this: {remaining}")));
    }
    notes.extend(hands.notes.iter().chain(&hands.unused).cloned());
    Report::new(advice_page(advice), advice_json(advice)).with_notes(&notes)
}

fn described(hands: &Hands, violations: &[Violation]) -> Vec<String> {
    violations.iter().map(|violation| violation.describe(&*hands.view.cards)).collect()
}

fn advice_page(advice: &Advice) -> Page {
    let Advice { table: hands, now, best, .. } = advice;
    let wanted = hands.wants.first().map_or("", |(name, _)| name);
    let mut page = Page::titled(format!("{}, for {wanted}", title(hands)));
    page.table(worth_table(advice));
    add_matches(&mut page, hands);

    let mut now_text = percent(now.p());
    if !advice.violations.is_empty() {
        page.text("The present deck is not legal:");
        let mut table = Table::new(&[""]);
        for violation in described(hands, &advice.violations) {
            row!(table, violation);
        }
        page.table(table);
        now_text.push_str(", but illegal");
    }

    let size: u32 = best.counts.iter().sum();
    let proof = if best.proven {
        "which is proven best within the bounds"
    } else {
        "the best found, not proven: narrow the bounds"
    };
    page.result(format!(
        "Now {now_text}. With these {size} cards {}, {proof}.",
        percent(best.odds.p())
    ));
    page.note(format!(
        "One more and one fewer are points of percentage, in a deck one card larger or smaller. \
         {NOT_COUNTED}"
    ));
    page
}

fn worth_table(Advice { table: hands, now, cards, best, .. }: &Advice) -> Table {
    let gain = |odds: Option<HandOdds>| match odds {
        Some(odds) => format!("{:+.2}", 100.0 * (odds.p() - now.p())),
        None => String::new(),
    };
    let mut table = Table::new(&["Card", ">Copies", ">One more", ">One fewer", ">Best"]);
    for (worth, &count) in cards.iter().zip(&best.counts) {
        let name = hands.view.name_of(worth.card);
        let change = if count == worth.copies { String::new() } else { format!("→ {count}") };
        row!(table, name, worth.copies, gain(worth.one_more), gain(worth.one_fewer), change);
    }
    table
}

fn advice_json<'a>(advice: &Advice) -> Json<'a> {
    let Advice { table: hands, now, cards, best, violations, remaining, .. } = advice;
    let mut worths = Vec::new();
    let mut best_main = Vec::new();
    for (worth, &count) in cards.iter().zip(&best.counts) {
        worths.push(json!({
            "id": worth.card.0,
            "name": hands.view.name_of(worth.card),
            "copies": worth.copies,
            "best": count,
            "one_more": worth.one_more.map(HandOdds::p),
            "one_fewer": worth.one_fewer.map(HandOdds::p),
        }));
        best_main.extend(std::iter::repeat_n(worth.artwork, count as usize));
    }
    let mut best_json = chance_json(best.odds, Precision::Fractions);
    best_json["main"] = passcodes_json(&best_main);
    best_json["legal"] = json!(remaining.is_empty());
    let violation_json = |violation: &Violation| {
        json!({
            "kind": violation.id(),
            "card": violation.card().map(|passcode| passcode.0),
            "message": violation.describe(&*hands.view.cards),
        })
    };
    object! {
        "p": now.p(),
        "legal": violations.is_empty(),
        "violations": violations.iter().map(violation_json).collect::<Value>(),
        "cards": worths,
        "best": best_json,
        "proven": best.proven,
        "plan": plan_name(hands),
        "matches": matches_json(hands),
    }
}

fn plan_name(hands: &Hands) -> Option<&str> {
    hands.plan.as_ref().map(|plan| plan.name.as_str())
}

/// `Dragons: 5 of 40 cards`.
fn title(hands: &Hands) -> String {
    let record = &hands.view.record;
    let sided = plan_name(hands).map(|plan| format!(", sided for {plan}")).unwrap_or_default();
    format!("{}{sided}: {} of {} cards", record.name, hands.draw, record.deck.main.len())
}

pub(super) fn chance_text(odds: HandOdds, precision: Precision) -> String {
    match precision {
        Precision::Fractions => format!("{} ({})", percent(odds.p()), fraction(odds)),
        _ => percent(odds.p()),
    }
}

pub(super) fn chance_json(odds: HandOdds, precision: Precision) -> Value {
    match precision {
        Precision::Fractions => json!({"p": odds.p(), "fraction": fraction(odds)}),
        _ => json!({"p": odds.p()}),
    }
}

fn fraction(odds: HandOdds) -> String {
    let (numerator, denominator) = odds.fraction();
    format!("{numerator}/{denominator}")
}
