use crate::panics::panic_message;
use crate::world::{Scene, Sprite, World, at, thing};
use rewind::{Config, Objects, Shown, Span, Timeline, TimelineCursor};
use std::collections::HashMap;

#[test]
fn a_removed_object_comes_back_whole_and_goes_again() {
    let mut scene = Scene::new(100, 1, &[1, 2]);
    scene.run(1);
    scene.despawn(2);
    scene.run(2);
    assert_eq!(scene.seek(1.0), [(1, 1.0), (2, 1.0)]);
    assert_eq!(scene.world.objects[&2].sprite, Sprite(2));
    assert_eq!(scene.seek(2.0), [(1, 2.0)]);
    assert_eq!(scene.seek(0.5), [(1, 0.5), (2, 0.5)]);
    assert_eq!(scene.world.objects[&2].sprite, Sprite(2));
}

#[test]
fn an_object_is_absent_before_its_spawn() {
    let mut scene = Scene::new(2000, 1, &[]);
    scene.run(999);
    scene.world.objects.insert(7, thing(0.0, 70));
    scene.run(2);
    assert_eq!([999.0, 999.9, 1000.0].map(|tick| scene.sample(7, tick)), [None, None, Some(1.0)]);
    assert_eq!(scene.seek(999.0), []);
    assert_eq!(scene.seek(1000.5), [(7, 1.5)]);
    assert_eq!(scene.world.objects[&7].sprite, Sprite(70));
}

#[test]
fn a_key_reused_between_samples_is_a_new_life() {
    for gap in [0, 1] {
        let mut scene = Scene::new(100, 4, &[]);
        scene.world.objects.insert(7, thing(96.0, 1));
        scene.run(5);
        if gap == 0 {
            scene.despawn(7);
        } else {
            scene.world.objects.clear();
            scene.run(1);
        }
        scene.world.objects.insert(7, thing(gap as f32 - 3.0, 2));
        scene.run(4 - gap);
        for quarter in 16..=32 {
            let (tick, x) = (f64::from(quarter) / 4.0, if quarter < 32 { 100.0 } else { 0.0 });
            assert_eq!((scene.sample(7, tick), scene.seek(tick)), (Some(x), vec![(7, x)]));
        }
    }
}

#[test]
fn an_id_in_a_bag_finds_its_object_again() {
    let mut scene = Scene::new(100, 1, &[1, 9]);
    scene.world.objects.get_mut(&1).unwrap().holds.push(9);
    scene.run(2);
    scene.despawn(9);
    scene.world.objects.get_mut(&1).unwrap().holds.clear();
    scene.run(2);
    scene.seek(1.0);
    let things = &scene.world.objects;
    assert_eq!(things[&things[&1].holds[0]].sprite, Sprite(9));
}

#[test]
fn an_exempt_child_stays_and_its_parent_lets_go() {
    let mut scene = Scene::new(100, 1, &[1]);
    scene.run(4);
    scene.world.objects.insert(2, thing(0.0, 2));
    scene.timeline.set_exempt(&2, true);
    scene.world.objects.get_mut(&1).unwrap().holds.push(2);
    scene.run(3);
    assert_eq!(scene.seek(2.0), [(1, 2.0), (2, 3.0)]);
    assert!(scene.world.objects[&1].holds.is_empty());

    // Its life now starts after the resume, and it is still exempt.
    scene.timeline.resume(&mut scene.world);
    scene.run(2);
    assert_eq!([2.0, 3.0].map(|tick| scene.sample(2, tick)), [None, Some(4.0)]);
    assert_eq!(scene.seek(3.0), [(1, 3.0), (2, 5.0)]);
    scene.timeline.set_exempt(&2, false);
    assert_eq!(scene.seek(3.0), [(1, 3.0), (2, 4.0)]);
}

#[test]
fn an_exempt_object_is_not_brought_back() {
    let mut scene = Scene::new(100, 1, &[1, 2, 3]);
    scene.timeline.set_exempt(&1, true);
    scene.world.objects.get_mut(&2).unwrap().green = true;
    scene.run(3);
    [1, 2, 3].into_iter().for_each(|key| scene.despawn(key));
    scene.run(1);
    assert_eq!(scene.seek(2.0), [(3, 2.0)]);
    // The second was not yet green in the first sample.
    assert_eq!(scene.seek(0.0).iter().map(|&(key, _)| key).collect::<Vec<_>>(), [2, 3]);
}

#[test]
fn the_same_inputs_after_a_resume_give_the_same_lives() {
    let play = |scene: &mut Scene| {
        while scene.timeline.newest() < at(8.0) {
            if scene.timeline.newest() == at(4.0) {
                scene.world.objects.insert(scene.world.objects.len() as u8, thing(50.0, 5));
            }
            scene.run(1);
        }
        (
            scene.world.objects.clone(),
            (0..=8).map(|tick| scene.sample(1, tick.into())).collect::<Vec<_>>(),
        )
    };
    let mut scene = Scene::new(100, 1, &[0]);
    let first = play(&mut scene);
    scene.seek(3.0);
    scene.timeline.resume(&mut scene.world);
    assert_eq!((scene.world.objects.len(), scene.world.discarded.len()), (1, 1));
    assert_eq!(play(&mut scene), first);
}

