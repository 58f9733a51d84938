//! Weighing a card's signals into one score, with a neural network of one hidden layer.

use alloc::vec::Vec;
use core::array;

use super::signals::{SIGNALS, Signals};

/// The units of the hidden layer.
pub(super) const UNITS: usize = 32;

/// A number for each unit.
pub(super) type Layer = [f32; UNITS];

/// The weights that turn a card's signals into the log-odds that a deck is missing it.
///
/// They know no card. They say how far to trust each signal, so they hold for any lists.
#[derive(Clone, Debug, PartialEq)]
pub struct Ranker {
    /// What each signal adds to each unit.
    pub(super) inputs: [Layer; SIGNALS],
    pub(super) biases: Layer,
    /// What each unit adds to the score. The score has no bias, which would change no order.
    pub(super) outputs: Layer,
}

impl Ranker {
    /// The one that the release was built with.
    pub fn shipped() -> Self {
        const BYTES: &[u8; (SIGNALS + 2) * UNITS * size_of::<f32>()] =
            include_bytes!("ranker.weights");
        let (numbers, _) = BYTES.as_chunks();
        let layer = |row| array::from_fn(|unit| f32::from_le_bytes(numbers[row * UNITS + unit]));
        Self { inputs: array::from_fn(layer), biases: layer(SIGNALS), outputs: layer(SIGNALS + 1) }
    }

    /// The file that a release is built with.
    pub fn to_bytes(&self) -> Vec<u8> {
        let layers = self.inputs.iter().chain([&self.biases, &self.outputs]);
        layers.flatten().flat_map(|weight| weight.to_le_bytes()).collect()
    }

    pub(super) fn score(&self, signals: &Signals) -> f32 {
        self.score_of(&self.units(signals))
    }

    pub(super) fn units(&self, signals: &Signals) -> Layer {
        let mut units = self.biases;
        for (signal, weights) in signals.iter().zip(&self.inputs) {
            add_scaled(&mut units, weights, *signal);
        }
        units.map(|unit| unit.max(0.0))
    }

    pub(super) fn score_of(&self, units: &Layer) -> f32 {
        units.iter().zip(&self.outputs).map(|(unit, weight)| unit * weight).sum()
    }
}

pub(super) fn add_scaled(sum: &mut Layer, layer: &Layer, scale: f32) {
    for (sum, number) in sum.iter_mut().zip(layer) {
        *sum += scale * number;
    }
}
