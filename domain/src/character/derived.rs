//! A character's scores, and the amounts that are worked out from them.

use alloc::format;
use alloc::string::ToString;
use alloc::vec::Vec;

use super::amount::Values;
use super::held::HeldEffect;
use super::{Ability, Amount, Character, CharacterError, Effect, Figure, Level};
use crate::expression::Expression;

/// No decrease takes a score below this.
const LOWEST_SCORE: i64 = 1;

/// A part of the sheet, or the fault of an amount that has no value for this character.
pub(super) type Derivation<T> = Result<T, CharacterError>;

/// A character whose choices are settled, and whose scores are known.
pub(super) struct Derived<'a> {
    pub(super) character: &'a Character<'a>,
    pub(super) held: &'a [HeldEffect],
    pub(super) values: Values,
    /// The row of the class's table for the character's level.
    pub(super) row: &'a Level,
    scores: Vec<Figure>,
}

impl<'a> Derived<'a> {
    pub(super) fn new(character: &'a Character<'a>, held: &'a [HeldEffect]) -> Self {
        let scores: Vec<Figure> =
            Ability::ALL.iter().map(|&ability| final_score(character, held, ability)).collect();
        let row = &character.class.levels[character.level as usize - 1];
        let modifiers = core::array::from_fn(|index| Ability::modifier(scores[index].value));
        let values =
            Values { modifiers, proficiency: row.proficiency_bonus, level: character.level.into() };
        Self { character, held, values, scores, row }
    }

    pub(super) fn score(&self, ability: Ability) -> &Figure {
        &self.scores[ability as usize]
    }

    pub(super) fn modifier(&self, ability: Ability) -> i64 {
        self.values.modifiers[ability as usize]
    }

    pub(super) fn amount(&self, origin: &str, amount: &Amount) -> Derivation<Expression> {
        amount.given(&self.values).map_err(|error| amount_fault(origin, amount, error))
    }

    /// An amount where dice make no sense.
    pub(super) fn number(&self, origin: &str, amount: &Amount) -> Derivation<i64> {
        let value = self.amount(origin, amount)?.constant();
        value.ok_or_else(|| amount_fault(origin, amount, "expected a number, not dice"))
    }
}

/// The base score with each increase in turn. What passes the cap is lost, and its part says so.
fn final_score(character: &Character<'_>, held: &[HeldEffect], wanted: Ability) -> Figure {
    let mut score = Figure::default().with("base", character.scores[wanted].into());
    for HeldEffect { origin, effect } in held {
        if let &Effect::Increase { ability, by, cap } = effect
            && ability == wanted
        {
            let cap = cap.unwrap_or(character.rules.score_cap.into());
            // A score that a higher cap let past this one is not pulled back to it.
            let most_rise = (cap - score.value).max(0);
            let most_fall = (score.value - LOWEST_SCORE).max(0);
            let given = by.clamp(-most_fall, most_rise);
            if given < by {
                score.add(format!("{origin}: {by:+}, capped at {cap}"), given);
            } else {
                score.add(origin, given);
            }
        }
    }
    score
}

fn amount_fault(origin: &str, amount: &Amount, cause: impl ToString) -> CharacterError {
    CharacterError::Amount {
        origin: format!("{origin} ({})", amount.text()),
        cause: cause.to_string(),
    }
}
