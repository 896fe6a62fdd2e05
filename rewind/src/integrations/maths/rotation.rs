//! Rotations as points on a unit sphere: quaternions, and complex numbers in two dimensions.

use super::real::{Real, dot, mix, normalised};
use crate::state::{Blend, LaneReader, Rewind};
use core::array;

/// Where a chord's square is below this, [`along_chord`] is off by less than 4e-5 radians.
const SHORT_CHORD: f32 = 0.09;

#[inline]
fn chord_squared<R: Real>(from: [R; 4], to: [R; 4]) -> R {
    let chord: [R; 4] = array::from_fn(|index| from[index] - to[index]);
    dot(chord, chord)
}

/// Turns one quaternion towards another, the short way and at a steady rate. It holds if an end is
/// zero or not finite.
#[inline(always)]
pub(super) fn short_arc<R: Real>(from: [R; 4], to: [R; 4], blend: Blend) -> [R; 4] {
    let chord = chord_squared(from, to);
    if chord == 0.0.into() {
        from
    } else if chord < SHORT_CHORD.into() {
        along_chord(from, to, blend.t.into()).unwrap_or(from)
    } else {
        let to = if dot(from, to) < 0.0.into() { to.map(R::neg) } else { to };
        wide_arc(from, to, blend.t.into()).unwrap_or(from)
    }
}

/// Halves the arc until a chord will do, so that no trigonometry is needed.
#[cold]
fn wide_arc<R: Real>(from: [R; 4], to: [R; 4], mut t: R) -> Option<[R; 4]> {
    let (mut from, mut to) = (normalised(from)?, normalised(to)?);
    while chord_squared(from, to) >= SHORT_CHORD.into() {
        let middle = normalised(array::from_fn(|index| from[index] + to[index]))?;
        t = t + t;
        if t < 1.0.into() {
            to = middle;
        } else {
            (from, t) = (middle, t - 1.0.into());
        }
    }
    along_chord(from, to, t)
}

/// A steady pace along a chord is too slow at the arc's ends, so `t` gets a cubic correction.
#[inline(always)]
fn along_chord<R: Real>(from: [R; 4], to: [R; 4], t: R) -> Option<[R; 4]> {
    let bend = t * (t - 0.5.into()) * (t - 1.0.into()) * (1.0 / 3.0).into();
    normalised(mix(from, to, t + bend * chord_squared(from, to)))
}

/// Reads a rotation, and gives it back the unit length that `quantize` took.
#[inline(always)]
pub(super) fn read_unit<R: Real, const N: usize>(from: &mut LaneReader<'_>) -> [R; N] {
    let quantized = from.step().is_some();
    let parts = <[R; N]>::__read(from);
    if quantized { normalised(parts).unwrap_or(parts) } else { parts }
}
