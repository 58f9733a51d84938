//! Where a suggested card should go, and in how many copies.

use super::subject::Subject;
use crate::card::{Card, CardType, Scope};
use crate::deck::{Format, MAX_COPIES, Section, home_section};
use crate::learnt::usage::Usage;

/// An archetype's lists speak for a card if so many of them hold it. Else all the lists do.
const FEWEST_LISTS: u32 = 4;

/// What a format still lets a deck take.
pub(super) struct Room<'s, 'a> {
    subject: &'s Subject<'a>,
    format: &'s Format,
    points: u32,
}

impl<'s, 'a> Room<'s, 'a> {
    pub(super) fn new(subject: &'s Subject<'a>, format: &'s Format) -> Self {
        let costs = subject.held.iter().map(|it| format.cost(it.card).saturating_mul(it.copies()));
        Self { subject, format, points: costs.fold(format.points, u32::saturating_sub) }
    }

    /// The most copies of a card that could be added.
    pub(super) fn copies(&self, card: &Card) -> u32 {
        let alike = || self.subject.held.iter().filter(|it| it.card.identity() == card.identity());
        let limits = alike().map(|held| legal_copies(self.format, held.card));
        let shared = limits.fold(legal_copies(self.format, card), u32::min);
        let left = shared.saturating_sub(alike().map(|held| held.copies()).sum());
        let affordable = self.points.checked_div(self.format.cost(card)).unwrap_or(MAX_COPIES);
        self.format.limit(card).min(left).min(affordable)
    }
}

/// The copies that a format's list allows, however many are owned.
pub(super) fn legal_copies(format: &Format, card: &Card) -> u32 {
    let listed = format.banlist.as_ref().map(|list| list.limit(card, card.id).unwrap_or(0));
    listed.unwrap_or(MAX_COPIES).min(MAX_COPIES)
}

/// How the lists that are most like the deck use a card, and their archetype if they have one.
pub(super) fn usage<'a>(subject: &Subject<'a>, card: &Card) -> (Usage, Option<&'a str>) {
    let mut by_theme = subject.themes.iter().map(|it| (it.lists.usage(card), Some(it.name)));
    let telling = by_theme.find(|(usage, _)| usage.lists().lists >= FEWEST_LISTS);
    telling.unwrap_or_else(|| (subject.learnt.usage(card), None))
}

/// The section and the copies that such lists would give a card.
pub(super) fn portion(subject: &Subject<'_>, card: &Card) -> (Section, u32) {
    let (usage, _) = usage(subject, card);
    let (played, sided) = (usage.chance_played(), usage.chance_in(Section::Side));
    let is_sided = sided > played && (played == 0.0 || subject.size(Section::Side) > 0);
    let section = if is_sided { Section::Side } else { home_section(card) };
    (section, usage.usual_copies(section).unwrap_or_else(|| copies_by_text(subject, card)))
}

/// Players want to draw what starts a turn, and can fetch one copy of the rest.
fn copies_by_text(subject: &Subject<'_>, card: &Card) -> u32 {
    let finds = subject.played().any(|held| card.gets_at(held, Scope::Finds).is_some());
    if card.is_extra() || card.is_monster() && card.is(CardType::Normal) {
        1
    } else {
        1 + u32::from(card.facts.playable) + u32::from(finds)
    }
}
