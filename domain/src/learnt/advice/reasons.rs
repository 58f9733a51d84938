//! Why a card is suggested: what the lists say of it, and what its text has to do with the deck.
//!
//! The ranker's sums would tell a player nothing. These are the plainest facts behind them.

use alloc::string::String;
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::subject::{Subject, Theme};
use super::ties::quotes;
use crate::card::{Card, Closeness, Scope};
use crate::learnt::fit::DOUBT;
use crate::learnt::list::COPIES_OF_AN_ARCHETYPE;
use crate::learnt::usage::Share;

/// Players think in archetypes, so a share of one card's lists has to be this much greater to be
/// the better reason. So has any share to beat that of all the lists.
const CLEARLY_GREATER: f32 = 2.0;
/// Beside a reason from the text, a smaller share of lists is not worth telling.
const NEGLIGIBLE: f32 = 0.05;
/// With fewer lists, an archetype's share tells no more than that of a single card.
const FEWEST_LISTS: u32 = 2;

/// A fact that speaks for a card. A share counts the lists that hold it in any section.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason<'a> {
    /// It is in this share of an archetype's lists.
    InListsOf(&'a str, Share),
    /// It is in this share of the lists that hold a card of the deck.
    InListsWith(&'a Card, Share),
    /// It is in this share of all the lists.
    InLists(Share),
    /// This card of the deck finds it.
    FoundBy(&'a Card),
    /// It finds this card of the deck.
    Finds(&'a Card),
    /// This card of the deck quotes its name.
    NamedBy(&'a Card),
    /// It quotes the name of this card of the deck.
    Names(&'a Card),
    /// It is of an archetype, as so many copies in the Main and Extra Decks are.
    Member(&'a str, u32),
    /// It quotes an archetype that so many copies in the Main and Extra Decks are of.
    Supports(&'a str, u32),
    /// It and a card of the deck both have this as a name or an archetype, or quote it.
    Shares(&'a str, &'a Card),
}

/// One reason or two. `pull` is what each of the deck's cards adds to the card's prediction.
pub(super) fn reasons<'a>(
    subject: &Subject<'a>,
    card: &'a Card,
    pull: impl Fn(usize) -> f32,
) -> Vec<Reason<'a>> {
    let by_text = by_finding(subject, card).or_else(|| by_close_tie(subject, card));
    let (share, by_lists) = by_lists(subject, card, pull);
    if strength(share) >= NEGLIGIBLE {
        [by_lists].into_iter().chain(by_text).collect()
    } else {
        [by_text.or_else(|| by_any_tie(subject, card)).unwrap_or(by_lists)].into()
    }
}

fn by_lists<'a>(
    subject: &Subject<'a>,
    card: &Card,
    pull: impl Fn(usize) -> f32,
) -> (Share, Reason<'a>) {
    let learnt = subject.learnt;
    let of_all = learnt.usage(card).lists();
    let mut best = (of_all, Reason::InLists(of_all));

    let most_copies = subject.themes.first().map_or(1, |theme| theme.copies);
    // A few generic cards of one archetype do not make a deck of it.
    let is_played = |it: &&Theme<'_>| it.copies >= most_copies.min(COPIES_OF_AN_ARCHETYPE);
    let of_theme = |theme: &Theme<'a>| {
        let share = theme.lists.usage(card).lists();
        (strength(share) * theme.copies as f32 / most_copies as f32, theme.name, share)
    };
    let themes = subject
        .themes
        .iter()
        .filter(is_played)
        .rev()
        .map(of_theme)
        .filter(|it| it.2.lists >= FEWEST_LISTS);
    if let Some((_, name, share)) = themes.max_by(|one, other| one.0.total_cmp(&other.0))
        && CLEARLY_GREATER * strength(share) > strength(of_all)
    {
        best = (share, Reason::InListsOf(name, share));
    }

    let partners = subject.held.iter().enumerate().map(|(place, held)| {
        let share = learnt.together(card, held.card);
        (pull(place) * strength(share), held.card, share)
    });
    if let Some((_, partner, share)) = partners.max_by(|one, other| one.0.total_cmp(&other.0))
        && strength(share) > CLEARLY_GREATER * strength(best.0)
    {
        best = (share, Reason::InListsWith(partner, share));
    }
    best
}

fn strength(share: Share) -> f32 {
    share.lists as f32 / (share.of as f32 + DOUBT)
}

/// The closest way in which the card finds one of the deck's, or is found by one.
pub(super) fn by_finding<'a>(subject: &Subject<'a>, card: &'a Card) -> Option<Reason<'a>> {
    let mut ways = Vec::new();
    for held in subject.held.iter().filter(|held| held.played > 0 && held.card.id != card.id) {
        let copies = Reverse(held.played);
        if let Some(closeness) = card.gets_at(held.card, Scope::Finds) {
            ways.push((closeness, copies, Reason::Finds(held.card)));
        }
        if let Some(closeness) = held.card.gets_at(card, Scope::Finds) {
            ways.push((closeness, copies, Reason::FoundBy(held.card)));
        }
    }
    ways.retain(|&(closeness, ..)| closeness < Closeness::Loose);
    ways.into_iter().min_by_key(|&(closeness, copies, _)| (closeness, copies)).map(|way| way.2)
}

/// A card's very name in the other's text, or an archetype that the deck is built on.
fn by_close_tie<'a>(subject: &Subject<'a>, card: &'a Card) -> Option<Reason<'a>> {
    let named_by = subject.played().find(|held| quotes(held, &card.name)).map(Reason::NamedBy);
    named_by
        .or_else(|| subject.played().find(|held| quotes(card, &held.name)).map(Reason::Names))
        .or_else(|| by_archetype(subject, card, COPIES_OF_AN_ARCHETYPE))
}

/// Whatever name brought the card onto the shortlist.
fn by_any_tie<'a>(subject: &Subject<'a>, card: &'a Card) -> Option<Reason<'a>> {
    let names = subject.names_of(card);
    let shared = |held: &'a Card| {
        let name = *subject.names_of(held).intersection(&names).next()?;
        Some(Reason::Shares(name, held))
    };
    by_archetype(subject, card, 1).or_else(|| subject.held.iter().find_map(|it| shared(it.card)))
}

/// An archetype that the card is of, or else quotes, if the deck plays at least so many of it.
fn by_archetype<'a>(subject: &Subject<'a>, card: &'a Card, fewest: u32) -> Option<Reason<'a>> {
    let most_played = |names: Vec<&'a str>| {
        let members = names.into_iter().map(|name| (subject.answers(name).members, name));
        members.max().filter(|&(copies, _)| copies >= fewest)
    };
    if let Some((copies, name)) = most_played(subject.archetypes_of(card).collect()) {
        return Some(Reason::Member(name, copies));
    }
    let (copies, name) = most_played(card.facts.mentions.iter().map(String::as_str).collect())?;
    Some(Reason::Supports(name, copies))
}
