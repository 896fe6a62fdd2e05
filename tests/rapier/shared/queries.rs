//! Scene queries while time is moved.

use super::hinge;
use super::rapier::*;
use super::run::*;
use super::scene::*;
use rewind::{Config, Replay, Span, Time};

fn body_at(world: &PhysicsWorld, place: Vector) -> Option<RigidBodyHandle> {
    let ray = Ray::new(place + Vector::Y, Vector::NEG_Y);
    let (collider, _) = world.cast_ray(&ray, 1.0, true, QueryFilter::default())?;
    world.colliders[collider].parent()
}

/// Goes a metre to the right in each tick.
fn bullet(world: &mut PhysicsWorld, y: f32) -> RigidBodyHandle {
    ball(world, dynamic().gravity_scale(0.0).linvel(at(60.0, 0.0)), 0.0, y)
}

#[test]
fn detecting_collisions_is_enough_to_query_the_past() {
    let mut world = PhysicsWorld::new();
    let [lasting, removed] = [0.0, 5.0].map(|y| bullet(&mut world, y));
    let mut run = Run::new(world);
    run.play(10);
    run.timeline.despawn(removed, &mut run.world);
    let later = ball(&mut run.world, dynamic().gravity_scale(0.0), 0.0, 10.0);
    run.play(10);
    for tick in [5, 15, 3] {
        run.seek(tick);
        run.world.detect_collisions(&(), &());
        let x = tick as f32;
        assert_eq!(body_at(&run.world, at(x, 0.0)), Some(lasting));
        assert_eq!(body_at(&run.world, at(20.0, 0.0)), None);
        assert_eq!(body_at(&run.world, at(x.min(10.0), 5.0)), (tick < 10).then_some(removed));
        assert_eq!(body_at(&run.world, at(0.0, 10.0)), (tick > 10).then_some(later));
    }
    run.play(4);
    assert_eq!(body_at(&run.world, at(7.0, 0.0)), Some(lasting));
    assert_eq!(body_at(&run.world, at(7.0, 5.0)), Some(removed));
}

#[test]
fn a_pile_goes_on_soundly_after_its_past_was_queried() {
    let endings = [(110, false), (130, false), (110, true)];
    for ((tick, cancel), exempt) in endings.into_iter().flat_map(|it| [(it, false), (it, true)]) {
        let mut world = floor();
        let bricks = stack(&mut world, 0.0, 3);
        let removed = stack(&mut world, -8.0, 1)[0];
        let links = [10.0, 11.0].map(|x| ball(&mut world, dynamic(), x, 0.3));
        world.insert_multibody_joint(links[0], links[1], hinge()).unwrap();
        let mut run = Run::new(world);
        run.timeline.set_exempt(bricks[0], exempt, &mut run.world);
        run.play(120);
        run.timeline.despawn(removed, &mut run.world);
        ball(&mut run.world, dynamic().linvel(at(15.0, 0.0)), -2.0, 1.4);
        run.play(60);
        for shown in (tick..180).rev() {
            run.seek(shown);
            run.world.detect_collisions(&(), &());
        }
        if cancel {
            run.timeline.cancel(&mut run.world);
        }
        run.play(200);
        assert_eq!(run.body(removed).is_enabled(), tick < 120 && !cancel);
        for body in bricks.into_iter().chain(links) {
            assert!(run.place(body).y > 0.28 && run.body(body).is_sleeping());
        }
    }
}

#[test]
fn the_exact_way_is_queried_at_a_tick_as_it_is_and_between_ticks_after_detecting() {
    let mut world = PhysicsWorld::new();
    let bullet = bullet(&mut world, 0.0);
    let step = |world: &mut PhysicsWorld, (): &()| world.step();
    let mut replay = Replay::new(Config::default().interval(Span::ticks(4)), &world);
    for _ in 0..20 {
        world.step();
        replay.record(&(), &world);
    }
    let present = describe(&world);
    replay.seek(Time::at_tick(6), &mut world, step);
    assert_eq!(body_at(&world, at(6.0, 0.0)), Some(bullet));
    replay.rewind(Span::ticks(1) * 0.25, &mut world, step);
    world.detect_collisions(&(), &());
    assert_eq!(body_at(&world, at(5.75, 0.0)), Some(bullet));
    replay.resume(&mut world);
    (5..20).for_each(|_| world.step());
    assert_eq!(describe(&world), present);
}
