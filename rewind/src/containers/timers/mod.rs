//! A tick clock with timers, as state that can itself be recorded.

mod clock;
mod error;
mod record;
mod stand_in;
mod tree;

pub use clock::Timers;
pub use error::TimerError;
