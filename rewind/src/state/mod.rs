//! What can be recorded: the traits that the derive targets, and their impls for std's types.

mod blend;
mod capture;
pub(crate) mod field;
pub(crate) mod grid;
pub(crate) mod impls;
mod inspect;
mod key;
mod lanes;
mod line;
mod locals;
mod reach;
mod sharing;
mod traits;

pub use blend::{Blend, Distance, Lerp, interpolate, lerp};
pub use capture::Capture;
pub use inspect::{Inspector, Leaf, Step};
pub use key::Fingerprint;
pub(crate) use key::match_keys;
pub use lanes::{LIST_LANES, Layout, Packing, Scalar, Sink, Source};
pub use locals::Locals;
pub(crate) use sharing::Sharing;
pub use traits::{Rebuild, Rewind};

/// This layer's part of the public API.
pub(crate) mod public {
    pub use super::field::public::*;
    pub use super::impls::{MapSnapshot, SetSnapshot, SharedSnapshot};
    pub use super::{Lerp, Locals, Rebuild, Rewind};
}
