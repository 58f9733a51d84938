//! What to take out of a deck.

use alloc::vec::Vec;

use super::portion::{legal_copies, usage};
use super::reasons::by_finding;
use super::subject::{Held, Subject};
use crate::card::Card;
use crate::deck::{Finding, FindingKind, Format, MAX_COPIES, Section, Supply, home_section};
use crate::learnt::list::COPIES_OF_AN_ARCHETYPE;
use crate::learnt::usage::Share;
use crate::strategy::HAND_TRAP;

/// It takes so many lists to say that something is not done.
const FEWEST_LISTS: u32 = 10;
/// A number of copies is too many if nine in ten of the lists that play the card have fewer.
const NEARLY_ALL: (u32, u32) = (9, 10);
/// A card that the deck's other cards predict better than this is at home in it.
const AT_HOME: f32 = 0.05;

/// Copies of a card that the deck would be better without.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cut<'a> {
    /// The card.
    pub card: &'a Card,
    /// Where they are.
    pub section: Section,
    /// How many.
    pub copies: u32,
    /// Why.
    pub fault: Fault<'a>,
}

/// What speaks against some copies, from the gravest down.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's text explains its fields")]
pub enum Fault<'a> {
    /// The format allows only so many, with those of the cards that count as it.
    OverLimit(u32),
    /// The card is dead, or its lock hurts.
    Found(Finding<'a>),
    /// At most one of the `lists` of the deck's `archetype` holds it, and nothing else ties it to
    /// the deck.
    Unplayed { archetype: &'a str, lists: u32 },
    /// This `share` of the lists that play it, of an `archetype` or of any, have at most `enough`.
    Surplus { archetype: Option<&'a str>, enough: u32, share: Share },
}

/// The cuts, the gravest first. `prediction` is that of each of the deck's cards from the others,
/// and `coming` are the best suggestions.
pub(super) fn cuts<'a>(
    subject: &Subject<'a>,
    format: &Format,
    coming: &[(&'a Card, u32)],
    prediction: impl Fn(usize) -> f32,
) -> Vec<Cut<'a>> {
    let mut cuts = over_limit(subject, format);
    let mut played = Vec::from_iter(subject.held.iter().enumerate().filter(|it| it.1.played > 0));
    played.sort_by(|one, other| prediction(one.0).total_cmp(&prediction(other.0)));
    let mut add = |held: &Held<'a>, kept: u32, fault| {
        let (card, section) = (held.card, home_section(held.card));
        let is_same = |cut: &&Cut<'_>| cut.card.id == card.id && cut.section == section;
        let gone: u32 = cuts.iter().filter(is_same).map(|cut| cut.copies).sum();
        let copies = held.played.saturating_sub(kept + gone);
        if copies > 0 {
            cuts.push(Cut { card, section, copies, fault });
        }
    };
    for finding in lasting_faults(subject, coming) {
        let held = played.iter().find(|(_, held)| held.card.id == finding.card().id);
        held.into_iter().for_each(|(_, held)| add(held, 0, Fault::Found(finding.clone())));
    }
    for (_, held) in played.iter().filter(|&&(place, _)| prediction(place) < AT_HOME) {
        unplayed(subject, held.card).into_iter().for_each(|fault| add(held, 0, fault));
    }
    for (_, held) in &played {
        surplus(subject, held.card).into_iter().for_each(|(kept, fault)| add(held, kept, fault));
    }
    cuts
}

/// The dead cards and the harmful locks. A card is not given up if the Side Deck would bring it to
/// life, or the suggestions would while there is room for them.
fn lasting_faults<'a>(subject: &Subject<'a>, coming: &[(&'a Card, u32)]) -> Vec<Finding<'a>> {
    let has_room = (subject.size(Section::Main) as usize) < *Section::Main.sizes().start();
    let held = subject.held.iter().map(|held| (held.card, held.copies()));
    let later = Supply::new(held.chain(coming.iter().copied().filter(|_| has_room)));
    let mut findings = subject.supply.findings();
    findings
        .retain(|it| it.is_grave() && (it.kind() != FindingKind::Dead || later.is_dead(it.card())));
    findings
}

/// The copies that the format does not allow. Those of the Side Deck go first.
fn over_limit<'a>(subject: &Subject<'a>, format: &Format) -> Vec<Cut<'a>> {
    let mut whoever_owns = format.clone();
    whoever_owns.owned = None;
    let mut cuts: Vec<Cut<'a>> = Vec::new();
    for held in &subject.held {
        let card = held.card;
        let is_alike = |other: &Card| other.identity() == card.identity();
        let alike = || subject.held.iter().filter(|other| is_alike(other.card));
        let limits = alike().map(|it| legal_copies(format, it.card)).filter(|&limit| limit > 0);
        let limit = limits.fold(whoever_owns.limit(card), u32::min);
        let gone: u32 = cuts.iter().filter(|cut| is_alike(cut.card)).map(|cut| cut.copies).sum();
        let mut excess = alike().map(Held::copies).sum::<u32>().saturating_sub(limit + gone);
        for (section, there) in [(Section::Side, held.sided), (home_section(card), held.played)] {
            let copies = excess.min(there);
            excess -= copies;
            if copies > 0 {
                cuts.push(Cut { card, section, copies, fault: Fault::OverLimit(limit) });
            }
        }
    }
    cuts
}

fn unplayed<'a>(subject: &Subject<'a>, card: &'a Card) -> Option<Fault<'a>> {
    // Any deck may play these, and each player picks others.
    if card.is_extra() || card.has_effect(HAND_TRAP) {
        return None;
    }
    let theme = subject.themes.first().filter(|theme| theme.copies >= COPIES_OF_AN_ARCHETYPE)?;
    let lists = theme.lists.lists();
    // The shipped tally leaves out what one list of an archetype plays, so "none" is "at most one".
    let is_held = subject.themes.iter().any(|theme| theme.lists.usage(card).lists().lists > 0);
    // A card that is newer than the lists is in none, and only its text can speak for it.
    let is_tied = subject.names_of(card).into_iter().any(|name| subject.answers(name).cards > 1);
    (lists >= FEWEST_LISTS && !is_held && !is_tied && by_finding(subject, card).is_none())
        .then_some(Fault::Unplayed { archetype: theme.name, lists })
}

/// The most copies of a card that nearly all lists have, if that is not the most there can be.
fn surplus<'a>(subject: &Subject<'a>, card: &Card) -> Option<(u32, Fault<'a>)> {
    let (usage, archetype) = usage(subject, card);
    let weights = usage.copies(home_section(card));
    let all: u32 = weights.iter().sum();
    let is_enough = |&copies: &u32| {
        weights[..copies as usize].iter().sum::<u32>() * NEARLY_ALL.1 >= all * NEARLY_ALL.0
    };
    let enough = (1..MAX_COPIES).find(is_enough)?;
    let share = usage.playing_at_most(enough);
    (share.of >= FEWEST_LISTS).then_some((enough, Fault::Surplus { archetype, enough, share }))
}
