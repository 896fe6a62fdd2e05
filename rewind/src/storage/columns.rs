//! What each lane of a table means, and the arithmetic on whole pages that follows from it.

use super::row::{Shape, VECTOR};
use super::vec_bytes;
use crate::state::{Packing, grid};
use alloc::vec::Vec;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Word,
    Float,
    /// The first lane of a list, whose elements are in the table with this index.
    List(usize),
    /// The version of a value in the table's pool with this index.
    Opaque(usize),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Column {
    pub role: Role,
    pub packing: Packing,
}

/// The settings of each lane, repeated to fill whole vectors so that a page is one flat loop.
#[derive(Debug)]
pub(super) struct Columns {
    pub each: Vec<Column>,
    pub shape: Shape,
    /// All ones in the lanes that are predicted to keep moving.
    predicted: Vec<u32>,
    /// These three are empty if no lane is quantized. A limit of zero marks a lane that is not.
    limits: Vec<i32>,
    steps: Vec<f64>,
    inverses: Vec<f64>,
}

impl Columns {
    pub fn new(each: Vec<Column>, height: usize) -> Self {
        let shape = Shape { lanes: each.len(), height };
        let repeated = || (0..shape.lanes * height.min(VECTOR)).map(|i| each[i % shape.lanes]);
        let step = |column: Column| column.packing.step.filter(|_| column.role == Role::Float);
        let predicted = repeated().map(|c| if c.packing.delta { u32::MAX } else { 0 }).collect();
        let steps: Vec<f64> = if repeated().any(|column| step(column).is_some()) {
            repeated().map(|column| step(column).unwrap_or(0.0)).collect()
        } else {
            Vec::new()
        };
        let limits = steps.iter().map(|&step| grid::narrow::limit(step)).collect();
        let inverses =
            steps.iter().map(|&step| if step > 0.0 { 1.0 / step } else { 0.0 }).collect();
        Self { each, shape, predicted, limits, steps, inverses }
    }

    pub fn is_quantized(&self) -> bool {
        !self.steps.is_empty()
    }

    pub fn bytes(&self) -> usize {
        vec_bytes(&self.each)
            + vec_bytes(&self.predicted)
            + vec_bytes(&self.limits)
            + vec_bytes(&self.steps)
            + vec_bytes(&self.inverses)
    }

    /// Turns a page of values into the codes that are stored.
    #[inline(always)]
    pub fn encode(&self, values: &[u32], codes: &mut [u32]) {
        self.convert(values, codes, &self.inverses, |bits, inverse, limit| {
            grid::narrow::encode(f32::from_bits(bits), inverse, limit)
        });
    }

    #[inline(always)]
    pub fn decode(&self, codes: &[u32], values: &mut [u32]) {
        self.convert(codes, values, &self.steps, |code, step, limit| {
            grid::narrow::decode(code, step, limit).to_bits()
        });
    }

    #[inline(always)]
    fn convert(
        &self,
        from: &[u32],
        to: &mut [u32],
        factors: &[f64],
        convert: impl Fn(u32, f64, i32) -> u32,
    ) {
        if !self.is_quantized() {
            return to.copy_from_slice(from);
        }
        let run = factors.len();
        let limits = &self.limits[..run];
        for (from, to) in from.chunks_exact(run).zip(to.chunks_exact_mut(run)) {
            for lane in 0..run {
                let converted = convert(from[lane], factors[lane], limits[lane]);
                to[lane] = if limits[lane] == 0 { from[lane] } else { converted };
            }
        }
    }

    /// Moves `codes` and `speeds` on to the codes in `next`, and leaves there how far each was from
    /// its prediction. Says whether any was, and whether any lane is still moving.
    #[inline(always)]
    pub fn advance(&self, next: &mut [u32], codes: &mut [u32], speeds: &mut [u32]) -> (bool, bool) {
        let run = self.predicted.len();
        let (mut surprised, mut moving) = (0, 0);
        let state = codes.chunks_exact_mut(run).zip(speeds.chunks_exact_mut(run));
        for (next, (codes, speeds)) in next.chunks_exact_mut(run).zip(state) {
            for lane in 0..run {
                let change = next[lane].wrapping_sub(codes[lane]);
                codes[lane] = next[lane];
                next[lane] = change.wrapping_sub(speeds[lane]);
                speeds[lane] = change & self.predicted[lane];
                surprised |= next[lane];
                moving |= speeds[lane];
            }
        }
        (surprised != 0, moving != 0)
    }
}
