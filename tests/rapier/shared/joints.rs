//! Rapier switches a joint on with either of its bodies, whatever has become of the other.

use super::hinge;
use super::rapier::*;
use super::run::*;
use super::scene::*;
use rewind::{Config, Replay, Span, Time};

const OFF_BY_BODY: JointEnabled = JointEnabled::DisabledByAttachedBody;

/// Two jointed balls on the floor.
fn jointed() -> (PhysicsWorld, [RigidBodyHandle; 2], ImpulseJointHandle) {
    let mut world = floor();
    let pair = [0.0, 1.0].map(|x| ball(&mut world, dynamic(), x, 0.3));
    let joint = world.insert_impulse_joint(pair[0], pair[1], hinge());
    (world, pair, joint)
}

fn state(world: &PhysicsWorld, joint: ImpulseJointHandle) -> JointEnabled {
    world.impulse_joints.get(joint).unwrap().data.enabled
}

#[test]
fn a_sleeper_s_joint_to_a_disabled_body_stays_off_until_the_game_enables_that() {
    type GiveBack = fn(&mut Run, RigidBodyHandle);
    let ways: [GiveBack; 4] = [
        |run, _| _ = run.timeline.resume(&mut run.world),
        |run, _| run.timeline.cancel(&mut run.world),
        |run, sleeper| run.timeline.set_exempt(sleeper, true, &mut run.world),
        |run, sleeper| {
            run.timeline.cancel(&mut run.world);
            run.timeline.rewind_object(sleeper, Span::ticks(5), &mut run.world).unwrap();
            run.timeline.resume_object(sleeper, &mut run.world).unwrap();
        },
    ];
    for give_back in ways {
        let (mut world, [sleeper, disabled], joint) = jointed();
        world.bodies[disabled].set_enabled(false);
        let mut run = Run::new(world);
        run.play(120);
        assert_eq!(state(&run.world, joint), OFF_BY_BODY);
        run.seek(110);
        give_back(&mut run, sleeper);
        assert_eq!(state(&run.world, joint), OFF_BY_BODY);
        run.play(3);
        assert!(run.body(sleeper).is_sleeping());
        assert_eq!(state(&run.world, joint), OFF_BY_BODY);

        run.world.bodies[disabled].set_enabled(true);
        run.play(1);
        assert_eq!(state(&run.world, joint), JointEnabled::Enabled);
    }
}

#[test]
fn a_joint_is_on_only_at_times_when_both_of_its_bodies_were() {
    let times = [(5, true), (15, false), (25, false), (35, false)];
    for ((tick, on), stepping) in times.into_iter().flat_map(|at| [(at, false), (at, true)]) {
        for detour in [5, 25] {
            let (world, [first, second], joint) = jointed();
            let mut run = Run::new(world);
            run.play(10);
            run.world.bodies[second].set_enabled(false);
            run.play(10);
            run.world.bodies[first].set_enabled(false);
            run.play(10);
            run.timeline.despawn(first, &mut run.world);
            run.play(10);
            run.seek(detour);
            run.seek(tick);
            if stepping {
                run.world.step();
                assert_eq!(state(&run.world, joint) == JointEnabled::Enabled, on, "at {tick}");
            }
            run.play(1);
            assert_eq!(state(&run.world, joint) == JointEnabled::Enabled, on, "from {tick}");
        }
    }
}

#[test]
fn a_joint_that_the_game_switched_off_stays_off() {
    let (mut world, pair, joint) = jointed();
    world.impulse_joints.get_mut(joint, true).unwrap().data.set_enabled(false);
    let mut run = Run::new(world);
    run.play(120);
    run.timeline.despawn(pair[1], &mut run.world);
    run.play(5);
    run.seek(110);
    run.play(1);
    assert_eq!(state(&run.world, joint), JointEnabled::Disabled);
}

#[test]
fn the_exact_way_keeps_a_sleeper_s_joint_to_a_disabled_body_off() {
    let (mut world, [sleeper, disabled], joint) = jointed();
    world.bodies[disabled].set_enabled(false);
    let step = |world: &mut PhysicsWorld, (): &()| world.step();
    let mut replay = Replay::new(Config::default().interval(Span::ticks(25)), &world);
    for _ in 0..120 {
        world.step();
        replay.record(&(), &world);
    }
    replay.seek(Time::at_tick(110), &mut world, step);
    replay.resume(&mut world);
    world.step();
    assert!(world.bodies[sleeper].is_sleeping());
    assert_eq!(state(&world, joint), OFF_BY_BODY);
}
