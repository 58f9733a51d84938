//! Changing the very strategy that an administrator saw, and taking that back.

use oddsmith_domain::strategy::{Combo, Strategy};

use crate::library::undoing::{changed_since, undone, undone_list};
use crate::library::{Actor, Library};
use crate::{Error, Result};

/// A strategy that was removed, with the decks that had it.
#[derive(Clone, Debug)]
pub struct RemovedStrategy {
    strategy: Strategy,
    decks: Vec<i64>,
}

/// Removes a strategy if it is still just as it was `seen`.
pub async fn discard(library: &Library, actor: &Actor, seen: &Strategy) -> Result<RemovedStrategy> {
    actor.must_be_admin("remove strategies")?;
    let decks = library.strategies.decks_of(seen.code.clone()).await?;
    swap(library, seen, Vec::new()).await?;
    Ok(RemovedStrategy { strategy: seen.clone(), decks })
}

/// Brings a strategy back, for its decks too.
pub async fn restore(library: &Library, actor: &Actor, removed: &RemovedStrategy) -> Result<()> {
    actor.must_be_admin("write strategies")?;
    let RemovedStrategy { strategy, decks } = removed.clone();
    let taken =
        Error::invalid(format!("another strategy has taken the code \"{}\"", strategy.code));
    if library.strategies.put_back(strategy, decks).await? { Ok(()) } else { Err(taken) }
}

/// Undoes a change, unless a combo or any other part that it changed has changed again.
pub async fn undo(library: &Library, actor: &Actor, [before, after]: [&Strategy; 2]) -> Result<()> {
    actor.must_be_admin("change strategies")?;
    let stored = library.strategies.strategies().await?;
    let now = stored.iter().find(|strategy| strategy.code == after.code);
    let all = [before, after, now.ok_or_else(|| changed_since("the strategy"))?];

    let name = undone(all.map(|it| &it.name), "the strategy's name")?;
    let ratios = undone(all.map(|it| it.ratios), "the strategy's mix of roles")?;
    let effects = undone_list(all.map(Strategy::effects), String::clone, String::clone)?;
    let pair = |combo: &Combo| (combo.parent.clone(), combo.child.clone());
    let combos = undone_list(all.map(Strategy::combos), pair, |_| "that combo".to_owned())?;
    let mut strategy = Strategy::new(&after.code, name, effects, ratios);
    for Combo { parent, child, weight, .. } in combos {
        let lacks_an_effect = |_| changed_since("the strategy's choice of effects");
        strategy.set_combo(&parent, &child, weight).map_err(lacks_an_effect)?;
    }
    swap(library, all[2], vec![strategy]).await
}

/// Puts `new` in the place of a strategy, if that is still just as it was `seen`.
pub(super) async fn swap(library: &Library, seen: &Strategy, new: Vec<Strategy>) -> Result<()> {
    if library.strategies.swap(vec![seen.clone()], new).await? {
        return Ok(());
    }
    Err(Error::invalid(format!("{} was changed just now, so nothing was done", seen.name)))
}
