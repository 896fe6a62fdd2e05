//! One pass over a file's records, which checks each and notes where the chunks lie.

use super::bytes::Bytes;
use crate::file::error::{ErrorKind, FileError, Result, require};
use crate::file::format::bytes::Input;
use crate::file::format::framing::{FRAME_BYTES, Frame, HEADER_BYTES, read_header};
use crate::file::format::records::{self, ChunkHeader, Stamp, TrackHeader};
use crate::file::limits::{Budget, Limits};
use crate::time::{Settings, Time};
use alloc::collections::{BTreeMap, BTreeSet, btree_map::Entry};
use alloc::{borrow::Cow, format, string::String, sync::Arc, vec::Vec};

/// A chunk, or as much of it as has not been superseded.
#[derive(Clone, Copy, Debug)]
pub(in crate::file) struct Part {
    /// Where its body starts.
    pub offset: u64,
    frame: Frame,
    pub first: Time,
    pub last: Time,
    /// The first time of all the parts up to this one.
    pub oldest: Time,
    /// The one before it in its series. Branches share their common past through this.
    pub before: Option<usize>,
}

/// A track as it stood at some point in the file.
#[derive(Clone, Copy, Debug)]
pub(in crate::file) struct Line {
    pub settings: Settings,
    /// The last part of each series.
    pub ends: [Option<usize>; 2],
    pub present: Option<Part>,
    /// For a branch, the time that the game went on from.
    pub branched_at: Option<Time>,
}

pub(in crate::file) struct TrackIndex {
    pub header: Arc<TrackHeader>,
    pub line: Line,
    pub branches: Vec<Line>,
    /// With the count of branches that it had. It stands if a crash left nothing of what superseded it.
    pub before_emptied: Option<(Line, usize)>,
}

pub(in crate::file) struct Index {
    pub metadata: BTreeMap<String, String>,
    pub tracks: Vec<TrackIndex>,
    names: BTreeSet<String>,
    pub parts: Vec<Part>,
    /// Those of the chunks that were superseded in the middle, by offset.
    stamps: BTreeMap<u64, Vec<Stamp>>,
    pub damage: Option<FileError>,
    pub has_ended: bool,
    /// It has paid for all of this.
    pub budget: Budget,
    /// Where the next frame is, and the checksum that it goes on from.
    offset: u64,
    chain: u32,
}

impl Index {
    pub fn new(bytes: &Bytes<'_>, limits: Limits) -> Result<Self> {
        let header = bytes.read(0, bytes.len()?.min(HEADER_BYTES as u64) as usize)?;
        let mut index = Self {
            metadata: BTreeMap::new(),
            tracks: Vec::new(),
            names: BTreeSet::new(),
            parts: Vec::new(),
            stamps: BTreeMap::new(),
            damage: None,
            budget: Budget::new(limits),
            offset: HEADER_BYTES as u64,
            chain: read_header(&header)?,
            has_ended: false,
        };
        index.extend(bytes)?;
        Ok(index)
    }

    /// Reads on, up to the end or to the first damage.
    pub fn extend(&mut self, bytes: &Bytes<'_>) -> Result<()> {
        let length = bytes.len()?;
        while !self.has_ended || self.offset < length {
            if let Err(error) = self.next_record(bytes, length) {
                self.damage = Some(error.clone());
                return if error.kind() == ErrorKind::Damaged { Ok(()) } else { Err(error) };
            }
        }
        self.damage = None;
        Ok(())
    }

    fn next_record(&mut self, bytes: &Bytes<'_>, length: u64) -> Result<()> {
        let start = self.offset;
        let cut_short = || {
            let message =
                format!("the file is cut short at byte {length}, or is still being written");
            FileError::new(ErrorKind::Damaged, message)
        };
        let offset = start + FRAME_BYTES as u64;
        if self.has_ended {
            return Err(altered(start));
        } else if offset > length {
            return Err(cut_short());
        }
        let frame = Frame::read(&bytes.read(start, FRAME_BYTES)?, self.chain)
            .ok_or_else(|| altered(start))?;
        if offset + u64::from(frame.length) > length {
            return Err(cut_short());
        }
        self.budget.next_chunk();
        self.budget.has_room_for(frame.length.into())?;
        let body = read_body(bytes, offset, frame)?;
        self.record(bytes, offset, frame, &mut Input(&body))?;
        self.offset = offset + u64::from(frame.length);
        self.chain = frame.chain;
        Ok(())
    }

