//! What follows the sides of a dice term, and the spellings that are refused as ambiguous.

use alloc::format;
use alloc::vec::Vec;

use super::cursor::{Cursor, Parsed};
use crate::Comparison;
use crate::expression::dice::{
    self, Action, Condition, End, Explosion, Keep, Modifier, Repeat, Rules, Style,
};
use crate::expression::error::{ExpressionError, Fault};
use crate::expression::limits::MAX_MODIFIERS;
use crate::expression::syntax::{Dice, Span};

// In each table, a spelling comes before any shorter one that it starts with.
const KEEPS: [(&str, (Action, End)); 5] = [
    ("kh", (Action::Keep, End::Highest)),
    ("kl", (Action::Keep, End::Lowest)),
    ("k", (Action::Keep, End::Highest)),
    ("dh", (Action::Drop, End::Highest)),
    ("dl", (Action::Drop, End::Lowest)),
];
const REROLLS: [(&str, Repeat); 2] = [("ro", Repeat::Once), ("rr", Repeat::WhileMatching)];
const EXPLOSIONS: [(&str, (Style, Repeat)); 6] = [
    ("!!", (Style::Compound, Repeat::WhileMatching)),
    ("!p", (Style::Penetrating, Repeat::WhileMatching)),
    ("!o", (Style::Separate, Repeat::Once)),
    ("xo", (Style::Separate, Repeat::Once)),
    ("!", (Style::Separate, Repeat::WhileMatching)),
    ("x", (Style::Separate, Repeat::WhileMatching)),
];

/// The modifiers and the count of successes of a term that starts at `term_start`.
pub(super) fn rules(
    cursor: &mut Cursor<'_>,
    term_start: usize,
    explode_depth: Option<u32>,
) -> Parsed<Rules> {
    let mut rules = Rules::default();
    while let Some(modifier) = modifier(cursor, explode_depth)? {
        if rules.modifiers.len() == MAX_MODIFIERS {
            return Err(Fault::TooManyModifiers.at(&(term_start..cursor.at)));
        }
        rules.modifiers.push(modifier);
    }
    if cursor.eat("cs") {
        rules.successes = Some(condition(cursor)?);
        if cursor.eat("f") {
            rules.failures = Some(condition(cursor)?);
        }
    }
    if cursor.next_is(char::is_alphanumeric) {
        let wanted = "a modifier: kh, kl, dh, dl, ro, rr, !, !!, !p, !o, min or max, and last cs";
        return Err(cursor.expected(wanted));
    }
    Ok(rules)
}

/// The modifiers of a group, which can only keep and drop.
pub(super) fn keeps(cursor: &mut Cursor<'_>) -> Parsed<Vec<Keep>> {
    let mut keeps = Vec::new();
    while let Some(keep) = keep(cursor)? {
        keeps.push(keep);
    }
    Ok(keeps)
}

/// Refuses a sign right after a term. `5d10>=8` counts dice in some tools and tests the total in
/// others. With one die they agree, and after `cs` only the test is left.
pub(super) fn refuse_ambiguous_test(cursor: Cursor<'_>, term: &Dice) -> Parsed<()> {
    let mut ahead = cursor;
    let Some(comparison) = ahead.sign() else { return Ok(()) };
    if most_dice_kept(term) <= 1 || term.rules.successes.is_some() {
        return Ok(());
    }
    let written = &cursor.text[cursor.at..ahead.at];
    let is_equality = comparison == Comparison::Equal;
    let count = format!("cs{}", if is_equality { "=" } else { written });
    let test = format!(" {} ", if is_equality { "==" } else { written });
    let meanings = [("count the dice that match", &*count), ("test the total", &*test)];
    Err(ambiguous(cursor.text, cursor.at..ahead.skip_spaces().at, meanings))
}

/// `u64::MAX` stands for a number that is not known.
fn most_dice_kept(term: &Dice) -> u64 {
    let count = term.count.number().and_then(|count| dice::count(count).ok());
    let mut most = count.map_or(u64::MAX, u64::from);
    for modifier in &term.rules.modifiers {
        if let Some(keep) = modifier.keep() {
            let kept = dice::window(most, [keep]);
            most = kept.end - kept.start;
        } else if modifier.adds_dice().is_some() {
            most = u64::MAX;
        }
    }
    most
}

fn modifier(cursor: &mut Cursor<'_>, explode_depth: Option<u32>) -> Parsed<Option<Modifier>> {
    let start = cursor.at;
    if cursor.eat_any(&["!==", "!="]) {
        let meanings = [("explode on that face", "!"), ("test for inequality", " != ")];
        return Err(ambiguous(cursor.text, start..cursor.at, meanings));
    }
    let modifier = if let Some(keep) = keep(cursor)? {
        Modifier::Keep(keep)
    } else if let Some(repeat) = cursor.choose(&REROLLS) {
        Modifier::Reroll { when: condition(cursor)?, repeat }
    } else if cursor.eat("r") {
        let meanings = [("reroll once", "ro"), ("reroll until it no longer matches", "rr")];
        return Err(ambiguous(cursor.text, start..cursor.at, meanings));
    } else if let Some(explosion) = explosion(cursor, explode_depth)? {
        Modifier::Explode(explosion)
    } else if cursor.eat_any(&["min", "mi"]) {
        Modifier::AtLeast(cursor.integer()?)
    } else if cursor.eat_any(&["max", "ma"]) {
        Modifier::AtMost(cursor.integer()?)
    } else {
        return Ok(None);
    };
    Ok(Some(modifier))
}

fn keep(cursor: &mut Cursor<'_>) -> Parsed<Option<Keep>> {
    let Some((action, end)) = cursor.choose(&KEEPS) else { return Ok(None) };
    let count = cursor.digits()?.map_or(1, i64::unsigned_abs);
    Ok(Some(Keep { action, end, count }))
}

fn explosion(cursor: &mut Cursor<'_>, explode_depth: Option<u32>) -> Parsed<Option<Explosion>> {
    let Some((style, repeat)) = cursor.choose(&EXPLOSIONS) else { return Ok(None) };
    // The condition may be left out, so a minus does not start one: `1d6!-1` subtracts.
    let has_condition = match Comparison::split_sign(cursor.rest()) {
        Some((comparison, _)) => comparison != Comparison::Unequal,
        None => cursor.next_is(|letter| letter.is_ascii_digit()),
    };
    let when = if has_condition { Some(condition(cursor)?) } else { None };
    let depth = match repeat {
        Repeat::Once => Some(explode_depth.map_or(1, |depth| depth.min(1))),
        Repeat::WhileMatching => explode_depth,
    };
    Ok(Some(Explosion { style, when, depth }))
}

/// A number, with a sign before it unless it means "equal".
fn condition(cursor: &mut Cursor<'_>) -> Parsed<Condition> {
    let before = *cursor;
    let comparison = cursor.sign().unwrap_or(Comparison::Equal);
    if comparison == Comparison::Unequal {
        return Err(before.expected("a condition: a number, with any of >= <= > < = before it"));
    }
    Ok(Condition { comparison, value: cursor.integer()? })
}

/// An error that gives each meaning, with `text` rewritten to have its spelling at `span`.
fn ambiguous(text: &str, span: Span, meanings: [(&'static str, &str); 2]) -> ExpressionError {
    let before = &text[..span.start];
    let after = text[span.end..].trim_start();
    let rewritten = |(meaning, spelling)| (meaning, format!("{before}{spelling}{after}"));
    Fault::Ambiguous(meanings.map(rewritten)).at(&span)
}
