//! Arithmetic on short arrays of either kind of float.

use crate::state::{Blend, Distance, Lerp, Rewind};
use core::array;
use core::ops::{Add, Div, Mul, Neg, Sub};

pub(super) trait Real:
    Copy
    + PartialOrd
    + From<f32>
    + Into<f64>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Neg<Output = Self>
    + Distance
    + Rewind<Snapshot = Self>
{
    fn nearest(value: f64) -> Self;

    fn is_finite(self) -> bool;

    /// The square root of a finite number that is not negative.
    fn root(self) -> Self;
}

macro_rules! real {
    ($($type:ty)*) => {$(
        impl Real for $type {
            #[inline]
            fn nearest(value: f64) -> Self {
                value as Self
            }

            #[inline]
            fn is_finite(self) -> bool {
                self.is_finite()
            }

            #[inline]
            fn root(self) -> Self {
                #[cfg(feature = "std")]
                return self.sqrt();
                #[cfg(not(feature = "std"))]
                return newton_root(self.into()) as Self;
            }
        }
    )*};
}

real!(f32 f64);

/// `core` has no square root. Halving the exponent is within 7%, and each step squares the error.
#[cfg(not(feature = "std"))]
fn newton_root(value: f64) -> f64 {
    if value < f64::MIN_POSITIVE {
        return 0.0;
    }
    let guess = f64::from_bits((value.to_bits() + 1.0_f64.to_bits()) / 2);
    (0..4).fold(guess, |root, _| (root + value / root) / 2.0)
}

#[inline]
pub(super) fn dot<R: Real, const N: usize>(a: [R; N], b: [R; N]) -> R {
    let products: [R; N] = array::from_fn(|index| a[index] * b[index]);
    match products[..] {
        // This order takes two vector additions.
        [x, y, z, w] => (x + z) + (y + w),
        _ => (1..N).fold(products[0], |sum, index| sum + products[index]),
    }
}

/// `None` if there is no direction: the length is zero or not finite.
#[inline(always)]
pub(super) fn normalised<R: Real, const N: usize>(vector: [R; N]) -> Option<[R; N]> {
    let squared = dot(vector, vector);
    let short = R::from(1.0) - squared;
    let scale = if size_of::<R>() == 4 && short * short < (0.025 * 0.025).into() {
        // So near to unit length, the series for 1/√x is as exact as an `f32`, and much quicker.
        let tail = R::from(0.375) + short * 0.3125.into();
        R::from(1.0) + short * (R::from(0.5) + short * tail)
    } else if squared > f32::MIN_POSITIVE.into() && squared < f32::INFINITY.into() {
        R::from(1.0) / squared.root()
    } else {
        return None;
    };
    Some(array::from_fn(|index| vector[index] * scale))
}

/// Right for finite ends. Written as a subtraction, it leaves an unchanged `-0.0` as it is.
#[inline]
pub(super) fn mix<R: Real, const N: usize>(from: [R; N], to: [R; N], t: R) -> [R; N] {
    array::from_fn(|index| from[index] - (from[index] - to[index]) * t)
}

/// Blends each coordinate as a lone float would be, with one test for all the rare cases.
#[inline]
pub(super) fn straight<R: Real, const N: usize>(from: [R; N], to: [R; N], blend: Blend) -> [R; N] {
    let value = mix(from, to, blend.t.into());
    let sum = (1..N).fold(value[0], |sum, index| sum + value[index]);
    if blend.period.is_none() && sum.is_finite() {
        return value;
    }
    // Coordinates are passed one by one, so that the common path keeps them in registers.
    array::from_fn(|index| careful(from[index], to[index], blend.t, blend.period))
}

#[cold]
fn careful<R: Real>(mut from: R, to: R, t: f32, period: Option<f64>) -> R {
    R::__lerp(&mut from, &to, Blend::new(t, 1.0).with_period(period));
    from
}

/// Blends each coordinate by its own `Lerp`.
#[inline]
pub(super) fn each<T: Lerp<Snapshot = T>, const N: usize>(
    mut from: [T; N],
    to: [T; N],
    blend: Blend,
) -> [T; N] {
    <[T; N]>::__lerp(&mut from, &to, blend);
    from
}
