//! A character's sheet for programs.

use oddsmith_application::character::{ClassLine, Profile};
use oddsmith_domain::character::{
    AbilityLine, Casting, FeatureLine, Figure, OpenChoice, RollLine, SkillLine, Status, SwitchLine,
    WeaponLine,
};
use oddsmith_domain::check::{Check, Strike};
use serde_json::{Value, json};

use super::totals::{damage, flat_sum};
use crate::report::model::{Json, object};
use crate::report::subjects::tabletop::d20;

pub(super) fn json<'a>(profile: &Profile) -> Json<'a> {
    let sheet = &profile.sheet;
    let abilities = sheet.abilities.iter().map(|line| (line.ability.id(), ability(line)));
    let saves = sheet.abilities.iter().map(|line| (line.ability.id(), roll(&line.save)));
    let skills = sheet.skills.iter().map(|line| (&line.skill.id, skill(line)));
    let not_applied = sheet.features.iter().filter(|feature| feature.status != Status::Applied);
    object! {
        "name": profile.choices.name.as_str(),
        "species": profile.species.id.as_str(),
        "class": profile.class.id.as_str(),
        "background": profile.background.as_ref().map(|background| background.id.as_str()),
        "level": sheet.level,
        "size": sheet.size.id(),
        "speed": sheet.speed.value,
        "proficiency_bonus": sheet.proficiency_bonus,
        "hp": sheet.hp.value,
        "armor_class": sheet.armor_class.value,
        "parts": json!({
            "hp": parts(&sheet.hp),
            "armor_class": parts(&sheet.armor_class),
            "speed": parts(&sheet.speed),
        }),
        "abilities": abilities.collect::<Value>(),
        "saves": saves.collect::<Value>(),
        "initiative": roll(&sheet.initiative),
        "skills": skills.collect::<Value>(),
        "weapons": sheet.weapons.iter().map(weapon).collect::<Value>(),
        "spellcasting": sheet.casting.as_ref().map(casting),
        "other_spellcasting": sheet.other_castings.iter().map(casting).collect::<Value>(),
        "equipment": profile.equipment.iter().map(|item| item.id.as_str()).collect::<Value>(),
        "features": sheet.features.iter().map(feature).collect::<Value>(),
        "not_applied": not_applied.map(feature).collect::<Value>(),
        "open_choices": sheet.open_choices.iter().map(open_choice).collect::<Value>(),
        "points_left": profile.points_left,
        "classes": profile.classes.iter().map(class).collect::<Value>(),
        "feats": profile.feats.iter().map(|feat| feat.id.as_str()).collect::<Value>(),
        "unarmed": weapon(&sheet.unarmed),
        "resists": sheet.defenses.resists.clone(),
        "immune": sheet.defenses.immune.clone(),
        "switches": sheet.switches.iter().map(switch).collect::<Value>(),
    }
}

fn class(line: &ClassLine) -> Value {
    let subclass = line.subclass.as_ref().map(|subclass| &subclass.id);
    json!({"id": line.class.id, "level": line.level, "subclass": subclass})
}

fn switch(line: &SwitchLine) -> Value {
    json!({
        "id": line.switch,
        "name": line.name,
        "spends_slot": line.spends_slot,
        "summary": line.summary,
    })
}

fn parts(figure: &Figure) -> Value {
    figure.parts.iter().map(|part| json!({"origin": part.origin, "value": part.value})).collect()
}

fn ability(line: &AbilityLine) -> Value {
    json!({
        "score": line.score.value,
        "modifier": line.modifier,
        "parts": parts(&line.score),
    })
}

fn check(check: &Check) -> Value {
    json!({
        "modifier": flat_sum(&check.modifiers),
        "parts": d20::modifiers_json(&check.modifiers),
        "stance": d20::stance_id(check),
        "advantages": check.advantages,
        "disadvantages": check.disadvantages,
    })
}

fn roll(line: &RollLine) -> Value {
    let mut json = check(&line.check);
    json["proficient"] = json!(line.proficient);
    json["expertise"] = json!(line.expertise);
    json
}

fn skill(line: &SkillLine) -> Value {
    let mut json = roll(&line.roll);
    json["name"] = json!(line.skill.name);
    json["ability"] = json!(line.skill.ability.id());
    json
}

fn strike(strike: &Strike) -> Value {
    json!({
        "attacks": strike.attacks(),
        "critical_on": strike.critical_on(),
        "to_hit": check(&strike.check),
        "damage": damage(&strike.damage),
        "damage_type": strike.damage.first().and_then(|part| part.damage_type.as_ref()),
    })
}

fn weapon(weapon: &WeaponLine) -> Value {
    let mut json = strike(&weapon.strike);
    json["id"] = json!(weapon.id);
    json["name"] = json!(weapon.name);
    json["two_handed"] = json!(weapon.two_handed.as_ref().map(strike));
    json
}

fn casting(casting: &Casting) -> Value {
    json!({
        "ability": casting.ability.id(),
        "save_dc": casting.save_dc.value,
        "attack": casting.attack.value,
        "slots": casting.slots,
    })
}

fn feature(feature: &FeatureLine) -> Value {
    json!({
        "name": feature.name,
        "from": feature.from,
        "level": feature.level,
        "status": feature.status.id(),
        "lacking": feature.lacking,
    })
}

fn open_choice(choice: &OpenChoice) -> Value {
    json!({
        "kind": choice.kind.id(),
        "origin": choice.origin,
        "count": choice.count,
        "most": choice.most,
        "from": choice.from,
    })
}
