//! Generating a deck, to preview or to keep.

use std::collections::BTreeSet;

use oddsmith_domain::DiceRoller;
use oddsmith_domain::card::{Card, Passcode};
use oddsmith_domain::generator::{
    Generated, Generator, GeneratorError, Pick, Plan, Reason, Recipe,
};
use oddsmith_domain::hand::{self, Condition, Group, HandOdds};
use oddsmith_domain::odds::Budget;
use oddsmith_domain::strategy::{Combo, HAND_TRAP, Role, Strategy};

use super::banlists::{self, FormatChoice};
use super::cards::{self, NameMatch};
use super::decks::{self, DeckView, IfNameTaken};
use super::hands::OPENING_HAND;
use super::model::{DeckRecord, Query, Term, replace_with_effect_ids, search_key};
use super::{Actor, Cards, Library, owning, strategies};
use crate::{Error, Hint, Problem, Result, names};

/// Effects that any deck is glad of.
const STAPLES: [&str; 6] = [HAND_TRAP, "draw", "search", "negate", "destroy", "banish"];
/// How often a strategy draws a deck before it is taken to have no new one. Only a pool that is
/// barely large enough ever gives the same deck twice.
const MOST_DRAWS: usize = 200;
/// How many effects the name of a deck lists, so that it stays short.
const EFFECTS_IN_A_NAME: usize = 3;

/// Which of the three generators to use.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// Any cards.
    #[default]
    Random,
    /// Cards with these effects.
    Effects(Vec<String>),
    /// The strategy with this code.
    Strategy(String),
}

/// What a player asks of a deck. The default is a random one, saved under a name of its own.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Order {
    /// The generator.
    pub method: Method,
    /// The deck's name.
    pub name: Option<String>,
    /// The size of the Main Deck.
    pub size: Option<u32>,
    /// An archetype to build around.
    pub archetype: Option<String>,
    /// The cards to pick from.
    pub pool: Query,
    /// Cards that it must hold, by passcode or name.
    pub include: Vec<String>,
    /// What it has to be legal in.
    pub format: FormatChoice,
    /// Whether to leave it unsaved.
    pub preview: bool,
    /// Whether to use no more copies than the player owns. A `pool` of owned cards says so too.
    pub owned: bool,
}

/// A generated deck, and why it is so.
#[non_exhaustive]
pub struct Design {
    /// The deck and its cards.
    pub view: DeckView,
    /// Why each card is there.
    pub generated: Generated,
    /// The strategy that made it.
    pub strategy: Option<Strategy>,
    /// The odds of opening a starter, and of opening the heaviest combo on two cards.
    pub odds: Option<(HandOdds, Option<HandOdds>)>,
    /// Whether it is stored.
    pub saved: bool,
    /// What was asked for and had no effect.
    pub notes: Vec<Problem>,
}

/// Generates a deck, with its cards named in `language`.
pub async fn generate(
    library: &Library,
    actor: &Actor,
    order: &Order,
    language: &str,
    dice: &mut (impl DiceRoller + Send),
) -> Result<Design> {
    let mut recipe = Recipe::new(plan(library, actor, &order.method).await?);
    recipe.size = order.size;
    recipe.format = banlists::format(library, &order.format).await?;
    if order.owned || order.pool.required().contains(&&Term::Owned) {
        recipe.format.owned = Some(owning::owned(library, actor).await?);
    }
    recipe.staples = STAPLES.map(str::to_owned).into();
    for card in &order.include {
        recipe.include.push(cards::resolve(library, card, NameMatch::Partial).await?);
    }
    let pool = load_pool(library, actor, &order.pool, &recipe.include).await?;
    check_included_are_owned(&recipe, &pool)?;
    if let Some(name) = &order.archetype {
        recipe.archetype = Some(find_archetype(name, &pool.cards())?);
    }
    let generated = draw_new_deck(library, &pool, &recipe, dice).await?;

    let strategy = strategy_of(&recipe).cloned();
    let name = order.name.clone().unwrap_or_else(|| suggested_name(&recipe));
    let mut record = DeckRecord::new(actor.id, &name, generated.deck.clone());
    record.strategy = strategy.as_ref().map(|strategy| strategy.code.clone());
    if !order.preview {
        let if_name_taken =
            if order.name.is_some() { IfNameTaken::Refuse } else { IfNameTaken::AddNumber };
        record = decks::insert(library, record, if_name_taken).await?;
    }
    let view = decks::with_cards(library, record, language).await?;
    let odds = match &strategy {
        Some(strategy) => Some(opening_odds(strategy, &view)?),
        None => None,
    };
    let notes = Vec::from_iter(banlists::note_unused_cap(&order.format, &recipe.format));
    Ok(Design { view, generated, strategy, odds, saved: !order.preview, notes })
}

