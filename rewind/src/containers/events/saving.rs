//! Events in a file, where each sample is a list of those at one time. Empty ones mark the ends.

use super::Events;
use crate::file::{Container, Feed, Kind, Loader, Outline, Result, Stamp, Stored, file_methods};
use crate::state::{Rebuild, Rewind, Schema};
use alloc::{vec, vec::Vec};

impl<E: Rewind + Rebuild> Events<E> {
    file_methods!();
}

impl<E: Rewind + Rebuild> Container for Events<E> {}

impl<E: Rewind + Rebuild> Stored for Events<E> {
    const KIND: Kind = Kind::Events;

    fn schemas() -> Vec<Schema> {
        vec![Schema::of::<[E]>()]
    }

    fn outline(&self) -> Outline<'_> {
        Outline {
            journal: &self.journal,
            settings: self.settings,
            oldest: self.oldest(),
            newest: self.newest(),
            is_rewound: self.is_rewound(),
        }
    }

    fn feed(&self, feed: &mut Feed<'_>) -> Result<()> {
        let mut known = feed.wanted_after(0, self.oldest(), 0);
        let mut rest =
            self.log.range(self.log.partition_point(|(time, _)| Some(*time) <= known)..).peekable();
        // A time between two ticks is what tells a load that frames were uneven.
        let marks = [
            Some(self.oldest()),
            self.off_grid_since.map(|since| since.max(self.oldest())),
            Some(self.newest()),
        ];
        loop {
            let times = marks.into_iter().chain([rest.peek().map(|(time, _)| *time)]);
            let Some(time) = times.filter(|&time| time > known).min().flatten() else {
                return Ok(());
            };
            let events = core::iter::from_fn(|| rest.next_if(|(at, _)| *at == time));
            feed.sample::<[E]>(
                0,
                1,
                Stamp { time, cut: false },
                &events.map(|(_, event)| event.capture()).collect(),
            )?;
            known = Some(time);
        }
    }

    fn build(mut loader: Loader<'_>) -> Result<Self> {
        loader.widen_to_ticks();
        let oldest = loader.start;
        let mut samples = loader.cursor(0, oldest, loader.end);
        let mut next = loader.next::<[E]>(&mut samples)?;
        let mut events = Self::paused(loader.settings, oldest);
        while let Some((Stamp { time, .. }, snapshots)) =
            next.filter(|(stamp, _)| stamp.time <= loader.end)
        {
            if time >= oldest {
                events.pause_at(time, None);
                snapshots.iter().for_each(|snapshot| events.push_paused(E::rebuild(snapshot)));
                // The log doubles as it grows.
                loader.holds(events.bytes().saturating_mul(3))?;
            }
            next = loader.next::<[E]>(&mut samples)?;
        }
        events.pause_at(loader.end, None);
        Ok(events)
    }
}
