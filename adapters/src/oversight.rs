//! The say that a server has over work that no budget counts: reading files, and asking the store.
//!
//! Such work is reached through ports and public functions that take no budget. So a server gives
//! the thread of each request an [`Overseer`], and the code that is about to do the work asks it.
//! On any other thread, as on the command line, everything is allowed.
#![cfg_attr(not(feature = "web"), allow(dead_code, reason = "only a server oversees"))]

use std::cell::RefCell;
use std::rc::Rc;

use oddsmith_application::{Error, Result};
use oddsmith_domain::odds::Cancellation;

#[derive(Clone, Copy)]
pub(crate) enum Work {
    /// Reading a file, which is so far known to have so many rows, and cells or values.
    Reading { rows: usize, cells: usize },
    /// Unpacking a workbook, which has come to so many bytes.
    Unpacking(usize),
    /// Making a workbook of so many cells.
    Packing(usize),
    /// A reading of the store that takes about as long as so many simple tests of every card.
    Passes(usize),
    /// A change to the store.
    Change,
}

pub(crate) trait Overseer {
    /// Refuses the work, or returns once it is this thread's turn to do it.
    fn allow(&self, work: Work) -> Result<()>;

    /// What stops a reading of the store.
    fn cancellation(&self) -> Option<Cancellation>;
}

thread_local! {
    static OVERSEER: RefCell<Option<Rc<dyn Overseer>>> = const { RefCell::new(None) };
}

/// Does `work` on this thread under `overseer`, or under none.
pub(crate) fn under<T>(overseer: Option<Rc<dyn Overseer>>, work: impl FnOnce() -> T) -> T {
    /// Even a panic leaves the thread as it was, since it may live on in a pool.
    struct Restore(Option<Rc<dyn Overseer>>);
    impl Drop for Restore {
        fn drop(&mut self) {
            OVERSEER.set(self.0.take());
        }
    }

    let _restore = Restore(OVERSEER.replace(overseer));
    work()
}

pub(crate) fn allow(work: Work) -> Result<()> {
    OVERSEER.with_borrow(|overseer| overseer.as_ref().map_or(Ok(()), |it| it.allow(work)))
}

/// Asks to go on reading a file, which a refusal names.
pub(crate) fn allow_reading(file: &str, rows: usize, cells: usize) -> Result<()> {
    allow(Work::Reading { rows, cells }).map_err(|error| match error {
        Error::TooLarge(limit) => Error::TooLarge(format!("{file}: {limit}")),
        error => error,
    })
}

pub(crate) fn cancellation() -> Option<Cancellation> {
    OVERSEER.with_borrow(|overseer| overseer.as_ref()?.cancellation())
}
