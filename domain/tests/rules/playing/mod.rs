//! Hands that are played: against figures worked out elsewhere, and against brute force.

mod any_deck;
mod brute_force;

use oddsmith_domain::card::Passcode;
use oddsmith_domain::hand::play::{
    self, Appraiser, Bar, Case, Deed, Destination, Line, Play, Setup, Step, Style, Summon,
};
use oddsmith_domain::hand::{self, Bounds, Group, HandError, Slot};
use oddsmith_domain::odds::{Budget, TooLarge};
use proptest::collection::vec;
use proptest::prelude::*;

use self::any_deck::{CARDS, any_play, any_want};
use crate::hands::{condition, deck, holds};
use crate::support::{SeededChance, seeded};

const DIRECT: Style = Style::Direct { most_draws: None };

const WARRIOR: u32 = 0;
const UPSTART: u32 = 2;
const DESIRES: u32 = 3;
const PROSPERITY: u32 = 4;
const REINFORCEMENT: u32 = 5;

fn search(card: u32, found: u32) -> Play {
    let cards = Group::from([Passcode(found)]);
    Play::new(Passcode(card), vec![Step::Search { cards, is_optional: false }])
}

fn staples() -> Vec<Play> {
    let once = |card, steps| Play { limit: Some(0), ..Play::new(Passcode(card), steps) };
    let prosperity = |look| Play {
        bars: vec![Bar { deed: Deed::Draw, cards: None, is_for_whole_turn: true }],
        ..once(
            PROSPERITY,
            vec![Step::LoseExtra(look), Step::Dig { look, only: None, rest: Destination::Bottom }],
        )
    };
    vec![
        Play::new(Passcode(UPSTART), vec![Step::Draw(1)]),
        once(DESIRES, vec![Step::LoseTop(10), Step::Draw(2)]),
        prosperity(3),
        prosperity(6),
        search(REINFORCEMENT, WARRIOR),
    ]
}

/// So many copies of the first cards, and one more card up to forty.
fn forty(copies: &[u32]) -> Vec<Passcode> {
    deck(&[copies, &[40 - copies.iter().sum::<u32>()]].concat())
}

fn setup<'a>(main: &'a [Passcode], extra: usize, plays: &'a [Play]) -> Setup<'a> {
    Setup { main, extra, plays, style: Style::Best }
}

fn odds(main: &[Passcode], plays: &[Play], draw: u32, want: &str) -> Result<f64, HandError> {
    play::odds(&setup(main, 15, plays), draw, &condition(want), &mut Budget::default())
}

fn line(copies: &[u32], plays: &[Play], hand: &[u32], want: &str) -> Line {
    let main = forty(copies);
    let setup = setup(&main, 15, plays);
    let hand: Vec<Passcode> = hand.iter().copied().map(Passcode).collect();
    play::best_line(
        &setup,
        &hand,
        &condition(want),
        &mut SeededChance::new(1),
        &mut Budget::default(),
    )
    .unwrap()
}

fn order_of(line: &Line) -> Vec<usize> {
    line.moves.iter().map(|made| made.play).collect()
}

#[test]
fn pots_and_a_searcher_give_the_odds_that_were_worked_out_for_them() {
    for (copies, want, chance) in [
        ([8, 0, 0, 0, 0, 0], "'0'", 0.6939611676),
        ([8, 0, 3, 0, 0, 0], "'0'", 0.7275617864),
        ([8, 0, 0, 3, 0, 0], "'0'", 0.7454522634),
        ([8, 0, 0, 0, 3, 0], "'0'", 0.7966251137),
        ([8, 0, 3, 3, 3, 0], "'0'", 0.8525088777),
        ([8, 0, 0, 0, 0, 1], "'0'", 0.7417797352),
        ([3, 0, 0, 0, 0, 1], "'0' >= 2", 0.0689900427),
        ([3, 3, 0, 0, 3, 1], "'0' and '1'", 0.2049922552),
    ] {
        let solved = odds(&forty(&copies), &staples(), 5, want).unwrap();
        assert!((solved - chance).abs() < 1e-10, "{copies:?}: {solved}");
    }
}

#[test]
fn a_chain_of_searchers_counts_as_more_copies_of_its_end() {
    let main = forty(&[3, 2, 1]);
    let chained = odds(&main, &[search(1, 0), search(2, 1)], 5, "'0'").unwrap();
    let any = hand::odds(&main, 5, &condition("'0 1 2'"), &mut Budget::default()).unwrap();
    assert!((chained - any.p()).abs() < 1e-12);
}

