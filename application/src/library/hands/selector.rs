//! Picking the cards of a deck that a query or an archetype describes.
//!
//! What a query names is resolved once, when it is typed. Its cards are picked for each question.

use std::collections::BTreeMap;
use std::ops::Range;

use oddsmith_domain::card::Passcode;
use oddsmith_domain::deck::Format;
use oddsmith_domain::hand::{Group, NameKind};

use crate::library::banlists::{self, FormatChoice};
use crate::library::cards::{self, Archetypes, NameMatch, Purpose, Setting, pointing};
use crate::library::model::{DeckRecord, ENGLISH, Query, Selection, Term, replace_with_effect_ids};
use crate::library::{Actor, Library};
use crate::{Error, Hint, Problem, Problems, Result};

/// The most queries and archetypes in one condition or group, with the archetypes within its
/// queries. Each is a search of the store.
const MOST_SELECTIONS: usize = 20;

/// The cards in play that each selection picks, or why it picks none.
pub(super) type Picks = BTreeMap<Selection, Result<Group>>;

pub(super) struct Selector<'a> {
    library: &'a Library,
    actor: &'a Actor,
    record: &'a DeckRecord,
    /// The cards of the deck, and those that it may gain.
    in_play: Vec<Passcode>,
    picks: Picks,
    pub(super) archetypes: Archetypes<'a>,
}

impl<'a> Selector<'a> {
    pub(super) fn new(
        library: &'a Library,
        actor: &'a Actor,
        record: &'a DeckRecord,
        in_play: &[Passcode],
    ) -> Self {
        let archetypes = Archetypes::new(library);
        Self { library, actor, record, in_play: in_play.to_vec(), picks: Picks::new(), archetypes }
    }

    /// The query that is at `span` in `text`, into which any fault points.
    pub(super) async fn query(&mut self, text: &str, span: Range<usize>) -> Result<Selection> {
        let mut problems = Problems::default();
        let mut named = Vec::new();
        let criteria = cards::finished_criteria(text, span.clone())?;
        cards::check_limits(&mut Query::parse(&text[span.clone()])?)?;
        for (mut criterion, bytes) in criteria {
            for term in criterion.terms_mut() {
                match self.identify(term).await {
                    Err(error @ Error::Unavailable(_)) => return Err(error),
                    found => {
                        let found = found.map_err(|error| pointing(error, text, &bytes));
                        named.extend(problems.keep(found).flatten());
                    }
                }
            }
        }
        problems.check()?;
        let selection = Selection::Query { text: text[span.clone()].trim().to_owned(), named };
        self.pick(&selection).await?;
        match &self.picks[&selection] {
            Ok(_) => Ok(selection),
            Err(error) => Err(pointing(error.clone(), text, &span)),
        }
    }

    /// The picks of the queries that were typed, and of these selections.
    pub(super) async fn into_picks(mut self, selections: &[Selection]) -> Result<Picks> {
        for selection in selections {
            self.pick(selection).await?;
        }
        Ok(self.picks)
    }

    /// Adds a selection to the picks. Only a failure of the store is an error here.
    async fn pick(&mut self, selection: &Selection) -> Result<()> {
        if self.picks.contains_key(selection) {
            return Ok(());
        }
        let picked = match selection {
            Selection::Query { text, named } => self.found_by(text, named).await,
            Selection::Archetype(name) => self.members(name).await,
        };
        if let Err(error @ Error::Unavailable(_)) = picked {
            return Err(error);
        }
        self.picks.insert(selection.clone(), picked);
        Ok(())
    }

    /// What a criterion names today, if it is one that names something of the library.
    async fn identify(&mut self, term: &mut Term) -> Result<Option<String>> {
        let library = self.library;
        Ok(Some(match term {
            Term::Effect(name) => {
                replace_with_effect_ids(&library.cards.effects().await?, [&mut *name])?;
                name.clone()
            }
            Term::GetsAt(_, name) | Term::GotAtBy(_, name) => {
                cards::resolve(library, name, NameMatch::Partial).await?.to_string()
            }
            Term::Banlist(name) => {
                let choice =
                    FormatChoice { banlist: Some(name.clone()), ..FormatChoice::default() };
                let list = banlists::format(library, &choice).await?.banlist;
                list.map_or_else(|| name.clone(), |list| list.name)
            }
            Term::Archetype(name) => self.archetypes.resolve(name).await?,
            _ => return Ok(None),
        }))
    }

