//! `attack` and `duel`.

use std::path::{Path, PathBuf};

use clap::Args;
use oddsmith_adapters::content::{self, Armory};
use oddsmith_adapters::files::TextFile;
use oddsmith_adapters::report;
use oddsmith_application::Result;
use oddsmith_application::combat::{self, AttackRequest, Crits, Fighter};
use oddsmith_domain::damage::{Rule, Slot};

use crate::options::{Common, Mode, is_path};
use crate::output::Verdict;
use crate::{character, progress};

/// The damage rule, and the factors of it that are fixed.
#[derive(Args)]
pub struct Rules {
    /// A damage rule: one of `content list rules`, or a formula's file
    #[arg(long, value_name = "NAME|FILE", alias = "rule")]
    rules: Option<PathBuf>,
    /// Fix the critical factor, in percent, instead of drawing it
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    crit: Option<i64>,
    /// Fix the critical factor of magic damage, over --crit
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    magic_crit: Option<i64>,
}

impl Rules {
    pub fn rule(named: Option<&Path>, common: &Common) -> Result<Rule> {
        match named {
            Some(path) if is_path(path) => {
                common.spare(path)?;
                content::parse_rule(&TextFile::read(path)?)
            }
            Some(name) => common.with_content(|content| content.rule(&name.to_string_lossy())),
            None => Ok(Rule::standard()),
        }
    }

    pub fn armory(&self, common: &Common) -> Result<Armory> {
        let rule = Self::rule(self.rules.as_deref(), common)?;
        common.with_content(|content| content.armory(rule))
    }

    pub fn crits(&self) -> Crits {
        Crits::new(self.crit, self.magic_crit)
    }
}

/// Who attacks whom.
#[derive(Args)]
pub struct Matchup {
    /// A weapon's name, or statistics such as power=100,magic_power=20,piercing
    weapon: String,
    /// An armor's name, or statistics such as resistance=70,magic_resistance=20,reinforced
    armor: Option<String>,
    /// A shield's name, or protection=10
    #[arg(long)]
    shield: Option<String>,
    /// A rune's name, or magic_resistance=20 (repeatable)
    #[arg(long)]
    rune: Vec<String>,
    /// The defender takes no damage
    #[arg(long)]
    invulnerable: bool,
    /// The defender's hit points
    #[arg(long, value_name = "N")]
    hp: Option<u64>,
    /// The attacker's flat bonus to physical power
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    power_bonus: Option<i64>,
    /// The attacker's flat bonus to magic power
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    magic_bonus: Option<i64>,
    /// The attacker's own statistics under a formula, such as level=12
    #[arg(long, value_name = "STATS")]
    attacker: Option<String>,
    /// Add this character's Strength to physical power, and casting ability to magic power
    #[arg(long, value_name = "FILE")]
    character: Option<PathBuf>,
    #[command(flatten)]
    pub rules: Rules,
}

impl Matchup {
    pub fn request(&self, armory: &Armory, common: &Common) -> Result<AttackRequest> {
        let mut request = armory.attack(
            &self.weapon,
            self.armor.as_deref(),
            self.shield.as_deref(),
            &self.rune,
            self.hp,
        )?;
        let own =
            self.attacker.as_deref().map(|stats| armory.item(Slot::Attacker, stats)).transpose()?;
        let bonuses = [("power_bonus", self.power_bonus), ("magic_bonus", self.magic_bonus)];
        let given = bonuses.into_iter().filter_map(|(name, bonus)| Some((name, bonus?)));
        request.offense.bonuses = given
            .fold(own.map(|own| own.stats).unwrap_or_default(), |stats, (name, bonus)| {
                stats.with(name, bonus)
            });
        (request.defense.invulnerable, request.crits) = (self.invulnerable, self.rules.crits());
        if let Some(file) = &self.character {
            common.spare(file)?;
            character::open(common, file)?.1.lend_to(&mut request, armory.rule())?;
        }
        Ok(request)
    }

    /// The two arguments as fighters.
    pub fn fighters(&self, armory: &Armory) -> Result<[Fighter; 2]> {
        armory.fighters([&self.weapon, self.armor.as_deref().unwrap_or_default()])
    }
}

/// Roll one attack step by step, or solve its damage and hits to kill
#[derive(Args)]
#[command(after_help = "\
Examples:
  oddsmith attack crossbow knight-armor
  oddsmith attack power=100,piercing resistance=70,reinforced --odds --hp 300
  oddsmith attack power=40 defense=30 --rules terraria")]
pub struct Attack {
    #[command(flatten)]
    matchup: Matchup,
    #[command(flatten)]
    mode: Mode,
}

impl Attack {
    pub fn run(self, common: &Common) -> Result<Verdict> {
        let output = common.output(self.mode.formats())?;
        let armory = self.matchup.rules.armory(common)?;
        let request = self.matchup.request(&armory, common)?;
        if self.mode.solves() {
            let solve = || combat::solve_attack(armory.rule(), &request, &self.mode.solver());
            return output.show(report::attack_odds(&request, &progress::solving(solve)?));
        }
        let mut chance = self.mode.chance()?;
        let roll = combat::roll_attack(armory.rule(), &request, &mut chance)?;
        output.show(report::attack_roll(&request, &roll).with_seed(chance.seed()))
    }
}

/// Play a fight turn by turn, or solve who wins
#[derive(Args)]
#[command(after_help = "\
Examples:
  oddsmith duel archer guard
  oddsmith duel knight,hp=200 hp=300,weapon=halberd,resistance=40 --odds")]
pub struct Duel {
    /// Who strikes first: a fighter's name, or gear such as hp=100,weapon=halberd,armor=chainmail
    first: String,
    /// Who strikes second
    second: String,
    #[command(flatten)]
    rules: Rules,
    #[command(flatten)]
    mode: Mode,
}

impl Duel {
    pub fn run(self, common: &Common) -> Result<Verdict> {
        let output = common.output(self.mode.formats())?;
        let armory = self.rules.armory(common)?;
        let (fighters, crits, solver) =
            (armory.fighters([&self.first, &self.second])?, self.rules.crits(), self.mode.solver());
        if self.mode.solves() {
            let solve = || combat::solve_duel(armory.rule(), &fighters, crits, &solver);
            return output.show(report::duel_odds(&fighters, &progress::solving(solve)?));
        }
        let mut chance = self.mode.chance()?;
        let record = combat::play_duel(armory.rule(), &fighters, crits, &solver, &mut chance)?;
        output.show(report::duel_record(&fighters, &record).with_seed(chance.seed()))
    }
}
