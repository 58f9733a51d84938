//! `character`.

use std::path::{Path, PathBuf};

use clap::{ArgGroup, Args, Subcommand};
use oddsmith_adapters::files::{CharacterFile, TextFile};
use oddsmith_adapters::{SeededChance, arguments, report};
use oddsmith_application::character::{self, Choices, Compendium, Profile};
use oddsmith_application::{Error, Problem, Problems, Result};
use oddsmith_domain::character::Method;

use crate::options::Common;
use crate::output::{self, Output, Verdict};

/// Build a character, show its sheet, or level it up
#[derive(Subcommand)]
#[command(
    after_help = "Example:\n  oddsmith character build Scout --species elf --class rogue --roll --out scout.toml"
)]
pub enum Command {
    Build(Box<Build>),
    /// Show a character's sheet, with the origin of each number
    #[command(after_help = "Example:\n  oddsmith character show scout.toml")]
    Show {
        /// The character's file
        file: PathBuf,
    },
    /// Raise a character's level, and save the file
    #[command(
        after_help = "Example:\n  oddsmith character level-up scout.toml --increase dexterity=2"
    )]
    LevelUp {
        /// The character's file, which changes unless --out names another
        file: PathBuf,
        /// The new level, if it is not the next
        #[arg(long, value_name = "N")]
        to: Option<u32>,
        #[command(flatten)]
        picks: Picks,
    },
    /// Make choices that are open, or take some back, and save the file
    #[command(
        after_help = "Example:\n  oddsmith character choose scout.toml --remove dagger --equip rapier"
    )]
    Choose {
        /// The character's file, which changes unless --out names another
        file: PathBuf,
        /// Take back a skill, an option, equipment, or an ability's increases
        #[arg(long, value_name = "NAMES", value_delimiter = ',')]
        remove: Vec<String>,
        #[command(flatten)]
        picks: Picks,
    },
}

/// Make a character, and save it with --out FILE.toml or FILE.json
#[derive(Args)]
#[command(group = ArgGroup::new("method").required(true), after_help = "\
Scores are in the order Strength, Dexterity, Constitution, Intelligence, Wisdom, Charisma.

Examples:
  oddsmith character build Guard --species hill-dwarf --class fighter --scores 15,12,14,8,13,10
  oddsmith character build Scout --species elf --class rogue --roll --skill stealth --out scout.toml")]
pub struct Build {
    /// The character's name
    name: String,
    /// See `content list species`
    #[arg(long)]
    species: String,
    /// See `content list classes`
    #[arg(long)]
    class: String,
    /// See `content list backgrounds`
    #[arg(long)]
    background: Option<String>,
    /// The level
    #[arg(long, value_name = "N", default_value_t = 1)]
    level: u32,
    /// Six scores, before any increase
    #[arg(long, group = "method")]
    scores: Option<String>,
    /// Six scores, paid for with points
    #[arg(long, value_name = "SCORES", group = "method")]
    point_buy: Option<String>,
    /// The standard array: its six scores in any order, or the abilities from best to worst
    #[arg(long, value_name = "ORDER", group = "method", num_args = 0..=1, default_missing_value = "")]
    standard_array: Option<String>,
    /// Roll each score in order
    #[arg(long, group = "method")]
    roll: bool,
    /// Replay rolled scores
    #[arg(long, value_name = "N", requires = "roll")]
    seed: Option<u64>,
    #[command(flatten)]
    picks: Picks,
}

#[derive(Args)]
#[command(next_help_heading = "Choices (each repeatable, or with commas)")]
pub struct Picks {
    /// Raise an ability by 1, or by more as in dexterity=2
    #[arg(long, value_name = "ABILITY", value_delimiter = ',', alias = "increases")]
    increase: Vec<String>,
    /// Be proficient in a skill
    #[arg(long, value_delimiter = ',', alias = "skills")]
    skill: Vec<String>,
    /// Add the proficiency bonus twice to a skill
    #[arg(long, value_name = "SKILL", value_delimiter = ',')]
    expertise: Vec<String>,
    /// Take one feature among several, such as a fighting style
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    option: Vec<String>,
    /// Carry a weapon or gear, or wear armour; see `content list equipment`
    #[arg(long, value_name = "ITEM", value_delimiter = ',', alias = "equipment")]
    equip: Vec<String>,
}

