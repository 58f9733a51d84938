//! Content that many threads use, and that is read again only when its files change.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::SystemTime;

use oddsmith_application::{Problems, Result};

use super::discovery;
use super::layers::Content;
use super::source::Source;
use crate::files::{Encoding, InputFile};
use crate::oversight;

pub(crate) struct SharedContent {
    paths: Vec<PathBuf>,
    encoding: Option<Encoding>,
    latest: Mutex<Option<Reading>>,
}

/// The files as they were at one time.
struct Reading {
    stamps: Vec<Stamp>,
    layers: Arc<Vec<Vec<Source>>>,
    problems: Problems,
}

/// A file, with its length and the time of its last change.
type Stamp = (PathBuf, u64, Option<SystemTime>);

impl SharedContent {
    /// Reads the files a first time, and fails as [`Content::open_as`] does.
    pub(crate) fn open(paths: &[PathBuf], encoding: Option<Encoding>) -> Result<Self> {
        let shared = Self { paths: paths.to_vec(), encoding, latest: Mutex::default() };
        shared.get().map(|_| shared)
    }

    /// The content as it is now, for one thread. It costs a look at each file's time of change.
    pub(crate) fn get(&self) -> Result<Content> {
        let stamps = self.stamps();
        let mut latest = self.latest.lock().unwrap_or_else(PoisonError::into_inner);
        latest.take_if(|reading| reading.stamps != stamps);
        let Reading { layers, problems, .. } = latest.get_or_insert_with(|| {
            // Others wait for this, so it does not wait for a turn, nor end with its request.
            let read =
                oversight::under(None, || Content::open_unchecked(&self.paths, self.encoding));
            Reading { stamps, layers: read.layers, problems: read.problems.into_inner() }
        });
        let (layers, problems) = (Arc::clone(layers), problems.clone().into());
        let content = Content { layers, problems, ..Content::default() };
        content.check().map(|()| content)
    }

    fn stamps(&self) -> Vec<Stamp> {
        let roots = self.paths.iter().map(|path| InputFile::split_path(path).0);
        let entries = roots.flat_map(|root| discovery::walk(&root)).flatten();
        let stamp = |entry: walkdir::DirEntry| {
            let metadata = entry.metadata().ok()?;
            Some((entry.into_path(), metadata.len(), metadata.modified().ok()))
        };
        entries.filter_map(stamp).collect()
    }
}
