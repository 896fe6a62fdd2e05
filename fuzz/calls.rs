//! Sequences of calls on each container, checked against the tests' reference models.
//!
//! `cargo +nightly fuzz run calls -- -max_len=400 -max_total_time=1800`

#![no_main]

#[path = "../tests/containers/clips/events_oracle.rs"]
mod events;
#[path = "../tests/history/game.rs"]
mod game;
#[path = "../tests/history/oracle.rs"]
mod history;
#[path = "../tests/common/model.rs"]
mod model;
#[path = "../tests/common/random.rs"]
mod random;
#[path = "../tests/containers/clips/replay_oracle.rs"]
mod replay;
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
    [128..176, script @ ..] => timeline::check(script),
    [176..216, script @ ..] => timeline::soak(script),
    [216..244, script @ ..] => replay::check(script),
    [244..=255, script @ ..] => events::check(script),
    [] => {}
});
