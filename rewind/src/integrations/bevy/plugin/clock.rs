//! Rewinds Bevy's fixed and virtual clocks, and holds them still while time is moved.

use super::moment::Moment;
use super::states::Transitions;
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
    /// When it was taken. An entity exists at the playhead if it was alive then.
    pub moment: Moment,
    pub transitions: u32,
}

impl Reading {
    /// The clocks as they are once this frame's fixed ticks have run.
    pub fn after_frame(world: &mut World) -> Self {
        let fixed = world.resource::<Time<Fixed>>();
        Self {
            fixed: fixed.elapsed(),
            game: world.resource::<Time<Virtual>>().elapsed(),
            overstep: fixed.overstep(),
            transitions: world.resource::<Transitions>().0,
            moment: Moment::pass(world),
        }
    }

    /// The clocks before this frame's time was added to them.
    pub fn before_frame(world: &mut World) -> Self {
        let now = Self::after_frame(world);
        Self { game: now.game.saturating_sub(world.resource::<Time<Virtual>>().delta()), ..now }
    }

    /// The clocks as if the frame had ended exactly on the tick that is running.
    pub fn at_tick(world: &mut World) -> Self {
        let now = Self::after_frame(world);
        Self { game: now.game.saturating_sub(now.overstep), overstep: Duration::ZERO, ..now }
    }

    /// The clock that samples are timed by.
    pub fn elapsed(&self, every_frame: bool) -> Duration {
        if every_frame { self.game } else { self.fixed }
    }

    /// That clock as it reads now.
    pub fn elapsed_now(world: &World, every_frame: bool) -> Duration {
        if every_frame {
            world.resource::<Time<Virtual>>().elapsed()
        } else {
            world.resource::<Time<Fixed>>().elapsed()
        }
    }

    /// Makes it stand for the world as it is, with the clocks held where they were.
    pub fn place_now(&mut self, world: &mut World) {
        *self = Self {
            fixed: self.fixed,
            game: self.game,
            overstep: self.overstep,
            ..Self::after_frame(world)
        };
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
