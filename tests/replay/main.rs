//! `Replay`, the determinism checker, the checksum and the step-time trace.

mod against_history;
mod checker;
mod checksum;
mod corrections;
mod game;
mod moving;
#[path = "../common/panics.rs"]
mod panics;
mod recording;
#[path = "../common/seeded.rs"]
mod seeded;
mod trace;
mod unwinding;

use panics::panic_message;
