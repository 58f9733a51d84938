//! Moving a card between the sections of a deck, for good.

use oddsmith_domain::card::Passcode;
use oddsmith_domain::deck::{Deck, MoveFault, Section, Siding, Violation};

use super::fitting::sided;
use super::held::Held;
use super::storage::{change_with, find};
use crate::library::model::DeckRecord;
use crate::library::{Actor, Cards, Library};
use crate::{Error, Hint, Problem, Result};

/// What is to be moved.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Move {
    /// The card, by passcode or name.
    pub card: String,
    /// How many copies, unless all.
    pub copies: Option<u32>,
    /// Where they go. Without it they go into the Side Deck, or out of it if all are there.
    pub to: Option<Section>,
    /// A card of which as many copies go the other way, so that neither section grows.
    pub swap: Option<String>,
}

/// What was moved.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Moved {
    /// The deck as it is now.
    pub record: DeckRecord,
    /// The card.
    pub card: Passcode,
    /// How many copies.
    pub copies: u32,
    /// Where they went.
    pub to: Section,
    /// The card that went the other way.
    pub swapped: Option<Passcode>,
}

/// Moves copies of a card to another section.
pub async fn move_card(
    library: &Library,
    actor: &Actor,
    name: &str,
    wanted: &Move,
) -> Result<Moved> {
    if wanted.copies == Some(0) {
        return Err(Error::invalid("move at least 1 copy"));
    }
    let deck = find(library, actor, name).await?.deck;
    let held = Held::new(library, &deck, Section::ALL);
    let card = held.card(&wanted.card).await?;
    let swapped = match &wanted.swap {
        Some(other) => Some(held.card(other).await?),
        None => None,
    };
    if swapped == Some(card) {
        return Err(Error::invalid("a card cannot be swapped for itself"));
    }
    let named: Vec<Passcode> = swapped.into_iter().chain([card]).collect();
    let (mut copies, mut to) = (0, Section::Side);
    let record = change_with(library, actor, name, &named, |record, cards| {
        let mover = Mover { card, cards };
        to = mover.destination(record, wanted.to)?;
        copies = mover.movable(&record.deck, to, wanted.copies)?;
        match swapped {
            Some(other) => mover.swap(&mut record.deck, copies, to, other),
            None => mover.shift(&mut record.deck, copies, to),
        }
    })
    .await?;
    Ok(Moved { record, card, copies, to, swapped })
}

/// One card on its way.
struct Mover<'a> {
    card: Passcode,
    cards: &'a Cards,
}

impl Mover<'_> {
    fn destination(&self, record: &DeckRecord, asked: Option<Section>) -> Result<Section> {
        let is_extra = self.cards.card(self.card).is_some_and(|card| card.is_extra());
        let home = if is_extra { Section::Extra } else { Section::Main };
        let in_play = self.outside(&record.deck, Section::Side);
        match (asked, in_play, self.held_in(&record.deck, Section::Side)) {
            (_, 0, 0) => Err(Error::NotFound(format!("{} holds no {}", record.name, self.name()))),
            (Some(to), ..) if to != home && to != Section::Side => {
                Err(self.refusal(Violation::Misplaced(self.card, to)))
            }
            (Some(to), ..) => Ok(to),
            (None, _, 0) => Ok(Section::Side),
            (None, 0, _) => Ok(home),
            (None, ..) => {
                let (name, home) = (self.name(), home.name());
                let message =
                    format!("{name} is in the {home} and the Side Deck; say where it goes");
                Err(Problem::new(message).with_hint(Hint::With("to")).into())
            }
        }
    }

    /// The copies that are wanted, if the other sections have them.
    fn movable(&self, deck: &Deck, to: Section, wanted: Option<u32>) -> Result<u32> {
        let (name, section) = (self.name(), to.name());
        match self.outside(deck, to) {
            0 => Err(Error::invalid(format!("every {name} is already in the {section}"))),
            held if held < wanted.unwrap_or(held) => Err(Error::invalid(format!(
                "the deck has only {held} {name} outside the {section}"
            ))),
            held => Ok(wanted.unwrap_or(held)),
        }
    }

    fn shift(&self, deck: &mut Deck, copies: u32, to: Section) -> Result<()> {
        match deck.move_copies(self.card, Some(copies), to, &**self.cards) {
            Ok(_) => Ok(()),
            Err(MoveFault::Illegal(size @ Violation::Size { .. })) => {
                let message = format!("{}; send another card back", self.refusal(size));
                Err(Problem::new(message).with_hint(Hint::SwapCards).into())
            }
            Err(MoveFault::Illegal(violation)) => Err(self.refusal(violation)),
            Err(_) => Err(Error::invalid(format!("{} cannot be moved", self.name()))),
        }
    }

    fn swap(&self, deck: &mut Deck, copies: u32, to: Section, other: Passcode) -> Result<()> {
        let (leaving, entering) =
            if to == Section::Side { (self.card, other) } else { (other, self.card) };
        let siding = Siding::new(vec![(leaving, copies)], vec![(entering, copies)]);
        let refused =
            |faults: Vec<String>| Error::invalid(format!("refused: {}", faults.join("; ")));
        *deck = sided(deck, &siding, &**self.cards).map_err(refused)?;
        Ok(())
    }

    fn held_in(&self, deck: &Deck, section: Section) -> u32 {
        let held = deck.first_artworks(section, &**self.cards);
        held.into_iter().filter(|&card| card == self.card).count() as u32
    }

    fn outside(&self, deck: &Deck, section: Section) -> u32 {
        let others = Section::ALL.iter().filter(|&&other| other != section);
        others.map(|&other| self.held_in(deck, other)).sum()
    }

    fn name(&self) -> String {
        self.cards.card(self.card).map_or(self.card.to_string(), |card| card.name.clone())
    }

    fn refusal(&self, violation: Violation) -> Error {
        Error::invalid(format!("refused: {}", violation.describe(&**self.cards)))
    }
}
