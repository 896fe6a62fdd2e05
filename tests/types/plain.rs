//! Numbers, text, and the containers with one owner.

use crate::support::{Blended, at, between, blend, quantized, round_trip, round_trip_by, start};
use rewind::{Rewind, Span, Time};
use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::{LinkedList, VecDeque};
use std::marker::PhantomData;
use std::num::{NonZero, Saturating, Wrapping};
use std::time::Duration;

fn pick<T: Copy>(tick: u8, values: &[T]) -> T {
    values[usize::from(tick) % values.len()]
}

#[test]
fn integers_come_back_at_their_extremes() {
    macro_rules! extremes {
        ($tick:ident: $($type:ident)*) => {($({
            let value = pick($tick, &[$type::MIN, $type::MAX, 0, 1, $type::MAX / 3]);
            (value, NonZero::new(value))
        },)*)};
    }
    round_trip(|tick| extremes!(tick: u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize));
}

#[test]
fn floats_come_back_bit_for_bit() {
    let narrow = [0.0, -0.0, f32::from_bits(0xffc1_2345), f32::INFINITY, 1e-42, f32::MIN, 0.1];
    let wide = [-0.0, 0.0, f64::from_bits(0x7ff8_0000_0001_2345), f64::NEG_INFINITY, 1e-320];
    round_trip_by(
        |tick| (pick(tick, &narrow), pick(tick, &wide)),
        |(narrow, wide)| (narrow.to_bits(), wide.to_bits()),
    );
}

#[test]
fn small_std_types_come_back() {
    round_trip(|tick| {
        (
            (tick % 2 == 0, pick(tick, &['\0', 'é', char::MAX]), tick.cmp(&10)),
            (Wrapping(tick), Saturating(tick), Reverse(tick), (), PhantomData::<&str>),
            pick(tick, &[Duration::ZERO, Duration::MAX, Duration::new(7, 999_999_999)]),
            pick(tick, &[Time::ZERO, Time::MAX, at(2.25)]),
            pick(tick, &[Span::MAX, -Span::MAX, Span::ticks(-1) * 0.5]),
            (tick..200, tick.., ..tick, ..=tick, .., pick(tick, &[0.0, -0.0])..=1.0_f32),
        )
    });
}

#[test]
fn an_inclusive_range_remembers_being_used_up() {
    let range = |tick: u8| {
        let mut range = 0..=2_u8;
        range.nth(usize::from(tick % 3));
        range
    };
    round_trip_by(range, |range| range.clone().collect::<Vec<_>>());
}

#[test]
fn text_comes_back() {
    round_trip(|tick| {
        let word = pick(tick / 2, &["", "coin", "naïve"]);
        let cow = if tick % 3 == 0 { Cow::Borrowed(word) } else { Cow::Owned(tick.to_string()) };
        (word, word.repeat(tick.into()), Box::<str>::from(word), cow)
    });
}

#[test]
fn variants_come_back() {
    round_trip(|tick| {
        let result = if tick % 5 < 3 { Ok(f32::from(tick)) } else { Err(tick.to_string()) };
        let nested = pick(tick, &[None, Some(None), Some(Some(tick))]);
        (result, nested, (tick % 3 != 0).then(|| Box::new(vec![tick; 2])), tick)
    });
}

#[test]
fn arrays_come_back_at_every_length() {
    fn counting<const N: usize>(tick: u8) -> [u16; N] {
        std::array::from_fn(|index| index as u16 * u16::from(tick % 7))
    }
    round_trip(|tick| {
        let words = [tick.to_string(), "same".to_owned()];
        let grid = [counting::<40>(tick); 3];
        (counting::<0>(tick), counting::<32>(tick), counting::<33>(tick), grid, words)
    });
}

#[test]
fn lists_come_back_as_they_grow_and_shrink() {
    round_trip(|tick| {
        let items = || (0..tick % 6).map(move |index| (index, tick.to_string()));
        let mut ring: VecDeque<_> = items().collect();
        ring.push_front((tick, String::new()));
        let cow: Cow<'static, [u8]> =
            if tick % 3 == 0 { Cow::Borrowed(&[1, 2]) } else { vec![tick].into() };
        let one: Cow<'static, u8> =
            if tick % 2 == 0 { Cow::Borrowed(&9) } else { Cow::Owned(tick) };
        let units = vec![(); usize::from(tick % 3)];
        (ring, items().collect::<LinkedList<_>>(), items().collect::<Box<[_]>>(), cow, one, units)
    });
}

#[test]
fn values_hold_between_samples_unless_asked_to_blend() {
    let state = |x: f32| (x, Some(x), [x], Box::new(x), vec![x], x.to_string());
    assert_eq!(between(state(0.0), state(8.0), 0.75), state(0.0));
}

#[test]
fn lerp_reaches_through_containers() {
    let state = |x: f32| {
        let lists = (vec![x], VecDeque::from([x]), LinkedList::from([x]), Box::<[_]>::from([x]));
        (Some(x), Ok::<_, String>(x), [x; 2], [x; 40], Box::new(x), lists, x..x + 1.0)
    };
    assert_eq!(blend(state(0.0), state(8.0), 0.25), state(2.0));
}

