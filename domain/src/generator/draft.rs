//! A deck while it is picked: what it holds, and what it still has room for.

use alloc::vec;
use alloc::vec::Vec;

use super::given::Given;
use super::outlook::Outlook;
use super::pool::{Candidate, Pool};
use super::theme::Theme;
use super::{Origin, Reason};
use crate::card::{CardKind, Lock};
use crate::deck::{Section, Supply};
use crate::strategy::ByRole;

// The largest shares of the Main Deck, as percentages near those of players' decks.
const MOST_MONSTERS: u32 = 60;
/// This is what makes at least 40% of the deck monsters.
const MOST_SPELLS_AND_TRAPS: u32 = 60;
const MOST_TRAPS: u32 = 20;
const MOST_UNPLAYABLE_MONSTERS: u32 = 13;
/// A theme may have more of these two, as some are all Traps or all Tribute monsters.
const MOST_SLOW_CARDS_OF_A_THEME: u32 = 25;
/// A theme that no list vouches for leaves the rest to staples.
const MOST_OF_A_THEME: u32 = 68;
const MOST_MONSTERS_OF_A_THEME: u32 = 50;

/// What may be given up to fill a deck, from the least to the most. No card is ever let in dead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Concession {
    Nothing,
    /// The shares of each kind of card, the usual copies, and that each card suits the deck.
    Shares,
    /// Those, and that each effect has a target and each quoted name a bearer.
    Partners,
}

pub(super) struct Draft<'p, D> {
    pub(super) pool: &'p Pool<'p>,
    pub(super) given: &'p [Given],
    pub(super) themes: &'p [Theme<'p>],
    pub(super) outlook: Outlook<'p>,
    /// The places of each role, which add up to `size`.
    pub(super) quotas: ByRole,
    /// The size that the Main Deck is to have.
    pub(super) size: u32,
    /// The cards of the Main and Extra Decks, in the order in which they were picked.
    pub(super) entries: Vec<Entry>,
    pub(super) side: Vec<Entry>,
    /// Whether the cards of a theme still come in before the deck has what they need.
    pub(super) is_trusting: bool,
    /// What the deck could do when it was last reviewed. Since then it has only gained cards.
    pub(super) supply: Supply<'p>,
    pub(super) picks_since_review: u32,
    /// For each candidate.
    pub(super) standings: Vec<Standing>,
    /// The locks that have hurt the deck, of cards that it keeps all the same.
    pub(super) locks_to_heed: Vec<&'p Lock>,
    pub(super) dice: &'p mut D,
}

/// One card of a draft.
#[derive(Clone)]
pub(super) struct Entry {
    /// Its place in the pool.
    pub(super) place: usize,
    pub(super) copies: u32,
    pub(super) reason: Reason,
    /// The combo on whose turn it was picked.
    pub(super) combo: Option<usize>,
    /// What was given up to let it in.
    pub(super) concession: Concession,
}

/// What has become of a candidate so far.
#[derive(Clone, Copy, Default)]
pub(super) struct Standing {
    /// The most that was given up when it was turned away, if it was since the last review.
    pub(super) refused_at: Option<Concession>,
    pub(super) times_dropped: u8,
    pub(super) searches_for_partners: u8,
}

/// The copies so far of all that is limited.
#[derive(Default)]
pub(super) struct Taken {
    pub(super) roles: ByRole,
    pub(super) main: u32,
    pub(super) extra: u32,
    monsters: u32,
    unplayable_monsters: u32,
    traps: u32,
    of_a_theme: u32,
    points: u32,
}

impl Concession {
    pub(super) const ALL: [Self; 3] = [Self::Nothing, Self::Shares, Self::Partners];
}

impl Entry {
    /// A card for which nothing was given up, on no combo's turn.
    pub(super) fn new(place: usize, copies: u32, reason: Reason) -> Self {
        Self { place, copies, reason, combo: None, concession: Concession::Nothing }
    }

    pub(super) fn is_given(&self) -> bool {
        matches!(self.reason, Reason::Included | Reason::Kept)
    }
}

