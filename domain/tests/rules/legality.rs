//! What makes a deck legal, and the changes that a deck refuses.

use crate::cards::{CardList, strings};
use oddsmith_domain::card::{CardKind, CardType, Passcode, Region};
use oddsmith_domain::deck::{Banlist, Deck, Format, ListKind, Section, Status, Violation};

const FILLERS: usize = 61;
const UNKNOWN: Passcode = Passcode(1);

/// Fillers, and then one card for each rule. Lady has a second artwork, and Sister counts as her.
fn library() -> CardList {
    let mut cards = CardList::default();
    cards.add_fillers(FILLERS, CardKind::Spell);
    let lady = cards.add_monster("Lady", 4);
    lady.artworks.push(Passcode(lady.id.0 + 1));
    cards.add_monster("Sister", 4).alias = Some(cards.id("Lady"));
    cards.add_extra("Fusion", CardType::Fusion, 8, &[]);
    cards.add_monster("Sheep", 1).types.push(CardType::Token);
    cards.add_monster("Import", 4).regions = vec![Region::Ocg];
    cards.add_monster("Homemade", 4).regions.clear();
    cards
}

fn other_artwork(cards: &CardList) -> Passcode {
    Passcode(cards.id("Lady").0 + 1)
}

fn fillers(cards: &CardList, count: usize) -> Vec<Passcode> {
    cards.0[..count].iter().map(|card| card.id).collect()
}

/// A legal deck of 40, with these cards added to its Main Deck.
fn deck_with(cards: &CardList, added: &[Passcode]) -> Deck {
    Deck { main: [&fillers(cards, 40), added].concat(), ..Deck::default() }
}

fn format_with(kind: ListKind, entries: &[(Passcode, u32)]) -> Format {
    let mut list = Banlist::new("list", kind);
    list.entries.extend(entries.iter().copied());
    let mut format = Format::default();
    format.banlist = Some(list);
    format
}

#[test]
fn each_section_has_its_sizes() {
    let cards = library();
    let size_faults = |section, size| {
        let mut deck = deck_with(&cards, &[]);
        *deck.section_mut(section) = fillers(&cards, size);
        let mut found = deck.violations(&Format::default(), &cards);
        found.retain(|violation| violation.id() == "size");
        found
    };
    for (section, legal, illegal) in [
        (Section::Main, [40, 60], &[39, 61][..]),
        (Section::Extra, [0, 15], &[16]),
        (Section::Side, [0, 15], &[16]),
    ] {
        for size in legal {
            assert_eq!(size_faults(section, size), []);
        }
        for &size in illegal {
            assert_eq!(size_faults(section, size), [Violation::Size { section, cards: size }]);
        }
    }
}

#[test]
fn every_fault_of_a_card_is_listed_once() {
    let cards = library();
    let [lady, fusion, sheep] = ["Lady", "Fusion", "Sheep"].map(|name| cards.id(name));
    let mut deck = deck_with(&cards, &[UNKNOWN, UNKNOWN, sheep, fusion, fusion]);
    deck.extra = vec![lady];
    deck.side = vec![lady, fusion];
    let expected = [
        Violation::Unknown(UNKNOWN),
        Violation::Token(sheep),
        Violation::Misplaced(fusion, Section::Main),
        Violation::Misplaced(lady, Section::Extra),
    ];
    assert_eq!(deck.violations(&Format::default(), &cards), expected);
}

#[test]
fn copies_are_counted_over_sections_artworks_and_aliases() {
    let cards = library();
    let lady = cards.id("Lady");
    let mut deck = deck_with(&cards, &[lady, other_artwork(&cards), cards.id("Sister")]);
    assert_eq!(deck.violations(&Format::default(), &cards), []);

    deck.side.push(lady);
    let found = deck.violations(&Format::default(), &cards);
    assert_eq!(found, [Violation::Copies { card: lady, copies: 4, limit: 3 }]);
    let sentence = "4 copies of Lady, counting all that is treated as it; the limit is 3";
    assert_eq!(found[0].describe(&cards), sentence);
}

