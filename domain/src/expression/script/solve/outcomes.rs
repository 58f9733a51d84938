//! Every outcome of a draw. Each is solved once for the same arguments.

use alloc::rc::Rc;
use alloc::vec::Vec;

use super::classes::{Classes, Tail};
use super::plan::Plan;
use super::share::Share;
use super::summary::summaries;
use super::weighed::Weighed;
use super::{merged, pool};
use crate::Fraction;
use crate::expression::dice::{self, Faces};
use crate::expression::error::{ExpressionError, Fault, NOT_COMPILED};
use crate::expression::remark::Remark;
use crate::expression::script::machine::{
    Draw, Machine, Source, Throw, Weights, Word, clamped_chance, clamping_remark, random_range,
};
use crate::expression::solve::{KeptDice, exact_total, kept_dice, lists_of_dice};
use crate::expression::syntax::{Kind, Node, Sides};
use crate::interner::Interner;
use crate::odds::{Budget, Distribution, SORTED, room_for};

/// Past this, all that is remembered is forgotten, to be solved again if it is needed.
const MOST_BYTES: usize = 64 << 20;
/// What remembering a draw takes beside its outcomes.
const BYTES_A_DRAW: usize = 128;

struct Outcomes<S> {
    values: Vec<(Word, S)>,
    cut: Option<Tail<S>>,
}

pub struct Draws<S> {
    /// The place of a draw, and its arguments.
    asked: Interner<Word>,
    outcomes: Vec<Rc<Classes<S>>>,
    bytes: usize,
    pub remarks: Vec<Remark>,
}

impl<S: Share> Draws<S> {
    pub fn new() -> Self {
        Self { asked: Interner::default(), outcomes: Vec::new(), bytes: 0, remarks: Vec::new() }
    }

    /// The outcomes of the draw at which the machine is.
    pub fn outcomes(
        &mut self,
        machine: &mut Machine<'_>,
        plan: &Plan,
        draw: &Draw,
        budget: &mut Budget,
    ) -> Result<Rc<Classes<S>>, ExpressionError> {
        let (program, at) = (machine.program, machine.at);
        machine.gather(&draw.arguments).map_err(|fault| program.blame(at, fault))?;
        machine.row.clear();
        machine.row.extend(machine.arguments.iter().chain([&at.into()]));
        if let Some(place) = self.asked.find(&machine.row) {
            return Ok(self.outcomes[place as usize].clone());
        }
        let question = machine.row.clone();
        let outcomes = match &draw.source {
            Source::Total(throw) => total(&term(machine, throw)?, budget),
            Source::Pool(throw) => kept(&term(machine, throw)?, machine, plan, budget),
            Source::Crit => crit(machine).map_err(|fault| program.blame(at, fault)),
            Source::Random => random(machine).map_err(|fault| program.blame(at, fault)),
            Source::Chance => self.chance(machine).map_err(|fault| program.blame(at, fault)),
            Source::Pick => pick(machine).map_err(|fault| program.blame(at, fault)),
        }?;
        budget.spend(SORTED * (outcomes.values.len() + question.len()) as u64)?;

        if self.bytes > MOST_BYTES {
            self.asked.clear();
            self.outcomes.clear();
            self.bytes = 0;
        }
        let size = |(_, share): &(Word, S)| 3 * (size_of::<(Word, S)>() + share.heap_bytes());
        self.bytes += BYTES_A_DRAW + outcomes.values.iter().map(size).sum::<usize>();
        let outcomes = Rc::new(Classes::of(outcomes.values, outcomes.cut, &machine.heap));
        self.asked.intern(&question);
        self.outcomes.push(outcomes.clone());
        Ok(outcomes)
    }

    fn chance(&mut self, machine: &Machine<'_>) -> Result<Outcomes<S>, Fault> {
        let given = machine.heap.number(machine.arguments[0])?;
        let chance = clamped_chance(given);
        if chance != given {
            clamping_remark(&mut self.remarks, &machine.program.sites[machine.at].whole, given);
        }
        let (holds, all) = (chance.numerator() as u64, chance.denominator() as u64);
        let cases =
            [(Word::ZERO, all - holds), (Word::ONE, holds)].into_iter().filter(|it| it.1 > 0);
        Ok(Outcomes {
            values: cases.map(|(it, ways)| (it, S::fraction(ways, all))).collect(),
            cut: None,
        })
    }
}

fn term(machine: &Machine<'_>, throw: &Throw) -> Result<Node, ExpressionError> {
    throw
        .with(&machine.heap, &machine.arguments)
        .map_err(|it| machine.program.blame(machine.at, it))
}

