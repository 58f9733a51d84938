//! Grids, their rankings and their baselines.

use mockall::predicate::eq;
use oddsmith_application::combat::{self, BalanceRequest, Entrant, Grid, Item, Outlier};
use oddsmith_application::{Code, Solver};
use oddsmith_domain::damage::{Rule, Stats};
use oddsmith_domain::odds::{Budget, Cancellation};

use crate::support::{MockBar, armor, hp, weapon};

fn request(powers: &[i64], resistances: &[i64]) -> BalanceRequest {
    let weapons = powers.iter().map(|&power| weapon(power, 0).into()).collect();
    let armors = resistances.iter().map(|&resistance| armor(resistance).into()).collect();
    BalanceRequest::new(weapons, armors, hp(500))
}

fn solve(request: &BalanceRequest) -> Vec<Grid> {
    combat::solve_balance(&Rule::standard(), request, &Solver::default(), &()).unwrap()
}

#[test]
fn progress_counts_the_distinct_pairs() {
    let mut bar = MockBar::new();
    bar.expect_start().with(eq(2)).once().return_const(());
    bar.expect_advance().with(eq(2)).once().return_const(());
    let request = request(&[10, 20, 10], &[0]);
    combat::solve_balance(&Rule::standard(), &request, &Solver::default(), &bar).unwrap();
}

#[test]
fn every_cell_of_a_grid_of_several_batches_has_its_own_pairs_damage() {
    let powers: Vec<i64> = (1..=50).collect();
    let resistances = [0, 25, 50];
    let grid = &solve(&request(&powers, &resistances))[0];
    for (row, column) in grid.pairs() {
        let through = |factor: i64| {
            let dealt = powers[row] * factor / 100;
            dealt - dealt * resistances[column] / 100
        };
        let mean = (80..=120).map(through).sum::<i64>() as f64 / 41.0;
        assert!((grid.cell(row, column).mean_damage() - mean).abs() < 1e-9, "{row}, {column}");
    }
}

#[test]
fn more_power_ranks_a_weapon_higher_and_more_resistance_an_armor() {
    let grid = &solve(&request(&[20, 60, 40], &[30, 0, 60]))[0];
    let order = |standings: Vec<combat::Standing>| -> Vec<_> {
        standings.iter().map(|standing| (standing.index, standing.beaten_by)).collect()
    };
    assert_eq!(order(grid.weapon_standings()), [(1, None), (2, Some(1)), (0, Some(2))]);
    assert_eq!(order(grid.armor_standings()), [(2, None), (0, Some(2)), (1, Some(0))]);
}

#[test]
fn a_ranking_that_is_made_ahead_is_the_same_and_can_be_cancelled() {
    let mut grid = solve(&request(&[20, 60, 40], &[30, 0, 60])).remove(0);
    let both = |grid: &Grid| [grid.weapon_standings(), grid.armor_standings()];
    let expected = both(&grid);
    let cancellation = Cancellation::new();
    let solver = Solver::default().with_budget(Budget::default().with_cancellation(&cancellation));
    grid.rank(&solver).unwrap();
    assert_eq!(both(&grid), expected);

    cancellation.cancel();
    assert_eq!(grid.rank(&solver).unwrap_err().code(), Code::Cancelled);
    assert_eq!(both(&grid), expected);
}

#[test]
fn only_a_weapon_far_from_the_rest_is_an_outlier() {
    let grid = &solve(&request(&[5, 50, 51, 52, 53, 54, 55, 56, 400], &[0]))[0];
    let standings = grid.weapon_standings();
    let outliers: Vec<_> =
        standings.iter().filter_map(|standing| Some((standing.index, standing.outlier?))).collect();
    assert_eq!(outliers, [(8, Outlier::Strong), (0, Outlier::Weak)]);
}

#[test]
fn numbered_tiers_are_in_order_and_a_row_with_none_is_in_each() {
    let of_tier = |item: Item, tier: &str| {
        let mut entrant = Entrant::from(item);
        entrant.group = Some(tier.to_owned());
        entrant
    };
    let weapons = ["10", "boss", "1", "-1", "Boss"].map(|tier| of_tier(weapon(10, 0), tier));
    let grids = solve(&BalanceRequest::new(weapons.to_vec(), vec![armor(0).into()], hp(50)));
    let sizes: Vec<_> =
        grids.iter().map(|grid| (grid.name().unwrap(), grid.pairs().count())).collect();
    assert_eq!(sizes, [("-1", 1), ("1", 1), ("10", 1), ("boss", 2)]);
}

#[test]
fn a_baseline_gives_the_relative_change_of_each_pair_that_it_shares() {
    // Both deal their power on average, as the factor is 100% on average.
    let grids = solve(&request(&[100, 200], &[0]));
    let hits = grids[0].cell(0, 0).mean_hits();
    let baseline = [
        ((None, "power 100", "resistance 0"), [Some(80.0), hits, None, None]),
        ((None, "gone", "resistance 0"), [Some(1.0), None, None, None]),
    ];
    let drift = combat::compare_with_baseline(&grids, baseline.into_iter(), 0.2).unwrap();
    assert_eq!((drift.moved.len(), drift.beyond, drift.unmatched), (1, 1, (1, 1)));
    assert!((drift.moved[0].change - 0.25).abs() < 1e-9);
}

