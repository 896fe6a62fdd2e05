//! `History`: its rules for time, and a reference model.

mod game;
mod limits;
#[path = "../common/model.rs"]
mod model;
mod oracle;
#[path = "../common/panics.rs"]
mod panics;
#[path = "../common/random.rs"]
mod random;
mod rules;
#[path = "../common/seeded.rs"]
mod seeded;

use proptest::{collection::vec, prelude::*};

proptest! {
    #![proptest_config(seeded::seeded(48))]

    #[test]
    fn any_calls_agree_with_the_reference_model(script in vec(any::<u8>(), 3..300)) {
        oracle::check(&script);
    }
}
