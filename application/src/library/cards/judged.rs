//! Answering the criteria about a banlist: `status:`, `points` and the `banlist:` beside them.
//!
//! The domain judges each card, as it does for a deck, and the store is given their passcodes.

use std::collections::BTreeMap;

use oddsmith_domain::card::{Card, Passcode};
use oddsmith_domain::deck::{Banlist, Format, ListKind, Standing};

use super::setting::{Purpose, Setting};
use crate::library::banlists::{self, FormatChoice};
use crate::library::model::{ENGLISH, Query, Term};
use crate::library::{Cards, Library};
use crate::{Code, Error, Hint, Problem, Result, names};

struct Judge<'a> {
    purpose: Purpose<'a>,
    /// The format of each list that the query names, by that name.
    named: BTreeMap<String, Format>,
    /// It is loaded only if some criterion has cards to judge.
    pool: Option<Cards>,
}

/// Replaces each criterion about a banlist by the cards that meet it.
pub(super) async fn list_judged(
    library: &Library,
    query: &mut Query,
    setting: &Setting<'_>,
) -> Result<()> {
    let mut lists = Vec::new();
    let mut criteria = 0;
    for term in query.terms_mut() {
        match term {
            Term::Banlist(name) => lists.push(name.clone()),
            Term::Status(_) | Term::Points(..) => criteria += 1,
            _ => {}
        }
    }
    // Only a search shows statuses, and so has a use for a list of which nothing is asked.
    if criteria == 0 && !lists.is_empty() && !matches!(setting.purpose, Purpose::Search) {
        return Err(asks_nothing());
    }
    let mut judge = Judge { purpose: setting.purpose, named: BTreeMap::new(), pool: None };
    for name in lists {
        let choice = FormatChoice { banlist: Some(name.clone()), ..FormatChoice::default() };
        let mut format = banlists::format(library, &choice).await?;
        format.region = setting.format.region;
        judge.named.insert(name, format);
    }
    if criteria > 0 {
        judge.pool = Some(setting.pool(library).await?);
    }
    judge.replace(query, setting.format)
}

/// The banlist that a query names for all of itself, if it names just one outside any brackets.
pub(super) fn own_list(query: &Query) -> Option<&str> {
    let mut named = match query {
        Query::Any(parts) => parts.iter().flat_map(lists_beside).collect(),
        other => lists_beside(other),
    };
    named.dedup();
    if let [only] = named[..] { Some(only) } else { None }
}

/// Whether some status or points have no banlist of the query to go by.
pub(crate) fn needs_outer_list(query: &Query) -> bool {
    own_list(query).is_none()
        && match query {
            Query::All(parts) | Query::Any(parts) => parts.iter().any(needs_outer_list),
            Query::Not(part) => needs_outer_list(part),
            Query::Term(term) => matches!(term, Term::Status(_) | Term::Points(..)),
        }
}

/// The list of a format, for something that cannot do without one.
pub(super) fn needed_list<'a>(format: &'a Format, purpose: Purpose<'_>) -> Result<&'a Banlist> {
    let start = "a status or points need a banlist; name one in the query, as in banlist:tcg";
    format.banlist.as_ref().ok_or_else(|| match purpose {
        Purpose::Deck(_) => {
            Problem::new(format!("{start}, or give the deck one")).with_hint(Hint::SetFormat).into()
        }
        _ => {
            Problem::new(format!("{start}, or choose one")).with_hint(Hint::With("banlist")).into()
        }
    })
}

pub(super) fn must_have_points(list: &Banlist) -> Result<()> {
    if list.kind == ListKind::Points {
        return Ok(());
    }
    Err(Error::invalid(format!("the banlist \"{}\" is no list of points", list.name)))
}

/// A whitelist may have a card only under the passcode of an old text, which few files of cards hold.
pub(super) async fn note_unknown_entries(
    library: &Library,
    format: &Format,
) -> Result<Option<Problem>> {
    let Some(list) = format.banlist.as_ref().filter(|list| list.kind == ListKind::Whitelist) else {
        return Ok(None);
    };
    let cards = library.cards.cards(list.passcodes().collect(), ENGLISH.to_owned()).await?;
    let unknown = list.passcodes().filter(|&passcode| cards.card(passcode).is_none()).count();
    let message = format!(
        "the library has no card for {} of this list, so a card that is listed only under one of \
         them, as with an old text, counts as unlisted",
        names::counted(unknown, "passcode")
    );
    Ok((unknown > 0).then(|| Problem::new(message).with_code(Code::Note)))
}

impl Judge<'_> {
    /// `outer` is the format of the brackets around this part, or else the one that was chosen.
    fn replace(&self, query: &mut Query, outer: &Format) -> Result<()> {
        let format = own_list(query).map_or(outer, |name| &self.named[name]);
        if let Some([one, other]) = lists_beside(query).windows(2).find(|two| two[0] != two[1]) {
            let [one, other] = [one, other].map(|name| names::shortened(name));
            return Err(Error::invalid(format!(
                "\"{one}\" and \"{other}\" are two banlists; put each in brackets with its criteria"
            )));
        }
        let is_list = |part: &Query| matches!(part, Query::Term(Term::Banlist(_)));
        match query {
            Query::Any(parts) if parts.iter().any(is_list) => return Err(asks_nothing()),
            Query::Not(part) if is_list(part) => return Err(asks_nothing()),
            Query::All(parts) | Query::Any(parts) => {
                for part in parts {
                    self.replace(part, format)?;
                }
            }
            Query::Not(part) => self.replace(part, format)?,
            Query::Term(Term::Banlist(_)) => *query = Query::default(),
            Query::Term(Term::Status(statuses)) => {
                needed_list(format, self.purpose)?;
                *query = self.cards_that(format, |standing| statuses.contains(&standing.status));
            }
            &mut Query::Term(Term::Points(comparison, number)) => {
                must_have_points(needed_list(format, self.purpose)?)?;
                *query = self.cards_that(format, |standing| {
                    standing.points.is_some_and(|points| comparison.holds(points, number))
                });
            }
            Query::Term(_) => {}
        }
        Ok(())
    }

    fn cards_that(&self, format: &Format, test: impl Fn(Standing) -> bool) -> Query {
        let cards = self.pool.iter().flat_map(|pool| pool.cards());
        let meeting = cards.filter(|card| test(self.standing(format, card)));
        Query::Term(Term::Among(meeting.map(|card| card.id).collect()))
    }

    /// A card of a deck is judged under the strictest of the passcodes by which the deck holds it.
    fn standing(&self, format: &Format, card: &Card) -> Standing {
        let Purpose::Deck(held) = self.purpose else { return format.standing(card) };
        let artworks = card.passcodes().filter(|artwork: &Passcode| held.contains(artwork));
        let standings = artworks.map(|artwork| format.artwork_standing(card, artwork));
        let strictest = standings.min_by_key(|standing| standing.status.copies());
        strictest.unwrap_or_else(|| format.standing(card))
    }
}

/// The lists that are named among parts that stand side by side.
fn lists_beside(query: &Query) -> Vec<&str> {
    let parts = match query {
        Query::All(parts) => &parts[..],
        single => std::slice::from_ref(single),
    };
    let names = parts.iter().filter_map(|part| match part {
        Query::Term(Term::Banlist(name)) => Some(name.as_str()),
        _ => None,
    });
    names.collect()
}

fn asks_nothing() -> Error {
    Error::invalid("banlist: only names a list; put a criterion beside it, such as status:legal")
}
