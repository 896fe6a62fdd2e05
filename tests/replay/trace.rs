use crate::panic_message;
use rewind::StepTrace;
use std::time::Duration;

fn millis(count: u64) -> Option<Duration> {
    Some(Duration::from_millis(count))
}

#[test]
fn the_statistics_cover_the_window() {
    let mut trace = StepTrace::new(100);
    trace.record(Duration::from_secs(9));
    (1..=100).rev().for_each(|count| trace.record(Duration::from_millis(count)));
    assert_eq!((trace.last(), trace.worst()), (millis(1), millis(100)));
    assert_eq!(trace.mean(), Some(Duration::from_micros(50_500)));
    for (percent, time) in [(0.0, 1), (7.0, 7), (50.0, 50), (99.0, 99), (99.1, 100), (100.0, 100)] {
        assert_eq!(trace.percentile(percent), millis(time));
    }
    assert_eq!((trace.iter().len(), trace.iter().next()), (100, millis(100)));
    trace.clear();
    assert_eq!([trace.last(), trace.mean(), trace.worst(), trace.percentile(50.0)], [None; 4]);
}

#[test]
fn it_reads_only_the_caller_s_clock() {
    let mut readings = [10, 13, 20, 5].into_iter().map(Duration::from_millis);
    let mut trace = StepTrace::new(usize::MAX);
    assert_eq!(trace.measure(|| readings.next().unwrap(), || "result"), "result");
    trace.measure(|| readings.next().unwrap(), || ());
    assert!(trace.iter().map(Some).eq([millis(3), millis(0)]));
}

#[test]
fn huge_times_do_not_overflow_the_mean() {
    let mut trace = StepTrace::new(3);
    (0..3).for_each(|_| trace.record(Duration::MAX));
    assert_eq!(trace.mean(), Some(Duration::MAX));
}

#[test]
fn misuse_is_named() {
    assert!(panic_message(|| StepTrace::new(0)).contains("at least one step"));
    assert!(panic_message(|| StepTrace::new(1).percentile(f64::NAN)).contains("0..=100"));
}
