//! The store of the workbench's files.

use async_trait::async_trait;
use oddsmith_application::library::FileStore;
use oddsmith_application::library::files::{FileDraft, FileKind, Filed, Quota, SavedFile};
use oddsmith_application::{Result, names};
use rusqlite::Connection;

use super::sql::{rows, run, term, text};
use super::store::Store;

/// The room that an input is counted as taking at least, which bounds how many there are.
const LEAST_ROOM: usize = 8 << 10;

#[async_trait]
impl FileStore for Store {
    async fn files(&self, owner: i64) -> Result<Vec<SavedFile>> {
        self.read(move |db| select(db, owner)).await
    }

    async fn contents(&self, owner: i64, revision: i64) -> Result<Option<Vec<u8>>> {
        let sql = "SELECT bytes FROM saved_files WHERE owner = ? AND revision = ?";
        self.read(move |db| Ok(rows(db, sql, (owner, revision), |row| row.get(0))?.pop())).await
    }

    async fn put_file(&self, owner: i64, draft: FileDraft, quota: Quota) -> Result<Filed> {
        self.write(move |db| {
            let FileDraft { kind, name, bytes, replaces } = draft;
            let (replaced, others): (Vec<_>, Vec<_>) =
                select(db, owner)?.into_iter().partition(|file| Some(file.revision) == replaces);
            let key = names::key(&name);
            let taken: usize = others.iter().map(|file| file.size).sum();
            if replaces.is_some() && replaced.is_empty() {
                return Ok(Filed::Stale);
            } else if others.iter().any(|file| file.kind == kind && names::key(&file.name) == key) {
                return Ok(Filed::NameTaken);
            } else if others.len() >= quota.files || taken + bytes.len() > quota.bytes {
                return Ok(Filed::Full);
            }
            run(db, "DELETE FROM saved_files WHERE revision = ?", [replaces])?;
            let sql = "INSERT INTO saved_files VALUES (NULL, ?, ?, ?, ?, ?)";
            run(db, sql, (owner, kind.id(), name, key, bytes))?;
            Ok(Filed::Done(db.last_insert_rowid()))
        })
        .await
    }

    async fn delete_file(&self, owner: i64, revision: i64) -> Result<bool> {
        let sql = "DELETE FROM saved_files WHERE owner = ? AND revision = ?";
        self.write(move |db| Ok(run(db, sql, (owner, revision))? == 1)).await
    }

    async fn put_input(
        &self,
        digest: String,
        bytes: Vec<u8>,
        sender: u32,
        (room_of_one, room_of_all): (usize, usize),
    ) -> Result<()> {
        self.write(move |db| {
            let room = bytes.len().max(LEAST_ROOM) as i64;
            let sql = "REPLACE INTO linked_inputs VALUES (NULL, ?, ?, ?, ?)";
            run(db, sql, (digest, sender, room, bytes))?;
            drop_oldest_inputs(db, Some(sender), room_of_one)?;
            drop_oldest_inputs(db, None, room_of_all)
        })
        .await
    }

    async fn input(&self, digest: String) -> Result<Option<Vec<u8>>> {
        let sql = "SELECT bytes FROM linked_inputs WHERE digest = ?";
        self.read(move |db| Ok(rows(db, sql, [digest], |row| row.get(0))?.pop())).await
    }
}

fn select(db: &Connection, owner: i64) -> rusqlite::Result<Vec<SavedFile>> {
    let sql = "SELECT kind, name, revision, length(bytes) FROM saved_files
               WHERE owner = ? ORDER BY kind, name_key";
    rows(db, sql, [owner], |row| {
        Ok(SavedFile {
            kind: term(text(row, 0)?, FileKind::ALL, FileKind::id)?,
            name: row.get(1)?,
            revision: row.get(2)?,
            size: row.get::<_, u32>(3)? as usize,
        })
    })
}

/// Keeps the newest inputs, of one sender or of all, that fit in `room`.
fn drop_oldest_inputs(db: &Connection, sender: Option<u32>, room: usize) -> rusqlite::Result<()> {
    let sql = "
        DELETE FROM linked_inputs WHERE id IN (
            SELECT id FROM (
                SELECT id, sum(room) OVER (ORDER BY id DESC) AS with_newer
                FROM linked_inputs INDEXED BY linked_inputs_by_sender
                WHERE ?1 IS NULL OR sender = ?1
            ) WHERE with_newer > ?2
        )";
    run(db, sql, (sender, room as i64)).map(drop)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sender_pushes_out_their_own_inputs_before_those_of_others() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::open(&folder.path().join("store.db")).unwrap();
        let runtime = tokio::runtime::Builder::new_current_thread().build().unwrap();
        let kept_after = |digest: &str, sender| {
            let room = (2 * LEAST_ROOM, 3 * LEAST_ROOM);
            runtime.block_on(store.put_input(digest.to_owned(), vec![1], sender, room)).unwrap();
            let is_kept = |digest: &char| {
                runtime.block_on(store.input(digest.to_string())).unwrap().is_some()
            };
            "abcde".chars().filter(is_kept).collect::<String>()
        };
        let sent = [("a", 1), ("b", 2), ("c", 2), ("d", 2), ("e", 3)];
        let kept = sent.map(|(digest, sender)| kept_after(digest, sender));
        assert_eq!(kept, ["a", "ab", "abc", "acd", "cde"]);
    }
}
