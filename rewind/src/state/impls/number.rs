//! Integers, floats, `bool` and `char`.

use super::{own_snapshot, rebuild_by_clone};
use crate::state::{
    Blend, Distance, Inspector, Layout, Leaf, Lerp, Packing, Rewind, Scalar, Sink, Source, grid,
    lerp, line,
};

/// A type that fits one lane.
macro_rules! scalar {
    ($type:ty, $describe:ident, $leaf:ident, $to_bits:expr, $from_bits:expr) => {
        impl Rewind for $type {
            own_snapshot!();

            const __SCALAR: Option<Scalar<Self>> = Some(Scalar {
                bits: size_of::<Self>() * 8,
                to_bits: |value| $to_bits(*value),
                from_bits: $from_bits,
            });

            fn __describe<L: Layout>(layout: &mut L, packing: Packing) {
                layout.$describe(packing);
            }

            #[inline]
            fn __write<S: Sink>(snapshot: &Self, sink: &mut S) {
                sink.word($to_bits(*snapshot));
            }

            #[inline]
            fn __read<S: Source>(source: &mut S) -> Self {
                $from_bits(source.word())
            }

            #[inline]
            fn __inspect<I: Inspector>(snapshot: &Self, inspector: &mut I) {
                inspector.leaf(Leaf::$leaf((*snapshot).into()));
            }
        }

        rebuild_by_clone!([] $type);
    };
}

scalar!(bool, word, Bool, u32::from, |bits| bits != 0);
scalar!(char, word, Char, u32::from, |bits| char::from_u32(bits).expect("stored as a char"));
scalar!(f32, float, F32, f32::to_bits, f32::from_bits);
scalar!(u8, word, Unsigned, u32::from, |bits| bits as u8);
scalar!(u16, word, Unsigned, u32::from, |bits| bits as u16);
scalar!(u32, word, Unsigned, u32::from, |bits| bits);
scalar!(i8, word, Signed, |value| value as u32, |bits| bits as i8);
scalar!(i16, word, Signed, |value| value as u32, |bits| bits as i16);
scalar!(i32, word, Signed, |value| value as u32, |bits| bits as i32);

/// An integer of several lanes, lowest first.
macro_rules! wide_integer {
    ($($type:ty: $lanes:literal, $leaf:ident;)*) => {$(
        impl Rewind for $type {
            own_snapshot!();

            const __LANES: usize = $lanes;

            fn __describe<L: Layout>(layout: &mut L, packing: Packing) {
                (0..$lanes).for_each(|_| layout.word(packing));
            }

            #[inline]
            fn __write<S: Sink>(snapshot: &Self, sink: &mut S) {
                (0..$lanes).for_each(|lane| sink.word((*snapshot as u128 >> (32 * lane)) as u32));
            }

            #[inline]
            fn __read<S: Source>(source: &mut S) -> Self {
                (0..$lanes).fold(0, |bits, lane| bits | u128::from(source.word()) << (32 * lane))
                    as Self
            }

            #[inline]
            fn __inspect<I: Inspector>(snapshot: &Self, inspector: &mut I) {
                inspector.leaf(Leaf::$leaf(*snapshot as _));
            }
        }

        rebuild_by_clone!([] $type);
    )*};
}

wide_integer! {
    u64: 2, Unsigned;
    i64: 2, Signed;
    usize: 2, Unsigned;
    isize: 2, Signed;
    u128: 4, Unsigned;
    i128: 4, Signed;
}

impl Rewind for f64 {
    own_snapshot!();

    const __LANES: usize = u64::__LANES;

    fn __describe<L: Layout>(layout: &mut L, packing: Packing) {
        u64::__describe(layout, packing);
    }

    #[inline]
    fn __write<S: Sink>(snapshot: &Self, sink: &mut S) {
        let bits = sink.step().map_or(snapshot.to_bits(), |step| grid::encode_f64(*snapshot, step));
        u64::__write(&bits, sink);
    }

    #[inline]
    fn __read<S: Source>(source: &mut S) -> Self {
        let (step, bits) = (source.step(), u64::__read(source));
        step.map_or(f64::from_bits(bits), |step| grid::decode_f64(bits, step))
    }

    #[inline]
    fn __inspect<I: Inspector>(snapshot: &Self, inspector: &mut I) {
        inspector.leaf(Leaf::F64(*snapshot));
    }
}

rebuild_by_clone!([] f64);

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
                    Some(period) => line::wrapped($from as f64, $to as f64, $t, period, $wrapped)
                        .map_or($from, |value| value as Self),
                };
            }
        }

        impl Distance for $type {
            const IS_NUMBER: bool = true;

            #[inline]
            fn distance_squared(&$from: &Self, &$to: &Self, period: Option<f64>) -> f64 {
                let gap = period.map_or($gap, |period| line::short_way($gap, period));
                gap * gap
            }
        }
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
                    line::extreme(from.into(), to.into(), t.into()) as Self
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
                let moved = line::share(from.abs_diff(to) as u128, t) as Self;
                if from < to { from.wrapping_add(moved) } else { from.wrapping_sub(moved) }
            },
            from.abs_diff(to) as f64,
            line::round
        );
    )*};
}

lerp_float!(f32 f64);
lerp_integer!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);
