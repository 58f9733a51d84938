//! The six ways to compare two values, and the signs that spell them.

use core::cmp::Ordering;

/// How one value must compare with another.
///
/// Dice, formulas, hand conditions, card searches and table filters all read their signs here.
///
/// ```
/// use oddsmith_domain::Comparison;
///
/// let (comparison, rest) = Comparison::split_sign("≥15").unwrap();
/// assert_eq!((comparison, rest), (Comparison::AtLeast, "15"));
/// assert!(comparison.holds(17.cmp(&15)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    /// `<`
    Less,
    /// `<=` or `≤`
    AtMost,
    /// `=` or `==`
    Equal,
    /// `!=` or `≠`
    Unequal,
    /// `>=` or `≥`
    AtLeast,
    /// `>`
    Greater,
}

/// Every spelling, with those that text pasted from a book or a web page has. A sign comes before
/// any shorter one that it starts with, so that `<=` is not read as `<`.
const SIGNS: [(&str, Comparison); 10] = [
    (">=", Comparison::AtLeast),
    ("≥", Comparison::AtLeast),
    ("<=", Comparison::AtMost),
    ("≤", Comparison::AtMost),
    ("==", Comparison::Equal),
    ("!=", Comparison::Unequal),
    ("≠", Comparison::Unequal),
    (">", Comparison::Greater),
    ("<", Comparison::Less),
    ("=", Comparison::Equal),
];

impl Comparison {
    /// The comparison whose sign `text` starts with, and the text after that sign.
    pub fn split_sign(text: &str) -> Option<(Self, &str)> {
        SIGNS.iter().find_map(|&(sign, comparison)| Some((comparison, text.strip_prefix(sign)?)))
    }

    /// Whether two values that stand in this `order` pass the comparison.
    #[inline]
    pub const fn holds(self, order: Ordering) -> bool {
        match self {
            Self::Less => order.is_lt(),
            Self::AtMost => order.is_le(),
            Self::Equal => order.is_eq(),
            Self::Unequal => order.is_ne(),
            Self::AtLeast => order.is_ge(),
            Self::Greater => order.is_gt(),
        }
    }
}
