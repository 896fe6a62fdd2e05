//! A component's snapshot, with the change tick that it had.
//!
//! A merely `Clone` value cannot be compared. But if its tick is the one that was recorded, it is
//! the value that was recorded, so a restore can leave it unmarked.

use crate::state::field::private::{CloneAlways, Via};
use crate::state::impls::entry_points;
use crate::state::{Blend, Capture, Layout, Packing, Rewind, Sink, Source};
use core::{any::TypeId, marker::PhantomData};

pub type SnapshotOf<C, V> = <<V as Via<C>>::State as Rewind>::Snapshot;

/// A change tick, and above it how far the value has been blended from there.
pub type Stamp = u64;

/// Stands for no value in particular.
pub const UNKNOWN: Stamp = 0;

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
        let mut probe = OutOfLine(false);
        V::State::__describe(&mut probe, Packing::PLAIN);
        probe.0
    }
}

impl<C, V: Via<C> + 'static> Rewind for Stamped<'_, C, V> {
    type Snapshot = (Stamp, SnapshotOf<C, V>);

    const __LANES: usize = 1 + V::State::__LANES;
    const __MAY_BE_EXEMPT: bool = V::State::__MAY_BE_EXEMPT;

    entry_points!();

    fn restore(&mut self, _: &Self::Snapshot) {
        unreachable!("a track restores the component itself");
    }

    fn heap_bytes((_, state): &Self::Snapshot) -> usize {
        V::State::heap_bytes(state)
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

    fn __was_exempt((_, state): &Self::Snapshot) -> bool {
        V::State::__was_exempt(state)
    }

    fn __describe<L: Layout>(layout: &mut L, packing: Packing) {
        layout.word(Packing::PLAIN);
        V::State::__describe(layout, packing);
    }

    #[inline]
    fn __write<S: Sink>((stamp, state): &Self::Snapshot, sink: &mut S) {
        sink.word(*stamp as u32);
        V::State::__write(state, sink);
    }

    #[inline]
    fn __read<S: Source>(source: &mut S) -> Self::Snapshot {
        (source.word().into(), V::State::__read(source))
    }

    #[inline]
    fn __reread<S: Source>((stamp, state): &mut Self::Snapshot, source: &mut S) {
        *stamp = source.word().into();
        V::State::__reread(state, source);
    }
}

/// Finds out whether a type has a list or an opaque value.
struct OutOfLine(bool);

impl Layout for OutOfLine {
    fn word(&mut self, _: Packing) {}

    fn float(&mut self, _: Packing) {}

    fn opaque<V: 'static>(&mut self, _: fn(&V) -> usize) {
        self.0 = true;
    }

    fn list<T: Rewind + ?Sized>(&mut self, _: Packing) {
        self.0 = true;
    }

    fn field(&mut self, _: &'static str, describe: impl FnOnce(&mut Self)) {
        describe(self);
    }
}
