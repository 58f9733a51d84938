//! `deck hand --play`, `deck optimize --play` and `deck bridges` end to end, on made-up cards.

mod bridges;
mod entries;
mod real_decks;
mod searchers;

use serde_json::{Value, json};

use crate::support::{Scratch, assert_close, assert_mentions, list, number, ratio};

/// A library of made-up cards, whose passcodes count from 1.
struct Table {
    scratch: Scratch,
}

/// A Level 4 DARK Fiend, unless `more` says otherwise.
fn monster(name: &str, text: &str, more: Value) -> Value {
    let mut card = json!({
        "name": name, "type": "Effect Monster", "desc": text,
        "race": "Fiend", "attribute": "DARK", "level": 4, "atk": 1000, "def": 1000,
    });
    card.as_object_mut().unwrap().extend(more.as_object().cloned().unwrap_or_default());
    card
}

fn spell(name: &str, icon: &str, text: &str) -> Value {
    json!({"name": name, "type": "Spell Card", "race": icon, "desc": text})
}

fn knight() -> Value {
    monster("Tin Knight", "It gains 100 ATK.", json!({"race": "Warrior"}))
}

fn filler() -> Value {
    json!({"name": "Filler", "type": "Trap Card", "race": "Normal", "desc": "Gain 100 LP."})
}

fn muster() -> Value {
    spell("Muster", "Normal", "Add 1 Warrior monster from your Deck to your hand.")
}

impl Table {
    /// Has these cards, Tin Knight, Filler, and a Fusion Monster to fill an Extra Deck with.
    fn new(cards: impl IntoIterator<Item = Value>) -> Self {
        let blend = monster("Blend", "2 monsters", json!({"type": "Fusion Monster"}));
        let mut cards: Vec<Value> = [knight(), filler(), blend].into_iter().chain(cards).collect();
        for (id, card) in (1..).zip(&mut cards) {
            card["id"] = json!(id);
        }
        let scratch = Scratch::new();
        scratch
            .write("cards.json", json!({"data": cards}).to_string())
            .ok("card import cards.json");
        Self { scratch }
    }

    /// Writes `d.txt`, a Main Deck of such lines as `3 Muster`, with a full Extra Deck.
    fn deck(&self, main: &[&str]) -> &Scratch {
        self.scratch.write("d.txt", format!("Main\n{}\nExtra\n15 Blend\n", main.join("\n")))
    }

    /// The played chance of a condition with so many cards, as a fraction.
    #[track_caller]
    fn played(&self, main: &[&str], draw: u32, options: &str) -> Value {
        let line = format!("deck hand d.txt --play --fractions --draw {draw} {options}");
        self.deck(main).json(&line)["conditions"][0]["played"]["fraction"].clone()
    }
}

fn names(cards: &Value) -> Vec<&str> {
    list(cards).iter().map(|card| card["name"].as_str().unwrap()).collect()
}

/// The Pots are found by their names, so their texts are never read.
fn with_pots() -> Table {
    let pots =
        ["Pot of Prosperity", "Pot of Greed", "Small World"].map(|name| spell(name, "Normal", "?"));
    Table::new(pots.into_iter().chain([muster(), monster("Imp", "It gains 100 DEF.", json!({}))]))
}

#[test]
fn the_reference_odds_of_played_hands_match() {
    let table = with_pots();
    let [upstart, desires, prosperity] =
        ["3 Upstart Goblin", "3 Pot of Desires", "3 Pot of Prosperity"];
    for (main, want, chance) in [
        (&["8 Tin Knight", "32 Filler"][..], "1", 0.6939611676),
        (&["8 Tin Knight", upstart, "29 Filler"], "1", 0.7275617864),
        (&["8 Tin Knight", desires, "29 Filler"], "1", 0.7454522634),
        (&["8 Tin Knight", prosperity, "29 Filler"], "1", 0.7966251137),
        (&["8 Tin Knight", upstart, desires, prosperity, "23 Filler"], "1", 0.8525088777),
        (&["8 Tin Knight", "1 Muster", "31 Filler"], "1", 0.7417797352),
        (&["8 Tin Knight", "1 Reinforcement of the Army", "31 Filler"], "1", 0.7417797352),
        (&["3 Tin Knight", "1 Muster", "36 Filler"], "1 >= 2", 0.0689900427),
        (
            &["3 Tin Knight", "3 Imp", "1 Muster", prosperity, "30 Filler"],
            "1 and Imp",
            0.2049922552,
        ),
    ] {
        let odds =
            table.deck(main).json(&format!("deck hand d.txt --play --fractions --want '{want}'"));
        let played = &odds["conditions"][0]["played"];
        for found in
            [number(&odds["played"]["p"]), number(&played["p"]), ratio(&played["fraction"])]
        {
            assert!((found - chance).abs() < 1e-10, "{main:?}: {found}");
        }
    }
}

