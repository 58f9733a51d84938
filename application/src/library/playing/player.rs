//! The plays of one deck's cards.

use std::collections::BTreeMap;

use oddsmith_domain::card::{Card, CardType, Filter, Passcode};
use oddsmith_domain::hand::Group;
use oddsmith_domain::hand::play::{self, Play, Step, Summon};

use super::playbook::{CardPlay, Playbook};
use crate::library::Library;
use crate::library::cards::{self, ENGLISH, Entry, NameMatch, Obstacle, Plays, Way};
use crate::library::decks::{self, CARDS_NAMED, DeckView};
use crate::{Error, Problem, Problems, Result, names};

/// The effects that add cards to the hand.
const GAINS: [&str; 2] = ["draw", "search"];

/// How the hands of a deck are played.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Manner {
    /// What some cards do, in the place of what their text says.
    pub playbook: Playbook,
    /// Cards that are never played, by passcode or name.
    pub held: Vec<String>,
    /// Whether the Normal Summon is kept for after the searches.
    pub keeps_summon: bool,
    /// Whether a question whose best play is too much work is refused, and not given a floor.
    pub is_exact: bool,
}

/// The ways in which the cards of a Main Deck can be played.
#[non_exhaustive]
pub struct Player {
    /// The cards that are played, in the order of the deck.
    pub cards: Vec<PlayedCard>,
    /// The effects that draw or search, and are not played.
    pub unplayed: Vec<Unplayed>,
    #[doc(hidden)]
    pub plays: Vec<Play>,
    pub(super) extra: usize,
    pub(super) is_exact: bool,
}

/// A card that is played.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlayedCard {
    /// The card.
    pub card: Passcode,
    /// What the odds leave out, such as a lock that comes with it.
    pub caveats: Vec<String>,
}

/// An effect that could not be modelled.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unplayed {
    /// Its card.
    pub card: Passcode,
    /// Why not.
    pub obstacle: Obstacle,
    /// Its English words.
    pub words: String,
}

impl Player {
    /// For the Main Deck of `view`, which holds first artworks, and may gain `other_cards`.
    pub(in crate::library) async fn new(
        library: &Library,
        view: &DeckView,
        other_cards: &[Passcode],
        manner: &Manner,
        problems: &mut Problems,
    ) -> Result<Self> {
        let entries = entries_of(library, view, other_cards).await?;
        note_unknown_entries(library, &manner.playbook, &entries, problems).await?;
        let mut held = held_cards(library, view, manner).await?;

        let cards: Vec<&Card> = entries.iter().map(|entry| &entry.card).collect();
        let extra = view.record.deck.extra.len();
        let mut player = Self {
            cards: Vec::new(),
            unplayed: Vec::new(),
            plays: Vec::new(),
            extra,
            is_exact: manner.is_exact,
        };
        let mut unread = Vec::new();
        for entry in &entries {
            let card = entry.card.id;
            match plays_of(entry, &manner.playbook) {
                Some(read) if !read.ways.is_empty() && held.remove(&card).is_some() => {}
                Some(read) => player.add(card, read, &cards, manner),
                None => unread.push(view.name_of(card)),
            }
        }
        for name in held.values() {
            problems.note(Problem::new(format!(
                "\"{name}\" is held, but is no card that this deck plays"
            )));
        }
        if !unread.is_empty() {
            let names = names::listed(&unread, CARDS_NAMED);
            problems
                .note(Problem::new(format!("not played, for want of an English text: {names}")));
        }
        Ok(player)
    }

    fn add(&mut self, card: Passcode, read: Plays, cards: &[&Card], manner: &Manner) {
        let unplayed = |(obstacle, words)| Unplayed { card, obstacle, words };
        self.unplayed.extend(read.left_out.into_iter().map(unplayed));
        let is_allowed = |way: &&Way| !(manner.keeps_summon && way.summon == Some(Summon::Normal));
        let earlier_plays = self.plays.len();
        for play in read.ways.iter().filter(is_allowed).map(|way| among(way, cards)) {
            if !self.plays.contains(&play) {
                self.plays.push(play);
            }
        }
        if self.plays.len() > earlier_plays {
            let mut caveats = read.locks;
            caveats.dedup();
            self.cards.push(PlayedCard { card, caveats });
        }
    }
}

/// What a card does, or none if it has no entry, and only a text in another language.
fn plays_of(entry: &Entry, playbook: &Playbook) -> Option<Plays> {
    let card = &entry.card;
    if let Some(given) = playbook.entries.iter().rfind(|given| given.is_for(entry)) {
        return Some(Plays {
            ways: given.ways_for(card.id),
            locks: given.caveats(),
            left_out: Vec::new(),
        });
    }
    if let Some(text) = entry.english() {
        return Some(cards::read_plays(card, text));
    }
    // The starter cards have no text, but what was read from it.
    let mut plays = Plays::default();
    if card.facts.effects.iter().any(|effect| GAINS.contains(&effect.as_str())) {
        plays.left_out.push((Obstacle::NoText, String::new()));
    } else if card.facts.abilities.is_empty()
        && !card.is(CardType::Normal)
        && !entry.text(ENGLISH).1.is_empty()
    {
        return None;
    }
    Some(plays)
}

/// A way, with the cards that its words mean.
fn among(way: &Way, cards: &[&Card]) -> Play {
    let mut play = way.map(|filter: &Filter| {
        cards.iter().filter(|card| filter.accepts(card)).map(|card| card.id).collect::<Group>()
    });
    for step in play.steps.iter_mut().filter(|step| matches!(step, Step::Bridge(_))) {
        *step = play::bridge_among(cards);
    }
    play
}

/// The cards with their English texts, in the order of the deck.
async fn entries_of(
    library: &Library,
    view: &DeckView,
    other_cards: &[Passcode],
) -> Result<Vec<Entry>> {
    let known =
        view.record.deck.main.iter().chain(other_cards).filter_map(|&it| view.cards.card(it));
    let passcodes: Vec<Passcode> = known.map(|card| card.id).collect();
    let mut entries = library.cards.snapshot(Some(passcodes.clone())).await?.entries;
    entries.retain(|entry| passcodes.contains(&entry.card.id));
    entries.sort_by_key(|entry| passcodes.iter().position(|&card| card == entry.card.id));
    Ok(entries)
}

/// The cards that are held, each with what the player called it.
async fn held_cards<'a>(
    library: &Library,
    view: &DeckView,
    manner: &'a Manner,
) -> Result<BTreeMap<Passcode, &'a str>> {
    let mut held = BTreeMap::new();
    for name in &manner.held {
        let passcode = decks::find_card(library, &view.record.deck, name).await?;
        held.insert(view.cards.card(passcode).map_or(passcode, |card| card.id), name.as_str());
    }
    Ok(held)
}

/// Notes each of the player's entries that is for no card of the library.
async fn note_unknown_entries(
    library: &Library,
    playbook: &Playbook,
    in_deck: &[Entry],
    problems: &mut Problems,
) -> Result<()> {
    let is_in_doubt =
        |given: &&CardPlay| !given.is_built_in && !in_deck.iter().any(|it| given.is_for(it));
    for given in playbook.entries.iter().filter(is_in_doubt) {
        let name = given.names.first().map_or("", String::as_str);
        let called = given.passcode.map_or(name.to_owned(), |passcode| passcode.to_string());
        match cards::resolve(library, &called, NameMatch::Whole).await {
            Ok(_) => {}
            Err(error @ Error::Unavailable(_)) => return Err(error),
            Err(error) => problems
                .note(Problem::new(format!("the card play \"{name}\" is not used: {error}"))),
        }
    }
    Ok(())
}
