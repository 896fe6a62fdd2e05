use super::rapier::*;
use super::run::*;
use super::scene::*;
use super::{SPIN, block, hinge};
use rewind::{Config, Playback, Span, Time};

#[test]
fn rewinding_retraces_a_collapse_whether_or_not_physics_is_stepped() {
    for stepping in [false, true] {
        let mut world = floor();
        let top = stack(&mut world, 0.0, 4)[3];
        ball(&mut world, dynamic().linvel(at(15.0, 0.0)), -2.0, 1.0);
        let mut run = Run::new(world);
        let mut path = Vec::new();
        for _ in 0..60 {
            path.push(run.place(top));
            run.play(1);
        }
        assert!(path[0].distance(run.place(top)) > 0.5);
        for place in path.into_iter().rev() {
            run.timeline.rewind(Span::ticks(1), &mut run.world);
            if stepping {
                run.timeline.carry(&mut run.world);
                run.world.step();
            }
            assert!(run.place(top).distance(place) < CLOSE);
            let collider = &run.world.colliders[run.body(top).colliders()[0]];
            assert!(collider.translation().distance(place) < CLOSE);
        }
    }
}

#[test]
fn a_spinning_body_keeps_its_recorded_spin_through_ten_rewinds() {
    let mut world = PhysicsWorld::new();
    let top = ball(&mut world, dynamic().angvel(SPIN), 0.0, 0.0);
    let mut run = Run::new(world);
    for _ in 0..10 {
        run.play(20);
        for _ in 0..15 {
            run.timeline.rewind(Span::ticks(1), &mut run.world);
            run.timeline.carry(&mut run.world);
            run.world.step();
        }
        run.timeline.resume(&mut run.world);
        assert_eq!(run.body(top).angvel(), SPIN);
    }
}

#[test]
fn a_still_playhead_under_gravity_changes_neither_pose_nor_velocity() {
    let mut world = PhysicsWorld::new();
    let stone = ball(&mut world, dynamic().linvel(at(1.0, 0.0)).angvel(SPIN), 0.0, 0.0);
    let mut run = Run::new(world);
    run.play(20);
    let (place, velocity) = (run.place(stone), run.body(stone).linvel());
    run.play(20);
    run.seek(20);
    let shown = *run.body(stone).position();
    for _ in 0..100 {
        run.world.step();
        assert_eq!(run.body(stone).position(), &shown);
    }
    run.timeline.resume(&mut run.world);
    assert!(run.place(stone).distance(place) < CLOSE);
    assert!(run.body(stone).linvel().distance(velocity) < 7e-3);
}

#[test]
fn each_body_resumes_with_the_type_that_it_had_then() {
    use RigidBodyType::*;
    let types = [Dynamic, Fixed, KinematicPositionBased, KinematicVelocityBased];
    let mut world = PhysicsWorld::new();
    let body = |kind| RigidBodyBuilder::new(kind).linvel(at(f32::from(kind != Fixed), 0.0));
    let bodies = types.map(|kind| ball(&mut world, body(kind), 0.0, kind as u8 as f32 * 5.0));
    let mut run = Run::new(world);
    run.play(10);
    bodies.iter().for_each(|&body| run.world.bodies[body].set_body_type(Fixed, true));
    run.play(10);
    run.seek(5);
    run.world.step();
    run.play(6);
    assert_eq!(bodies.map(|body| run.body(body).body_type()), types);
    for body in [bodies[0], bodies[3]] {
        assert!((run.place(body).x - 11.0 / 60.0).abs() < CLOSE, "it moves on");
    }
}

#[test]
fn a_stack_that_slept_sleeps_on_and_can_be_woken() {
    for stepping in [false, true] {
        let mut world = floor();
        let bricks = stack(&mut world, 0.0, 3);
        let jointed = [(5.0, RigidBodyBuilder::fixed()), (6.0, dynamic()), (7.0, dynamic())];
        let jointed = jointed.map(|(x, body)| ball(&mut world, body.sleeping(true), x, 0.3));
        jointed
            .windows(2)
            .for_each(|ends| _ = world.insert_impulse_joint(ends[0], ends[1], hinge()));
        let hovering = ball(&mut world, dynamic().sleeping(true), 9.0, 9.0);
        let mut run = Run::new(world);
        run.play(120);
        let asleep = |run: &Run| {
            bricks.iter().chain(&jointed[1..]).all(|&body| run.body(body).is_sleeping())
        };
        assert!(asleep(&run));
        let rest = run.place(bricks[2]);
        for _ in 0..2 {
            ball(&mut run.world, dynamic().linvel(at(15.0, 0.0)), -2.0, 1.4);
            run.play(30);
            assert!(run.place(bricks[2]).distance(rest) > 0.5);
            run.seek(110);
            if stepping {
                run.world.step();
            }
            run.play(10);
            assert!(asleep(&run) && run.place(bricks[2]).distance(rest) < CLOSE);
            assert_eq!(run.place(hovering), at(9.0, 9.0));
        }
    }
}

