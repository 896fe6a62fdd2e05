//! Integers, floats, `bool` and `char`.

use super::{measured_by, own_snapshot, rebuild_by_clone};
use crate::state::lanes::{Bulk, Numbers, bulk_numbers};
use crate::state::schema::{Number, Shape};
use crate::state::{Blend, LaneReader, LaneWriter, Lanes, Lerp, Marks, Packing, Rewind, Schema};
use crate::state::{ShapeId, coordinate, lerp, quantize};

macro_rules! number {
    ($type:ty, $number:expr, |$value:ident, $to:ident| $write:expr, |$from:ident| $read:expr) => {
        impl Rewind for $type {
            own_snapshot!();

            const __LANES: Lanes = $number.lanes();
            const __MARKS: Marks = Marks {
                ignores_step: matches!($number, Number::Bool | Number::Char),
                eq_is_exact: !matches!($number, Number::F32 | Number::F64),
                ..Marks::NONE
            };

            fn __shape(schema: &mut Schema, packing: Packing) -> ShapeId {
                let number = schema.add(Shape::Number($number, packing));
                // Only a `usize` or an `isize` can be narrower than its shape.
                if size_of::<Self>() <= 4 && Self::__LANES.count == 2 {
                    let is_valid = if matches!($number, Number::Signed(_)) {
                        |bits| isize::try_from(bits as i128).is_ok()
                    } else {
                        |bits| usize::try_from(bits).is_ok()
                    };
                    schema.restricted(number, is_valid);
                }
                number
            }

            #[inline]
            fn __write(&$value: &Self, $to: &mut LaneWriter<'_>) {
                $write;
            }

            #[inline]
            fn __read($from: &mut LaneReader<'_>) -> Self {
                $read
            }

            #[inline(always)]
            fn __bulk<'a>() -> Option<&'a dyn Bulk<Self>>
            where
                Self: 'a,
            {
                Some(&Numbers)
            }
        }

        bulk_numbers!($type);
        rebuild_by_clone!([] $type);
    };
}

number!(bool, Number::Bool, |value, to| to.word(value.into()), |from| from.word() != 0);
number!(char, Number::Char, |value, to| to.word(value.into()), |from| {
    Self::from_u32(from.word()).expect("stored as a char")
});
number!(f32, Number::F32, |value, to| to.word(value.to_bits()), |from| Self::from_bits(
    from.word()
));

// Storage rounds an `f32` itself, but sees only the halves of an `f64`.
number!(
    f64,
    Number::F64,
    |value, to| {
        let bits = to.step().map_or(value.to_bits(), |step| quantize::encode_f64(value, step));
        u64::__write(&bits, to)
    },
    |from| {
        let step = from.step();
        let bits = u64::__read(from);
        step.map_or(Self::from_bits(bits), |step| quantize::decode_f64(bits, step))
    }
);

/// An integer, with a lane for each shift.
macro_rules! integer {
    ($type:ty, $number:expr, [$($shift:literal)*]) => {
        number!(
            $type,
            $number,
            |value, to| { $(to.word((value as u128 >> $shift) as u32);)* },
            |from| (0 $(| u128::from(from.word()) << $shift)*) as Self
        );
    };
}

macro_rules! integers {
    ($($unsigned:ty, $signed:ty: $bits:literal $shifts:tt;)*) => {$(
        integer!($unsigned, Number::Unsigned($bits), $shifts);
        integer!($signed, Number::Signed($bits), $shifts);
    )*};
}

integers! {
    u8, i8: 8 [0];
    u16, i16: 16 [0];
    u32, i32: 32 [0];
    u64, i64: 64 [0 32];
    usize, isize: 64 [0 32];
    u128, i128: 128 [0 32 64 96];
}

macro_rules! lerp_number {
    ($type:ty, |$from:ident, $to:ident, $t:ident| $straight:expr, $gap:expr, $wrapped:expr) => {
        impl Lerp for $type {
            #[inline]
            fn lerp(from: &Self, to: &Self, t: f32) -> Self {
                lerp::<Self>(from, to, t)
            }

            #[inline]
            fn __lerp(value: &mut Self, to: &Self, blend: Blend) {
                let ($from, $to, $t) = (*value, *to, blend.t);
                *value = match blend.period {
                    None => $straight,
                    Some(_) if $from == $to => $from,
                    Some(period) => coordinate::wrapped($from as f64, $to as f64, $t, period, $wrapped)
                        .map_or($from, |value| value as Self),
                };
            }
        }

        measured_by!([] $type, is_number = true, |&$from, &$to, period| {
            let gap = period.map_or($gap, |period| coordinate::short_way($gap, period));
            gap * gap
        });
    };
}

macro_rules! lerp_float {
    ($($type:ty)*) => {$(
        lerp_number!(
            $type,
            |from, to, t| {
                let t = Self::from(t);
                let value = from + (to - from) * t;
                if from == to {
                    from
                } else if value.is_finite() {
                    value
                } else {
                    coordinate::extreme(from.into(), to.into(), t.into()) as Self
                }
            },
            f64::from(to) - f64::from(from),
            |value| f64::from(value as Self)
        );
    )*};
}

macro_rules! lerp_integer {
    ($($type:ty)*) => {$(
        lerp_number!(
            $type,
            |from, to, t| {
                let moved = coordinate::share(from.abs_diff(to) as u128, t) as Self;
                if from < to { from.wrapping_add(moved) } else { from.wrapping_sub(moved) }
            },
            from.abs_diff(to) as f64,
            coordinate::round
        );
    )*};
}

lerp_float!(f32 f64);
lerp_integer!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);
