use super::columns::{Columns, Values};
use super::value::{Place, Value, leaf};
use crate::file::format::records::{Stamp, TrackHeader};
use crate::file::format::shapes::{Collection, FileShape};
use crate::time::Time;
use alloc::{sync::Arc, vec, vec::Vec};
use core::fmt;
use std::{collections::HashMap, sync::OnceLock};

/// The samples of a [`Chunk`](super::Chunk), unpacked. There is at least one.
pub struct Samples {
    pub(super) header: Arc<TrackHeader>,
    pub(super) columns: Columns,
    stamps: Vec<Stamp>,
}

impl Samples {
    pub(in crate::file) fn new(
        header: Arc<TrackHeader>,
        stamps: Vec<Stamp>,
        columns: Columns,
    ) -> Self {
        Self { header, columns, stamps }
    }

    /// Each sample, in order of time.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Sample<'_>> + ExactSizeIterator {
        (0..self.stamps.len()).map(|index| self.sample(index))
    }

    /// The sample that [`iter`](Self::iter) gives at this position.
    #[must_use]
    pub fn get(&self, index: usize) -> Option<Sample<'_>> {
        (index < self.stamps.len()).then(|| self.sample(index))
    }

    /// The position of the last sample at or before `time`.
    #[must_use]
    pub fn position(&self, time: Time) -> Option<usize> {
        self.stamps.partition_point(|stamp| stamp.time <= time).checked_sub(1)
    }

    /// Every number, flag and string that is stored, in no order. One that lasts for many samples may
    /// come only once, so this is a quick way to rule a chunk out of a search. Superseded samples count.
    pub fn leaves(&self) -> impl Iterator<Item = Value<'_>> {
        self.columns.all.iter().flat_map(|column| {
            let shape = &self.header.shapes[column.shape];
            (0..column.values.leaf_count()).map(move |row| leaf(shape, &column.values, row))
        })
    }

    /// If true, the two have the same times and values, as far as those were unpacked. If false, they
    /// still may. It is quick, and mostly true of two runs of a game that went alike.
    #[must_use]
    pub fn are_stored_as(&self, other: &Self) -> bool {
        self.stamps == other.stamps
            && self.header.shapes == other.header.shapes
            && self.columns.rows == other.columns.rows
            && self.columns.all == other.columns.all
    }

    /// How many of the chunk's bytes each path has, leaving out those of its parts. A list's own are
    /// its lengths, and which of its elements moved or changed. Samples that were superseded count.
    pub fn bytes_by_path(&self) -> impl Iterator<Item = (&str, usize)> {
        self.columns.bytes_by_path.iter().map(|(path, bytes)| (path.as_str(), *bytes))
    }

    fn sample(&self, index: usize) -> Sample<'_> {
        Sample { samples: self, index, targets: OnceLock::new() }
    }
}

/// A value at a time.
pub struct Sample<'a> {
    pub(super) samples: &'a Samples,
    index: usize,
    /// The column and the row of each handle's target.
    targets: OnceLock<HashMap<u32, (usize, usize)>>,
}

impl Sample<'_> {
    /// When it was taken.
    #[must_use]
    pub fn time(&self) -> Time {
        self.samples.stamps[self.index].time
    }

    /// Whether it does not follow from the sample before. That means nothing for a series' first.
    #[must_use]
    pub fn is_cut(&self) -> bool {
        self.samples.stamps[self.index].cut
    }

    /// If true, its value is that of the sample before it in its chunk. If false, it may still be.
    #[must_use]
    pub fn is_repeat(&self) -> bool {
        let rows = &self.samples.columns.rows;
        self.index > 0 && rows[self.index] == rows[self.index - 1]
    }

    /// What it holds.
    #[must_use]
    pub fn value(&self) -> Value<'_> {
        self.root().value()
    }

    pub(in crate::file) fn root(&self) -> Place<'_> {
        Place { sample: self, column: 0, row: self.samples.columns.rows[self.index] as usize }
    }

    pub(super) fn target(&self, handle: u32) -> Option<Place<'_>> {
        let &(column, row) = self.targets.get_or_init(|| self.find_targets().0).get(&handle)?;
        Some(Place { sample: self, column, row })
    }

    /// With how many values it looked at.
    pub(in crate::file) fn find_targets(&self) -> (HashMap<u32, (usize, usize)>, usize) {
        let mut steps = 0;
        let mut targets = HashMap::new();
        let mut waiting = vec![self.root()];
        while let Some(place) = waiting.pop() {
            let are_targets = matches!(place.shape(), FileShape::List(Collection::Targets, _));
            let parts: Vec<_> = match place.column().values {
                Values::Variants { .. } => vec![place.variant().1],
                _ => (0..place.count()).map(|index| place.part(index)).collect(),
            };
            steps += parts.len();
            for entry in parts.iter().filter(|_| are_targets) {
                if let (Values::Parts, 2) = (&entry.column().values, entry.count())
                    && let Some(handle) = entry.part(0).handle()
                {
                    targets.insert(handle, (entry.part(1).column, entry.row));
                }
            }
            waiting.extend(parts.into_iter().filter(|part| part.column().has_targets));
        }
        (targets, steps)
    }
}

impl fmt::Debug for Samples {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Samples").field("count", &self.stamps.len()).finish_non_exhaustive()
    }
}

impl fmt::Debug for Sample<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sample").field("time", &self.time()).finish_non_exhaustive()
    }
}
