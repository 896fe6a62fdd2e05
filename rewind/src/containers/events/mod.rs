//! One-shot events, reported each time a playhead crosses them.

mod crossing;
mod cursor;
mod log;
mod playhead;

pub use crossing::{Crossing, Direction};
pub use cursor::EventCursor;
pub use log::Events;
