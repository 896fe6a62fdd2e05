//! One snapshot as plain data.

use crate::state::lanes::{AnyWhole, Inside, Items, ListLanes, Sink, Site};
use crate::state::{Fingerprint, Rewind};
use alloc::{string::String, vec::Vec};
use core::ops::Range;

/// The lanes of a snapshot, exactly, with those of all that lies out of line.
///
/// A list's `start` is where its elements lie in `lanes`. The lane of a whole value says the same
/// of its contents, or else is the number of its text.
#[derive(Default)]
pub(super) struct Flat {
    pub lanes: Vec<u32>,
    /// Where the snapshot's own lanes start.
    pub root: usize,
    text: String,
    texts: Vec<Range<usize>>,
    /// The hash of each key of each hash map. A map's `reserved` says where its own start.
    pub hashes: Vec<Fingerprint>,
}

impl Flat {
    pub fn of<T: Rewind + ?Sized>(snapshot: &T::Snapshot) -> Self {
        let mut flat = Self::default();
        let root = Inside::write(T::__LANES, &mut flat, &|to| T::__write(snapshot, to));
        flat.root = flat.keep(root) as usize;
        flat
    }

    pub fn text(&self, number: u32) -> &str {
        &self.text[self.texts[number as usize].clone()]
    }

    fn keep(&mut self, inside: Inside<'_>) -> u32 {
        match inside {
            Inside::Opaque(_) | Inside::Address(_) => 0,
            Inside::Text(text) => {
                self.texts.push(self.text.len()..self.text.len() + text.len());
                self.text.push_str(text);
                narrow(self.texts.len() - 1)
            }
            Inside::Lanes(lanes) => {
                let start = narrow(self.lanes.len());
                self.lanes.extend(lanes);
                start
            }
        }
    }
}

fn narrow(index: usize) -> u32 {
    index.try_into().expect("cannot look into a state of 2³² numbers or more")
}

impl Sink for Flat {
    fn whole(&mut self, _: Site, _: u32, value: &dyn AnyWhole) -> u32 {
        let inside = value.inside(self);
        self.keep(inside)
    }

    fn list(&mut self, _: Site, _: ListLanes, items: &dyn Items) -> ListLanes {
        let reserved = narrow(self.hashes.len());
        if items.is_unordered() {
            self.hashes.extend((0..items.len()).map(|index| items.key(index)));
        }
        let lanes = items.write_range(0..items.len(), self);
        ListLanes { start: self.keep(Inside::Lanes(lanes)), len: narrow(items.len()), reserved }
    }
}
