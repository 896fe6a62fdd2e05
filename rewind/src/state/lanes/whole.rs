//! Values that are kept whole, beside the lanes: text, handles, and whatever cannot be seen into.

use super::versions::{AnyVersions, Clones, Version};
use super::{LaneWriter, Lanes, Sink};
use crate::state::{Rewind, schema::Load};
use alloc::{boxed::Box, vec, vec::Vec};
use core::any::{Any, TypeId, type_name};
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

    /// How much of both values' `heap_bytes` is the same memory.
    fn shared_bytes(_earlier: &Self::Value, _value: &Self::Value) -> usize {
        0
    }

    /// Its text, if it is to be kept as that and not as a clone.
    fn text(_value: &Self::Value) -> Option<&str> {
        None
    }

    /// Somewhere to keep its versions.
    fn new_versions() -> Box<dyn AnyVersions> {
        Box::new(Clones::new(Self::heap_bytes, Self::shared_bytes))
    }

    /// What can be seen of it. It must agree with the shape that was given for its contents.
    fn inside<'a>(_value: &'a Self::Value, _sink: &mut dyn Sink) -> Inside<'a> {
        Inside::Opaque(type_name::<Self::Value>())
    }

    /// How to make one from a file.
    fn load() -> Load {
        Load::ByType(TypeId::of::<Self::Value>())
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
    fn version(&self) -> Version<'_>;
}

impl dyn AnyWhole + '_ {
    /// Whether `earlier` can stand for it.
    #[inline]
    pub fn is_version(&self, earlier: Version<'_>) -> bool {
        match earlier {
            Version::Nothing => false,
            Version::Value(earlier) => self.is_same(earlier),
            Version::Text(earlier) => matches!(self.version(), Version::Text(it) if it == earlier),
        }
    }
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

    fn version(&self) -> Version<'_> {
        match W::text(self.0) {
            Some(text) => Version::Text(text),
            None => Version::Value(self.0),
        }
    }
}
