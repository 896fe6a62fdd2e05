//! A resume has no access to the game's hooks, and must not make contacts that they refused.

use super::block;
use super::rapier::*;
use super::run::*;
use super::scene::*;
use rewind::{Config, Replay, Span, Time};
use std::sync::mpsc::channel;

/// Lets a ball that rises through the platform pass, and only then gives it something to land on.
struct OneWay;

impl OneWay {
    fn holds(bodies: &RigidBodySet, pair: [Option<RigidBodyHandle>; 2]) -> bool {
        let ball = pair.into_iter().flatten().map(|body| &bodies[body]).find(|it| it.is_dynamic());
        ball.is_some_and(|ball| ball.translation().y > 0.4 && ball.linvel().y < 0.5)
    }
}

impl PhysicsHooks for OneWay {
    fn filter_contact_pair(&self, pair: &PairFilterContext) -> Option<SolverFlags> {
        Self::holds(pair.bodies, [pair.rigid_body1, pair.rigid_body2]).then(SolverFlags::default)
    }

    fn filter_intersection_pair(&self, pair: &PairFilterContext) -> bool {
        Self::holds(pair.bodies, [pair.rigid_body1, pair.rigid_body2])
    }

    fn modify_solver_contacts(&self, pair: &mut ContactModificationContext) {
        if !Self::holds(pair.bodies, [pair.rigid_body1, pair.rigid_body2]) {
            pair.rigid_mut().unwrap().solver_contacts.clear();
        }
    }
}

const CONTACT_HOOKS: [ActiveHooks; 2] =
    [ActiveHooks::FILTER_CONTACT_PAIRS, ActiveHooks::MODIFY_SOLVER_CONTACTS];

/// The ball is inside the platform at this tick, on its way up.
const PASSING: u64 = 7;
/// And asleep on top of it at this one.
const RESTING: u64 = 190;

/// A platform whose top is at 0.2, and a ball that is thrown up from below it.
fn thrown(hooks: ActiveHooks) -> (PhysicsWorld, RigidBodyHandle) {
    let mut world = PhysicsWorld::new();
    let platform = block(3.0, 0.2)
        .sensor(hooks == ActiveHooks::FILTER_INTERSECTION_PAIR)
        .active_hooks(hooks)
        .active_events(ActiveEvents::COLLISION_EVENTS);
    world.insert(RigidBodyBuilder::fixed(), platform);
    let thrown = ball(&mut world, dynamic().linvel(at(0.0, 6.5)), 0.0, -0.8);
    (world, thrown)
}

/// Whether each of the step's events is a start.
fn step(world: &mut PhysicsWorld) -> Vec<bool> {
    let (sender, events) = channel();
    world.step_with_events(&OneWay, &ChannelEventCollector::new(sender, channel().0, channel().0));
    events.try_iter().map(CollisionEvent::started).collect()
}

fn play(run: &mut Run, ticks: u64) -> Vec<bool> {
    let tick = |_| {
        let events = step(&mut run.world);
        run.timeline.record(&mut run.world);
        events
    };
    (0..ticks).flat_map(tick).collect()
}

fn taken(run: &mut Run) -> Vec<bool> {
    run.timeline.take_collision_events().into_iter().map(CollisionEvent::started).collect()
}

#[test]
fn nothing_is_reported_for_a_pair_that_a_hook_refused() {
    for hooks in CONTACT_HOOKS.into_iter().chain([ActiveHooks::FILTER_INTERSECTION_PAIR]) {
        for alone in [false, true] {
            let (world, ball) = thrown(hooks);
            let mut run = Run::new(world);
            assert_eq!(play(&mut run, 30), []);
            if alone {
                let back = Span::ticks(30 - PASSING as i64);
                run.timeline.rewind_object(ball, back, &mut run.world).unwrap();
                run.timeline.resume_object(ball, &mut run.world).unwrap();
            } else {
                run.seek(PASSING);
                run.timeline.resume(&mut run.world);
            }
            assert!(run.place(ball).y.abs() < 0.2);
            assert_eq!(taken(&mut run), [], "{hooks:?}");
            assert_eq!(play(&mut run, 10), [], "{hooks:?}");
        }
    }
}

