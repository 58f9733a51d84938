//! One attack.

use oddsmith_application::combat::{self, AttackRequest, Crits, Target};
use oddsmith_application::{Hint, Problem, Result, Solver, names};
use oddsmith_domain::damage::{Slot, Stats};
use serde::{Deserialize, Serialize};

use crate::content::Armory;
use crate::files::InputFile;
use crate::report::{self, Format};
use crate::rng::SeededChance;
use crate::workbench::bench::Hero;
use crate::workbench::demand::{Demand, List};
use crate::workbench::question::Sealed;
use crate::workbench::{Answer, Mode, NameOrFile, Question, Workbench};

/// Rolls one attack step by step, or solves its damage and its hits to kill.
///
/// Each piece of gear is a name, statistics such as `power=100,piercing`, or a name and the
/// statistics to change.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Attack {
    /// The attacker's weapon.
    pub weapon: String,
    /// The defender's armour.
    pub armor: Option<String>,
    /// The defender's shield.
    pub shield: Option<String>,
    /// The runes on the armour.
    #[serde(default)]
    pub runes: Vec<String>,
    /// Whether the defender takes no damage.
    #[serde(default)]
    pub invulnerable: bool,
    /// Who is hit, for a rule that tells them apart: `player`, `npc` or `pvp`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub target: Option<String>,
    /// The defender's hit points.
    pub hp: Option<u64>,
    /// The attacker's flat bonus to physical power.
    pub power_bonus: Option<i64>,
    /// The attacker's flat bonus to magic power.
    pub magic_bonus: Option<i64>,
    /// The attacker's own statistics under a formula, such as `level=12`.
    pub attacker: Option<String>,
    /// A character whose Strength adds to physical power, and casting ability to magic power.
    pub character: Option<InputFile>,
    /// The damage rule, if it is not the standard one.
    pub rules: Option<NameOrFile>,
    /// The lookup tables of its formula. Each fills the one that has its name.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub table: Vec<InputFile>,
    /// The critical factor in percent, if it is not to be drawn.
    pub crit: Option<i64>,
    /// The critical factor of magic damage, over `crit`.
    pub magic_crit: Option<i64>,
    /// Whether to roll or to solve.
    #[serde(default)]
    pub mode: Mode,
    /// The seed to replay. Without it, a roll draws one.
    pub seed: Option<u64>,
}

impl Attack {
    /// An attack with this weapon on an unprotected defender.
    pub fn new(weapon: &str) -> Self {
        Self { weapon: weapon.to_owned(), ..Self::default() }
    }

    /// Finds the gear that it names.
    pub(super) fn read(&self, bench: &Workbench<'_>, armory: &Armory) -> Result<AttackRequest> {
        self.read_with(armory, bench.optional_character(self.character.as_ref())?.as_ref())
    }

    fn read_with(&self, armory: &Armory, character: Option<&Hero>) -> Result<AttackRequest> {
        let mut attack = armory.attack(
            &self.weapon,
            self.armor.as_deref(),
            self.shield.as_deref(),
            &self.runes,
            self.hp,
        )?;
        attack.offense.bonuses = self.bonuses(armory)?;
        attack.defense.invulnerable = self.invulnerable;
        attack.defense.target = read_target(self.target.as_deref())?;
        attack.crits = Crits::new(self.crit, self.magic_crit);
        if let Some((_, profile)) = character {
            profile.lend_to(&mut attack, armory.rule())?;
        }
        Ok(attack)
    }

    fn bonuses(&self, armory: &Armory) -> Result<Stats> {
        let mut bonuses = read_attacker(self.attacker.as_deref(), armory)?;
        if let Some(bonus) = self.power_bonus {
            bonuses = bonuses.with("power_bonus", bonus);
        }
        if let Some(bonus) = self.magic_bonus {
            bonuses = bonuses.with("magic_bonus", bonus);
        }
        Ok(bonuses)
    }

    /// Notes on the attacker's statistics that a field of their own replaces.
    pub(super) fn replaced_bonuses(&self, armory: &Armory) -> Result<Vec<Problem>> {
        let listed = read_attacker(self.attacker.as_deref(), armory)?;
        let mut notes = Vec::new();
        for (name, bonus) in [("power_bonus", self.power_bonus), ("magic_bonus", self.magic_bonus)]
        {
            if let (Some(replaced), Some(_)) = (listed.get(name), bonus) {
                let message = format!("{name}={replaced} is not used, as it is given again");
                notes.push(Problem::new(message).with_hint(Hint::With(name)));
            }
        }
        Ok(notes)
    }
}

/// Reads who is hit.
pub(super) fn read_target(text: Option<&str>) -> Result<Option<Target>> {
    const TARGETS: [(&str, Target); 3] =
        [("player", Target::Player), ("npc", Target::Npc), ("pvp", Target::Pvp)];
    let chosen = text.map(|text| names::choose("target", text, &TARGETS, |(id, _)| id));
    Ok(chosen.transpose()?.map(|(_, target)| target))
}

fn read_attacker(text: Option<&str>, armory: &Armory) -> Result<Stats> {
    text.map_or(Ok(Stats::new()), |text| Ok(armory.item(Slot::Attacker, text)?.stats))
}

impl Sealed for Attack {
    fn demand(&self) -> Demand<'_> {
        Demand::default()
            .texts([&self.weapon])
            .optional_texts([&self.armor, &self.shield, &self.target, &self.attacker])
            .lists(List::Items, [&self.runes])
            .files(&self.character)
            .source(self.rules.as_ref(), &self.table)
    }
}

impl Question for Attack {
    fn answer(&self, bench: &Workbench<'_>) -> Result<Answer> {
        let armory = bench.armory(self.rules.as_ref(), &self.table)?;
        let character = bench.optional_character(self.character.as_ref())?;
        self.answer_with(&armory, character.as_ref(), &bench.solver(self.mode))
    }

    fn formats(&self) -> &'static [Format] {
        self.mode.formats()
    }
}

impl Attack {
    /// Answers it with the content and the files that have been read for it.
    pub(in crate::workbench) fn answer_with(
        &self,
        armory: &Armory,
        character: Option<&Hero>,
        solver: &Solver,
    ) -> Result<Answer> {
        let attack = self.read_with(armory, character)?;
        let mut notes = combat::attack_notes(armory.rule(), &attack);
        notes.extend(self.replaced_bonuses(armory)?);
        if self.mode.solves() {
            let odds = combat::solve_attack(armory.rule(), &attack, solver)?;
            let answer =
                Answer::of((attack, odds), |(attack, odds)| report::attack_odds(attack, odds));
            return Ok(answer.with_notes(notes));
        }
        let mut chance = SeededChance::from_seed_or_system(self.seed)?;
        let roll = solver
            .roll(&mut chance, |chance| combat::roll_attack(armory.rule(), &attack, chance))?;
        let answer = Answer::of((attack, roll), |(attack, roll)| report::attack_roll(attack, roll));
        Ok(answer.with_notes(notes).with_seed(chance.seed()))
    }
}
