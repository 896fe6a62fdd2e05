//! `slotmap`'s maps and keys.

use crate::counting::count;
use crate::random::Random;
use crate::support::{Blended, at, between, round_trip, start};
use rewind::{Config, History, Rewind, Span, Time, checksum};
use slotmap::{DefaultKey, DenseSlotMap, Key, SecondaryMap, SlotMap, SparseSecondaryMap};
use std::rc::Rc;

slotmap::new_key_type! {
    #[derive(Rewind)]
    struct UnitKey;
}

/// Neither `Clone` nor `Default`.
#[derive(Rewind, Debug, PartialEq)]
#[rewind(exempt_if = |unit| unit.is_green)]
struct Unit {
    #[rewind(lerp, delta)]
    x: f32,
    target: Option<UnitKey>,
    is_green: bool,
    #[rewind(skip)]
    sprite: u8,
}

fn unit(x: f32) -> Unit {
    Unit { x, target: None, is_green: false, sprite: 1 }
}

macro_rules! for_both_maps {
    ($($module:ident: $map:ident),*) => {$(
        mod $module {
            use super::*;

            /// `Debug` shows every slot, with its version and its place in the free list.
            #[test]
            fn every_slot_is_as_it_was() {
                let mut random = Random(1);
                let mut map = $map::<UnitKey, String>::with_key();
                let mut detached = Vec::new();
                let mut history = start(&map);
                let mut states = vec![format!("{map:?}")];
                for tick in 0..300 {
                    for _ in 0..random.below(6) {
                        let some_key = map.keys().nth(random.below(map.len().max(1)));
                        match (random.below(40), some_key) {
                            (0, _) => map.clear(),
                            (1, Some(key)) => detached.push((key, map.detach(key).unwrap())),
                            (2, _) => detached.drain(..).for_each(|(key, it)| map.reattach(key, it)),
                            (3..18, Some(key)) => _ = map.remove(key),
                            _ => _ = map.insert(tick.to_string()),
                        }
                    }
                    history.record(&map);
                    states.push(format!("{map:?}"));
                }
                for tick in (0..=300).rev().chain((0..300).map(|_| random.below(301))) {
                    history.seek(Time::at_tick(tick as u64), &mut map);
                    assert_eq!(format!("{map:?}"), states[tick], "at tick {tick}");
                }
            }

            #[test]
            fn keys_come_again_as_they_first_did_and_stale_ones_stay_stale() {
                let mut map = $map::<UnitKey, Unit>::with_key();
                let stale = [1.0, 2.0, 3.0].map(|x| map.insert(unit(x)));
                [1, 0, 2].into_iter().for_each(|index| _ = map.remove(stale[index]));
                let mut history = start(&map);
                let first_run = [4.0; 5].map(|x| map.insert(unit(x)));
                history.record(&map);

                history.rewind(Span::ticks(1), &mut map);
                history.resume(&mut map);
                assert!(map.is_empty());
                assert_eq!([4.0; 5].map(|x| map.insert(unit(x))), first_run);
                assert!(stale.iter().all(|&key| !map.contains_key(key)));
            }

            #[test]
            fn objects_are_blended_by_key_and_keep_their_skipped_fields() {
                let mut map = $map::<UnitKey, Unit>::with_key();
                let [dying, moving] = [0.0, 10.0].map(|x| map.insert(unit(x)));
                map[moving].target = Some(dying);
                let mut history = start(&map);
                map.remove(dying);
                let newcomer = map.insert(unit(100.0));
                map[moving] = unit(20.0);
                history.record(&map);

                history.seek(at(0.5), &mut map);
                assert_eq!(map[moving], Unit { target: Some(dying), ..unit(15.0) });
                assert_eq!(map[dying], Unit { sprite: 0, ..unit(0.0) });
                assert!(!map.contains_key(newcomer));
            }

            #[test]
            fn an_exempt_object_keeps_its_key_and_its_slot() {
                let green = |x| Unit { is_green: true, ..unit(x) };
                let mut map = $map::<UnitKey, Unit>::with_key();
                let [ousted, collected, plain] = [unit(1.0), green(2.0), unit(3.0)].map(|it| map.insert(it));
                let mut history = start(&map);
                map.remove(ousted);
                let in_its_slot = map.insert(green(4.0));
                let later = map.insert(unit(5.0));
                let beyond = map.insert(green(6.0));
                map.remove(collected);
                map.remove(plain);
                history.record(&map);

                history.seek(Time::ZERO, &mut map);
                history.resume(&mut map);
                let found = [ousted, collected, plain, in_its_slot, later, beyond].map(|key| map.get(key).map(|it| it.x));
                assert_eq!(found, [None, None, Some(3.0), Some(4.0), None, Some(6.0)]);
                let issued = [7.0; 3].map(|x| map.insert(unit(x)));
                assert_eq!((issued[0], map.len()), (later, 6));
                assert!(!map.contains_key(collected));
            }

            #[test]
            fn each_value_is_dropped_once() {
                #[derive(Rewind)]
                struct Holds(#[rewind(clone)] Rc<()>);

                let counter = Rc::new(());
                let mut map = $map::new();
                let mut history = start(&map);
                for tick in 0..20 {
                    map.insert(Holds(counter.clone()));
                    map.retain(|key, _| key.data().as_ffi() % 4 != tick % 4);
                    history.record(&map);
                }
                (0..30).for_each(|_| _ = history.rewind(Span::ticks(1) * 0.5, &mut map));
                drop(history);
                assert_eq!(Rc::strong_count(&counter), map.len() + 1);
            }
        }
    )*};
}

for_both_maps!(basic: SlotMap, dense: DenseSlotMap);

#[test]
fn keys_are_values() {
    let mut map = SlotMap::new();
    let keys: Vec<_> = (0..30).map(|_| map.insert(())).collect();
    round_trip(|n| (keys[usize::from(n)], DefaultKey::null(), UnitKey::from(keys[3].data())));
}

#[test]
fn a_secondary_map_gets_back_an_entry_of_an_earlier_generation() {
    let mut keys = SlotMap::new();
    let [old, other] = [(); 2].map(|()| keys.insert(()));
    keys.remove(old);
    let new = keys.insert(());
    let maps = |entries: [(DefaultKey, f32); 2]| {
        Blended((SecondaryMap::from_iter(entries), SparseSecondaryMap::<_, _>::from_iter(entries)))
    };
    let Blended((dense, sparse)) =
        between(maps([(old, 1.0), (other, 2.0)]), maps([(new, 9.0), (other, 4.0)]), 0.5);
    let expected = [Some(&1.0), Some(&3.0), None];
    assert_eq!([old, other, new].map(|key| dense.get(key)), expected);
    assert_eq!([old, other, new].map(|key| sparse.get(key)), expected);
}

#[test]
fn an_exempt_entry_of_a_secondary_map_is_not_overwritten() {
    let mut keys = SlotMap::new();
    let old = keys.insert(());
    keys.remove(old);
    let new = keys.insert(());
    let then = SecondaryMap::from_iter([(new, unit(1.0))]);
    let now = SecondaryMap::from_iter([(old, Unit { is_green: true, ..unit(2.0) })]);
    assert_eq!(between(then, now, 0.0).keys().collect::<Vec<_>>(), [old]);
}

#[test]
fn the_checksum_sees_values_and_the_keys_to_come_but_no_hashers_order() {
    let emptied = |order: [usize; 2]| {
        let mut map = SlotMap::new();
        let keys = [1_u8, 2].map(|value| map.insert(value));
        order.into_iter().for_each(|index| _ = map.remove(keys[index]));
        checksum(&map).unwrap()
    };
    assert_ne!(emptied([0, 1]), emptied([1, 0]));

    let mut keys = SlotMap::new();
    let entries: Vec<_> = (0..50_u8).map(|value| (keys.insert(()), value)).collect();
    let sparse = || checksum(&SparseSecondaryMap::<_, _>::from_iter(entries.clone())).unwrap();
    assert_eq!(sparse(), sparse());
}

#[test]
fn a_slot_map_is_packed_and_counted() {
    let mut map = SlotMap::<UnitKey, Unit>::with_key();
    (0..500).for_each(|x| _ = map.insert(unit(x as f32)));
    let (mut history, mut heap) = count(|| History::new(Config::default(), &map));
    for tick in 0..300 {
        map.retain(|key, _| key.data().as_ffi() as u32 % 100 != tick % 100);
        (0..5).for_each(|_| _ = map.insert(unit(0.0)));
        map.values_mut().for_each(|unit| unit.x += 0.37);
        heap.bytes += count(|| history.record(&map)).1.bytes;
    }
    let clones = 300 * 500 * (size_of::<Unit>() + 4);
    assert!(history.bytes() < clones / 10, "{} against {clones}", history.bytes());
    assert!(history.bytes().abs_diff(heap.bytes as usize) < history.bytes() / 20);
    assert!(history.memory_report().fields().any(|(path, bytes)| path == "[].x" && bytes > 0));
}

#[test]
fn a_type_may_hold_itself_in_any_of_the_collections() {
    #[derive(Rewind, Debug, Default)]
    struct Tree {
        slots: SlotMap<DefaultKey, Self>,
        notes: SecondaryMap<DefaultKey, Self>,
        named: indexmap::IndexMap<u8, Self>,
        few: smallvec::SmallVec<[Box<Self>; 1]>,
    }
    round_trip(|n| {
        let mut tree = Tree::default();
        tree.slots.insert(Tree::default());
        tree.named.insert(n, Tree::default());
        tree.few.extend((0..n % 3).map(|_| Box::default()));
        tree
    });
}
