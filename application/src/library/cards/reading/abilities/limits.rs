//! "You can only use each effect of … once per turn."

use oddsmith_domain::card::{Lock, Timing};

use super::draft::Draft;

/// The limits that reach forward, and so are applied once a whole part of a text has been read.
#[derive(Default)]
pub(super) struct Limits {
    /// The abilities from this place on share one use in a turn among all copies.
    pub(super) first_limited: Option<usize>,
    pub(super) is_played_once_per_turn: bool,
    /// The locks that come with each of the limited abilities.
    pub(super) locks: Vec<Lock>,
}

impl Limits {
    /// `is_spent_at_once` says that the card goes to the Graveyard once it has been played.
    pub(super) fn apply(&mut self, drafts: &mut [Draft], is_spent_at_once: bool) {
        let first_limited = self.first_limited.take().unwrap_or(usize::MAX);
        let locks = std::mem::take(&mut self.locks);
        for (place, Draft { ability, .. }) in drafts.iter_mut().enumerate() {
            ability.once_per_turn |= match ability.timing {
                Timing::Played if self.is_played_once_per_turn => true,
                // To put a card on the field is no effect, unless it does something as it comes.
                Timing::Played if !is_spent_at_once && ability.reaches.is_empty() => false,
                Timing::Continuous | Timing::OwnSummon => false,
                _ => place >= first_limited,
            };
            if place >= first_limited && ability.once_per_turn {
                ability.locks.extend(locks.iter().cloned());
            }
        }
    }
}
