//! The types that hold a past.

mod events;
mod replay;
mod timers;

pub use events::*;
pub use replay::*;
pub use timers::*;
