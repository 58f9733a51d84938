//! Searching for what a user typed, which may be a name, a passcode or a query.
//!
//! Names hold what a query would read as syntax: "Double or Nothing!", "Artmage Vandalism
//! -Assault-". Only the library can tell, so it is first asked for the whole name, which an index
//! answers. The signs have to agree, or `dark -magician` would lose its meaning. The cards so found
//! lead the results. Only a search that finds nothing pays for a look at every name.

use oddsmith_domain::card::{Card, Passcode};

use super::naming::{Namesake, Spelling, entries_matching, namesakes};
use super::near::nearest_names;
use crate::library::Library;
use crate::library::model::{Entry, Found, Query, Search, Term, search_key};
use crate::{Code, Problem, Result, names};

/// The signs that have a meaning in a query, quotes aside.
const SYNTAX: [char; 7] = ['-', ':', '=', '<', '>', '(', ')'];
/// The most names that are offered as near matches.
const MOST_NEAR_NAMES: usize = 50;

/// A search that is under way.
struct Finder<'a> {
    library: &'a Library,
    /// Its query holds the criteria that were given beside the text.
    search: Search,
    typed: String,
}

/// Answers a search whose `typed` text has been `parsed`, or has failed to be.
pub(super) async fn search(
    library: &Library,
    mut search: Search,
    parsed: Result<Query>,
) -> Result<Found> {
    let typed = std::mem::take(&mut search.typed).trim().to_owned();
    let called = namesakes(library, &typed, &search.language).await?;
    let finder = Finder { library, search, typed };
    match parsed {
        Ok(query) if is_only_words(&query) => finder.by_words(query, &called).await,
        _ if called.iter().any(|namesake| finder.has_signs_of(&namesake.entry)) => {
            let phrase = Query::Term(Term::Name(search_key(&finder.typed)));
            finder.by_words(phrase, &called).await
        }
        Ok(query) => finder.by_query(query).await,
        Err(error) => finder.as_part_of_a_name().await?.ok_or(error),
    }
}

