//! Timelines of invincibility frames.

mod editor;
mod keys;

use maud::{Markup, html};
use oddsmith_application::{Error, Hint, Problem, Result};

use super::page::Page;
use super::tool::{DOWNLOAD, Tool};
use super::{rows, rule};
use crate::content::Kind;
use crate::web::advice::with_controls;
use crate::web::controls::{fold, or_none};
use crate::web::fields::url;
use crate::web::visit::Reply;
use crate::workbench::{Mode, NameOrFile, Timeline};
use editor::{SCENARIO, Scenario};

pub(super) const PAGE: Page = Page { path: "/timeline", example: &[], rolls: true, prepare, draw };

const FIRST_EXAMPLE: &str = "minion-steals-hits";
/// The download that is the scenario itself.
const FILE: &str = "scenario.toml";

fn prepare(tool: &mut Tool<'_>) -> Result<()> {
    rule::adopt(&mut tool.fields);
    let is_edited = tool.fields.has(editor::DRAWN);
    editor::apply(&mut tool.fields)?;
    let example = tool.fields.take("example");
    if !tool.fields.has(SCENARIO) && !is_edited {
        let examples = tool.content.entries(Kind::Scenarios)?;
        let example = examples.find(example.as_deref().unwrap_or(FIRST_EXAMPLE))?;
        tool.fields.set(SCENARIO, tool.content.text_of(example, Kind::Scenarios));
    }
    rows::adopt_variations(&mut tool.fields)
}

fn draw(tool: &Tool<'_>) -> Result<Reply> {
    let fields = &tool.fields;
    let scenario = Scenario::of(fields);
    if let Some(file) = fields.pasted(SCENARIO, "toml") {
        tool.offer(FILE, "text/plain; charset=utf-8", file.name(), file.bytes());
    }
    let text = html! {
        (fields.area(SCENARIO, "Scenario", 16, ""))
        (tool.file_controls(SCENARIO, "Or upload one"))
        a href=(tool.url(&[(DOWNLOAD, FILE)])) { "Download this scenario" }
    };
    let profiles = or_none("The scenario's", tool.menu(Kind::Profiles)?);
    let variables = scenario.as_ref().map_or(Vec::new(), Scenario::variables);
    let controls = html! {
        nav.examples.wide aria-label="Examples" {
            span.note { "Examples" }
            @for (id, name) in tool.menu(Kind::Scenarios)? {
                a.chip href=(url(PAGE.path, [("example", id.as_str())])) { (name) }
            }
        }
        (editor::drawn_from(fields))
        @if let Some(scenario) = &scenario { (scenario.controls(tool)?) }
        (fold("The scenario as a file", scenario.is_none(), text))
        (rows::variation_controls(fields, variables))
        (fields.select("profile", "Game profile", &profiles))
        (fields.figure("runs", "Runs", "exact"))
        (tool.rule_controls()?)
        (fields.crit_controls())
        (fields.fractions_control())
    };
    let results = if tool.wants(FILE) { Ok(html! {}) } else { results(tool) };
    tool.reply(tool.live_form(controls, "Play"), results)
}

fn results(tool: &Tool<'_>) -> Result<Markup> {
    let asked = request(tool, tool.solving())?;
    if !asked.vary.is_empty() {
        let mode = if asked.mode == Mode::Fractions { asked.mode } else { Mode::Roll };
        return tool.panel("variants", &Timeline { mode, ..asked });
    }
    let played = tool.panel("roll", &Timeline { mode: Mode::Roll, runs: None, ..asked.clone() })?;
    Ok(html! {
        (played)
        (glossary(tool)?)
        @match tool.panel("odds", &asked) {
            // A scenario in which nobody can die is no mistake.
            Err(Error::Invalid(reasons)) if !reasons.iter().any(is_about_a_control) => {
                @for reason in reasons { (no_odds(reason)) }
            },
            deaths => (tool.or_alert(deaths)),
        }
    })
}

/// The words of the report.
fn glossary(tool: &Tool<'_>) -> Result<Markup> {
    let groups = tool.menu(Kind::Groups)?.into_iter().map(|(id, name)| format!("{id}: {name}"));
    Ok(html! {
        dl.panel.glossary {
            dt { "Alone" }
            dd { "What the source would do with no other source in its way." }
            dt { "Touch" }
            dd { "One projectile on one target for one tick. A running timer blocks it." }
            dt { "Global, static, local" }
            dd {
                "The timers of an NPC: one for all of a player's piercing projectiles, one for each "
                "type of projectile, and one for each projectile."
            }
            dt { "Group" }
            dd {
                "One of a player's timers, which blocks only the sources of that group ("
                (groups.collect::<Vec<_>>().join("; ")) ")."
            }
        }
    })
}

fn is_about_a_control(problem: &Problem) -> bool {
    matches!(problem.hint, Some(Hint::Correct(_)))
}

fn no_odds(reason: Problem) -> Markup {
    html! { p.note { "No odds of the time to kill: " (reason.worded(with_controls)) "." } }
}

fn request(tool: &Tool<'_>, mode: Mode) -> Result<Timeline> {
    let fields = &tool.fields;
    let scenario =
        fields.pasted(SCENARIO, "toml").ok_or_else(|| Error::invalid("type a scenario"))?;
    Ok(Timeline {
        scenario: NameOrFile::File(scenario),
        profile: fields.owned("profile"),
        vary: rows::variations(fields)?,
        runs: fields.number("runs")?,
        rules: tool.chosen_rule()?,
        table: tool.lookup_tables()?,
        crit: fields.number("crit")?,
        magic_crit: fields.number("magic-crit")?,
        mode,
        seed: fields.number("seed")?,
    })
}
