//! The parts that many impls have in common.

/// The items of a `Rewind` impl for a type that is its own snapshot and holds between samples.
macro_rules! own_snapshot {
    () => {
        type Snapshot = Self;

        #[inline]
        fn capture(&self) -> Self {
            Clone::clone(self)
        }

        #[inline]
        fn restore(&mut self, snapshot: &Self) {
            Clone::clone_from(self, snapshot);
        }

        #[inline]
        fn interpolate(from: &Self, to: &Self, t: f32) -> Self {
            $crate::state::interpolate::<Self>(from, to, t)
        }

        #[inline]
        fn __recapture(&self, snapshot: &mut Self, _: &mut $crate::state::Capture) {
            Clone::clone_from(snapshot, self);
        }

        #[inline]
        fn __blend(_: &mut Self, _: &Self, _: $crate::state::Blend) {}

        #[inline]
        fn __fingerprint(&self) -> $crate::state::Fingerprint {
            $crate::state::Fingerprint::of_snapshot::<Self>(self)
        }
    };
}

/// `Rebuild` for a type that is its own snapshot.
macro_rules! rebuild_by_clone {
    ([$($generics:tt)*] $type:ty) => {
        impl<$($generics)*> $crate::state::Rebuild for $type {
            #[inline]
            fn rebuild(snapshot: &<Self as $crate::state::Rewind>::Snapshot) -> Self {
                Clone::clone(snapshot)
            }
        }
    };
}

/// `Rebuild` for a type that can start out empty.
///
/// It has no bound on the contents: one would send the compiler round in circles on a recursive
/// type.
macro_rules! rebuild_from_empty {
    ([$($generics:tt)*] $type:ty) => {
        impl<$($generics)*> $crate::state::Rebuild for $type {
            #[inline]
            fn rebuild(snapshot: &<Self as $crate::state::Rewind>::Snapshot) -> Self
            where
                Self: $crate::state::Rewind,
            {
                let mut value = Self::default();
                $crate::state::Rewind::restore(&mut value, snapshot);
                value
            }
        }
    };
}

/// `capture` and `interpolate`, for an impl that writes `__capture` and `__blend`.
macro_rules! entry_points {
    () => {
        #[inline]
        fn capture(&self) -> Self::Snapshot {
            self.__capture(&mut $crate::state::Capture::new())
        }

        #[inline]
        fn interpolate(from: &Self::Snapshot, to: &Self::Snapshot, t: f32) -> Self::Snapshot {
            $crate::state::interpolate::<Self>(from, to, t)
        }
    };
}

/// The items of a `Lerp` impl, from a blend in place.
macro_rules! lerp_in_place {
    (|$value:ident, $to:ident, $blend:ident| $body:expr) => {
        #[inline]
        fn lerp(from: &Self::Snapshot, to: &Self::Snapshot, t: f32) -> Self::Snapshot {
            $crate::state::lerp::<Self>(from, to, t)
        }

        #[inline]
        fn __lerp($value: &mut Self::Snapshot, $to: &Self::Snapshot, $blend: $crate::state::Blend) {
            $body;
        }
    };
}

/// The storage items of a type that is its own snapshot and converts exactly to and from `$parts`.
macro_rules! stored_as {
    ($parts:ty, $split:expr, $join:expr) => {
        $crate::state::impls::stored_as!($parts, $split);

        #[inline]
        fn __read<S: $crate::state::Source>(source: &mut S) -> Self {
            $join(<$parts as $crate::state::Rewind>::__read(source))
        }
    };
    ($parts:ty, $split:expr) => {
        const __LANES: usize = <$parts as $crate::state::Rewind>::__LANES;

        fn __describe<L: $crate::state::Layout>(layout: &mut L, packing: $crate::state::Packing) {
            <$parts as $crate::state::Rewind>::__describe(layout, packing);
        }

        #[inline]
        fn __write<S: $crate::state::Sink>(snapshot: &Self, sink: &mut S) {
            <$parts as $crate::state::Rewind>::__write(&$split(snapshot), sink);
        }
    };
}

