//! A timeline in a file, where each sample is a list of objects.

use super::Timeline;
use super::sampled::{SampleReader, SampledObject};
use crate::file::{Container, Feed, Kind, Loader, Outline, Result, Stored, file_methods, require};
use crate::state::identity::with_snapshot;
use crate::state::schema::Note;
use crate::state::{FieldShape, Fingerprint, Identity, LaneReader, LaneWriter, Lanes, Marks};
use crate::state::{Packing, Rebuild, Rewind, Schema, ShapeId};
use alloc::{vec, vec::Vec};
use core::{convert::Infallible, hash::Hash, marker::PhantomData};
use std::collections::HashSet;

impl<K: Rewind + Rebuild + Clone + Eq + Hash + 'static, T: Rewind, P> Timeline<K, T, P> {
    file_methods!();
}

impl<K: Rewind + Rebuild + Clone + Eq + Hash + 'static, T: Rewind, P> Container
    for Timeline<K, T, P>
{
}

impl<K: Rewind + Rebuild + Clone + Eq + Hash + 'static, T: Rewind, P> Stored for Timeline<K, T, P> {
    const KIND: Kind = Kind::Timeline;

    fn schemas() -> Vec<Schema> {
        vec![Schema::of::<[Object<K, T>]>()]
    }

    fn outline(&self) -> Outline<'_> {
        self.clock.outline()
    }

    fn feed(&self, feed: &mut Feed<'_>) -> Result<()> {
        let mut reader = SampleReader::default();
        let read =
            &mut |position: u64, frame| reader.read(&self.past, position.saturating_sub(1), frame);
        self.clock.feed::<[Object<K, T>]>(feed, read)
    }

    fn build(mut loader: Loader<'_>) -> Result<Self> {
        let mut samples = loader.cursor(0, loader.start, loader.end);
        let (stamp, objects) = loader.first::<[Object<K, T>]>(&mut samples)?;
        check_keys(&objects)?;
        let mut timeline = Self::paused(loader.settings, stamp.into(), objects);
        let mut key_bytes = 0_usize;
        while let Some((stamp, objects)) = loader.next::<[Object<K, T>]>(&mut samples)? {
            let lives = &timeline.past.lives;
            let were_there =
                objects.iter().map(|object| &object.key).eq(lives.alive().map(|id| &lives[id].key));
            if !were_there {
                check_keys(&objects)?;
            }
            // Each life has a copy of its key, which the timeline does not count.
            let born = objects
                .iter()
                .filter(|it| it.spawned || !were_there && lives.find_alive(&it.key).is_none());
            key_bytes = born
                .map(|it| with_snapshot(&it.key, K::heap_bytes))
                .fold(key_bytes, usize::saturating_add);
            timeline.push_paused(stamp.into(), objects);
            loader.holds(timeline.bytes().saturating_add(key_bytes))?;
        }
        if !samples.is_present {
            timeline.past.keep_newest();
        }
        timeline.rules.set_loading(true);
        Ok(timeline)
    }
}

fn check_keys<K: Eq + Hash, S>(objects: &[SampledObject<K, S>]) -> Result<()> {
    let keys: HashSet<&K> = objects.iter().map(|object| &object.key).collect();
    require(keys.len() == objects.len(), "two objects have one key")
}

/// The type whose snapshot is a [`SampledObject`]. It has no values of its own.
pub(super) struct Object<K, T>(Infallible, PhantomData<(K, T)>);

impl<K: Rewind + Rebuild + Clone + Hash + 'static, T: Rewind> Rewind for Object<K, T> {
    type Snapshot = SampledObject<K, T::Snapshot>;

    const __LANES: Lanes = <(K, T, bool, bool)>::__LANES;
    const __MARKS: Marks = Marks { keyed: true, ..Marks::NONE };

    fn capture(&self) -> Self::Snapshot {
        match self.0 {}
    }

    fn restore(&mut self, _: &Self::Snapshot) {
        match self.0 {}
    }

    fn interpolate(from: &Self::Snapshot, _: &Self::Snapshot, _: f32) -> Self::Snapshot {
        from.clone()
    }

    fn __shape(schema: &mut Schema, _: Packing) -> ShapeId {
        let object = schema.fields(&[
            FieldShape("key", K::__shape, Packing::PLAIN),
            FieldShape("", T::__shape, Packing::PLAIN),
            FieldShape("spawned", bool::__shape, Packing::PLAIN),
            FieldShape("cut", bool::__shape, Packing::PLAIN),
        ]);
        schema.note(object, 0, Some(0), Note::Key);
        schema.notes.parts.entry((object.0, 0)).or_default().is_exact = true;
        object
    }

    #[inline]
    fn __write(object: &Self::Snapshot, to: &mut LaneWriter<'_>) {
        with_snapshot(&object.key, |key| to.standing_in(K::__LANES, object, key, K::__write));
        T::__write(&object.state, to);
        bool::__write(&object.spawned, to);
        bool::__write(&object.cut, to);
    }

    #[inline]
    fn __read(from: &mut LaneReader<'_>) -> Self::Snapshot {
        SampledObject {
            key: K::rebuild(&K::__read(from)),
            state: T::__read(from),
            spawned: bool::__read(from),
            cut: bool::__read(from),
        }
    }

    #[inline]
    fn __recorded_identity(object: &Self::Snapshot) -> Identity {
        Identity { key: Fingerprint::of_hash(&object.key), exempt: false }
    }
}
