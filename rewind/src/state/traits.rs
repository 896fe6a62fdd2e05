use super::lanes::{AsSnapshot, Bulk};
use super::{Blend, Capture, Identity, LaneReader, LaneWriter, Lanes, Marks, Packing, Restore};
use super::{Counting, Maker, Schema, ShapeId, by_hand};

/// State that can be recorded and put back. Derive it.
///
/// A hand-written impl of the four required items works in every container. It is opaque to
/// storage: its snapshot is cloned at each sample.
///
/// ```
/// use rewind::Rewind;
///
/// struct Fuse {
///     left: f32,
/// }
///
/// impl Rewind for Fuse {
///     type Snapshot = f32;
///
///     fn capture(&self) -> f32 {
///         self.left
///     }
///     fn restore(&mut self, left: &f32) {
///         self.left = *left;
///     }
///     fn interpolate(from: &f32, to: &f32, t: f32) -> f32 {
///         from + (to - from) * t
///     }
/// }
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be recorded: it does not implement `Rewind`",
    label = "this type does not implement `Rewind`",
    note = "for a struct or an enum of your own, add `#[derive(Rewind)]` to it",
    note = "to record it as it is, mark the field `#[rewind(clone)]`; to leave it out, `#[rewind(skip)]`",
    note = "for a glam type, enable the feature of `rewind` for your glam: `glam-027` (macroquad), `glam-032`, `glam-033` or `glam-034`"
)]
pub trait Rewind {
    /// An exact copy of the recorded part of a value.
    type Snapshot: Clone + 'static;

    /// Copies the recorded part of `self`.
    fn capture(&self) -> Self::Snapshot;

    /// Writes a snapshot back, in place. What is not recorded is left alone.
    fn restore(&mut self, snapshot: &Self::Snapshot);

    /// The state a fraction `t` of the way between two snapshots.
    ///
    /// Numbers and maths types hold `from` until `t` reaches 1. A derived type blends the fields
    /// that are marked `lerp`.
    fn interpolate(from: &Self::Snapshot, to: &Self::Snapshot, t: f32) -> Self::Snapshot;

    /// The heap memory that a snapshot owns.
    ///
    /// Override it in a hand-written impl to have that memory count towards a container's
    /// `bytes()` and its budget.
    #[inline]
    fn heap_bytes(_snapshot: &Self::Snapshot) -> usize {
        0
    }

    /// Writes a snapshot back through a shared reference, which is all that an `Rc` or an `Arc`
    /// gives. Set it in a hand-written impl that records what is in a cell, a lock or an atomic.
    ///
    /// Without it, a value behind such a pointer is taken never to change. If its snapshot is a
    /// number, a flag or a string that shows otherwise, a restore panics and says so.
    ///
    /// ```
    /// use rewind::Rewind;
    /// use std::{cell::Cell, rc::Rc};
    ///
    /// struct Fuse(Cell<u32>);
    ///
    /// impl Rewind for Fuse {
    ///     type Snapshot = u32;
    ///
    ///     const RESTORE_SHARED: Option<fn(&Self, &u32)> = Some(|fuse, left| fuse.0.set(*left));
    ///
    ///     fn capture(&self) -> u32 {
    ///         self.0.get()
    ///     }
    ///     fn restore(&mut self, left: &u32) {
    ///         self.0.set(*left);
    ///     }
    ///     fn interpolate(from: &u32, _to: &u32, _t: f32) -> u32 {
    ///         *from
    ///     }
    /// }
    ///
    /// let mut fuse = Rc::new(Fuse(Cell::new(9)));
    /// let lit = fuse.capture();
    /// fuse.0.set(0);
    /// fuse.restore(&lit);
    /// assert_eq!(fuse.0.get(), 9);
    /// ```
    #[allow(clippy::type_complexity, reason = "an alias would be one more public name")]
    const RESTORE_SHARED: Option<fn(&Self, &Self::Snapshot)> = None;

    // Everything below is private to this crate and its derive, and may change in any release.
    // The defaults treat a snapshot as one opaque value.
    //
    // The two constants cannot be one. `__MARKS` looks through pointers and stops at a derived
    // type, and `__LANES` does the opposite, so neither goes round in circles on a recursive type.

    #[doc(hidden)]
    const __LANES: Lanes = Lanes::OPAQUE;

    #[doc(hidden)]
    const __MARKS: Marks = Marks::NONE;

    /// `heap_bytes`, or only a part of it.
    #[doc(hidden)]
    #[inline]
    fn __heap_bytes(snapshot: &Self::Snapshot, _counting: Counting) -> usize {
        Self::heap_bytes(snapshot)
    }