/// The nearest of the items before `place` that never costs more and sometimes less.
fn nearest_better(costs: &[Vec<f64>], place: usize) -> Option<usize> {
    let is_less = |a: &f64, b: &f64| a + 1e-9 * a.abs().min(b.abs()) < *b;
    (0..place).rev().find(|&rival| {
        let pairs = || costs[rival].iter().zip(&costs[place]);
        !pairs().any(|(rival, item)| is_less(item, rival))
            && pairs().any(|(rival, item)| is_less(rival, item))
    })
}

/// 400 weapons, no two alike, that share their power between the two kinds of damage. Many tie.
fn mixed_request(interval: fn(i64) -> Option<f64>) -> BalanceRequest {
    let mixed = |number: i64| {
        let power = number * 37 % 101 * 3;
        let mut entrant = Entrant::from(weapon(power, 300 - power + number / 101 * 9));
        entrant.interval = interval(number);
        entrant
    };
    let ward = |number: i64| {
        let stats = Stats::new().with("resistance", number * 17 % 101);
        Item::new("", stats.with("magic_resistance", 95 - number * 17 % 101 * 9 / 10)).into()
    };
    BalanceRequest::new((0..400).map(mixed).collect(), (0..40).map(ward).collect(), hp(300))
}

fn hits(grid: &Grid, weapon: usize, armor: usize) -> f64 {
    grid.cell(weapon, armor).mean_hits().unwrap_or(f64::INFINITY)
}

fn assert_outclassed_as_by_trying_all(ranked: &[combat::Standing], costs: &[Vec<f64>]) {
    for (place, standing) in ranked.iter().enumerate() {
        let expected = nearest_better(costs, place).map(|better| ranked[better].index);
        assert_eq!((standing.beaten_by, standing.is_undecided), (expected, false), "{place}");
    }
}

#[test]
fn what_is_outclassed_is_what_trying_every_pair_finds() {
    let grid = &solve(&mixed_request(|_| None))[0];
    let weapons = grid.weapon_standings();
    let costs: Vec<Vec<f64>> = weapons
        .iter()
        .map(|of| (0..40).map(|armor| hits(grid, of.index, armor)).collect())
        .collect();
    assert_outclassed_as_by_trying_all(&weapons, &costs);
    let outclassed = weapons.iter().filter(|weapon| weapon.beaten_by.is_some()).count();
    assert!((50..390).contains(&outclassed), "{outclassed}");

    let armors = grid.armor_standings();
    let gains = |armor| (0..400).map(|weapon| -hits(grid, weapon, armor)).collect();
    let costs: Vec<Vec<f64>> = armors.iter().map(|armor| gains(armor.index)).collect();
    assert_outclassed_as_by_trying_all(&armors, &costs);
}

#[test]
fn weapons_with_intervals_are_outclassed_in_time() {
    let interval = |number| Some(1.0 + (number % 7) as f64 / 16.0);
    let grid = &solve(&mixed_request(interval))[0];
    let seconds = |weapon: usize, hits: f64| hits * interval(weapon as i64).unwrap();
    let mut weapons = grid.weapon_standings();
    weapons.sort_by(|a, b| {
        let time = |of: &combat::Standing| seconds(of.index, of.mean_hits.unwrap());
        a.cannot_kill.cmp(&b.cannot_kill).then(time(a).total_cmp(&time(b)))
    });
    let times = |weapon| (0..40).map(|armor| seconds(weapon, hits(grid, weapon, armor))).collect();
    let costs: Vec<Vec<f64>> = weapons.iter().map(|weapon| times(weapon.index)).collect();
    assert_outclassed_as_by_trying_all(&weapons, &costs);
}

#[test]
fn the_work_of_many_small_tiers_adds_up() {
    let solve_tiers = |tiers: i64| {
        let of_tier = |tier: i64| {
            let mut entrant = Entrant::from(weapon(100, 0));
            entrant.group = Some(tier.to_string());
            entrant
        };
        let weapons = (0..tiers).map(of_tier).collect();
        let request = BalanceRequest::new(weapons, vec![armor(0).into()], hp(100_000));
        let solver = Solver::default().with_budget(Budget::new(5_000_000));
        combat::solve_balance(&Rule::standard(), &request, &solver, &())
    };
    assert!(solve_tiers(10).is_ok());
    assert_eq!(solve_tiers(10_000).unwrap_err().code(), Code::TooLarge);
}

#[test]
fn namesakes_meet_those_of_a_baseline_in_order() {
    let named = |name: &str, power: i64| Item::new(name, Stats::new().with("power", power)).into();
    let weapons = vec![named("a", 1000), named("b", 1000), named("a", 0)];
    let armors = vec![Item::new("x", Stats::new()).into(); 2];
    let grids = solve(&BalanceRequest::new(weapons, armors, hp(1)));
    let kills = [Some(1000.0), Some(1.0), None, None];
    let harmless = [Some(0.0), None, None, None];
    let baseline =
        [kills, kills, harmless, kills, kills].map(|figures| ((None, "a", "x"), figures));
    let drift = combat::compare_with_baseline(&grids, baseline.into_iter(), 0.0).unwrap();
    assert_eq!((drift.moved.len(), drift.unmatched), (1, (2, 1)));
    assert_eq!((drift.moved[0].before, drift.moved[0].after), (kills, harmless));
}
