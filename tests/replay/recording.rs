use crate::game::*;
use crate::panic_message;
use rewind::{Config, Replay, Rewind, Span, Time};
use std::time::Duration;

#[test]
fn looking_back_gives_the_keyframe_and_the_inputs_left_to_play() {
    let (replay, _) = played(every(5).tick_rate(10), 30);
    for (back, left) in [(10, vec![]), (8, vec![scripted(20), scripted(21)])] {
        let time = replay.newest() - Span::ticks(back);
        let keyframe = (Time::at_tick(20), uninterrupted(20, scripted).capture());
        assert_eq!(replay.keyframe(time), Some(keyframe));
        assert_eq!(replay.inputs_to(time).unwrap().collect::<Vec<_>>(), left);
        let state = uninterrupted(time.tick(), scripted).capture();
        assert_eq!(
            steps_in(|| assert_eq!(replay.sample(time, step), Some(state))),
            left.len() as u64
        );
    }
    assert!(!replay.is_rewound());
}

#[test]
fn a_duration_is_converted_at_the_tick_rate() {
    let config = Config::default().interval(Duration::from_millis(500)).tick_rate(10);
    let (mut replay, mut game) = played(config, 30);
    let moved = replay.rewind(Duration::from_secs_f32(0.8), &mut game, step);
    assert_eq!((moved.time(), game.ticks, replay.tick_rate()), (Time::at_tick(22), 22, 10));
    assert_eq!(replay.keyframe(moved.time()).unwrap().0, Time::at_tick(20));
}

#[test]
fn nothing_is_given_outside_the_window() {
    let (replay, game) = played(every(5).length(Span::ticks(10)), 30);
    let mut ghost = game.clone();
    for time in [Time::at_tick(19), Time::at_tick(30) + Span::ticks(1) * 0.5, Time::MAX] {
        assert!(replay.keyframe(time).is_none() && replay.inputs_to(time).is_none());
        assert!(replay.sample(time, step).is_none() && !replay.sample_into(time, &mut ghost, step));
    }
    assert_eq!(ghost, game);
}

#[test]
fn it_says_when_a_keyframe_is_due() {
    for (interval, expected) in
        [(4.0, vec![4, 8]), (2.5, vec![3, 5, 8, 10]), (0.5, (1..=10).collect())]
    {
        let (mut replay, mut game) = played(every(1).interval(Span::ticks(1) * interval), 0);
        let mut taken = Vec::new();
        for tick in 1..=10 {
            let due = replay.is_keyframe_due();
            play(&mut replay, &mut game, 1);
            assert_eq!(replay.keyframe(replay.newest()).unwrap().0 == replay.newest(), due);
            taken.extend(due.then_some(tick));
        }
        assert_eq!(taken, expected);
    }
}

#[test]
fn eviction_keeps_the_keyframe_of_every_input() {
    for length in [0, 3, 12] {
        let (mut replay, mut game) = played(every(5).length(Span::ticks(length)), 0);
        for tick in 1..200_u64 {
            play(&mut replay, &mut game, 1);
            let oldest = tick.saturating_sub(length as u64) / 5 * 5;
            assert_eq!(replay.oldest(), Time::at_tick(oldest));
            assert_eq!(replay.sample(replay.oldest(), step).unwrap().ticks, oldest);
            assert_eq!(replay.sample(replay.newest(), step), Some(game.capture()));
        }
    }
}

#[test]
fn memory_stops_growing_once_the_window_is_full() {
    let (mut replay, mut game) = played(every(30), 3_000);
    let early = replay.bytes();
    play(&mut replay, &mut game, 30_000);
    assert!(replay.bytes() < early * 3 / 2, "{early} grew to {}", replay.bytes());
}

