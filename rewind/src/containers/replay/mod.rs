//! Keyframes and inputs, and the tools that show whether a game is deterministic enough for them.

mod away;
mod check;
mod clips;
mod container;
mod correct;
mod cursor;
mod live_value;
mod recording;
#[cfg(feature = "file")]
mod saving;
mod series;
mod state_cache;
mod trace;

pub use check::{CheckReport, Checker, Mismatch};
pub use container::Replay;
pub use correct::CorrectError;
pub use cursor::ReplayCursor;
pub use trace::StepTrace;
