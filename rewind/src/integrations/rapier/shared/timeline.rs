//! The light way: poses and velocities in a `Timeline`.

use super::body::{Body, BodyState};
use super::rapier::prelude::{CollisionEvent, PhysicsWorld, RigidBodyHandle};
use super::suspended_bodies::{Bodies, Recorded, SuspendedBodies};
use crate::containers::expect_config;
use crate::playback::paired::{self, Act, Action};
use crate::playback::playable::clock_of;
use crate::{
    Config, ConfigError, IntoSpan, MemoryReport, Moved, Objects, Paired, Rebuild, Time, Timeline,
};
use alloc::vec::Vec;
use core::fmt;

type Inner = Timeline<RigidBodyHandle, Recorded>;

/// The past of every rigid body in a world: its pose, velocities, type and sleep state.
///
/// It records and moves as a [`Timeline`] does. Contacts are not recorded, so a resumed game goes on
/// plausibly but not as it did before; for that, see [`WorldSnapshot`](super::WorldSnapshot).
///
/// While time is moved the bodies are kinematic, so the world may go on being stepped for the sake
/// of [exempt](Self::set_exempt) ones. A body that does not exist at the playhead stays in the world,
/// disabled: draw only the enabled ones. It is removed for good once it can no longer come back.
///
/// Rapier derives the poses of multibody links and soft bodies, so those are never moved or removed.
/// Neither are changes to colliders and joints undone.
pub struct BodyTimeline {
    timeline: Inner,
    suspended: SuspendedBodies,
}

impl BodyTimeline {
    /// Takes the sample for tick 0. Use the timeline with this world only.
    ///
    /// # Panics
    ///
    /// If the config is impossible. The message names the setting.
    #[must_use]
    #[track_caller]
    pub fn new(config: Config, world: &mut PhysicsWorld) -> Self {
        expect_config(Self::try_new(config, world))
    }

    /// As [`new`](Self::new), for a config that may be impossible.
    ///
    /// # Errors
    ///
    /// If the tick rate is zero, the length negative, or the interval not positive.
    pub fn try_new(config: Config, world: &mut PhysicsWorld) -> Result<Self, ConfigError> {
        let mut suspended = SuspendedBodies::default();
        let timeline = Timeline::try_new(config, &mut Bodies { world, suspended: &mut suspended })?;
        Ok(Self { timeline, suspended })
    }