#[test]
fn a_body_that_sleeps_now_falls_again_from_mid_air() {
    let mut world = floor();
    let stone = ball(&mut world, dynamic(), 0.0, 2.0);
    let mut run = Run::new(world);
    run.play(150);
    assert!(run.body(stone).is_sleeping());
    run.seek(5);
    run.play(100);
    assert!((run.place(stone).y - 0.3).abs() < 0.01);
}

#[test]
fn cancel_returns_every_body_to_the_present_exactly() {
    let mut world = floor();
    stack(&mut world, 0.0, 3);
    let mut run = Run::new(world);
    run.play(10);
    ball(&mut run.world, dynamic().linvel(at(15.0, 0.0)).angvel(SPIN), -2.0, 1.0);
    run.play(20);
    let present = describe(&run.world);
    run.seek(3);
    run.world.step();
    run.timeline.cancel(&mut run.world);
    assert_eq!(describe(&run.world), present);
    run.seek(3);
    run.timeline.forward(Span::MAX, &mut run.world);
    assert_eq!(describe(&run.world), present);
}

#[test]
fn what_never_moved_is_not_rounded() {
    let mut run = Run::new(floor());
    let before = describe(&run.world);
    run.play(5);
    run.seek(2);
    run.play(1);
    assert_eq!(describe(&run.world), before);
}

#[test]
fn an_exempt_body_is_simulated_and_rides_a_platform_that_goes_backward() {
    let mut world = PhysicsWorld::new();
    let platform = RigidBodyBuilder::kinematic_velocity_based().linvel(at(1.0, 0.0));
    let (platform, _) = world.insert(platform, block(3.0, 0.2).friction(1.0));
    let (player, _) =
        world.insert(dynamic().translation(at(0.0, 0.5)), block(0.3, 0.3).friction(1.0));
    let mut run = Run::new(world);
    run.timeline.set_exempt(player, true, &mut run.world);
    run.play(120);
    let boarded = run.place(player).x - run.place(platform).x;
    for _ in 0..100 {
        run.timeline.rewind(Span::ticks(1), &mut run.world);
        run.timeline.carry(&mut run.world);
        run.world.step();
        assert!(run.body(player).is_dynamic());
    }
    assert!((run.place(platform).x - 20.0 / 60.0).abs() < CLOSE);
    assert!((run.place(player).x - run.place(platform).x - boarded).abs() < 0.4);
    let (place, velocity) = (run.place(player), run.body(player).linvel());
    run.timeline.resume(&mut run.world);
    assert_eq!((run.place(player), run.body(player).linvel()), (place, velocity));
    assert!((velocity.x + 1.0).abs() < 0.01);
}

#[test]
fn a_body_can_be_exempted_in_the_past_and_taken_back() {
    let mut world = PhysicsWorld::new();
    let stone = ball(&mut world, dynamic(), 0.0, 0.0);
    let mut run = Run::new(world);
    run.play(60);
    run.seek(30);
    run.timeline.set_exempt(stone, true, &mut run.world);
    let from = run.place(stone);
    run.seek(10);
    run.world.step();
    assert!(run.place(stone).y < from.y - 0.05);
    run.play(5);
    run.timeline.set_exempt(stone, false, &mut run.world);
    run.play(5);
    let place = run.place(stone);
    run.play(5);
    run.seek(20);
    assert!(run.place(stone).distance(place) < CLOSE);
}

#[test]
fn multibody_links_are_left_to_the_simulation() {
    let mut world = floor();
    let end = chain(&mut world, 0.0, 2, true)[2];
    let mut run = Run::new(world);
    run.play(20);
    let place = run.place(end);
    run.seek(5);
    assert!(run.body(end).is_dynamic() && run.place(end) == place);
    run.play(5);
    assert!(run.place(end).y < place.y);
}

#[test]
fn recording_without_resuming_gives_the_bodies_back_to_physics() {
    let mut world = PhysicsWorld::new();
    let stone = ball(&mut world, dynamic(), 0.0, 0.0);
    let mut run = Run::new(world);
    run.play(60);
    run.seek(30);
    run.timeline.record(&mut run.world);
    let recorded = run.timeline.sample(stone, run.timeline.newest()).unwrap();
    assert!(run.body(stone).is_dynamic() && recorded.body_type() == RigidBodyType::Dynamic);
    assert!((recorded.linvel().y + 9.81 / 2.0).abs() < 0.01);
}

#[test]
fn it_plays_under_the_controller_between_sparse_samples() {
    let mut world = PhysicsWorld::new();
    let stone = ball(&mut world, dynamic().gravity_scale(0.0).linvel(at(6.0, 0.0)), 0.0, 0.0);
    let mut run = Run::with_config(world, Config::default().interval(Span::ticks(4)));
    run.play(40);
    let mut playback = Playback::new();
    playback.hold(true);
    for _ in 0..10 {
        playback.update(Span::ticks(1), run.timeline.with(&mut run.world));
    }
    assert!((run.place(stone).x - 3.0).abs() < CLOSE);
    playback.hold(false);
    assert!(playback.update(Span::ticks(1), run.timeline.with(&mut run.world)).is_live());
    assert!((run.place(stone).x - 2.8).abs() < CLOSE && run.body(stone).linvel().x == 6.0);
}

