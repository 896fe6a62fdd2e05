use crate::{Game, at};
use rewind::{Config, Direction, Span, Time};

#[test]
fn a_range_shows_both_its_ends_and_then_returns_to_the_present() {
    let mut game = Game::at(10);
    game.playback.play_range(at(2), at(5));
    assert_eq!(game.frames(5), [2.0, 3.0, 4.0, 5.0, 11.0]);
    game.playback.play_range(at(5), at(3));
    assert_eq!(game.frames(4), [5.0, 4.0, 3.0, 12.0]);
}

#[test]
fn a_range_that_is_turned_round_waits_at_its_start() {
    let mut game = Game::at(10);
    game.playback.play_range(at(2), at(4));
    game.frames(2);
    game.playback.set_speed(-1);
    assert_eq!(game.frames(3), [2.0; 3]);
    game.playback.set_speed(1);
    assert_eq!(game.frames(3), [3.0, 4.0, 11.0]);
}

#[test]
fn a_range_is_clamped_to_what_is_held() {
    let mut game = Game::new(Config::default().length(Span::ticks(2)), 10);
    game.playback.play_range(Time::ZERO, Time::MAX);
    let progress: Vec<_> = (0..3).map(|_| game.frame().progress()).collect();
    assert_eq!(progress, [0.0, 0.5, 1.0]);
    assert!(game.frame().ended());
}

#[test]
fn a_loop_carries_its_overshoot_into_the_next_lap() {
    let mut game = Game::at(10);
    game.playback.set_speed(1.5);
    game.playback.loop_range(at(2), at(6));
    assert_eq!(game.frames(10), [2.0, 3.5, 5.0, 2.5, 4.0, 5.5, 3.0, 4.5, 6.0, 3.5]);
    game.playback.play(Direction::Backward);
    assert_eq!(game.frames(3), [2.0, 4.5, 3.0]);
}

#[test]
fn a_loop_survives_a_pause_and_a_scrub() {
    let mut game = Game::at(10);
    game.playback.loop_range(at(2), at(6));
    game.playback.pause();
    game.playback.scrub(0.75);
    assert_eq!(game.frames(2), [5.0, 5.0]);
    game.playback.play(Direction::Forward);
    assert_eq!(game.frames(2), [6.0, 3.0]);
}

#[test]
fn an_empty_loop_and_an_infinite_speed_do_not_hang() {
    let mut game = Game::at(10);
    game.playback.loop_range(at(4), at(4));
    assert_eq!(game.frames(3), [4.0; 3]);
    game.playback.set_speed(f64::INFINITY);
    game.playback.loop_range(at(2), at(5));
    assert!(game.frames(9).iter().all(|x| (2.0..=5.0).contains(x)));
}

#[test]
fn progress_over_an_empty_range_is_zero() {
    let mut game = Game::at(0);
    game.playback.hold(true);
    assert_eq!(game.frame().progress(), 0.0);

    let mut game = Game::at(9);
    game.playback.loop_range(at(4), at(4));
    assert_eq!(game.frame().progress(), 0.0);
}
