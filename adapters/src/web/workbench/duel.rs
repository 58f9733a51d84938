//! A fight between two.

use maud::{Markup, html};
use oddsmith_application::{Error, Result};
use oddsmith_domain::damage::Slot;

use super::gear::{self, Gear};
use super::page::Page;
use super::rule;
use super::tool::Tool;
use crate::content::Kind;
use crate::web::controls::{fold, or_none};
use crate::web::visit::Reply;
use crate::workbench::{Duel, Mode};

pub(super) const PAGE: Page = Page {
    path: "/duel",
    example: &[("first", "archer"), ("second", "guard")],
    rolls: true,
    prepare,
    draw,
};

/// The key of each fighter, their label, and the name of one who is given none.
const SEATS: [(&str, &str, &str); 2] =
    [("first", "Strikes first", "First"), ("second", "Strikes second", "Second")];

pub(super) fn prepare(tool: &mut Tool<'_>) -> Result<()> {
    rule::adopt(&mut tool.fields);
    SEATS.iter().for_each(|(key, ..)| gear::adopt(&mut tool.fields, key));
    gear::refuse_commas(&tool.fields, &SEATS.map(|(key, ..)| key))
}

fn draw(tool: &Tool<'_>) -> Result<Reply> {
    let controls = html! {
        (fighter_controls(tool, &Gear::of(tool)?)?)
        (tool.rule_controls()?)
        (tool.fields.crit_controls())
        (tool.fields.fractions_control())
    };
    tool.reply(tool.live_form(controls, "Fight"), results(tool))
}

/// The odds come first, since a fight can be long.
fn results(tool: &Tool<'_>) -> Result<Markup> {
    let fight = tool.panel("roll", &request(tool, Mode::Roll)?)?;
    let odds = tool.panel("odds", &request(tool, tool.solving())?);
    Ok(html! { (tool.or_alert(odds)) (fight) })
}

pub(super) fn fighter_controls(tool: &Tool<'_>, gear: &Gear) -> Result<Markup> {
    const SLOTS: [Slot; 4] = [Slot::Weapon, Slot::Attacker, Slot::Armor, Slot::Shield];
    const PIECES: [(&str, &str, Slot); 3] = [
        ("weapon", "Weapon", Slot::Weapon),
        ("armor", "Armour", Slot::Armor),
        ("shield", "Shield", Slot::Shield),
    ];
    let fields = &tool.fields;
    let fighters = or_none("Your own", tool.menu(Kind::Fighters)?);
    // A formula may call a statistic `armor`, and that key is then the statistic.
    let is_statistic = |name: &str| {
        SLOTS.iter().flat_map(|&slot| gear.rule.used_statistics(slot)).any(|it| it.name == name)
    };
    let pieces: Vec<_> = PIECES.iter().filter(|(name, ..)| !is_statistic(name)).collect();
    let drawn = pieces.iter().map(|(name, ..)| *name).chain(["name", "hp", "interval"]);
    let drawn: Vec<&str> = drawn.collect();
    let changes = |key: &str| {
        html! {
            (fields.input(&format!("{key}.name"), "Name", ""))
            (fields.figure(&format!("{key}.hp"), "HP", "theirs"))
            @for (name, label, slot) in &pieces {
                (fields.select(&format!("{key}.{name}"), label, &gear.menu(*slot, "Theirs")))
            }
            (gear.statistics(fields, key, &SLOTS, None, &drawn))
            (fields.input(&format!("{key}.interval"), &gear.interval_label(), "theirs"))
        }
    };
    Ok(html! {
        @for (key, label, _) in SEATS {
            div.piece.wide.controls {
                div.wide { (fields.select(key, label, &fighters)) }
                @let is_changed = !fields.has(key) || !fields.under(&format!("{key}.")).is_empty();
                (fold("Their HP, gear and statistics", is_changed, changes(key)))
            }
        }
        (fields.tick("timed", "By the weapons' intervals"))
        // The tuning page has an attack's controls beside these, and so a "target" already.
        (fields.target_control("targets"))
    })
}

/// A fighter who has been changed keeps a name, instead of being called by the changes.
fn fighter(tool: &Tool<'_>, (key, _, unnamed): (&'static str, &str, &str)) -> Result<String> {
    let fields = &tool.fields;
    let lacking = || Error::invalid("choose a fighter, or give their HP and gear").in_request(key);
    let described = gear::described(fields, key).ok_or_else(lacking)?;
    if fields.get(key) == Some(&described) || fields.has(&format!("{key}.name")) {
        return Ok(described);
    }
    let fighters = tool.content.entries(Kind::Fighters)?;
    let base = fields.get(key).and_then(|name| fighters.find_labelled(name).ok());
    let name = base.map(|(label, _)| label.name.as_str()).filter(|name| !name.contains(','));
    Ok(format!("{described},name={}", name.unwrap_or(unnamed)))
}

pub(super) fn request(tool: &Tool<'_>, mode: Mode) -> Result<Duel> {
    let fields = &tool.fields;
    Ok(Duel {
        first: fighter(tool, SEATS[0])?,
        second: fighter(tool, SEATS[1])?,
        timed: fields.has("timed"),
        target: fields.owned("targets"),
        rules: tool.chosen_rule()?,
        table: tool.lookup_tables()?,
        crit: fields.number("crit")?,
        magic_crit: fields.number("magic-crit")?,
        mode,
        seed: tool.seed(mode)?,
    })
}
