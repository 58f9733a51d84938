//! Banlists.

#![no_main]

use oddsmith_adapters::files::{TextFile, banlists};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match TextFile::decode("list.conf", bytes).and_then(|file| banlists::parse(&file)) {
        Ok(lists) => assert!(!lists.is_empty()),
        Err(error) => assert!(!error.to_string().is_empty()),
    }
});