impl Design {
    /// The role of a Main Deck card under the strategy.
    pub fn role(&self, card: Passcode) -> Option<Role> {
        let strategy = self.strategy.as_ref()?;
        let card = self.view.cards.card(card)?;
        if card.is_extra() { None } else { strategy.role(card) }
    }

    /// Why a card is there, in words.
    pub fn why(&self, pick: &Pick) -> String {
        let related = pick.related.map(|other| format!("goes with {}", self.card_name(other)));
        match &pick.reason {
            Reason::Included => "asked for".to_owned(),
            Reason::Partner(other) => format!("needed by {}", self.card_name(*other)),
            Reason::Effect(effect) => {
                let purpose = match self.combo_of(pick) {
                    Some(combo) => format!("{effect}, for {combo}"),
                    None => effect.clone(),
                };
                match related {
                    Some(related) => format!("{purpose}; {related}"),
                    None => purpose,
                }
            }
            Reason::Summonable => {
                related.unwrap_or_else(|| "the Main Deck has its materials".to_owned())
            }
            _ => related.unwrap_or_else(|| self.why_it_fills(pick.card)),
        }
    }

    fn card_name(&self, passcode: Passcode) -> &str {
        self.view.cards.card(passcode).map_or("", |card| &card.name)
    }

    fn combo_of(&self, pick: &Pick) -> Option<&Combo> {
        self.strategy.as_ref()?.combos().get(pick.combo?)
    }

    /// The staple effects of a card that was picked for no other reason.
    fn why_it_fills(&self, passcode: Passcode) -> String {
        let card = self.view.cards.card(passcode);
        let has = |effect: &&str| card.is_some_and(|card| card.has_effect(effect));
        let staples: Vec<&str> = STAPLES.into_iter().filter(has).collect();
        if staples.is_empty() { "fills a place".to_owned() } else { staples.join(", ") }
    }
}

/// The method with its effects or its strategy looked up.
async fn plan(library: &Library, actor: &Actor, method: &Method) -> Result<Plan> {
    match method {
        Method::Random => Ok(Plan::Random),
        Method::Effects(effects) if effects.is_empty() => {
            Err(Error::invalid("choose at least one effect"))
        }
        Method::Effects(effects) => {
            let mut effects = effects.clone();
            replace_with_effect_ids(&library.cards.effects().await?, &mut effects)?;
            Ok(Plan::Effects(effects))
        }
        Method::Strategy(code) => Ok(Plan::Strategy(strategies::show(library, actor, code).await?)),
    }
}

fn strategy_of(recipe: &Recipe) -> Option<&Strategy> {
    match &recipe.plan {
        Plan::Strategy(strategy) => Some(strategy),
        _ => None,
    }
}

/// The cards that match `query`, and those that the deck must hold even if they do not.
async fn load_pool(
    library: &Library,
    actor: &Actor,
    query: &Query,
    included: &[Passcode],
) -> Result<Cards> {
    let mut options = vec![cards::resolved(library, actor, query.clone()).await?.query];
    options.extend(included.iter().map(|&passcode| Query::Term(Term::passcode(passcode))));
    library.cards.pool(Query::Any(options)).await
}

