//! A player's own decks. No use case here reaches another account's.

use oddsmith_domain::card::Passcode;
use oddsmith_domain::deck::{Deck, Format, Section, Violation};

use super::banlists::{self, FormatChoice};
use super::cards::{self, ENGLISH};
use super::{Actor, Cards, Library, RETRIES, checked_name, too_busy};
use crate::{Error, Problems, Result, names};

/// The most cards of an imported deck, legal or not.
pub const MAX_CARDS: usize = 2000;

/// A deck as it is stored.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DeckRecord {
    /// Its number in the store, or `None` before it is saved.
    pub id: Option<i64>,
    /// How often it has been saved.
    pub revision: i64,
    /// The number of its account.
    pub owner: i64,
    /// Its name, unique within the account.
    pub name: String,
    /// Its cards.
    pub deck: Deck,
    /// The code of the strategy that made it.
    pub strategy: Option<String>,
    /// Named groups of cards, for the odds of a hand.
    pub groups: Vec<(String, Vec<Passcode>)>,
    /// Named conditions on a hand.
    pub conditions: Vec<(String, String)>,
}

/// What came of saving a deck.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Saved {
    /// It is stored.
    Done,
    /// Another writer changed or deleted it first.
    Stale,
    /// Its account has another deck of that name.
    NameTaken,
}

/// A deck with its cards.
#[non_exhaustive]
pub struct DeckView {
    /// The deck.
    pub record: DeckRecord,
    /// The cards that the library knows.
    pub cards: Cards,
}

/// A deck held to a format.
#[non_exhaustive]
pub struct Verdict {
    /// The deck.
    pub view: DeckView,
    /// The format.
    pub format: Format,
    /// Every violation.
    pub violations: Vec<Violation>,
}

/// One line of a deck's file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// Its number in the file.
    pub number: usize,
    /// Its section, if the file says.
    pub section: Option<Section>,
    /// A passcode or a name.
    pub card: String,
    /// Its copies.
    pub copies: u32,
}

/// A deck as its file gives it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct DeckList {
    /// What messages call the file.
    pub file: String,
    /// The name that it suggests.
    pub name: String,
    /// Its cards.
    pub lines: Vec<Line>,
}

impl Line {
    /// A line.
    pub fn new(number: usize, section: Option<Section>, card: &str, copies: u32) -> Self {
        Self { number, section, card: card.to_owned(), copies }
    }
}

impl DeckRecord {
    /// A deck that is not saved yet.
    pub fn new(owner: i64, name: &str, deck: Deck) -> Self {
        Self {
            id: None,
            revision: 0,
            owner,
            name: name.to_owned(),
            deck,
            strategy: None,
            groups: Vec::new(),
            conditions: Vec::new(),
        }
    }
}

impl DeckView {
    /// A card's name, or its passcode if the library lacks it.
    pub fn name_of(&self, passcode: Passcode) -> String {
        self.cards.card(passcode).map_or_else(|| passcode.to_string(), |card| card.name.clone())
    }

    /// The passcodes that the library lacks, each once.
    pub fn unknown(&self) -> Vec<Passcode> {
        let distinct = oddsmith_domain::deck::counted(self.record.deck.all())
            .into_iter()
            .map(|(passcode, _)| passcode);
        distinct.filter(|&passcode| self.cards.card(passcode).is_none()).collect()
    }
}

/// The actor's decks.
pub async fn list(library: &Library, actor: &Actor) -> Result<Vec<DeckRecord>> {
    library.decks.decks(actor.id).await
}

/// One deck, with its cards named in `language`.
pub async fn show(
    library: &Library,
    actor: &Actor,
    name: &str,
    language: &str,
) -> Result<DeckView> {
    view(library, find(library, actor, name).await?, language).await
}

/// Makes an empty deck.
pub async fn create(library: &Library, actor: &Actor, name: &str) -> Result<DeckRecord> {
    insert(library, DeckRecord::new(actor.id, name, Deck::default()), false).await
}

/// Copies a deck.
pub async fn copy(
    library: &Library,
    actor: &Actor,
    name: &str,
    new_name: &str,
) -> Result<DeckRecord> {
    let original = find(library, actor, name).await?;
    insert(
        library,
        DeckRecord { id: None, revision: 0, name: new_name.to_owned(), ..original },
        false,
    )
    .await
}

/// Renames a deck.
pub async fn rename(
    library: &Library,
    actor: &Actor,
    name: &str,
    new_name: &str,
) -> Result<DeckRecord> {
    let new_name = checked_name("deck", new_name)?;
    change(library, actor, name, None, |record, _| {
        record.name.clone_from(&new_name);
        Ok(())
    })
    .await
}

/// Deletes a deck.
pub async fn delete(library: &Library, actor: &Actor, name: &str) -> Result<DeckRecord> {
    let record = find(library, actor, name).await?;
    library.decks.delete(record.id.unwrap_or_default()).await.map(|()| record)
}

/// Takes every card out of a deck.
pub async fn clear(library: &Library, actor: &Actor, name: &str) -> Result<DeckRecord> {
    change(library, actor, name, None, |record, _| {
        record.deck = Deck::default();
        Ok(())
    })
    .await
}

/// Adds copies of a card, by passcode or name, to where it belongs or to the Side Deck.
pub async fn add(
    library: &Library,
    actor: &Actor,
    name: &str,
    card: &str,
    copies: u32,
    side: bool,
) -> Result<(DeckRecord, Passcode)> {
    if copies == 0 {
        return Err(Error::invalid("add at least 1 copy"));
    }
    let passcode = cards::resolve(library, card, true).await?;
    let added = change(library, actor, name, Some(passcode), |record, cards| {
        let refused = |violation: Violation| {
            Error::invalid(format!("refused: {}", violation.describe(&**cards)))
        };
        record.deck.add(passcode, copies, side, &**cards).map(drop).map_err(refused)
    });
    Ok((added.await?, passcode))
}

