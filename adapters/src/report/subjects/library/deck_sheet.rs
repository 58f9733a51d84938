//! The list that a player hands in at a tournament.

use oddsmith_application::Problem;
use oddsmith_application::library::decks::{DeckView, KeptFormat, Verdict};
use oddsmith_application::names::fold;
use oddsmith_domain::card::{CardKind, Passcode};
use oddsmith_domain::deck::{Section, counted};
use serde_json::{Value, json};

use super::decks::{describe, sizes, verdict_json};
use super::plans::copies_json;
use crate::report::Report;
use crate::report::model::{Block, Page, Table, object, row};

/// Who hands a sheet in, and where. What is left empty is a blank to fill in by hand.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entrant {
    /// The player's name.
    pub player: String,
    /// The player's number with the organiser.
    pub id: String,
    /// The tournament.
    pub event: String,
    /// Its date, as it is to be printed.
    pub date: String,
}

/// One of a sheet's lists.
struct List {
    key: &'static str,
    title: &'static str,
    /// Each card's name, passcode and copies, in the order of the names.
    cards: Vec<(String, Passcode, u32)>,
}

/// A deck's monsters, Spells, Traps, Side Deck and Extra Deck, each with its count, on one page.
pub fn deck_sheet<'a>(verdict: &Verdict, entrant: &Entrant) -> Report<'a> {
    let view = &verdict.view;
    let Entrant { player, id, event, date } = entrant;
    let mut main = vec![
        main_list("monsters", "Monster Cards", Some(CardKind::Monster), view),
        main_list("spells", "Spell Cards", Some(CardKind::Spell), view),
        main_list("traps", "Trap Cards", Some(CardKind::Trap), view),
        main_list("unknown", "Unknown cards", None, view),
    ];
    let others = [Section::Side, Section::Extra].map(|section| {
        let cards = view.record.deck.first_artworks(section, &*view.cards);
        List::new(section.id(), section.name(), cards, view)
    });

    let given = |text: &str| Value::from((!text.is_empty()).then_some(text));
    let mut json = object! {
        "name": view.record.name.as_str(),
        "player": given(player),
        "player_id": given(id),
        "event": given(event),
        "date": given(date),
        "main_total": view.record.deck.main.len(),
    };
    for list in main.iter().chain(&others) {
        json.insert(list.key, list.json());
    }
    json.extend(verdict_json(verdict));

    main.pop_if(|unknown| unknown.cards.is_empty());
    let blanks = [("Player", player), ("Player ID", id), ("Event", event), ("Date", date)];
    let mut page = Page::titled(&view.record.name);
    page.add(Block::Blanks(blanks.map(|(label, text)| (label, text.clone())).into()));
    page.text(summary(verdict));
    page.add(Block::Lists(main.iter().map(List::titled_table).collect()));
    page.add(Block::Lists(others.iter().map(List::titled_table).collect()));
    Report::new(page, json).with_notes(note_illegal(verdict).as_slice()).with_notes(&verdict.notes)
}

/// The cards of the Main Deck that are of one kind, or that the library lacks.
fn main_list(
    key: &'static str,
    title: &'static str,
    kind: Option<CardKind>,
    view: &DeckView,
) -> List {
    let mut cards = view.record.deck.first_artworks(Section::Main, &*view.cards);
    cards.retain(|&passcode| view.cards.card(passcode).map(|card| card.kind) == kind);
    List::new(key, title, cards, view)
}

impl List {
    fn new(key: &'static str, title: &'static str, copies: Vec<Passcode>, view: &DeckView) -> Self {
        let named = |(card, copies)| (view.name_of(card), card, copies);
        let mut cards: Vec<_> = counted(copies).into_iter().map(named).collect();
        cards.sort_by_cached_key(|(name, ..)| fold(name));
        Self { key, title, cards }
    }

    fn total(&self) -> u32 {
        self.cards.iter().map(|&(.., copies)| copies).sum()
    }

    fn titled_table(&self) -> (String, Table) {
        let mut table = Table::new(&[">", ""]);
        for (name, _, copies) in &self.cards {
            row!(table, copies, name);
        }
        (format!("{}: {}", self.title, self.total()), table)
    }

    fn json(&self) -> Value {
        let entry = |(name, card, copies): &(String, _, _)| copies_json(*card, name, *copies);
        json!({"total": self.total(), "cards": self.cards.iter().map(entry).collect::<Value>()})
    }
}

/// `40 Main, 15 Extra, 15 Side. Format: Genesys, 95 of 100 points.`
fn summary(Verdict { view, format, .. }: &Verdict) -> String {
    let deck = &view.record.deck;
    let rules = KeptFormat::of(format);
    if rules.is_basic() {
        return format!("{}.", sizes(deck));
    }
    let cost = format.deck_cost(deck, &*view.cards);
    let points = cost.map(|cost| format!(", {cost} of {} points", format.points));
    format!("{}. Format: {rules}{}.", sizes(deck), points.unwrap_or_default())
}

fn note_illegal(Verdict { view, violations, .. }: &Verdict) -> Option<Problem> {
    let first = describe(violations.first()?, view);
    Some(Problem::new(match violations.len() {
        1 => format!("the deck is not legal: {first}"),
        faults => format!("the deck is not legal, for {faults} reasons. The first: {first}"),
    }))
}
