//! The types that hold a past.

mod clock;
mod cursor;
mod drift;
mod events;
mod frames;
mod history;
mod packed_times;
mod replay;
mod sample_times;
mod settings;
mod timeline;
mod timers;

pub use crate::storage::MemoryReport;
pub use clock::Moved;
pub(crate) use clock::progress;
pub use cursor::HistoryCursor;
pub use events::*;
pub use history::History;
pub use replay::*;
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
