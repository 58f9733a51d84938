//! Reports of attacks and duels, and of balancing the gear for them.

pub(crate) mod attack;
pub(crate) mod balance;
pub(crate) mod duel;
pub(crate) mod tune;
