//! Conditions on a hand.

#![no_main]

use oddsmith_domain::hand::Condition;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Err(error) = text.parse::<Condition>() {
        assert!(!error.to_string().is_empty());
    }
});