#[test]
fn attributes_of_a_derived_type_apply_inside_containers() {
    let state = |x: f32| (Some(Blended(x)), [Blended(x)], Box::new(Blended(x)), vec![Blended(x)]);
    assert_eq!(between(state(0.0), state(8.0), 0.25), state(2.0));
}

#[test]
fn quantize_reaches_through_containers() {
    let state = |x: f64| (Some(x), [x; 2], [x as f32; 40], Box::new(x), vec![x], Ok::<_, u8>(x));
    assert_eq!(quantized(state(0.2512)), state(0.25));
}

#[test]
fn nothing_is_blended_across_a_change_of_shape() {
    assert_eq!(blend(Some(1.0_f32), None, 0.9), Some(1.0));
    assert_eq!(blend(None, Some(1.0_f32), 0.9), None);
    assert_eq!(blend(Ok(1.0_f32), Err(7.0_f32), 0.9), Ok(1.0));
    assert_eq!(blend(vec![0.0_f32], vec![8.0, 8.0], 0.5), [0.0]);
}

#[test]
fn whole_numbers_and_times_blend_to_the_nearest() {
    assert_eq!(blend(10_u8, 20, 0.26), 13);
    assert_eq!(blend(u64::MAX - 4, u64::MAX, 0.5), u64::MAX - 2);
    assert_eq!(blend(Duration::from_secs(1), Duration::from_secs(2), 0.25).as_millis(), 1250);
    assert_eq!(blend(Time::at_tick(2), Time::at_tick(3), 0.5), at(2.5));
    let non_zero = |value: i8| NonZero::new(value).unwrap();
    assert_eq!(blend(non_zero(-4), non_zero(4), 0.75), non_zero(2));
    assert_eq!(blend(non_zero(-4), non_zero(4), 0.5), non_zero(-4));
}

#[test]
fn angles_blend_the_short_way_round() {
    #[derive(Rewind)]
    struct Angles(#[rewind(lerp(radians))] Option<f32>, #[rewind(lerp(degrees))] [f64; 1]);

    let middle = between(Angles(Some(3.1), [1.0]), Angles(Some(-3.1), [-303.0]), 0.5);
    assert!((middle.0.unwrap().abs() - std::f32::consts::PI).abs() < 1e-5);
    assert_eq!(middle.1, [1.0 + 56.0 / 2.0]);
}

#[test]
fn a_cut_is_never_blended_across() {
    let mut value = Blended([0.0_f32; 2]);
    let mut history = start(&value);
    history.cut();
    value.0 = [1000.0; 2];
    history.record(&value);
    for eighth in (0..=8).rev().chain(0..=8) {
        history.seek(at(f64::from(eighth) / 8.0), &mut value);
        assert_eq!(value.0, [if eighth == 8 { 1000.0 } else { 0.0 }; 2]);
    }
}

#[test]
fn max_jump_measures_an_array_of_numbers_as_one_vector() {
    #[derive(Rewind)]
    struct Jumpy<T: rewind::__private::Distance>(#[rewind(lerp(max_jump = 4.5))] T);

    assert_eq!(between(Jumpy([0.0_f32; 2]), Jumpy([3.0, 4.0]), 0.5).0, [0.0; 2]);
    assert_eq!(between(Jumpy([[0.0_f32]; 2]), Jumpy([[3.0], [4.0]]), 0.5).0, [[1.5], [2.0]]);
}

#[derive(Rewind, Debug, PartialEq)]
struct Enemy {
    #[rewind(key)]
    name: String,
    #[rewind(lerp)]
    x: f32,
    #[rewind(skip)]
    sprite: u8,
}

fn enemy(name: &str, x: f32, sprite: u8) -> Enemy {
    Enemy { name: name.to_owned(), x, sprite }
}

#[test]
fn keys_match_elements_in_every_kind_of_list() {
    fn check<List: Rewind + FromIterator<Box<Enemy>> + PartialEq + std::fmt::Debug>() {
        let list = |enemies: [Enemy; 2]| enemies.into_iter().map(Box::new).collect::<List>();
        let from = list([enemy("bat", 0.0, 1), enemy("rat", 10.0, 2)]);
        let to = list([enemy("rat", 20.0, 2), enemy("cat", 50.0, 3)]);
        assert_eq!(between(from, to, 0.5), list([enemy("bat", 0.0, 0), enemy("rat", 15.0, 2)]));
    }
    check::<Vec<_>>();
    check::<VecDeque<_>>();
    check::<LinkedList<_>>();
    check::<Box<[_]>>();
}

#[test]
fn a_slot_is_not_blended_between_two_objects() {
    let slot = between(Some(enemy("bat", 100.0, 0)), Some(enemy("rat", 0.0, 0)), 0.5);
    assert_eq!(slot, Some(enemy("bat", 100.0, 0)));
}

#[test]
fn a_panic_while_rebuilding_loses_no_element_of_a_deque() {
    #[derive(Rewind)]
    struct Fragile(u8, #[rewind(skip, default = missing_sprite())] ());

    fn missing_sprite() {
        panic!("no sprite");
    }

    let mut queue = VecDeque::from([Fragile(1, ()), Fragile(2, ())]);
    let snapshot = queue.capture();
    queue.pop_back();
    assert_eq!(crate::support::panic_message(|| queue.restore(&snapshot)), "no sprite");
    assert_eq!(queue.iter().map(|item| (item.0, item.1)).collect::<Vec<_>>(), [(1, ())]);
}
