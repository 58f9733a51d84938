//! The whole pool from YGOPRODeck, in the one request that the service asks for.

use std::io::Read;
use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use oddsmith_application::library::CardFeed;
use oddsmith_application::library::cards::{Batch, ENGLISH};
use oddsmith_application::{Error, Result};
use ureq::tls::TlsConfig;

use crate::blocking::off_thread;
use crate::files::{TextFile, cards};

/// A server that answers as YGOPRODeck's API v7 does. Its calls need a Tokio runtime.
#[derive(Clone, Debug)]
pub struct Ygoprodeck {
    url: String,
    timeout: Duration,
}

impl Ygoprodeck {
    /// The service's own address for every card.
    pub const URL: &str = "https://db.ygoprodeck.com/api/v7/cardinfo.php?misc=yes";

    /// A feed that gives up after `timeout` in all, or after half a minute of silence.
    pub fn new(url: &str, timeout: Duration) -> Self {
        Self { url: url.to_owned(), timeout }
    }

    fn download(&self, language: &str) -> Result<Batch> {
        const SILENCE: Option<Duration> = Some(Duration::from_secs(30));
        let config = ureq::Agent::config_builder()
            .timeout_global(Some(self.timeout))
            .timeout_connect(SILENCE)
            .timeout_per_read(SILENCE);
        #[allow(
            deprecated,
            reason = "ring has no post-quantum key exchange, but nothing secret is sent"
        )]
        let ring = Arc::new(rustls::crypto::ring::default_provider());
        let config = config
            .tls_config(TlsConfig::builder().unversioned_rustls_crypto_provider(ring).build())
            .http_status_as_error(false)
            .user_agent(concat!("oddsmith/", env!("CARGO_PKG_VERSION")));
        let local = ["http://127.", "http://localhost", "http://[::1]"]
            .iter()
            .any(|start| self.url.starts_with(start));
        let mut request =
            if local { config.proxy(None) } else { config }.build().new_agent().get(&self.url);
        if language != ENGLISH {
            request = request.query("language", language);
        }
        let failed = |cause: &dyn std::fmt::Display| {
            Error::Unavailable(format!("cannot fetch {}: {cause}", self.url))
        };
        let response = request.call().map_err(|error| failed(&error))?;
        let (status, mut body) = (response.status(), Vec::new());
        response
            .into_body()
            .into_reader()
            .take(cards::MAX_BYTES + 1)
            .read_to_end(&mut body)
            .map_err(|error| failed(&error))?;
        if body.len() as u64 > cards::MAX_BYTES {
            return Err(Error::TooLarge(format!(
                "the answer is past the limit of {} MiB",
                cards::MAX_BYTES >> 20
            )));
        }
        let batch = TextFile::decode(&self.url, &body).and_then(|file| cards::from_json(&file));
        if status.is_success() {
            return batch;
        }
        let said = serde_json::from_slice::<serde_json::Value>(&body)
            .ok()
            .and_then(|answer| Some(format!(": {}", answer["error"].as_str()?)));
        Err(failed(&format!("{status}{}", said.unwrap_or_default())))
    }
}

#[async_trait]
impl CardFeed for Ygoprodeck {
    async fn fetch(&self, language: String) -> Result<Batch> {
        let feed = self.clone();
        off_thread(move || feed.download(&language)).await
    }
}
