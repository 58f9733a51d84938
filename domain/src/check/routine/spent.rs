//! What a round has only once, and how much of it the attacks so far have used.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use crate::check::{Knack, Landing, Modifier, Strike};

#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Spent<'a> {
    has_hit: bool,
    has_turned_a_miss: bool,
    /// How many hits each rider has added to, by its origin.
    riders: BTreeMap<&'a str, usize>,
}

/// Whether what one of these attacks does depends on those before it.
pub(super) fn has_anything_to_spend(strike: &Strike) -> bool {
    !strike.first_hit.is_empty() || !strike.riders.is_empty() || turns_a_miss(strike)
}

fn turns_a_miss(strike: &Strike) -> bool {
    strike.check.knacks().recourse() == Some(Knack::TurnFailure)
}

impl<'a> Spent<'a> {
    /// How the next attack lands, if its roll is `as_rolled`.
    pub(super) fn landing(&self, strike: &Strike, as_rolled: Landing) -> Landing {
        let is_turned =
            as_rolled == Landing::Miss && !self.has_turned_a_miss && turns_a_miss(strike);
        if is_turned { Landing::Hit } else { as_rolled }
    }

    /// The parts of the damage of the next attack, if it lands so.
    pub(super) fn parts(&self, strike: &Strike, landing: Landing) -> Vec<Modifier> {
        if landing == Landing::Miss {
            return Vec::new();
        }
        let is_critical = landing == Landing::Critical;
        let part = |part: &Modifier, is_doubled: bool| match is_critical && is_doubled {
            true => Modifier { amount: part.amount.doubled(), ..part.clone() },
            false => part.clone(),
        };
        let first_hit = strike.first_hit.iter().filter(|_| !self.has_hit);
        let mut parts: Vec<_> =
            strike.damage.iter().chain(first_hit).map(|it| part(it, true)).collect();
        for rider in &strike.riders {
            let Some(hit) = rider.hits.get(self.hits_of(&rider.origin)) else { continue };
            match parts.first_mut().filter(|_| rider.replaces_first_part) {
                Some(first) => *first = part(hit, rider.is_doubled),
                None => parts.push(part(hit, rider.is_doubled)),
            }
        }
        parts.extend(strike.on_critical.iter().filter(|_| is_critical).cloned());
        parts
    }

    /// After the next attack, if its roll is `as_rolled`.
    pub(super) fn after(&self, strike: &'a Strike, as_rolled: Landing) -> Self {
        let mut after = self.clone();
        let landing = self.landing(strike, as_rolled);
        after.has_turned_a_miss |= landing != as_rolled;
        if landing != Landing::Miss {
            after.has_hit = true;
            for rider in
                strike.riders.iter().filter(|rider| self.hits_of(&rider.origin) < rider.hits.len())
            {
                after.riders.insert(&rider.origin, self.hits_of(&rider.origin) + 1);
            }
        }
        after
    }

    fn hits_of(&self, origin: &str) -> usize {
        self.riders.get(origin).copied().unwrap_or(0)
    }
}
