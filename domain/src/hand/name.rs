//! A name in a condition, which may say what kind of thing it calls: `card:Gamble`.

use alloc::string::String;
use core::ops::Range;

named! {
    /// What a name in a condition may call.
    #[non_exhaustive]
    NameKind {
        /// One card, by its name or its passcode.
        Card = "card",
        /// The cards that have an effect.
        Effect = "effect",
        /// A player's group of cards.
        Group = "group",
        /// Another condition.
        Condition = "condition",
        /// The cards that have a role in a strategy.
        Role = "role",
        /// The monsters, the Spells or the Traps.
        Kind = "kind",
        /// The cards of an archetype.
        Archetype = "archetype",
        /// The cards that a search finds. It is written `cards(QUERY)`, with no colon.
        Query = "cards",
    }
}

/// A name as a condition has it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Name {
    /// What it says that it calls. A bare name does not say.
    pub kind: Option<NameKind>,
    /// The name, without its kind and its quotes. Of a query, all that is between its brackets.
    pub text: String,
    /// Its bytes in the condition, with its kind and its quotes.
    pub span: Range<usize>,
    /// Whether it is in a combo, or in a count other than "at least one". Only cards can be.
    pub is_counted: bool,
}

impl NameKind {
    /// The kind that `text` starts with, as in `card:Gamble`, and what follows its colon.
    pub fn split(text: &str) -> Option<(Self, &str)> {
        let text = text.trim_start();
        Self::ALL.iter().filter(|&&kind| kind != Self::Query).find_map(|&kind| {
            let (word, rest) = text.split_at_checked(kind.id().len())?;
            let name = rest.strip_prefix(':')?;
            word.eq_ignore_ascii_case(kind.id()).then_some((kind, name.trim_start()))
        })
    }

    /// What follows the bracket, if `text` starts with `cards(`.
    #[doc(hidden)]
    pub fn split_query(text: &str) -> Option<&str> {
        let (word, rest) = text.trim_start().split_at_checked(Self::Query.id().len())?;
        rest.trim_start().strip_prefix('(').filter(|_| word.eq_ignore_ascii_case(Self::Query.id()))
    }
}
