use super::columns::Columns;
use super::samples::Samples;
use super::shape::Shape;
use crate::file::Track;
use crate::file::error::{FileError, Result};
use crate::file::format::bytes::Input;
use crate::file::format::columns::Unpacker;
use crate::file::format::records::{ChunkHeader, Kind, TrackHeader};
use crate::file::limits::Budget;
use crate::file::loading::{bytes::Bytes, index::Part};
use crate::time::Time;
use alloc::{sync::Arc, vec::Vec};
use core::fmt;
use std::path::PathBuf;

/// The container that a track came from, which says what its samples are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TrackKind {
    /// A sample is the state.
    History,
    /// A sample is a list of objects. Each has a `key`, a field with no name for its state, and the
    /// booleans `spawned` and `cut`.
    Timeline,
    /// A sample is a keyframe, and the track has [inputs](Track::inputs) too.
    Replay,
    /// A sample is a list of the events at just that time.
    Events,
}

impl Track<'_> {
    /// The container that it came from.
    #[must_use]
    pub fn kind(&self) -> TrackKind {
        match self.header.kind {
            Kind::History => TrackKind::History,
            Kind::Timeline => TrackKind::Timeline,
            Kind::Replay => TrackKind::Replay,
            Kind::Events => TrackKind::Events,
        }
    }

    /// Its samples, to be read with [no types](crate::file::untyped). There is at least one.
    #[must_use]
    pub fn samples(&self) -> Series {
        self.series(0)
    }

    /// For a `Replay`, the input that leads on from each tick.
    #[must_use]
    pub fn inputs(&self) -> Option<Series> {
        (self.header.kind == Kind::Replay).then(|| self.series(1))
    }

    fn series(&self, series: usize) -> Series {
        let mut budget = self.file.index.budget.clone();
        budget.next_chunk();
        let source = Arc::new(Source {
            bytes: self.file.bytes.share(),
            path: self.file.path.clone(),
            header: self.header.clone(),
            root: self.header.roots[series],
            budget,
        });
        let mut chunks = Vec::new();
        let mut end = self.newest();
        let parts = self.parts_back_to(series, Time::ZERO);
        for part in parts.into_iter().filter(|part| part.first <= self.newest()) {
            // A present takes the place of a sample at its own time.
            let is_replaced =
                chunks.last().is_some_and(|next: &Chunk| next.part.first == part.last);
            if !is_replaced || part.first < part.last {
                end = end.min(part.last);
                chunks.push(Chunk { source: source.clone(), part, end, is_replaced });
            }
        }
        chunks.reverse();
        Series { source, chunks }
    }
}

struct Source {
    bytes: Bytes<'static>,
    path: Option<PathBuf>,
    header: Arc<TrackHeader>,
    root: usize,
    budget: Budget,
}

/// Samples of one shape, in order of time. It keeps the file open, and stays as it is when the
/// reader is refreshed or dropped.
#[derive(Clone)]
pub struct Series {
    source: Arc<Source>,
    chunks: Vec<Chunk>,
}

impl Series {
    /// The shape of every sample.
    #[must_use]
    pub fn shape(&self) -> Shape<'_> {
        Shape::new(&self.source.header.shapes, self.source.root)
    }

    /// Its chunks, in order of time.
    #[must_use]
    pub fn chunks(&self) -> &[Chunk] {
        &self.chunks
    }
}

/// Some samples in a row, still packed. There is at least one, and how many is up to the writer.
///
/// Two are equal if they are the same samples from the same [`Reader`](crate::file::Reader), so work
/// on one can be kept across a refresh, or from branch to branch.
#[derive(Clone)]
pub struct Chunk {
    source: Arc<Source>,
    part: Part,
    /// No later sample counts.
    end: Time,
    /// Nor does the one at that time.
    is_replaced: bool,
}

impl Chunk {
    /// The time of its first sample.
    #[must_use]
    #[allow(clippy::misnamed_getters, reason = "a part's `oldest` is that of its whole series")]
    pub fn oldest(&self) -> Time {
        self.part.first
    }

    /// Unpacks all of it.
    ///
    /// # Errors
    ///
    /// If it breaks a rule of the format, has changed since the file was opened, or is by itself
    /// beyond the reader's [`Limits`](crate::file::Limits).
    pub fn unpack(&self) -> Result<Samples> {
        self.unpack_only(|_| true)
    }

    /// Is quicker, as it passes over each number whose path is not `wanted`. Those read as
    /// [`NotUnpacked`](super::Value::NotUnpacked). Keys and the targets of shared pointers are always
    /// unpacked.
    ///
    /// # Errors
    ///
    /// As for [`unpack`](Self::unpack).
    pub fn unpack_only(&self, mut wanted: impl FnMut(&str) -> bool) -> Result<Samples> {
        let locate = |error| self.source.path.as_deref().into_iter().fold(error, FileError::at);
        self.read(&mut wanted).map_err(locate)
    }

    fn read(&self, wanted: &mut dyn FnMut(&str) -> bool) -> Result<Samples> {
        let Source { bytes, header, root, .. } = &*self.source;
        let budget = &mut self.source.budget.clone();
        let body = self.part.read(bytes, budget)?;
        let mut from = Input(&body);
        let chunk = ChunkHeader::read(&mut from)?;
        let mut stamps = chunk.read_stamps(&mut from, budget)?;
        stamps.retain(|it| it.time < self.end || it.time == self.end && !self.is_replaced);
        let unpacker =
            Unpacker { from, shapes: &header.shapes, is_exact: chunk.is_present, budget };
        let columns = Columns::read(unpacker, *root, chunk.samples, wanted)?;
        Ok(Samples::new(header.clone(), stamps, columns))
    }
}

impl PartialEq for Chunk {
    fn eq(&self, other: &Self) -> bool {
        let extent = |chunk: &Self| (chunk.part.offset, chunk.end, chunk.is_replaced);
        Arc::ptr_eq(&self.source.header, &other.source.header) && extent(self) == extent(other)
    }
}

impl Eq for Chunk {}

impl fmt::Debug for Series {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Series").field("chunks", &self.chunks.len()).finish_non_exhaustive()
    }
}

impl fmt::Debug for Chunk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Chunk").field("oldest", &self.oldest()).finish_non_exhaustive()
    }
}
