//! Decks as `.ydk`, text and `ydke://`, in any encoding.

#![no_main]

use oddsmith_adapters::files::{TextFile, decks};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let file = TextFile::decode("deck.ydk", bytes).and_then(|file| decks::parse(&file));
    let link = decks::link(&format!("ydke://{}", String::from_utf8_lossy(bytes)));
    for error in [file, link].into_iter().filter_map(Result::err) {
        assert!(!error.to_string().is_empty());
    }
});
