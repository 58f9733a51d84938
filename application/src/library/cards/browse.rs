//! Finding and reading cards.

use std::collections::BTreeSet;
use std::ops::Range;

use oddsmith_domain::card::Card;
use oddsmith_domain::deck::Format;
use oddsmith_domain::strategy::{Role, Strategy};

use super::judged::{note_unknown_entries, own_list};
use super::quoted::{Quoted, quoted_by};
use super::reading::{Evidence, Matcher, PreparedText};
use super::resolve::{NameMatch, resolve, unknown_card};
use super::resolved::{Resolved, resolved};
use super::setting::{Purpose, Setting};
use super::sorting::Sorting;
use super::typed;
use crate::library::banlists::{self, FormatChoice};
use crate::library::model::{
    ENGLISH, EffectRule, Entry, Found, Query, Search, SortKey, Stats, Term, search_key,
};
use crate::library::{Actor, Library, owning, strategies};
use crate::{Code, Problem, Result, names};

/// All of one card.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Detail {
    /// The card.
    pub entry: Entry,
    /// The words behind its effects.
    pub evidence: Vec<Evidence>,
    /// The name of the card that it is treated as.
    pub alias: Option<String>,
    /// The strategies that use it, each with its role.
    pub strategies: Vec<(Strategy, Role)>,
    /// What the names in its materials and abilities stand for.
    pub quoted: Vec<Quoted>,
}

/// Searches the cards. Unless they are sorted, the card whose name or passcode was typed comes first.
pub async fn search(library: &Library, actor: &Actor, search: Search) -> Result<Found> {
    let (format, note_on_list) = format_of(library, &search).await?;
    let Search { offset, limit, .. } = search;
    let order = search.order.clone();
    let mut sorting = Sorting { order: &order, format: &format, owned: None };
    sorting.check()?;
    let setting = Setting { purpose: Purpose::Search, format: &format };
    let mut found = if order.is_empty() {
        matches(library, actor, search, &setting).await?
    } else {
        let every_match = Search { offset: 0, limit: usize::MAX, ..search };
        let mut found = matches(library, actor, every_match, &setting).await?;
        if found.owned.is_none() && order.iter().any(|sort| sort.key == SortKey::Owned) {
            found.owned = Some(owning::owned(library, actor).await?);
        }
        sorting.owned = found.owned.as_ref();
        sorting.sort(&mut found.cards);
        found.cards = found.cards.into_iter().skip(offset).take(limit).collect();
        found
    };
    found.notes.extend(note_on_list);
    found.notes.extend(note_unknown_entries(library, &format).await?);
    found.format = format.banlist.is_some().then_some(format);
    Ok(found)
}

/// The format of the banlist that was typed, or else of the one that was chosen, with a note if
/// they are two.
async fn format_of(library: &Library, search: &Search) -> Result<(Format, Option<Problem>)> {
    let mut choice = FormatChoice { region: search.region, ..FormatChoice::default() };
    choice.banlist.clone_from(&search.banlist);
    let chosen = banlists::format(library, &choice).await?;
    let query = Query::parse(&search.typed).unwrap_or_default();
    let Some(name) = own_list(&query) else { return Ok((chosen, None)) };
    choice.banlist = Some(name.to_owned());
    let typed = banlists::format(library, &choice).await?;
    let note = match (&typed.banlist, &chosen.banlist) {
        (Some(used), Some(unused)) if used.name != unused.name => {
            let (used, unused) = (&used.name, &unused.name);
            let message =
                format!("the query names the banlist \"{used}\", so \"{unused}\" was not used");
            Some(Problem::new(message).with_code(Code::Note))
        }
        _ => None,
    };
    Ok((typed, note))
}

