//! Counting real lists. Every expected figure is counted by eye from the decks beside it.

use std::sync::Arc;

use oddsmith_domain::card::{Card, CardKind, CardRepository, CardType, Passcode};
use oddsmith_domain::deck::{Deck, Section};
use oddsmith_domain::learnt::{Fit, Learnt, List, Share, Tally};

use crate::cards::{CardList, strings};

/// Cards called `a` to `z`. Of those `a` and `b` are Dragons, and `x` is in the Extra Deck.
pub fn alphabet() -> CardList {
    let mut cards = CardList::default();
    for letter in 'a'..='z' {
        cards.add(&letter.to_string(), CardKind::Monster);
    }
    cards.named("a").archetypes = strings(&["Dragon"]);
    cards.named("b").archetypes = strings(&["Dragon"]);
    cards.named("x").types.push(CardType::Xyz);
    cards
}

/// A letter for each copy, with a slash before the Side Deck.
pub fn deck(cards: &CardList, letters: &str) -> Deck {
    let (played, sided) = letters.split_once('/').unwrap_or((letters, ""));
    let passcodes = |letters: &str| letters.chars().map(|it| card(cards, it).id).collect();
    let mut deck = Deck { main: passcodes(played), extra: Vec::new(), side: passcodes(sided) };
    deck.sort_sections(cards);
    deck
}

pub fn card(cards: &CardList, letter: char) -> &Card {
    cards.card(cards.id(&letter.to_string())).unwrap()
}

fn tally(cards: &CardList, lists: &[&str]) -> Tally {
    Tally::to_share(&Vec::from_iter(lists.iter().map(|it| List::new(&deck(cards, it), cards))))
}

pub fn learnt(cards: &CardList, shipped: &[&str], own: &[&str]) -> Learnt {
    let own: Vec<Deck> = own.iter().map(|letters| deck(cards, letters)).collect();
    Learnt::new(Arc::new(tally(cards, shipped)), &own, cards)
}

fn pair(share: Share) -> (u32, u32) {
    (share.lists, share.of)
}

const SHIPPED: [&str; 6] = ["aaabbbcx", "aaabbbccdwxx/e", "aaabbbefg/cc", "aaccc", "hijc", "hikl"];

#[test]
fn a_card_is_counted_by_section_and_by_copies() {
    let cards = alphabet();
    let learnt = learnt(&cards, &SHIPPED, &[]);
    let usage = learnt.usage(card(&cards, 'c'));
    assert_eq!(pair(usage.lists()), (5, 6));
    assert_eq!(
        Section::ALL.iter().map(|&it| usage.lists_in(it).lists).collect::<Vec<_>>(),
        [4, 0, 1]
    );
    assert_eq!((usage.copies(Section::Main), usage.copies(Section::Side)), ([2, 1, 1], [0, 1, 0]));
    assert_eq!(usage.usual_copies(Section::Main), Some(1));
    assert_eq!(usage.usual_copies(Section::Extra), None);
    assert_eq!(learnt.usage(card(&cards, 'x')).copies(Section::Extra), [1, 1, 0]);
    assert_eq!([4, 5, 6, 7, 9].map(|size| learnt.size_weight(size)), [2, 1, 0, 1, 1]);
    assert_eq!(pair(learnt.together(card(&cards, 'b'), card(&cards, 'a'))), (3, 4));
}

#[test]
fn an_archetype_has_the_lists_with_six_of_its_cards() {
    let cards = alphabet();
    let learnt = learnt(&cards, &SHIPPED, &[]);
    let dragons = learnt.archetype("dragon").unwrap();
    assert_eq!(dragons.lists(), 3);
    assert_eq!(pair(dragons.usage(card(&cards, 'x')).lists()), (2, 3));
    // All three hold `c`, but one has it only in its Side Deck.
    let core: Vec<Passcode> = dragons.core().into_iter().map(|(card, _)| card).collect();
    assert_eq!(core, [cards.id("a"), cards.id("b")]);
    assert!(learnt.archetype("Knight").is_none());
}

