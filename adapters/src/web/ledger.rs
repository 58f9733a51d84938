//! The changes that were made lately: so that none is made twice, and each is told and can be undone.
//!
//! Every form that is drawn has a random field of its own. A request with just the same fields as an
//! earlier one is therefore that one again, from a double click or a retry. It waits for the first
//! to end, and gets the same answer. A post without that field is carried out each time.

use std::sync::Arc;

use maud::Markup;
use oddsmith_application::library::Actor;
use sha2::{Digest, Sha256};
use tokio::sync::{Mutex, OwnedMutexGuard};

use super::change::{Change, Undo};
use super::fields::{Fields, ONCE};
use super::recent::Recent;
use super::token::{self, Token};

pub(super) struct Ledger {
    /// By the fingerprint of a request. It is locked while that request runs.
    receipts: Recent<Arc<Mutex<Option<Receipt>>>>,
    /// By the id of a notice.
    details: Recent<Markup>,
    /// By the id of a notice.
    undos: Recent<Undoable>,
    /// What the next page is to say, by the digest of a visitor's token.
    untold: Recent<Notice>,
}

/// The answer to a change.
#[derive(Clone)]
pub(super) struct Receipt {
    pub(super) to: String,
    pub(super) notice: Notice,
    pub(super) session: Option<Token>,
}

#[derive(Clone)]
pub(super) struct Notice {
    pub(super) id: String,
    pub(super) said: String,
}

#[derive(Clone)]
pub(super) struct Undoable {
    pub(super) actor: Actor,
    pub(super) said: String,
    pub(super) undo: Undo,
}

/// The right to carry a request out, unless it holds the receipt of the same one.
pub(super) struct Entry {
    fingerprint: Option<String>,
    pub(super) receipt: OwnedMutexGuard<Option<Receipt>>,
}

impl Default for Ledger {
    fn default() -> Self {
        Self {
            receipts: Recent::with_mib(8),
            details: Recent::with_mib(8),
            undos: Recent::with_mib(48),
            untold: Recent::with_mib(2),
        }
    }
}

impl Ledger {
    /// The entry of a form, once no other request has it.
    pub(super) async fn entry(&self, path: &str, form: &Fields) -> Entry {
        let fingerprint = form.has(ONCE).then(|| fingerprint(path, form));
        let receipt = fingerprint.as_ref().map(|key| self.receipts.get_or_default(key));
        Entry { fingerprint, receipt: receipt.unwrap_or_default().lock_owned().await }
    }

    /// Enters the change that the request of this entry has made.
    pub(super) fn record(
        &self,
        mut entry: Entry,
        actor: Option<&Actor>,
        change: Change,
    ) -> Receipt {
        let Change { to, said, details, undo, session } = change;
        let id = token::unique_id();
        if let Some(details) = details {
            let weight = details.0.len();
            self.details.put(id.clone(), details, weight);
        }
        if let Some((undo, actor)) = undo.zip(actor.cloned()) {
            let subject = undo.subject.as_ref().map_or(0, |(_, value)| value.len());
            let weight = undo.weight + undo.to.len() + subject + said.len();
            self.undos.put(id.clone(), Undoable { actor, said: said.clone(), undo }, weight);
        }
        if let Some(fingerprint) = entry.fingerprint {
            let receipt = OwnedMutexGuard::mutex(&entry.receipt).clone();
            self.receipts.put(fingerprint, receipt, to.len() + said.len());
        }
        entry.receipt.insert(Receipt { to, notice: Notice { id, said }, session }).clone()
    }

    /// Has the next page that this visitor sees give a notice.
    pub(super) fn tell(&self, visitor: &Token, notice: Notice) {
        let weight = notice.said.len();
        self.untold.put(visitor.digest(), notice, weight);
    }

    pub(super) fn take_notice(&self, visitor: &Token) -> Option<Notice> {
        self.untold.take(&visitor.digest())
    }

    pub(super) fn details(&self, notice: &Notice) -> Option<Markup> {
        self.details.get(&notice.id)
    }

    /// The actor's change with this id, while it can be undone.
    pub(super) fn undoable(&self, actor: &Actor, id: &str) -> Option<Undoable> {
        self.undos.get(id).filter(|undoable| undoable.actor == *actor)
    }

    /// All of the actor's changes that can be undone, with their ids, the newest first.
    pub(super) fn undoables(&self, actor: &Actor) -> Vec<(String, Undoable)> {
        self.undos.newest(|undoable| undoable.actor == *actor)
    }

    pub(super) fn forget_undo(&self, id: &str) {
        self.undos.take(id);
    }
}

fn fingerprint(path: &str, form: &Fields) -> String {
    let pairs = form.pairs.iter().flat_map(|(key, value)| [key.as_bytes(), value.as_bytes()]);
    let uploads = form.uploads.iter().flat_map(|upload| [upload.name.as_bytes(), &upload.bytes]);
    let mut hasher = Sha256::new_with_prefix(path);
    for part in pairs.chain(uploads) {
        // The length keeps one part from running into the next.
        hasher.update(part.len().to_le_bytes());
        hasher.update(part);
    }
    token::in_letters(&hasher.finalize())
}

#[cfg(test)]
mod tests {
    use super::{Change, Fields, Ledger};

    #[test]
    fn a_receipt_weighs_as_much_as_the_address_that_it_holds() {
        let runtime = tokio::runtime::Builder::new_current_thread().build().unwrap();
        let ledger = Ledger::default();
        let entry = |once: usize| {
            runtime.block_on(ledger.entry("/", &Fields::parse(format!("once={once}").as_bytes())))
        };
        for once in 0..10 {
            ledger.record(entry(once), None, Change::new("/".repeat(1 << 20), ""));
        }
        assert_eq!([0, 9].map(|once| entry(once).receipt.is_some()), [false, true]);
    }
}
