//! Reports of timelines.

use oddsmith_application::Hint;
use std::collections::HashMap;

use oddsmith_application::timeline::{Deaths, Names, Played, Scenario, Variant};
use oddsmith_domain::immunity::{Blocked, Event, Record, SourceRecord, Timer, Window};
use serde_json::{Value, json};

use super::json::{Json, object};
use super::lanes::{Lanes, Mark};
use super::line::Line;
use super::page::{Block, Page, Table, counted, row};
use super::sheet::Sheet;
use super::{Report, odds};

/// The most lanes of sources, of timers, and the most rows of a table.
const SHOWN: usize = 40;

/// A played timeline: its lanes, what each source did, and what stopped the rest.
pub fn timeline<'a>(scenario: &'a Scenario, played: &'a Played<'_>) -> Report<'a> {
    let (names, record) = (&scenario.names, &played.record);
    let dps = |source: &SourceRecord| source.damage as f64 / scenario.seconds(record.ticks);
    let sources = || names.sources.iter().zip(&record.sources).zip(&played.alone);
    let mut page = heading(scenario, record.ticks);
    page.blocks.push(Block::Lanes(lanes(scenario, played)));

    let mut table =
        Table::new(&["Source", ">Hits", ">Alone", ">Damage a second", ">Alone", "Touches blocked"]);
    for ((name, source), alone) in sources().take(SHOWN) {
        let blocked =
            source.blocked.iter().take(3).map(|Blocked { timer, starter, touches, .. }| {
                format!(
                    "{touches} by {}, started by {}",
                    timer_name(names, *timer),
                    names.starter(*starter)
                )
            });
        let more =
            (source.blocked.len() > 3).then(|| format!("{} in all", source.blocked_touches()));
        let unused = (source.fired > 1 && source.effective < source.fired)
            .then(|| format!("{} of {} never hit", source.fired - source.effective, source.fired));
        let causes: Vec<String> = blocked.chain(more).chain(unused).collect();
        row!(
            table,
            name,
            source.hits,
            alone.hits,
            format!("{:.1}", dps(source)),
            format!("{:.1}", dps(alone)),
            causes.join("\n")
        );
    }
    page.table(table);
    for (place, (name, target)) in names.targets.iter().zip(&record.targets).enumerate().take(SHOWN)
    {
        let taken = format!("{} HP to {}", target.hp_lost, counted(target.hits as usize, "hit"));
        page.result(match (target.death, scenario.timeline.targets[place].hp) {
            (Some(death), _) => {
                let (tick, killer) = (death.tick, &names.sources[death.source]);
                format!(
                    "{name} loses {taken}, and is killed by {killer} on tick {tick} ({:.2} s).",
                    scenario.seconds(tick)
                )
            }
            (None, Some(hp)) => {
                format!("{name} loses {taken}, and lives with {}.", hp.get() - target.hp_lost)
            }
            (None, None) => format!("{name} loses {taken}."),
        });
    }
    if names.sources.len().max(names.targets.len()) > SHOWN {
        let shown = format!("The first {SHOWN} sources and targets are shown");
        page.note(Line::sentence(shown, Hint::ListRows));
    }

    let sources = sources().map(|((name, source), alone)| {
        let mut json = source_json(scenario, record, name, source);
        json["alone"] = json!({"hits": alone.hits, "damage": alone.damage, "dps": dps(alone)});
        json
    });
    let hits = Json::stream(move |add| {
        played.replay(|event| {
            if let Event::Hit(hit) = event {
                let (source, target) = (names.sources[hit.source].as_str(), names.targets[hit.target].as_str());
                add(object! { "tick": hit.tick, "source": source, "target": target, "hp_lost": hit.hp_lost });
            }
        });
    });
    let grants = scenario.timeline.grants.iter().zip(&names.grants).zip(&record.grants).map(|((grant, cause), ticks)| {
        json!({"tick": grant.tick, "target": names.targets[grant.target], "cause": cause, "ticks": ticks})
    });
    let json = object! {
        "profile": names.profile.as_str(), "multiplayer": scenario.timeline.multiplayer, "ticks": record.ticks,
        "sources": sources.collect::<Value>(), "targets": targets_json(scenario, record),
        "grants": grants.collect::<Value>(), "hits": hits,
    };
    let rows = move || {
        let each = names.sources.iter().zip(&record.sources).zip(&played.alone);
        each.map(move |((name, source), alone)| {
            let dps = |source: &SourceRecord| {
                json!(source.damage as f64 / scenario.seconds(record.ticks))
            };
            vec![
                json!(name),
                json!(source.hits),
                json!(alone.hits),
                dps(source),
                dps(alone),
                json!(source.blocked_touches()),
            ]
        })
    };
    Report::new(page, json).with_sheet(Sheet::new(
        ["source", "hits", "hits_alone", "dps", "dps_alone", "blocked"],
        rows,
    ))
}

