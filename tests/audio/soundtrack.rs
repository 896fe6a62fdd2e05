//! The arithmetic, which needs no audio crate.

use rewind::{Soundtrack, Span, Time};
use std::time::Duration;

fn millis(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

#[test]
fn a_track_has_a_position_only_while_it_plays() {
    let track = Soundtrack::new(millis(1000)).starting_at(Time::at_tick(5));
    let positions = [4, 5, 14, 15].map(|tick| track.position(Time::at_tick(tick), 10));
    assert_eq!(positions, [None, Some(millis(0)), Some(millis(900)), None]);
    assert_eq!(track.position(Time::at_tick(5) + Span::ticks(1) * 0.5, 10), Some(millis(50)));
    assert_eq!(track.position(Time::at_tick(5), 0), None);
}

#[test]
fn a_loop_is_exact_at_the_end_of_time() {
    let track = Soundtrack::new(millis(2000)).looping(millis(500)..millis(1500));
    let positions = [4, 14, 15, u64::MAX - 2].map(|tick| track.position(Time::at_tick(tick), 10));
    assert_eq!(positions, [400, 1400, 500, 1300].map(|at| Some(millis(at))));
}

#[test]
#[should_panic(expected = "cannot loop 1s..3s: it must be a part of the track, which lasts 2s")]
fn a_loop_outside_the_track_is_refused() {
    let _ = Soundtrack::new(millis(2000)).looping(millis(1000)..millis(3000));
}
