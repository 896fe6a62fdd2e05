//! `Time`, `Span` and `Config`.

#[path = "../common/seeded.rs"]
mod seeded;

use proptest::prelude::*;
use rewind::{Config, Span, Time};
use std::time::Duration;

#[test]
fn arithmetic_saturates() {
    assert_eq!(Time::at_tick(3) - Span::ticks(5), Time::ZERO);
    assert_eq!(Time::at_tick(u64::MAX) + Span::ticks(5), Time::MAX);
    assert_eq!(Time::MAX.tick(), u64::MAX);
    assert_eq!(Span::MAX + Span::MAX, Span::MAX);
    assert_eq!(-Span::MAX - Span::MAX, -Span::MAX);
    assert_eq!(Time::ZERO - Time::MAX, -Span::MAX);
}

#[test]
fn odd_factors_give_defined_spans() {
    assert_eq!(Span::ticks(3) * f64::NAN, Span::ZERO);
    assert_eq!(Span::ticks(3) * f32::INFINITY, Span::MAX);
    assert_eq!(Span::ticks(3) * f64::NEG_INFINITY, -Span::MAX);
    assert_eq!(Span::ZERO * f64::INFINITY, Span::ZERO);
    assert_eq!(Span::MAX * 0.0, Span::ZERO);
    assert_eq!(Span::MAX * 1.0, Span::MAX);
    assert_eq!(Span::MAX * f64::MIN_POSITIVE, Span::ZERO);
    assert_eq!(Span::ticks(-3) * -2, Span::ticks(6));
    assert_eq!(Span::ticks(1) * Time::at_tick(9).tick(), Span::ticks(9));
}

#[test]
fn a_late_time_is_as_precise_as_an_early_one() {
    let sliver = Span::ticks(1) * 1e-6;
    let late = Time::at_tick(u64::MAX - 1);
    assert!(sliver > Span::ZERO);
    assert_eq!(late + sliver - late, sliver);
    assert_eq!((Span::ticks(i64::MAX) * 0.5) * 2.0, Span::ticks(i64::MAX));
}

#[test]
fn times_print_in_ticks() {
    assert_eq!((Time::at_tick(20) + Span::ticks(1) * 0.0625).to_string(), "tick 20.0625");
    assert_eq!(format!("{:?}", Span::ticks(-3) * 0.5), "-1.5 ticks");
    assert_eq!(Span::ticks(1).to_string(), "1 tick");
}

#[test]
fn a_config_gives_back_its_settings_in_ticks() {
    let read = |config: Config| {
        (
            config.get_tick_rate(),
            config.get_length(),
            config.get_interval(),
            config.get_memory_budget(),
        )
    };
    assert_eq!(read(Config::default()), (60, Span::ticks(600), Span::ticks(1), None));
    let config =
        Config::default().interval(Duration::from_millis(500)).tick_rate(8).memory_budget(9);
    assert_eq!(read(config), (8, Span::ticks(80), Span::ticks(4), Some(9)));
}

#[test]
fn a_span_is_a_duration_unless_it_is_negative_or_has_no_rate() {
    assert_eq!(Span::ticks(1).to_duration(60), Some(Duration::from_nanos(16_666_667)));
    assert_eq!(Span::ZERO.to_duration(60), Some(Duration::ZERO));
    assert_eq!(Span::MAX.to_duration(1), Some(Duration::MAX));
    assert_eq!([Span::ticks(-1).to_duration(60), Span::ticks(1).to_duration(0)], [None; 2]);
}

proptest! {
    #![proptest_config(seeded::seeded(256))]

    #[test]
    fn whole_ticks_come_back_from_a_duration(ticks in 0..i64::MAX, rate in 1..100_000_u32) {
        let duration = Span::ticks(ticks).to_duration(rate).unwrap();
        prop_assert_eq!(Span::from_duration(duration, rate), Span::ticks(ticks));
    }

    #[test]
    fn scaling_rounds_to_nearest(ticks in -1000_i64..1000, factor in -100.0..100.0_f64) {
        let error = (Span::ticks(ticks) * factor).as_ticks() - ticks as f64 * factor;
        prop_assert!(error.abs() <= 0.6 / 2_f64.powi(32));
    }
}
