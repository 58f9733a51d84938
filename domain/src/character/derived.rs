//! A character's scores, and the amounts that are worked out from them.

use alloc::format;
use alloc::string::ToString;
use alloc::vec::Vec;

use super::amount::Values;
use super::held::HeldEffect;
use super::{Ability, Amount, Character, CharacterError, Effect, Figure};
use crate::expression::Expression;

/// No decrease takes a score below this.
const LOWEST_SCORE: i64 = 1;

/// A part of the sheet, or the fault of an amount that has no value for this character.
pub(super) type Derivation<T> = Result<T, CharacterError>;

/// A character whose choices are settled, and whose scores are known.
pub(super) struct Derived<'a> {
    pub(super) character: &'a Character<'a>,
    pub(super) held: &'a [HeldEffect<'a>],
    pub(super) values: Values,
    scores: Vec<Figure>,
}

impl<'a> Derived<'a> {
    pub(super) fn new(character: &'a Character<'a>, held: &'a [HeldEffect<'a>]) -> Self {
        let scores: Vec<Figure> =
            Ability::ALL.iter().map(|&ability| final_score(character, held, ability)).collect();
        let level = character.level.into();
        let values = Values {
            scores: core::array::from_fn(|index| scores[index].value),
            proficiency: character.class.levels[character.level as usize - 1].proficiency_bonus,
            level,
            character_level: level,
            slot: 1,
        };
        Self { character, held, values, scores }
    }

    pub(super) fn score(&self, ability: Ability) -> &Figure {
        &self.scores[ability as usize]
    }

    pub(super) fn modifier(&self, ability: Ability) -> i64 {
        Ability::modifier(self.score(ability).value)
    }

    /// An amount of a held effect, with the first slot that is spent on it.
    pub(super) fn amount(&self, held: &HeldEffect<'_>, amount: &Amount) -> Derivation<Expression> {
        self.amount_with_slot(held, amount, held.slots[0])
    }

    pub(super) fn amount_with_slot(
        &self,
        held: &HeldEffect<'_>,
        amount: &Amount,
        slot: u32,
    ) -> Derivation<Expression> {
        let values =
            Values { level: held.source.level_reached.into(), slot: slot.into(), ..self.values };
        amount.given(&values).map_err(|error| amount_fault(&held.origin, amount, error))
    }

    /// An amount of a held effect where dice make no sense.
    pub(super) fn number(&self, held: &HeldEffect<'_>, amount: &Amount) -> Derivation<i64> {
        fixed(&held.origin, amount, &self.amount(held, amount)?)
    }

    /// The same for an amount of the rules of creation.
    pub(super) fn number_of_the_rules(&self, origin: &str, amount: &Amount) -> Derivation<i64> {
        fixed(
            origin,
            amount,
            &amount.given(&self.values).map_err(|error| amount_fault(origin, amount, error))?,
        )
    }

    /// The origin of the first held effect that is just this one.
    pub(super) fn origin_of(&self, effect: &Effect) -> Option<&str> {
        self.held.iter().find(|held| held.effect == *effect).map(|held| held.origin.as_str())
    }
}

fn fixed(origin: &str, amount: &Amount, value: &Expression) -> Derivation<i64> {
    value.constant().ok_or_else(|| amount_fault(origin, amount, "expected a number, not dice"))
}

/// The base score with each increase in turn. What passes the cap is lost, and its part says so.
fn final_score(character: &Character<'_>, held: &[HeldEffect<'_>], wanted: Ability) -> Figure {
    let mut score = Figure::default().with("base", character.scores[wanted].into());
    for HeldEffect { origin, effect, .. } in held {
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
