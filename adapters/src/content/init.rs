//! Editable copies of the built-in content.

use std::fs;
use std::path::{Path, PathBuf};

use oddsmith_application::{Error, Result, names};

use super::built_in;
use crate::files::write_whole;

/// How many of the files that are in the way a message lists.
const FILES_SHOWN: usize = 3;

/// Copies the built-in files into `folder` and returns their paths. It overwrites nothing.
pub fn init(folder: &Path) -> Result<Vec<PathBuf>> {
    let copies: Vec<_> =
        built_in::all_files().map(|file| (folder.join(file.path()), file.contents())).collect();
    let taken: Vec<_> =
        copies.iter().filter(|(path, _)| path.exists()).map(|(path, _)| path.display()).collect();
    if !taken.is_empty() {
        let taken = names::listed(&taken, FILES_SHOWN);
        return Err(Error::invalid(format!("this would overwrite {taken}")));
    }
    for (path, contents) in &copies {
        let parent = path.parent().unwrap_or(folder);
        fs::create_dir_all(parent).map_err(|error| {
            Error::Unavailable(format!("cannot create {}: {error}", parent.display()))
        })?;
        write_whole(path, |out| out.write_all(contents))?;
    }
    Ok(copies.into_iter().map(|(path, _)| path).collect())
}