    async fn found_by(&self, text: &str, named: &[String]) -> Result<Group> {
        let mut query = Query::parse(text)?;
        let mut named = named.iter();
        for term in query.terms_mut() {
            match term {
                Term::Effect(name)
                | Term::GetsAt(_, name)
                | Term::GotAtBy(_, name)
                | Term::Banlist(name) => *name = named.next().unwrap_or(name).clone(),
                Term::Archetype(name) => {
                    let members = self.members(named.next().unwrap_or(name)).await?;
                    *term = Term::Among(members.into_iter().collect());
                }
                _ => {}
            }
            self.must_still_exist(term).await?;
        }
        let format = self.format(&query).await?;
        let setting = Setting { purpose: Purpose::Deck(&self.in_play), format: &format };
        let query = cards::resolved(self.library, self.actor, query, &setting).await?.query;
        let among = Query::Term(Term::Among(self.in_play.clone()));
        let found = self.library.cards.pool(Query::All(vec![among, query])).await?;
        Ok(found.cards().iter().map(|card| card.id).collect())
    }

    /// A search would take what was named for a part of another list's name, or for an alias of
    /// another effect.
    async fn must_still_exist(&self, term: &Term) -> Result<()> {
        let (noun, name, exists) = match term {
            Term::Banlist(name) => ("banlist", name, banlists::exists(self.library, name).await?),
            Term::Effect(id) => {
                let rules = self.library.cards.effects().await?;
                ("effect", id, rules.iter().any(|rule| rule.id == *id))
            }
            _ => return Ok(()),
        };
        if exists {
            Ok(())
        } else {
            Err(Error::NotFound(format!("the {noun} \"{name}\" was removed")))
        }
    }

    /// The deck's format. Its list may be gone, and so is left out unless a criterion goes by it.
    async fn format(&self, query: &Query) -> Result<Format> {
        let no_banlist = !cards::needs_outer_list(query);
        if let Some(name) = self.record.format.banlist.as_ref().filter(|_| !no_banlist)
            && !banlists::exists(self.library, name).await?
        {
            let message = format!(
                "the deck's banlist \"{name}\" was removed or never imported; import it, name one \
                 in the query, as in banlist:tcg, or give the deck another"
            );
            return Err(Problem::new(message).with_hint(Hint::SetFormat).into());
        }
        let choice = FormatChoice { no_banlist, ..FormatChoice::default() };
        Ok(banlists::settle(self.library, &self.record.format, &choice).await?.format)
    }

    /// Cards belong to an archetype by their English names, whatever the player's language.
    async fn members(&self, archetype: &str) -> Result<Group> {
        let english = self.library.cards.cards(self.in_play.clone(), ENGLISH.to_owned()).await?;
        let held = self.in_play.iter().filter_map(|&passcode| english.card(passcode));
        Ok(held.filter(|card| card.belongs_to(archetype)).map(|card| card.id).collect())
    }
}

/// How many queries and archetypes a name of this kind is, with those within it.
pub(super) fn selections_in(kind: Option<NameKind>, text: &str) -> usize {
    match kind {
        Some(NameKind::Archetype) => 1,
        Some(NameKind::Query) => {
            let mut query = Query::parse(text).unwrap_or_default();
            1 + query.terms_mut().iter().filter(|term| matches!(term, Term::Archetype(_))).count()
        }
        _ => 0,
    }
}

/// Refuses a condition or a group with so many queries and archetypes, if they are too many.
pub(super) fn check_count(noun: &str, selections: usize) -> Result<()> {
    if selections <= MOST_SELECTIONS {
        return Ok(());
    }
    let limit = format!("{MOST_SELECTIONS} queries and archetypes");
    Err(Error::TooLarge(format!("the {noun} is past the limit of {limit}")))
}
