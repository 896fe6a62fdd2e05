//! The unpacked chunks around the playhead.

use crate::clock::Clock;
use crate::recording::Stream;
use rewind::file::untyped::{Chunk, Sample, Samples};
use rewind::{FileError, Time};
use std::sync::{Arc, OnceLock};

type Result<T> = std::result::Result<T, FileError>;
type Unpacked = Arc<OnceLock<Result<Arc<Samples>>>>;

#[derive(Default)]
pub struct Cache {
    entries: Vec<Entry>,
    is_patient: bool,
    has_put_off: bool,
}

struct Entry {
    chunk: Chunk,
    samples: Unpacked,
    /// How many scenes have been made without it.
    age: u8,
}

/// A sample that keeps its chunk in memory.
pub struct Held {
    samples: Arc<Samples>,
    chunk: usize,
    index: usize,
}

impl Held {
    pub fn sample(&self) -> Sample<'_> {
        self.samples.get(self.index).expect("it was found there")
    }

    pub fn time(&self) -> Time {
        self.sample().time()
    }
}

impl Cache {
    /// Unless it `is_patient`, what is merely nice to have is not unpacked.
    pub fn begin_scene(&mut self, is_patient: bool) {
        self.is_patient = is_patient;
        self.has_put_off = false;
    }

    /// Returns whether anything was put off.
    pub fn end_scene(&mut self) -> bool {
        self.entries.retain_mut(|entry| {
            entry.age += 1;
            entry.age <= 2
        });
        self.has_put_off
    }

    /// The last at or before `time`.
    pub fn sample_at(&mut self, stream: &Stream, time: Time) -> Result<Option<Held>> {
        stream.chunk_at(time).map(|chunk| self.last_in(stream, chunk, time)).transpose()
    }

    /// The sample that stands at `time` on `clock`.
    pub fn current(&mut self, stream: &Stream, time: Time, clock: Clock) -> Result<Option<Held>> {
        let time = stream.clock.convert(time, clock);
        Ok(self.sample_at(stream, time)?.filter(|held| stream.lasts(held.time(), time)))
    }

    pub fn sample_before(&mut self, stream: &Stream, held: &Held) -> Result<Option<Held>> {
        match held.index.checked_sub(1) {
            Some(index) => Ok(Some(Held { samples: held.samples.clone(), index, ..*held })),
            None => held
                .chunk
                .checked_sub(1)
                .map(|chunk| self.last_in(stream, chunk, Time::MAX))
                .transpose(),
        }
    }

    /// As [`sample_before`](Self::sample_before), unless that would hold up the scene.
    pub fn sample_before_if_ready(&mut self, stream: &Stream, held: &Held) -> Result<Option<Held>> {
        let needed = held.chunk.checked_sub(1).filter(|_| held.index == 0 && !self.is_patient);
        if needed.is_some_and(|chunk| self.entry(&stream.chunks()[chunk]).get().is_none()) {
            self.has_put_off = true;
            return Ok(None);
        }
        self.sample_before(stream, held)
    }

    /// Starts on the chunk after the one at `time`, so that playback does not stop for it.
    pub fn unpack_ahead(&mut self, stream: &Stream, time: Time) {
        let next = stream.chunk_at(time).map_or(0, |chunk| chunk + 1);
        let Some(chunk) = stream.chunks().get(next).cloned() else { return };
        let is_new = !self.entries.iter().any(|entry| entry.chunk == chunk);
        let samples = self.entry(&chunk);
        if is_new {
            std::thread::spawn(move || _ = samples.get_or_init(|| chunk.unpack().map(Arc::new)));
        }
    }

    fn last_in(&mut self, stream: &Stream, chunk: usize, time: Time) -> Result<Held> {
        let packed = &stream.chunks()[chunk];
        let samples = self.entry(packed).get_or_init(|| packed.unpack().map(Arc::new)).clone()?;
        Ok(Held { index: samples.position(time).unwrap_or(0), samples, chunk })
    }

    fn entry(&mut self, chunk: &Chunk) -> Unpacked {
        let known = self.entries.iter().position(|entry| entry.chunk == *chunk);
        let index = known.unwrap_or_else(|| {
            self.entries.push(Entry { chunk: chunk.clone(), samples: Arc::default(), age: 0 });
            self.entries.len() - 1
        });
        self.entries[index].age = 0;
        self.entries[index].samples.clone()
    }
}

/// The time of the sample after `held`, or else of the first.
pub fn time_after(stream: &Stream, held: Option<&Held>) -> Option<Time> {
    let within = held.and_then(|held| held.samples.get(held.index + 1));
    let next_chunk = stream.chunks().get(held.map_or(0, |held| held.chunk + 1));
    within.map(|sample| sample.time()).or(next_chunk.map(Chunk::oldest))
}
