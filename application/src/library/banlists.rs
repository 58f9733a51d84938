//! Banlists, which administrators import and everyone reads.

use std::collections::BTreeSet;

use oddsmith_domain::card::{Passcode, Region};
use oddsmith_domain::deck::{Banlist, Format, ListKind};

pub use super::model::Summary;
use super::model::{ENGLISH, KeptFormat};
use super::naming::{checked_name, same_name};
use super::undoing::changed_since;
use super::{Actor, Library};
use crate::{Code, Error, Hint, Problem, Result, names};

/// How many of the lists that a name could mean, or of their passcodes, are shown in a message.
const MATCHES_SHOWN: usize = 5;

/// A format by name. Each part that it leaves open is as the deck keeps it, if there is a deck.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FormatChoice {
    /// The name of a list, or a part that only one has.
    pub banlist: Option<String>,
    /// Where every card must have been released.
    pub region: Option<Region>,
    /// The cap of a list of points, in place of the list's or the usual one.
    pub points: Option<u32>,
    /// Whether the deck's own list is set aside, with its cap.
    pub no_banlist: bool,
    /// Whether the deck's own region is set aside.
    pub any_region: bool,
}

/// A choice laid over what a deck keeps.
pub(super) struct Settled {
    /// With its list loaded.
    pub(super) format: Format,
    /// The same, as a deck would keep it.
    pub(super) to_keep: KeptFormat,
    /// The parts that came from the deck.
    pub(super) inherited: KeptFormat,
    /// A cap that the format has no use for.
    unused_cap: Option<u32>,
}

impl FormatChoice {
    /// A deck's format with the parts that this names in the place of its own. A list is called as
    /// it was typed.
    #[doc(hidden)]
    pub fn laid_over(&self, kept: &KeptFormat) -> KeptFormat {
        let spared = self.spared(kept);
        KeptFormat {
            banlist: self.banlist.clone().or(spared.banlist),
            region: self.region.or(spared.region),
            points: self.points.or(spared.points),
            is_banlist_removed: spared.is_banlist_removed,
        }
    }

    /// The parts of a deck's format that this leaves as they are. A cap goes with its list.
    fn spared(&self, kept: &KeptFormat) -> KeptFormat {
        let mut spared = kept.clone();
        if self.no_banlist || self.banlist.is_some() {
            spared = KeptFormat { region: kept.region, ..KeptFormat::default() };
        }
        if self.any_region || self.region.is_some() {
            spared.region = None;
        }
        if self.points.is_some() {
            spared.points = None;
        }
        spared
    }
}

impl Settled {
    /// Notes on what came from the deck, and on a cap that was not used.
    pub(super) fn notes(&self) -> Vec<Problem> {
        self.note_inherited().into_iter().chain(self.note_unused_cap()).collect()
    }

    pub(super) fn note_inherited(&self) -> Option<Problem> {
        let note = Problem::new(format!("the deck's own format holds it to {}", self.inherited));
        (!self.inherited.is_basic()).then(|| note.with_code(Code::Note))
    }

    /// Adds to a refusal that the format which may have caused it came from the deck.
    pub(super) fn explain(&self, error: Error) -> Error {
        match error {
            Error::Invalid(causes) => {
                Error::Invalid(causes.into_iter().chain(self.note_inherited()).collect())
            }
            other => other,
        }
    }

    pub(super) fn note_unused_cap(&self) -> Option<Problem> {
        self.unused_cap.map(unused_cap)
    }
}

/// Stores lists, in place of any with their names.
pub async fn import(library: &Library, actor: &Actor, lists: Vec<Banlist>) -> Result<Vec<Summary>> {
    actor.must_be_admin("import banlists")?;
    let mut summaries = Vec::new();
    for list in &lists {
        let name = checked_name("banlist", &list.name)?;
        summaries.push(Summary::new(&name, list.kind, list.passcodes().count()));
    }
    library.banlists.put(lists).await?;
    Ok(summaries)
}

