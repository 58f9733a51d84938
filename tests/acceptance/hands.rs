//! Opening hands: the reference odds, brute force, and `deck hand` and `deck optimize` end to end.

use std::collections::BTreeSet;

use oddsmith_domain::card::Passcode;
use oddsmith_domain::hand::{self, Bounds, Condition, Slot};
use oddsmith_domain::odds::Budget;
use proptest::collection::{btree_set, vec};
use proptest::prelude::*;
use serde_json::json;

use crate::support::{Scratch, assert_close, assert_mentions, list, number, seeded};

type Cards = BTreeSet<Passcode>;

/// A deck called `d` with so many copies of the passcodes 1, 2, 3…
fn deck(copies: &[usize]) -> Scratch {
    let scratch = Scratch::new();
    let lines: String = (1..)
        .zip(copies)
        .map(|(passcode, &copies)| format!("{passcode}\n").repeat(copies))
        .collect();
    scratch.write("d.ydk", lines).ok("deck import d.ydk");
    scratch
}

#[test]
fn the_reference_odds_match() {
    let five = "--group starter=1 --group A=2 --group B=3 --group traps=4 --group garnet=5";
    let both = "--group starter=1,3 --group extender=2,3";
    for (copies, groups, want, hands) in [
        (&[3, 3, 34][..], "", "1 and 2", 64470),
        (&[6, 6, 3, 25], both, "starter and extender", 371316),
        (&[6, 6, 3, 25], both, "combo(starter, extender)", 333366),
        (&[9, 3, 3, 9, 2, 14], five, "(starter or (A and B)) and traps and garnet = 0", 295650),
    ] {
        let odds = deck(copies).json(&format!("deck hand d --fractions {groups} --want '{want}'"));
        assert_close(number(&odds["p"]), f64::from(hands) / 658008.0);
        let (n, d) = odds["fraction"].as_str().unwrap().split_once('/').unwrap();
        assert_eq!(n.parse::<u64>().unwrap() * 658008, d.parse::<u64>().unwrap() * hands as u64);
    }
}

#[test]
fn conditions_name_cards_effects_and_saved_terms() {
    let scratch = Scratch::new();
    let main = "3 Nibiru, the Primal Being\n1 18144507\n2 Effect Veiler\n3 Raigeki\n1 Kuriboh\nSide\n1 Dark Hole\n";
    scratch.write("d.txt", main).ok("deck import d.txt");
    let one_card = |options: &str| {
        scratch.json(&format!("deck hand d --draw 1 --fractions {options}"))["fraction"].clone()
    };
    assert_eq!(one_card("--want hand-trap"), "3/5");
    assert_eq!(one_card("--want 'not spells'"), "3/5");
    assert_eq!(one_card("--want '18144506 or effect veiler'"), "3/10");
    assert_eq!(
        one_card(
            "--group 'big=\"Nibiru, the Primal Being\",raigeki' --want 'good=big >= 1' --save"
        ),
        "3/5"
    );
    assert_eq!(one_card("--want 'good and not big'"), "0/1");
    assert_eq!(one_card("--want good --swap 'raigeki=dark hole'"), "1/2");
    assert_mentions(
        &scratch.ok("deck hand d --odds"),
        &["Raigeki", "good", "Going second", "draw"],
    );
    scratch.ok("deck hand d --forget good");
    scratch.refused("deck hand d --want 'good and'", &["^"]);
    scratch.refused("deck hand d --want raigecki", &["Raigeki"]);
    scratch.refused("deck hand d --draw 11", &["10"]);
    assert_eq!(scratch.json("deck hand d --seed 3"), scratch.json("deck hand d --seed 3"));
    assert_eq!(list(&scratch.json("deck hand d --draw 10")["hand"]).len(), 10);
}

#[test]
fn the_optimizer_says_what_a_copy_is_worth_and_whether_its_counts_are_proven() {
    let scratch = deck(&[2, 2, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3]);
    let report = scratch.json("deck optimize d --draw 1 --want '1 or 2' --bounds 2=0..2");
    let first = &report["cards"][0];
    assert_close(number(&first["one_more"]), 5.0 / 41.0);
    assert_close(number(&first["one_fewer"]), 3.0 / 39.0);
    assert_close(number(&report["best"]["p"]), 5.0 / 40.0);
    assert_eq!((&first["best"], &report["proven"]), (&json!(3), &json!(true)));
    scratch.refused("deck optimize d --want 1 --size 60", &["60"]);
}

