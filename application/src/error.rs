//! The one way to report what went wrong.

use std::fmt;
use std::ops::Range;

use oddsmith_domain::OutOfRange;
use oddsmith_domain::check::CheckError;
use oddsmith_domain::damage::RuleError;
use oddsmith_domain::expression::{ExpressionError, Fault};
use oddsmith_domain::hand::HandError;
use oddsmith_domain::immunity::TimelineError;
use oddsmith_domain::odds::TooLarge;

use crate::names;

/// The result of a use case.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a use case was not carried out. Nothing was changed.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The input is faulty, in each of these ways.
    #[error("{}", .0.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n"))]
    Invalid(Vec<Problem>),
    /// Something that was named does not exist.
    #[error("{0}")]
    NotFound(String),
    /// The actor has not the right.
    #[error("{0}")]
    Forbidden(String),
    /// The request is past a stated limit.
    #[error("{0}")]
    TooLarge(String),
    /// A file, a store or a service failed.
    #[error("{0}")]
    Unavailable(String),
}

impl Error {
    /// Input with one fault.
    pub fn invalid(message: impl fmt::Display) -> Self {
        Problem::new(message).into()
    }

    /// A fault of the expression `text`, pointing into it.
    pub fn in_expression(text: &str, error: &ExpressionError) -> Self {
        let message = match error.fault() {
            Fault::TooLarge(limit) => {
                return Self::TooLarge(format!("{}: {limit}", names::shortened(text.trim())));
            }
            Fault::UnknownName { name, known } => {
                names::unknown("name", name, known.iter().map(String::as_str))
            }
            fault => fault.to_string(),
        };
        if error.span() == Some(0..0) && text.contains('=') {
            return Self::invalid(message);
        }
        Problem::new(message).pointing(text, error.span().unwrap_or(0..text.len())).into()
    }

    /// Names the option or key that holds each fault.
    #[must_use]
    pub fn in_field(self, field: &str) -> Self {
        match self {
            Self::Invalid(problems) => {
                Self::Invalid(problems.into_iter().map(|problem| problem.in_field(field)).collect())
            }
            other => other,
        }
    }

    /// Every fault, one by one.
    pub fn into_problems(self) -> Vec<Problem> {
        match self {
            Self::Invalid(problems) => problems,
            other => vec![Problem::new(other)],
        }
    }
}

/// One fault, with as much of its place as is known.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// What is wrong, and what was expected.
    pub message: String,
    /// The file that holds it.
    pub file: Option<String>,
    /// Its line, from 1.
    pub line: Option<usize>,
    /// The entry or row that holds it.
    pub entry: Option<String>,
    /// Its key or column.
    pub field: Option<String>,
    /// A text that the user typed, and the bytes at fault in it.
    pub excerpt: Option<Box<(String, Range<usize>)>>,
}

impl Problem {
    /// A fault with no place yet.
    pub fn new(message: impl fmt::Display) -> Self {
        let message = message.to_string();
        Self { message, file: None, line: None, entry: None, field: None, excerpt: None }
    }

    /// Places it in a file, unless it has a place already.
    #[must_use]
    pub fn in_file(self, file: &str, line: impl Into<Option<usize>>) -> Self {
        if self.file.is_some() {
            return self;
        }
        Self { file: Some(file.to_owned()), line: line.into(), ..self }
    }

    /// Names the entry or row.
    #[must_use]
    pub fn in_entry(self, entry: &str) -> Self {
        Self { entry: Some(entry.to_owned()), ..self }
    }

    /// Names the key or column.
    #[must_use]
    pub fn in_field(self, field: &str) -> Self {
        Self { field: Some(field.to_owned()), ..self }
    }

    /// Points at some bytes of `text`.
    #[must_use]
    pub fn pointing(self, text: &str, span: Range<usize>) -> Self {
        Self { excerpt: Some(Box::new((text.to_owned(), span))), ..self }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.file, self.line) {
            (Some(file), Some(line)) => write!(f, "{file}, line {line}: ")?,
            (Some(file), None) => write!(f, "{file}: ")?,
            (None, _) => {}
        }
        for part in [&self.entry, &self.field].into_iter().flatten() {
            write!(f, "{part}: ")?;
        }
        f.write_str(&self.message)?;
        self.excerpt.as_deref().map_or(Ok(()), |(text, span)| point(f, text, span))
    }
}

