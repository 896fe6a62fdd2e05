//! Small values that are stored as the integers they are made of.

use super::{lerp_in_place, measured_by, own_snapshot, rebuild_by_clone, stored_as};
use crate::state::schema::Unit;
use crate::state::{Lerp, Marks, Packing, Rewind, Schema, ShapeId};
use crate::time::{Span, Time};
use core::cmp::Ordering;
use core::num::NonZero;
use core::time::Duration;

macro_rules! converted {
    ($type:ty, $parts:ty, $split:expr, $join:expr, $is_valid:expr $(, $unit:ident)?) => {
        impl Rewind for $type {
            own_snapshot!();
            stored_as!($parts, |value: &Self| $split(*value), $join);

            const __MARKS: Marks = Marks::EXACT;

            fn __shape(schema: &mut Schema, packing: Packing) -> ShapeId {
                let number = <$parts>::__shape(schema, packing);
                $(schema.note_unit(number, Unit::$unit);)?
                schema.restricted(number, |bits| {
                    let parts = bits as $parts;
                    parts as u128 == bits && $is_valid(parts)
                })
            }
        }

        rebuild_by_clone!([] $type);
    };
}

macro_rules! non_zero {
    ($($integer:ty)*) => {$(
        converted!(NonZero<$integer>, $integer, Self::get, |value| {
            Self::new(value).expect("stored as a number that is not zero")
        }, |value| value != 0);

        /// Where a blend lands on zero, the earlier value holds.
        impl Lerp for NonZero<$integer> {
            lerp_in_place!(|value, to, blend| {
                let mut number = value.get();
                <$integer>::__lerp(&mut number, &to.get(), blend);
                *value = Self::new(number).unwrap_or(*value)
            });
        }

        measured_by!([] NonZero<$integer>, is_number = true, |from, to, period| {
            <$integer>::distance_squared(&from.get(), &to.get(), period)
        });
    )*};
}

non_zero!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

converted!(Ordering, i8, |order| order as i8, |sign: i8| sign.cmp(&0), |sign| matches!(
    sign,
    -1..=1
));

/// A time that is stored and blended as a whole number of its smallest unit.
macro_rules! time {
    ($type:ident, $units:ty, $split:expr, $join:expr) => {
        converted!($type, $units, $split, $join, |units| $split($join(units)) == units, $type);

        impl Lerp for $type {
            lerp_in_place!(|value, to, blend| {
                let mut units = $split(*value);
                <$units>::__lerp(&mut units, &$split(*to), blend);
                *value = $join(units)
            });
        }
    };
}

const NANOS_PER_SECOND: u128 = 1_000_000_000;

time!(Time, i128, Self::units, Self::from_units);
time!(Span, i128, Self::units, Self::from_units);
time!(Duration, u128, |duration: Self| duration.as_nanos(), |nanos: u128| {
    Self::new((nanos / NANOS_PER_SECOND) as u64, (nanos % NANOS_PER_SECOND) as u32)
});