/// Removes so many copies of a card, or all, from one section or else from the first that has them.
pub async fn remove(
    library: &Library,
    actor: &Actor,
    name: &str,
    card: &str,
    copies: Option<u32>,
    section: Option<Section>,
) -> Result<(DeckRecord, Passcode)> {
    let held = find(library, actor, name).await?.deck;
    let passcode = match card.trim().parse().map(Passcode) {
        Ok(passcode) if held.all().any(|own| own == passcode) => passcode,
        _ => cards::resolve(library, card, true).await?,
    };
    let sections = if section.is_some() { section.as_slice() } else { Section::ALL };
    let removed = change(library, actor, name, Some(passcode), |record, cards| {
        match record.deck.remove(passcode, copies.unwrap_or(u32::MAX), sections, &**cards) {
            0 => Err(Error::NotFound(format!(
                "{} holds no {}",
                record.name,
                cards.card(passcode).map_or(card, |card| &card.name)
            ))),
            _ => Ok(()),
        }
    });
    Ok((removed.await?, passcode))
}

/// Stores a file's deck whole, legal or not. With `sort`, cards move to the section where they belong.
pub async fn import(
    library: &Library,
    actor: &Actor,
    list: &DeckList,
    name: Option<&str>,
    sort: bool,
) -> Result<DeckRecord> {
    if list.lines.iter().map(|line| u64::from(line.copies)).sum::<u64>() > MAX_CARDS as u64 {
        return Err(Error::TooLarge(format!(
            "{} is past the limit of {MAX_CARDS} cards",
            list.file
        )));
    }
    let (mut problems, mut found) = (Problems::default(), Vec::new());
    for line in &list.lines {
        let passcode = match line.card.parse() {
            Ok(number) => Ok(Passcode(number)),
            Err(_) => cards::resolve(library, &line.card, false).await,
        };
        match passcode {
            Ok(passcode) => found.push((line, passcode)),
            Err(error) => error
                .into_problems()
                .into_iter()
                .for_each(|problem| problems.error(problem.in_file(&list.file, line.number))),
        }
        // Each unknown name costs a search of all names for the nearest.
        if problems.errors.len() == 20 {
            break;
        }
    }
    problems.check()?;
    let cards = library
        .cards
        .cards(found.iter().map(|(_, passcode)| *passcode).collect(), ENGLISH.to_owned())
        .await?;
    let mut deck = Deck::default();
    for (line, passcode) in found {
        let home = if cards.card(passcode).is_some_and(|card| card.is_extra()) {
            Section::Extra
        } else {
            Section::Main
        };
        deck.section_mut(line.section.unwrap_or(home))
            .extend(std::iter::repeat_n(passcode, line.copies as usize));
    }
    if sort {
        deck.sort_sections(&*cards);
    }
    insert(library, DeckRecord::new(actor.id, name.unwrap_or(&list.name), deck), name.is_none())
        .await
}

/// Lists every way in which a deck is illegal.
pub async fn validate(
    library: &Library,
    actor: &Actor,
    name: &str,
    choice: &FormatChoice,
    language: &str,
) -> Result<Verdict> {
    let view = show(library, actor, name, language).await?;
    let format = banlists::format(library, choice).await?;
    Ok(Verdict { violations: view.record.deck.violations(&format, &*view.cards), view, format })
}

pub(super) async fn find(library: &Library, actor: &Actor, name: &str) -> Result<DeckRecord> {
    if let Some(record) = library.decks.deck(actor.id, name.to_owned()).await? {
        return Ok(record);
    }
    let own = library.decks.decks(actor.id).await?;
    Err(Error::NotFound(names::unknown(
        "deck",
        name,
        own.iter().map(|record| record.name.as_str()),
    )))
}

pub(super) async fn view(
    library: &Library,
    record: DeckRecord,
    language: &str,
) -> Result<DeckView> {
    Ok(DeckView {
        cards: library.cards.cards(record.deck.all().collect(), language.to_owned()).await?,
        record,
    })
}

/// Stores a new deck. With `renumber`, a name that is taken gets a number.
pub(super) async fn insert(
    library: &Library,
    mut record: DeckRecord,
    renumber: bool,
) -> Result<DeckRecord> {
    let name = checked_name("deck", &record.name)?;
    for number in 1..=if renumber { 100 * RETRIES } else { 1 } {
        record.name = if number == 1 { name.clone() } else { format!("{name} {number}") };
        if library.decks.save(record.clone()).await? == Saved::Done {
            return Ok(record);
        }
    }
    Err(name_taken(&name))
}

/// Reads, edits and saves a deck, and starts again if another writer came between.
pub(super) async fn change(
    library: &Library,
    actor: &Actor,
    name: &str,
    also: Option<Passcode>,
    edit: impl Fn(&mut DeckRecord, &Cards) -> Result<()>,
) -> Result<DeckRecord> {
    for _ in 0..RETRIES {
        let mut record = find(library, actor, name).await?;
        let cards = library
            .cards
            .cards(record.deck.all().chain(also).collect(), ENGLISH.to_owned())
            .await?;
        edit(&mut record, &cards)?;
        match library.decks.save(record.clone()).await? {
            Saved::Done => return Ok(record),
            Saved::NameTaken => return Err(name_taken(&record.name)),
            Saved::Stale => {}
        }
    }
    Err(too_busy())
}

fn name_taken(name: &str) -> Error {
    Error::invalid(format!("there is already a deck called \"{name}\""))
}
