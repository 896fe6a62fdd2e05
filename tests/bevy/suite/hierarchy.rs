use super::*;

fn global_x(app: &mut App, name: &str) -> f32 {
    let entity = app.named(name).unwrap();
    app.get::<GlobalTransform>(entity).unwrap().translation().x
}

fn part(name: &str, x: f32) -> impl Bundle + use<> {
    (sprite(name), Transform::from_xyz(x, 0.0, 0.0))
}

#[test]
fn a_tree_comes_back_in_order_and_in_place() {
    for despawn in [PLAIN, OURS] {
        let mut app = app();
        let turret = (part("turret", 10.0), children![(Rewindable, part("gunner", 100.0))]);
        let parts = children![(Rewindable, part("driver", 1.0)), turret, part("flag", 2.0)];
        let tank = app.spawn((part("tank", 1000.0), parts));
        app.run_to(1);
        app.entity(tank).insert(Transform::from_xyz(2000.0, 0.0, 0.0));
        app.run_to(3);
        despawn(app.world_mut(), tank);
        app.run_to(5);
        for _ in 0..2 {
            assert_eq!(app.all::<Sprite>(), []);
            app.seek(1);
            let tank = app.named("tank").unwrap();
            assert_eq!(children(&app, tank), ["driver", "turret", "flag"]);
            let places = ["driver", "flag", "gunner"].map(|name| global_x(&mut app, name));
            assert_eq!(places, [1001.0, 1002.0, 1110.0]);
            app.cancel();
        }
        assert_eq!(crate::warnings::take(), [""; 0]);
    }
}

#[test]
fn a_revived_child_is_where_its_parent_has_since_gone() {
    for despawn in [PLAIN, OURS] {
        let mut app = app();
        let platform = app.world_mut().spawn(part("platform", 10.0)).id();
        let rider = app.spawn((part("rider", 1.0), ChildOf(platform), children![part("hat", 0.5)]));
        app.run_to(1);
        despawn(app.world_mut(), rider);
        assert_eq!(children(&app, platform), [""; 0]);
        app.entity(platform).insert(part("platform", 50.0));
        app.run_to(5);
        app.seek(1);
        assert_eq!(["rider", "hat"].map(|name| global_x(&mut app, name)), [51.0, 51.5]);
    }
}

#[test]
fn reparenting_rewinds_with_the_order_of_siblings() {
    let mut app = app();
    let [left, right] = [(); 2].map(|()| app.spawn(()));
    let [a, _, c] = ["a", "b", "c"].map(|name| app.spawn((sprite(name), ChildOf(left))));
    app.run_to(1);
    app.entity(a).insert(ChildOf(right));
    app.entity(c).remove::<ChildOf>();
    app.run_to(3);
    app.seek(1);
    assert_eq!([left, right].map(|it| children(&app, it)), [vec!["a", "b", "c"], vec![]]);
    app.cancel();
    assert_eq!([left, right].map(|it| children(&app, it)), [["b"], ["a"]]);
}

#[test]
fn an_exempt_child_never_has_a_dangling_link() {
    let mut app = app();
    let old = app.spawn(());
    app.run_to(3);
    let young = app.spawn(());
    app.run_to(4);
    let [pet, lamp] = [(old, "pet"), (young, "lamp")]
        .map(|(parent, name)| app.spawn((sprite(name), RewindExempt, ChildOf(parent))));
    app.run_to(6);
    app.seek(2);
    assert_eq!([pet, lamp].map(|it| app.get(it)), [Some(&ChildOf(old)), None]);
    app.cancel();
    assert_eq!([old, young].map(|it| children(&app, it)), [["pet"], ["lamp"]]);
    app.seek(2);
    app.resume();
    assert_eq!(app.all::<Sprite>().len(), 2);
}

#[test]
fn a_child_whose_parent_is_gone_for_good_comes_back_alone() {
    let mut app = app();
    let menu = app.world_mut().spawn(children![(Rewindable, sprite("button"))]).id();
    app.run_to(1);
    PLAIN(app.world_mut(), menu);
    app.run_to(3);
    app.seek(1);
    let button = app.only::<Sprite>();
    assert_eq!((app.get::<ChildOf>(button), crate::warnings::take()), (None, vec![]));
}

#[test]
fn a_child_of_an_unmarked_parent_comes_back_in_its_place() {
    for despawn in [PLAIN, OURS] {
        let mut app = app();
        let list = app.world_mut().spawn_empty().id();
        let [a, b, _, d] =
            ["a", "b", "c", "d"].map(|name| app.spawn((sprite(name), ChildOf(list))));
        app.run_to(1);
        [b, d, a].into_iter().for_each(|row| despawn(app.world_mut(), row));
        app.run_to(3);
        app.seek(1);
        assert_eq!(children(&app, list), ["a", "b", "c", "d"]);
    }
}