#[test]
fn a_chain_has_one_normal_summon() {
    let summoned = |play| Play { summon: Some(Summon::Normal), ..play };
    let main = forty(&[3, 2, 1]);
    let plays = [summoned(search(1, 0)), summoned(search(2, 1))];
    let any = hand::odds(&main, 5, &condition("'0 1'"), &mut Budget::default()).unwrap();
    assert!((odds(&main, &plays, 5, "'0'").unwrap() - any.p()).abs() < 1e-12);
}

#[test]
fn a_line_makes_the_fewest_searches_and_draws_nothing_that_it_does_not_need() {
    let plays = [Play::new(Passcode(3), vec![Step::Draw(1)]), search(2, 1), search(1, 0)];
    let short = line(&[3, 2, 1, 3], &plays, &[3, 2, 1, 4, 4], "'0'");
    assert_eq!((order_of(&short), short.is_met, short.chance), (vec![2], true, 1.0));

    let long = line(&[3, 2, 1, 3], &plays, &[3, 2, 4, 4, 4], "'0'");
    assert_eq!(order_of(&long), [1, 2]);
    assert_eq!(long.moves[1].steps[0].added, [Passcode(0)]);
}

#[test]
fn a_line_is_found_among_countless_orders_of_picks() {
    let pick = Step::Search { cards: (0..4).map(Passcode).collect(), is_optional: true };
    let plays = [Play::new(Passcode(4), vec![pick; 20])];
    let played = line(&[6, 6, 6, 6, 1], &plays, &[4], "'0' >= 3 and '1' >= 2 and '2'");
    assert_eq!((order_of(&played), played.is_met), (vec![0], true));
}

#[test]
fn a_line_searches_before_desires_can_banish_the_card() {
    let hand = [DESIRES, REINFORCEMENT, 6, 6, 6];
    let played = line(&[1, 3, 0, 1, 0, 1], &staples(), &hand, "'0' and '1'");
    assert_eq!(order_of(&played), [4, 1]);
    // Two cards of the 34 that are left have to hold one of three.
    assert!((played.chance - (1.0 - 31.0 * 30.0 / (34.0 * 33.0))).abs() < 1e-12);
    assert_eq!(played.moves[1].steps[0].from_deck.len(), 10);
}

#[test]
fn a_card_that_is_never_played_counts_as_any_other() {
    let main = forty(&[8, 0, 3, 3, 3]);
    let plays = staples();
    let setup = setup(&main, 15, &plays[..2]);
    let case = |unplayed| Case { draw: 5, unplayed: Some(Passcode(unplayed)) };
    let cases = [case(DESIRES), case(UPSTART)];
    let solved: Vec<f64> =
        play::odds_of_each(&setup, &cases, &condition("'0'"), &mut Budget::default()).unwrap();
    assert!((solved[0] - 0.7275617864).abs() < 1e-10 && (solved[1] - 0.7454522634).abs() < 1e-10);
}

/// Forty cards: six that may have any count, and filler that can make room for them.
fn open_bounds() -> Bounds {
    let mut slots: Vec<Slot> = (0..6).map(|card| Slot::new(Passcode(card), 1, 0..=3)).collect();
    slots.extend((6..23).map(|card| Slot::new(Passcode(card), 2, 1..=2)));
    Bounds::new(slots, 40..=40)
}

#[test]
fn the_best_played_counts_are_those_of_trying_each_deck() {
    let (plays, want) = (&staples()[2..], condition("'0' and '1'"));
    let mut bounds = open_bounds();
    for fixed in [0, 1, UPSTART, DESIRES] {
        bounds.slots[fixed as usize].copies = 1..=1;
    }
    let setup = setup(&[], 15, plays);
    let best = Appraiser::new(setup, 5, &want).optimize(&bounds, &mut Budget::default()).unwrap();

    let decks =
        (0..4).flat_map(|pots| (0..4).map(move |armies| forty(&[1, 1, 1, 1, pots, armies])));
    let highest =
        decks.map(|main| odds(&main, plays, 5, "'0' and '1'").unwrap()).fold(0.0, f64::max);
    assert!(best.proven && (best.odds.p() - highest).abs() < 1e-11);
    assert_eq!(best.counts[4..6], [3, 3]);
}

