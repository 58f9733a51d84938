//! The rules for having several classes, and what else asks for high scores.

use alloc::vec::Vec;

use super::derived::Derived;
use super::{Character, CharacterError, Class, Prerequisite};

impl Character<'_> {
    /// The level has to be in the first class's table, and leave each class at least one.
    pub(super) fn fault_of_levels(&self) -> Option<CharacterError> {
        let most = self.class.levels.len();
        if !(1..=most).contains(&(self.level as usize)) {
            return Some(CharacterError::Level { level: self.level, most });
        }
        let classes: Vec<(&Class, u32)> = self.classes().collect();
        let is_faulty = |(place, (class, level)): &(usize, &(&Class, u32))| {
            !(1..=class.levels.len()).contains(&(*level as usize))
                || classes[..*place].iter().any(|(earlier, _)| earlier.name == class.name)
        };
        let (_, (class, _)) = classes.iter().enumerate().find(is_faulty)?;
        Some(CharacterError::ClassLevel(class.name.clone()))
    }

    /// The slots of each spell level. Classes that cast pool their levels, once two of them have slots.
    pub(super) fn spell_slots(&self) -> Vec<u32> {
        let own_slots =
            |(class, level): (&Class, u32)| class.levels[level as usize - 1].spell_slots.clone();
        let caster_level = |(class, level): (&Class, u32)| {
            let has_slots = own_slots((class, level)).iter().any(|&count| count > 0);
            Some(
                level
                    / class
                        .multiclass
                        .levels_per_caster_level
                        .filter(|&per| per > 0 && has_slots)?,
            )
        };
        let pooled: Vec<u32> = self.classes().filter_map(caster_level).collect();
        let row = (pooled.iter().sum::<u32>() as usize).checked_sub(1).filter(|_| pooled.len() > 1);
        let shared = row.and_then(|row| self.rules.multiclass_slots.get(row));
        let apart =
            self.classes().filter(|&class| shared.is_none() || caster_level(class).is_none());

        let mut slots = shared.cloned().unwrap_or_default();
        for more in apart.map(own_slots) {
            slots.resize(slots.len().max(more.len()), 0);
            slots
                .iter_mut()
                .zip(more)
                .for_each(|(count, more)| *count = count.saturating_add(more));
        }
        slots
    }
}

impl Derived<'_> {
    pub(super) fn unmet_prerequisites(&self) -> Vec<CharacterError> {
        let character = self.character;
        let classes = character.classes().filter(|_| !character.other_classes.is_empty());
        let of_classes = classes.map(|(class, _)| {
            (alloc::format!("{} beside another class", class.name), &class.multiclass.needs)
        });
        let of_feats = character.feats.iter().map(|feat| (feat.name.clone(), &feat.needs));
        let is_unmet = |needs: &&Prerequisite| {
            needs.abilities.iter().all(|&it| self.score(it).value < needs.score)
        };
        let mut faults = Vec::new();
        for (choice, all) in of_classes.chain(of_feats) {
            let fault = |needs: &Prerequisite| CharacterError::Prerequisite {
                choice: choice.clone(),
                needs: needs.clone(),
            };
            faults.extend(all.iter().filter(is_unmet).map(fault));
        }
        faults
    }
}
