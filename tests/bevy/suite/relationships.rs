//! Relationships other than `ChildOf`. None is registered, and none is `Clone` unless it says so.

use super::*;

#[derive(Component)]
#[relationship(relationship_target = Cargo)]
struct Aboard(Entity);

#[derive(Component)]
#[relationship_target(relationship = Aboard, linked_spawn)]
struct Cargo(Vec<Entity>);

#[derive(Component, Clone)]
#[relationship(relationship_target = Fans)]
struct Likes {
    #[relationship]
    whom: Entity,
    why: String,
}

#[derive(Component)]
#[relationship_target(relationship = Likes)]
struct Fans(Vec<Entity>);

fn likes(whom: Entity) -> Likes {
    Likes { whom, why: "the hat".into() }
}

/// The names in a list, hidden or not.
fn listed<T: RelationshipTarget>(app: &mut App, target: &str) -> Vec<String> {
    let target = app.named(target).unwrap();
    let sources = app.get::<T>(target).into_iter().flat_map(T::iter);
    sources.map(|source| app.get::<Sprite>(source).unwrap().0.clone()).collect()
}

#[test]
fn linked_cargo_goes_and_returns_with_its_ship() {
    for despawn in [PLAIN, OURS] {
        let mut app = app();
        let ship = app.spawn(sprite("ship"));
        let chest = app.world_mut().spawn((sprite("chest"), Aboard(ship))).id();
        app.spawn((sprite("parrot"), Aboard(ship)));
        // It hangs from the family twice.
        app.world_mut().spawn((sprite("gold"), Aboard(ship), ChildOf(chest)));
        app.run_to(1);
        despawn(app.world_mut(), ship);
        app.run_to(3);
        for _ in 0..2 {
            assert_eq!(app.sprites(), [""; 0]);
            app.seek(1);
            assert_eq!(app.sprites(), ["chest", "gold", "parrot", "ship"]);
            assert_eq!(listed::<Cargo>(&mut app, "ship"), ["chest", "parrot", "gold"]);
            assert_eq!(listed::<Children>(&mut app, "chest"), ["gold"]);
            app.cancel();
        }
        app.frames(650);
        assert_eq!((held::<Sprite>(&mut app), crate::warnings::take()), (0, vec![]));
    }
}

#[test]
fn a_list_is_as_it_was() {
    for (despawn, is_registered) in [(PLAIN, false), (OURS, false), (PLAIN, true), (OURS, true)] {
        let mut app = app();
        if is_registered {
            app.register_rewind_cloned::<Likes>();
        }
        let star = app.world_mut().spawn(sprite("star")).id();
        let [_, b, _] = ["a", "b", "c"].map(|name| app.spawn((sprite(name), likes(star))));
        app.run_to(1);
        app.spawn((sprite("d"), likes(star)));
        app.run_to(2);
        despawn(app.world_mut(), b);
        app.run_to(4);
        for (tick, fans) in [(1, "abc"), (4, "acd"), (2, "abcd"), (1, "abc"), (3, "acd")] {
            app.seek(tick);
            assert_eq!(listed::<Fans>(&mut app, "star").concat(), fans, "tick {tick}");
        }
    }
}

#[test]
fn a_bystanders_link_leaves_and_returns_with_its_target() {
    for despawn in [PLAIN, OURS] {
        let mut app = app();
        let star = app.spawn(sprite("star"));
        let fan = app.world_mut().spawn((sprite("fan"), likes(star))).id();
        app.run_to(1);
        despawn(app.world_mut(), star);
        app.run_to(3);
        for _ in 0..2 {
            assert!(app.get::<Likes>(fan).is_none());
            app.seek(1);
            assert_eq!(listed::<Fans>(&mut app, "star"), ["fan"]);
            assert_eq!(app.get::<Likes>(fan).unwrap().why, "the hat");
            app.cancel();
        }
    }
}

#[test]
fn a_link_waits_for_its_other_end() {
    for despawn in [PLAIN, OURS] {
        let mut app = app();
        let fan = app.spawn(sprite("fan"));
        app.run_to(2);
        let star = app.spawn(sprite("star"));
        app.entity(fan).insert(likes(star));
        app.run_to(4);
        [fan, star].into_iter().for_each(|entity| despawn(app.world_mut(), entity));
        app.run_to(6);
        app.seek(1);
        assert_eq!(app.all::<Likes>(), []);
        app.cancel();
        app.seek(1);
        app.seek(3);
        assert_eq!(listed::<Fans>(&mut app, "star"), ["fan"]);
    }
}

#[test]
fn a_relationship_that_cannot_be_saved_is_named_once() {
    #[derive(Component)]
    #[relationship(relationship_target = Debtors)]
    struct Owes(#[relationship] Entity, #[allow(dead_code)] String);
    #[derive(Component)]
    #[relationship_target(relationship = Owes)]
    struct Debtors(Vec<Entity>);

    for despawn in [PLAIN, OURS] {
        let mut app = app();
        let bank = app.spawn(());
        let debtors = [(); 2].map(|()| app.spawn(Owes(bank, "rent".into())));
        app.run_to(1);
        debtors.into_iter().for_each(|debtor| despawn(app.world_mut(), debtor));
        assert_warned_once(&["Owes", "make it `Clone`"]);
    }
}
