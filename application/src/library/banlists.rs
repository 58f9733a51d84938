//! Banlists, which administrators import and everyone reads.

use oddsmith_domain::card::Region;
use oddsmith_domain::deck::{Banlist, Format};

pub use super::model::Summary;
use super::naming::{checked_name, same_name};
use super::{Actor, Library};
use crate::{Error, Result, names};

/// How many of the lists that a name could mean are shown in a message.
const MATCHES_SHOWN: usize = 5;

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

/// Stores lists, in place of any with their names.
pub async fn import(library: &Library, actor: &Actor, lists: Vec<Banlist>) -> Result<Vec<Summary>> {
    actor.must_be_admin("import banlists")?;
    let mut summaries = Vec::new();
    for list in &lists {
        let name = checked_name("banlist", &list.name)?;
        summaries.push(Summary::new(&name, list.kind, list.entries.len()));
    }
    library.banlists.put(lists).await?;
    Ok(summaries)
}

/// Every list.
pub async fn list(library: &Library, _actor: &Actor) -> Result<Vec<Summary>> {
    library.banlists.banlists().await
}

/// Removes the list with just this name.
pub async fn remove(library: &Library, actor: &Actor, name: &str) -> Result<Summary> {
    actor.must_be_admin("remove banlists")?;
    let all = library.banlists.banlists().await?;
    let Some(found) = all.iter().find(|list| same_name(&list.name, name)) else {
        return Err(unknown(name, &all));
    };
    library.banlists.discard(found.name.clone()).await?;
    Ok(found.clone())
}

/// The format that `choice` names, with its list loaded.
pub(super) async fn format(library: &Library, choice: &FormatChoice) -> Result<Format> {
    let mut format = Format::default();
    format.region = choice.region;
    if let Some(points) = choice.points {
        format.points = points;
    }
    if let Some(name) = &choice.banlist {
        format.banlist = find(library, name).await?;
    }
    Ok(format)
}

/// The list with this name, or else the only one whose name holds it.
async fn find(library: &Library, name: &str) -> Result<Option<Banlist>> {
    if let Some(list) = library.banlists.banlist(name.to_owned()).await? {
        return Ok(Some(list));
    }
    let all = library.banlists.banlists().await?;
    let part = names::key(name);
    let matching: Vec<&str> = all
        .iter()
        .map(|list| list.name.as_str())
        .filter(|whole| names::key(whole).contains(&part))
        .collect();
    match matching[..] {
        [] => Err(unknown(name, &all)),
        [only] => library.banlists.banlist(only.to_owned()).await,
        _ => {
            let listed = names::listed(&matching, MATCHES_SHOWN);
            Err(Error::invalid(format!("several banlists match \"{name}\": {listed}")))
        }
    }
}

fn unknown(name: &str, all: &[Summary]) -> Error {
    let mut message = names::unknown("banlist", name, all.iter().map(|list| list.name.as_str()));
    if all.is_empty() {
        message.push_str("; no list has been imported");
    }
    Error::NotFound(message)
}
