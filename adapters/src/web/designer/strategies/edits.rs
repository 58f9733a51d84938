//! Creating, changing and deleting a strategy.

use oddsmith_application::library::strategies::{self, StrategyEdit};
use oddsmith_application::{Error, Result};
use oddsmith_domain::strategy::{Combo, Ratios, Strategy};

use super::definition::{self, pair, weights};
use crate::web::change::{Change, Undo};
use crate::web::designer::choices::number;
use crate::web::designer::effects::Effects;
use crate::web::designer::links::strategy_url;
use crate::web::designer::seen::{SEEN, changed_elsewhere, must_be_current};
use crate::web::fields::Fields;
use crate::web::visit::{Reply, Visit};

/// The ratios of a new strategy whose request has no field for them.
const USUAL_RATIOS: [u32; 3] = [50, 30, 20];

pub(in crate::web) async fn create(visit: &Visit) -> Result<Reply> {
    let (library, actor) = visit.member()?;
    let fields = &visit.fields;
    let ratios = match definition::ratios(fields)? {
        Some(ratios) => ratios,
        None => Ratios::new(USUAL_RATIOS).map_err(Error::invalid)?,
    };
    let draft =
        Strategy::new(fields.text("code"), fields.text("name"), fields.all("effect"), ratios);
    let replace = false;
    let created = &strategies::create(library, actor, &[draft], replace).await?[0];
    Ok(Change::new(strategy_url(&created.code), format!("Created the strategy {}.", created.name))
        .into())
}

pub(in crate::web) async fn edit(visit: &Visit) -> Result<Reply> {
    let (library, actor) = visit.member()?;
    let fields = &visit.fields;
    let before = strategies::show(library, actor, fields.text("code")).await?;
    let effects = Effects::load(visit).await?;
    let (edit, said) = match fields.text("action") {
        "delete" => return delete(visit, &before).await,
        "link" => match number(fields, "weight", "Weight")? {
            Some(weight) => combo_edit(fields, &before, &effects, Some(weight))?,
            None => return Err(Error::invalid("give a weight, a whole number from 0")),
        },
        "unlink" => combo_edit(fields, &before, &effects, None)?,
        _ => definition_edit(&definition::merged(&before, fields).agreed()?, &before, &effects)?,
    };
    let after = strategies::revise(library, actor, &before, edit).await?;
    let address = strategy_url(&after.code);
    let undo = Undo::new(&address, 2 * weight(&before), move |library, actor| {
        let (before, after) = (before.clone(), after.clone());
        async move { strategies::undo(&library, &actor, [&before, &after]).await }
    });
    Ok(Change::new(address, said).with_undo(undo).into())
}

async fn delete(visit: &Visit, strategy: &Strategy) -> Result<Reply> {
    let (library, actor) = visit.member()?;
    must_be_current(visit, strategy, &strategy.name)?;
    let removed = strategies::discard(library, actor, strategy).await?;
    let undo = Undo::new(strategy_url(&strategy.code), weight(strategy), move |library, actor| {
        let removed = removed.clone();
        async move { strategies::restore(&library, &actor, &removed).await }
    });
    let said = format!("Deleted the strategy {}.", strategy.name);
    Ok(Change::new("/strategies", said).with_undo(undo).into())
}

/// About how many bytes a strategy takes.
fn weight(strategy: &Strategy) -> usize {
    format!("{strategy:?}").len()
}

/// Gives the chosen pair of effects a weight, or with none removes their combo, and says so.
fn combo_edit(
    fields: &Fields,
    stored: &Strategy,
    effects: &Effects,
    weight: Option<u32>,
) -> Result<(StrategyEdit, String)> {
    let (parent, child) = (fields.text("parent"), fields.text("child"));
    let combo = format!("the combo {} → {}", effects.name(parent), effects.name(child));
    let key = pair(parent, child);
    if let Some(seen) = fields.raw(SEEN)
        && Fields::parse(seen.as_bytes()).get(&key) != weights(stored.combos()).get(&key)
    {
        return Err(changed_elsewhere(&combo));
    }
    let mut edit = StrategyEdit::default();
    edit.combo = Some((parent.to_owned(), child.to_owned(), weight));
    Ok(match weight {
        Some(weight) => (edit, format!("Gave {combo} the weight {weight}.")),
        None => (edit, format!("Removed {combo}.")),
    })
}

/// The edit that turns `stored` into what its form now says.
fn definition_edit(
    fields: &Fields,
    stored: &Strategy,
    effects: &Effects,
) -> Result<(StrategyEdit, String)> {
    let ticked = fields.all("effect");
    let is_unticked = |effect: &String| !ticked.contains(effect);
    let uses_unticked = |it: &&Combo| is_unticked(&it.parent) || is_unticked(&it.child);
    if let Some(combo) = stored.combos().iter().find(uses_unticked) {
        let combo = effects.pair(combo);
        return Err(Error::invalid(format!(
            "the combo {combo} uses an effect that is not ticked; remove it first"
        )));
    }
    let mut edit = StrategyEdit::default();
    edit.name = Some(fields.text("name").to_owned());
    edit.ratios = definition::ratios(fields)?;
    edit.remove_effects = stored.effects().iter().filter(|it| is_unticked(it)).cloned().collect();
    edit.add_effects = ticked;
    Ok((edit, format!("Saved the strategy {}.", fields.text("name"))))
}
