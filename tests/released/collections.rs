//! Lists, maps and sets. A hash map's checksum depends on the order that is given to its keys.

use crate::derived::{ByHand, Token};
use crate::pins::Pins;
use rewind::Rewind;
use std::borrow::Cow;
use std::cmp::{Ordering, Reverse};
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, LinkedList, VecDeque};
use std::hash::{BuildHasherDefault, DefaultHasher, Hash, Hasher};
use std::num::NonZero;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

fn wrapped_round() -> VecDeque<u8> {
    let mut deque = VecDeque::from([2, 3]);
    deque.push_front(1);
    deque
}

#[test]
fn lists() {
    let mut pins = Pins::default();
    checksums!(pins:
        Vec::<u8>::new(), vec![1_u8, 2, 3], wrapped_round(), LinkedList::from([1_u8, 2, 3]),
        Box::<[u8]>::from([1, 2, 3]), Cow::Borrowed(&[1_u8, 2, 3][..]), [1_u8, 2, 3][..],
        vec![(); 5], vec![vec![1_u8], vec![]], vec![vec![], vec![1_u8]], vec!["a", ""],
        vec![Some((1_u8, 0.5_f64)), None], (0..1000).collect::<Vec<i32>>(),
        Vec::<Token>::new(), vec![Token(1), Token(2)], vec![vec![(1_u8, ByHand(2))]],
    );
    pins.stored("lists", &(vec![vec![1_u8], vec![]], (0..1000).collect::<VecDeque<i32>>()));
    mismatches!(pins:
        vec![vec![1_u8]] => vec![],
        vec![vec![1_u8], vec![2]] => vec![vec![1], vec![2, 3]],
        vec![vec![1_u8], vec![2, 3]] => vec![vec![1], vec![2, 4]],
        vec![vec![1_u8], vec![2]] => vec![vec![0], vec![]],
        (wrapped_round(),) => (VecDeque::from([1, 2, 4]),),
        vec![Token(1)] => vec![Token(2)],
        vec![Token(1)] => vec![],
        Vec::<Token>::new() => vec![Token(1)],
    );
    pins.assert_released(include_str!("values/collections-lists.txt"));
}

#[derive(Rewind, Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
enum Side {
    Left,
    Right,
    SomewhereInBetween,
}

#[derive(Rewind, Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
enum Place {
    Nowhere,
    Room(u32),
    Tile { x: i16, side: Side },
}

fn place(n: u32) -> Place {
    let side = [Side::Left, Side::Right, Side::SomewhereInBetween][n as usize % 3].clone();
    match n {
        0 => Place::Nowhere,
        _ if n.is_multiple_of(2) => Place::Room(n),
        _ => Place::Tile { x: 20 - n as i16, side },
    }
}

#[derive(Rewind, Clone, PartialEq, Eq, Hash)]
enum Only {
    One(u32),
}

#[derive(Rewind, Clone, PartialEq, Eq, Hash)]
struct Named {
    name: String,
    level: u8,
}

#[derive(Rewind, Clone, PartialEq, Eq, Hash)]
struct Keyed {
    level: u32,
    #[rewind(key)]
    id: u32,
}

