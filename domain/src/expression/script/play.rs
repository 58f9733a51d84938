//! Rolling a program: once, with or without a log, or many times.
//!
//! The order of draws is promised, and is that of the text: nothing here or in the compiler moves
//! a draw or leaves one out.

use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;
use core::ops::RangeInclusive;

use super::error::ScriptError;
use super::guide::Guide;
use super::log::Log;
use super::machine::{
    Draw, Heap, Machine, Output, Program, Register, STEP_WORK, Source, Stop, Throw, Weights, Word,
    clamped_chance, clamping_remark, random_range,
};
use super::results::{Event, Run, Sample};
use super::value::Value;
use crate::expression::dice;
use crate::expression::error::{ExpressionError, Fault};
use crate::expression::limits::{MAX_DICE, MAX_SIDES, MAX_STEPS};
use crate::expression::remark::Remark;
use crate::expression::roll::Roller;
use crate::expression::syntax::Kind;
use crate::expression::term::Term;
use crate::interner::Interner;
use crate::odds::{Budget, TooLarge};
use crate::{CritSource, DiceRoller};

/// The steps between two looks at the budget and at the heap.
const STEPS_UNCHECKED: u64 = 1 << 16;
/// The steps that one die counts for. Chosen by trial, as are the next two.
const DIE_STEPS: u64 = 2;
/// The steps of setting up a term with modifiers, and of each of its dice.
const TERM_STEPS: u64 = 60;
const MODIFIED_DIE_STEPS: u64 = 10;
/// The steps of a note for the log.
const NOTE_STEPS: u64 = 20;
/// The steps of looking up a decision.
const CHOICE_STEPS: u64 = 20;
/// The heap may grow by so much, and then double, before its garbage is collected.
const ROOMY_HEAP_BYTES: usize = 4 << 20;
/// What the variables of a run may hold in all.
const MOST_HEAP_BYTES: usize = 256 << 20;

/// Both ports as one, so that the player is compiled once and not for each source of chance.
pub trait Chance: CritSource + DiceRoller {}

impl<C: CritSource + DiceRoller> Chance for C {}

pub struct Player<'a> {
    text: &'a str,
    machine: Machine<'a>,
    chance: &'a mut dyn Chance,
    budget: &'a mut Budget,
    log: Option<Log<'a>>,
    guide: Option<Guide<'a>>,
    remarks: Vec<Remark>,
    restarts: u64,
    /// The machine's steps that the budget has paid for.
    steps_paid: u64,
    /// The size of the heap at which its garbage is next collected.
    heap_limit: usize,
}

/// Counts the dice that a term with modifiers asks for.
struct Counted<'a> {
    chance: &'a mut dyn Chance,
    dice: u64,
}

impl DiceRoller for Counted<'_> {
    fn roll(&mut self, sides: u32) -> u32 {
        self.dice += 1;
        self.chance.roll(sides)
    }
}

impl<'a> Player<'a> {
    pub fn new(
        text: &'a str,
        program: &'a Program,
        chance: &'a mut dyn Chance,
        budget: &'a mut Budget,
    ) -> Self {
        Self {
            text,
            machine: Machine::new(program),
            chance,
            budget,
            log: None,
            guide: None,
            remarks: Vec::new(),
            restarts: 0,
            steps_paid: 0,
            heap_limit: 2 * program.heap.bytes() + ROOMY_HEAP_BYTES,
        }
    }

    /// Keeps a log. The program must have been compiled for one.
    pub fn explaining(self) -> Self {
        Self { log: Some(Log::of(self.text)), ..self }
    }

    /// Has a guide make the decisions.
    pub fn guided(self, guide: Option<Guide<'a>>) -> Self {
        Self { guide, ..self }
    }

    pub fn once(mut self) -> Result<Run, ScriptError> {
        self.play()?;
        self.pay()?;
        let mut outputs = Vec::new();
        for output in &self.machine.program.outputs {
            let value =
                output_value(&self.machine.heap, self.machine.get(output.register), output)?;
            outputs.push((output.name.clone(), value));
        }
        let (log, omitted) = self.log.map(|log| (log.entries, log.omitted)).unwrap_or_default();
        Ok(Run { outputs, restarts: self.restarts, log, omitted, remarks: self.remarks })
    }

