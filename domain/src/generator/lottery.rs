//! Drawing by weight.

use alloc::vec::Vec;

use crate::DiceRoller;

/// The die of a draw. Its faces are spread evenly over the total of the weights, so a draw takes
/// one roll whatever that total is.
const DIE: u32 = 1 << 29;

/// Things to draw, each as likely as its weight, and each at most once.
pub(super) struct Lottery<T>(Vec<(T, f32)>);

impl<T> Lottery<T> {
    /// Think of the weights laid end to end. One roll picks a point along them, and the thing on
    /// whose weight that point falls is drawn. The last one left takes no roll.
    pub(super) fn draw(&mut self, dice: &mut impl DiceRoller) -> Option<T> {
        if self.0.len() <= 1 {
            return self.0.pop().map(|(only, _)| only);
        }
        let total: f64 = self.0.iter().map(|&(_, weight)| f64::from(weight)).sum();
        let mut point = total * f64::from(dice.roll(DIE) - 1) / f64::from(DIE);
        let drawn = self.0.iter().position(|&(_, weight)| {
            point -= f64::from(weight);
            point < 0.0
        });
        Some(self.0.swap_remove(drawn.unwrap_or(0)).0)
    }
}

/// What has no weight is left out.
impl<T> FromIterator<(T, f32)> for Lottery<T> {
    fn from_iter<I: IntoIterator<Item = (T, f32)>>(weighted: I) -> Self {
        Self(weighted.into_iter().filter(|&(_, weight)| weight > 0.0).collect())
    }
}
