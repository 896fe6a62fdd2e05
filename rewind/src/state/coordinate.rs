//! The arithmetic of blending one coordinate. `core` has no `round`, so nothing here needs `std`.

/// Blends where the plain formula overflows. Between a non-finite end and anything, it holds.
#[cold]
pub(crate) fn extreme(from: f64, to: f64, t: f64) -> f64 {
    if from.is_finite() && to.is_finite() {
        (from * (1.0 - t) + to * t).clamp(from.min(to), from.max(to))
    } else {
        from
    }
}

/// `whole * t` rounded to nearest, for `t` below 1, without losing a large integer's low bits.
#[inline]
pub(crate) fn share(whole: u128, t: f32) -> u128 {
    let t = u128::from((f64::from(t) * (1_u128 << 64) as f64) as u64);
    (whole >> 64) * t + ((u128::from(whole as u64) * t + (1 << 63)) >> 64)
}

/// The nearest whole number; halves go up.
pub(crate) fn round(value: f64) -> f64 {
    let part = value % 1.0;
    value - part + f64::from(i8::from(part >= 0.5) - i8::from(part < -0.5))
}

/// The move with the same effect as `gap` that is at most half a period long.
pub(crate) fn short_way(gap: f64, period: f64) -> f64 {
    let gap = gap % period;
    if gap > period / 2.0 {
        gap - period
    } else if gap < -period / 2.0 {
        gap + period
    } else {
        gap
    }
}

/// Blends the short way round, into the range that both ends share. `None` if an end is not finite.
///
/// `representable` rounds to the caller's type, which may carry a value onto the period itself.
pub(crate) fn wrapped(
    from: f64,
    to: f64,
    t: f32,
    period: f64,
    representable: fn(f64) -> f64,
) -> Option<f64> {
    let value = from + short_way(to - from, period) * f64::from(t);
    let within =
        |range: core::ops::RangeInclusive<f64>| range.contains(&from) && range.contains(&to);
    // `f32`'s π is above the true one, and must still count as half a turn.
    let half = (period / 2.0).max(f64::from((period / 2.0) as f32));
    value.is_finite().then(|| {
        if within(0.0..=period) && from.max(to) < period {
            let value = representable(if value < 0.0 { value + period } else { value % period });
            if value < period { value } else { 0.0 }
        } else if within(-half..=half) {
            representable(short_way(value, period))
        } else {
            representable(value)
        }
    })
}
