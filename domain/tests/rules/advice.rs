//! Suggestions and cuts, on made-up lists whose every figure can be counted by eye.

use oddsmith_domain::card::{CardKind, CardType, Material, Need};
use oddsmith_domain::deck::{Banlist, Collection, Deck, FindingKind, Format, ListKind, Section};
use oddsmith_domain::learnt::{Advice, Adviser, Fault, Learnt, List, Ranker, Reason};

use crate::cards::{CardList, strings};
use crate::learnt::{alphabet, card, deck, learnt};

/// Twelve Dragon lists, which all have one `c` and side two `d`, and twelve others with `h` and `i`.
/// Cards of their own keep any two from being near copies.
fn world() -> (CardList, Vec<String>) {
    let mut cards = alphabet();
    let mut own = ('α'..='ω').chain('а'..='я');
    let mut lists = Vec::new();
    for shared in [["aaabbbc/dd"; 12], ["hhhiij"; 12]].concat() {
        let letters: String = own.by_ref().take(2).collect();
        for letter in letters.chars() {
            cards.add(&letter.to_string(), CardKind::Monster);
        }
        lists.push(letters + shared);
    }
    (cards, lists)
}

fn taught(cards: &CardList, lists: &[String], own: &[&str]) -> Learnt {
    learnt(cards, &Vec::from_iter(lists.iter().map(String::as_str)), own)
}

fn added(advice: &Advice<'_>) -> Vec<String> {
    let words = advice.suggestions.iter().map(|it| (it.copies, &it.card.name, it.section.id()));
    words.map(|(copies, name, section)| format!("{copies} {name} {section}")).collect()
}

fn cut(advice: &Advice<'_>) -> Vec<String> {
    let words = advice.cuts.iter().map(|it| (it.copies, &it.card.name, it.section.id()));
    words.map(|(copies, name, section)| format!("{copies} {name} {section}")).collect()
}

fn sorted(mut words: Vec<String>) -> Vec<String> {
    words.sort();
    words
}

fn held_to(kind: ListKind, cards: &CardList, entries: &[(&str, u32)]) -> Format {
    let mut list = Banlist::new("Club", kind);
    list.entries.extend(entries.iter().map(|&(name, number)| (cards.id(name), number)));
    let mut format = Format::default();
    format.banlist = Some(list);
    format
}

#[test]
fn a_deck_gets_what_lists_like_it_play_as_they_play_it() {
    let (cards, lists) = world();
    let learnt = taught(&cards, &lists, &[]);
    let adviser = Adviser::new(&learnt, &cards);
    let advice = adviser.advise(&deck(&cards, "aaa/z"), &Format::default(), 3);
    assert_eq!(sorted(added(&advice)), ["1 c main", "2 d side", "3 b main"]);
    for suggestion in &advice.suggestions {
        let Reason::InListsOf("Dragon", share) = suggestion.reasons[0] else { panic!() };
        assert_eq!((share.lists, share.of), (12, 12));
    }
    let advice = adviser.advise(&deck(&cards, "hj"), &Format::default(), 1);
    assert_eq!(added(&advice), ["2 i main"]);
}

#[test]
fn an_empty_deck_gets_the_most_played_cards() {
    let cards = alphabet();
    let learnt = learnt(&cards, &["mnoc", "mnpd", "mnqe", "morf", "mstg"], &[]);
    let adviser = Adviser::new(&learnt, &cards);
    let advice = adviser.advise(&Deck::default(), &Format::default(), 20);
    assert_eq!(added(&advice), ["1 m main", "1 n main", "1 o main"]);
}

#[test]
fn a_players_list_counts_at_once() {
    let (cards, lists) = world();
    let learnt = taught(&cards, &lists, &["uuvvv"]);
    let adviser = Adviser::new(&learnt, &cards);
    assert_eq!(added(&adviser.advise(&deck(&cards, "u"), &Format::default(), 1)), ["3 v main"]);
}

#[test]
fn an_archetype_that_no_list_or_file_knows_is_found_by_its_quoted_name() {
    let (mut cards, lists) = world();
    cards.add_monster("Newt Scout", 4).facts.mentions = strings(&["Newt"]);
    cards.add_monster("Elder Newt", 4);
    cards.add("Pond", CardKind::Spell).facts.mentions = strings(&["Newt"]);
    cards.add_monster("Newton", 4);
    let learnt = taught(&cards, &lists, &[]);
    let adviser = Adviser::new(&learnt, &cards);
    let newts = Deck { main: vec![cards.id("Newt Scout"); 3], ..Deck::default() };
    let advice = adviser.advise(&newts, &Format::default(), 20);
    let reasons = |name: &str| {
        let place = advice.suggestions.iter().position(|it| it.card.name == name)?;
        Some((place < 2, &advice.suggestions[place].reasons[..]))
    };
    assert_eq!(reasons("Elder Newt"), Some((true, &[Reason::Member("Newt", 3)][..])));
    assert_eq!(reasons("Pond"), Some((true, &[Reason::Supports("Newt", 3)][..])));
    assert_eq!(reasons("Newton"), None);
}

