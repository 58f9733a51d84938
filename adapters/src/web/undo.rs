//! Taking a change back.

use maud::{Markup, html};
use oddsmith_application::{Error, Result};

use super::change::Change;
use super::fields::Fields;
use super::visit::{Reply, Visit};

/// How many changes the account's page lists.
const MOST_LISTED: usize = 20;

pub(super) async fn undo(visit: &Visit) -> Result<Reply> {
    let (library, actor) = visit.member()?;
    let (ledger, id) = (&visit.app.ledger, visit.fields.text("change"));
    let Some(change) = ledger.undoable(actor, id) else {
        let gone = "this change was undone already, or is too old to undo";
        return Err(Error::NotFound(gone.to_owned()));
    };
    (change.undo.reverse)(library.clone(), actor.clone()).await?;
    ledger.forget_undo(id);
    let state = Fields::parse(visit.came_from.split_once('?').unwrap_or_default().1.as_bytes());
    let shows_it = change.undo.subject.is_some_and(|(key, value)| state.text(key) == value);
    let to = if shows_it { visit.came_from.clone() } else { change.undo.to };
    Ok(Change::new(to, format!("Undone: {}", change.said)).into())
}

/// The button that undoes a change, if it can be undone.
pub(super) fn button(visit: &Visit, id: &str) -> Markup {
    let can_be_undone = |actor| visit.app.ledger.undoable(actor, id).is_some();
    html! {
        @if visit.actor.as_ref().is_some_and(can_be_undone) {
            (visit.post("/undo", html! { button.quiet name="change" value=(id) { "Undo" } }))
        }
    }
}

/// The visitor's latest changes that can be undone.
pub(super) fn list(visit: &Visit) -> Markup {
    let changes = visit.actor.as_ref().map(|actor| visit.app.ledger.undoables(actor));
    let changes = changes.unwrap_or_default();
    html! {
        @if changes.is_empty() { p.note { "There is nothing to undo." } }
        ul.rows {
            @for (id, change) in changes.iter().take(MOST_LISTED) {
                li id={ "change-" (id) } { span { (change.said) } (button(visit, id)) }
            }
        }
    }
}
