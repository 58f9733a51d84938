//! Reports of a round of attack rolls.

use oddsmith_application::Chance;
use oddsmith_application::names::{counted, listed};
use oddsmith_application::tabletop::{StrikeOdds, StrikeRequest};
use oddsmith_domain::check::{Landing, Rider, Round, Strike, Swing};
use oddsmith_domain::damage::HitPoints;
use serde_json::{Value, json};

use super::{d20, defenses, left_out};
use crate::report::Report;
use crate::report::model::{Json, Page, object};
use crate::report::subjects::odds;

/// The most rounds whose damage a page lists.
const LISTED_ROUNDS: usize = 30;

/// A rolled round.
pub fn strike_roll<'a>(request: &'a StrikeRequest, round: &'a Round) -> Report<'a> {
    strike_roll_until_down(request, round, std::slice::from_ref(&round.damage))
}

/// A rolled round, with its damage and that of any that followed against the target's hit points.
pub(crate) fn strike_roll_until_down<'a>(
    request: &'a StrikeRequest,
    round: &'a Round,
    damages: &[i64],
) -> Report<'a> {
    let mut page = roll_page(request, round);
    let mut json = roll_json(request, round);
    if let Some(hp) = request.hp {
        let dealt = damages.iter().fold(0, |sum: u64, it| sum.saturating_add(it.unsigned_abs()));
        let is_down = dealt >= hp.get();
        let each: Vec<String> = damages.iter().map(i64::to_string).collect();
        let each = listed(&each, LISTED_ROUNDS);
        let state = if is_down { "is down" } else { "still stands" };
        let rounds = counted(damages.len(), "round");
        page.result(format!("A target of {} HP {state} after {rounds}: {each}.", hp.get()));
        json.insert("rounds", is_down.then_some(damages.len()));
        json.insert("damage_by_round", damages.to_vec());
    }
    page.table(left_out::table(&request.left_out));
    Report::new(page, json)
}

fn roll_page(request: &StrikeRequest, round: &Round) -> Page {
    let mut page = Page::titled(title(request));
    for (place, swing) in (1..).zip(&round.swings) {
        let strike = strike_of(request, swing);
        if !request.later_strikes.is_empty() {
            page.heading(format!("Attack {place}: {}", strike.name));
        } else if round.swings.len() > 1 {
            page.heading(format!("Attack {place}"));
        }
        page.table(d20::roll_table(&strike.check, &swing.roll));
        page.text(landing_text(swing));
        page.table(d20::applied_table(&swing.parts));
        defenses::add_adjusted(&mut page, &swing.adjusted);
    }
    page.result(format!("Damage: {}.", round.damage));
    page
}

fn strike_of<'a>(request: &'a StrikeRequest, swing: &Swing) -> &'a Strike {
    request.strikes().nth(swing.strike).unwrap_or(&request.strike)
}

fn landing_text(Swing { roll, landing, damage, .. }: &Swing) -> String {
    match landing {
        Landing::Miss if roll.kept == 1 => "A natural 1 misses.".to_owned(),
        Landing::Miss => format!("{} misses.", roll.total),
        Landing::Hit => format!("{} hits, for {damage}:", roll.total),
        Landing::Critical => {
            format!("A natural {} is a critical hit, with twice the dice, for {damage}:", roll.kept)
        }
    }
}

fn roll_json<'a>(request: &'a StrikeRequest, round: &'a Round) -> Json<'a> {
    let attacks = || round.swings.iter().map(|swing| swing_json(strike_of(request, swing), swing));
    let mut json = object! {
        "ac": request.armor_class,
        "damage": round.damage,
        "attacks": Json::list(attacks),
    };
    json.extend(shared_json(request));
    json
}

fn swing_json<'a>(strike: &Strike, swing: &'a Swing) -> Json<'a> {
    let mut json = d20::roll_json(&strike.check, &swing.roll);
    json.extend(object! {
        "weapon": weapon(strike),
        "hit": swing.landing != Landing::Miss,
        "critical": swing.landing == Landing::Critical,
        "damage": swing.damage,
        "damage_parts": d20::applied_json(&swing.parts),
        "adjusted": defenses::adjusted_json(&swing.adjusted),
    });
    json
}

