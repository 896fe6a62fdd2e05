//! Numbers, text, and the std types that hold a fixed number of values.

use crate::pins::Pins;
use rewind::{Span, Time, Timers};
use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::cmp::{Ordering, Reverse};
use std::marker::PhantomData;
use std::num::{NonZero, Saturating, Wrapping};
use std::ops::RangeInclusive;
use std::rc::Rc;
use std::sync::atomic::*;
use std::sync::{Arc, Mutex, RwLock};
use std::time::Duration;

#[test]
fn numbers() {
    let mut pins = Pins::default();
    checksums!(pins:
        false, true, '\0', 'é', char::MAX,
        0_u8, u8::MAX, u16::MAX, u32::MAX, u64::MAX, u128::MAX, 4_000_000_000_usize,
        0x0123_4567_89ab_cdef_u64, 0x0011_2233_4455_6677_8899_aabb_ccdd_eeff_u128,
        0_i8, -1_i8, i8::MIN, i8::MAX, i16::MIN, i16::MAX, i32::MIN, i32::MAX,
        -1_i64, i64::MIN, i64::MAX, -1_i128, i128::MIN, i128::MAX, -5_isize, 5_isize,
        0.0_f32, -0.0_f32, 0.1_f32, f32::MAX, f32::INFINITY, f32::NEG_INFINITY, f32::from_bits(1),
        f32::NAN, f32::from_bits(0xffc0_1234), f32::from_bits(0x7f80_0001),
        0.0_f64, -0.0_f64, 0.1_f64, f64::MAX, f64::INFINITY, f64::NEG_INFINITY, f64::from_bits(1),
        f64::NAN, f64::from_bits(0xfff8_0000_0000_1234), f64::from_bits(0x7ff0_0000_0000_0001),
        NonZero::<u8>::MAX, NonZero::<u16>::MAX, NonZero::<u32>::MAX, NonZero::<u64>::MAX,
        NonZero::<u128>::MAX, NonZero::<usize>::MIN, NonZero::<i8>::MIN, NonZero::<i16>::MIN,
        NonZero::<i32>::MIN, NonZero::<i64>::MIN, NonZero::<i128>::MIN,
        NonZero::new(-3_isize).unwrap(),
        Ordering::Less, Ordering::Equal, Ordering::Greater,
        Duration::ZERO, Duration::new(3, 999_999_999), Duration::MAX,
        Time::ZERO, Time::at_tick(7), Time::at_tick(u64::MAX), Time::ZERO + Span::ticks(1) * 0.25,
        Span::ticks(0), Span::ticks(-3), Span::ticks(1) * 0.25, Span::MAX,
    );
    pins.stored("narrow", &(true, 'é', 200_u8, -2_i8, -3_i16, -4_i32, -0.0_f32, -f32::NAN));
    pins.stored("wide", &(u64::MAX, -5_i64, u128::MAX, i128::MIN, 0.1_f64, Duration::MAX));
    mismatches!(pins:
        false => true,
        'a' => '\n',
        1_u8 => 255,
        -1_i8 => 1,
        1_u64 => 1 << 40 | 1,
        u128::MAX => 0,
        i128::MIN => -1,
        0.0_f32 => -0.0,
        0.25_f32 => 0.250_000_1,
        f32::NAN => -f32::NAN,
        f32::NAN => f32::INFINITY,
        1e300_f64 => 1.0,
        f64::NAN => -f64::NAN,
        NonZero::<u8>::MIN => NonZero::<u8>::MAX,
        Ordering::Less => Ordering::Greater,
        Duration::new(1, 5) => Duration::new(2, 0),
        Time::at_tick(1) => Time::at_tick(2),
        Span::ticks(-1) => Span::ticks(1),
    );
    pins.assert_released(include_str!("values/plain-numbers.txt"));
}

#[test]
fn text() {
    let mut pins = Pins::default();
    checksums!(pins:
        "", "a", "a\0", "seven 7", "eight 88", "nine 9999", "sixteen letters!", "héllo, 世界 🎮",
        "long ".repeat(100), String::from("text"), Box::<str>::from("text"),
        Cow::Borrowed("text"), Cow::<str>::Owned("text".into()),
        Rc::<str>::from("text"), Arc::<str>::from("text"), ("ab", "c"), ("a", "bc"),
    );
    pins.stored("texts", &("a", String::from("b"), Box::<str>::from("c"), Rc::<str>::from("d")));
    mismatches!(pins:
        "a" => "b\"\n",
        String::new() => String::from("é"),
        Rc::<str>::from("same") => Rc::<str>::from("same"),
        Arc::<str>::from("a") => Arc::<str>::from("b"),
        Cow::Borrowed("same") => Cow::Owned("same".into()),
    );
    pins.assert_released(include_str!("values/plain-text.txt"));
}

fn used_up<T>(mut range: RangeInclusive<T>) -> RangeInclusive<T>
where
    RangeInclusive<T>: Iterator,
{
    range.by_ref().for_each(drop);
    range
}

