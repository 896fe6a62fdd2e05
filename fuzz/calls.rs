//! Sequences of calls on a `History` or a `Timeline`, checked against the tests' reference models.
//!
//! `cargo +nightly fuzz run calls -- -max_len=400 -max_total_time=1800`

#![no_main]

#[path = "../tests/history/game.rs"]
mod game;
#[path = "../tests/history/oracle.rs"]
mod history;
#[path = "../tests/common/model.rs"]
mod model;
#[path = "../tests/common/random.rs"]
mod random;
#[path = "../tests/storage/shuffled.rs"]
mod shuffled;
#[path = "../tests/timeline/oracle.rs"]
mod timeline;
#[path = "../tests/timeline/world.rs"]
#[expect(dead_code, reason = "part of it serves only the tests with fixed scripts")]
mod world;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| match bytes {
    [0..96, script @ ..] => history::check(script),
    [96..128, script @ ..] => shuffled::check(script),
    [128..192, script @ ..] => timeline::check(script),
    [192..=255, script @ ..] => timeline::soak(script),
    [] => {}
});
