use super::items::Slice;
use super::whole::Erased;
use super::{AnyWhole, IfChanged, Items, Lanes, ListLanes, NARROW, Site, Slot, Whole};
use crate::state::Rewind;
use alloc::vec;
use core::{ops::Range, ptr};

/// Takes what does not fit in lanes. Each call is given what its lanes held before, and returns
/// what they are to hold.
pub(crate) trait Sink {
    fn whole(&mut self, site: Site, version: u32, value: &dyn AnyWhole) -> u32;

    fn list(&mut self, site: Site, old: ListLanes, items: &dyn Items) -> ListLanes;

    /// An enum has changed its variant. `lanes` are the fields of all its variants, from `site` on.
    fn leave_variant(&mut self, _site: Site, _lanes: &mut [u32]) {}

    /// Whether the lanes are to say which object a value is, and not what state it is in.
    fn wants_identity(&self) -> bool {
        false
    }

    /// Whether it is looking for what the `Eq` of a map's key ignores.
    fn compares_keys(&self) -> bool {
        false
    }
}

/// Lends a `T`'s worth of lanes, all zero.
#[inline]
pub(crate) fn with_lanes<T: Rewind + ?Sized, R>(work: impl FnOnce(&mut [u32]) -> R) -> R {
    if const { T::__LANES.count <= NARROW } {
        work(&mut [0; NARROW][..T::__LANES.count])
    } else {
        work(&mut vec![0; T::__LANES.count])
    }
}

/// The addresses of a value.
#[inline]
pub(crate) fn addresses<V: ?Sized>(value: &V) -> Range<usize> {
    let start = ptr::from_ref(value).cast::<u8>().addr();
    start..start + size_of_val(value)
}

/// The slot that a snapshot is being written to.
pub(crate) struct Target<'a> {
    pub slot: Slot<'a>,
    /// The addresses of that snapshot.
    pub owner: Range<usize>,
}

impl Target<'_> {
    fn owns(&self, value: &Range<usize>) -> bool {
        self.owner.start <= value.start && value.end <= self.owner.end
    }

    /// Storage is `Send` and `Sync` when the snapshot is, so it may keep only parts of the snapshot.
    /// Anyone can write the hidden items, and hand in any value, so that is checked by its address.
    fn check_owned(&self, value: &Range<usize>) {
        assert!(
            self.owns(value),
            "a `Rewind` impl tried to store a value that is not in its snapshot"
        );
    }

    // These stay out of line, as every string, list and variant in a game would get a copy.

    #[inline(never)]
    fn whole(&self, sink: &mut dyn Sink, lane: usize, version: u32, value: &dyn AnyWhole) -> u32 {
        self.check_owned(&addresses(value.value()));
        sink.whole(self.slot.site(lane), version, value)
    }

    #[inline(never)]
    fn variant(&self, sink: &mut dyn Sink, lane: usize, lanes: &mut [u32], index: u32) {
        if core::mem::replace(&mut lanes[0], index) != index {
            sink.leave_variant(self.slot.site(lane + 1), &mut lanes[1..]);
        }
    }

    #[inline(never)]
    fn list(
        &self,
        sink: &mut dyn Sink,
        lane: usize,
        lanes: &mut [u32; ListLanes::COUNT],
        owner: Range<usize>,
        items: &dyn Items,
    ) {
        self.check_owned(&owner);
        *lanes = sink.list(self.slot.site(lane), ListLanes::from_lanes(lanes), items).lanes();
    }
}

/// Takes the lanes of one snapshot, or of one part of it.
pub struct LaneWriter<'a> {
    sink: &'a mut dyn Sink,
    target: &'a Target<'a>,
    lanes: &'a mut [u32],
    /// Where `lanes` start in the slot.
    first: usize,
    at: usize,
}

impl<'a> LaneWriter<'a> {
    #[inline]
    pub(crate) fn new(
        sink: &'a mut dyn Sink,
        target: &'a Target<'a>,
        lanes: &'a mut [u32],
    ) -> Self {
        Self { sink, target, lanes, first: 0, at: 0 }
    }

