use super::bevy_state;
use crate::state::impls::{entry_points, has_no_cells};
use crate::state::lanes::IfChanged;
use crate::state::{Blend, Capture, LaneWriter, Rebuild, Restore, Rewind};
use bevy_state::state::{State, States};

/// Restoring it runs no transition.
impl<S: States> Rewind for State<S> {
    type Snapshot = S;

    entry_points!();
    crate::state::offers_rebuild!();
    has_no_cells!();

    fn __restore(&mut self, snapshot: &S, _: Restore<'_>) {
        *self = Self::new(snapshot.clone());
    }

    fn __capture(&self, _: &mut Capture) -> S {
        self.get().clone()
    }

    fn __blend(_: &mut S, _: &S, _: Blend) {}

    fn __write(snapshot: &S, to: &mut LaneWriter<'_>) {
        to.whole::<IfChanged<S>>(snapshot);
    }
}

impl<S: States> Rebuild for State<S> {
    fn rebuild(snapshot: &<Self as Rewind>::Snapshot) -> Self {
        Self::new(snapshot.clone())
    }
}
