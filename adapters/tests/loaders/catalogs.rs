//! The built-in species and classes.

use oddsmith_application::character::{Choices, build_sheet};
use oddsmith_domain::character::{Ability, Scores};

use crate::support::built_in_compendium;

#[test]
fn the_provisional_classes_have_their_books_ability_and_progression() {
    let compendium = built_in_compendium();
    for (id, primary) in [
        ("brawler", Ability::Strength),
        ("mage", Ability::Intelligence),
        ("priest", Ability::Wisdom),
        ("scoundrel", Ability::Dexterity),
    ] {
        let class = compendium.classes.find(id).unwrap();
        assert_eq!(class.primary_abilities, [primary], "{id}");
        let bonuses: Vec<_> = class.levels.iter().map(|level| level.proficiency_bonus).collect();
        assert_eq!(bonuses.len(), 20, "{id}");
        assert_eq!(bonuses[..5], [2, 2, 2, 2, 3], "{id}");
    }
}

#[test]
fn every_species_class_and_level_builds() {
    let compendium = built_in_compendium();
    assert_eq!(compendium.species.iter().len(), 14);
    assert_eq!(compendium.classes.iter().len(), 16);
    for (species, _) in compendium.species.iter() {
        for (class, _) in compendium.classes.iter() {
            let mut choices = Choices::new("Test", &species.id, &class.id, Scores::new([12; 6]));
            let mut earlier_hp = 0;
            for level in 1..=20 {
                choices.level = level;
                let hp = build_sheet(&compendium, &choices).unwrap().sheet.hp.value;
                assert!(hp > earlier_hp, "{} {} {level}", species.id, class.id);
                earlier_hp = hp;
            }
        }
    }
}
