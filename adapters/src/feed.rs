//! The whole pool from YGOPRODeck, in the one request that the service asks for.

use std::fmt::Display;
use std::io::Read;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use oddsmith_application::library::CardFeed;
use oddsmith_application::library::cards::{Batch, ENGLISH};
use oddsmith_application::{Error, Result};
use ureq::http::Uri;
use ureq::tls::TlsConfig;

use crate::blocking::off_thread;
use crate::files::text::MEBIBYTE;
use crate::files::{TextFile, cards};

/// How long the server may take to accept the connection, or to send the next bytes.
const LONGEST_SILENCE: Duration = Duration::from_secs(30);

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
        let mut request = self.agent().get(&self.url);
        if language != ENGLISH {
            request = request.query("language", language);
        }
        let response = request.call().map_err(|error| self.failure(error))?;
        let status = response.status();
        let body = self.read_body(response.into_body())?;
        if !status.is_success() {
            return Err(match stated_error(&body) {
                Some(error) => self.failure(format!("{status}: {error}")),
                None => self.failure(status),
            });
        }
        cards::from_json(&TextFile::decode(&self.url, &body)?)
    }

    fn agent(&self) -> ureq::Agent {
        let mut config = ureq::Agent::config_builder()
            .timeout_global(Some(self.timeout))
            .timeout_connect(Some(LONGEST_SILENCE))
            .timeout_per_read(Some(LONGEST_SILENCE))
            .tls_config(tls_through_ring())
            // The body of a refusal says why, so it has to be read as well.
            .http_status_as_error(false)
            .user_agent(concat!("oddsmith/", env!("CARGO_PKG_VERSION")));
        // A proxy would take a loopback address to mean itself.
        if is_loopback(&self.url) {
            config = config.proxy(None);
        }
        config.build().new_agent()
    }

    fn read_body(&self, body: ureq::Body) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        // One byte more than the limit tells a body that is past it from one that just fits.
        let mut reader = body.into_reader().take(cards::MAX_BYTES + 1);
        reader.read_to_end(&mut bytes).map_err(|error| self.failure(error))?;
        if bytes.len() as u64 > cards::MAX_BYTES {
            let limit = cards::MAX_BYTES / MEBIBYTE;
            return Err(Error::TooLarge(format!("the answer is past the limit of {limit} MiB")));
        }
        Ok(bytes)
    }

    fn failure(&self, cause: impl Display) -> Error {
        Error::Unavailable(format!("cannot fetch {}: {cause}", self.url))
    }
}

/// ureq is built without its own choice of cryptography, so it has to be given one.
fn tls_through_ring() -> TlsConfig {
    #[allow(deprecated, reason = "ring has no post-quantum key exchange, but no secret is sent")]
    let ring = Arc::new(rustls::crypto::ring::default_provider());
    TlsConfig::builder().unversioned_rustls_crypto_provider(ring).build()
}

fn is_loopback(url: &str) -> bool {
    let Ok(url) = url.parse::<Uri>() else { return false };
    let host = url.host().unwrap_or_default();
    match host.trim_matches(['[', ']']).parse::<IpAddr>() {
        Ok(address) => address.is_loopback(),
        Err(_) => host.eq_ignore_ascii_case("localhost"),
    }
}

/// The reason in a refusal such as `{"error": "…"}`.
fn stated_error(body: &[u8]) -> Option<String> {
    let answer: serde_json::Value = serde_json::from_slice(body).ok()?;
    answer["error"].as_str().map(str::to_owned)
}

#[async_trait]
impl CardFeed for Ygoprodeck {
    async fn fetch(&self, language: String) -> Result<Batch> {
        let feed = self.clone();
        off_thread(move || feed.download(&language)).await
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_addresses_of_this_machine_skip_proxies() {
        for url in
            ["http://127.0.0.1:8/", "https://127.0.0.1:8/", "https://localhost", "https://[::1]"]
        {
            assert!(is_loopback(url), "{url}");
        }
        for url in [
            Ygoprodeck::URL,
            "https://localhost.example/",
            "http://127.example/",
            "https://example.org/?via=http://127.0.0.1",
        ] {
            assert!(!is_loopback(url), "{url}");
        }
    }
}
