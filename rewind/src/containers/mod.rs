//! The types that hold a past.

mod budget;
mod clock;
mod cursor;
mod drift;
mod events;
mod finally;
mod frame_range;
mod frames;
mod history;
mod journal;
mod packed_times;
mod replay;
mod sample_times;
#[cfg(feature = "file")]
mod saving;
mod settings;
mod splice_error;
mod timeline;
mod timers;
mod walk;

pub use crate::storage::MemoryReport;
pub use clock::Moved;
pub(crate) use clock::progress;
pub use cursor::HistoryCursor;
pub use events::*;
#[cfg(any(feature = "bevy-019", feature = "bevy-020"))]
pub(crate) use frame_range::SampleTime;
pub use history::History;
pub use replay::*;
pub use splice_error::SpliceError;
#[cfg(any(feature = "bevy-019", feature = "bevy-020"))]
pub(crate) use timeline::Sweep;
pub use timeline::{Objects, Shown, Timeline, TimelineCursor};
pub use timers::*;

use crate::time::ConfigError;
use clock::clock_accessors;
use settings::settings_methods;

#[track_caller]
pub(crate) fn expect_config<T>(result: Result<T, ConfigError>) -> T {
    match result {
        Ok(value) => value,
        Err(error) => panic!("{error}"),
    }
}
