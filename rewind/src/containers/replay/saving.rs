//! A replay in a file: a series of keyframes, and one of inputs.

use super::Replay;
use super::recording::{KeyframeTime, Recording};
use crate::file::{Container, ErrorKind, Feed, FileError, Kind, Loader, Outline, Result, Stamp};
use crate::file::{Stored, file_methods, require};
use crate::state::{Rebuild, Rewind, Schema};
use crate::storage::Reader;
use crate::time::Time;
use alloc::{format, vec, vec::Vec};

const KEYFRAMES: usize = 0;
const INPUTS: usize = 1;

impl<T: Rewind, I: Rewind + Rebuild> Replay<T, I> {
    file_methods!();
}

impl<T: Rewind, I: Rewind + Rebuild> Container for Replay<T, I> {}

impl<T: Rewind, I: Rewind + Rebuild> Stored for Replay<T, I> {
    const KIND: Kind = Kind::Replay;

    fn schemas() -> Vec<Schema> {
        vec![Schema::of::<T>(), Schema::of::<I>()]
    }

    fn outline(&self) -> Outline<'_> {
        Outline {
            journal: &self.recording.journal,
            settings: self.settings,
            oldest: self.oldest(),
            newest: self.newest(),
            is_rewound: self.is_rewound(),
        }
    }

    fn feed(&self, feed: &mut Feed<'_>) -> Result<()> {
        let Self { recording, .. } = self;
        // Keyframes go first, so that no input is in a file before the cut that it leads to.
        let times = recording.keyframe_times();
        let stamp = |KeyframeTime { tick, cut }| Stamp { time: Time::at_tick(tick), cut };
        let mut reader = Reader::default();
        let known = feed.wanted_after(KEYFRAMES, self.oldest(), recording.keyframe_number(0));
        let first = known.map_or(0, |time| recording.segment_of(time.tick()) + 1);
        for (index, &time) in (first..).zip(times.range(first..)) {
            let keyframe = recording.read_keyframe(&mut reader, index);
            feed.sample::<T>(KEYFRAMES, recording.keyframe_number(index), stamp(time), &keyframe)?;
        }

        let mut reader = Reader::default();
        let known = feed.wanted_after(INPUTS, self.oldest(), recording.oldest());
        for tick in known.map_or(recording.oldest(), |time| time.tick() + 1)..recording.newest() {
            let stamp = Stamp { time: Time::at_tick(tick), cut: false };
            feed.sample::<I>(INPUTS, tick, stamp, &recording.read_input(&mut reader, tick))?;
        }

        if let Some((present, cut)) = self.kept_present().filter(|_| feed.wants_present()) {
            let cut = cut || recording.is_cut(recording.newest());
            let last = stamp(times[times.len() - 1]);
            feed.present::<T>(
                (Stamp { time: self.newest(), cut }, present),
                (last, &recording.last_keyframe()),
            )?;
        }
        Ok(())
    }

    fn build(mut loader: Loader<'_>) -> Result<Self> {
        let mut keyframes = loader.cursor(KEYFRAMES, loader.start, loader.end);
        let (first, keyframe) = loader.first::<T>(&mut keyframes)?;
        let mut recording = Recording::new(&keyframe, whole_tick(first)?);
        let mut inputs = loader.cursor(INPUTS, first.time, loader.end);
        let mut next = loader.next::<T>(&mut keyframes)?;
        while Time::at_tick(recording.newest()) < loader.end {
            let Some((stamp, input)) = loader.next::<I>(&mut inputs)? else { break };
            let tick = whole_tick(stamp)?;
            if tick < recording.newest() {
                continue;
            } else if tick > recording.newest() {
                return Err(gap(Time::at_tick(recording.newest()), stamp.time));
            }
            let next_tick = next.as_ref().map(|(stamp, _)| whole_tick(*stamp)).transpose()?;
            let due = next.take_if(|_| next_tick == Some(tick + 1));
            recording.push(
                &input,
                due.as_ref().map(|it| &it.1),
                due.as_ref().is_some_and(|it| it.0.cut),
            );
            loader.holds(recording.measured_bytes())?;
            if due.is_some() {
                next = loader.next::<T>(&mut keyframes)?;
            }
        }
        if Time::at_tick(recording.newest()) < loader.end {
            return Err(gap(
                Time::at_tick(recording.newest()),
                next.map_or(loader.end, |it| it.0.time),
            ));
        }
        let mut replay = Self::from_recording(loader.settings, recording);
        replay.pause(true);
        Ok(replay)
    }
}

fn whole_tick(Stamp { time, .. }: Stamp) -> Result<u64> {
    require(
        time.fraction() == 0.0 && time.tick() < u64::MAX,
        "a replay has a sample between two ticks",
    )?;
    Ok(time.tick())
}

fn gap(from: Time, to: Time) -> FileError {
    let message = format!(
        "the file has no inputs from {from} to {to}, as the replay gave them up before they were \
         appended: load a range on either side"
    );
    FileError::new(ErrorKind::Mismatch, message)
}
