//! The opening hands of a player's deck: drawn, solved, and made likelier.

mod glossary;
mod optimize;

use std::collections::HashMap;

use oddsmith_domain::DiceRoller;
use oddsmith_domain::card::{Card, CardKind, Passcode};
use oddsmith_domain::deck::{Section, counted};
use oddsmith_domain::hand::{self, Condition, Group, HandOdds, SyntaxError};
use oddsmith_domain::odds::Budget;
use oddsmith_domain::strategy::{HAND_TRAP, Role, Strategy};

use super::decks::{self, DeckRecord, DeckView};
use super::{Actor, Library, cards, checked_name, strategies};
use crate::{Error, Problem, Problems, Result, names};

use glossary::Glossary;
pub use optimize::{Advice, Latitude, Worth, optimize};

/// The cards of the player who goes first. The other has one more.
pub const OPENING_HAND: u32 = 5;
const MOST_NAMES: usize = 1000;
const MOST_SAVED: usize = 100;

/// What a player asks about a deck's hands.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Inquiry {
    /// The cards of a hand, if they are not [`OPENING_HAND`].
    pub draw: Option<u32>,
    /// Groups of cards, by passcode or name, besides those saved with the deck.
    pub groups: Vec<(String, Vec<String>)>,
    /// Conditions, each alone or as `NAME=CONDITION`.
    pub wants: Vec<String>,
    /// A copy to take out of the Main Deck, and the card to put in its place.
    pub swaps: Vec<(String, String)>,
    /// The code of the strategy whose roles count, if not the deck's own.
    pub strategy: Option<String>,
}

/// A deck after any swaps, and the conditions asked of it.
#[non_exhaustive]
pub struct Table {
    /// The deck. Each of its Main Deck's passcodes is that of a card's first artwork.
    pub view: DeckView,
    /// The cards of a hand.
    pub draw: u32,
    /// The conditions, each with its name or text.
    pub wants: Vec<(String, Condition<Group>)>,
    /// What players ask first: the roles, and what is saved with the deck.
    usual: Vec<(String, Condition<Group>)>,
}

/// The odds of one condition.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// What it is called.
    pub name: String,
    /// The copies that meet it, where any one does.
    pub copies: Option<usize>,
    /// With the hand asked for.
    pub first: HandOdds,
    /// With one more card, if the deck has one.
    pub second: Option<HandOdds>,
}

/// Reads a deck, makes the swaps, and finds what each name of the conditions stands for.
pub async fn prepare(
    library: &Library,
    actor: &Actor,
    deck: &str,
    inquiry: &Inquiry,
    language: &str,
) -> Result<Table> {
    prepare_with(library, actor, decks::find(library, actor, deck).await?, inquiry, &[], language)
        .await
}

/// Saves the inquiry's groups and named conditions with the deck, and forgets those with these names.
pub async fn remember(
    library: &Library,
    actor: &Actor,
    deck: &str,
    inquiry: &Inquiry,
    forget: &[String],
) -> Result<DeckRecord> {
    let before = decks::find(library, actor, deck).await?;
    let groups = groups(library, &before, inquiry).await?;
    prepare_with(library, actor, before, inquiry, &[], cards::ENGLISH).await?;
    let conditions: Vec<(String, String)> = inquiry
        .wants
        .iter()
        .map(|want| split(want))
        .map(|(name, text)| (name.unwrap_or(text).to_owned(), text.to_owned()))
        .collect();
    let new: Vec<String> = groups
        .iter()
        .map(|(name, _)| name)
        .chain(conditions.iter().map(|(name, _)| name))
        .map(|name| checked_name("group or condition", name))
        .collect::<Result<_>>()?;
    decks::change(library, actor, deck, None, |record, _| {
        let saved: Vec<&str> = record
            .groups
            .iter()
            .map(|(name, _)| name.as_str())
            .chain(record.conditions.iter().map(|(name, _)| name.as_str()))
            .collect();
        if let Some(name) =
            forget.iter().find(|name| !saved.iter().any(|own| names::key(own) == names::key(name)))
        {
            return Err(Error::NotFound(names::unknown("group or condition", name, saved)));
        }
        let stays = |name: &String| {
            !forget.iter().chain(&new).any(|gone| names::key(gone) == names::key(name))
        };
        record.groups.retain(|(name, _)| stays(name));
        record.conditions.retain(|(name, _)| stays(name));
        record.groups.extend(groups.clone());
        record.conditions.extend(conditions.clone());
        match record.groups.len() + record.conditions.len() {
            ..=MOST_SAVED => Ok(()),
            _ => Err(Error::TooLarge(format!(
                "a deck is past the limit of {MOST_SAVED} groups and conditions"
            ))),
        }
    })
    .await
}

