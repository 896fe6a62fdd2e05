use crate::support::{between, blend, quantized, round_trip, round_trip_by};
use rewind::Rewind;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::hash::{BuildHasherDefault, Hash, Hasher};

/// A key that storage cannot see into.
#[derive(Rewind, Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[rewind(clone)]
struct Entity(u8);

#[derive(Rewind, Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Slot {
    Hand,
    Belt(u8),
}

#[derive(Default)]
struct AlwaysCollides;

impl Hasher for AlwaysCollides {
    fn finish(&self) -> u64 {
        0
    }
    fn write(&mut self, _: &[u8]) {}
}

fn keys(tick: u8) -> impl Iterator<Item = u8> {
    (0..24).filter(move |key| (key + tick / 2) % 5 < 4 && *key < tick)
}

fn every_collection_comes_back<K>(key: fn(u8) -> K)
where
    K: Rewind + Clone + Ord + Hash + std::fmt::Debug + 'static,
{
    let entries = |tick| keys(tick).map(move |k| (key(k), u16::from(k) * u16::from(tick)));
    round_trip_by(
        |tick| {
            (
                entries(tick).collect::<BTreeMap<_, _>>(),
                entries(tick).collect::<HashMap<_, _>>(),
                keys(tick).map(key).collect::<BTreeSet<_>>(),
                keys(tick).map(key).collect::<HashSet<_>>(),
            )
        },
        Clone::clone,
    );
}

#[test]
fn maps_and_sets_come_back_with_any_kind_of_key() {
    every_collection_comes_back(|key| key.to_string());
    every_collection_comes_back(Entity);
    every_collection_comes_back(|key| if key == 0 { Slot::Hand } else { Slot::Belt(key) });
}

#[test]
fn any_hasher_will_do() {
    type Map = HashMap<u8, u8, BuildHasherDefault<AlwaysCollides>>;
    round_trip_by(|tick| keys(tick).map(|key| (key, tick)).collect::<Map>(), Clone::clone);
}

#[test]
fn a_type_may_hold_a_map_of_itself() {
    #[derive(Rewind, Debug)]
    struct Folder(BTreeMap<u8, Folder>);

    fn folder(depth: u8) -> Folder {
        Folder((0..depth).map(|child| (child, folder(child))).collect())
    }
    round_trip(|tick| folder(tick % 4));
}

#[test]
fn only_values_under_equal_keys_are_blended() {
    let from = [(Entity(1), 0.0_f32), (Entity(2), 10.0), (Entity(3), 30.0)];
    let to = [(Entity(2), 20.0), (Entity(3), 50.0), (Entity(4), 900.0)];
    let middle = [(Entity(1), 0.0), (Entity(2), 15.0), (Entity(3), 40.0)];
    let ordered = blend(BTreeMap::from(from.clone()), to.clone().into(), 0.5);
    assert_eq!(ordered, middle.clone().into());
    assert_eq!(blend(HashMap::from(from), to.into(), 0.5), middle.into());
}

#[test]
fn max_jump_follows_the_keys() {
    #[derive(Rewind)]
    struct Flock(#[rewind(lerp(max_jump = 5.0))] BTreeMap<u8, f32>);

    let middle =
        |to: f32| between(Flock([(1, 100.0), (2, 0.0)].into()), Flock([(2, to)].into()), 0.5).0[&2];
    assert_eq!((middle(4.0), middle(6.0)), (2.0, 0.0));
}

#[test]
fn skipped_fields_follow_their_key() {
    #[derive(Rewind, Debug, PartialEq)]
    struct Unit(u8, #[rewind(skip)] &'static str);

    let from = HashMap::from([(1_u8, Unit(1, "lost")), (2, Unit(2, "old"))]);
    let to = HashMap::from([(2, Unit(20, "kept")), (3, Unit(30, "new"))]);
    assert_eq!(between(from, to, 0.0), [(1, Unit(1, "")), (2, Unit(2, "kept"))].into());
}

#[test]
fn snapshots_can_be_read() {
    let map = quantized(BTreeMap::from([(Slot::Hand, 0.2512_f64), (Slot::Belt(2), 1.0)]));
    assert_eq!((map.len(), map.is_empty()), (2, false));
    assert_eq!((map.get(&Slot::Hand), map.get(&Slot::Belt(1))), (Some(&0.25), None));
    assert_eq!(format!("{map:?}"), "{Hand: 0.25, Belt(2): 1.0}");

    let set = HashSet::from(["key".to_owned()]).capture();
    assert!(set.contains("key") && !set.contains("door"));
    assert_eq!(format!("{set:?}"), r#"{"key"}"#);
}

#[test]
fn snapshots_compare_whatever_the_order() {
    let map = |last: u8| (0..50).chain([last]).map(|key| (key, key)).collect::<HashMap<_, _>>();
    assert_eq!(map(50).capture(), map(50).capture());
    assert_ne!(map(50).capture(), map(51).capture());
    let set = |last| map(last).into_keys().collect::<HashSet<_>>();
    assert_eq!(set(50).capture(), set(50).capture());
    assert_ne!(set(50).capture(), set(51).capture());
}

#[test]
fn a_checksum_does_not_depend_on_the_hasher() {
    fn check<K: Rewind + Clone + Eq + Hash + 'static>(key: fn(u8) -> K) {
        let sum = |odd_one: u8| {
            let map: HashMap<_, _> = (0..50).map(|k| (key(k), (k, k == odd_one))).collect();
            rewind::checksum(&map).unwrap_or_else(|partial| partial.value())
        };
        assert_eq!(sum(7), sum(7));
        assert_ne!(sum(7), sum(8));
    }
    check(|key| key.to_string());
    check(Entity);
}
