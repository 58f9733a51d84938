//! Turning many rows into cards. That takes longer than fetching them, so threads share it.

use std::num::NonZero;
use std::sync::mpsc::{self, Receiver};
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

/// The JSON of some cards, end to end.
#[derive(Default)]
struct Batch {
    json: String,
    ends: Vec<usize>,
}

/// The cards of rows whose one column is `facts`, in no order.
pub(super) fn cards_of(mut rows: Rows<'_>) -> rusqlite::Result<Vec<Card>> {
    let (sender, receiver) = mpsc::channel();
    let receiver = Mutex::new(receiver);
    let mut batches = thread::scope(|scope| -> rusqlite::Result<_> {
        let wanted = helpers_wanted();
        let mut helpers = Vec::new();
        loop {
            let batch = Batch::fetch(&mut rows)?;
            let is_last = batch.ends.len() < BATCH_ROWS;
            sender.send(batch).expect("the receiver outlives the scope");
            if is_last {
                break;
            }
            if helpers.len() < wanted {
                // If no thread can be had, this one does the work.
                let helper = thread::Builder::new().spawn_scoped(scope, || decode_all(&receiver));
                helpers.extend(helper.ok());
            }
        }
        // The closure owns the sender, so a failure above also lets the helpers end.
        drop(sender);
        let mut batches = decode_all(&receiver)?;
        for helper in helpers {
            batches.extend(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?);
        }
        Ok(batches)
    })?;
    // In order of passcode they need no more sorting, which would move every card many times.
    batches.sort_by_key(|cards| cards.first().map(|card| card.id));
    let mut cards = Vec::with_capacity(batches.iter().map(Vec::len).sum());
    batches.into_iter().for_each(|batch| cards.extend(batch));
    Ok(cards)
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
