//! The record of avian's inner state, and the order in which it is taken apart and rebuilt.

use super::avian::prelude::*;
use super::avian::schedule::LastPhysicsTick;
use super::bevy_app::{App, FixedPreUpdate};
use super::bevy_ecs::{self, change_detection::Tick, prelude::*, system::SystemChangeTick};
use super::bevy_ecs::{entity_disabling::Disabled, query::Allow};
use super::bevy_time::Time;
use super::plugin::{RewindApp, RewindExempt, Rewindable, hidden::OutOfSight, phase::Phase};
use super::{Detail, bodies, colliders, contacts, easing, islands, joints, messages, release};
use crate::Rewind;
use alloc::vec::Vec;
use core::{mem, time::Duration};

/// A registered resource, so it follows the playhead and its ids follow revived entities.
#[derive(Resource, Rewind, Default)]
struct Recorded {
    /// Whether time left from this state, so that ending here changes nothing.
    is_present: bool,
    #[rewind(lerp, delta)]
    elapsed: Duration,
    bodies: Vec<bodies::Body>,
    colliders: colliders::Colliders,
    contacts: Vec<Option<contacts::Contact>>,
    eased: Vec<easing::Eased>,
    islands: islands::Islands,
    joints: Vec<joints::Joint>,
    messages: messages::Sent,
}

#[derive(Resource)]
struct Progress {
    detail: Detail,
    /// From an arrival until the next fixed tick.
    has_arrived: bool,
    /// When avian's last step began. A change at this tick is one that it has seen.
    last_step: Tick,
}

pub fn build(app: &mut App, detail: Detail) {
    let note_step = |tick: SystemChangeTick, mut progress: ResMut<Progress>| {
        progress.last_step = tick.this_run();
    };
    app.insert_resource(Progress { detail, has_arrived: false, last_step: Tick::new(0) })
        .init_resource::<Recorded>()
        .register_rewind::<Recorded>()
        .add_systems(PhysicsSchedule, note_step.in_set(PhysicsStepSystems::First))
        // After a cancel, the first tick starts by putting back the change ticks of the present.
        .add_systems(FixedPreUpdate, repeat_edits_once)
        .add_systems(Phase::BeforeSample, sample)
        .add_systems(Phase::Departure, take_apart)
        .add_systems(Phase::AfterSeek, show)
        .add_systems(Phase::Arrival, (show, rebuild, repeat_edits).chain());
}

/// Makes a query include the entities that are out of the game, and may be revealed.
pub type EvenHidden = (Allow<Disabled>, Allow<OutOfSight>);

/// Whether a rewind puts this entity where it was.
pub fn follows_time(world: &World, entity: Entity) -> bool {
    world.get::<Rewindable>(entity).is_some() && world.get::<RewindExempt>(entity).is_none()
}

/// Runs a system that needs only what `PhysicsPlugins` always adds.
pub fn run<I: SystemInput + 'static, O: 'static, M>(
    world: &mut World,
    system: impl IntoSystem<I, O, M> + 'static,
    input: I::Inner<'_>,
) -> O {
    let output = world.run_system_cached_with(system, input);
    output.unwrap_or_else(|error| panic!("`RewindPhysicsPlugin` needs `PhysicsPlugins`: {error}"))
}

fn capture(world: &mut World, detail: Detail) -> Recorded {
    Recorded {
        is_present: false,
        elapsed: world.resource::<Time<Physics>>().elapsed(),
        bodies: run(world, bodies::capture, ()),
        colliders: run(world, colliders::capture, detail),
        contacts: contacts::capture(world, detail),
        eased: run(world, easing::capture, ()),
        islands: islands::capture(world),
        joints: run(world, joints::capture, detail),
        messages: messages::Sent::default(),
    }
}

fn sample(world: &mut World) {
    let detail = world.resource::<Progress>().detail;
    let recorded = capture(world, detail);
    let messages = run(world, messages::capture, ());
    *world.resource_mut() = Recorded { messages, ..recorded };
}

/// Leaves avian's observers nothing to trip over, or to report, as entities come and go.
fn take_apart(world: &mut World) {
    release::finish_deferred_work(world);
    // In full, so that a cancel is exact in either way of recording.
    let present = Recorded { is_present: true, ..capture(world, Detail::Exact) };
    contacts::clear(world);
    joints::pause(world);
    islands::separate(world);
    bodies::show(world, &present.bodies);
    *world.resource_mut() = present;
}

/// The resource stays in the world, and unmarked: the game's observers run during `work`.
fn with_recorded(world: &mut World, work: impl FnOnce(&mut World, &Recorded)) {
    let recorded = mem::take(world.resource_mut::<Recorded>().bypass_change_detection());
    work(world, &recorded);
    *world.resource_mut::<Recorded>().bypass_change_detection() = recorded;
}

/// Updates what a game can see while it stands still.
fn show(world: &mut World) {
    with_recorded(world, |world, recorded| {
        let mut clock = world.resource_mut::<Time<Physics>>();
        let last_step = clock.delta().min(recorded.elapsed);
        // Bevy's clocks refuse to go back.
        *clock = Time::new_with(*clock.context());
        clock.advance_by(recorded.elapsed - last_step);
        clock.advance_by(last_step);

        easing::reset(world);
        joints::show(world, &recorded.joints);
        bodies::show(world, &recorded.bodies);
        colliders::show(world, &recorded.colliders);
    });
}

fn rebuild(world: &mut World) {
    with_recorded(world, |world, recorded| {
        let is_present = recorded.is_present;
        release::finish_deferred_work(world);
        easing::complete(world, &recorded.eased);
        let intact = colliders::rebuild(world, &recorded.colliders, is_present);
        islands::rebuild(world, &recorded.islands, &recorded.bodies);
        joints::rebuild(world, &recorded.joints);
        islands::put_to_sleep(world, &recorded.islands);
        let mut disturbed = contacts::rebuild(world, &recorded.contacts, &intact);
        bodies::rebuild(world, &recorded.bodies);
        if !is_present {
            let last_step = world.resource::<Progress>().last_step;
            bodies::backdate_forces(world, &recorded.bodies, last_step);
            messages::repeat(world, &recorded.messages);
            let bodies = recorded.bodies.iter().map(|body| body.entity);
            disturbed.extend(bodies.filter(|&body| !follows_time(world, body)));
        }

        // From here on, what is changed is news to avian.
        world.resource_mut::<LastPhysicsTick>().0 = world.increment_change_tick();
        joints::resume_unrecorded(world);
        islands::wake(world, disturbed);
    });
    world.resource_mut::<Progress>().has_arrived = true;
}

/// Marks what the game had changed, and avian had yet to see.
fn repeat_edits(world: &mut World) {
    with_recorded(world, |world, recorded| {
        bodies::repeat_edits(world, &recorded.bodies);
        colliders::repeat_edits(world, &recorded.colliders);
    });
}

fn repeat_edits_once(world: &mut World) {
    if mem::take(&mut world.resource_mut::<Progress>().has_arrived) {
        repeat_edits(world);
    }
}
