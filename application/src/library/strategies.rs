//! Strategies, which administrators write and everyone reads.

mod revising;

use oddsmith_domain::card::Card;
use oddsmith_domain::strategy::{HAND_TRAP, Ratios, Role, Strategy, StrategyError};

#[doc(hidden)]
pub use revising::{RemovedStrategy, discard, restore, undo};

use super::model::{EffectRule, replace_with_effect_ids};
use super::naming::{checked_name, same_name};
use super::retry::{MOST_TRIES, too_busy};
use super::{Actor, Library};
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

/// The strategy with this code, or else the only one with this name.
///
/// The code of a strategy that was removed finds no other, even if that has it as its name.
pub async fn show(library: &Library, _actor: &Actor, code: &str) -> Result<Strategy> {
    let all = library.strategies.strategies().await?;
    if let Some(strategy) = all.iter().find(|strategy| same_name(&strategy.code, code)) {
        return Ok(strategy.clone());
    }
    let called: Vec<&Strategy> =
        all.iter().filter(|strategy| same_name(&strategy.name, code)).collect();
    if called.is_empty() {
        let codes = all.iter().map(|strategy| strategy.code.as_str());
        return Err(Error::NotFound(names::unknown("strategy", code, codes)));
    }
    let codes: Vec<String> =
        called.iter().map(|strategy| format!("\"{}\"", strategy.code)).collect();
    let codes = codes.join(" or ");
    if library.strategies.removed_codes().await?.iter().any(|removed| same_name(removed, code)) {
        return Err(Error::NotFound(format!(
            "the strategy \"{code}\" was removed; the one of that name has the code {codes}"
        )));
    }
    match called[..] {
        [only] => Ok(only.clone()),
        _ => Err(Error::invalid(format!("\"{code}\" could be {codes}; give the code"))),
    }
}

/// The strategy with this code, as a deck refers to it.
pub(super) async fn with_code(library: &Library, code: &str) -> Result<Option<Strategy>> {
    let all = library.strategies.strategies().await?;
    Ok(all.into_iter().find(|strategy| same_name(&strategy.code, code)))
}

/// What an administrator should know about a strategy: what it cannot do, and its namesakes
/// among `all`.
pub fn remarks(strategy: &Strategy, all: &[Strategy]) -> Vec<Problem> {
    let mut problems = Problems::default();
    let mut note = |message: String| problems.note(Problem::new(message));
    let Strategy { code, name, .. } = strategy;
    let [starters, extenders, _hand_traps] = strategy.ratios.get();
    if strategy.ratios.gives_no_role() {
        note(format!("the ratios of \"{code}\" are all 0, so its decks have no card with a role"));
    } else if starters == 0 && !strategy.combos().is_empty() {
        note(format!("\"{code}\" has 0% starters, so nothing starts its combos"));
    }
    // A hand trap has that role whatever else it does.
    if starters + extenders > 0 && strategy.effects().iter().all(|effect| effect == HAND_TRAP) {
        note(format!("\"{code}\" needs another effect than {HAND_TRAP} for its other roles"));
    } else if strategy.combos().iter().any(|combo| combo.parent == HAND_TRAP) {
        note(format!("a hand trap is never a starter, so it starts no combo of \"{code}\""));
    }
    let is_namesake = |other: &&Strategy| {
        let shares_a_name = same_name(&other.name, name)
            || same_name(&other.code, name)
            || same_name(&other.name, code);
        shares_a_name && !same_name(&other.code, code)
    };
    if let Some(Strategy { code: other_code, name: other_name, .. }) = all.iter().find(is_namesake)
    {
        note(format!(
            "{name} ({code}) shares a name with {other_name} ({other_code}); \
             only their codes tell them apart"
        ));
    }
    problems.notes
}

