//! Fitting the ranker's weights to examples, by stochastic gradient descent on the logistic loss.

use core::array;

use super::ranker::{Layer, Ranker, UNITS, add_scaled};
use super::shuffler::Shuffler;
use super::signals::{SIGNALS, Signals};
use crate::learnt::maths::logistic;

// These were chosen by trial.
const PASSES: usize = 5;
/// The step shrinks evenly from this to nothing.
const FIRST_STEP: f32 = 0.004;
/// The weights start within this much of 0.
const FIRST_WEIGHTS: f32 = 0.15;

/// A card of a shortlist.
pub(super) struct Example {
    pub(super) signals: Signals,
    pub(super) was_hidden: bool,
}

/// Where a signal lies among the examples: its mean, and its mean distance from that.
#[derive(Clone, Copy)]
struct Scale {
    mean: f32,
    spread: f32,
}

/// The ranker that best tells the hidden cards from the rest. It reorders and rescales `examples`.
pub(super) fn fit(examples: &mut [Example], shuffler: &mut Shuffler) -> Ranker {
    let scales: [Scale; SIGNALS] = array::from_fn(|signal| scale(examples, signal));
    for example in examples.iter_mut() {
        for (signal, scale) in example.signals.iter_mut().zip(&scales) {
            *signal = (*signal - scale.mean) / scale.spread;
        }
    }
    let mut layer = || array::from_fn(|_| (2.0 * shuffler.fraction() - 1.0) * FIRST_WEIGHTS);
    let (inputs, outputs) = (array::from_fn(|_| layer()), layer());
    let mut ranker = Ranker { inputs, biases: [0.0; UNITS], outputs };
    let mut bias = 0.0;
    let steps = PASSES * examples.len();
    for pass in 0..PASSES {
        shuffler.shuffle(examples);
        for (done, example) in (pass * examples.len()..).zip(&*examples) {
            let step = FIRST_STEP * (steps - done) as f32 / steps as f32;
            descend(&mut ranker, &mut bias, example, step);
        }
    }
    // The scales become part of the weights, which then take the signals as they come.
    for (weights, scale) in ranker.inputs.iter_mut().zip(scales) {
        *weights = weights.map(|weight| weight / scale.spread);
        add_scaled(&mut ranker.biases, weights, -scale.mean);
    }
    ranker
}

fn descend(ranker: &mut Ranker, bias: &mut f32, example: &Example, step: f32) {
    let units = ranker.units(&example.signals);
    let chance = logistic(*bias + ranker.score_of(&units));
    let change = step * (f32::from(example.was_hidden) - chance);
    let blame = |unit: usize| if units[unit] > 0.0 { change * ranker.outputs[unit] } else { 0.0 };
    let changes: Layer = array::from_fn(blame);
    for (weights, signal) in ranker.inputs.iter_mut().zip(&example.signals) {
        add_scaled(weights, &changes, *signal);
    }
    add_scaled(&mut ranker.biases, &changes, 1.0);
    add_scaled(&mut ranker.outputs, &units, change);
    *bias += change;
}

fn scale(examples: &[Example], signal: usize) -> Scale {
    /// Keeps a signal that is nearly always the same from being blown up when it is not.
    const LEAST_SPREAD: f32 = 0.05;
    let mean_of = |of: &dyn Fn(f32) -> f32| {
        let sum: f64 = examples.iter().map(|it| f64::from(of(it.signals[signal]))).sum();
        (sum / examples.len().max(1) as f64) as f32
    };
    let mean = mean_of(&|value| value);
    Scale { mean, spread: LEAST_SPREAD + 1.5 * mean_of(&|value| (value - mean).abs()) }
}
