//! Finding what each name of a condition calls, at the moment that it is typed.

use std::collections::BTreeMap;

use oddsmith_domain::card::{Card, Passcode};
use oddsmith_domain::hand::{self, Condition, Name, NameKind};

use super::glossary::{MOST_NAMES, too_many_names};
use super::inquiry::parse_condition;
use super::selector::{Selector, check_count, selections_in};
use crate::library::model::{
    ENGLISH, Reference, Selection, Term, Vocabulary, given_name, search_key,
};
use crate::library::naming::same_name;
use crate::library::{Cards, Library};
use crate::library::{cards, decks};
use crate::{Error, Problem, Problems, Result, names};

/// The most pieces into which "and" and "or" cut the name of a card.
const MOST_PIECES: usize = 3;
const QUOTES: [char; 4] = ['"', '\'', '“', '”'];

pub(super) struct Binder<'a> {
    library: &'a Library,
    in_play: Vec<Passcode>,
    vocabulary: &'a Vocabulary,
    /// The cards in play, by the search key of each name in English and in the player's language.
    cards_in_play: BTreeMap<String, Vec<Passcode>>,
    english: Cards,
    /// The cards that searches have found, by the text that was searched for.
    searched: BTreeMap<String, Reference>,
    pub(super) selector: Selector<'a>,
    /// About names that could mean several things.
    pub(super) problems: Problems,
}

impl<'a> Binder<'a> {
    /// `in_play` are the cards of the deck, and those that it may gain.
    pub(super) async fn new(
        library: &'a Library,
        vocabulary: &'a Vocabulary,
        selector: Selector<'a>,
        in_play: &[Passcode],
        language: &str,
    ) -> Result<Self> {
        let english = library.cards.cards(in_play.to_vec(), ENGLISH.to_owned()).await?;
        let mut cards_in_play = BTreeMap::new();
        index_by_name(&mut cards_in_play, &english, in_play);
        if language != ENGLISH {
            let translated = library.cards.cards(in_play.to_vec(), language.to_owned()).await?;
            index_by_name(&mut cards_in_play, &translated, in_play);
        }
        Ok(Self {
            library,
            in_play: in_play.to_vec(),
            vocabulary,
            cards_in_play,
            english,
            searched: BTreeMap::new(),
            selector,
            problems: Problems::default(),
        })
    }

    /// What each name calls, in their order, in the condition with this name and text.
    pub(super) async fn bind(
        &mut self,
        called: &str,
        text: &str,
        condition: &Condition<Name>,
    ) -> Result<Vec<Reference>> {
        let typed = condition.groups();
        if typed.len() > MOST_NAMES {
            return Err(too_many_names());
        }
        check_count(
            "condition",
            typed.iter().map(|name| selections_in(name.kind, &name.text)).sum(),
        )?;
        let advice = self.cut_name(text, &typed);
        let is_alone = typed.len() == 1;
        let mut references = Vec::new();
        for name in typed {
            let name = self.as_meant(name, text);
            let found = match name.kind {
                Some(NameKind::Query) => self.query(text, &name).await.map(Reference::Selection),
                Some(NameKind::Archetype) => {
                    let found = self.archetype(&text[name.span.clone()], &name.text).await;
                    found.map_err(|error| cards::pointing(error, text, &name.span))
                }
                Some(kind) => self.explicit(kind, &name.text).await,
                None => self.bare(given_name(called, text), &name).await,
            };
            match (found, &advice) {
                (Err(error @ (Error::NotFound(_) | Error::Invalid(_))), Some(advice)) => {
                    return Err(Error::Invalid(
                        [error.into_problems(), vec![advice.clone()]].concat(),
                    ));
                }
                (Err(error), None) if name.kind.is_none() => {
                    let whole = if is_alone { text } else { &name.text };
                    return Err(with_advice_on_queries(error, &[whole, &name.text]));
                }
                (found, _) => references.push(found?),
            }
        }
        if let Some(advice) = advice {
            self.problems.note(advice);
        }
        Ok(references)
    }

    /// The cards that a group lists, and its queries and archetypes. It reports every faulty member.
    pub(super) async fn members(
        &mut self,
        members: &[String],
    ) -> Result<(Vec<Passcode>, Vec<Selection>)> {
        let selecting = members.iter().filter(|member| self.selects(member));
        check_count("group", selecting.map(|member| selections_in_member(member)).sum())?;
        let mut problems = Problems::default();
        let mut passcodes = Vec::new();
        let mut selections = Vec::new();
        for member in members {
            if !self.selects(member) {
                let found = decks::find_card_among(self.library, &self.in_play, member).await;
                let found = found.map_err(|error| with_advice_on_queries(error, &[member]));
                passcodes.extend(problems.keep(found));
                continue;
            }
            match problems.keep(self.selecting_member(member).await) {
                Some(Reference::Selection(selection)) => selections.push(selection),
                Some(card) => passcodes.extend(card.passcodes().first()),
                None => {}
            }
        }
        problems.check()?;
        Ok((passcodes, selections))
    }