/// Stores strategies, all or none. A code that is taken needs `replace`.
pub async fn create(
    library: &Library,
    actor: &Actor,
    drafts: &[Strategy],
    replace: bool,
) -> Result<Vec<Strategy>> {
    actor.must_be_admin("write strategies")?;
    let new = checked_drafts(drafts, &library.cards.effects().await?)?;
    for _ in 0..MOST_TRIES {
        let mut old = library.strategies.strategies().await?;
        old.retain(|stored| has_code(&new, &stored.code));
        if !replace && let Some(taken) = old.first() {
            let message = format!("the code \"{}\" is already that of {}", taken.code, taken.name);
            return Err(Problem::new(message).with_hint(Hint::ReplaceStrategy).into());
        }
        if library.strategies.swap(old, new.clone()).await? {
            return Ok(new);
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
    replace_with_effect_ids(&library.cards.effects().await?, edit.effects_mut())?;
    // A name is resolved once, so that a second try cannot change another strategy.
    let mut old = show(library, actor, code).await?;
    for _ in 0..MOST_TRIES {
        let new = edit.applied_to(&old)?;
        if library.strategies.swap(vec![old.clone()], vec![new.clone()]).await? {
            return Ok(new);
        }
        let removed = || Error::NotFound(format!("the strategy \"{code}\" was removed"));
        old = with_code(library, &old.code).await?.ok_or_else(removed)?;
    }
    Err(too_busy())
}

/// Like [`edit`], but only if the strategy is still just as it was `seen`.
#[doc(hidden)]
pub async fn revise(
    library: &Library,
    actor: &Actor,
    seen: &Strategy,
    mut edit: StrategyEdit,
) -> Result<Strategy> {
    actor.must_be_admin("change strategies")?;
    replace_with_effect_ids(&library.cards.effects().await?, edit.effects_mut())?;
    let new = edit.applied_to(seen)?;
    revising::swap(library, seen, vec![new.clone()]).await?;
    Ok(new)
}

/// Removes a strategy. Decks that it made stay, and no later strategy with its code is theirs.
pub async fn remove(library: &Library, actor: &Actor, code: &str) -> Result<Strategy> {
    actor.must_be_admin("remove strategies")?;
    let old = show(library, actor, code).await?;
    let removed = library.strategies.swap(vec![old.clone()], Vec::new()).await?;
    if removed { Ok(old) } else { Err(too_busy()) }
}

/// The strategies that have one of a card's effects or want hand traps, each with the card's role.
pub(super) async fn using(library: &Library, card: &Card) -> Result<Vec<(Strategy, Role)>> {
    let mut users = Vec::new();
    for strategy in library.strategies.strategies().await? {
        let [_starters, _extenders, hand_traps] = strategy.ratios.get();
        match strategy.role(card) {
            Some(Role::HandTrap) if hand_traps == 0 => {}
            Some(role) => users.push((strategy, role)),
            None => {}
        }
    }
    Ok(users)
}

impl StrategyEdit {
    /// Every effect that it names.
    fn effects_mut(&mut self) -> Vec<&mut String> {
        let mut effects: Vec<_> =
            self.add_effects.iter_mut().chain(&mut self.remove_effects).collect();
        if let Some((parent, child, _)) = &mut self.combo {
            effects.extend([parent, child]);
        }
        effects
    }

    fn applied_to(&self, old: &Strategy) -> Result<Strategy> {
        let mut new = old.clone();
        new.name = checked_name("strategy", self.name.as_ref().unwrap_or(&old.name))?;
        if let Some(ratios) = self.ratios {
            new.ratios = ratios.giving_a_role().map_err(Error::invalid)?;
        }
        if let Some(both) = self.add_effects.iter().find(|id| self.remove_effects.contains(id)) {
            return Err(Error::invalid(format!("{both} is both added and removed")));
        }
        self.change_effects(&mut new).map_err(Error::invalid)?;
        must_have_an_effect(&new)?;
        Ok(new)
    }

    /// Effects are added first and removed last, so that one edit can link a new effect, or unlink
    /// an old one and remove it.
    fn change_effects(&self, strategy: &mut Strategy) -> Result<(), StrategyError> {
        for effect in &self.add_effects {
            strategy.add_effect(effect);
        }
        match &self.combo {
            Some((parent, child, Some(weight))) => strategy.set_combo(parent, child, *weight)?,
            Some((parent, child, None)) => strategy.remove_combo(parent, child)?,
            None => {}
        }
        for effect in &self.remove_effects {
            strategy.remove_effect(effect)?;
        }
        Ok(())
    }
}

/// The drafts as they are stored: with trimmed names, and each effect called by its id.
fn checked_drafts(drafts: &[Strategy], rules: &[EffectRule]) -> Result<Vec<Strategy>> {
    let mut problems = Problems::default();
    let mut checked = Vec::new();
    for draft in drafts {
        let code = problems.keep(checked_name("strategy's code", &draft.code));
        let name = problems.keep(checked_name("strategy", &draft.name));
        let effects = problems.keep(effect_ids(draft, rules));
        let (Some(code), Some(name), Some(effects)) = (code, name, effects) else { continue };

        let mut strategy = Strategy::new(&code, &name, effects, draft.ratios);
        copy_combos(draft, &mut strategy, rules)?;
        problems.keep(must_have_an_effect(&strategy));
        if let Err(error) = draft.ratios.giving_a_role() {
            problems.error(Problem::new(error).in_entry(&code));
        }
        if has_code(&checked, &code) {
            return Err(Error::invalid(format!("the code \"{code}\" is given twice")));
        }
        checked.push(strategy);
    }
    problems.check()?;
    Ok(checked)
}

fn effect_ids(draft: &Strategy, rules: &[EffectRule]) -> Result<Vec<String>> {
    let mut effects = draft.effects().to_vec();
    replace_with_effect_ids(rules, &mut effects)?;
    Ok(effects)
}

fn copy_combos(draft: &Strategy, strategy: &mut Strategy, rules: &[EffectRule]) -> Result<()> {
    for combo in draft.combos() {
        let mut parent = combo.parent.clone();
        let mut child = combo.child.clone();
        replace_with_effect_ids(rules, [&mut parent, &mut child])?;
        strategy.add_combo(&parent, &child, combo.weight).map_err(Error::invalid)?;
    }
    Ok(())
}

fn has_code(strategies: &[Strategy], code: &str) -> bool {
    strategies.iter().any(|strategy| same_name(&strategy.code, code))
}

fn must_have_an_effect(strategy: &Strategy) -> Result<()> {
    if strategy.effects().is_empty() {
        return Err(Error::invalid("a strategy needs at least one effect"));
    }
    Ok(())
}
