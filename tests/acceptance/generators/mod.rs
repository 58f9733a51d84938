//! Strategies and the three generators, on the starter pool and on the real one.

mod options;
mod real;

use oddsmith_adapters::SeededChance;
use oddsmith_adapters::sqlite::Store;
use oddsmith_application::library::cards::Query;
use oddsmith_application::library::{Cards, Library};
use oddsmith_domain::card::{Card, Region};
use oddsmith_domain::deck::{Banlist, Deck, ListKind};
use oddsmith_domain::generator::{Generator, Plan, Recipe};
use oddsmith_domain::strategy::{Ratios, Role, Strategy};
use serde_json::{Value, json};

use crate::support::{Scratch, assert_mentions, block_on, list, number};

pub fn pool(scratch: &Scratch, query: &str) -> Cards {
    let library = Library::new(Store::open(&scratch.path("store.db")).unwrap());
    block_on(library.cards.pool(Query::parse(query).unwrap())).unwrap()
}

fn plans() -> [Plan; 3] {
    let effects = ["search", "special-summon", "draw", "destroy"].map(String::from).into();
    let mut strategy = Strategy::new("s", "S", effects, Ratios::new([45, 35, 15]).unwrap());
    strategy.set_combo("search", "special-summon", 5).unwrap();
    strategy.set_combo("draw", "destroy", 2).unwrap();
    [
        Plan::Random,
        Plan::Effects(["draw", "destroy", "search"].map(String::from).into()),
        Plan::Strategy(strategy),
    ]
}

fn main_cards<'a>(deck: &Deck, cards: &'a Cards) -> Vec<&'a Card> {
    deck.main.iter().map(|&passcode| cards.card(passcode).unwrap()).collect()
}

/// A list that restricts every seventh card: by its copies for an even seed, and else by points.
fn banlist(cards: &Cards, seed: u64) -> Banlist {
    let kind = if seed.is_multiple_of(2) { ListKind::Limits } else { ListKind::Points };
    let mut list = Banlist::new("l", kind);
    let restricted = cards.cards().into_iter().skip(seed as usize % 7).step_by(7);
    for (card, place) in restricted.zip(0..) {
        let entry = if kind == ListKind::Limits { place % 3 } else { 10 + place };
        list.entries.insert(card.id, entry);
    }
    list
}

#[track_caller]
fn assert_follows(plan: &Plan, deck: &Deck, cards: &Cards) {
    let main = main_cards(deck, cards);
    match plan {
        Plan::Effects(effects) => {
            for card in deck.all().map(|passcode| cards.card(passcode).unwrap()) {
                assert!(effects.iter().any(|effect| card.has_effect(effect)), "{}", card.name);
            }
            for effect in effects {
                assert!(main.iter().any(|card| card.has_effect(effect)), "{effect}");
            }
        }
        Plan::Strategy(strategy) => {
            for (&role, percent) in Role::ALL.iter().zip(strategy.ratios.get()) {
                let count = main.iter().filter(|card| strategy.role(card) == Some(role)).count();
                let share = f64::from(percent) * main.len() as f64 / 100.0;
                assert!((count as f64 - share).abs() <= 1.0, "{count} for {share} of {role:?}");
            }
        }
        _ => {}
    }
}

#[test]
fn decks_from_the_starter_pool_are_legal_over_many_seeds_queries_and_lists() {
    let scratch = Scratch::new();
    for query in ["", "-type:trap", "-archetype:blue-eyes -attribute:earth"] {
        let cards = pool(&scratch, query);
        for plan in plans() {
            for seed in 0..30 {
                let mut recipe = Recipe::new(plan.clone());
                recipe.format.banlist = Some(banlist(&cards, seed));
                recipe.format.region = Some(Region::Tcg);
                let generator = Generator::new(&*cards, &recipe).unwrap();
                let deck = generator.generate(&mut SeededChance::new(seed)).unwrap().deck;
                assert_eq!(deck.violations(&recipe.format, &*cards), [], "{query} {seed} {plan:?}");
                assert_follows(&plan, &deck, &cards);
            }
        }
    }
}

