//! What a sweep varies in characters: which of several it is, their level and their switches.

use std::path::Path;

use oddsmith_application::character::Switches;
use oddsmith_application::{Error, Problem, Result, names};
use oddsmith_domain::character::LeftOut;

use super::knobs::Knob;
use super::variation::Variation;
use crate::files::InputFile;
use crate::number;
use crate::workbench::bench::Hero;
use crate::workbench::fields::refuse_if;
use crate::workbench::{Strike, Workbench};

pub(super) const CHARACTER: &str = "character";
const LEVEL: &str = "level";

/// The characters of a strike.
pub(super) struct Builds {
    pub(super) heroes: Vec<Hero>,
    /// Whether the variants differ in their features, so that some may lack a switch.
    pub(super) are_compared: bool,
    labels: Vec<String>,
}

impl Builds {
    /// Takes the characters out of a request, and notes what the round of each leaves out.
    pub(super) fn take(
        strike: &mut Strike,
        all: &[Variation],
        bench: &Workbench<'_>,
    ) -> Result<Self> {
        let files: Vec<InputFile> =
            strike.character.take().into_iter().chain(strike.other_characters.drain(..)).collect();
        let needs_axis = files.len() > 1 && !is_varied(CHARACTER, all);
        refuse_if(needs_axis, "vary", "several characters need character=*")?;
        let heroes = files.iter().map(|file| bench.character(file)).collect::<Result<Vec<_>>>()?;
        let labels = labels(&heroes, &files);
        for (hero, label) in heroes.iter().zip(&labels) {
            let who = format!("{label} at level {}", strike.level.unwrap_or(hero.1.sheet.level));
            bench.note(not_applied(&who, &strike.left_out(hero), all));
        }
        Ok(Self { are_compared: heroes.len() > 1 || is_varied(LEVEL, all), heroes, labels })
    }

    /// The knobs of the level and of the switches, if there is a character.
    pub(super) fn knobs(&self, strike: &Strike, all: &[Variation]) -> Vec<Knob<Strike>> {
        let mut knobs = of_switches(self.heroes.first(), all, |it: &mut Strike| &mut it.uses);
        let level = Knob::of_whole(LEVEL, |it: &mut Strike, level| it.level = Some(level));
        knobs.extend(self.heroes.first().map(|_| level.replacing(strike.level)));
        knobs
    }

    pub(super) fn knob_of_character(&self) -> Option<Knob<(Strike, usize)>> {
        let labels = self.labels.clone();
        let knob = Knob::new(CHARACTER, move |(_, place): &mut (Strike, usize), name| {
            let by_key = || labels.iter().position(|label| names::key(label) == names::key(name));
            let unknown = || names::unknown(CHARACTER, name, labels.iter().map(String::as_str));
            let found = labels.iter().position(|label| label == name).or_else(by_key);
            *place = found.ok_or_else(|| Error::NotFound(unknown()))?;
            Ok(())
        });
        self.heroes.first().map(|_| knob.over(&self.labels))
    }
}

/// A note of what every variant leaves out, which a sweep's table has no room for.
pub(super) fn not_applied(who: &str, left_out: &[LeftOut], all: &[Variation]) -> Option<Problem> {
    let is_fixed = |it: &&LeftOut| !it.switch.as_ref().is_some_and(|switch| is_varied(switch, all));
    let names: Vec<&str> = left_out.iter().filter(is_fixed).map(|it| it.name.as_str()).collect();
    (!names.is_empty()).then(|| Problem::new(format!("not applied to {who}: {}", names.join("; "))))
}

fn is_varied(name: &str, all: &[Variation]) -> bool {
    all.iter().any(|it| names::bare_key(&it.name) == names::bare_key(name))
}

/// A knob for each switch of the game that is varied, whose values are yes and no or a slot's level.
pub(super) fn of_switches<Q: 'static>(
    character: Option<&Hero>,
    all: &[Variation],
    uses: fn(&mut Q) -> &mut Vec<String>,
) -> Vec<Knob<Q>> {
    let switches =
        character.map_or(Vec::new(), |(compendium, _)| Switches::of_the_game(compendium));
    let varied = |it: &Variation| switches.iter().find(|(id, _)| Switches::is_use_of(&it.name, id));
    let knob = |&(id, spends_slot): &(&str, bool)| {
        let switch = id.to_owned();
        let knob = Knob::of_text(id, move |request, value| {
            let uses = uses(request);
            uses.retain(|typed| !Switches::is_use_of(typed, &switch));
            match number::flag(&value) {
                Ok(false) => {}
                Ok(true) if !(spends_slot && value == "1") => uses.push(switch.clone()),
                _ => uses.push(format!("{switch}={value}")),
            }
        });
        knob.over(["no", "yes"])
    };
    all.iter().filter_map(varied).map(knob).collect()
}

/// The characters' names, or their files' where two share one, or else with a number too.
fn labels(heroes: &[Hero], files: &[InputFile]) -> Vec<String> {
    let are_apart =
        |labels: &[String]| (1..labels.len()).all(|at| !labels[..at].contains(&labels[at]));
    let stem = |file: &InputFile| {
        Path::new(file.name()).file_stem().unwrap_or_default().to_string_lossy().into_owned()
    };
    let by_name: Vec<String> = heroes.iter().map(|(_, it)| it.choices.name.clone()).collect();
    let numbered = by_name.iter().zip(1..).map(|(name, place)| format!("{name} {place}")).collect();
    let by_file = files.iter().map(stem).collect();
    [by_name, by_file].into_iter().find(|labels| are_apart(labels)).unwrap_or(numbered)
}
