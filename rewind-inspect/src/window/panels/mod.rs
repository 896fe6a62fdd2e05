//! The parts of the window.

pub mod axis;
mod bands;
pub mod details;
pub mod finder;
pub mod map;
pub mod plots;
pub mod time_bar;
pub mod transport;
pub mod tree;
