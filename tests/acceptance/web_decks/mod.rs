//! The deck designer over HTTP, used as a browser without the script uses it.

mod changes;
mod collection;
mod curating;
mod languages;
mod pages;
mod panels;
mod sharing;
mod support;
