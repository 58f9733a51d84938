//! The report of a balance run.

use oddsmith_application::Problem;
use oddsmith_application::combat::{self, Cell as Pair, Grid, Highlight, Outlier, Standing};
use oddsmith_application::names::listed;
use oddsmith_domain::damage::Rule;
use serde_json::{Value, json};

use super::json::{self, Json, object};
use super::page::{Block, Cell, Column, Page, Table, counted, row};
use super::sheet::Sheet;
use super::{Report, balance_detail as detail};

/// The largest heat map, in weapons and armours.
const HEAT_MAP: (usize, usize) = (40, 24);

/// How a grid is written as CSV.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum GridLayout {
    /// One row for each pair, with all its figures.
    #[default]
    Pairs,
    /// Weapons down, armours across, and mean hits between.
    Hits,
    /// Weapons down, armours across, and mean damage between.
    Damage,
}

/// How much of a balance run to show.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BalanceView {
    /// How many of the best and of the worst each ranking has.
    pub top: usize,
    /// How the grid is written as CSV.
    pub layout: GridLayout,
    /// For each grid, the pairs to show closely.
    highlights: Vec<Vec<Highlight>>,
}

impl BalanceView {
    /// A summary.
    pub fn new(top: usize) -> Self {
        Self { top, layout: GridLayout::Pairs, highlights: Vec::new() }
    }

    /// Long rankings, break points and distributions, which take more solving.
    pub fn full(rule: &Rule, grids: &[Grid]) -> Self {
        Self {
            highlights: grids.iter().take(20).map(|grid| combat::highlights(rule, grid)).collect(),
            ..Self::new(2500)
        }
    }
}

/// The weapons or the armours of a grid, ranked.
struct Ranking<'a> {
    noun: &'static str,
    names: Vec<&'a str>,
    standings: Vec<Standing>,
}

/// Heat maps and summaries.
pub fn balance<'a>(
    grids: &'a [Grid],
    skipped: &[Problem],
    notes: &[Problem],
    view: &BalanceView,
) -> Report<'a> {
    let (top, layout) = (view.top, view.layout);
    let mut page = Page::default();
    let mut groups = Vec::new();
    for (place, grid) in grids.iter().enumerate() {
        let weapons = Ranking {
            noun: "weapon",
            names: grid.weapons().iter().map(|weapon| weapon.name.as_str()).collect(),
            standings: grid.weapon_standings(),
        };
        let armors = Ranking {
            noun: "armor",
            names: grid.armors().iter().map(|(armor, _)| armor.name.as_str()).collect(),
            standings: grid.armor_standings(),
        };
        page.heading(title(grid));
        if grid.pairs().next().is_some() {
            let large = || {
                (!view.highlights.is_empty())
                    .then(|| detail::field(grid, &weapons.standings, &armors.standings))
            };
            page.blocks.extend(heat_map(grid).or_else(large));
            weapons.rank(&mut page, top, "Damage");
            detail::pace(&mut page, grid, &weapons.standings, top);
            armors.rank(&mut page, top, "Damage taken");
            findings(&mut page, grid, [&weapons, &armors], top.min(25));
            detail::highlights(
                &mut page,
                grid,
                view.highlights.get(place).map_or(&[], Vec::as_slice),
            );
        }
        let mut ranked = weapons.json();
        for (json, own) in ranked.as_array_mut().into_iter().flatten().zip(&weapons.standings) {
            if let Some((dps, time)) = grid.pace(own.index, own.mean_damage, own.mean_hits) {
                (json["dps"], json["time_to_kill"]) = (json!(dps), json!(time));
            }
        }
        groups.push(json!({"group": grid.name(), "weapons": ranked, "armors": armors.json()}));
    }
    if !skipped.is_empty() {
        page.note(format!("Rows were skipped for {}.", counted(skipped.len(), "fault")));
    }

    let cell = |(grid, (weapon, armor)): (&Grid, (usize, usize))| {
        let (pair, (target, hp)) = (grid.cell(weapon, armor), &grid.armors()[armor]);
        let mut json = object! {
            "weapon": grid.weapons()[weapon].name.as_str(), "armor": target.name.as_str(),
            "mean_damage": pair.mean_damage(), "mean_hits": pair.mean_hits(), "hp": hp.get(),
        };
        if let Some((dps, time)) = grid.pace(weapon, pair.mean_damage(), pair.mean_hits()) {
            json.extend(object! { "dps": dps, "time_to_kill": time });
        }
        if let Some(group) = grid.name() {
            json.insert("group", group);
        }
        json
    };
    let json = object! {
        "cells": Json::list(move || pairs(grids).map(cell)),
        "rankings": groups,
        "skipped": json::problems(skipped),
        "notes": json::problems(notes),
    };
    Report::new(page, json).with_sheet(sheet(grids, layout))
}

