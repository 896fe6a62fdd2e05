//! The parts that many impls have in common.

/// `capture`, `restore` and `interpolate`, for an impl that writes the hidden items behind them.
#[doc(hidden)]
#[macro_export]
macro_rules! __entry_points {
    () => {
        #[inline]
        fn capture(&self) -> <Self as $crate::Rewind>::Snapshot {
            $crate::Rewind::__capture(self, &mut $crate::__private::Capture::new())
        }

        #[inline]
        fn restore(&mut self, __rewind_snapshot: &<Self as $crate::Rewind>::Snapshot) {
            $crate::Rewind::__restore(self, __rewind_snapshot, $crate::__private::Restore::new());
        }

        $crate::__between!(interpolate);
    };
}

/// `heap_bytes`, for an impl that holds other types and writes `__heap_bytes`.
#[doc(hidden)]
#[macro_export]
macro_rules! __heap_of_parts {
    () => {
        #[inline]
        fn heap_bytes(
            __rewind_snapshot: &<Self as $crate::Rewind>::Snapshot,
        ) -> ::core::primitive::usize {
            <Self as $crate::Rewind>::__heap_bytes(
                __rewind_snapshot,
                $crate::__private::Counting::All,
            )
        }
    };
}

/// `interpolate` or `lerp`, from the blend in place.
#[doc(hidden)]
#[macro_export]
macro_rules! __between {
    ($name:ident) => {
        #[inline]
        fn $name(
            __rewind_from: &<Self as $crate::Rewind>::Snapshot,
            __rewind_to: &<Self as $crate::Rewind>::Snapshot,
            __rewind_t: ::core::primitive::f32,
        ) -> <Self as $crate::Rewind>::Snapshot {
            $crate::__private::$name::<Self>(__rewind_from, __rewind_to, __rewind_t)
        }
    };
}

/// The items of a `Lerp` impl for a type that follows its own attributes, `lerp` or not.
#[doc(hidden)]
#[macro_export]
macro_rules! __lerp_as_marked {
    () => {
        $crate::__between!(lerp);

        #[inline]
        fn __lerp(
            __rewind_value: &mut <Self as $crate::Rewind>::Snapshot,
            __rewind_to: &<Self as $crate::Rewind>::Snapshot,
            __rewind_blend: $crate::__private::Blend,
        ) {
            <Self as $crate::Rewind>::__blend(__rewind_value, __rewind_to, __rewind_blend);
        }
    };
}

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
            <Self as $crate::state::Rewind>::__copy(self, snapshot);
        }

        $crate::__between!(interpolate);

        #[inline]
        fn __recapture(&self, snapshot: &mut Self, _: &mut $crate::state::Capture) {
            <Self as $crate::state::Rewind>::__copy(snapshot, self);
        }

        #[inline]
        fn __blend(_: &mut Self, _: &Self, _: $crate::state::Blend) {}

        $crate::state::impls::has_no_cells!();
        $crate::state::offers_rebuild!(|maker| Some(maker.sized(<Self as Clone>::clone)));
    };
}

/// For a type in which nothing can change through a shared reference.
macro_rules! has_no_cells {
    () => {
        #[inline]
        fn __restore_shared(&self, _: &Self::Snapshot, _: $crate::state::Restore<'_>) {}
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

/// `Rebuild` for a type that can start out empty. What went with an owner comes back with it,
/// exempt or not.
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
                let restore = $crate::state::Restore::EVERYTHING;
                $crate::state::Rewind::__restore(&mut value, snapshot, restore);
                value
            }
        }
    };
}

/// The items of a `Lerp` impl, from a blend in place.
macro_rules! lerp_in_place {
    (|$value:ident, $to:ident, $blend:ident| $body:expr) => {
        $crate::__between!(lerp);

        #[inline]
        fn __lerp($value: &mut Self::Snapshot, $to: &Self::Snapshot, $blend: $crate::state::Blend) {
            $body;
        }
    };
}

