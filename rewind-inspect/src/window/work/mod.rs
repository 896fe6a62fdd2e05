//! Work on other threads, so that the window never waits for a file.

mod job;
mod scan;
mod source;

pub use job::Job;
pub use scan::Scan;
pub use source::{Snapshot, Source};