fn pairs(grids: &[Grid]) -> impl Iterator<Item = (&Grid, (usize, usize))> {
    grids.iter().flat_map(|grid| grid.pairs().map(move |pair| (grid, pair)))
}

fn title(grid: &Grid) -> String {
    let group = grid.name().map_or(String::new(), |name| format!("Group {name}: "));
    let hp = match grid.armors() {
        [] => String::new(),
        [(_, hp), rest @ ..] if rest.iter().all(|(_, other)| other == hp) => {
            format!(" at {} HP", hp.get())
        }
        _ => ", each with its own HP".to_owned(),
    };
    let (weapons, armors) =
        (counted(grid.weapons().len(), "weapon"), counted(grid.armors().len(), "armor"));
    format!("{group}{weapons} against {armors}{hp}")
}

fn hits(mean: Option<f64>) -> String {
    mean.map_or("never".to_owned(), |mean| format!("{mean:.1}"))
}

fn heat_map(grid: &Grid) -> Option<Block> {
    if grid.weapons().len() > HEAT_MAP.0 || grid.armors().len() > HEAT_MAP.1 {
        return None;
    }
    let levels = || grid.pairs().filter_map(|(w, a)| grid.cell(w, a).mean_hits()).map(f64::ln);
    let (low, high) = (levels().fold(f64::MAX, f64::min), levels().fold(f64::MIN, f64::max));
    let mut table = Table::new(&[""]);
    let column = |(armor, _): &(oddsmith_application::combat::Item, _)| Column {
        title: armor.name.clone(),
        numeric: true,
    };
    table.columns.extend(grid.armors().iter().map(column));
    for (index, weapon) in grid.weapons().iter().enumerate() {
        let heat = |armor| {
            let mean = grid.cell(index, armor).mean_hits();
            Cell::Heat(
                hits(mean),
                mean.map_or(1.0, |mean| (mean.ln() - low) / (high - low).max(1e-9)),
            )
        };
        table.rows.push(
            [Cell::from(&weapon.name)]
                .into_iter()
                .chain((0..grid.armors().len()).map(heat))
                .collect(),
        );
    }
    Some(Block::HeatMap { title: "Mean hits to kill".to_owned(), table })
}

