//! Siding, moving cards between sections, and the difference between two decks.

use crate::cards::CardList;
use oddsmith_domain::card::{CardKind, CardType, Passcode};
use oddsmith_domain::deck::{Deck, MoveFault, Section, Siding, SidingFault, Violation};

const UNKNOWN: Passcode = Passcode(1);

/// Lady has a second artwork, and Sister counts as her.
fn library() -> CardList {
    let mut cards = CardList::default();
    cards.add_fillers(60, CardKind::Spell);
    let lady = cards.add_monster("Lady", 4);
    lady.artworks.push(Passcode(lady.id.0 + 1));
    cards.add_monster("Sister", 4).alias = Some(cards.id("Lady"));
    cards.add("Wall", CardKind::Trap);
    cards.add_extra("Fusion", CardType::Fusion, 8, &[]);
    cards.add_extra("Synchro", CardType::Synchro, 8, &[]);
    cards.add_monster("Sheep", 1).types.push(CardType::Token);
    cards
}

fn ids<const N: usize>(cards: &CardList, names: [&str; N]) -> [Passcode; N] {
    names.map(|name| cards.id(name))
}

fn other_artwork(card: Passcode) -> Passcode {
    Passcode(card.0 + 1)
}

/// 38 fillers and both artworks of Lady; Fusion; two Walls and Synchro.
fn deck(cards: &CardList) -> Deck {
    let [lady, wall, fusion, synchro] = ids(cards, ["Lady", "Wall", "Fusion", "Synchro"]);
    let mut main: Vec<Passcode> = cards.0[..38].iter().map(|card| card.id).collect();
    main.extend([lady, other_artwork(lady)]);
    Deck { main, extra: vec![fusion], side: vec![wall, wall, synchro] }
}

#[test]
fn siding_sends_each_card_where_it_belongs_and_keeps_its_artwork() {
    let cards = library();
    let [lady, wall, fusion, synchro] = ids(&cards, ["Lady", "Wall", "Fusion", "Synchro"]);
    let siding = Siding::new(vec![(lady, 2), (fusion, 1)], vec![(wall, 2), (synchro, 1)]);
    let before = deck(&cards);
    let after = before.sided(&siding, &cards).unwrap();
    assert_eq!(after.main, [&before.main[..38], &[wall, wall]].concat());
    assert_eq!(after.extra, [synchro]);
    assert_eq!(after.side, [lady, other_artwork(lady), fusion]);
}

#[test]
fn siding_names_every_copy_that_is_not_there() {
    let cards = library();
    let [lady, wall] = ids(&cards, ["Lady", "Wall"]);
    let siding = Siding::new(vec![(lady, 3)], vec![(wall, 3)]);
    assert_eq!(
        deck(&cards).sided(&siding, &cards),
        Err(vec![
            SidingFault::NotInDeck { card: lady, held: 2, wanted: 3 },
            SidingFault::NotInSide { card: wall, held: 2, wanted: 3 },
        ])
    );
}

#[test]
fn a_copy_that_is_sided_out_cannot_be_the_one_that_comes_in() {
    let cards = library();
    let lady = cards.id("Lady");
    assert_eq!(
        deck(&cards).sided(&Siding::new(vec![(lady, 1)], vec![(lady, 1)]), &cards),
        Err(vec![SidingFault::NotInSide { card: lady, held: 0, wanted: 1 }])
    );
}

#[test]
fn the_side_deck_keeps_its_size_and_no_section_gets_an_illegal_one() {
    let cards = library();
    let [lady, wall, synchro] = ids(&cards, ["Lady", "Wall", "Synchro"]);
    let mut deck = deck(&cards);
    assert_eq!(
        deck.sided(&Siding::new(vec![(lady, 1)], vec![(wall, 2)]), &cards),
        Err(vec![SidingFault::Uneven { leaving: 1, entering: 2 }])
    );
    let across = Siding::new(vec![(lady, 1)], vec![(synchro, 1)]);
    let too_few = Violation::Size { section: Section::Main, cards: 39 };
    assert_eq!(deck.sided(&across, &cards), Err(vec![SidingFault::Illegal(too_few)]));
    deck.main.push(cards.0[40].id);
    assert_eq!(deck.sided(&across, &cards).unwrap().main.len(), 40);
}

