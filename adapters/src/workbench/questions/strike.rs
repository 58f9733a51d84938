//! A round of d20 attacks.

use oddsmith_application::character::{Ready, RoundChoices, Switches};
use oddsmith_application::tabletop::{self, StrikeRequest};
use oddsmith_application::{Error, Problem, Problems, Result, Solver};
use oddsmith_domain::character::LeftOut;
use oddsmith_domain::check;
use oddsmith_domain::damage::HitPoints;
use serde::{Deserialize, Serialize};

use crate::arguments;
use crate::files::InputFile;
use crate::report::{self, Format};
use crate::rng::SeededChance;
use crate::workbench::bench::Hero;
use crate::workbench::damage_types::NamedDefenses;
use crate::workbench::demand::{Demand, List};
use crate::workbench::fields::refuse_if;
use crate::workbench::question::Sealed;
use crate::workbench::{Answer, Mode, Question, Workbench};

/// Rolls a round of d20 attacks, or solves its damage.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Strike {
    /// The target's armour class, which only a sweep that varies it may leave out.
    pub ac: Option<i64>,
    /// The damage of a hit, added to that of a character's weapon. It may have a type: `2d6 fire`.
    #[serde(default)]
    pub damage: Vec<String>,
    /// The attacks of an action. Without it, 1 or the character's.
    pub attacks: Option<u32>,
    /// The lowest face that is a critical hit. Without it, 20 or the character's.
    pub critical_on: Option<u32>,
    /// More damage for the first hit of the round.
    #[serde(default)]
    pub first_hit: Vec<String>,
    /// More damage for a critical hit, rolled once.
    #[serde(default)]
    pub on_critical: Vec<String>,
    /// Numbers or dice to add to each attack roll, each with its origin: `bless=1d4`.
    #[serde(default)]
    pub modifiers: Vec<String>,
    /// What gives advantage.
    #[serde(default)]
    pub advantages: Vec<String>,
    /// What gives disadvantage.
    #[serde(default)]
    pub disadvantages: Vec<String>,
    /// A character who strikes with their own weapon and modifiers.
    pub character: Option<InputFile>,
    /// The character's weapon, unless they carry just one.
    pub weapon: Option<String>,
    /// Whether the character holds a versatile weapon in both hands.
    #[serde(default)]
    pub two_handed: bool,
    /// The character's switches that are on: `rage`, `divine-smite=2`, `off-hand`.
    #[serde(default)]
    pub uses: Vec<String>,
    /// The types of damage that the target takes half of, or `all`.
    #[serde(default)]
    pub resists: Vec<String>,
    /// The types that it takes twice.
    #[serde(default)]
    pub vulnerable: Vec<String>,
    /// The types that it takes none of.
    #[serde(default)]
    pub immune: Vec<String>,
    /// The target's hit points, to count the rounds that bring it down.
    pub hp: Option<u64>,
    /// The weapons of the second attack and later ones, where the round mixes them.
    #[serde(default)]
    pub later_weapons: Vec<String>,
    /// The level at which to see the character, if not their own.
    pub level: Option<u32>,
    /// More characters, to compare in a [sweep](crate::workbench::Sweep) that varies `character`.
    #[serde(default)]
    pub other_characters: Vec<InputFile>,
    /// Whether to roll or to solve.
    #[serde(default)]
    pub mode: Mode,
    /// The seed to replay. Without it, a roll draws one.
    pub seed: Option<u64>,
}

impl Strike {
    /// A round against this armour class, which still needs damage or a character.
    pub fn new(ac: i64) -> Self {
        Self { ac: Some(ac), ..Self::default() }
    }

    /// The attacks as the character's sheet has them.
    fn round_of(
        &self,
        hero: &Hero,
        to_hit: check::Check,
        is_compared: bool,
    ) -> Result<Ready<Vec<check::Strike>>> {
        let (compendium, profile) = hero;
        let mut choices = RoundChoices::default();
        choices.weapons = self.weapon.iter().chain(&self.later_weapons).cloned().collect();
        choices.two_handed = self.two_handed;
        choices.attacks = self.attacks;
        choices.to_hit = to_hit;
        choices.switches = Switches::new(self.uses.clone());
        choices.switches.may_be_lacking = is_compared;
        match self.level.filter(|&level| level != profile.sheet.level) {
            Some(level) => profile.at_level(compendium, level)?.round(compendium, &choices),
            None => profile.round(compendium, &choices),
        }
    }

    /// What a character's round leaves out, whatever the target.
    pub(in crate::workbench) fn left_out(&self, hero: &Hero) -> Vec<LeftOut> {
        let to_hit =
            arguments::check(check::Check::default(), &[], &self.advantages, &self.disadvantages);
        let round = to_hit.and_then(|to_hit| self.round_of(hero, to_hit, true));
        round.map(|round| round.left_out).unwrap_or_default()
    }