    fn call<R>(
        &mut self,
        world: &mut PhysicsWorld,
        call: impl FnOnce(&mut Inner, &mut Bodies<'_>) -> R,
    ) -> R {
        let mut bodies = Bodies { world, suspended: &mut self.suspended };
        let was_moved = self.timeline.is_rewound();
        let result = call(&mut self.timeline, &mut bodies);
        bodies.finish(was_moved, self.timeline.is_rewound());
        result
    }

    /// One tick has passed. Call it after each step of the live game.
    pub fn record(&mut self, world: &mut PhysicsWorld) {
        self.call(world, |timeline, bodies| timeline.record(bodies));
    }

    /// As [`record`](Self::record), for a step that took `dt`.
    pub fn record_after(&mut self, dt: impl IntoSpan, world: &mut PhysicsWorld) {
        self.call(world, |timeline, bodies| timeline.record_after(dt, bodies));
    }

    /// Moves the playhead back. See [`seek`](Self::seek).
    pub fn rewind(&mut self, by: impl IntoSpan, world: &mut PhysicsWorld) -> Moved {
        self.call(world, |timeline, bodies| timeline.rewind(by, bodies))
    }

    /// Moves the playhead on. See [`seek`](Self::seek).
    pub fn forward(&mut self, by: impl IntoSpan, world: &mut PhysicsWorld) -> Moved {
        self.call(world, |timeline, bodies| timeline.forward(by, bodies))
    }

    /// Moves the playhead, clamped to `oldest()..=newest()`, and puts the bodies and their colliders
    /// where they were then. Scene queries see that after the world's `detect_collisions`, or its
    /// next step.
    pub fn seek(&mut self, time: Time, world: &mut PhysicsWorld) -> Moved {
        self.call(world, |timeline, bodies| timeline.seek(time, bodies))
    }

    /// Goes on from the last sample at or before the playhead, and drops the future with the bodies
    /// that were spawned in it. It does nothing unless time was moved.
    ///
    /// Each body gets its recorded type, velocities and sleep state. The world then takes a step of
    /// zero length to find its contacts: see [`take_collision_events`](Self::take_collision_events).
    /// A pair that is subject to a hook touches again only if the hook let it at that sample.
    pub fn resume(&mut self, world: &mut PhysicsWorld) -> Time {
        self.call(world, |timeline, bodies| timeline.resume(bodies))
    }

    /// Gives the bodies back as [`resume`](Self::resume) does, but in the present, and unrounded.
    pub fn cancel(&mut self, world: &mut PhysicsWorld) {
        self.call(world, |timeline, bodies| timeline.cancel(bodies));
    }

    /// Forgets the past, and removes the bodies that were kept for it. The clock goes on.
    pub fn clear(&mut self, world: &mut PhysicsWorld) {
        self.call(world, |timeline, bodies| timeline.clear(bodies));
    }

    /// Pairs the timeline with its world, for a [`Playback`](crate::Playback) to move.
    #[must_use = "it does nothing until it is passed to `Playback::update`"]
    pub fn with<'a>(&'a mut self, world: &'a mut PhysicsWorld) -> Paired<'a, Self, impl Act<Self>> {
        Paired::new(self, move |timeline, action| match action {
            Action::Seek(time) | Action::PlayTo(time) => _ = timeline.seek(time, world),
            Action::Resume => _ = timeline.resume(world),
            Action::Cancel => timeline.cancel(world),
        })
    }

    /// Removes a body so that it can come back, under the same handle and with its colliders and
    /// joints. Returns whether it removed one: `false` if the body is already gone.
    ///
    /// [`Timeline::despawn`] takes a payload, and hands it back if the object cannot return. Here
    /// the world keeps the body, so there is none, and one that was never recorded is removed for good.
    ///
    /// Use it in place of `PhysicsWorld::remove_body`, after which a body never comes back.
    pub fn despawn(&mut self, body: RigidBodyHandle, world: &mut PhysicsWorld) -> bool {
        self.call(world, |timeline, bodies| {
            let exists = bodies.world.bodies.contains(body) && !bodies.is_parked(body);
            if exists && bodies.remove(&body).is_none_or(|()| timeline.despawn(&body, ()).is_some())
            {
                bodies.discard(&body, ());
            }
            exists
        })
    }

    /// Takes a body out of time, or with `false` takes it back. An exempt body, such as the player,
    /// goes on being simulated while the rest go backward.
    pub fn set_exempt(&mut self, body: RigidBodyHandle, exempt: bool, world: &mut PhysicsWorld) {
        self.call(world, |timeline, bodies| {
            if bodies.world.bodies.contains(body) && !bodies.is_parked(body) {
                timeline.set_exempt(&body, exempt);
                if exempt {
                    bodies.release(body);
                }
            }
        });
    }

    /// Makes the next step sweep the rewound bodies to their poses, so that they push and carry
    /// exempt ones. Without it they are simply there already.
    ///
    /// Call it between a move and the step, on every frame or on none. It does nothing while no body
    /// is rewound.
    pub fn carry(&mut self, world: &mut PhysicsWorld) {
        self.suspended.carry(world);
    }

    /// The collisions that started or stopped when bodies were last given back to the simulation.
    ///
    /// No later step reports them, so a game that keeps count of what touches should handle these.
    #[must_use]
    pub fn take_collision_events(&mut self) -> Vec<CollisionEvent> {
        core::mem::take(&mut self.suspended.events)
    }

    /// Moves one body back along its own past while the world goes on. See
    /// [`Timeline::rewind_object`].
    pub fn rewind_object(
        &mut self,
        body: RigidBodyHandle,
        by: impl IntoSpan,
        world: &mut PhysicsWorld,
    ) -> Option<Moved> {
        self.call(world, |timeline, bodies| timeline.rewind_object(&body, by, bodies))
    }

    /// Gives a body that was rewound alone back to the simulation. See [`Timeline::resume_object`].
    pub fn resume_object(
        &mut self,
        body: RigidBodyHandle,
        world: &mut PhysicsWorld,
    ) -> Option<Time> {
        self.call(world, |timeline, bodies| timeline.resume_object(&body, bodies))
    }

    /// A body's blended state at `time`. `None` if it did not exist then, or if that is not held.
    #[must_use]
    pub fn sample(&self, body: RigidBodyHandle, time: Time) -> Option<BodyState> {
        self.timeline.sample(&body, time).map(|snapshot| BodyState(Body::rebuild(&snapshot.body)))
    }

    /// Marks a jump of the whole world: the next record takes a sample, and nothing is blended into it.
    pub fn cut(&mut self) {
        self.timeline.cut();
    }

    /// As [`cut`](Self::cut), for one body that was teleported.
    pub fn cut_object(&mut self, body: RigidBodyHandle) {
        self.timeline.cut_object(&body);
    }

    /// The earliest time that can be reached.
    #[must_use]
    pub fn oldest(&self) -> Time {
        self.timeline.oldest()
    }

    /// The present.
    #[must_use]
    pub fn newest(&self) -> Time {
        self.timeline.newest()
    }

    /// The time that the bodies show.
    #[must_use]
    pub fn playhead(&self) -> Time {
        self.timeline.playhead()
    }

    /// Whether the playhead is away from the present.
    #[must_use]
    pub fn is_rewound(&self) -> bool {
        self.timeline.is_rewound()
    }

    /// The ticks in a second, as configured.
    #[must_use]
    pub fn tick_rate(&self) -> u32 {
        self.timeline.tick_rate()
    }

    /// The heap memory held, not counting the disabled bodies in the world.
    #[must_use]
    pub fn bytes(&self) -> usize {
        self.timeline.bytes() + self.suspended.bytes()
    }

    /// Says which fields fill the timeline. It reads every sample, so keep it out of the main loop.
    #[must_use]
    pub fn memory_report(&self) -> MemoryReport {
        self.timeline.memory_report().with_total(self.bytes())
    }
}

impl fmt::Debug for BodyTimeline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("BodyTimeline").field(&self.timeline).finish()
    }
}

impl paired::Pairable for BodyTimeline {
    clock_of!(self => self.timeline);

    fn is_paused(&self) -> bool {
        self.timeline.is_paused()
    }
}

#[cfg(feature = "file")]
mod saving {
    use super::{BodyTimeline, Inner, SuspendedBodies};
    use crate::file::{Container, Feed, Kind, Loader, Outline, Result, Stored};
    use crate::state::Schema;
    use alloc::vec::Vec;

    /// A file holds the bodies' states, so load it beside a world with the same bodies.
    impl Container for BodyTimeline {}

    impl Stored for BodyTimeline {
        const KIND: Kind = Inner::KIND;

        fn schemas() -> Vec<Schema> {
            Inner::schemas()
        }

        fn outline(&self) -> Outline<'_> {
            self.timeline.outline()
        }

        fn feed(&self, feed: &mut Feed<'_>) -> Result<()> {
            self.timeline.feed(feed)
        }

        fn build(loader: Loader<'_>) -> Result<Self> {
            Ok(Self { timeline: Inner::build(loader)?, suspended: SuspendedBodies::default() })
        }
    }
}
