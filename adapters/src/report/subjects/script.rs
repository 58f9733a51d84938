//! Reports of scripts: one run, or the odds of every output.

use std::path::Path;

use oddsmith_application::names::{self, counted};
use oddsmith_application::script::{Listing, OutputChances, Sampling, ScriptOdds, ValueChance};
use oddsmith_application::{Chance, Hint};
use oddsmith_domain::script::{Run, Value};
use serde_json::{Value as Plain, json};

use super::fractions::number;
use super::{best_play, log, odds, values};
use crate::report::Report;
use crate::report::model::{Json, Line, Page, Sheet, object};

/// The most inputs, and the most outputs, that a page shows.
const MOST_SHOWN: usize = 50;
/// The most inputs with dice that a page names.
const MOST_ROLLED_SHOWN: usize = 12;

/// One run of a script: its log, and then its outputs.
pub fn script_run<'a>(listing: &'a Listing, run: &'a Run) -> Report<'a> {
    let mut page = opening(listing);
    log::add_log(&mut page, &listing.script, run);
    for (name, value) in &run.outputs {
        page.result(format!("{name}: {}", values::text(value)));
    }

    let named = |show: fn(&Value) -> Option<Plain>| -> Plain {
        run.outputs.iter().filter_map(|(name, value)| Some((name, show(value)?))).collect()
    };
    let mut json = opening_json(listing);
    json.insert("outputs", named(|value| Some(values::json(value))));
    json.insert("output_fractions", named(values::exact_json));
    json.extend(log::json(&listing.script, run));

    let row = |(name, value): &(String, Value)| vec![name.as_str().into(), values::cell(value)];
    let sheet = Sheet::new(["output", "value"], move || run.outputs.iter().map(row));
    Report::new(page, json).with_sheet(sheet)
}

/// The odds of every output of a script, solved or sampled.
pub fn script_odds<'a>(listing: &Listing, odds: &'a ScriptOdds) -> Report<'a> {
    Report::new(odds_page(listing, odds), odds_json(listing, odds)).with_sheet(odds_sheet(odds))
}

/// The name of its file, without folder or extension.
pub(crate) fn name(listing: &Listing) -> String {
    let file = Path::new(listing.file.as_deref().unwrap_or("script"));
    file.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

fn known_inputs(listing: &Listing) -> impl Iterator<Item = (&String, &Value)> {
    listing.script.inputs().iter().filter_map(|input| Some((&input.name, input.value.as_ref()?)))
}

pub(super) fn opening(listing: &Listing) -> Page {
    let mut page = Page::titled(name(listing));
    for (name, value) in known_inputs(listing).take(MOST_SHOWN) {
        page.note(format!("input {name} = {}", values::written(value)));
    }
    for (is_once, when) in [(true, "once, at the start"), (false, "each time that it is read")] {
        let random = listing.script.random_inputs().iter().filter(|it| it.is_once == is_once);
        let targets: Vec<String> = random.map(|it| names::shortened(&it.target)).collect();
        if !targets.is_empty() {
            page.note(format!("Rolled {when}: {}", names::listed(&targets, MOST_ROLLED_SHOWN)));
        }
    }
    page
}

pub(super) fn opening_json<'a>(listing: &Listing) -> Json<'a> {
    let inputs = known_inputs(listing).map(|(name, value)| (name, values::json(value)));
    let mut json = object! { "script": name(listing), "inputs": inputs.collect::<Plain>() };
    let rolled = listing.script.random_inputs().iter().map(|input| {
        let when = if input.is_once { "once" } else { "each_read" };
        json!({"input": input.target, "dice": input.number.to_string(), "when": when})
    });
    if rolled.len() > 0 {
        json.insert("rolled_inputs", rolled.collect::<Plain>());
    }
    json
}

fn odds_page(listing: &Listing, odds: &ScriptOdds) -> Page {
    let mut page = opening(listing);
    if let Some(sampling) = odds.sampling {
        let runs = counted(sampling.runs as usize, "run");
        page.text(format!("Sampled from {runs}, not exact. ± is one standard error."));
    }
    if let Some(given) = &odds.given {
        let chance = match odds.sampling {
            Some(sampling) => {
                format!("{} ± {:.2}", odds::share(given.p), sampling.given_error() * 100.0)
            }
            None => odds::chance(given),
        };
        page.text(format!("Chance that every `given` holds: {chance}. The odds below assume it."));
    }
    if let Some(never_ends) = &odds.never_ends {
        page.result(format!("Chance that it never ends: {}", odds::chance(never_ends)));
    }
    odds::add_overlay(&mut page, odds);
    for output in odds.outputs.iter().take(MOST_SHOWN) {
        odds::add_output(&mut page, output, odds);
    }
    if odds.outputs.len() > MOST_SHOWN {
        let shown = format!("The first {MOST_SHOWN} outputs are shown");
        page.note(Line::sentence(shown, Hint::ListRows));
    }
    if let Some(play) = &odds.best_play {
        best_play::add(&mut page, &listing.script, play);
    }
    page
}

fn odds_json<'a>(listing: &Listing, odds: &'a ScriptOdds) -> Json<'a> {
    let mut json = opening_json(listing);
    json.extend(object! {
        "sampled": odds.sampling.is_some(),
        "runs": odds.sampling.map(|sampling| sampling.runs),
        "states": odds.states,
        "given": odds.given.as_ref().map(|given| given.p),
    });
    insert_fraction(&mut json, "given_fraction", odds.given.as_ref());
    if let (Some(sampling), Some(_)) = (odds.sampling, &odds.given) {
        json.insert("given_error", sampling.given_error());
    }
    insert_never_ends(&mut json, odds);
    let output =
        |output: &'a OutputChances| (output.name.clone().into(), output_json(output, odds));
    json.insert("outputs", Json::Object(odds.outputs.iter().map(output).collect()));
    if let Some(play) = &odds.best_play {
        json.insert("best_play", best_play::json(&listing.script, play));
    }
    json
}

