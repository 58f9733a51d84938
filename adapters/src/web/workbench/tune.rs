//! The values of a statistic that reach a goal.

use maud::html;
use oddsmith_application::{Error, Result, names};
use oddsmith_domain::damage::{Slot, StatKind};

use super::gear::Gear;
use super::page::Page;
use super::tool::Tool;
use super::{attack, duel, rows};
use crate::web::controls::{Options, in_words, options};
use crate::web::visit::Reply;
use crate::workbench::{Goal, Mode, Tune};

pub(super) const PAGE: Page = Page {
    path: "/tune",
    example: &[
        ("vary", "power"),
        ("hits", "4"),
        ("chance", "90%"),
        ("weapon", "crossbow"),
        ("armor", "knight-armor"),
        ("hp", "100"),
        ("first", "archer"),
        ("second", "guard"),
    ],
    rolls: false,
    prepare,
    draw,
};

const GOALS: &[(&str, &str)] = &[("kill", "Kill in so many hits"), ("win", "Win a duel")];

fn prepare(tool: &mut Tool<'_>) -> Result<()> {
    rows::adopt_range(&mut tool.fields);
    attack::prepare(tool).and(duel::prepare(tool))
}

fn draw(tool: &Tool<'_>) -> Result<Reply> {
    let (fields, gear) = (&tool.fields, Gear::of(tool)?);
    let statistics = statistics(&gear, fields.get("goal") == Some("win"));
    let controls = html! {
        (fields.select("goal", "Goal", &options(GOALS)))
        (fields.select("vary", "Statistic to vary", &statistics))
        (fields.input("chance", "How surely", "100%"))
        div.controls.wide.for-kill {
            (fields.figure("hits", "Hits", ""))
            (attack::gear_controls(tool, &gear))
        }
        div.controls.wide.for-win { (duel::fighter_controls(tool, &gear)?) }
        (rows::range_controls(fields))
        (tool.rule_controls()?)
        (fields.crit_controls())
        p.note.wide { "To tune an input of a script, use the " a href="/script" { "Script page" } "." }
    };
    let results = request(tool).and_then(|request| tool.panel("tuning", &request));
    tool.reply(tool.live_form(controls, "Find the values"), results)
}

/// The numbers that can be varied, of which a duel has a set for each fighter.
fn statistics(gear: &Gear, is_duel: bool) -> Options {
    let slots = [Slot::Weapon, Slot::Attacker, Slot::Armor, Slot::Shield];
    let all = slots.into_iter().flat_map(|slot| gear.rule.used_statistics(slot));
    let numbers = all.filter(|it| matches!(it.kind, StatKind::Whole | StatKind::Number));
    let own = numbers.map(|it| (it.name.clone(), in_words(&it.name)));
    let own: Options = own.chain(options(&[("hp", "HP")])).collect();
    if !is_duel {
        return own;
    }
    let of = |(prefix, who): (&'static str, &'static str)| {
        own.iter().map(move |(name, label)| (format!("{prefix}{name}"), format!("{who}: {label}")))
    };
    [("", "First"), ("second.", "Second")].into_iter().flat_map(of).collect()
}

fn request(tool: &Tool<'_>) -> Result<Tune> {
    let fields = &tool.fields;
    let goal = match fields.get("goal") {
        Some("kill") | None => Goal::kill(
            attack::request(tool, Mode::Odds)?,
            fields.required("hits", "the hits that it should take")?,
        ),
        Some("win") => Goal::Win(duel::request(tool, Mode::Odds)?),
        Some(other) => return Err(Error::invalid(names::unknown("goal", other, ["kill", "win"]))),
    };
    Ok(Tune {
        vary: fields.text("vary").to_owned(),
        goal,
        chance: fields.owned("chance"),
        range: rows::range(fields)?,
        step: fields.owned("step"),
    })
}
