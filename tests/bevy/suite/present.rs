//! What the first fixed tick after a playback sees.

use super::*;

#[derive(Resource, Default)]
struct Seen(Vec<f32>);

type Ending = fn(&mut Rewinder);

#[test]
fn global_transforms_are_up_to_date() {
    let look = |hat: Single<&GlobalTransform, With<Sprite>>, mut seen: ResMut<Seen>| {
        seen.0.push(hat.translation().x);
    };
    let endings: [(Ending, f32); 2] = [(|it| it.cancel(), 120.0), (|it| it.resume(), 104.0)];
    for (end, expected) in endings {
        let (mut app, body) = walker(RewindPlugin::default(), 0);
        let hat = (Rewindable, sprite("hat"), Transform::from_xyz(100.0, 0.0, 0.0));
        app.entity(body).with_child(hat);
        app.run_to(10);
        app.seek(2.5);
        app.init_resource::<Seen>().add_systems(FixedPreUpdate, look);
        end(&mut app.rewinder());
        app.update();
        assert_eq!(app.world().resource::<Seen>().0, [expected]);
    }
}

#[derive(Resource, Rewind, Default)]
struct Score(u32);

/// How often a schedule's filters have fired.
#[derive(Resource, Default)]
struct Fired<const FIXED: bool>(usize);

type Touched = Or<(Changed<Health>, Added<Sprite>, Changed<Transform>)>;

fn count<const FIXED: bool>(
    touched: Query<(), Touched>,
    score: Res<Score>,
    mut fired: ResMut<Fired<FIXED>>,
) {
    fired.0 += touched.iter().count() + usize::from(score.is_changed());
}

/// Five things change at tick 4, and nothing after. The playhead ends up before that.
fn looked_back() -> (App, Entity) {
    let mut app = app();
    app.register_rewind_cloned::<Sprite>().register_rewind::<Score>().init_resource::<Score>();
    app.init_resource::<Fired<true>>().add_systems(FixedUpdate, count::<true>);
    app.init_resource::<Fired<false>>().add_systems(Update, count::<false>);
    let [hurt, painted, moved] = [(); 3].map(|()| app.spawn((Health(1), Transform::default())));
    app.run_to(3);
    app.entity(hurt).insert(Health(2));
    app.entity(painted).insert(sprite("paint"));
    app.entity(moved).insert(Transform::from_xyz(1.0, 0.0, 0.0));
    app.insert_resource(Score(1)).spawn(Transform::default());
    app.run_to(8);
    app.seek(1);
    app.insert_resource(Fired::<true>(0)).insert_resource(Fired::<false>(0));
    (app, hurt)
}

fn fired(app: &App) -> (usize, usize) {
    (app.world().resource::<Fired<true>>().0, app.world().resource::<Fired<false>>().0)
}

#[test]
fn a_cancelled_look_back_is_news_only_to_those_that_saw_it() {
    for frames_without_a_tick in [0, 2] {
        let (mut app, _) = looked_back();
        app.rewinder().cancel();
        (0..frames_without_a_tick).for_each(|_| app.cancel());
        app.frames(3);
        assert_eq!(fired(&app), (0, 5));
    }
}

#[test]
fn a_second_look_back_before_any_tick_is_silent_too() {
    let (mut app, _) = looked_back();
    app.cancel();
    app.seek(1);
    app.cancel();
    app.frames(3);
    assert_eq!(fired(&app).0, 0);
}

#[test]
fn real_changes_are_still_heard() {
    let (mut app, hurt) = looked_back();
    app.cancel();
    app.entity(hurt).insert(Health(3));
    app.frames(3);
    assert_eq!(fired(&app).0, 1);

    let (mut app, _) = looked_back();
    app.resume();
    app.frames(3);
    assert_eq!(fired(&app).0, 3);
}
