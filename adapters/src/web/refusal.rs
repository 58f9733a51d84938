//! Why a request did not reach its page.

use axum::http::StatusCode;
use oddsmith_application::Error;

use super::lanes::Busy;

pub(super) struct Refusal {
    pub(super) status: StatusCode,
    pub(super) reason: String,
}

impl Refusal {
    pub(super) fn new(status: StatusCode, reason: impl Into<String>) -> Self {
        Self { status, reason: reason.into() }
    }
}

impl From<Busy> for Refusal {
    fn from(_: Busy) -> Self {
        Self::new(StatusCode::SERVICE_UNAVAILABLE, "The server is busy. Try again in a moment.")
    }
}

/// Before a page is reached, only the store or the system can fail.
impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self::new(StatusCode::SERVICE_UNAVAILABLE, error.to_string())
    }
}
