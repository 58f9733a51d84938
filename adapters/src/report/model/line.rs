//! A piece of a report's text, which may end in advice that each front end words for itself.

use std::borrow::Cow;
use std::fmt::Display;

use oddsmith_application::{Hint, Problem, Wording};

#[derive(Clone, Debug)]
pub(crate) enum Line {
    Plain(String),
    /// A message and its hint.
    Phrase(String, Hint),
    /// The same, with a full stop after them.
    Sentence(String, Hint),
    /// A problem with its place, after a label such as `error`.
    Problem(&'static str, Box<Problem>),
}

impl Line {
    pub(crate) fn phrase(message: impl Display, hint: Hint) -> Self {
        Self::Phrase(message.to_string(), hint)
    }

    pub(crate) fn sentence(message: impl Display, hint: Hint) -> Self {
        Self::Sentence(message.to_string(), hint)
    }

    pub(crate) fn problem(label: &'static str, problem: &Problem) -> Self {
        Self::Problem(label, Box::new(problem.clone()))
    }

    /// The text in the words of a front end, which may leave it empty.
    pub(crate) fn worded(&self, wording: Wording) -> Cow<'_, str> {
        match self {
            Self::Plain(text) => text.into(),
            Self::Phrase(message, hint) => wording(message, hint).into(),
            Self::Sentence(message, hint) => format!("{}.", wording(message, hint)).into(),
            Self::Problem(label, problem) => format!("{label}: {}", problem.worded(wording)).into(),
        }
    }
}

impl<T: Display> From<T> for Line {
    fn from(text: T) -> Self {
        Self::Plain(text.to_string())
    }
}
