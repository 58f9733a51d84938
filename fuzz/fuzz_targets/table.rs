//! Tables of weapons and of cards.

#![no_main]

use oddsmith_adapters::content::{Content, TableOptions};
use oddsmith_adapters::files::{TextFile, cards};
use oddsmith_domain::damage::Rule;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut options = TableOptions::default();
    options.weapons = TextFile::decode("weapons.csv", bytes).ok();
    options.armors = options.weapons.clone();
    let errors = [
        Content::default().tables(&Rule::standard(), &options).err(),
        cards::parse("cards.csv", bytes).err(),
    ];
    assert!(errors.iter().flatten().all(|error| !error.to_string().is_empty()));
});