impl<'p, D> Draft<'p, D> {
    pub(super) fn new(
        pool: &'p Pool<'p>,
        given: &'p [Given],
        themes: &'p [Theme<'p>],
        quotas: ByRole,
        dice: &'p mut D,
    ) -> Self {
        Self {
            pool,
            given,
            themes,
            outlook: Outlook::new(pool, given, themes),
            quotas,
            size: ByRole::KEYS.into_iter().map(|role| quotas[role]).sum(),
            entries: Vec::new(),
            side: Vec::new(),
            is_trusting: true,
            supply: Supply::new([]),
            picks_since_review: 0,
            standings: vec![Standing::default(); pool.candidates.len()],
            locks_to_heed: Vec::new(),
            dice,
        }
    }

    /// Each card of the Main and Extra Decks, with its copies.
    pub(super) fn held(&self) -> impl Iterator<Item = (&'p Candidate<'p>, u32)> + Clone {
        let candidates = &self.pool.candidates;
        self.entries.iter().map(|entry| (&candidates[entry.place], entry.copies))
    }

    pub(super) fn entry(&self, place: usize) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.place == place)
    }

    /// The Main Deck copies that pass `test`.
    pub(super) fn count(&self, test: impl Fn(&Candidate<'_>) -> bool) -> u32 {
        let passing = self.held().filter(|(candidate, _)| !candidate.is_extra && test(candidate));
        passing.map(|(_, copies)| copies).sum()
    }

    /// The copies that the Main Deck still lacks.
    pub(super) fn free_places(&self) -> u32 {
        self.size - self.count(|_| true)
    }

    /// Whether the player chose a card's theme, so that it is played as its lists play it.
    pub(super) fn is_of_chosen_theme(&self, place: usize) -> bool {
        let theme = self.outlook.of(place).theme;
        theme
            .or((!self.themes.is_empty()).then_some(0))
            .is_none_or(|theme| self.themes[theme].origin != Origin::Drawn)
    }

    /// Works out anew what the deck can do. What was turned away may then be asked again.
    pub(super) fn review(&mut self) {
        self.supply = self.present_supply();
        self.picks_since_review = 0;
        self.standings.iter_mut().for_each(|standing| standing.refused_at = None);
    }

    pub(super) fn present_supply(&self) -> Supply<'p> {
        Supply::new(self.held().map(|(candidate, copies)| (candidate.card, copies)))
    }

    pub(super) fn taken(&self) -> Taken {
        let mut taken = Taken::default();
        for Entry { place, copies, .. } in self.entries.iter().chain(&self.side) {
            taken.points += copies * self.pool.candidates[*place].cost;
        }
        for &Entry { place, copies, .. } in &self.entries {
            let candidate = &self.pool.candidates[place];
            if candidate.is_extra {
                taken.extra += copies;
                continue;
            }
            let copies_if = |counts: bool| if counts { copies } else { 0 };
            taken.main += copies;
            taken.roles[candidate.role] += copies;
            taken.monsters += copies_if(candidate.card.is_monster());
            taken.unplayable_monsters += copies_if(is_unplayable_monster(candidate));
            taken.traps += copies_if(candidate.card.kind == CardKind::Trap);
            taken.of_a_theme += copies_if(self.outlook.of(place).is_in_circle);
        }
        taken
    }

    /// The further copies of a card that the Main or the Extra Deck can take.
    pub(super) fn room_for(&self, place: usize, concession: Concession) -> u32 {
        let taken = self.taken();
        self.places_for(place, &taken, concession).min(self.legal_copies(place, &taken))
    }

    /// The places that there are for cards like this one, whatever copies the deck has of it.
    pub(super) fn places_for(&self, place: usize, taken: &Taken, concession: Concession) -> u32 {
        let candidate = &self.pool.candidates[place];
        if candidate.is_extra {
            return *Section::Extra.sizes().end() as u32 - taken.extra;
        }
        let of_role = self.quotas[candidate.role] - taken.roles[candidate.role];
        if of_role == 0 || concession > Concession::Nothing {
            return of_role;
        }
        of_role.min(self.places_within_shares(place, taken))
    }

    /// The further copies of a card that the format allows, in any section. Cards that count as one
    /// another share the strictest of their limits.
    pub(super) fn legal_copies(&self, place: usize, taken: &Taken) -> u32 {
        let candidate = &self.pool.candidates[place];
        let mut limit = candidate.limit;
        let mut held = 0;
        for entry in self.entries.iter().chain(&self.side) {
            let other = &self.pool.candidates[entry.place];
            if other.card.identity() == candidate.card.identity() {
                limit = limit.min(other.limit);
                held += entry.copies;
            }
        }
        let points = self.pool.recipe.format.points - taken.points;
        limit.saturating_sub(held).min(points.checked_div(candidate.cost).unwrap_or(u32::MAX))
    }

    fn places_within_shares(&self, place: usize, taken: &Taken) -> u32 {
        let (candidate, prospect) = (&self.pool.candidates[place], self.outlook.of(place));
        let left = |percent: u32, taken: u32| (self.size * percent / 100).saturating_sub(taken);
        let is_vouched_for = prospect.is_sure || prospect.is_vouched_for();
        let is_of_theme = is_vouched_for || prospect.is_in_circle;

        let of_kind = match candidate.card.kind {
            _ if is_vouched_for && self.is_of_chosen_theme(place) => u32::MAX,
            CardKind::Monster if is_of_theme && !is_vouched_for => {
                left(MOST_MONSTERS_OF_A_THEME, taken.monsters)
            }
            CardKind::Monster => left(MOST_MONSTERS, taken.monsters),
            _ => left(MOST_SPELLS_AND_TRAPS, taken.main - taken.monsters),
        };
        if is_vouched_for {
            return of_kind;
        }
        let most_slow = |usual| if is_of_theme { MOST_SLOW_CARDS_OF_A_THEME } else { usual };
        let of_speed = if is_unplayable_monster(candidate) {
            left(most_slow(MOST_UNPLAYABLE_MONSTERS), taken.unplayable_monsters)
        } else if candidate.card.kind == CardKind::Trap {
            left(most_slow(MOST_TRAPS), taken.traps)
        } else {
            u32::MAX
        };
        let of_theme = if is_of_theme { left(MOST_OF_A_THEME, taken.of_a_theme) } else { u32::MAX };
        of_kind.min(of_speed).min(of_theme)
    }
}

fn is_unplayable_monster(candidate: &Candidate<'_>) -> bool {
    candidate.card.is_monster() && !candidate.is_usable_at_once()
}
