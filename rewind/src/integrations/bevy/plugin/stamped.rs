//! A component's snapshot, with the change tick that it had.
//!
//! A merely `Clone` value cannot be compared. But if its tick is the one that was recorded, it is
//! the value that was recorded, so a restore can leave it unmarked.

use crate::state::field::private::{CloneAlways, Via};
use crate::state::impls::{entry_points, heap_of_parts};
use crate::state::{Blend, Capture, FieldShape, Identity, LaneReader, LaneWriter, Lanes, Marks};
use crate::state::{Counting, Packing, Restore, Rewind, Schema, ShapeId, was_exempt};
use core::{any::TypeId, marker::PhantomData};

pub type SnapshotOf<C, V> = <<V as Via<C>>::State as Rewind>::Snapshot;

/// A change tick, and above it how far the value has been blended from there.
pub type Stamp = u64;

/// Stands for no value in particular.
pub const UNKNOWN: Stamp = 0;

/// The stamp in a stored sample's lanes, and the lanes of its component.
#[inline]
pub fn split_lanes(lanes: &[u32]) -> (Stamp, &[u32]) {
    (lanes[0].into(), &lanes[1..])
}

/// A view of a component that is recorded through `V`. It is only ever captured.
pub struct Stamped<'a, C, V> {
    stamp: Stamp,
    component: &'a C,
    via: PhantomData<fn() -> V>,
}

impl<'a, C, V: Via<C>> Stamped<'a, C, V> {
    pub fn new(stamp: Stamp, component: &'a C) -> Self {
        Self { stamp, component, via: PhantomData }
    }

    /// Plain numbers are cheaper to compare than their stamps are to store.
    pub fn is_worth_it() -> bool {
        V::State::__LANES.has_links
    }
}

impl<C, V: Via<C> + 'static> Rewind for Stamped<'_, C, V> {
    type Snapshot = (Stamp, SnapshotOf<C, V>);

    const __LANES: Lanes = Lanes::of_fields(&[u32::__LANES, V::State::__LANES]);
    const __MARKS: Marks = Marks { exemptable: V::State::__MARKS.exemptable, ..Marks::NONE };

    entry_points!();

    fn __restore(&mut self, _: &Self::Snapshot, _: Restore<'_>) {
        unreachable!("a `ComponentPast` restores the component itself");
    }

    heap_of_parts!();

    fn __heap_bytes((_, state): &Self::Snapshot, counting: Counting) -> usize {
        V::State::__heap_bytes(state, counting)
    }

    #[inline]
    fn __capture(&self, capture: &mut Capture) -> Self::Snapshot {
        (self.stamp, V::__capture(self.component, capture))
    }

    #[inline]
    fn __blend((stamp, state): &mut Self::Snapshot, to: &Self::Snapshot, blend: Blend) {
        let holds = TypeId::of::<V>() == TypeId::of::<CloneAlways>();
        if *stamp == UNKNOWN {
            V::State::__blend(state, &to.1, blend);
        } else if *stamp != to.0 && !holds {
            V::State::__blend(state, &to.1, blend);
            *stamp |= Stamp::from(blend.t.to_bits()) << 32;
        }
    }

    fn __recorded_identity((_, state): &Self::Snapshot) -> Identity {
        Identity { exempt: was_exempt::<V::State>(state), ..Identity::NONE }
    }

    fn __shape(schema: &mut Schema, packing: Packing) -> ShapeId {
        schema.fields(&[
            FieldShape("", u32::__shape, Packing::PLAIN),
            FieldShape("", V::State::__shape, packing),
        ])
    }

    #[inline]
    fn __write((stamp, state): &Self::Snapshot, to: &mut LaneWriter<'_>) {
        to.word(*stamp as u32);
        V::State::__write(state, to);
    }

    #[inline]
    fn __read(from: &mut LaneReader<'_>) -> Self::Snapshot {
        (from.word().into(), V::State::__read(from))
    }

    #[inline]
    fn __reread((stamp, state): &mut Self::Snapshot, from: &mut LaneReader<'_>) {
        *stamp = from.word().into();
        V::State::__reread(state, from);
    }
}
