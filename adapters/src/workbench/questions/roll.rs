//! Dice.

use oddsmith_application::tabletop::{self, Rollable, RolledTotal};
use oddsmith_application::{Hint, Problem, Result, Solver};
use self_cell::self_cell;
use serde::{Deserialize, Serialize};

use crate::report::{self, Format};
use crate::rng::SeededChance;
use crate::workbench::demand::{Demand, List};
use crate::workbench::fields::refuse_if;
use crate::workbench::question::Sealed;
use crate::workbench::{Answer, Mode, Question, Workbench};

/// Rolls dice and shows every die, or solves their odds.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Roll {
    /// Dice such as `4d6kh3`, or short scripts with one result. The odds of several are compared.
    pub expressions: Vec<String>,
    /// How often to roll each. Without it, once.
    pub times: Option<u32>,
    /// The most rolls that a die which explodes may add. Without it, there is no end.
    pub explode_depth: Option<u32>,
    /// Whether to roll or to solve.
    #[serde(default)]
    pub mode: Mode,
    /// The seed to replay. Without it, a roll draws one.
    pub seed: Option<u64>,
}

impl Roll {
    /// One roll of each of these.
    pub fn new(expressions: impl IntoIterator<Item: Into<String>>) -> Self {
        Self { expressions: expressions.into_iter().map(Into::into).collect(), ..Self::default() }
    }

    fn notes(&self, rollables: &[Rollable]) -> Vec<Problem> {
        let mut notes = tabletop::dice_notes(rollables.iter().filter_map(Rollable::expression));
        if self.explode_depth.is_some() && !rollables.iter().any(Rollable::explodes) {
            let unused = Problem::new("it is not used, as none of these dice explode");
            notes.push(unused.with_hint(Hint::Correct("explode_depth")));
        }
        notes
    }
}

impl Sealed for Roll {
    fn demand(&self) -> Demand<'_> {
        Demand { times: self.times.unwrap_or(1), ..Demand::default() }
            .lists(List::Lines, [&self.expressions])
    }
}

impl Question for Roll {
    fn answer(&self, bench: &Workbench<'_>) -> Result<Answer> {
        self.answer_with(&bench.solver(self.mode))
    }

    fn formats(&self) -> &'static [Format] {
        &[Format::Csv]
    }
}

impl Roll {
    pub(in crate::workbench) fn answer_with(&self, solver: &Solver) -> Result<Answer> {
        let times = self.times.unwrap_or(1);
        refuse_if(self.expressions.is_empty(), "expressions", "give some dice, such as 2d6+3")?;
        refuse_if(times == 0, "times", "expected 1 or more")?;
        refuse_if(times > 1 && self.mode.solves(), "times", "odds are those of one roll")?;
        let rollables = tabletop::parse_rollables(&self.expressions, self.explode_depth, solver)?;
        let mut notes = self.notes(&rollables);
        if self.mode.solves() {
            let solved = tabletop::solve_totals(&rollables, solver)?;
            notes.extend(solved.notes.iter().cloned());
            let answer = Answer::of((rollables, solved), |(rollables, solved)| {
                report::total_odds(rollables, solved)
            });
            return Ok(answer.with_notes(notes));
        }
        let mut chance = SeededChance::from_seed_or_system(self.seed)?;
        let rolled = Rolled::try_new(rollables, |rollables| {
            solver.roll(&mut chance, |chance| {
                tabletop::roll_totals(rollables, times as usize, chance, solver)
            })
        })?;
        notes.extend(notes_of_scripts(rolled.borrow_dependent()));
        let answer = Answer::of(rolled, |rolled| report::total_rolls(rolled.borrow_dependent()));
        Ok(answer.with_seed(chance.seed()).with_notes(notes))
    }
}

/// What may surprise the author of each script. A place gets one note, however often it is rolled.
fn notes_of_scripts(rolls: &[RolledTotal<'_>]) -> Vec<Problem> {
    let mut notes = Vec::new();
    for repeats in rolls.chunk_by(|roll, next| std::ptr::eq(roll.rollable, next.rollable)) {
        let Rollable::Script(listing) = repeats[0].rollable else { continue };
        let runs = repeats.iter().filter_map(|roll| roll.run.as_deref());
        let mut remarks: Vec<_> = runs.flat_map(|run| run.remarks.iter().cloned()).collect();
        remarks.sort_by_key(|remark| remark.span().start);
        remarks.dedup_by_key(|remark| remark.span());
        notes.extend(listing.notes(&remarks));
    }
    notes
}

type Rolls<'a> = Vec<RolledTotal<'a>>;

self_cell!(
    /// What was typed, and its rolls, which borrow it.
    struct Rolled {
        owner: Vec<Rollable>,
        #[covariant]
        dependent: Rolls,
    }
);