/// Only an alias holds while a deck is built. `treated_as` also has the names that a card takes on
/// the field or in the Graveyard.
#[test]
fn a_name_that_a_card_is_only_treated_as_shares_no_limit() {
    let mut cards = library();
    cards.add_monster("Mimic", 4).facts.treated_as = strings(&["Lady"]);
    let deck = deck_with(&cards, &[[cards.id("Lady"); 3], [cards.id("Mimic"); 3]].concat());
    assert_eq!(deck.violations(&Format::default(), &cards), []);
}

#[test]
fn a_limit_holds_under_any_artwork_and_for_a_card_that_counts_as_the_listed_one() {
    let cards = library();
    let [lady, sister] = ["Lady", "Sister"].map(|name| cards.id(name));
    let found = |listed, limit, added: &[Passcode]| {
        let format = format_with(ListKind::Limits, &[(listed, limit)]);
        deck_with(&cards, added).violations(&format, &cards)
    };
    let too_many = |card, copies, limit| [Violation::Copies { card, copies, limit }];
    assert_eq!(found(lady, 1, &[lady]), []);
    assert_eq!(found(other_artwork(&cards), 1, &[lady, lady]), too_many(lady, 2, 1));
    assert_eq!(found(lady, 0, &[sister]), too_many(sister, 1, 0));
    assert_eq!(found(sister, 1, &[lady, sister]), too_many(sister, 2, 1));
    assert_eq!(found(lady, 9, &[lady; 4]), too_many(lady, 4, 3), "no list allows a fourth");
}

#[test]
fn a_whitelist_allows_only_its_cards_and_their_near_artworks() {
    let mut cards = library();
    let [lady, sister, homemade] = ["Lady", "Sister", "Homemade"].map(|name| cards.id(name));
    let [near, far] = [9, 10].map(|distance| Passcode(lady.0 + distance));
    cards.named("Lady").artworks = vec![near, far];
    let mut listed = fillers(&cards, 40);
    listed.extend([lady, homemade]);
    let entries: Vec<_> = listed.into_iter().map(|card| (card, 3)).collect();
    let format = format_with(ListKind::Whitelist, &entries);

    let found = |added| deck_with(&cards, &[added]).violations(&format, &cards);
    assert_eq!(found(near), []);
    assert_eq!(found(homemade), [], "a whitelist vouches for an unofficial card");
    assert_eq!(found(far), [Violation::NotListed(lady)]);
    assert_eq!(found(sister), [Violation::NotListed(sister)]);
}

#[test]
fn points_add_up_over_every_copy_against_the_cap() {
    let cards = library();
    let lady = cards.id("Lady");
    let mut format = format_with(ListKind::Points, &[(lady, 50)]);
    let mut deck = deck_with(&cards, &[lady, lady]);
    assert_eq!(format.deck_cost(&deck, &cards), Some(100));
    assert_eq!(deck.violations(&format, &cards), []);

    deck.side.push(cards.id("Sister"));
    assert_eq!(deck.violations(&format, &cards), [Violation::Points { points: 150, cap: 100 }]);
    format.points = 150;
    assert_eq!(deck.violations(&format, &cards), []);
    assert_eq!(format_with(ListKind::Limits, &[(lady, 2)]).deck_cost(&deck, &cards), None);
}

#[test]
fn a_card_must_have_been_released_and_in_the_formats_region() {
    let cards = library();
    let [import, homemade] = ["Import", "Homemade"].map(|name| cards.id(name));
    let found = |region| {
        let mut format = Format::default();
        format.region = region;
        deck_with(&cards, &[import, homemade]).violations(&format, &cards)
    };
    let unofficial = Violation::NotReleased(homemade, None);
    assert_eq!(found(None), [unofficial]);
    assert_eq!(found(Some(Region::Ocg)), [unofficial]);
    let not_in_the_tcg = Violation::NotReleased(import, Some(Region::Tcg));
    assert_eq!(found(Some(Region::Tcg)), [not_in_the_tcg, unofficial]);
}

