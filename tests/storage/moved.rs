//! What has only moved is not stored again, and small things cost what their bytes do.

use crate::random::Random;
use crate::seeded::seeded;
use crate::{shuffled, window};
use proptest::{collection::vec, prelude::*};
use rewind::{Config, History, Rebuild, Rewind, Time};
use std::collections::{HashSet, VecDeque};
use std::fmt::Debug;

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn whatever_is_done_to_a_list_it_reads_back_the_same(script in vec(any::<u8>(), 30..70)) {
        shuffled::check(&script);
    }
}

/// The bytes that a sample adds, once the working copies exist. The first state must come back.
fn bytes_a_tick<T>(mut state: T, mut step: impl FnMut(&mut T, &mut Random)) -> usize
where
    T: Rewind + Clone + PartialEq + Debug,
{
    let first = state.clone();
    let mut random = Random(1);
    let mut history = History::new(Config::default(), &state);
    let mut play = |ticks| {
        for _ in 0..ticks {
            step(&mut state, &mut random);
            history.record(&state);
        }
        history.bytes()
    };
    let before = play(200);
    let after = play(400);
    history.seek(Time::ZERO, &mut state);
    assert_eq!(state, first);
    after.saturating_sub(before) / 400
}

/// Checks each way to shift 400 elements, which would cost kilobytes if they were stored again.
fn shifts_cost_at_most<T>(bytes: usize, new: impl Fn(&mut Random) -> T)
where
    T: Rewind + Rebuild + Clone + PartialEq + Debug,
{
    let mut random = Random(2);
    let list: VecDeque<T> = (0..400).map(|_| new(&mut random)).collect();
    let queue = bytes_a_tick(list.clone(), |list, random| {
        list.pop_front();
        list.push_back(new(random));
    });
    let trail = bytes_a_tick(list.clone(), |list, random| {
        list.pop_back();
        list.push_front(new(random));
    });
    let retained = bytes_a_tick(list, |list, random| {
        list.remove(random.below(100));
        list.push_back(new(random));
    });
    assert!(queue.max(trail).max(retained) <= bytes, "{queue}, {trail}, {retained}");
}

#[test]
fn a_list_of_numbers_that_shifts_stores_only_what_is_new() {
    shifts_cost_at_most(50, |random| random.below(256) as u8);
    shifts_cost_at_most(60, |random| random.signed());
    shifts_cost_at_most(90, |random| [random.signed(), random.signed()]);
}

#[test]
fn so_does_one_of_strings_or_of_lists() {
    shifts_cost_at_most(450, |random| format!("The goblin hits you for {}.", random.below(100)));
    shifts_cost_at_most(450, |random| Vec::from_iter((0..20).map(|_| random.below(256) as u8)));
}

