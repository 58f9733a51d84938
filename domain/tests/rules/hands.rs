//! Opening hands: their conditions, their odds and their best counts, against brute force.

use std::collections::BTreeSet;
use std::ops::{Range, RangeInclusive};

use crate::support::{faces, seeded};
use oddsmith_domain::card::Passcode;
use oddsmith_domain::hand::{self, Bounds, Condition, Group, HandError, HandOdds, NameKind, Slot};
use oddsmith_domain::odds::{Budget, TooLarge};
use proptest::collection::{btree_set, vec};
use proptest::prelude::*;

/// A Main Deck with so many copies of the passcodes 0, 1, 2…
pub fn deck(copies: &[u32]) -> Vec<Passcode> {
    let cards = (0..).map(Passcode).zip(copies);
    cards.flat_map(|(card, &copies)| vec![card; copies as usize]).collect()
}

/// A condition whose names are passcodes with spaces between them.
pub fn condition(text: &str) -> Condition<Group> {
    let passcodes =
        |name: &String| name.split(' ').map(|number| Passcode(number.parse().unwrap())).collect();
    text.parse::<Condition>().unwrap().map(&passcodes)
}

fn odds(copies: &[u32], draw: u32, text: &str) -> Result<HandOdds, HandError> {
    hand::odds(&deck(copies), draw, &condition(text), &mut Budget::default())
}

pub fn holds(condition: &Condition<Group>, hand: &[Passcode]) -> bool {
    match condition {
        Condition::Count(cards, counts) => {
            counts.contains(&(hand.iter().filter(|card| cards.contains(card)).count() as u32))
        }
        Condition::Combo(groups) => has_a_card_for_each(groups, hand),
        Condition::All(parts) => parts.iter().all(|part| holds(part, hand)),
        Condition::Any(parts) => parts.iter().any(|part| holds(part, hand)),
        Condition::Not(part) => !holds(part, hand),
        _ => unreachable!(),
    }
}

fn has_a_card_for_each(groups: &[Group], hand: &[Passcode]) -> bool {
    let Some((first, rest)) = groups.split_first() else { return true };
    (0..hand.len()).any(|place| {
        first.contains(&hand[place])
            && has_a_card_for_each(rest, &[&hand[..place], &hand[place + 1..]].concat())
    })
}

/// The hands that meet the condition, and all the hands.
fn brute_force(main: &[Passcode], draw: u32, condition: &Condition<Group>) -> (u128, u128) {
    let mut meeting = 0;
    let mut all = 0;
    for subset in (0..1u32 << main.len()).filter(|subset| subset.count_ones() == draw) {
        let places = (0..main.len()).filter(|place| subset >> place & 1 == 1);
        let hand: Vec<Passcode> = places.map(|place| main[place]).collect();
        meeting += u128::from(holds(condition, &hand));
        all += 1;
    }
    (meeting, all)
}

/// Conditions on the passcodes below `cards`.
pub fn any_condition(cards: u32) -> impl Strategy<Value = Condition<Group>> {
    let group = move || btree_set((0..cards).prop_map(Passcode), 0..5);
    let count = (group(), 0..3u32, prop_oneof![0..3u32, Just(u32::MAX)])
        .prop_map(|(cards, low, more)| Condition::Count(cards, low..=low.saturating_add(more)));
    let leaf = prop_oneof![3 => count, 1 => vec(group(), 1..4).prop_map(Condition::Combo)];
    leaf.prop_recursive(3, 14, 4, |inner| {
        prop_oneof![
            vec(inner.clone(), 1..4).prop_map(Condition::All),
            vec(inner.clone(), 1..4).prop_map(Condition::Any),
            inner.prop_map(|part| Condition::Not(Box::new(part))),
        ]
    })
}

const SLOTS: usize = 4;

prop_compose! {
    fn any_slot(card: u32)(
        current in 0..4u32,
        fewest in 0..2u32,
        more in 0..3u32,
        identity in prop_oneof![Just(card), 0..SLOTS as u32],
        costs_a_point in proptest::bool::weighted(0.3),
    ) -> Slot {
        let mut slot = Slot::new(Passcode(card), current, fewest..=fewest + more);
        slot.identity = Passcode(identity);
        slot.cost = costs_a_point.into();
        slot
    }
}

fn any_bounds() -> impl Strategy<Value = Bounds> {
    let slots: Vec<_> = (0..SLOTS as u32).map(any_slot).collect();
    (slots, 2..9u32).prop_map(|(slots, points)| {
        let mut bounds = Bounds::new(slots, 4..=7);
        bounds.points = points;
        bounds
    })
}

