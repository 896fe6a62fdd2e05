//! One-shot events, reported each time a playhead crosses them.

mod clips;
mod container;
mod crossing;
mod cursor;

mod playhead;
#[cfg(feature = "file")]
mod saving;

pub use container::Events;
pub use crossing::{Crossing, Direction};
pub use cursor::EventCursor;