/// Writes the line that holds `span`, shortened around it, with carets beneath.
fn point(f: &mut fmt::Formatter<'_>, text: &str, span: &Range<usize>) -> fmt::Result {
    const CONTEXT: usize = 36;
    let (before, rest) = text.split_at(text.floor_char_boundary(span.start));
    let before: Vec<char> = before.rsplit('\n').next().unwrap_or_default().chars().collect();
    let rest = rest.lines().next().unwrap_or_default();
    let marked = rest[..rest.floor_char_boundary(span.len())].chars().count().clamp(1, CONTEXT);
    let lead = if before.len() > CONTEXT { "…" } else { "" };
    let before: String = before[before.len().saturating_sub(CONTEXT)..].iter().collect();
    let after: String = rest.chars().take(marked + CONTEXT).collect();
    let trail = if after.len() < rest.len() { "…" } else { "" };
    let indent = " ".repeat(lead.chars().count() + before.chars().count());
    write!(f, "\n  {lead}{before}{after}{trail}\n  {indent}{}", "^".repeat(marked))
}

/// Gathers what a reader finds, so that everything is reported at once.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Problems {
    /// Faults that stop the work.
    pub errors: Vec<Problem>,
    /// What the user should know, though the work goes on.
    pub notes: Vec<Problem>,
}

impl Problems {
    /// Records a fault.
    pub fn error(&mut self, problem: Problem) {
        self.errors.push(problem);
    }

    /// Records a remark, once.
    pub fn note(&mut self, problem: Problem) {
        if !self.notes.contains(&problem) {
            self.notes.push(problem);
        }
    }

    /// The value of `result`; its faults are recorded instead of returned.
    pub fn keep<T>(&mut self, result: Result<T>) -> Option<T> {
        result.map_err(|error| self.errors.extend(error.into_problems())).ok()
    }

    /// Fails with every fault recorded so far, if there is any.
    pub fn check(&mut self) -> Result<()> {
        if self.errors.is_empty() { Ok(()) } else { Err(self.take_error()) }
    }

    /// Every fault recorded so far, as one error.
    pub fn take_error(&mut self) -> Error {
        Error::Invalid(std::mem::take(&mut self.errors))
    }
}

impl From<Problem> for Error {
    fn from(problem: Problem) -> Self {
        Self::Invalid(vec![problem])
    }
}

impl From<TooLarge> for Error {
    fn from(error: TooLarge) -> Self {
        Self::TooLarge(error.to_string())
    }
}

impl From<OutOfRange> for Error {
    fn from(error: OutOfRange) -> Self {
        Self::invalid(error)
    }
}

impl From<RuleError> for Error {
    fn from(error: RuleError) -> Self {
        match error {
            RuleError::TooLarge(_) | RuleError::LongDuel { .. } => {
                Self::TooLarge(error.to_string())
            }
            RuleError::Formula(fault) => Self::in_expression(&fault.0, &fault.1),
            _ => Self::invalid(error),
        }
    }
}

impl From<CheckError> for Error {
    fn from(error: CheckError) -> Self {
        match error {
            CheckError::Modifier(modifier, error) => {
                Self::in_expression(modifier.amount.source(), &error).in_field(&modifier.origin)
            }
            _ => Self::TooLarge(error.to_string()),
        }
    }
}

impl From<TimelineError> for Error {
    fn from(error: TimelineError) -> Self {
        match error {
            TimelineError::Rule(error) => error.into(),
            TimelineError::NoTarget(_) => Self::invalid(error),
            _ => Self::TooLarge(error.to_string()),
        }
    }
}

impl From<HandError> for Error {
    fn from(error: HandError) -> Self {
        match error {
            HandError::TooFewCards(..) | HandError::NoCounts => Self::invalid(error),
            _ => Self::TooLarge(error.to_string()),
        }
    }
}
