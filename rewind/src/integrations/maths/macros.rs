//! Impls for a value that converts exactly to and from an array of its parts.

pub(super) const AXES: &[&str] = &["x", "y", "z", "w"];

/// `Rewind` and `Rebuild`. `$read` reads the parts.
macro_rules! recorded {
    ([$($generics:tt)*] $type:ty, [$part:ty; $n:expr], $names:expr, $split:expr, $join:expr) => {
        recorded!([$($generics)*] $type, [$part; $n], $names, $split, $join, <[$part; $n]>::__read);
    };
    (
        [$($generics:tt)*] $type:ty, [$part:ty; $n:expr], $names:expr,
        $split:expr, $join:expr, $read:expr
    ) => {
        impl<$($generics)*> $crate::state::Rewind for $type {
            $crate::state::impls::own_snapshot!();
            $crate::state::impls::stored_as!([$part; $n], $split);

            const __MARKS: $crate::state::Marks = $crate::state::Marks::of_parts::<$part>();

            #[inline]
            fn __read(from: &mut $crate::state::LaneReader<'_>) -> Self {
                $join($read(from))
            }

            fn __shape(
                schema: &mut $crate::state::Schema,
                packing: $crate::state::Packing,
            ) -> $crate::state::ShapeId {
                $crate::state::impls::array::named_shape::<$part>(schema, packing, $n, $names)
            }
        }

        $crate::state::impls::rebuild_by_clone!([$($generics)*] $type);
    };
}

/// `Lerp`, from a function that blends the parts.
macro_rules! blended {
    ([$($generics:tt)*] $type:ty, $split:expr, $join:expr, $blend:expr) => {
        impl<$($generics)*> $crate::state::Lerp for $type {
            $crate::state::impls::lerp_in_place!(|value, to, blend| {
                *value = $join($blend($split(&*value), $split(to), blend))
            });
        }
    };
}

/// `Distance`, between the positions that `$position` gives.
macro_rules! measured {
    ([$($generics:tt)*] $type:ty, [$part:ty; $n:expr], $position:expr) => {
        $crate::state::impls::measured_by!([$($generics)*] $type where [$part], |from, to, period| {
            <[$part; $n] as $crate::state::Distance>::distance_squared(&$position(from), &$position(to), period)
        });
    };
}

pub(super) use {blended, measured, recorded};
