//! The limits on an expression, which [`Expression`](super::Expression) publishes and explains.

pub(super) const MAX_DICE: u32 = 1_000_000;
pub(super) const MAX_SIDES: u32 = 1_000_000_000;
pub(super) const MAX_NESTING: usize = 100;
pub(super) const MAX_MODIFIERS: usize = 16;
