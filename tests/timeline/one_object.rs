use crate::panics::panic_message;
use crate::world::{Scene, World, at, thing};
use rewind::{Config, Moved, Span, Timeline, TimelineCursor};
use std::cell::RefCell;
use std::collections::BTreeMap;

fn rewind(scene: &mut Scene, key: u8, ticks: f64) -> Option<Moved> {
    scene.timeline.rewind_object(&key, Span::ticks(1) * ticks, &mut scene.world)
}

#[test]
fn one_object_goes_back_while_the_world_goes_on() {
    let mut scene = Scene::new(100, 1, &[1, 2]);
    scene.run(10);
    for _ in 0..3 {
        rewind(&mut scene, 1, 1.5);
        scene.run(1);
    }
    assert_eq!(scene.positions(), [(1, 5.5), (2, 13.0)]);
    assert_eq!(scene.timeline.resume_object(&1, &mut scene.world), Some(at(5.0)));
    assert_eq!(scene.timeline.resume_object(&1, &mut scene.world), None);
    scene.run(1);
    assert_eq!(scene.positions(), [(1, 6.0), (2, 14.0)]);
    // The world's past holds what was seen.
    assert_eq!(scene.seek(12.0), [(1, 7.0), (2, 12.0)]);
}

#[test]
fn one_object_stops_at_its_spawn_and_where_it_left() {
    let mut scene = Scene::new(100, 1, &[]);
    scene.run(4);
    scene.world.objects.insert(1, thing(0.0, 1));
    assert_eq!(rewind(&mut scene, 1, 1.0), None);
    scene.run(3);
    let back = rewind(&mut scene, 1, 50.0).expect("it has a past");
    assert_eq!((back.time(), back.clamped(), scene.world.progress[&1]), (at(5.0), true, 1.0));
    scene.run(2);
    assert_eq!(rewind(&mut scene, 1, -50.0).map(Moved::time), Some(at(7.0)));
    assert_eq!(scene.positions(), [(1, 3.0)]);
}

#[test]
fn one_object_gets_its_end_if_it_dies_or_the_world_rewinds() {
    let mut scene = Scene::new(100, 1, &[1, 2]);
    scene.run(5);
    [1, 2].into_iter().for_each(|key| _ = rewind(&mut scene, key, 2.0));
    scene.despawn(1);
    scene.run(1);
    assert_eq!(scene.world.started, [2].into());
    scene.seek(1.0);
    assert_eq!(rewind(&mut scene, 2, 1.0), None);
    scene.timeline.cancel(&mut scene.world);
    assert_eq!((scene.positions(), scene.world.started.len()), (vec![(2, 3.0)], 0));
}

#[test]
fn one_object_is_cut_while_the_others_blend() {
    let mut scene = Scene::new(100, 4, &[1, 2]);
    scene.run(1);
    scene.world.objects.insert(1, thing(999.0, 1));
    scene.timeline.cut_object(&1);
    scene.run(3);
    assert_eq!(scene.seek(1.0), [(1, 0.0), (2, 1.0)]);
    assert_eq!(scene.seek(3.0), [(1, 1001.0), (2, 3.0)]);
    assert_eq!([1, 2].map(|key| scene.sample(key, 1.5)), [Some(0.0), Some(1.5)]);
}

#[test]
fn a_frame_of_no_length_does_not_end_the_rewind_of_a_new_object() {
    let mut scene = Scene::new(100, 1, &[1]);
    scene.run(4);
    scene.world.objects.insert(2, thing(0.0, 2));
    scene.run(1);
    rewind(&mut scene, 2, 1.0);
    scene.timeline.record_after(Span::ZERO, &mut scene.world);
    assert_eq!(scene.world.started, [2].into());
    scene.run(2);
    assert_eq!(scene.timeline.resume_object(&2, &mut scene.world), Some(at(5.0)));
    assert_eq!(scene.positions(), [(1, 7.0), (2, 1.0)]);
}

#[test]
fn a_frame_of_no_length_does_not_respawn_a_new_object_in_a_film() {
    let mut scene = Scene::new(100, 1, &[]);
    scene.world.objects.insert(2, thing(0.0, 2));
    scene.run(1);
    let mut cursor = TimelineCursor::new();
    let mut copy = World::new();
    cursor.seek(&scene.timeline, at(1.0), &mut copy);
    scene.timeline.record_after(Span::ZERO, &mut scene.world);
    cursor.seek(&scene.timeline, at(1.0), &mut copy);
    assert_eq!((copy.objects.len(), copy.lent), (1, 0), "nothing was removed");
}

#[test]
fn a_new_object_is_resumed_from_its_own_past_after_a_frame_of_no_length_panicked() {
    let mut world = BTreeMap::from([(1, RefCell::new(10))]);
    let mut timeline = Timeline::new(Config::default(), &mut world);
    world.insert(2, RefCell::new(20));
    timeline.record(&mut world);
    timeline.rewind_object(&2, Span::ZERO, &mut world);

    std::mem::forget(world[&2].borrow_mut());
    assert!(panic_message(|| timeline.record_after(Span::ZERO, &mut world)).contains("RefCell"));
    world.insert(2, RefCell::new(21));
    timeline.record_after(Span::ticks(3), &mut world);
    assert_eq!(timeline.resume_object(&2, &mut world), Some(timeline.newest()));
    assert_eq!(*world[&2].borrow(), 21);
}
