//! Why a request did not reach its page, and the status of each kind of error.

use std::fmt::Display;

use axum::http::StatusCode;
use oddsmith_application::{Code, Error};

use super::lanes::Stopped;
use super::turns::Busy;

pub(super) struct Refusal {
    pub(super) status: StatusCode,
    pub(super) reason: String,
}

impl Refusal {
    pub(super) fn new(status: StatusCode, reason: impl Into<String>) -> Self {
        Self { status, reason: reason.into() }
    }

    /// A fault of the server itself, whose cause goes to the log and not to the client.
    pub(super) fn failure(cause: impl Display) -> Self {
        tracing::error!(cause = cause.to_string(), "failed");
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, "The server failed at this request.")
    }
}

impl From<Busy> for Refusal {
    fn from(_: Busy) -> Self {
        Self::new(StatusCode::SERVICE_UNAVAILABLE, "The server is busy. Try again in a moment.")
    }
}

impl From<Stopped> for Refusal {
    fn from(stopped: Stopped) -> Self {
        match stopped {
            Stopped::Busy => Busy.into(),
            Stopped::Panicked(panic) => Self::failure(panic),
        }
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self::new(reported(&error), error.to_string())
    }
}

/// The status of an error that is about to be answered. One that is not the client's is logged.
pub(super) fn reported(error: &Error) -> StatusCode {
    match error.code() {
        Code::Invalid => StatusCode::BAD_REQUEST,
        Code::NotFound => StatusCode::NOT_FOUND,
        Code::Forbidden => StatusCode::FORBIDDEN,
        Code::TooLarge => StatusCode::UNPROCESSABLE_ENTITY,
        Code::Cancelled => StatusCode::SERVICE_UNAVAILABLE,
        _ => {
            tracing::error!(cause = error.to_string(), "failed");
            StatusCode::SERVICE_UNAVAILABLE
        }
    }
}