fn output_json<'a>(output: &'a OutputChances, odds: &ScriptOdds) -> Json<'a> {
    let mut json = object! {
        "min": output.min.map(number),
        "max": output.max.map(number),
        "mean": output.mean,
        "std_dev": output.spread,
        "cut_off": output.cut_off,
    };
    insert_never_ends(&mut json, odds);
    if let Some(fraction) = &output.mean_fraction {
        json.insert("mean_fraction", fraction.as_str());
    }
    let sampling = odds.sampling;
    if let Some(sampling) = sampling {
        json.insert("sampled", true);
        json.insert("mean_error", sampling.mean_error(output));
    }
    let outcomes =
        move || output.outcomes.iter().map(move |outcome| outcome_json(outcome, sampling));
    json.insert("outcomes", Json::list(outcomes));
    json
}

fn outcome_json<'a>(outcome: &ValueChance, sampling: Option<Sampling>) -> Json<'a> {
    let mut json = object! { "value": values::json(&outcome.value) };
    if let Some(exact) = values::exact_json(&outcome.value) {
        json.insert("value_fraction", exact);
    }
    json.extend(odds::chance_json(&outcome.chance));
    if let Some(sampling) = sampling {
        json.insert("error", sampling.error(outcome.chance.p));
    }
    json
}

fn insert_never_ends(json: &mut Json<'_>, odds: &ScriptOdds) {
    json.insert("never_ends", odds.never_ends.as_ref().map_or(0.0, |chance| chance.p));
    insert_fraction(json, "never_ends_fraction", odds.never_ends.as_ref());
}

fn insert_fraction(json: &mut Json<'_>, key: &'static str, chance: Option<&Chance>) {
    if let Some(fraction) = chance.and_then(|chance| chance.fraction.as_deref()) {
        json.insert(key, fraction);
    }
}

/// The columns of any other odds, except that a sample has errors where those have fractions.
fn odds_sheet(odds: &ScriptOdds) -> Sheet<'_> {
    let row = |output: &OutputChances, outcome: &ValueChance| {
        let Chance { p, fraction, .. } = &outcome.chance;
        let last = match odds.sampling {
            Some(sampling) => sampling.error(*p).into(),
            None => fraction.clone().into(),
        };
        vec![output.name.as_str().into(), values::cell(&outcome.value), (*p).into(), last]
    };
    let last = if odds.sampling.is_some() { "error" } else { "fraction" };
    Sheet::new(["distribution", "value", "p", last], move || {
        let outputs = odds.outputs.iter();
        outputs
            .flat_map(move |output| output.outcomes.iter().map(move |outcome| row(output, outcome)))
    })
    .with_chances(&["p"])
}