    /// The round of a character, or else of bare attacks, with any notes.
    fn before_additions(
        &self,
        character: Option<&Hero>,
        to_hit: check::Check,
        is_compared: bool,
    ) -> Result<(StrikeRequest, Vec<Problem>)> {
        let lacking = || Error::invalid("give the target's armour class").in_request("ac");
        let ac = self.ac.ok_or_else(lacking)?;
        let Some(hero) = character else {
            refuse_if(self.damage.is_empty(), "damage", "give some dice, or a character")?;
            for (field, is_given) in [
                ("weapon", self.weapon.is_some() || !self.later_weapons.is_empty()),
                ("two_handed", self.two_handed),
                ("uses", !self.uses.is_empty()),
                ("level", self.level.is_some()),
            ] {
                refuse_if(is_given, field, "it needs a character")?;
            }
            let bare =
                check::Strike::new(to_hit, Vec::new()).with_attacks(self.attacks.unwrap_or(1))?;
            return Ok((StrikeRequest::new(bare, ac), Vec::new()));
        };
        let mut round = self.round_of(hero, to_hit, is_compared)?;
        let mut request = StrikeRequest::new(round.roll.remove(0), ac);
        request.title = round.title;
        request.later_strikes = round.roll;
        request.left_out = round.left_out;
        Ok((request, round.notes))
    }

    fn read(
        &self,
        character: Option<&Hero>,
        is_compared: bool,
    ) -> Result<(StrikeRequest, Vec<Problem>)> {
        let named = NamedDefenses::new(&self.resists, &self.vulnerable, &self.immune);
        let mut problems = Problems::default();
        let to_hit = check::Check::default();
        let to_hit =
            arguments::check(to_hit, &self.modifiers, &self.advantages, &self.disadvantages);
        let to_hit = problems.keep(to_hit).unwrap_or_default();
        let damage = named.damage("damage", &self.damage, false, &mut problems);
        let first_hit = named.damage("first_hit", &self.first_hit, false, &mut problems);
        let on_critical = named.damage("on_critical", &self.on_critical, false, &mut problems);
        let (mut request, mut notes) = self.before_additions(character, to_hit, is_compared)?;
        problems.check()?;

        for strike in [&mut request.strike].into_iter().chain(&mut request.later_strikes) {
            strike.damage.extend_from_slice(&damage);
            strike.first_hit.extend_from_slice(&first_hit);
            strike.on_critical.extend_from_slice(&on_critical);
            if let Some(face) = self.critical_on {
                *strike = strike.clone().with_critical_on(face)?;
            }
        }
        request.defenses = named.with(check::Defenses::default());
        request.hp = self.hp.map(HitPoints::new).transpose()?;
        let amounts = request.strike.check.modifiers.iter().chain(parts_of_damage(&request.strike));
        notes.extend(tabletop::dice_notes(amounts.map(|modifier| &modifier.amount)));
        notes.extend(named.unused(request.strikes().flat_map(parts_of_damage)));
        Ok((request, notes))
    }

    /// Answers it with the character that has been read for it, who may be one of several.
    pub(in crate::workbench) fn answer_with(
        &self,
        character: Option<&Hero>,
        is_compared: bool,
        solver: &Solver,
    ) -> Result<Answer> {
        let (strike, notes) = self.read(character, is_compared)?;
        if self.mode.solves() {
            let odds = tabletop::solve_strike(&strike, solver)?;
            let answer =
                Answer::of((strike, odds), |(strike, odds)| report::strike_odds(strike, odds));
            return Ok(answer.with_notes(notes));
        }
        let mut chance = SeededChance::from_seed_or_system(self.seed)?;
        let round = solver.roll(&mut chance, |dice| tabletop::roll_strike(&strike, dice))?;
        let damages = tabletop::roll_until_down(&strike, &round, &mut chance, solver)?;
        let answer = Answer::of((strike, round, damages), |(strike, round, damages)| {
            report::strike_roll_until_down(strike, round, damages)
        });
        Ok(answer.with_seed(chance.seed()).with_notes(notes))
    }
}

fn parts_of_damage(strike: &check::Strike) -> impl Iterator<Item = &check::Modifier> {
    let riders = strike.riders.iter().map(|rider| &rider.hits);
    [&strike.damage, &strike.first_hit, &strike.on_critical].into_iter().chain(riders).flatten()
}

impl Sealed for Strike {
    fn demand(&self) -> Demand<'_> {
        Demand::default()
            .optional_texts([&self.weapon])
            .lists(List::Items, [&self.modifiers, &self.advantages, &self.disadvantages])
            .lists(List::Items, [&self.damage, &self.first_hit, &self.on_critical])
            .lists(List::Names, [&self.uses, &self.resists, &self.vulnerable, &self.immune])
            .lists(List::Names, [&self.later_weapons])
            .files(self.character.iter().chain(&self.other_characters))
    }
}

impl Question for Strike {
    fn answer(&self, bench: &Workbench<'_>) -> Result<Answer> {
        let needs_sweep = "several characters need a sweep that varies `character`";
        refuse_if(!self.other_characters.is_empty(), "other_characters", needs_sweep)?;
        let character = bench.optional_character(self.character.as_ref())?;
        self.answer_with(character.as_ref(), false, &bench.solver(self.mode))
    }

    fn formats(&self) -> &'static [Format] {
        self.mode.formats()
    }
}
