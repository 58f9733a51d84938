//! Generated decks on a real pool, and the odds of opening hands. `benches/compare.py` adds icepool.

use std::cell::LazyCell;

use criterion::Criterion;
use oddsmith_adapters::SeededChance;
use oddsmith_application::library::cards::Query;
use oddsmith_application::library::generate::{Method, Order, generate};
use oddsmith_domain::card::Passcode;
use oddsmith_domain::hand::{self, Condition, Group};
use oddsmith_domain::odds::Budget;

use crate::cards;

pub fn all(criterion: &mut Criterion) {
    let five = "(0 or (1 and 2)) and 3 and 4 = 0";
    hands(criterion, "five groups", &[9, 3, 3, 9, 2, 14], 5, five);
    let pairs: Vec<String> = (0..20)
        .map(|group| format!("({group} and {} and {} <= 1)", (group + 7) % 20, (group + 3) % 20))
        .collect();
    hands(criterion, "twenty groups", &[3; 20], 6, &pairs.join(" or "));

    let Some(pool) = cards::pool() else { return };
    let imported = LazyCell::new(|| cards::import(&pool, 1));
    let mut group = criterion.benchmark_group("decks: generate");
    let effects = Method::Effects(vec!["draw".to_owned(), "destroy".to_owned()]);
    for (name, method) in [
        ("random", Method::Random),
        ("by effects", effects),
        ("by strategy", Method::Strategy("combo".to_owned())),
    ] {
        let (mut order, mut chance) = (Order::default(), SeededChance::new(1));
        (order.method, order.preview) = (method, true);
        group.bench_function(format!("oddsmith {name}"), |b| {
            b.iter(|| {
                imported
                    .runtime
                    .block_on(generate(
                        &imported.library,
                        &imported.actor,
                        &order,
                        "en",
                        &mut chance,
                    ))
                    .unwrap()
            });
        });
    }
    group.bench_function("loading the pool alone", |b| {
        b.iter(|| imported.runtime.block_on(imported.library.cards.pool(Query::default())).unwrap())
    });
}

/// Each name of `want` is the place of a group in `copies`.
fn hands(criterion: &mut Criterion, name: &str, copies: &[usize], draw: u32, want: &str) {
    let main: Vec<Passcode> =
        (0..).zip(copies).flat_map(|(card, &copies)| vec![Passcode(card); copies]).collect();
    let want = want
        .parse::<Condition>()
        .unwrap()
        .map(&|name| Group::from([Passcode(name.parse().unwrap())]));
    let mut group = criterion.benchmark_group(format!("decks: hand odds of {name}"));
    group.bench_function("oddsmith", |b| {
        b.iter(|| hand::odds(&main, draw, &want, &mut Budget::default()).unwrap())
    });
}