#[test]
fn a_memory_budget_gives_up_whole_segments() {
    let config = every(10).length(Span::MAX);
    let budget = played(config, 10_000).0.bytes() / 3;
    let (replay, _) = played(config.memory_budget(budget), 10_000);
    let oldest = replay.oldest().tick();
    assert!(replay.bytes() <= budget && oldest.is_multiple_of(10) && (1..9_900).contains(&oldest));
    let state = uninterrupted(oldest + 7, scripted).capture();
    assert_eq!(replay.sample(Time::at_tick(oldest + 7), step), Some(state));

    let (starved, game) = played(config.memory_budget(0), 25);
    assert_eq!(starved.oldest(), Time::at_tick(25));
    assert_eq!(starved.sample(starved.newest(), step), Some(game.capture()));
}

#[test]
fn a_memory_budget_holds_within_one_segment() {
    let config = Config::default().interval(Span::MAX).length(Span::MAX).memory_budget(20_000);
    let add = |sum: &mut u32, input: &u32| *sum = sum.wrapping_add(*input);
    let (mut sum, mut longest) = (0, Span::ZERO);
    let mut replay = Replay::new(config, &sum);
    for tick in 0..30_000_u32 {
        let input = tick.wrapping_mul(2_654_435_761).swap_bytes().wrapping_mul(tick);
        add(&mut sum, &input);
        let was_over = replay.bytes() > 20_000;
        assert_eq!(replay.is_keyframe_due(), was_over);
        replay.record(&input, &sum);
        assert!(!was_over || replay.bytes() <= 20_000);
        longest = longest.max(replay.newest() - replay.oldest());
    }
    assert!(longest > Span::ticks(1_000) && replay.oldest() > Time::at_tick(20_000));
    assert_eq!(replay.sample(replay.newest(), add), Some(sum));
}

#[test]
fn the_room_for_a_burst_of_keyframes_is_given_back() {
    let bytes_after = |cuts| {
        let mut replay = Replay::new(every(1_000).length(Span::ticks(5_000)), &0_u8);
        for tick in 0..20_000 {
            if tick < cuts {
                replay.cut();
            }
            replay.record(&(), &0_u8);
        }
        replay.bytes()
    };
    assert!(bytes_after(5_000) < bytes_after(0) + 10_000);
}

#[test]
fn repeated_inputs_cost_next_to_nothing() {
    let mut replay = Replay::new(Config::default().length(Span::MAX).interval(Span::MAX), &0_u8);
    let empty = replay.bytes();
    (0..100_000).for_each(|_| replay.record(&Input { stick: 0.7, fire: true }, &0_u8));
    let bytes = replay.bytes() - empty;
    assert!(bytes < 10_000, "100,000 equal inputs took {bytes} bytes");
}

#[test]
fn inputs_that_are_equal_but_for_their_bits_are_told_apart() {
    let sticks = [0.0, -0.0, 0.0, f32::NAN];
    let mut replay = Replay::new(every(100), &0_u8);
    sticks.iter().for_each(|stick| replay.record(stick, &0_u8));
    let stored = replay.inputs_to(replay.newest()).unwrap();
    assert!(stored.map(f32::to_bits).eq(sticks.map(f32::to_bits)));
}

#[test]
fn every_input_can_be_read_across_keyframes_and_cuts() {
    let (mut replay, mut game) = played(every(5).length(Span::ticks(20)), 21);
    replay.cut();
    play(&mut replay, &mut game, 9);
    let at = Time::at_tick;
    let expected = |ticks: std::ops::Range<u64>| ticks.map(|tick| (at(tick), scripted(tick)));
    assert!(replay.inputs(..).eq(expected(10..30)));
    assert!(replay.inputs(Time::ZERO..=Time::MAX).eq(expected(10..30)));
    assert!(replay.inputs(at(14)..at(16)).eq(expected(14..16)));
    assert!(replay.inputs(at(14)..=at(16)).eq(expected(14..17)));
    let half = Span::ticks(1) * 0.5;
    assert!(replay.inputs(at(14) + half..at(16) + half).eq(expected(15..17)));
    for empty in [at(16)..at(14), at(0)..at(10), at(30)..at(99)] {
        assert_eq!(replay.inputs(empty).len(), 0);
    }
}

