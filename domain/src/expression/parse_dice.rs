//! The grammar of one dice term, and the spellings that are refused as ambiguous.

use alloc::boxed::Box;
use alloc::format;
use alloc::vec;
use alloc::vec::Vec;

use super::arithmetic::Comparison;
use super::cursor::Cursor;
use super::dice::{self, Condition, Explosion, Keep, Modifier, Rules, Style};
use super::parse::{Parsed, Parser};
use super::roll::MOST_PLAIN_RANKED;
use super::syntax::{Dice, Kind, Node, Plain, Sides, Span};
use super::{Expression, ExpressionError, Fault};

/// Whether each drops, and whether it takes the highest.
const KEEPS: [(&str, (bool, bool)); 5] = [
    ("kh", (false, true)),
    ("kl", (false, false)),
    ("k", (false, true)),
    ("dh", (true, true)),
    ("dl", (true, false)),
];
/// Each with whether it explodes only once.
const EXPLOSIONS: [(&str, (Style, bool)); 6] = [
    ("!!", (Style::Compound, false)),
    ("!p", (Style::Penetrating, false)),
    ("!o", (Style::Separate, true)),
    ("xo", (Style::Separate, true)),
    ("!", (Style::Separate, false)),
    ("x", (Style::Separate, false)),
];

/// Whether a term without a count, such as `d20`, comes next.
pub(super) fn starts_dice(mut cursor: Cursor<'_>) -> bool {
    cursor.eat("d") && (cursor.eat("f") || !cursor.next_is(|c| c.is_alphabetic() || c == '_'))
}