#[test]
fn a_cancel_reports_nothing_for_a_pair_that_a_hook_refuses() {
    for hooks in CONTACT_HOOKS.into_iter().chain([ActiveHooks::FILTER_INTERSECTION_PAIR]) {
        let mut run = Run::new(thrown(hooks).0);
        play(&mut run, PASSING);
        run.seek(1);
        run.timeline.cancel(&mut run.world);
        assert_eq!(taken(&mut run), [], "{hooks:?}");
    }
}

#[test]
fn a_pair_that_a_hook_allows_now_but_refused_then_stops() {
    for hooks in CONTACT_HOOKS {
        let mut run = Run::new(thrown(hooks).0);
        assert_eq!(play(&mut run, 200), [true]);
        run.seek(PASSING);
        run.timeline.resume(&mut run.world);
        assert_eq!(taken(&mut run), [false], "{hooks:?}");
        assert_eq!(play(&mut run, 10), []);
    }
}

#[test]
fn a_pair_that_a_hook_allowed_then_touches_again() {
    for hooks in CONTACT_HOOKS {
        let (world, ball) = thrown(hooks);
        let mut run = Run::new(world);
        play(&mut run, 200);
        run.world.bodies[ball].set_linvel(at(0.0, 6.0), true);
        assert_eq!(play(&mut run, 20), [false]);
        run.seek(RESTING);
        run.timeline.resume(&mut run.world);
        assert_eq!(taken(&mut run), [true], "{hooks:?}");
        assert_eq!(play(&mut run, 10), []);
        assert!(run.body(ball).is_sleeping() && (run.place(ball).y - 0.5).abs() < 0.01);
    }
}

#[test]
fn a_sensor_that_a_hook_allowed_then_is_entered_again() {
    let (world, ball) = thrown(ActiveHooks::FILTER_INTERSECTION_PAIR);
    let mut run = Run::new(world);
    while play(&mut run, 1).is_empty() {
        assert!(run.place(ball).y > -1.0, "it should have entered on its way down");
    }
    let entered = run.timeline.newest().tick();
    assert_eq!(play(&mut run, 30), [false]);
    run.seek(entered);
    run.timeline.resume(&mut run.world);
    assert_eq!(taken(&mut run), [true]);
}

#[test]
fn an_exempt_body_keeps_the_contacts_that_a_hook_allows_it_now() {
    for hooks in CONTACT_HOOKS {
        let (world, player) = thrown(hooks);
        let mut run = Run::new(world);
        run.timeline.set_exempt(player, true, &mut run.world);
        ball(&mut run.world, dynamic(), 9.0, 0.0);
        assert_eq!(play(&mut run, 80), [true]);
        run.seek(PASSING);
        run.timeline.resume(&mut run.world);
        assert_eq!(taken(&mut run), [], "{hooks:?}");
        assert_eq!(play(&mut run, 10), []);
    }
}

#[test]
fn a_body_that_a_hook_lets_through_does_not_wake_a_sleeper() {
    let mut world = PhysicsWorld::new();
    let ghost = ColliderBuilder::ball(0.3).active_hooks(ActiveHooks::FILTER_CONTACT_PAIRS);
    let (sleeper, _) = world.insert(dynamic().gravity_scale(0.0), ghost);
    ball(&mut world, dynamic().gravity_scale(0.0).linvel(at(3.0, 0.0)), -9.0, 0.0);
    let mut run = Run::new(world);
    play(&mut run, 200);
    assert!(run.timeline.sample(sleeper, Time::at_tick(180)).unwrap().is_sleeping());
    run.seek(180);
    run.timeline.resume(&mut run.world);
    assert!(run.body(sleeper).is_sleeping());
}

#[test]
fn the_exact_way_reports_nothing_for_a_pair_that_a_hook_refused() {
    let (mut world, ball) = thrown(ActiveHooks::FILTER_CONTACT_PAIRS);
    let mut replay = Replay::new(Config::default().interval(Span::ticks(25)), &world);
    for _ in 0..100 {
        step(&mut world);
        replay.record(&(), &world);
    }
    replay.seek(Time::at_tick(PASSING), &mut world, |world, ()| drop(step(world)));
    replay.resume(&mut world);
    assert!(world.bodies[ball].translation().y.abs() < 0.2);
    assert_eq!((0..10).flat_map(|_| step(&mut world)).count(), 0);
}