#[test]
fn adding_puts_a_card_where_it_belongs_and_beside_its_copies() {
    let cards = library();
    let [lady, import, fusion] = ["Lady", "Import", "Fusion"].map(|name| cards.id(name));
    let mut deck = Deck::default();
    for (card, home) in [(lady, Section::Main), (import, Section::Main), (fusion, Section::Extra)] {
        assert_eq!(deck.add(card, 1, false, &cards), Ok(home));
    }
    assert_eq!(deck.add(lady, 2, false, &cards), Ok(Section::Main));
    assert_eq!(deck.add(fusion, 1, true, &cards), Ok(Section::Side));
    let main = vec![lady, lady, lady, import];
    assert_eq!(deck, Deck { main, extra: vec![fusion], side: vec![fusion] });
}

#[test]
fn a_refused_addition_changes_nothing() {
    let cards = library();
    let [lady, sheep] = ["Lady", "Sheep"].map(|name| cards.id(name));
    let full = Deck { main: fillers(&cards, 60), extra: Vec::new(), side: vec![lady; 3] };
    for (card, refusal) in [
        (UNKNOWN, Violation::Unknown(UNKNOWN)),
        (sheep, Violation::Token(sheep)),
        (cards.id("Sister"), Violation::Copies { card: lady, copies: 4, limit: 3 }),
        (cards.id("Import"), Violation::Size { section: Section::Main, cards: 61 }),
    ] {
        let mut deck = full.clone();
        assert_eq!(deck.add(card, 1, false, &cards), Err(refusal));
        assert_eq!(deck, full);
    }
}

#[test]
fn removing_takes_the_very_artwork_first() {
    let cards = library();
    let lady = cards.id("Lady");
    let artwork = other_artwork(&cards);
    let mut deck = Deck { main: vec![artwork, lady, lady], extra: Vec::new(), side: vec![lady] };
    assert_eq!(deck.remove(artwork, 2, &[Section::Main], &cards), 2);
    assert_eq!(deck.main, [lady]);
    assert_eq!(deck.remove(artwork, 9, &[Section::Main], &cards), 1);
    assert_eq!(deck.side, [lady]);
}

#[test]
fn sorting_moves_known_cards_home_and_leaves_the_rest() {
    let cards = library();
    let [lady, fusion] = ["Lady", "Fusion"].map(|name| cards.id(name));
    let mut deck = Deck { main: vec![fusion], extra: vec![UNKNOWN, lady], side: vec![fusion] };
    deck.sort_sections(&cards);
    assert_eq!(deck, Deck { main: vec![lady], extra: vec![fusion, UNKNOWN], side: vec![fusion] });
}

#[test]
fn genesys_bars_links_and_pendulums_from_every_section() {
    let mut cards = library();
    let link = cards.add_extra("Decoder", CardType::Link, 2, &[]).id;
    cards.add_monster("Swing", 4).types.push(CardType::Pendulum);
    let swing = cards.id("Swing");
    let mut deck = deck_with(&cards, &[]);
    deck.extra = vec![link, cards.id("Fusion")];
    deck.side = vec![swing];

    let genesys = format_with(ListKind::Points, &[]);
    let found = deck.violations(&genesys, &cards);
    let barred = Violation::BarredType;
    assert_eq!(found, [barred(link, CardType::Link), barred(swing, CardType::Pendulum)]);
    assert_eq!(found[0].describe(&cards), "Decoder is a Link Monster, which Genesys bars");
    assert_eq!(genesys.limit(cards.named("Swing")), 0);
    assert_eq!(deck.violations(&format_with(ListKind::Limits, &[]), &cards), []);
}