#[test]
fn the_memory_report_tells_keyframes_from_inputs() {
    let largest = |interval| {
        let (replay, _) = played(every(interval), 500);
        let report = replay.memory_report();
        assert_eq!(report.bytes(), replay.bytes());
        assert!(report.fields().map(|(_, bytes)| bytes).sum::<usize>() <= report.bytes());
        assert!(report.fields().any(|(path, _)| path == "keyframes.shots[].range"), "{report}");
        report.fields().next().unwrap().0.to_owned()
    };
    assert!(largest(1).starts_with("keyframes."));
    assert_eq!(largest(250), "inputs.stick");

    let report = Replay::<u8, u8>::new(every(1), &0).memory_report();
    assert!(report.fields().map(|(path, _)| path).eq(["keyframes"]));
}

#[test]
fn keyframes_are_never_quantized() {
    #[derive(Rewind)]
    struct Coarse {
        #[rewind(quantize = 0.5)]
        values: Vec<f64>,
        #[rewind(quantize = 0.5)]
        value: f32,
    }
    let mut replay = Replay::new(every(1), &Coarse { values: vec![0.3], value: 0.1 });
    replay.record(&0_u8, &Coarse { values: vec![0.4], value: 0.2 });
    let read = |tick| replay.keyframe(Time::at_tick(tick)).map(|(_, s)| (s.values[0], s.value));
    assert_eq!((read(0), read(1)), (Some((0.3, 0.1)), Some((0.4, 0.2))));
}

#[test]
fn a_cut_is_a_keyframe_that_nothing_is_blended_into() {
    let (mut replay, mut game) = played(every(10), 3);
    let before = game.x;
    game.x = 1000.0;
    replay.cut();
    play(&mut replay, &mut game, 8);
    let x = |time| replay.sample(time, step).unwrap().x;
    assert_eq!(x(Time::at_tick(3) + Span::ticks(1) * 0.9), before);
    assert!(x(Time::at_tick(4)) > 999.0);
    assert_eq!(replay.keyframe(replay.newest()).unwrap().0, Time::at_tick(10), "the grid stays");
    replay.check(&mut game, step).assert_deterministic();
}

#[test]
fn clearing_forgets_the_past_and_the_clock_goes_on() {
    let (mut replay, _) = played(every(5), 13);
    let mut game = Game::default();
    replay.clear(&game);
    play(&mut replay, &mut game, 4);
    assert_eq!((replay.oldest(), replay.newest()), (Time::at_tick(13), Time::at_tick(17)));
    replay.rewind(Span::MAX, &mut game, step);
    assert_eq!(game, Game::default());
}

#[test]
fn loose_variables_can_be_the_state() {
    let (mut x, mut count) = (0_i32, 0_u8);
    let step = |(x, count): &mut (&mut i32, &mut u8), by: &i32| {
        **x += by;
        **count += 1;
    };
    let mut replay = Replay::from_locals(every(4), &(&mut x, &mut count));
    for by in 1..=10 {
        step(&mut (&mut x, &mut count), &by);
        replay.record(&by, &(&mut x, &mut count));
    }
    replay.rewind(Span::ticks(4), &mut (&mut x, &mut count), step);
    assert_eq!((x, count), (21, 6));
}

#[test]
fn an_impossible_config_names_the_setting() {
    let error = Replay::<u8, u8>::try_new(every(0), &0).unwrap_err();
    assert_eq!(error.setting(), "interval");
    assert_eq!(panic_message(|| Replay::<u8, u8>::new(every(0), &0)), error.to_string());
}

#[test]
fn a_replay_can_be_read_from_another_thread() {
    let (replay, game) = played(every(5), 12);
    let read =
        std::thread::scope(|scope| scope.spawn(|| replay.sample(replay.newest(), step)).join());
    assert_eq!(read.unwrap(), Some(game.capture()));
}
