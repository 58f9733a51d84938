//! Forgetting a player's own lists.

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};

use super::load::{own_lists, store};
use crate::library::model::ListRecord;
use crate::library::{Actor, Library};
use crate::{Error, Problems, Result, names};

/// The most files and folders that a refusal names.
const SOURCES_NAMED: usize = 5;

/// What came of forgetting some lists.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Forgotten {
    /// Those that are gone.
    pub lists: Vec<ListRecord>,
    /// How many lists the account has left.
    pub own_lists: usize,
}

/// Forgets every list that one of `wanted` calls: by its name, by its file, or by a folder that the
/// file was in. If one of them calls no list, nothing is forgotten.
pub async fn forget(library: &Library, actor: &Actor, wanted: &[String]) -> Result<Forgotten> {
    let lists = own_lists(library, actor).await?;
    let mut problems = Problems::default();
    let mut called = BTreeSet::new();
    for name in wanted {
        called.extend(problems.keep(places_called(name, &lists)).unwrap_or_default());
    }
    problems.check()?;
    let (mut gone, mut kept) = (Vec::new(), Vec::new());
    for (place, list) in lists.into_iter().enumerate() {
        if called.contains(&place) { gone.push(list) } else { kept.push(list) }
    }
    delete(library, actor, gone, kept.len()).await
}

/// Forgets all the actor's lists, which leaves what the release has learnt.
pub async fn forget_all(library: &Library, actor: &Actor) -> Result<Forgotten> {
    delete(library, actor, own_lists(library, actor).await?, 0).await
}

async fn delete(
    library: &Library,
    actor: &Actor,
    lists: Vec<ListRecord>,
    left: usize,
) -> Result<Forgotten> {
    store(library)?.forget(actor.id, lists.iter().map(|list| list.deck.clone()).collect()).await?;
    Ok(Forgotten { lists, own_lists: left })
}

/// The places of the lists that have a name, or else that came from that file or folder.
fn places_called(name: &str, lists: &[ListRecord]) -> Result<Vec<usize>> {
    let source = source_called(name, lists)?;
    let is_called = |list: &ListRecord| {
        names::key(name) == names::key(&list.name)
            || source.as_ref().is_some_and(|source| without_dots(&list.source).starts_with(source))
    };
    let places = Vec::from_iter((0..lists.len()).filter(|&place| is_called(&lists[place])));
    if !places.is_empty() {
        return Ok(places);
    }
    Err(Error::NotFound(if lists.is_empty() {
        format!("unknown list \"{}\"; none of yours has been learnt", names::shortened(name))
    } else {
        names::unknown("list", name, lists.iter().map(|list| list.name.as_str()))
    }))
}

/// The player may be in another folder by now, so the start of a source may be left out.
fn source_called(name: &str, lists: &[ListRecord]) -> Result<Option<PathBuf>> {
    let wanted = without_dots(name);
    if wanted.as_os_str().is_empty() {
        return Ok(None);
    }
    let is_meant = |path: &Path| {
        let is_its_full_path =
            wanted.is_absolute() && path.file_name().is_some() && wanted.ends_with(path);
        path.ends_with(&wanted) || is_its_full_path
    };
    let mut fitting = BTreeSet::new();
    for source in lists.iter().map(|list| without_dots(&list.source)) {
        fitting.extend(source.ancestors().filter(|it| is_meant(it)).map(Path::to_owned));
    }
    if fitting.len() > 1 && !fitting.contains(&wanted) {
        let paths = Vec::from_iter(fitting.iter().map(|path| path.display().to_string()));
        let (name, paths) = (names::shortened(name), names::listed(&paths, SOURCES_NAMED));
        return Err(Error::invalid(format!("\"{name}\" could be {paths}; give more of its path")));
    }
    Ok(fitting.take(&wanted).or(fitting.pop_first()))
}

fn without_dots(source: &str) -> PathBuf {
    Path::new(source).components().filter(|part| *part != Component::CurDir).collect()
}
