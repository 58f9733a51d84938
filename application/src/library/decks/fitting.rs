//! Whether a siding plan fits its deck, which may have changed since the plan was made.

use oddsmith_domain::card::{CardRepository, Passcode};
use oddsmith_domain::deck::{Deck, Siding, SidingFault, Violation};

use super::plan_limits::uneven;
use super::view::{DeckView, with_cards};
use crate::library::Library;
use crate::library::model::{DeckRecord, SidingPlan};
use crate::{Code, Error, Hint, Problem, Result, names};

impl DeckView {
    /// All that keeps the deck from being sided by a plan, in words.
    pub fn plan_faults(&self, plan: &SidingPlan) -> Vec<String> {
        sided(&self.record.deck, &plan.siding, &*self.cards).err().unwrap_or_default()
    }

    /// A note for each of its plans that does not fit it.
    pub fn plan_notes(&self) -> Vec<Problem> {
        let note = |plan: &SidingPlan| {
            let faults = self.plan_faults(plan);
            (!faults.is_empty()).then(|| misfit(plan, &faults).with_code(Code::Note))
        };
        self.record.plans.iter().filter_map(note).collect()
    }
}

/// The deck as its plan of this name leaves it, and that plan.
pub(crate) async fn after_plan(
    library: &Library,
    record: DeckRecord,
    name: &str,
    language: &str,
) -> Result<(DeckRecord, SidingPlan)> {
    let plan = record.plans[place_of_plan(&record, name)?].clone();
    let DeckView { mut record, cards, .. } = with_cards(library, record, language).await?;
    record.deck = sided(&record.deck, &plan.siding, &*cards).map_err(|it| misfit(&plan, &it))?;
    Ok((record, plan))
}

/// Where the plan with this name is among the deck's.
pub(crate) fn place_of_plan(record: &DeckRecord, name: &str) -> Result<usize> {
    if record.plans.is_empty() {
        let problem = Problem::new(format!("{} has no siding plan", record.name));
        return Err(problem.with_hint(Hint::MakePlan).into());
    }
    let known = || record.plans.iter().map(|plan| plan.name.as_str());
    let place = known().position(|known| names::key(known) == names::key(name));
    place.ok_or_else(|| Error::NotFound(names::unknown("plan", name, known())))
}

/// The deck after an exchange, or else each of its faults in words.
pub(super) fn sided(
    deck: &Deck,
    siding: &Siding,
    cards: &dyn CardRepository,
) -> Result<Deck, Vec<String>> {
    let described = |faults: Vec<_>| faults.iter().map(|fault| describe(fault, cards)).collect();
    deck.sided(siding, cards).map_err(described)
}

fn misfit(plan: &SidingPlan, faults: &[String]) -> Problem {
    Problem::new(format!("the plan \"{}\" does not fit: {}", plan.name, faults.join("; ")))
}

fn describe(fault: &SidingFault, cards: &dyn CardRepository) -> String {
    let name = |card: Passcode| cards.card(card).map_or(card.to_string(), |it| it.name.clone());
    let only = |held: u32| if held == 0 { "none".to_owned() } else { format!("only {held}") };
    match *fault {
        SidingFault::NotInDeck { card, held, wanted } => {
            format!(
                "{wanted} {} to go out, but the Main and Extra Decks hold {}",
                name(card),
                only(held)
            )
        }
        SidingFault::NotInSide { card, held, wanted } => {
            format!("{wanted} {} to come in, but the Side Deck holds {}", name(card), only(held))
        }
        SidingFault::Uneven { leaving, entering } => uneven(leaving.into(), entering.into()),
        SidingFault::Illegal(size @ Violation::Size { .. }) => {
            format!("it would leave {}", size.describe(cards))
        }
        SidingFault::Illegal(violation) => violation.describe(cards),
        _ => "these cards cannot be exchanged".to_owned(),
    }
}
