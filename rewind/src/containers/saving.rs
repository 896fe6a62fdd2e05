//! What `History` and `Timeline` have in common in a file.

use super::clock::{Clock, Frame};
use super::frame_range::SampleTime;
use crate::file::{Feed, Outline, Result, Stamp};
use crate::state::Rewind;

impl Clock {
    pub fn outline(&self) -> Outline<'_> {
        Outline {
            journal: &self.journal,
            settings: self.settings,
            oldest: self.oldest(),
            newest: self.newest(),
            is_rewound: self.is_rewound(),
        }
    }

    /// Gives a file the samples that it wants, and the present if that is being kept.
    pub fn feed<T: Rewind + ?Sized>(
        &self,
        feed: &mut Feed<'_>,
        read: &mut dyn FnMut(u64, Frame) -> T::Snapshot,
    ) -> Result<()> {
        let Self { times, .. } = self;
        let stamp = |sample| Stamp { time: times.time(sample), cut: times.is_cut(sample) };
        let known = feed.wanted_after(0, self.oldest(), times.oldest());
        for sample in
            known.map_or(times.oldest(), |time| times.at_or_before(time) + 1)..=times.newest()
        {
            feed.sample::<T>(0, sample, stamp(sample), &read(sample, Frame::Sample(sample)))?;
        }
        if self.is_rewound() && feed.wants_present() {
            let last = read(times.newest(), Frame::Sample(times.newest()));
            let present = read(self.last_position(), Frame::Present);
            let SampleTime { time, cut, .. } = self.sample_time(self.last_position());
            feed.present::<T>((Stamp { time, cut }, &present), (stamp(times.newest()), &last))?;
        }
        Ok(())
    }
}

impl From<Stamp> for SampleTime {
    fn from(Stamp { time, cut }: Stamp) -> Self {
        Self { time, cut, lost: None }
    }
}