#[test]
fn strategies_are_written_checked_and_carried_in_files() {
    let scratch = Scratch::new();
    scratch
        .ok("strategy new MINE --name Mine --effect draw burn --effect gamble --ratios 50,30,20");
    scratch.refused("strategy new mine --name Again --effect draw --ratios 1,1,1", &["already"]);
    scratch.refused("strategy new x --name X --effect drow --ratios 1,1,1", &["\"draw\""]);
    scratch.refused("strategy new x --name X --effect draw --ratios 60,30,20", &["110", "100"]);
    scratch.refused("strategy combo mine draw search 1", &["search", "not"]);
    scratch.refused("strategy combo mine draw burn -1", &["-1"]);
    scratch.refused("deck generate --strategy mine", &["combo"]);
    scratch.ok("strategy combo mine draw burn 0");
    scratch.ok("strategy combo mine draw burn 7");
    scratch.refused("strategy edit mine --remove-effect burn", &["combo"]);
    let shown = scratch.json("strategy show mine");
    assert_eq!(shown["combos"], json!([{"parent": "draw", "child": "burn", "weight": 7}]));
    for (card, role) in [("upstart goblin", "starter"), ("jar of greed", "extender")] {
        let strategies = &scratch.json(&format!("card show '{card}'"))["strategies"];
        assert!(list(strategies).contains(&json!({"code": "MINE", "name": "Mine", "role": role})));
    }
    for file in ["s.toml", "s.json"] {
        scratch.ok(&format!("strategy export mine --out {file}"));
        scratch.refused(&format!("strategy import {file}"), &["already", "--replace"]);
        scratch.ok("strategy remove mine");
        scratch.ok(&format!("strategy import {file}"));
        assert_eq!(scratch.json("strategy show mine"), shown);
    }
    scratch.command("account new p --password-stdin").write_stdin("long enough").assert().success();
    scratch.ok("strategy list --user p");
    for line in [
        "remove mine",
        "combo mine draw burn 1",
        "edit mine --name N",
        "import s.toml --replace",
        "new n --name N --effect draw --ratios 1,1,1",
    ] {
        scratch.refused(&format!("strategy {line} --user p"), &["administrator"]);
    }
}

#[test]
fn every_shipped_strategy_works_on_the_starter_pool_at_any_size() {
    let scratch = Scratch::new();
    let shipped = scratch.json("strategy list");
    assert!(list(&shipped["strategies"]).len() >= 3);
    for strategy in list(&shipped["strategies"]) {
        let code = strategy["code"].as_str().unwrap();
        for size in [40, 60] {
            let line = format!("deck generate --strategy {code} --size {size} --seed 1 --preview");
            let deck = scratch.json(&line);
            assert_eq!(list(&deck["main"]).len(), size, "{code}");
            assert_eq!(deck["stranded"], json!([]), "{code}");
        }
    }
}

#[test]
fn a_preview_saves_nothing_and_its_seed_saves_that_deck_once() {
    let scratch = Scratch::new();
    let preview = scratch.json("deck generate --strategy combo --preview");
    assert_eq!(scratch.json("deck list")["decks"], json!([]));
    let line = format!("deck generate --strategy combo --seed {}", preview["seed"]);
    scratch.ok(&format!("{line} --name First"));
    assert_eq!(list(&scratch.json("deck show first")["main"]), list(&preview["main"]));
    assert_ne!(scratch.json(&line)["main"], preview["main"]);
    assert_eq!(
        number(&scratch.json("deck hand first --odds --want starter")["p"]),
        number(&preview["odds"]["starter"]["p"])
    );
    assert_mentions(&scratch.ok(&line), &["starter", "search → special-summon"]);
}

#[test]
fn options_steer_a_generator_and_a_small_pool_says_what_is_short() {
    const CHAOS_MAX_DRAGON: u32 = 55410871;
    const CHAOS_FORM: u32 = 21082832;
    const CYBER_TWIN_DRAGON: u32 = 74157028;
    let scratch = Scratch::new();
    let holds = |deck: &Value, section: &str, id: u32| list(&deck[section]).contains(&json!(id));
    let deck = scratch.json(
        "deck generate --random --seed 2 --include 'blue-eyes chaos max dragon' \
         --include 'cyber twin dragon'",
    );
    assert!(holds(&deck, "main", CHAOS_MAX_DRAGON));
    assert!(holds(&deck, "main", CHAOS_FORM), "a Ritual Monster comes with its Spell");
    assert!(holds(&deck, "extra", CYBER_TWIN_DRAGON));

    let themed = scratch.json("deck generate --random --archetype harpie --size 41 --seed 1");
    let is_harpie = |card: &&Value| card["name"].as_str().unwrap().contains("Harpie");
    assert!(list(&themed["cards"]).iter().filter(is_harpie).count() >= 5);

    scratch.refused("deck generate --random --pool type:counter", &["40", "pool"]);
    scratch.refused("deck generate --effect draw tuner --pool type:spell", &["tuner"]);
    scratch.refused("deck generate --strategy combo --pool -effect:hand-trap", &["hand trap"]);
    scratch.refused("deck generate --random --archetype harpy", &["Harpie"]);
    scratch.refused("deck generate --random --size 39", &["40", "60"]);
}
