//! A history in a file.

use super::History;
use crate::file::{Container, Feed, Kind, Loader, Outline, Result, Stored, file_methods};
use crate::state::{Rewind, Schema};
use crate::storage::Reader;
use alloc::{vec, vec::Vec};

impl<T: Rewind> History<T> {
    file_methods!();
}

impl<T: Rewind> Container for History<T> {}

impl<T: Rewind> Stored for History<T> {
    const KIND: Kind = Kind::History;

    fn schemas() -> Vec<Schema> {
        vec![Schema::of::<T>()]
    }

    fn outline(&self) -> Outline<'_> {
        self.clock.outline()
    }

    fn feed(&self, feed: &mut Feed<'_>) -> Result<()> {
        let mut reader = Reader::default();
        self.clock.feed::<T>(feed, &mut |_, frame| self.read(&mut reader, frame))
    }

    fn build(mut loader: Loader<'_>) -> Result<Self> {
        let mut samples = loader.cursor(0, loader.start, loader.end);
        let (stamp, state) = loader.first::<T>(&mut samples)?;
        let mut history = Self::paused(loader.settings, stamp.into(), state);
        while let Some(stamp) = loader.next_over::<T>(&mut samples, &mut history.latest)? {
            history.samples.push(&history.latest);
            history.clock.push_paused(stamp.into());
            loader.holds(history.bytes())?;
        }
        if !samples.is_present {
            history.round_end();
        }
        history.rules.set_loading(true);
        Ok(history)
    }
}
