//! Attacks and duels.

use maud::{Markup, html};
use oddsmith_application::Result;
use oddsmith_application::combat::{self, Crits};

use super::{bench, chance, live, replayable, rule, rule_controls, solved};
use crate::content::{Content, Kind};
use crate::report;
use crate::web::controls::entries;
use crate::web::fields::Fields;
use crate::web::visit::{Reply, Visit, shown};

fn named(content: &Content, fields: &Fields, key: &str, label: &str, kind: Kind) -> Result<Markup> {
    Ok(fields.suggest(key, label, &entries(&content.entries(kind)?)))
}

fn crits(fields: &Fields) -> Result<Crits> {
    Ok(Crits::new(fields.number("crit")?, None))
}

pub(in crate::web) async fn attack(visit: &Visit) -> Result<Reply> {
    let fields = &visit.fields.or_example(&[
        ("weapon", "crossbow"),
        ("armor", "knight-armor"),
        ("hp", "100"),
    ]);
    let content = &visit.content()?;
    let controls = html! {
        (named(content, fields, "weapon", "Weapon", Kind::Weapons)?) (named(content, fields, "armor", "Armour", Kind::Armors)?)
        p.note.wide { "A name, or statistics such as power=100,piercing." }
        (named(content, fields, "shield", "Shield", Kind::Shields)?) (named(content, fields, "rune", "Runes (; between)", Kind::Runes)?)
        (fields.figure("hp", "Target's HP", "")) (fields.figure("crit", "Fixed critical", "")) (rule_controls(content, fields)?)
        (fields.tick("invulnerable", "Invulnerable")) (fields.tick("fractions", "Exact fractions"))
    };
    let results = || {
        let (armory, mut chance) = (content.armory(rule(content, fields)?)?, chance(fields)?);
        let mut request = armory.attack(
            fields.text("weapon"),
            fields.get("armor"),
            fields.get("shield"),
            &fields.list("rune", &[';']),
            fields.number("hp")?,
        )?;
        (request.defense.invulnerable, request.crits) =
            (fields.has("invulnerable"), crits(fields)?);
        let roll = combat::roll_attack(armory.rule(), &request, &mut chance)?;
        let odds = combat::solve_attack(armory.rule(), &request, &visit.solver());
        Ok(html! {
            (replayable(visit, fields, chance.seed(), shown(report::attack_roll(&request, &roll))))
            (solved(visit, odds.map(|odds| shown(report::attack_odds(&request, &odds)))))
        })
    };
    bench(visit, live(visit, controls, "Attack"), results())
}

pub(in crate::web) async fn duel(visit: &Visit) -> Result<Reply> {
    let (fields, content) =
        (&visit.fields.or_example(&[("first", "archer"), ("second", "guard")]), &visit.content()?);
    let controls = html! {
        (named(content, fields, "first", "Strikes first", Kind::Fighters)?) (named(content, fields, "second", "Strikes second", Kind::Fighters)?)
        p.note.wide { "A name, or statistics such as hp=300,weapon=halberd,resistance=40." }
        (fields.figure("crit", "Fixed critical", "")) (rule_controls(content, fields)?) (fields.tick("fractions", "Exact fractions"))
    };
    let results = || {
        let (armory, mut chance) = (content.armory(rule(content, fields)?)?, chance(fields)?);
        let (fighters, crits, solver) = (
            armory.fighters([fields.text("first"), fields.text("second")])?,
            crits(fields)?,
            visit.solver(),
        );
        let record = combat::play_duel(armory.rule(), &fighters, crits, &solver, &mut chance)?;
        let odds = combat::solve_duel(armory.rule(), &fighters, crits, &solver);
        Ok(html! {
            (solved(visit, odds.map(|odds| shown(report::duel_odds(&fighters, &odds)))))
            (replayable(visit, fields, chance.seed(), shown(report::duel_record(&fighters, &record))))
        })
    };
    bench(visit, live(visit, controls, "Fight"), results())
}
