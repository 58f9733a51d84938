//! The parts of a balance report that only some runs have: pace, a large heat map, and highlights.

use oddsmith_application::combat::{Grid, Highlight, Standing};

use super::charts::{Field, SHADES};
use super::page::{Block, Page, Table, row};
use super::{odds, tune};

/// The most cells across and down a large heat map. More items are sampled evenly by rank.
const FIELD: usize = 500;

/// The weapons that have an interval, by mean time to kill.
pub(super) fn pace(page: &mut Page, grid: &Grid, weapons: &[Standing], top: usize) {
    let timed = weapons
        .iter()
        .filter_map(|own| Some((own, grid.pace(own.index, own.mean_damage, own.mean_hits)?)));
    let mut timed: Vec<_> = timed.collect();
    if timed.is_empty() {
        return;
    }
    timed.sort_by(|(a, (_, a_time)), (b, (_, b_time))| {
        a.cannot_kill
            .cmp(&b.cannot_kill)
            .then(a_time.unwrap_or(0.0).total_cmp(&b_time.unwrap_or(0.0)))
    });
    page.heading("Best weapons, by mean time to kill");
    let mut table = Table::new(&[">#", "Name", ">Seconds", ">Damage a second"]);
    for (place, (own, (dps, time))) in timed.iter().enumerate() {
        if place < top || place + top >= timed.len() {
            row!(
                table,
                place + 1,
                &grid.weapons()[own.index].name,
                time.map_or("never".to_owned(), |time| format!("{time:.2}")),
                format!("{dps:.1}")
            );
        } else if place == top {
            row!(table, "…", "", "", "");
        }
    }
    page.table(table);
}

/// Weapons down and armours across, each from the best.
pub(super) fn field(grid: &Grid, weapons: &[Standing], armors: &[Standing]) -> Block {
    let sampled = |ranked: &[Standing]| -> Vec<usize> {
        ranked.iter().step_by(ranked.len().div_ceil(FIELD)).map(|own| own.index).collect()
    };
    let (weapons, armors) = (sampled(weapons), sampled(armors));
    let hits =
        |weapon: usize| armors.iter().map(move |&armor| grid.cell(weapon, armor).mean_hits());
    let levels = || weapons.iter().flat_map(|&weapon| hits(weapon)).flatten().map(f64::ln);
    let (low, high) =
        (levels().reduce(f64::min).unwrap_or(0.0), levels().reduce(f64::max).unwrap_or(0.0));
    let step = (high - low).max(1e-9) / SHADES as f64;
    let shade = |hits: Option<f64>| {
        hits.map_or(SHADES, |hits| (((hits.ln() - low) / step) as usize).min(SHADES - 1)) as u8
    };
    Block::Field(Field {
        title: "Mean hits to kill".to_owned(),
        caption: "Weapons run down and armors across, each from the best. Lighter takes more hits. Only some are named here; the rankings list them.".to_owned(),
        rows: weapons.iter().map(|&weapon| (grid.weapons()[weapon].name.clone(), hits(weapon).map(shade).collect())).collect(),
        columns: armors.iter().map(|&armor| grid.armors()[armor].0.name.clone()).collect(),
        scale: (0..SHADES).map(|shade| (low + step * shade as f64).exp()).collect(),
    })
}

pub(super) fn highlights(page: &mut Page, grid: &Grid, highlights: &[Highlight]) {
    if highlights.is_empty() {
        return;
    }
    let names = |&Highlight { pair: (weapon, armor), .. }: &Highlight| {
        (&grid.weapons()[weapon].name, &grid.armors()[armor].0.name)
    };
    page.heading("Break points");
    page.note(format!("The hits that kill {:.0}% of the time, and how far the weapon can move before that changes.", Highlight::CHANCE * 100.0));
    let mut table =
        Table::new(&["Weapon", "Armor", ">Hits", "Statistic", ">Now", ">The same from"]);
    for own @ Highlight { usual, statistic: (name, value), band, .. } in highlights {
        let band = band.map(|band| {
            if *usual == 1 && band.0 != band.1 {
                format!("{} up", band.0)
            } else {
                tune::span(band)
            }
        });
        row!(table, names(own).0, names(own).1, usual, name, value, band.unwrap_or_default());
    }
    page.table(table);
    page.heading("Distributions of hits to kill");
    let chart = |own: &Highlight| {
        let caption = format!("{} against {}", names(own).0, names(own).1);
        (caption.clone(), odds::columns(&caption, &own.hits, true))
    };
    page.blocks.push(Block::Gallery(highlights.iter().map(chart).collect()));
}
