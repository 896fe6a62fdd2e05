use alloc::{boxed::Box, format, string::String, sync::Arc};
use core::fmt;
use std::{io, path::Path};

pub(crate) type Result<T, E = FileError> = core::result::Result<T, E>;

/// Why a file could not be written or read. Its message names the cause, and the cure if there is
/// one.
#[derive(Clone)]
pub struct FileError(Box<Details>);

// It is boxed to keep small the stack frames of walks that recurse.
#[derive(Clone)]
struct Details {
    kind: ErrorKind,
    message: String,
    io: Option<Arc<io::Error>>,
}

/// The kinds of [`FileError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The operating system refused: see [`FileError::io_error`].
    Io,
    /// The file has no bytes.
    Empty,
    /// It is another kind of file.
    NotARecording,
    /// It needs a newer version of this library.
    Newer,
    /// It is cut short, altered, or still being written.
    Damaged,
    /// It has no such track, or the track has no samples.
    NoTrack,
    /// What it holds does not fit the game's types.
    Mismatch,
    /// Reading it would take more than its [`Limits`](super::Limits) allow.
    Limit,
    /// The state has a field that a file cannot hold.
    CannotStore,
}

impl FileError {
    /// What kind of failure it is.
    #[must_use]
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// What the operating system said, if it was that which refused.
    #[must_use]
    pub fn io_error(&self) -> Option<&io::Error> {
        self.0.io.as_deref()
    }

    #[cold]
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self(Box::new(Details { kind, message: message.into(), io: None }))
    }

    /// For bytes that no writer makes, though their checksum is right.
    #[cold]
    pub(crate) fn malformed(what: &str) -> Self {
        Self::new(ErrorKind::Damaged, format!("the file is malformed: {what}"))
    }

    #[cold]
    pub(crate) fn newer(what: impl fmt::Display) -> Self {
        Self::new(
            ErrorKind::Newer,
            format!("the file needs a newer version of `rewind`: it has {what}"),
        )
    }

    #[cold]
    pub(crate) fn not_created(error: io::Error) -> Self {
        let lacks_folder = error.kind() == io::ErrorKind::NotFound;
        let mut error = Self::from(error);
        if lacks_folder {
            error.0.message = "its folder does not exist: create that first".into();
        }
        error
    }

    /// Says where it happened.
    #[must_use]
    pub(crate) fn at(mut self, path: &Path) -> Self {
        self.0.message = format!("{}: {}", path.display(), self.0.message);
        self
    }
}

impl From<io::Error> for FileError {
    fn from(error: io::Error) -> Self {
        let message = format!("{error}");
        Self(Box::new(Details { kind: ErrorKind::Io, message, io: Some(Arc::new(error)) }))
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.message)
    }
}

impl fmt::Debug for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("FileError").field(&self.0.kind).field(&self.0.message).finish()
    }
}

impl core::error::Error for FileError {}

/// Refuses a file unless a rule of the format holds.
#[inline]
pub(crate) fn require(holds: bool, otherwise: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(FileError::malformed(otherwise)) }
}

/// A name from a file, made fit for a message: short, and with no control character.
pub(crate) fn quoted(name: &str) -> String {
    let short: String = name.chars().take(80).collect();
    format!("`{}`", short.escape_debug())
}