fn is_legal(counts: &[u32], bounds: &Bounds) -> bool {
    let slots = || bounds.slots.iter().zip(counts.iter().copied());
    let copies_counting_as = |identity| -> u32 {
        slots().filter(|(slot, _)| slot.identity == identity).map(|(_, copies)| copies).sum()
    };
    slots().all(|(slot, copies)| slot.copies.contains(&copies))
        && slots().all(|(slot, _)| copies_counting_as(slot.identity) <= 3)
        && slots().map(|(slot, copies)| slot.cost * copies).sum::<u32>() <= bounds.points
        && bounds.sizes.contains(&counts.iter().sum())
}

/// Every way to give each slot 0 to 3 copies.
fn every_count() -> impl Iterator<Item = [u32; SLOTS]> {
    let digit = |code: u32, slot: usize| code / 4u32.pow(slot as u32) % 4;
    (0..4u32.pow(SLOTS as u32)).map(move |code| std::array::from_fn(|slot| digit(code, slot)))
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn odds_equal_brute_force(
        main in vec((0..13u32).prop_map(Passcode), 6..15),
        draw in 0..7u32,
        condition in any_condition(13),
    ) {
        let odds = hand::odds(&main, draw, &condition, &mut Budget::default()).unwrap();
        prop_assert_eq!((odds.hands, odds.of), brute_force(&main, draw, &condition));
    }

    /// So many groups tell so many cards apart that the solver remembers its counts.
    #[test]
    fn odds_of_a_wide_condition_equal_brute_force(
        draw in 2..6u32,
        parts in vec(any_condition(13), 5..8),
    ) {
        let main = deck(&[1; 13]);
        let alternatives = parts.chunks(3).map(Vec::from).map(Condition::All);
        let condition = Condition::Any(alternatives.collect());
        let odds = hand::odds(&main, draw, &condition, &mut Budget::default()).unwrap();
        prop_assert_eq!((odds.hands, odds.of), brute_force(&main, draw, &condition));
    }

    #[test]
    fn the_optimizer_equals_brute_force(
        bounds in any_bounds(),
        condition in any_condition(SLOTS as u32),
    ) {
        let chance = |counts: &[u32]| {
            let (meeting, all) = brute_force(&deck(counts), 3, &condition);
            meeting as f64 / all as f64
        };
        let legal = every_count().filter(|counts| is_legal(counts, &bounds));
        let found = hand::optimize(&bounds, 3, &condition, &mut Budget::default());
        match legal.map(|counts| chance(&counts)).reduce(f64::max) {
            None => prop_assert_eq!(found, Err(HandError::NoCounts)),
            Some(best) => {
                let found = found.unwrap();
                prop_assert!(found.proven);
                prop_assert!(is_legal(&found.counts, &bounds));
                prop_assert_eq!(chance(&found.counts), best);
                prop_assert_eq!(found.odds.p(), best);
            }
        }
    }
}

#[test]
fn the_reference_odds_match() {
    for (copies, want, hands) in [
        (&[3, 3, 34][..], "0 and 1", 64470),
        (&[6, 6, 3, 25], "0 2 and 1 2", 371316),
        (&[6, 6, 3, 25], "combo(0 2, 1 2)", 333366),
        (&[9, 3, 3, 9, 2, 14], "(0 or (1 and 2)) and 3 and 4 = 0", 295650),
    ] {
        let odds = odds(copies, 5, want).unwrap();
        assert_eq!((odds.hands, odds.of), (hands, 658008), "{want}");
    }
    assert_eq!(odds(&[3, 37], 1, "0").unwrap().fraction(), (3, 40));
    assert_eq!(odds(&[4, 36], 1, "0").unwrap().fraction(), (1, 10));
}

#[test]
fn odds_are_one_only_if_certain() {
    // One hand in about 10^35 misses, which a float cannot tell from none.
    let nearly = odds(&[60, 60], 60, "0").unwrap();
    assert_eq!(nearly.of - nearly.hands, 1);
    assert!(nearly.p() < 1.0);
    assert_eq!(odds(&[61, 59], 60, "0").unwrap().p(), 1.0);
}

#[test]
fn a_question_past_a_limit_is_refused() {
    assert_eq!(odds(&[4], 5, "0"), Err(HandError::TooFewCards(5, 4)));
    assert_eq!(odds(&[121], 5, "0"), Err(HandError::TooManyCards));
    assert!(odds(&[40], 5, "combo(0, 1, 2, 3, 4, 5, 6, 7)").is_ok());
    assert_eq!(odds(&[40], 5, "combo(0, 1, 2, 3, 4, 5, 6, 7, 8)"), Err(HandError::LongCombo));
    let unpaid = hand::odds(&deck(&[40]), 5, &condition("0"), &mut Budget::new(10));
    assert_eq!(unpaid, Err(HandError::TooLarge(TooLarge::Work)));
}