#[test]
fn the_plain_odds_stand_beside_the_played_ones_with_what_each_card_adds() {
    let table = with_pots();
    let scratch =
        table.deck(&["8 Tin Knight", "3 Upstart Goblin", "3 Pot of Desires", "26 Filler"]);
    let asked = "deck hand d.txt --odds --want 'Tin Knight'";
    let (plain, played) = (scratch.json(asked), scratch.json(&format!("{asked} --play")));
    assert_eq!((&played["p"], &plain["played"]), (&plain["p"], &Value::Null));

    let added = &played["conditions"][0]["played"]["added"];
    assert_eq!(names(added), ["Upstart Goblin", "Pot of Desires"]);
    // Without the one, the odds are those of the other alone.
    for (card, without) in list(added).iter().zip([0.7454522634, 0.7275617864]) {
        assert_close(number(&played["played"]["p"]) - number(&card["adds"]), without);
    }
    let held = scratch.json(&format!("{asked} --play --hold desires"));
    assert_close(number(&held["played"]["p"]), 0.7275617864);
    assert_eq!(names(&held["played"]["held"]), ["Pot of Desires"]);
    assert_mentions(&scratch.ok(&format!("{asked} --play")), &["69.40%", "Played", "Adds"]);
    scratch.ok(&format!("{asked} --play --out odds.csv"));
    assert_mentions(&scratch.read("odds.csv"), &["p_played,p_played_one_more_card"]);
    assert_mentions(&scratch.ok(&format!("{asked} --play --hold filler")), &["\"filler\" is held"]);
    scratch.refused(&format!("{asked} --hold desires"), &["--play"]);
}

#[test]
fn the_pots_keep_their_limits() {
    let table = with_pots();
    let want = "--want 'Tin Knight'";
    // One card of twenty is the Knight, and a hand of one may be a Pot. Extravagance draws two of
    // nineteen, and no Greed among them may follow.
    let main = ["1 Tin Knight", "1 Pot of Extravagance", "18 Pot of Greed"];
    assert_eq!(table.played(&main, 1, &format!("{want} --hold 'Pot of Greed'")), "21/380");
    let line = |seed: u32| {
        table.scratch.json(&format!("deck hand d.txt --play --draw 1 {want} --seed {seed}"))
    };
    for moves in (0..40).map(|seed| line(seed)["played"]["lines"][0]["moves"].clone()) {
        assert!(
            moves.as_array().unwrap().len() <= 1 || !names(&moves).contains(&"Pot of Extravagance")
        );
    }
    // Duality sees three of the nine other cards, and a second copy sees none: 1/10 + 9/10 * 3/9.
    assert_eq!(table.played(&["1 Tin Knight", "9 Pot of Duality"], 1, want), "2/5");
    assert_mentions(
        &table.scratch.ok(&format!("deck hand d.txt --odds --play {want}")),
        &["bars Special Summons"],
    );
    // With no Extra Deck, Prosperity has nothing to pay with.
    table.scratch.write("d.txt", "1 Tin Knight\n9 Pot of Prosperity\n");
    let odds = table.scratch.json(&format!("deck hand d.txt --odds --play --draw 1 {want}"));
    assert_close(number(&odds["played"]["p"]), 0.1);
    assert_eq!(odds["played"]["cards"][0]["caveats"], json!(["needs 3 cards in the Extra Deck"]));
}

#[test]
fn a_drawn_hand_shows_its_best_line_and_is_the_same_hand_as_without() {
    let table = with_pots();
    let scratch = table.deck(&["1 Tin Knight", "5 Muster", "34 Filler"]);
    let mut seen = [false; 2];
    for seed in 0..12 {
        let asked = format!("deck hand d.txt --want 'Tin Knight' --seed {seed}");
        let drawn = scratch.json(&format!("{asked} --play"));
        assert_eq!(drawn["hand"], scratch.json(&asked)["hand"]);
        let has = |name: &str| list(&drawn["names"]).contains(&json!(name));
        let line = &drawn["played"]["lines"][0];
        let searches = has("Muster") && !has("Tin Knight");
        assert_eq!(line["met"], has("Muster") || has("Tin Knight"));
        assert_eq!(names(&line["moves"]), if searches { vec!["Muster"] } else { vec![] });
        if searches {
            assert_mentions(
                &scratch.ok(&format!("{asked} --play")),
                &["with this line", "add Tin Knight"],
            );
        }
        seen[usize::from(searches)] = true;
    }
    assert_eq!(seen, [true; 2]);
    assert_mentions(&scratch.ok("deck hand d.txt --play"), &["no condition", "--want"]);
}

