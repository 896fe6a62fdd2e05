use proptest::test_runner::{Config, RngSeed};

/// Property tests try the same cases on every run. `PROPTEST_CASES` asks for more of them.
pub fn seeded(cases: u32) -> Config {
    let asked = std::env::var("PROPTEST_CASES").ok().and_then(|cases| cases.parse().ok());
    let (cases, rng_seed) = (asked.unwrap_or(cases), RngSeed::Fixed(1));
    Config { cases, rng_seed, max_shrink_iters: 64, failure_persistence: None, ..Config::default() }
}
