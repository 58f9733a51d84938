//! Strategies, and the three generators.

use std::collections::HashMap;

use oddsmith_adapters::SeededChance;
use oddsmith_adapters::sqlite::Store;
use oddsmith_application::library::cards::Query;
use oddsmith_application::library::{Cards, Library};
use oddsmith_domain::card::{Card, CardType, Passcode, Region};
use oddsmith_domain::deck::{Banlist, Deck, ListKind};
use oddsmith_domain::generator::{Generator, Plan, Reason, Recipe};
use oddsmith_domain::strategy::{Ratios, Role, Strategy};
use serde_json::{Value, json};

use crate::library::real_pool;
use crate::library_ports::block_on;
use crate::support::{Scratch, assert_mentions, data, list};

fn pool(scratch: &Scratch, query: &str) -> Cards {
    let library = Library::new(Store::open(&scratch.path("store.db")).unwrap());
    block_on(library.cards.pool(Query::parse(query).unwrap())).unwrap()
}

fn strategy(ratios: [u32; 3], combos: &[(&str, &str, u32)]) -> Strategy {
    let effects = combos
        .iter()
        .flat_map(|(parent, child, _)| [parent.to_string(), child.to_string()])
        .collect();
    let mut strategy = Strategy::new("s", "S", effects, Ratios::new(ratios).unwrap());
    combos
        .iter()
        .for_each(|(parent, child, weight)| strategy.set_combo(parent, child, *weight).unwrap());
    strategy
}

fn plans() -> [Plan; 3] {
    let combos = [("search", "special-summon", 5), ("draw", "destroy", 2)];
    [
        Plan::Random,
        Plan::Effects(["draw", "destroy", "search"].map(String::from).into()),
        Plan::Strategy(strategy([45, 35, 15], &combos)),
    ]
}

fn main_cards<'a>(deck: &Deck, cards: &'a Cards) -> Vec<&'a Card> {
    deck.main.iter().map(|&passcode| cards.card(passcode).unwrap()).collect()
}

#[test]
fn generated_decks_are_legal_over_many_seeds_pools_and_lists() {
    let scratch = Scratch::new();
    for query in ["", "-type:trap", "-archetype:blue-eyes -attribute:earth"] {
        let cards = pool(&scratch, query);
        for (plan, seed) in
            plans().into_iter().flat_map(|plan| (0..30).map(move |seed| (plan.clone(), seed)))
        {
            let mut recipe = Recipe::new(plan.clone());
            let mut list = Banlist::new("l", [ListKind::Limits, ListKind::Points][seed % 2]);
            let restricted = cards.cards().into_iter().skip(seed % 7).step_by(7).zip(0..);
            list.entries.extend(restricted.map(|(card, n)| (card.id, [n % 3, 10 + n][seed % 2])));
            (recipe.format.banlist, recipe.format.region) = (Some(list), Some(Region::Tcg));
            let deck = Generator::new(&*cards, &recipe)
                .unwrap()
                .generate(&mut SeededChance::new(seed as u64))
                .unwrap()
                .deck;
            assert_eq!(deck.violations(&recipe.format, &*cards), [], "{query} {seed} {plan:?}");

            let main = main_cards(&deck, &cards);
            match &plan {
                Plan::Effects(effects) => {
                    assert!(deck.all().all(|own| {
                        effects.iter().any(|effect| cards.card(own).unwrap().has_effect(effect))
                    }));
                    assert!(
                        effects
                            .iter()
                            .all(|effect| main.iter().any(|card| card.has_effect(effect)))
                    );
                }
                Plan::Strategy(strategy) => {
                    for (&role, percent) in Role::ALL.iter().zip([45.0, 35.0, 15.0]) {
                        let count =
                            main.iter().filter(|card| strategy.role(card) == Some(role)).count();
                        assert!(
                            (count as f64 - percent * main.len() as f64 / 100.0).abs() <= 1.0,
                            "{role:?} {seed}"
                        );
                    }
                }
                _ => {}
            }
        }
    }
}

