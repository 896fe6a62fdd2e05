//! Registration, insertion and removal, exemption and change detection.

use super::*;
use std::sync::atomic::{AtomicUsize, Ordering};

#[test]
fn only_marked_entities_that_are_not_exempt_are_moved() {
    let (mut app, marked) = walker(RewindPlugin::default(), 0);
    let unmarked = app.world_mut().spawn(Transform::default()).id();
    let exempt = app.spawn(Transform::default());
    app.run_to(10);
    app.entity(exempt).insert(RewindExempt);
    app.seek(0);
    assert_eq!([marked, unmarked, exempt].map(|it| x(&app, it)), [0.0, 10.0, 10.0]);
    assert_eq!(app.all::<Transform>().len(), 3);

    app.resume();
    app.entity(exempt).remove::<RewindExempt>();
    app.run_to(5);
    app.seek(2);
    assert_eq!(x(&app, exempt), 12.0);
}

#[derive(Component, Rewind, Debug, PartialEq)]
#[component(storage = "SparseSet")]
struct Shield {
    charge: u8,
    #[rewind(skip)]
    note: u8,
}

#[test]
fn insertion_and_removal_rewind_both_ways() {
    let mut app = app();
    let knight = app.register_rewind::<Shield>().spawn(Health(1));
    app.run_to(2);
    app.entity(knight).insert(Shield { charge: 7, note: 9 }).remove::<Health>();
    app.run_to(5);
    for _ in 0..2 {
        app.seek(2);
        assert_eq!((app.get::<Shield>(knight), app.get(knight)), (None, Some(&Health(1))));
        app.seek(3);
        let shield = Shield { charge: 7, note: 9 };
        assert_eq!((app.get(knight), app.get::<Health>(knight)), (Some(&shield), None));
    }
}

#[test]
fn an_entity_comes_back_with_the_components_of_that_time() {
    for despawn in [PLAIN, OURS] {
        let mut app = app();
        let knight = app.register_rewind_cloned::<Sprite>().spawn(Health(1));
        app.run_to(2);
        app.entity(knight).insert(sprite("wound")).remove::<Health>();
        app.run_to(4);
        despawn(app.world_mut(), knight);
        app.run_to(6);
        app.seek(1);
        let knight = app.only::<Rewindable>();
        assert_eq!((app.get(knight), app.get::<Sprite>(knight)), (Some(&Health(1)), None));
    }
}

#[test]
fn a_required_component_does_not_leak_into_the_present() {
    #[derive(Component, Rewind)]
    #[require(Tired)]
    struct Running;
    #[derive(Component, Rewind, Default)]
    struct Tired;

    let mut app = app();
    let runner = app.register_rewind::<Running>().register_rewind::<Tired>().spawn(Running);
    app.run_to(2);
    app.entity(runner).remove::<(Running, Tired)>();
    app.run_to(4);
    app.seek(1);
    assert_eq!(app.all::<Tired>(), [runner]);
    app.cancel();
    assert_eq!(app.all::<Tired>(), []);
}

#[test]
fn an_immutable_component_is_replaced_only_when_it_differs() {
    #[derive(Component, Rewind, Debug, PartialEq)]
    #[component(immutable, on_insert = count)]
    struct Team(u8);
    static INSERTS: AtomicUsize = AtomicUsize::new(0);
    fn count(_: bevy_ecs::world::DeferredWorld, _: bevy_ecs::lifecycle::HookContext) {
        INSERTS.fetch_add(1, Ordering::Relaxed);
    }

    let mut app = app();
    let spy = app.register_rewind::<Team>().spawn(Team(1));
    app.run_to(5);
    app.entity(spy).insert(Team(2));
    app.run_to(10);
    app.rewinder().hold(true);
    app.frames(10);
    assert_eq!((app.get(spy), INSERTS.load(Ordering::Relaxed)), (Some(&Team(1)), 3));
}

#[test]
fn resources_rewind_with_their_insertion_and_removal() {
    #[derive(Resource, Rewind, Debug, PartialEq)]
    struct Score(u32);
    #[derive(Resource, Clone, Debug, PartialEq)]
    struct Boss(String);

    let mut app = app();
    app.register_rewind::<Score>().register_rewind_cloned::<Boss>().insert_resource(Score(0));
    app.add_systems(FixedUpdate, |mut score: ResMut<Score>| score.0 += 10).run_to(2);
    app.insert_resource(Boss("troll".into())).run_to(4);
    app.world_mut().remove_resource::<Boss>();
    app.run_to(6);
    for (tick, boss) in [(3, true), (1, false), (4, true), (5, false)] {
        app.seek(tick);
        assert_eq!(app.world().resource::<Score>(), &Score(tick * 10));
        assert_eq!(app.world().get_resource(), boss.then(|| Boss("troll".into())).as_ref());
    }
}

