//! The dice language: parsed once, then rolled, explained or solved.
//!
//! ```
//! use oddsmith_domain::expression::Expression;
//! use oddsmith_domain::odds::Budget;
//!
//! let ability: Expression = "4d6kh3".parse()?;
//! let odds = ability.solve::<f64>(&mut Budget::default())?;
//! assert_eq!((odds.min(), odds.max()), (Some(3), Some(18)));
//! assert!((odds.mean() - 15869.0 / 1296.0).abs() < 1e-12);
//! # Ok::<(), oddsmith_domain::expression::ExpressionError>(())
//! ```

mod arithmetic;
mod dice;
mod error;
mod formula;
mod limits;
mod parse;
mod random_number;
mod reading;
mod remark;
mod roll;
pub(crate) mod script;
mod solve;
mod statement;
mod syntax;
mod term;
mod vet;

use alloc::borrow::ToOwned;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;

pub use error::{ExpressionError, Fault};
pub use random_number::RandomNumber;
pub use remark::Remark;
pub use term::{Die, Fate, Member, Term};

pub(crate) use formula::{BoundFormula, Formula};
pub(crate) use solve::with_share;

use crate::odds::{Budget, Distribution, Weight};
use crate::{DiceRoller, Trace};
use reading::LineReader;
use roll::{NoDice, Roller};
use solve::Scope;
use syntax::{Kind, Node};

/// A dice expression that can be rolled: no divisor can be 0, and no die explodes for ever.
#[derive(Clone, Debug, PartialEq)]
pub struct Expression {
    text: String,
    /// Where the arithmetic ends and any `#` comment starts.
    end: usize,
    root: Node,
    remarks: Vec<Remark>,
}

impl Expression {
    /// The most dice that one roll draws, rerolls and explosions included.
    pub const MAX_DICE: u32 = limits::MAX_DICE;
    /// The most sides of a die.
    pub const MAX_SIDES: u32 = limits::MAX_SIDES;
    /// The deepest nesting of brackets, functions and signs.
    pub const MAX_NESTING: usize = limits::MAX_NESTING;
    /// The most modifiers of one dice term.
    pub const MAX_MODIFIERS: usize = limits::MAX_MODIFIERS;

    /// Parses `text`. With a depth, each die that explodes adds at most so many rolls.
    pub fn parse(text: &str, explode_depth: Option<u32>) -> Result<Self, ExpressionError> {
        Self::parse_with(text, explode_depth, &[])
    }

    /// Like [`Self::parse`], for one of many texts, which share a `budget`.
    ///
    /// Parsing solves each divisor, count and number of sides, to find the faults that only some
    /// rolls would meet. Once the budget is spent, those are found as they are rolled.
    pub fn parse_within(
        text: &str,
        explode_depth: Option<u32>,
        budget: &mut Budget,
    ) -> Result<Self, ExpressionError> {
        Self::read(text, LineReader { explode_depth, constants: &[], budget })
    }

    /// Parses `text`, in which each of these names stands for its number.
    pub(crate) fn parse_with(
        text: &str,
        explode_depth: Option<u32>,
        constants: &[(&str, i64)],
    ) -> Result<Self, ExpressionError> {
        Self::read(text, LineReader { explode_depth, constants, budget: &mut Budget::default() })
    }

    fn read(text: &str, mut reader: LineReader<'_>) -> Result<Self, ExpressionError> {
        let draft = reader.read(text)?;
        let remarks = draft.foreign.remarks.into_list();
        Ok(Self { text: text.to_owned(), end: draft.end, root: draft.root, remarks })
    }

    /// What may surprise its author, such as a spelling that another roller reads differently.
    pub fn remarks(&self) -> &[Remark] {
        &self.remarks
    }

    /// Whether any of its dice can explode.
    pub fn explodes(&self) -> bool {
        self.root.explodes()
    }

    /// The value, if there are no dice.
    pub fn constant(&self) -> Option<i64> {
        if self.root.first_dice().is_some() { None } else { self.roll(&mut NoDice).ok() }
    }