fn holds(condition: &Condition<Cards>, hand: &[Passcode]) -> bool {
    fn distinct(parts: &[Cards], hand: &[Passcode]) -> bool {
        let Some((first, rest)) = parts.split_first() else { return true };
        (0..hand.len()).any(|at| {
            first.contains(&hand[at]) && distinct(rest, &[&hand[..at], &hand[at + 1..]].concat())
        })
    }
    match condition {
        Condition::Count(cards, counts) => {
            counts.contains(&(hand.iter().filter(|card| cards.contains(card)).count() as u32))
        }
        Condition::Combo(parts) => distinct(parts, hand),
        Condition::All(parts) => parts.iter().all(|part| holds(part, hand)),
        Condition::Any(parts) => parts.iter().any(|part| holds(part, hand)),
        Condition::Not(part) => !holds(part, hand),
        _ => unreachable!(),
    }
}

/// The hands that meet the condition, and all the hands.
fn brute_force(main: &[Passcode], draw: u32, condition: &Condition<Cards>) -> (u128, u128) {
    let masks = (0..1u32 << main.len()).filter(|mask| mask.count_ones() == draw);
    let hands = masks.map(|mask| {
        (0..main.len()).filter(|at| mask >> at & 1 == 1).map(|at| main[at]).collect::<Vec<_>>()
    });
    hands.fold((0, 0), |(good, all), hand| (good + u128::from(holds(condition, &hand)), all + 1))
}

fn condition(cards: u32) -> impl Strategy<Value = Condition<Cards>> {
    let group = move || btree_set((0..cards).prop_map(Passcode), 0..5);
    let count = (group(), 0..3u32, prop_oneof![0..3u32, Just(u32::MAX)])
        .prop_map(|(cards, low, more)| Condition::Count(cards, low..=low.saturating_add(more)));
    prop_oneof![3 => count, 1 => vec(group(), 1..4).prop_map(Condition::Combo)].prop_recursive(
        3,
        14,
        4,
        |inner| {
            prop_oneof![
                vec(inner.clone(), 1..4).prop_map(Condition::All),
                vec(inner.clone(), 1..4).prop_map(Condition::Any),
                inner.prop_map(|part| Condition::Not(Box::new(part))),
            ]
        },
    )
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn odds_equal_brute_force(main in vec((0..13u32).prop_map(Passcode), 6..15), draw in 0..7u32, condition in condition(13)) {
        let odds = hand::odds(&main, draw, &condition, &mut Budget::default()).unwrap();
        prop_assert_eq!((odds.hands, odds.of), brute_force(&main, draw, &condition));
    }

    #[test]
    fn the_optimizer_equals_brute_force(slots in vec((0..2u32, 0..3u32, 0..3u32, 0..3u32), 4), condition in condition(4), points in 2..9u32) {
        let slot = |(card, &(low, more, identity, cost)): (u32, _)| {
            let mut slot = Slot::new(Passcode(card), low, low..=low + more);
            (slot.identity, slot.cost) = (Passcode(identity), cost / 2);
            slot
        };
        let mut bounds = Bounds::new((0..).zip(&slots).map(slot).collect(), 4..=7);
        bounds.points = points;
        let legal = |counts: &[u32; 4]| {
            let sum = |of: &dyn Fn(&Slot) -> u32| bounds.slots.iter().zip(counts).map(|(slot, count)| of(slot) * count).sum::<u32>();
            bounds.slots.iter().zip(counts).all(|(slot, count)| slot.copies.contains(count) && sum(&|other| u32::from(other.identity == slot.identity)) <= 3)
                && (4..=7).contains(&sum(&|_| 1)) && sum(&|slot| slot.cost) <= points
        };
        let chance = |counts: &[u32; 4]| {
            let main: Vec<_> = (0..).zip(counts).flat_map(|(card, &count)| vec![Passcode(card); count as usize]).collect();
            let (good, all) = brute_force(&main, 3, &condition);
            good as f64 / all as f64
        };
        let all = (0..256).map(|code| [0, 2, 4, 6].map(|shift| code >> shift & 3)).filter(legal);
        let expected = all.map(|counts| chance(&counts)).reduce(f64::max);
        let found = hand::optimize(&bounds, 3, &condition, &mut Budget::default()).ok();
        let counts = found.as_ref().map(|found| <[u32; 4]>::try_from(&found.counts[..]).unwrap());
        prop_assert!(counts.is_none_or(|counts| legal(&counts)) && found.is_none_or(|found| found.proven));
        prop_assert_eq!(counts.map(|counts| chance(&counts)), expected);
    }
}
