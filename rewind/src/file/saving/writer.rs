use super::destination::Destination;
use super::encoder::Message;
use super::feed::Tracks;
use super::worker::Worker;
use crate::file::error::Result;
use crate::file::{Container, FileError};
use alloc::vec::Vec;
use core::fmt;
use std::path::{Path, PathBuf};

/// A black box starts a flush when this many seconds of game time are unwritten.
const FLUSH_AFTER: f64 = 0.75;
/// It waits for that flush this much later, so that never more than a second is.
const WAIT_AFTER: f64 = 0.25;

/// Writes a file of several containers, or a black box that grows with the game.
///
/// ```
/// # use rewind::{Config, History, file::Writer};
/// # let path = std::env::temp_dir().join(format!("writer-{}.rewind", std::process::id()));
/// let mut score = 0;
/// let mut history = History::new(Config::default(), &score);
/// let mut log = Writer::create(&path)?;
/// log.set_metadata("build", "1.4.2")?;
/// for _ in 0..1000 {
///     score += 1;
///     history.record(&score);
///     log.append("score", &history)?;
/// }
/// log.finish()?;
///
/// assert_eq!(History::<i32>::load(&path)?.iter(..).len(), 1001);
/// # std::fs::remove_file(path)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// A thread of its own packs and writes the samples. If that fails, as on a full disk, the error
/// comes back from this call or a later one, and from all after it. What was written before stays
/// readable.
pub struct Writer {
    path: PathBuf,
    is_black_box: bool,
    tracks: Tracks,
    worker: Worker,
    /// For each track, the seconds of game time since the last flush began.
    unflushed: Vec<f64>,
    /// Whether any of those has called for another.
    is_due: bool,
    /// The last track to be appended, and the last of the frame before. Tracks are numbered in the
    /// order of their first append, so a number that does not rise starts a frame.
    last_track: usize,
    frame_end: usize,
    /// The last flush, unless it is known to be over.
    flush: Option<u64>,
}

impl Writer {
    /// Starts a black box. What is appended reaches the operating system within a second of game
    /// time, and dropping the writer finishes the file, in a panic too.
    ///
    /// A file that is already there is kept as `NAME.old`, in place of any older one.
    ///
    /// # Errors
    ///
    /// If the file cannot be created.
    pub fn create(path: impl AsRef<Path>) -> Result<Self> {
        Self::start(path.as_ref(), Destination::create)
    }

    /// Starts a file that takes the place of any at `path` only at [`finish`](Self::finish). If the
    /// writer is dropped or fails, the old one stays.
    ///
    /// # Errors
    ///
    /// If no file can be created in that folder.
    pub fn replace(path: impl AsRef<Path>) -> Result<Self> {
        Self::start(path.as_ref(), Destination::replace)
    }

    fn start(path: &Path, open: fn(&Path) -> std::io::Result<Destination>) -> Result<Self> {
        let destination = open(path).map_err(|error| FileError::not_created(error).at(path))?;
        Ok(Self {
            path: path.into(),
            is_black_box: matches!(destination, Destination::Direct(_)),
            tracks: Tracks::default(),
            worker: Worker::start(destination).map_err(|error| error.at(path))?,
            unflushed: Vec::new(),
            is_due: false,
            last_track: 0,
            frame_end: 0,
            flush: None,
        })
    }

    /// Says that the file is only to be looked at, so a field that cannot be stored is left out and
    /// not refused. A track that lacks one loads only into a type that has a `default` for it.
    #[must_use]
    pub fn inspect_only(mut self) -> Self {
        self.tracks.omits_opaque = true;
        self
    }

    /// Stores some text, such as the game's version. A later value replaces an earlier one.
    /// Keys that start with `rewind.` are for this library's own use.
    ///
    /// # Errors
    ///
    /// If writing has failed.
    pub fn set_metadata(&mut self, key: &str, value: &str) -> Result<()> {
        self.worker
            .send(Message::Metadata(key.into(), value.into()))
            .map_err(|error| error.at(&self.path))
    }

    /// Adds to the track `name` what `container` has that the file does not. Call it on every frame,
    /// or at least before the container gives up samples.
    ///
    /// If the container has resumed, spliced or corrected its past, the track is superseded from the
    /// earliest change. Another container supersedes it from its oldest time. A future that is
    /// abandoned stays in the file, as a [branch](crate::file::Track::branches).
    ///
    /// It waits only if the disk has fallen a quarter of a second of game time behind.
    ///
    /// # Errors
    ///
    /// If the container's type has a field that cannot be stored, or is not the track's. That adds
    /// nothing, and the writer can go on. Also if writing has failed.
    #[inline]
    pub fn append<C: Container>(&mut self, name: &str, container: &C) -> Result<()> {
        let appended =
            self.tracks.append(name, container, &mut |message| self.worker.send(message));
        self.keep_up(appended).map_err(|error| error.at(&self.path))
    }

    fn keep_up(&mut self, appended: Result<(usize, f64)>) -> Result<()> {
        let (track, seconds) = appended?;
        if self.is_black_box {
            self.unflushed.resize(self.unflushed.len().max(track + 1), 0.0);
            self.unflushed[track] += seconds;
            if let Some(flush) = self.flush.take_if(|_| self.unflushed[track] >= WAIT_AFTER) {
                self.worker.wait_for(flush)?;
            }
            // A flush waits for the end of the frame, so that a kill leaves the tracks in step.
            let starts_frame = track <= self.last_track;
            let is_late = starts_frame && self.is_due;
            if starts_frame {
                self.frame_end = self.last_track;
            }
            self.last_track = track;
            self.is_due |= self.unflushed[track] >= FLUSH_AFTER;
            if is_late || self.is_due && track >= self.frame_end {
                self.flush = Some(self.start_flush());
            }
        }
        self.worker.check()
    }

    fn start_flush(&mut self) -> u64 {
        self.unflushed.fill(0.0);
        self.is_due = false;
        self.worker.flush()
    }

    /// Waits until the operating system has all that was appended.
    ///
    /// # Errors
    ///
    /// If writing has failed.
    pub fn flush(&mut self) -> Result<()> {
        let flush = self.start_flush();
        self.worker.wait_for(flush).map_err(|error| error.at(&self.path))
    }

    /// Writes the rest, and marks the file as whole.
    ///
    /// # Errors
    ///
    /// If writing has failed.
    pub fn finish(mut self) -> Result<()> {
        self.worker.stop(true).map_err(|error| error.at(&self.path))
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        // Only `finish` can report an error.
        let _ = self.worker.stop(self.is_black_box);
    }
}

impl fmt::Debug for Writer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Writer").field("path", &self.path).finish_non_exhaustive()
    }
}
