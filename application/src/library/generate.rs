//! Generating a deck, to preview or to keep.

use oddsmith_domain::DiceRoller;
use oddsmith_domain::card::{Card, Passcode};
use oddsmith_domain::generator::{
    Generated, Generator, GeneratorError, Pick, Plan, Reason, Recipe,
};
use oddsmith_domain::hand::{self, Condition, Group, HandOdds};
use oddsmith_domain::odds::Budget;
use oddsmith_domain::strategy::{HAND_TRAP, Role, Strategy};

use super::banlists::{self, FormatChoice};
use super::cards::{self, Comparison, Figure, Query, Term, search_key};
use super::decks::{self, DeckRecord, DeckView};
use super::hands::OPENING_HAND;
use super::{Actor, Library, strategies};
use crate::{Error, Hint, Problem, Result, names};

/// Effects that any deck is glad of.
const STAPLES: [&str; 6] = [HAND_TRAP, "draw", "search", "negate", "destroy", "banish"];
/// How often a strategic deck that is already stored is drawn again.
const REDRAWS: usize = 200;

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
}

/// Generates a deck, with its cards named in `language`.
pub async fn generate(
    library: &Library,
    actor: &Actor,
    order: &Order,
    language: &str,
    dice: &mut (impl DiceRoller + Send),
) -> Result<Design> {
    let (plan, name) = match order.method.clone() {
        Method::Random => (Plan::Random, "Random deck".to_owned()),
        Method::Effects(effects) if effects.is_empty() => {
            return Err(Error::invalid("choose at least one effect"));
        }
        Method::Effects(mut effects) => {
            cards::check_effects(&library.cards.effects().await?, &mut effects)?;
            (Plan::Effects(effects.clone()), format!("Deck of {}", names::listed(&effects, 3)))
        }
        Method::Strategy(code) => {
            let strategy = strategies::show(library, actor, &code).await?;
            (Plan::Strategy(strategy.clone()), strategy.name)
        }
    };
    let mut recipe = Recipe::new(plan);
    (recipe.size, recipe.format) = (order.size, banlists::format(library, &order.format).await?);
    recipe.staples = STAPLES.map(str::to_owned).into();
    for card in &order.include {
        recipe.include.push(cards::resolve(library, card, true).await?);
    }
    let asked = recipe
        .include
        .iter()
        .map(|card| Query::Term(Term::Figure(Figure::Passcode, Comparison::Equal, card.0)));
    let pool = library
        .cards
        .pool(Query::Any(
            [cards::checked(library, order.pool.clone()).await?].into_iter().chain(asked).collect(),
        ))
        .await?;
    recipe.archetype =
        order.archetype.as_deref().map(|name| archetype(name, &pool.cards())).transpose()?;

    let strategy =
        if let Plan::Strategy(strategy) = &recipe.plan { Some(strategy.clone()) } else { None };
    let generator = Generator::new(&*pool, &recipe).map_err(refusal)?;
    for _ in 0..REDRAWS {
        let generated = generator.generate(dice).map_err(refusal)?;
        if strategy.is_some() && library.decks.has_main(generated.deck.main.clone()).await? {
            continue;
        }
        let name = order.name.clone().or(recipe.archetype.clone()).unwrap_or(name);
        let mut record = DeckRecord::new(actor.id, &name, generated.deck.clone());
        record.strategy = strategy.as_ref().map(|strategy| strategy.code.clone());
        if !order.preview {
            record = decks::insert(library, record, order.name.is_none()).await?;
        }
        let view = decks::view(library, record, language).await?;
        let odds = strategy.as_ref().map(|strategy| opening_odds(strategy, &view)).transpose()?;
        return Ok(Design { view, generated, strategy, odds, saved: !order.preview });
    }
    Err(Error::invalid("every deck that this strategy draws from the pool is already stored"))
}

fn archetype(name: &str, pool: &[&Card]) -> Result<String> {
    let known: std::collections::BTreeSet<&str> =
        pool.iter().flat_map(|card| &card.archetypes).map(String::as_str).collect();
    let found = known.iter().find(|own| search_key(own) == search_key(name));
    found
        .map(|&own| own.to_owned())
        .ok_or_else(|| Error::NotFound(names::unknown("archetype", name, known.iter().copied())))
}

fn opening_odds(strategy: &Strategy, view: &DeckView) -> Result<(HandOdds, Option<HandOdds>)> {
    let main = &view.record.deck.main;
    let group = |test: &dyn Fn(&Card) -> bool| -> Group {
        main.iter().copied().filter(|&own| view.cards.card(own).is_some_and(test)).collect()
    };
    let odds = |condition| hand::odds(main, OPENING_HAND, &condition, &mut Budget::default());
    let starts = |card: &Card| strategy.role(card) == Some(Role::Starter);
    let top = strategy.by_weight().first().map(|(_, combo)| {
        odds(Condition::Combo(vec![
            group(&|card| starts(card) && card.has_effect(&combo.parent)),
            group(&|card| card.has_effect(&combo.child)),
        ]))
    });
    Ok((odds(Condition::any_of(group(&starts)))?, top.transpose()?))
}

impl Design {
    /// The role of a Main Deck card under the strategy.
    pub fn role(&self, card: Passcode) -> Option<Role> {
        self.strategy.as_ref()?.role(self.view.cards.card(card).filter(|card| !card.is_extra())?)
    }

    /// Why a card is there, in words.
    pub fn why(&self, pick: &Pick) -> String {
        let name = |card: Passcode| self.view.cards.card(card).map_or("", |card| &card.name);
        let combo = pick
            .combo
            .zip(self.strategy.as_ref())
            .and_then(|(place, strategy)| strategy.combos().get(place));
        let effects = || {
            let card = self.view.cards.card(pick.card)?;
            Some(
                STAPLES
                    .into_iter()
                    .filter(|effect| card.has_effect(effect))
                    .collect::<Vec<_>>()
                    .join(", "),
            )
            .filter(|effects| !effects.is_empty())
        };
        let related = pick.related.map(|other| format!("goes with {}", name(other)));
        let reasons = match (&pick.reason, combo) {
            (Reason::Included, _) => [Some("asked for".to_owned()), None],
            (Reason::Partner(other), _) => [Some(format!("needed by {}", name(*other))), None],
            (Reason::Effect(effect), Some(combo)) => {
                [Some(format!("{effect}, for {combo}")), related]
            }
            (Reason::Effect(effect), None) => [Some(effect.clone()), related],
            (Reason::Summonable, _) => {
                [related.or(Some("the Main Deck has its materials".to_owned())), None]
            }
            _ => [related.or_else(effects).or(Some("fills a place".to_owned())), None],
        };
        reasons.into_iter().flatten().collect::<Vec<_>>().join("; ")
    }
}

fn refusal(error: GeneratorError) -> Error {
    let problem = Problem::new(&error);
    match error {
        GeneratorError::NoCombo => problem.with_hint(Hint::AddCombo).into(),
        _ => problem.into(),
    }
}
