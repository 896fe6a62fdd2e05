//! Keyframes and inputs, and the tools that show whether a game is deterministic enough for them.

mod check;
mod checksum;
mod compare;
mod container;
mod correct;
mod cursor;
mod recording;
mod series;
mod state_cache;
mod trace;

pub use check::{CheckReport, Checker, Mismatch};
pub use checksum::{PartialChecksum, checksum, snapshot_checksum};
pub use container::Replay;
pub use correct::CorrectError;
pub use cursor::ReplayCursor;
pub use trace::StepTrace;
