//! A round of d20 attacks.

use maud::html;
use oddsmith_application::Result;

use super::tool::Tool;
use crate::web::fields::Fields;
use crate::web::visit::{Reply, Visit};
use crate::workbench::{Mode, Strike};

const EXAMPLE: &[(&str, &str)] = &[("ac", "15"), ("mod", "5"), ("damage", "1d8+3")];

pub(in crate::web) async fn strike(visit: &Visit) -> Result<Reply> {
    let tool = Tool::open(visit, EXAMPLE)?;
    let fields = &tool.fields;
    let grip = html! {
        (fields.input("weapon", "Weapon", "the one carried"))
        (fields.tick("two-handed", "In both hands"))
        (fields.switches_control())
    };
    let target = html! { (fields.figure("hp", "Hit points", "")) (fields.defenses_controls()) };
    let has_character = fields.has("character");
    let controls = html! {
        @if has_character { (fields.character_control()) (grip) }
        (fields.figure("ac", "Armour class", ""))
        (fields.figure("attacks", "Attacks", "1"))
        (fields.figure("critical-on", "Critical from", "20"))
        (fields.d20_controls())
        (fields.input("damage", "Damage (; between)", "1d8+3"))
        (fields.input("first-hit", "On the first hit", "sneak attack=3d6"))
        (fields.input("on-critical", "On a critical hit", "1d12"))
        (fields.folded("The target", &["hp", "resists", "vulnerable", "immune"], target))
        (fields.fractions_control())
    };
    let form = html! {
        (tool.live_form(controls, "Strike"))
        @if !has_character { (fields.character_form("/strike", &["ac"], grip)) }
    };
    tool.reply(form, tool.roll_and_odds(request))
}

fn request(fields: &Fields, mode: Mode) -> Result<Strike> {
    let mut weapons = fields.list("weapon", &[';']).into_iter();
    Ok(Strike {
        ac: Some(fields.required("ac", "the target's armour class")?),
        damage: fields.items("damage")?,
        attacks: fields.number("attacks")?,
        critical_on: fields.number("critical-on")?,
        first_hit: fields.items("first-hit")?,
        on_critical: fields.items("on-critical")?,
        modifiers: fields.items("mod")?,
        advantages: fields.items("advantage")?,
        disadvantages: fields.items("disadvantage")?,
        character: fields.character(),
        weapon: weapons.next(),
        later_weapons: weapons.collect(),
        uses: fields.names("use"),
        resists: fields.names("resists"),
        vulnerable: fields.names("vulnerable"),
        immune: fields.names("immune"),
        hp: fields.number("hp")?,
        level: None,
        other_characters: Vec::new(),
        two_handed: fields.has("two-handed"),
        mode,
        seed: fields.number("seed")?,
    })
}
