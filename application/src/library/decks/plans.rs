//! Making, renaming and deleting a deck's siding plans.

use oddsmith_domain::card::Passcode;
use oddsmith_domain::deck::{Deck, MAX_COPIES, Section, Siding};

use super::fitting::{place_of_plan, sided};
use super::held::Held;
use super::plan_limits::{check_length, check_plans, in_both_directions, taken};
use super::storage::{change, change_with, find};
use crate::library::model::{DeckRecord, Going, SidingPlan};
use crate::library::naming::{TIMES, checked_name, same_name};
use crate::library::{Actor, Library};
use crate::{Error, Hint, Problem, Problems, Result, names};

/// A siding plan as a player gives it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlanDraft {
    /// Its name.
    pub name: String,
    /// The turn that it is for, unless it is for both.
    pub going: Option<Going>,
    /// The cards that go out, by passcode or name, and perhaps with a count: `2x NAME`.
    pub leaving: Vec<String>,
    /// The same for those that come in.
    pub entering: Vec<String>,
    /// Whether it may take the place of the deck's plan of that name.
    pub replace: bool,
}

/// Keeps a plan with a deck, if it fits the deck.
pub async fn save_plan(
    library: &Library,
    actor: &Actor,
    deck: &str,
    draft: &PlanDraft,
) -> Result<DeckRecord> {
    let name = checked_name("plan", &draft.name)?;
    let siding = find_siding(library, &find(library, actor, deck).await?.deck, draft).await?;
    let plan = SidingPlan::new(&name, draft.going, siding);
    let named: Vec<Passcode> = plan.siding.cards().collect();
    change_with(library, actor, deck, &named, |record, cards| {
        if let Some(card) = in_both_directions(&plan.siding).and_then(|card| cards.card(card)) {
            return Err(Error::invalid(format!("{} would both go out and come in", card.name)));
        }
        if let Err(faults) = sided(&record.deck, &plan.siding, &**cards) {
            return Err(Error::Invalid(faults.iter().map(Problem::new).collect()));
        }
        match record.plans.iter_mut().find(|saved| same_name(&saved.name, &name)) {
            Some(saved) if draft.replace => *saved = plan.clone(),
            Some(saved) => {
                let message = format!("{}; choose another name, or replace it", taken(&saved.name));
                return Err(Problem::new(message).with_hint(Hint::With("replace")).into());
            }
            None => record.plans.push(plan.clone()),
        }
        check_plans(&record.plans)
    })
    .await
}

/// Renames a deck's plan.
pub async fn rename_plan(
    library: &Library,
    actor: &Actor,
    deck: &str,
    plan: &str,
    new_name: &str,
) -> Result<DeckRecord> {
    let new_name = checked_name("plan", new_name)?;
    change(library, actor, deck, None, |record, _| {
        let place = place_of_plan(record, plan)?;
        record.plans[place].name.clone_from(&new_name);
        check_plans(&record.plans)
    })
    .await
}

/// Deletes a deck's plan.
pub async fn delete_plan(
    library: &Library,
    actor: &Actor,
    deck: &str,
    plan: &str,
) -> Result<DeckRecord> {
    change(library, actor, deck, None, |record, _| {
        let place = place_of_plan(record, plan)?;
        record.plans.remove(place);
        Ok(())
    })
    .await
}

/// The cards of a draft. It reports every name that finds none.
async fn find_siding(library: &Library, deck: &Deck, draft: &PlanDraft) -> Result<Siding> {
    check_length(draft.leaving.len().max(draft.entering.len()))?;
    if draft.leaving.is_empty() && draft.entering.is_empty() {
        return Err(Error::invalid("a plan needs cards that go out and cards that come in"));
    }
    let mut problems = Problems::default();
    let in_play = Held::new(library, deck, &[Section::Main, Section::Extra]);
    let leaving = find_copies(&in_play, &draft.leaving, &mut problems).await;
    let set_aside = Held::new(library, deck, &[Section::Side]);
    let entering = find_copies(&set_aside, &draft.entering, &mut problems).await;
    problems.check()?;
    Ok(Siding::new(leaving, entering))
}

/// Each card once, with the copies of all the texts that name it.
async fn find_copies(
    held: &Held<'_>,
    texts: &[String],
    problems: &mut Problems,
) -> Vec<(Passcode, u32)> {
    let mut cards: Vec<(Passcode, u32)> = Vec::new();
    for (place, text) in texts.iter().enumerate() {
        let found = held.copies(text).await.map_err(|error| match error {
            Error::NotFound(_) => stray_count(texts, place).unwrap_or(error),
            other => other,
        });
        let Some((card, copies)) = problems.keep(found) else { continue };
        if copies == 0 {
            problems.error(Problem::new(format!("\"{}\" is no copy", names::shortened(text))));
        }
        match cards.iter_mut().find(|(earlier, _)| *earlier == card) {
            Some((_, total)) => *total = total.saturating_add(copies),
            None => cards.push((card, copies)),
        }
    }
    cards
}

/// The fault of a text that is only a count, as when a shell has cut `3 ash` or `ash x3` in two.
fn stray_count(texts: &[String], place: usize) -> Option<Error> {
    let count = texts[place].trim();
    count.trim_matches(TIMES).parse().ok().filter(|&copies: &u32| copies <= MAX_COPIES)?;
    let name = match texts.get(place + 1) {
        Some(next) if !count.starts_with(TIMES) => Some(next),
        _ => texts[..place].last(),
    };
    let name = name.map_or("NAME".to_owned(), |name| names::shortened(name));
    let copies = count.trim_matches(TIMES);
    Some(Error::invalid(format!(
        "\"{count}\" is only a count; put it in quotes with its card, as in '{copies} {name}'"
    )))
}
