//! `follow`: which element of a list continues which, when they have no keys.
//!
//! Two samples are all there is to go by. An element is a few numbers, its [`features`]. The
//! [`odds`] that two elements are one object come from how much each number differs, against how
//! much it does between strangers. The [`alignment`] adds that most lists keep their order. Rough
//! passes find enough pairs to learn how this list's objects change, and a careful one keeps
//! only the pairs that are then nearly certain.

mod alignment;
mod features;
mod odds;

use crate::state::{Blend, LaneWriter, Rewind, Schema, for_index};
use alloc::collections::{LinkedList, VecDeque};
use alloc::{borrow::Cow, boxed::Box, vec::Vec};
use features::{Lists, Write};
use odds::Odds;

/// The second undoes most of what the mistakes of the first have taught.
const ROUGH_PASSES: usize = 2;

/// A list whose snapshot is a run of its elements' snapshots.
#[diagnostic::on_unimplemented(
    message = "`follow` is for lists, and `{Self}` is not one",
    label = "expected a `Vec`, a `VecDeque`, an array or the like",
    note = "put `follow` on the field that is the list itself; a map's entries go by their keys, and need none"
)]
pub trait List {
    /// The type of its elements.
    type Element;
}

macro_rules! lists {
    ($([$($generics:tt)*] $type:ty;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<$($generics)*> List for $type {
            type Element = T;
        }
    )*};
}

lists! {
    [T] Vec<T>;
    [T] VecDeque<T>;
    [T] LinkedList<T>;
    [T] Box<[T]>;
    [T: Clone] Cow<'_, [T]>;
    [T] &mut [T];
    [T, const N: usize] [T; N];
    [T, const N: usize] Box<[T; N]>;
}

/// Calls `apply` on each element of `value` that is surely in `to` as well.
#[inline(never)]
pub fn follow<T: Rewind>(
    value: &mut [T::Snapshot],
    to: &[T::Snapshot],
    blend: Blend,
    apply: fn(&mut T::Snapshot, &T::Snapshot, Blend),
) {
    let write = |is_later: bool, index: usize, lanes: &mut LaneWriter<'_>| {
        T::__write(if is_later { &to[index] } else { &value[index] }, lanes);
    };
    let pairs = pairs(Schema::of::<T>, [value.len(), to.len()], &write);
    for_index!(index in pairs.len(), {
        let (earlier, later) = pairs[index];
        apply(&mut value[earlier], &to[later], blend);
    });
}

/// An index in the earlier list, and one in the later.
type Pair = (usize, usize);

fn pairs(schema: fn() -> Schema, lengths: [usize; 2], write: Write<'_>) -> Vec<Pair> {
    if lengths.contains(&0) {
        return Vec::new();
    }
    let lists = Lists::of(&schema(), lengths, write);
    let mut odds = Odds::rough(&lists);
    let mut guide = Vec::new();
    for _ in 0..ROUGH_PASSES {
        guide = alignment::trace(&odds);
        let likely = guide.iter().zip(0..).filter(|(guess, _)| guess.is_likely);
        odds.learn(&likely.map(|(guess, later)| (guess.at, later)).collect::<Vec<_>>());
    }
    let mut pairs = alignment::sure_pairs(&odds, &guide);
    alignment::add_moved(&odds, &mut pairs);
    pairs
}
