use super::*;

#[test]
fn a_despawned_body_falls_as_it_did() {
    for despawn in [PLAIN, OURS] {
        let mut game = Game::new();
        for tag in 0..4 {
            game.spawn((brick(tag, tag as f32 * 3.0, 4.0), spin(2.0)));
        }
        game.at(20, despawn_tag(despawn, 1));
        game.at(25, despawn_tag(despawn, 3));
        game.at(70, despawn_tag(despawn, 0));
        let first = game.assert_exact(90, &[65, 22, 10, 5]);
        assert!(first[&19][&Tag(1)].pose.translation.y < 3.7);
        assert_eq!(first[&90].len(), 1);
    }
}

#[test]
fn a_brick_pulled_from_a_sleeping_pile_is_back_in_it() {
    for despawn in [PLAIN, OURS] {
        let mut game = Game::new();
        pyramid(&mut game, 3);
        game.at(80, despawn_tag(despawn, 0));
        let first = game.assert_exact(130, &[79, 60, 20]);
        assert!(first[&60].values().all(|brick| brick.is_asleep));
        assert!(!first[&90][&Tag(3)].is_asleep);
    }
}

#[test]
fn a_body_comes_back_with_its_child_colliders() {
    for despawn in [PLAIN, OURS] {
        let mut game = Game::new();
        let arm = |x| (block(0.5, 0.3), Transform::from_xyz(x, 0.2, 0.0));
        let arms = children![arm(-0.8), (arm(0.9), Rewindable, Tag(2))];
        game.spawn((body(0, ball(0.4), 0.0, 1.5), spin(4.0), arms));
        game.spawn(brick(1, 0.3, 3.0));
        game.at(50, despawn_tag(despawn, 2));
        game.at(70, despawn_tag(despawn, 0));
        game.assert_exact(80, &[60, 40, 10]);
    }
}

#[test]
fn a_sleeper_with_a_force_comes_back_asleep() {
    for despawn in [PLAIN, OURS] {
        let mut game = Game::new();
        game.spawn((brick(0, 0.0, 0.5), GravityScale(2.0), ConstantForce(vector(0.1, 0.0))));
        game.at(80, despawn_tag(despawn, 0));
        assert!(game.assert_exact(85, &[70])[&70][&Tag(0)].is_asleep);
    }
}

#[test]
fn a_body_whose_spawn_is_undone_is_not_in_the_way() {
    for new in [Game::new, Game::light] {
        let mut game = new();
        game.spawn(brick(0, 0.0, 3.0));
        game.run_to(5);
        game.spawn(brick(1, 0.0, 0.5));

        assert!(game.run_to(100)[&100][&Tag(0)].pose.translation.y > 1.4);
        game.resume_at(3);
        let rest = game.run_to(100)[&100][&Tag(0)].pose.translation.y;
        assert!((rest - 0.5).abs() < 0.05, "{rest}");
    }
}

#[test]
fn a_change_of_type_or_a_disabling_is_undone() {
    let mut game = Game::new();
    pyramid(&mut game, 3);
    let insert = |tag, edit: fn(&mut EntityWorldMut)| {
        move |world: &mut World| {
            let entity = find(world, tag);
            edit(&mut world.entity_mut(entity));
        }
    };
    game.at(10, insert(3, |it| _ = it.insert(RigidBody::Static)));
    game.at(15, insert(2, |it| _ = it.insert(ColliderDisabled)));
    game.at(20, insert(5, |it| _ = it.insert(RigidBodyDisabled)));
    game.at(40, insert(3, |it| _ = it.insert(RigidBody::Dynamic)));
    game.assert_exact(60, &[30, 17, 12, 5]);
}

#[test]
fn so_is_a_change_to_a_component_that_the_game_registers() {
    let mut game = Game::new();
    game.app.register_rewind_cloned::<Collider>().register_rewind_cloned::<Sensor>();
    let bricks = [game.spawn(brick(0, 0.0, 1.5)), game.spawn(brick(1, 3.0, 0.5))];
    game.at(15, move |world| {
        world.entity_mut(bricks[0]).insert(ball(0.3));
        world.entity_mut(bricks[1]).insert(Sensor);
    });
    let first = game.assert_exact(40, &[20, 10]);
    assert!(first[&40][&Tag(0)].pose.translation.y < 0.4);
}
