//! Impls for a value that converts exactly to and from an array of its parts.

use crate::state::{Inspector, Rewind, Step};

pub(super) const AXES: &[&str] = &["x", "y", "z", "w"];

/// Shows parts by name, and by index where the names run out.
#[inline]
pub(super) fn inspect_parts<T: Rewind>(
    parts: &[T::Snapshot],
    names: &[&'static str],
    inspector: &mut impl Inspector,
) {
    for (index, part) in parts.iter().enumerate() {
        let step = names.get(index).map_or(Step::Index(index), |name| Step::Field(name));
        inspector.step(step, |inspector| T::__inspect(part, inspector));
    }
}

/// `Rewind` and `Rebuild`. `$read` takes the parts from a source.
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

            #[inline]
            fn __read<S: $crate::state::Source>(source: &mut S) -> Self {
                $join($read(source))
            }

            #[inline]
            fn __inspect<I: $crate::state::Inspector>(snapshot: &Self, inspector: &mut I) {
                let parts: [$part; $n] = $split(snapshot);
                super::macros::inspect_parts::<$part>(&parts, $names, inspector);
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
    ([$($generics:tt)*] $type:ty, $coordinates:ty, $position:expr) => {
        impl<$($generics)*> $crate::state::Distance for $type {
            #[inline]
            fn distance_squared(from: &Self, to: &Self, period: Option<f64>) -> f64 {
                <$coordinates>::distance_squared(&$position(from), &$position(to), period)
            }
        }
    };
}

pub(super) use {blended, measured, recorded};
