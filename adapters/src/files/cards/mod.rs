//! Files of cards: EDOPro's `.cdb` and `strings.conf`, and YGOPRODeck's JSON and CSV.

mod api;
mod cdb;

use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use oddsmith_application::library::cards::Batch;
use oddsmith_application::{Error, Problems, Result};

pub(crate) use api::from_json;

use super::TextFile;
use super::text::read_bytes;

/// The largest file of cards that is read, in bytes.
pub(crate) const MAX_BYTES: u64 = 256 << 20;
const SQLITE: &[u8] = b"SQLite format 3\0";

/// Reads each file. A `.cdb` brings the `strings.conf` beside it, unless another is among them.
pub fn read_all(paths: &[PathBuf]) -> Result<Vec<Batch>> {
    let mut problems = Problems::default();
    let mut batches: Vec<Batch> =
        paths.iter().filter_map(|path| problems.keep(read(path))).collect();
    problems.check()?;
    if batches.iter().all(|batch| batch.setnames.is_empty()) {
        let folders = paths.iter().filter(|path| is_sqlite(path)).filter_map(|path| path.parent());
        let beside = folders.flat_map(|folder| {
            ["strings.conf", "../config/strings.conf"].map(|name| folder.join(name))
        });
        batches.extend(beside.filter_map(|path| read(&path).ok()).take(1));
    }
    Ok(batches)
}

/// Reads a file that is in memory, such as an upload.
pub fn parse(name: &str, bytes: &[u8]) -> Result<Batch> {
    if bytes.starts_with(SQLITE) {
        let copy = tempfile::NamedTempFile::new()
            .and_then(|mut copy| copy.write_all(bytes).map(|()| copy));
        return cdb::read(
            copy.map_err(|error| Error::Unavailable(format!("cannot copy {name}: {error}")))?
                .path(),
            name,
        );
    }
    let file = TextFile::decode(name, bytes)?;
    match file.text.trim_start().chars().next() {
        Some('{' | '[') => from_json(&file),
        _ if file.text.lines().any(|line| line.starts_with("!setname")) => cdb::setnames(&file),
        _ => api::from_table(&file),
    }
}

fn read(path: &Path) -> Result<Batch> {
    let name = path.display().to_string();
    if is_sqlite(path) {
        cdb::read(path, &name)
    } else {
        parse(&name, &read_bytes(path, MAX_BYTES)?)
    }
}

fn is_sqlite(path: &Path) -> bool {
    let mut start = [0; SQLITE.len()];
    path.is_file()
        && std::fs::File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && start == SQLITE
}

fn batch(source: &str) -> Batch {
    let mut batch = Batch::default();
    batch.source = source.to_owned();
    batch
}

/// Why a row that is no Monster, Spell or Trap is skipped.
const NOT_FOR_DECKS: &str = "it is a Skill Card or a placeholder";
/// From here up, a passcode is that of a card before release, of another game, or of none.
const UNOFFICIAL: u32 = 100_000_000;