#[test]
fn tuples_ranges_and_arrays() {
    let mut pins = Pins::default();
    checksums!(pins:
        (), PhantomData::<String>, .., (1_u8,), (1_u8, (), -1_i8), ((1_u8, 2_u8), (3_u8,)),
        (1_u8, 2_u16, 3_u32, 4_u64, 5_i8, 6_i16, 7_i32, 8_i64, 9.0_f32, 10.0_f64, 'b', "twelve"),
        Wrapping(3_u8), Saturating(-3_i16), Reverse(0.5_f32),
        1_u8..5, 1_u8.., ..5_u8, ..=5_u8, 0.5_f32..1.5,
        1_u8..=5, 5_u8..=5, used_up(1_u8..=5), used_up('a'..='c'), -0.0_f32..=f32::NAN,
        String::from("a")..=String::from("z"), (1_u8, 2_u8)..=(3, 4),
        [0_u8; 0], [7_u8], [1_u8, 2, 3], [[1_i16, 2], [3, 4], [5, 6]], ["a", "b"], [(); 3],
        std::array::from_fn::<_, 33, _>(|index| index as f32),
        std::array::from_fn::<_, 300, _>(|index| index as u8),
        std::array::from_fn::<_, 5000, _>(|index| index as u16),
        [Some(1_u8), None], [vec![1_u8], vec![]],
    );
    pins.stored("ranges", &(1_u8..5, 1_u8..=5, used_up(1_u8..=5), [[1_i16, 2], [3, 4]]));
    pins.stored("long array", &std::array::from_fn::<_, 300, _>(|index| index as u8));
    mismatches!(pins:
        (1_u8, (2_u8, 3_u8)) => (1, (2, 4)),
        (1_u8, (2_u8, 3_u8)) => (0, (0, 0)),
        Wrapping(1_u8) => Wrapping(2),
        (Saturating(1_u8), Reverse(1_u8)) => (Saturating(1), Reverse(2)),
        1_u8..5 => 2..5,
        1_u8..5 => 1..6,
        1_u8..=5 => 2..=5,
        1_u8..=5 => 1..=6,
        5_u8..=5 => used_up(1_u8..=5),
        [[1_u8, 2], [3, 4]] => [[1, 2], [0, 4]],
        [0_u8; 300] => std::array::from_fn(|index| u8::from(index == 299)),
    );
    pins.assert_released(include_str!("values/plain-tuples_ranges_and_arrays.txt"));
}

#[test]
fn wrappers() {
    let mut pins = Pins::default();
    checksums!(pins:
        None::<u8>, Some(0_u8), Some(()), Some(None::<u8>), Some(Some(1_u8)), None::<Vec<String>>,
        Ok::<u8, i8>(1), Err::<u8, i8>(1), Ok::<(), String>(()), Err::<(), _>(String::from("no")),
        Box::new(1_u8), Box::new(Box::new((1_u8, "a"))), Some(Box::new(1_u8)), Box::new(()),
        &mut 1_u8, Cow::Borrowed(&1_u8), Cow::<u8>::Owned(1),
        Cell::new(1_u8), RefCell::new(vec![1_u8]), Mutex::new(-1_i8), RwLock::new("a"),
        AtomicBool::new(true), AtomicU8::new(1), AtomicU16::new(2), AtomicU32::new(3),
        AtomicU64::new(4), AtomicUsize::new(5), AtomicI8::new(-1), AtomicI16::new(-2),
        AtomicI32::new(-3), AtomicI64::new(-4), AtomicIsize::new(-5),
    );
    pins.stored("wrappers", &(None::<u8>, Some(Box::new(1_u8)), Err::<u8, _>("no"), Cell::new(2)));
    mismatches!(pins:
        None::<(u8, u8)> => Some((0, 0)),
        Some((0_u8, 0_u8)) => None,
        Some((0_u8, 1_u8)) => Some((0, 2)),
        Ok::<u8, u8>(1) => Err(1),
        Err::<u8, u8>(1) => Err(2),
        Box::new((1_u8,)) => Box::new((2,)),
        (Cell::new(1_u8), Mutex::new([1_u8])) => (Cell::new(1), Mutex::new([2])),
        AtomicI8::new(-1) => AtomicI8::new(1),
    );
    pins.assert_released(include_str!("values/plain-wrappers.txt"));
}

/// Timers that were set in the order given, each as a key, a delay and whether it repeats.
fn timers_at(tick: u64, set: &[(&'static str, i64, bool)]) -> Timers<&'static str, u8> {
    let mut timers = Timers::new(60);
    for &(key, delay, repeats) in set {
        let set = if repeats { Timers::every } else { Timers::after };
        set(&mut timers, key, Span::ticks(delay), 7).unwrap();
    }
    for _ in 0..tick {
        timers.advance().unwrap();
    }
    timers
}

#[test]
fn timers() {
    let mixed =
        [("m", 9, false), ("z", 2, true), ("a", 30, false), ("b", 9, true), ("c", 1, false)];
    let mut pins = Pins::default();
    checksums!(pins:
        Timers::<u8>::new(50), timers_at(3, &[]), timers_at(0, &[("a", 5, false)]),
        timers_at(0, &[("a", 5, true)]), timers_at(0, &mixed), timers_at(5, &mixed),
        timers_at(100, &mixed), vec![(1_u8, timers_at(5, &mixed))],
    );
    pins.stored("timers", &timers_at(5, &mixed));
    mismatches!(pins:
        timers_at(1, &[]) => timers_at(2, &[]),
        timers_at(0, &[]) => Timers::new(50),
        timers_at(0, &[]) => timers_at(0, &mixed),
        timers_at(0, &[("a", 5, false)]) => timers_at(0, &[("a", 6, false)]),
        timers_at(0, &[("a", 5, false)]) => timers_at(0, &[("a", 5, true)]),
        timers_at(0, &[("a", 5, false)]) => timers_at(0, &[("b", 5, false)]),
    );
    pins.assert_released(include_str!("values/plain-timers.txt"));
}