#[test]
fn suggestions_keep_to_the_list_the_points_and_the_collection() {
    let (mut cards, lists) = world();
    cards.named("z").alias = Some(cards.id("b"));
    let learnt = taught(&cards, &lists, &[]);
    let adviser = Adviser::new(&learnt, &cards);
    let dragons = |letters, format: &Format| {
        let mut added = added(&adviser.advise(&deck(&cards, letters), format, 20));
        added.retain(|words| words.contains(" b ") || words.contains(" c "));
        sorted(added)
    };
    let limits = held_to(ListKind::Limits, &cards, &[("b", 2), ("c", 0)]);
    assert_eq!(dragons("aaa", &limits), ["2 b main"]);
    assert_eq!(dragons("aaaz", &limits), ["1 b main"]);
    let points = held_to(ListKind::Points, &cards, &[("a", 20), ("b", 15), ("c", 41)]);
    assert_eq!(dragons("aaa", &points), ["2 b main"]);
    let mut owned = Format::default();
    owned.owned = Some(Collection::from_iter([(cards.id("b"), 1)]));
    assert_eq!(dragons("aaa", &owned), ["1 b main"]);
    assert_eq!(adviser.advise(&deck(&cards, "aaa"), &owned, 20).cuts, []);
}

#[test]
fn a_dead_card_is_cut_and_is_suggested_only_behind_the_rest() {
    let mut cards = alphabet();
    cards.named("y").types.push(CardType::Link);
    cards.named("y").level = Some(1);
    cards.named("y").facts.materials = vec![Material::new(1, vec![Need::Name("w".into())])];
    let learnt = learnt(&cards, &["mywc", "myd", "myef", "gwhi"], &[]);
    let adviser = Adviser::new(&learnt, &cards);
    let advice = adviser.advise(&deck(&cards, "m"), &Format::default(), 20);
    assert_eq!(added(&advice), ["1 w main", "1 y extra"]);
    assert!(advice.suggestions[0].dead.is_none() && advice.suggestions[1].dead.is_some());

    // The suggestion of `w` saves it, unless there is no room for that.
    assert_eq!(adviser.advise(&deck(&cards, "myy"), &Format::default(), 20).cuts, []);
    let full = |side| deck(&cards, &format!("yy{}/{side}", "cdefghijklmnop".repeat(3)));
    assert_eq!(adviser.advise(&full("w"), &Format::default(), 20).cuts, []);
    let advice = adviser.advise(&full(""), &Format::default(), 20);
    assert_eq!(cut(&advice), ["2 y extra"]);
    assert!(matches!(&advice.cuts[0].fault, Fault::Found(it) if it.kind() == FindingKind::Dead));
}

#[test]
fn strangers_and_surplus_copies_are_cut_and_new_support_is_not() {
    let (mut cards, lists) = world();
    cards.named("n").facts.mentions = strings(&["Dragon"]);
    let learnt = taught(&cards, &lists, &[]);
    let adviser = Adviser::new(&learnt, &cards);
    let advice = adviser.advise(&deck(&cards, "aaabbbcccnnhh"), &Format::default(), 20);
    assert_eq!(cut(&advice), ["2 h main", "2 c main"]);
    assert_eq!(advice.cuts[0].fault, Fault::Unplayed { archetype: "Dragon", lists: 12 });
    let Fault::Surplus { enough: 1, share, .. } = advice.cuts[1].fault else { panic!() };
    assert_eq!((share.lists, share.of), (12, 12));
}

#[test]
fn copies_over_a_limit_are_cut_once_and_from_the_side_deck_first() {
    let (cards, lists) = world();
    let learnt = taught(&cards, &lists, &[]);
    let adviser = Adviser::new(&learnt, &cards);
    let format = held_to(ListKind::Limits, &cards, &[("b", 1), ("c", 0)]);
    let advice = adviser.advise(&deck(&cards, "aaabbccc/b"), &format, 20);
    assert_eq!(cut(&advice), ["1 b side", "1 b main", "3 c main"]);
    assert_eq!((advice.cuts[0].section, advice.cuts[0].card), (Section::Side, card(&cards, 'b')));
}

#[test]
fn training_gives_the_same_finite_weights_each_time() {
    let (cards, lists) = world();
    let lists = Vec::from_iter(lists.iter().map(|it| List::new(&deck(&cards, it), &cards)));
    let bytes = Ranker::train(&lists, &cards).to_bytes();
    assert_eq!(bytes, Ranker::train(&lists, &cards).to_bytes());
    assert_eq!(bytes.len(), Ranker::shipped().to_bytes().len());
    assert!(bytes.as_chunks().0.iter().all(|&weight| f32::from_le_bytes(weight).is_finite()));
}