impl Picks {
    fn add_to(self, choices: &mut Choices) -> Result<()> {
        let mut problems = Problems::default();
        let increases =
            self.increase.iter().filter_map(|text| problems.keep(arguments::increase(text)));
        choices.increases.extend(increases.flatten());
        choices.skills.extend(self.skill);
        choices.expertise.extend(self.expertise);
        choices.options.extend(self.option);
        choices.equipment.extend(self.equip);
        problems.check()
    }
}

/// The game's options and the character in `file`.
pub fn open(common: &Common, file: &Path) -> Result<(Compendium, Profile)> {
    let file = CharacterFile::parse(TextFile::read(file)?)?;
    let compendium = common.with_content(|content| content.compendium())?;
    let profile = file.profile(&compendium)?;
    Ok((compendium, profile))
}

impl Command {
    pub fn run(self, common: &Common) -> Result<Verdict> {
        match self {
            Self::Build(build) => build.run(common),
            Self::Show { file } => {
                let output = common.output(&[])?;
                output.spare([&file])?;
                output.show(report::character(&open(common, &file)?.1))
            }
            Self::LevelUp { file, to, picks } => change(common, &file, |_, choices| {
                let level = choices.level;
                choices.level = to.unwrap_or(level + 1);
                if choices.level <= level {
                    return Err(Error::invalid(format!(
                        "{} is already level {level}",
                        choices.name
                    )));
                }
                picks.add_to(choices)
            }),
            Self::Choose { file, remove, picks } => change(common, &file, |compendium, choices| {
                remove.iter().try_for_each(|name| choices.take_back(compendium, name))?;
                picks.add_to(choices)
            }),
        }
    }
}

impl Build {
    fn run(self, common: &Common) -> Result<Verdict> {
        let target = target(common)?;
        let compendium = common.with_content(|content| content.compendium())?;
        let mut chance = SeededChance::from_seed_or_system(self.seed)?;
        let (method, scores) = match (&self.scores, &self.point_buy, &self.standard_array) {
            (Some(text), ..) => (Method::Given, arguments::scores(text)),
            (_, Some(text), _) => (Method::PointBuy, arguments::scores(text)),
            (.., Some(text)) => {
                (Method::StandardArray, arguments::standard_array(text, &compendium.creation))
            }
            _ => (Method::Rolled, character::roll_scores(&compendium, &mut chance)),
        };
        let mut choices = Choices::new(&self.name, &self.species, &self.class, scores?);
        (choices.background, choices.level, choices.method) = (self.background, self.level, method);
        self.picks.add_to(&mut choices)?;
        let profile = character::build_sheet(&compendium, &choices)?;
        let report = report::character(&profile);
        let report = if self.roll { report.with_seed(chance.seed()) } else { report };
        save_and_show(common, target, &profile, None, report)
    }
}

/// The character's file that `--out` names.
fn target(common: &Common) -> Result<Option<&Path>> {
    match common.out.as_deref() {
        Some(path) if !CharacterFile::fits(path) => {
            let problem = Problem::new("a character is saved as .toml or .json");
            Err(problem.in_file(&path.display().to_string(), None).into())
        }
        target => Ok(target),
    }
}

fn change(
    common: &Common,
    path: &Path,
    edit: impl FnOnce(&Compendium, &mut Choices) -> Result<()>,
) -> Result<Verdict> {
    let target = target(common)?.unwrap_or(path);
    let file = CharacterFile::parse(TextFile::read(path)?)?;
    let compendium = common.with_content(|content| content.compendium())?;
    let mut choices = file.choices().clone();
    edit(&compendium, &mut choices)?;
    let profile = character::build_sheet(&compendium, &choices)?;
    save_and_show(common, Some(target), &profile, Some(&file), report::character(&profile))
}

fn save_and_show(
    common: &Common,
    target: Option<&Path>,
    profile: &Profile,
    earlier: Option<&CharacterFile>,
    report: report::Report<'_>,
) -> Result<Verdict> {
    target.map(|path| CharacterFile::save(path, &profile.choices, earlier)).transpose()?;
    let verdict = Output::new(common.json, None, &[])?.show(report);
    output::tell("wrote", target.map(|path| Problem::new(path.display())).as_slice());
    verdict
}
