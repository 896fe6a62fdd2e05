//! One entity's clip, played by another.

use super::*;

pub fn clip(app: &App, entity: Entity, from: u32, to: u32) -> EntityClip {
    Rewinder::clip(app.world(), entity, at(from.into())..=at(to.into())).unwrap()
}

pub fn haunt(app: &mut App, clip: EntityClip, others: impl Bundle) -> Entity {
    app.world_mut().spawn((Ghost::new(clip), Transform::default(), others)).id()
}

/// Where an entity is in each of the next frames.
pub fn path(app: &mut App, entity: Entity, frames: usize) -> Vec<f32> {
    let next = |_| {
        app.update();
        app.get::<GlobalTransform>(entity).unwrap().translation().x
    };
    (0..frames).map(next).collect()
}

#[test]
fn a_ghost_plays_while_the_game_goes_on_and_outlasts_the_past() {
    let (mut app, body) = walker(RewindPlugin::default().interval(2), 20);
    let clip = clip(&app, body, 4, 8);
    assert_eq!((clip.oldest(), clip.newest()), (at(4.0), at(8.0)));
    app.rewinder().clear();
    let ghost = haunt(&mut app, clip, ());
    assert_eq!(path(&mut app, ghost, 4), [4.0, 5.0, 6.0, 7.0]);
    assert!(!app.get::<Ghost>(ghost).unwrap().is_finished());
    assert_eq!(path(&mut app, ghost, 2), [8.0, 8.0]);
    assert!(app.get::<Ghost>(ghost).unwrap().is_finished());
    assert_eq!(x(&app, body), 26.0);

    let mut entity = app.entity(ghost);
    let mut controls = entity.get_mut::<Ghost>().unwrap();
    controls.seek(at(5.0));
    controls.set_speed(0.5);
    assert_eq!(path(&mut app, ghost, 3), [5.0, 5.5, 6.0]);
}

#[test]
fn a_ghost_goes_back_with_the_game() {
    let (mut app, body) = walker(RewindPlugin::default(), 20);
    let clip = clip(&app, body, 0, 5);
    let ghost = haunt(&mut app, clip, ());
    app.run_to(30);
    app.seek(23);
    assert_eq!(x(&app, ghost), 2.0);
    app.seek(10);
    assert_eq!(x(&app, ghost), 0.0);
    app.seek(22);
    app.resume();
    assert_eq!(path(&mut app, ghost, 2), [2.0, 3.0]);
}

#[test]
fn a_kill_cam_reaches_a_death_between_samples() {
    fn die(
        world: &World,
        bodies: Query<(Entity, &Transform), With<Rewindable>>,
        mut commands: Commands,
    ) {
        for (entity, _) in bodies.iter().filter(|(_, body)| body.translation.x == 11.0) {
            let since = world.resource::<Rewinder>().newest() - Span::ticks(2);
            let clip = Rewinder::clip(world, entity, since..).unwrap();
            commands.spawn((Ghost::new(clip), Transform::default()));
            commands.entity(entity).despawn();
        }
    }

    let plugin = RewindPlugin::default().interval(4);
    for (plugin, in_update) in [(plugin, false), (plugin, true), (plugin.every_frame(), true)] {
        let (mut app, _) = walker(plugin, 6);
        // The clocks have to be right after a resume, too.
        app.seek(5);
        app.resume();
        if in_update {
            app.add_systems(Update, die);
        } else {
            app.add_systems(FixedUpdate, die.after(walk));
        }
        app.run_to(11);
        let ghost = app.only::<Ghost>();
        assert_eq!(x(&app, ghost), 8.0);
        assert_eq!(path(&mut app, ghost, 4), [9.0, 10.0, 11.0, 11.0]);
    }
}

#[test]
fn a_despawned_entity_is_clipped_under_any_id_that_it_had() {
    for despawn in [PLAIN, OURS] {
        let (mut app, first) = walker(RewindPlugin::default(), 5);
        despawn(app.world_mut(), first);
        app.run_to(7);
        app.seek(4);
        app.resume();
        let second = app.only::<Rewindable>();
        app.run_to(9);
        despawn(app.world_mut(), second);
        app.run_to(12);
        for id in [first, second] {
            let clip = Rewinder::clip(app.world(), id, ..).unwrap();
            assert_eq!((clip.oldest(), clip.newest()), (at(0.0), at(9.0)));
            assert!(Rewinder::clip(app.world(), id, at(10.0)..).is_none());
        }
        let unmarked = app.world_mut().spawn(Transform::default()).id();
        assert!(Rewinder::clip(app.world(), unmarked, ..).is_none());
    }
}

#[derive(Component, Rewind, Debug, PartialEq)]
pub struct Aim(pub Entity, pub Entity);

#[test]
fn a_ghost_is_given_only_the_components_that_it_has() {
    let mut app = app();
    app.register_rewind::<Aim>().register_rewind_cloned::<Sprite>();
    app.register_rewind_with::<QuantizedTransform<2>>();
    let parent = app.spawn(Transform::default());
    let hero = app.spawn((Transform::from_xyz(0.4, 0.0, 0.0), Health(3), sprite("hero")));
    app.entity(hero).insert((Aim(hero, parent), ChildOf(parent)));
    app.run_to(5);
    let clip = clip(&app, hero, 1, 3);
    let other_parent = app.spawn(Transform::default());
    let bare = haunt(&mut app, clip.clone(), ChildOf(other_parent));
    let nobody = Entity::PLACEHOLDER;
    let full = (Health(0), sprite("ghost"), Aim(nobody, nobody));
    let full = haunt(&mut app, clip.without::<Health>(), full);
    app.update();
    assert_eq!((x(&app, bare), app.get::<Health>(bare)), (0.5, None));
    assert_eq!(app.get(bare), Some(&ChildOf(other_parent)));
    assert_eq!((app.get(full), app.get(full)), (Some(&Health(0)), Some(&sprite("hero"))));
    assert_eq!(app.get(full), Some(&Aim(full, parent)));
}