/// The variants of a timeline, side by side.
pub fn timeline_variants<'a>(variants: &'a [Variant], records: &'a [Record]) -> Report<'a> {
    let Some(first) = variants.first() else { return Report::new(Page::default(), object! {}) };
    let mut page = heading(&first.scenario, first.scenario.timeline.ticks);
    let each_source =
        &first.scenario.names.sources[..].get(..8).unwrap_or(&first.scenario.names.sources);
    let each_source = if each_source.len() > 1 { *each_source } else { &[] };
    let keys = || first.changes.iter().map(|(key, _)| key.clone());
    let figures = [">Hits", ">Blocked", ">Damage a second"].map(str::to_owned);
    let titles: Vec<String> = keys()
        .map(|key| format!(" {key}"))
        .chain(figures)
        .chain(each_source.iter().map(|name| format!(">{name}")))
        .chain([">Kill".to_owned()])
        .collect();
    let mut table = Table::new(&titles.iter().map(|title| title.trim_start()).collect::<Vec<_>>());

    let totals = |Variant { scenario, .. }: &Variant, record: &Record| {
        let sum = |of: fn(&SourceRecord) -> u64| {
            record.sources.iter().map(of).fold(0, u64::saturating_add)
        };
        let deaths: Option<Vec<u64>> = record
            .targets
            .iter()
            .zip(&scenario.timeline.targets)
            .filter(|(_, own)| own.hp.is_some())
            .map(|(target, _)| Some(target.death?.tick))
            .collect();
        let dps = sum(|source| source.damage) as f64 / scenario.seconds(record.ticks);
        (
            sum(|source| source.hits),
            sum(SourceRecord::blocked_touches),
            dps,
            deaths.and_then(|ticks| ticks.into_iter().max()),
        )
    };
    let mut all = Vec::new();
    for (variant @ Variant { scenario, changes, .. }, record) in variants.iter().zip(records) {
        let (hits, blocked, dps, kill) = totals(variant, record);
        let own =
            record.sources.iter().take(each_source.len()).map(|source| {
                format!("{:.1}", source.damage as f64 / scenario.seconds(record.ticks))
            });
        let values = changes.iter().map(|(_, value)| value.clone()).chain([
            hits.to_string(),
            blocked.to_string(),
            format!("{dps:.1}"),
        ]);
        let seconds =
            kill.map_or("-".to_owned(), |tick| format!("{:.2} s", scenario.seconds(tick)));
        table.rows.push(values.chain(own).chain([seconds]).map(Into::into).collect());
        let sources = scenario
            .names
            .sources
            .iter()
            .zip(&record.sources)
            .map(|(name, source)| source_json(scenario, record, name, source));
        all.push(json!({
            "values": changes.iter().cloned().collect::<Value>(), "hits": hits, "blocked": blocked, "dps": dps,
            "sources": sources.collect::<Value>(), "targets": targets_json(scenario, record),
        }));
    }
    page.table(table);
    let rows = move || {
        variants.iter().zip(records).map(move |(variant, record)| {
            let (hits, blocked, dps, kill) = totals(variant, record);
            let values = variant
                .changes
                .iter()
                .map(|(_, value)| value.parse::<i64>().map_or_else(|_| json!(value), Value::from));
            values.chain([json!(hits), json!(blocked), json!(dps), json!(kill)]).collect()
        })
    };
    let header = keys().chain(["hits", "blocked", "dps", "kill_tick"].map(str::to_owned));
    Report::new(page, object! { "variants": all }).with_sheet(Sheet::new(header, rows))
}

/// The odds of each target's death, exact or sampled.
pub fn timeline_deaths<'a>(scenario: &Scenario, deaths: &'a Deaths) -> Report<'a> {
    let mut page = heading(scenario, scenario.timeline.ticks);
    if let Some(runs) = deaths.runs {
        page.text(format!(
            "Sampled from {}, not exact. ± is one standard error.",
            counted(runs as usize, "run")
        ));
    }
    for (name, chances) in deaths.targets.iter().take(SHOWN) {
        let chances = match chances {
            Ok(chances) => chances,
            Err(doubt) => {
                page.result(Line::sentence(format!("{name}: {doubt}"), Hint::SampleRuns));
                continue;
            }
        };
        let errors = deaths.runs.map(|runs| chances.errors(runs));
        page.result(match deaths.runs.zip(errors) {
            Some((runs, (error, _))) => {
                let (p, count) = (chances.dies.p, (chances.dies.p * f64::from(runs)).round());
                format!(
                    "{name} dies in {count} of the runs ({:.2}% ± {:.2}).",
                    p * 100.0,
                    error * 100.0
                )
            }
            None => format!("Chance that {name} dies: {}", odds::chance(&chances.dies)),
        });
        if let Some(tick) = &chances.tick {
            let sampled = if errors.is_some() { ", sampled" } else { "" };
            let given = if chances.dies.p < 1.0 { ", if it dies" } else { "" };
            odds::histogram(&mut page, &format!("Tick on which {name} dies{given}{sampled}"), tick);
            let second = scenario.seconds(1);
            let error = errors
                .and_then(|(_, error)| error)
                .map_or(String::new(), |error| format!(" ± {:.3}", error * second));
            page.text(format!("Mean time to kill: {:.3}{error} s", tick.mean * second));
        }
    }
    let target = move |(name, chances): &'a (String, Result<_, String>)| {
        let solved: Option<&oddsmith_application::timeline::DeathChances> = chances.as_ref().ok();
        let (dies_error, mean_error) =
            solved.zip(deaths.runs).map(|(solved, runs)| solved.errors(runs)).unzip();
        let doubt = chances.as_ref().err().map(|doubt| Line::phrase(doubt, Hint::SampleRuns));
        object! {
            "name": name.as_str(), "depends_on_rolls": Json::or_null(doubt.map(Json::Line)),
            "dies": Json::or_null(solved.map(|solved| odds::chance_json(&solved.dies))),
            "death_tick": Json::or_null(solved.and_then(|solved| solved.tick.as_ref()).map(odds::json)),
            "dies_error": dies_error, "mean_error": mean_error.flatten(),
        }
    };
    let json = object! { "sampled": deaths.runs.is_some(), "runs": deaths.runs, "targets": Json::list(move || deaths.targets.iter().map(target)) };
    let solved = deaths
        .targets
        .iter()
        .filter_map(|(name, chances)| Some((name.as_str(), chances.as_ref().ok()?.tick.as_ref()?)));
    Report::new(page, json).with_sheet(odds::sheet(solved.collect()))
}

