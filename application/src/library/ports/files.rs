//! Where the workbench's files are kept.

use async_trait::async_trait;

use crate::Result;
use crate::library::model::{FileDraft, Filed, Quota, SavedFile};

/// Holds each account's files, which go when it does, and the inputs that links refer to.
#[async_trait]
pub trait FileStore: Send + Sync {
    /// An account's files, by kind and name.
    async fn files(&self, owner: i64) -> Result<Vec<SavedFile>>;
    /// The bytes of the account's file that is at this revision.
    async fn contents(&self, owner: i64, revision: i64) -> Result<Option<Vec<u8>>>;
    /// Stores a file, unless the answer says why not.
    async fn put_file(&self, owner: i64, draft: FileDraft, quota: Quota) -> Result<Filed>;
    /// Deletes the account's file that is at this revision, and says whether there was one.
    async fn delete_file(&self, owner: i64, revision: i64) -> Result<bool>;

    /// Stores an input under its digest, as the newest. Then it drops the oldest of this sender
    /// until theirs take at most `room.0` bytes, and the oldest of all until all take `room.1`.
    async fn put_input(
        &self,
        digest: String,
        bytes: Vec<u8>,
        sender: u32,
        room: (usize, usize),
    ) -> Result<()>;
    /// The input with this digest, unless it has been dropped.
    async fn input(&self, digest: String) -> Result<Option<Vec<u8>>>;
}
