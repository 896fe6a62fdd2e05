//! Time travel for an existing game: rewind, kill cams, ghosts and replays.

#![no_std]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;
// The derive's output names this crate, and the integrations use the derive.
extern crate self as rewind;

mod containers;
mod integrations;
mod playback;
mod state;
mod storage;
mod time;

pub use containers::*;
pub use integrations::*;
pub use playback::*;
pub use state::public::*;
pub use time::{Config, ConfigError, IntoSpan, Span, Time};

/// What the derive's output refers to. It may change in any release.
#[doc(hidden)]
pub mod __private {
    pub use crate::state::field::private::*;
    pub use crate::state::{
        Blend, Capture, Distance, Fingerprint, Inspector, LIST_LANES, Layout, Leaf, Packing,
        Scalar, Sink, Source, Step, interpolate, lerp,
    };
}