#[test]
fn one_body_can_go_back_while_the_world_goes_on() {
    let mut world = PhysicsWorld::new();
    let [recalled, other] = [0.0, 5.0].map(|x| ball(&mut world, dynamic(), x, 0.0));
    let mut run = Run::new(world);
    run.play(10);
    let (place, velocity) = (run.place(recalled), run.body(recalled).linvel());
    run.play(20);
    for _ in 0..20 {
        run.timeline.rewind_object(recalled, Span::ticks(1), &mut run.world).unwrap();
        run.timeline.carry(&mut run.world);
        run.play(1);
    }
    assert_eq!(run.timeline.resume_object(recalled, &mut run.world), Some(Time::at_tick(10)));
    assert!(run.place(recalled).distance(place) < CLOSE && run.place(other).y < -3.0);
    assert!(run.body(recalled).linvel().distance(velocity) < 7e-3);
    let on_its_way = run.timeline.sample(recalled, Time::at_tick(40)).unwrap();
    assert_eq!(on_its_way.body_type(), RigidBodyType::Dynamic);
}

#[test]
fn collisions_that_a_resume_ends_are_handed_over_once() {
    let mut world = floor();
    let collider = ColliderBuilder::ball(0.3).active_events(ActiveEvents::COLLISION_EVENTS);
    world.insert(dynamic().translation(at(0.0, 1.0)), collider);
    let mut run = Run::new(world);
    run.play(40);
    run.seek(2);
    run.timeline.resume(&mut run.world);
    assert!(matches!(run.timeline.take_collision_events()[..], [CollisionEvent::Stopped(..)]));
    assert!(run.timeline.take_collision_events().is_empty());
}

#[test]
fn a_resumed_stack_sinks_no_further_than_it_did_the_first_time() {
    // Awake, asleep, and asleep with a block about to land on it.
    for tick in [10, 100, 113, 114, 115, 116, 117] {
        let mut world = floor();
        let top = stack(&mut world, 0.0, 3)[2];
        let mut run = Run::new(world);
        run.play(105);
        run.world.insert(dynamic().translation(at(0.0, 2.25)), block(0.3, 0.3));
        run.play(25);
        let height =
            |ticks| run.timeline.sample(top, Time::at_tick(tick + ticks)).unwrap().position();
        let heights: Vec<f32> = (1..=8).map(|ticks| height(ticks).translation.y).collect();
        run.seek(tick);
        if tick % 2 == 0 {
            run.world.step();
        }
        for height in heights {
            run.play(1);
            let sunk = height - run.place(top).y;
            assert!(sunk < 0.01, "it sank {sunk} after tick {tick}");
        }
    }
}

#[test]
fn the_memory_report_names_fields_and_adds_up_to_the_bytes() {
    let mut world = floor();
    let top = stack(&mut world, 0.0, 4)[3];
    let mut run = Run::new(world);
    run.play(30);
    assert!(run.timeline.despawn(top, &mut run.world));
    let report = run.timeline.memory_report();
    assert_eq!(report.bytes(), run.timeline.bytes());
    assert!(report.fields().any(|(path, bytes)| !path.is_empty() && bytes > 0), "{report}");
}

#[test]
fn a_contact_that_lasts_through_a_resume_is_not_reported() {
    let mut world = floor();
    let collider = ColliderBuilder::ball(0.3).active_events(ActiveEvents::COLLISION_EVENTS);
    let (stone, _) = world.insert(dynamic().translation(at(0.0, 0.3)), collider);
    let mut run = Run::new(world);
    run.play(120);
    run.seek(110);
    run.timeline.resume(&mut run.world);
    assert!(run.body(stone).is_sleeping());
    assert!(run.timeline.take_collision_events().is_empty());
}

#[test]
fn a_file_plays_in_a_world_that_was_built_alike() {
    let build = || {
        let mut world = floor();
        let falling = ball(&mut world, dynamic(), 0.0, 9.0);
        (Run::new(world), falling)
    };
    let (mut run, falling) = build();
    run.play(20);
    let midway = run.place(falling);
    run.play(20);
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut log = rewind::file::Writer::replace(&file).unwrap();
    log.append("bodies", &run.timeline).unwrap();
    log.finish().unwrap();

    let loaded = || {
        let (mut other, _) = build();
        other.timeline = rewind::file::Reader::open(&file).unwrap().load("bodies").unwrap();
        other
    };
    let mut other = loaded();
    other.timeline.seek(Time::at_tick(20), &mut other.world);
    assert!(other.place(falling).distance(midway) < CLOSE && midway.y < 8.9);

    // As a save game, under a playback that is live.
    let mut other = loaded();
    assert!(
        Playback::new().update(Span::ticks(1), other.timeline.with(&mut other.world)).is_live()
    );
    assert!(other.place(falling).distance(run.place(falling)) < CLOSE);
    run.play(10);
    other.play(10);
    assert!(other.place(falling).distance(run.place(falling)) < 0.01);
}
