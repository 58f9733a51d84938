//! Telling the format of a file of cards, whatever its name.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use oddsmith_application::library::cards::Batch;
use oddsmith_application::{Error, Problems, Result};
use tempfile::NamedTempFile;

use super::{api, cdb, setnames};
use crate::files::TextFile;
use crate::files::text::{MEBIBYTE, read_bytes};

/// The largest file of cards that is read, in bytes.
pub(crate) const MAX_BYTES: u64 = 256 * MEBIBYTE;
/// How every SQLite file starts.
const SQLITE_SIGNATURE: &[u8] = b"SQLite format 3\0";
/// Where the names of archetypes are, from the folder of a `.cdb`: in YGOPro, and in EDOPro.
const SETNAME_FILES: [&str; 2] = ["strings.conf", "../config/strings.conf"];

/// Reads each file. A `.cdb` brings the `strings.conf` beside it, unless another is among them.
pub fn read_all(paths: &[PathBuf]) -> Result<Vec<Batch>> {
    let mut problems = Problems::default();
    let mut batches: Vec<Batch> =
        paths.iter().filter_map(|path| problems.keep(read(path))).collect();
    problems.check()?;
    if batches.iter().all(|batch| batch.setnames.is_empty())
        && let Some(setnames) = setnames_beside(paths)
    {
        batches.push(setnames);
    }
    Ok(batches)
}

/// Reads a file that is in memory, such as an upload.
pub fn parse(name: &str, bytes: &[u8]) -> Result<Batch> {
    if bytes.starts_with(SQLITE_SIGNATURE) {
        let copy = temporary_copy(bytes)
            .map_err(|error| Error::Unavailable(format!("cannot copy {name}: {error}")))?;
        return cdb::read(copy.path(), name);
    }
    let file = TextFile::decode(name, bytes)?;
    if file.text.trim_start().starts_with(['{', '[']) {
        api::from_json(&file)
    } else if setnames::are_in(&file) {
        Ok(setnames::read(&file))
    } else {
        api::from_table(&file)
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

/// The first `strings.conf` that can be read near any of the databases among `paths`.
fn setnames_beside(paths: &[PathBuf]) -> Option<Batch> {
    let folders = paths.iter().filter(|path| is_sqlite(path)).filter_map(|path| path.parent());
    let mut candidates = folders.flat_map(|folder| SETNAME_FILES.map(|name| folder.join(name)));
    candidates.find_map(|path| read(&path).ok())
}

fn is_sqlite(path: &Path) -> bool {
    // Looking at the start of a pipe would take those bytes from its reader.
    if !path.is_file() {
        return false;
    }
    let mut start = [0; SQLITE_SIGNATURE.len()];
    let read = File::open(path).and_then(|mut file| file.read_exact(&mut start));
    read.is_ok() && start == SQLITE_SIGNATURE
}

/// A database is opened by its path, so one in memory goes to the disk first.
fn temporary_copy(bytes: &[u8]) -> io::Result<NamedTempFile> {
    let mut copy = NamedTempFile::new()?;
    copy.write_all(bytes)?;
    Ok(copy)
}
