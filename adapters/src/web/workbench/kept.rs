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
/// As many as a request may have.
const MOST_FIELDS: usize = 500;
/// Enough of a digest that it cannot be guessed.
const DIGEST_BYTES: usize = 18;

/// Keeps these bytes, and gives the digest that finds them.
pub(super) async fn keep(visit: &Visit, bytes: &[u8]) -> Result<String> {
    let digest = digest_of(bytes);
    let [a, b, c, d, ..] = <[u8; 32]>::from(Sha256::digest(visit.client.to_string()));
    files::keep_input(&visit.app.library, &digest, bytes, u32::from_le_bytes([a, b, c, d])).await?;
    Ok(digest)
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
    let bytes = fetch(visit, &digest, WHAT).await?;
    let pairs = serde_json::from_slice::<Vec<(String, String)>>(&bytes).ok();
    let mut pairs = pairs.filter(|pairs| pairs.len() <= MOST_FIELDS).ok_or_else(|| gone(WHAT))?;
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
            keep(visit, &bytes).await?;
        }
        pairs.push((KEPT.to_owned(), digest));
    }
    Ok(Fields { pairs, uploads: Vec::new() })
}