#[test]
fn with_too_many_decks_to_try_the_played_counts_still_climb_to_the_top() {
    let (plays, want) = ([search(2, 0), search(3, 1), search(4, 2)], condition("'0' and '1'"));
    let mut appraiser = Appraiser::new(setup(&[], 15, &plays), 5, &want);
    let best = appraiser.optimize(&open_bounds(), &mut Budget::new(300_000_000)).unwrap();
    assert_eq!((&best.counts[..5], best.proven), (&[3; 5][..], false));
    assert_eq!(best.counts.iter().sum::<u32>(), 40);
}

#[test]
fn past_its_allowance_a_question_gets_the_odds_of_a_simpler_style() {
    // Best play has Reinforcement thin the Deck for Upstart, which a direct player does not.
    let (main, plays, want) = (forty(&[3, 8, 3, 3, 0, 3]), staples(), condition("'1'"));
    let solve = |allowance| {
        let in_style = |style, budget: &mut Budget| {
            play::odds::<f64>(&Setup { style, ..setup(&main, 15, &plays) }, 5, &want, budget)
        };
        let attempts = [(Style::Best, allowance)];
        Style::first_affordable(&attempts, DIRECT, &mut Budget::default(), in_style).unwrap()
    };
    let (best, direct) = (solve(u64::MAX), solve(2_000_000));
    assert_eq!((best.1, direct.1), (Style::Best, DIRECT));
    let without_thinning = odds(&main, &plays[..2], 5, "'1'").unwrap();
    assert!((direct.0 - without_thinning).abs() < 1e-12 && direct.0 < best.0);
}

#[test]
fn too_large_a_question_is_refused() {
    assert_eq!(odds(&deck(&[65]), &[], 5, "'0'"), Err(HandError::TooMuchToPlay));
    assert_eq!(odds(&deck(&[3]), &[], 5, "'0'"), Err(HandError::TooFewCards(5, 3)));
    let main = forty(&[3, 3, 3, 3, 3, 1]);
    let plays = staples();
    let setup = setup(&main, 15, &plays);
    let mut budget = Budget::default().resized(1_000_000);
    let solved = play::odds::<f64>(&setup, 5, &condition("'0' and '1'"), &mut budget);
    assert_eq!(solved, Err(HandError::TooLarge(TooLarge::Work)));
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn played_odds_are_those_of_brute_force_and_no_simpler_style_beats_them(
        copies in vec(1..3u32, CARDS as usize),
        plays in vec(any_play(), 1..5),
        want in any_want(),
        draw in 1..4u32,
        extra in 0..4usize,
    ) {
        let main = deck(&copies);
let setup = setup(&main, extra, &plays);
        let solved: f64 = play::odds(&setup, draw, &want, &mut Budget::default()).unwrap();
        let expected = brute_force::odds(&setup, draw, &want);
        prop_assert!((solved - expected).abs() < 1e-9, "{solved}, not {expected}");

        let mut floor = hand::odds(&main, draw, &want, &mut Budget::default()).unwrap().p();
        for most_draws in [Some(1), Some(2), None] {
            let direct = Setup { style: Style::Direct { most_draws }, ..setup };
            let solved: f64 = play::odds(&direct, draw, &want, &mut Budget::default()).unwrap();
            prop_assert!(floor - 1e-9 < solved && solved < expected + 1e-9, "{floor} {solved} {expected}");
            floor = solved;
        }
    }

    #[test]
    fn a_line_ends_with_the_hand_that_its_moves_leave(
        copies in vec(1..3u32, CARDS as usize),
        plays in vec(any_play(), 1..5),
        want in any_want(),
        seed: u64,
    ) {
        let main = deck(&copies);
let setup = setup(&main, 3, &plays);
        let mut hand = vec![Passcode(0), Passcode(2), Passcode(4)];
        let dice = &mut SeededChance::new(seed);
        let line = play::best_line(&setup, &hand, &want, dice, &mut Budget::default()).unwrap();
        let give_up = |hand: &mut Vec<Passcode>, card: &Passcode| {
            hand.remove(hand.iter().position(|held| held == card).unwrap());
        };
        for made in &line.moves {
            let play = &plays[made.play];
            prop_assert!(hand.contains(&play.card));
            if !play.stays_in_hand {
                give_up(&mut hand, &play.card);
            }
            for moved in &made.steps {
                moved.from_hand.iter().for_each(|card| give_up(&mut hand, card));
                hand.extend(&moved.added);
            }
        }
        let mut reported = line.hand.clone();
        reported.sort();
        hand.sort();
        prop_assert_eq!(line.is_met, holds(&want, &hand));
        prop_assert_eq!(reported, hand);
        prop_assert!(line.is_met || line.chance < 1.0);
        prop_assert!(!line.is_met || line.chance > 0.0);
    }
}
