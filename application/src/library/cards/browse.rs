//! Finding and reading cards.

use oddsmith_domain::card::{Card, CardKind, Passcode};
use oddsmith_domain::strategy::{Role, Strategy};

use super::effects::Matcher;
use super::reading::Prepared;
use super::{Comparison, ENGLISH, EffectRule, Entry, Evidence, Figure, Query, Term, search_key};
use crate::library::{Actor, Library, strategies};
use crate::{Error, Problems, Result, names};

/// One page of a search.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Search {
    /// What is looked for.
    pub query: Query,
    /// The language of the names.
    pub language: String,
    /// How many matches to skip.
    pub offset: usize,
    /// The most to give.
    pub limit: usize,
}

/// What a search found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Found {
    /// How many cards match.
    pub total: usize,
    /// Those of the page.
    pub cards: Vec<Card>,
}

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
}

/// What the library holds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// The cards of each kind.
    pub kinds: Vec<(CardKind, u64)>,
    /// The cards that have a text in each language.
    pub languages: Vec<(String, u64)>,
    /// The decks of all accounts.
    pub decks: u64,
    /// The accounts.
    pub accounts: u64,
}

impl Search {
    /// Every match, in English.
    pub fn new(query: Query) -> Self {
        Self { query, language: ENGLISH.to_owned(), offset: 0, limit: usize::MAX }
    }
}

impl Stats {
    /// All the cards.
    pub fn cards(&self) -> u64 {
        self.kinds.iter().map(|(_, count)| count).sum()
    }
}

/// Searches the cards.
pub async fn search(library: &Library, _actor: &Actor, mut search: Search) -> Result<Found> {
    search.query = checked(library, search.query).await?;
    library.cards.search(search).await
}

/// One card, by passcode or name.
pub async fn show(library: &Library, actor: &Actor, card: &str) -> Result<Detail> {
    let passcode = resolve(library, card, true).await?;
    let mut snapshot = library.cards.snapshot(Some(vec![passcode])).await?;
    let entry = snapshot.entries.pop().ok_or_else(|| unknown(card, None))?;
    snapshot.effects.retain(|rule| entry.card.has_effect(&rule.id));
    let text = entry.english().unwrap_or_default();
    let whole_words = |mut evidence: Evidence| {
        let (start, end) = (
            text.floor_char_boundary(evidence.span.start),
            text.ceil_char_boundary(evidence.span.end),
        );
        let clause = text[end..].find(['.', ',', ';', ':', '\n']).unwrap_or(text.len() - end);
        evidence.span = start..end + clause;
        evidence
    };
    let prepared = Prepared::new(&entry.card, text);
    let evidence = Matcher::new(&snapshot.effects)?.evidence(&prepared).map(whole_words).collect();
    let others =
        library.cards.cards(entry.card.alias.into_iter().collect(), ENGLISH.to_owned()).await?;
    let alias = entry.card.alias.and_then(|alias| Some(others.card(alias)?.name.clone()));
    Ok(Detail {
        strategies: strategies::using(library, actor, &entry.card).await?,
        entry,
        evidence,
        alias,
    })
}

/// The rules of the effects.
pub async fn effects(library: &Library, _actor: &Actor) -> Result<Vec<EffectRule>> {
    library.cards.effects().await
}

/// Counts cards, decks and accounts.
pub async fn stats(library: &Library, actor: &Actor) -> Result<Stats> {
    actor.must_be_admin("see the library's statistics")?;
    let (decks, accounts) =
        (library.decks.count(None).await?, library.accounts.accounts().await?.len() as u64);
    Ok(Stats { decks, accounts, ..library.cards.stats().await? })
}

/// The query with each effect called by its id.
pub(in crate::library) async fn checked(library: &Library, mut query: Query) -> Result<Query> {
    let terms = query.terms_mut().into_iter();
    let named: Vec<&mut String> = terms
        .filter_map(|term| if let Term::Effect(name) = term { Some(name) } else { None })
        .collect();
    if !named.is_empty() {
        check_effects(&library.cards.effects().await?, named)?;
    }
    Ok(query)
}