fn findings(page: &mut Page, grid: &Grid, rankings: [&Ranking<'_>; 2], top: usize) {
    page.heading("Findings");
    let before = page.blocks.len();
    let hopeless: usize = rankings[0].standings.iter().map(|standing| standing.cannot_kill).sum();
    if hopeless > 0 {
        page.text(format!("{} cannot kill:", counted(hopeless, "pair")));
        let mut table = Table::new(&["", ""]);
        for standing in rankings[0].standings.iter().rev().filter(|s| s.cannot_kill > 0).take(top) {
            let armors = (0..grid.armors().len())
                .filter(|&a| grid.cell(standing.index, a).mean_hits().is_none());
            let armors: Vec<&str> = armors.map(|armor| rankings[1].names[armor]).collect();
            let which = if armors.len() == grid.armors().len() {
                "any armor".to_owned()
            } else {
                listed(&armors, 3)
            };
            row!(table, rankings[0].names[standing.index], format!("against {which}"));
        }
        page.table(table);
    }
    rankings.iter().for_each(|ranking| ranking.outliers(page, top));
    rankings.iter().for_each(|ranking| ranking.outclassed(page, top));
    if page.blocks.len() == before {
        page.text("Every pair can kill, and no item stands out or is outclassed.");
    }
}

impl Ranking<'_> {
    fn rank(&self, page: &mut Page, top: usize, damage: &str) {
        page.heading(format!("Best {}s, by mean hits to kill", self.noun));
        let mut table = Table::new(&[">#", "Name", ">Hits", &format!(">{damage}"), ""]);
        // What holds for every row is a finding about the other side.
        let shared = self.standings.iter().map(|standing| standing.cannot_kill).min();
        for (place, standing) in self.standings.iter().enumerate() {
            if place < top || place + top >= self.standings.len() {
                let never = match standing.cannot_kill {
                    count if Some(count) == shared => String::new(),
                    count => format!("no kill in {}", counted(count, "match-up")),
                };
                let (name, damage) =
                    (self.names[standing.index], format!("{:.1}", standing.mean_damage));
                row!(table, place + 1, name, hits(standing.mean_hits), damage, never);
            } else if place == top {
                row!(table, "…", "", "", "", "");
            }
        }
        page.table(table);
    }

    fn outliers(&self, page: &mut Page, top: usize) {
        for (outlier, word) in [(Outlier::Strong, "stronger"), (Outlier::Weak, "weaker")] {
            let found = self.standings.iter().filter(|standing| standing.outlier == Some(outlier));
            let mut names: Vec<&str> = found.map(|standing| self.names[standing.index]).collect();
            if outlier == Outlier::Weak {
                names.reverse();
            }
            if !names.is_empty() {
                page.text(format!(
                    "Outliers, far {word} than the other {}s: {}",
                    self.noun,
                    listed(&names, top)
                ));
            }
        }
    }

    fn outclassed(&self, page: &mut Page, top: usize) {
        let beaten = self.standings.iter().filter_map(|s| Some((s.index, s.beaten_by?)));
        let beaten: Vec<(usize, usize)> = beaten.collect();
        if beaten.is_empty() {
            return;
        }
        let (count, all) = (beaten.len(), counted(self.standings.len(), self.noun));
        page.text(format!(
            "Outclassed, {count} of {all} (another is never worse, and sometimes better):"
        ));
        let mut table = Table::new(&["", ""]);
        for &(worse, better) in beaten.iter().take(top) {
            row!(table, self.names[worse], format!("by {}", self.names[better]));
        }
        if count > top {
            row!(table, format!("and {} more", count - top), "");
        }
        page.table(table);
    }

    fn json(&self) -> Value {
        let each = |standing: &Standing| {
            json!({
                "name": self.names[standing.index],
                "mean_damage": standing.mean_damage,
                "mean_hits": standing.mean_hits,
                "cannot_kill": standing.cannot_kill,
                "beaten_by": standing.beaten_by.map(|better| self.names[better]),
                "outlier": standing.outlier.map(|o| if o == Outlier::Strong { "strong" } else { "weak" }),
            })
        };
        self.standings.iter().map(each).collect()
    }
}

fn sheet(grids: &[Grid], layout: GridLayout) -> Sheet<'_> {
    let figure: fn(Pair) -> Value = match layout {
        GridLayout::Hits => |pair| pair.mean_hits().into(),
        GridLayout::Damage => |pair| pair.mean_damage().into(),
        GridLayout::Pairs => {
            return Sheet::new(
                [
                    "weapon",
                    "armor",
                    "mean_damage",
                    "mean_hits",
                    "hp",
                    "group",
                    "dps",
                    "time_to_kill",
                ],
                move || {
                    pairs(grids).map(|(grid, (weapon, armor))| {
                        let (pair, (target, hp)) =
                            (grid.cell(weapon, armor), &grid.armors()[armor]);
                        let names = [&grid.weapons()[weapon].name, &target.name]
                            .map(|name| name.as_str().into());
                        let (dps, time) =
                            grid.pace(weapon, pair.mean_damage(), pair.mean_hits()).unzip();
                        let rest = [
                            pair.mean_damage().into(),
                            pair.mean_hits().into(),
                            hp.get().into(),
                            grid.name().into(),
                            dps.into(),
                            time.flatten().into(),
                        ];
                        names.into_iter().chain(rest).collect()
                    })
                },
            );
        }
    };
    // Tiers lie along the diagonal, each under its own armours.
    let armors = grids.iter().flat_map(Grid::armors).map(|(armor, _)| armor.name.as_str());
    Sheet::new(["weapon"].into_iter().chain(armors), move || {
        let weapons = grids
            .iter()
            .flat_map(|grid| (0..grid.weapons().len()).map(move |weapon| (grid, weapon)));
        weapons.map(move |(own, weapon)| {
            let cells = grids.iter().flat_map(|grid| {
                let cell =
                    move |armor| std::ptr::eq(grid, own).then(|| figure(grid.cell(weapon, armor)));
                (0..grid.armors().len()).map(move |armor| cell(armor).unwrap_or_default())
            });
            [own.weapons()[weapon].name.as_str().into()].into_iter().chain(cells).collect()
        })
    })
}
