//! The damage rule of a page: one of the content's, or the visitor's own formula.

use maud::{Markup, html};
use oddsmith_application::{Error, Problem, Result};
use oddsmith_domain::damage::{Rule, Slot, StatKind};
use toml_edit::Key;

use super::tool::Tool;
use crate::content::{STANDARD_RULE, parse_rule};
use crate::files::InputFile;
use crate::web::controls::{entries, fold, options};
use crate::web::fields::Fields;
use crate::workbench::NameOrFile;

/// The value of the rule that the visitor writes. No id of the content has brackets.
const OWN: &str = "(own)";
/// The most statistics of one piece of gear that get a box.
pub(super) const MOST_STATISTICS: usize = 40;
const EXAMPLE_TABLE: &str = ",Fire,Water\nFire,1,0.5\nWater,2,1";
/// The sections of a rule's file, with the field that adds statistics to each.
const SECTIONS: [(&str, Slot, &str); 5] = [
    ("weapon", Slot::Weapon, "of-weapons"),
    ("attacker", Slot::Attacker, "of-attackers"),
    ("armor", Slot::Armor, "of-armors"),
    ("shield", Slot::Shield, ""),
    ("rune", Slot::Rune, ""),
];

/// A link that has a formula and names no rule means that formula.
pub(super) fn adopt(fields: &mut Fields) {
    if fields.has("formula") && !fields.has("rules") {
        fields.set("rules", OWN.to_owned());
    }
}

impl Tool<'_> {
    pub(super) fn rule_controls(&self) -> Result<Markup> {
        let fields = &self.fields;
        let mut rules = options(&[(STANDARD_RULE, "Standard")]);
        let formulas = entries(&self.content.rules()?);
        rules.extend(formulas.into_iter().filter(|(id, _)| id != STANDARD_RULE));
        rules.push((OWN.to_owned(), "Your own formula".to_owned()));
        let lookup = html! {
            (self.file_controls("lookup", "A lookup table, as a file"))
            (fields.area("lookup", "or pasted", 4, EXAMPLE_TABLE))
        };
        let has_lookup = fields.has("lookup") || self.upload("lookup").is_some();
        Ok(html! {
            (fields.select("rules", "Damage rule", &rules))
            div.controls.wide.if-own {
                (fields.area("formula", "Your own formula", 4, "hp_lost = power + 1d6 - resistance"))
                p.note.wide {
                    "It may use the statistics of the standard rule, and those that you name here. "
                    "The text of a whole rule file works too."
                }
                (fields.input("of-weapons", "Weapons also have", "such as attack, speed"))
                (fields.input("of-armors", "Armours also have", "such as defense"))
                (fields.input("of-attackers", "Attackers also have", "such as level"))
            }
            @if has_lookup || !self.rule_in_use().tables().is_empty() {
                (fold("Tables", has_lookup, lookup))
            }
        })
    }

    /// The rule of a request.
    pub(super) fn chosen_rule(&self) -> Result<Option<NameOrFile>> {
        Ok(match self.fields.get("rules") {
            None | Some(STANDARD_RULE) => None,
            Some(OWN) => Some(NameOrFile::File(own_rule(&self.fields)?)),
            Some(name) => Some(NameOrFile::Name(name.to_owned())),
        })
    }

    /// The rule whose statistics get controls. While it has a fault, that is the standard one.
    pub(super) fn rule_in_use(&self) -> Rule {
        let rule = match self.chosen_rule() {
            Ok(Some(NameOrFile::File(file))) => file.decode().and_then(|it| parse_rule(&it)).ok(),
            Ok(Some(NameOrFile::Name(name))) => self.content.rule(&name).ok(),
            _ => None,
        };
        rule.unwrap_or_else(Rule::standard)
    }

    /// What was given for the table that a rule leaves empty.
    pub(super) fn lookup_tables(&self) -> Result<Vec<InputFile>> {
        Ok(self.file("lookup", "csv")?.into_iter().collect())
    }
}

/// A rule's file as it was typed, or one around a bare formula.
fn own_rule(fields: &Fields) -> Result<InputFile> {
    const NAME: &str = "formula.toml";
    let lacking = || Error::invalid("write one, such as hp_lost = power * 2").in_request("formula");
    let typed = fields.get("formula").and(fields.raw("formula")).ok_or_else(lacking)?;
    let has_the_key = |line: &str| {
        line.split_once('=').is_some_and(|(key, _)| key.trim().eq_ignore_ascii_case("formula"))
    };
    if typed.trim_start().starts_with('{') || typed.lines().any(has_the_key) {
        return Ok(InputFile::new(NAME, typed));
    }
    if SECTIONS.iter().any(|(.., key)| fields.names(key).len() > MOST_STATISTICS) {
        let limit =
            format!("name up to {MOST_STATISTICS} statistics in a box, or paste a rule file");
        return Err(Error::invalid(limit).in_request("formula"));
    }
    let file = InputFile::new(NAME, file_around(typed, fields));
    // The visitor has never seen that file, so a fault is placed in what they typed.
    let in_the_box = |mut problem: Problem| {
        let line = problem.line.take().filter(|_| problem.excerpt.is_some());
        if let Some(line) = line.map(|line| line.saturating_sub(1)) {
            problem.message = format!("line {line}: {}", problem.message);
        }
        problem.file = None;
        problem
    };
    match parse_rule(&file.decode()?) {
        Ok(_) => Ok(file),
        Err(error) => {
            let problems = error.into_problems().into_iter().map(in_the_box);
            Err(Error::Invalid(problems.collect()).in_request("formula"))
        }
    }
}

/// The formula starts on the second line. It may use the standard statistics, and those of the form.
fn file_around(formula: &str, fields: &Fields) -> String {
    let mut file = format!("formula = '''\n{formula}\n'''\n");
    let standard = Rule::standard();
    let own = SECTIONS.map(|(.., key)| fields.names(key));
    let is_own = |name: &str| own.iter().flatten().any(|own| own.eq_ignore_ascii_case(name));
    for ((section, slot, _), own) in SECTIONS.into_iter().zip(&own) {
        file += &format!("[{section}]\n");
        for statistic in standard.statistics(slot).filter(|it| !is_own(&it.name)) {
            let default = match (statistic.kind, statistic.min) {
                (StatKind::Flag, _) => "false".to_owned(),
                (_, Some(min)) => format!("{{ default = 0, min = {min} }}"),
                (_, None) => "0".to_owned(),
            };
            file += &format!("{} = {default}\n", statistic.name);
        }
        file.extend(own.iter().map(|name| format!("{} = 0\n", Key::new(name))));
    }
    file
}

impl Fields {
    /// The factors `crit` and `magic-crit`.
    pub(super) fn crit_controls(&self) -> Markup {
        let controls = html! {
            (self.figure("crit", "Fixed critical", "drawn"))
            (self.figure("magic-crit", "Magic critical", "the same"))
        };
        self.folded("Fix the critical factor, in percent", &["crit", "magic-crit"], controls)
    }

    pub(super) fn target_control(&self, key: &str) -> Markup {
        const TARGETS: &[(&str, &str)] = &[
            ("", "As the rule has it"),
            ("player", "A player"),
            ("npc", "An NPC"),
            ("pvp", "A player, by another"),
        ];
        self.select(key, "Who is hit", &options(TARGETS))
    }

    pub(super) fn fractions_control(&self) -> Markup {
        self.tick("fractions", "Exact fractions")
    }
}
