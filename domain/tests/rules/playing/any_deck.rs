//! Small decks whose cards play in every way that a card can.

use oddsmith_domain::card::{Passcode, Place};
use oddsmith_domain::hand::play::{Bar, Deed, Destination, Play, Step, Summon};
use oddsmith_domain::hand::{Condition, Group};
use proptest::bool::weighted;
use proptest::collection::{btree_set, vec};
use proptest::option;
use proptest::prelude::*;
use proptest::sample::select;

use crate::hands::any_condition;

pub const CARDS: u32 = 6;

fn any_group() -> impl Strategy<Value = Group> {
    btree_set((0..CARDS).prop_map(Passcode), 1..4)
}

/// Most conditions ask only for more cards, which the solver has shortcuts for.
pub fn any_want() -> impl Strategy<Value = Condition<Group>> {
    let few = || btree_set((0..CARDS).prop_map(Passcode), 1..3);
    prop_oneof![
        3 => vec(few(), 1..4).prop_map(Condition::Combo),
        1 => (few(), 1..4u32).prop_map(|(cards, least)| Condition::Count(cards, least..=u32::MAX)),
        2 => any_condition(CARDS),
    ]
}

fn any_cost() -> impl Strategy<Value = Step> {
    let places = select(vec![Place::Hand.into(), Place::Deck.into(), Place::Hand | Place::Deck]);
    let cards = || prop_oneof![any_group(), Just((0..CARDS).map(Passcode).collect())];
    let spend = (cards(), places, select(Destination::ALL))
        .prop_map(|(cards, places, to)| Step::Spend { cards, from: places, to });
    prop_oneof![
        4 => spend,
        1 => any_group().prop_map(Step::DiscardOrLoseHand),
        1 => (cards(), 1..3u8).prop_map(|(cards, count)| Step::Hold { cards, count }),
        3 => (1..3u8).prop_map(Step::LoseTop),
        1 => (1..3u8).prop_map(Step::LoseExtra),
    ]
}

fn any_gain() -> impl Strategy<Value = Step> {
    let dig = (2..4u8, option::weighted(0.3, any_group()), select(Destination::ALL));
    prop_oneof![
        3 => (1..3u8).prop_map(Step::Draw),
        3 => dig.prop_map(|(look, only, rest)| Step::Dig { look, only, rest }),
        5 => (any_group(), weighted(0.2))
            .prop_map(|(cards, is_optional)| Step::Search { cards, is_optional }),
        1 => vec((0..CARDS, 0..CARDS), 2..8).prop_map(|pairs| bridge(&pairs)),
    ]
}

/// No card is linked to itself, with which it has everything in common.
fn bridge(pairs: &[(u32, u32)]) -> Step {
    let is_linked = |a, b| a != b && (pairs.contains(&(a, b)) || pairs.contains(&(b, a)));
    let linked_to = |card| (0..CARDS).filter(|&it| is_linked(card, it)).map(Passcode).collect();
    Step::Bridge((0..CARDS).map(|card| (Group::from([Passcode(card)]), linked_to(card))).collect())
}

prop_compose! {
    fn any_bar()(
        deed in select(vec![
            Deed::Draw,
            Deed::TakeFromTop,
            Deed::Summon(Summon::Normal),
            Deed::Summon(Summon::Special),
            Deed::Activate,
        ]),
        cards in option::of(any_group()),
        is_for_whole_turn: bool,
    ) -> Bar {
        Bar { deed, cards, is_for_whole_turn }
    }
}

prop_compose! {
    pub fn any_play()(
        card in 0..CARDS,
        before in option::weighted(0.4, any_cost()),
        gain in any_gain(),
        after in option::weighted(0.25, prop_oneof![any_cost(), any_gain()]),
        summon in option::weighted(0.3, select(Summon::ALL)),
        stays_in_hand in weighted(0.1),
        limit in option::weighted(0.6, 0..2usize),
        comes_first in weighted(0.1),
        needs_no_monster in weighted(0.1),
        bar in option::weighted(0.2, any_bar()),
    ) -> Play {
        let card = Passcode(card);
        let steps: Vec<Step> = before.into_iter().chain([gain]).chain(after).collect();
        let bars = bar.into_iter().collect();
        Play { card, steps, summon, stays_in_hand, limit, comes_first, needs_no_monster, bars }
    }
}
