//! Values that are kept whole, beside the lanes: text, handles, and whatever cannot be seen into.

use super::{LaneWriter, Lanes, Sink};
use crate::memory::{deque_bytes, push_snug, trim, vec_bytes};
use crate::state::Rewind;
use alloc::{boxed::Box, collections::VecDeque, vec, vec::Vec};
use core::any::{Any, type_name};
use core::marker::PhantomData;

/// A way to keep values whole.
pub(crate) trait Whole {
    type Value: Clone + 'static;

    /// `false` if `is_same` can never tell.
    const HAS_EQUALITY: bool = true;

    /// Whether `earlier` can stand for `value`. If that is not known, it cannot.
    fn is_same(_earlier: &Self::Value, _value: &Self::Value) -> bool {
        false
    }

    fn heap_bytes(_value: &Self::Value) -> usize {
        0
    }

    /// What can be seen of it. It must agree with the shape that was given for its contents.
    fn inside<'a>(_value: &'a Self::Value, _sink: &mut dyn Sink) -> Inside<'a> {
        Inside::Opaque(type_name::<Self::Value>())
    }
}

pub(crate) enum Inside<'a> {
    /// The name of its type.
    Opaque(&'static str),
    Text(&'a str),
    /// That of a shared pointer.
    Address(usize),
    /// Lanes, whose own lists and whole values have gone to the sink.
    Lanes(Vec<u32>),
}

impl Inside<'_> {
    /// The `lanes` that `write` fills.
    pub fn write(lanes: Lanes, sink: &mut dyn Sink, write: &dyn Fn(&mut LaneWriter<'_>)) -> Self {
        let mut lanes = vec![0; lanes.count];
        write(&mut LaneWriter::detached(sink, &mut lanes));
        Self::Lanes(lanes)
    }
}

/// A snapshot that is stored again at every sample.
pub(crate) struct AsSnapshot<T: ?Sized>(PhantomData<T>);

impl<T: Rewind + ?Sized> Whole for AsSnapshot<T> {
    type Value = T::Snapshot;

    const HAS_EQUALITY: bool = false;

    fn heap_bytes(snapshot: &T::Snapshot) -> usize {
        T::heap_bytes(snapshot)
    }
}

/// A value that is stored again when its `PartialEq` sees a change.
pub(crate) struct IfChanged<V>(PhantomData<V>);

impl<V: Clone + PartialEq + 'static> Whole for IfChanged<V> {
    type Value = V;

    fn is_same(earlier: &V, value: &V) -> bool {
        earlier == value
    }
}

/// A value and its [`Whole`], for code that knows neither.
pub(crate) trait AnyWhole {
    fn value(&self) -> &dyn Any;
    fn boxed(&self) -> Box<dyn Any>;
    fn has_equality(&self) -> bool;
    fn is_same(&self, earlier: &dyn Any) -> bool;
    fn inside(&self, sink: &mut dyn Sink) -> Inside<'_>;
}

pub(super) struct Erased<'a, W: Whole>(pub &'a W::Value);

impl<W: Whole> AnyWhole for Erased<'_, W> {
    fn value(&self) -> &dyn Any {
        self.0
    }

    fn boxed(&self) -> Box<dyn Any> {
        Box::new(self.0.clone())
    }

    fn has_equality(&self) -> bool {
        W::HAS_EQUALITY
    }

    fn is_same(&self, earlier: &dyn Any) -> bool {
        earlier.downcast_ref().is_some_and(|earlier| W::is_same(earlier, self.0))
    }

    fn inside(&self, sink: &mut dyn Sink) -> Inside<'_> {
        W::inside(self.0, sink)
    }
}

/// For each slot, a queue of the values that it has had. A `None` is a while without one.
///
/// This is the part of keeping them that needs their type. Storage does the bookkeeping.
pub(crate) trait AnyVersions {
    fn latest(&self, slot: usize) -> Option<&dyn Any>;
    fn get(&self, slot: usize, index: usize) -> Option<&dyn Any>;
    /// Adds a clone, and returns its index. If the `Clone` panics, nothing has changed.
    fn push(&mut self, slot: usize, value: Option<&dyn Any>) -> usize;
    /// Drops the oldest or the newest. If the `Drop` panics, the value is gone all the same.
    fn pop(&mut self, slot: usize, oldest: bool);
    fn bytes(&self) -> usize;
}

pub(crate) fn new_versions<W: Whole>() -> Box<dyn AnyVersions> {
    Box::new(Versions { slots: Vec::new(), heap_bytes: W::heap_bytes, held: 0 })
}

struct Versions<V> {
    slots: Vec<VecDeque<Option<V>>>,
    heap_bytes: fn(&V) -> usize,
    /// What the queues and their values hold.
    held: usize,
}

impl<V: Clone + 'static> AnyVersions for Versions<V> {
    fn latest(&self, slot: usize) -> Option<&dyn Any> {
        Some(self.slots.get(slot)?.back()?.as_ref()?)
    }

    fn get(&self, slot: usize, index: usize) -> Option<&dyn Any> {
        Some(self.slots.get(slot)?.get(index)?.as_ref()?)
    }

    fn push(&mut self, slot: usize, value: Option<&dyn Any>) -> usize {
        let value = value.map(|value| {
            value.downcast_ref::<V>().expect("a lane is written as it was described").clone()
        });
        let heap = value.as_ref().map_or(0, self.heap_bytes);
        if self.slots.len() <= slot {
            self.slots.resize_with(slot + 1, VecDeque::new);
        }
        let queue = &mut self.slots[slot];
        let before = deque_bytes(queue);
        if queue.is_empty() {
            // A lane is zero until it is first written, so version zero stands for no value.
            queue.reserve_exact(2);
            queue.push_back(None);
        }
        push_snug(queue, value);
        self.held += heap + deque_bytes(queue) - before;
        queue.len() - 1
    }

    fn pop(&mut self, slot: usize, oldest: bool) {
        let queue = &mut self.slots[slot];
        let before = deque_bytes(queue);
        let removed = if oldest { queue.pop_front() } else { queue.pop_back() }.flatten();
        trim(queue);
        // A value with shared parts may report more now than when it was stored.
        self.held = (self.held + deque_bytes(queue))
            .saturating_sub(before + removed.as_ref().map_or(0, self.heap_bytes));
    }

    fn bytes(&self) -> usize {
        size_of::<Self>() + vec_bytes(&self.slots) + self.held
    }
}
