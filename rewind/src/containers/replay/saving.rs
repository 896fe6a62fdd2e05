//! A replay in a file: a series of keyframes, and one of inputs.

use super::Replay;
use super::recording::{KeyframeTime, Recording};
use crate::file::{Container, Feed, FileError, Kind, Loader, Outline, Result, Stamp};
use crate::file::{Stored, file_methods, require};
use crate::state::{Rebuild, Rewind, Schema};
use crate::storage::Reader;
use crate::time::Time;
use alloc::{vec, vec::Vec};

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
        let known_input = feed.wanted_after(INPUTS, self.oldest(), recording.oldest());
        let ends_a_gap = feed.has_gap(INPUTS).then_some(recording.oldest());
        // Keyframes go first, so that no input is in a file before the cut that it leads to.
        let times = recording.keyframe_times();
        let stamp = |KeyframeTime { tick, cut, .. }| Stamp { time: Time::at_tick(tick), cut };
        let mut reader = Reader::default();
        let known = feed.wanted_after(KEYFRAMES, self.oldest(), recording.keyframe_number(0));
        let first = known.map_or(0, |time| recording.segment_of(time.tick()) + 1);
        for (index, &time) in (first..).zip(times.range(first..)) {
            let keyframe = recording.read_keyframe(&mut reader, index);
            let stamp = Stamp { cut: time.cut || ends_a_gap == Some(time.tick), ..stamp(time) };
            feed.sample::<T>(KEYFRAMES, recording.keyframe_number(index), stamp, &keyframe)?;
        }

        let first = known_input.map_or(recording.oldest(), |time| time.tick() + 1);
        for (tick, input) in
            recording.input_snapshots(first.min(recording.newest())..recording.newest())
        {
            let stamp = Stamp { time: Time::at_tick(tick), cut: false };
            feed.sample::<I>(INPUTS, tick, stamp, &input)?;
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
        let mut input = loader.next::<I>(&mut inputs)?;
        while Time::at_tick(recording.newest()) < loader.end {
            let now = recording.newest();
            let input_tick = input.as_ref().map_or(Ok(u64::MAX), |it| whole_tick(it.0))?;
            let keyframe_tick = next.as_ref().map_or(Ok(u64::MAX), |it| whole_tick(it.0))?;
            match input.take_if(|_| input_tick <= now) {
                Some(_) if input_tick < now => {}
                Some((_, input)) => {
                    let due = next.take_if(|_| keyframe_tick == now + 1);
                    let cut = due.as_ref().is_some_and(|it| it.0.cut);
                    recording.push(&input, due.as_ref().map(|it| &it.1), cut);
                }
                None => {
                    let due = next.take_if(|_| (now + 1..=input_tick).contains(&keyframe_tick));
                    let (_, keyframe) =
                        due.ok_or_else(|| FileError::malformed("a gap ends in no keyframe"))?;
                    recording.push_keyframe(keyframe_tick, &keyframe, true);
                }
            }
            loader.holds(recording.measured_bytes())?;
            if input.is_none() {
                input = loader.next::<I>(&mut inputs)?;
            }
            if next.is_none() {
                next = loader.next::<T>(&mut keyframes)?;
            }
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