#[test]
fn a_type_that_cannot_be_rebuilt_is_restored_in_place() {
    struct Device;
    #[derive(Component, Rewind)]
    struct Radio {
        volume: u8,
        #[rewind(skip)]
        _device: Device,
    }

    let mut app = app();
    app.register_rewind_in_place::<Radio>();
    let [kept, removed] = [(); 2].map(|()| app.spawn(Radio { volume: 1, _device: Device }));
    app.run_to(2);
    app.entity(kept).get_mut::<Radio>().unwrap().volume = 9;
    app.entity(removed).remove::<Radio>();
    app.run_to(4);
    app.seek(1);
    app.frames(3);
    assert_eq!(app.get::<Radio>(kept).unwrap().volume, 1);
    let warnings = crate::warnings::take();
    assert!(matches!(&warnings[..], [one] if one.contains("Radio")), "{warnings:?}");
}

/// Rewinds slowly over one change of one of two entities, and counts the frames that mark a `C`.
fn marks<C: Component>(register: fn(&mut App) -> &mut App, make: fn(u8) -> C) -> usize {
    #[derive(Resource, Default)]
    struct Marks(usize);

    let mut app = app();
    let count = |changed: Query<(), Changed<C>>, mut marks: ResMut<Marks>| {
        marks.0 += changed.iter().count();
    };
    register(&mut app).init_resource::<Marks>().add_systems(Update, count);
    let [_idle, busy] = [0, 0].map(|value| app.spawn(make(value)));
    app.run_to(5);
    app.entity(busy).insert(make(1));
    app.run_to(10);
    app.insert_resource(Marks(0)).rewinder().set_speed(0.25);
    app.rewinder().hold(true);
    app.frames(50);
    app.resume();
    app.world().resource::<Marks>().0
}

#[test]
fn restoring_marks_only_what_changed() {
    #[derive(Component, Rewind)]
    struct Mixed(Vec<u8>, #[rewind(clone, delta)] String);

    assert_eq!(marks(|app| app, |value| Health(value.into())), 1);
    assert_eq!(marks(App::register_rewind_cloned::<Sprite>, |it| Sprite(it.to_string())), 1);
    assert_eq!(marks(App::register_rewind::<Mixed>, |it| Mixed(vec![it], "same".into())), 1);
    assert_eq!(marks(|app| app, |it| Transform::from_xyz(it.into(), f32::MAX, 0.0)), 4);
}

#[test]
fn cancel_is_exact_for_a_quantized_list() {
    #[derive(Component, Rewind)]
    struct Path(#[rewind(quantize = 1.0)] Vec<f32>);

    let mut app = app();
    let path = app.register_rewind::<Path>().spawn(Path(Vec::new()));
    app.run_to(2);
    app.entity(path).insert(Path(vec![1.25]));
    app.run_to(6);
    app.seek(1);
    app.seek(4);
    assert_eq!(app.get::<Path>(path).unwrap().0, [1.0]);
    app.cancel();
    assert_eq!(app.get::<Path>(path).unwrap().0, [1.25]);
}

#[test]
fn idle_components_are_not_read_again() {
    #[derive(Component)]
    struct Costly;
    static CLONES: AtomicUsize = AtomicUsize::new(0);
    impl Clone for Costly {
        fn clone(&self) -> Self {
            CLONES.fetch_add(1, Ordering::Relaxed);
            Self
        }
    }

    let mut app = app();
    app.register_rewind_cloned::<Costly>().spawn(Costly);
    app.run_to(1);
    let at_first = CLONES.load(Ordering::Relaxed);
    app.run_to(200);
    assert!(at_first > 0);
    assert_eq!(CLONES.load(Ordering::Relaxed), at_first);
}

#[test]
fn an_entity_that_the_game_disabled_is_recorded_and_stays_disabled() {
    for despawn in [PLAIN, OURS] {
        let mut app = app();
        let sleeper = app.spawn((Health(1), Disabled));
        app.run_to(2);
        app.entity(sleeper).insert(Health(2));
        app.run_to(4);
        despawn(app.world_mut(), sleeper);
        app.run_to(6);
        app.seek(1);
        let sleeper = app.only::<Disabled>();
        assert_eq!(app.get(sleeper), Some(&Health(1)));
    }
}