    /// The same with every dice term rolled twice, as on a critical hit.
    pub(crate) fn doubled(&self) -> Self {
        let mut doubled = self.clone();
        doubled.root.double_dice();
        doubled
    }

    /// So many dice like those of the first term.
    pub(crate) fn more_dice(&self, count: u32) -> Option<Self> {
        let sides = self.root.first_dice()?.plain.as_ref()?.sides;
        alloc::format!("{count}d{sides}").parse().ok()
    }

    /// The same, where each die that shows at most `face` is rolled again once.
    pub(crate) fn rerolling(&self, face: u32) -> Result<Self, ExpressionError> {
        // The reroll comes straight after the die, and so before any keep or least face.
        let with_reroll = |term: &str| {
            let sides = term.find(['d', 'D']).map_or(0, |at| at + 1);
            let rules = term[sides..].trim_start_matches(|it: char| it.is_ascii_digit());
            let rules = if rules.len() < term.len() - sides { rules } else { "" };
            alloc::format!("{}ro<={face}{rules}", &term[..term.len() - rules.len()])
        };
        self.with_each_term(with_reroll).parse()
    }

    /// The text of the same with every dice term rolled twice, as on a critical hit.
    #[doc(hidden)]
    pub fn doubled_text(&self) -> String {
        self.with_each_term(|term| alloc::format!("({term} + {term})"))
    }

    /// The text, with each dice term written anew.
    fn with_each_term(&self, write: impl Fn(&str) -> String) -> String {
        let mut text = self.text[..self.end].to_owned();
        for span in self.root.spans_of_dice().into_iter().rev() {
            text.replace_range(span.clone(), &write(&self.text[span]));
        }
        text.trim().to_owned()
    }

    /// The text without its comment.
    pub fn text(&self) -> &str {
        self.text[..self.end].trim()
    }

    /// The text as it was parsed, into which the spans of errors point.
    pub fn source(&self) -> &str {
        &self.text
    }

    /// What follows `#`.
    pub fn comment(&self) -> Option<&str> {
        self.text[self.end..].strip_prefix('#').map(str::trim).filter(|text| !text.is_empty())
    }

    /// Rolls the dice from left to right, and floors the total.
    #[inline]
    pub fn roll(&self, dice: &mut impl DiceRoller) -> Result<i64, ExpressionError> {
        Ok(Roller::new(dice).value(&self.root)?.floor())
    }

    /// Rolls as [`Self::roll`] does, and records each dice term, group and labelled value.
    pub fn explain(
        &self,
        dice: &mut impl DiceRoller,
        trace: &mut impl Trace<Term>,
    ) -> Result<i64, ExpressionError> {
        let mut terms = Vec::new();
        let total = Roller::new(dice).explaining(&self.text, &mut terms).value(&self.root)?;
        for term in terms {
            trace.record(|| term);
        }
        Ok(total.floor())
    }

    /// The text with the values of `terms`, from one roll, in place of their dice: `14 + 2`.
    pub fn arithmetic(&self, terms: &[Term]) -> String {
        term::substitute(&self.text[..self.end], terms)
    }

    /// The odds of each total.
    pub fn solve<W: Weight>(
        &self,
        budget: &mut Budget,
    ) -> Result<Distribution<W>, ExpressionError> {
        self.solve_deep(budget).map(Distribution::trimmed)
    }

    /// The odds with a tail so thin that they can go into further sums.
    pub(crate) fn solve_deep<W: Weight>(
        &self,
        budget: &mut Budget,
    ) -> Result<Distribution<W>, ExpressionError> {
        solve::floored_total(&self.root, Scope::default(), budget)
    }
}

impl From<i64> for Expression {
    fn from(number: i64) -> Self {
        let text = number.to_string();
        let root = Node::new(Kind::Number(number.into()), 0..text.len());
        Self { end: text.len(), root, text, remarks: Vec::new() }
    }
}

impl FromStr for Expression {
    type Err = ExpressionError;

    fn from_str(text: &str) -> Result<Self, ExpressionError> {
        Self::parse(text, None)
    }
}

impl fmt::Display for Expression {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.text())
    }
}
