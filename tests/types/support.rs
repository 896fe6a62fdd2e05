use rewind::{Config, History, Lerp, Rebuild, Rewind, Span, Time};
use std::fmt::Debug;

pub use crate::panics::panic_message;

#[derive(Rewind, Debug, PartialEq)]
pub struct Blended<T: Lerp>(#[rewind(lerp)] pub T);

#[derive(Rewind, Debug, PartialEq)]
pub struct Delta<T>(#[rewind(delta)] pub T);

#[derive(Rewind, Debug, PartialEq)]
pub struct Quantized<T>(#[rewind(quantize = 0.01)] pub T);

pub fn start<T: Rewind>(value: &T) -> History<T> {
    History::new(Config::default(), value)
}

pub fn at(ticks: f64) -> Time {
    Time::ZERO + Span::ticks(1) * ticks
}

/// Records one state a tick, then seeks to each out of order. Each is also read in a list with
/// `delta`, from which it is absent at every fourth tick, so that it must be rebuilt.
#[track_caller]
pub fn round_trip_by<T: Rewind + Rebuild + 'static, V: PartialEq + Debug>(
    state: impl Fn(u8) -> T,
    view: impl Fn(&T) -> V,
) {
    const TICKS: u8 = 26;
    let both = |tick| (state(tick), Delta(Vec::from_iter((tick % 4 != 3).then(|| state(tick)))));
    let mut value = both(0);
    let mut history = start(&value);
    for tick in 1..=TICKS {
        value = both(tick);
        history.record(&value);
    }
    for tick in (0..=u64::from(TICKS)).map(|step| step * 10 % 27) {
        history.seek(Time::at_tick(tick), &mut value);
        let expected = both(tick as u8);
        assert_eq!(view(&value.0), view(&expected.0), "at tick {tick}");
        let listed = |list: &[T]| list.iter().map(&view).collect::<Vec<_>>();
        assert_eq!(listed(&value.1.0), listed(&expected.1.0), "in a list at tick {tick}");
    }
}

/// Compares by `Debug`, which tells the zeros apart and finds NaN equal to itself.
#[track_caller]
pub fn round_trip<T: Rewind + Rebuild + Debug + 'static>(state: impl Fn(u8) -> T) {
    round_trip_by(state, |value| format!("{value:?}"));
}

/// What a seek gives a fraction `t` of the way between two samples.
pub fn between<T: Rewind>(from: T, mut to: T, t: f64) -> T {
    let mut history = start(&from);
    history.record(&to);
    history.seek(at(t), &mut to);
    to
}

/// The same for a field that is marked `lerp`.
pub fn blend<T: Lerp + 'static>(from: T, to: T, t: f64) -> T {
    between(Blended(from), Blended(to), t).0
}

/// What comes back from a field that is quantized to 0.01.
pub fn quantized<T: Rewind + 'static>(value: T) -> T::Snapshot {
    let value = Quantized(value);
    let mut history = start(&value);
    (0..3).for_each(|_| history.record(&value));
    history.sample(Time::at_tick(1)).unwrap().0
}

pub fn on_a_2_mib_stack(test: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(2 << 20).spawn(test).unwrap().join().unwrap();
}
