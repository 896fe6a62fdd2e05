//! What can be recorded: the traits that the derive targets, and their impls for std's types.
//!
//! A type says three things of itself. Its [`schema`] is what it holds, as data. Its [`lanes`] are
//! one snapshot as a run of numbers. Its [`identity`] is which object a value is, and whether a
//! restore must leave it alone.

mod blend;
mod by_hand;
mod capture;
mod coordinate;
pub(crate) mod field;
mod heap;
pub(crate) mod identity;
pub(crate) mod impls;
pub(crate) mod lanes;
mod locals;
mod pointer_walk;
pub(crate) mod quantize;
pub(crate) mod rebuilder;
pub(crate) mod schema;
mod traits;
pub(crate) mod twins;

pub use blend::{Blend, Distance, Lerp, Wraps, interpolate, lerp};
pub use capture::Capture;
pub use heap::Counting;
pub(crate) use heap::working_bytes;
pub use identity::{Fingerprint, Identity, Marks, Restore};
pub(crate) use identity::{RestoreRules, was_exempt};
pub use lanes::{LaneReader, LaneWriter, Lanes};
pub use locals::Locals;
pub use rebuilder::Maker;
pub(crate) use rebuilder::{offers_rebuild, rebuilder};
pub use schema::{FieldShape, Packing, Schema, ShapeId};
pub use traits::{Rebuild, Rewind};
pub(crate) use twins::Twins;

/// `for index in 0..count`, for code that is compiled again for each type of element.
///
/// Each iterator adapter there is several more functions for each of a game's types. They made up
/// half of what a debug build compiled, and are slow in one too.
macro_rules! for_index {
    ($index:ident in $count:expr, $body:block) => {
        let count: usize = $count;
        let mut $index = 0;
        while $index < count {
            $body
            $index += 1;
        }
    };
}
pub(crate) use for_index;

/// This layer's part of the public API.
pub(crate) mod public {
    pub use super::field::public::*;
    pub use super::impls::{MapSnapshot, SetSnapshot, SharedSnapshot};
    pub use super::{Distance, Lerp, Locals, Rebuild, Rewind};
}
