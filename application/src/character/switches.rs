//! The switches that are on for a roll, from the way that they are typed.

use oddsmith_domain::character::{LeftOut, OFF_HAND, SwitchLine, Use};

use super::compendium::Compendium;
use super::profile::Profile;
use crate::{Error, Problem, Problems, Result, names};

/// The field of a request that holds the switches.
pub(super) const FIELD: &str = "uses";

/// The features that a character uses at one moment.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Switches {
    /// Each is an id, with a slot's level or a weapon if it takes one: `rage`, `divine-smite=2`,
    /// `off-hand=dagger`.
    pub uses: Vec<String>,
    /// Whether what the game has and this character lacks is noted instead of refused, as when
    /// several are compared.
    pub may_be_lacking: bool,
}

/// A character's roll, ready to be made.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Ready<T> {
    /// What reports call it.
    pub title: String,
    /// The roll.
    pub roll: T,
    /// The features that could have changed it, and did not.
    pub left_out: Vec<LeftOut>,
    /// What was asked for and not used.
    pub notes: Vec<Problem>,
}

/// Switches as they have been read for one character.
#[derive(Default)]
pub(super) struct Switched<'a> {
    pub(super) uses: Vec<Use>,
    /// The weapon named for the off hand, which is empty if it is left to what is carried.
    pub(super) off_hand: Option<&'a str>,
    pub(super) notes: Vec<Problem>,
}

impl Switches {
    /// These, each of which the character must have.
    pub fn new(uses: Vec<String>) -> Self {
        Self { uses, may_be_lacking: false }
    }

    /// Whether `typed` turns on the switch with this id.
    #[doc(hidden)]
    pub fn is_use_of(typed: &str, id: &str) -> bool {
        names::bare_key(split(typed).0) == names::bare_key(id)
    }

    /// The id of each switch of the game, and whether it spends a slot.
    #[doc(hidden)]
    pub fn of_the_game(compendium: &Compendium) -> Vec<(&str, bool)> {
        let features = compendium.features().into_iter();
        let own = features.filter_map(|(_, it)| Some((it.switch()?, it.spends_slot)));
        own.chain([(OFF_HAND, false)]).collect()
    }

    pub(super) fn read(&self, profile: &Profile, compendium: &Compendium) -> Result<Switched<'_>> {
        let mut switched = Switched::default();
        let mut slots = profile.sheet.casting.as_ref().map_or(Vec::new(), |it| it.slots.clone());
        let mut problems = Problems::default();
        for typed in &self.uses {
            let read = self.read_one(typed, profile, compendium, &mut slots, &mut switched);
            problems.keep(read.map_err(|error| error.in_request(FIELD)));
        }
        problems.check().map(|()| switched)
    }

    fn read_one<'a>(
        &self,
        typed: &'a str,
        profile: &Profile,
        compendium: &Compendium,
        slots: &mut [u32],
        switched: &mut Switched<'a>,
    ) -> Result<()> {
        let (name, value) = split(typed);
        let who = &profile.choices.name;
        if Self::is_use_of(name, OFF_HAND) {
            return match switched.off_hand.replace(value.unwrap_or_default()) {
                Some(_) => Err(Error::invalid(format!("{OFF_HAND} is given twice"))),
                None => Ok(()),
            };
        }
        let lines = &profile.sheet.switches;
        let by_id = lines.iter().find(|line| Self::is_use_of(name, &line.switch));
        let Some(line) = by_id.or_else(|| lines.iter().find(|it| Self::is_use_of(name, &it.name)))
        else {
            let game = Self::of_the_game(compendium);
            return match game.iter().find(|(id, _)| Self::is_use_of(name, id)) {
                Some((id, _)) => self.lacking(format!("{who} has no {id}"), switched),
                None => {
                    let own = lines.iter().map(|line| line.switch.as_str()).chain([OFF_HAND]);
                    Err(Error::NotFound(names::unknown("switch", name, own)))
                }
            };
        };
        let id = &line.switch;
        if !line.is_repeatable && switched.uses.iter().any(|earlier| earlier.switch == *id) {
            return Err(Error::invalid(format!("{id} is given twice")));
        }
        let Some(level) = level_of_slot(line, value)? else {
            switched.uses.push(Use::new(id, None));
            return Ok(());
        };
        // Without a level, the lowest slot that is left is spent.
        let lowest = || slots.iter().position(|&left| left > 0).unwrap_or(0) as u32 + 1;
        let level = level.unwrap_or_else(lowest);
        match slots.get_mut(level as usize - 1).filter(|left| **left > 0) {
            Some(left) => {
                *left -= 1;
                switched.uses.push(Use::new(id, Some(level)));
                Ok(())
            }
            None => {
                self.lacking(format!("{who} has no slot of level {level} left for {id}"), switched)
            }
        }
    }

    /// Refuses what the character lacks, or notes it.
    pub(super) fn lacking(&self, message: String, switched: &mut Switched<'_>) -> Result<()> {
        if !self.may_be_lacking {
            return Err(Error::invalid(message));
        }
        switched.notes.push(Problem::new(message + ", so it is not used"));
        Ok(())
    }
}

/// If the switch spends a slot, the level that was given for it, if any.
fn level_of_slot(line: &SwitchLine, value: Option<&str>) -> Result<Option<Option<u32>>> {
    let id = &line.switch;
    let Some(value) = value else { return Ok(line.spends_slot.then_some(None)) };
    let found = names::shortened(value);
    match value.parse() {
        _ if !line.spends_slot => {
            Err(Error::invalid(format!("{id} takes no value, found \"{found}\"")))
        }
        Ok(level @ 1..) => Ok(Some(Some(level))),
        _ => {
            Err(Error::invalid(format!("expected a slot's level, as in {id}=2, found \"{found}\"")))
        }
    }
}

fn split(typed: &str) -> (&str, Option<&str>) {
    match typed.split_once('=') {
        Some((name, value)) => (name.trim(), Some(value.trim())),
        None => (typed.trim(), None),
    }
}
