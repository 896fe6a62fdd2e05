//! The parts of the window.

pub mod axis;
pub mod details;
pub mod finder;
pub mod map;
pub mod plots;
pub mod time_bar;
pub mod transport;
pub mod tree;
