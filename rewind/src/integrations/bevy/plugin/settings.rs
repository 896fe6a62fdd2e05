use super::{bevy_ecs, bevy_reflect, bevy_time};
use crate::{Config, Span};
use bevy_ecs::prelude::*;
use bevy_reflect::{Reflect, std_traits::ReflectDefault};
use bevy_time::{Fixed, Time};
use core::{num::NonZeroU32, time::Duration};

/// How much of the past is kept, and how finely. The default is 10 seconds of every fixed tick.
///
/// A change takes effect once the game is live. It forgets the past, and counts ticks from 0 again.
#[derive(Resource, Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[reflect(Resource, Default, Clone)]
#[non_exhaustive]
pub struct RewindSettings {
    /// How far back time can go. `Duration::MAX` keeps everything.
    pub length: Duration,
    /// The fixed ticks from one sample to the next.
    pub interval: NonZeroU32,
    /// Whether to record at the end of each frame, and not of each fixed tick. It is for a game
    /// that moves things in `Update`. Time is still counted in ticks, and a sample is taken in the
    /// first frame of each interval.
    pub every_frame: bool,
    /// The most that [`Rewinder::bytes`](super::Rewinder::bytes) may be after a record. Above it,
    /// the oldest samples are given up. The newest and the working copies are always kept.
    pub memory_budget: Option<usize>,
}

impl Default for RewindSettings {
    fn default() -> Self {
        Self {
            length: Duration::from_secs(10),
            interval: NonZeroU32::MIN,
            every_frame: false,
            memory_budget: None,
        }
    }
}

impl RewindSettings {
    pub(super) fn length_in_ticks(self, world: &World) -> Span {
        Span::ticks(1) * in_ticks(self.length, world).as_ticks().round()
    }

    pub(super) fn config(self, world: &World) -> Config {
        let per_second = in_ticks(Duration::from_secs(1), world).as_ticks().round().max(1.0);
        Config::default()
            .tick_rate(per_second as u32)
            .length(self.length_in_ticks(world))
            .interval(Span::ticks(self.interval.get().into()))
    }
}

/// Exact even if a second is no whole number of ticks.
pub(super) fn in_ticks(duration: Duration, world: &World) -> Span {
    Span::ticks(1) * duration.div_duration_f64(world.resource::<Time<Fixed>>().timestep())
}
