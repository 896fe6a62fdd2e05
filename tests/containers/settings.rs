//! Reading and changing the settings of a container that is in use.

use crate::{TICK, at};
use rewind::{Config, Events, History, Replay, Span, Timeline};
use std::collections::BTreeMap;
use std::time::Duration;

/// A value that packs badly.
fn noise(tick: u64) -> u64 {
    tick.wrapping_mul(0x9e37_79b9_7f4a_7c15).swap_bytes()
}

/// The same tests for each container, given how to make one and how to record a tick.
macro_rules! tests_of {
    ($name:ident, $new:expr, |$container:ident, $value:ident| $record:expr) => {
        mod $name {
            use super::*;

            macro_rules! play {
                ($target:ident, $ticks:expr) => {
                    for _ in 0..$ticks {
                        let $value = noise($target.newest().tick());
                        let $container = &mut $target;
                        $record;
                    }
                };
            }

            #[test]
            fn a_new_length_holds_from_the_next_record() {
                let mut container = $new(Config::default().tick_rate(10));
                play!(container, 50);
                container.set_length(Duration::from_secs(2)).unwrap();
                assert_eq!(
                    (container.oldest(), container.config().get_length()),
                    (at(0), TICK * 20)
                );
                play!(container, 1);
                assert_eq!(container.oldest(), at(31));

                container.set_length(TICK * 30).unwrap();
                play!(container, 5);
                assert_eq!(container.oldest(), at(31));
                play!(container, 10);
                assert_eq!(container.oldest(), at(36));
            }

            #[test]
            fn a_negative_length_is_refused_and_changes_nothing() {
                let mut container = $new(Config::default().length(TICK * 5));
                assert_eq!(container.set_length(-TICK).unwrap_err().setting(), "length");
                play!(container, 8);
                assert_eq!(container.oldest(), at(3));
            }

            #[test]
            fn a_budget_can_be_set_and_lifted() {
                let mut container = $new(Config::default().length(Span::MAX));
                play!(container, 4000);
                let budget = container.bytes() * 2 / 3;
                container.set_memory_budget(Some(budget));
                play!(container, 1);
                let oldest = container.oldest();
                assert!(container.bytes() <= budget, "{} of {budget}", container.bytes());
                assert!(at(0) < oldest && oldest < at(3900), "{oldest}");

                container.set_memory_budget(None);
                play!(container, 4000);
                assert_eq!(container.oldest(), oldest);
            }
        }
    };
}

tests_of!(history, |config| History::new(config, &0_u64), |history, value| history.record(&value));
tests_of!(events, Events::<u64>::new, |events, value| events.record([value]));
tests_of!(replay, |config| Replay::<u64, u64>::new(config, &0), |replay, value| replay
    .record(&value, &value));
tests_of!(
    timeline,
    |config| Timeline::new(config, &mut BTreeMap::from([(0_u8, 0_u64)])),
    |timeline, value| timeline.record(&mut BTreeMap::from([(0, value)]))
);

#[test]
fn a_shorter_length_takes_nothing_from_under_a_playhead() {
    let mut value = 20;
    let mut history = History::new(Config::default(), &0);
    (1..=20).for_each(|tick| history.record(&tick));
    history.seek(at(5), &mut value);
    history.set_length(TICK * 2).unwrap();
    history.rewind(TICK, &mut value);
    assert_eq!((history.resume(&mut value), value), (at(4), 4));
    history.record(&5);
    assert_eq!(history.oldest(), at(3));
}

#[test]
fn steady_frame_times_take_no_more_memory_as_they_go_on() {
    let mut history = History::new(Config::default().length(Span::MAX), &0);
    let mut events = Events::<u8>::new(Config::default().length(Span::MAX));
    let mut bytes_after = |frames| {
        for _ in 0..frames {
            history.record_after(Duration::from_micros(16_667), &0);
            events.record_after(Duration::from_micros(16_667), []);
        }
        [history.bytes(), events.bytes()]
    };
    assert_eq!(bytes_after(10), bytes_after(10_000));
}
