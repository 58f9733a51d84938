//! Editable copies of the built-in content.

use std::fs;
use std::path::{Path, PathBuf};

use oddsmith_application::{Error, Result, names};

use super::BUILT_IN;
use crate::files::write_whole;

/// Copies the built-in files into `folder` and returns their paths. It overwrites nothing.
pub fn init(folder: &Path) -> Result<Vec<PathBuf>> {
    let files = BUILT_IN.files().chain(BUILT_IN.dirs().flat_map(|inner| inner.files()));
    let copies: Vec<_> = files.map(|file| (folder.join(file.path()), file.contents())).collect();
    let taken: Vec<_> =
        copies.iter().filter(|(path, _)| path.exists()).map(|(path, _)| path.display()).collect();
    if !taken.is_empty() {
        return Err(Error::invalid(format!("this would overwrite {}", names::listed(&taken, 3))));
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
