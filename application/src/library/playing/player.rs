//! The plays of one deck's cards.

use std::collections::BTreeMap;

use oddsmith_domain::card::{Card, CardType, Filter, Passcode};
use oddsmith_domain::hand::Group;
use oddsmith_domain::hand::play::{self, Play, Step, Summon};

use super::caveats;
use super::playbook::Playbook;
use crate::library::Library;
use crate::library::cards::{self, ENGLISH, Entry, Obstacle, Plays, Way};
use crate::library::decks::{self, CARDS_NAMED, DeckView};
use crate::{Problem, Problems, Result, names};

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
    /// The cards that could be played, but which the manner holds back.
    pub held: Vec<Passcode>,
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

/// The cards that a deck has or may gain.
struct Pool<'a> {
    known: Vec<&'a Card>,
    /// Those that the library lacks, which serve only where any card will do.
    unknown: Vec<Passcode>,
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
        let mut held = held_cards(library, view, manner).await?;
        let mut unknown = view.unknown();
        unknown.retain(|passcode| view.record.deck.main.contains(passcode));
        let pool = Pool { known: entries.iter().map(|entry| &entry.card).collect(), unknown };

        let (cards, unplayed, plays) = Default::default();
        let (extra, is_exact) = (view.record.deck.extra.len(), manner.is_exact);
        let mut player = Self { cards, unplayed, held: Vec::new(), plays, extra, is_exact };
        let mut unread = Vec::new();
        let playbook = &manner.playbook;
        let of_known = entries.iter().map(|entry| (entry.card.id, plays_of(entry, playbook)));
        let of_unknown = pool.unknown.iter().map(|&card| {
            let given = playbook.entries.iter().rfind(|given| given.passcode == Some(card));
            (card, Some(given.map(|given| given.plays_for(card)).unwrap_or_default()))
        });
        for (card, read) in of_known.chain(of_unknown) {
            let Some(mut read) = read else {
                unread.push(view.name_of(card));
                continue;
            };
            let could_play = !read.ways.is_empty();
            let is_held = could_play && held.remove(&card).is_some();
            let takes_the_summon =
                |way: &Way| manner.keeps_summon && way.summon == Some(Summon::Normal);
            read.ways.retain(|way| !is_held && !takes_the_summon(way));
            player.held.extend((could_play && read.ways.is_empty()).then_some(card));
            player.add(card, read, &pool);
        }

        caveats::note_stray_entries(library, playbook, problems).await?;
        problems.notes.extend(caveats::on_unknown_cards(view, "they are not searched or read"));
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

    fn add(&mut self, card: Passcode, read: Plays, pool: &Pool<'_>) {
        let unplayed = |(obstacle, words)| Unplayed { card, obstacle, words };
        self.unplayed.extend(read.left_out.into_iter().map(unplayed));
        let mut plays: Vec<Play> = read.ways.iter().map(|way| pool.play_of(way)).collect();
        plays.dedup();
        if !plays.is_empty() {
            let mut caveats = Vec::from_iter(caveats::of_plays(&plays, self.extra));
            caveats.extend(read.locks);
            caveats.dedup();
            self.cards.push(PlayedCard { card, caveats });
            self.plays.extend(plays);
        }
    }
}

impl Pool<'_> {
    /// A way, with the cards that its words mean.
    fn play_of(&self, way: &Way) -> Play {
        let mut play = way.map(|filter: &Filter| {
            let known = self.known.iter().filter(|card| filter.accepts(card)).map(|card| card.id);
            let unknown = self.unknown.iter().copied().filter(|_| filter.needs.is_empty());
            known.chain(unknown).collect::<Group>()
        });
        for step in play.steps.iter_mut().filter(|step| matches!(step, Step::Bridge(_))) {
            *step = play::bridge_among(&self.known);
        }
        play
    }
}

/// What a card does, or none if it has no entry, and only a text in another language.
fn plays_of(entry: &Entry, playbook: &Playbook) -> Option<Plays> {
    let card = &entry.card;
    if let Some(given) = playbook.entries.iter().rfind(|given| given.is_for(entry)) {
        return Some(given.plays_for(card.id));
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
