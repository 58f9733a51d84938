//! The rules of the effects, which everyone reads and administrators change.

use super::reading::{Matcher, derive_all_facts};
use super::transact::transact;
use crate::library::model::{Changes, EffectRule, replace_with_effect_ids};
use crate::library::naming::checked_name;
use crate::library::{Actor, Library};
use crate::{Error, Result, names};

/// The rules of the effects.
pub async fn effects(library: &Library, _actor: &Actor) -> Result<Vec<EffectRule>> {
    library.cards.effects().await
}

/// Adds an effect or replaces its rule, reads every card again, and says how many have it.
pub async fn define_effect(
    library: &Library,
    actor: &Actor,
    mut rule: EffectRule,
) -> Result<(EffectRule, usize)> {
    actor.must_be_admin("define effects")?;
    let name = if rule.name.is_empty() { &rule.id } else { &rule.name };
    rule.name = checked_name("new effect", name)?;
    rule.id = names::key(&rule.id);
    let is_allowed = |letter: char| letter.is_alphanumeric() || letter == '-';
    if rule.id.is_empty() || !rule.id.chars().all(is_allowed) {
        return Err(Error::invalid("the id of an effect is made of letters, digits and hyphens"));
    }
    let cards_with_it = set_rule(library, &rule.id, Some(&rule)).await?;
    Ok((rule, cards_with_it))
}

/// Removes an administrator's effect. A built-in one gets its own rule back.
pub async fn remove_effect(
    library: &Library,
    actor: &Actor,
    name: &str,
    built_in: &[EffectRule],
) -> Result<String> {
    actor.must_be_admin("remove effects")?;
    let rules = library.cards.effects().await?;
    let mut id = name.to_owned();
    replace_with_effect_ids(&rules, [&mut id])?;

    let built_in_rule = built_in.iter().find(|rule| rule.id == id);
    if built_in_rule.is_some_and(|rule| rules.contains(rule)) {
        return Err(Error::invalid(format!("{id} is built in, and cannot be removed")));
    }
    let strategies = library.strategies.strategies().await?;
    if built_in_rule.is_none()
        && let Some(user) = strategies.iter().find(|strategy| strategy.effects().contains(&id))
    {
        return Err(Error::invalid(format!("the strategy {} uses {id}", user.code)));
    }
    set_rule(library, &id, built_in_rule).await?;
    Ok(id)
}

/// Stores the rule of an effect, or removes it, together with the cards whose facts that changes.
/// It says how many cards then have the effect.
async fn set_rule(library: &Library, id: &str, rule: Option<&EffectRule>) -> Result<usize> {
    transact(library, None, |mut snapshot| {
        snapshot.effects.retain(|stored| stored.id != id);
        snapshot.effects.extend(rule.cloned());
        let mut entries = snapshot.entries.clone();
        derive_all_facts(&mut entries, &Matcher::new(&snapshot.effects)?);
        let cards_with_it = entries.iter().filter(|entry| entry.card.has_effect(id)).count();

        let effect = Some((id.to_owned(), rule.cloned()));
        let mut changes = Changes { effect, ..Changes::default() };
        for (new, old) in entries.into_iter().zip(&snapshot.entries) {
            if new != *old {
                changes.put.push(new);
            }
        }
        Ok((changes, cards_with_it))
    })
    .await
}
