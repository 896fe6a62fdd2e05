//! `Timers`.

mod cost;
#[path = "../common/counting.rs"]
#[allow(unsafe_code, dead_code)]
mod counting;
mod model;
mod rewinding;
#[path = "../common/seeded.rs"]
mod seeded;

use rewind::{Span, Time, TimerError, Timers};
use std::time::Duration;

/// Runs `rounds` rounds, and lists what was delivered at which tick.
fn run<K: Ord + Clone, D: Clone>(timers: &mut Timers<K, D>, rounds: u32) -> Vec<(u64, K)> {
    let mut log = Vec::new();
    for _ in 0..rounds {
        let due = timers.advance().unwrap();
        log.extend(due.into_iter().map(|(key, _)| (timers.now().tick(), key)));
    }
    log
}

#[test]
fn after_fires_once_and_every_repeats() {
    let mut timers = Timers::default();
    timers.after('a', Span::ticks(4), ()).unwrap();
    timers.every('b', Span::ticks(3), ()).unwrap();
    assert_eq!(run(&mut timers, 10), [(3, 'b'), (4, 'a'), (6, 'b'), (9, 'b')]);
    assert_eq!(timers.remaining(&'a'), None);
    assert_eq!(timers.remaining(&'b'), Some(Span::ticks(2)));
    assert_eq!(timers.len(), 1);
}

#[test]
fn a_new_timer_replaces_the_keys_earlier_one() {
    let mut timers = Timers::default();
    timers.every(7, Span::ticks(1), "old").unwrap();
    timers.after(7, Span::ticks(2), "new").unwrap();
    assert_eq!(timers.advance().unwrap(), []);
    assert_eq!(timers.advance().unwrap(), [(7, "new")]);
    assert!(timers.is_empty());
}

#[test]
fn cancel_says_whether_there_was_a_timer() {
    let mut timers = Timers::default();
    timers.after(1, Span::ticks(1), ()).unwrap();
    assert_eq!([timers.cancel(&2), timers.cancel(&1), timers.cancel(&1)], [false, true, false]);
    assert_eq!(run(&mut timers, 3), []);
}

#[test]
fn a_handler_may_set_or_cancel_any_timer() {
    let mut timers = Timers::default();
    timers.every('c', Span::ticks(1), ()).unwrap();
    timers.after('b', Span::ticks(1), ()).unwrap();
    timers.after('a', Span::ticks(1), ()).unwrap();
    let mut delivered = String::new();
    for (key, ()) in timers.advance().unwrap() {
        delivered.push(key);
        if key == 'a' {
            assert!(timers.cancel(&'c'));
            timers.after('b', Span::ticks(2), ()).unwrap();
        }
    }
    assert_eq!(delivered, "abc");
    assert_eq!(run(&mut timers, 5), [(3, 'b')]);
}

#[test]
fn a_delay_that_is_not_positive_is_refused_and_changes_nothing() {
    let mut timers = Timers::default();
    timers.after(1, Span::ticks(5), ()).unwrap();
    let before = timers.clone();
    let refused = timers.after(1, Duration::ZERO, ());
    assert!(matches!(refused, Err(TimerError::NotPositive { delay: Span::ZERO, .. })));
    let error = timers.every(1, Span::ticks(-2), ()).unwrap_err();
    assert_eq!(error.to_string(), "a timer's delay must be positive, not -2 ticks");
    assert_eq!(timers, before);
}

#[test]
fn delays_round_up_to_whole_ticks() {
    let mut timers = Timers::new(10);
    timers.after('a', Span::ticks(1) * 1e-6, ()).unwrap();
    timers.after('b', Span::ticks(1) * 1.5, ()).unwrap();
    timers.after('c', Duration::from_secs_f32(0.3), ()).unwrap();
    assert_eq!(run(&mut timers, 5), [(1, 'a'), (2, 'b'), (3, 'c')]);
}

#[test]
fn the_clock_stops_at_the_end_of_time() {
    let mut timers = Timers::starting_at(Time::at_tick(u64::MAX - 2), 60);
    assert_eq!(timers.after('a', Span::ticks(3), ()), Err(TimerError::EndOfTime));
    assert_eq!(timers.after('a', Span::MAX, ()), Err(TimerError::EndOfTime));
    timers.every('b', Span::ticks(2), ()).unwrap();
    assert_eq!(run(&mut timers, 2), [(u64::MAX, 'b')]);
    assert_eq!(timers.advance(), Err(TimerError::EndOfTime));
    assert_eq!(timers.now(), Time::at_tick(u64::MAX));
    assert!(timers.is_empty());
}

#[test]
fn clocks_run_at_their_own_rates() {
    let (mut frames, mut turns) = (Timers::new(60), Timers::new(2));
    frames.after((), Duration::from_secs(1), ()).unwrap();
    turns.after((), Duration::from_secs(1), ()).unwrap();
    assert_eq!(run(&mut frames, 60), [(60, ())]);
    assert_eq!(run(&mut turns, 2), [(2, ())]);
}

#[test]
#[should_panic(expected = "`tick_rate` must be at least 1")]
fn a_rate_of_zero_is_refused() {
    let _ = Timers::<u8>::new(0);
}