#[test]
fn a_payload_is_discarded_when_its_life_leaves_the_window() {
    let mut scene = Scene::new(5, 1, &[1]);
    scene.run(2);
    scene.despawn(1);
    scene.run(5);
    assert_eq!((scene.timeline.oldest(), scene.world.discarded.len()), (at(2.0), 0));
    scene.run(1);
    assert_eq!(scene.world.discarded, [thing(2.0, 1)]);
    assert_eq!(scene.timeline.despawn(&4, thing(0.0, 4)), Some(thing(0.0, 4)));
}

#[test]
fn each_object_hears_of_start_progress_and_end() {
    let mut scene = Scene::new(100, 2, &[1]);
    scene.run(6);
    scene.world.objects.insert(2, thing(0.0, 2));
    scene.run(4);
    scene.seek(9.0);
    assert_eq!(scene.world.started, [1, 2].into());
    scene.seek(2.5);
    assert_eq!((scene.world.progress[&1], &scene.world.started), (0.75, &[1].into()));
    scene.timeline.resume(&mut scene.world);
    let ended: Vec<_> =
        scene.world.ended.iter().map(|(key, state)| (*key, state.as_ref().map(|s| s.x))).collect();
    assert_eq!(ended, [(2, None), (1, Some(2.0))]);
}

#[test]
fn a_cursor_plays_into_another_world_while_this_one_records() {
    let mut scene = Scene::new(10, 1, &[1]);
    let (mut cursor, mut copy) = (TimelineCursor::new(), World::new());
    for tick in 1..40 {
        if tick == 20 {
            scene.despawn(1);
            scene.world.objects.insert(2, thing(19.0, 2));
        }
        scene.run(1);
        let time = cursor
            .seek(&scene.timeline, scene.timeline.newest() - Span::ticks(5), &mut copy)
            .time();
        let key = if time < at(20.0) { 1 } else { 2 };
        assert!(
            copy.objects.iter().map(|(&key, thing)| (key, thing.x)).eq([(key, time.tick() as f32)])
        );
    }
    assert!(copy.started.is_empty() && scene.world.started.is_empty());
}

#[test]
fn groups_keep_their_own_length_interval_and_speed() {
    let (mut props, mut actors) = (Scene::new(4, 2, &[1]), Scene::new(100, 1, &[2]));
    [&mut props, &mut actors].into_iter().for_each(|group| group.run(20));
    for _ in 0..5 {
        props.timeline.rewind(Span::ticks(1), &mut props.world);
        actors.timeline.rewind(Span::ticks(1) * 2.5, &mut actors.world);
    }
    assert_eq!([props.positions(), actors.positions()], [[(1, 16.0)], [(2, 7.5)]]);
}

#[test]
fn a_key_shown_twice_is_refused_and_nothing_is_lost() {
    struct Pairs(Vec<(u8, f32)>);

    impl Objects<u8, f32> for Pairs {
        fn show(&mut self, shown: &mut Shown<'_, u8, f32>) {
            self.0.iter().for_each(|(key, x)| shown.object(key, x));
        }
        fn restore_object(&mut self, _: &u8, _: &f32) {}
        fn remove(&mut self, _: &u8) -> Option<()> {
            None
        }
        fn bring_back(&mut self, _: &u8, _: &f32, _: Option<()>) {}
    }
    let mut timeline = Timeline::new(Config::default(), &mut Pairs(vec![(1, 1.0), (2, 2.0)]));
    let message = panic_message(|| timeline.record(&mut Pairs(vec![(1, 9.0), (3, 9.0), (1, 9.0)])));
    assert!(message.contains("one key"), "{message}");
    timeline.record(&mut Pairs(vec![(2, 4.0), (1, 3.0)]));
    let samples = |tick| [1, 2, 3].map(|key| timeline.sample(&key, at(tick)));
    assert_eq!(
        [samples(0.0), samples(1.0)],
        [[Some(1.0), Some(2.0), None], [Some(3.0), Some(4.0), None]]
    );
}

#[test]
fn a_panic_in_any_hook_of_a_move_can_be_cancelled() {
    // Two objects each get a start, two restores, a progress and an end.
    for fuse in 1..=10 {
        let mut scene = Scene::new(100, 1, &[1, 2]);
        scene.run(3);
        scene.despawn(2);
        scene.world.objects.insert(3, thing(0.0, 3));
        scene.run(3);
        let present = scene.world.objects.clone();
        scene.world.fuse = fuse;
        let message = panic_message(|| {
            scene.seek(1.5);
            scene.timeline.resume(&mut scene.world)
        });
        assert_eq!(message, "a hook went wrong");
        scene.timeline.cancel(&mut scene.world);
        assert_eq!((&scene.world.objects, scene.world.started.len()), (&present, 0));
        assert_eq!(scene.seek(2.0), [(1, 2.0), (2, 2.0)]);
    }
}

#[test]
fn a_hash_map_is_a_world_and_a_timeline_can_change_threads() {
    let mut world: HashMap<String, u32> = (0..500).map(|n| (n.to_string(), n)).collect();
    let (start, mut timeline) = (world.clone(), Timeline::new(Config::default(), &mut world));
    world.retain(|_, n| *n % 3 == 0);
    world.extend((500..600).map(|n| (n.to_string(), n)));
    timeline.record(&mut world);
    let rewound = std::thread::spawn(move || {
        timeline.rewind(Span::MAX, &mut world);
        world
    });
    assert_eq!(rewound.join().expect("no panic"), start);
}
