//! Goes through a stream's samples in the memory of one chunk.

use crate::clock::{Clock, TypedTime, ticks};
use crate::path::Needs;
use crate::recording::Stream;
use anyhow::Result;
use rewind::Time;
use rewind::file::untyped::{Chunk, Sample, Samples, Value};
use std::ops::RangeInclusive;

/// Hears what fraction of some long work is done, and may stop it with an error.
pub type Progress<'a> = &'a dyn Fn(f64) -> Result<()>;

/// The stretch of time to look at. Both ends count.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stretch {
    pub from: Option<TypedTime>,
    pub to: Option<TypedTime>,
}

impl Stretch {
    pub fn on(self, clock: Clock) -> RangeInclusive<Time> {
        let from = self.from.map_or(Time::ZERO, |from| from.on(clock));
        from..=self.to.map_or(Time::MAX, |to| to.on(clock))
    }
}

pub struct Cursor<'a> {
    waiting: &'a [Chunk],
    samples: Option<Samples>,
    index: usize,
    has_moved: bool,
    range: RangeInclusive<Time>,
    needs: Needs,
}

impl<'a> Cursor<'a> {
    /// At the first sample in `range`.
    pub fn new(stream: &'a Stream, range: RangeInclusive<Time>, needs: Needs) -> Result<Self> {
        let from = *range.start();
        let mut cursor = Self {
            waiting: &stream.chunks()[stream.chunk_at(from).unwrap_or(0)..],
            samples: None,
            index: 0,
            has_moved: false,
            range: from..=stream.newest.min(*range.end()),
            needs,
        };
        cursor.next_chunk()?;
        while cursor.sample().is_some_and(|sample| sample.time() < from) {
            cursor.advance()?;
        }
        cursor.has_moved = false;
        Ok(cursor)
    }

    pub fn sample(&self) -> Option<Sample<'_>> {
        self.samples.as_ref()?.get(self.index).filter(|sample| sample.time() <= *self.range.end())
    }

    pub fn time(&self) -> Option<Time> {
        self.sample().map(|sample| sample.time())
    }

    /// Whether the value is known to be the one that the cursor was last at.
    pub fn is_repeat(&self) -> bool {
        self.has_moved && self.sample().is_some_and(|sample| sample.is_repeat())
    }

    pub fn advance(&mut self) -> Result<()> {
        self.index += 1;
        self.has_moved = true;
        if self.samples.as_ref().is_some_and(|samples| samples.get(self.index).is_none()) {
            self.next_chunk()?;
        }
        Ok(())
    }

    /// Whether any number or string in the chunk is one that `may_matter`.
    pub fn chunk_has(&self, may_matter: impl FnMut(Value<'_>) -> bool) -> bool {
        self.samples.as_ref().is_some_and(|samples| samples.leaves().any(may_matter))
    }

    /// Whether the two chunks are known to be equal.
    pub fn is_chunk_like(&self, other: &Self) -> bool {
        self.samples.as_ref().zip(other.samples.as_ref()).is_some_and(|(a, b)| a.are_stored_as(b))
    }

    /// Whether it has just come to a chunk.
    pub fn is_in_new_chunk(&self) -> bool {
        self.index == 0 || !self.has_moved
    }

    pub fn fraction_done(&self) -> f64 {
        let from = ticks(*self.range.start());
        let length = (ticks(*self.range.end()) - from).max(1.0);
        self.time().map_or(1.0, |time| (ticks(time) - from) / length)
    }

    pub fn next_chunk(&mut self) -> Result<()> {
        // First, so that two are never in memory.
        self.samples = None;
        self.index = 0;
        let next = self.waiting.split_off_first();
        if let Some(chunk) = next.filter(|chunk| chunk.oldest() <= *self.range.end()) {
            self.samples = Some(self.needs.unpack(chunk)?);
        }
        Ok(())
    }
}
