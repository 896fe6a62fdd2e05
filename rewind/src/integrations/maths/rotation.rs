//! Rotations as points on a unit sphere: quaternions, and complex numbers in two dimensions.

use super::real::{Real, dot, mix, normalised};
use crate::state::{Blend, Rewind, Source};
use core::array;

/// Above this cosine a chord is as good as its arc: the turn is off by less than 4e-5 radians.
const NEARLY_PARALLEL: f32 = 0.995;

/// Turns one quaternion towards another, the short way and at a steady rate. It holds if an end is
/// zero or not finite.
#[inline]
pub(super) fn short_arc<R: Real>(from: [R; 4], to: [R; 4], blend: Blend) -> [R; 4] {
    if from == to {
        return from;
    }
    let cosine = dot(from, to);
    if cosine > NEARLY_PARALLEL.into() {
        normalised(mix(from, to, blend.t.into()))
    } else {
        wide_arc(from, if cosine < 0.0.into() { to.map(R::neg) } else { to }, blend.t.into())
    }
    .unwrap_or(from)
}

/// Halves the arc until a chord will do, so that no trigonometry is needed.
#[inline(never)]
fn wide_arc<R: Real>(from: [R; 4], to: [R; 4], mut t: R) -> Option<[R; 4]> {
    let (mut from, mut to) = (normalised(from)?, normalised(to)?);
    while dot(from, to) <= NEARLY_PARALLEL.into() {
        let middle = normalised(array::from_fn(|index| from[index] + to[index]))?;
        t = t + t;
        if t < 1.0.into() {
            to = middle;
        } else {
            (from, t) = (middle, t - 1.0.into());
        }
    }
    normalised(mix(from, to, t))
}

/// Reads a rotation, and gives it back the unit length that `quantize` took.
#[inline]
pub(super) fn read_unit<R: Real, const N: usize>(source: &mut impl Source) -> [R; N] {
    let quantized = source.step().is_some();
    let parts = <[R; N]>::__read(source);
    if quantized { normalised(parts).unwrap_or(parts) } else { parts }
}
