//! The routes that Small World has through the monsters of a Main Deck.

use oddsmith_domain::card::{Card, Passcode};
use oddsmith_domain::deck::counted;
use oddsmith_domain::hand::play::{Trait, link};

use super::caveats;
use crate::library::Library;
use crate::library::decks::{self, DeckView};
use crate::{Error, Problem, Result};

/// The routes between some monsters of a deck.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Bridges {
    /// The monsters that a route may start from, in the order of the deck.
    pub starts: Vec<Passcode>,
    /// Those that it may end at.
    pub ends: Vec<Passcode>,
    /// Every route, in the order of its start, its bridge and its end.
    pub routes: Vec<Route>,
    /// What the player should know.
    pub notes: Vec<Problem>,
}

/// From a monster in the hand, through one in the Deck, to another that is added to the hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Route {
    /// The monster in the hand.
    pub start: Passcode,
    /// The monster in between.
    pub bridge: Passcode,
    /// The monster that is added.
    pub end: Passcode,
    /// The one thing that the bridge has in common with the start, and with the end.
    pub shared: [Trait; 2],
}

/// Lists the routes of a deck: all of them, or those `from` and `to` the cards that are named.
pub async fn bridges(
    library: &Library,
    view: &DeckView,
    from: &[String],
    to: &[String],
) -> Result<Bridges> {
    let is_monster = |card: &&Card| card.is_monster() && !card.is_extra();
    let held =
        view.record.deck.main.iter().filter_map(|&held| view.cards.card(held)).filter(is_monster);
    let monsters: Vec<Passcode> =
        counted(held.map(|card| card.id)).into_iter().map(|(card, _)| card).collect();
    let starts = chosen(library, view, &monsters, from).await?;
    let ends = chosen(library, view, &monsters, to).await?;

    let shared = |first, second| link(view.cards.card(first)?, view.cards.card(second)?);
    let mut routes = Vec::new();
    for &start in &starts {
        for &bridge in &monsters {
            let Some(with_start) = shared(start, bridge) else { continue };
            for &end in ends.iter().filter(|&&end| end != start) {
                let route = |with_end| Route { start, bridge, end, shared: [with_start, with_end] };
                routes.extend(shared(bridge, end).map(route));
            }
        }
    }
    let notes = Vec::from_iter(caveats::on_unknown_cards(view, "they are on no route"));
    Ok(Bridges { starts, ends, routes, notes })
}

impl Bridges {
    /// The ends other than itself to which no route leads from `start`.
    pub fn out_of_reach(&self, start: Passcode) -> Vec<Passcode> {
        let is_reached =
            |end| self.routes.iter().any(|route| (route.start, route.end) == (start, end));
        self.ends.iter().copied().filter(|&end| end != start && !is_reached(end)).collect()
    }
}

/// The monsters that are named, or all if none is.
async fn chosen(
    library: &Library,
    view: &DeckView,
    monsters: &[Passcode],
    names: &[String],
) -> Result<Vec<Passcode>> {
    let mut named = Vec::new();
    for name in names {
        let passcode = decks::find_card(library, &view.record.deck, name).await?;
        let card =
            view.cards.card(passcode).map(|card| card.id).filter(|card| monsters.contains(card));
        named.push(
            card.ok_or_else(|| {
                Error::invalid(format!("\"{name}\" is no monster of the Main Deck"))
            })?,
        );
    }
    Ok(monsters.iter().copied().filter(|card| names.is_empty() || named.contains(card)).collect())
}