    /// Whether a member of a group is written as a query or an archetype, and is no card in play.
    fn selects(&self, member: &str) -> bool {
        let is_archetype = matches!(NameKind::split(member), Some((NameKind::Archetype, _)));
        (is_archetype || NameKind::split_query(member).is_some())
            && self.in_play_called(member).is_empty()
    }

    async fn selecting_member(&mut self, member: &str) -> Result<Reference> {
        if let Some((_, name)) = NameKind::split(member) {
            return self.archetype(member, name.trim_end().trim_matches(QUOTES)).await;
        }
        let condition = parse_condition(member)?;
        let name = condition.groups()[0];
        let rest = member[name.span.end..].trim_start();
        if !rest.is_empty() {
            let problem = Problem::new("expected a comma or the end, as a group only lists cards");
            return Err(problem.pointing(member, member.len() - rest.len()..member.len()).into());
        }
        self.query(member, name).await.map(Reference::Selection)
    }

    async fn query(&mut self, text: &str, name: &Name) -> Result<Selection> {
        let closing_bracket = name.span.end - 1;
        self.selector.query(text, closing_bracket - name.text.len()..closing_bracket).await
    }

    /// If there is no such archetype, all that was `typed` may still be a card's name.
    async fn archetype(&mut self, typed: &str, name: &str) -> Result<Reference> {
        match self.selector.archetypes.resolve(name).await {
            Ok(archetype) => Ok(Reference::Selection(Selection::Archetype(archetype))),
            Err(error) => self.search(typed).await.map_err(|_| error),
        }
    }

    /// Advice on a card in play whose name holds "and" or "or", and was typed without quotes.
    fn cut_name(&self, text: &str, typed: &[&Name]) -> Option<Problem> {
        for pieces in (2..=MOST_PIECES).flat_map(|length| typed.windows(length)) {
            let whole = &text[pieces.first()?.span.start..pieces.last()?.span.end];
            let whole = NameKind::split(whole).map_or(whole, |(_, name)| name);
            if let Some(card) = self.in_play_called(whole).first() {
                let card = self.vocabulary.spell(card)?;
                let message =
                    format!("\"{whole}\" is read as several names; the one card is {card}");
                return Some(Problem::new(message));
            }
        }
        None
    }

    /// All that has this name, with the cards in play last.
    pub(super) fn called(&self, name: &str) -> Vec<Reference> {
        [self.vocabulary.called(name), self.in_play_called(name)].concat()
    }

    /// Reads `"card:Negate Attack"` as a card, and `group:a` as a group that has just that name.
    fn as_meant(&self, typed: &Name, text: &str) -> Name {
        let mut name = typed.clone();
        if typed.kind == Some(NameKind::Archetype) {
            let whole = &text[typed.span.clone()];
            if !self.called(whole).is_empty() {
                name.kind = None;
                name.text = whole.to_owned();
            }
        } else if let Some(kind) = typed.kind {
            let whole = format!("{}:{}", kind.id(), typed.text);
            let is_known = match kind {
                NameKind::Card => !self.in_play_called(&typed.text).is_empty(),
                _ => self.vocabulary.of_kind(kind, &typed.text).is_some(),
            };
            if kind != NameKind::Query && !is_known && !self.vocabulary.called(&whole).is_empty() {
                name.kind = None;
                name.text = whole;
            }
        } else if let Some((kind, rest)) = NameKind::split(&typed.text)
            && !rest.is_empty()
            && self.called(&typed.text).is_empty()
        {
            name.kind = Some(kind);
            name.text = rest.to_owned();
        }
        name
    }

    async fn explicit(&mut self, kind: NameKind, name: &str) -> Result<Reference> {
        if kind != NameKind::Card {
            let known = || self.vocabulary.known_names(Some(kind));
            let unknown = || Error::NotFound(names::unknown(kind.id(), name, known()));
            return self.vocabulary.of_kind(kind, name).ok_or_else(unknown);
        }
        // Of several cards with this name, the one that the deck holds is meant.
        match &self.in_play_called(name)[..] {
            [only] if name.parse::<u32>().is_err() => {
                if let Some(other) = self.search(name).await.ok().filter(|other| other != only) {
                    self.note_other_readings(name, only, &[other]);
                }
                Ok(only.clone())
            }
            _ => self.search(name).await,
        }
    }

