//! Blocking work, kept off the async threads.

use oddsmith_application::{Error, Result};

/// Runs `work` on Tokio's pool of blocking threads.
pub(crate) async fn off_thread<T: Send + 'static>(
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    tokio::task::spawn_blocking(work)
        .await
        .map_err(|error| Error::Unavailable(error.to_string()))?
}
