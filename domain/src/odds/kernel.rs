//! The `f64` convolution that every large sum comes down to.

use alloc::vec;
use alloc::vec::Vec;

/// Outputs computed together: as many as stay in vector registers.
const LANES: usize = 16;
/// Coefficients that are skipped together when they cannot matter.
const CHUNK: usize = 64;
/// A chunk that adds less than this share to every output is lost in rounding anyway.
const NEGLIGIBLE: f64 = 1e-19;
/// 2^511. Scaling both sides keeps products of tail weights clear of subnormal numbers, which
/// are slow and imprecise. Weights add up to at most 1, so nothing overflows.
const SCALE: f64 = f64::from_bits((1023 + 511) << 52);
const UNSCALE: f64 = 1.0 / (SCALE * SCALE);

/// A run of the shorter polynomial's non-zero coefficients.
struct Chunk {
    taps: Vec<(usize, f64)>,
    mass: f64,
}

pub(super) fn convolve(short: &[f64], long: &[f64]) -> Vec<f64> {
    let length = short.len() + long.len() - 1;
    // Zeros on both sides let every chunk read whole blocks.
    let margin = CHUNK + LANES;
    let mut padded = vec![0.0; long.len() + 2 * margin];
    for (scaled, weight) in padded[margin..].iter_mut().zip(long) {
        *scaled = weight * SCALE;
    }
    let chunks: Vec<Chunk> = short.chunks(CHUNK).map(Chunk::new).collect();
    let peaks: Vec<f64> = match chunks.len() {
        1 => Vec::new(),
        _ => padded.chunks(CHUNK).map(|run| run.iter().fold(0.0, |a: f64, &b| a.max(b))).collect(),
    };

    let mut product = Vec::with_capacity(length + LANES);
    for start in (0..length).step_by(LANES) {
        let first = (start + 1).saturating_sub(long.len()) / CHUNK;
        let last = ((start + LANES - 1) / CHUNK).min(chunks.len() - 1);
        // The largest terms of a bell-shaped pair lie near here, so go outward from it.
        let middle = (start * short.len() / length / CHUNK).clamp(first, last);
        let mut sums = [0.0; LANES];
        let mut negligible = 0.0;
        for index in (middle..=last).chain((first..middle).rev()) {
            let (chunk, end) = (&chunks[index], margin + start - index * CHUNK);
            if negligible > 0.0 {
                let reach = &peaks[(end + 1 - CHUNK) / CHUNK..=(end + LANES - 1) / CHUNK];
                if reach.iter().all(|peak| peak * chunk.mass < negligible) {
                    continue;
                }
            }
            accumulate(&mut sums, &chunk.taps, &padded, end);
            if first < last {
                negligible = NEGLIGIBLE * sums.iter().fold(f64::MAX, |a, &b| a.min(b));
            }
        }
        product.extend(sums.map(|sum| sum * UNSCALE));
    }
    product.truncate(length);
    product
}

/// Adds `weight * source[end - back..]` to `sums` for each tap `(back, weight)`.
#[inline]
pub(super) fn accumulate<const N: usize>(
    sums: &mut [f64; N],
    taps: &[(usize, f64)],
    source: &[f64],
    end: usize,
) {
    let mut registers = *sums;
    for &(back, weight) in taps {
        for (sum, value) in registers.iter_mut().zip(&source[end - back..][..N]) {
            *sum += weight * value;
        }
    }
    *sums = registers;
}

impl Chunk {
    fn new(weights: &[f64]) -> Self {
        let taps = weights.iter().map(|weight| weight * SCALE).enumerate();
        let taps: Vec<_> = taps.filter(|&(_, weight)| weight > 0.0).collect();
        Self { mass: taps.iter().map(|(_, weight)| weight).sum(), taps }
    }
}
