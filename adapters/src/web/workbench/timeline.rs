//! Timelines of invincibility frames.

use maud::html;
use oddsmith_application::combat::Crits;
use oddsmith_application::{Error, Result, timeline};

use super::{bench, chance, replayable, rule, rule_controls, solved};
use crate::content::{Kind, ScenarioFile, ScenarioReader};
use crate::files::TextFile;
use crate::web::controls::entries;
use crate::web::fields::{Fields, url};
use crate::web::visit::{Reply, Visit, shown};
use crate::{SeededChance, report};

/// The fields, with the text of an example where no scenario was typed.
fn with_scenario(fields: &Fields, example: impl FnOnce(&str) -> Result<String>) -> Result<Fields> {
    let mut fields = fields.clone();
    fields.pairs.retain(|(key, _)| key != "csrf");
    if !fields.has("scenario") {
        let text = example(fields.get("example").unwrap_or("minion-steals-hits"))?;
        fields.pairs.retain(|(key, _)| key != "scenario" && key != "example");
        fields.pairs.push(("scenario".to_owned(), text));
    }
    Ok(fields)
}

pub(in crate::web) async fn show(visit: &Visit) -> Result<Reply> {
    let content = &visit.content()?;
    let examples = content.entries(Kind::Scenarios)?;
    let example = |name: &str| Ok(content.text_of(examples.find(name)?, Kind::Scenarios));
    let fields = &with_scenario(&visit.fields, example)?;
    let form = html! {
        p.actions { @for (label, _) in examples.iter() { a.chip href=(url("/timeline", [("example", label.id.as_str())])) { (label.name) } } }
        (visit.post("/timeline", html! {
            (fields.area("scenario", "Scenario", 16, ""))
            (fields.suggest("profile", "Game profile", &entries(&content.entries(Kind::Profiles)?)))
            (fields.figure("crit", "Fixed critical", "")) (fields.figure("runs", "Runs", "exact")) (rule_controls(content, fields)?)
            button { "Play" }
        }))
    };
    let results = || {
        let (armory, rules, text) =
            (content.armory(rule(content, fields)?)?, content.immunity()?, fields.text("scenario"));
        let file = ScenarioFile::parse(&TextFile::decode(
            if text.starts_with('{') { "scenario.json" } else { "scenario.toml" },
            text.as_bytes(),
        )?)?;
        let scenario = ScenarioReader::new(&armory, &rules, fields.get("profile")).read(&file)?;
        let (crits, seed, runs) = (
            Crits::new(fields.number("crit")?, None),
            chance(fields)?.seed(),
            fields.number("runs")?,
        );
        let played = timeline::play_timeline(
            armory.rule(),
            &scenario,
            crits,
            move || SeededChance::new(seed),
            visit.budget.clone(),
        )?;
        let deaths = match runs {
            Some(runs) => timeline::sample_deaths(
                armory.rule(),
                &scenario,
                crits,
                runs,
                &mut SeededChance::new(seed),
                visit.budget.clone(),
            ),
            None => timeline::solve_deaths(armory.rule(), &scenario, crits, &visit.solver()),
        };
        Ok(html! {
            (replayable(visit, fields, seed, shown(report::timeline(&scenario, &played))))
            @match deaths {
                Err(Error::Invalid(reasons)) => @for reason in reasons { p.note { "No odds of the time to kill: " (reason.worded(crate::web::advice::with_controls)) "." } },
                deaths => (solved(visit, deaths.map(|deaths| shown(report::timeline_deaths(&scenario, &deaths))))),
            }
        })
    };
    bench(visit, form, results())
}
