//! Each rule for time, and the faults that other libraries have had with it.

use crate::panics::panic_message;
use rewind::{Config, History, HistoryCursor, Rewind, Span, Time};
use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq, Rewind)]
struct Dot {
    #[rewind(lerp, delta)]
    x: f32,
}

fn window(length: i64, interval: i64) -> Config {
    Config::default().length(Span::ticks(length)).interval(Span::ticks(interval))
}

/// A history with the first value at tick 0, and one more at each tick.
fn recorded(config: Config, values: impl IntoIterator<Item = f32>) -> (History<Dot>, Dot) {
    let mut values = values.into_iter();
    let mut dot = Dot { x: values.next().expect("there is a first value") };
    let mut history = History::new(config, &dot);
    for x in values {
        dot.x = x;
        history.record(&dot);
    }
    (history, dot)
}

fn counting(config: Config, last: u16) -> (History<Dot>, Dot) {
    recorded(config, (0..=last).map(f32::from))
}

fn at(ticks: f64) -> Time {
    Time::ZERO + Span::ticks(1) * ticks
}

fn read(history: &History<Dot>, ticks: f64) -> f32 {
    history.sample(at(ticks)).expect("the time is held").x
}

/// The ticks that have a sample, in a history whose value counts ticks and is not blended.
fn sampled_ticks(config: Config, ticks: u64) -> Vec<u64> {
    let mut history = History::new(config, &0_u64);
    (1..=ticks).for_each(|tick| history.record(&tick));
    (0..=ticks).filter(|&tick| history.sample(Time::at_tick(tick)) == Some(tick)).collect()
}

#[test]
fn a_field_set_once_outlives_three_windows() {
    let (history, _) = recorded(window(100, 1), [0.0].into_iter().chain([7.0; 300]));
    assert_eq!(history.oldest(), at(200.0));
    assert_eq!(read(&history, 200.0), 7.0);
}

#[test]
fn nothing_is_blended_across_an_idle_gap() {
    let (history, _) = recorded(Config::default(), [0.0; 101].into_iter().chain([1.0]));
    assert_eq!([50.0, 99.5, 100.5].map(|tick| read(&history, tick)), [0.0, 0.0, 0.5]);
}

#[test]
fn the_last_sample_left_is_exact() {
    let (history, _) = recorded(window(0, 1), [0.0, 3.3].into_iter().chain([10.0; 50]));
    assert_eq!(history.oldest(), history.newest());
    assert_eq!(read(&history, 51.0), 10.0);
}

#[test]
fn stepping_back_stops_on_the_oldest_sample() {
    let (mut history, mut dot) = counting(window(4, 1), 11);
    let clamped: Vec<_> =
        (0..20).map(|_| history.rewind(Span::ticks(1), &mut dot).clamped()).collect();
    assert_eq!(clamped.iter().position(|&clamped| clamped), Some(4));
    assert!(clamped[4..].iter().all(|&clamped| clamped));
    assert_eq!((dot.x, history.playhead()), (7.0, at(7.0)));

    assert_eq!(history.resume(&mut dot), at(7.0));
    history.record(&Dot { x: -1.0 });
    assert_eq!([7.0, 8.0].map(|tick| read(&history, tick)), [7.0, -1.0]);
}

#[test]
fn going_before_tick_zero_is_clamped() {
    let (mut history, mut dot) = counting(Config::default(), 2);
    assert!(!history.rewind(Span::ticks(2), &mut dot).clamped());
    assert!(history.rewind(Span::ticks(1), &mut dot).clamped());
    assert!(history.forward(Span::MAX, &mut dot).clamped());
    assert_eq!((dot.x, history.is_rewound()), (2.0, false));
}

#[test]
fn samples_fall_on_the_intervals_grid() {
    assert_eq!(sampled_ticks(window(100, 3), 30), (0..=30).step_by(3).collect::<Vec<_>>());
    let every = |interval| Config::default().interval(interval);
    assert_eq!(sampled_ticks(every(Span::ticks(5) * 0.5), 10), [0, 3, 5, 8, 10]);
    assert_eq!(sampled_ticks(every(Span::ticks(1) * 0.25), 3), [0, 1, 2, 3]);
    // 1.2 ticks has no exact binary form, yet five of them end on a tick.
    let inexact = Config::default().interval(Duration::from_millis(20));
    assert_eq!(sampled_ticks(inexact, 12), [0, 2, 3, 4, 5, 6, 8, 9, 10, 11, 12]);
}

