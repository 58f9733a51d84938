//! Finding the places along an axis where a level changes.
//!
//! A short axis is tried whole. A long one is tried at [`SAMPLES`] even places, and wherever two
//! neighbours differ, the gap between them is halved until the change lies between two adjacent
//! places. That finds every change but one that is undone again before the next sample.

use std::ops::RangeInclusive;

use crate::Result;

/// Up to so many places, each is tried.
pub(super) const SAMPLES: i64 = 600;
/// The search for the end of an axis starts no nearer than this, as doubling 0 would get nowhere.
const NEAREST_PROBE: i64 = 16;

/// What one value gives.
#[derive(Clone, Copy)]
pub(super) struct Reading {
    /// Values with the same level belong to one band.
    pub(super) level: u32,
    pub(super) chance: f64,
}

#[derive(Clone, Copy)]
pub(super) struct Point {
    pub(super) place: i64,
    pub(super) reading: Reading,
}

/// How far along a long axis it is worth searching: twice as far as the last change of level.
///
/// It doubles its distance from `current` on, until the level has moved to an end of `levels` and
/// so can move no further. A value that cannot be solved ends it too.
pub(super) fn useful_end(
    current: i64,
    last: i64,
    levels: RangeInclusive<u32>,
    measure: &mut impl FnMut(i64) -> Result<Reading>,
) -> Result<i64> {
    let first_level = measure(0)?.level;
    let mut probe = current.clamp(NEAREST_PROBE, last);
    let mut last_change = probe;
    let mut previous_level = None;
    while probe <= last {
        let Ok(Reading { level, .. }) = measure(probe) else { break };
        if previous_level != Some(level) {
            last_change = probe;
        }
        previous_level = Some(level);
        let is_extreme = level == *levels.start() || level == *levels.end();
        if level != first_level && is_extreme {
            break;
        }
        let Some(twice) = probe.checked_mul(2) else { break };
        probe = twice;
    }
    Ok(last_change.saturating_mul(2).min(last))
}

/// Points from place 0 to `last`, in order, among which each change of level is between neighbours.
pub(super) fn points(
    last: i64,
    measure: &mut impl FnMut(i64) -> Result<Reading>,
) -> Result<Vec<Point>> {
    let mut point_at = |place| measure(place).map(|reading| Point { place, reading });
    let samples = last.clamp(1, SAMPLES);
    let mut settled = point_at(0)?;
    let mut points = vec![settled];
    for sample in 1..=samples {
        let place = i128::from(last) * i128::from(sample) / i128::from(samples);
        // The points ahead of `settled`, the nearest on top.
        let mut ahead = vec![point_at(place as i64)?];
        while let Some(&next) = ahead.last() {
            if next.reading.level == settled.reading.level || next.place - settled.place <= 1 {
                settled = next;
                points.push(next);
                ahead.pop();
            } else {
                ahead.push(point_at(settled.place.midpoint(next.place))?);
            }
        }
    }
    Ok(points)
}