impl Table {
    /// Draws a hand, and says whether it meets each condition.
    pub fn draw_hand(&self, dice: &mut impl DiceRoller) -> Result<(Vec<Passcode>, Vec<bool>)> {
        let cards = hand::draw(&self.view.record.deck.main, self.draw, dice)?;
        let meets = |(_, want): &(String, _)| {
            Ok(hand::odds(&cards, self.draw, want, &mut Budget::default())?.hands > 0)
        };
        let met = self.wants.iter().map(meets).collect::<Result<_>>()?;
        Ok((cards, met))
    }

    /// The odds of each condition, or without any, of each role, saved term and card.
    pub fn solve(&self, mut budget: Budget) -> Result<Vec<Line>> {
        let main = &self.view.record.deck.main;
        let cards = counted(main.iter().copied())
            .into_iter()
            .map(|(own, _)| (self.view.name_of(own), Condition::any_of([own].into())));
        let asked = if self.wants.is_empty() {
            self.usual.iter().cloned().chain(cards).collect()
        } else {
            self.wants.clone()
        };
        if self.draw as usize > main.len() {
            return Err(hand::HandError::TooFewCards(self.draw, main.len()).into());
        }
        let line = |(name, condition): (String, Condition<Group>)| {
            let mut odds = |draw| hand::odds(main, draw, &condition, &mut budget);
            let copies = match &condition {
                Condition::Count(group, counts) if *counts == (1..=u32::MAX) => {
                    Some(main.iter().filter(|own| group.contains(own)).count())
                }
                _ => None,
            };
            Ok(Line {
                name,
                copies,
                first: odds(self.draw)?,
                second: (main.len() > self.draw as usize)
                    .then(|| odds(self.draw + 1))
                    .transpose()?,
            })
        };
        asked.into_iter().map(line).collect()
    }
}

/// A condition's name, if it has one, and its text. `garnet=0` is a count, and has none.
fn split(want: &str) -> (Option<&str>, &str) {
    let named = want.split_once('=').filter(|(name, text)| {
        want.parse::<Condition>().is_err()
            && !name.contains(['<', '>', '!', '(', '"'])
            && !text.starts_with('=')
            && !text.trim_start().starts_with(['-', '<', '>'])
    });
    named.map_or((None, want.trim()), |(name, text)| (Some(name.trim()), text.trim()))
}

fn parse(text: &str) -> Result<Condition> {
    text.parse()
        .map_err(|error: SyntaxError| Problem::new(&error).pointing(text, error.span).into())
}

/// A passcode that the deck holds, known or not, or else a card of the library.
async fn card(library: &Library, record: &DeckRecord, name: &str) -> Result<Passcode> {
    match name.trim().parse().map(Passcode) {
        Ok(passcode) if record.deck.all().any(|own| own == passcode) => Ok(passcode),
        _ => cards::resolve(library, name, true).await,
    }
}

async fn groups(
    library: &Library,
    record: &DeckRecord,
    inquiry: &Inquiry,
) -> Result<Vec<(String, Vec<Passcode>)>> {
    let (mut groups, mut problems) = (Vec::new(), Problems::default());
    for (name, members) in &inquiry.groups {
        let mut found = Vec::new();
        for member in members.iter().take(MOST_NAMES) {
            found.extend(problems.keep(card(library, record, member).await));
        }
        groups.push((name.trim().to_owned(), found));
    }
    problems.check().map(|()| groups)
}