    pub fn sample(mut self, runs: u64) -> Result<Sample, ScriptError> {
        let program = self.machine.program;
        // The lists that have come out, apart from the machine's, whose garbage is collected.
        let mut kept = program.heap.clone();
        let mut counted = vec![(Interner::default(), Vec::<u64>::new()); program.outputs.len()];
        let mut entries = 0;
        for _ in 0..runs {
            self.play()?;
            for (output, (seen, counts)) in program.outputs.iter().zip(&mut counted) {
                let word = self.machine.get(output.register);
                let word = kept.adopt(word, &self.machine.heap).map_err(ExpressionError::from)?;
                let place = seen.intern(&[word]) as usize;
                if place == counts.len() {
                    count_entries(&mut entries, &kept, word)?;
                    output_value(&kept, word, output)?;
                    counts.push(0);
                }
                counts[place] += 1;
            }
        }
        self.pay()?;
        let outputs = program.outputs.iter().zip(counted).map(|(output, (seen, counts))| {
            let counts: BTreeMap<Value, u64> =
                seen.rows().map(|row| kept.value(row[0])).zip(counts).collect();
            (output.name.clone(), counts)
        });
        Ok(Sample {
            runs,
            restarts: self.restarts,
            outputs: outputs.collect(),
            remarks: self.remarks,
        })
    }

    /// Plays until a run gets past every `given`.
    fn play(&mut self) -> Result<(), ScriptError> {
        self.play_to_the_end().map_err(|error| match error.span() {
            Some(_) => self.machine.explained(self.text, error),
            None => error.into(),
        })
    }

    fn play_to_the_end(&mut self) -> Result<(), ExpressionError> {
        let program = self.machine.program;
        let last_step = self.machine.steps + MAX_STEPS;
        let mut tries = 0;
        self.start();
        loop {
            let limit = self.steps_paid + STEPS_UNCHECKED;
            let stop = self.machine.run(limit).map_err(|fault| self.blame(fault))?;
            if self.machine.steps >= limit {
                self.pay()?;
                self.keep_heap_small().map_err(|fault| self.blame(fault))?;
            }
            match stop {
                Stop::Draw { to, draw } => {
                    let value = self.draw(&program.draws[draw as usize])?;
                    if let Some(guide) = &mut self.guide {
                        guide.see_draw(value, &self.machine.heap).map_err(|it| self.blame(it))?;
                    }
                    self.machine.set(to, value);
                    self.machine.at += 1;
                }
                Stop::Choose { to, options } => {
                    self.choose(to, options).map_err(|fault| self.blame(fault))?;
                }
                Stop::Note { note } => {
                    if let Some(log) = &mut self.log {
                        log.note(&self.machine, &program.notes[note as usize]);
                    }
                    self.machine.at += 1;
                    self.machine.steps += NOTE_STEPS;
                }
                Stop::Loop | Stop::Busy => {}
                Stop::Reject if self.machine.steps >= last_step - MAX_STEPS / 2 => {
                    return Err(self.blame(Fault::NeverGiven(Some(tries + 1))));
                }
                Stop::Reject => {
                    tries += 1;
                    self.restarts += 1;
                    self.start();
                }
                Stop::End => return Ok(()),
            }
            if self.machine.steps >= last_step {
                return Err(self.blame_loop());
            }
        }
    }

    fn start(&mut self) {
        self.machine.registers.copy_from_slice(&self.machine.program.registers);
        self.machine.at = 0;
        self.machine.steps += 1 + self.machine.registers.len() as u64 / 4;
        if let Some(log) = &mut self.log {
            *log = Log::of(self.text);
        }
    }

    fn pay(&mut self) -> Result<(), TooLarge> {
        self.budget.spend((self.machine.steps - self.steps_paid) * STEP_WORK)?;
        self.steps_paid = self.machine.steps;
        Ok(())
    }