#[test]
fn each_card_of_a_hand_is_drawn_from_those_that_are_left() {
    let hand = hand::draw(&deck(&[1, 1, 1, 1]), 3, &mut faces(&[(4, 2), (3, 2), (2, 1)]));
    assert_eq!(hand.unwrap(), [1, 2, 0].map(Passcode));
}

#[test]
fn every_comparison_counts_the_hands_that_it_says() {
    // Of the 10 hands of two from these five cards, 3 have no card 0, 6 have one and 1 has both.
    let with_one_card = [("<", 3), ("<=", 9), ("≤", 9), ("=", 6), ("==", 6)];
    let with_more = [("!=", 4), ("≠", 4), (">=", 7), ("≥", 7), (">", 1)];
    for (sign, hands) in with_one_card.into_iter().chain(with_more) {
        assert_eq!(odds(&[2, 3], 2, &format!("0 {sign} 1")).unwrap().hands, hands, "{sign}");
        assert_eq!(odds(&[2, 3], 2, &format!("0{sign}1")).unwrap().hands, hands, "{sign}");
    }
    assert_eq!(odds(&[2, 3], 2, "0 < 0").unwrap().hands, 0);
}

#[test]
fn not_binds_before_and_and_and_before_or() {
    assert_eq!(condition("0 OR not 1 And 2"), condition("0 or ((not 1) and 2)"));
}

#[test]
fn a_name_may_hold_spaces_and_in_quotes_anything() {
    for (text, name) in [
        ("Effect Veiler ", "Effect Veiler"),
        ("Combo Master", "Combo Master"),
        ("Orcust Knightmare", "Orcust Knightmare"),
        ("\"Nibiru, the Primal Being\"", "Nibiru, the Primal Being"),
        ("\"Maxx \"C\"\"", "Maxx \"C\""),
        ("'Harpie's Pet'", "Harpie's Pet"),
        ("“Light and Darkness”", "Light and Darkness"),
    ] {
        assert_eq!(text.parse(), Ok(Condition::any_of(name.to_owned())));
    }
}

#[test]
fn a_name_may_say_what_it_calls() {
    for (text, kind, name) in [
        ("card:Gamble", Some(NameKind::Card), "Gamble"),
        ("Effect: hand trap", Some(NameKind::Effect), "hand trap"),
        ("card:\"Maxx \"C\"\"", Some(NameKind::Card), "Maxx \"C\""),
        ("card:Number 39: Utopia", Some(NameKind::Card), "Number 39: Utopia"),
        ("group:'this or that'", Some(NameKind::Group), "this or that"),
        ("I:P Masquerena", None, "I:P Masquerena"),
        ("Card Destruction", None, "Card Destruction"),
        ("\"role:starter\"", None, "role:starter"),
        ("group:", None, "group:"),
        ("archetype:Sky Striker", Some(NameKind::Archetype), "Sky Striker"),
        ("Archetype:'Light and Darkness'", Some(NameKind::Archetype), "Light and Darkness"),
        ("cards(level<=4 or (a, b))", Some(NameKind::Query), "level<=4 or (a, b)"),
        ("CARDS ( text:\") and (\" )", Some(NameKind::Query), " text:\") and (\" "),
        ("cards(Harpie's “:)”)", Some(NameKind::Query), "Harpie's “:)”"),
        ("cards", None, "cards"),
        ("cards:a", None, "cards:a"),
        ("Cards of Consonance", None, "Cards of Consonance"),
        ("\"cards(a)\"", None, "cards(a)"),
        ("archetype", None, "archetype"),
    ] {
        let condition = format!("not {text}  and b");
        let parsed = hand::parse(&condition).unwrap();
        let read = parsed.groups()[0];
        assert_eq!((read.kind, read.text.as_str()), (kind, name));
        assert_eq!(&condition[read.span.clone()], text);
    }
    assert_eq!("card:Gamble".parse(), Ok(Condition::any_of("card:Gamble".to_owned())));
}

#[test]
fn a_query_stands_wherever_a_name_does() {
    let query = hand::spell(Some(NameKind::Query), "a, (b) \")\"");
    let text = format!("combo({query}, cards, {query}) or (not {query}>=2)");
    let parsed = hand::parse(&text).unwrap().map(&|name| text[name.span.clone()].to_owned());
    let expected: Condition = "combo(q, cards, q) or (not q >= 2)".parse().unwrap();
    assert_eq!(parsed, expected.map(&|name| name.replace('q', &query)));
}

#[test]
fn a_query_that_does_not_end_is_refused_where_it_opens() {
    for (text, expected, span) in [
        ("a or cards((b) >= 2", "a bracket that closes", 10..11),
        ("cards(text:\"b) >= 2", "a quote that closes", 11..12),
        ("cards( )", "a query", 5..8),
    ] {
        let error = hand::parse(text).unwrap_err();
        assert!(error.expected.contains(expected), "{error}");
        assert_eq!(error.span, span);
    }
}