/// A note on the passcodes of these lists that no card has, as a mistyped one limits nothing.
pub async fn note_unknown_cards(library: &Library, lists: &[Banlist]) -> Result<Option<Problem>> {
    let listed: BTreeSet<Passcode> = lists.iter().flat_map(Banlist::passcodes).collect();
    let mut unknown = Vec::from_iter(listed);
    let cards = library.cards.cards(unknown.clone(), ENGLISH.to_owned()).await?;
    unknown.retain(|&passcode| cards.card(passcode).is_none());
    if unknown.is_empty() {
        return Ok(None);
    }
    let unknown = names::listed(&unknown, MATCHES_SHOWN);
    let note =
        Problem::new(format!("these passcodes were kept, though no card has them: {unknown}"));
    Ok(Some(note.with_code(Code::Note).with_hint(Hint::FetchCards)))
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

/// The list with just this name, with its entries.
#[doc(hidden)]
pub async fn show(library: &Library, _actor: &Actor, name: &str) -> Result<Banlist> {
    match library.banlists.banlist(name.to_owned()).await? {
        Some(list) => Ok(list),
        None => Err(unknown(name, &library.banlists.banlists().await?)),
    }
}

/// Brings back a list that was removed, unless another has been imported under its name.
#[doc(hidden)]
pub async fn restore(library: &Library, actor: &Actor, list: &Banlist) -> Result<()> {
    actor.must_be_admin("import banlists")?;
    if exists(library, &list.name).await? {
        return Err(changed_since(&format!("the banlist \"{}\"", list.name)));
    }
    library.banlists.put(vec![list.clone()]).await
}

/// A note on the decks, of any account, that keep a list which has just been removed.
#[doc(hidden)]
pub async fn note_decks_under(library: &Library, removed: &Summary) -> Result<Option<Problem>> {
    let decks = library.decks.count_under(removed.name.clone()).await?;
    let message = format!(
        "it is still the banlist of {}, whose legality cannot be checked until it is imported \
         again or another is chosen",
        names::counted(decks as usize, "deck")
    );
    Ok((decks > 0).then(|| Problem::new(message).with_code(Code::Note)))
}

/// The format that `choice` names where there is no deck, with its list loaded.
pub(super) async fn format(library: &Library, choice: &FormatChoice) -> Result<Format> {
    Ok(settle(library, &KeptFormat::default(), choice).await?.format)
}

/// The format that `choice` makes of the one that a deck keeps.
///
/// If that leaves it with a list which was removed it is refused, as it would allow every card.
pub(super) async fn settle(
    library: &Library,
    kept: &KeptFormat,
    choice: &FormatChoice,
) -> Result<Settled> {
    let inherited = choice.spared(kept);
    let KeptFormat { region, points: cap, .. } = choice.laid_over(kept);
    let mut format = Format::default();
    format.region = region;
    if let Some(name) = &choice.banlist {
        format.banlist = find(library, name).await?;
    } else if let Some(name) = &inherited.banlist {
        let list = library.banlists.banlist(name.clone()).await?;
        format.banlist = Some(list.ok_or_else(|| was_removed(name))?);
    }
    if let Some(points) = cap.or(format.banlist.as_ref().and_then(|list| list.cap)) {
        format.points = points;
    }
    let counts_points = format.banlist.as_ref().is_some_and(|list| list.kind == ListKind::Points);
    let to_keep = KeptFormat { points: cap.filter(|_| counts_points), ..KeptFormat::of(&format) };
    Ok(Settled { format, to_keep, inherited, unused_cap: cap.filter(|_| !counts_points) })
}

/// What a deck is to keep after a choice. The parts that the choice leaves open stay as they are,
/// even a list that was removed.
pub(super) async fn to_keep(
    library: &Library,
    kept: &KeptFormat,
    choice: &FormatChoice,
) -> Result<KeptFormat> {
    if choice.banlist.is_none() && choice.points.is_none() {
        return Ok(choice.laid_over(kept));
    }
    let settled = settle(library, kept, choice).await?;
    match settled.unused_cap {
        Some(cap) => Err(Error::invalid(format!(
            "a cap of {cap} points cannot be kept, as only a list of points has one"
        ))),
        None => Ok(settled.to_keep),
    }
}

/// Whether a list has just this name.
#[doc(hidden)]
pub async fn exists(library: &Library, name: &str) -> Result<bool> {
    Ok(with_name(library, name).await?.is_some())
}

/// Makes a format that a file gave one that a deck can keep, with a note on each part that will
/// not hold.
pub(super) async fn adopt(library: &Library, format: &mut KeptFormat) -> Result<Option<Problem>> {
    let Some(name) = &format.banlist else { return Ok(format.points.take().map(unused_cap)) };
    let name = checked_name("banlist", name)?;
    let list = with_name(library, &name).await?;
    format.is_banlist_removed = list.is_none();
    format.banlist = Some(list.as_ref().map_or(&name, |list| &list.name).clone());
    Ok(match list {
        Some(list) if list.kind == ListKind::Points => None,
        Some(_) => format.points.take().map(unused_cap),
        None => {
            let message = format!(
                "the deck keeps the banlist \"{name}\", which the library lacks; until that is \
                 imported or another is chosen, its legality cannot be checked"
            );
            Some(Problem::new(message).with_code(Code::Note))
        }
    })
}

async fn with_name(library: &Library, name: &str) -> Result<Option<Summary>> {
    Ok(library.banlists.banlists().await?.into_iter().find(|list| same_name(&list.name, name)))
}

fn unused_cap(cap: u32) -> Problem {
    let message = format!("the cap of {cap} points was not used, as only a list of points has one");
    Problem::new(message).with_code(Code::Note)
}

fn was_removed(name: &str) -> Error {
    let message = format!("the deck's banlist \"{name}\" was removed or never imported; import it");
    Problem::new(message).with_hint(Hint::ChooseBanlist).into()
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
