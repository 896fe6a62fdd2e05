//! Lets generated code ask what a concrete type implements, with no error if it does not.
//!
//! An inherent item is chosen over a trait's, but only where its impl's bounds hold.

use super::gate::{Met, Requirement, Unmet};
use crate::state::{LaneWriter, Lanes, Maker, Marks, Rebuild, Rewind, Schema};
use core::marker::PhantomData;

pub struct Probe<T: ?Sized>(PhantomData<T>);

impl<T: Rewind + ?Sized> Probe<T> {
    pub const IS_REWIND: bool = true;
    pub const MARKS: Marks = T::__MARKS;
    pub const CAN_BE_KEY: bool = Lanes::can_be_key::<T>();
}

impl<T: Rebuild + ?Sized> Probe<T> {
    pub const IS_REBUILD: bool = true;
}

impl<T: Rewind + Rebuild> Probe<T> {
    #[inline]
    pub fn rebuild(value: &mut T, snapshot: &T::Snapshot) -> bool {
        *value = T::rebuild(snapshot);
        true
    }

    pub fn rebuilder<M: Maker<T>>(maker: M) -> Option<M::Made>
    where
        T: 'static,
    {
        Some(maker.sized(T::rebuild))
    }
}

impl<T: Default> Probe<T> {
    #[inline]
    pub fn reset(value: &mut T) {
        *value = T::default();
    }
}

impl<T: Clone + PartialEq + 'static> Probe<T> {
    #[inline]
    pub fn offer_to_compare(value: &T, to: &mut LaneWriter<'_>) {
        to.offer_to_compare(value);
    }
}

impl<R: Requirement> Probe<R> {
    pub const VERDICT: Met = Met;
}

/// The answers for every other type.
pub trait Unknown<T: ?Sized> {
    const IS_REWIND: bool = false;
    const MARKS: Marks = Marks::NONE;
    const CAN_BE_KEY: bool = true;
    const IS_REBUILD: bool = false;
    const VERDICT: Unmet<T> = Unmet(PhantomData);

    #[inline]
    fn rebuild<S>(_value: &mut T, _snapshot: &S) -> bool {
        false
    }

    fn rebuilder<M, Made>(_maker: M) -> Option<Made> {
        None
    }

    #[inline]
    fn reset(_value: &mut T) {}

    #[inline]
    fn offer_to_compare(_value: &T, _to: &mut LaneWriter<'_>) {}

    #[inline]
    fn describe_timers(_schema: &mut Schema) {}
}

impl<T: ?Sized> Unknown<T> for Probe<T> {}
