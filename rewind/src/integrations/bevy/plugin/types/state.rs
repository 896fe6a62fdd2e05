use super::bevy_state;
use crate::state::field::private::write_if_changed;
use crate::state::impls::entry_points;
use crate::state::{Blend, Capture, Rebuild, Rewind, Sink};
use bevy_state::state::{State, States};

/// Restoring it runs no transition.
impl<S: States> Rewind for State<S> {
    type Snapshot = S;

    entry_points!();

    fn restore(&mut self, snapshot: &S) {
        *self = Self::new(snapshot.clone());
    }

    fn __capture(&self, _: &mut Capture) -> S {
        self.get().clone()
    }

    fn __blend(_: &mut S, _: &S, _: Blend) {}

    fn __write<K: Sink>(snapshot: &S, sink: &mut K) {
        write_if_changed(snapshot, sink);
    }
}

impl<S: States> Rebuild for State<S> {
    fn rebuild(snapshot: &<Self as Rewind>::Snapshot) -> Self {
        Self::new(snapshot.clone())
    }
}