/// What a rolled and a solved round both have.
fn shared_json<'a>(request: &StrikeRequest) -> Json<'a> {
    let mut json = defenses::json(&request.defenses);
    json.insert("hp", request.hp.map(HitPoints::get));
    json.insert("not_applied", left_out::json(&request.left_out));
    json
}

fn weapon(strike: &Strike) -> Option<&str> {
    Some(strike.name.as_str()).filter(|name| !name.is_empty())
}

/// A solved round.
pub fn strike_odds<'a>(request: &StrikeRequest, solved: &'a StrikeOdds) -> Report<'a> {
    let mut distributions = vec![("damage", &solved.damage)];
    distributions.extend(solved.rounds.as_ref().map(|rounds| ("rounds", rounds)));
    Report::new(odds_page(request, solved), odds_json(request, solved))
        .with_sheet(odds::sheet(distributions))
}

fn odds_page(request: &StrikeRequest, solved: &StrikeOdds) -> Page {
    let mut page = Page::titled(title(request));
    defenses::add_line(&mut page, &request.defenses);
    for (strike, (hit, critical)) in request.strikes().zip(&solved.strikes) {
        if !request.later_strikes.is_empty() {
            page.heading(&strike.name);
        }
        add_strike(&mut page, strike);
        let (hit, critical) = (odds::chance(hit), odds::chance(critical));
        page.result(format!("Chance that an attack hits: {hit}; critically: {critical}"));
    }
    odds::add_histogram(&mut page, "Damage of the round", &solved.damage);
    match (request.hp.map(HitPoints::get), &solved.rounds) {
        (Some(hp), Some(rounds)) => {
            let title = format!("Rounds like this one to bring down {hp} HP");
            odds::add_histogram(&mut page, &title, rounds);
        }
        (Some(hp), None) => page.result(format!("Such rounds never bring down {hp} HP.")),
        (None, _) => {}
    }
    page.table(left_out::table(&request.left_out));
    page
}

fn add_strike(page: &mut Page, strike: &Strike) {
    let attacks = counted(strike.attacks() as usize, "attack");
    page.text(format!("{attacks}: {}", d20::formula(&strike.check)));
    for (when, parts) in [
        ("each hit", &strike.damage),
        ("the first hit", &strike.first_hit),
        ("a critical hit", &strike.on_critical),
    ] {
        if !parts.is_empty() {
            page.text(format!("On {when}: {}", d20::sum(parts)));
        }
    }
    for rider in &strike.riders {
        page.text(rider_text(rider));
    }
}

pub(super) fn rider_text(rider: &Rider) -> String {
    let hits: Vec<String> = rider.hits.chunks(1).map(d20::sum).collect();
    let when = match hits.len() {
        1 => "Once in the round".to_owned(),
        count => format!("On the round's first {count} hits"),
    };
    let instead = if rider.replaces_first_part { ", for the weapon's dice" } else { "" };
    format!("{when}{instead}: {}", hits.join(", then "))
}

fn odds_json<'a>(request: &StrikeRequest, solved: &'a StrikeOdds) -> Json<'a> {
    let strike_json = |(strike, (hit, critical)): (&Strike, &(Chance, Chance))| {
        let chance = |it: &Chance| json!({"p": it.p, "fraction": it.fraction});
        json!({
            "weapon": weapon(strike),
            "attacks": strike.attacks(),
            "hit": chance(hit),
            "critical": chance(critical),
        })
    };
    let strikes = request.strikes().zip(&solved.strikes).map(strike_json);
    let mut json = object! {
        "ac": request.armor_class,
        "hit": odds::chance_json(&solved.hit),
        "critical": odds::chance_json(&solved.critical),
        "damage": odds::json(&solved.damage),
        "strikes": strikes.collect::<Value>(),
    };
    if request.hp.is_some() {
        json.insert("rounds", Json::or_null(solved.rounds.as_ref().map(odds::json)));
    }
    json.extend(shared_json(request));
    json
}

fn title(request: &StrikeRequest) -> String {
    format!("{} against AC {}", request.title, request.armor_class)
}
