//! A round of d20 attacks, by hand or from a sheet, and builds compared.

use maud::{Markup, html};
use oddsmith_application::character::Profile;
use oddsmith_application::{Error, Result, names};

use super::d20::{self, DAMAGE, DEFENSES, FIRST_HIT, ON_CRITICAL};
use super::page::Page;
use super::tool::{DOWNLOAD, Tool};
use crate::files::InputFile;
use crate::web::controls::{Options, fold, group, options, or_none, with_chosen};
use crate::web::fields::Fields;
use crate::web::visit::Reply;
use crate::workbench::{Mode, RoundScript, Strike, Sweep};

pub(super) const PAGE: Page = Page {
    path: "/strike",
    example: &[("ac", "15"), ("mod", "5"), ("damage", "1d8+3")],
    rolls: true,
    prepare,
    draw,
};

/// As many as a chart has looks for.
const MOST_BUILDS: usize = 8;
/// What a comparison may run across, with its usual ends.
const AXES: [(&str, &str, [u32; 2]); 2] =
    [("ac", "Armour classes", [10, 22]), ("level", "Levels", [1, 20])];
const FIGURES: &[(&str, &str)] = &[
    ("damage", "Damage"),
    ("hit", "Chance to hit"),
    ("critical", "Chance of a critical hit"),
    ("rounds", "Rounds to bring the target down"),
];
const SCRIPT: &str = "round.odds";

fn character_key(place: usize) -> String {
    if place == 1 { "character".to_owned() } else { format!("character.{place}") }
}

fn characters(fields: &Fields) -> Vec<InputFile> {
    (1..=MOST_BUILDS).filter_map(|place| fields.pasted(&character_key(place), "toml")).collect()
}

fn prepare(tool: &mut Tool<'_>) -> Result<()> {
    d20::adopt(&mut tool.fields)?;
    let weapons = tool.fields.list("weapon", &[';']);
    if let [first, later @ ..] = &weapons[..] {
        tool.fields.set("weapon", first.clone());
        later.iter().for_each(|weapon| tool.fields.push("later-weapon", weapon));
    }
    tool.fields.set_all("later-weapon", tool.fields.names("later-weapon"));
    if !tool.gets_a_character() {
        return Ok(());
    }
    d20::drop_example(&mut tool.fields, PAGE.example)?;
    if !tool.fields.has("ac") {
        tool.fields.set("ac", "15".to_owned());
    }
    // Each build has weapons of their own. One alone who carries several starts with the first.
    ["weapon", "later-weapon"].iter().for_each(|key| tool.fields.remove(key));
    if characters(&tool.fields).len() == 1
        && let Some(hero) = tool.hero("character")
        && let [first, _, ..] = &hero.sheet.weapons[..]
    {
        tool.fields.set("weapon", first.id.clone());
    }
    Ok(())
}

fn draw(tool: &Tool<'_>) -> Result<Reply> {
    let fields = &tool.fields;
    let more = html! {
        (fields.damage_controls(FIRST_HIT, "On the first hit", "3d6"))
        (fields.damage_controls(ON_CRITICAL, "On a critical hit", "1d12"))
    };
    let target = html! { (fields.figure("hp", "HP", "")) (fields.defenses_controls()) };
    let has_target = fields.has("hp") || DEFENSES.iter().any(|(key, _)| fields.has(key));
    let has_character = !characters(fields).is_empty();
    let usual = |figure| if has_character { "theirs" } else { figure };
    let controls = html! {
        (fields.figure("ac", "Armour class", ""))
        (fields.figure("attacks", "Attacks", usual("1")))
        (fields.figure("critical-on", "Critical from", usual("20")))
        (fold("From a sheet, or several to compare", has_character, build_controls(tool)))
        (fields.d20_controls())
        (fields.damage_controls(DAMAGE, "Damage", "1d8+3"))
        (fold("More damage", FIRST_HIT.is_filled(fields) || ON_CRITICAL.is_filled(fields), more))
        (fold("The target", has_target, target))
        (axis_controls(fields, has_character))
        (fields.fractions_control())
    };
    tool.reply(tool.live_form(controls, "Strike"), results(tool))
}

fn build_controls(tool: &Tool<'_>) -> Markup {
    let fields = &tool.fields;
    let keys: Vec<String> = (1..=MOST_BUILDS).map(character_key).collect();
    let heroes: Vec<Profile> = keys.iter().filter_map(|key| tool.hero(key)).collect();
    let (given, free): (Vec<_>, Vec<_>) = keys.iter().partition(|key| fields.has(key));
    let label = if given.is_empty() { "Upload a character" } else { "Upload another to compare" };
    let has_grip = ["weapon", "later-weapon", "two-handed"].iter().any(|key| fields.has(key));
    let weapons = carried(&heroes);
    let mut later = fields.names("later-weapon");
    later.push(String::new());
    html! {
        @for key in given.iter().chain(free.first()) { (tool.character_controls(key, label)) }
        @if given.is_empty() {
            p.note.wide { "The " a href="/character" { "Character page" } " builds and saves one." }
        }
        @if !given.is_empty() || has_grip {
            (fields.select("weapon", "Weapon", &or_none("The one carried", weapons.clone())))
            @for weapon in later {
                @let one = Fields { pairs: vec![("later-weapon".to_owned(), weapon)], uploads: vec![] };
                (one.select("later-weapon", "For the next attack", &or_none("The same", weapons.clone())))
            }
            (fields.tick("two-handed", "In both hands"))
        }
        (fields.switch_controls(&heroes))
    }
}

