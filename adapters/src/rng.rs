//! The real generator behind the chance ports.

use oddsmith_application::{Error, Result};
use oddsmith_domain::{CritSource, DiceRoller};
use rand::rngs::{ChaCha8Rng, SysRng};
use rand::{Rng, SeedableRng, TryRng};

/// Chance that replays from its seed, in every release.
///
/// The words are ChaCha8's, keyed with the seed's little-endian bytes and then zeros. They are
/// mapped to ranges here, because `rand` does not promise to keep its own mapping.
#[derive(Debug)]
pub struct SeededChance {
    words: ChaCha8Rng,
    seed: u64,
}

impl SeededChance {
    /// The chance that `seed` stands for.
    pub fn new(seed: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        Self { words: ChaCha8Rng::from_seed(key), seed }
    }

    /// Replays `seed`, or else draws one from the system: below 2^53, so that JSON keeps it exact.
    pub fn from_seed_or_system(seed: Option<u64>) -> Result<Self> {
        let drawn = || SysRng.try_next_u64().map(|word| word >> 11);
        let seed = seed.map_or_else(drawn, Ok);
        seed.map(Self::new)
            .map_err(|error| Error::Unavailable(format!("cannot draw a seed: {error}")))
    }

    /// The seed that replays this chance from its start.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Lemire's multiply-and-reject, which has no bias.
    #[inline]
    fn below(&mut self, count: u32) -> u32 {
        loop {
            let product = u64::from(self.words.next_u32()) * u64::from(count);
            let low = product as u32;
            if low >= count || low >= count.wrapping_neg() % count {
                return (product >> 32) as u32;
            }
        }
    }

    #[cold]
    fn up_to(&mut self, most: u64) -> u64 {
        let mask = u64::MAX >> most.leading_zeros();
        loop {
            let word = self.words.next_u64() & mask;
            if word <= most {
                return word;
            }
        }
    }
}

impl CritSource for SeededChance {
    #[inline]
    fn crit(&mut self, low: i64, high: i64) -> i64 {
        low.wrapping_add_unsigned(match high.abs_diff(low) {
            most @ ..0xffff_ffff => self.below(most as u32 + 1).into(),
            most => self.up_to(most),
        })
    }
}

impl DiceRoller for SeededChance {
    #[inline]
    fn roll(&mut self, sides: u32) -> u32 {
        self.below(sides) + 1
    }
}
