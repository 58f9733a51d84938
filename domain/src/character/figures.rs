//! The sheet's fixed numbers: hit points, armour class, speed, spells and defences.

use alloc::format;
use alloc::vec::Vec;

use super::derived::{Derivation, Derived};
use super::{Ability, Amount, Casting, Category, Character, Effect, Equipment, Figure, Target};
use crate::check::Defenses;

impl Derived<'_> {
    pub(super) fn hp(&self) -> Derivation<Figure> {
        let mut hp = self.hp_of_hit_dice();
        for held in self.held {
            if let Effect::HpPerLevel(amount) = &held.effect {
                hp.add(
                    &held.origin,
                    self.number(held, amount)?.saturating_mul(held.source.level_reached.into()),
                );
            }
        }
        self.with_bonuses(hp, &Target::Hp)
    }

    /// The whole die at level 1 and its average after that, each with Constitution and at least 1.
    fn hp_of_hit_dice(&self) -> Figure {
        let die = i64::from(self.character.class.hit_die);
        let constitution = self.modifier(Ability::Constitution);
        let short_of_one = |gain: i64| (1 - gain - constitution).max(0);

        let mut hp = Figure::default().with(format!("d{die} at level 1"), die);
        let mut made_up = short_of_one(die);
        for (place, (class, level)) in self.character.classes().enumerate() {
            let average_rounded_up = i64::from(class.hit_die) / 2 + 1;
            let (levels, which) = match place {
                0 => (i64::from(level) - 1, "later"),
                _ => (level.into(), class.name.as_str()),
            };
            if levels > 0 {
                hp.add(
                    format!("{average_rounded_up} for each {which} level"),
                    average_rounded_up * levels,
                );
            }
            made_up += short_of_one(average_rounded_up) * levels;
        }
        hp.add(format!("Constitution {constitution:+} a level"), constitution * self.values.level);
        if made_up > 0 {
            hp.add("at least 1 a level", made_up);
        }
        hp
    }

    /// The best of what is worn and what features offer, with the shield and bonuses on top.
    pub(super) fn armor_class(&self) -> Derivation<Figure> {
        let mut best = match self.character.carried(Category::is_armor).next() {
            Some(armor) => self.armor_class_in(armor),
            None => {
                let (origin, formula) = ("unarmoured", &self.character.rules.unarmored);
                by_formula(origin, formula, self.number_of_the_rules(origin, formula)?)
            }
        };
        for held in self.held {
            if let Effect::ArmorClass(formula) = &held.effect {
                let offered = by_formula(&held.origin, formula, self.number(held, formula)?);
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

    /// One for each ability that a class casts with. The last is the sheet's main one, which is that
    /// of a species only where no class has any.
    pub(super) fn castings(&self) -> Derivation<Vec<Casting>> {
        let mut abilities = Vec::new();
        let mut is_of_classes = false;
        for held in self.held {
            if let Effect::CastingAbility(ability) = held.effect {
                abilities.retain(|&earlier| is_of_classes && earlier != ability);
                abilities.push(ability);
                is_of_classes |=
                    self.character.classes().any(|(it, _)| it.name == held.source.from);
            }
        }
        abilities.into_iter().map(|ability| self.casting(ability)).collect()
    }

    fn casting(&self, ability: Ability) -> Derivation<Casting> {
        let dc = &self.character.rules.spell_dc;
        let with_ability = |origin: &str, value| {
            Figure::default().with(origin, value).with(ability.name(), self.modifier(ability))
        };
        Ok(Casting {
            ability,
            save_dc: with_ability(dc.text(), self.number_of_the_rules("spell DC", dc)?),
            attack: with_ability("proficiency", self.values.proficiency),
            slots: self.character.spell_slots(),
        })
    }

    pub(super) fn defenses(&self) -> Defenses {
        let mut defenses = Defenses::default();
        for held in self.held {
            let (types, damage_type) = match &held.effect {
                Effect::Resists(damage_type) => (&mut defenses.resists, damage_type),
                Effect::Immune(damage_type) => (&mut defenses.immune, damage_type),
                _ => continue,
            };
            if !types.contains(damage_type) {
                types.push(damage_type.clone());
            }
        }
        defenses
    }

    fn with_bonuses(&self, mut figure: Figure, target: &Target) -> Derivation<Figure> {
        for held in self.held {
            if let Effect::Bonus(applies_to, amount) = &held.effect
                && applies_to == target
            {
                figure.add(&held.origin, self.number(held, amount)?);
            }
        }
        Ok(figure)
    }
}

fn by_formula(origin: &str, formula: &Amount, value: i64) -> Figure {
    Figure::default().with(format!("{origin}: {}", formula.text()), value)
}
