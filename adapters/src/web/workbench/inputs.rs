//! Controls that several pages share, each beside the function that reads it.

use maud::{Markup, html};
use oddsmith_application::{Error, Result};

use super::tool::Tool;
use crate::content::{Kind, STANDARD_RULE};
use crate::files::InputFile;
use crate::web::controls::{Options, entries, options};
use crate::web::fields::Fields;
use crate::workbench::NameOrFile;

/// Dice are checked as they are read, which no budget counts.
const MOST_ITEMS: usize = 30;

const EXAMPLE_FORMULA: &str = "\
formula = \"hp_lost = power + 1d6 - armor\"
[weapon]
power = 0
[armor]
armor = 0";
const EXAMPLE_TABLE: &str = ",Fire,Water\nFire,1,0.5\nWater,2,1";

impl Tool<'_> {
    /// Free text, with the content's entries of one kind as suggestions.
    pub(super) fn entry_control(&self, key: &str, label: &str, kind: Kind) -> Result<Markup> {
        Ok(self.fields.suggest(key, label, &entries(&self.content.entries(kind)?)))
    }

    /// What [`Fields::rule`] reads.
    pub(super) fn rule_controls(&self) -> Result<Markup> {
        let formulas = entries(&self.content.rules()?);
        let mut rules: Options = options(&[("", "Standard")]);
        rules.extend(formulas.into_iter().filter(|(id, _)| id != STANDARD_RULE));
        let formula = self.fields.area(
            "formula",
            "A rule file's text, in place of the rule above",
            7,
            EXAMPLE_FORMULA,
        );
        let table = self.fields.area("lookup", "A lookup table", 4, EXAMPLE_TABLE);
        Ok(html! {
            (self.fields.select("rules", "Damage rule", &rules))
            (self.fields.folded("Your own formula", &["formula", "lookup"], html! { (formula) (table) }))
        })
    }
}

impl Fields {
    pub(super) fn rule(&self) -> Option<NameOrFile> {
        match self.get("formula") {
            Some(text) => Some(NameOrFile::File(InputFile::new("formula.toml", text))),
            None => self.owned("rules").map(NameOrFile::Name),
        }
    }

    /// What was pasted for the table that a rule leaves empty.
    pub(super) fn lookup_tables(&self) -> Vec<InputFile> {
        // Trimming would lose the blank corner of a table that has tabs.
        self.get("lookup")
            .and(self.raw("lookup"))
            .map(|text| InputFile::new("lookup.csv", text))
            .into_iter()
            .collect()
    }

    /// The factors `crit` and `magic-crit`.
    pub(super) fn crit_controls(&self) -> Markup {
        html! {
            (self.figure("crit", "Fixed critical", ""))
            (self.figure("magic-crit", "Magic critical", ""))
        }
    }

    /// The lists `mod`, `advantage` and `disadvantage`.
    pub(super) fn d20_controls(&self) -> Markup {
        html! {
            (self.input("mod", "Modifiers (; between)", "bless=1d4"))
            (self.input("advantage", "Advantage from", "help"))
            (self.input("disadvantage", "Disadvantage from", "darkness"))
        }
    }

    /// A form that opens the page at `path` anew for a character, so that the modifiers of its
    /// example are not added to theirs. It keeps the `kept` fields.
    pub(super) fn character_form(&self, path: &str, kept: &[&str], controls: Markup) -> Markup {
        html! {
            details {
                summary { "Start from a character's file" }
                form action=(path) {
                    (self.hidden(kept)) (self.character_control()) (controls)
                    button.quiet { "Use this character" }
                }
            }
        }
    }

    /// What [`Self::character`] reads.
    pub(super) fn character_control(&self) -> Markup {
        self.area("character", "A character's file", 5, "Paste it from the Character page")
    }

    pub(super) fn character(&self) -> Option<InputFile> {
        self.pasted("character", "toml")
    }

    pub(super) fn switches_control(&self) -> Markup {
        self.input("use", "Switches", "rage, divine-smite=2")
    }

    pub(super) fn defenses_controls(&self) -> Markup {
        html! {
            (self.input("resists", "Resists", "fire, cold"))
            (self.input("vulnerable", "Vulnerable to", ""))
            (self.input("immune", "Immune to", ""))
        }
    }

    /// The names in a field, with commas or semicolons between.
    pub(super) fn names(&self, key: &str) -> Vec<String> {
        self.list(key, &[',', ';'])
    }

    pub(super) fn fractions_control(&self) -> Markup {
        self.tick("fractions", "Exact fractions")
    }

    /// The items of a field, with semicolons between, as an item may hold commas.
    pub(super) fn items(&self, key: &str) -> Result<Vec<String>> {
        let items = self.list(key, &[';']);
        if items.len() > MOST_ITEMS {
            return Err(Error::TooLarge(format!("a page takes {MOST_ITEMS} items in a list")));
        }
        Ok(items)
    }

    /// The text of a box, as a file that has this extension unless it is JSON.
    pub(super) fn pasted(&self, key: &str, extension: &str) -> Option<InputFile> {
        let trimmed = self.get(key)?;
        // TOML may start with a bracket too, but a table's header does not.
        let is_json = trimmed.starts_with('{') || (extension == "csv" && trimmed.starts_with('['));
        let name = format!("{key}.{}", if is_json { "json" } else { extension });
        // Untrimmed, so that the lines of messages are those of the box.
        Some(InputFile::new(&name, self.raw(key)?))
    }
}
