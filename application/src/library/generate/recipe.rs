//! Turning what a player typed into a recipe, and loading the cards for it.

use std::collections::BTreeSet;

use oddsmith_domain::card::{Card, Passcode};
use oddsmith_domain::deck::{Format, MAX_COPIES, Violation, counted};
use oddsmith_domain::generator::{Plan, Recipe};

use super::design::STAPLES;
use super::order::{Method, Order};
use crate::library::cards::{self, NameMatch, Purpose, Setting, find_archetype};
use crate::library::decks::CARDS_NAMED;
use crate::library::model::{
    DeckRecord, ENGLISH, KeptFormat, Query, Term, replace_with_effect_ids,
};
use crate::library::naming::counts_and_names;
use crate::library::{Actor, Cards, Library, banlists, owning, strategies};
use crate::{Code, Error, Hint, Problem, Result, names};

/// The places of a Main and an Extra Deck.
const MOST_INCLUDED: usize = 75;
/// Each archetype of a deck has at least a few cards there.
const MOST_ARCHETYPES: usize = 8;

/// An order, with all its names looked up.
pub(super) struct Prepared {
    pub(super) recipe: Recipe,
    pub(super) pool: Cards,
    /// The name of the deck to complete.
    pub(super) start_name: Option<String>,
    /// The format, for the new deck to keep.
    pub(super) format: KeptFormat,
    /// What the file of that deck held that was not used, and where the format came from.
    pub(super) notes: Vec<Problem>,
}

pub(super) async fn prepare(library: &Library, actor: &Actor, order: &Order) -> Result<Prepared> {
    let mut recipe = Recipe::new(plan(library, actor, &order.method).await?);
    recipe.size = order.size;
    recipe.highlander = order.highlander;
    recipe.side = order.side;
    recipe.staples = STAPLES.map(str::to_owned).into();
    let (mut start_name, mut kept, mut notes) = (None, KeptFormat::default(), Vec::new());
    if let Some(source) = &order.start {
        let (record, unused) = source.record(library, actor).await?;
        notes = unused;
        notes.extend(note_left_behind(&record));
        (recipe.start, start_name, kept) = (record.deck, Some(record.name), record.format);
    }
    let settled = banlists::settle(library, &kept, &order.format).await?;
    notes.extend(settled.notes());
    recipe.format = settled.format.clone();
    if order.owned || order.pool.required().contains(&&Term::Owned) {
        recipe.format.owned = Some(owning::owned(library, actor).await?);
    }
    let mut included = BTreeSet::new();
    if BTreeSet::from_iter(&order.include).len() > MOST_INCLUDED {
        return Err(Error::TooLarge(format!("at most {MOST_INCLUDED} cards can be included")));
    }
    for text in order.include.iter().filter(|text| included.insert(*text)) {
        include(library, text, &mut recipe).await?;
    }
    check_given(library, &mut recipe).await.map_err(|error| settled.explain(error))?;

    let given: BTreeSet<Passcode> = recipe.given().collect();
    let pool = load_pool(library, actor, &order.pool, &recipe.format, &given).await?;
    let mut archetypes = find_archetypes(order, &pool)?.into_iter();
    recipe.archetype = archetypes.next();
    recipe.other_archetypes = archetypes.collect();
    Ok(Prepared { recipe, pool, start_name, format: settled.to_keep, notes })
}

