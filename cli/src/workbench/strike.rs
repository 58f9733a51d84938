//! `strike`.

use std::path::PathBuf;

use clap::Args;
use oddsmith_adapters::workbench;
use oddsmith_application::Result;

use super::ask::{ask, ask_without_content};
use super::flags::{D20, Defenses};
use super::sweep::Sweeping;
use crate::options::{Common, Mode};
use crate::output::Verdict;

/// Roll a round of d20 attacks, or solve its damage
#[derive(Args)]
#[command(after_help = "\
A natural 1 misses. A natural 20 hits, and rolls the damage dice twice.

Examples:
  oddsmith strike --ac 15 --mod 5 --damage 1d8+3 --advantage --odds
  oddsmith strike --ac 15 --character scout.toml --weapon rapier --use sneak-attack
  oddsmith strike --ac 15 --character monk.toml --character bron.toml --vary level=1..20 --odds
  oddsmith strike --mod 5 --damage 1d8+3 --vary ac=10..20 --odds
  oddsmith strike --ac 15 --damage '(n)d6' --vary n=1..6 --vary advantage=no,yes --odds")]
pub struct Strike {
    /// The target's armour class
    #[arg(long, value_name = "N", allow_negative_numbers = true, required_unless_present = "vary")]
    ac: Option<i64>,
    /// The damage of a hit, added to a character's, with any type as in '2d6 fire' (repeatable)
    #[arg(
        long,
        value_name = "DICE",
        required_unless_present_any = ["character", "vary"],
        allow_hyphen_values = true
    )]
    damage: Vec<String>,
    /// The attacks of an action [default: 1, or the character's]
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
    /// Strike with this character's weapon; several are compared (repeatable)
    #[arg(long, value_name = "FILE")]
    character: Vec<PathBuf>,
    /// The weapon or `unarmed`, unless just one is carried; repeat it for later attacks
    #[arg(long, requires = "character")]
    weapon: Vec<String>,
    /// Hold a versatile weapon in both hands
    #[arg(long, requires = "character")]
    two_handed: bool,
    /// Switch on features of the character: rage, sneak-attack, divine-smite=2, off-hand
    #[arg(long = "use", value_name = "SWITCHES", value_delimiter = ',', requires = "character")]
    uses: Vec<String>,
    /// See the character at this level
    #[arg(long, value_name = "N", requires = "character")]
    level: Option<u32>,
    /// The target's hit points, to count the rounds that bring it down
    #[arg(long, value_name = "N")]
    hp: Option<u64>,
    #[command(flatten)]
    defenses: Defenses,
    #[command(flatten)]
    mode: Mode,
    #[command(flatten)]
    sweeping: Sweeping,
}

impl Strike {
    pub fn run(mut self, common: &Common) -> Result<Verdict> {
        let mut request = workbench::Strike::default();
        request.ac = self.ac;
        request.damage = self.damage;
        request.attacks = self.attacks;
        request.critical_on = self.critical_on;
        request.first_hit = self.first_hit;
        request.on_critical = self.on_critical;
        request.modifiers = self.d20.modifiers;
        request.advantages = self.d20.advantage;
        request.disadvantages = self.d20.disadvantage;
        let mut characters = self.character.iter().map(|path| common.input(path));
        request.character = characters.next().transpose()?;
        request.other_characters = characters.collect::<Result<_>>()?;
        if !request.other_characters.is_empty() {
            self.sweeping.vary.include_every("character");
        }
        let mut weapons = self.weapon.into_iter();
        request.weapon = weapons.next();
        request.later_weapons = weapons.collect();
        request.level = self.level;
        request.hp = self.hp;
        request.uses = self.uses;
        request.resists = self.defenses.resists;
        request.vulnerable = self.defenses.vulnerable;
        request.immune = self.defenses.immune;
        request.two_handed = self.two_handed;
        request.mode = self.mode.chosen();
        request.seed = self.mode.seed;
        let ask = if request.character.is_some() { ask } else { ask_without_content };
        ask(common, &*self.sweeping.question(request, common)?)
    }
}