#[test]
fn a_heavier_combo_picks_no_fewer_cards_than_a_lighter_one() {
    let cards = pool(&Scratch::new(), "");
    for (seed, weights) in (0..60).zip([[9, 4, 1], [1, 9, 4], [0, 1, 2]].iter().cycle()) {
        let combos = [
            ("search", "special-summon", weights[0]),
            ("draw", "destroy", weights[1]),
            ("special-summon", "banish", weights[2]),
        ];
        let recipe = Recipe::new(Plan::Strategy(strategy([50, 30, 20], &combos)));
        let generated = Generator::new(&*cards, &recipe)
            .unwrap()
            .generate(&mut SeededChance::new(seed))
            .unwrap();
        let mut picked = [0; 3];
        for pick in &generated.picks {
            pick.combo.into_iter().for_each(|combo| picked[combo] += pick.copies);
        }
        let heaviest = (0..3).max_by_key(|&combo| weights[combo]);
        assert!(
            generated.picks[0].combo == heaviest
                && matches!(generated.picks[0].reason, Reason::Effect(_))
        );
        assert!(
            (0..3).all(|a| (0..3).all(|b| weights[a] <= weights[b] || picked[a] >= picked[b])),
            "{seed}: {picked:?}"
        );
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
    assert!(
        list(&scratch.json("card show 'upstart goblin'")["strategies"])
            .contains(&json!({"code": "MINE", "name": "Mine", "role": "starter"}))
    );
    assert!(
        list(&scratch.json("card show 'jar of greed'")["strategies"])
            .contains(&json!({"code": "MINE", "name": "Mine", "role": "extender"}))
    );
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
    for (strategy, size) in
        list(&shipped["strategies"]).iter().flat_map(|own| [(own, 40), (own, 60)])
    {
        let deck = scratch.json(&format!(
            "deck generate --strategy {} --size {size} --seed 1 --preview",
            strategy["code"].as_str().unwrap()
        ));
        assert_eq!(
            (list(&deck["main"]).len(), &deck["stranded"]),
            (size, &json!([])),
            "{}",
            strategy["code"]
        );
    }
}

#[test]
fn a_preview_saves_nothing_and_its_seed_saves_that_deck_once() {
    let scratch = Scratch::new();
    let preview = scratch.json("deck generate --strategy combo --preview");
    assert_eq!(scratch.json("deck list")["decks"], json!([]));
    let line = format!("deck generate --strategy combo --seed {}", preview["seed"]);
    scratch.ok(&format!("{line} --name First"));
    assert_eq!(scratch.json("deck show first")["main"], preview["main"]);
    assert_ne!(scratch.json(&line)["main"], preview["main"]);
    assert_eq!(
        scratch.json("deck hand first --odds --want starter")["p"],
        preview["odds"]["starter"]["p"]
    );
    assert_mentions(&scratch.ok(&line), &["starter", "search → special-summon"]);
}

#[test]
fn options_steer_a_generator_and_a_small_pool_says_what_is_short() {
    let scratch = Scratch::new();
    let holds = |deck: &Value, section: &str, id: u32| list(&deck[section]).contains(&json!(id));
    let deck = scratch.json("deck generate --random --seed 2 --include 'blue-eyes chaos max dragon' --include 'cyber twin dragon'");
    assert!(
        holds(&deck, "main", 55410871)
            && holds(&deck, "main", 21082832)
            && holds(&deck, "extra", 74157028)
    );
    let themed = scratch.json("deck generate --random --archetype harpie --size 41");
    assert!(
        list(&themed["cards"])
            .iter()
            .filter(|card| card["name"].as_str().unwrap().contains("Harpie"))
            .count()
            >= 5
    );
    scratch.refused("deck generate --random --pool type:counter", &["40", "pool"]);
    scratch.refused("deck generate --effect draw tuner --pool type:spell", &["tuner"]);
    scratch.refused("deck generate --strategy combo --pool -effect:hand-trap", &["hand trap"]);
    scratch.refused("deck generate --random --archetype harpy", &["Harpie"]);
    scratch.refused("deck generate --random --size 39", &["40", "60"]);
}

#[test]
#[ignore = "reads ../shared/data, which belongs to others"]
fn decks_from_the_real_pool_hang_together() {
    let cards = pool(&real_pool(), "");
    let file = rusqlite::Connection::open_with_flags(
        data("cards/pool-en.cdb"),
        rusqlite::OpenFlags::SQLITE_OPEN_READ_ONLY,
    )
    .unwrap();
    let mut rows = file.prepare("SELECT id, \"desc\" FROM texts").unwrap();
    let texts: HashMap<u32, String> =
        rows.query_map([], |row| row.try_into()).unwrap().map(Result::unwrap).collect();
    let quoted = |card: &Card| -> Vec<&str> {
        let all = texts[&card.id.0].split('"').skip(1).step_by(2);
        all.filter(|name| {
            *name != card.name && !name.contains("Token") && !card.is(CardType::Normal)
        })
        .collect()
    };
    for plan in plans().into_iter().chain([Plan::Effects(vec!["burn".to_owned()])]) {
        let recipe = Recipe::new(plan);
        let generator = Generator::new(&*cards, &recipe).unwrap();
        let (mut all, mut stranded, mut linked) = (0.0, 0.0, 0.0);
        for seed in 0..40 {
            let deck = generator.generate(&mut SeededChance::new(seed)).unwrap().deck;
            let names: Vec<&str> =
                deck.all().map(|own: Passcode| cards.card(own).unwrap().name.as_str()).collect();
            let main = main_cards(&deck, &cards);
            for card in &main {
                let partner = quoted(card)
                    .iter()
                    .any(|part| names.iter().any(|name| *name != card.name && name.contains(part)));
                (all, linked) = (all + 1.0, linked + f64::from(partner));
                stranded += f64::from(!partner && !quoted(card).is_empty());
            }
            let share = main.iter().filter(|card| card.is_monster()).count() * 100 / main.len();
            assert!((30..=70).contains(&share), "{share}% monsters with seed {seed}");
        }
        println!(
            "{:.2}% stranded, {:.1}% linked: {:?}",
            100.0 * stranded / all,
            100.0 * linked / all,
            recipe.plan
        );
        assert!(stranded / all <= 0.04 && linked / all >= 0.3);
    }
}
