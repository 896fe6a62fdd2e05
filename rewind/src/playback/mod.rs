//! Drives any container: speed, direction, start, progress and end.

mod controller;
mod course;
mod followed_by;
mod in_step;
mod line_up;
pub(crate) mod paired;
pub(crate) mod playable;
pub(crate) mod soundtrack;
mod status;
mod with;

pub use controller::Playback;
pub use paired::Paired;
pub use playable::Playable;
pub use soundtrack::Soundtrack;
pub use status::Status;