#[test]
fn elements_are_followed_while_they_move() {
    #[derive(Clone, Debug, PartialEq, Rewind)]
    struct Spark(#[rewind(delta)] [f32; 2], [f32; 2], #[rewind(delta)] u8);

    let new = |random: &mut Random| {
        let [x, y, right, up] = [400.0, 400.0, 4.0, 4.0].map(|size| random.signed() * size);
        Spark([x, y], [right, up], 30 + random.below(141) as u8)
    };
    let bytes = bytes_a_tick(Vec::new(), |sparks, random| {
        sparks.retain_mut(|Spark(at, speed, life)| {
            *at = [at[0] + speed[0], at[1] + speed[1]];
            *life -= 1;
            *life > 0
        });
        sparks.extend((0..5).map(|_| new(random)));
    });
    assert!(bytes < 500 * size_of::<Spark>() / 10, "{bytes}");
}

#[test]
fn a_map_that_scrolls_stores_only_its_new_rows() {
    let row = |random: &mut Random| Vec::from_iter((0..100).map(|_| random.below(4) as u8));
    let map = (0..100).flat_map(|seed| row(&mut Random(seed))).collect();
    let bytes = bytes_a_tick::<Vec<u8>>(map, |map, random| {
        map.drain(..100);
        map.extend(row(random));
    });
    assert!(bytes < 300, "{bytes}");
}

#[test]
fn a_log_in_one_string_stores_only_its_new_lines() {
    let line = |random: &mut Random| format!("Der Kobold trifft für {:02}.\n", random.below(100));
    let growing = bytes_a_tick(String::new(), |log, random| *log += &line(random));
    let capped = bytes_a_tick(String::new(), |log, random| {
        *log += &line(random);
        if log.len() > 3000 {
            log.drain(..=log.find('\n').unwrap());
        }
    });
    assert!(growing < 150 && capped < 150, "{growing}, {capped}");
}

#[test]
fn noise_takes_little_more_than_its_clones() {
    #[derive(Clone, Debug, PartialEq, Rewind)]
    struct Cell {
        kind: u8,
        light: i8,
        health: u16,
    }

    fn share<T>(new: impl Fn(u32) -> T) -> f64
    where
        T: Rewind + Rebuild + Clone + PartialEq + Debug,
    {
        let fill = |list: &mut Vec<T>, random: &mut Random| {
            *list = (0..512).map(|_| new(random.below(1 << 32) as u32)).collect();
        };
        bytes_a_tick(Vec::new(), fill) as f64 / (512 * size_of::<T>()) as f64
    }
    let shares = [
        share(|bits| bits),
        share(|bits| (bits as u8, (bits >> 8) as u8)),
        share(|bits| Cell {
            kind: bits as u8,
            light: (bits >> 8) as i8,
            health: (bits >> 16) as u16,
        }),
        share(|bits| (bits.rotate_left(9), bits.to_le_bytes())),
    ];
    assert!(shares.iter().all(|&share| share < 1.15), "{shares:?}");
}

#[test]
fn a_long_list_that_goes_from_slot_to_slot_takes_its_memory_with_it() {
    let bytes = |units: u32| {
        let mut all: Vec<(u32, Vec<u32>)> = (0..units).map(|id| (id % 2, Vec::new())).collect();
        all[0].1 = (0..units * 8).collect();
        let mut history = History::new(window(10), &all);
        for _ in 0..units {
            all.rotate_right(1);
            history.record(&all);
        }
        history.bytes()
    };
    let [small, large] = [100, 400].map(bytes);
    assert!(large < small * 5 && large < 400 * 64 * 30, "{small}, {large}");
}

#[test]
fn working_copies_are_a_few_times_the_state() {
    #[derive(Clone, Rewind)]
    enum Shape {
        A([f32; 3]),
        B([f32; 3]),
        C([f32; 3]),
        D([f32; 3]),
        E([u32; 3]),
        F([u32; 3]),
        G(u32, u64),
        H(u32, f32, u8),
    }

    fn times<T: Rewind + Clone>(mut state: T, mut step: impl FnMut(&mut T, u32)) -> f64 {
        let mut history = History::new(window(0), &state);
        for tick in 0..20 {
            step(&mut state, tick);
            history.record(&state);
        }
        history.bytes() as f64 / crate::counting::count(|| state.clone()).1.bytes as f64
    }
    let set = times(HashSet::<u32>::from_iter(0..10_000), |set, tick| {
        set.remove(&tick);
        set.insert(tick + 10_000);
    });
    let shape = |number: u32| match number % 8 {
        0 => Shape::A([number as f32; 3]),
        1 => Shape::B([number as f32; 3]),
        2 => Shape::C([number as f32; 3]),
        3 => Shape::D([number as f32; 3]),
        4 => Shape::E([number; 3]),
        5 => Shape::F([number; 3]),
        6 => Shape::G(number, 1),
        _ => Shape::H(number, 1.0, 1),
    };
    let shapes = times(Vec::from_iter((0..10_000).map(shape)), |all, tick| {
        (0..).zip(all).for_each(|(index, it)| *it = shape(index + tick % 2 * 8));
    });
    assert!(set <= 6.0 && shapes <= 6.0, "{set}, {shapes}");
}

#[test]
fn the_games_own_lists_keep_their_capacity() {
    let mut state = (Vec::<u32>::with_capacity(4000), String::with_capacity(4000));
    let mut history = History::new(Config::default(), &state);
    state.0.extend(0..3000);
    state.1.push_str(&"a".repeat(3000));
    history.record(&state);
    history.seek(Time::ZERO, &mut state);
    assert_eq!((state.0.len(), state.0.capacity(), state.1.capacity()), (0, 4000, 4000));
}
