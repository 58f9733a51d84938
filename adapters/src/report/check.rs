//! Reports of d20 checks.

use oddsmith_application::tabletop::{CheckOdds, CheckRequest, TierOdds};
use oddsmith_domain::check::{Applied, Check, CheckRoll, Modifier, Stance};
use serde_json::{Value, json};

use super::json::{Json, object};
use super::page::{Cell, Page, Table, row};
use super::sheet::Sheet;
use super::{Report, dice, odds};

/// A rolled check. Without a threshold, `odds` adds the chance that each tier had.
pub fn check_roll<'a>(
    request: &'a CheckRequest,
    roll: &'a CheckRoll,
    odds: Option<&'a CheckOdds>,
) -> Report<'a> {
    let mut page = Page::titled(title(request));
    let mut table = Table::new(&["", ">", ""]);
    d20_rows(&mut table, &request.check, roll);
    page.table(table);
    let success = request.dc.map(|dc| roll.succeeds(dc));
    let (total, natural) = (
        roll.total,
        roll.natural().map_or(String::new(), |face| format!(", with a natural {face}")),
    );
    page.result(match request.dc {
        Some(dc) if roll.succeeds(dc) => format!("Success: {total} reaches DC {dc}{natural}."),
        Some(dc) => format!("Failure: {total} is short of DC {dc}{natural}."),
        None => format!("Total: {total}{natural}."),
    });

    let mut json = d20_json(&request.check, roll);
    json.extend(object! { "dc": request.dc, "success": success });
    if let Some(odds) = odds {
        page.table(tier_table(&odds.tiers, Some(roll)));
        json.insert("tiers", tiers_json(&odds.tiers));
    }
    Report::new(page, json)
}

/// A solved check.
pub fn check_odds<'a>(request: &'a CheckRequest, solved: &'a CheckOdds) -> Report<'a> {
    let mut page = Page::titled(title(request));
    page.text(formula(&request.check));
    let mut json = solved.success.as_ref().map_or(object! { "p": Value::Null }, odds::chance_json);
    match &solved.success {
        Some(success) => page.result(format!("Chance of success: {}", odds::chance(success))),
        None => page.table(tier_table(&solved.tiers, None)),
    }
    let modifier =
        |modifier: &Modifier| json!({"origin": modifier.origin, "amount": modifier.amount.text()});
    json.extend(stance_json(&request.check));
    json.extend(object! {
        "dc": request.dc,
        "modifiers": request.check.modifiers.iter().map(modifier).collect::<Value>(),
        "tiers": tiers_json(&solved.tiers),
        "distribution": odds::json(&solved.total),
    });
    let rows = move || {
        let asked =
            request.dc.zip(solved.success.as_ref()).map(|(dc, success)| ("asked", dc, success));
        let tiers = solved
            .tiers
            .iter()
            .map(|TierOdds { tier, success, .. }| (tier.name.as_str(), tier.dc, success));
        let all = asked.into_iter().chain(tiers);
        all.map(|(name, dc, chance)| {
            vec![name.into(), dc.into(), chance.p.into(), chance.fraction.clone().into()]
        })
    };
    Report::new(page, json).with_sheet(Sheet::new(["difficulty", "dc", "p", "fraction"], rows))
}

/// A solved check, which lists the chance of each tier even where it has a threshold of its own.
pub(crate) fn check_odds_and_tiers<'a>(
    request: &'a CheckRequest,
    solved: &'a CheckOdds,
) -> Report<'a> {
    let mut report = check_odds(request, solved);
    if solved.success.is_some() {
        report.page.heading("Against each difficulty");
        report.page.table(tier_table(&solved.tiers, None));
    }
    report
}

pub(super) fn title(CheckRequest { title, dc, scale, .. }: &CheckRequest) -> String {
    match (dc, scale.tiers().iter().find(|tier| Some(tier.dc) == *dc)) {
        (Some(dc), Some(tier)) => format!("{title} against DC {dc} ({})", tier.name),
        (Some(dc), None) => format!("{title} against DC {dc}"),
        (None, _) => title.clone(),
    }
}

/// `d20 + 3 (dexterity), with advantage (help)`.
pub(super) fn formula(check: &Check) -> String {
    let stance = Some(stance_text(check)).filter(|text| !text.is_empty());
    format!(
        "d20{}{}",
        added(&check.modifiers),
        stance.map_or(String::new(), |text| format!("; {text}"))
    )
}

