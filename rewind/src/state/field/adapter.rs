//! `with`: foreign types, recorded as something else.

use super::via::{Fresh, RebuildVia, SnapshotVia, Via};
use crate::state::{Capture, Rebuild, Restore, Rewind};
use core::marker::PhantomData;

/// Records a type from another crate through its getters and setters.
///
/// Name it on a field with `#[rewind(with = MyAdapter)]`. The field's snapshot is that of its
/// `State`, and `lerp`, `delta` and `quantize` apply to that.
///
/// To bring back a removed object, the derive starts from the value's `Default`, or from the
/// field's `default = ...`, and calls `set`.
///
/// ```
/// use rewind::{Adapter, Rewind};
/// use std::io::Cursor;
///
/// struct Position;
///
/// impl Adapter for Position {
///     type Value = Cursor<Vec<u8>>;
///     type State = u64;
///
///     fn get(cursor: &Self::Value) -> u64 {
///         cursor.position()
///     }
///     fn set(cursor: &mut Self::Value, position: u64) {
///         cursor.set_position(position);
///     }
/// }
///
/// #[derive(Rewind)]
/// struct Cutscene {
///     #[rewind(with = Position, delta)]
///     script: Cursor<Vec<u8>>,
/// }
///
/// let mut cutscene = Cutscene { script: Cursor::new(vec![0; 100]) };
/// let start = cutscene.capture();
/// cutscene.script.set_position(40);
/// cutscene.restore(&start);
/// assert_eq!(cutscene.script.position(), 0);
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an adapter",
    note = "`with` takes a type that implements `rewind::Adapter`, or `rewind::Convert<[f32; N]>`"
)]
pub trait Adapter {
    /// The type of the field.
    type Value;

    /// What is recorded in its place: a number, a tuple, or a struct that derives `Rewind`.
    type State: Rewind;

    /// Reads the part that is recorded. It is called at each sample and before each `set`.
    fn get(value: &Self::Value) -> Self::State;

    /// Writes that part back.
    fn set(value: &mut Self::Value, state: Self::State);
}

/// For `with`: records any type that converts to and from an `S`, such as another crate's vector
/// or colour and an array of floats.
///
/// The field's type must be `Clone`, with `From` or `Into` both ways. It needs no `Default`.
///
/// ```
/// use rewind::{Convert, Rewind};
/// # #[derive(Clone)]
/// # struct Rgba([u8; 4]);
/// # impl From<[u8; 4]> for Rgba {
/// #     fn from(parts: [u8; 4]) -> Self { Self(parts) }
/// # }
/// # impl From<Rgba> for [u8; 4] {
/// #     fn from(colour: Rgba) -> Self { colour.0 }
/// # }
///
/// #[derive(Rewind)]
/// struct Lamp {
///     #[rewind(with = Convert<[u8; 4]>, lerp)]
///     colour: Rgba,
/// }
///
/// let off = Lamp { colour: [0, 0, 0, 255].into() }.capture();
/// let on = Lamp { colour: [200, 100, 0, 255].into() }.capture();
/// assert_eq!(Lamp::interpolate(&off, &on, 0.5).colour, [100, 50, 0, 255]);
/// ```
#[derive(Debug)]
pub struct Convert<S>(PhantomData<S>);

/// The route of a field marked `with = A`.
pub struct With<A>(PhantomData<A>);

impl<T, A: Adapter<Value = T>> Via<T> for With<A> {
    type State = A::State;

    #[inline]
    fn __capture(value: &T, capture: &mut Capture) -> SnapshotVia<Self, T> {
        A::get(value).__capture(capture)
    }

    #[inline]
    fn __recapture(value: &T, snapshot: &mut SnapshotVia<Self, T>, capture: &mut Capture) {
        A::get(value).__recapture(snapshot, capture);
    }

    // Starting from the present state spares `State` a `Rebuild`, and keeps what it skips.
    #[inline]
    fn __restore(value: &mut T, snapshot: &SnapshotVia<Self, T>, restore: Restore<'_>) {
        let mut state = A::get(value);
        restore.held(&mut state, snapshot);
        A::set(value, state);
    }
}

impl<T: Fresh, A: Adapter<Value = T>> RebuildVia<T> for With<A> {
    #[inline]
    fn rebuild(snapshot: &SnapshotVia<Self, T>) -> T {
        let mut value = T::fresh();
        Self::__restore(&mut value, snapshot, Restore::EVERYTHING);
        value
    }
}

impl<T: Clone + Into<S>, S: Rewind + Rebuild + Into<T>> Via<T> for With<Convert<S>> {
    type State = S;

    #[inline]
    fn __capture(value: &T, capture: &mut Capture) -> S::Snapshot {
        S::__capture(&value.clone().into(), capture)
    }

    #[inline]
    fn __recapture(value: &T, snapshot: &mut S::Snapshot, capture: &mut Capture) {
        S::__recapture(&value.clone().into(), snapshot, capture);
    }

    #[inline]
    fn __restore(value: &mut T, snapshot: &S::Snapshot, _: Restore<'_>) {
        *value = S::rebuild(snapshot).into();
    }
}

impl<T: Clone + Into<S>, S: Rewind + Rebuild + Into<T>> RebuildVia<T> for With<Convert<S>> {
    #[inline]
    fn rebuild(snapshot: &SnapshotVia<Self, T>) -> T {
        S::rebuild(snapshot).into()
    }
}
