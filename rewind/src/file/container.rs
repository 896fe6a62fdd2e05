//! What files need of a container. Each has its impl beside its own code.

use super::error::Result;
use super::format::records::Kind;
use super::journal::Journal;
use super::loading::samples::Loader;
use super::saving::feed::Feed;
use crate::state::Schema;
use crate::time::{Settings, Time};
use alloc::vec::Vec;

/// A container that a file can hold: a [`History`](crate::History), a [`Timeline`](crate::Timeline),
/// a [`Replay`](crate::Replay) or [`Events`](crate::Events), or rapier's `BodyTimeline`. It cannot be
/// implemented elsewhere.
#[allow(private_bounds, reason = "that seals it")]
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be kept in a file",
    note = "a `History`, a `Timeline`, a `Replay` or `Events` can be, if its keys, inputs and events are `Rewind + Rebuild`"
)]
pub trait Container: Stored {}

pub(crate) trait Stored: Sized {
    const KIND: Kind;

    /// That of each series.
    fn schemas() -> Vec<Schema>;

    fn outline(&self) -> Outline<'_>;

    /// Gives the samples that are wanted.
    fn feed(&self, feed: &mut Feed<'_>) -> Result<()>;

    fn build(loader: Loader<'_>) -> Result<Self>;

    fn describe() -> Description {
        Description { kind: Self::KIND, schemas: Self::schemas() }
    }
}

pub(crate) struct Description {
    pub kind: Kind,
    pub schemas: Vec<Schema>,
}

impl Description {
    /// Whether the container ignores `quantize`.
    pub fn is_exact(&self) -> bool {
        matches!(self.kind, Kind::Replay | Kind::Events)
    }
}

pub(crate) struct Outline<'a> {
    pub journal: &'a Journal,
    pub settings: Settings,
    pub oldest: Time,
    pub newest: Time,
    pub is_rewound: bool,
}

/// The four calls that save and load one container.
macro_rules! file_methods {
    () => {
        /// Writes all that is held to a file, as a [`clip`](Self::clip) of it. The file is replaced
        /// whole or not at all. It needs the feature `file`.
        ///
        /// # Errors
        ///
        /// If the type has a field that a file cannot hold, or the file cannot be written.
        pub fn save(&self, path: impl AsRef<std::path::Path>) -> Result<(), $crate::FileError> {
            $crate::file::save(self, path.as_ref())
        }

        /// The bytes that [`save`](Self::save) would write.
        ///
        /// # Errors
        ///
        /// If the type has a field that a file cannot hold.
        pub fn to_bytes(&self) -> Result<alloc::vec::Vec<u8>, $crate::FileError> {
            $crate::file::to_bytes(self)
        }

        /// Reads a file that has one container of this kind, within the default
        /// [`Limits`](crate::file::Limits). The result has the file's config, and is paused at its
        /// end, as a [`clip`](Self::clip) is.
        ///
        /// # Errors
        ///
        /// If the file cannot be read, does not fit the type, or is not whole. A
        /// [`Reader`](crate::file::Reader) recovers what it can of a damaged one.
        pub fn load(path: impl AsRef<std::path::Path>) -> Result<Self, $crate::FileError> {
            $crate::file::load(path.as_ref())
        }

        /// As [`load`](Self::load), from the bytes of a file.
        ///
        /// # Errors
        ///
        /// As for `load`.
        pub fn from_bytes(bytes: &[u8]) -> Result<Self, $crate::FileError> {
            $crate::file::from_bytes(bytes)
        }
    };
}
pub(crate) use file_methods;
