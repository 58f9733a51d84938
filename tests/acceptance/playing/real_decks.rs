//! Played odds of real decks.

use serde_json::Value;

use crate::support::{Scratch, data, list, number};

#[test]
#[ignore = "reads ../shared/data"]
fn every_real_deck_is_played_for_a_two_card_combo_and_most_gain_by_it() {
    let scratch = Scratch::new();
    scratch.ok("card import $DATA/cards/pool-en.cdb $DATA/cards/strings.conf");
    let files = std::fs::read_dir(data("decks")).unwrap().map(|file| file.unwrap().path());
    let (mut decks, mut gaining, mut exact) = (0, 0, 0);
    for path in files.filter(|path| path.extension().is_some_and(|it| it == "ydk")) {
        let deck = format!("'{}'", path.display());
        let text =
            std::fs::read(&path).map(|bytes| String::from_utf8_lossy(&bytes).into_owned()).unwrap();
        let main = text.lines().map(str::trim).take_while(|line| *line != "#extra");
        let mut cards: Vec<u32> = main.filter_map(|line| line.parse().ok()).collect();
        cards.dedup();
        // A file may list its Extra Deck under `#main`, and then has no hand to draw.
        let dealt = scratch.run(&format!("deck hand {deck} --seed 1"));
        if cards.len() < 2 || dealt.err.contains("cannot be drawn from a Main Deck") {
            continue;
        }
        let want = format!("--want 'combo({}, {})'", cards[0], cards[1]);
        let odds: Value = scratch.json(&format!("deck hand {deck} --odds --play {want}"));
        let (plain, played) = (number(&odds["p"]), &odds["conditions"][0]["played"]);
        let gain = number(&played["p"]) - plain;
        assert!(gain > -1e-12, "{deck}");
        // No card can add more than all of them do.
        assert!(
            list(&played["added"]).iter().all(|card| number(&card["adds"]) <= gain + 1e-12),
            "{deck}"
        );
        decks += 1;
        exact += usize::from(played["exact"] == true);
        gaining += usize::from(gain > 1e-6);
    }
    // A deck that is exact has stayed within the work of a quarter of a second.
    assert!(exact * 10 >= decks * 9, "{exact} of {decks}");
    assert!(decks > 30 && gaining > decks / 2, "{gaining} of {decks}");
}