/// Reading a condition with bare names is how the first release read it.
#[test]
fn what_bare_names_could_say_is_never_a_query() {
    let pieces = ["cards", "archetype", " ", "(", ")", " or ", "combo", ",", "\"", "=1"];
    let mut conditions = 0;
    for number in 0..pieces.len().pow(5) {
        let piece = |place| pieces[number / pieces.len().pow(place) % pieces.len()];
        let text: String = (0..5).map(piece).collect();
        if let Ok(bare) = text.parse::<Condition>() {
            let parsed = hand::parse(&text).unwrap();
            assert!(parsed.groups().iter().all(|name| name.kind.is_none()), "{text}");
            assert_eq!(parsed.map(&|name| name.text.clone()), bare);
            conditions += 1;
        }
    }
    assert!(conditions > 1000);
}

#[test]
fn a_name_is_counted_unless_any_one_card_is_enough() {
    let parsed = hand::parse("a and b >= 1 and c < 1 and d >= 2 and e = 0 and combo(f)").unwrap();
    let counted: Vec<bool> = parsed.groups().iter().map(|name| name.is_counted).collect();
    assert_eq!(counted, [false, false, false, true, true, true]);
}

#[test]
fn every_name_is_read_as_it_is_spelled() {
    let pieces = ["a", " ", "\"", "'", "“", "”", " or ", ",", "not", "card:", "=1", "(", "combo"];
    let mut names = vec!["\" or ' or ” or ".to_owned()];
    for first in pieces {
        for second in pieces {
            names.extend(pieces.map(|third| format!("{first}{second}{third}")));
        }
    }
    for name in names {
        for kind in [None, Some(NameKind::Card)] {
            let spelled = hand::spell(kind, &name);
            let text = format!("{spelled} >= 2 or combo({spelled}, {spelled}) and {spelled}");
            let parsed = hand::parse(&text).unwrap_or_else(|error| panic!("{text}: {error}"));
            assert_eq!(parsed.groups().len(), 4, "{text}");
            for read in parsed.groups() {
                assert_eq!((read.kind, read.text.replace('’', "'")), (kind, name.clone()));
            }
        }
    }
}

#[test]
fn a_syntax_error_says_what_was_expected_and_where() {
    #[track_caller]
    fn assert_refused(text: &str, expected: &str, span: Range<usize>) {
        let error = text.parse::<Condition>().unwrap_err();
        assert!(error.expected.contains(expected), "{error}");
        assert_eq!(error.span, span);
    }
    assert_refused("good and", "a group", 8..8);
    assert_refused("traps >= many", "a number", 9..13);
    assert_refused("(a or b", "a closing bracket", 7..7);
    assert_refused("Nibiru, the", "quote a name", 6..6);
    assert_refused("'open", "a quote that closes", 0..5);
    assert_refused(&"(".repeat(31), "nesting", 31..31);
}

/// Slots for the passcodes 0, 1, 2…, each with its present copies and free from 0 to 3.
fn free_bounds(current: &[u32], sizes: RangeInclusive<u32>) -> Bounds {
    let cards = (0..).map(Passcode).zip(current);
    Bounds::new(cards.map(|(card, &copies)| Slot::new(card, copies, 0..=3)).collect(), sizes)
}

#[test]
fn of_equal_decks_the_optimizer_keeps_the_nearest() {
    let bounds = free_bounds(&[1, 3, 2, 3], 9..=9);
    let optimize = |want| hand::optimize(&bounds, 2, &condition(want), &mut Budget::default());
    assert_eq!(optimize("0 or 1 or 2 or 3").unwrap().counts, [1, 3, 2, 3]);

    // Card 0 gains two copies, and no other card has to lose more than one.
    let counts = optimize("0").unwrap().counts;
    assert_eq!(counts[0], 3);
    assert!(counts[1..].iter().zip([3, 2, 3]).all(|(&now, before)| before - now <= 1));
}

#[test]
fn a_search_that_is_cut_short_says_so_and_still_improves_the_deck() {
    // Each card is a class of its own, which leaves millions of decks. The best has three of each
    // wanted card, and any deck with fewer is improved by one more.
    let bounds = free_bounds(&[2; 12], 24..=24);
    let only = |card| Condition::Count(BTreeSet::from([Passcode(card)]), 1..=u32::MAX);
    let harmless = |card| Condition::Count(BTreeSet::from([Passcode(card)]), 0..=u32::MAX);
    let parts = (0..2).map(only).chain((2..12).map(harmless));
    let want = Condition::All(parts.collect());

    let found = hand::optimize(&bounds, 5, &want, &mut Budget::new(100_000_000)).unwrap();
    assert!(!found.proven);
    assert_eq!(found.counts[..2], [3, 3]);
    assert!(is_legal(&found.counts, &bounds));
}