#[test]
fn an_interval_may_exceed_the_length() {
    let (history, _) = counting(window(2, 10), 21);
    assert_eq!(history.oldest(), at(10.0));
    assert_eq!([15.0, 21.0].map(|tick| read(&history, tick)), [15.0, 20.0]);
}

#[test]
fn a_value_recorded_after_a_resume_stays_while_unchanged() {
    let (mut history, mut dot) = counting(Config::default(), 5);
    history.seek(at(1.0), &mut dot);
    history.resume(&mut dot);
    (0..2).for_each(|_| history.record(&Dot { x: 50.0 }));
    assert_eq!([1.0, 2.0, 3.0].map(|tick| read(&history, tick)), [1.0, 50.0, 50.0]);
}

#[test]
fn an_abandoned_future_leaves_no_trace() {
    let (mut history, mut dot) = counting(Config::default(), 300);
    let (mut cursor, mut ghost) = (HistoryCursor::new(), dot);
    cursor.seek(&history, at(30.5), &mut ghost);
    history.rewind(Duration::from_secs(5), &mut dot);
    history.resume(&mut dot);
    (1..=60).for_each(|tick| history.record(&Dot { x: -(tick as f32) }));

    assert!(history.sample(at(61.0)).is_none());
    cursor.seek(&history, at(30.5), &mut ghost);
    assert_eq!(ghost.x, -30.5);
    for tick in (0..60).rev() {
        history.seek(at(tick.into()), &mut dot);
        assert_eq!(dot.x, -(tick as f32));
    }
}

#[test]
fn a_cursor_can_move_to_another_history() {
    let (rising, _) = counting(Config::default(), 9);
    let (flat, mut ghost) = recorded(Config::default(), [4.0; 10]);
    let mut cursor = HistoryCursor::new();
    cursor.seek(&rising, at(2.0), &mut ghost);
    cursor.seek(&flat, at(2.0), &mut ghost);
    assert_eq!((ghost.x, cursor.playhead()), (4.0, Some(at(2.0))));
}

#[test]
fn samples_a_nanosecond_apart_at_a_huge_time_blend() {
    let nanosecond = Span::ticks(60) * 1e-9;
    let mut history = History::new(Config::default().interval(nanosecond), &Dot { x: 0.0 });
    history.record_after(Span::ticks(i64::MAX), &Dot { x: 1.0 });
    history.record_after(nanosecond, &Dot { x: 2.0 });
    let x = history.sample(history.newest() - nanosecond * 0.5).expect("held").x;
    assert!((x - 1.5).abs() < 0.01, "{x}");
}

#[test]
fn differences_are_undone_bit_for_bit() {
    let wave = |tick: u16| (f32::from(tick) * 0.37).sin() * 10_f32.powi(i32::from(tick % 9) - 4);
    let (mut history, mut dot) = recorded(window(3600, 1), (0..3600).map(wave));
    for tick in (0..3599).rev() {
        history.rewind(Span::ticks(1), &mut dot);
        assert_eq!(dot.x.to_bits(), wave(tick).to_bits());
    }
}

#[test]
fn a_careless_partial_eq_hides_nothing() {
    #[derive(Rewind)]
    struct Enemy {
        id: u8,
        #[rewind(delta)]
        health: u8,
    }
    impl PartialEq for Enemy {
        fn eq(&self, other: &Self) -> bool {
            self.id == other.id
        }
    }
    let mut history = History::new(Config::default(), &Enemy { id: 1, health: 9 });
    history.record(&Enemy { id: 1, health: 4 });
    assert_eq!(history.sample(at(1.0)).expect("held").health, 4);
}

#[test]
fn nothing_is_blended_into_a_cut_and_the_grid_stays() {
    let (mut history, mut dot) = recorded(window(100, 4), [0.0; 6]);
    history.cut();
    dot.x = 1000.0;
    (6..=8).for_each(|_| history.record(&dot));
    for quarter in (0..32).rev().chain(0..32) {
        history.seek(at(f64::from(quarter) / 4.0), &mut dot);
        assert_eq!(dot.x, if quarter < 24 { 0.0 } else { 1000.0 });
    }
    assert_eq!(history.resume(&mut dot), at(6.0));
    [1001.0, 1002.0, 1003.0].into_iter().for_each(|x| history.record(&Dot { x }));
    assert_eq!(read(&history, 9.0), 1002.0);
}

