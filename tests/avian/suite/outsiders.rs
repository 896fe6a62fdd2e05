//! Bodies that a rewind leaves alone, among those that it moves.

use super::*;

fn height(game: &mut Game, tag: u32) -> f32 {
    game.bodies()[&Tag(tag)].pose.translation.y
}

#[test]
fn a_sleeper_falls_if_its_floor_is_gone_for_good() {
    for new in [Game::new, Game::light] {
        let mut game = new();
        game.spawn(brick(0, 0.0, 0.5));
        assert!(game.run_to(70)[&60][&Tag(0)].is_asleep);
        let floor = game.floor;
        game.world().despawn(floor);
        game.resume_at(60);
        game.run_to(100);
        assert!(height(&mut game, 0) < 0.0);
    }
}

#[test]
fn a_shelf_from_the_future_catches_a_rewound_body() {
    for new in [Game::new, Game::light] {
        let mut game = new();
        game.spawn(brick(0, 0.0, 4.0));
        game.run_to(70);
        game.spawn((RigidBody::Static, block(4.0, 1.0), Transform::from_xyz(0.0, 2.0, 0.0)));
        game.run_to(72);
        game.resume_at(5);
        game.run_to(70);
        assert!((height(&mut game, 0) - 3.0).abs() < 0.05);
    }
}

#[test]
fn an_exempt_body_goes_on_from_the_present() {
    for new in [Game::new, Game::light] {
        let mut game = new();
        game.spawn(brick(0, 0.0, 0.5));
        let exempt = game.spawn((brick(1, 0.0, 1.5), RewindExempt));
        assert!(game.run_to(70)[&60][&Tag(1)].is_asleep);
        game.world().get_mut::<Transform>(exempt).unwrap().translation += Vec3::new(5.0, 3.0, 0.0);
        game.run_to(80);
        let present = height(&mut game, 1);
        game.resume_at(60);
        assert_eq!(height(&mut game, 1), present);
        game.run_to(160);
        assert!((height(&mut game, 0) - 0.5).abs() < 0.05);
        assert!((height(&mut game, 1) - 0.5).abs() < 0.05);
    }
}
