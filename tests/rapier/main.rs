//! Both ways of rewinding rapier, on the real engine. Every test runs in two and three dimensions.

#[path = "../common/counting.rs"]
#[allow(dead_code, reason = "allocations are not counted here")]
mod counting;
mod dim2;
mod dim3;
#[path = "../common/seeded.rs"]
mod seeded;
