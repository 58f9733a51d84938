//! Strategies, which administrators write and everyone reads.

use oddsmith_domain::card::Card;
use oddsmith_domain::strategy::{Ratios, Role, Strategy};

use super::cards::check_effects;
use super::{Actor, Library, RETRIES, checked_name, too_busy};
use crate::{Error, Hint, Problem, Problems, Result, names};

/// Changes to a strategy. The default changes nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct StrategyEdit {
    /// A new name.
    pub name: Option<String>,
    /// New ratios.
    pub ratios: Option<Ratios>,
    /// Effects to add.
    pub add_effects: Vec<String>,
    /// Effects to remove.
    pub remove_effects: Vec<String>,
    /// A combo's parent and child, with its weight or with `None` to remove it.
    pub combo: Option<(String, String, Option<u32>)>,
}

/// Every strategy.
pub async fn list(library: &Library, _actor: &Actor) -> Result<Vec<Strategy>> {
    library.strategies.strategies().await
}

/// The strategy with this code, or else this name.
pub async fn show(library: &Library, _actor: &Actor, code: &str) -> Result<Strategy> {
    let (all, key) = (library.strategies.strategies().await?, names::key(code));
    let found = all
        .iter()
        .find(|own| names::key(&own.code) == key)
        .or_else(|| all.iter().find(|own| names::key(&own.name) == key));
    found.cloned().ok_or_else(|| {
        Error::NotFound(names::unknown("strategy", code, all.iter().map(|own| own.code.as_str())))
    })
}

/// The strategies that have one of a card's effects or want hand traps, each with the card's role.
pub(super) async fn using(
    library: &Library,
    actor: &Actor,
    card: &Card,
) -> Result<Vec<(Strategy, Role)>> {
    let role = |strategy: Strategy| {
        let role = strategy
            .role(card)
            .filter(|&role| role != Role::HandTrap || strategy.ratios.get()[role as usize] > 0);
        Some((strategy, role?))
    };
    Ok(list(library, actor).await?.into_iter().filter_map(role).collect())
}

/// Stores strategies, all or none. A code that is taken needs `replace`.
pub async fn create(
    library: &Library,
    actor: &Actor,
    drafts: &[Strategy],
    replace: bool,
) -> Result<Vec<Strategy>> {
    actor.must_be_admin("write strategies")?;
    let (rules, mut problems, mut checked) =
        (library.cards.effects().await?, Problems::default(), Vec::<Strategy>::new());
    for draft in drafts {
        let ids = |mut effects: Vec<String>| check_effects(&rules, &mut effects).map(|()| effects);
        let (code, name) = (
            problems.keep(checked_name("strategy's code", &draft.code)),
            problems.keep(checked_name("strategy", &draft.name)),
        );
        let (Some(code), Some(name), Some(effects)) =
            (code, name, problems.keep(ids(draft.effects().to_vec())))
        else {
            continue;
        };
        let mut strategy = Strategy::new(&code, &name, effects, draft.ratios);
        for combo in draft.combos() {
            let pair = ids(vec![combo.parent.clone(), combo.child.clone()])?;
            strategy.set_combo(&pair[0], &pair[1], combo.weight).map_err(Error::invalid)?;
        }
        problems.keep(needs_an_effect(&strategy));
        if checked.iter().any(|other| names::key(&other.code) == names::key(&code)) {
            return Err(Error::invalid(format!("the code \"{code}\" is given twice")));
        }
        checked.push(strategy);
    }
    problems.check()?;
    for _ in 0..RETRIES {
        let stored = library.strategies.strategies().await?;
        let old: Vec<Strategy> = stored
            .into_iter()
            .filter(|own| checked.iter().any(|new| names::key(&new.code) == names::key(&own.code)))
            .collect();
        if let Some(taken) = old.first().filter(|_| !replace) {
            let message = format!("the code \"{}\" is already that of {}", taken.code, taken.name);
            return Err(Problem::new(message).with_hint(Hint::ReplaceStrategy).into());
        }
        if library.strategies.swap(old, checked.clone()).await? {
            return Ok(checked);
        }
    }
    Err(too_busy())
}

/// Changes a strategy.
pub async fn edit(
    library: &Library,
    actor: &Actor,
    code: &str,
    mut edit: StrategyEdit,
) -> Result<Strategy> {
    actor.must_be_admin("change strategies")?;
    let in_combo = edit.combo.iter_mut().flat_map(|(parent, child, _)| [parent, child]);
    check_effects(
        &library.cards.effects().await?,
        edit.add_effects.iter_mut().chain(&mut edit.remove_effects).chain(in_combo),
    )?;
    for _ in 0..RETRIES {
        let old = show(library, actor, code).await?;
        let mut new = old.clone();
        new.name = checked_name("strategy", edit.name.as_ref().unwrap_or(&old.name))?;
        new.ratios = edit.ratios.unwrap_or(old.ratios);
        edit.add_effects.iter().for_each(|effect| new.add_effect(effect));
        match &edit.combo {
            Some((parent, child, Some(weight))) => new.set_combo(parent, child, *weight),
            Some((parent, child, None)) => new.remove_combo(parent, child),
            None => Ok(()),
        }
        .and_then(|()| edit.remove_effects.iter().try_for_each(|effect| new.remove_effect(effect)))
        .map_err(Error::invalid)?;
        needs_an_effect(&new)?;
        if library.strategies.swap(vec![old], vec![new.clone()]).await? {
            return Ok(new);
        }
    }
    Err(too_busy())
}

/// Removes a strategy. Decks that it made stay.
pub async fn remove(library: &Library, actor: &Actor, code: &str) -> Result<Strategy> {
    actor.must_be_admin("remove strategies")?;
    let old = show(library, actor, code).await?;
    if library.strategies.swap(vec![old.clone()], Vec::new()).await? {
        Ok(old)
    } else {
        Err(too_busy())
    }
}

fn needs_an_effect(strategy: &Strategy) -> Result<()> {
    if strategy.effects().is_empty() {
        Err(Error::invalid("a strategy needs at least one effect"))
    } else {
        Ok(())
    }
}