/// One page of the cards that match, the best matches first.
async fn matches(
    library: &Library,
    actor: &Actor,
    mut search: Search,
    setting: &Setting<'_>,
) -> Result<Found> {
    let Resolved { query, mut owned } = resolved(library, actor, search.query, setting).await?;
    search.query = query;
    if search.typed.trim().is_empty() {
        return Ok(Found { owned, ..library.cards.search(search).await? });
    }
    let parsed = match Query::parse(&search.typed) {
        Ok(query) => resolved(library, actor, query, setting).await,
        Err(error) => Err(error),
    };
    let mut archetypes = Vec::new();
    let parsed = parsed.map(|typed| {
        archetypes = required_archetypes(&typed.query);
        owned = owned.take().or(typed.owned);
        typed.query
    });
    let mut found = Found { owned, ..typed::search(library, search, parsed).await? };
    if found.total == 0 && !archetypes.is_empty() {
        found.notes.extend(note_unknown_archetypes(library, &archetypes).await?);
    }
    Ok(found)
}

fn required_archetypes(query: &Query) -> Vec<String> {
    let key = |term: &Term| if let Term::Archetype(key) = term { Some(key.clone()) } else { None };
    query.required().into_iter().filter_map(key).collect()
}

/// A misspelt archetype finds nothing, just as one that the rest of a search rules out.
async fn note_unknown_archetypes(library: &Library, keys: &[String]) -> Result<Vec<Problem>> {
    let pool = library.cards.pool(Query::default()).await?;
    let cards = pool.cards();
    let known = BTreeSet::from_iter(cards.iter().flat_map(|card| &card.archetypes));
    let known = || known.iter().map(|name| name.as_str());
    let unknown = keys.iter().filter(|&key| known().all(|name| search_key(name) != *key));
    let note = |key: &String| Problem::new(names::unknown("archetype", key, known()));
    Ok(unknown.map(|key| note(key).with_code(Code::Note)).collect())
}

/// One card, by passcode or name.
pub async fn show(library: &Library, _actor: &Actor, card: &str) -> Result<Detail> {
    let passcode = resolve(library, card, NameMatch::Partial).await?;
    let mut snapshot = library.cards.snapshot(Some(vec![passcode])).await?;
    let entry = snapshot.entries.pop().ok_or_else(|| unknown_card(card, None))?;
    let evidence = evidence_of(&entry, snapshot.effects)?;
    let alias = alias_name(library, &entry.card).await?;
    let strategies = strategies::using(library, &entry.card).await?;
    let quoted = quoted_by(library, &entry.card).await?;
    Ok(Detail { entry, evidence, alias, strategies, quoted })
}

/// Counts cards, decks and accounts.
pub async fn stats(library: &Library, actor: &Actor) -> Result<Stats> {
    actor.must_be_admin("see the library's statistics")?;
    let decks = library.decks.count(None).await?;
    let accounts = library.accounts.accounts().await?.len() as u64;
    Ok(Stats { decks, accounts, ..library.cards.stats().await? })
}

/// The languages in which some card has a text.
pub async fn languages(library: &Library, _actor: &Actor) -> Result<Vec<String>> {
    let stats = library.cards.stats().await?;
    Ok(stats.languages.into_iter().map(|(code, _)| code).collect())
}

/// The words behind each effect that the entry has. They are not stored, and so are found again.
fn evidence_of(entry: &Entry, mut rules: Vec<EffectRule>) -> Result<Vec<Evidence>> {
    rules.retain(|rule| entry.card.has_effect(&rule.id));
    let text = entry.english().unwrap_or_default();
    let prepared = PreparedText::new(&entry.card, text);
    let mut evidence = Matcher::new(&rules)?.evidence(&prepared);
    for found in &mut evidence {
        found.span = to_end_of_clause(text, &found.span);
    }
    Ok(evidence)
}

/// Widens a match to whole characters and to the end of its clause, as "Draw 1" to "Draw 1 card".
fn to_end_of_clause(text: &str, span: &Range<usize>) -> Range<usize> {
    let start = text.floor_char_boundary(span.start);
    let end = text.ceil_char_boundary(span.end);
    match text[end..].find(['.', ',', ';', ':', '\n']) {
        Some(rest_of_clause) => start..end + rest_of_clause,
        None => start..text.len(),
    }
}

/// The name of the card that this one is always treated as.
async fn alias_name(library: &Library, card: &Card) -> Result<Option<String>> {
    let Some(alias) = card.alias else { return Ok(None) };
    let cards = library.cards.cards(vec![alias], ENGLISH.to_owned()).await?;
    Ok(cards.card(alias).map(|original| original.name.clone()))
}
