//! `character`.

use std::path::{Path, PathBuf};

use clap::{ArgGroup, Args, Subcommand};
use oddsmith_adapters::files::{CharacterFile, InputFile};
use oddsmith_adapters::workbench::{self, Scores};
use oddsmith_application::{Problem, Result};

use super::ask::{answer, ask, show};
use crate::options::Common;
use crate::output::Verdict;

/// Build a character, show its sheet, level it up, or write its round as a script
#[derive(Subcommand)]
#[command(after_help = "\
Example:
  oddsmith character build Scout --species elf --class rogue --roll --out scout.toml")]
pub enum Character {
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
        /// The class that gains the levels, which may be a new one [default: the first]
        #[arg(long)]
        class: Option<String>,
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
        /// Take back a choice of any kind, an ability's increases, or a further class
        #[arg(long, value_name = "NAMES", value_delimiter = ',')]
        remove: Vec<String>,
        #[command(flatten)]
        picks: Picks,
    },
    /// Write a character's round as a script's function, to start an encounter from
    #[command(
        after_help = "Example:\n  oddsmith character script scout.toml --use sneak-attack --out scout.odds"
    )]
    Script {
        /// The character's file
        file: PathBuf,
        /// The weapon or `unarmed`, unless just one is carried; repeat it for later attacks
        #[arg(long)]
        weapon: Vec<String>,
        /// Hold a versatile weapon in both hands
        #[arg(long)]
        two_handed: bool,
        /// Switch on features: rage, sneak-attack, divine-smite=2, off-hand
        #[arg(long = "use", value_name = "SWITCHES", value_delimiter = ',')]
        uses: Vec<String>,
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
    /// See `content list classes`; several with their levels, as in fighter=5,rogue=3
    #[arg(long)]
    class: String,
    /// See `content list backgrounds`
    #[arg(long)]
    background: Option<String>,
    /// The level [default: 1]
    #[arg(long, value_name = "N")]
    level: Option<u32>,
    /// Six scores, before any increase
    #[arg(long, group = "method")]
    scores: Option<String>,
    /// Six scores, paid for with points
    #[arg(long, value_name = "SCORES", group = "method")]
    point_buy: Option<String>,
    /// The standard array: its six scores in any order, or the abilities from best to worst
    #[arg(long, value_name = "ORDER", group = "method")]
    #[arg(num_args = 0..=1, default_missing_value = "")]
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
    /// Take a subclass; see `content list subclasses`
    #[arg(long, value_name = "NAME", value_delimiter = ',', alias = "subclasses")]
    subclass: Vec<String>,
    /// Take a feat in the place of a level's increase; see `content list feats`
    #[arg(long, value_name = "NAME", value_delimiter = ',', alias = "feats")]
    feat: Vec<String>,
}

impl Character {
    pub fn run(self, common: &Common) -> Result<Verdict> {
        match self {
            Self::Build(build) => ask_and_save(common, build.request(), out_file(common)?),
            Self::Show { file } => {
                let mut request = workbench::Character::default();
                request.file = Some(common.input(&file)?);
                ask(common, &request)
            }
            Self::LevelUp { file, to, class, picks } => {
                let mut request = picks.request();
                request.level_up = true;
                request.level = to;
                request.level_up_in = class;
                change(common, request, &file)
            }
            Self::Choose { file, remove, picks } => {
                let mut request = picks.request();
                request.remove = remove;
                change(common, request, &file)
            }
            Self::Script { file, weapon, two_handed, uses } => {
                let mut request = workbench::RoundScript::new(common.input(&file)?);
                request.weapons = weapon;
                request.two_handed = two_handed;
                request.uses = uses;
                write_script(common, &request)
            }
        }
    }
}

impl Build {
    fn request(self) -> workbench::Character {
        let given = self.scores.map(Scores::Given);
        let bought = self.point_buy.map(Scores::PointBuy);
        let arranged = self.standard_array.map(Scores::StandardArray);
        let mut request = self.picks.request();
        request.name = Some(self.name);
        request.species = Some(self.species);
        request.class = Some(self.class);
        request.background = self.background;
        request.level = self.level;
        request.scores = given.or(bought).or(arranged).or(self.roll.then_some(Scores::Rolled));
        request.seed = self.seed;
        request
    }
}

impl Picks {
    fn request(self) -> workbench::Character {
        let mut request = workbench::Character::default();
        request.increases = self.increase;
        request.skills = self.skill;
        request.expertise = self.expertise;
        request.options = self.option;
        request.equipment = self.equip;
        request.subclasses = self.subclass;
        request.feats = self.feat;
        request
    }
}

/// An `.odds` file gets the script itself, and any other the report.
fn write_script(common: &Common, request: &workbench::RoundScript) -> Result<Verdict> {
    let is_script =
        |path: &&Path| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("odds"));
    let Some(path) = common.out.as_deref().filter(is_script) else { return ask(common, request) };
    let answer = answer(common, &common.open_content()?, request)?;
    if let Some(file) = answer.file() {
        common.save(path, file.bytes())?;
    }
    show(&common.output_without_file(), &answer)
}

/// The character's file that `--out` names.
fn out_file(common: &Common) -> Result<Option<&Path>> {
    match common.out.as_deref() {
        Some(path) if !CharacterFile::fits(path) => {
            let problem = Problem::new("a character is saved as .toml or .json");
            Err(problem.in_file(&path.display().to_string(), None).into())
        }
        path => Ok(path),
    }
}

/// Changes the character in `file`, and saves it there unless `--out` names another.
fn change(common: &Common, mut request: workbench::Character, file: &Path) -> Result<Verdict> {
    let target = out_file(common)?.unwrap_or(file);
    request.file = Some(InputFile::read(file)?.with_encoding(common.encoding));
    ask_and_save(common, request, Some(target))
}

fn ask_and_save(
    common: &Common,
    mut request: workbench::Character,
    target: Option<&Path>,
) -> Result<Verdict> {
    request.save_as = target.map(|path| path.display().to_string());
    let answer = answer(common, &common.open_content()?, &request)?;
    if let (Some(path), Some(file)) = (target, answer.file()) {
        common.save(path, file.bytes())?;
    }
    // Here `--out` names the character's file, so the report is only printed.
    show(&common.output_without_file(), &answer)
}
