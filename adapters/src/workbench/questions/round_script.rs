//! A character's round as a script.

use oddsmith_application::Result;
use oddsmith_application::character::{RoundChoices, Switches};
use serde::{Deserialize, Serialize};

use crate::files::InputFile;
use crate::report::{self, Format};
use crate::workbench::demand::{Demand, List};
use crate::workbench::question::Sealed;
use crate::workbench::{Answer, Question, Workbench};

/// Writes a character's round as a function of a script, which is the answer's [file](Answer::file).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct RoundScript {
    /// The character.
    pub character: InputFile,
    /// The weapon of each attack, unless they carry just one. The last makes all that are left.
    #[serde(default)]
    pub weapons: Vec<String>,
    /// Whether they hold a versatile weapon in both hands.
    #[serde(default)]
    pub two_handed: bool,
    /// The switches that are on.
    #[serde(default)]
    pub uses: Vec<String>,
}

impl RoundScript {
    /// This character's round with the weapon that they carry, and no switch on.
    pub fn new(character: InputFile) -> Self {
        Self { character, weapons: Vec::new(), two_handed: false, uses: Vec::new() }
    }
}

impl Sealed for RoundScript {
    fn demand(&self) -> Demand<'_> {
        Demand::default().lists(List::Names, [&self.weapons, &self.uses]).files([&self.character])
    }
}

impl Question for RoundScript {
    fn answer(&self, bench: &Workbench<'_>) -> Result<Answer> {
        let (compendium, profile) = bench.character(&self.character)?;
        let mut choices = RoundChoices::default();
        choices.weapons.clone_from(&self.weapons);
        choices.two_handed = self.two_handed;
        choices.switches = Switches::new(self.uses.clone());
        let script = report::RoundScript::new(&profile, profile.round(&compendium, &choices)?);
        let file = InputFile::new(&format!("{}.odds", script.function), script.text.clone());
        Ok(Answer::of(script, report::RoundScript::report).with_file(file))
    }

    fn formats(&self) -> &'static [Format] {
        &[]
    }
}
