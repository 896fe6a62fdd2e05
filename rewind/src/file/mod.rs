//! Files: ghosts, save games, and a black box that survives a crash. It needs the feature `file`.
//!
//! Each container has `save`, `load`, `to_bytes` and `from_bytes`:
//!
//! ```
//! use rewind::{Config, History};
//!
//! let mut ghost = History::new(Config::default(), &0.0_f32);
//! ghost.record(&1.5_f32);
//! let loaded = History::<f32>::from_bytes(&ghost.to_bytes()?)?;
//! assert_eq!(loaded.sample(loaded.newest()), Some(1.5));
//! # Ok::<(), rewind::FileError>(())
//! ```
//!
//! | For | Use |
//! |---|---|
//! | Several containers in one file, metadata, or a file that grows with the game | [`Writer`] |
//! | Those, a range, an abandoned branch, or what is left of a damaged file | [`Reader`] |
//! | A file from a stranger | [`Limits`] |
//! | A tool that has none of the game's types | [`untyped`] |

#[cfg(feature = "serde")]
mod cbor;
mod container;
mod error;
mod format;
mod journal;
mod limits;
mod loading;
mod paths;
mod saving;
mod texts;
pub mod untyped;

pub use container::Container;
pub use error::{ErrorKind, FileError};
pub use limits::Limits;
pub use loading::reader::Reader;
pub use loading::track::Track;
pub use saving::writer::Writer;

pub(crate) use container::{Outline, Stored, file_methods};
pub(crate) use error::{Result, require};
pub(crate) use format::records::{Kind, Stamp};
pub(crate) use journal::Journal;
pub(crate) use loading::reader::{from_bytes, load};
pub(crate) use loading::samples::Loader;
#[cfg(any(feature = "bevy-019", feature = "bevy-020"))]
pub(crate) use loading::under_way::is_loading;
pub(crate) use saving::feed::Feed;
pub(crate) use saving::whole_file::{save, to_bytes};
