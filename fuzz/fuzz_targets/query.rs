//! Searches for cards.

#![no_main]

use oddsmith_application::library::cards::Query;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Err(error) = Query::parse(text) {
        assert!(!error.to_string().is_empty());
    }
});
