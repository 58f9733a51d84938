//! Passwords, hashed with Argon2id.

use argon2::Argon2;
use argon2::password_hash::phc::PasswordHash;
use argon2::password_hash::{PasswordHasher, PasswordVerifier};
use async_trait::async_trait;
use oddsmith_application::library::Passwords;
use oddsmith_application::{Error, Result};

use crate::blocking::off_thread;

/// Argon2id with its recommended costs and a random salt. Its calls need a Tokio runtime.
#[derive(Clone, Copy, Debug, Default)]
pub struct Argon2Passwords;

#[async_trait]
impl Passwords for Argon2Passwords {
    async fn hash(&self, password: String) -> Result<String> {
        off_thread(move || hash(&password)).await
    }

    async fn verify(&self, password: String, stored: Option<String>) -> Result<bool> {
        off_thread(move || verify(&password, stored.as_deref())).await
    }
}

fn hash(password: &str) -> Result<String> {
    match Argon2::default().hash_password(password.as_bytes()) {
        Ok(hash) => Ok(hash.to_string()),
        Err(error) => Err(Error::Unavailable(format!("cannot hash the password: {error}"))),
    }
}

fn verify(password: &str, stored: Option<&str>) -> Result<bool> {
    let Some(Ok(stored)) = stored.map(PasswordHash::new) else {
        // This takes as long as verifying, so the delay does not tell which accounts exist.
        hash(password)?;
        return Ok(false);
    };
    Ok(Argon2::default().verify_password(password.as_bytes(), &stored).is_ok())
}
