//! What a player asks about a deck's hands.

use oddsmith_domain::card::Passcode;
use oddsmith_domain::hand::{self, Condition, Name, NameKind};

use crate::library::naming::same_name;
use crate::library::playing::Manner;
use crate::{Problem, Result};

/// The cards of the player who goes first. The other has one more.
pub const OPENING_HAND: u32 = 5;

/// A player's group of cards with its name, as a deck saves it.
pub(super) type NamedGroup = (String, Vec<Passcode>);

/// What a player asks about a deck's hands.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Inquiry {
    /// The cards of a hand, if they are not [`OPENING_HAND`].
    pub draw: Option<u32>,
    /// Groups of cards, besides those saved with the deck. A member is a card's passcode or name,
    /// `cards(QUERY)` or `archetype:NAME`.
    pub groups: Vec<(String, Vec<String>)>,
    /// Conditions as text, each alone or as `NAME=CONDITION`. They come before `conditions`.
    #[deprecated(note = "use `conditions`, with `Want::parse`")]
    pub wants: Vec<String>,
    /// A copy to take out of the Main Deck, and the card to put in its place.
    pub swaps: Vec<(String, String)>,
    /// The code of the strategy whose roles count, if not the deck's own.
    pub strategy: Option<String>,
    /// How the cards that draw, dig and search are played, if they are.
    pub play: Option<Manner>,
    /// What the player wants of a hand.
    pub conditions: Vec<Want>,
    /// Whether the deck's saved conditions are wanted too, after those.
    pub saved: bool,
    /// The name of the deck's siding plan to follow, before any swaps.
    pub plan: Option<String>,
}

/// A parsed condition on a hand, with what it is called.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Want {
    /// The name that it was given, or else its text.
    pub(super) name: String,
    /// The condition as it was typed, which is how a deck saves it.
    pub(super) text: String,
    pub(super) condition: Condition<Name>,
}

impl Inquiry {
    /// Its conditions, after those of the deprecated field.
    #[allow(deprecated, reason = "callers may still fill it")]
    pub(super) fn all_conditions(&self) -> Result<Vec<Want>> {
        let from_text = self.wants.iter().map(|text| Want::parse(text));
        from_text.chain(self.conditions.iter().cloned().map(Ok)).collect()
    }
}

impl Want {
    /// Parses a condition, alone or as `NAME=CONDITION`. A fault points into the condition.
    ///
    /// ```
    /// use oddsmith_application::library::hands::{Inquiry, Want};
    ///
    /// let mut inquiry = Inquiry::default();
    /// inquiry.conditions.push(Want::parse("good = starter and hand-trap >= 2")?);
    /// assert!(Want::parse("starter and").is_err());
    /// # Ok::<(), oddsmith_application::Error>(())
    /// ```
    pub fn parse(typed: &str) -> Result<Self> {
        let (name, text) = split_name(typed).unwrap_or((typed, typed));
        let text = text.trim();
        Ok(Self {
            name: name.trim().to_owned(),
            text: text.to_owned(),
            condition: parse_condition(text)?,
        })
    }

    pub(super) fn is_named(&self) -> bool {
        self.name != self.text
    }
}

pub(super) fn parse_condition(text: &str) -> Result<Condition<Name>> {
    hand::parse(text).map_err(|error| Problem::new(&error).pointing(text, error.span).into())
}

/// Whether two conditions, or their names, are worded alike. Names are blind to hyphens, but these
/// negate in a query.
pub(super) fn same_wording(one: &str, other: &str) -> bool {
    same_name(one, other) && queries_in(one) == queries_in(other)
}

fn queries_in(text: &str) -> Vec<String> {
    let Ok(condition) = hand::parse(text) else { return Vec::new() };
    let queries = condition.groups().into_iter().filter(|name| name.kind == Some(NameKind::Query));
    queries.map(|query| query.text.trim().to_owned()).collect()
}

/// Cuts `NAME=CONDITION` in two, unless its `=` belongs to a count such as `garnet=0`.
fn split_name(typed: &str) -> Option<(&str, &str)> {
    let (name, text) = typed.split_once('=')?;
    if hand::parse(typed).is_ok() {
        return None;
    }
    // A count that is mistyped, such as `traps => 2`, is left whole so that its fault is shown.
    let is_mistyped_count = name.contains(['<', '>', '!', '(', '"'])
        || text.starts_with('=')
        || text.trim_start().starts_with(['-', '<', '>']);
    if is_mistyped_count { None } else { Some((name, text)) }
}
