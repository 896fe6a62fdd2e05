use crate::{halfway, rewound, travel::assert_rebuilds};
use foreign::{Colour, Timer};
use rewind::{Adapter, Convert, Rewind};
use std::marker::PhantomData;

/// Stands for another crate: nothing here is `Rewind` or `Default`.
mod foreign {
    pub struct Timer {
        pub label: &'static str,
        elapsed: f32,
    }

    impl Timer {
        pub fn new(label: &'static str, elapsed: f32) -> Self {
            Self { label, elapsed }
        }

        pub fn elapsed(&self) -> f32 {
            self.elapsed
        }

        pub fn set_elapsed(&mut self, elapsed: f32) {
            self.elapsed = elapsed;
        }
    }

    #[derive(Clone, Debug, PartialEq)]
    pub struct Colour(pub f32, pub f32);

    impl From<[f32; 2]> for Colour {
        fn from([grey, alpha]: [f32; 2]) -> Self {
            Self(grey, alpha)
        }
    }

    impl From<Colour> for [f32; 2] {
        fn from(Colour(grey, alpha): Colour) -> Self {
            [grey, alpha]
        }
    }
}

struct Elapsed;

impl Adapter for Elapsed {
    type Value = Timer;
    type State = f32;

    fn get(timer: &Timer) -> f32 {
        timer.elapsed()
    }

    fn set(timer: &mut Timer, elapsed: f32) {
        timer.set_elapsed(elapsed);
    }
}

#[derive(Rewind)]
struct Bomb {
    #[rewind(with = Elapsed, lerp, quantize = 0.5, default = Timer::new("spare", 0.0))]
    fuse: Timer,
}

fn bomb(label: &'static str, elapsed: f32) -> Bomb {
    Bomb { fuse: Timer::new(label, elapsed) }
}

#[test]
fn an_adapter_writes_only_its_own_part() {
    let Bomb { fuse } = rewound(&bomb("then", 1.0), bomb("now", 3.0));
    assert_eq!((fuse.label, fuse.elapsed()), ("now", 1.0));
}

#[test]
fn lerp_and_quantize_reach_the_state() {
    assert_eq!(halfway(&bomb("", 1.0), &bomb("", 3.0)).fuse, 2.0);
    assert_eq!(rewound(&bomb("", 1.4), bomb("", 3.0)).fuse.elapsed(), 1.5);
}

#[test]
fn a_rebuilt_field_starts_from_its_default() {
    let Bomb { fuse } = rewound(&Some(bomb("then", 1.0)), None).unwrap();
    assert_eq!((fuse.label, fuse.elapsed()), ("spare", 1.0));
}

#[test]
fn an_adapter_may_be_generic_and_name_a_key() {
    struct Length<T>(PhantomData<T>);
    impl<T: Default> Adapter for Length<T> {
        type Value = Vec<T>;
        type State = usize;

        fn get(list: &Vec<T>) -> usize {
            list.len()
        }

        fn set(list: &mut Vec<T>, length: usize) {
            list.resize_with(length, T::default);
        }
    }
    #[derive(Rewind)]
    struct Queue<T: Default>(#[rewind(with = Length<T>, key)] Vec<T>, #[rewind(skip)] u8);

    let queue = |length, tag| Queue(vec![String::new(); length], tag);
    let queues = rewound(&vec![queue(1, 0), queue(2, 0)], vec![queue(2, 7)]);
    assert_eq!(queues.iter().map(|it| (it.0.len(), it.1)).collect::<Vec<_>>(), [(1, 0), (2, 7)]);
}

#[test]
fn convert_blends_and_rebuilds_without_default() {
    #[derive(Rewind)]
    struct Lamp(#[rewind(with = Convert<[f32; 2]>, lerp, delta)] Colour);
    assert_eq!(halfway(&Lamp(Colour(0.0, 1.0)), &Lamp(Colour(1.0, 0.5))).0, [0.5, 0.75]);
    assert_rebuilds(Lamp(Colour(0.0, 1.0)), |it, tick| it.0.0 = tick.into(), |it| it.0.clone());
}
