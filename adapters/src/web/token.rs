//! The random tokens of cookies and of the owner's link.

use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{SystemTime, UNIX_EPOCH};

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD as BASE64;
use oddsmith_application::library::sessions::Ticket;
use oddsmith_application::{Error, Result};
use rand::TryRng;
use rand::rngs::SysRng;
use sha2::{Digest, Sha256};

#[derive(Clone)]
pub(super) struct Token([u8; 32]);

impl Token {
    pub(super) fn fresh() -> Result<Self> {
        let mut bytes = [0; 32];
        SysRng.try_fill_bytes(&mut bytes).map_err(|error| {
            Error::Unavailable(format!("the system has no randomness: {error}"))
        })?;
        Ok(Self(bytes))
    }

    pub(super) fn parse(text: &str) -> Option<Self> {
        BASE64.decode(text).ok()?.try_into().ok().map(Self)
    }

    /// What is stored in its place.
    pub(super) fn digest(&self) -> String {
        self.derived("session")
    }

    /// What a form sends back. Another site cannot work it out, as it cannot read the cookie.
    pub(super) fn csrf(&self) -> String {
        self.derived("csrf")
    }

    /// Compares hashes, so that the time it takes says nothing of the right value.
    pub(super) fn signed(&self, csrf: &str) -> bool {
        Sha256::digest(csrf) == Sha256::digest(self.csrf())
    }

    pub(super) fn ticket(&self) -> Ticket {
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
        Ticket::new(self.digest(), now.as_secs().cast_signed())
    }

    fn derived(&self, purpose: &str) -> String {
        BASE64.encode(Sha256::new_with_prefix(purpose).chain_update(self.0).finalize())
    }
}

/// A short text that is never made twice. It need not be secret.
pub(super) fn unique_id() -> String {
    static MADE: AtomicU64 = AtomicU64::new(0);
    // The count starts again with the server, and the time does not.
    let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
    let made = MADE.fetch_add(1, Ordering::Relaxed);
    in_letters(&Sha256::digest(format!("{now:?} {made}"))[..12])
}

/// Bytes as text that needs no escaping in an address.
pub(super) fn in_letters(bytes: &[u8]) -> String {
    BASE64.encode(bytes)
}

impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&BASE64.encode(self.0))
    }
}
