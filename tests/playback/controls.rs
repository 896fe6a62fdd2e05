use crate::{Game, TICK, at};
use rewind::{Config, Direction, Span};
use std::time::Duration;

#[test]
fn holding_rewinds_and_releasing_resumes() {
    let mut game = Game::at(10);
    game.playback.hold(true);
    assert_eq!(game.frames(3), [9.0, 8.0, 7.0]);
    assert_eq!(game.history.newest(), at(10), "nothing is recorded meanwhile");
    game.playback.hold(false);
    assert_eq!(game.frames(2), [8.0, 9.0]);
    assert_eq!(game.history.newest(), at(9));
}

#[test]
fn holding_for_twice_the_window_waits_at_the_oldest_state() {
    let mut game = Game::new(Config::default().length(Span::ticks(4)), 10);
    game.playback.hold(true);
    assert_eq!(game.frames(8), [9.0, 8.0, 7.0, 6.0, 6.0, 6.0, 6.0, 6.0]);
    let status = game.playback.status();
    assert_eq!((status.clamped(), status.progress(), status.speed()), (true, 1.0, 0.0));
    game.playback.hold(false);
    assert_eq!(game.frames(2), [7.0, 8.0]);
}

#[test]
fn a_one_shot_runs_to_the_limit_and_stops_by_itself() {
    // Four ticks of a ten-second window exist, and progress counts those.
    let mut game = Game::at(4);
    game.playback.rewind_and_resume(Span::MAX);
    let seen: Vec<_> = (0..6)
        .map(|_| game.frame())
        .map(|status| (status.started(), status.progress(), status.ended(), status.is_live()))
        .collect();
    let expected = [
        (true, 0.25, false, false),
        (false, 0.5, false, false),
        (false, 0.75, false, false),
        (false, 1.0, false, false),
        (false, 0.0, true, true),
        (false, 0.0, false, true),
    ];
    assert_eq!(seen, expected);
    assert_eq!(game.walker.x, 2.0);
}

#[test]
fn starting_a_one_shot_twice_is_harmless() {
    let mut game = Game::at(10);
    game.playback.rewind_and_resume(Duration::from_millis(50));
    assert!(game.frame().started());
    game.playback.rewind_and_resume(Duration::from_millis(50));
    assert!(!game.frame().started());
    assert_eq!(game.frames(2), [7.0, 8.0]);
}

#[test]
fn a_one_shot_with_nothing_to_rewind_starts_and_ends_at_once() {
    let mut game = Game::at(0);
    game.playback.rewind_and_resume(Span::MAX);
    let status = game.frame();
    assert!(status.started() && status.ended() && status.is_live());
}

#[test]
fn the_speed_may_be_fractional_and_change_and_turn_round() {
    let mut game = Game::at(20);
    game.playback.hold(true);
    for (speed, x) in [(0.25, 19.75), (8.0, 11.75), (-2.5, 14.25), (0.0, 14.25)] {
        game.playback.set_speed(speed);
        assert_eq!((game.frame().speed(), game.walker.x), (-speed, x));
    }
    game.playback.resume();
    assert_eq!(game.frames(1), [15.0], "it goes on from a sample, and not from the blend");
}

#[test]
fn the_slowest_speeds_still_move() {
    let mut game = Game::at(20);
    game.playback.set_speed(1.0 / 4096.0);
    game.playback.hold(true);
    assert_eq!(game.frames(2048)[2047], 19.5);
}

#[test]
fn odd_speeds_and_frame_times_have_defined_results() {
    let mut game = Game::at(20);
    game.playback.hold(true);
    game.frame();
    for (speed, x) in [(f64::NAN, 19.0), (f64::INFINITY, 0.0), (f64::NEG_INFINITY, 20.0)] {
        game.playback.set_speed(speed);
        let status = game.frame();
        assert!(status.speed().is_finite() && !status.is_live());
        assert_eq!(game.walker.x, x);
    }
    game.playback.set_speed(f64::INFINITY);
    for (dt, x) in [(Span::ZERO, 20.0), (-TICK, 20.0), (Span::MAX, 0.0)] {
        let status = game.playback.update(dt, game.history.with(&mut game.walker));
        assert!(status.speed().is_finite());
        assert_eq!(game.walker.x, x);
    }
}

#[test]
fn a_duration_is_converted_at_the_containers_rate() {
    let mut game = Game::new(Config::default().tick_rate(10), 20);
    game.playback.hold(true);
    game.playback.update(Duration::from_millis(250), game.history.with(&mut game.walker));
    assert_eq!(game.walker.x, 17.5);
}

#[test]
fn a_death_freezes_time_until_the_player_rewinds() {
    let mut game = Game::at(5);
    game.playback.pause();
    for (held, x) in [(false, 5.0), (false, 5.0), (true, 4.0), (true, 3.0), (false, 4.0)] {
        game.playback.hold(held);
        assert_eq!(game.frames(1), [x]);
    }
}

#[test]
fn a_pause_holds_the_state_against_other_writers() {
    let mut game = Game::at(5);
    game.playback.seek(at(2));
    game.frame();
    game.walker.x = 99.0;
    assert_eq!(game.frames(2), [2.0, 2.0]);
}

#[test]
fn steps_move_once_in_either_direction() {
    let mut game = Game::at(5);
    game.playback.set_speed(4);
    game.playback.nudge(-TICK);
    game.playback.nudge(-TICK);
    assert_eq!(game.frames(2), [3.0, 3.0]);
    game.playback.nudge(TICK);
    assert!(!game.frame().clamped());
    assert_eq!(game.walker.x, 4.0);
    game.playback.nudge(Span::ticks(-9));
    assert!(game.frame().clamped());
    game.playback.play(Direction::Forward);
    assert_eq!(game.frames(3), [4.0, 5.0, 5.0]);
}

#[test]
fn scrubbing_is_the_inverse_of_progress() {
    let mut game = Game::at(8);
    for (bar, progress, x) in [(0.25, 0.25, 6.0), (7.0, 1.0, 0.0), (f32::NAN, 0.0, 8.0)] {
        game.playback.scrub(bar);
        let status = game.frame();
        assert_eq!((status.progress(), status.jumped(), game.walker.x), (progress, true, x));
    }
}

#[test]
fn cancel_returns_to_the_present_though_the_key_is_still_down() {
    let mut game = Game::at(10);
    game.playback.hold(true);
    game.frames(4);
    game.playback.cancel();
    game.playback.hold(true);
    assert!(game.frame().ended());
    game.playback.hold(false);
    assert!(!game.frame().ended());
    assert_eq!(game.walker.x, 12.0);
}

#[test]
fn commands_in_one_frame_apply_in_order() {
    let mut game = Game::at(10);
    game.playback.seek(at(6));
    game.playback.resume();
    game.playback.nudge(-TICK);
    let status = game.frame();
    assert!(status.started() && !status.ended());
    assert_eq!((game.walker.x, game.history.newest()), (5.0, at(6)));
}
