//! A deck beside another, or beside itself after siding.

use oddsmith_domain::card::Passcode;
use oddsmith_domain::deck::{Deck, Difference};
use oddsmith_domain::hand::Condition;

use super::change::{ChangeInquiry, OddsChange, odds_change};
use super::glossary::first_artwork;
use crate::library::decks::{self, DeckRecord, DeckSource, DeckView, SidingPlan};
use crate::library::{Actor, Library};
use crate::{Code, Problem, Result};

/// What the line on the cards that a plan brings in is called.
const SIDED_IN: &str = "a card sided in";

/// Two decks, and how they differ.
#[non_exhaustive]
pub struct ComparedDecks {
    /// The first. Its cards are those of both.
    pub before: DeckView,
    /// The second.
    pub after: DeckView,
    /// The cards of which they hold different numbers.
    pub differences: Vec<Difference>,
    /// The odds in each.
    pub odds: OddsChange,
    /// What was not used of their lists.
    pub notes: Vec<Problem>,
}

/// A siding plan, and what it does to its deck.
#[non_exhaustive]
pub struct PlanOutcome {
    /// The deck before siding.
    pub view: DeckView,
    /// The plan.
    pub plan: SidingPlan,
    /// The odds before and after, unless the plan does not fit the deck.
    pub odds: Option<OddsChange>,
    /// What was not used of the deck's list, and whether the Main Deck changes its size.
    pub notes: Vec<Problem>,
}

/// Compares the cards and the odds of two decks.
///
/// Each deck keeps its own groups, conditions and strategy, and borrows those that it lacks.
pub async fn compare(
    library: &Library,
    actor: &Actor,
    [first, second]: [&DeckSource; 2],
    asked: ChangeInquiry<'_>,
) -> Result<ComparedDecks> {
    let (before, mut notes) = first.record(library, actor).await?;
    let (after, unused) = second.record(library, actor).await?;
    notes.extend(unused);
    let odds = odds_change(library, actor, [&before, &after], None, asked).await?;

    let of_both: Vec<Passcode> = before.deck.all().chain(after.deck.all()).collect();
    let cards = library.cards.cards(of_both, asked.language.to_owned()).await?;
    let differences = before.deck.differences(&after.deck, &*cards);
    let before = DeckView::new(library, before, cards, asked.language).await?;
    let after = decks::with_cards(library, after, asked.language).await?;
    Ok(ComparedDecks { before, after, differences, odds, notes })
}

/// Solves a deck's hands before and after its plan of this name.
pub async fn plan_outcome(
    library: &Library,
    actor: &Actor,
    source: &DeckSource,
    plan: &str,
    asked: ChangeInquiry<'_>,
) -> Result<PlanOutcome> {
    let (view, mut notes) = decks::show_source(library, actor, source, asked.language).await?;
    let before = &view.record;
    let plan = before.plans[decks::place_of_plan(before, plan)?].clone();
    let mut odds = None;
    if let Ok(deck) = before.deck.sided(&plan.siding, &*view.cards) {
        notes.extend(note_new_size(&before.deck, &deck));
        let after = DeckRecord { deck, ..before.clone() };
        let entering =
            plan.siding.entering.iter().map(|&(card, _)| first_artwork(&view.cards, card));
        let sided_in = (SIDED_IN.to_owned(), Condition::any_of(entering.collect()));
        odds = Some(odds_change(library, actor, [before, &after], Some(sided_in), asked).await?);
    }
    Ok(PlanOutcome { view, plan, odds, notes })
}

/// A card of the Main Deck may be sided for one of the Extra Deck, which moves all the odds.
fn note_new_size(before: &Deck, after: &Deck) -> Option<Problem> {
    let [(main, extra), (new_main, new_extra)] =
        [before, after].map(|it| (it.main.len(), it.extra.len()));
    let message = format!(
        "the plan takes the Main Deck from {main} to {new_main} cards, and the Extra Deck from \
         {extra} to {new_extra}"
    );
    (main != new_main).then(|| Problem::new(message).with_code(Code::Note))
}
