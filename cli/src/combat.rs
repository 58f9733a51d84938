//! `attack`, `duel` and `balance`.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use oddsmith_adapters::content::{Armory, TableOptions};
use oddsmith_adapters::files::TextFile;
use oddsmith_adapters::report::{self, Format, GridLayout};
use oddsmith_application::combat::{self, AttackRequest, BalanceRequest, Crits, Offense};
use oddsmith_application::{Problems, Result};
use oddsmith_domain::damage::{HitPoints, Rule, Slot, Stats};

use crate::options::{Common, Mode};
use crate::output::{self, Verdict};
use crate::{character, progress};

#[derive(Args)]
pub struct FixedCrits {
    /// Fix the critical factor, in percent, instead of drawing it
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    crit: Option<i64>,
    /// Fix the critical factor of magic damage, over --crit
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    magic_crit: Option<i64>,
}

impl FixedCrits {
    pub fn get(&self) -> Crits {
        Crits { all: self.crit, magic: self.magic_crit }
    }
}

pub fn armory(common: &Common) -> Result<Armory> {
    common.with_content(|content| content.armory(Rule::standard()))
}

/// Roll one attack step by step, or solve its damage and hits to kill
#[derive(Args)]
#[command(after_help = "\
Examples:
  oddsmith attack crossbow knight-armor
  oddsmith attack power=100,piercing resistance=70,reinforced --odds --hp 300")]
pub struct Attack {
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
    /// Add this character's Strength to physical power, and casting ability to magic power
    #[arg(long, value_name = "FILE")]
    character: Option<PathBuf>,
    #[command(flatten)]
    crits: FixedCrits,
    #[command(flatten)]
    mode: Mode,
}

impl Attack {
    pub fn run(self, common: &Common) -> Result<Verdict> {
        let output = common.output(self.mode.formats())?;
        let armory = armory(common)?;
        output.spare(&self.character)?;
        let mut request = self.request(&armory)?;
        if let Some(file) = &self.character {
            character::open(common, file)?.1.lend_to(&mut request);
        }
        if self.mode.solves() {
            let solve = || combat::solve_attack(armory.rule(), &request, &self.mode.solver());
            return output.show(&report::attack_odds(&request, &progress::solving(solve)?));
        }
        let mut chance = self.mode.chance()?;
        let roll = combat::roll_attack(armory.rule(), &request, &mut chance)?;
        output.show(&report::attack_roll(&request, &roll).with_seed(chance.seed()))
    }

    fn request(&self, armory: &Armory) -> Result<AttackRequest> {
        let mut problems = Problems::default();
        let weapon = problems.keep(armory.item(Slot::Weapon, &self.weapon));
        let defense = problems.keep(armory.defense(
            self.armor.as_deref(),
            self.shield.as_deref(),
            &self.rune,
        ));
        let hp = problems.keep(self.hp.map(HitPoints::new).transpose().map_err(Into::into));
        let (Some(weapon), Some(defense), Some(hp)) = (weapon, defense, hp) else {
            return Err(problems.take_error());
        };
        let mut request = AttackRequest::new(Offense::new(weapon), defense);
        let bonuses = [("power_bonus", self.power_bonus), ("magic_bonus", self.magic_bonus)];
        let given = bonuses.into_iter().filter_map(|(name, bonus)| Some((name, bonus?)));
        request.offense.bonuses =
            given.fold(Stats::new(), |stats, (name, bonus)| stats.with(name, bonus));
        request.defense.invulnerable = self.invulnerable;
        (request.hp, request.crits) = (hp, self.crits.get());
        Ok(request)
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
    crits: FixedCrits,
    #[command(flatten)]
    mode: Mode,
}

impl Duel {
    pub fn run(self, common: &Common) -> Result<Verdict> {
        let output = common.output(self.mode.formats())?;
        let armory = armory(common)?;
        let mut problems = Problems::default();
        let [Some(first), Some(second)] =
            [&self.first, &self.second].map(|text| problems.keep(armory.fighter(text)))
        else {
            return Err(problems.take_error());
        };
        let (fighters, crits, solver) = ([first, second], self.crits.get(), self.mode.solver());
        if self.mode.solves() {
            let solve = || combat::solve_duel(armory.rule(), &fighters, crits, &solver);
            return output.show(&report::duel_odds(&fighters, &progress::solving(solve)?));
        }
        let mut chance = self.mode.chance()?;
        let record = combat::play_duel(armory.rule(), &fighters, crits, &solver, &mut chance)?;
        output.show(&report::duel_record(&fighters, &record).with_seed(chance.seed()))
    }
}

/// Solve every weapon against every armor
#[derive(Args)]
#[command(after_help = "\
Examples:
  oddsmith balance --hp 300
  oddsmith balance --weapons swords.csv --column power=Damage --group-by Tier --out grid.csv")]
pub struct Balance {
    /// A table of weapons, in place of the content's
    #[arg(long, value_name = "FILE")]
    weapons: Option<PathBuf>,
    /// A table of armors, in place of the content's
    #[arg(long, value_name = "FILE", alias = "armours")]
    armors: Option<PathBuf>,
    /// The hit points of a target that has no `hp` of its own
    #[arg(long, value_name = "N", default_value_t = 100)]
    hp: u64,
    /// Read a statistic, `name` or `hp` from another column (repeatable)
    #[arg(long, value_name = "STAT=HEADER")]
    column: Vec<String>,
    /// Keep only matching rows; also != < <= > >= (repeatable)
    #[arg(long = "where", value_name = "COLUMN=VALUE")]
    filters: Vec<String>,
    /// Compare only within each value of this column
    #[arg(long, value_name = "COLUMN")]
    group_by: Option<String>,
    /// List the rows that cannot be used, and go on without them
    #[arg(long)]
    skip_bad_rows: bool,
    /// How many of the best and the worst to show
    #[arg(long, value_name = "N", default_value_t = 5)]
    top: u16,
    /// Write --out FILE.csv as weapons by armors, instead of a row for each pair
    #[arg(long, value_name = "FIGURE", requires = "out")]
    matrix: Option<Figure>,
    /// Accepted for symmetry: a balance is always solved
    #[arg(long, hide = true)]
    odds: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Figure {
    Hits,
    Damage,
}

impl Balance {
    pub fn run(self, common: &Common) -> Result<Verdict> {
        let output = common.output(&[Format::Csv])?;
        output.spare(self.weapons.iter().chain(&self.armors))?;
        let (rule, hp) = (Rule::standard(), HitPoints::new(self.hp)?);
        let mut problems = Problems::default();
        let mut options = TableOptions::default();
        options.weapons = self.weapons.and_then(|path| problems.keep(TextFile::read(&path)));
        options.armors = self.armors.and_then(|path| problems.keep(TextFile::read(&path)));
        problems.check()?;
        (options.columns, options.filters) = (self.column, self.filters);
        (options.group_by, options.skip_bad_rows) = (self.group_by, self.skip_bad_rows);

        let tables = common.with_content(|content| content.tables(&rule, &options))?;
        output::tell("skipped", &tables.skipped);
        output::tell("note", &tables.notes);
        let request = BalanceRequest::new(tables.weapons, tables.armors, hp);
        let grids =
            progress::showing("Solving", |progress| combat::balance(&rule, &request, progress))?;
        let layout = match self.matrix {
            None => GridLayout::Pairs,
            Some(Figure::Hits) => GridLayout::Hits,
            Some(Figure::Damage) => GridLayout::Damage,
        };
        output.show(&report::balance(
            &grids,
            &tables.skipped,
            &tables.notes,
            self.top.into(),
            layout,
        ))
    }
}
