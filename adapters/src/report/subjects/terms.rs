//! The rolled terms of an expression, die by die.

use oddsmith_domain::expression::{Die, Fate, Member, Term};
use serde_json::{Value, json};

use crate::report::model::{Json, object};
use crate::report::subjects::fractions::number;

/// The most dice of one term that a page shows. Chosen by trial.
const MOST_DICE_SHOWN: usize = 500;

/// The dice of every term on one line.
pub(super) fn all_dice(terms: &[Term]) -> String {
    let rolled = terms.iter().filter(|term| !term.dice.is_empty());
    rolled.map(|term| labelled(dice_of(term), term)).collect::<Vec<_>>().join("; ")
}

/// `text`, then the term's label if it has one: `2d6 [fire]`.
pub(super) fn labelled(text: String, term: &Term) -> String {
    match &term.label {
        Some(label) => format!("{text} [{label}]"),
        None => text,
    }
}

/// The dice of a term, or the members of a group.
pub(super) fn dice_of(term: &Term) -> String {
    let dice = || term.dice.chunk_by(|_, next| next.fate == Fate::Compounded);
    let texts = dice().map(die_text).chain(term.members.iter().map(member_text));
    let shown: Vec<String> = texts.take(MOST_DICE_SHOWN).collect();
    match dice().count() + term.members.len() - shown.len() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}

/// A die with the rolls that were added to it: `6!+6!+2→14 (dropped)`.
fn die_text(rolls: &[Die]) -> String {
    let face = |roll: &Die| format!("{}{}", roll.face, if roll.exploded { "!" } else { "" });
    let mut text = rolls.iter().map(face).collect::<Vec<_>>().join("+");
    // The first roll carries the value and the fate of them all.
    let die = rolls[0];
    if die.value != die.face {
        text += &format!("→{}", die.value);
    }
    match (die.fate, die.score) {
        (Fate::Kept, Some(1)) => text + " (success)",
        (Fate::Kept, Some(-1)) => text + " (failure)",
        (Fate::Kept, _) => text,
        (fate, _) => format!("{text} ({})", fate_id(fate)),
    }
}

fn member_text(member: &Member) -> String {
    format!("{}{}", member.value, if member.kept { "" } else { " (dropped)" })
}

fn fate_id(fate: Fate) -> &'static str {
    match fate {
        Fate::Dropped => "dropped",
        Fate::Rerolled => "rerolled",
        Fate::Compounded => "compounded",
        _ => "kept",
    }
}

pub(super) fn terms_json(terms: &[Term]) -> Json<'_> {
    Json::list(|| terms.iter().map(term_json))
}

pub(super) fn term_json(term: &Term) -> Json<'_> {
    let member_json = |member: &Member| json!({"value": number(member.value), "kept": member.kept});
    object! {
        "text": term.text.as_str(),
        "label": term.label.as_deref(),
        "value": number(term.value),
        "dice": Json::list(|| term.dice.iter().map(die_json)),
        "members": term.members.iter().map(member_json).collect::<Value>(),
    }
}

fn die_json<'a>(die: &Die) -> Json<'a> {
    object! {
        "face": die.face,
        "value": die.value,
        "fate": fate_id(die.fate),
        "exploded": die.exploded,
        "score": die.score,
    }
}
