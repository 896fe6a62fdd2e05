//! What each lane of a table means, and the arithmetic on whole pages that follows from it.

use super::row::PageSize;
use super::simd::{Kernel, VECTOR, Vector};
use crate::memory::vec_bytes;
use crate::state::Packing;
use alloc::vec::Vec;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Word,
    Float,
    /// The first lane of a list, whose elements are in the table with this index.
    List(u32),
    RestOfList,
    /// The version of a value in the table's pool with this index.
    Whole(u32),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Column {
    pub role: Role,
    pub packing: Packing,
}

/// Below this many steps an `f32` is rounded to the grid. See `state::quantize`, which does the same for
/// an `f64`. It is low enough that a decoded value always encodes to the same code.
const STEPS: u32 = 1 << 22;
const SIGN: u32 = 1 << 31;

/// The grids of a vector of lanes. A lane that has none has a limit of zero.
#[derive(Clone, Debug)]
struct Grids {
    steps: [f64; VECTOR],
    inverses: [f64; VECTOR],
    /// The bits of the least value that is too large for the grid.
    limits: [u32; VECTOR],
}

impl Grids {
    #[inline(always)]
    fn encode<V: Vector>(&self, bits: V) -> V {
        let (size, limits) = (bits.without(V::all(SIGN)), V::new(self.limits));
        let beyond = size.sub(limits).add(V::all(STEPS));
        let code = size.less(limits).choose(size.floats_times(&self.inverses), beyond);
        let negative = bits.less(V::all(0));
        V::all(0).less(limits).choose(code.xor(negative).sub(negative), bits)
    }

    #[inline(always)]
    fn decode<V: Vector>(&self, code: V) -> V {
        let (size, limits) = (code.max(V::all(0).sub(code)), V::new(self.limits));
        let beyond = size.add(limits).sub(V::all(STEPS));
        let bits = size.less(V::all(STEPS)).choose(size.integers_times(&self.steps), beyond);
        V::all(0).less(limits).choose(bits.or(code.and(V::all(SIGN))), code)
    }
}

#[derive(Clone, Debug)]
pub(super) struct Columns {
    pub size: PageSize,
    /// All ones in the lanes that are predicted to keep moving. The lanes are repeated until they
    /// fill whole vectors, so that a page is one flat loop.
    predicted: Vec<[u32; VECTOR]>,
    /// Repeated likewise, or empty if no lane is quantized.
    grids: Vec<Grids>,
}

impl Columns {
    pub fn new(each: &[Column], height: usize) -> Self {
        let size = PageSize { lanes: each.len(), height };
        let vectors = (0..size.lanes.min(size.words() / VECTOR))
            .map(|vector| core::array::from_fn(|i| each[(vector * VECTOR + i) % size.lanes]));
        let step = |column: Column| column.packing.step.filter(|_| column.role == Role::Float);
        let predicted =
            vectors.clone().map(|lanes| lanes.map(|c| u32::from(c.packing.delta).wrapping_neg()));
        let grids = vectors.map(|lanes: [Column; VECTOR]| Grids {
            steps: lanes.map(|c| step(c).unwrap_or(0.0)),
            inverses: lanes.map(|c| step(c).map_or(0.0, f64::recip)),
            limits: lanes
                .map(|c| step(c).map_or(0, |step| ((f64::from(STEPS) * step) as f32).to_bits())),
        });
        let quantized = each.iter().any(|&column| step(column).is_some());
        let predicted = predicted.collect();
        let grids = if quantized { grids.collect() } else { Vec::new() };
        Self { size, predicted, grids }
    }

    #[inline]
    pub fn is_quantized(&self) -> bool {
        !self.grids.is_empty()
    }

    /// All ones in those of the lanes from `lane` on that are predicted. `lane` starts a vector.
    #[inline(always)]
    pub fn predicted<V: Vector>(&self, lane: usize) -> V {
        V::new(self.predicted[lane / VECTOR])
    }

    pub fn bytes(&self) -> usize {
        vec_bytes(&self.predicted) + vec_bytes(&self.grids)
    }

    /// Turns a page of values into the codes that are stored, or with `DECODE` the reverse.
    #[inline(always)]
    pub fn convert<V: Vector, const DECODE: bool>(&self, from: &[u32], to: &mut [u32]) {
        let from = &from[..self.size.words()];
        let to = &mut to[..self.size.words()];
        if !self.is_quantized() {
            return to.copy_from_slice(from);
        }
        let run = self.grids.len();
        for (from, to) in from.as_chunks().0.chunks(run).zip(to.as_chunks_mut().0.chunks_mut(run)) {
            for ((&from, to), grids) in from.iter().zip(to).zip(&self.grids) {
                *to = if DECODE { grids.decode(V::new(from)) } else { grids.encode(V::new(from)) }
                    .numbers();
            }
        }
    }

    /// Moves a page's `motion`, its codes and then its speeds, on to `values`. `errors` gets how far
    /// each code was from its prediction. Says whether any was, and whether any lane still moves.
    #[inline(always)]
    pub fn advance<V: Vector>(
        &self,
        values: &[u32],
        motion: &mut [u32],
        errors: &mut [u32],
    ) -> (bool, bool) {
        let vectors = self.size.words() / VECTOR;
        let run = self.predicted.len();
        let (codes, speeds) = motion.as_chunks_mut().0.split_at_mut(vectors);
        // Cutting all four to one length spares the loop its checks of bounds.
        let values = &values.as_chunks().0[..vectors];
        let speeds = &mut speeds[..vectors];
        let errors = &mut errors.as_chunks_mut().0[..vectors];
        let mut surprised = V::all(0);
        let mut moving = V::all(0);
        let mut phase = 0;
        for index in 0..vectors {
            let mut code = V::new(values[index]);
            if let Some(grids) = self.grids.get(phase) {
                code = grids.encode(code);
            }
            let change = code.sub(V::new(codes[index]));
            let error = change.sub(V::new(speeds[index]));
            let speed = change.and(V::new(self.predicted[phase]));
            codes[index] = code.numbers();
            speeds[index] = speed.numbers();
            errors[index] = error.numbers();
            surprised = surprised.or(error);
            moving = moving.or(speed);
            phase = if phase + 1 == run { 0 } else { phase + 1 };
        }
        (!surprised.is_zero(), !moving.is_zero())
    }
}

/// [`Columns::convert`] from values to codes, on its own.
pub(super) struct Encode<'a> {
    pub columns: &'a Columns,
    pub values: &'a [u32],
    pub codes: &'a mut [u32],
}

impl Kernel for Encode<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        self.columns.convert::<V, false>(self.values, self.codes);
    }
}
