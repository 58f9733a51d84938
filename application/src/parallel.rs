//! Work shared between the cores, or done in turn where the `parallel` feature is off.
//!
//! Each function gives the same result either way, whatever the number of threads.

#[cfg(feature = "parallel")]
use rayon::prelude::*;

use crate::error::Result;

/// How many threads share the work.
fn threads() -> usize {
    #[cfg(feature = "parallel")]
    return rayon::current_num_threads();
    #[cfg(not(feature = "parallel"))]
    return 1;
}

/// The result of `work` for each index below `count`, in order.
pub(crate) fn map<T: Send>(count: usize, work: impl Fn(usize) -> T + Send + Sync) -> Vec<T> {
    #[cfg(feature = "parallel")]
    let indices = (0..count).into_par_iter();
    #[cfg(not(feature = "parallel"))]
    let indices = 0..count;
    indices.map(work).collect()
}

/// Runs `work` on each chunk of `size` items, with the index of the chunk's first item.
///
/// It fails as the earliest failing chunk does, so that the message is the same on every run.
pub(crate) fn try_each_chunk<T: Send>(
    items: &mut [T],
    size: usize,
    work: impl Fn(usize, &mut [T]) -> Result<()> + Send + Sync,
) -> Result<()> {
    let failure_of = |(number, chunk): (usize, &mut [T])| work(number * size, chunk).err();
    #[cfg(feature = "parallel")]
    let failure = items.par_chunks_mut(size).enumerate().find_map_first(failure_of);
    #[cfg(not(feature = "parallel"))]
    let failure = items.chunks_mut(size).enumerate().find_map(failure_of);
    failure.map_or(Ok(()), Err)
}

/// Runs `work` on one share of `items` for each thread.
pub(crate) fn each_share<T: Send>(items: &mut [T], work: impl Fn(&mut [T]) + Send + Sync) {
    let size = items.len().div_ceil(threads()).max(1);
    #[cfg(feature = "parallel")]
    let shares = items.par_chunks_mut(size);
    #[cfg(not(feature = "parallel"))]
    let shares = items.chunks_mut(size);
    shares.for_each(work);
}