    /// Adds the type to a schema. `packing` is what the field that holds it asks for.
    #[doc(hidden)]
    fn __shape(schema: &mut Schema, _packing: Packing) -> ShapeId {
        schema.opaque::<Self>()
    }

    #[doc(hidden)]
    #[inline]
    fn __write(snapshot: &Self::Snapshot, to: &mut LaneWriter<'_>) {
        to.whole::<AsSnapshot<Self>>(snapshot);
    }

    #[doc(hidden)]
    #[inline]
    fn __read(from: &mut LaneReader<'_>) -> Self::Snapshot {
        from.whole::<Self::Snapshot>().clone()
    }

    /// `__read` over an older snapshot, to reuse its allocations.
    #[doc(hidden)]
    #[inline]
    fn __reread(snapshot: &mut Self::Snapshot, from: &mut LaneReader<'_>) {
        *snapshot = Self::__read(from);
    }

    /// `capture`, as one part of a larger capture.
    #[doc(hidden)]
    #[inline]
    fn __capture(&self, _capture: &mut Capture) -> Self::Snapshot {
        self.capture()
    }

    /// `__capture` over an older snapshot, to reuse its allocations.
    #[doc(hidden)]
    #[inline]
    fn __recapture(&self, snapshot: &mut Self::Snapshot, capture: &mut Capture) {
        *snapshot = self.__capture(capture);
    }

    /// For a number, loops over slices of it that are compiled in this crate.
    #[doc(hidden)]
    #[inline(always)]
    fn __bulk<'a>() -> Option<&'a dyn Bulk<Self>>
    where
        Self: 'a,
    {
        None
    }

    /// `clone_from`, which for a tuple would allocate afresh.
    #[doc(hidden)]
    #[inline]
    fn __copy(snapshot: &mut Self::Snapshot, from: &Self::Snapshot) {
        snapshot.clone_from(from);
    }

    /// `interpolate` in place: `value` starts as the earlier snapshot, so holding costs nothing.
    #[doc(hidden)]
    #[inline]
    fn __blend(value: &mut Self::Snapshot, to: &Self::Snapshot, blend: Blend) {
        if !blend.holds_by_hand(value, to) {
            *value = Self::interpolate(value, to, blend.t);
        }
    }

    /// `restore`, as one part of a larger restore. A holder goes through [`Restore::held`].
    #[doc(hidden)]
    #[inline]
    fn __restore(&mut self, snapshot: &Self::Snapshot, _restore: Restore<'_>) {
        self.restore(snapshot);
    }

    /// Restores what a shared reference can change: the contents of cells and locks.
    #[doc(hidden)]
    #[inline]
    fn __restore_shared(&self, snapshot: &Self::Snapshot, _restore: Restore<'_>) {
        match Self::RESTORE_SHARED {
            Some(restore) => restore(self, snapshot),
            None => by_hand::refuse_if_changed(self, snapshot),
        }
    }

    /// Starts afresh, as the snapshot is of another object. Returns whether that restored it too.
    #[doc(hidden)]
    #[inline]
    fn __respawn(&mut self, _snapshot: &Self::Snapshot) -> bool {
        false
    }

    /// Hands `maker` the type's `Rebuild::rebuild`, if it is known to have one.
    #[doc(hidden)]
    fn __rebuilder<M: Maker<Self>>(_maker: M) -> Option<M::Made>
    where
        Self: 'static,
    {
        None
    }

    #[doc(hidden)]
    #[inline]
    fn __identity(&self, _restore: Restore<'_>) -> Identity {
        Identity::NONE
    }

    #[doc(hidden)]
    #[inline]
    fn __recorded_identity(_snapshot: &Self::Snapshot) -> Identity {
        Identity::NONE
    }
}

/// State that can be made from a snapshot alone: an element that was removed, a `None` that was
/// `Some`, another variant of an enum.
///
/// The derive provides it when each skipped field is `Default` or names a `default`. Those fields
/// start afresh in a rebuilt value, so mark whatever must survive removal `clone`.
// `Rewind` is not a supertrait because that overflows the compiler on recursive types.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be brought back from a snapshot: it does not implement `Rebuild`",
    label = "a rewind may have to create a `{Self}` here",
    note = "if it derives `Rewind`, one of its skipped fields has no `Default`: write `#[rewind(skip, default = ...)]` on that field, or record it with `#[rewind(clone)]`",
    note = "if its `Rewind` is written by hand, implement `Rebuild` too"
)]
pub trait Rebuild {
    /// Makes a value whose recorded part is `snapshot`.
    fn rebuild(snapshot: &<Self as Rewind>::Snapshot) -> Self
    where
        Self: Rewind + Sized;
}
