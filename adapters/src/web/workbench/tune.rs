//! The values of a statistic that reach a goal.

use maud::html;
use oddsmith_application::{Error, Result, names};

use super::tool::Tool;
use super::{attack, duel};
use crate::web::controls::options;
use crate::web::fields::Fields;
use crate::web::visit::{Reply, Visit};
use crate::workbench::{Goal, Mode, Tune};

const GOALS: &[(&str, &str)] = &[("kill", "Kill in so many hits"), ("win", "Win a duel")];
const EXAMPLE: &[(&str, &str)] = &[
    ("vary", "power"),
    ("hits", "4"),
    ("chance", "90%"),
    ("weapon", "crossbow"),
    ("armor", "knight-armor"),
    ("hp", "100"),
    ("first", "archer"),
    ("second", "guard"),
];

pub(in crate::web) async fn tune(visit: &Visit) -> Result<Reply> {
    let tool = Tool::open(visit, EXAMPLE)?;
    let fields = &tool.fields;
    let controls = html! {
        div.controls.wide { (fields.select("goal", "Goal", &options(GOALS))) }
        (fields.input("chance", "How surely", "100%"))
        div.controls.wide.for-kill {
            (fields.figure("hits", "Hits", ""))
            (attack::gear_controls(&tool)?)
        }
        div.controls.wide.for-win { (duel::fighter_controls(&tool)?) }
        (fields.input("vary", "Statistic to vary", "power, hp or second.hp"))
        (fields.input("range", "Range", "10..200"))
        (fields.input("step", "Step", "1"))
        (fields.crit_controls())
        (tool.rule_controls()?)
    };
    let results = request(fields).and_then(|request| tool.panel("tuning", &request));
    tool.reply(tool.live_form(controls, "Find the values"), results)
}

fn request(fields: &Fields) -> Result<Tune> {
    let goal = match fields.get("goal") {
        Some("kill") | None => Goal::kill(
            attack::request(fields, Mode::Odds)?,
            fields.required("hits", "the hits that it should take")?,
        ),
        Some("win") => Goal::Win(duel::request(fields, Mode::Odds)?),
        Some(other) => return Err(Error::invalid(names::unknown("goal", other, ["kill", "win"]))),
    };
    Ok(Tune {
        vary: fields.text("vary").to_owned(),
        goal,
        chance: fields.owned("chance"),
        range: fields.owned("range"),
        step: fields.owned("step"),
    })
}
