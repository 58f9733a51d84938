//! The chance of training, which is the same each time so that the weights can be made again.

/// Knuth's linear congruential generator of 64 bits, of which the high half is used.
#[derive(Default)]
pub(super) struct Shuffler(u64);

impl Shuffler {
    fn next(&mut self) -> u32 {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> u32::BITS) as u32
    }

    /// A number from 0 to 1.
    pub(super) fn fraction(&mut self) -> f32 {
        self.next() as f32 / u32::MAX as f32
    }

    pub(super) fn below(&mut self, end: usize) -> usize {
        ((u64::from(self.next()) * end as u64) >> u32::BITS) as usize
    }

    pub(super) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in 1..items.len() {
            items.swap(last, self.below(last + 1));
        }
    }
}
