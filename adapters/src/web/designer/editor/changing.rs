//! What every change of a deck shares: finding the deck that its form saw, and the way back.

use oddsmith_application::library::decks::{self, DeckRecord, Revised, Target};
use oddsmith_application::{Error, Result};

use super::place::Place;
use crate::web::change::{Change, Undo};
use crate::web::designer::seen::SEEN;
use crate::web::fields::Fields;
use crate::web::visit::Visit;

/// What becomes of a form that saw an earlier revision.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum IfStale {
    /// It is carried out, as it builds on whatever is there.
    Merge,
    /// It could undo what it has not seen.
    Refuse,
}

/// The deck that a form is for. One of the first release gives only its name.
pub(super) fn target(visit: &Visit, if_stale: IfStale) -> Result<Target> {
    let name = visit.fields.text("deck").to_owned();
    let Some(seen) = visit.fields.get(SEEN) else {
        return Ok(Target { name, ..Target::default() });
    };
    let numbers = seen.split_once('.').and_then(|(id, it)| id.parse().ok().zip(it.parse().ok()));
    let (id, revision) =
        numbers.ok_or_else(|| Error::invalid("the form is damaged; load its page again"))?;
    Ok(Target { name, id: Some(id), revision: (if_stale == IfStale::Refuse).then_some(revision) })
}

/// The fields that say what to do. The action of a drawn form holds the state of its page instead.
pub(super) fn sent(visit: &Visit) -> &Fields {
    if visit.is_from_a_drawn_form() { &visit.form } else { &visit.fields }
}

/// The answer to a change, which goes back to its place without the fields that it has `used`.
pub(super) fn changed(visit: &Visit, revised: Revised, said: &str, used: &[&str]) -> Change {
    let place = |record: &DeckRecord| Place::of(visit, &record.name).without(used).url(&[]);
    let change = Change::new(place(&revised.after), said);
    if revised.before == revised.after {
        return change;
    }
    let (back, name) = (place(&revised.before), revised.before.name.clone());
    let undo = Undo::new(back, 2 * weight(&revised.before), move |library, actor| {
        let revised = revised.clone();
        async move { decks::undo(&library, &actor, &revised).await }
    });
    change.with_undo(undo.shown_wherever("deck", name))
}

/// About how many bytes a deck takes.
pub(super) fn weight(record: &DeckRecord) -> usize {
    format!("{record:?}").len()
}