    fn keep_heap_small(&mut self) -> Result<(), Fault> {
        if self.machine.heap.bytes() > self.heap_limit {
            self.machine.collect_garbage()?;
            self.heap_limit = 2 * self.machine.heap.bytes() + ROOMY_HEAP_BYTES;
        }
        // The heap doubles between two collections.
        let most = self.budget.memory_up_to(2 * MOST_HEAP_BYTES);
        if self.heap_limit > most { Err(Fault::TooManyEntries) } else { Ok(()) }
    }

    #[cold]
    fn blame(&self, fault: Fault) -> ExpressionError {
        self.machine.program.blame(self.machine.at, fault)
    }

    /// Blames a run that is too long on the innermost `while` around it, or else on its outermost
    /// loop.
    #[cold]
    fn blame_loop(&self) -> ExpressionError {
        let program = self.machine.program;
        let around = || program.loops.iter().filter(|it| it.ops.contains(&self.machine.at));
        let culprit = around().find(|it| it.is_open).or(around().next_back());
        program.blame(culprit.map_or(self.machine.at, |it| it.head), Fault::TooManySteps)
    }

    fn choose(&mut self, to: Register, options: Register) -> Result<(), Fault> {
        let options = self.machine.options(options)?;
        let advice = self.guide.as_mut().map(|guide| guide.advice(&self.machine)).transpose()?;
        let advice = advice.unwrap_or_default();
        if let Some(log) = &mut self.log {
            log.choice(&self.machine, to, options, advice);
        }
        self.machine.set(to, self.machine.heap.row(options)[advice.best as usize]);
        self.machine.at += 1;
        self.machine.steps += CHOICE_STEPS;
        Ok(())
    }

    #[inline]
    fn draw(&mut self, draw: &Draw) -> Result<Word, ExpressionError> {
        if let Source::Total(Throw { is_bare: true, .. }) = draw.source
            && let Some((count, sides)) = self.bare_dice(draw)
        {
            let mut sum = 0;
            for _ in 0..count {
                sum += i64::from(self.chance.roll(sides));
            }
            return Ok(sum.into());
        }
        self.any_draw(draw)
    }

    /// The count and sides of dice with no modifier, if they need no record and have no fault.
    #[inline]
    fn bare_dice(&mut self, draw: &Draw) -> Option<(u32, u32)> {
        let within = |place: usize, range: RangeInclusive<u32>| {
            let number = self.machine.get(draw.arguments[place]).whole()?;
            u32::try_from(number).ok().filter(|number| range.contains(number))
        };
        let (count, sides) = (within(0, 0..=MAX_DICE)?, within(1, 1..=MAX_SIDES)?);
        self.machine.steps += 1 + DIE_STEPS * u64::from(count);
        self.log.is_none().then_some((count, sides))
    }

    fn any_draw(&mut self, draw: &Draw) -> Result<Word, ExpressionError> {
        if let Source::Pool(Throw { is_bare: true, .. }) = draw.source
            && let Some((count, sides)) = self.bare_dice(draw)
        {
            self.machine.row.clear();
            self.machine
                .row
                .extend((0..count).map(|_| Word::from(i64::from(self.chance.roll(sides)))));
            return self.sorted_pool();
        }
        self.machine.steps += 2 * DIE_STEPS;
        self.machine.gather(&draw.arguments).map_err(|fault| self.blame(fault))?;
        let value = match &draw.source {
            Source::Total(throw) | Source::Pool(throw) => return self.throw(draw, throw),
            Source::Crit => self.crit(),
            Source::Random => self.random(),
            Source::Chance => self.chance_holds(),
            Source::Pick => Weights::of(&self.machine.heap, &self.machine.arguments)
                .map(|weights| weights.picked(face(self.chance, weights.total))),
        };
        let value = value.map_err(|fault| self.blame(fault))?;
        if let Some(log) = &mut self.log {
            let Machine { program, heap, at, .. } = &self.machine;
            let span = &program.sites[*at].whole;
            log.roll(span, draw.depth, heap.weight(value), |log| Event::Drawn {
                text: log.written(span),
                value: heap.value(value),
            });
        }
        Ok(value)
    }

