//! The inspector's program. It is a library only so that its tests and benchmarks can drive the window.

mod cli;
mod clock;
mod compare;
mod cursor;
mod found;
mod path;
mod recording;
mod search;
mod survey;
mod text;
mod value;
mod window;

#[doc(hidden)]
pub use {cli::run, window::Inspector, window::Start};
