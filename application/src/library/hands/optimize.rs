//! How many copies of each card make a condition likeliest.

use std::ops::RangeInclusive;

use oddsmith_domain::card::{Card, Passcode};
use oddsmith_domain::deck::{MAX_COPIES, Section, counted};
use oddsmith_domain::hand::{self, Bounds, HandOdds, Optimum, Slot};
use oddsmith_domain::odds::Budget;

use super::{Inquiry, Table, card, prepare_with};
use crate::library::banlists::{self, FormatChoice};
use crate::library::decks::{self};
use crate::library::{Actor, Library};
use crate::{Error, Result};

/// Within what a deck may change.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Latitude {
    /// The copies of some cards, by passcode or name. These may be new to the deck.
    pub cards: Vec<(String, RangeInclusive<u32>)>,
    /// The most copies that any other card may gain or lose, if there is a most.
    pub step: Option<u32>,
    /// The sizes of the Main Deck, if not its present one.
    pub sizes: Option<RangeInclusive<u32>>,
    /// What it has to stay legal in.
    pub format: FormatChoice,
}

/// What each copy is worth, and the best counts.
#[non_exhaustive]
pub struct Advice {
    /// The deck and its condition.
    pub table: Table,
    /// The odds now.
    pub now: HandOdds,
    /// Each card, in the order of the counts of `best`.
    pub cards: Vec<Worth>,
    /// The best counts.
    pub best: Optimum,
}

/// What one copy of a card is worth.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Worth {
    /// The card.
    pub card: Passcode,
    /// Its copies now.
    pub copies: u32,
    /// The odds with one more copy in a larger deck, if its limit allows that.
    pub one_more: Option<HandOdds>,
    /// The odds with one fewer in a smaller deck.
    pub one_fewer: Option<HandOdds>,
}

/// Says what each copy is worth to the first condition, and finds the best legal counts.
pub async fn optimize(
    library: &Library,
    actor: &Actor,
    deck: &str,
    inquiry: &Inquiry,
    latitude: &Latitude,
    language: &str,
    mut budget: Budget,
) -> Result<Advice> {
    let (record, format) = (
        decks::find(library, actor, deck).await?,
        banlists::format(library, &latitude.format).await?,
    );
    let mut bounded = Vec::new();
    for (name, _) in &latitude.cards {
        bounded.push(card(library, &record, name).await?);
    }
    let table = prepare_with(library, actor, record, inquiry, &bounded, language).await?;
    let [(_, want)] = &table.wants[..] else {
        return Err(Error::invalid("give one condition to make likelier"));
    };
    let (deck, cards) = (&table.view.record.deck, &table.view.cards);
    let identity = |own: Passcode| cards.card(own).map_or(own, Card::identity);
    let cost = |own: Passcode| cards.card(own).map_or(0, |card| format.cost(card));
    let bounded: Vec<Passcode> =
        bounded.into_iter().map(|own| cards.card(own).map_or(own, |card| card.id)).collect();
    if let Some(card) =
        bounded.iter().filter_map(|&own| cards.card(own)).find(|card| card.is_extra())
    {
        return Err(Error::invalid(format!("{} does not go in the Main Deck", card.name)));
    }
    let slot = |(card, _): (Passcode, u32)| {
        let current = deck.main.iter().filter(|&&own| own == card).count() as u32;
        let step = latitude.step.unwrap_or(u32::MAX);
        let given = bounded
            .iter()
            .rposition(|&own| own == card)
            .map(|place| latitude.cards[place].1.clone());
        let mut slot = Slot::new(
            card,
            current,
            given.unwrap_or(current.saturating_sub(step)..=current.saturating_add(step)),
        );
        let elsewhere = deck
            .extra
            .iter()
            .chain(&deck.side)
            .filter(|&&own| identity(own) == identity(card))
            .count() as u32;
        (slot.identity, slot.cost) = (identity(card), cost(card));
        slot.shared_limit = cards
            .card(card)
            .map_or(MAX_COPIES, |card| format.limit(card))
            .saturating_sub(elsewhere);
        slot
    };
    let (least, most) = Section::Main.sizes().into_inner();
    let present = deck.main.len().clamp(least, most) as u32;
    let sizes = latitude.sizes.clone().unwrap_or(present..=present);
    if (*sizes.start() as usize) < least || *sizes.end() as usize > most {
        return Err(Error::invalid(format!("a Main Deck has {least} to {most} cards")));
    }
    let mut bounds = Bounds::new(
        counted(deck.main.iter().chain(&bounded).copied()).into_iter().map(slot).collect(),
        sizes.clone(),
    );
    bounds.points = format
        .points
        .saturating_sub(deck.extra.iter().chain(&deck.side).map(|&own| cost(own)).sum());

    let mut odds = |main: &[Passcode]| hand::odds(main, table.draw, want, &mut budget);
    let (now, mut worths) = (odds(&deck.main)?, Vec::new());
    for Slot { card, current, shared_limit, .. } in &bounds.slots {
        let held = deck.main.iter().filter(|&&own| identity(own) == identity(*card)).count() as u32;
        let fewer = deck
            .main
            .iter()
            .position(|own| own == card)
            .filter(|_| deck.main.len() > table.draw as usize);
        let one_fewer =
            fewer.map(|at| odds(&[&deck.main[..at], &deck.main[at + 1..]].concat())).transpose()?;
        let one_more = (held < *shared_limit)
            .then(|| odds(&[&deck.main[..], &[*card]].concat()))
            .transpose()?;
        worths.push(Worth { card: *card, copies: *current, one_more, one_fewer });
    }
    let best =
        hand::optimize(&bounds, table.draw, want, &mut budget).map_err(|error| match error {
            hand::HandError::NoCounts => Error::invalid(format!(
                "no legal counts within the bounds make a Main Deck of {} to {} cards",
                sizes.start(),
                sizes.end()
            )),
            error => error.into(),
        })?;
    Ok(Advice { now, cards: worths, best, table })
}
