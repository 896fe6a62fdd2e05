//! The bodies of records, up to where a chunk's values begin.

use super::bytes::{self, Input, Output};
use super::numbers;
use super::shapes::FileShape;
use crate::file::error::{FileError, Result, require};
use crate::file::limits::Budget;
use crate::time::{Config, Settings, Span, Time};
use alloc::{format, string::String, vec::Vec};

pub(crate) const METADATA: u8 = 1;
pub(crate) const TRACK: u8 = 2;
pub(crate) const SETTINGS: u8 = 3;
pub(crate) const CHUNK: u8 = 4;
pub(crate) const SUPERSEDE: u8 = 5;
pub(crate) const END: u8 = 6;
/// A reader passes over the kinds from here on, if it does not know them.
pub(crate) const FIRST_OPTIONAL: u8 = 128;

pub(crate) const MOST_SAMPLES: usize = 1 << 16;

/// The container that a track came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    History = 0,
    Timeline = 1,
    Replay = 2,
    Events = 3,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Self::History => "History",
            Self::Timeline => "Timeline",
            Self::Replay => "Replay",
            Self::Events => "Events",
        }
    }

    /// How many runs of samples it has.
    pub fn series(self) -> usize {
        if self == Self::Replay { 2 } else { 1 }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct TrackHeader {
    pub name: String,
    pub kind: Kind,
    pub shapes: Vec<FileShape>,
    /// The shape of a sample of each series.
    pub roots: Vec<usize>,
}

impl TrackHeader {
    pub fn write(&self, to: &mut Vec<u8>) {
        to.put_bytes(&self.name);
        to.put(self.kind as u8);
        to.put_count(self.shapes.len());
        for shape in &self.shapes {
            let mut bytes = Vec::new();
            shape.write(&mut bytes);
            to.put_bytes(bytes);
        }
        self.roots.iter().for_each(|&root| to.put_count(root));
    }

    pub fn read(from: &mut Input<'_>) -> Result<Self> {
        let name = from.text()?.into();
        let number: usize = from.number()?;
        let kinds = [Kind::History, Kind::Timeline, Kind::Replay, Kind::Events];
        let kind = *kinds
            .get(number)
            .ok_or_else(|| FileError::newer(format!("a track of kind {number}")))?;
        let mut shapes = from.list(|from| FileShape::read(&mut Input(from.bytes()?)))?;
        let roots: Vec<usize> = (0..kind.series()).map(|_| from.number()).collect::<Result<_>>()?;
        let count = shapes.len();
        let parts = shapes.iter_mut().flat_map(FileShape::parts_mut).map(|part| *part);
        require(
            parts.chain(roots.iter().copied()).all(|shape| shape < count),
            "a shape is missing",
        )?;
        Ok(Self { name, kind, shapes, roots })
    }
}

pub(crate) fn write_settings(settings: Settings, to: &mut Vec<u8>) {
    let mut bytes = Vec::new();
    bytes.put(settings.tick_rate);
    bytes.put(settings.length.units() as u128);
    bytes.put(settings.interval.units() as u128);
    bytes.put(settings.memory_budget.map_or(0, |bytes| bytes as u128 + 1));
    to.put_bytes(bytes);
}

pub(crate) fn read_settings(from: &mut Input<'_>) -> Result<Settings> {
    let from = &mut Input(from.bytes()?);
    let mut config = Config::default()
        .tick_rate(from.number()?)
        .length(Span::from_units(from.number()?))
        .interval(Span::from_units(from.number()?));
    if let Some(bytes) = from.number::<u128>()?.checked_sub(1) {
        config = config.memory_budget(bytes.try_into().unwrap_or(usize::MAX));
    }
    config.settings().map_err(|_| FileError::malformed("its config is impossible"))
}

/// When a sample was taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stamp {
    pub time: Time,
    /// Nothing is blended into it.
    pub cut: bool,
}

/// What can be known of a chunk without unpacking it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ChunkHeader {
    pub track: usize,
    pub series: usize,
    /// Its one sample is the present of a rewound container, which is not quantized.
    pub is_present: bool,
    pub samples: usize,
    pub first: Time,
    pub last: Time,
}

impl ChunkHeader {
    /// Writes a header and the times. No gap may be over [`Self::can_follow`].
    pub fn write(
        track: usize,
        series: usize,
        is_present: bool,
        stamps: &[Stamp],
        to: &mut Vec<u8>,
    ) {
        to.put_count(track);
        to.put_count(series);
        to.put(is_present);
        to.put_count(stamps.len());
        to.put_time(stamps[0].time);
        to.put_time(stamps[stamps.len() - 1].time);
        let gaps = stamps.windows(2).map(|pair| (pair[1].time - pair[0].time).units() as u64);
        numbers::write_plain(gaps.collect(), to);
        numbers::write_plain(stamps.iter().map(|stamp| u32::from(stamp.cut)).collect(), to);
    }

    /// Whether two samples are near enough to share a chunk.
    pub fn can_follow(earlier: Time, later: Time) -> bool {
        u64::try_from((later - earlier).units()).is_ok()
    }

    pub fn read(from: &mut Input<'_>) -> Result<Self> {
        let track = from.number()?;
        let series = from.number()?;
        let flags: u64 = from.number()?;
        if flags > 1 {
            return Err(FileError::newer(format!("a chunk with the flags {flags}")));
        }
        let header = Self {
            track,
            series,
            is_present: flags == 1,
            samples: from.number()?,
            first: from.time()?,
            last: from.time()?,
        };
        let most = if header.is_present { 1 } else { MOST_SAMPLES };
        require((1..=most).contains(&header.samples), "a chunk has too few samples or too many")?;
        require(header.first <= header.last, "a chunk ends before it starts")?;
        Ok(header)
    }

    /// Reads what follows the header.
    pub fn read_stamps(&self, from: &mut Input<'_>, budget: &mut Budget) -> Result<Vec<Stamp>> {
        let gaps = numbers::read_plain::<u64>(self.samples - 1, from, budget)?;
        let cuts = numbers::read_plain::<u32>(self.samples, from, budget)?;
        require(!gaps.contains(&0), "two samples have one time")?;
        budget.take::<Stamp>(self.samples)?;
        let mut stamps = Vec::with_capacity(self.samples);
        let mut time = self.first;
        for (gap, cut) in [0].into_iter().chain(gaps).zip(cuts) {
            time = bytes::time(time.units() + i128::from(gap))?;
            stamps.push(Stamp { time, cut: cut & 1 != 0 });
        }
        require(time == self.last, "a chunk's times do not add up")?;
        Ok(stamps)
    }
}
