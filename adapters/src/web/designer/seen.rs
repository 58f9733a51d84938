//! What a form saw of the thing that it changes, so that an old one cannot undo a newer edit.
//!
//! A form that removes something names its revision. A form with many controls carries their first
//! values instead, which tells what its user changed from what somebody else did.

use std::fmt::Debug;

use maud::Markup;
use oddsmith_application::{Error, Result};
use sha2::{Digest, Sha256};

use crate::web::controls::hidden;
use crate::web::fields::Fields;
use crate::web::token::in_letters;
use crate::web::visit::Visit;

pub(super) const SEEN: &str = "seen";
const REVISION: &str = "revision";

/// A control of a form.
#[derive(Clone, Copy)]
pub(super) enum Control {
    /// One value, with its key and its label.
    Value(&'static str, &'static str),
    /// Ticks with this key, each of which stands alone.
    Ticks(&'static str),
}

/// What is stored, with the changes that a form's user made.
pub(super) struct Merged {
    pub(super) fields: Fields,
    /// The labels of the controls that somebody else has changed otherwise.
    clashes: Vec<String>,
}

/// The hidden field that names the revision of a thing that has no number for it.
pub(super) fn revision(thing: &impl Debug) -> Markup {
    hidden(REVISION, digest(thing))
}

/// Refuses a form that names another [`revision`] than the thing has now.
pub(super) fn must_be_current(visit: &Visit, thing: &impl Debug, name: &str) -> Result<()> {
    match visit.form.get(REVISION) {
        Some(seen) if seen != digest(thing) => Err(changed_elsewhere(name)),
        _ => Ok(()),
    }
}

fn digest(thing: &impl Debug) -> String {
    in_letters(&Sha256::digest(format!("{thing:?}"))[..12])
}

pub(super) fn changed_elsewhere(what: &str) -> Error {
    Error::invalid(format!(
        "{what} was changed elsewhere after this page showed it, so nothing was done; \
         look at it as it is now, and try again"
    ))
}

/// The hidden field that carries the values with which a form was drawn.
pub(super) fn first_values(stored: &Fields) -> Markup {
    let mut encoded = form_urlencoded::Serializer::new(String::new());
    hidden(SEEN, encoded.extend_pairs(&stored.pairs).finish())
}

/// Lays what was changed in a form over what is `stored`. A form without its [`first_values`]
/// is taken whole.
pub(super) fn merge(stored: &Fields, form: &Fields, controls: &[Control]) -> Merged {
    let mut merged = Merged { fields: form.clone(), clashes: Vec::new() };
    let Some(seen) = form.raw(SEEN).map(|it| Fields::parse(it.as_bytes())) else { return merged };
    for &control in controls {
        match control {
            Control::Value(key, label) => {
                let [seen, typed, now] =
                    [&seen, form, stored].map(|it| it.text(key).replace("\r\n", "\n"));
                if typed == seen {
                    merged.fields.set(key, now);
                } else if now != seen && now != typed {
                    merged.clashes.push(format!("“{label}”, which is now \"{now}\","));
                }
            }
            Control::Ticks(key) => {
                let [seen, typed, mut ticked] = [&seen, form, stored].map(|it| it.all(key));
                ticked.retain(|value| typed.contains(value) || !seen.contains(value));
                for value in typed {
                    if !seen.contains(&value) && !ticked.contains(&value) {
                        ticked.push(value);
                    }
                }
                merged.fields.remove(key);
                merged.fields.pairs.extend(ticked.into_iter().map(|value| (key.to_owned(), value)));
            }
        }
    }
    merged
}

impl Merged {
    /// The fields, unless a control was changed in two ways.
    pub(super) fn agreed(self) -> Result<Fields> {
        if self.clashes.is_empty() {
            return Ok(self.fields);
        }
        let problems = self.clashes.iter().flat_map(|it| changed_elsewhere(it).into_problems());
        Err(Error::Invalid(problems.collect()))
    }
}
