//! The sheet's fixed numbers: hit points, armour class, speed and spells.

use alloc::format;

use super::derived::{Derivation, Derived};
use super::held::HeldEffect;
use super::{Ability, Amount, Casting, Category, Character, Effect, Equipment, Figure, Target};

impl Derived<'_> {
    pub(super) fn hp(&self) -> Derivation<Figure> {
        let mut hp = self.hp_of_hit_dice();
        for HeldEffect { origin, effect } in self.held {
            if let Effect::HpPerLevel(amount) = effect {
                hp.add(origin, self.number(origin, amount)?.saturating_mul(self.values.level));
            }
        }
        self.with_bonuses(hp, &Target::Hp)
    }

    /// The whole die at level 1 and its average after that, each with Constitution and at least 1.
    fn hp_of_hit_dice(&self) -> Figure {
        let die = i64::from(self.character.class.hit_die);
        let average_rounded_up = die / 2 + 1;
        let constitution = self.modifier(Ability::Constitution);
        let later_levels = self.values.level - 1;

        let mut hp = Figure::default().with(format!("d{die} at level 1"), die);
        if later_levels > 0 {
            let origin = format!("{average_rounded_up} for each later level");
            hp.add(origin, average_rounded_up * later_levels);
        }
        hp.add(format!("Constitution {constitution:+} a level"), constitution * self.values.level);

        let short_of_one = |gain: i64| (1 - gain - constitution).max(0);
        let made_up = short_of_one(die) + short_of_one(average_rounded_up) * later_levels;
        if made_up > 0 {
            hp.add("at least 1 a level", made_up);
        }
        hp
    }

    /// The best of what is worn and what features offer, with the shield and bonuses on top.
    pub(super) fn armor_class(&self) -> Derivation<Figure> {
        let mut best = match self.character.carried(Category::is_armor).next() {
            Some(armor) => self.armor_class_in(armor),
            None => self.armor_class_by("unarmoured", &self.character.rules.unarmored)?,
        };
        for HeldEffect { origin, effect } in self.held {
            if let Effect::ArmorClass(formula) = effect {
                let offered = self.armor_class_by(origin, formula)?;
                if offered.value > best.value {
                    best = offered;
                }
            }
        }
        for shield in self.character.carried(Category::is_shield) {
            best.add(&shield.name, shield.armor_class);
        }
        self.with_bonuses(best, &Target::ArmorClass)
    }

    fn armor_class_in(&self, armor: &Equipment) -> Figure {
        let worn = Figure::default().with(&armor.name, armor.armor_class);
        let dexterity = self.modifier(Ability::Dexterity);
        match armor.max_dexterity {
            Some(0) => worn,
            Some(most) if most < dexterity => worn.with(format!("Dexterity, at most {most}"), most),
            _ => worn.with("Dexterity", dexterity),
        }
    }

    fn armor_class_by(&self, origin: &str, formula: &Amount) -> Derivation<Figure> {
        let value = self.number(origin, formula)?;
        Ok(Figure::default().with(format!("{origin}: {}", formula.text()), value))
    }

    pub(super) fn speed(&self) -> Derivation<Figure> {
        let Character { species, rules, .. } = self.character;
        let mut speed = Figure::default().with(&species.name, species.speed.into());
        let strength = self.score(Ability::Strength).value;
        let unhindered = self.held.iter().any(|held| held.effect == Effect::Unhindered);
        for armor in self.character.carried(Category::is_armor) {
            if strength < armor.strength && !unhindered {
                let origin = format!("{} needs Strength {}", armor.name, armor.strength);
                let penalty = speed.value.min(rules.armor_speed_penalty.into());
                speed.add(origin, -penalty);
            }
        }
        self.with_bonuses(speed, &Target::Speed)
    }

    pub(super) fn casting(&self) -> Derivation<Option<Casting>> {
        // The class comes last, and its ability wins over a species'.
        let named = self.held.iter().rev().find_map(|held| match held.effect {
            Effect::CastingAbility(ability) => Some(ability),
            _ => None,
        });
        let Some(ability) = named else { return Ok(None) };
        let dc = &self.character.rules.spell_dc;
        let with_ability = |origin: &str, value| {
            Figure::default().with(origin, value).with(ability.name(), self.modifier(ability))
        };
        Ok(Some(Casting {
            ability,
            save_dc: with_ability(dc.text(), self.number("spell DC", dc)?),
            attack: with_ability("proficiency", self.values.proficiency),
            slots: self.row.spell_slots.clone(),
        }))
    }

    fn with_bonuses(&self, mut figure: Figure, target: &Target) -> Derivation<Figure> {
        for HeldEffect { origin, effect } in self.held {
            if let Effect::Bonus(applies_to, amount) = effect
                && applies_to == target
            {
                figure.add(origin, self.number(origin, amount)?);
            }
        }
        Ok(figure)
    }
}