#[test]
fn a_card_that_only_one_list_holds_is_not_shared() {
    let cards = alphabet();
    let learnt = learnt(&cards, &SHIPPED, &[]);
    assert_eq!(learnt.usage(card(&cards, 'j')).lists().lists, 0);
    assert_eq!(learnt.together(card(&cards, 'h'), card(&cards, 'c')).lists, 1);
    assert_eq!(learnt.together(card(&cards, 'h'), card(&cards, 'i')).lists, 2);
    assert!(self::learnt(&cards, &SHIPPED[..2], &[]).archetype("Dragon").is_none());

    // So lists that differ in such things give the very same tally.
    let mut others = SHIPPED;
    (others[4], others[5]) = ("hiyc", "himn");
    assert_eq!(tally(&cards, &others), tally(&cards, &SHIPPED));
}

#[test]
fn a_near_copy_does_not_vouch_for_its_original() {
    let cards = alphabet();
    let learnt = learnt(&cards, &["mnopq", "mnop/z", "mrstu"], &[]);
    assert_eq!(learnt.shipped_lists(), 2);
    assert_eq!(learnt.usage(card(&cards, 'n')).lists().lists, 0);
}

#[test]
fn a_players_lists_count_once_each_and_outweigh_shipped_ones() {
    let cards = alphabet();
    let learnt = learnt(&cards, &SHIPPED, &["aaabbbzz", "zbbbaaaz"]);
    assert_eq!((learnt.own_lists(), learnt.own_weight()), (1, 4));
    let usage = learnt.archetype("Dragon").unwrap().usage(card(&cards, 'z'));
    assert_eq!((pair(usage.lists()), pair(usage.own_lists())), ((1, 4), (1, 1)));
    assert_eq!(usage.chance_played(), 4.0 / 7.0);
    assert_eq!(pair(learnt.together(card(&cards, 'z'), card(&cards, 'a'))), (1, 5));
}

#[test]
fn a_card_is_found_under_the_artwork_that_was_shipped() {
    let shipped = Arc::new(tally(&alphabet(), &SHIPPED));
    let mut cards = alphabet();
    let reprinted = cards.named("a");
    reprinted.artworks.push(reprinted.id);
    reprinted.id = Passcode(7);
    let learnt = Learnt::new(shipped, &[deck(&cards, "az")], &cards);
    assert_eq!(pair(learnt.usage(card(&cards, 'a')).lists()), (5, 7));
}

#[test]
fn the_fit_follows_the_cards_that_are_added() {
    let cards = alphabet();
    let learnt = learnt(&cards, &SHIPPED, &[]);
    let chances = |fit: &Fit<'_>| ['b', 'i', 'z'].map(|letter| fit.chance(card(&cards, letter)));
    let mut fit = Fit::new(&learnt);
    assert_eq!(chances(&fit), [3.0 / 6.0, 2.0 / 6.0, 0.0]);

    fit.add(card(&cards, 'h'));
    let [b, i, z] = chances(&fit);
    // Both lists with `h` have `i`, and two more are supposed not to.
    assert!(b == 0.0 && (i - 0.5).abs() < 1e-6 && z == 0.0);
    fit.add(card(&cards, 'h'));
    assert_eq!(chances(&fit), [b, i, z]);

    // `b` is in half the supposed lists of `a` too, but `h` is the rarer card and says more.
    fit.add(card(&cards, 'a'));
    let [b, i, _] = chances(&fit);
    assert!(0.0 < b && b < i && (b + i - 0.5).abs() < 1e-6);
}

#[test]
fn with_no_lists_every_answer_is_nothing() {
    let (cards, learnt) = (alphabet(), Learnt::default());
    let mut fit = Fit::new(&learnt);
    fit.add(card(&cards, 'a'));
    assert_eq!((fit.chance(card(&cards, 'b')), fit.chances()), (0.0, Vec::new()));
    assert_eq!(learnt.usage(card(&cards, 'a')).chance_played(), 0.0);
}
