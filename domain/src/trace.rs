//! Explanations as data.

use alloc::vec::Vec;

/// Receives the steps of a rule as it runs.
///
/// A `Vec` keeps them. `()` never builds them, so an unexplained roll pays nothing.
pub trait Trace<Step> {
    /// Offers the next step.
    fn record(&mut self, step: impl FnOnce() -> Step);
}

impl<Step> Trace<Step> for () {
    #[inline]
    fn record(&mut self, _: impl FnOnce() -> Step) {}
}

impl<Step> Trace<Step> for Vec<Step> {
    fn record(&mut self, step: impl FnOnce() -> Step) {
        self.push(step());
    }
}
