//! `Events`, alone and under a `Playback`.

#[path = "../common/panics.rs"]
mod panics;

use panics::panic_message;
use rewind::Direction::{Backward, Forward};
use rewind::{Config, Crossing, Direction, EventCursor, Events, History, Playback, Span, Time};
use std::rc::Rc;

const TICK: Span = Span::ticks(1);

fn at(tick: u64) -> Time {
    Time::at_tick(tick)
}

/// Each string is one tick's events.
fn recorded(config: Config, ticks: &[&str]) -> Events<char> {
    let mut events = Events::new(config);
    ticks.iter().for_each(|tick| events.record(tick.chars()));
    events
}

/// Writes crossings down: `+a` forward, `-a` backward, and in capitals if jumped.
fn into(heard: &mut String) -> impl FnMut(Crossing<'_, char>) {
    |crossing| {
        let event = *crossing.event();
        heard.push(if crossing.direction() == Forward { '+' } else { '-' });
        heard.push(if crossing.jumped() { event.to_ascii_uppercase() } else { event });
    }
}

#[test]
fn events_are_undone_in_reverse_and_redone_in_order() {
    let mut events = recorded(Config::default(), &["a", "", "bc", "d"]);
    let mut heard = String::new();
    assert!(events.rewind(Span::MAX, into(&mut heard)).clamped());
    events.forward(Span::ticks(3), into(&mut heard));
    events.seek(at(2), into(&mut heard));
    events.cancel(into(&mut heard));
    assert_eq!(heard, "-d-c-b-a+a+b+c-C-B+B+C+D");
    assert!(!events.is_rewound());
}

#[test]
fn an_event_has_happened_from_its_tick_on() {
    let mut events = recorded(Config::default(), &["", "a", ""]);
    let mut times = Vec::new();
    events.seek(at(2), |crossing| times.push(crossing.time()));
    events.seek(at(2), |crossing| times.push(crossing.time()));
    assert_eq!(times, []);
    events.rewind(TICK * 0.01, |crossing| times.push(crossing.time()));
    assert_eq!(times, [at(2)]);
}

#[test]
fn each_crossing_is_reported_once_at_any_speed() {
    for speed in [0.01, 1.0 / 3.0, 1.0, 2.5, 1000.0, f64::INFINITY] {
        let mut events = recorded(Config::default(), &["a", "b", "", "cd", "e"]);
        let (mut playback, mut heard) = (Playback::new(), String::new());
        playback.set_speed(speed);
        for direction in [Backward, Forward] {
            playback.play(direction);
            for _ in 0..600 {
                playback.update(TICK, events.with(into(&mut heard)));
            }
        }
        assert_eq!(heard, "-e-d-c-b-a+a+b+c+d+e", "at {speed}");
    }
}

#[test]
fn a_looped_range_plays_its_event_once_a_lap() {
    let mut events = recorded(Config::default(), &["", "", "", "", "x", "", "", "", "y"]);
    let (mut playback, mut heard) = (Playback::new(), String::new());
    playback.loop_range(at(3), at(8));
    for _ in 0..11 {
        playback.update(TICK, events.with(into(&mut heard)));
    }
    assert_eq!(heard, "-Y-X+x-X+x");
}

#[test]
fn an_abandoned_future_leaves_no_trace() {
    for resumes in [true, false] {
        let mut events = recorded(Config::default(), &["a", "b", "c"]);
        events.rewind(TICK * 1.5, |_| {});
        if resumes {
            assert_eq!(events.resume(), at(1));
        }
        events.record(['x']);
        events.record([]);
        assert_eq!(events.newest(), at(3));
        let mut heard = String::new();
        events.rewind(Span::MAX, into(&mut heard));
        assert_eq!(heard, "-x-a");
    }
}

#[test]
fn events_are_dropped_when_they_leave_the_window_or_the_future() {
    let token = Rc::new(());
    let mut events = Events::new(Config::default().length(Span::ticks(4)));
    (0..100).for_each(|_| events.record([token.clone()]));
    assert_eq!((events.oldest(), Rc::strong_count(&token) - 1), (at(96), 4));
    events.rewind(TICK, |_| {});
    events.resume();
    assert_eq!((events.oldest(), Rc::strong_count(&token) - 1), (at(96), 3));
    events.clear();
    assert_eq!((events.oldest(), events.newest(), Rc::strong_count(&token)), (at(99), at(99), 1));
}

#[test]
fn a_budget_shortens_the_range_and_never_leaves_a_gap_in_it() {
    let mut events = Events::new(Config::default().length(Span::MAX).memory_budget(4096));
    for tick in 1..=1000_u64 {
        events.record([tick; 3]);
        assert!(events.bytes() <= 4096, "{} at {tick}", events.bytes());
    }
    let (oldest, mut count) = (events.oldest().tick(), 0);
    assert!((900..990).contains(&oldest), "{oldest}");
    events.rewind(Span::MAX, |_| count += 1);
    assert_eq!(count, (1000 - oldest) * 3);
}