fn heading(scenario: &Scenario, ticks: u64) -> Page {
    let Names { title, description, profile, .. } = &scenario.names;
    let players = if scenario.timeline.multiplayer { ", multiplayer" } else { "" };
    let length = format!("{} ({:.2} s)", counted(ticks as usize, "tick"), scenario.seconds(ticks));
    let mut page = Page::titled(format!("{title}: {length}, {profile}{players}"));
    description.iter().for_each(|description| page.text(description));
    page
}

fn timer_name(names: &Names, timer: Timer) -> String {
    match names.timer(timer) {
        ("group", Some(id)) => format!("group {id}"),
        (kind, Some(owner)) => format!("{kind} ({owner})"),
        (kind, None) => kind.replace('-', " "),
    }
}

fn lanes(scenario: &Scenario, played: &Played<'_>) -> Lanes {
    let names = &scenario.names;
    let mut lanes = Lanes::new(&names.title, played.record.ticks);
    for name in names.sources.iter().take(SHOWN) {
        lanes.add(name);
    }
    let mut places = HashMap::new();
    let mut window = |lanes: &mut Lanes,
                      tick: u64,
                      target: usize,
                      Window { timer, until, tag, .. }| {
        let key = (target, timer, if timer == Timer::Local { tag } else { 0 });
        if places.len() < SHOWN / 2 && !places.contains_key(&key) {
            let of = if timer == Timer::Local {
                format!(" ({})", names.sources[tag as usize])
            } else {
                String::new()
            };
            places.insert(
                key,
                lanes.add(&format!("{}: {}{of}", names.targets[target], timer_name(names, timer))),
            );
        }
        places.get(&key).inspect(|&&lane| lanes.window(lane, tick, until));
    };
    played.replay(|event| match event {
        Event::Hit(hit) => {
            if hit.source < SHOWN {
                lanes.mark(hit.source, hit.tick, Mark::Hit);
            }
            hit.window
                .into_iter()
                .for_each(|started| window(&mut lanes, hit.tick, hit.target, started));
        }
        Event::Grant(place, Some(started)) => {
            let grant = &scenario.timeline.grants[place];
            window(&mut lanes, grant.tick, grant.target, started);
        }
        Event::Blocked(tick, source) if source < SHOWN => lanes.mark(source, tick, Mark::Blocked),
        _ => {}
    });
    lanes
}

fn source_json(scenario: &Scenario, record: &Record, name: &str, source: &SourceRecord) -> Value {
    let blocked = source.blocked.iter().map(|blocked| {
        let (timer, of) = scenario.names.timer(blocked.timer);
        json!({"timer": timer, "of": of, "started_by": scenario.names.starter(blocked.starter), "touches": blocked.touches})
    });
    json!({
        "name": name, "fired": source.fired, "never_hit": source.fired - source.effective, "hits": source.hits,
        "damage": source.damage, "dps": source.damage as f64 / scenario.seconds(record.ticks),
        "blocked": source.blocked_touches(), "blocked_by": blocked.collect::<Value>(),
    })
}

fn targets_json(scenario: &Scenario, record: &Record) -> Value {
    let each = scenario.names.targets.iter().zip(&record.targets).map(|(name, target)| {
        json!({
            "name": name, "hits": target.hits, "hp_lost": target.hp_lost,
            "death_tick": target.death.map(|death| death.tick),
            "time_to_kill": target.death.map(|death| scenario.seconds(death.tick)),
            "killed_by": target.death.map(|death| &scenario.names.sources[death.source]),
        })
    });
    each.collect()
}
