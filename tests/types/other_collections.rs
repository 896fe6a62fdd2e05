//! `IndexMap`, `IndexSet` and `SmallVec`.

use crate::support::{blend, quantized, round_trip};
use indexmap::{IndexMap, IndexSet};
use rewind::checksum;
use smallvec::{SmallVec, smallvec};

/// Keys that come, go and change places from one tick to the next.
fn keys(tick: u8) -> impl Iterator<Item = u8> {
    (0..tick % 9).map(move |index| (index * 5 + tick) % 11)
}

#[test]
fn an_index_map_or_set_comes_back_in_its_order() {
    round_trip(|n| keys(n).map(|key| (key.to_string(), n)).collect::<IndexMap<_, _>>());
    round_trip(|n| keys(n).collect::<IndexSet<_>>());
}

#[test]
fn an_index_map_is_blended_by_key() {
    let from = IndexMap::from([('a', 0.0_f32), ('b', 10.0)]);
    let to = IndexMap::from([('b', 20.0), ('c', 50.0)]);
    assert_eq!(Vec::from_iter(blend(from, to, 0.5)), [('a', 0.0), ('b', 15.0)]);
}

#[test]
fn the_order_of_an_index_set_is_in_its_checksum() {
    assert_ne!(checksum(&IndexSet::from([1_u8, 2])), checksum(&IndexSet::from([2_u8, 1])));
}

#[test]
fn a_small_vec_is_a_list_whether_or_not_it_has_spilled() {
    round_trip(|n| keys(n).map(|key| key.to_string()).collect::<SmallVec<[_; 4]>>());
    let list = |x: f32| -> SmallVec<[f32; 2]> { smallvec![x] };
    assert_eq!(blend(list(0.0), list(4.0), 0.25)[..], [1.0]);
    assert_eq!(quantized(list(0.2512)), [0.25]);
    assert_eq!(checksum(&list(1.0)), checksum(&vec![1.0_f32]));
}
