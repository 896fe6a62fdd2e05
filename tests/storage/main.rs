//! What packing promises: sizes, allocations, the error of `quantize`, and the budget.
//!
//! The figures on real physics are checked by `cargo bench --bench memory`.

mod accounting;
mod auto_traits;
#[path = "../common/counting.rs"]
mod counting;
mod growth;
#[path = "../common/indexed.rs"]
mod indexed;
mod moved;
#[path = "../common/panics.rs"]
mod panics;
mod quantize;
#[path = "../common/random.rs"]
mod random;
mod report;
#[path = "../common/seeded.rs"]
mod seeded;
mod shuffled;
mod sizes;

use rewind::{Config, Rewind, Span};

#[derive(Clone, Debug, Default, PartialEq, Rewind)]
struct Bullet {
    #[rewind(key)]
    id: u32,
    #[rewind(lerp, delta)]
    position: [f32; 2],
}

impl Bullet {
    /// A hundred or so others do not fly like this one.
    fn at(id: u32, tick: u32) -> Self {
        let speed = (id * 37 % 101) as f32;
        Self { id, position: [1e4 + speed * tick as f32 / 8.0, 1e4 + speed] }
    }
}

fn window(ticks: i64) -> Config {
    Config::default().length(Span::ticks(ticks))
}
