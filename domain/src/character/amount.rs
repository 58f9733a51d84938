//! An expression over a character's own figures.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::str::FromStr;

use super::Ability;
use crate::expression::{Expression, ExpressionError};

/// A number or dice that may name an ability's modifier or its score (`strength`, `strength_score`),
/// `proficiency`, `level`, `character_level` or `slot`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Amount {
    text: String,
    dice: bool,
}

/// What the names of an [`Amount`] stand for.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Values {
    pub(super) scores: [i64; 6],
    pub(super) proficiency: i64,
    /// The level in the class whose feature it is, or else the character's.
    pub(super) level: i64,
    pub(super) character_level: i64,
    pub(super) slot: i64,
}

/// The values with which an amount is checked before any character has it. They divide evenly, so
/// that a count of dice such as `(level / 2)d6` is not refused for being a fraction.
const SAMPLE_VALUES: Values =
    Values { scores: [34; 6], proficiency: 6, level: 60, character_level: 60, slot: 6 };

const SCORES: [&str; 6] = [
    "strength_score",
    "dexterity_score",
    "constitution_score",
    "intelligence_score",
    "wisdom_score",
    "charisma_score",
];

impl Values {
    fn by_name(&self) -> Vec<(&'static str, i64)> {
        let Self { scores, proficiency, level, character_level, slot } = *self;
        let modifiers =
            Ability::ALL.iter().map(|ability| ability.id()).zip(scores.map(Ability::modifier));
        let others = [
            ("proficiency", proficiency),
            ("level", level),
            ("character_level", character_level),
            ("slot", slot),
        ];
        modifiers.chain(SCORES.into_iter().zip(scores)).chain(others).collect()
    }

    fn parse(&self, text: &str) -> Result<Expression, ExpressionError> {
        Expression::parse_with(text, None, &self.by_name())
    }

    /// The text with each name's number in its place.
    fn fill_in(&self, text: &str) -> String {
        let names = self.by_name();
        let is_letter = |letter: char| letter.is_alphabetic() || letter == '_';
        let mut filled = String::new();
        for piece in text.split_inclusive(|letter| !is_letter(letter)) {
            let word = piece.trim_end_matches(|letter| !is_letter(letter));
            match names.iter().find(|(name, _)| name.eq_ignore_ascii_case(word)) {
                Some((_, value @ 0..)) => filled += &format!("{value}{}", &piece[word.len()..]),
                Some((_, value)) => filled += &format!("({value}){}", &piece[word.len()..]),
                None => filled += piece,
            }
        }
        filled
    }
}

impl Amount {
    /// The amount as it is written.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Whether it has to be rolled.
    pub fn has_dice(&self) -> bool {
        self.dice
    }

    /// The amount for one character, in a text that needs no names: a plain number if it has no dice.
    pub(super) fn given(&self, values: &Values) -> Result<Expression, ExpressionError> {
        let expression = values.parse(&self.text)?;
        if let Some(number) = expression.constant() {
            return Ok(number.into());
        }
        let filled = values.fill_in(&self.text);
        if filled == self.text {
            return Ok(expression);
        }
        Ok(with_plain_dice(&filled).parse().unwrap_or(expression))
    }
}

/// `3d8` for `(1 + 2)d8` and for `3d(2 * 4)`, as a player would write them.
fn with_plain_dice(text: &str) -> String {
    let mut plain = String::new();
    let mut opened = Vec::new();
    for (at, letter) in text.char_indices() {
        plain.push(letter);
        match letter {
            '(' => opened.push(plain.len() - 1),
            ')' => {
                let Some(start) = opened.pop() else { continue };
                let before = &plain[..start];
                let ends_in_a_word = |text: &str| text.ends_with(char::is_alphabetic);
                let is_count = text[at + 1..].starts_with('d') && !ends_in_a_word(before);
                let is_sides = before.strip_suffix('d').is_some_and(|it| !ends_in_a_word(it));
                let number = plain[start..].parse::<Expression>().ok().and_then(|it| it.constant());
                if let Some(number @ 1..) = number.filter(|_| is_count || is_sides) {
                    plain.replace_range(start.., &format!("{number}"));
                }
            }
            _ => {}
        }
    }
    plain
}

impl FromStr for Amount {
    type Err = ExpressionError;

    fn from_str(text: &str) -> Result<Self, ExpressionError> {
        let sample = SAMPLE_VALUES.parse(text)?;
        Ok(Self { text: text.into(), dice: sample.constant().is_none() })
    }
}
