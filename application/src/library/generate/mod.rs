//! Generating a deck, to preview or to keep.

mod design;
mod order;
mod recipe;

use oddsmith_domain::DiceRoller;
use oddsmith_domain::deck::{Deck, Section, Supply};
use oddsmith_domain::generator::{Generated, Generator, GeneratorError, Plan, Recipe};
use oddsmith_domain::learnt::Learnt;
use oddsmith_domain::strategy::Strategy;

pub use design::Design;
pub use order::{Method, Order};

use super::decks::{self, IfNameTaken};
use super::model::DeckRecord;
use super::{Actor, Cards, Library, banlists, lists, strategies};
use crate::{Error, Hint, Problem, Result, names};
use recipe::Prepared;

/// How often a strategy draws a deck before it is taken to have no new one. Only a pool that is
/// barely large enough ever gives the same deck twice.
const MOST_DRAWS: usize = 200;
/// How many effects or archetypes the name of a deck lists, so that it stays short.
const PARTS_OF_A_NAME: usize = 3;

/// Generates a deck, with its cards named in `language`.
pub async fn generate(
    library: &Library,
    actor: &Actor,
    order: &Order,
    language: &str,
    dice: &mut (impl DiceRoller + Send),
) -> Result<Design> {
    let Prepared { recipe, pool, start_name, format, mut notes } =
        recipe::prepare(library, actor, order).await?;
    let learnt = lists::learnt(library, actor).await?;
    let generated = draw_new_deck(library, &pool, &recipe, &learnt, order.may_repeat, dice).await?;

    let strategy = strategy_of(&recipe).cloned();
    let name = order.name.clone().or(start_name).unwrap_or_else(|| suggested_name(&recipe));
    let mut record = DeckRecord::new(actor.id, &name, generated.deck.clone());
    record.strategy = strategy.as_ref().map(|strategy| strategy.code.clone());
    record.format = format;
    if !order.preview {
        record = decks::insert(library, actor, record, if_name_taken(order)).await?;
    }
    let view = decks::with_cards(library, record, language).await?;
    let odds = match &strategy {
        Some(strategy) => Some(design::opening_odds(strategy, &view)?),
        None => None,
    };
    let supply = Supply::of_deck(&view.record.deck, &*pool);
    let findings = decks::findings_in(&view, &supply, &*pool);
    notes.extend(design::note_cores(library, &generated, language).await?);
    notes.extend(strategy.as_ref().and_then(|strategy| design::note_ratios(strategy, &view)));
    Ok(Design { view, generated, strategy, odds, saved: !order.preview, findings, notes })
}

/// Stores the cards of a preview as the order would have, whatever it would draw by now. They are
/// called `suggested_name` unless the order has a name.
#[doc(hidden)]
pub async fn keep(
    library: &Library,
    actor: &Actor,
    order: &Order,
    suggested_name: &str,
    deck: Deck,
) -> Result<DeckRecord> {
    for &section in Section::ALL {
        let (cards, most) = (deck.section(section).len(), *section.sizes().end());
        if cards > most {
            return Err(Error::invalid(format!("a {} has up to {most} cards", section.name())));
        }
    }
    let mut record =
        DeckRecord::new(actor.id, order.name.as_deref().unwrap_or(suggested_name), deck);
    record.format = banlists::to_keep(library, &record.format, &order.format).await?;
    if let Method::Strategy(code) = &order.method {
        record.strategy = Some(strategies::show(library, actor, code).await?.code);
    }
    decks::insert(library, actor, record, if_name_taken(order)).await
}

fn if_name_taken(order: &Order) -> IfNameTaken {
    if order.name.is_some() { IfNameTaken::Refuse } else { IfNameTaken::AddNumber }
}

fn strategy_of(recipe: &Recipe) -> Option<&Strategy> {
    match &recipe.plan {
        Plan::Strategy(strategy) => Some(strategy),
        _ => None,
    }
}

/// Draws a deck. A strategy draws again while any account has a deck with the same Main Deck.
async fn draw_new_deck(
    library: &Library,
    pool: &Cards,
    recipe: &Recipe,
    learnt: &Learnt,
    may_repeat: bool,
    dice: &mut (impl DiceRoller + Send),
) -> Result<Generated> {
    let refusal = |error| refusal(error, recipe);
    let generator = Generator::with_lists(&**pool, recipe, learnt).map_err(refusal)?;
    let must_be_new = strategy_of(recipe).is_some() && !may_repeat;
    for _ in 0..MOST_DRAWS {
        let generated = generator.generate(dice).map_err(refusal)?;
        // A Main Deck that was complete is the stored one by the player's own wish.
        let is_as_given = generated.deck.main.len() == recipe.start.main.len();
        if !must_be_new
            || is_as_given
            || !library.decks.has_main(generated.deck.main.clone()).await?
        {
            return Ok(generated);
        }
    }
    Err(Error::invalid("every deck that this strategy draws from the pool is already stored"))
}

/// The name of a deck that the player did not name.
fn suggested_name(recipe: &Recipe) -> String {
    let asked: Vec<&str> = recipe.archetypes().take(PARTS_OF_A_NAME).collect();
    if !asked.is_empty() {
        return asked.join(" + ");
    }
    match &recipe.plan {
        Plan::Effects(effects) => format!("Deck of {}", names::listed(effects, PARTS_OF_A_NAME)),
        Plan::Strategy(strategy) => strategy.name.clone(),
        _ => "Random deck".to_owned(),
    }
}

fn refusal(error: GeneratorError, recipe: &Recipe) -> Error {
    let problem = Problem::new(&error);
    match error {
        GeneratorError::NoCombo => problem.with_hint(Hint::AddCombo).into(),
        GeneratorError::CannotInclude(name) if strategy_of(recipe).is_none() => {
            Error::invalid(format!("{name} cannot be included: it is not legal here"))
        }
        GeneratorError::Short { .. }
        | GeneratorError::Unusable { .. }
        | GeneratorError::NoEffect(_)
        | GeneratorError::NoArchetype(_)
            if recipe.format.owned.is_some() =>
        {
            Error::invalid(format!("your collection cannot fill this deck: {error}"))
        }
        _ => problem.into(),
    }
}
