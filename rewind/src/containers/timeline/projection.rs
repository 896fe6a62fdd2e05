//! A part of each object's state, as a track of a file.

use super::Timeline;
use super::sampled::{SampleReader, SampledObject};
use super::saving::Object;
use crate::file::{Container, Feed, Kind, Loader, Outline, Result, Stored};
use crate::state::{Rebuild, Rewind, Schema};
use alloc::vec::Vec;
use core::hash::Hash;

impl<K: Rewind + Rebuild + Clone + Eq + Hash + 'static, T: Rewind> Timeline<K, T> {
    /// Something to append to a file, which then has a timeline of a `part` of each state.
    pub(crate) fn projected<U: Rewind>(
        &self,
        part: fn(T::Snapshot) -> U::Snapshot,
    ) -> Projection<'_, K, T, U> {
        Projection { timeline: self, part }
    }
}

pub(crate) struct Projection<'a, K, T: Rewind, U: Rewind> {
    timeline: &'a Timeline<K, T>,
    part: fn(T::Snapshot) -> U::Snapshot,
}

impl<K, T: Rewind, U: Rewind> Container for Projection<'_, K, T, U> where Self: Stored {}

impl<K: Rewind + Rebuild + Clone + Eq + Hash + 'static, T: Rewind, U: Rewind> Stored
    for Projection<'_, K, T, U>
{
    const KIND: Kind = Kind::Timeline;

    fn schemas() -> Vec<Schema> {
        Timeline::<K, U>::schemas()
    }

    fn outline(&self) -> Outline<'_> {
        self.timeline.outline()
    }

    fn feed(&self, feed: &mut Feed<'_>) -> Result<()> {
        let Timeline { clock, past, .. } = self.timeline;
        let mut reader = SampleReader::default();
        let project = |SampledObject { key, state, spawned, cut }| SampledObject {
            key,
            state: (self.part)(state),
            spawned,
            cut,
        };
        clock.feed::<[Object<K, U>]>(feed, &mut |position, frame| {
            let objects = reader.read(past, position.saturating_sub(1), frame);
            objects.into_iter().map(project).collect()
        })
    }

    fn build(_: Loader<'_>) -> Result<Self> {
        unreachable!("it loads as a timeline")
    }
}
