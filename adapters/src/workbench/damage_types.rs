//! Types of damage as people type them, on dice and in a target's defences.

use oddsmith_application::{Error, Hint, Problem, Problems, names};
use oddsmith_domain::check::{Defenses, Modifier};

use super::fields::amounts;

/// The types that are known without being named in a defence.
const USUAL_TYPES: [&str; 13] = [
    "acid",
    "bludgeoning",
    "cold",
    "fire",
    "force",
    "lightning",
    "necrotic",
    "piercing",
    "poison",
    "psychic",
    "radiant",
    "slashing",
    "thunder",
];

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
    pub(super) fn damage(
        &self,
        field: &'static str,
        texts: &[String],
        problems: &mut Problems,
    ) -> Vec<Modifier> {
        let split: Vec<_> = texts.iter().map(|text| self.without_type(text)).collect();
        let dice: Vec<String> = split.iter().map(|(dice, _)| (*dice).to_owned()).collect();
        let parts = amounts(field, &dice, problems);
        if parts.len() < texts.len() {
            return parts;
        }
        let mut typed = Vec::new();
        for (part, (_, last_word)) in parts.into_iter().zip(split) {
            let labels = part.amount.text().split('[').skip(1).filter_map(|it| it.split_once(']'));
            let mut types: Vec<String> =
                labels.filter_map(|(label, _)| self.known(label)).collect();
            types.extend(last_word);
            types.dedup();
            if types.len() > 1 && !self.0.is_empty() {
                let mixed = format!(
                    "give {} each apart, as each type is rounded alone",
                    types.join(" and ")
                );
                problems.keep::<()>(Err(Error::invalid(mixed).in_request(field)));
            }
            let own = types.pop().filter(|_| types.is_empty()).or_else(|| self.known(&part.origin));
            typed.push(part.of_type(own.as_deref()));
        }
        typed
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
        let mut all = USUAL_TYPES.into_iter().chain(self.all().map(|(_, name)| name));
        all.any(|known| known == key).then_some(key)
    }

    /// The dice, and the type that follows them if one does. A comment is left as it is.
    fn without_type<'t>(&self, text: &'t str) -> (&'t str, Option<String>) {
        let split = text.trim().rsplit_once(' ').filter(|_| !text.contains('#'));
        match split.and_then(|(dice, word)| Some((dice, self.known(word)?))) {
            Some((dice, damage_type)) => (dice, Some(damage_type)),
            None => (text, None),
        }
    }
}