    /// For a sink that stores nothing.
    #[inline]
    pub(crate) fn detached(sink: &'a mut dyn Sink, lanes: &'a mut [u32]) -> Self {
        Self::new(sink, &Target { slot: Slot::DETACHED, owner: 0..usize::MAX }, lanes)
    }

    /// A writer for the next `lanes`. In it every position is a constant, so the bounds are checked
    /// once, whether or not its caller is inlined.
    #[inline]
    pub fn part(&mut self, lanes: Lanes) -> LaneWriter<'_> {
        let at = self.at;
        self.at += lanes.count;
        LaneWriter {
            sink: self.sink,
            target: self.target,
            lanes: &mut self.lanes[at..at + lanes.count],
            first: self.first + at,
            at: 0,
        }
    }

    /// Writes one lane.
    #[inline(always)]
    pub fn word(&mut self, bits: u32) {
        self.lanes[self.at] = bits;
        self.at += 1;
    }

    /// Makes ready for another value of `count` lanes. An enum would leave some as they were.
    #[inline(always)]
    pub(super) fn start_again(&mut self, count: usize) {
        self.at = 0;
        if count > 1 {
            self.lanes.fill(0);
        }
    }

    #[inline(always)]
    pub(super) fn written(&self) -> &[u32] {
        self.lanes
    }

    /// What the next lane is quantized to.
    #[inline]
    pub(crate) fn step(&self) -> Option<f64> {
        self.target.slot.step(self.first + self.at)
    }

    #[inline]
    pub(crate) fn wants_identity(&self) -> bool {
        self.sink.wants_identity()
    }

    #[inline]
    pub(crate) fn whole<W: Whole>(&mut self, value: &W::Value) {
        let lane = self.first + self.at;
        let version = self.target.whole(self.sink, lane, self.lanes[self.at], &Erased::<W>(value));
        self.word(version);
    }

    /// Offers a `clone` field, or a field of a `clone` type, to a sink that compares keys. It takes
    /// no lane.
    #[inline]
    pub(crate) fn offer_to_compare<V: Clone + PartialEq + 'static>(&mut self, value: &V) {
        if self.sink.compares_keys() {
            self.sink.whole(self.target.slot.site(self.first), 0, &Erased::<IfChanged<V>>(value));
        }
    }

    /// Writes `items`, which must belong to `owner`, a part of the snapshot.
    #[inline]
    pub(crate) fn list<T: Rewind + ?Sized, O>(&mut self, owner: &O, items: &[T::Snapshot]) {
        self.any_list(addresses(owner), &Slice::<T>(items));
    }

    #[inline]
    fn any_list(&mut self, owner: Range<usize>, items: &dyn Items) {
        let lanes = self.lanes[self.at..].first_chunk_mut().expect("a list has its lanes");
        self.target.list(self.sink, self.first + self.at, lanes, owner, items);
        self.at += ListLanes::COUNT;
    }

    /// Lets `write` fill the next `lanes` from `stand_in`, in place of `original`, a part of the
    /// snapshot. It must be `Send` and `Sync` if that is.
    #[inline]
    pub(crate) fn standing_in<O, V>(
        &mut self,
        lanes: Lanes,
        original: &O,
        stand_in: &V,
        write: impl FnOnce(&V, &mut LaneWriter<'_>),
    ) {
        if !lanes.has_links {
            return write(stand_in, self);
        }
        self.target.check_owned(&addresses(original));
        let target = &Target { slot: self.target.slot, owner: addresses(stand_in) };
        write(stand_in, &mut LaneWriter { target, ..self.part(lanes) });
    }

    /// Writes the variant of the enum that is this whole [`part`](Self::part), and goes to its fields
    /// at `offset`. The lanes of the others stay as they were, which costs nothing to store.
    #[inline]
    pub fn variant(&mut self, index: u32, offset: usize, lanes: Lanes) {
        if lanes.has_links {
            self.target.variant(self.sink, self.first, self.lanes, index);
        } else {
            self.lanes[0] = index;
        }
        self.at = offset;
    }
}