#[test]
fn an_unfinished_deck_may_be_sided_and_an_unknown_card_only_out() {
    let cards = library();
    let wall = cards.id("Wall");
    let deck = Deck { main: vec![UNKNOWN], extra: Vec::new(), side: vec![wall] };
    let sided = deck.sided(&Siding::new(vec![(UNKNOWN, 1)], vec![(wall, 1)]), &cards).unwrap();
    assert_eq!((&sided.main[..], &sided.side[..]), (&[wall][..], &[UNKNOWN][..]));
    assert_eq!(
        sided.sided(&Siding::new(vec![(wall, 1)], vec![(UNKNOWN, 1)]), &cards),
        Err(vec![SidingFault::Illegal(Violation::Unknown(UNKNOWN))])
    );
}

#[test]
fn a_move_keeps_artworks_and_a_refused_one_changes_nothing() {
    let mut cards = library();
    let [lady, wall, synchro, sheep] = ids(&cards, ["Lady", "Wall", "Synchro", "Sheep"]);
    let mut deck = deck(&cards);
    assert_eq!(deck.move_copies(lady, None, Section::Side, &cards), Ok(2));
    assert_eq!(deck.side[3..], [lady, other_artwork(lady)]);

    deck.side.push(sheep);
    deck.side.resize(15, UNKNOWN);
    let before = deck.clone();
    let filler = cards.named("Filler 0").id;
    let full = Violation::Size { section: Section::Side, cards: 16 };
    let misplaced = Violation::Misplaced(synchro, Section::Main);
    for (card, copies, to, fault) in [
        (wall, 3, Section::Main, MoveFault::TooFew(2)),
        (wall, 1, Section::Side, MoveFault::TooFew(0)),
        (filler, 1, Section::Side, MoveFault::Illegal(full)),
        (synchro, 1, Section::Main, MoveFault::Illegal(misplaced)),
        (sheep, 1, Section::Main, MoveFault::Illegal(Violation::Token(sheep))),
        (UNKNOWN, 1, Section::Main, MoveFault::Illegal(Violation::Unknown(UNKNOWN))),
    ] {
        assert_eq!(deck.move_copies(card, Some(copies), to, &cards), Err(fault));
        assert_eq!(deck, before);
    }
}

#[test]
fn a_move_takes_a_misplaced_copy_before_one_of_the_side_deck() {
    let cards = library();
    let fusion = cards.id("Fusion");
    let mut deck = Deck { main: vec![fusion], extra: Vec::new(), side: vec![fusion] };
    assert_eq!(deck.move_copies(fusion, Some(1), Section::Extra, &cards), Ok(1));
    assert_eq!(deck, Deck { main: Vec::new(), extra: vec![fusion], side: vec![fusion] });
}

#[test]
fn decks_differ_by_cards_and_not_by_artworks_or_order() {
    let cards = library();
    let [lady, sister, wall] = ids(&cards, ["Lady", "Sister", "Wall"]);
    let one = Deck { main: vec![lady, lady, wall, UNKNOWN], ..Deck::default() };
    let alike = Deck { main: vec![UNKNOWN, wall, other_artwork(lady), lady], ..Deck::default() };
    assert_eq!(one.differences(&alike, &cards), []);

    let other = Deck { main: vec![sister, lady, UNKNOWN], extra: Vec::new(), side: vec![wall] };
    let found = one.differences(&other, &cards);
    let found: Vec<_> = found.iter().map(|it| (it.section, it.card, it.before, it.after)).collect();
    assert_eq!(
        found,
        [
            (Section::Main, lady, 2, 1),
            (Section::Main, wall, 1, 0),
            (Section::Main, sister, 0, 1),
            (Section::Side, wall, 0, 1),
        ]
    );
}
