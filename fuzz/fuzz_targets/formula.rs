//! A formula that binds and solves never loses negative hit points.

#![no_main]

use oddsmith_domain::damage::{Matchup, Rule, Slot, StatKind, Statistic, Stats};
use oddsmith_domain::odds::Budget;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let power = Statistic::new(Slot::Weapon, "power", StatKind::Number);
    let Ok(rule) = Rule::formula(text, vec![power]) else { return };
    let Ok(hit) = rule.bind(&Matchup::new(&Stats::new().with("power", 7))) else { return };
    if let Ok(damage) = hit.solve::<f64>(&mut Budget::new(2_000_000)) {
        assert!(damage.odds().mean() >= 0.0);
    }
});