fn check_included_are_owned(recipe: &Recipe, pool: &Cards) -> Result<()> {
    let Some(owned) = &recipe.format.owned else { return Ok(()) };
    let mut included = recipe.include.iter().filter_map(|&passcode| pool.card(passcode));
    match included.find(|card| owned.copies(card) == 0) {
        Some(card) => Err(Error::invalid(format!("{} is not in your collection", card.name))),
        None => Ok(()),
    }
}

/// The archetype that `name` calls, as the cards of the pool spell it.
fn find_archetype(name: &str, pool: &[&Card]) -> Result<String> {
    let known: BTreeSet<&str> =
        pool.iter().flat_map(|card| &card.archetypes).map(String::as_str).collect();
    let key = search_key(name);
    match known.iter().find(|archetype| search_key(archetype) == key) {
        Some(&archetype) => Ok(archetype.to_owned()),
        None => Err(Error::NotFound(names::unknown("archetype", name, known.iter().copied()))),
    }
}

/// Draws a deck. A strategy draws again while any account has a deck with the same Main Deck.
async fn draw_new_deck(
    library: &Library,
    pool: &Cards,
    recipe: &Recipe,
    dice: &mut (impl DiceRoller + Send),
) -> Result<Generated> {
    let refusal = |error| refusal(error, recipe);
    let generator = Generator::new(&**pool, recipe).map_err(refusal)?;
    let must_be_new = strategy_of(recipe).is_some();
    for _ in 0..MOST_DRAWS {
        let generated = generator.generate(dice).map_err(refusal)?;
        if !must_be_new || !library.decks.has_main(generated.deck.main.clone()).await? {
            return Ok(generated);
        }
    }
    Err(Error::invalid("every deck that this strategy draws from the pool is already stored"))
}

/// The name of a deck that the player did not name.
fn suggested_name(recipe: &Recipe) -> String {
    if let Some(archetype) = &recipe.archetype {
        return archetype.clone();
    }
    match &recipe.plan {
        Plan::Effects(effects) => format!("Deck of {}", names::listed(effects, EFFECTS_IN_A_NAME)),
        Plan::Strategy(strategy) => strategy.name.clone(),
        _ => "Random deck".to_owned(),
    }
}

/// The odds of opening a starter, and of opening the heaviest combo if the strategy has one.
fn opening_odds(strategy: &Strategy, view: &DeckView) -> Result<(HandOdds, Option<HandOdds>)> {
    let main = &view.record.deck.main;
    let cards_that = |test: &dyn Fn(&Card) -> bool| -> Group {
        let passes = |passcode: &Passcode| view.cards.card(*passcode).is_some_and(test);
        main.iter().copied().filter(passes).collect()
    };
    // Five cards and at most two groups are little work for any deck, so no caller sets a budget.
    let solve = |condition| hand::odds(main, OPENING_HAND, &condition, &mut Budget::default());
    let is_starter = |card: &Card| strategy.role(card) == Some(Role::Starter);

    let starter_odds = solve(Condition::any_of(cards_that(&is_starter)))?;
    let Some(&(_, heaviest)) = strategy.by_weight().first() else {
        return Ok((starter_odds, None));
    };
    let parents = cards_that(&|card| is_starter(card) && card.has_effect(&heaviest.parent));
    let children = cards_that(&|card| card.has_effect(&heaviest.child));
    let combo_odds = solve(Condition::Combo(vec![parents, children]))?;
    Ok((starter_odds, Some(combo_odds)))
}

fn refusal(error: GeneratorError, recipe: &Recipe) -> Error {
    let problem = Problem::new(&error);
    match error {
        GeneratorError::NoCombo => problem.with_hint(Hint::AddCombo).into(),
        GeneratorError::Size(_) => problem.into(),
        _ if recipe.format.owned.is_some() => {
            Error::invalid(format!("your collection cannot fill this deck: {error}"))
        }
        _ => problem.into(),
    }
}