    async fn bare(&mut self, holder: Option<&str>, name: &Name) -> Result<Reference> {
        let readings = self.vocabulary.readings(name, holder);
        let cards = self.in_play_called(&name.text);
        if let Some((reading, others)) = readings.split_first() {
            self.note_other_readings(&name.text, reading, &[others, &cards].concat());
            return Ok(reading.clone());
        }
        let condition = self.vocabulary.of_kind(NameKind::Condition, &name.text);
        let found = self.search(&name.text).await;
        match (found, &cards[..], condition) {
            (Err(Error::Invalid(_)), [only], _) => Ok(only.clone()),
            (Ok(card), [_, ..], _) => {
                let others: Vec<_> = cards.into_iter().filter(|other| *other != card).collect();
                self.note_other_readings(&name.text, &card, &others);
                Ok(card)
            }
            (Ok(card), _, None) => Ok(card),
            (Ok(card), _, Some(_)) if self.is_plainly_meant(&card, &name.text) => Ok(card),
            // No namesake serves, so the condition is meant, and is refused for what it does.
            (Ok(_) | Err(Error::NotFound(_) | Error::Invalid(_)), _, Some(condition)) => {
                Ok(condition)
            }
            (Err(Error::NotFound(_)), ..) => Err(self.unknown(&name.text)),
            (Err(error), ..) => Err(error),
        }
    }

    /// Whether a card that `typed` found is in play or has just that name.
    fn is_plainly_meant(&self, card: &Reference, typed: &str) -> bool {
        let Reference::Card { passcodes, name } = card else { return false };
        same_name(name, typed) || passcodes.iter().any(|&id| self.english.card(id).is_some())
    }

    fn note_other_readings(&mut self, typed: &str, reading: &Reference, others: &[Reference]) {
        let spell = |reference| self.vocabulary.spell(reference).unwrap_or_default();
        let taken = spell(reading);
        let mut spellings = Vec::new();
        for other in others {
            spellings.push(match other {
                Reference::Card { passcodes, .. } if spell(other) == taken => {
                    format!("card:{}", passcodes[0])
                }
                _ => spell(other),
            });
        }
        if !spellings.is_empty() {
            let others = spellings.join(" or ");
            let message = format!("\"{typed}\" is read as {taken}; it could also be {others}");
            self.problems.note(Problem::new(message));
        }
    }

    fn in_play_called(&self, name: &str) -> Vec<Reference> {
        let passcodes = self.cards_in_play.get(&search_key(name)).into_iter().flatten();
        passcodes.filter_map(|&passcode| self.english.card(passcode)).map(reference_to).collect()
    }

    async fn search(&mut self, name: &str) -> Result<Reference> {
        if let Some(found) = self.searched.get(name) {
            return Ok(found.clone());
        }
        let passcode = decks::find_card_among(self.library, &self.in_play, name).await?;
        let cards = self.library.cards.cards(vec![passcode], ENGLISH.to_owned()).await?;
        let reference = match cards.card(passcode) {
            Some(card) => reference_to(card),
            None => Reference::Card { passcodes: vec![passcode], name: String::new() },
        };
        self.searched.insert(name.to_owned(), reference.clone());
        Ok(reference)
    }

    /// Suggests the nearest name among the deck's cards and the vocabulary.
    fn unknown(&self, name: &str) -> Error {
        let cards = self.english.cards().into_iter().map(|card| card.name.as_str());
        let nearest = names::nearest(name, cards.chain(self.vocabulary.known_names(None)));
        Error::NotFound(names::unknown("group, effect or card", name, nearest))
    }
}

/// Adds to the fault of an unknown name how a query is written, if one of `typed` looks like one.
fn with_advice_on_queries(error: Error, typed: &[&str]) -> Error {
    let has_a_criterion = |text: &&&str| {
        let criteria = cards::finished_criteria(text, 0..text.len()).unwrap_or_default();
        criteria.into_iter().any(|(mut criterion, _)| {
            criterion.terms_mut().iter().any(|term| !matches!(term, Term::Name(_)))
        })
    };
    match (&error, typed.iter().find(has_a_criterion)) {
        (Error::NotFound(_) | Error::Invalid(_), Some(query)) => {
            let query = hand::spell(Some(NameKind::Query), query);
            let advice = Problem::new(format!("the cards that a search finds are written {query}"));
            Error::Invalid([error.into_problems(), vec![advice]].concat())
        }
        _ => error,
    }
}

/// How many queries and archetypes are in a member of a group that is written as one.
fn selections_in_member(member: &str) -> usize {
    let Ok(condition) = hand::parse(member) else { return 1 };
    let name = condition.groups()[0];
    selections_in(name.kind, &name.text).max(1)
}

fn index_by_name(index: &mut BTreeMap<String, Vec<Passcode>>, cards: &Cards, in_play: &[Passcode]) {
    for card in in_play.iter().filter_map(|&passcode| cards.card(passcode)) {
        let namesakes = index.entry(search_key(&card.name)).or_default();
        if !namesakes.contains(&card.id) {
            namesakes.push(card.id);
        }
    }
}

fn reference_to(card: &Card) -> Reference {
    Reference::Card { passcodes: card.passcodes().collect(), name: card.name.clone() }
}
