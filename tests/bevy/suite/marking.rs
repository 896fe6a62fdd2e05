//! Entities that lack `Rewindable` for a part of their lives, and the order of marked ones.

use super::*;

#[test]
fn an_entity_lives_through_a_time_without_the_marker() {
    let (mut app, body) = walker(RewindPlugin::default(), 3);
    app.entity(body).insert(Health(1)).remove::<Rewindable>();
    app.run_to(6);
    app.entity(body).insert(Rewindable);
    app.run_to(9);
    app.seek(5);
    assert_eq!((app.all::<Transform>(), app.get(body)), (vec![body], Some(&Health(1))));
    app.seek(2);
    assert_eq!((x(&app, body), app.get::<Health>(body)), (2.0, None));
    app.seek(7);
    app.seek(5);
    app.resume();
    app.run_to(8);
    assert_eq!((x(&app, body), app.get(body)), (10.0, Some(&Health(1))));
    app.seek(6);
    assert_eq!(x(&app, body), 8.0);
}

#[test]
fn an_entity_that_is_marked_late_exists_from_its_spawn() {
    let mut app = app();
    app.run_to(3);
    let late = app.world_mut().spawn(Health(1)).id();
    app.run_to(6);
    app.entity(late).insert(Rewindable);
    app.run_to(9);
    for (tick, expected) in [(4, vec![late]), (3, vec![]), (5, vec![late])] {
        app.seek(tick);
        assert_eq!(app.all::<Health>(), expected);
    }
    app.resume();
    app.run_to(7);
    assert_eq!(app.all::<Health>(), [late]);
}

#[test]
fn what_only_the_record_could_bring_back_is_named() {
    let mut app = app();
    let late = app.world_mut().spawn((Health(1), sprite("orc"))).id();
    app.run_to(3);
    app.entity(late).insert(Rewindable);
    app.run_to(6);
    PLAIN(app.world_mut(), late);
    app.seek(1);
    assert_eq!(app.sprites(), ["orc"]);
    assert_warned_once(&["Health", "despawn_rewindable"]);
}

#[test]
fn what_is_spawned_during_a_playback_joins_time_after_it() {
    let mut app = app();
    app.run_to(6);
    app.seek(4);
    let marker = app.spawn(Health(1));
    app.seek(2);
    app.resume();
    app.run_to(4);
    assert_eq!(app.all::<Health>(), [marker]);
    app.seek(2);
    assert_eq!(app.all::<Health>(), []);
}

#[test]
fn spawn_order_outlasts_rewinds_that_shuffle_a_query() {
    fn by_query(app: &mut App) -> String {
        app.all::<Sprite>().iter().map(|&it| app.get::<Sprite>(it).unwrap().0.clone()).collect()
    }
    let by_order = |sprites: Query<(&Sprite, &SpawnOrder)>| -> String {
        sprites.iter().sort::<&SpawnOrder>().map(|(sprite, _)| sprite.0.as_str()).collect()
    };
    let mut app = app();
    let [a, b, c, _] = ["a", "b", "c", "d"].map(|name| app.spawn(sprite(name)));
    app.run_to(1);
    PLAIN(app.world_mut(), a);
    OURS(app.world_mut(), b);
    app.run_to(3);
    app.seek(1);
    app.resume();
    let copy = app.entity(c).clone_and_spawn();
    app.entity(copy).insert(sprite("e"));
    assert_ne!(by_query(&mut app), "abcde");
    assert_eq!(app.world_mut().run_system_cached(by_order).unwrap(), "abcde");
}