impl Parser<'_> {
    /// The rest of a term, from its `d`.
    pub(super) fn dice(&mut self, start: usize, count: Node) -> Parsed {
        self.cursor.eat("d");
        let (sides, mut rules) = (self.sides()?, Rules::default());
        while let Some(modifier) = self.modifier()? {
            if rules.modifiers.len() == Expression::MAX_MODIFIERS {
                return Err(Fault::TooManyModifiers.at(&(start..self.cursor.at)));
            }
            rules.modifiers.push(modifier);
        }
        if self.cursor.eat("cs") {
            rules.successes = Some(self.condition()?);
            rules.failures = self.cursor.eat("f").then(|| self.condition()).transpose()?;
        }
        if self.cursor.next_is(char::is_alphanumeric) {
            return Err(self.cursor.expected(
                "a modifier: kh, kl, dh, dl, ro, rr, !, !!, !p, !o, min or max, and last cs",
            ));
        }
        let dice = Dice { plain: plain(&count, &sides, &rules), count, sides, rules };
        self.refuse_bare_count(&dice)?;
        Ok(self.node(start, Kind::Dice(Box::new(dice))))
    }

    fn sides(&mut self) -> Parsed<Sides> {
        let start = self.cursor.at;
        if self.cursor.eat("f") {
            return Ok(Sides::Listed(vec![-1, 0, 1]));
        }
        if self.cursor.eat("{") {
            let faces = self.list(|parser| {
                parser.cursor.eat_spaced("+");
                parser.cursor.skip_spaces().integer()
            })?;
            self.cursor.require("}", "a comma or }")?;
            return Ok(Sides::Listed(faces));
        }
        if self.cursor.eat("(") {
            return self.bracketed().map(Sides::Numbered);
        }
        let sides = if self.cursor.eat("%") { Some(100) } else { self.cursor.digits()? };
        let sides =
            sides.ok_or_else(|| self.cursor.expected("the sides: a number, %, F, ( or {"))?;
        Ok(Sides::Numbered(self.node(start, Kind::Number(sides.into()))))
    }

    /// The modifiers of a group.
    pub(super) fn keeps(&mut self) -> Parsed<Vec<Keep>> {
        core::iter::from_fn(|| self.keep().transpose()).collect()
    }

    fn keep(&mut self) -> Parsed<Option<Keep>> {
        let Some((drop, highest)) = self.cursor.choose(&KEEPS) else { return Ok(None) };
        let count = self.cursor.digits()?.map_or(1, i64::unsigned_abs);
        Ok(Some(Keep { drop, highest, count }))
    }

    fn modifier(&mut self) -> Parsed<Option<Modifier>> {
        let start = self.cursor.at;
        if let Some(equals) = ["!==", "!="].into_iter().find(|sign| self.cursor.eat(sign)) {
            let meanings = [("explode on that face", "!"), ("test for inequality", " != ")];
            return Err(self.ambiguous(start..start + equals.len(), meanings));
        }
        Ok(Some(if let Some(keep) = self.keep()? {
            Modifier::Keep(keep)
        } else if let Some(once) = self.cursor.choose(&[("ro", true), ("rr", false)]) {
            Modifier::Reroll { when: self.condition()?, once }
        } else if self.cursor.eat("r") {
            let meanings = [("reroll once", "ro"), ("reroll until it no longer matches", "rr")];
            return Err(self.ambiguous(start..start + 1, meanings));
        } else if let Some((style, once)) = self.cursor.choose(&EXPLOSIONS) {
            // A bare number has no sign here: `1d6!-1` subtracts.
            let given = self.cursor.next_is(|c| c.is_ascii_digit() || "<>=≤≥".contains(c));
            let when = given.then(|| self.condition()).transpose()?;
            let depth = once.then_some(1).into_iter().chain(self.explode_depth).min();
            Modifier::Explode(Explosion { style, when, depth })
        } else if self.cursor.eat_any(&["min", "mi"]) {
            Modifier::AtLeast(self.cursor.integer()?)
        } else if self.cursor.eat_any(&["max", "ma"]) {
            Modifier::AtMost(self.cursor.integer()?)
        } else {
            return Ok(None);
        }))
    }

    fn condition(&mut self) -> Parsed<Condition> {
        let before = self.cursor;
        let comparison = self.cursor.comparison().unwrap_or_else(|| {
            self.cursor.eat("=");
            Comparison::Equal
        });
        if comparison == Comparison::Unequal {
            return Err(before.expected("a condition: a number, with any of >= <= > < = before it"));
        }
        Ok(Condition { comparison, value: self.cursor.integer()? })
    }

    /// `5d10>=8` counts dice in some tools and tests the total in others. With one die they agree.
    fn refuse_bare_count(&self, dice: &Dice) -> Parsed<()> {
        let (Rules { modifiers, successes, .. }, mut ahead) = (&dice.rules, self.cursor);
        let count = dice.count.number().and_then(|count| dice::count(count).ok()).map(u64::from);
        let most =
            modifiers.iter().fold(count.unwrap_or(u64::MAX), |most, modifier| {
                match modifier.keep() {
                    Some(keep) => {
                        let kept = dice::window(most, [keep]);
                        kept.end - kept.start
                    }
                    None if modifier.adds_dice().is_some() => u64::MAX,
                    None => most,
                }
            });
        let sign = match ahead.comparison() {
            Some(Comparison::Equal) => "=",
            Some(_) => &ahead.text[self.cursor.at..ahead.at],
            None if ahead.eat("=") => "=",
            None => return Ok(()),
        };
        if most <= 1 || successes.is_some() {
            return Ok(());
        }
        let test = format!(" {} ", if sign == "=" { "==" } else { sign });
        let meanings =
            [("count the dice that match", &*format!("cs{sign}")), ("test the total", &*test)];
        Err(self.ambiguous(self.cursor.at..ahead.skip_spaces().at, meanings))
    }

    fn ambiguous(&self, span: Span, meanings: [(&'static str, &str); 2]) -> ExpressionError {
        let (before, after) =
            (&self.cursor.text[..span.start], self.cursor.text[span.end..].trim_start());
        Fault::Ambiguous(
            meanings.map(|(meaning, spelling)| (meaning, format!("{before}{spelling}{after}"))),
        )
        .at(&span)
    }
}

pub(super) fn plain(count: &Node, sides: &Sides, rules: &Rules) -> Option<Plain> {
    let Sides::Numbered(sides) = sides else { return None };
    let (count, sides) = (dice::count(count.number()?).ok()?, dice::sides(sides.number()?).ok()?);
    let keeps: Vec<Keep> = rules.modifiers.iter().map(Modifier::keep).collect::<Option<_>>()?;
    let simple =
        rules.successes.is_none() && (keeps.is_empty() || count as usize <= MOST_PLAIN_RANKED);
    let window = dice::window(count.into(), keeps);
    simple.then_some(Plain { count, sides, window: window.start as usize..window.end as usize })
}
