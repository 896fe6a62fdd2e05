use crate::state::impls::list::restore_slice;
use crate::state::{Capture, Packing, Rebuild, Restore, Rewind, Schema, ShapeId};

/// The snapshot of a `T` that is recorded through `V`.
pub type SnapshotVia<V, T> = <<V as Via<T>>::State as Rewind>::Snapshot;

/// A way to record a `T` as if it were a `State`, which does all that needs only snapshots.
///
/// The functions have the names of `Rewind`'s, so the derive writes the same calls for either.
#[diagnostic::on_unimplemented(
    message = "a `{T}` cannot be recorded in the way that this field's options ask",
    note = "`with = MyAdapter` needs an impl of `rewind::Adapter` whose `Value` is `{T}`",
    note = "`with = Convert<S>` needs `{T}` to be `Clone`, and to convert both to and from `S`"
)]
pub trait Via<T> {
    type State: Rewind;

    fn __shape(schema: &mut Schema, packing: Packing) -> ShapeId {
        Self::State::__shape(schema, packing)
    }

    fn __capture(value: &T, capture: &mut Capture) -> SnapshotVia<Self, T>;

    fn __recapture(value: &T, snapshot: &mut SnapshotVia<Self, T>, capture: &mut Capture);

    fn __restore(value: &mut T, snapshot: &SnapshotVia<Self, T>, restore: Restore<'_>);

    #[inline]
    fn __restore_shared(_value: &T, _snapshot: &SnapshotVia<Self, T>, _restore: Restore<'_>) {}

    /// Restores the elements of an array.
    fn restore_each(values: &mut [T], snapshots: &[SnapshotVia<Self, T>], restore: Restore<'_>) {
        for (value, snapshot) in values.iter_mut().zip(snapshots) {
            Self::__restore(value, snapshot, restore);
        }
    }
}

/// [`Rebuild`] for a field that is recorded through [`Via`]. For the same reason, it has no
/// supertrait.
pub trait RebuildVia<T> {
    fn rebuild(snapshot: &SnapshotVia<Self, T>) -> T
    where
        Self: Via<T>;
}

/// Through the type's own impl.
pub enum Direct {}

impl<T: Rewind> Via<T> for Direct {
    type State = T;

    #[inline]
    fn __capture(value: &T, capture: &mut Capture) -> T::Snapshot {
        value.__capture(capture)
    }

    #[inline]
    fn __recapture(value: &T, snapshot: &mut T::Snapshot, capture: &mut Capture) {
        value.__recapture(snapshot, capture);
    }

    #[inline]
    fn __restore(value: &mut T, snapshot: &T::Snapshot, restore: Restore<'_>) {
        value.__restore(snapshot, restore);
    }

    #[inline]
    fn __restore_shared(value: &T, snapshot: &T::Snapshot, restore: Restore<'_>) {
        value.__restore_shared(snapshot, restore);
    }

    fn restore_each(values: &mut [T], snapshots: &[T::Snapshot], restore: Restore<'_>) {
        restore_slice(values, snapshots, restore);
    }
}

impl<T: Rewind + Rebuild> RebuildVia<T> for Direct {
    #[inline]
    fn rebuild(snapshot: &SnapshotVia<Self, T>) -> T {
        T::rebuild(snapshot)
    }
}

/// `Default`, with an error message that names the cure.
#[diagnostic::on_unimplemented(
    message = "a rewind may have to bring back an object with a `{Self}` in it, and cannot make one",
    label = "`{Self}` has no `Default`",
    note = "on the `skip` or `with` field of type `{Self}`, add `default = ...` with the value to start from",
    note = "or, to have the same value come back, record the field with `#[rewind(clone)]`"
)]
pub trait Fresh {
    fn fresh() -> Self;
}

#[diagnostic::do_not_recommend]
impl<T: Default> Fresh for T {
    #[inline]
    fn fresh() -> Self {
        Self::default()
    }
}
