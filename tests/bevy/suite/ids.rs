//! `Entity` fields that point at a revived entity.

use super::*;
use bevy_ecs::entity::MapEntities;
use std::collections::BTreeMap;

#[derive(Component, Rewind)]
struct Bag {
    first: Entity,
    maybe: Option<Entity>,
    slots: Vec<Slot>,
}

#[derive(Rewind)]
struct Slot {
    #[rewind(key)]
    item: Entity,
    #[rewind(skip)]
    note: u8,
}

#[derive(Resource, Rewind)]
struct Target(Entity);

#[derive(Component, Clone)]
struct Marked(#[entities] Vec<Entity>);

#[test]
fn the_keys_of_a_map_follow_if_bevy_knows_them() {
    #[derive(Resource, Rewind, MapEntities)]
    struct Threats(#[entities] BTreeMap<Entity, Entity>);

    let mut app = app();
    let orc = app.register_rewind::<Threats>().spawn(sprite("orc"));
    app.insert_resource(Threats([(orc, orc)].into())).run_to(1);
    PLAIN(app.world_mut(), orc);
    app.run_to(3);
    app.seek(1);
    let orc = app.only::<Sprite>();
    assert_eq!(app.world().resource::<Threats>().0, [(orc, orc)].into());
}

#[test]
fn every_id_finds_the_key_through_several_revivals() {
    let mut app = app();
    app.register_rewind::<Bag>().register_rewind::<Target>().register_rewind_cloned::<Marked>();
    let mut key = app.spawn(sprite("key"));
    let bag = Bag { first: key, maybe: Some(key), slots: vec![Slot { item: key, note: 0 }] };
    let bag = app.insert_resource(Target(key)).spawn((bag, Marked(vec![key])));
    app.run_to(2);
    for round in 1..=3 {
        // Each round leaves samples that hold another of the key's ids.
        app.frames(2);
        PLAIN(app.world_mut(), key);
        app.frames(2);
        for tick in (0..=2 * round + 1).rev() {
            app.seek(tick);
            let (revived, Bag { first, maybe, slots }) =
                (app.only::<Sprite>(), app.get(bag).unwrap());
            let (target, marked) =
                (app.world().resource::<Target>(), app.get::<Marked>(bag).unwrap());
            assert_eq!(
                [*first, maybe.unwrap(), slots[0].item, target.0, marked.0[0]],
                [revived; 5]
            );
            assert_ne!(revived, key);
        }
        app.seek(2 * round + 1);
        app.resume();
        app.frames(1);
        key = app.only::<Sprite>();
    }

    app.entity(bag).get_mut::<Bag>().unwrap().slots[0].note = 7;
    app.seek(0);
    assert_eq!(app.get::<Bag>(bag).unwrap().slots[0].note, 7);
}

#[test]
fn cancel_gives_back_the_dead_id() {
    let mut app = app();
    let key = app.spawn(sprite("key"));
    app.register_rewind::<Target>().insert_resource(Target(key)).run_to(1);
    PLAIN(app.world_mut(), key);
    app.run_to(3);
    app.seek(1);
    app.cancel();
    assert_eq!(app.world().resource::<Target>().0, key);
}

#[test]
fn saved_components_point_at_revived_relatives() {
    let mut app = app();
    let ship = app.spawn(sprite("ship"));
    let gun = app.world_mut().spawn((sprite("gun"), ChildOf(ship))).id();
    app.entity(ship).insert(Marked(vec![gun, ship]));
    app.run_to(1);
    PLAIN(app.world_mut(), ship);
    app.run_to(3);
    app.seek(1);
    let [gun, ship] = ["gun", "ship"].map(|name| app.named(name).unwrap());
    assert_eq!(app.get::<Marked>(ship).unwrap().0, [gun, ship]);
}

#[test]
fn a_registered_relationship_is_linked_again() {
    #[derive(Component, Clone)]
    #[relationship(relationship_target = Hunters)]
    struct Hunts(Entity);
    #[derive(Component)]
    #[relationship_target(relationship = Hunts)]
    struct Hunters(Vec<Entity>);

    let mut app = app();
    let deer = app.register_rewind_cloned::<Hunts>().spawn(sprite("deer"));
    let wolf = app.spawn(Hunts(deer));
    app.run_to(1);
    PLAIN(app.world_mut(), deer);
    app.run_to(3);
    app.seek(1);
    let deer = app.only::<Sprite>();
    assert_eq!(app.get::<Hunts>(wolf).unwrap().0, deer);
    assert_eq!(app.get::<Hunters>(deer).unwrap().0, [wolf]);
    assert_eq!(crate::warnings::take(), [""; 0]);
}