async fn prepare_with(
    library: &Library,
    actor: &Actor,
    mut record: DeckRecord,
    inquiry: &Inquiry,
    also: &[Passcode],
    language: &str,
) -> Result<Table> {
    let mut groups = record.groups.clone();
    groups.extend(self::groups(library, &record, inquiry).await?);
    let mut swaps = Vec::new();
    for (out, into) in &inquiry.swaps {
        swaps.push([card(library, &record, out).await?, card(library, &record, into).await?]);
    }
    let strategy = match (&inquiry.strategy, &record.strategy) {
        (Some(code), _) => Some(strategies::show(library, actor, code).await?),
        (_, Some(code)) => strategies::show(library, actor, code).await.ok(),
        _ => None,
    };
    let wanted = record
        .deck
        .all()
        .chain(swaps.concat())
        .chain(groups.iter().flat_map(|(_, cards)| cards.clone()))
        .chain(also.iter().copied());
    let cards = library.cards.cards(wanted.collect(), language.to_owned()).await?;
    let first_artwork = |own: Passcode| cards.card(own).map_or(own, |card| card.id);
    record.deck.main.iter_mut().for_each(|own| *own = first_artwork(*own));
    for [out, into] in swaps {
        let name = |own: Passcode| {
            cards.card(own).map_or_else(|| own.to_string(), |card| card.name.clone())
        };
        if cards.card(into).is_some_and(Card::is_extra)
            || record.deck.remove(out, 1, &[Section::Main], &*cards) == 0
        {
            return Err(Error::invalid(format!(
                "{} cannot take the place of a copy of {} in the Main Deck",
                name(into),
                name(out)
            )));
        }
        record.deck.remove(into, 1, &[Section::Side], &*cards);
        record.deck.main.push(first_artwork(into));
        record.deck.side.push(out);
    }

    let known: Vec<&Card> = cards.cards();
    let those = |test: &dyn Fn(&Card) -> bool| -> Group {
        known.iter().filter(|card| test(card)).map(|card| card.id).collect()
    };
    let mut meanings: HashMap<String, Group> = HashMap::new();
    for rule in library.cards.effects().await? {
        let group = those(&|card| card.has_effect(&rule.id));
        meanings.extend(
            rule.aliases
                .iter()
                .chain([&rule.name, &rule.id])
                .map(|name| (names::key(name), group.clone())),
        );
    }
    let kinds = CardKind::ALL.iter().map(|&kind| (kind.id(), those(&|card| card.kind == kind)));
    let roles = roles(strategy.as_ref(), &those);
    for (name, group) in kinds.chain(roles.iter().map(|(role, group)| (role.id(), group.clone()))) {
        meanings.extend([(names::key(name), group.clone()), (names::key(name) + "s", group)]);
    }
    meanings.extend(groups.iter().map(|(name, cards)| {
        (names::key(name), cards.iter().copied().map(first_artwork).collect())
    }));

    let named =
        inquiry.wants.iter().map(|want| split(want)).filter_map(|(name, text)| Some((name?, text)));
    let saved: Vec<(&str, &str)> = record
        .conditions
        .iter()
        .map(|(name, text)| (name.as_str(), text.as_str()))
        .chain(named)
        .collect();
    let mut glossary = Glossary {
        library,
        record: &record,
        saved,
        meanings,
        names: known.iter().map(|card| card.name.clone()).collect(),
    };
    let (mut wants, mut usual) = (Vec::new(), Vec::new());
    for (name, text) in inquiry.wants.iter().map(|want| split(want)) {
        wants.push((name.unwrap_or(text).to_owned(), glossary.read(text).await?));
    }
    usual.extend(
        roles.into_iter().map(|(role, group)| (role.name().to_owned(), Condition::any_of(group))),
    );
    for (name, text) in groups
        .iter()
        .map(|(name, _)| (name, format!("\"{name}\"")))
        .chain(record.conditions.iter().map(|(name, text)| (name, text.clone())))
    {
        // One that names a card or a group that has since gone is left out, and fails when it is asked for.
        usual.extend(glossary.read(&text).await.ok().map(|condition| (name.clone(), condition)));
    }
    Ok(Table {
        view: DeckView { record, cards },
        draw: inquiry.draw.unwrap_or(OPENING_HAND),
        wants,
        usual,
    })
}

/// The cards of each role. Without a strategy there are only hand traps.
fn roles(
    strategy: Option<&Strategy>,
    those: &impl Fn(&dyn Fn(&Card) -> bool) -> Group,
) -> Vec<(Role, Group)> {
    match strategy {
        Some(strategy) => Role::ALL
            .iter()
            .map(|&role| (role, those(&|card| strategy.role(card) == Some(role))))
            .collect(),
        None => vec![(Role::HandTrap, those(&|card| card.has_effect(HAND_TRAP)))],
    }
}
