//! Banlists, which administrators import and everyone reads.

use oddsmith_domain::card::Region;
use oddsmith_domain::deck::{Banlist, Format, ListKind};

use super::{Actor, Library, checked_name};
use crate::{Error, Result, names};

/// A list without its entries.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// Its name.
    pub name: String,
    /// What its numbers mean.
    pub kind: ListKind,
    /// How many passcodes it names.
    pub entries: usize,
}

/// A format by name. The default is the basic rules alone.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FormatChoice {
    /// The name of a list, or a part that only one has.
    pub banlist: Option<String>,
    /// Where every card must have been released.
    pub region: Option<Region>,
    /// The cap of a list of points, if it is not the usual.
    pub points: Option<u32>,
}

impl Summary {
    /// A summary.
    pub fn new(name: &str, kind: ListKind, entries: usize) -> Self {
        Self { name: name.to_owned(), kind, entries }
    }
}

/// Stores lists, in place of any with their names.
pub async fn import(library: &Library, actor: &Actor, lists: Vec<Banlist>) -> Result<Vec<Summary>> {
    actor.must_be_admin("import banlists")?;
    let summary = |list: &Banlist| {
        Ok(Summary::new(&checked_name("banlist", &list.name)?, list.kind, list.entries.len()))
    };
    let summaries = lists.iter().map(summary).collect::<Result<_>>()?;
    library.banlists.put(lists).await.map(|()| summaries)
}

/// Every list.
pub async fn list(library: &Library, _actor: &Actor) -> Result<Vec<Summary>> {
    library.banlists.banlists().await
}

/// Removes the list with just this name.
pub async fn remove(library: &Library, actor: &Actor, name: &str) -> Result<Summary> {
    actor.must_be_admin("remove banlists")?;
    let all = library.banlists.banlists().await?;
    let found = all.iter().find(|list| names::key(&list.name) == names::key(name));
    let found = found.ok_or_else(|| unknown(name, &all))?;
    library.banlists.discard(found.name.clone()).await.map(|()| found.clone())
}

pub(super) async fn format(library: &Library, choice: &FormatChoice) -> Result<Format> {
    let mut format = Format::default();
    (format.region, format.points) = (choice.region, choice.points.unwrap_or(format.points));
    let Some(name) = &choice.banlist else { return Ok(format) };
    format.banlist = library.banlists.banlist(name.clone()).await?;
    if format.banlist.is_none() {
        let all = library.banlists.banlists().await?;
        let holding: Vec<&String> = all
            .iter()
            .map(|list| &list.name)
            .filter(|own| names::key(own).contains(&names::key(name)))
            .collect();
        format.banlist = match holding[..] {
            [] => return Err(unknown(name, &all)),
            [only] => library.banlists.banlist(only.clone()).await?,
            _ => {
                return Err(Error::invalid(format!(
                    "several banlists match \"{name}\": {}",
                    names::listed(&holding, 5)
                )));
            }
        };
    }
    Ok(format)
}

fn unknown(name: &str, all: &[Summary]) -> Error {
    let advice = if all.is_empty() { "; add lists with `banlist import`" } else { "" };
    Error::NotFound(
        names::unknown("banlist", name, all.iter().map(|list| list.name.as_str())) + advice,
    )
}