    /// Changes nothing unless the record is sound.
    fn record(
        &mut self,
        bytes: &Bytes<'_>,
        offset: u64,
        frame: Frame,
        from: &mut Input<'_>,
    ) -> Result<()> {
        /// The most memory that a byte of a schema turns into.
        const SCHEMA_GROWTH: u64 = 128;
        let length = u64::from(frame.length);
        match frame.kind {
            records::METADATA => {
                self.budget.keep(length + 256)?;
                self.metadata.insert(from.text()?.into(), from.text()?.into());
            }
            records::TRACK => {
                self.budget.keep(length * SCHEMA_GROWTH + 1024)?;
                let header = TrackHeader::read(from)?;
                let line = Line {
                    settings: records::read_settings(from)?,
                    ends: [None; 2],
                    present: None,
                    branched_at: None,
                };
                require(self.names.insert(header.name.clone()), "two tracks have one name")?;
                self.tracks.push(TrackIndex {
                    header: Arc::new(header),
                    line,
                    branches: Vec::new(),
                    before_emptied: None,
                });
            }
            records::SETTINGS => {
                let track = self.track(from.number()?)?;
                self.tracks[track].line.settings = records::read_settings(from)?;
            }
            records::CHUNK => self.chunk(offset, frame, ChunkHeader::read(from)?)?,
            records::SUPERSEDE => self.supersede(bytes, from)?,
            records::END => self.has_ended = true,
            records::FIRST_OPTIONAL.. => {}
            kind => return Err(FileError::newer(format!("a record of kind {kind}"))),
        }
        Ok(())
    }

    fn track(&self, number: usize) -> Result<usize> {
        require(number < self.tracks.len(), "a record is of a track that it lacks").map(|()| number)
    }

    fn chunk(&mut self, offset: u64, frame: Frame, header: ChunkHeader) -> Result<()> {
        let ChunkHeader { series, first, last, .. } = header;
        let track = self.track(header.track)?;
        require(
            series < self.tracks[track].header.kind.series(),
            "a chunk is of a series that it lacks",
        )?;
        let mut line = self.tracks[track].line;
        let before = line.ends[series].map(|part| self.parts[part]);
        let oldest = before.map_or(first, |before| before.oldest);
        let part = Part { offset, frame, first, last, oldest, before: line.ends[series] };
        if header.is_present {
            require(
                series == 0 && before.is_some_and(|before| before.last <= first),
                "a present is out of place",
            )?;
            line.present = Some(part);
        } else {
            require(
                before.is_none_or(|before| before.last < first),
                "its chunks are out of order",
            )?;
            line.ends[series] = Some(self.add(part)?);
            line.present = None;
        }
        self.tracks[track].line = line;
        Ok(())
    }

    fn add(&mut self, part: Part) -> Result<usize> {
        // Room to double, and for a load's list of them.
        self.budget.keep(size_of::<Part>() as u64 * 5)?;
        self.parts.push(part);
        Ok(self.parts.len() - 1)
    }

    fn supersede(&mut self, bytes: &Bytes<'_>, from: &mut Input<'_>) -> Result<()> {
        let track = self.track(from.number()?)?;
        let is_branch = from.number::<u64>()? & 1 != 0;
        let old = self.tracks[track].line;
        let mut line = Line { present: None, ..old };
        let branched_at = Some(from.time()?);
        for end in &mut line.ends[..self.tracks[track].header.kind.series()] {
            *end = self.truncated(bytes, *end, from.number()?)?;
        }
        if old.ends[0].is_some() && line.ends[0].is_none() {
            self.tracks[track].before_emptied = Some((old, self.tracks[track].branches.len()));
        }
        if is_branch && old.ends[0].is_some() {
            self.budget.keep(size_of::<Line>() as u64 * 3)?;
            self.tracks[track].branches.push(Line { branched_at, ..old });
        }
        self.tracks[track].line = line;
        Ok(())
    }

    /// The last part of a series, once the samples from `start` on are gone.
    fn truncated(
        &mut self,
        bytes: &Bytes<'_>,
        mut end: Option<usize>,
        start: i128,
    ) -> Result<Option<usize>> {
        while let Some(part) =
            end.map(|part| self.parts[part]).filter(|part| part.last.units() >= start)
        {
            if part.first.units() >= start {
                end = part.before;
                continue;
            }
            let stamps = match self.stamps.entry(part.offset) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(unknown) => {
                    let body = part.read(bytes, &mut self.budget)?;
                    let from = &mut Input(&body);
                    let stamps = ChunkHeader::read(from)?.read_stamps(from, &mut self.budget)?;
                    self.budget.keep(size_of_val(&stamps[..]) as u64 + 128)?;
                    unknown.insert(stamps)
                }
            };
            let kept = stamps.partition_point(|stamp| stamp.time.units() < start);
            let last = stamps[kept.saturating_sub(1)].time;
            return self.add(Part { last, ..part }).map(Some);
        }
        Ok(end)
    }
}

impl Part {
    /// The body of its record. It is checked again, as the file may have changed.
    pub fn read<'a>(&self, bytes: &'a Bytes<'_>, budget: &mut Budget) -> Result<Cow<'a, [u8]>> {
        budget.take_bytes(self.frame.length.into())?;
        read_body(bytes, self.offset, self.frame)
    }
}

fn read_body<'a>(bytes: &'a Bytes<'_>, offset: u64, frame: Frame) -> Result<Cow<'a, [u8]>> {
    let body = bytes.read(offset, frame.length as usize)?;
    if frame.matches(&body) { Ok(body) } else { Err(altered(offset - FRAME_BYTES as u64)) }
}

fn altered(offset: u64) -> FileError {
    FileError::new(ErrorKind::Damaged, format!("the file is altered at or after byte {offset}"))
}