#[test]
fn optimize_says_what_a_third_prosperity_is_worth() {
    let table = with_pots();
    let fillers = [
        "Raigeki",
        "Dark Hole",
        "Kuriboh",
        "Effect Veiler",
        "Jar of Greed",
        "Dark Bribe",
        "Sangan",
    ];
    let fillers: Vec<String> = fillers.iter().map(|name| format!("3 {name}")).collect();
    let mut main =
        vec!["3 Tin Knight", "2 Pot of Prosperity", "3 Filler", "3 Imp", "3 Pot of Avarice"];
    main.extend(
        ["3 Supply Squad", "2 Eternal Soul"].into_iter().chain(fillers.iter().map(String::as_str)),
    );
    let asked = "d.txt --play --want 'Tin Knight'";
    let advice = table.deck(&main).json(&format!("deck optimize {asked}"));
    let pot = &advice["cards"][1];
    assert_eq!(
        (&pot["copies"], &pot["best"], &advice["proven"]),
        (&json!(2), &json!(3), &json!(true))
    );

    // A hand misses if it has no Knight, and either no Pot or no Knight among six more cards.
    let choose =
        |n: u32, k: u32| (0..k).map(|i| f64::from(n - i) / f64::from(i + 1)).product::<f64>();
    let chance = |size: u32, pots: u32| {
        let (no_knight, neither) = (choose(size - 3, 5), choose(size - 3 - pots, 5));
        let dig_misses = choose(size - 8, 6) / choose(size - 5, 6);
        1.0 - (neither + (no_knight - neither) * dig_misses) / choose(size, 5)
    };
    assert_close(number(&advice["p"]), chance(40, 2));
    assert_close(number(&pot["one_more"]), chance(41, 3));
    assert_close(number(&pot["one_fewer"]), chance(39, 1));
    assert_close(number(&advice["best"]["p"]), chance(40, 3));
}

#[test]
fn a_comparison_has_the_played_odds_of_both_decks() {
    let table = with_pots();
    let scratch = table.deck(&["8 Tin Knight", "3 Upstart Goblin", "29 Filler"]);
    scratch.write("other.txt", "8 Tin Knight\n1 Muster\n31 Filler\n");
    let asked = "deck compare d.txt other.txt --play --want 'Tin Knight'";
    let played = &scratch.json(asked)["conditions"][0]["played"]["first"];
    assert_close(number(&played["before"]["p"]), 0.7275617864);
    assert_close(number(&played["after"]["p"]), 0.7417797352);
    assert_mentions(&scratch.ok(asked), &["Tin Knight, played", "72.76% → 74.18%"]);
}

#[test]
fn a_deck_whose_best_play_is_too_much_work_gets_a_floor_that_says_so() {
    let cards = ["Imp", "Elf", "Orc", "Ape", "Bat"];
    let finder = |name: &str| {
        spell(
            &format!("{name} Call"),
            "Normal",
            &format!("Add 1 \"{name}\" from your Deck to your hand."),
        )
    };
    let table = Table::new(
        cards.iter().flat_map(|name| [monster(name, "It gains 1 ATK.", json!({})), finder(name)]),
    );
    let mut main: Vec<String> =
        cards.iter().map(|name| format!("3 {name}\n3 {name} Call")).collect();
    main.push("3 Pot of Desires\n3 Upstart Goblin\n3 Tin Knight\n1 Filler".into());
    let scratch = table.deck(&[&main.join("\n")]);
    let run = scratch.json("deck hand d.txt --odds --play --want 'Tin Knight'");
    assert_eq!(run["conditions"][0]["played"]["exact"], false);
    assert_mentions(&run["notes"].to_string(), &["floor", "thin the Deck"]);
    let advice = scratch.json("deck optimize d.txt --play --step 0 --want 'Tin Knight'");
    assert_eq!((&advice["exact"], &advice["proven"]), (&json!(false), &json!(false)));

    // Without its thinning, the deck is the same as one with no searchers.
    let simple = table.deck(&["3 Pot of Desires", "3 Upstart Goblin", "3 Tin Knight", "31 Filler"]);
    let exact = simple.json("deck hand d.txt --odds --play --exact --want 'Tin Knight'");
    assert_eq!(exact["conditions"][0]["played"]["exact"], true);
    assert_close(number(&run["played"]["p"]), number(&exact["played"]["p"]));
}
