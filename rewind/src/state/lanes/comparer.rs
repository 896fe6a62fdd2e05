//! Whether two snapshots are the same, bit for bit.

use super::{AnyWhole, Inside, Items, LaneWriter, ListLanes, NoLinks, Sink, Site, with_lanes};
use crate::state::{Rewind, by_hand};
use alloc::{boxed::Box, vec::Vec};
use core::any::Any;

/// For two keys that are `==`. Where they cannot be seen into, that has to be believed.
#[inline]
pub(crate) fn are_identical<T: Rewind + ?Sized>(a: &T::Snapshot, b: &T::Snapshot) -> bool {
    if const { T::__LANES.has_links } {
        let mut comparer = Comparer { is_of_equal_keys: true, ..Comparer::default() };
        comparer.pass::<T>(a);
        comparer.start_comparing();
        comparer.pass::<T>(b);
        return !comparer.differs();
    }
    with_lanes::<T, _>(|lanes| {
        T::__write(b, &mut LaneWriter::detached(&mut NoLinks, lanes));
        has_lanes::<T>(a, lanes)
    })
}

/// For a type that has nothing out of line.
#[inline]
pub(crate) fn has_lanes<T: Rewind + ?Sized>(snapshot: &T::Snapshot, lanes: &[u32]) -> bool {
    with_lanes::<T, _>(|own| {
        T::__write(snapshot, &mut LaneWriter::detached(&mut NoLinks, own));
        !differ(own, &lanes[..own.len()])
    })
}

/// For a few lanes, this is quicker than the call of `memcmp` that `!=` makes.
#[inline(always)]
pub(crate) fn differ(a: &[u32], b: &[u32]) -> bool {
    a.iter().zip(b).fold(0, |differences, (a, b)| differences | a ^ b) != 0
}

/// Notes some snapshots, and is then shown others to compare with them.
#[derive(Default)]
pub(crate) struct Comparer {
    words: Vec<u32>,
    wholes: Vec<Box<dyn Any>>,
    /// How many of each have been compared. `None` while noting.
    compared: Option<(usize, usize)>,
    skips_wholes: bool,
    is_of_equal_keys: bool,
    differs: bool,
}

impl Comparer {
    /// Forgets what was noted. The caller may know that no value which is kept whole will differ.
    #[cfg(any(feature = "bevy-019", feature = "bevy-020"))]
    #[inline]
    pub fn start_noting(&mut self, skips_wholes: bool) {
        self.words.clear();
        self.wholes.clear();
        self.compared = None;
        self.skips_wholes = skips_wholes;
        self.differs = false;
    }

    #[inline]
    pub fn start_comparing(&mut self) {
        self.compared = Some((0, 0));
    }

    #[inline]
    pub fn pass<T: Rewind + ?Sized>(&mut self, snapshot: &T::Snapshot) {
        with_lanes::<T, _>(|lanes| {
            T::__write(snapshot, &mut LaneWriter::detached(self, lanes));
            self.words(lanes);
        });
    }

    #[inline]
    pub fn differs(&self) -> bool {
        self.differs || self.compared != Some((self.words.len(), self.wholes.len()))
    }

    #[inline]
    fn words(&mut self, words: &[u32]) {
        match &mut self.compared {
            None => self.words.extend_from_slice(words),
            Some((next, _)) => {
                self.differs |= self.words.get(*next..*next + words.len()) != Some(words);
                *next += words.len();
            }
        }
    }
}

impl Sink for Comparer {
    fn whole(&mut self, _: Site, _: u32, value: &dyn AnyWhole) -> u32 {
        if self.skips_wholes {
            return 0;
        }
        // Equal text is as good as the same text, even where storage tells them apart.
        let is_opaque = match value.inside(self) {
            Inside::Text(text) => {
                text.bytes().for_each(|byte| self.words(&[byte.into()]));
                return text.len() as u32;
            }
            inside => matches!(inside, Inside::Opaque(_)),
        };
        let is_believed = self.is_of_equal_keys && is_opaque && !value.has_equality();
        if is_believed && by_hand::differ(value.value(), value.value()).is_none() {
            return 0;
        }
        match &mut self.compared {
            None => self.wholes.push(value.boxed()),
            Some((_, next)) => {
                let is_same = |noted: &dyn Any| {
                    value.is_same(noted) || by_hand::differ(noted, value.value()) == Some(false)
                };
                self.differs |= !self.wholes.get(*next).is_some_and(|noted| is_same(&**noted));
                *next += 1;
            }
        }
        0
    }

    fn compares_keys(&self) -> bool {
        self.is_of_equal_keys
    }

    fn list(&mut self, _: Site, _: ListLanes, items: &dyn Items) -> ListLanes {
        let lanes = items.write_range(0..items.len(), self);
        self.words(&lanes);
        ListLanes { len: items.len() as u32, ..ListLanes::default() }
    }
}
