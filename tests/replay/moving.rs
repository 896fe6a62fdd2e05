use crate::game::*;
use crate::panic_message;
use rewind::{Replay, ReplayCursor, Rewind, Span, Time};

#[test]
fn holding_rewind_shows_every_tick_and_stops_at_the_oldest() {
    let (mut replay, mut game) = played(every(7).length(Span::ticks(30)), 60);
    for tick in (28..60).rev() {
        assert!(!replay.rewind(Span::ticks(1), &mut game, step).clamped());
        assert_eq!(game, uninterrupted(tick, scripted));
    }
    let moved = replay.rewind(Span::ticks(1), &mut game, step);
    assert_eq!((moved.time(), moved.clamped(), game.ticks), (Time::at_tick(28), true, 28));
    replay.resume(&mut game);
    play(&mut replay, &mut game, 9);
    assert_eq!(replay.sample(replay.newest(), step), Some(uninterrupted(37, scripted).capture()));
}

#[test]
fn a_move_past_either_end_of_the_clock_is_clamped() {
    let (mut replay, mut game) = played(every(7), 10);
    assert!(!replay.rewind(Span::ticks(10), &mut game, step).clamped());
    assert!(replay.rewind(Span::ticks(1), &mut game, step).clamped());
    assert!(replay.forward(Span::MAX, &mut game, step).clamped());
    assert_eq!((replay.is_rewound(), game), (false, uninterrupted(10, scripted)));
}

#[test]
fn a_steady_move_takes_under_two_steps_a_tick_whatever_the_spacing() {
    for (interval, speed) in [(10, 1.0), (60, 1.0), (600, 1.0), (600, 0.3), (600, 2.5), (600, 8.0)]
    {
        let (mut replay, mut game) = played(every(interval).length(Span::MAX), 1_200);
        let by = Span::ticks(1) * speed;
        let back = steps_in(|| while !replay.rewind(by, &mut game, step).clamped() {});
        let forth = steps_in(|| while !replay.forward(by, &mut game, step).clamped() {});
        assert!(back < 2_400 && forth <= 1_200, "{back} and {forth} steps at {interval}, {speed}");
    }
}

#[test]
fn holding_rewind_spreads_the_steps_of_a_long_spacing_over_its_frames() {
    // Starting just after a keyframe leaves no frames to spread the first segment over.
    for (ticks, speed) in [(1_800, 1.0), (1_203, 1.0), (1_500, 0.4), (1_790, 4.0)] {
        let (mut replay, mut game) = played(every(600).length(Span::MAX), 590);
        // A cut makes a short segment, with a long one on either side.
        replay.cut();
        play(&mut replay, &mut game, ticks - 590);
        let by = Span::ticks(1) * speed;
        let mut cursor = ReplayCursor::new();
        let mut film = Game::default();
        cursor.seek(&replay, replay.newest(), &mut film, step);
        let mut most = 600;
        while replay.playhead() > Time::ZERO {
            let steps = steps_in(|| _ = replay.rewind(by, &mut game, step));
            let time = replay.playhead();
            let film_steps = steps_in(|| _ = cursor.seek(&replay, time, &mut film, step));
            assert!(steps.max(film_steps) <= most, "{steps} and {film_steps} steps at {time}");
            assert_eq!((game.ticks, &film), (time.tick(), &game));
            most = 60;
        }
        assert_eq!(game, Game::default());
    }
}

#[test]
fn a_still_playhead_takes_no_steps() {
    let (mut replay, mut game) = played(every(60), 100);
    replay.rewind(Span::ticks(1) * 50.5, &mut game, step);
    assert_eq!(steps_in(|| _ = replay.rewind(Span::ZERO, &mut game, step)), 0);
}

