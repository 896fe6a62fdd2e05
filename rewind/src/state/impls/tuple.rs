//! Tuples of up to twelve, and the std structs that are a few public fields.

use super::{entry_points, heap_of_parts, lerp_in_place};
use crate::state::locals::Sealed;
use crate::state::{Blend, Capture, Distance, FieldShape, LaneReader, LaneWriter, Lanes, Lerp};
use crate::state::{Counting, offers_rebuild, rebuilder};
use crate::state::{Locals, Marks, Packing, Rebuild, Restore, Rewind, Schema, ShapeId, Wraps};
use core::cmp::Reverse;
use core::num::{Saturating, Wrapping};
use core::ops::{Range, RangeFrom, RangeTo, RangeToInclusive};

/// A tuple or struct with a value for each field, in order.
macro_rules! construct {
    ([] $($field:tt: $value:expr),*) => { ($($value,)*) };
    ([$name:ident] $($field:tt: $value:expr),*) => { $name { $($field: $value),* } };
}

/// A type whose snapshot is the same type over its fields' snapshots.
macro_rules! fieldwise {
    ($name:tt <$($param:ident),*> $type:ty => $snapshot:ty { $($field:tt: $T:ident),* }) => {
        impl<$($param: Rewind),*> Rewind for $type {
            type Snapshot = $snapshot;

            const __LANES: Lanes = Lanes::of_fields(&[$($T::__LANES),*]);
            const __MARKS: Marks = Marks { eq_is_exact: $($T::__MARKS.eq_is_exact)&&*, ..Marks::NONE };

            entry_points!();
            offers_rebuild!(|maker| {
                let parts = construct!($name $($field: rebuilder::<$T>()?),*);
                Some(maker.sized(move |snapshot| {
                    construct!($name $($field: (parts.$field)(&snapshot.$field)),*)
                }))
            });

            #[inline]
            fn __restore(&mut self, snapshot: &$snapshot, restore: Restore<'_>) {
                $(restore.held(&mut self.$field, &snapshot.$field);)*
            }

            heap_of_parts!();

            #[inline]
            fn __heap_bytes(snapshot: &$snapshot, counting: Counting) -> usize {
                0 $(+ $T::__heap_bytes(&snapshot.$field, counting))*
            }

            #[inline]
            fn __capture(&self, capture: &mut Capture) -> $snapshot {
                construct!($name $($field: self.$field.__capture(capture)),*)
            }

            #[inline]
            fn __recapture(&self, snapshot: &mut $snapshot, capture: &mut Capture) {
                $(self.$field.__recapture(&mut snapshot.$field, capture);)*
            }

            #[inline]
            fn __copy(snapshot: &mut $snapshot, from: &$snapshot) {
                $($T::__copy(&mut snapshot.$field, &from.$field);)*
            }

            #[inline]
            fn __restore_shared(&self, snapshot: &$snapshot, restore: Restore<'_>) {
                $(self.$field.__restore_shared(&snapshot.$field, restore);)*
            }

            #[inline]
            fn __blend(value: &mut $snapshot, to: &$snapshot, blend: Blend) {
                $($T::__blend(&mut value.$field, &to.$field, blend);)*
            }

            fn __shape(schema: &mut Schema, packing: Packing) -> ShapeId {
                schema.fields(&[$(FieldShape(stringify!($field), $T::__shape, packing)),*])
            }

            #[inline]
            fn __write(snapshot: &$snapshot, to: &mut LaneWriter<'_>) {
                $($T::__write(&snapshot.$field, to);)*
            }

            #[inline]
            fn __read(from: &mut LaneReader<'_>) -> $snapshot {
                construct!($name $($field: $T::__read(from)),*)
            }

            #[inline]
            fn __reread(snapshot: &mut $snapshot, from: &mut LaneReader<'_>) {
                $($T::__reread(&mut snapshot.$field, from);)*
            }
        }

        impl<$($param: Rewind + Rebuild),*> Rebuild for $type {
            #[inline]
            fn rebuild(snapshot: &<Self as Rewind>::Snapshot) -> Self {
                construct!($name $($field: $T::rebuild(&snapshot.$field)),*)
            }
        }

        impl<$($param: Lerp),*> Lerp for $type {
            lerp_in_place!(|value, to, blend| {
                $($T::__lerp(&mut value.$field, &to.$field, blend);)*
            });
        }

        impl<$($param: Distance),*> Distance for $type {
            #[inline]
            fn distance_squared(from: &$snapshot, to: &$snapshot, period: Option<f64>) -> f64 {
                0.0 $(+ $T::distance_squared(&from.$field, &to.$field, period))*
            }
        }

        impl<$($param: Wraps),*> Wraps for $type {}
    };
}

/// Each tuple from the first field alone to all of them.
macro_rules! tuples {
    ([$($done:tt)*]) => {};
    ([$($field:tt $T:ident)*] $next:tt $Next:ident $($rest:tt)*) => {
        fieldwise!(
            [] <$($T,)* $Next> ($($T,)* $Next,) => ($($T::Snapshot,)* $Next::Snapshot,)
            { $($field: $T,)* $next: $Next }
        );

        impl<$($T: Locals,)* $Next: Locals> Sealed for ($($T,)* $Next,) {}

        impl<$($T: Locals,)* $Next: Locals> Locals for ($($T,)* $Next,) {
            type Owned = ($($T::Owned,)* $Next::Owned,);
        }

        tuples!([$($field $T)* $next $Next] $($rest)*);
    };
}

tuples!([] 0 T0 1 T1 2 T2 3 T3 4 T4 5 T5 6 T6 7 T7 8 T8 9 T9 10 T10 11 T11);

macro_rules! structs {
    ($($name:ident { $($field:tt),* })*) => {$(
        fieldwise!([$name] <T> $name<T> => $name<T::Snapshot> { $($field: T),* });
    )*};
}

structs! {
    Range { start, end }
    RangeFrom { start }
    RangeTo { end }
    RangeToInclusive { end }
    Reverse { 0 }
    Saturating { 0 }
    Wrapping { 0 }
}