#[derive(Rewind, Clone, PartialEq, Eq, Hash)]
#[rewind(exempt_if = |key| key.1)]
struct Exempt(#[rewind(key)] u32, bool);

/// Several keys show the same first field, so their `Hash` has to order them.
#[derive(Rewind, Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
struct PartlyCloned(u32, #[rewind(clone)] String);

#[derive(Rewind, Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
struct PartlySkipped(u32, #[rewind(skip)] u64);

#[derive(Rewind, Clone, PartialEq, Eq, Hash)]
#[rewind(clone)]
struct Opaque(u8, u16, i32, u64, u128, usize, bool, char, String, Vec<u8>, Option<Side>);

fn opaque(n: u32) -> Opaque {
    let (text, bytes) = ("é".repeat(n as usize), vec![n as u8; n as usize]);
    let side = n.is_multiple_of(2).then_some(Side::Right);
    Opaque(n as u8, 2, -(n as i32), 4, u128::MAX, 6, n > 9, 'x', text, bytes, side)
}

/// A float key. Unlike the checksum, the order of keys tells NaNs apart.
#[derive(Rewind, Clone)]
struct Bits(f32, f64);

impl PartialEq for Bits {
    fn eq(&self, other: &Self) -> bool {
        (self.0.to_bits(), self.1.to_bits()) == (other.0.to_bits(), other.1.to_bits())
    }
}

impl Eq for Bits {}

impl Hash for Bits {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.to_bits().hash(state);
    }
}

#[derive(Rewind, Clone, PartialEq, Eq, Hash)]
struct Long(#[rewind(heap)] [u32; 3]);

/// Forty entries, each with a value of its own, so that any other order gives another checksum.
fn hashed<K: Eq + Hash>(key: impl Fn(u32) -> K) -> HashMap<K, u32> {
    (0..40).map(|n| (key(n), n)).collect()
}

fn ordered<K: Ord>(key: impl Fn(u32) -> K) -> BTreeMap<K, u32> {
    (0..40).map(|n| (key(n), n)).collect()
}

#[test]
fn ordered_maps() {
    let mut pins = Pins::default();
    checksums!(pins:
        BTreeMap::<u8, u8>::new(), BTreeSet::<u8>::new(), BTreeSet::from([3_u8, 1, 2]),
        BTreeSet::from(["b", "a"]), ordered(|n| 20 - n as i32), ordered(Reverse),
        ordered(|n| n.to_string()), ordered(place), ordered(Token),
        ordered(|n| PartlyCloned(n % 3, n.to_string())), ordered(|n| PartlySkipped(n % 3, n.into())),
        BTreeMap::from([(1_u8, BTreeMap::from([(2_u8, vec![Token(3)])]))]),
    );
    pins.stored("ordered", &(ordered(place), ordered(Reverse)));
    mismatches!(pins:
        BTreeMap::from([(1_u8, (1_u8,))]) => BTreeMap::new(),
        BTreeMap::from([(1_u8, (1_u8,)), (5, (2,))]) => BTreeMap::from([(1, (1,)), (6, (2,))]),
        BTreeMap::from([(1_u8, (1_u8,)), (5, (2,))]) => BTreeMap::from([(1, (1,)), (5, (3,))]),
        BTreeSet::from([place(0), place(1)]) => BTreeSet::from([place(0), place(3)]),
        BTreeMap::from([(Token(1), Token(1))]) => BTreeMap::from([(Token(2), Token(2))]),
    );
    pins.assert_released(include_str!("values/collections-ordered_maps.txt"));
}

#[test]
fn hash_maps() {
    type Fixed = BuildHasherDefault<DefaultHasher>;
    let mut pins = Pins::default();
    checksums!(pins:
        HashMap::<u8, u8>::new(), HashSet::<u8>::new(), HashMap::from([((), 1_u8)]),
        HashSet::from([false, true]), HashSet::from([Ordering::Less, Ordering::Greater]),
        HashSet::from([Side::Left, Side::Right, Side::SomewhereInBetween]),
        (0..1000).collect::<HashSet<u32>>(), (0..1000).collect::<HashSet<u32, Fixed>>(),
        hashed(|n| n as u8), hashed(|n| n as u16 * 999), hashed(|n| n), hashed(|n| n as usize),
        hashed(|n| u64::from(n) << 30), hashed(|n| u128::from(n % 7) << 64 | u128::from(n)),
        hashed(|n| 20 - n as i8), hashed(|n| 20 - n as i16), hashed(|n| 20 - n as i32),
        hashed(|n| 20 - i64::from(n)), hashed(|n| (20 - i128::from(n)) << 62),
        hashed(|n| 20 - n as isize), hashed(|n| char::from_u32(n * 999).unwrap()),
        hashed(|n| NonZero::new(n + 1).unwrap()), hashed(|n| Duration::from_millis(n.into())),
        hashed(|n| rewind::Time::at_tick(n.into())), hashed(Reverse),
        hashed(|n| Bits(n as f32 - 20.0, 0.5)), hashed(|n| Bits(-0.0, n.into())),
        hashed(|n| Bits(f32::from_bits(0x7fc0_0000 + n), 0.0)),
        hashed(|n| Bits(0.0, f64::from_bits(0x7ff8_0000_0000_0000 + u64::from(n)))),
        hashed(|n| n.to_string()), hashed(|n| "é".repeat(n as usize)),
        hashed(|n| Box::<str>::from(n.to_string())), hashed(|n| Rc::<str>::from(n.to_string())),
        hashed(|n| (n as i32 % 7 - 3, n as i32 / 7)), hashed(|n| (n % 2 == 0, n.to_string(), ())),
        hashed(|n| [n as u8 % 3, n as u8]), hashed(|n| vec![1_u8; n as usize]),
        hashed(|n| n.checked_sub(1)), hashed(|n| if n < 20 { Ok(n) } else { Err(n - 20) }),
        hashed(Box::new), hashed(|n| n..40), hashed(|n| n..=40), hashed(|n| BTreeSet::from([n, 7])),
        hashed(|n| glam::IVec2::new(n as i32 % 7, n as i32 / -7)),
        hashed(|n| rapier2d::prelude::RigidBodyHandle::from_raw_parts(n / 2, n % 2)),
        hashed(place), hashed(Only::One), hashed(|n| Long([n, 1, 2])),
        hashed(|n| Named { name: (n / 2).to_string(), level: n as u8 % 2 }),
        hashed(|n| Keyed { level: n, id: n % 3 }), hashed(|n| Exempt(n, n % 2 == 0)),
        hashed(|n| PartlyCloned(n % 3, n.to_string())), hashed(|n| PartlySkipped(n % 3, n.into())),
        hashed(Token), hashed(ByHand), hashed(opaque), hashed(|n| (Token(n), n % 2, Token(0))),
        hashed(Rc::new), hashed(|n| Arc::new((n % 2, n.to_string()))), hashed(|n| Rc::new(Token(n))),
        hashed(place).into_keys().collect::<HashSet<_>>(),
        (0..9).map(|n| (n, hashed(|key| key * n))).collect::<HashMap<u32, _>>(),
        (0..9).map(|n| (n, Rc::new(n))).collect::<HashMap<u32, _>>(),
        (0..9).map(|n| (n, (n, Token(n)))).collect::<HashMap<u32, _>>(),
    );
    pins.stored("hashed", &(hashed(place), hashed(Token), (0..200).collect::<HashSet<u32>>()));
    mismatches!(pins:
        hashed(|n| n) => hashed(|n| n),
        hashed(|n| n) => hashed(|n| n / 2),
        hashed(|n| n) => hashed(|n| if n == 17 { 99 } else { n }),
        hashed(|n| n) => hashed(|n| if n == 4 || n == 5 { 9 - n } else { n }),
        hashed(place) => hashed(|n| place(n + 1)),
        hashed(Token) => hashed(|n| Token(39 - n)),
        HashSet::from(["a", "b", "c"]) => HashSet::from(["a", "b", "d"]),
    );
    pins.assert_released(include_str!("values/collections-hash_maps.txt"));
}
