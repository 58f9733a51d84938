//! Decks in every format that is read, in any encoding.

#![no_main]

use oddsmith_adapters::files::{InputFile, TextFile, decks};

/// What leads the bytes into each reader, as chance would seldom find the way in.
const OPENINGS: [&str; 8] = [
    "main\textra\tside\n",
    "#main\n",
    "section,quantity,name,passcode\n",
    "Card\tQty\t",
    "<deck name=\"d\"><main><card passcode=\"",
    "{\"text\":\"",
    "ydke://",
    "https://decks.example/?y=",
];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let parse =
        |name, bytes: &[u8]| TextFile::decode(name, bytes).and_then(|file| decks::parse(&file));
    let link = decks::link(&format!("ydke://{}", String::from_utf8_lossy(bytes)));
    let mut results = vec![parse("deck.ydk", bytes), parse("deck.txt", bytes), link];
    for opening in OPENINGS {
        let text = [opening.as_bytes(), bytes].concat();
        results.push(parse("deck.txt", &text));
        let lists = decks::parse_lists_or_collection(&InputFile::new("lists.csv", text));
        results.extend(lists.err().map(Err));
    }
    for error in results.into_iter().filter_map(Result::err) {
        assert!(!error.to_string().is_empty());
    }
});
