//! `check` and `strike`.

use std::path::PathBuf;

use clap::{ArgGroup, Args};
use oddsmith_adapters::{arguments, report};
use oddsmith_application::character::{Subject, find_ability};
use oddsmith_application::tabletop::{self, CheckRequest, StrikeRequest};
use oddsmith_application::{Problems, Result};
use oddsmith_domain::check::{self, Modifier, SavingThrow};

use crate::options::{Common, Mode};
use crate::output::{Output, Verdict};
use crate::{character, progress};

/// What goes into a d20 roll.
#[derive(Args)]
pub struct D20 {
    /// Add a number or dice, with its origin: dexterity=3, bless=1d4 (repeatable)
    #[arg(long = "mod", value_name = "ORIGIN=AMOUNT", allow_hyphen_values = true)]
    modifiers: Vec<String>,
    /// Roll two dice and keep the higher (repeatable)
    #[arg(long, value_name = "SOURCE", num_args = 0..=1, default_missing_value = "")]
    advantage: Vec<String>,
    /// Roll two dice and keep the lower; any advantage cancels it (repeatable)
    #[arg(long, value_name = "SOURCE", num_args = 0..=1, default_missing_value = "")]
    disadvantage: Vec<String>,
}

impl D20 {
    fn add_to(&self, check: check::Check) -> Result<check::Check> {
        arguments::check(check, &self.modifiers, &self.advantage, &self.disadvantage)
    }
}

/// Reads the dice of one flag, each of which may name its origin.
fn amounts(flag: &str, texts: &[String], problems: &mut Problems) -> Vec<Modifier> {
    let read = |text: &String| {
        arguments::modifier(text, &flag.replace('-', " "))
            .map_err(|error| error.in_field(&format!("--{flag}")))
    };
    texts.iter().filter_map(|text| problems.keep(read(text))).collect()
}

/// Roll a d20 check or a saving throw, or solve its chance
#[derive(Args)]
#[command(group = ArgGroup::new("subject").requires("character"), after_help = "\
Examples:
  oddsmith check --dc 15 --mod dexterity=3 --mod bless=1d4 --advantage help
  oddsmith check --character scout.toml --skill stealth --odds
  oddsmith check --dc 15 --mod 2 --damage 8d6 --half-on-success --odds")]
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
    /// The damage that a failure costs (repeatable)
    #[arg(long, value_name = "DICE", requires = "dc", allow_hyphen_values = true)]
    damage: Vec<String>,
    /// A success still costs half the damage, rounded down
    #[arg(long, requires = "damage")]
    half_on_success: bool,
    #[command(flatten)]
    mode: Mode,
}

impl Check {
    pub fn run(self, common: &Common) -> Result<Verdict> {
        let output = common.output(self.mode.formats())?;
        output.spare(&self.character)?;
        let difficulties = common.with_content(|content| content.difficulties())?;
        let (title, check) = self.own_check(common)?;
        let mut problems = Problems::default();
        let dc =
            problems.keep(self.dc.as_deref().map(|dc| difficulties.dc(dc)).transpose()).flatten();
        let check = problems.keep(self.d20.add_to(check)).unwrap_or_default();
        let damage = amounts("damage", &self.damage, &mut problems);
        problems.check()?;
        let mut request = CheckRequest::new(check, difficulties.scale().clone());
        (request.title, request.dc) = (title, dc);
        if let Some(dc) = dc.filter(|_| !damage.is_empty()) {
            return self.saving_throw(
                &request,
                SavingThrow::new(request.check.clone(), dc, damage),
                &output,
            );
        }
        let solve = || progress::solving(|| tabletop::solve_check(&request, &self.mode.solver()));
        if self.mode.solves() {
            return output.show(report::check_odds(&request, &solve()?));
        }
        let mut chance = self.mode.chance()?;
        let roll = tabletop::roll_check(&request, &mut chance)?;
        let tiers = (dc.is_none() && !self.initiative).then(solve).transpose()?;
        output.show(report::check_roll(&request, &roll, tiers.as_ref()).with_seed(chance.seed()))
    }