#[test]
fn the_present_acts_as_the_last_sample_and_comes_back_exactly() {
    #[derive(Rewind)]
    struct Coarse {
        #[rewind(lerp, quantize = 1.0)]
        x: f32,
    }
    let mut value = Coarse { x: 0.25 };
    let mut history = History::new(window(100, 10), &value);
    value.x = 4.5;
    (0..4).for_each(|_| history.record(&value));
    assert_eq!(history.sample(at(4.0)).expect("held").x, 0.0);
    history.rewind(Span::ticks(2), &mut value);
    assert_eq!(value.x, 2.25);
    history.cancel(&mut value);
    assert_eq!((value.x, history.is_rewound()), (4.5, false));
}

#[test]
fn resume_goes_on_from_a_sample_and_never_from_a_blend() {
    let (mut history, mut dot) = counting(window(100, 4), 12);
    dot.x = 99.0;
    assert_eq!((history.resume(&mut dot), dot.x), (at(12.0), 99.0));
    history.seek(at(7.5), &mut dot);
    assert_eq!(dot.x, 7.5);
    assert_eq!((history.resume(&mut dot), dot.x), (at(4.0), 4.0));
}

#[test]
fn recording_without_a_resume_cuts_at_the_next_whole_tick() {
    let (mut history, mut dot) = counting(window(100, 4), 12);
    history.seek(at(5.5), &mut dot);
    history.record(&Dot { x: -1.0 });
    assert_eq!((history.newest(), history.is_rewound()), (at(6.0), false));
    assert_eq!([5.9, 6.0].map(|tick| read(&history, tick)), [4.0, -1.0]);
}

#[test]
fn variable_frames_keep_their_true_times() {
    let mut history = History::new(window(100, 2), &Dot { x: 0.0 });
    history.record_after(Span::ticks(3) * 0.5, &Dot { x: 77.0 });
    history.record_after(Span::ticks(1), &Dot { x: 2.5 });
    history.record_after(Span::ticks(10), &Dot { x: 0.0 });
    history.record_after(Span::ticks(-5), &Dot { x: 12.5 });
    assert_eq!(history.newest(), at(12.5));
    assert_eq!([1.25, 2.5, 7.5, 12.5].map(|tick| read(&history, tick)), [1.25, 2.5, 7.5, 12.5]);
}

#[test]
fn durations_follow_the_tick_rate_in_any_order_and_snap() {
    let second = Duration::from_secs(1);
    for config in [
        Config::default().length(second).tick_rate(10),
        Config::default().tick_rate(10).length(second),
    ] {
        assert_eq!(counting(config, 25).0.oldest(), at(15.0));
    }
    let (mut history, mut dot) = counting(Config::default(), 700);
    assert_eq!((history.oldest(), history.tick_rate()), (at(100.0), 60));
    history.record_after(Duration::from_secs_f32(1.0 / 60.0), &dot);
    assert_eq!(history.newest(), at(701.0));
    let thirds = [(); 3].map(|()| history.rewind(Span::ticks(1) * (1.0 / 3.0), &mut dot));
    assert_eq!(thirds[2].time(), at(700.0));
}

#[test]
fn clear_forgets_the_past_but_not_the_time() {
    let (mut history, mut dot) = counting(Config::default(), 9);
    history.rewind(Span::ticks(3), &mut dot);
    history.clear(&Dot { x: 40.0 });
    assert_eq!((history.oldest(), history.playhead()), (at(9.0), at(9.0)));
    history.record(&Dot { x: 42.0 });
    assert_eq!(read(&history, 9.5), 41.0);
    assert!(history.sample(at(8.0)).is_none());
}

#[test]
fn an_impossible_config_names_its_setting() {
    let config = Config::default();
    for (config, setting) in [
        (config.tick_rate(0), "tick_rate"),
        (config.length(Span::ticks(-1)), "length"),
        (config.interval(Span::ZERO), "interval"),
        (config.interval(Duration::from_nanos(1)), "interval"),
    ] {
        assert_eq!(History::try_new(config, &0).unwrap_err().setting(), setting);
        assert!(panic_message(|| History::new(config, &0)).contains(setting));
    }
}

#[test]
fn a_history_can_be_read_from_other_threads() {
    let mut history = History::new(Config::default(), &vec![String::from("old")]);
    history.record(&vec![String::from("new")]);
    let shared = std::sync::Arc::new(history);
    let read = std::thread::spawn(move || shared.sample(Time::ZERO)).join().expect("no panic");
    assert_eq!(read, Some(vec![String::from("old")]));
}