/// The snapshot, and every item that sees only snapshots, of a type that shares `$inner`'s.
/// `$mark` is a method of `Layout` to call first.
macro_rules! same_snapshot {
    ($inner:ty $(, $mark:ident)?) => {
        type Snapshot = <$inner as $crate::state::Rewind>::Snapshot;

        const __KEYED: bool = <$inner>::__KEYED;
        const __MAY_BE_EXEMPT: bool = <$inner>::__MAY_BE_EXEMPT;
        const __LANES: usize = <$inner>::__LANES;
        const __SCALAR: Option<$crate::state::Scalar<Self::Snapshot>> = <$inner>::__SCALAR;

        $crate::state::impls::entry_points!();

        #[inline]
        fn heap_bytes(snapshot: &Self::Snapshot) -> usize {
            <$inner>::heap_bytes(snapshot)
        }

        #[inline]
        fn __blend(value: &mut Self::Snapshot, to: &Self::Snapshot, blend: $crate::state::Blend) {
            <$inner>::__blend(value, to, blend);
        }

        #[inline]
        fn __snapshot_key(snapshot: &Self::Snapshot) -> $crate::state::Fingerprint {
            <$inner>::__snapshot_key(snapshot)
        }

        #[inline]
        fn __was_exempt(snapshot: &Self::Snapshot) -> bool {
            <$inner>::__was_exempt(snapshot)
        }

        fn __describe<L: $crate::state::Layout>(layout: &mut L, packing: $crate::state::Packing) {
            $(layout.$mark();)?
            <$inner>::__describe(layout, packing);
        }

        #[inline]
        fn __write<S: $crate::state::Sink>(snapshot: &Self::Snapshot, sink: &mut S) {
            <$inner>::__write(snapshot, sink);
        }

        #[inline]
        fn __read<S: $crate::state::Source>(source: &mut S) -> Self::Snapshot {
            <$inner>::__read(source)
        }

        #[inline]
        fn __reread<S: $crate::state::Source>(snapshot: &mut Self::Snapshot, source: &mut S) {
            <$inner>::__reread(snapshot, source);
        }

        #[inline]
        fn __inspect<I: $crate::state::Inspector>(snapshot: &Self::Snapshot, inspector: &mut I) {
            <$inner>::__inspect(snapshot, inspector);
        }
    };
}

/// The items that read a live value, for a type that gives access to an `$inner` through `$view`.
macro_rules! viewed_as {
    ($inner:ty, |$this:ident| $view:expr) => {
        #[inline]
        fn __capture(&self, capture: &mut $crate::state::Capture) -> Self::Snapshot {
            let $this = self;
            <$inner>::__capture($view, capture)
        }

        #[inline]
        fn __recapture(&self, snapshot: &mut Self::Snapshot, capture: &mut $crate::state::Capture) {
            let $this = self;
            <$inner>::__recapture($view, snapshot, capture);
        }

        #[inline]
        fn __key(&self) -> $crate::state::Fingerprint {
            let $this = self;
            <$inner>::__key($view)
        }

        #[inline]
        fn __is_exempt(&self) -> bool {
            let $this = self;
            <$inner>::__MAY_BE_EXEMPT && <$inner>::__is_exempt($view)
        }
    };
}

/// `Lerp` and `Distance` for a type whose snapshot is, or points to, that of `$inner`. It may be
/// generic over one `T`, with `$bounds`.
macro_rules! same_blend {
    ([$($bounds:tt)*] $type:ty, $inner:ty) => {
        impl<T: $crate::state::Lerp + $($bounds)*> $crate::state::Lerp for $type {
            $crate::state::impls::lerp_in_place!(|value, to, blend| {
                <$inner as $crate::state::Lerp>::__lerp(value, to, blend)
            });
        }

        impl<T: $crate::state::Distance + $($bounds)*> $crate::state::Distance for $type {
            #[inline]
            fn distance_squared(
                from: &Self::Snapshot,
                to: &Self::Snapshot,
                period: Option<f64>,
            ) -> f64 {
                <$inner as $crate::state::Distance>::distance_squared(from, to, period)
            }
        }
    };
}

pub(crate) use {
    entry_points, lerp_in_place, own_snapshot, rebuild_by_clone, rebuild_from_empty, same_blend,
    same_snapshot, stored_as, viewed_as,
};
