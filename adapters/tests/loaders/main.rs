//! The loaders, the store and the generator, through the library's own API.
//!
//! They form one program, because linking is most of the cost of a test binary.

mod catalogs;
mod chance;
#[cfg(feature = "library")]
mod feed;
mod filters;
mod input_file;
mod layers;
mod srd;
#[cfg(feature = "library")]
mod stored_cards;
mod support;
