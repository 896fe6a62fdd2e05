//! Drives any container: speed, direction, start, progress and end.

mod containers;
mod controller;
mod course;
mod in_step;
pub(crate) mod playable;
pub(crate) mod soundtrack;
mod status;

pub use controller::Playback;
pub use playable::Playable;
pub use soundtrack::Soundtrack;
pub use status::Status;
