use super::rapier::*;
use super::scene::*;
use crate::counting::count;
use rewind::{Checker, Config, Replay, Rewind, Span, Time};

#[derive(Rewind)]
struct Game {
    physics: PhysicsWorld,
    shot: Option<RigidBodyHandle>,
}

/// Two chains swing into a stack, while shots come and go.
fn game() -> Game {
    let mut physics = floor();
    stack(&mut physics, 0.0, 4);
    chain(&mut physics, 0.5, 3, false);
    chain(&mut physics, -4.0, 2, true);
    Game { physics, shot: None }
}

fn step(game: &mut Game, fire: &bool) {
    if *fire {
        game.shot.map(|shot| game.physics.remove_body(shot));
        let shot = RigidBodyBuilder::dynamic().linvel(at(40.0, 0.0)).ccd_enabled(true);
        game.shot = Some(ball(&mut game.physics, shot, -2.0, 0.9));
    }
    game.physics.step();
}

fn fires(tick: usize) -> bool {
    tick % 70 == 10
}

fn play(replay: &mut Replay<Game, bool>, game: &mut Game) -> Vec<String> {
    let fire = fires(replay.newest().tick() as usize);
    step(game, &fire);
    replay.record(&fire, game);
    describe(&game.physics)
}

fn started() -> (Replay<Game, bool>, Game) {
    let game = game();
    (Replay::new(Config::default().interval(Span::ticks(25)), &game), game)
}

#[test]
fn any_tick_resumes_bit_for_bit_for_300_steps() {
    let mut uninterrupted = game();
    let (mut expected, mut colliding) = (vec![describe(&uninterrupted.physics)], Vec::new());
    for tick in 0..400 {
        step(&mut uninterrupted, &fires(tick));
        expected.push(describe(&uninterrupted.physics));
        let Game { physics, shot } = &uninterrupted;
        let collider = shot.map(|shot| physics.bodies[shot].colliders()[0]);
        let mut pairs =
            collider.into_iter().flat_map(|shot| physics.narrow_phase.contact_pairs_with(shot));
        colliding
            .extend(pairs.any(|pair| pair.total_impulse_magnitude() > 0.5).then_some(tick + 1));
    }

    let (mut replay, mut game) = started();
    (0..100).for_each(|_| _ = play(&mut replay, &mut game));
    for tick in (0..100).rev() {
        replay.rewind(Span::ticks(1), &mut game, step);
        assert_eq!(describe(&game.physics), expected[tick], "rewound to {tick}");
    }
    for from in [81, colliding[0], 0] {
        replay.seek(Time::at_tick(from as u64), &mut game, step);
        replay.resume(&mut game);
        for expected in &expected[from + 1..=from + 300] {
            assert_eq!(&play(&mut replay, &mut game), expected, "resumed at {from}");
        }
    }
}

#[test]
fn the_checker_passes_a_world_that_is_restored_at_every_tick() {
    let report = Checker::every_tick().run(&mut game(), (0..90).map(fires), step);
    assert_eq!(report.not_compared(), ["physics.internals"]);
    report.allow_not_compared("physics.internals").assert_deterministic();
}

#[test]
fn the_checker_names_the_body_that_differs() {
    let mut gust = 0.0;
    let report = Checker::every_tick().run(&mut game(), [false], |game, _| {
        gust += 1.0;
        game.physics.bodies.iter_mut().nth(2).unwrap().1.set_linvel(at(gust, 0.0), true);
    });
    let message = report.mismatch().unwrap().to_string();
    assert_eq!(message, "tick 1: physics.bodies[2].linvel.x: 1.0 != 2.0");
}

#[test]
fn bodies_and_their_colliders_are_blended_between_ticks() {
    let (mut replay, mut game) = started();
    (0..12).for_each(|_| _ = play(&mut replay, &mut game));
    let shot = game.shot.unwrap();
    let x = |time| replay.sample(time, step).unwrap().physics.bodies()[shot].translation().x;
    let (from, to) = (x(Time::at_tick(11)), x(Time::at_tick(12)));
    replay.rewind(Span::ticks(1) * 0.5, &mut game, step);
    let body = &game.physics.bodies[shot];
    assert!(to - from > 0.1 && (body.translation().x - (from + to) / 2.0).abs() < 1e-5);
    assert_eq!(game.physics.colliders[body.colliders()[0]].translation(), body.translation());
}

#[test]
fn the_size_of_a_keyframe_is_estimated_within_a_quarter() {
    for stacks in [3_u8, 12] {
        let mut world = floor();
        (0..stacks).for_each(|x| _ = stack(&mut world, f32::from(x) * 0.6, 5));
        (0..5).for_each(|_| world.step());
        let (snapshot, counts) = count(|| world.capture());
        let ratio = PhysicsWorld::heap_bytes(&snapshot) as f64 / counts.bytes as f64;
        assert!((0.75..1.25).contains(&ratio), "{ratio} of {} bytes", counts.bytes);
    }
}