    fn crit(&mut self) -> Result<Word, Fault> {
        let end = |place: usize| self.machine.heap.number(self.machine.arguments[place]);
        let (low, high) = dice::crit_factors(end(0)?, end(1)?, None)?;
        Ok(if low == high { low } else { self.chance.crit(low, high) }.into())
    }

    fn random(&mut self) -> Result<Word, Fault> {
        let (low, count) = random_range(&self.machine.heap, &self.machine.arguments)?;
        Ok((low + (face(self.chance, count) - 1)).into())
    }

    fn chance_holds(&mut self) -> Result<Word, Fault> {
        let given = self.machine.heap.number(self.machine.arguments[0])?;
        let chance = clamped_chance(given);
        if chance != given {
            clamping_remark(
                &mut self.remarks,
                &self.machine.program.sites[self.machine.at].whole,
                given,
            );
        }
        Ok((face(self.chance, chance.denominator()) <= chance.numerator()).into())
    }

    fn throw(&mut self, draw: &Draw, throw: &Throw) -> Result<Word, ExpressionError> {
        let node = throw.with(&self.machine.heap, &self.machine.arguments);
        let node = node.map_err(|fault| self.blame(fault))?;
        let mut terms = Vec::new();
        let mut counted = Counted { chance: self.chance, dice: 0 };
        let mut roller = Roller::new(&mut counted);
        if let Some(log) = &self.log {
            roller = roller.explaining(log.text(), &mut terms);
        }
        let total = match (&draw.source, &node.kind) {
            (Source::Pool(_), Kind::Dice(term)) => {
                self.machine.row =
                    roller.kept_dice(&node, term)?.into_iter().map(Word::from).collect();
                None
            }
            _ => Some(roller.value(&node)?),
        };
        self.machine.steps += TERM_STEPS + MODIFIED_DIE_STEPS * (counted.dice + throw.size());
        if let Some(log) = &mut self.log {
            // The terms inside a group that an input was given have no text to show.
            if let Some(written) = &throw.written
                && let Some(whole) = terms.pop()
            {
                terms = vec![Term { text: written.clone(), ..whole }];
            }
            for term in terms {
                log.roll(&term.span.clone(), draw.depth, term.dice.len() as u64, |_| {
                    Event::Dice(term)
                });
            }
        }
        total.map_or_else(|| self.sorted_pool(), |total| Ok(total.into()))
    }

    /// The list of the dice in the machine's row.
    fn sorted_pool(&mut self) -> Result<Word, ExpressionError> {
        let Machine { heap, row, steps, .. } = &mut self.machine;
        *steps += MODIFIED_DIE_STEPS * row.len() as u64;
        heap.sort_highest_first(row);
        heap.list(row).map_err(|fault| self.blame(fault))
    }
}

/// A number from 1 to `sides`. One side draws nothing, and more than a die can have are a range.
fn face(chance: &mut dyn Chance, sides: i64) -> i64 {
    match u32::try_from(sides) {
        Ok(1) => 1,
        Ok(sides) => chance.roll(sides).into(),
        Err(_) => chance.crit(1, sides),
    }
}

/// Adds an outcome to the `entries` of all outcomes so far, unless that makes too many to hold.
pub fn count_entries(entries: &mut u64, heap: &Heap, outcome: Word) -> Result<(), TooLarge> {
    const MOST_ENTRIES: u64 = 4 * Budget::MAX_OUTCOMES;
    *entries += heap.weight(outcome);
    if *entries > MOST_ENTRIES { Err(TooLarge::Outcomes) } else { Ok(()) }
}

/// The value of an output, which holds no record.
pub fn output_value(heap: &Heap, word: Word, output: &Output) -> Result<Value, ExpressionError> {
    fn holds_record(value: &Value) -> bool {
        match value {
            Value::List(entries) => entries.iter().any(holds_record),
            _ => matches!(value, Value::Record(_)),
        }
    }
    let value = heap.value(word);
    if holds_record(&value) || value.is_random() {
        heap.check_rolled(word).map_err(|fault| fault.at(&output.span))?;
        let wanted = "a number, a label or a list to output, such as a field of the record";
        return Err(heap.wrong_kind(wanted, word).at(&output.span));
    }
    Ok(value)
}
