use crate::game::{self, Game, every, played, scripted};
use crate::panic_message;
use rewind::{Checker, Rewind, Span, Time};
use std::collections::HashMap;
use std::iter::repeat_n;
use std::sync::atomic::{AtomicU32, Ordering};

#[test]
fn a_deterministic_game_passes_and_ends_where_its_run_did() {
    for checker in [Checker::keyframes(30), Checker::every_tick()] {
        let mut game = Game::default();
        let report = checker.run(&mut game, (0..100).map(scripted), game::step);
        report.assert_deterministic();
        assert_eq!(report.to_string(), "no difference in 100 ticks");
        assert_eq!(game, game::uninterrupted(100, scripted));
    }
}

#[test]
fn it_names_the_tick_the_field_and_both_values() {
    #[derive(Rewind, Clone, Default)]
    struct Enemy {
        velocity: glam::Vec2,
    }
    #[derive(Rewind)]
    struct Level {
        enemies: Vec<Enemy>,
    }
    for (checker, tick) in [(Checker::every_tick(), 412), (Checker::keyframes(60), 420)] {
        let mut speeds = [0.25, 0.250_000_1].into_iter();
        let step = |level: &mut Level, &tick: &u32| {
            if tick == 412 {
                level.enemies[3].velocity.y = speeds.next().unwrap();
            }
        };
        let report = checker.run(&mut Level { enemies: vec![Enemy::default(); 5] }, 1..500, step);
        let message = format!("tick {tick}: enemies[3].velocity.y: 0.25 != 0.2500001");
        assert_eq!(panic_message(|| report.assert_deterministic()), message);
        let mismatch = report.mismatch().unwrap();
        assert_eq!((mismatch.time().tick(), mismatch.path()), (tick, "enemies[3].velocity.y"));
        assert_eq!((mismatch.recorded(), mismatch.replayed()), ("0.25", "0.2500001"));
    }
}

#[test]
fn it_catches_a_wrongly_skipped_field_that_ends_as_it_began() {
    #[derive(Rewind, Default)]
    struct Gun {
        shots: u32,
        #[rewind(skip)]
        cooldown: u32,
    }
    let step = |gun: &mut Gun, _: &bool| {
        gun.shots += u32::from(gun.cooldown == 0);
        gun.cooldown = (gun.cooldown + 1) % 7;
    };
    for checker in [Checker::keyframes(10), Checker::every_tick()] {
        let report = checker.run(&mut Gun::default(), repeat_n(true, 70), step);
        assert_eq!(report.mismatch().unwrap().path(), "shots");
    }
}

#[test]
fn it_catches_a_global_rng() {
    static SEED: AtomicU32 = AtomicU32::new(1);
    let random = || SEED.fetch_add(1, Ordering::Relaxed).wrapping_mul(0x9e37_79b9);
    let step = |game: &mut Game, fire: &bool| game.seed ^= if *fire { random() } else { 0 };
    let report = Checker::every_tick().run(&mut Game::default(), (1..50).map(|n| n >= 17), step);
    let mismatch = report.mismatch().unwrap();
    assert_eq!((mismatch.time(), mismatch.path()), (Time::at_tick(17), "seed"));
}

#[test]
fn it_catches_logic_that_depends_on_the_order_of_a_hash_map() {
    #[derive(Rewind, Default)]
    struct Arena {
        turn_order: Vec<u32>,
        health: HashMap<u32, u32>,
    }
    let run = |sorted: bool| {
        let step = |arena: &mut Arena, damage: &u32| {
            arena.health = (0..40).map(|id| (id, id + damage)).collect();
            arena.turn_order = arena.health.keys().copied().collect();
            if sorted {
                arena.turn_order.sort_unstable();
            }
        };
        Checker::keyframes(5).run(&mut Arena::default(), 0..20, step)
    };
    assert!(run(false).mismatch().unwrap().path().starts_with("turn_order["));
    run(true).assert_deterministic();
}

#[test]
fn only_the_strict_mode_sees_a_difference_that_heals() {
    let run = |checker: Checker| {
        let mut calls = 0;
        let step = |value: &mut u32, &tick: &u32| {
            calls += 1;
            *value = if tick == 3 { calls } else { 0 };
        };
        checker.run(&mut 0, 1..=10, step).mismatch().map(ToString::to_string)
    };
    assert_eq!(run(Checker::keyframes(5)), None);
    assert_eq!(run(Checker::every_tick()).unwrap(), "tick 3: self: 3 != 18");
}

/// What the checker says of a step that gives `first`, and `second` when it is played again.
fn difference<T: Rewind + Default>(first: T, second: T) -> Option<String> {
    let mut results = [first, second].into_iter();
    let step = |value: &mut T, _: &u8| *value = results.next().unwrap();
    Checker::every_tick().run(&mut T::default(), [0], step).mismatch().map(ToString::to_string)
}

#[test]
fn every_kind_of_value_is_described() {
    assert_eq!(difference(vec![1_u8], vec![1, 2]).unwrap(), "tick 1: self.len(): 1 != 2");
    assert_eq!(difference(Some(1_u8), None).unwrap(), "tick 1: self: Some != None");
    assert_eq!(difference([0.0_f64], [-0.0]).unwrap(), "tick 1: self[0]: 0.0 != -0.0");
    let texts = difference(String::from("a"), String::from("b"));
    assert_eq!(texts.unwrap(), r#"tick 1: self: "a" != "b""#);
    assert_eq!(difference(f32::NAN, -f32::NAN), None);
}

#[test]
fn what_cannot_be_compared_is_listed_and_must_be_allowed() {
    #[derive(Rewind, Clone)]
    struct Enemy {
        health: u8,
        #[rewind(clone)]
        brain: std::ops::Range<u8>,
    }
    #[derive(Rewind)]
    struct Level {
        enemies: Vec<Enemy>,
    }
    let mut level = Level { enemies: vec![Enemy { health: 1, brain: 0..1 }; 3] };
    let report = Checker::every_tick().run(&mut level, [0_u8], |_, _| {});
    assert_eq!(report.not_compared(), ["enemies[_].brain"]);
    assert!(panic_message(|| report.assert_deterministic()).ends_with("enemies[_].brain"));
    report.allow_not_compared("enemies[_].brain").assert_deterministic();
}

#[test]
fn a_check_of_nothing_does_not_pass() {
    let report = Checker::every_tick().run(&mut Game::default(), [], game::step);
    assert_eq!(panic_message(|| report.assert_deterministic()), "there was no tick to check");
    assert!(panic_message(|| Checker::keyframes(0)).contains("at least one tick apart"));
}

#[test]
fn a_replay_checks_itself_up_to_the_present_and_keeps_its_playhead() {
    let (mut replay, mut game) = played(every(10), 25);
    game.seed += 1;
    replay.rewind(Span::ticks(12), &mut game, game::step);
    let report = replay.check(&mut game, game::step);
    assert_eq!((report.ticks(), report.mismatch().unwrap().time().tick()), (25, 25));
    assert_eq!(game, game::uninterrupted(13, scripted));
}
