//! How a plain `despawn` saves components of every kind. Run these under valgrind after a change.

use super::*;
use bevy_ecs::component::{ComponentCloneBehavior, ComponentId, Mutable, StorageType};
use bevy_ecs::entity::{ComponentCloneCtx, SourceComponent};
use bevy_ecs::{reflect::ReflectFromWorld, world::DeferredWorld};
use bevy_reflect::Reflect;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex};

#[test]
fn every_kind_of_cloneable_component_comes_back() {
    #[derive(Component, Reflect, Debug, PartialEq)]
    struct Reflected(Vec<u8>);
    #[derive(Component, Clone, Debug, PartialEq)]
    #[component(immutable, storage = "SparseSet")]
    #[repr(align(256))]
    struct Odd(Box<u8>);

    let mut app = app();
    let entity = app.register_type::<Reflected>().spawn((Reflected(vec![1]), Odd(Box::new(2))));
    app.run_to(1);
    PLAIN(app.world_mut(), entity);
    app.run_to(2);
    app.seek(0);
    let entity = app.only::<Odd>();
    assert_eq!(app.get(entity), Some(&Reflected(vec![1])));
    assert_eq!(app.get(entity), Some(&Odd(Box::new(2))));
}

#[test]
fn a_clone_that_panics_or_writes_leaves_its_original_whole() {
    /// Cloning it takes the original's asset, and may then panic.
    #[derive(Component)]
    struct Fickle(Mutex<Arc<()>>, bool);
    impl Clone for Fickle {
        fn clone(&self) -> Self {
            let asset = std::mem::take(&mut *self.0.lock().unwrap());
            assert!(!self.1, "refused");
            Self(Mutex::new(asset), false)
        }
    }

    for panics in [false, true] {
        let (mut app, asset) = (app(), Arc::new(()));
        let entity = app.spawn(Fickle(Mutex::new(asset.clone()), panics));
        app.run_to(1);
        let result = catch_unwind(AssertUnwindSafe(|| PLAIN(app.world_mut(), entity)));
        assert_eq!(result.is_err(), panics);
        assert_eq!(Arc::strong_count(&asset), if panics { 1 } else { 2 });
        drop(app);
        assert_eq!(Arc::strong_count(&asset), 1);
    }
}

type Meddling = fn(&mut World, Entity, ComponentId);

/// Its clone function also queues this closure, with the source and the type's id.
#[derive(Clone)]
struct Meddler(Arc<()>, Meddling);

impl Component for Meddler {
    const STORAGE_TYPE: StorageType = StorageType::Table;
    type Mutability = Mutable;

    fn clone_behavior() -> ComponentCloneBehavior {
        ComponentCloneBehavior::Custom(|source: &SourceComponent, clone: &mut ComponentCloneCtx| {
            let original = source.read::<Self>().unwrap();
            let (meddle, entity, id) = (original.1, clone.source(), clone.component_id());
            clone.write_target_component(original.clone());
            clone.queue_deferred(move |world, _| meddle(world, entity, id));
        })
    }
}

#[test]
fn nothing_that_a_clone_queues_can_drop_the_original() {
    let meddlings: [Meddling; 4] = [
        |world, source, id| _ = world.entity_mut(source).remove_by_id(id),
        |world, source, _| _ = world.try_despawn(source),
        |world, _, _| *world = World::new(),
        |world, _, id| {
            let hooks = world.register_component_hooks_by_id(id).unwrap();
            hooks.try_on_add(|mut world: DeferredWorld, it| {
                world.commands().entity(it.entity).despawn()
            });
        },
    ];
    for meddle in meddlings {
        let asset = Arc::new(());
        let mut app = app();
        let entities = [(); 2].map(|()| app.spawn(Meddler(asset.clone(), meddle)));
        app.run_to(1);
        entities.into_iter().for_each(|entity| PLAIN(app.world_mut(), entity));
        assert_eq!(Arc::strong_count(&asset), 3);
        app.seek(0);
        for entity in app.all::<Rewindable>() {
            assert!(Arc::ptr_eq(&app.get::<Meddler>(entity).unwrap().0, &asset));
        }
        assert_eq!(Arc::strong_count(&asset), 3);
        drop(app);
        assert_eq!(Arc::strong_count(&asset), 1);
    }
}

#[derive(Resource)]
struct Palette(u8);

#[test]
fn a_clone_that_needs_the_games_world_is_named_once() {
    #[derive(Component, Clone)]
    #[component(clone_behavior = Custom(look_up))]
    struct Tinted(#[allow(dead_code)] u8);
    fn look_up(_: &SourceComponent, clone: &mut ComponentCloneCtx) {
        clone.queue_deferred(|world, _| _ = world.resource::<Palette>());
    }

    let mut app = app();
    app.insert_resource(Palette(7));
    let entities = [(); 2].map(|()| app.spawn((Tinted(1), sprite("orc"))));
    app.run_to(1);
    entities.into_iter().for_each(|entity| PLAIN(app.world_mut(), entity));
    app.seek(0);
    assert_eq!(app.all::<Sprite>().len(), 2);
    assert_warned_once(&["Tinted", "despawn_rewindable"]);
}

#[test]
fn a_reflected_type_is_made_from_the_games_world() {
    struct Color(Box<u8>);
    #[derive(Component, Reflect)]
    #[reflect(Component, FromWorld, from_reflect = false)]
    struct Brush {
        width: u8,
        #[entities]
        owner: Entity,
        #[reflect(ignore)]
        color: Color,
    }
    impl FromWorld for Brush {
        fn from_world(world: &mut World) -> Self {
            let color = Color(Box::new(world.resource::<Palette>().0));
            Self { width: 0, owner: Entity::PLACEHOLDER, color }
        }
    }

    let mut app = app();
    let owner = app.register_type::<Brush>().insert_resource(Palette(7)).spawn(());
    app.entity(owner).insert(Brush { width: 3, owner, color: Color(Box::new(1)) });
    app.run_to(1);
    PLAIN(app.world_mut(), owner);
    app.seek(0);
    let owner = app.only::<Brush>();
    let brush = app.get::<Brush>(owner).unwrap();
    assert_eq!((brush.width, brush.owner, *brush.color.0), (3, owner, 7));
    assert_eq!(crate::warnings::take(), [""; 0]);
}

#[test]
fn a_type_that_is_never_saved_is_left_out_in_silence() {
    #[derive(Component, Clone)]
    struct Slot(#[allow(dead_code)] u32);
    #[derive(Component)]
    struct Lease(#[allow(dead_code)] u32);

    let mut app = app();
    app.never_save_on_despawn::<Slot>().never_save_on_despawn::<Lease>();
    let body = app.never_save_on_despawn::<Health>().spawn((Slot(1), Lease(2), Health(3)));
    app.entity(body).with_child((Slot(4), sprite("part")));
    app.run_to(1);
    PLAIN(app.world_mut(), body);
    app.seek(0);
    assert_eq!((app.all::<Slot>(), app.all::<Lease>()), (vec![], vec![]));
    assert_eq!((app.all::<Health>().len(), app.all::<Sprite>().len()), (1, 1));
    assert_eq!(crate::warnings::take(), [""; 0]);
}
