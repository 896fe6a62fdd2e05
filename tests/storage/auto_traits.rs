//! A container is `Send` when its snapshot is, whatever an impl does with the hidden items.

use crate::panics::panic_message;
use rewind::__private::{LaneWriter, Lanes, Packing, Schema, ShapeId};
use rewind::{Config, History, Rewind};
use std::rc::Rc;

/// Its snapshot is `Send`, and it tries to have a `T` stored in its place.
struct Smuggler<T>(T);

impl<T: Rewind + Default> Rewind for Smuggler<T> {
    type Snapshot = u8;

    const __LANES: Lanes = T::__LANES;

    fn capture(&self) -> u8 {
        0
    }

    fn restore(&mut self, _: &u8) {}

    fn interpolate(_: &u8, _: &u8, _: f32) -> u8 {
        0
    }

    fn __shape(schema: &mut Schema, packing: Packing) -> ShapeId {
        T::__shape(schema, packing)
    }

    fn __write(_: &u8, to: &mut LaneWriter<'_>) {
        T::__write(&T::default().capture(), to);
    }
}

#[test]
fn a_value_that_is_not_in_the_snapshot_is_never_stored() {
    fn check<T: Rewind + Default>() {
        let alone = panic_message(|| History::new(Config::default(), &Smuggler(T::default())));
        let listed = panic_message(|| History::new(Config::default(), &[Smuggler(T::default())]));
        for message in [alone, listed] {
            assert!(message.contains("not in its snapshot"), "{message}");
        }
    }

    check::<Rc<u8>>();
    check::<Rc<str>>();
    check::<Box<Rc<str>>>();
    check::<rewind::Timers<Rc<u8>>>();
}
