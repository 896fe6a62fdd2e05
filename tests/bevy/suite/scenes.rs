//! Scenes. The stand-in has the names of Bevy's types, and spawns by the same rules.

use super::*;
use bevy_ecs::{lifecycle::HookContext, world::DeferredWorld};

#[derive(Component, Clone)]
struct WorldAssetRoot(&'static str);

/// The model, once it has loaded.
#[derive(Component)]
struct WorldInstance(Option<Entity>);

#[derive(Resource)]
struct Loaded;

fn request(
    roots: Query<(Entity, Option<&WorldInstance>), Changed<WorldAssetRoot>>,
    mut commands: Commands,
) {
    for (root, instance) in roots {
        if let Some(&WorldInstance(Some(old))) = instance {
            commands.entity(old).despawn();
        }
        commands.entity(root).insert(WorldInstance(None));
    }
}

fn instantiate(
    roots: Query<(Entity, &WorldAssetRoot, &mut WorldInstance)>,
    mut commands: Commands,
) {
    for (entity, root, mut instance) in roots {
        instance.0.get_or_insert_with(|| commands.spawn((sprite(root.0), ChildOf(entity))).id());
    }
}

/// A ship with a scene, and a child that the game gave it.
fn fleet() -> App {
    let mut app = app();
    app.add_systems(SpawnScene, (request, instantiate.run_if(resource_exists::<Loaded>)).chain());
    app.spawn((WorldAssetRoot("model"), children![sprite("flag")]));
    app
}

fn die_and_undo(app: &mut App, despawn: Despawn) {
    app.frames(2);
    let ship = app.only::<WorldAssetRoot>();
    let alive = app.rewinder().newest();
    despawn(app.world_mut(), ship);
    app.frames(2);
    app.rewinder().seek(alive);
    app.frames(2);
    app.resume();
    app.frames(2);
}

#[test]
fn a_scene_is_there_once_after_each_undone_despawn() {
    for despawn in [PLAIN, OURS] {
        let mut app = fleet();
        app.insert_resource(Loaded).frames(2);
        let model = app.named("model").unwrap();
        app.entity(model).insert(sprite("painted model"));
        for _ in 0..3 {
            die_and_undo(&mut app, despawn);
            assert_eq!(app.sprites(), ["flag", "painted model"]);
        }
        let ship = app.only::<WorldAssetRoot>();
        app.entity(ship).insert(WorldAssetRoot("wreck"));
        app.frames(2);
        assert_eq!(app.sprites(), ["flag", "wreck"]);
        assert_eq!(crate::warnings::take(), [""; 0]);
    }
}

#[test]
fn a_scene_that_was_still_loading_is_spawned_when_it_has() {
    let mut app = fleet();
    die_and_undo(&mut app, PLAIN);
    app.insert_resource(Loaded).frames(2);
    assert_eq!(app.sprites(), ["flag", "model"]);
}

#[test]
fn a_scene_that_loads_under_a_hidden_root_is_hidden_with_it() {
    #[derive(Resource)]
    struct Root(Entity);

    let load = |mut commands: Commands, root: Res<Root>| {
        commands.spawn((sprite("model"), ChildOf(root.0), children![sprite("wheel")]));
    };
    let mut app = app();
    app.add_systems(SpawnScene, load.run_if(resource_added::<Root>)).run_to(2);
    let root = app.spawn(WorldAssetRoot("model"));
    app.run_to(4);
    app.seek(1);
    app.insert_resource(Root(root)).frames(1);
    assert_eq!(app.sprites(), [""; 0]);
    app.cancel();
    assert_eq!(app.sprites(), ["model", "wheel"]);
    app.seek(1);
    app.resume();
    assert_eq!(held::<Sprite>(&mut app), 0);
}

#[test]
fn children_that_the_game_doubles_are_named_once() {
    #[derive(Component, Clone)]
    #[component(on_add = add_bar)]
    struct Boss;
    fn add_bar(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
        world.commands().spawn((sprite("health bar"), ChildOf(entity)));
    }

    let mut app = app();
    app.spawn((WorldAssetRoot("boss"), Boss));
    (0..2).for_each(|_| die_and_undo(&mut app, PLAIN));
    assert_warned_once(&["Children", "`Rewinder::is_live`"]);
}