impl Finder<'_> {
    /// The cards with just this name or passcode, and then those whose names hold the words.
    async fn by_words(&self, words: Query, called: &[Namesake]) -> Result<Found> {
        let mut leading: Vec<Term> =
            called.iter().map(|namesake| Term::passcode(namesake.card().id)).collect();
        if let Ok(number) = self.typed.parse() {
            leading.push(Term::passcode(Passcode(number)));
        }
        let leaders = self.each_in_turn(leading, &Query::default()).await?;
        let mut found = self.page(leaders, Some(words.clone())).await?;
        if found.total == 0 {
            return Ok(self.near_matches(&words).await?.unwrap_or(found));
        }
        if let Some(best) = called.first()
            && best.fit.spelling == Spelling::SameLetters
            && found.cards.first().is_some_and(|first| first.id == best.card().id)
        {
            let which = if self.search.order.is_empty() { "the first" } else { &best.card().name };
            let remark = format!("is no card's exact name; {which} is a near match");
            found.notes.push(self.note(&remark));
        }
        Ok(found)
    }

    async fn by_query(&self, query: Query) -> Result<Found> {
        let found = self.page(Vec::new(), Some(query.clone())).await?;
        if found.total > 0 {
            return Ok(found);
        }
        if let Some(named) = self.as_part_of_a_name().await? {
            return Ok(named);
        }
        Ok(self.near_matches(&query).await?.unwrap_or(found))
    }

    /// The cards whose names hold the text, signs and all, as while such a name is being typed.
    async fn as_part_of_a_name(&self) -> Result<Option<Found>> {
        let key = search_key(&self.typed);
        if key.is_empty() {
            return Ok(None);
        }
        let part = with_syntax(&self.typed);
        let mut holders = Vec::new();
        for entry in entries_matching(self.library, Term::Name(key)).await? {
            // The part starts a word, or `-dragon` would be found in "Serpent-Dragon".
            let holds_part = |name| format!(" {}", with_syntax(name)).contains(&format!(" {part}"));
            if entry.texts.values().any(|version| holds_part(&version.name)) {
                holders.push(Term::passcode(entry.card.id));
            }
        }
        let cards = self.each_in_turn(holders, &Query::default()).await?;
        self.noted_page(cards, "was read as part of a name, and not as criteria").await
    }

    /// The cards whose names nearly hold the query's words, and that meet the rest of it.
    async fn near_matches(&self, query: &Query) -> Result<Option<Found>> {
        let parts = match query {
            Query::All(parts) => &parts[..],
            single => std::slice::from_ref(single),
        };
        let mut words = Vec::new();
        let mut criteria = Vec::new();
        for part in parts {
            match part {
                Query::Term(Term::Name(word)) => words.push(word.as_str()),
                criterion => criteria.push(criterion.clone()),
            }
        }
        if words.is_empty() {
            return Ok(None);
        }
        let known = self.library.cards.names().await?;
        let nearest = nearest_names(&words.join(" "), &known).into_iter().take(MOST_NEAR_NAMES);
        let terms = nearest.map(|name| Term::WholeName(search_key(name))).collect();
        let cards = self.each_in_turn(terms, &Query::All(criteria)).await?;
        self.noted_page(cards, "matches no card as it is spelt; these are near matches").await
    }

    /// The matches of one term after the other that also meet `criteria`, each card once.
    async fn each_in_turn(&self, terms: Vec<Term>, criteria: &Query) -> Result<Vec<Card>> {
        let mut cards: Vec<Card> = Vec::new();
        for term in terms {
            let query = vec![Query::Term(term), criteria.clone()];
            let mut matches = self.ask(query, 0, MOST_NEAR_NAMES).await?.cards;
            matches.retain(|card| cards.iter().all(|earlier| earlier.id != card.id));
            matches.sort_by_key(|card| (card.regions.is_empty(), card.alias.is_some()));
            cards.extend(matches);
        }
        Ok(cards)
    }

    /// The page that was asked for, of the `leaders` and then the other matches of `rest`.
    async fn page(&self, leaders: Vec<Card>, rest: Option<Query>) -> Result<Found> {
        let Search { offset, limit, .. } = self.search;
        let on_page = leaders.iter().skip(offset).take(limit).cloned();
        let mut found =
            Found { total: leaders.len(), cards: on_page.collect(), ..Found::default() };
        let Some(rest) = rest else { return Ok(found) };

        let mut query = vec![rest];
        for leader in &leaders {
            query.push(Query::Not(Box::new(Query::Term(Term::passcode(leader.id)))));
        }
        let others = self
            .ask(query, offset.saturating_sub(leaders.len()), limit - found.cards.len())
            .await?;
        found.total += others.total;
        found.cards.extend(others.cards);
        Ok(found)
    }

    /// The page of these cards with a note on how they were found, unless there are none.
    async fn noted_page(&self, cards: Vec<Card>, how: &str) -> Result<Option<Found>> {
        if cards.is_empty() {
            return Ok(None);
        }
        let mut found = self.page(cards, None).await?;
        found.notes.push(self.note(how));
        Ok(Some(found))
    }

    /// Asks the store for all of `parts`, and the criteria that were given beside the text.
    async fn ask(&self, mut parts: Vec<Query>, offset: usize, limit: usize) -> Result<Found> {
        parts.push(self.search.query.clone());
        let language = self.search.language.clone();
        let search = Search { language, offset, limit, ..Search::new(Query::All(parts)) };
        self.library.cards.search(search).await
    }

    fn has_signs_of(&self, entry: &Entry) -> bool {
        let typed = with_syntax(&self.typed);
        entry.texts.values().any(|version| with_syntax(&version.name) == typed)
    }

    fn note(&self, remark: &str) -> Problem {
        let typed = names::shortened(&self.typed);
        Problem::new(format!("\"{typed}\" {remark}")).with_code(Code::Note)
    }
}

/// Whether a query asks only for words of a name.
fn is_only_words(query: &Query) -> bool {
    match query {
        Query::Term(term) => matches!(term, Term::Name(_)),
        Query::All(parts) => parts.iter().all(is_only_words),
        _ => false,
    }
}

/// The folded words of a text, with only the signs that a query reads. A shell takes quotes away.
fn with_syntax(text: &str) -> String {
    let folded = names::fold(text).replace(['"', '\''], "");
    let words = folded.split(|letter: char| !letter.is_alphanumeric() && !SYNTAX.contains(&letter));
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}
