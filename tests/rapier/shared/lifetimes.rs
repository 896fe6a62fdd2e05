use super::hinge;
use super::rapier::*;
use super::run::*;
use super::scene::*;
use rewind::{Config, Span, Time};

#[test]
fn a_body_spawned_later_is_disabled_and_then_removed_with_its_future() {
    let mut run = Run::new(floor());
    run.play(10);
    let stone = ball(&mut run.world, dynamic(), 0.0, 5.0);
    run.play(10);
    run.seek(5);
    assert!(!run.body(stone).is_enabled());
    assert!(run.timeline.sample(stone, Time::at_tick(5)).is_none());
    run.seek(15);
    assert!(run.body(stone).is_enabled());
    run.seek(5);
    run.timeline.resume(&mut run.world);
    assert_eq!((run.world.bodies.len(), run.world.colliders.len()), (1, 1));
}

#[test]
fn a_body_spawned_since_the_last_record_is_part_of_the_present() {
    let mut run = Run::new(floor());
    run.play(10);
    let stone = ball(&mut run.world, dynamic(), 0.0, 5.0);
    run.seek(5);
    assert!(!run.body(stone).is_enabled());
    run.timeline.cancel(&mut run.world);
    assert!(run.body(stone).is_enabled() && run.body(stone).is_dynamic());
}

#[test]
fn a_removed_body_comes_back_under_its_handle_with_its_collider_and_joints() {
    let mut world = floor();
    let links = chain(&mut world, 0.0, 2, false);
    let collider = world.bodies[links[1]].colliders()[0];
    let mut run = Run::new(world);
    run.play(10);
    assert!(run.timeline.despawn(links[1], &mut run.world));
    assert!(!run.timeline.despawn(links[1], &mut run.world));
    run.play(60);
    assert!(!run.body(links[1]).is_enabled() && run.place(links[2]).y < 0.4, "the end has fallen");
    run.seek(5);
    run.play(60);
    assert!(run.world.colliders[collider].is_enabled());
    for pair in links.windows(2) {
        assert!((run.place(pair[0]).distance(run.place(pair[1])) - 1.0).abs() < 0.05);
    }
    assert!(run.place(links[2]).y < 3.0, "it swings");
}

#[test]
fn a_joint_stays_off_while_either_of_its_bodies_is_gone() {
    let mut world = PhysicsWorld::new();
    let pair = [0.0, 1.0].map(|x| ball(&mut world, dynamic(), x, 0.0));
    let joint = world.insert_impulse_joint(pair[0], pair[1], hinge());
    let mut run = Run::new(world);
    for body in pair {
        run.play(10);
        run.timeline.despawn(body, &mut run.world);
    }
    run.play(10);
    run.seek(15);
    run.play(45);
    assert!(!run.world.impulse_joints.get(joint).unwrap().data.is_enabled());
    assert!((run.body(pair[1]).linvel().y + 9.81).abs() < 0.01, "it falls freely");
    run.seek(5);
    run.play(1);
    assert!(run.world.impulse_joints.get(joint).unwrap().data.is_enabled());
}

#[test]
fn a_removed_body_is_really_removed_once_it_leaves_the_window() {
    let mut run = Run::with_config(floor(), Config::default().length(Span::ticks(20)));
    let stone = ball(&mut run.world, dynamic(), 0.0, 5.0);
    run.play(5);
    run.timeline.despawn(stone, &mut run.world);
    let never_recorded = ball(&mut run.world, dynamic(), 0.0, 9.0);
    run.timeline.despawn(never_recorded, &mut run.world);
    run.play(15);
    assert!(run.world.bodies.contains(stone));
    run.play(10);
    assert_eq!((run.world.bodies.len(), run.world.colliders.len()), (1, 1));
}

#[test]
fn clearing_removes_what_was_kept_for_the_past() {
    let mut run = Run::new(floor());
    let [gone, kept] = [0.0, 2.0].map(|x| ball(&mut run.world, dynamic(), x, 5.0));
    run.play(5);
    run.timeline.despawn(gone, &mut run.world);
    run.play(5);
    run.seek(8);
    run.timeline.clear(&mut run.world);
    assert!(!run.world.bodies.contains(gone) && run.body(kept).is_dynamic());
    assert_eq!(run.timeline.oldest(), run.timeline.newest());
}

#[test]
fn a_body_that_rapier_removed_is_gone_for_good_and_harms_nothing() {
    let mut run = Run::new(floor());
    let gone = ball(&mut run.world, dynamic(), 0.0, 5.0);
    run.play(10);
    run.world.remove_body(gone);
    let successor = ball(&mut run.world, dynamic(), 7.0, 5.0);
    run.play(10);
    run.seek(5);
    run.seek(15);
    run.world.step();
    run.play(5);
    assert!(!run.world.bodies.contains(gone) && run.place(successor).x == 7.0);
    run.seek(5);
    run.play(5);
    assert_eq!(run.world.bodies.len(), 1);
}

#[test]
fn a_body_that_the_game_disabled_is_the_game_s_to_keep() {
    let mut world = floor();
    let pooled = ball(&mut world, dynamic().enabled(false), 0.0, 5.0);
    let mut run = Run::new(world);
    run.play(10);
    run.world.bodies[pooled].set_enabled(true);
    run.play(10);
    run.seek(5);
    run.play(5);
    assert!(!run.body(pooled).is_enabled());
}
