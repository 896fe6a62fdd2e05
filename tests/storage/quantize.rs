use crate::seeded::seeded;
use crate::window;
use proptest::{collection::vec, num, prelude::*};
use rewind::{History, Rewind, Time};

const STEP: f64 = 0.001;

#[derive(Clone, Rewind)]
struct Coarse {
    #[rewind(quantize = 0.001)]
    narrow: Vec<f32>,
    #[rewind(quantize = 0.001)]
    wide: f64,
}

fn stored(value: &Coarse) -> Coarse {
    let mut history = History::new(window(1), &Coarse { narrow: vec![], wide: 0.0 });
    history.record(value);
    let sample = history.sample(history.newest()).expect("held");
    Coarse { narrow: sample.narrow, wide: sample.wide }
}

fn bits(value: &Coarse) -> (Vec<u32>, u64) {
    (value.narrow.iter().map(|x| x.to_bits()).collect(), value.wide.to_bits())
}

fn narrow() -> impl Strategy<Value = f32> {
    // The grid gives way to exact values near 4194.3.
    prop_oneof![
        -10.0..10.0_f32,
        4194.0..4195.0_f32,
        -5e3..5e3_f32,
        any::<u32>().prop_map(f32::from_bits)
    ]
}

fn wide() -> impl Strategy<Value = f64> {
    prop_oneof![-10.0..10.0, 5.6e11..5.7e11, num::f64::ANY | num::f64::SIGNALING_NAN]
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_read_is_within_half_a_step_and_stays_put(narrow in vec(narrow(), 40), wide in wide()) {
        let value = Coarse { narrow, wide };
        let read = stored(&value);
        for (&x, &y) in value.narrow.iter().zip(&read.narrow) {
            let rounding = f64::from(y.abs().next_up() - y.abs()) / 2.0;
            let close = (f64::from(x) - f64::from(y)).abs() <= STEP / 2.0 + rounding;
            prop_assert!(x.to_bits() == y.to_bits() || x.abs() < 1e4 && close, "{x} read as {y}");
        }
        let close = (wide - read.wide).abs() <= STEP / 2.0 + wide.abs() * f64::EPSILON;
        prop_assert!(wide.to_bits() == read.wide.to_bits() || wide.abs() < 1e12 && close);
        prop_assert_eq!(bits(&stored(&read)), bits(&read));
    }
}

#[test]
fn values_land_on_the_nearest_multiple() {
    let read = stored(&Coarse { narrow: vec![1.2344, -1.2346, 0.0004], wide: 2.0006 });
    assert_eq!(read.narrow, [1.234, -1.235, 0.0]);
    assert_eq!(read.wide, 2001.0 * STEP);
}

#[test]
fn the_error_does_not_build_up() {
    let at = |tick: u64| Coarse { narrow: vec![tick as f32 * 0.0003], wide: (tick as f64).sqrt() };
    let (mut history, mut value) = (History::new(window(20_000), &at(0)), at(0));
    (1..=20_000).for_each(|tick| history.record(&at(tick)));
    for tick in (0..20_000).step_by(97) {
        history.seek(Time::at_tick(tick), &mut value);
        assert!((value.narrow[0] - at(tick).narrow[0]).abs() < 0.000_501);
        assert!((value.wide - at(tick).wide).abs() < 0.000_501);
    }
}
