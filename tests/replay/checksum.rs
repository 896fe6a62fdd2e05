use crate::game::{Game, scripted, uninterrupted};
use rewind::{Rewind, checksum, snapshot_checksum};
use std::collections::{HashMap, HashSet};

#[derive(Rewind)]
enum Stance {
    Crouching { depth: f64 },
}

#[derive(Rewind)]
struct Everything {
    alive: bool,
    grade: char,
    count: usize,
    balance: isize,
    speed: f32,
    name: String,
    stance: Stance,
    items: Vec<u8>,
}

/// The hash as the manual defines it.
fn defined(words: &[u64]) -> u64 {
    words.iter().fold(0, |hash, word| {
        let mixed = (hash ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        mixed ^ (mixed >> 32)
    })
}

#[test]
fn it_is_the_hash_that_the_manual_defines() {
    let state = Everything {
        alive: true,
        grade: 'A',
        count: 7,
        balance: -2,
        speed: 1.0,
        name: "ab".into(),
        stance: Stance::Crouching { depth: -f64::NAN },
        items: vec![5],
    };
    let words: [&[u64]; 10] = [
        &[1, 1],
        &[2, 65],
        &[3, 7, 0],
        &[4, u64::MAX - 1, u64::MAX],
        &[5, 0x3f80_0000],
        &[7, 2, 0x6261],
        &[8, 9, u64::from_le_bytes(*b"Crouchin"), b'g'.into()],
        &[6, 0x7ff8_0000_0000_0000],
        &[9, 1],
        &[3, 5, 0],
    ];
    assert_eq!(checksum(&state), Ok(defined(&words.concat())));
}

#[test]
fn every_state_of_a_run_has_its_own() {
    let states = (0..300).map(|ticks| uninterrupted(ticks, scripted));
    let sums: HashSet<u64> = states.map(|game| checksum(&game).unwrap()).collect();
    assert_eq!(sums.len(), 300);
    assert!(
        sums.contains(&snapshot_checksum::<Game>(&uninterrupted(9, scripted).capture()).unwrap())
    );
}

#[test]
fn where_one_list_ends_and_the_next_begins_counts() {
    assert_ne!(checksum(&vec![vec![1_u8], vec![]]), checksum(&vec![vec![], vec![1_u8]]));
}

#[test]
fn a_nan_s_payload_and_a_map_s_order_do_not_count() {
    assert_eq!(checksum(&f32::from_bits(0xffc0_1234)), checksum(&f32::NAN));
    let map = (0..50_u32).map(|key| (key.to_string(), key)).collect::<HashMap<_, _>>();
    // Pins the order in which entries are visited, which is part of the promise.
    assert_eq!(checksum(&map), Ok(0x2464_ad8f_d025_ab4b));
}

#[test]
fn what_it_cannot_see_into_is_reported() {
    #[derive(Rewind)]
    struct Level {
        score: u32,
        #[rewind(clone)]
        rng: std::ops::Range<u8>,
    }
    let partial = |score| checksum(&Level { score, rng: 0..1 }).unwrap_err();
    assert_eq!(partial(1).not_compared(), ["rng"]);
    assert_eq!(partial(1).to_string(), "the checksum cannot see into: rng");
    assert_eq!(partial(1).value(), defined(&[3, 1, 0, 10]));
}