#[test]
fn a_burst_over_the_budget_is_kept_for_one_tick() {
    let mut events = Events::new(Config::default().memory_budget(256));
    events.record(0..1000);
    let mut count = 0;
    events.rewind(TICK, |_| count += 1);
    events.cancel(|_| {});
    events.record([]);
    assert_eq!((count, events.oldest(), events.bytes()), (1000, at(1), 0));
}

#[test]
fn variable_frame_times_stamp_the_true_time() {
    let mut events = Events::new(Config::default());
    events.record_after(TICK * 0.75, ['a']);
    events.record_after(-TICK, ['b']);
    events.record_after(TICK * 0.75, ['c']);
    let mut times = Vec::new();
    events.rewind(Span::MAX, |crossing| times.push((crossing.time() - at(0)).as_ticks()));
    assert_eq!(times, [1.5, 0.75, 0.75]);
}

#[test]
fn a_cursor_hears_the_past_while_recording_goes_on() {
    let mut events = recorded(Config::default(), &["a", "b", "c", "d"]);
    let (mut cam, mut cursor, mut heard) = (Playback::new(), EventCursor::new(), String::new());
    for _ in 0..2 {
        cam.play_range(at(1), at(3));
        while !cam.update(TICK, cursor.with(&events, into(&mut heard))).ended() {
            events.record(['z']);
        }
    }
    assert_eq!(heard, "+b+c+b+c");
    assert_eq!((events.newest(), events.is_rewound()), (at(10), false));
}

#[test]
fn a_cursor_can_be_moved_by_hand() {
    let events = recorded(Config::default(), &["a", "b", "c"]);
    let (mut cursor, mut heard) = (EventCursor::new(), Vec::<(char, Direction)>::new());
    for tick in [1, 9, 2] {
        cursor.seek(&events, at(tick), |it| heard.push((*it.event(), it.direction())));
    }
    assert_eq!(heard, [('b', Forward), ('c', Forward), ('c', Backward)]);
}

/// As [`into`], but it panics when it is told of `fatal`.
fn failing_at(fatal: char, heard: &mut String) -> impl FnMut(Crossing<'_, char>) {
    let mut hear = into(heard);
    move |crossing| {
        assert_ne!(*crossing.event(), fatal);
        hear(crossing);
    }
}

#[test]
fn a_move_goes_on_from_the_event_whose_report_panicked() {
    for fatal in 'a'..='f' {
        let mut events = recorded(Config::default(), &["a", "bcd", "", "ef"]);
        let (mut cursor, mut heard, mut filmed) =
            (EventCursor::new(), String::new(), String::new());
        cursor.seek(&events, at(4), |_| {});
        for time in [at(0), at(4)] {
            panic_message(|| events.seek(time, failing_at(fatal, &mut heard)));
            events.seek(time, into(&mut heard));
            panic_message(|| cursor.seek(&events, time, failing_at(fatal, &mut filmed)));
            cursor.seek(&events, time, into(&mut filmed));
        }
        assert_eq!([heard, filmed], ["-F-E-D-C-B-A+A+B+C+D+E+F"; 2]);
    }
}

#[test]
fn after_a_panic_a_cancel_redoes_and_a_resume_drops_just_what_was_undone() {
    for (fatal, redone, kept) in
        [('e', "-f+F", "-f-E-D-C-B-A"), ('c', "-f-e-d+D+E+F", "-f-e-d-C-B-A")]
    {
        let (mut events, mut heard) =
            (recorded(Config::default(), &["a", "bcd", "", "ef"]), String::new());
        panic_message(|| events.rewind(TICK * 4, failing_at(fatal, &mut heard)));
        assert!(events.is_rewound());
        let (mut resumed, mut heard_resumed) = (events.clone(), heard.clone());

        events.cancel(into(&mut heard));
        assert_eq!(heard, redone);
        resumed.resume();
        resumed.seek(at(0), into(&mut heard_resumed));
        assert_eq!(heard_resumed, kept);
    }
}

#[test]
fn a_cursor_reports_the_log_that_it_is_given() {
    let [first, second] = [["a", "b"], ["x", "y"]].map(|ticks| recorded(Config::default(), &ticks));
    let (mut cursor, mut heard) = (EventCursor::new(), String::new());
    for (events, tick) in [(&first, 0), (&first, 1), (&second, 2)] {
        cursor.seek(events, at(tick), into(&mut heard));
    }
    assert_eq!(heard, "+A+Y");
}

#[test]
fn seeking_to_where_a_history_resumed_keeps_the_two_in_step() {
    let (config, mut last) = (Config::default().interval(TICK * 3), ' ');
    let (mut history, mut events) = (History::new(config, &last), Events::new(config));
    for letter in 'a'..='g' {
        last = letter;
        history.record(&last);
        events.record([letter]);
    }
    let mut heard = String::new();
    history.rewind(TICK * 2, &mut last);
    events.rewind(TICK * 2, into(&mut heard));
    events.seek(history.resume(&mut last), into(&mut heard));
    assert_eq!((events.resume(), history.newest()), (at(3), at(3)));
    assert_eq!((last, heard.as_str()), ('c', "-g-f-E-D"));
}
