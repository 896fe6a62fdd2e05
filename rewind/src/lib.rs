//! Time travel for an existing game: rewind, kill cams, ghosts and replays.
//!
//! Derive [`Rewind`](trait@Rewind) on the structs that you already have, record after each update,
//! and rewind in place of updating.
//!
//! ```
//! use rewind::{Config, History, Rewind, Span};
//!
//! #[derive(Rewind)]
//! struct Player {
//!     #[rewind(lerp, delta)]
//!     x: f32,
//!     health: u8,
//! }
//!
//! let mut player = Player { x: 0.0, health: 3 };
//! let mut history = History::new(Config::default(), &player);
//! player = Player { x: 8.0, health: 2 };
//! history.record(&player);
//!
//! history.rewind(Span::ticks(1) * 0.25, &mut player);
//! assert_eq!((player.x, player.health), (6.0, 3));
//! ```
//!
//! | For | Use |
//! |---|---|
//! | A game that lives in one value, or in loose variables | [`History`] |
//! | Objects that live in an ECS, a scene graph or a physics world | [`Timeline`] |
//! | A deterministic game, from keyframes and inputs | [`Replay`] |
//! | Sounds and other things that happen once | [`Events`] |
//! | Timers that rewind | [`Timers`] |
//! | Speeds, pausing, scrubbing, and several of the above in step | [`Playback`] |
//! | A kill cam or a ghost, beside the live game | [`HistoryCursor`] |
//! | A replay that keeps, a trail, or another future | [`History::clip`], [`iter`](History::iter) and [`splice`](History::splice) |
//! | Ghosts on disk, save games and a black box | The module `file`, with the feature `file` |
//!
//! [`Config`] sets how much is kept, in terms of [`Time`] and [`Span`]. No wall clock is ever read.
//! The manual is in the repository's `docs` folder.

#![no_std]
// Labels each item with the feature that it needs.
#![cfg_attr(docsrs, feature(doc_cfg))]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;
// The derive's output names this crate, and the integrations use the derive.
extern crate self as rewind;

mod containers;
#[cfg(feature = "file")]
pub mod file;
mod inspect;
mod integrations;
mod memory;
mod playback;
mod state;
mod storage;
mod time;

pub use containers::*;
#[cfg(feature = "file")]
pub use file::FileError;
pub use inspect::{PartialChecksum, checksum, snapshot_checksum};
#[allow(unused_imports, reason = "it is empty unless a feature fills it")]
pub use integrations::*;
pub use playback::*;
pub use state::public::*;
pub use time::{Config, ConfigError, Factor, IntoSpan, Span, Time};

/// What the derive's output refers to. It may change in any release.
#[doc(hidden)]
pub mod __private {
    pub use crate::state::field::private::*;
    pub use crate::state::schema::{Codec, Fallback, Note, Serde};
    pub use crate::state::{
        Blend, Capture, Counting, Distance, FieldShape, Fingerprint, Identity, LaneReader,
        LaneWriter, Lanes, Lerp, Maker, Marks, Packing, Rebuild, Restore, Rewind, Schema, ShapeId,
        Wraps, interpolate, lerp,
    };
}
