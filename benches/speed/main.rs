//! Each benchmark sits in a group with its baseline or peer. `benches/compare.py` prints the ratios.

mod balancing;
mod cards;
mod combat;
mod decks;
mod dice;
mod scripts;
mod suggestions;
mod timeline;

use std::time::Duration;

use criterion::Criterion;

fn main() {
    let quick = Criterion::default().sample_size(10).warm_up_time(Duration::from_millis(300));
    let mut criterion = quick.measurement_time(Duration::from_secs(1)).configure_from_args();
    combat::all(&mut criterion);
    dice::all(&mut criterion);
    scripts::all(&mut criterion);
    balancing::all(&mut criterion);
    timeline::all(&mut criterion);
    cards::all(&mut criterion);
    decks::all(&mut criterion);
    suggestions::all(&mut criterion);
    criterion.final_summary();
}