#[test]
fn a_list_is_asked_for_the_decks_passcode_before_the_original() {
    let mut cards = library();
    let lady = cards.id("Lady");
    let old_text = Passcode(lady.0 + 10);
    cards.named("Lady").artworks.push(old_text);
    let found = |entries: &[_], card| {
        deck_with(&cards, &[card]).violations(&format_with(ListKind::Limits, entries), &cards)
    };
    let forbidden = |card| [Violation::Copies { card, copies: 1, limit: 0 }];
    assert_eq!(found(&[(lady, 1), (old_text, 0)], old_text), forbidden(old_text));
    assert_eq!(found(&[(lady, 0), (old_text, 1)], old_text), []);
    assert_eq!(found(&[(lady, 0)], old_text), forbidden(lady));
    assert_eq!(found(&[(old_text, 0)], lady), []);
    assert_eq!(found(&[(UNKNOWN, 0)], UNKNOWN)[1..], forbidden(UNKNOWN));

    let points = format_with(ListKind::Points, &[(lady, 1), (old_text, 20), (UNKNOWN, 300)]);
    let deck = deck_with(&cards, &[lady, old_text, UNKNOWN]);
    assert_eq!(points.deck_cost(&deck, &cards), Some(321));
}

#[test]
fn a_rush_card_filed_under_its_namesake_is_unofficial_and_a_pre_release_passcode_is_not() {
    let mut cards = library();
    let [rush, pre_release] = [160_020_040, 101_305_089].map(Passcode);
    cards.named("Lady").artworks = vec![pre_release, rush];
    let found = |format: &Format, card| deck_with(&cards, &[card]).violations(format, &cards);
    assert_eq!(found(&Format::default(), rush), [Violation::NotReleased(rush, None)]);
    assert_eq!(found(&Format::default(), pre_release), []);

    let lady = cards.id("Lady");
    assert_eq!(found(&format_with(ListKind::Limits, &[(rush, 0)]), lady), []);
    let listed = deck_with(&cards, &[lady]).main.into_iter().map(|card| (card, 3));
    let whitelist = format_with(ListKind::Whitelist, &listed.collect::<Vec<_>>());
    assert_eq!(found(&whitelist, pre_release), []);
}

#[test]
fn a_status_allows_just_the_copies_that_validation_does() {
    let mut cards = library();
    cards.add_monster("Swing", 4).types.push(CardType::Pendulum);
    let listable = [cards.id("Lady"), other_artwork(&cards), cards.id("Sister"), cards.id("Swing")];
    let mut formats = Vec::new();
    for &kind in ListKind::ALL {
        for (listed, number) in listable.iter().flat_map(|&id| (0..=3).map(move |n| (id, n))) {
            for region in [None, Some(Region::Tcg)] {
                let mut format = format_with(kind, &[(listed, number)]);
                format.region = region;
                formats.push(format);
            }
        }
    }
    for format in &formats {
        for card in &cards.0[FILLERS..] {
            for artwork in card.passcodes() {
                let deck = |copies| Deck { side: vec![artwork; copies], ..Deck::default() };
                let is_legal = |copies: &usize| {
                    deck(*copies).violations(format, &cards).iter().all(|it| it.id() == "size")
                };
                let standing = format.artwork_standing(card, artwork);
                let allowed = (1..=4).filter(is_legal).count() as u32;
                assert_eq!(standing.status.copies(), allowed, "{} in {format:?}", card.name);
                assert_eq!(standing.points, format.deck_cost(&deck(1), &cards));
            }
        }
    }
}

#[test]
fn a_card_that_a_whitelist_has_under_an_old_text_stands_by_that() {
    let old_text = Passcode(504_700_001);
    let mut cards = CardList::default();
    cards.add_monster("Veteran", 4).artworks.push(old_text);
    let standing = format_with(ListKind::Whitelist, &[(old_text, 1)]).standing(&cards.0[0]);
    assert_eq!((standing.status, standing.artwork), (Status::Limited, old_text));
    assert_eq!(
        format_with(ListKind::Whitelist, &[]).standing(&cards.0[0]).status,
        Status::Unlisted
    );
}
