//! `Replay`, the determinism checker, the checksum and the step-time trace.

mod against_history;
mod checker;
mod checksum;
mod corrections;
mod game;
mod moving;
mod recording;
mod trace;

use std::panic::{AssertUnwindSafe, catch_unwind};

/// The message that `work` panics with.
fn panic_message<R>(work: impl FnOnce() -> R) -> String {
    let payload = catch_unwind(AssertUnwindSafe(work)).err().expect("it should have panicked");
    let literal = payload.downcast_ref::<&str>().map(|text| text.to_string());
    literal.or(payload.downcast_ref::<String>().cloned()).expect("the message is text")
}
