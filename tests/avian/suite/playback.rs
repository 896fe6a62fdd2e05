//! What a game sees while time is moved, and what it does between ticks.

use super::*;
use bevy::ecs::system::RunSystemOnce;

#[test]
fn a_sleeper_resumed_in_mid_air_falls_at_once() {
    for new in [Game::new, Game::light] {
        let mut game = new();
        game.spawn(brick(0, 0.0, 3.0));
        let first = game.run_to(140);
        assert!(first[&140][&Tag(0)].is_asleep);
        game.resume_at(10);
        game.assert_repeats(&first.into_iter().take(30).collect());
    }
}

#[test]
fn an_interpolated_body_keeps_the_jump() {
    for rewind in [RewindPlugin::default(), RewindPlugin::default().every_frame()] {
        interpolate(rewind);
    }
}

fn interpolate(rewind: RewindPlugin) {
    let heights = |look_back: fn(&mut Game)| {
        let mut game = Game::with(default(), rewind);
        game.app.insert_resource(TimeUpdateStrategy::ManualDuration(TICK * 3 / 4));
        let brick = game.spawn((brick(0, 0.0, 30.0), TransformInterpolation));
        game.run_to(41);
        look_back(&mut game);
        game.app.update();
        game.run_to(60);
        game.world().get::<Position>(brick).unwrap().y
    };
    let undisturbed = heights(|_| {});
    let resumed = heights(|game| {
        game.rewinder().seek(rewind::Time::ZERO + Span::ticks(10));
        game.app.update();
        game.rewinder().resume();
        assert!(game.bodies()[&Tag(0)].pose.translation.y > 29.8);
    });
    let cancelled = heights(|game| {
        game.rewinder().seek(rewind::Time::ZERO);
        game.app.update();
        game.rewinder().cancel();
    });
    assert_eq!([resumed, cancelled], [undisturbed; 2]);
}

#[test]
fn spatial_queries_and_the_physics_clock_follow_the_playhead() {
    let mut game = Game::new();
    let arm = game.spawn((ball(0.3), Transform::from_xyz(2.0, 0.0, 0.0)));
    let brick = game.spawn(brick(0, 0.0, 9.0));
    game.world().entity_mut(brick).add_child(arm);
    game.run_to(60);
    let hits = |game: &mut Game| {
        let hits = |space: SpatialQuery| {
            [0.0, 2.0].map(|x| space.point_intersections(vector(x, 9.0), &default()))
        };
        game.world().run_system_once(hits).unwrap()
    };
    assert_eq!(hits(&mut game), [[]; 2]);
    game.look_at(2);
    assert_eq!(hits(&mut game), [[brick], [arm]]);
    assert_eq!(game.world().resource::<Time<Physics>>().elapsed(), TICK * 2);
}

#[test]
fn a_push_between_ticks_outlasts_a_cancel_but_not_a_resume() {
    let pushes: [fn(&mut World); 3] = [
        |world| {
            let brick = find(world, 0);
            world.get_mut::<Position>(brick).unwrap().y = 2.0;
        },
        |world| {
            let brick = find(world, 0);
            world.get_mut::<LinearVelocity>(brick).unwrap().y = 5.0;
        },
        |world| {
            let push = |mut body: Query<Forces, With<Tag>>| {
                body.single_mut().unwrap().apply_force(vector(0.0, 400.0));
            };
            world.run_system_once(push).unwrap();
        },
    ];
    // The first two find the brick asleep.
    for (push, now) in pushes.into_iter().zip([70, 70, 20]) {
        let pushed = || {
            let mut game = Game::new();
            game.spawn(brick(0, 0.0, 0.5));
            let run = game.run_to(now);
            push(game.world());
            (game, run)
        };
        let undisturbed = pushed().0.run_to(now + 10);
        assert!(undisturbed[&(now + 10)][&Tag(0)].pose.translation.y > 0.8);
        let (mut game, _) = pushed();
        game.look_at(10);
        game.rewinder().cancel();
        game.assert_repeats(&undisturbed);

        let (mut game, before) = pushed();
        game.resume_at(10);
        game.assert_repeats(&before);
    }
}

#[test]
fn physics_goes_on_after_a_clear_in_mid_playback() {
    let mut game = Game::new();
    pyramid(&mut game, 3);
    let first = game.run_to(60);
    game.look_at(10);
    game.rewinder().clear();
    game.assert_repeats(&first);
}

#[test]
#[should_panic(expected = "add avian's `PhysicsPlugins` before `RewindPhysicsPlugin`")]
fn a_missing_plugin_is_named() {
    App::new().add_plugins((RewindPlugin::default(), RewindPhysicsPlugin::default()));
}
