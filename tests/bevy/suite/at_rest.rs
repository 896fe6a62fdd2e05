//! A move passes over what is at rest, but not if the game has touched it.

use super::*;
use bevy_ecs::component::Mutable;
use rewind::Adapter;

/// Counts its restores.
#[derive(Component, Default)]
struct Counted {
    x: f32,
    restores: u32,
}

#[derive(Rewind)]
struct Rounded(#[rewind(lerp, quantize = 0.5)] f32);

impl Adapter for Counted {
    type Value = Self;
    type State = Rounded;

    fn get(value: &Self) -> Rounded {
        Rounded(value.x)
    }

    fn set(value: &mut Self, Rounded(x): Rounded) {
        value.x = x;
        value.restores += 1;
    }
}

#[test]
fn only_what_moves_is_restored() {
    let mut app = app();
    app.register_rewind_with::<Counted>();
    let [idle, busy] = [(); 2].map(|()| app.spawn(Counted::default()));
    let push = move |mut all: Query<&mut Counted>| all.get_mut(busy).unwrap().x += 2.0;
    app.add_systems(FixedUpdate, push).run_to(20);
    app.seek(18);
    let restores = |app: &App| [idle, busy].map(|it| app.get::<Counted>(it).unwrap().restores);
    let before = restores(&app);
    for tick in [17.0, 16.5, 16.25, 3.0, 12.5] {
        app.seek(tick);
        assert_eq!(f64::from(app.get::<Counted>(busy).unwrap().x), tick * 2.0);
    }
    assert_eq!(restores(&app), [before[0], before[1] + 5]);

    // Its adapter may have to put right what is not recorded.
    app.entity(idle).get_mut::<Counted>().unwrap().restores = 100;
    app.seek(11);
    app.seek(10);
    assert_eq!(restores(&app)[0], 101);
}

#[test]
fn a_hook_runs_on_every_move_even_at_rest() {
    #[derive(Rewind, Default)]
    #[rewind(after_restore = |cache| cache.refreshes += 1)]
    struct Cache {
        #[rewind(skip)]
        refreshes: u32,
    }

    #[derive(Component, Rewind, Default)]
    struct Idle(f32, [Cache; 2]);

    let mut app = app();
    let idle = app.register_rewind::<Idle>().spawn(Idle::default());
    app.run_to(20);
    app.seek(18);
    let refreshes = |app: &App| app.get::<Idle>(idle).unwrap().1[1].refreshes;
    let before = refreshes(&app);
    [17, 3, 12].into_iter().for_each(|tick| app.seek(tick));
    assert_eq!(refreshes(&app), before + 3);
}

/// Does something to an idle component between two moves, and expects the second to undo it.
#[track_caller]
fn assert_undone<C: Component<Mutability = Mutable> + PartialEq + std::fmt::Debug>(
    make: fn(u32) -> C,
    meddle: impl Fn(&mut App, Entity, C),
) {
    for next in [5.0, 4.5] {
        let mut app = app();
        let idle = app.register_rewind_cloned::<Sprite>().spawn(make(1));
        app.spawn(make(1));
        app.run_to(10);
        app.seek(7);
        app.seek(6);
        meddle(&mut app, idle, make(2));
        app.seek(next);
        let all = app.all::<C>();
        assert_eq!(all.iter().map(|&it| app.get(it)).collect::<Vec<_>>(), [Some(&make(1)); 2]);
    }
}

fn assert_changes_are_undone<C>(make: fn(u32) -> C)
where
    C: Component<Mutability = Mutable> + PartialEq + std::fmt::Debug,
{
    assert_undone(make, |app, entity, other| *app.entity(entity).get_mut::<C>().unwrap() = other);
    assert_undone(make, |app, entity, other| _ = app.entity(entity).insert(other));
    assert_undone(make, |app, entity, _| _ = app.entity(entity).remove::<C>());
    assert_undone(make, |app, entity, _| PLAIN(app.world_mut(), entity));
    assert_undone(make, |app, entity, other| {
        app.entity(entity).insert((other, RewindExempt));
        app.seek(3);
        app.seek(2);
        assert_eq!(app.get(entity), Some(&make(2)));
        app.entity(entity).remove::<RewindExempt>();
    });
}

#[test]
fn the_games_changes_to_what_is_at_rest_are_undone_by_the_next_move() {
    assert_changes_are_undone(Health);
    assert_changes_are_undone(|value| Sprite(value.to_string()));
    assert_undone(Health, |app, entity, other| {
        *app.entity(entity).get_mut::<Health>().unwrap().bypass_change_detection() = other;
    });
}