/// `Distance` and `Wraps`, from a function of two snapshots and a period.
macro_rules! measured_by {
    (
        [$($generics:tt)*] $type:ty $(where [$($inner:tt)*])? $(, is_number = $is_number:expr)?,
        |$from:pat_param, $to:pat_param, $period:ident| $distance:expr
    ) => {
        impl<$($generics)*> $crate::state::Distance for $type
        where
            $($($inner)*: $crate::state::Distance)?
        {
            $(const __IS_NUMBER: bool = $is_number;)?

            #[inline]
            fn distance_squared(
                $from: &Self::Snapshot,
                $to: &Self::Snapshot,
                $period: Option<f64>,
            ) -> f64 {
                $distance
            }
        }

        impl<$($generics)*> $crate::state::Wraps for $type
        where
            $($($inner)*: $crate::state::Wraps)?
        {
        }
    };
}

/// The lanes of a type that is its own snapshot and converts exactly to `$parts`, and perhaps back.
macro_rules! stored_as {
    ($parts:ty, $split:expr, $join:expr) => {
        $crate::state::impls::stored_as!($parts, $split);

        #[inline]
        fn __read(from: &mut $crate::state::LaneReader<'_>) -> Self {
            $join(<$parts as $crate::state::Rewind>::__read(from))
        }
    };
    ($parts:ty, $split:expr) => {
        const __LANES: $crate::state::Lanes = <$parts as $crate::state::Rewind>::__LANES;

        #[inline]
        fn __write(snapshot: &Self, to: &mut $crate::state::LaneWriter<'_>) {
            to.standing_in(
                Self::__LANES,
                snapshot,
                &$split(snapshot),
                <$parts as $crate::state::Rewind>::__write,
            );
        }
    };
}

/// The `__shape` of a type that looks just as `$other` does.
macro_rules! shaped_as {
    ($other:ty) => {
        fn __shape(
            schema: &mut $crate::state::Schema,
            packing: $crate::state::Packing,
        ) -> $crate::state::ShapeId {
            <$other as $crate::state::Rewind>::__shape(schema, packing)
        }
    };
}

/// The snapshot, and the items that see only snapshots, of a type that shares `$inner`'s. It
/// leaves out `__shape`.
macro_rules! same_snapshot {
    ($inner:ty) => {
        type Snapshot = <$inner as $crate::state::Rewind>::Snapshot;

        const __LANES: $crate::state::Lanes = <$inner>::__LANES;
        const __MARKS: $crate::state::Marks = <$inner>::__MARKS.wrapped();

        $crate::state::impls::entry_points!();

        $crate::__heap_of_parts!();

        #[inline]
        fn __heap_bytes(snapshot: &Self::Snapshot, counting: $crate::state::Counting) -> usize {
            <$inner>::__heap_bytes(snapshot, counting)
        }

        #[inline]
        fn __write(snapshot: &Self::Snapshot, to: &mut $crate::state::LaneWriter<'_>) {
            <$inner>::__write(snapshot, to);
        }

        #[inline]
        fn __read(from: &mut $crate::state::LaneReader<'_>) -> Self::Snapshot {
            <$inner>::__read(from)
        }

        #[inline]
        fn __reread(snapshot: &mut Self::Snapshot, from: &mut $crate::state::LaneReader<'_>) {
            <$inner>::__reread(snapshot, from);
        }

        #[inline]
        fn __blend(value: &mut Self::Snapshot, to: &Self::Snapshot, blend: $crate::state::Blend) {
            <$inner>::__blend(value, to, blend);
        }

        #[inline]
        fn __recorded_identity(snapshot: &Self::Snapshot) -> $crate::state::Identity {
            <$inner>::__recorded_identity(snapshot)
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
        fn __identity(&self, restore: $crate::state::Restore<'_>) -> $crate::state::Identity {
            let $this = self;
            <$inner>::__identity($view, restore)
        }
    };
}

/// `Lerp` and `Distance` for a type whose snapshot is, or points to, that of its `T`.
macro_rules! same_blend {
    ([$($bounds:tt)*] $type:ty) => {
        impl<T: $crate::state::Lerp + $($bounds)*> $crate::state::Lerp for $type {
            $crate::state::impls::lerp_in_place!(|value, to, blend| T::__lerp(value, to, blend));
        }

        $crate::state::impls::measured_by!([T: $($bounds)*] $type where [T], |from, to, period| {
            T::distance_squared(from, to, period)
        });
    };
}

pub(crate) use {
    __entry_points as entry_points, __heap_of_parts as heap_of_parts, has_no_cells, lerp_in_place,
    measured_by, own_snapshot, rebuild_by_clone, rebuild_from_empty, same_blend, same_snapshot,
    shaped_as, stored_as, viewed_as,
};
