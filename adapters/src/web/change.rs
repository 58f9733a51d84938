//! What a form has changed, as its page tells it.

use std::pin::Pin;
use std::sync::Arc;

use maud::Markup;
use oddsmith_application::Result;
use oddsmith_application::library::{Actor, Library};

use super::token::Token;

type Reversal = dyn Fn(Library, Actor) -> Pin<Box<dyn Future<Output = Result<()>>>> + Send + Sync;

/// A change that was made. The browser goes on to a page, which says what it was.
#[derive(Clone)]
pub(super) struct Change {
    pub(super) to: String,
    /// A whole sentence, or nothing where the page speaks for itself.
    pub(super) said: String,
    /// A longer account, which the page shows at its top.
    pub(super) details: Option<Markup>,
    pub(super) undo: Option<Undo>,
    /// The token that replaces the visitor's, which may have been planted.
    pub(super) session: Option<Token>,
}

/// The way back from a change.
#[derive(Clone)]
pub(super) struct Undo {
    /// The page that shows what it brings back.
    pub(super) to: String,
    /// A field and its value. Any page whose address has them shows it too.
    pub(super) subject: Option<(&'static str, String)>,
    /// About how many bytes it holds.
    pub(super) weight: usize,
    pub(super) reverse: Arc<Reversal>,
}

impl Change {
    pub(super) fn new(to: impl Into<String>, said: impl Into<String>) -> Self {
        Self { to: to.into(), said: said.into(), details: None, undo: None, session: None }
    }

    pub(super) fn with_details(self, details: Markup) -> Self {
        Self { details: Some(details), ..self }
    }

    pub(super) fn with_undo(self, undo: Undo) -> Self {
        Self { undo: Some(undo), ..self }
    }

    pub(super) fn with_session(self, token: Token) -> Self {
        Self { session: Some(token), ..self }
    }
}

impl Undo {
    /// `reverse` has to refuse if going back would lose a later change.
    pub(super) fn new<F: Future<Output = Result<()>> + 'static>(
        to: impl Into<String>,
        weight: usize,
        reverse: impl Fn(Library, Actor) -> F + Send + Sync + 'static,
    ) -> Self {
        let reverse = Arc::new(move |library, actor| Box::pin(reverse(library, actor)) as _);
        Self { to: to.into(), subject: None, weight, reverse }
    }

    /// Lets a page whose address has this field stay as it is, with all that was done on it since.
    pub(super) fn shown_wherever(self, key: &'static str, value: String) -> Self {
        Self { subject: Some((key, value)), ..self }
    }
}
