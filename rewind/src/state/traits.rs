use super::{Blend, Capture, Fingerprint, Inspector, Layout, Leaf, Packing, Scalar, Sink, Source};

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
    note = "for a type of your own, add `#[derive(Rewind)]` to it",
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

    // Everything below is private to this crate and its derive, and may change in any release.
    // The defaults treat a snapshot as one opaque value.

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

    /// `clone_from`, which for a tuple would allocate afresh.
    #[doc(hidden)]
    #[inline]
    fn __copy(snapshot: &mut Self::Snapshot, from: &Self::Snapshot) {
        snapshot.clone_from(from);
    }

    /// Restores what a shared reference can change: the contents of cells and locks.
    #[doc(hidden)]
    #[inline]
    fn __restore_shared(&self, _snapshot: &Self::Snapshot) {}

    /// `interpolate` in place: `value` starts as the earlier snapshot, so holding costs nothing.
    #[doc(hidden)]
    #[inline]
    fn __blend(value: &mut Self::Snapshot, to: &Self::Snapshot, blend: Blend) {
        *value = Self::interpolate(value, to, blend.t);
    }

    /// Identifies a value that is itself a key, by all its bits.
    #[doc(hidden)]
    #[inline]
    fn __fingerprint(&self) -> Fingerprint {
        Fingerprint::of_snapshot::<Self>(&self.capture())
    }

    /// Whether `__key` and `__snapshot_key` identify a value among its siblings.
    #[doc(hidden)]
    const __KEYED: bool = false;

    #[doc(hidden)]
    #[inline]
    fn __key(&self) -> Fingerprint {
        Fingerprint::new()
    }

    #[doc(hidden)]
    #[inline]
    fn __snapshot_key(_snapshot: &Self::Snapshot) -> Fingerprint {
        Fingerprint::new()
    }

    /// Whether the type has an `exempt_if`. Its own `restore` honours that; what holds it must
    /// also neither remove it nor bring it back.
    #[doc(hidden)]
    const __MAY_BE_EXEMPT: bool = false;

    #[doc(hidden)]
    #[inline]
    fn __is_exempt(&self) -> bool {
        false
    }

    #[doc(hidden)]
    #[inline]
    fn __was_exempt(_snapshot: &Self::Snapshot) -> bool {
        false
    }

    /// How many lanes `__describe`, `__write` and `__read` each pass over, whatever the value.
    #[doc(hidden)]
    const __LANES: usize = 1;

    /// Set by one-lane numbers, so that a list of them is stored densely.
    #[doc(hidden)]
    const __SCALAR: Option<Scalar<Self::Snapshot>> = None;

    #[doc(hidden)]
    fn __describe<L: Layout>(layout: &mut L, _packing: Packing) {
        layout.opaque::<Self::Snapshot>(Self::heap_bytes);
    }

    #[doc(hidden)]
    #[inline]
    fn __write<S: Sink>(snapshot: &Self::Snapshot, sink: &mut S) {
        sink.opaque(snapshot, |_| false);
    }

    #[doc(hidden)]
    #[inline]
    fn __read<S: Source>(source: &mut S) -> Self::Snapshot {
        source.opaque::<Self::Snapshot>().clone()
    }

    /// `__read` over an older snapshot, to reuse its allocations.
    #[doc(hidden)]
    #[inline]
    fn __reread<S: Source>(snapshot: &mut Self::Snapshot, source: &mut S) {
        *snapshot = Self::__read(source);
    }

    /// Shows every recorded value, in an order that depends on nothing but those values.
    #[doc(hidden)]
    fn __inspect<I: Inspector>(_snapshot: &Self::Snapshot, inspector: &mut I) {
        inspector.leaf(Leaf::Opaque(core::any::type_name::<Self>()));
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
