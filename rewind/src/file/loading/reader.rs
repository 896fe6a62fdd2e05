use super::bytes::Bytes;
use super::index::Index;
use super::track::Track;
use crate::file::container::Stored;
use crate::file::error::{ErrorKind, FileError, Result, quoted};
use crate::file::format::records::Kind;
use crate::file::{Container, Limits};
use alloc::{format, string::String, sync::Arc, vec::Vec};
use core::fmt;
use std::path::{Path, PathBuf};

/// Reads a file: its metadata, its tracks, and as much as is whole of a damaged one.
///
/// ```
/// # use rewind::{Config, History, Time, file::Reader};
/// # let mut history = History::new(Config::default(), &0);
/// # (1..=100).for_each(|x| history.record(&x));
/// # let bytes = history.to_bytes()?;
/// let log = Reader::from_bytes(bytes)?;
/// assert!(!log.is_damaged());
/// let track = log.track("main")?;
/// let end: History<i32> = track.load_range(Time::at_tick(90)..)?;
/// assert_eq!(end.iter(..).len(), 11);
/// # Ok::<(), rewind::FileError>(())
/// ```
///
/// Opening a file checks all its bytes and unpacks no sample. It stays open, and is read again as
/// tracks are loaded.
pub struct Reader(Opened<'static>);

pub(in crate::file) struct Opened<'a> {
    pub bytes: Bytes<'a>,
    pub index: Index,
    pub path: Option<PathBuf>,
}

impl Reader {
    /// Opens a file within the default [`Limits`].
    ///
    /// # Errors
    ///
    /// If it cannot be read, is empty, is another kind of file, or has a newer format. Damage after
    /// its header is no error: see [`is_damaged`](Self::is_damaged).
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::open_with(path, Limits::default())
    }

    /// As [`open`](Self::open). The limits hold for each load too.
    ///
    /// # Errors
    ///
    /// As for `open`.
    pub fn open_with(path: impl AsRef<Path>, limits: Limits) -> Result<Self> {
        Opened::file(path.as_ref(), limits).map(Self)
    }

    /// As [`open`](Self::open), from the bytes of a file.
    ///
    /// # Errors
    ///
    /// As for `open`.
    pub fn from_bytes(bytes: impl Into<Vec<u8>>) -> Result<Self> {
        Self::from_bytes_with(bytes, Limits::default())
    }

    /// As [`open_with`](Self::open_with), from the bytes of a file.
    ///
    /// # Errors
    ///
    /// As for `open`.
    pub fn from_bytes_with(bytes: impl Into<Vec<u8>>, limits: Limits) -> Result<Self> {
        Opened::memory(Bytes::Owned(Arc::new(bytes.into())), limits).map(Self)
    }

    /// Takes in what has been written to the file since it was opened.
    ///
    /// # Errors
    ///
    /// As for `open`.
    pub fn refresh(&mut self) -> Result<()> {
        self.0.index.extend(&self.0.bytes).map_err(|error| self.0.locate(error))
    }

    /// Whether the file is cut short, altered, or still being written. Its tracks then hold what came
    /// before that.
    #[must_use]
    pub fn is_damaged(&self) -> bool {
        self.damage().is_some()
    }

    /// What is wrong with it, if it [is damaged](Self::is_damaged).
    #[must_use]
    pub fn damage(&self) -> Option<&FileError> {
        self.0.index.damage.as_ref()
    }

    /// What [`Writer::set_metadata`](crate::file::Writer::set_metadata) last stored under `key`.
    #[must_use]
    pub fn metadata(&self, key: &str) -> Option<&str> {
        self.0.index.metadata.get(key).map(String::as_str)
    }

    /// Every key and value of the [`metadata`](Self::metadata), in order of key.
    pub fn all_metadata(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.index.metadata.iter().map(|(key, value)| (key.as_str(), value.as_str()))
    }

    /// The tracks that have any samples, in the order that they began.
    pub fn tracks(&self) -> impl Iterator<Item = Track<'_>> {
        self.0.tracks()
    }

    /// The track of this name. `save` and `to_bytes` call theirs `main`.
    ///
    /// # Errors
    ///
    /// If there is none, or it has no samples.
    pub fn track(&self, name: &str) -> Result<Track<'_>> {
        let missing = || self.0.no_track(&format!("no samples of a track {}", quoted(name)));
        self.tracks().find(|track| track.name() == name).ok_or_else(missing)
    }

    /// Loads the whole of a [`track`](Self::track).
    ///
    /// # Errors
    ///
    /// As for `track` and [`Track::load`].
    pub fn load<C: Container>(&self, name: &str) -> Result<C> {
        self.track(name)?.load()
    }
}

impl fmt::Debug for Reader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tracks: Vec<_> = self.tracks().collect();
        f.debug_struct("Reader")
            .field("tracks", &tracks)
            .field("damage", &self.damage())
            .finish_non_exhaustive()
    }
}

impl<'a> Opened<'a> {
    fn file(path: &Path, limits: Limits) -> Result<Self> {
        let open = || {
            let bytes = Bytes::open(path)?;
            Ok(Self { index: Index::new(&bytes, limits)?, bytes, path: Some(path.into()) })
        };
        open().map_err(|error: FileError| error.at(path))
    }

    fn memory(bytes: Bytes<'a>, limits: Limits) -> Result<Self> {
        Ok(Self { index: Index::new(&bytes, limits)?, bytes, path: None })
    }

    pub fn locate(&self, error: FileError) -> FileError {
        self.path.as_deref().into_iter().fold(error, FileError::at)
    }

    fn tracks(&self) -> impl Iterator<Item = Track<'_>> {
        self.index.tracks.iter().filter_map(|track| Track::current(self, track))
    }

    fn no_track(&self, what: &str) -> FileError {
        let names: Vec<_> = self
            .tracks()
            .take(20)
            .map(|track| format!("the {} {}", track.header.kind.name(), quoted(track.name())))
            .collect();
        let others = if names.is_empty() { "nothing".into() } else { names.join(", ") };
        let damage =
            self.index.damage.as_ref().map_or(String::new(), |damage| format!(", and {damage}"));
        self.locate(FileError::new(
            ErrorKind::NoTrack,
            format!("the file has {what}: it holds {others}{damage}"),
        ))
    }

    /// The one track of a kind in a file that is whole.
    fn only(&self, kind: Kind) -> Result<Track<'_>> {
        if let Some(damage) = &self.index.damage {
            let message =
                format!("{damage}; `rewind::file::Reader` can recover what comes before that");
            return Err(self.locate(FileError::new(ErrorKind::Damaged, message)));
        }
        let mut tracks = self.tracks().filter(|track| track.header.kind == kind);
        match (tracks.next(), tracks.next()) {
            (Some(only), None) => Ok(only),
            (None, _) => Err(self.no_track(&format!("no {}", kind.name()))),
            (Some(_), Some(_)) => {
                Err(self.no_track("several tracks, so choose one with `rewind::file::Reader`"))
            }
        }
    }
}

pub(crate) fn load<C: Stored>(path: &Path) -> Result<C> {
    Opened::file(path, Limits::default())?.only(C::KIND)?.build(&..)
}

pub(crate) fn from_bytes<C: Stored>(bytes: &[u8]) -> Result<C> {
    Opened::memory(Bytes::Borrowed(bytes), Limits::default())?.only(C::KIND)?.build(&..)
}
