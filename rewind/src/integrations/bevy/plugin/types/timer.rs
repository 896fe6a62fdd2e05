//! `Timer` and `Stopwatch`. Both hold between samples, and come back exactly.

use super::bevy_time;
use crate::state::Rewind;
use crate::state::impls::{own_snapshot, rebuild_by_clone, shaped_as, stored_as};
use bevy_time::{Stopwatch, Timer, TimerMode};
use core::time::Duration;

/// A type that converts exactly to and from `$parts`, whose attributes say how it is packed.
macro_rules! recorded {
    ($type:ty, $parts:ty) => {
        impl Rewind for $type {
            own_snapshot!();
            stored_as!($parts, |value| <$parts>::split(value).capture(), <$parts>::join);
            shaped_as!($parts);
        }

        rebuild_by_clone!([] $type);
    };
}

recorded!(Stopwatch, Watch);
recorded!(Timer, Countdown);

#[derive(crate::Rewind)]
struct Watch {
    #[rewind(delta)]
    elapsed: Duration,
    paused: bool,
}

impl Watch {
    fn split(watch: &Stopwatch) -> Self {
        Self { elapsed: watch.elapsed(), paused: watch.is_paused() }
    }

    fn join(parts: WatchSnapshot) -> Stopwatch {
        let mut watch = Stopwatch::new();
        watch.set_elapsed(parts.elapsed);
        if parts.paused {
            watch.pause();
        }
        watch
    }
}

#[derive(crate::Rewind)]
struct Countdown {
    #[rewind(delta)]
    elapsed: Duration,
    duration: Duration,
    repeats: bool,
    paused: bool,
    finished: bool,
    times_finished: u32,
}

impl Countdown {
    fn split(timer: &Timer) -> Self {
        Self {
            elapsed: timer.elapsed(),
            duration: timer.duration(),
            repeats: timer.mode() == TimerMode::Repeating,
            paused: timer.is_paused(),
            finished: timer.is_finished(),
            times_finished: timer.times_finished_this_tick(),
        }
    }

    fn join(parts: CountdownSnapshot) -> Timer {
        // Only ticking sets the two flags, so a timer of one nanosecond is ticked into them.
        let nanosecond = Duration::from_nanos(1);
        let mut timer = Timer::new(nanosecond, TimerMode::Repeating);
        timer.tick(nanosecond * parts.times_finished.max(parts.finished.into()));
        if !parts.repeats {
            timer.set_mode(TimerMode::Once);
        }
        if parts.times_finished == 0 {
            timer.tick(Duration::ZERO);
        }
        timer.set_duration(parts.duration);
        timer.set_elapsed(parts.elapsed);
        if parts.paused {
            timer.pause();
        }
        timer
    }
}
