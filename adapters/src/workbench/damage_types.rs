//! Types of damage as people type them, on dice and in a target's defences.

use oddsmith_application::{Error, Hint, Problem, Problems, Result, names};
use oddsmith_domain::check::{Defenses, Modifier};

use super::fields::amounts;
use crate::arguments::{self, DAMAGE_TYPES};

/// The defences that a request names.
pub(super) struct NamedDefenses(Defenses);

impl NamedDefenses {
    pub(super) fn new(resists: &[String], vulnerable: &[String], immune: &[String]) -> Self {
        let keys = |types: &[String]| types.iter().map(|it| names::key(it)).collect();
        let mut defenses = Defenses::default();
        defenses.resists = keys(resists);
        defenses.vulnerable = keys(vulnerable);
        defenses.immune = keys(immune);
        Self(defenses)
    }

    /// These together with a character's own.
    pub(super) fn with(&self, mut own: Defenses) -> Defenses {
        own.resists.extend_from_slice(&self.0.resists);
        own.vulnerable.extend_from_slice(&self.0.vulnerable);
        own.immune.extend_from_slice(&self.0.immune);
        own
    }

    /// Reads damage, each part of which may have a type: `8d6 fire`, `8d6[fire]` or `fire=8d6`.
    /// Where there are defences, here or `on_a_sheet`, a sum of several types becomes a part for each.
    pub(super) fn damage(
        &self,
        field: &'static str,
        texts: &[String],
        on_a_sheet: bool,
        problems: &mut Problems,
    ) -> Vec<Modifier> {
        let split =
            texts.iter().map(|text| self.without_type(text).map_err(|it| it.in_request(field)));
        let (dice, last_words): (Vec<String>, Vec<_>) =
            split.filter_map(|it| problems.keep(it)).unzip();
        let mut typed = Vec::new();
        for (part, last_word) in amounts(field, &dice, problems).into_iter().zip(last_words) {
            let of_the_whole = last_word.or_else(|| self.known(&part.origin));
            let is_defended = on_a_sheet || !self.0.is_empty();
            let pieces = if is_defended { self.by_label(part) } else { Ok(vec![part]) };
            for piece in
                problems.keep(pieces.map_err(|it| it.in_request(field))).unwrap_or_default()
            {
                let labelled = self.labels(piece.amount.text()).pop().filter(|_| is_defended);
                typed.push(
                    piece.of_type(labelled.as_ref().or(of_the_whole.as_ref()).map(String::as_str)),
                );
            }
        }
        typed
    }

    /// Splits `1d8 + 3 + 2d6[fire]` before dice of another type. A number stays with what it follows.
    fn by_label(&self, part: Modifier) -> Result<Vec<Modifier>> {
        let text = part.amount.text();
        let mut pieces: Vec<String> = Vec::new();
        for term in terms_of_sum(text) {
            let is_number =
                |it: &Modifier| it.amount.constant().is_some() && self.labels(term).is_empty();
            let is_number = arguments::modifier(term, "").is_ok_and(|it| is_number(&it));
            match pieces.last_mut() {
                Some(last) if is_number || self.labels(last) == self.labels(term) => {
                    *last += &format!("+{term}")
                }
                _ => pieces.push(term.to_owned()),
            }
        }
        let is_compared = pieces.len() > 1
            && [" > ", " < ", " >= ", " <= ", "==", ";"].iter().any(|it| text.contains(it));
        if is_compared || pieces.iter().any(|piece| self.labels(piece).len() > 1) {
            return Err(Error::invalid("give each type of damage apart, as each is rounded alone"));
        } else if pieces.len() == 1 {
            return Ok(vec![part]);
        }
        pieces.iter().map(|piece| arguments::modifier(piece, &part.origin)).collect()
    }

    /// The types that dice are labelled with.
    fn labels(&self, dice: &str) -> Vec<String> {
        let labels = dice.split('[').skip(1).filter_map(|it| it.split_once(']'));
        let mut types: Vec<String> = labels.filter_map(|(label, _)| self.known(label)).collect();
        types.dedup();
        types
    }

    /// A note for each defence that touches none of this damage.
    pub(super) fn unused<'a>(&self, damage: impl Iterator<Item = &'a Modifier>) -> Vec<Problem> {
        let mut dealt: Vec<&str> = damage.filter_map(|part| part.damage_type.as_deref()).collect();
        dealt.sort_unstable();
        dealt.dedup();
        let advice = match dealt[..] {
            [] => "give dice a type as in \"8d6 fire\"".to_owned(),
            _ => format!("there is {}", dealt.join(", ")),
        };
        let is_unused = |name: &str| name != Defenses::ALL_TYPES && !dealt.contains(&name);
        let note = |(field, name): (&'static str, &str)| {
            let message = format!("not used, as no damage is {}; {advice}", names::shortened(name));
            Problem::new(message).with_hint(Hint::Correct(field))
        };
        self.all().filter(|(_, name)| is_unused(name)).map(note).collect()
    }

    /// Each type, with the field that names it.
    fn all(&self) -> impl Iterator<Item = (&'static str, &str)> {
        let Defenses { resists, vulnerable, immune, .. } = &self.0;
        let lists = [("resists", resists), ("vulnerable", vulnerable), ("immune", immune)];
        lists
            .into_iter()
            .flat_map(|(field, types)| types.iter().map(move |it| (field, it.as_str())))
    }

    fn known(&self, word: &str) -> Option<String> {
        let key = names::key(word);
        let mut all = DAMAGE_TYPES.into_iter().chain(self.all().map(|(_, name)| name));
        all.any(|known| known == key).then_some(key)
    }

    /// The dice, and the type that follows them if one does. A comment is left as it is.
    fn without_type(&self, text: &str) -> Result<(String, Option<String>)> {
        let split = text.trim().rsplit_once(' ').filter(|_| !text.contains('#'));
        let Some((dice, word)) = split else { return Ok((text.to_owned(), None)) };
        if let Some(damage_type) = self.known(word) {
            return Ok((dice.to_owned(), Some(damage_type)));
        }
        let reads = |text| arguments::modifier(text, "").is_ok();
        if names::nearest(word, DAMAGE_TYPES).is_some() && reads(dice) && !reads(text) {
            return Err(Error::invalid(names::unknown("type of damage", word, DAMAGE_TYPES)));
        }
        Ok((text.to_owned(), None))
    }
}

/// What stands between the plus signs that are in no brackets.
fn terms_of_sum(text: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0;
    let is_plus = move |sign| {
        depth +=
            i32::from(matches!(sign, '(' | '[' | '{')) - i32::from(matches!(sign, ')' | ']' | '}'));
        sign == '+' && depth == 0
    };
    text.split(is_plus).map(str::trim).filter(|term| !term.is_empty())
}
