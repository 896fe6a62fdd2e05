//! Rewinds Bevy's fixed and virtual clocks, and holds them still while time is moved.

use super::{bevy_ecs, bevy_time};
use crate::Rewind;
use bevy_ecs::world::World;
use bevy_time::{Fixed, Time, Virtual};
use core::time::Duration;

/// What the game's clocks read.
#[derive(Rewind, Clone, Copy)]
pub struct Reading {
    #[rewind(lerp, delta)]
    fixed: Duration,
    #[rewind(lerp, delta)]
    game: Duration,
    /// Game time that no fixed tick has used up yet.
    overstep: Duration,
}

impl Reading {
    /// The clocks before this frame's time was added to them.
    pub fn before_frame(world: &World) -> Self {
        let (fixed, game) = (world.resource::<Time<Fixed>>(), world.resource::<Time<Virtual>>());
        let game = game.elapsed().saturating_sub(game.delta());
        Self { fixed: fixed.elapsed(), game, overstep: fixed.overstep() }
    }

    /// The clocks as if the frame had ended exactly on the tick that is running.
    pub fn at_tick(world: &World) -> Self {
        let (fixed, game) = (world.resource::<Time<Fixed>>(), world.resource::<Time<Virtual>>());
        let game = game.elapsed().saturating_sub(fixed.overstep());
        Self { fixed: fixed.elapsed(), game, overstep: Duration::ZERO }
    }

    /// Sets the clocks. Unless the game `is_live`, this frame takes no time, so no fixed tick runs.
    /// The game's own pause and speed are left alone.
    pub fn start_frame(self, world: &mut World, is_live: bool) {
        let mut fixed = world.resource_mut::<Time<Fixed>>();
        let last_tick = fixed.delta().min(self.fixed);
        set(&mut fixed, self.fixed - last_tick, last_tick);
        fixed.discard_overstep(Duration::MAX);
        fixed.accumulate_overstep(self.overstep);

        let mut game = world.resource_mut::<Time<Virtual>>();
        let delta = if is_live { game.delta() } else { Duration::ZERO };
        set(&mut game, self.game, delta);
        let generic = game.as_generic();
        *world.resource_mut::<Time>() = generic;
    }
}

/// Bevy's clocks refuse to go back, so this makes a new one.
fn set<T: Default + Copy>(clock: &mut Time<T>, before: Duration, delta: Duration) {
    let wrap_period = clock.wrap_period();
    *clock = Time::new_with(*clock.context());
    clock.set_wrap_period(wrap_period);
    clock.advance_by(before);
    clock.advance_by(delta);
}
