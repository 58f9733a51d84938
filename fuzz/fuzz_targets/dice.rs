//! Whatever parses can be rolled, solved and reported.

#![no_main]

use oddsmith_adapters::{SeededChance, report};
use oddsmith_application::{Precision, Solver, tabletop};
use oddsmith_domain::odds::Budget;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let expressions = match tabletop::parse_expression(text, None) {
        Ok(expression) => [expression],
        Err(error) => return assert!(!error.to_string().is_empty()),
    };
    if let Ok(rolls) = tabletop::roll_dice(&expressions, 1, &mut SeededChance::new(1)) {
        report::dice_rolls(&rolls);
    }
    for precision in [Precision::Floats, Precision::Fractions] {
        let mut solver = Solver::new(precision);
        solver.budget = Budget::new(2_000_000);
        if let Ok(odds) = tabletop::solve_dice(&expressions, &solver) {
            report::dice_odds(&expressions, &odds);
        }
    }
});
