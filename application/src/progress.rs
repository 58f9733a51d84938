//! The port through which long work reports how far it is.

/// Told how long work is going, from any thread. `()` ignores it.
pub trait Progress: Sync {
    /// Work of `total` units begins.
    fn start(&self, total: u64);
    /// So many more units are done.
    fn advance(&self, units: u64);
}

impl Progress for () {
    fn start(&self, _: u64) {}
    fn advance(&self, _: u64) {}
}
