//! The sheet's fixed numbers: scores, hit points, armour class, speed and spells.

use alloc::format;
use alloc::string::ToString;
use alloc::vec::Vec;

use super::amount::Values;
use super::build::Held;
use super::{
    Ability, AbilityLine, Amount, Casting, Category, Character, CharacterError, Effect,
    FeatureLine, Figure, Level, OpenChoice, Sheet, Target,
};
use crate::expression::Expression;

pub(super) type Derivation<T> = Result<T, CharacterError>;

/// A character whose choices are settled, and whose scores are known.
pub(super) struct Derived<'a> {
    pub(super) character: &'a Character<'a>,
    pub(super) held: &'a [Held],
    pub(super) values: Values,
    scores: Vec<Figure>,
    row: &'a Level,
}

impl<'a> Derived<'a> {
    pub(super) fn new(character: &'a Character<'a>, held: &'a [Held]) -> Self {
        let scores: Vec<Figure> =
            Ability::ALL.iter().map(|&ability| score(character, held, ability)).collect();
        let row = &character.class.levels[character.level as usize - 1];
        let modifiers = core::array::from_fn(|index| Ability::modifier(scores[index].value));
        let values =
            Values { modifiers, proficiency: row.proficiency_bonus, level: character.level.into() };
        Self { character, held, values, scores, row }
    }

    pub(super) fn sheet(
        &self,
        features: Vec<FeatureLine>,
        open_choices: Vec<OpenChoice>,
    ) -> Derivation<Sheet> {
        let ability = |&ability: &Ability| {
            Ok(AbilityLine {
                ability,
                score: self.scores[ability as usize].clone(),
                modifier: self.modifier(ability),
                check: self.check(ability, None)?,
                save: self.save(ability)?,
            })
        };
        let character = self.character;
        Ok(Sheet {
            level: character.level,
            size: character.species.size,
            proficiency_bonus: self.values.proficiency,
            abilities: Ability::ALL.iter().map(ability).collect::<Derivation<_>>()?,
            hp: self.hp()?,
            armor_class: self.armor_class()?,
            speed: self.speed()?,
            initiative: self.check(Ability::Dexterity, Some(&Target::Initiative))?,
            skills: character
                .all_skills
                .iter()
                .map(|skill| self.skill(skill))
                .collect::<Derivation<_>>()?,
            weapons: character
                .carried(Category::is_weapon)
                .map(|weapon| self.weapon(weapon))
                .collect::<Derivation<_>>()?,
            casting: self.casting()?,
            features,
            open_choices,
        })
    }

    pub(super) fn modifier(&self, ability: Ability) -> i64 {
        self.values.modifiers[ability as usize]
    }

    pub(super) fn amount(&self, origin: &str, amount: &Amount) -> Derivation<Expression> {
        amount.given(&self.values).map_err(|error| amount_fault(origin, amount, error))
    }

    fn flat(&self, origin: &str, amount: &Amount) -> Derivation<i64> {
        let value = self.amount(origin, amount)?.constant();
        value.ok_or_else(|| amount_fault(origin, amount, "expected a number, not dice"))
    }

    fn with_bonuses(&self, mut figure: Figure, target: &Target) -> Derivation<Figure> {
        for Held { origin, effect } in self.held {
            if let Effect::Bonus(to, amount) = effect
                && to == target
            {
                figure.add(origin, self.flat(origin, amount)?);
            }
        }
        Ok(figure)
    }

    fn hp(&self) -> Derivation<Figure> {
        let (die, level) = (i64::from(self.character.class.hit_die), self.values.level);
        let (average, constitution) = (die / 2 + 1, self.modifier(Ability::Constitution));
        let mut hp = Figure::default().with(format!("d{die} at level 1"), die);
        if level > 1 {
            hp.add(format!("{average} for each later level"), average * (level - 1));
        }
        hp.add(format!("Constitution {constitution:+} a level"), constitution * level);
        let lack = |gain: i64| (1 - gain - constitution).max(0);
        let made_up = lack(die) + lack(average) * (level - 1);
        if made_up > 0 {
            hp.add("at least 1 a level", made_up);
        }
        for Held { origin, effect } in self.held {
            if let Effect::HpPerLevel(amount) = effect {
                hp.add(origin, self.flat(origin, amount)?.saturating_mul(level));
            }
        }
        self.with_bonuses(hp, &Target::Hp)
    }

    fn armor_class(&self) -> Derivation<Figure> {
        let formula = |origin: &str, amount: &Amount| {
            Ok(Figure::default()
                .with(format!("{origin}: {}", amount.text()), self.flat(origin, amount)?))
        };
        let mut best = match self.character.carried(Category::is_armor).next() {
            None => formula("unarmoured", &self.character.rules.unarmored)?,
            Some(armor) => {
                let worn = Figure::default().with(&armor.name, armor.armor_class);
                let dexterity = self.modifier(Ability::Dexterity);
                match armor.max_dexterity {
                    Some(0) => worn,
                    Some(most) if most < dexterity => {
                        worn.with(format!("Dexterity, at most {most}"), most)
                    }
                    _ => worn.with("Dexterity", dexterity),
                }
            }
        };
        for Held { origin, effect } in self.held {
            if let Effect::ArmorClass(amount) = effect {
                let offered = formula(origin, amount)?;
                if offered.value > best.value {
                    best = offered;
                }
            }
        }
        for shield in self.character.carried(|category| category == Category::Shield) {
            best.add(&shield.name, shield.armor_class);
        }
        self.with_bonuses(best, &Target::ArmorClass)
    }

    fn speed(&self) -> Derivation<Figure> {
        let Character { species, rules, .. } = self.character;
        let mut speed = Figure::default().with(&species.name, species.speed.into());
        let strength = self.scores[Ability::Strength as usize].value;
        let unhindered = self.held.iter().any(|held| held.effect == Effect::Unhindered);
        for armor in self.character.carried(Category::is_armor) {
            if strength < armor.strength && !unhindered {
                let origin = format!("{} needs Strength {}", armor.name, armor.strength);
                speed.add(origin, -speed.value.min(rules.armor_speed_penalty.into()));
            }
        }
        self.with_bonuses(speed, &Target::Speed)
    }

    fn casting(&self) -> Derivation<Option<Casting>> {
        // The class comes last, and its ability wins over a species'.
        let named = self.held.iter().rev().find_map(|held| match held.effect {
            Effect::CastingAbility(ability) => Some(ability),
            _ => None,
        });
        let Some(ability) = named else { return Ok(None) };
        let dc = &self.character.rules.spell_dc;
        let figure = |origin: &str, value| {
            Figure::default().with(origin, value).with(ability.name(), self.modifier(ability))
        };
        Ok(Some(Casting {
            ability,
            save_dc: figure(dc.text(), self.flat("spell DC", dc)?),
            attack: figure("proficiency", self.values.proficiency),
            slots: self.row.spell_slots.clone(),
        }))
    }
}

fn score(character: &Character<'_>, held: &[Held], wanted: Ability) -> Figure {
    let mut score = Figure::default().with("base", character.scores[wanted].into());
    for Held { origin, effect } in held {
        if let &Effect::Increase { ability, by, cap } = effect
            && ability == wanted
        {
            let cap = cap.unwrap_or(character.rules.score_cap.into());
            match by.clamp((1 - score.value).min(0), (cap - score.value).max(0)) {
                given if given < by => {
                    score.add(format!("{origin}: {by:+}, capped at {cap}"), given)
                }
                given => score.add(origin, given),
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