fn total<S: Share>(term: &Node, budget: &mut Budget) -> Result<Outcomes<S>, ExpressionError> {
    let odds = exact_total(term, budget)?;
    let mut outcomes = of_distribution(&odds, |&value: &Fraction| Ok(value.into()))?;
    // Only dice are sure to have whole numbers in their tail.
    if let (Some(tail), Kind::Dice(_)) = (&mut outcomes.cut, &term.kind) {
        tail.least = odds.cut_bounds().and_then(|bounds| bounds.low).map(Fraction::floor);
    }
    Ok(outcomes)
}

fn of_distribution<S: Share, V: Ord + Clone>(
    odds: &Distribution<S::Weight, V>,
    mut word: impl FnMut(&V) -> Result<Word, ExpressionError>,
) -> Result<Outcomes<S>, ExpressionError> {
    let share = |weight| S::of(weight, &odds.total);
    let values = odds.pairs().map(|(value, weight)| word(value).map(|word| (word, share(weight))));
    let cut = odds.tail.as_ref().map(|tail| Tail { chance: share(&tail.weight), least: None });
    Ok(Outcomes { values: values.collect::<Result<_, _>>()?, cut })
}

fn kept<S: Share>(
    node: &Node,
    machine: &mut Machine<'_>,
    plan: &Plan,
    budget: &mut Budget,
) -> Result<Outcomes<S>, ExpressionError> {
    let Kind::Dice(term) = &node.kind else { return Err(NOT_COMPILED.at(&node.span)) };
    let checked = |node: &Node, check: fn(Fraction) -> Result<u32, Fault>| {
        node.number().map_or(Err(NOT_COMPILED), check).map_err(|fault| fault.at(&node.span))
    };
    let count = checked(&term.count, dice::count)?;
    let faces = match &term.sides {
        Sides::Numbered(sides) => Faces::Numbered(checked(sides, dice::sides)?),
        Sides::Listed(faces) => Faces::Listed(faces),
    };
    term.rules.check(faces).map_err(|fault| fault.at(&node.span))?;

    budget.spend(SORTED * machine.program.ops.len() as u64)?;
    let summaries = summaries(machine, plan, machine.at);
    let mut list = |dice: &mut dyn Iterator<Item = &i64>| {
        let dice: Vec<Word> = dice.map(|&die| die.into()).collect();
        machine.heap.list(&dice).map_err(|fault| fault.at(&node.span))
    };
    if node.explodes() && term.rules.keeps().next().is_none() && merged::can_merge(&summaries) {
        let die = lists_of_dice(1, faces, &term.rules, budget)?;
        let pools = merged::outcomes::<S>(count, &die, &summaries, budget)?;
        let values = pools.iter().map(|(dice, share)| Ok((list(&mut dice.iter())?, share.clone())));
        let values = values.collect::<Result<_, ExpressionError>>()?;
        return Ok(Outcomes { values, cut: pools.cut.map(|chance| Tail { chance, least: None }) });
    }
    match kept_dice(count, faces, &term.rules, budget)? {
        KeptDice::Lists(lists) => of_distribution(&lists, |dice| list(&mut dice.iter().rev())),
        KeptDice::Alike { die, window } => {
            let pools = pool::outcomes::<S>(count, &die, &window, &summaries, budget)?;
            let values =
                pools.into_iter().map(|(dice, share)| Ok((list(&mut dice.iter())?, share)));
            Ok(Outcomes { values: values.collect::<Result<_, ExpressionError>>()?, cut: None })
        }
    }
}

fn crit<S: Share>(machine: &Machine<'_>) -> Result<Outcomes<S>, Fault> {
    let end = |place: usize| machine.heap.number(machine.arguments[place]);
    let (low, high) = dice::crit_factors(end(0)?, end(1)?, None)?;
    evenly(low, high)
}

fn random<S: Share>(machine: &Machine<'_>) -> Result<Outcomes<S>, Fault> {
    let (low, count) = random_range(&machine.heap, &machine.arguments)?;
    evenly(low, low + (count - 1))
}

fn evenly<S: Share>(low: i64, high: i64) -> Result<Outcomes<S>, Fault> {
    room_for(high.abs_diff(low), 0).map_err(Fault::TooLarge)?;
    let share = S::fraction(1, high.abs_diff(low) + 1);
    Ok(Outcomes { values: (low..=high).map(|it| (it.into(), share.clone())).collect(), cut: None })
}

fn pick<S: Share>(machine: &Machine<'_>) -> Result<Outcomes<S>, Fault> {
    let weights = Weights::of(&machine.heap, &machine.arguments)?;
    let mut entries = Weighed::default();
    for (place, &entry) in weights.entries.iter().enumerate() {
        if let weight @ 1.. = weights.of_entry(place) {
            entries.add(&[entry], S::fraction(weight as u64, weights.total as u64));
        }
    }
    Ok(Outcomes {
        values: entries.iter().map(|(row, it)| (row[0], it.clone())).collect(),
        cut: None,
    })
}
