//! A budget's checkpoint.

use std::cell::Cell;

use oddsmith_domain::expression::Expression;
use oddsmith_domain::odds::Budget;

const PLENTY: u64 = 1_000_000_000;

thread_local! {
    static ASKED: Cell<u32> = const { Cell::new(0) };
}

/// Whether some dice are solved, and the work that it took.
fn solve(mut budget: Budget) -> (bool, u64) {
    let solved = "100d6".parse::<Expression>().unwrap().solve::<f64>(&mut budget).is_ok();
    (solved, PLENTY - budget.left())
}

fn yes() -> bool {
    ASKED.set(ASKED.get() + 1);
    true
}

#[test]
fn a_checkpoint_is_asked_only_by_work_that_passes_it_and_costs_nothing() {
    let (_, work) = solve(Budget::new(PLENTY));
    assert_eq!(solve(Budget::new(PLENTY).with_checkpoint(work, yes)), (true, work));
    assert_eq!(ASKED.get(), 0);
    assert_eq!(solve(Budget::new(PLENTY).with_checkpoint(work - 1, yes)), (true, work));
    assert_eq!(ASKED.get(), 1);
}

#[test]
fn work_stops_short_of_a_checkpoint_that_says_no() {
    let (_, work) = solve(Budget::new(PLENTY));
    let (solved, done) = solve(Budget::new(PLENTY).with_checkpoint(work / 2, || false));
    assert!(!solved && done <= work / 2, "{done} of {work}");
}

#[test]
fn a_resized_budget_stops_after_the_same_work() {
    let (_, work) = solve(Budget::new(PLENTY));
    let resized = |units| Budget::new(PLENTY * 9).with_checkpoint(units, || false).resized(PLENTY);
    assert!(solve(resized(work)).0);
    assert!(!solve(resized(work - 1)).0);
}
