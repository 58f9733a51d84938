//! Questions as programs call them: by a name, with one JSON object that is spelt as the commands are.
//!
//! The requests' own JSON mirrors their Rust types, with a `mode`, and a sweep around its question.
//! A call has `odds` and `vary` beside its other fields instead, as a command has them among its
//! flags. Its fields come in groups that several calls share, and `object` deals them out.

mod advice;
mod character;
mod combat;
mod list;
mod object;
mod scripts;
mod shared;
mod tabletop;
mod values;

#[cfg(feature = "web")]
pub(crate) use advice::spelt;
pub use advice::with_fields;
#[cfg(feature = "web")]
pub(crate) use list::{CALLS, Call};
pub use list::{question_from_json, question_names};
