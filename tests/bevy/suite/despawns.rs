//! Spawns and both kinds of despawn.

use super::*;
use std::sync::Arc;

#[derive(Component)]
struct Enemy;

#[derive(Component, Debug, PartialEq)]
struct Socket(String);

#[test]
fn a_despawned_entity_is_back_with_its_values_and_its_sprite() {
    for despawn in [PLAIN, OURS] {
        let (mut app, body) = walker(RewindPlugin::default(), 0);
        app.entity(body).insert((Enemy, sprite("orc"), Health(3)));
        app.run_to(1);
        despawn(app.world_mut(), body);
        app.run_to(3);
        for _ in 0..2 {
            assert_eq!(app.all::<Enemy>(), []);
            app.seek(1);
            let orc = app.only::<Enemy>();
            assert_eq!((x(&app, orc), app.get(orc)), (1.0, Some(&Health(3))));
            assert_eq!(app.named("orc"), Some(orc));
            app.seek(2);
        }
        assert_eq!(crate::warnings::take(), [""; 0]);
    }
}

#[test]
fn our_despawn_keeps_the_id_and_every_component() {
    let mut app = app();
    let entity = app.spawn(Socket("open".into()));
    app.run_to(1);
    app.entity(entity).despawn_rewindable();
    app.entity(entity).despawn_rewindable();
    app.run_to(3);
    app.seek(1);
    assert_eq!(app.only::<Socket>(), entity);
    assert_eq!(app.get(entity), Some(&Socket("open".into())));
}

#[test]
fn what_cannot_come_back_is_named_once() {
    let mut app = app();
    for tick in 0..3 {
        let entity = app.spawn((Socket("open".into()), Health(1)));
        app.run_to(tick);
        PLAIN(app.world_mut(), entity);
    }
    app.seek(1);
    assert_eq!((app.all::<Health>().len(), app.all::<Socket>().len()), (1, 0));
    let warnings = crate::warnings::take();
    assert!(matches!(&warnings[..], [one] if one.contains("despawns::Socket")), "{warnings:?}");
}

#[test]
fn a_spawn_is_undone_and_redone_under_its_id() {
    let mut app = app();
    app.run_to(999);
    let bullet = app.spawn(Socket("open".into()));
    app.run_to(1002);
    app.seek(999.9);
    assert_eq!(app.all::<Socket>(), []);
    app.seek(1000);
    assert_eq!(app.all::<Socket>(), [bullet]);
    app.seek(990);
    app.resume();
    assert!(app.world().get_entity(bullet).is_err());
}

#[test]
fn a_reused_index_is_never_blended_with_its_last_owner() {
    let mut app = app_with(RewindPlugin::default().interval(4));
    let old = app.spawn(Transform::from_xyz(100.0, 0.0, 0.0));
    app.run_to(1);
    let reused = app.entity(old).despawn_no_free();
    app.world_mut().spawn_at(reused, (Rewindable, Transform::default())).unwrap();
    assert_eq!(reused.index(), old.index());
    app.run_to(8);
    for (tick, expected) in [(2.0, 100.0), (3.9, 100.0), (4.0, 0.0)] {
        app.seek(tick);
        let body = app.only::<Transform>();
        assert_eq!(x(&app, body), expected);
    }
}

#[test]
fn the_same_inputs_give_the_same_world_again() {
    #[derive(Resource, Rewind, Default)]
    struct NextId(u32);

    let fire = |time: Res<Time>, mut next: ResMut<NextId>, mut commands: Commands| {
        if time.elapsed() >= TICK * 5 {
            commands.spawn((Rewindable, Health(next.0), Transform::default()));
            next.0 += 1;
        }
    };
    let look = |app: &mut App| {
        let bullets = app.all::<Health>().into_iter();
        let mut bullets: Vec<_> =
            bullets.map(|it| (app.get::<Health>(it).unwrap().0, x(app, it))).collect();
        bullets.sort_by_key(|&(id, _)| id);
        bullets
    };
    let mut app = app();
    app.init_resource::<NextId>().register_rewind::<NextId>();
    app.add_systems(FixedUpdate, (walk, fire).chain()).run_to(7);
    assert_eq!(look(&mut app), [(0, 2.0), (1, 1.0), (2, 0.0)]);
    app.seek(3);
    app.resume();
    app.run_to(7);
    assert_eq!(look(&mut app), [(0, 2.0), (1, 1.0), (2, 0.0)]);
}

#[derive(Component, Clone)]
struct Handle(#[allow(dead_code)] Arc<()>);

#[test]
fn what_leaves_the_window_is_dropped_exactly_once() {
    for despawn in [PLAIN, OURS] {
        let (mut app, asset) = (app_with(RewindPlugin::default().length(TICK * 4)), Arc::new(()));
        let parent = app.spawn((Handle(asset.clone()), children![Handle(asset.clone())]));
        app.run_to(1);
        despawn(app.world_mut(), parent);
        app.run_to(2);
        app.seek(1);
        app.resume();
        assert_eq!(Arc::strong_count(&asset), 3);

        let parent = app.only::<Rewindable>();
        despawn(app.world_mut(), parent);
        app.run_to(5);
        assert_eq!(Arc::strong_count(&asset), 3);
        app.run_to(6);
        assert_eq!((Arc::strong_count(&asset), held::<Handle>(&mut app)), (1, 0));
    }
}

#[test]
fn what_no_rewind_can_reach_is_despawned_at_once() {
    let mut app = app();
    app.run_to(1);
    let unmarked = app.world_mut().spawn(Enemy).id();
    let (exempt, unseen) = (app.spawn((Enemy, RewindExempt)), app.spawn(Enemy));
    [unmarked, exempt, unseen].into_iter().for_each(|it| OURS(app.world_mut(), it));
    app.run_to(2);
    assert_eq!(held::<Enemy>(&mut app), 0);
}

#[test]
fn an_exempt_entity_is_not_brought_back() {
    let mut app = app();
    let ghost = app.spawn((Health(1), RewindExempt));
    app.run_to(1);
    PLAIN(app.world_mut(), ghost);
    app.run_to(3);
    app.seek(0);
    assert_eq!(held::<Health>(&mut app), 0);
}

#[test]
fn a_despawn_of_a_hidden_entity_or_during_playback_loses_nothing() {
    let mut app = app();
    let [hidden, shown] = ["hidden", "shown"].map(|name| app.spawn((sprite(name), Health(1))));
    app.run_to(1);
    OURS(app.world_mut(), hidden);
    app.run_to(4);
    app.seek(3);
    PLAIN(app.world_mut(), hidden);
    PLAIN(app.world_mut(), shown);
    app.seek(1);
    assert_eq!(app.all::<Health>().len(), 2);
    app.cancel();
    assert_eq!(Some(app.only::<Health>()), app.named("shown"));
}

#[test]
fn what_an_observer_despawns_during_a_move_still_comes_back() {
    #[derive(Component)]
    struct Twin(Entity);

    let mut app = app();
    app.add_observer(|it: OnRemove<ChildOf>, twins: Query<&Twin>, mut commands: Commands| {
        if let Ok(twin) = twins.get(it.entity) {
            commands.entity(twin.0).try_despawn();
        }
    });
    let parent = app.spawn(());
    app.run_to(2);
    let elder = app.spawn(sprite("elder"));
    app.spawn((sprite("younger"), Twin(elder), ChildOf(parent)));
    app.run_to(4);
    app.seek(1);
    assert_eq!(app.sprites(), [""; 0]);
    app.cancel();
    assert_eq!(app.sprites(), ["elder", "younger"]);
}
