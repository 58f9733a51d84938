//! The fields of a query or a form.

use std::str::FromStr;

use oddsmith_application::{Error, Result, names};

use super::advice::control;
use crate::files::TextFile;

/// The field that proves that a form is this site's.
pub(super) const CSRF: &str = "csrf";
/// The field that tells one drawing of a form from any other.
pub(super) const ONCE: &str = "once";
/// The field that holds a question, to be answered before the form is carried out.
pub(super) const CONFIRM: &str = "confirm";
/// The most fields of a request.
pub(super) const MOST_FIELDS: usize = 500;

#[derive(Clone, Default)]
pub(super) struct Fields {
    pub(super) pairs: Vec<(String, String)>,
    pub(super) uploads: Vec<Upload>,
}

/// A file that the browser sent. Its name only labels messages, and is never a path here.
#[derive(Clone)]
pub(super) struct Upload {
    pub(super) field: String,
    pub(super) name: String,
    pub(super) bytes: axum::body::Bytes,
}

/// An address with a query. Empty values are left out.
pub(super) fn url<'a>(path: &str, pairs: impl IntoIterator<Item = (&'a str, &'a str)>) -> String {
    let given = pairs.into_iter().filter(|(_, value)| !value.is_empty());
    match form_urlencoded::Serializer::new(String::new()).extend_pairs(given).finish() {
        query if query.is_empty() => path.to_owned(),
        query => format!("{path}?{query}"),
    }
}

impl Upload {
    pub(super) fn text(&self) -> Result<TextFile> {
        TextFile::decode(&self.name, &self.bytes)
    }
}

impl Fields {
    pub(super) fn parse(encoded: &[u8]) -> Self {
        Self { pairs: form_urlencoded::parse(encoded).into_owned().collect(), uploads: Vec::new() }
    }

    /// A field as it was typed, if it was sent at all.
    pub(super) fn raw(&self, key: &str) -> Option<&str> {
        self.pairs.iter().find(|(name, _)| name == key).map(|(_, value)| value.as_str())
    }

    /// A field that is not blank, trimmed.
    pub(super) fn get(&self, key: &str) -> Option<&str> {
        self.raw(key).map(str::trim).filter(|value| !value.is_empty())
    }

    pub(super) fn text(&self, key: &str) -> &str {
        self.get(key).unwrap_or_default()
    }

    pub(super) fn owned(&self, key: &str) -> Option<String> {
        self.get(key).map(str::to_owned)
    }

    pub(super) fn has(&self, key: &str) -> bool {
        self.get(key).is_some()
    }

    pub(super) fn all(&self, key: &str) -> Vec<String> {
        self.pairs.iter().filter(|(name, _)| name == key).map(|(_, value)| value.clone()).collect()
    }

    /// The items of a field, between any of `separators`.
    pub(super) fn list(&self, key: &str, separators: &[char]) -> Vec<String> {
        self.text(key)
            .split(separators)
            .map(str::trim)
            .filter(|item| !item.is_empty())
            .map(str::to_owned)
            .collect()
    }

    pub(super) fn number<T: FromStr>(&self, key: &str) -> Result<Option<T>> {
        let refuse = |text| {
            Error::invalid(format!(
                "expected a whole number in range, found \"{}\"",
                names::shortened(text)
            ))
            .in_field(&control(key))
        };
        self.get(key).map(|text| text.parse().map_err(|_| refuse(text))).transpose()
    }

    /// A number that must be there. A message asks for `what` it is.
    pub(super) fn required<T: FromStr>(&self, key: &str, what: &str) -> Result<T> {
        self.number(key)?.ok_or_else(|| Error::invalid(format!("give {what}")))
    }

    pub(super) fn files<'a>(&'a self, key: &'a str) -> impl Iterator<Item = &'a Upload> {
        self.uploads.iter().filter(move |upload| upload.field == key)
    }

    /// About how much memory they take.
    pub(super) fn bytes(&self) -> usize {
        let pairs = self.pairs.iter().map(|(key, value)| key.len() + value.len());
        pairs.chain(self.uploads.iter().map(|upload| upload.bytes.len())).sum()
    }

    /// Gives a field this value, in place of any that it had.
    pub(super) fn set(&mut self, key: &str, value: String) {
        self.set_all(key, vec![value]);
    }

    /// The field keeps its place, so that an address does not change for nothing.
    pub(super) fn set_all(&mut self, key: &str, values: Vec<String>) {
        let place = self.pairs.iter().position(|(name, _)| name == key).unwrap_or(self.pairs.len());
        self.remove(key);
        self.pairs.splice(place..place, values.into_iter().map(|value| (key.to_owned(), value)));
    }

    pub(super) fn remove(&mut self, key: &str) {
        self.pairs.retain(|(name, _)| name != key);
    }

    pub(super) fn push(&mut self, key: &str, value: impl Into<String>) {
        self.pairs.push((key.to_owned(), value.into()));
    }

    /// Removes a field, and gives it if it was not blank.
    pub(super) fn take(&mut self, key: &str) -> Option<String> {
        let value = self.owned(key);
        self.remove(key);
        value
    }

    /// The names in every field of this key, with commas or semicolons between.
    pub(super) fn names(&self, key: &str) -> Vec<String> {
        let values = self.pairs.iter().filter(|(name, _)| name == key);
        let names = values.flat_map(|(_, value)| value.split([',', ';'])).map(str::trim);
        names.filter(|name| !name.is_empty()).map(str::to_owned).collect()
    }

    /// The fields that are not blank and whose keys start with `prefix`, without it.
    pub(super) fn under(&self, prefix: &str) -> Vec<(&str, &str)> {
        let all = self.pairs.iter().map(|(key, value)| (key.strip_prefix(prefix), value.trim()));
        all.filter_map(|(key, value)| Some((key?, value)).filter(|_| !value.is_empty())).collect()
    }

    /// These fields at `path`, with some of them replaced.
    pub(super) fn url(&self, path: &str, changes: &[(&str, &str)]) -> String {
        let kept =
            self.pairs.iter().filter(|(key, _)| changes.iter().all(|(changed, _)| changed != key));
        url(
            path,
            kept.map(|(key, value)| (key.as_str(), value.as_str())).chain(changes.iter().copied()),
        )
    }

    /// A page that is opened bare shows an example.
    pub(super) fn or_example(&self, example: &[(&str, &str)]) -> Self {
        let example = example.iter().map(|&(key, value)| (key.to_owned(), value.to_owned()));
        if self.pairs.is_empty() {
            Self { pairs: example.collect(), uploads: Vec::new() }
        } else {
            self.clone()
        }
    }
}
