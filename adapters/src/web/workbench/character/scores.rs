//! The six scores: bought with points, dealt from the standard array, rolled, or simply given.

use maud::{Markup, html};
use oddsmith_application::character::{Choices, Compendium, roll_scores};
use oddsmith_application::{Result, names};
use oddsmith_domain::character::{Ability, Creation, Method, Scores};

use crate::rng::SeededChance;
use crate::web::controls::{group, hidden, options};
use crate::web::fields::Fields;
use crate::{arguments, workbench};

/// The seed of scores that stand as they were rolled.
pub(super) const SEED: &str = "scores-seed";
/// The method and the scores that the form was drawn with, to tell what the player has changed.
const DRAWN: [&str; 2] = ["drawn-method", "drawn-scores"];
const REROLL: &str = "reroll";
const METHODS: &[(&str, &str)] = &[
    ("given", "Any scores"),
    ("point-buy", "Point buy"),
    ("standard-array", "Standard array"),
    ("rolled", "Rolled"),
];

fn method(fields: &Fields) -> Result<Method> {
    names::choose("method", fields.get("method").unwrap_or("given"), Method::ALL, Method::id)
}

/// Each menu sends one score, and a link all six together.
fn typed(fields: &Fields) -> String {
    fields.all("scores").join(",")
}

fn written(scores: Scores) -> String {
    scores.get().map(|score| score.to_string()).join(",")
}

pub(super) fn read(fields: &Fields) -> Result<(Scores, Method)> {
    Ok((arguments::scores(&typed(fields))?, method(fields)?))
}

pub(super) fn as_typed(fields: &Fields) -> Result<workbench::Scores> {
    Ok(match method(fields)? {
        Method::PointBuy => workbench::Scores::PointBuy(typed(fields)),
        Method::StandardArray => workbench::Scores::StandardArray(typed(fields)),
        Method::Rolled => workbench::Scores::Rolled,
        _ => workbench::Scores::Given(typed(fields)),
    })
}

pub(super) fn fill_in(fields: &mut Fields, choices: &Choices) {
    fields.set("method", choices.method.id().to_owned());
    fields.set("scores", written(choices.scores));
}

/// Carries out a change of method, a swap or a new roll.
pub(super) fn settle(fields: &mut Fields, compendium: &Compendium) -> Result<()> {
    let [drawn_method, drawn] = DRAWN.map(|key| fields.take(key));
    let drawn = drawn.and_then(|scores| arguments::scores(&scores).ok());
    let rolls_again = fields.take(REROLL).is_some();
    let method = method(fields)?;
    let is_new_method = drawn_method.is_some_and(|drawn| drawn != method.id());
    let rules = &compendium.creation;

    let scores =
        if method == Method::Rolled && (rolls_again || is_new_method || !fields.has("scores")) {
            let seed = fields.number(SEED)?.filter(|_| !rolls_again);
            let mut chance = SeededChance::from_seed_or_system(seed)?;
            fields.set(SEED, chance.seed().to_string());
            roll_scores(compendium, &mut chance)?
        } else {
            let chosen = match method {
                Method::StandardArray => arguments::standard_array(&typed(fields), rules)?,
                _ => arguments::scores(&typed(fields))?,
            };
            if method != Method::Rolled || drawn.is_some_and(|drawn| drawn != chosen) {
                fields.remove(SEED);
            }
            match (method, drawn) {
                (Method::PointBuy, _) if is_new_method => affordable(chosen, rules),
                (Method::StandardArray, _) if is_new_method => dealt_like(chosen, rules),
                (Method::StandardArray | Method::Rolled, Some(drawn)) => swapped(drawn, chosen),
                _ => chosen,
            }
        };
    fields.set("scores", written(scores));
    Ok(())
}

/// The scores if they can be bought, or else the cheapest.
fn affordable(scores: Scores, rules: &Creation) -> Scores {
    let are_for_sale = scores.get().iter().all(|score| rules.point_costs.contains_key(score));
    match rules.point_costs.keys().next() {
        Some(&least) if !are_for_sale || rules.cost(scores) > rules.point_budget.into() => {
            Scores::new([least; 6])
        }
        _ => scores,
    }
}

/// The standard array, with its best score where the best one was, and so on down.
fn dealt_like(scores: Scores, rules: &Creation) -> Scores {
    let mut dealt = scores.get();
    let mut places: Vec<usize> = (0..dealt.len()).collect();
    places.sort_by_key(|&place| dealt[place]);
    let mut array = rules.standard_array.clone();
    array.sort_unstable();
    places.into_iter().zip(array).for_each(|(place, score)| dealt[place] = score);
    Scores::new(dealt)
}

/// An ability that takes another's score leaves it its own.
fn swapped(before: Scores, chosen: Scores) -> Scores {
    let (drawn, chosen) = (before.get(), chosen.get());
    let mut scores = drawn;
    for place in (0..scores.len()).filter(|&place| chosen[place] != drawn[place]) {
        let holders = (0..scores.len()).filter(|&other| scores[other] == chosen[place]);
        // Of two that hold it, one that has just been given it keeps it.
        if let Some(other) =
            holders.min_by_key(|&other| other != place && chosen[other] != drawn[other])
        {
            scores.swap(place, other);
        }
    }
    Scores::new(scores)
}

pub(super) fn controls(fields: &Fields, rules: &Creation) -> Markup {
    let (scores, method) = match read(fields) {
        Ok(read) => read,
        Err(_) => (Scores::new([rules.score_cap / 2; 6]), Method::Given),
    };
    let left = i64::from(rules.point_budget).saturating_sub_unsigned(rules.cost(scores));
    let controls = html! {
        div.wide { (fields.select("method", "Method", &options(METHODS))) }
        div.scores.wide {
            @for &ability in Ability::ALL {
                label id={ "score-" (ability.id()) } {
                    span { (ability.name()) }
                    select name="scores" { (score_options(scores, ability, method, rules, left)) }
                }
            }
        }
        @match method {
            Method::PointBuy => p.wide #points role="status" {
                strong { (left) } " of " (rules.point_budget) " points left"
            },
            Method::StandardArray => p.note.wide { "Choosing a score swaps it with the one that had it." },
            Method::Rolled => {
                button.quiet name=(REROLL) value="yes" data-repeats { "Roll the scores again" }
                p.note.wide { "Choosing a score swaps it with the one that had it." }
            },
            _ => {},
        }
        (hidden(DRAWN[0], method.id())) (hidden(DRAWN[1], written(scores))) (fields.hidden(&[SEED]))
    };
    group("Ability scores", controls)
}

/// In a point buy each score shows its price, and one that the points `left` do not reach is disabled.
fn score_options(
    scores: Scores,
    of: Ability,
    method: Method,
    rules: &Creation,
    left: i64,
) -> Markup {
    let own = scores[of];
    let mut offered: Vec<u32> = match method {
        Method::PointBuy => rules.point_costs.keys().copied().collect(),
        Method::StandardArray | Method::Rolled => scores.get().to_vec(),
        _ => (1..=rules.score_cap).collect(),
    };
    offered.push(own);
    offered.sort_unstable();
    offered.dedup();
    let price = |score| rules.point_costs.get(&score).filter(|_| method == Method::PointBuy);
    let to_spend = left + price(own).map_or(0, |&price| i64::from(price));
    html! {
        @for score in offered {
            @let is_too_dear = score > own && price(score).is_some_and(|&it| i64::from(it) > to_spend);
            option value=(score) selected[score == own] disabled[is_too_dear] {
                (score) @if let Some(price) = price(score) { " (" (price) " pt)" }
            }
        }
    }
}
