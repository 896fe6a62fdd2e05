//! The samples of a range of a track, one after another, for a container to build itself from.

use super::index::Part;
use super::mapping::Mapper;
use super::relisting::relist;
use super::shared;
use super::tables::Tables;
use super::track::Track;
use crate::file::container::Description;
use crate::file::error::{FileError, Result};
use crate::file::format::bytes::Input;
use crate::file::format::columns::{Series, Unpacker};
use crate::file::format::records::{ChunkHeader, Kind, Stamp};
use crate::file::limits::Budget;
use crate::file::untyped::{Columns, Samples};
use crate::state::Rewind;
use crate::time::{Settings, Span, Time};
use alloc::vec::Vec;
use core::ops::Range;

/// A container holds a few copies of its largest state, besides what it counts.
const WORKING_COPIES: u64 = 8;
/// What any sample costs, however small.
const WORK_A_SAMPLE: u64 = 256;

pub(crate) struct Loader<'a> {
    track: Track<'a>,
    description: &'a Description,
    budget: Budget,
    /// What the container last said that it holds.
    container_bytes: u64,
    pub settings: Settings,
    /// The range, clamped to what the track has.
    pub start: Time,
    pub end: Time,
}

/// A place in one series.
pub(crate) struct Cursor {
    series: usize,
    start: Time,
    end: Time,
    /// Those that are yet to be unpacked, the next one last.
    parts: Vec<Part>,
    tables: Tables,
    /// The chunk's samples, their table, and those of them that are still to come.
    stamps: Vec<Stamp>,
    table: usize,
    left: Range<usize>,
    /// What the tables take.
    bytes: u64,
    /// A chunk whose samples are [relisted](super::relisting), and what it takes.
    unmapped: Option<(Samples, u64)>,
    /// Whether the last sample that was given is the present of a rewound container.
    pub is_present: bool,
}

impl<'a> Loader<'a> {
    pub(super) fn new(
        track: Track<'a>,
        description: &'a Description,
        start: Time,
        end: Time,
    ) -> Self {
        let mut budget = track.file.index.budget.clone();
        budget.next_chunk();
        Self {
            track,
            description,
            budget,
            container_bytes: 0,
            settings: track.line.settings,
            start,
            end,
        }
    }

    /// Widens the range to whole ticks, as far as the track goes.
    pub fn widen_to_ticks(&mut self) {
        let end = Time::at_tick(self.end.tick()) + Span::ticks((self.end.fraction() > 0.0).into());
        self.start = Time::at_tick(self.start.tick()).max(self.track.oldest());
        self.end = end.min(self.track.newest());
    }

    /// From the last sample at or before `start`, to the first at or after `end`.
    pub fn cursor(&self, series: usize, start: Time, end: Time) -> Cursor {
        Cursor {
            series,
            start,
            end,
            parts: self.track.parts_back_to(series, start),
            tables: Tables::default(),
            stamps: Vec::new(),
            table: 0,
            left: 0..0,
            bytes: 0,
            unmapped: None,
            is_present: false,
        }
    }

    /// `T` must be the type whose schema the series has.
    #[inline]
    pub fn next<T: Rewind + ?Sized>(
        &mut self,
        cursor: &mut Cursor,
    ) -> Result<Option<(Stamp, T::Snapshot)>> {
        let next = self.advance(cursor)?;
        Ok(next.map(|(stamp, row)| (stamp, cursor.tables.read(cursor.table, row, T::__read))))
    }

    /// As [`next`](Self::next), but it reuses what `state` has allocated.
    #[inline]
    pub fn next_over<T: Rewind + ?Sized>(
        &mut self,
        cursor: &mut Cursor,
        state: &mut T::Snapshot,
    ) -> Result<Option<Stamp>> {
        let Some((stamp, row)) = self.advance(cursor)? else { return Ok(None) };
        cursor.tables.read(cursor.table, row, |from| T::__reread(state, from));
        Ok(Some(stamp))
    }

    /// As [`next`](Self::next), for a track's first series, which is never empty.
    #[inline]
    pub fn first<T: Rewind + ?Sized>(
        &mut self,
        cursor: &mut Cursor,
    ) -> Result<(Stamp, T::Snapshot)> {
        self.next::<T>(cursor)?.ok_or_else(|| FileError::malformed("a track has no samples"))
    }

    /// Is told, after each sample, of the memory that the container now holds.
    pub fn holds(&mut self, bytes: usize) -> Result<()> {
        self.budget.release(core::mem::replace(&mut self.container_bytes, bytes as u64));
        self.budget.keep(bytes as u64)
    }