/// ` + 3 (dexterity) - 1d4 (bane)`.
pub(super) fn added(modifiers: &[Modifier]) -> String {
    let each = modifiers.iter().map(|Modifier { origin, amount, .. }| {
        match amount.text().strip_prefix('-') {
            Some(taken) => format!(" - {taken} ({origin})"),
            None => format!(" + {} ({origin})", amount.text().trim_start_matches('+')),
        }
    });
    each.collect()
}

pub(super) fn stance_text(check: &Check) -> String {
    let named = |stance: &str, sources: &[String]| {
        let sources: Vec<&str> = sources
            .iter()
            .map(|source| source.trim())
            .filter(|source| !source.is_empty())
            .collect();
        if sources.is_empty() {
            stance.to_owned()
        } else {
            format!("{stance} ({})", sources.join(", "))
        }
    };
    let (advantage, disadvantage) =
        (named("advantage", &check.advantages), named("disadvantage", &check.disadvantages));
    match check.stance() {
        Stance::Advantage => advantage,
        Stance::Disadvantage => disadvantage,
        Stance::Normal if check.advantages.is_empty() => String::new(),
        Stance::Normal => format!("{advantage} and {disadvantage} cancel"),
    }
}

/// The die and each modifier, in columns of origin, value and detail.
pub(super) fn d20_rows(table: &mut Table, check: &Check, roll: &CheckRoll) {
    match roll.dice[..] {
        [first, second] => row!(
            table,
            "d20",
            roll.kept,
            format!("{first} and {second}, with {}", stance_text(check))
        ),
        _ => row!(table, "d20", roll.kept, stance_text(check)),
    }
    applied_rows(table, &roll.modifiers);
}

pub(super) fn applied_rows(table: &mut Table, modifiers: &[Applied]) {
    for Applied { origin, amount, terms, value, .. } in modifiers {
        let dice = Some(dice::all_dice(terms)).filter(|dice| !dice.is_empty());
        row!(
            table,
            origin,
            format!("{value:+}"),
            dice.map_or(String::new(), |dice| format!("{amount}: {dice}"))
        );
    }
}

pub(super) fn d20_json<'a>(check: &Check, roll: &'a CheckRoll) -> Json<'a> {
    let mut json = object! {
        "dice": roll.dice.clone(), "kept": roll.kept, "natural": roll.natural(), "total": roll.total,
        "modifiers": applied_json(&roll.modifiers),
    };
    json.extend(stance_json(check));
    json
}

pub(super) fn applied_json(modifiers: &[Applied]) -> Json<'_> {
    Json::list(|| {
        modifiers.iter().map(|Applied { origin, amount, terms, value, .. }| {
            object! { "origin": origin.as_str(), "amount": amount.as_str(), "value": *value, "terms": dice::terms_json(terms) }
        })
    })
}

pub(super) fn stance_id(check: &Check) -> &'static str {
    match check.stance() {
        Stance::Normal => "normal",
        Stance::Advantage => "advantage",
        Stance::Disadvantage => "disadvantage",
    }
}

pub(super) fn stance_json<'a>(check: &Check) -> Json<'a> {
    object! { "stance": stance_id(check), "advantages": check.advantages.clone(), "disadvantages": check.disadvantages.clone() }
}

fn tier_table(tiers: &[TierOdds], roll: Option<&CheckRoll>) -> Table {
    let mut table = Table::new(&[
        "Difficulty",
        ">DC",
        ">Chance",
        if roll.is_some() { "This roll" } else { "" },
    ]);
    for TierOdds { tier, success, .. } in tiers {
        let last = match roll {
            Some(roll) => Cell::from(if roll.succeeds(tier.dc) { "succeeds" } else { "fails" }),
            None => Cell::Bar(success.p),
        };
        row!(table, &tier.name, tier.dc, odds::chance(success), last);
    }
    table
}

fn tiers_json(tiers: &[TierOdds]) -> Json<'_> {
    Json::list(|| {
        tiers.iter().map(|TierOdds { tier, success, .. }| {
            let mut json =
                object! { "id": tier.id.as_str(), "name": tier.name.as_str(), "dc": tier.dc };
            json.extend(odds::chance_json(success));
            json
        })
    })
}
