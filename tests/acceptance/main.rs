//! Acceptance tests: the real binary, end to end.
//!
//! They form one program, because linking is most of the cost of a test binary.

mod api;
mod balance;
mod browser;
mod cards;
mod catalogs;
mod character;
mod check;
mod collection;
mod combat;
mod content;
mod decks;
mod dice;
mod features;
mod files;
mod formulas;
mod front_ends;
mod generators;
mod hands;
mod library;
mod lists;
mod lookups;
mod manual;
mod migration;
mod playing;
mod promises;
mod proxy;
mod replay;
mod script_examples;
mod scripts;
mod serving;
mod store;
mod strike;
mod suggestions;
mod support;
mod sweeps;
mod tables;
mod timeline;
mod tune;
mod unchanged;
mod web;
mod web_changes;
mod web_client;
mod web_workbench;
mod workbooks;