    fn advance(&mut self, cursor: &mut Cursor) -> Result<Option<(Stamp, u32)>> {
        while cursor.left.is_empty() {
            let Some(part) = cursor.parts.pop() else { return Ok(None) };
            self.unpack(cursor, part)?;
        }
        let index = cursor.left.start;
        let stamp = cursor.stamps[index];
        cursor.left.start += 1;
        if stamp.time >= cursor.end {
            cursor.left = 0..0;
            cursor.parts.clear();
        }
        let index = match cursor.unmapped.take() {
            Some(chunk) => {
                self.map_relisted(cursor, &chunk.0, index)?;
                cursor.unmapped = Some(chunk);
                0
            }
            None => index,
        };
        let table = &cursor.tables.all[cursor.table];
        let row = table.order[index];
        let weight = table.weight(row);
        self.budget.work(weight.work().saturating_add(WORK_A_SAMPLE))?;
        // Events are kept as they are, and their container counts only their own size.
        let uncounted = if self.description.kind == Kind::Events {
            weight.bytes - table.row_bytes
        } else {
            weight.uncounted
        };
        self.budget.keep(uncounted)?;
        self.budget.has_room_for(weight.bytes.saturating_mul(WORKING_COPIES))?;
        Ok(Some((stamp, row)))
    }

    fn unpack(&mut self, cursor: &mut Cursor, part: Part) -> Result<()> {
        self.clear_tables(cursor);
        self.budget.release(cursor.unmapped.take().map_or(0, |(_, bytes)| bytes));
        let budget = &mut self.budget;
        let body = part.read(&self.track.file.bytes, budget)?;
        let mut from = Input(&body);
        let header = ChunkHeader::read(&mut from)?;
        cursor.stamps = header.read_stamps(&mut from, budget)?;
        cursor.is_present = header.is_present;

        let shapes = &self.track.header.shapes;
        let root = self.track.header.roots[cursor.series];
        let unpacker = Unpacker { from, shapes, is_exact: header.is_present, budget };
        if cursor.tables.targets.left_out.is_empty() {
            let samples = unpacker.samples(root, header.samples)?;
            if !self.map(cursor, samples)? {
                return self.unpack(cursor, part);
            }
        } else {
            let columns = Columns::read(unpacker, root, header.samples, &mut |_| true)?;
            self.budget.take::<Stamp>(cursor.stamps.len())?;
            let samples = Samples::new(self.track.header.clone(), cursor.stamps.clone(), columns);
            cursor.unmapped = Some((samples, self.budget.keep_chunk()));
        }

        // A present takes the place of a sample at its own time.
        let next = cursor.parts.last().map(|next| next.first);
        let end = cursor
            .stamps
            .partition_point(|it| it.time <= part.last && next.is_none_or(|next| it.time < next));
        let start = cursor.stamps[..end].partition_point(|it| it.time <= cursor.start);
        cursor.left = start.saturating_sub(1)..end;
        Ok(())
    }

    /// Fills the cursor's tables, unless it finds that more fields must be left out first.
    fn map(&mut self, cursor: &mut Cursor, samples: Series) -> Result<bool> {
        let Cursor { tables, series, .. } = cursor;
        let schema = &self.description.schemas[*series];
        let is_list = matches!(self.description.kind, Kind::Timeline | Kind::Events);
        let mapper = Mapper::new(schema, &self.track.header.shapes, tables, &mut self.budget);
        cursor.table = mapper.samples(self.track.header.roots[*series], samples, is_list)?;
        let is_whole = !tables.targets.are_any_missed(&mut self.budget)?;
        if is_whole {
            shared::make_targets(schema, tables, &mut self.budget)?;
        } else {
            tables.targets.start_again();
        }
        cursor.bytes = self.budget.keep_chunk();
        Ok(is_whole)
    }

    fn map_relisted(&mut self, cursor: &mut Cursor, chunk: &Samples, index: usize) -> Result<()> {
        let sample = chunk.get(index).expect("it has a stamp");
        // Each time round leaves out more fields.
        loop {
            self.clear_tables(cursor);
            let left_out = &cursor.tables.targets.left_out;
            let samples = relist(&sample, &self.track.header.shapes, left_out, &mut self.budget)?;
            if self.map(cursor, samples)? {
                return Ok(());
            }
        }
    }

    fn clear_tables(&mut self, cursor: &mut Cursor) {
        cursor.tables.clear();
        self.budget.release(core::mem::take(&mut cursor.bytes));
    }
}
