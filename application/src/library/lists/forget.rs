//! Forgetting a player's own lists.

use std::path::{Component, Path, PathBuf};

use super::load::{own_lists, store};
use crate::library::model::ListRecord;
use crate::library::{Actor, Library};
use crate::{Error, Problems, Result, names};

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
    for name in wanted.iter().filter(|name| !lists.iter().any(|list| calls(name, list))) {
        let known = lists.iter().map(|list| list.name.as_str());
        let message = if lists.is_empty() {
            format!("unknown list \"{}\"; none of yours has been learnt", names::shortened(name))
        } else {
            names::unknown("list", name, known)
        };
        problems.keep::<()>(Err(Error::NotFound(message)));
    }
    problems.check()?;
    let is_wanted = |list: &ListRecord| wanted.iter().any(|name| calls(name, list));
    let (gone, kept): (Vec<_>, Vec<_>) = lists.into_iter().partition(is_wanted);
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

fn calls(name: &str, list: &ListRecord) -> bool {
    let (wanted, source) = (without_dots(name), without_dots(&list.source));
    // The player may be in another folder by now, so the start of the source may be left out.
    let is_source = source.ancestors().any(|file_or_folder| file_or_folder.ends_with(&wanted));
    !wanted.as_os_str().is_empty() && is_source || names::key(name) == names::key(&list.name)
}

fn without_dots(source: &str) -> PathBuf {
    Path::new(source).components().filter(|part| *part != Component::CurDir).collect()
}