fn carried(heroes: &[Profile]) -> Options {
    let lines = heroes.iter().flat_map(|it| it.sheet.weapons.iter().chain([&it.sheet.unarmed]));
    let mut weapons = Options::new();
    for line in lines {
        if weapons.iter().all(|(id, _)| *id != line.id) {
            weapons.push((line.id.clone(), line.name.clone()));
        }
    }
    weapons
}

fn axis_controls(fields: &Fields, has_character: bool) -> Markup {
    let offered = AXES.iter().filter(|(key, ..)| has_character || *key != "level");
    let axes = options(&offered.map(|&(key, label, _)| (key, label)).collect::<Vec<_>>());
    let axes = with_chosen(or_none("Nothing", axes), fields.get("across"));
    let chosen = AXES.iter().find(|(key, ..)| fields.get("across") == Some(key));
    let controls = html! {
        (fields.select("across", "Across", &axes))
        @if let Some((.., [from, to])) = chosen {
            (fields.figure("from", "From", &from.to_string()))
            (fields.figure("to", "To", &to.to_string()))
        }
        @if chosen.is_some() || characters(fields).len() > 1 {
            (fields.ticks("figures", "Figures to draw", &options(FIGURES)))
        }
    };
    group("Compare values", controls)
}

fn results(tool: &Tool<'_>) -> Result<Markup> {
    let fields = &tool.fields;
    let characters = characters(fields);
    let mut strike = request(tool, tool.solving())?;
    let mut vary = Vec::new();
    if let Some(across) = fields.get("across") {
        let unknown = || Error::invalid(names::unknown("axis", across, AXES.map(|(key, ..)| key)));
        let (key, _, [from, to]) =
            AXES.iter().find(|(key, ..)| *key == across).ok_or_else(unknown)?;
        let (from, to) =
            (fields.number("from")?.unwrap_or(*from), fields.number("to")?.unwrap_or(*to));
        vary.push(format!("{key}={from}..{to}"));
        strike.ac = strike.ac.filter(|_| *key != "ac");
    }
    if characters.len() > 1 {
        vary.push("character=*".to_owned());
        strike.other_characters = characters[1..].to_vec();
    }
    if !vary.is_empty() {
        let mut sweep = Sweep::new(strike, vary);
        (sweep.detailed, sweep.figures) = (true, fields.all("figures"));
        return tool.panel("comparison", &sweep);
    }
    Ok(html! {
        (tool.roll_and_odds(request)?)
        @if let [character] = &characters[..] { (script_link(tool, character, &strike)?) }
    })
}

/// The round as a function, for a fight that a script plays out.
fn script_link(tool: &Tool<'_>, character: &InputFile, strike: &Strike) -> Result<Markup> {
    if tool.wants(SCRIPT) {
        let mut round = RoundScript::new(character.clone());
        round.weapons = strike.weapon.iter().chain(&strike.later_weapons).cloned().collect();
        (round.two_handed, round.uses) = (strike.two_handed, strike.uses.clone());
        if let Some(file) = tool.ask(&round)?.answer.file() {
            tool.offer(SCRIPT, "text/plain; charset=utf-8", file.name(), file.bytes());
        }
    }
    Ok(html! {
        p.note.unprinted { a href=(tool.url(&[(DOWNLOAD, SCRIPT)])) { "Save this round as a script" } }
    })
}

pub(super) fn request(tool: &Tool<'_>, mode: Mode) -> Result<Strike> {
    let fields = &tool.fields;
    let [advantages, disadvantages] = fields.edges();
    Ok(Strike {
        ac: fields.number("ac")?,
        damage: fields.damage(DAMAGE)?,
        attacks: fields.number("attacks")?,
        critical_on: fields.number("critical-on")?,
        first_hit: fields.damage(FIRST_HIT)?,
        on_critical: fields.damage(ON_CRITICAL)?,
        modifiers: fields.modifiers()?,
        advantages,
        disadvantages,
        character: characters(fields).into_iter().next(),
        weapon: fields.owned("weapon"),
        later_weapons: fields.names("later-weapon"),
        uses: fields.names("use"),
        resists: fields.names("resists"),
        vulnerable: fields.names("vulnerable"),
        immune: fields.names("immune"),
        hp: fields.number("hp")?,
        level: None,
        other_characters: Vec::new(),
        two_handed: fields.has("two-handed"),
        mode,
        seed: tool.seed(mode)?,
    })
}
