//! `check`.

use std::path::PathBuf;

use clap::{ArgGroup, Args};
use oddsmith_adapters::workbench::{self, Subject};
use oddsmith_application::Result;

use super::ask::ask;
use super::flags::{D20, Defenses};
use super::sweep::Sweeping;
use crate::options::{Common, Mode};
use crate::output::Verdict;

/// Roll a d20 check or a saving throw, or solve its chance
#[derive(Args)]
#[command(group = ArgGroup::new("difficulty").args(["dc", "vary"]).multiple(true))]
#[command(group = ArgGroup::new("harm").args(["damage", "vary"]).multiple(true))]
#[command(group = ArgGroup::new("subject").requires("character"), after_help = "\
Examples:
  oddsmith check --dc 15 --mod dexterity=3 --mod bless=1d4 --advantage help
  oddsmith check --character scout.toml --skill stealth --odds
  oddsmith check --dc 15 --mod 2 --damage 8d6 --half-on-success --odds
  oddsmith check --vary dc=5..30:5 --vary mod=-1..10 --odds")]
pub struct Check {
    /// The total to reach: a number, or a tier such as medium. Without it, every tier is shown
    #[arg(long, allow_negative_numbers = true)]
    dc: Option<String>,
    #[command(flatten)]
    d20: D20,
    /// Take the modifiers from this character's sheet
    #[arg(long, value_name = "FILE", requires = "subject")]
    character: Option<PathBuf>,
    /// The character's skill
    #[arg(long, group = "subject")]
    skill: Option<String>,
    /// The character's saving throw
    #[arg(long, value_name = "ABILITY", group = "subject")]
    save: Option<String>,
    /// The character's ability, with no skill
    #[arg(long, group = "subject")]
    ability: Option<String>,
    /// The character's initiative
    #[arg(long, group = "subject")]
    initiative: bool,
    /// Switch on features of the character: rage, danger-sense
    #[arg(long = "use", value_name = "SWITCHES", value_delimiter = ',', requires = "character")]
    uses: Vec<String>,
    /// The damage that a failure costs, with any type as in '8d6 fire' (repeatable)
    #[arg(long, value_name = "DICE", requires = "difficulty", allow_hyphen_values = true)]
    damage: Vec<String>,
    /// A success still costs half the damage, rounded down
    #[arg(long, requires = "harm")]
    half_on_success: bool,
    #[command(flatten)]
    defenses: Defenses,
    #[command(flatten)]
    mode: Mode,
    #[command(flatten)]
    sweeping: Sweeping,
}

impl Check {
    pub fn run(self, common: &Common) -> Result<Verdict> {
        let mut request = workbench::Check::default();
        request.subject = self.subject();
        request.character = common.optional_input(self.character.as_deref())?;
        request.dc = self.dc;
        request.modifiers = self.d20.modifiers;
        request.advantages = self.d20.advantage;
        request.disadvantages = self.d20.disadvantage;
        request.damage = self.damage;
        request.half_on_success = self.half_on_success;
        request.uses = self.uses;
        request.resists = self.defenses.resists;
        request.vulnerable = self.defenses.vulnerable;
        request.immune = self.defenses.immune;
        request.mode = self.mode.chosen();
        request.seed = self.mode.seed;
        ask(common, &*self.sweeping.question(request, common)?)
    }

    fn subject(&self) -> Option<Subject> {
        let skill = self.skill.clone().map(Subject::Skill);
        let save = self.save.clone().map(Subject::Save);
        let ability = self.ability.clone().map(Subject::Ability);
        skill.or(save).or(ability).or(self.initiative.then_some(Subject::Initiative))
    }
}
