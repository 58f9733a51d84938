//! Everything of oddsmith that touches the outside: seeded chance, files, SQLite, reports and the web app.

pub mod arguments;
pub mod content;
mod feed;
pub mod files;
mod passwords;
pub mod report;
mod rng;
pub mod sqlite;
pub mod terms;
#[cfg(feature = "web")]
pub mod web;

use oddsmith_application::{Error, Result};

pub use feed::Ygoprodeck;
pub use passwords::Argon2Passwords;
pub use rng::SeededChance;

/// Runs blocking work off the async threads.
async fn off_thread<T: Send + 'static>(
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    tokio::task::spawn_blocking(work)
        .await
        .map_err(|error| Error::Unavailable(error.to_string()))?
}
