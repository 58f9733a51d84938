//! What is too long for an address: the store keeps it, and the address has its digest.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use oddsmith_application::library::files;
use oddsmith_application::{Error, Result};
use sha2::{Digest, Sha256};

use crate::web::fields::Fields;
use crate::web::token::in_letters;
use crate::web::visit::Visit;

/// The field that stands for others, which were too long.
const KEPT: &str = "kept";
/// Proxies commonly refuse an address of 8,000 bytes or more, and a link may add to this.
const LONGEST_QUERY: usize = 4000;
/// Enough of a digest that it cannot be guessed.
const DIGEST_BYTES: usize = 18;

/// Keeps a file, and gives the digest that finds it.
pub(super) async fn keep(visit: &Visit, bytes: &[u8]) -> Result<String> {
    let digest = digest_of(bytes);
    keep_as(visit, &digest, bytes).await?;
    Ok(digest)
}

async fn keep_as(visit: &Visit, key: &str, bytes: &[u8]) -> Result<()> {
    let [a, b, c, d, ..] = <[u8; 32]>::from(Sha256::digest(visit.client.to_string()));
    files::keep_input(&visit.app.library, key, bytes, u32::from_le_bytes([a, b, c, d])).await
}

/// Fields are kept apart from files, so that no upload can pass for fields that were never checked.
fn key_of_fields(digest: &str) -> String {
    format!("fields {digest}")
}

pub(super) fn digest_of(bytes: &[u8]) -> String {
    in_letters(&Sha256::digest(bytes)[..DIGEST_BYTES])
}

/// What was kept under a digest. A message calls it `what`.
pub(super) async fn fetch(visit: &Visit, digest: &str, what: &str) -> Result<Vec<u8>> {
    files::kept_input(&visit.app.library, digest).await?.ok_or_else(|| gone(what))
}

fn gone(what: &str) -> Error {
    Error::NotFound(format!("this server no longer keeps {what}, which has to be given again"))
}

/// Brings back the fields that [`shorten`] took out, unless the address gives them anew.
pub(super) async fn expand(visit: &Visit, fields: &mut Fields) -> Result<()> {
    const WHAT: &str = "the long text of this link";
    let Some(digest) = fields.take(KEPT) else { return Ok(()) };
    let bytes = fetch(visit, &key_of_fields(&digest), WHAT).await?;
    let mut pairs: Vec<(String, String)> =
        serde_json::from_slice(&bytes).map_err(|_| gone(WHAT))?;
    pairs.retain(|(key, _)| fields.raw(key).is_none());
    fields.pairs.append(&mut pairs);
    Ok(())
}

/// The fields as an address has them: all, or the short ones and a digest for the rest.
pub(super) async fn shorten(visit: &Visit, fields: &Fields) -> Result<Fields> {
    let mut pairs = fields.pairs.clone();
    pairs.retain(|(_, value)| !value.is_empty());
    let mut lengths: BTreeMap<String, usize> = BTreeMap::new();
    for (key, value) in &pairs {
        let encoded = |text: &String| -> usize {
            form_urlencoded::byte_serialize(text.as_bytes()).map(str::len).sum()
        };
        *lengths.entry(key.clone()).or_default() += encoded(key) + encoded(value) + "=&".len();
    }
    let mut length: usize = lengths.values().sum();
    let mut longest_first: Vec<_> = lengths.into_iter().collect();
    longest_first.sort_by_key(|&(_, length)| Reverse(length));

    let mut long = Vec::new();
    for (long_key, its_length) in longest_first {
        if length > LONGEST_QUERY {
            long.extend(pairs.extract_if(.., |(key, _)| *key == long_key));
            length -= its_length;
        }
    }
    if !long.is_empty() {
        let bytes = serde_json::to_vec(&long).map_err(Error::invalid)?;
        let digest = digest_of(&bytes);
        if visit.fields.get(KEPT) != Some(&digest) {
            keep_as(visit, &key_of_fields(&digest), &bytes).await?;
        }
        pairs.push((KEPT.to_owned(), digest));
    }
    Ok(Fields { pairs, uploads: Vec::new() })
}
