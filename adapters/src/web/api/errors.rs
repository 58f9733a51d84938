//! Errors as JSON.

use axum::body::Body;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use oddsmith_application::{Code, Error, Hint, Problem};
use schemars::JsonSchema;
use serde::Serialize;

use crate::web::refusal::{self, Refusal};
use crate::workbench::{spelt, with_fields};

/// More would only bury the first.
const MOST_PROBLEMS: usize = 100;

/// The answer to a call that was not carried out.
#[derive(Serialize, JsonSchema)]
pub(super) struct Failure {
    error: Reason,
}

#[derive(Serialize, JsonSchema)]
struct Reason {
    code: Kind,
    /// Each problem with its place, as the command line prints it.
    message: String,
    /// The problems one by one: the first 100, if there are more.
    problems: Vec<Placed>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Kind {
    /// The request is faulty.
    Invalid,
    /// Something that it names does not exist.
    NotFound,
    /// It is past a limit.
    TooLarge,
    /// The server cannot answer now, though the request may be sound.
    Unavailable,
}

/// One problem, with as much of its place as is known.
#[derive(Serialize, JsonSchema)]
struct Placed {
    /// The name of the file that holds it.
    file: Option<String>,
    /// Its line in that file, from 1.
    line: Option<usize>,
    /// Its character in that line, from 1, where the file is code.
    column: Option<usize>,
    /// Its cell, such as `C7`, where the file is a workbook.
    cell: Option<String>,
    /// The entry or row that holds it.
    entry: Option<String>,
    /// Its field in the request, or its key or column in the file.
    field: Option<String>,
    /// What is wrong, and what to do about it.
    message: String,
}

impl From<Problem> for Placed {
    fn from(problem: Problem) -> Self {
        let Problem { file, line, column, cell, entry, field, message, hint, .. } = problem;
        let (field, message) = match hint {
            Some(Hint::Correct(field)) => (Some(spelt(field).to_owned()), message),
            Some(hint) => (field, with_fields(&message, &hint)),
            None => (field, message),
        };
        Self { file, line, column, cell, entry, field, message }
    }
}

pub(super) fn json(status: StatusCode, body: impl Into<Body>) -> Response {
    (status, [(header::CONTENT_TYPE, "application/json")], body.into()).into_response()
}

/// The answer to a question that failed.
pub(super) fn failed(error: Error) -> Response {
    let status = refusal::reported(&error);
    let problems = error.into_problems();
    // A limit that is met at some place of a file comes as a fault of that place.
    let is_limit = problems.iter().all(|problem| problem.code == Code::TooLarge);
    failure(if is_limit { StatusCode::UNPROCESSABLE_ENTITY } else { status }, problems)
}

/// The answer to a request that did not reach its question.
pub(in crate::web) fn refused(Refusal { status, reason }: Refusal) -> Response {
    failure(status, vec![Problem::new(reason)])
}

fn failure(status: StatusCode, mut problems: Vec<Problem>) -> Response {
    let code = match status {
        StatusCode::NOT_FOUND => Kind::NotFound,
        StatusCode::PAYLOAD_TOO_LARGE | StatusCode::UNPROCESSABLE_ENTITY => Kind::TooLarge,
        _ if status.is_server_error() => Kind::Unavailable,
        _ => Kind::Invalid,
    };
    let more = problems.len().saturating_sub(MOST_PROBLEMS);
    problems.truncate(MOST_PROBLEMS);
    let mut lines: Vec<_> = problems.iter().map(|problem| problem.worded(with_fields)).collect();
    lines.extend((more > 0).then(|| format!("and {more} more")));
    let problems = problems.into_iter().map(Placed::from).collect();
    let failure = Failure { error: Reason { code, message: lines.join("\n"), problems } };
    json(status, format!("{}\n", serde_json::json!(failure)))
}
