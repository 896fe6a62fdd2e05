use super::*;

const JOINT: u32 = 100;

/// A chain that swings from a fixed peg. Link `n` hangs by the joint tagged `JOINT + n`.
fn chain(game: &mut Game, links: u32, joint_marker: impl Bundle + Clone) {
    let mut above = game.spawn((RigidBody::Static, Transform::from_xyz(0.0, 4.0, 0.0)));
    for tag in 0..links {
        let link = game.spawn(body(tag, block(0.6, 0.2), tag as f32 + 1.0, 4.0));
        let joint = RevoluteJoint::new(above, link).with_local_anchor2(vector(-1.0, 0.0));
        game.spawn((joint, Tag(JOINT + tag), joint_marker.clone()));
        above = link;
    }
}

#[test]
fn a_chain_swings_as_it_did() {
    let mut game = Game::new();
    chain(&mut game, 5, Rewindable);
    game.assert_exact(100, &[70, 30, 0]);
}

#[test]
fn a_broken_joint_holds_again() {
    for despawn in [PLAIN, OURS] {
        let mut game = Game::new();
        chain(&mut game, 5, Rewindable);
        game.at(30, despawn_tag(despawn, JOINT + 1));
        game.at(45, |world| {
            let joint = find(world, JOINT + 3);
            world.entity_mut(joint).remove::<RevoluteJoint>();
        });
        game.at(50, |world| {
            let joint = find(world, JOINT + 4);
            world.entity_mut(joint).insert(JointDisabled);
        });
        game.assert_exact(70, &[55, 47, 40, 20, 5]);
    }
}

#[test]
fn joints_and_their_bodies_come_back_together() {
    for despawn in [PLAIN, OURS] {
        let mut game = Game::new();
        chain(&mut game, 4, Rewindable);
        game.at(30, move |world| {
            for tag in [JOINT + 3, JOINT + 2, 3, 2] {
                despawn_tag(despawn, tag)(world);
            }
        });
        game.assert_exact(50, &[20, 10]);
    }
}

#[test]
fn an_unmarked_joint_finds_its_revived_body() {
    let mut game = Game::new();
    chain(&mut game, 3, ());
    let first = game.run_to(40);
    despawn_tag(PLAIN, 2)(game.world());
    game.run_to(45);
    game.resume_at(20);
    game.assert_repeats(&first);
    let (joint, link) = (find(game.world(), JOINT + 2), find(game.world(), 2));
    assert_eq!(game.world().get::<RevoluteJoint>(joint).unwrap().body2, link);
}

#[test]
fn a_joint_made_later_is_undone() {
    let mut game = Game::new();
    game.spawn((brick(0, 0.0, 9.0), LinearVelocity(vector(-2.0, 0.0))));
    game.spawn((brick(1, 2.0, 9.0), LinearVelocity(vector(2.0, 0.0))));
    game.at(20, |world| {
        let joint = DistanceJoint::new(find(world, 0), find(world, 1)).with_limits(0.0, 3.5);
        world.spawn((Rewindable, joint));
    });
    let first = game.assert_exact(50, &[30, 10]);
    assert!(first[&50][&Tag(1)].linear.x < 0.5);
}

#[test]
fn a_motor_and_a_change_to_it_are_rewound() {
    let mut game = Game::new();
    let peg = game.spawn((RigidBody::Static, Transform::from_xyz(0.0, 4.0, 0.0)));
    let arm = game.spawn(body(0, block(0.6, 0.2), 1.0, 4.0));
    let motor = AngularMotor { target_velocity: 2.0, ..default() };
    let joint = RevoluteJoint::new(peg, arm).with_local_anchor2(vector(-1.0, 0.0));
    let joint = game.spawn((Rewindable, joint.with_motor(motor)));
    game.at(30, move |world| {
        world.get_mut::<RevoluteJoint>(joint).unwrap().motor.target_velocity = -2.0;
    });
    game.assert_exact(50, &[40, 20]);
}

#[test]
fn jointed_sleepers_stay_asleep() {
    for new in [Game::new, Game::light] {
        let mut game = new();
        let ends = [game.spawn(brick(0, 0.0, 0.5)), game.spawn(brick(1, 2.0, 0.5))];
        game.spawn((Rewindable, DistanceJoint::new(ends[0], ends[1]).with_limits(0.0, 3.0)));
        assert!(game.assert_exact(90, &[70])[&70][&Tag(0)].is_asleep);
    }
}

#[test]
fn bodies_that_a_revived_joint_keeps_from_colliding_still_overlap() {
    for despawn in [PLAIN, OURS] {
        let mut game = Game::new();
        let ends = [game.spawn(brick(0, 0.0, 0.5)), game.spawn(brick(1, 0.5, 0.5))];
        let joint = DistanceJoint::new(ends[0], ends[1]).with_limits(0.0, 3.0);
        game.spawn((Rewindable, Tag(JOINT), joint, JointCollisionDisabled));
        game.at(20, despawn_tag(despawn, JOINT));
        let first = game.assert_exact(25, &[10, 0]);
        assert!((first[&19][&Tag(1)].pose.translation.x - 0.5).abs() < 0.01);
    }
}
