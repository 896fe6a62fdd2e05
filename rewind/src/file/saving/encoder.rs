//! Turns what containers have given into records.

use super::addresses::Addresses;
use super::chunk::{Chunk, Plan, Source};
use super::columns::Packer;
use super::layout::Layout;
use super::sample::Sample;
use crate::file::error::Result;
use crate::file::format::bytes::Output;
use crate::file::format::framing::Framer;
use crate::file::format::records::{self, ChunkHeader, Stamp, TrackHeader};
use crate::file::journal::Change;
use crate::time::{Settings, Time};
use alloc::{string::String, sync::Arc, vec::Vec};
use core::mem;

/// Tracks are named by the order in which they began.
pub(super) enum Message {
    Metadata(String, String),
    Track(TrackHeader, Arc<Layout>, Settings),
    /// The track goes on from another container, whose shapes are the same.
    Container(usize, Arc<Layout>),
    Settings(usize, Settings),
    Supersede(usize, Change),
    Sample(Place, Sample),
}

/// Where a sample belongs.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub track: usize,
    pub series: usize,
    pub stamp: Stamp,
    pub is_present: bool,
    /// Whether the container's sample before it was given too.
    pub follows: bool,
    /// What the container held at the time.
    pub oldest: Time,
}

pub(super) struct Encoder {
    framer: Framer,
    tracks: Vec<Track>,
}

struct Track {
    plan: Plan,
    series: Vec<Series>,
}

struct Series {
    open: Chunk,
    addresses: Addresses,
    /// No sample in a record is as late as this, in the units of time.
    sealed_until: i128,
}

impl Series {
    fn until(&self) -> i128 {
        self.open.stamps.last().map_or(self.sealed_until, |last| last.time.units() + 1)
    }
}

impl Encoder {
    pub fn new() -> Self {
        Self { framer: Framer::new(), tracks: Vec::new() }
    }

    /// The records that have yet to be handed on.
    pub fn output(&mut self) -> &mut Vec<u8> {
        &mut self.framer.bytes
    }

    pub fn take(&mut self, message: Message) -> Result<()> {
        let mut body = Vec::new();
        let kind = match message {
            Message::Sample(place, sample) => return self.sample(place, sample),
            Message::Supersede(track, change) => return self.supersede(track, change),
            Message::Container(track, layout) => {
                self.seal_track(track)?;
                let track = &mut self.tracks[track];
                track.plan = Plan::new(layout);
                track.series.iter_mut().for_each(|series| series.addresses.truncate(None));
                return Ok(());
            }
            Message::Metadata(key, value) => {
                body.put_bytes(key);
                body.put_bytes(value);
                records::METADATA
            }
            Message::Track(header, layout, settings) => {
                header.write(&mut body);
                records::write_settings(settings, &mut body);
                let series = |_| Series {
                    open: Chunk::new(),
                    addresses: Addresses::default(),
                    sealed_until: 0,
                };
                self.tracks.push(Track {
                    series: header.roots.iter().map(series).collect(),
                    plan: Plan::new(layout),
                });
                records::TRACK
            }
            Message::Settings(track, settings) => {
                body.put_count(track);
                records::write_settings(settings, &mut body);
                records::SETTINGS
            }
        };
        self.framer.push(kind, &body)
    }

    fn sample(&mut self, place: Place, sample: Sample) -> Result<()> {
        let Place { track: number, stamp, is_present, .. } = place;
        if is_present || !self.tracks[number].series[place.series].open.has_room_for(stamp.time) {
            self.seal_track(number)?;
        }
        let Track { plan, series } = &mut self.tracks[number];
        let Series { open, addresses, .. } = &mut series[place.series];
        // A container pins what its present points to only for a while, so that is not remembered.
        let mut passing = is_present.then(|| addresses.clone());
        let numbers = passing.as_mut().unwrap_or(addresses);
        numbers.start_sample(stamp.time, place.oldest, place.follows);
        let root = plan.layout.roots[place.series];
        open.push(stamp, sample, Source { plan, root, addresses: numbers, is_exact: is_present })?;
        if let Some(passing) = passing {
            addresses.skip_numbers_of(&passing);
            self.seal(number, place.series, true)?;
        }
        Ok(())
    }

    fn supersede(&mut self, number: usize, change: Change) -> Result<()> {
        let mut is_branch = false;
        let mut needs_record = false;
        for (index, series) in self.tracks[number].series.iter_mut().enumerate() {
            let from = change.start_in(index);
            let future =
                change.abandoned_after.map(|kept| Change { from: kept.units() + 1, ..change });
            is_branch |= future.is_some_and(|future| series.until() > future.start_in(index));
            needs_record |= series.sealed_until > from;
            series.addresses.truncate((from > 0).then(|| Time::from_units(from - 1)));
        }
        if is_branch {
            self.seal_track(number)?;
        }
        let mut body = Vec::new();
        body.put_count(number);
        body.put(is_branch);
        body.put_time(change.abandoned_after.filter(|_| is_branch).unwrap_or_default());
        for (index, series) in self.tracks[number].series.iter_mut().enumerate() {
            let from = change.start_in(index);
            series.open.truncate(from);
            series.sealed_until = series.sealed_until.min(from);
            body.put(from as u128);
        }
        if is_branch || needs_record { self.framer.push(records::SUPERSEDE, &body) } else { Ok(()) }
    }

    /// A replay's keyframes go first, so that a file which is cut short never plays through a cut.
    fn seal_track(&mut self, track: usize) -> Result<()> {
        (0..self.tracks[track].series.len()).try_for_each(|series| self.seal(track, series, false))
    }

    fn seal(&mut self, number: usize, index: usize, is_present: bool) -> Result<()> {
        let Track { plan, series } = &mut self.tracks[number];
        let series = &mut series[index];
        series.sealed_until = series.until().max(series.sealed_until);
        let chunk = mem::replace(&mut series.open, Chunk::new());
        if chunk.stamps.is_empty() {
            return Ok(());
        }
        let mut body = Vec::new();
        ChunkHeader::write(number, index, is_present, &chunk.stamps, &mut body);
        let layout = &plan.layout;
        Packer { chunk: &chunk, layout, is_exact: is_present, to: &mut body }
            .samples(layout.roots[index])?;
        self.framer.push(records::CHUNK, &body)
    }

    /// Puts every sample so far into a record.
    pub fn seal_all(&mut self) -> Result<()> {
        (0..self.tracks.len()).try_for_each(|track| self.seal_track(track))
    }

    pub fn finish(&mut self) -> Result<()> {
        self.seal_all()?;
        self.framer.push(records::END, &[])
    }
}