#[test]
fn rewinding_keeps_far_fewer_states_than_a_segment_has() {
    const STATE: usize = 8_000;
    let step = |state: &mut Vec<u8>, _: &u8| state[0] = state[0].wrapping_add(1);
    let mut state = vec![0; STATE];
    let mut replay = Replay::new(every(400), &state);
    for _ in 0..400 {
        step(&mut state, &0);
        replay.record(&0, &state);
    }
    let (resting, mut most) = (replay.bytes(), 0);
    while !replay.rewind(Span::ticks(1), &mut state, step).clamped() {
        most = most.max(replay.bytes() - resting);
    }
    assert!((20 * STATE..45 * STATE).contains(&most), "{most} bytes");
    replay.cancel(&mut state);
    assert_eq!(replay.bytes(), resting);
}

#[test]
fn between_ticks_it_blends_and_resumes_from_the_earlier() {
    let (mut replay, mut game) = played(every(5), 20);
    replay.seek(Time::at_tick(12) + Span::ticks(1) * 0.25, &mut game, step);
    let (from, to) = (uninterrupted(12, scripted), uninterrupted(13, scripted));
    assert_eq!((game.x, game.ticks), (from.x + (to.x - from.x) * 0.25, 12));
    assert_eq!(steps_in(|| assert_eq!(replay.resume(&mut game), Time::at_tick(12))), 0);
    assert_eq!(game, from);
}

#[test]
fn resuming_leaves_no_trace_of_the_first_run() {
    let (mut replay, mut game) = played(every(5), 30);
    replay.seek(Time::at_tick(8), &mut game, step);
    replay.resume(&mut game);
    assert!(replay.keyframe(Time::at_tick(9)).is_none());
    let left = Input { stick: -9.0, fire: false };
    for _ in 8..20 {
        step(&mut game, &left);
        replay.record(&left, &game);
    }
    for tick in (0..20).rev() {
        replay.rewind(Span::ticks(1), &mut game, step);
        assert_eq!(game, uninterrupted(tick, |tick| if tick < 8 { scripted(tick) } else { left }));
    }
}

#[test]
fn recording_without_resuming_goes_on_from_the_value_given() {
    let (mut replay, mut game) = played(every(5), 30);
    replay.seek(Time::at_tick(11) + Span::ticks(1) * 0.5, &mut game, step);
    play(&mut replay, &mut game, 2);
    assert_eq!((replay.newest(), replay.is_rewound()), (Time::at_tick(13), false));
    assert_eq!(replay.sample(replay.newest(), step), Some(game.capture()));
}

#[test]
fn a_ghost_follows_while_the_game_goes_on() {
    let (mut replay, mut game) = played(every(8), 10);
    let mut ghost = Game::default();
    for tick in 1..30 {
        play(&mut replay, &mut game, 1);
        assert!(replay.sample_into(replay.newest() - Span::ticks(10), &mut ghost, step));
        assert_eq!(ghost, uninterrupted(tick, scripted));
    }
}

#[test]
fn a_panic_in_the_step_function_loses_nothing() {
    let faulty = |game: &mut Game, input: &Input| {
        step(game, input);
        assert_ne!(game.ticks, 12, "faulty");
    };
    for playhead in [30, 23] {
        let (mut replay, mut game) = played(every(5), 30);
        replay.seek(Time::at_tick(playhead), &mut game, step);
        assert!(
            panic_message(|| replay.seek(Time::at_tick(14), &mut game, faulty)).contains("faulty")
        );
        let edit = |_, input: &mut Input| input.fire = true;
        panic_message(|| replay.correct(Time::at_tick(3), edit, &mut game, faulty));
        panic_message(|| replay.check(&mut game, faulty));
        assert_eq!(replay.resume(&mut game), Time::at_tick(playhead));
        assert_eq!(game, uninterrupted(playhead, scripted));
        replay.check(&mut game, step).assert_deterministic();
    }
}

#[test]
fn a_cursor_may_move_from_one_replay_to_another() {
    let add = |sum: &mut i32, input: &i32| *sum += input;
    let mut cursor = rewind::ReplayCursor::new();
    for (input, tick) in [(1, 20), (100, 21), (7, 21)] {
        let mut replay = Replay::new(every(60), &0);
        (1..=50).for_each(|tick| replay.record(&input, &(input * tick)));
        let mut copy = 0;
        cursor.seek(&replay, Time::at_tick(tick), &mut copy, add);
        assert_eq!(copy, input * tick as i32);
    }
}
