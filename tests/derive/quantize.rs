use crate::{rewound, travel::assert_rebuilds};
use rewind::{Config, History, Rewind, Span};

const STEP: f32 = 0.25;

#[derive(Rewind, Debug, PartialEq)]
struct Exact(#[rewind(delta)] f32);

#[derive(Rewind, Debug, PartialEq)]
struct Probe {
    #[rewind(quantize = 0.5)]
    literal: f32,
    plain: f32,
    #[rewind(quantize = STEP)]
    constant: f64,
    #[rewind(quantize = Self::COARSE * 2.0)]
    nested: Vec<Option<[f32; 1]>>,
    #[rewind(quantize = 10)]
    mixed: (f32, u32, Exact),
}

impl Probe {
    const COARSE: f64 = 1.0;

    fn at(x: f32) -> Self {
        let (nested, mixed) = (vec![Some([x])], (x, x as u32, Exact(x)));
        Self { literal: x, plain: x, constant: x.into(), nested, mixed }
    }
}

#[test]
fn each_field_is_rounded_to_its_own_step() {
    let expected = Probe {
        literal: 7.5,
        plain: 7.3,
        constant: 7.25,
        nested: vec![Some([8.0])],
        mixed: (10.0, 7, Exact(7.3)),
    };
    assert_eq!(rewound(&Probe::at(7.3), Probe::at(0.0)), expected);
}

#[test]
fn a_snapshot_is_exact() {
    assert_eq!(Probe::at(7.3).capture().literal, 7.3);
}

#[test]
fn each_variant_has_its_own_step() {
    #[derive(Rewind, Debug, PartialEq)]
    enum Gauge {
        Coarse(#[rewind(quantize = 1.0)] f32),
        Fine(#[rewind(quantize = 0.25)] f64),
        Exact(f32),
    }
    let back = |gauge| rewound(&gauge, Gauge::Exact(0.0));
    assert_eq!(back(Gauge::Coarse(7.3)), Gauge::Coarse(7.0));
    assert_eq!(back(Gauge::Fine(7.3)), Gauge::Fine(7.25));
    assert_eq!(back(Gauge::Exact(7.3)), Gauge::Exact(7.3));
}

#[test]
fn a_step_may_come_from_a_parameter() {
    #[derive(Rewind)]
    struct Dial<const NOTCHES: u32>(#[rewind(quantize = 1.0 / NOTCHES as f64)] f32);
    assert_eq!(rewound(&Dial::<2>(0.3), Dial(0.0)).0, 0.5);
    assert_eq!(rewound(&Dial::<4>(0.3), Dial(0.0)).0, 0.25);
}

#[test]
fn delta_keeps_every_bit() {
    let step = |exact: &mut Exact, tick| exact.0 = (f32::from(tick) * 0.1).tan();
    assert_rebuilds(Exact(f32::NAN), step, |exact| exact.0.to_bits());
}

#[test]
fn delta_and_then_quantize_each_take_less_memory() {
    #[derive(Rewind)]
    struct Whole(f32);
    #[derive(Rewind)]
    struct Rounded(#[rewind(quantize = 0.01)] f32);

    fn bytes<T: Rewind>(at: fn(f32) -> T) -> usize {
        let mut history = History::new(Config::default().length(Span::MAX), &at(0.0));
        (0..20_000_u16).for_each(|tick| history.record(&at((f32::from(tick) * 0.003).sin())));
        history.bytes()
    }
    let sizes = [bytes(Whole), bytes(Exact), bytes(Rounded)];
    assert!(sizes[0] > sizes[1] && sizes[1] > sizes[2], "{sizes:?}");
}
