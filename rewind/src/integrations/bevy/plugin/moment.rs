//! Bevy's change tick without its wrapping: it tells whether something came before a sample.

use super::bevy_ecs;
use crate::Rewind;
use bevy_ecs::{change_detection::Tick, prelude::*};

/// A point in the run of the program. Unlike game time, it never goes back.
#[derive(Rewind, Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Moment(#[rewind(delta)] u64);

/// The last moment that was passed. One is in every frame, so the tick cannot wrap unseen.
#[derive(Resource)]
pub struct LatestMoment(Moment);

impl Default for LatestMoment {
    fn default() -> Self {
        // Leaves room for ticks from before the plugin was added.
        Self(Moment(1 << 32))
    }
}

impl Moment {
    pub const FIRST: Self = Self(0);
    pub const NEVER: Self = Self(u64::MAX);

    pub fn now(world: &World) -> Self {
        let Self(latest) = world.resource::<LatestMoment>().0;
        Self(latest + u64::from(world.read_change_tick().get().wrapping_sub(latest as u32)))
    }

    pub fn of(tick: Tick, world: &World) -> Self {
        let age = world.read_change_tick().get().wrapping_sub(tick.get());
        Self(Self::now(world).0 - u64::from(age))
    }

    /// The present moment. Whatever happens next has a later one.
    pub fn pass(world: &mut World) -> Self {
        let now = Self::now(world);
        world.increment_change_tick();
        world.resource_mut::<LatestMoment>().0 = now;
        now
    }
}