    /// The title and the check before any `--mod`.
    fn own_check(&self, common: &Common) -> Result<(String, check::Check)> {
        let Some(file) = &self.character else {
            let title = if self.damage.is_empty() { "Check" } else { "Saving throw" };
            return Ok((title.to_owned(), check::Check::default()));
        };
        let subject = match (&self.skill, &self.save, &self.ability) {
            (Some(skill), ..) => Subject::Skill(skill),
            (_, Some(save), _) => Subject::Save(find_ability(save)?),
            (.., Some(ability)) => Subject::Ability(find_ability(ability)?),
            _ => Subject::Initiative,
        };
        let (compendium, profile) = character::open(common, file)?;
        profile.check(&compendium, subject)
    }

    fn saving_throw(
        &self,
        request: &CheckRequest,
        mut save: SavingThrow,
        output: &Output,
    ) -> Result<Verdict> {
        save.half_on_success = self.half_on_success;
        if self.mode.solves() {
            let solved = progress::solving(|| tabletop::solve_save(&save, &self.mode.solver()))?;
            return output.show(report::save_odds(request, &save, &solved));
        }
        let mut chance = self.mode.chance()?;
        let roll = tabletop::roll_save(&save, &mut chance)?;
        output.show(report::save_roll(request, &save, &roll).with_seed(chance.seed()))
    }
}

/// Roll a round of d20 attacks, or solve its damage
#[derive(Args)]
#[command(after_help = "\
A natural 1 misses. A natural 20 hits, and rolls the damage dice twice.

Examples:
  oddsmith strike --ac 15 --mod 5 --damage 1d8+3 --advantage --odds
  oddsmith strike --ac 15 --character scout.toml --weapon rapier --first-hit 3d6")]
pub struct Strike {
    /// The target's armour class
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    ac: i64,
    /// The damage of a hit, added to that of a character's weapon (repeatable)
    #[arg(
        long,
        value_name = "DICE",
        required_unless_present = "character",
        allow_hyphen_values = true
    )]
    damage: Vec<String>,
    /// The attacks of the round [default: 1, or the character's]
    #[arg(long, value_name = "N")]
    attacks: Option<u32>,
    /// The lowest face that is a critical hit [default: 20, or the character's]
    #[arg(long, value_name = "FACE")]
    critical_on: Option<u32>,
    /// More damage for the first hit of the round (repeatable)
    #[arg(long, value_name = "DICE")]
    first_hit: Vec<String>,
    /// More damage for a critical hit, rolled once (repeatable)
    #[arg(long, value_name = "DICE")]
    on_critical: Vec<String>,
    #[command(flatten)]
    d20: D20,
    /// Strike with this character's weapon
    #[arg(long, value_name = "FILE")]
    character: Option<PathBuf>,
    /// The weapon, unless the character carries just one
    #[arg(long, requires = "character")]
    weapon: Option<String>,
    /// Hold a versatile weapon in both hands
    #[arg(long, requires = "character")]
    two_handed: bool,
    #[command(flatten)]
    mode: Mode,
}

impl Strike {
    pub fn run(self, common: &Common) -> Result<Verdict> {
        let output = common.output(self.mode.formats())?;
        output.spare(&self.character)?;
        let request = self.request(common)?;
        if self.mode.solves() {
            let solved =
                progress::solving(|| tabletop::solve_strike(&request, &self.mode.solver()))?;
            return output.show(report::strike_odds(&request, &solved));
        }
        let mut chance = self.mode.chance()?;
        let round = tabletop::roll_strike(&request, &mut chance)?;
        output.show(report::strike_roll(&request, &round).with_seed(chance.seed()))
    }

    fn request(&self, common: &Common) -> Result<StrikeRequest> {
        let mut request =
            StrikeRequest::new(check::Strike::new(Default::default(), Vec::new()), self.ac);
        if let Some(file) = &self.character {
            let (compendium, profile) = character::open(common, file)?;
            (request.title, request.strike) =
                profile.strike(&compendium, self.weapon.as_deref(), self.two_handed)?;
        }
        let (mut strike, mut problems) = (request.strike, Problems::default());
        strike.check = problems.keep(self.d20.add_to(strike.check)).unwrap_or_default();
        strike.damage.extend(amounts("damage", &self.damage, &mut problems));
        strike.first_hit.extend(amounts("first-hit", &self.first_hit, &mut problems));
        strike.on_critical.extend(amounts("on-critical", &self.on_critical, &mut problems));
        problems.check()?;
        let attacks = self.attacks.unwrap_or(strike.attacks());
        let critical_on = self.critical_on.unwrap_or(strike.critical_on());
        request.strike = strike.with_attacks(attacks)?.with_critical_on(critical_on)?;
        Ok(request)
    }
}
