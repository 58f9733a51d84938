//! Solving what only formulas have: steps, branches and critical factors.

use alloc::vec::Vec;

use super::super::dice;
use super::super::roll::Roller;
use super::super::syntax::{Binding, Node};
use super::{Solved, Solver, Values};
use crate::Fraction;
use crate::odds::{Bounds, Distribution, Mixer, SORTED, Weight, room_for};

impl<W: Weight> Solver<'_, W> {
    pub(super) fn sure(&mut self, node: &Node) -> Solved<Fraction> {
        self.budget.spend(SORTED)?;
        Roller::sure(node, &mut self.variables, self.fixed_crit)
    }

    pub(super) fn binding(
        &mut self,
        Binding { variable, value, body, free }: &Binding,
    ) -> Solved<Values<W>> {
        let key = (*variable, free.iter().map(|&own| self.variables[own]).collect::<Vec<_>>());
        if let Some(known) = self.known.get(&key) {
            self.budget.spend(known.len() * SORTED / 10)?;
            return Ok(known.clone());
        }
        let values = self.values(value)?;
        let odds = if body.sure && values.tail.is_none() {
            let mut outcomes = Vec::with_capacity(values.values.len());
            for (value, weight) in values.values.into_iter().zip(values.weights) {
                self.variables[*variable] = value;
                outcomes.push((self.sure(body)?, weight));
            }
            Distribution::from_weights(outcomes, values.total)
        } else {
            self.cases(&values, |solver, value| {
                solver.variables[*variable] = value;
                solver.values(body)
            })?
        };
        self.remembered += odds.len() + 8;
        if room_for(self.remembered, odds.total.bits()).is_ok() {
            self.known.insert(key, odds.clone());
        }
        Ok(odds)
    }

    pub(super) fn branches(&mut self, [test, yes, no]: &[Node; 3]) -> Solved<Values<W>> {
        let truth = |value| Fraction::from(i64::from(value != Fraction::ZERO));
        let cut = |cut: Bounds<Fraction>| match cut.contains(&Fraction::ZERO) {
            true => Bounds { low: Some(Fraction::ZERO), high: Some(Fraction::ONE) },
            false => Bounds::point(Fraction::ONE),
        };
        let taken = self.values(test)?.map(self.budget, |value| Solved::Ok(truth(value)), cut)?;
        self.cases(&taken, |solver, taken| {
            solver.values(if taken == Fraction::ZERO { no } else { yes })
        })
    }

    pub(super) fn crit(&mut self, node: &Node, [low, high]: &[Node; 2]) -> Solved<Values<W>> {
        let (lows, highs) = (self.values(low)?, self.values(high)?);
        self.cases(&lows, |solver, low| {
            solver.cases(&highs, |solver, high| {
                let (low, high) = dice::factors(low, high, solver.fixed_crit)
                    .map_err(|fault| fault.at(&node.span))?;
                room_for(high.abs_diff(low), 0)?;
                solver.budget.spend((high.abs_diff(low) + 1) * SORTED / 10)?;
                Ok(Distribution::<W>::uniform(low..=high).map_rising(Fraction::from))
            })
        })
    }

    /// Follows each value with odds of its own. What was cut off is taken to end no lower than the rest.
    fn cases(
        &mut self,
        values: &Values<W>,
        mut next: impl FnMut(&mut Self, Fraction) -> Solved<Values<W>>,
    ) -> Solved<Values<W>> {
        if let Some(&value) = values.only() {
            return next(self, value);
        }
        let (mut mixer, mut reached) = (Mixer::new(), None::<Bounds<Fraction>>);
        for (&value, weight) in values.pairs() {
            let odds = next(self, value)?;
            reached = Some(reached.map_or(odds.bounds(), |reached| reached.hull(odds.bounds())));
            mixer.add(weight, &odds, self.budget)?;
        }
        if let Some((tail, reached)) = values.tail.as_ref().zip(reached) {
            let high = reached.high.filter(|_| tail.bounds.low.and(tail.bounds.high).is_some());
            mixer.add(
                &tail.weight,
                &Distribution::somewhere(Bounds { high, ..reached }),
                self.budget,
            )?;
        }
        Ok(mixer.finish(&values.total)?)
    }
}
