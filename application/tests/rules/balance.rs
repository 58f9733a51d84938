//! Grids, their rankings and their baselines.

use mockall::predicate::eq;
use oddsmith_application::Solver;
use oddsmith_application::combat::{self, BalanceRequest, Entrant, Grid, Item, Outlier};
use oddsmith_domain::damage::Rule;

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
