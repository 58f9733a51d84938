//! What may be wrong with a card in a draft, and what the draft puts up with.

use super::Reason;
use super::draft::{Concession, Draft, Entry};
use super::{guess, outlook};
use crate::card::{Card, CardType, Closeness, Lock, Material, Need, Scope};
use crate::deck::{Finding, Lack, Supply};

/// While the members of a theme are at most this percentage of the Main Deck, each is needed, even
/// one with an effect that has no target.
const SHARE_OF_A_SMALL_THEME: u32 = 35;

/// A companion that lists mostly keep in the Side Deck is not missed.
const MOSTLY: f32 = 0.5;

/// What is wrong with a card, from the gravest down.
#[derive(Clone, Copy)]
pub(super) enum Flaw<'p> {
    Dead(Lack<'p>),
    Lock(&'p Lock),
    /// One of its effects can never be used.
    NoTarget(Lack<'p>),
    /// Real lists hardly ever play it without this card, which the deck lacks.
    Unaccompanied(&'p Card),
    /// It quotes names, and no other card of the deck has any of them.
    Stranded,
    /// It is a monster that is only good for other cards to use, and none does.
    Idle,
}

impl Flaw<'_> {
    /// Whether no deck may have it, unless the player gave the card.
    pub(super) fn is_grave(self) -> bool {
        matches!(self, Self::Dead(_) | Self::Lock(_))
    }
}

/// Whether `card` quotes the name or an archetype of `other`.
pub(super) fn names(card: &Card, other: &Card) -> bool {
    card.facts.mentions.iter().any(|quote| other.belongs_to(quote))
}

impl<'p, D> Draft<'p, D> {
    /// The gravest flaw of a card, in the deck or if it were added.
    pub(super) fn flaw(&self, place: usize, supply: &Supply<'p>) -> Option<Flaw<'p>> {
        match supply.findings_on(self.pool.card(place)).into_iter().min_by_key(Finding::kind) {
            Some(Finding::Dead { lack, .. }) => Some(Flaw::Dead(lack)),
            Some(Finding::Lock { lock, .. }) => Some(Flaw::Lock(lock)),
            Some(Finding::NoTarget { lack, .. }) => Some(Flaw::NoTarget(lack)),
            _ if self.lacks_named_material(place) => Some(Flaw::NoTarget(Lack::Materials)),
            _ if self.is_stranded(place) => Some(Flaw::Stranded),
            _ if self.is_idle(place) => Some(Flaw::Idle),
            _ => self.missing_companion(place).map(Flaw::Unaccompanied),
        }
    }

    pub(super) fn tolerates(&self, entry: &Entry, flaw: Flaw<'_>) -> bool {
        let prospect = self.outlook.of(entry.place);
        let is_chosen = self.is_of_chosen_theme(entry.place);
        match flaw {
            _ if entry.is_given() => true,
            _ if flaw.is_grave() => false,
            _ if entry.concession == Concession::Partners => true,
            _ if prospect.is_core && is_chosen => true,
            _ if self.is_needed_partner(entry) => true,
            Flaw::Idle if entry.concession == Concession::Shares || prospect.is_sure => true,
            _ => is_chosen && prospect.is_member && self.has_few_members(entry.place),
        }
    }

    /// A card that real lists play may quote its own archetype only to limit its use.
    pub(super) fn is_stranded(&self, place: usize) -> bool {
        let candidate = &self.pool.candidates[place];
        let card = candidate.card;
        let is_answered = card.facts.mentions.is_empty()
            || self.others(card).any(|other| names(card, other))
            || candidate.lists > 0 && !self.outlook.of(place).is_in_circle && names(card, card);
        !is_answered
    }

    /// The check of a deck lets any stand-in do for a named material. A player wants the monster.
    fn lacks_named_material(&self, place: usize) -> bool {
        let card = self.pool.card(place);
        let is_missing = |material: &Material| {
            let fitting = self.held().filter(|(other, _)| material.accepts(other.card));
            material.needs.iter().any(|need| matches!(need, Need::Name(_)))
                && fitting.map(|(_, copies)| copies).sum::<u32>() < material.count.into()
        };
        !self.outlook.of(place).is_vouched_for() && card.facts.materials.iter().any(is_missing)
    }

    /// An engine that the theme borrows comes whole or not at all, as far as the pool has it.
    fn missing_companion(&self, place: usize) -> Option<&'p Card> {
        let prospect = self.outlook.of(place);
        if prospect.is_sure || prospect.is_in_circle {
            return None;
        }
        let companions = self.pool.learnt.companions(self.pool.card(place)).into_iter();
        let mut places = companions.filter_map(|passcode| self.pool.place_of(passcode));
        let is_missing = |&other: &usize| {
            self.entry(other).is_none()
                && outlook::share_played(self.pool, self.pool.card(other)) > MOSTLY
        };
        places.find(is_missing).map(|other| self.pool.card(other))
    }

    fn is_idle(&self, place: usize) -> bool {
        let candidate = &self.pool.candidates[place];
        let card = candidate.card;

        let is_worth_drawing = candidate.is_usable_at_once() && !card.is(CardType::Normal)
            || guess::acts_from_hand(card)
            || guess::acts_in_graveyard(card);
        if !card.is_monster() || candidate.is_extra || is_worth_drawing {
            return false;
        }
        let uses_it = |other: &Card| {
            let mut materials = other.facts.materials.iter();
            names(other, card)
                || other.gets_at(card, Scope::Reaches).is_some_and(|it| it <= Closeness::Traits)
                || materials.any(|it| it.needs.iter().any(Need::is_by_name) && it.accepts(card))
        };
        // A monster that old lists Tribute for has effects of its own.
        let is_played_for_itself =
            self.outlook.of(place).is_vouched_for() && !card.is(CardType::Normal);
        !is_played_for_itself && !self.others(card).any(uses_it)
    }

    /// The other cards of the deck. A namesake does not count.
    pub(super) fn others(&self, card: &Card) -> impl Iterator<Item = &'p Card> {
        self.held().map(|(candidate, _)| candidate.card).filter(|other| other.name != card.name)
    }

    fn is_needed_partner(&self, entry: &Entry) -> bool {
        let Reason::Partner(needy) = entry.reason else { return false };
        self.held().any(|(candidate, _)| candidate.card.id == needy)
    }

    /// Whether a theme that rests on text would be too small without this member.
    fn has_few_members(&self, place: usize) -> bool {
        let prospect = self.outlook.of(place);
        let is_fellow = |entry: &&Entry| {
            let other = self.outlook.of(entry.place);
            let is_main = !self.pool.candidates[entry.place].is_extra;
            is_main && other.is_member && other.theme == prospect.theme && entry.place != place
        };
        let copies: u32 = self.entries.iter().filter(is_fellow).map(|entry| entry.copies).sum();
        let share = SHARE_OF_A_SMALL_THEME / self.themes.len().max(1) as u32;
        prospect.rests_on_text() && copies * 100 <= share * self.size
    }
}
