//! Turning many rows into cards. That takes longer than fetching them, so threads share it.

use std::num::NonZero;
use std::panic::resume_unwind;
use std::sync::mpsc::{self, Receiver, TrySendError};
use std::sync::{Mutex, PoisonError};
use std::thread;

use oddsmith_domain::card::Card;
use rusqlite::Rows;

use super::facts::read_card;
use super::sql::text;

/// About a millisecond of work, which is worth a thread.
const BATCH_ROWS: usize = 256;
/// One thread fetches, and cannot keep more than a few others busy.
const MOST_HELPERS: usize = 3;
/// With few batches waiting, their memory is used again. Fresh memory is a third of the time.
const MOST_WAITING: usize = 4;

/// The JSON of some cards, end to end.
#[derive(Default)]
struct Batch {
    json: String,
    ends: Vec<usize>,
}

/// The cards of rows whose one column is `facts`, in batches and in no order.
pub(super) fn cards_of(mut rows: Rows<'_>) -> rusqlite::Result<Vec<Vec<Card>>> {
    let (sender, receiver) = mpsc::sync_channel(MOST_WAITING);
    let receiver = Mutex::new(receiver);
    thread::scope(|scope| {
        let mut helpers = Vec::new();
        let mut decoded = Vec::new();
        for fetched in 0.. {
            let batch = Batch::fetch(&mut rows)?;
            if batch.ends.len() < BATCH_ROWS {
                decoded.push(batch.decode()?);
                break;
            }
            if fetched == 0 {
                let spawn =
                    |_| thread::Builder::new().spawn_scoped(scope, || decode_all(&receiver));
                helpers.extend((0..helpers_wanted()).flat_map(spawn));
            }
            // When the helpers fall behind, or none could be had, this thread takes a turn.
            if let Err(TrySendError::Full(batch)) = sender.try_send(batch) {
                decoded.push(batch.decode()?);
            }
        }
        // The closure owns the sender, so a failure above also lets the helpers end.
        drop(sender);
        decoded.extend(decode_all(&receiver)?);
        for helper in helpers {
            decoded.extend(helper.join().unwrap_or_else(|panic| resume_unwind(panic))?);
        }
        Ok(decoded)
    })
}

fn helpers_wanted() -> usize {
    if cfg!(feature = "parallel") {
        (thread::available_parallelism().map_or(1, NonZero::get) - 1).min(MOST_HELPERS)
    } else {
        0
    }
}

/// Decodes batches until there are no more.
fn decode_all(receiver: &Mutex<Receiver<Batch>>) -> rusqlite::Result<Vec<Vec<Card>>> {
    let next = || receiver.lock().unwrap_or_else(PoisonError::into_inner).recv().ok();
    std::iter::from_fn(next).map(|batch| batch.decode()).collect()
}

impl Batch {
    fn fetch(rows: &mut Rows<'_>) -> rusqlite::Result<Self> {
        let mut batch = Self::default();
        while batch.ends.len() < BATCH_ROWS
            && let Some(row) = rows.next()?
        {
            batch.json.push_str(text(row, 0)?);
            batch.ends.push(batch.json.len());
        }
        Ok(batch)
    }

    fn decode(&self) -> rusqlite::Result<Vec<Card>> {
        let mut cards = Vec::with_capacity(self.ends.len());
        let mut start = 0;
        for &end in &self.ends {
            cards.push(read_card(&self.json[start..end])?);
            start = end;
        }
        Ok(cards)
    }
}