/// Replaces each name of an effect by its id.
pub(in crate::library) fn check_effects<'a>(
    rules: &[EffectRule],
    named: impl IntoIterator<Item = &'a mut String>,
) -> Result<()> {
    let mut problems = Problems::default();
    for name in named {
        let key = names::key(name);
        let by_id = rules.iter().find(|rule| rule.id == key);
        let found = by_id.or_else(|| {
            rules.iter().find(|rule| {
                rule.aliases.iter().chain([&rule.name]).any(|own| names::key(own) == key)
            })
        });
        let unknown = || {
            Error::NotFound(names::unknown(
                "effect",
                name,
                rules.iter().map(|rule| rule.id.as_str()),
            ))
        };
        *name = problems
            .keep(found.ok_or_else(unknown))
            .map(|rule| rule.id.clone())
            .unwrap_or_default();
    }
    problems.check()
}

/// The passcode that `text` is or names. With `partly`, a part of just one card's name will do.
pub(in crate::library) async fn resolve(
    library: &Library,
    text: &str,
    partly: bool,
) -> Result<Passcode> {
    const CANDIDATES: usize = 6;
    let find =
        |term| library.cards.search(Search { limit: CANDIDATES, ..Search::new(Query::Term(term)) });
    let number = text.trim().parse().ok();
    if let Some(number) = number
        && find(Term::Figure(Figure::Passcode, Comparison::Equal, number)).await?.total > 0
    {
        return Ok(Passcode(number));
    }
    let key = search_key(text);
    if key.is_empty() {
        return Err(unknown(text, None));
    }
    let found = find(Term::Name(key.clone())).await?;
    let entries = library
        .cards
        .snapshot(Some(found.cards.iter().map(|card| card.id).collect()))
        .await?
        .entries;
    let called = |same: &dyn Fn(&str) -> bool| -> Vec<&Card> {
        entries
            .iter()
            .filter(|entry| entry.texts.values().any(|own| same(&own.name)))
            .map(|entry| &entry.card)
            .collect()
    };
    // Signs tell some names apart, and of two cards with one name, one is treated as the other.
    let mut exact = Some(called(&|name| names::fold(name) == names::fold(text.trim())))
        .filter(|cards| !cards.is_empty())
        .unwrap_or_else(|| called(&|name| search_key(name) == key));
    if exact.len() > 1 && exact.iter().any(|card| card.alias.is_none()) {
        exact.retain(|card| card.alias.is_none());
    }
    match (&exact[..], &found.cards[..]) {
        ([only], _) => Ok(only.id),
        _ if number.is_some() => {
            Err(Error::NotFound(format!("no card of the library has the passcode {}", text.trim())))
        }
        ([], [only]) if partly => Ok(only.id),
        ([], []) => Err(unknown(
            text,
            names::nearest(text, library.cards.names().await?.iter().map(String::as_str)),
        )),
        (_, cards) => {
            let each: Vec<_> =
                cards.iter().map(|card| format!("{} ({})", card.name, card.id)).collect();
            let more = if found.total > cards.len() {
                format!(" and {} more", found.total - cards.len())
            } else {
                String::new()
            };
            Err(Error::invalid(format!(
                "\"{}\" could be {}{more}; give the whole name or the passcode",
                names::shortened(text),
                each.join("; ")
            )))
        }
    }
}

fn unknown(name: &str, near: Option<&str>) -> Error {
    Error::NotFound(names::unknown("card", name, near))
}

/// The languages in which some card has a text.
pub async fn languages(library: &Library, _actor: &Actor) -> Result<Vec<String>> {
    Ok(library.cards.stats().await?.languages.into_iter().map(|(code, _)| code).collect())
}
