//! Generated decks on a real pool, and the odds of opening hands.
//!
//! `benches/compare.py` adds icepool.

use std::cell::LazyCell;
use std::path::Path;

use criterion::Criterion;
use oddsmith_adapters::SeededChance;
use oddsmith_application::library::cards::{ENGLISH, Query};
use oddsmith_application::library::generate::{Method, Order, generate};
use oddsmith_domain::card::Passcode;
use oddsmith_domain::hand::{self, Condition, Group};
use oddsmith_domain::odds::Budget;

use crate::cards::{self, Imported};

/// A question about a hand.
struct HandCase {
    name: &'static str,
    /// The copies of each group of cards.
    copies: Vec<usize>,
    draw: u32,
    /// Each of its names is the place of a group in `copies`.
    condition: String,
}

pub fn all(criterion: &mut Criterion) {
    hand_odds(criterion, &five_groups());
    hand_odds(criterion, &twenty_groups());
    if let Some(pool) = cards::pool() {
        generators(criterion, &pool);
    }
}

/// What a player would ask: a starter or a pair, with a hand trap and without a dead card.
fn five_groups() -> HandCase {
    HandCase {
        name: "five groups",
        copies: vec![9, 3, 3, 9, 2, 14],
        draw: 5,
        condition: "(0 or (1 and 2)) and 3 and 4 = 0".to_owned(),
    }
}

/// A hard case: each group is in three clauses with different others, so none can be merged.
fn twenty_groups() -> HandCase {
    const GROUPS: usize = 20;
    let clause = |group: usize| {
        let partner = (group + 7) % GROUPS;
        let limited = (group + 3) % GROUPS;
        format!("({group} and {partner} and {limited} <= 1)")
    };
    let clauses: Vec<String> = (0..GROUPS).map(clause).collect();
    HandCase {
        name: "twenty groups",
        copies: vec![3; GROUPS],
        draw: 6,
        condition: clauses.join(" or "),
    }
}

fn hand_odds(criterion: &mut Criterion, case: &HandCase) {
    let mut main = Vec::new();
    for (place, &copies) in (0..).zip(&case.copies) {
        main.extend(vec![Passcode(place); copies]);
    }
    let parsed: Condition = case.condition.parse().unwrap();
    let condition = parsed.map(&|place| Group::from([Passcode(place.parse().unwrap())]));
    let mut group = criterion.benchmark_group(format!("decks: hand odds of {}", case.name));
    group.bench_function("oddsmith", |bencher| {
        bencher.iter(|| hand::odds(&main, case.draw, &condition, &mut Budget::default()).unwrap())
    });
}

fn generators(criterion: &mut Criterion, pool: &Path) {
    // It is imported only if one of these benchmarks is chosen.
    let imported = LazyCell::new(|| cards::import(pool, 1));
    let mut group = criterion.benchmark_group("decks: generate");
    for (name, method, archetype) in [
        ("random", Method::Random, None),
        ("by effects", Method::Effects(vec!["draw".to_owned(), "destroy".to_owned()]), None),
        ("by strategy", Method::Strategy("combo".to_owned()), None),
        ("an archetype from lists", Method::Random, Some("Branded")),
        ("an archetype from text", Method::Random, Some("Ryzeal")),
    ] {
        let mut order = Order::default();
        order.method = method;
        order.archetype = archetype.map(str::to_owned);
        order.preview = true;
        let mut chance = SeededChance::new(1);
        group.bench_function(format!("oddsmith {name}"), |bencher| {
            bencher.iter(|| {
                let Imported { library, actor, runtime, .. } = &*imported;
                runtime.block_on(generate(library, actor, &order, ENGLISH, &mut chance)).unwrap()
            });
        });
    }
    group.bench_function("loading the pool alone", |bencher| {
        bencher.iter(|| {
            let Imported { library, runtime, .. } = &*imported;
            runtime.block_on(library.cards.pool(Query::default())).unwrap()
        })
    });
}
