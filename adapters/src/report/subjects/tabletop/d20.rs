//! What checks, saving throws and attack rolls share: a d20, its stance and its modifiers.

use oddsmith_application::tabletop::CheckRequest;
use oddsmith_domain::check::{Applied, Changed, Check, CheckRoll, Knack, Modifier, Stance};
use serde_json::{Value, json};

use crate::report::model::{Json, Table, object, row};
use crate::report::subjects::terms::{all_dice, terms_json};

/// `Stealth against DC 20 (Hard)`.
pub(super) fn title(request: &CheckRequest) -> String {
    let title = &request.title;
    let Some(dc) = request.dc else { return title.clone() };
    match request.scale.tiers().iter().find(|tier| tier.dc == dc) {
        Some(tier) => format!("{title} against DC {dc} ({})", tier.name),
        None => format!("{title} against DC {dc}"),
    }
}

/// `d20 + 3 (dexterity); advantage (help)`.
pub(super) fn formula(check: &Check) -> String {
    let modifiers = with_signs(&check.modifiers);
    let stance = stance_and_knacks(check);
    if stance.is_empty() { format!("d20{modifiers}") } else { format!("d20{modifiers}; {stance}") }
}

/// `1d8 (Longsword) + 3 (Strength)`.
pub(super) fn sum(parts: &[Modifier]) -> String {
    with_signs(parts).trim_start().trim_start_matches("+ ").to_owned()
}

/// ` + 3 (dexterity) - 1d4 (bane)`.
fn with_signs(modifiers: &[Modifier]) -> String {
    let mut text = String::new();
    for Modifier { origin, amount, damage_type, .. } in modifiers {
        let of_type = damage_type
            .as_ref()
            .filter(|&it| it != origin && !amount.text().contains(it))
            .map(|it| format!(" {it}"));
        let of_type = of_type.unwrap_or_default();
        text += &match amount.text().strip_prefix('-') {
            Some(taken) => format!(" - {taken}{of_type} ({origin})"),
            None => format!(" + {}{of_type} ({origin})", amount.text().trim_start_matches('+')),
        };
    }
    text
}

/// `advantage (help); a 1 is rolled again (Lucky)`, or nothing for a plain roll.
fn stance_and_knacks(check: &Check) -> String {
    let knacks =
        check.knacks.iter().map(|(origin, knack)| format!("{} ({origin})", knack_text(*knack)));
    let all = [stance_text(check)].into_iter().chain(knacks).filter(|text| !text.is_empty());
    all.collect::<Vec<_>>().join("; ")
}

fn knack_text(knack: Knack) -> String {
    match knack {
        Knack::Reroll(1) => "a 1 is rolled again".to_owned(),
        Knack::Reroll(face) => format!("{face} or less is rolled again"),
        Knack::LeastFace(face) => format!("the die is at least {face}"),
        Knack::LeastTotal(total) => format!("the total is at least {total}"),
        Knack::RerollFailure => "a failure is tried again".to_owned(),
        _ => "one failure is turned".to_owned(),
    }
}

fn change_text(&Changed { knack, before, after, .. }: &Changed) -> String {
    match knack {
        Knack::Reroll(_) => format!("a {before} is rolled again, and shows {after}"),
        Knack::LeastTotal(_) => format!("the total of {before} counts as {after}"),
        Knack::RerollFailure => format!("a first try of {before} failed, and this is the second"),
        Knack::TurnFailure if before == after => "the miss becomes a hit".to_owned(),
        _ => format!("the {before} counts as {after}"),
    }
}

/// `advantage (help)`, or nothing for a plain roll.
pub(super) fn stance_text(check: &Check) -> String {
    let advantage = with_sources("advantage", &check.advantages);
    let disadvantage = with_sources("disadvantage", &check.disadvantages);
    match check.stance() {
        Stance::Advantage => advantage,
        Stance::Disadvantage => disadvantage,
        Stance::Normal if check.advantages.is_empty() => String::new(),
        Stance::Normal => format!("{advantage} and {disadvantage} cancel"),
    }
}

/// A source may be blank, where the user gave no reason.
fn with_sources(stance: &str, sources: &[String]) -> String {
    let named: Vec<&str> =
        sources.iter().map(|source| source.trim()).filter(|source| !source.is_empty()).collect();
    if named.is_empty() { stance.to_owned() } else { format!("{stance} ({})", named.join(", ")) }
}

/// The die, then each modifier.
pub(super) fn roll_table(check: &Check, roll: &CheckRoll) -> Table {
    let detail = match roll.dice[..] {
        [first, second] => format!("{first} and {second}, with {}", stance_text(check)),
        _ => stance_text(check),
    };
    let mut table = applied_table(&roll.modifiers);
    table.rows.insert(0, vec!["d20".into(), roll.kept.into(), detail.into()]);
    for change in &roll.changes {
        row!(table, &change.origin, "", change_text(change));
    }
    table
}

/// Rolled modifiers or parts of damage, in columns of origin, value and dice.
pub(super) fn applied_table(parts: &[Applied]) -> Table {
    let mut table = Table::new(&["", ">", ""]);
    for part in parts {
        let dice = all_dice(&part.terms);
        let detail = if dice.is_empty() { dice } else { format!("{}: {dice}", part.amount) };
        row!(table, &part.origin, format!("{:+}", part.value), detail);
    }
    table
}

pub(super) fn roll_json<'a>(check: &Check, roll: &'a CheckRoll) -> Json<'a> {
    let mut json = object! {
        "dice": roll.dice.clone(),
        "kept": roll.kept,
        "natural": roll.natural(),
        "total": roll.total,
        "modifiers": applied_json(&roll.modifiers),
        "changes": roll.changes.iter().map(change_json).collect::<Value>(),
    };
    json.extend(stance_json(check));
    json
}

fn change_json(change: &Changed) -> Value {
    json!({"origin": change.origin, "before": change.before, "after": change.after})
}

pub(super) fn applied_json(parts: &[Applied]) -> Json<'_> {
    Json::list(|| {
        parts.iter().map(|part| {
            object! {
                "origin": part.origin.as_str(),
                "amount": part.amount.as_str(),
                "value": part.value,
                "terms": terms_json(&part.terms),
            }
        })
    })
}

/// Modifiers that are not rolled yet.
pub(super) fn modifiers_json(modifiers: &[Modifier]) -> Value {
    modifiers
        .iter()
        .map(|modifier| json!({"origin": modifier.origin, "amount": modifier.amount.text()}))
        .collect()
}

pub(super) fn stance_json<'a>(check: &Check) -> Json<'a> {
    object! {
        "stance": stance_id(check),
        "advantages": check.advantages.clone(),
        "disadvantages": check.disadvantages.clone(),
    }
}

pub(super) fn stance_id(check: &Check) -> &'static str {
    match check.stance() {
        Stance::Normal => "normal",
        Stance::Advantage => "advantage",
        Stance::Disadvantage => "disadvantage",
    }
}
