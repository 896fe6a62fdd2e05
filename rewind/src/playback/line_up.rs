//! Finds the same moment on two clocks, which are lined up by their presents.

use super::Playable;
use crate::time::{Span, Time};

/// Two times count as one moment if they are within a tick of the faster clock, divided by this.
const TOLERANCE: i128 = 1024;

/// The moment that is `time` for `from`, on the clock of `to`.
pub(super) fn translate(from: &dyn Playable, time: Time, to: &dyn Playable) -> Time {
    to.newest() - age(from, time, to)
}

/// How long ago the moment was that is `time` for `from`, on the clock of `to`.
pub(super) fn age(from: &dyn Playable, time: Time, to: &dyn Playable) -> Span {
    let age = (from.newest() - time).max(Span::ZERO);
    if from.tick_rate() == to.tick_rate() {
        return age;
    }
    let age = by_measurement(from, time, to).unwrap_or_else(|| rescale(from, age, to));

    // Each clock has rounded every frame in its own way, so a sample is never quite where expected.
    let tolerance = rescale(from, Span::ticks(1), to).min(Span::ticks(1)).units() / TOLERANCE;
    let probe = to.newest() - age + Span::from_units(tolerance);
    let point = to.resume_point(probe);
    if point == probe {
        // It can go on from any time, as events can. Erring late keeps those of this very frame.
        (age - Span::from_units(tolerance / 16)).max(Span::ZERO)
    } else if (to.newest() - point - age).units().abs() <= tolerance {
        to.newest() - point
    } else {
        age
    }
}

/// The age, with each clock's drift from its frame times taken out.
fn by_measurement(from: &dyn Playable, time: Time, to: &dyn Playable) -> Option<Span> {
    // Two fixed steps are in step by their ticks, however roughly their frames were given.
    if [from, to].iter().all(|clock| clock.newest().fraction() == 0.0) {
        return None;
    }
    let measured = rescale(from, from.measured_age(time)?, to);
    // Drift is at most a thousandth of an age, so each round gains three digits.
    (0..4).try_fold(measured, |age, _| {
        let time = to.newest() - age;
        let drift = to.measured_age(time)? - (to.newest() - time);
        Some((measured - drift).max(Span::ZERO))
    })
}

fn rescale(from: &dyn Playable, span: Span, to: &dyn Playable) -> Span {
    let [from, to] = [from, to].map(|clock| u128::from(clock.tick_rate().max(1)));
    // 96 bits times 32 fit.
    let units = span.max(Span::ZERO).units() as u128 * to / from;
    Span::from_units(units.try_into().unwrap_or(i128::MAX))
}
