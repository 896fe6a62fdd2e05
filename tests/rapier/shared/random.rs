//! Whatever is done to a jointed pile, the playhead shows what was recorded and rapier stays sound.

use super::hinge;
use super::rapier::*;
use super::run::*;
use super::scene::*;
use proptest::prelude::*;
use rewind::{Config, Span};

/// The enabled bodies, with their places and types.
fn census(run: &Run) -> Vec<(RigidBodyHandle, Vector, RigidBodyType)> {
    let enabled = run.world.bodies.iter().filter(|(_, body)| body.is_enabled());
    enabled.map(|(handle, body)| (handle, body.translation(), body.body_type())).collect()
}

fn check(actions: Vec<(u8, u8)>, while_moved: fn(&mut PhysicsWorld)) {
    let mut world = floor();
    stack(&mut world, 0.0, 2);
    chain(&mut world, -2.0, 2, false);
    let mut run = Run::with_config(world, Config::default().length(Span::ticks(40)));
    let mut past = vec![census(&run)];
    for (action, amount) in actions {
        let bodies = census(&run);
        let (chosen, place, _) = bodies[usize::from(amount) % bodies.len()];
        let is_floor = chosen == bodies[0].0;
        if action < 4 {
            let by = Span::ticks(i64::from(amount) - 8);
            let time = run.timeline.rewind(by, &mut run.world).time();
            if action == 0 && run.timeline.is_rewound() {
                while_moved(&mut run.world);
            } else if action == 1 {
                run.timeline.resume(&mut run.world);
            }
            let (shown, recorded) = (census(&run), &past[time.tick() as usize]);
            assert_eq!(shown.len(), recorded.len());
            for (shown, recorded) in shown.iter().zip(recorded) {
                assert!(
                    shown.0 == recorded.0 && shown.1.distance(recorded.1) < CLOSE,
                    "{shown:?} for {recorded:?}"
                );
                assert!(run.timeline.is_rewound() || shown.2 == recorded.2);
            }
            continue;
        }
        past.truncate(run.timeline.resume(&mut run.world).tick() as usize + 1);
        match action {
            4 => {
                let link = ball(&mut run.world, dynamic(), place.x + 1.0, place.y.max(0.3));
                run.world.insert_impulse_joint(chosen, link, hinge());
            }
            5 if !is_floor => assert!(run.timeline.despawn(chosen, &mut run.world)),
            6 if !is_floor => run.world.bodies[chosen].set_body_type(RigidBodyType::Fixed, true),
            _ => {}
        }
        for _ in 0..=amount {
            run.play(1);
            past.push(census(&run));
        }
        for (_, joint) in run.world.impulse_joints() {
            let both = [joint.body1(), joint.body2()].iter().all(|&end| run.body(end).is_enabled());
            assert_eq!(joint.data.is_enabled(), both);
        }
    }
    run.play(42);
    assert_eq!(run.world.bodies.len(), census(&run).len(), "no disabled body is left behind");
}

proptest! {
    #![proptest_config(crate::seeded::seeded(5))]

    #[test]
    fn spawns_despawns_and_moves_in_any_order(actions in prop::collection::vec((0..8_u8, 0..30_u8), 30)) {
        check(actions, PhysicsWorld::step);
    }

    #[test]
    fn the_same_with_collisions_detected_in_the_past(actions in prop::collection::vec((0..8_u8, 0..30_u8), 30)) {
        check(actions, |world| world.detect_collisions(&(), &()));
    }
}
