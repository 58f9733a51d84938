//! One attack.

use maud::{Markup, html};
use oddsmith_application::{Error, Result};
use oddsmith_domain::damage::{Slot, Stats};

use super::gear::{self, Gear};
use super::page::Page;
use super::rows::{MOST_ROWS, too_many_rows};
use super::rule;
use super::tool::Tool;
use crate::web::controls::{fold, group};
use crate::web::fields::Fields;
use crate::web::visit::Reply;
use crate::workbench::{Attack, Mode};

pub(super) const PAGE: Page = Page {
    path: "/attack",
    example: &[("weapon", "crossbow"), ("armor", "knight-armor"), ("hp", "100")],
    rolls: true,
    prepare,
    draw,
};

pub(super) fn prepare(tool: &mut Tool<'_>) -> Result<()> {
    let fields = &mut tool.fields;
    rule::adopt(fields);
    for key in ["weapon", "armor", "shield", "attacker"] {
        gear::adopt(fields, key);
    }
    let runes = fields.list("rune", &[';']);
    fields.remove("rune");
    let last = fields.last_row("rune");
    if last.saturating_add(runes.len()) > MOST_ROWS {
        return Err(too_many_rows());
    }
    for (rune, place) in runes.into_iter().zip(last + 1..) {
        fields.set(&rune_key(place), rune);
        gear::adopt(fields, &rune_key(place));
    }
    gear::refuse_commas(fields, &["weapon", "armor", "shield", "attacker", "rune"])
}

fn rune_key(place: usize) -> String {
    format!("rune.{place}")
}

fn draw(tool: &Tool<'_>) -> Result<Reply> {
    let controls = html! {
        (gear_controls(tool, &Gear::of(tool)?))
        (tool.rule_controls()?)
        (tool.fields.crit_controls())
        (tool.fields.fractions_control())
    };
    tool.reply(tool.live_form(controls, "Attack"), tool.roll_and_odds(request))
}

/// What the attacker and the defender bring.
pub(super) fn gear_controls(tool: &Tool<'_>, gear: &Gear) -> Markup {
    let fields = &tool.fields;
    let runes = fields.last_row("rune").min(MOST_ROWS - 1);
    let defender = html! {
        (gear.controls(fields, "shield", "Shield", Slot::Shield))
        @for place in 1..=runes + 1 { (gear.controls(fields, &rune_key(place), "Rune", Slot::Rune)) }
        (fields.target_control("target"))
        (fields.tick("invulnerable", "Invulnerable"))
    };
    let has_more = runes > 0
        || gear::described(fields, "shield").is_some()
        || ["target", "invulnerable"].iter().any(|key| fields.has(key));
    let attacker = html! {
        (attacker_controls(fields, gear))
        (tool.character_controls("character", "A character, whose abilities add to the blow"))
    };
    let has_bonus = gear::described(fields, "attacker").is_some()
        || ["power-bonus", "magic-bonus", "character"].iter().any(|key| fields.has(key));
    html! {
        (gear.controls(fields, "weapon", "Weapon", Slot::Weapon))
        (gear.controls(fields, "armor", "Armour", Slot::Armor))
        (fields.figure("hp", "Target's HP", ""))
        (fold("The target's shield and runes", has_more, defender))
        (fold("The attacker's own bonuses", has_bonus, attacker))
    }
}

fn attacker_controls(fields: &Fields, gear: &Gear) -> Markup {
    let bonuses = [("power-bonus", "Power bonus"), ("magic-bonus", "Magic bonus")];
    let is_standard = gear.rule.text().is_none();
    let slots: &[Slot] = if is_standard { &[] } else { &[Slot::Attacker] };
    let controls = html! {
        @for (key, label) in bonuses {
            @if is_standard || fields.has(key) { (fields.figure(key, label, "")) }
        }
        (fields.leftover("attacker", "Other statistics"))
        (gear.statistics(fields, "attacker", slots, Some(&Stats::new()), &[]))
    };
    group("Attacker's statistics", controls)
}

pub(super) fn request(tool: &Tool<'_>, mode: Mode) -> Result<Attack> {
    let fields = &tool.fields;
    let piece = |key: &str| gear::described(fields, key);
    let unarmed = || Error::invalid("choose one, or give its statistics").in_request("weapon");
    let runes = 1..=fields.last_row("rune").min(MOST_ROWS);
    Ok(Attack {
        weapon: piece("weapon").ok_or_else(unarmed)?,
        armor: piece("armor"),
        shield: piece("shield"),
        runes: runes.filter_map(|place| piece(&rune_key(place))).collect(),
        invulnerable: fields.has("invulnerable"),
        target: fields.owned("target"),
        hp: fields.number("hp")?,
        power_bonus: fields.number("power-bonus")?,
        magic_bonus: fields.number("magic-bonus")?,
        attacker: piece("attacker"),
        character: fields.pasted("character", "toml"),
        rules: tool.chosen_rule()?,
        table: tool.lookup_tables()?,
        crit: fields.number("crit")?,
        magic_crit: fields.number("magic-crit")?,
        mode,
        seed: tool.seed(mode)?,
    })
}
