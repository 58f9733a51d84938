//! Finding effects in English text, by rules that are data.

use std::ops::Range;

use oddsmith_domain::card::{Card, CardType};
use regex::{Regex, RegexBuilder};

use super::reading::Prepared;
use crate::{Error, Problems, Result};

/// How one effect is recognised.
///
/// A pattern is a regular expression on lower-case text in which each quoted name is blanked.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct EffectRule {
    /// What cards, queries and strategies call it.
    pub id: String,
    /// What reports call it.
    pub name: String,
    /// Other names that find it.
    pub aliases: Vec<String>,
    /// What it means.
    pub description: String,
    /// Patterns for what an effect does, without its condition and its cost.
    pub does: Vec<String>,
    /// Patterns for the whole text.
    pub says: Vec<String>,
    /// Patterns that cancel a match which they overlap.
    pub unless: Vec<String>,
    /// The types of card that always have it.
    pub types: Vec<CardType>,
}

/// The words behind an effect.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Evidence {
    /// The effect's id.
    pub effect: String,
    /// Their bytes in the English text.
    pub span: Range<usize>,
}

/// Rules, ready to run.
#[derive(Clone)]
pub(super) struct Matcher(Vec<Compiled>);

#[derive(Clone)]
struct Compiled {
    id: String,
    does: Vec<Regex>,
    says: Vec<Regex>,
    unless: Vec<Regex>,
    types: Vec<CardType>,
}

impl Matcher {
    pub(super) fn new(rules: &[EffectRule]) -> Result<Self> {
        let mut problems = Problems::default();
        let compiled = rules.iter().map(|rule| {
            let mut compile = |patterns: &[String]| -> Vec<Regex> {
                // The text is made ASCII, for which `\b` and `\w` are far faster.
                let each = patterns.iter().map(|pattern| {
                    let ascii = pattern
                        .replace(r"\b", r"(?-u:\b)")
                        .replace(r"\w", "[a-z0-9_]")
                        .replace(r"\d", "[0-9]");
                    let built = RegexBuilder::new(&ascii).size_limit(1 << 20).build();
                    built.map_err(|error| {
                        let cause = error
                            .to_string()
                            .lines()
                            .last()
                            .unwrap_or_default()
                            .trim_start_matches("error: ")
                            .to_owned();
                        Error::invalid(format!(
                            "the pattern `{pattern}` of {} is not valid: {cause}",
                            rule.id
                        ))
                    })
                });
                each.filter_map(|built| problems.keep(built)).collect()
            };
            let (does, says, unless) =
                (compile(&rule.does), compile(&rule.says), compile(&rule.unless));
            Compiled { id: rule.id.clone(), does, says, unless, types: rule.types.clone() }
        });
        let matcher = Self(compiled.collect());
        problems.check().map(|()| matcher)
    }

    /// The first words that show each effect.
    pub(super) fn evidence(&self, text: &Prepared) -> impl Iterator<Item = Evidence> {
        self.0.iter().filter_map(|rule| {
            let does = rule.does.iter().flat_map(|pattern| pattern.find_iter(&text.actions));
            let mut found =
                does.chain(rule.says.iter().flat_map(|pattern| pattern.find_iter(&text.all)));
            let cancelled = |span: Range<usize>| {
                let mut exceptions =
                    rule.unless.iter().flat_map(|pattern| pattern.find_iter(&text.all));
                exceptions
                    .any(|exception| exception.start() < span.end && span.start < exception.end())
            };
            let span = found.find(|found| !cancelled(found.range()))?.range();
            Some(Evidence { effect: rule.id.clone(), span })
        })
    }

    /// The effects that a card has by its types alone.
    pub(super) fn by_type(&self, card: &Card) -> impl Iterator<Item = String> {
        self.0
            .iter()
            .filter(|rule| rule.types.iter().any(|&kind| card.is(kind)))
            .map(|rule| rule.id.clone())
    }

    pub(super) fn knows(&self, id: &str) -> bool {
        self.0.iter().any(|rule| rule.id == id)
    }
}