/// A note on what the deck to complete keeps, and the new one will not.
fn note_left_behind(start: &DeckRecord) -> Option<Problem> {
    let kept = [
        (start.plans.len(), "siding plan"),
        (start.groups.len(), "group"),
        (start.conditions.len(), "condition"),
    ];
    let kept = kept.into_iter().filter(|&(count, _)| count > 0);
    let kept: Vec<String> = kept.map(|(count, noun)| names::counted(count, noun)).collect();
    let message = format!("not copied from {} to the new deck: {}", start.name, kept.join(", "));
    (!kept.is_empty()).then(|| Problem::new(message).with_code(Code::Note))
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

/// Adds a card to those that the recipe includes. A text that names a card as it stands has no
/// count, since names may start or end with digits.
async fn include(library: &Library, text: &str, recipe: &mut Recipe) -> Result<()> {
    let mut error = match cards::resolve(library, text, NameMatch::Partial).await {
        Ok(card) => {
            recipe.include.push(card);
            return Ok(());
        }
        Err(error) => error,
    };
    for (count, name) in counts_and_names(text) {
        let card = match cards::resolve(library, name, NameMatch::Partial).await {
            Ok(card) => card,
            Err(of_name) => {
                error = of_name;
                continue;
            }
        };
        let text = names::shortened(text);
        if !(1..=MAX_COPIES).contains(&count) {
            let message =
                format!("\"{text}\" asks for {count} copies; a count is from 1 to {MAX_COPIES}");
            return Err(Error::invalid(message));
        }
        if let Some(other) = recipe.counts.insert(card, count).filter(|&other| other != count) {
            return Err(Error::invalid(format!(
                "\"{text}\" is also asked for with a count of {other}"
            )));
        }
        return Ok(());
    }
    Err(error)
}

/// Checks that the deck to complete can become a legal one, and that the player owns what is given.
async fn check_given(library: &Library, recipe: &mut Recipe) -> Result<()> {
    let given: Vec<Passcode> = recipe.given().collect();
    if given.is_empty() {
        return Ok(());
    }
    let cards = library.cards.cards(given, ENGLISH.to_owned()).await?;
    recipe.start.sort_sections(&*cards);
    let unknown = counted(recipe.start.all().filter(|&passcode| cards.card(passcode).is_none()));
    if !unknown.is_empty() {
        let unknown = Vec::from_iter(unknown.into_iter().map(|(passcode, _)| passcode));
        let unknown = names::listed(&unknown, CARDS_NAMED);
        let message = format!("the library lacks cards of the deck to complete: {unknown}");
        return Err(Problem::new(message).with_hint(Hint::FetchCards).into());
    }
    let is_lasting = |violation: &Violation| match violation {
        Violation::Size { section, cards } => cards > section.sizes().end(),
        _ => true,
    };
    let violations =
        recipe.start.violations(&recipe.format, &*cards).into_iter().filter(is_lasting);
    let problem = |violation: Violation| {
        Problem::new(format!("the deck to complete is not legal: {}", violation.describe(&*cards)))
    };
    let problems: Vec<Problem> = violations.map(problem).collect();
    if !problems.is_empty() {
        return Err(Error::Invalid(problems));
    }

    let own_passcode = |passcode| cards.card(passcode).map(|card| card.id);
    let counted_copies = recipe.counts.iter().map(|(&card, &count)| (card, count));
    let included = recipe.include.iter().map(|&card| (card, 1)).chain(counted_copies);
    let asked = counted(recipe.start.all().filter_map(own_passcode)).into_iter().chain(included);
    for (card, copies) in asked.filter_map(|(card, copies)| Some((cards.card(card)?, copies))) {
        check_copies(card, copies, recipe)?;
    }
    Ok(())
}

fn check_copies(card: &Card, copies: u32, recipe: &Recipe) -> Result<()> {
    let name = &card.name;
    let message = match recipe.format.owned.as_ref().map(|owned| owned.copies(card)) {
        _ if recipe.highlander && copies > 1 => {
            format!(
                "a highlander deck has one copy of each card, and {name} is given {copies} times"
            )
        }
        Some(0) => format!("{name} is not in your collection"),
        Some(owned) if owned < copies => {
            format!("your collection has {owned} of {name}, not {copies}")
        }
        _ => return Ok(()),
    };
    Err(Error::invalid(message))
}

/// The cards that match `query`, and those that the deck must hold even if they do not.
async fn load_pool(
    library: &Library,
    actor: &Actor,
    query: &Query,
    format: &Format,
    given: &BTreeSet<Passcode>,
) -> Result<Cards> {
    let setting = Setting { purpose: Purpose::Pool, format };
    let mut options = vec![cards::resolved(library, actor, query.clone(), &setting).await?.query];
    options.extend(given.iter().map(|&passcode| Query::Term(Term::passcode(passcode))));
    library.cards.pool(Query::Any(options)).await
}

/// The archetypes of an order, each once. One text may list several with commas.
fn find_archetypes(order: &Order, pool: &Cards) -> Result<Vec<String>> {
    let texts = || order.archetype.iter().chain(&order.other_archetypes);
    if texts().flat_map(|text| text.split(',')).count() > MOST_ARCHETYPES {
        let message = format!("a deck is built around at most {MOST_ARCHETYPES} archetypes");
        return Err(Error::TooLarge(message));
    }
    let mut found: Vec<String> = Vec::new();
    for text in texts() {
        let cards = pool.cards();
        let named = match find_archetype(text, &cards) {
            Err(_) if text.contains(',') => {
                text.split(',').map(|name| find_archetype(name.trim(), &cards)).collect()
            }
            whole => whole.map(|name| vec![name]),
        };
        let outside_the_pool = |error| match &order.pool {
            query if *query == Query::default() => error,
            _ => {
                Error::NotFound(format!("no card of the pool is of \"{}\"", names::shortened(text)))
            }
        };
        for name in named.map_err(outside_the_pool)? {
            if !found.contains(&name) {
                found.push(name);
            }
        }
    }
    Ok(found)
}
