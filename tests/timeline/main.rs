//! `Timeline`: lifetimes, payloads, exemptions, single objects, and a reference model.

mod growth;
mod lifetimes;
#[path = "../common/model.rs"]
mod model;
mod one_object;
mod oracle;
#[path = "../common/panics.rs"]
mod panics;
#[path = "../common/random.rs"]
mod random;
#[path = "../common/seeded.rs"]
mod seeded;
mod world;

use proptest::{collection::vec, prelude::*};

proptest! {
    #![proptest_config(seeded::seeded(300))]

    #[test]
    fn any_calls_agree_with_the_reference_model(script in vec(any::<u8>(), 2..400)) {
        oracle::check(&script);
    }

    #[test]
    fn any_calls_keep_the_promises_to_the_world(script in vec(any::<u8>(), 2..400)) {
        oracle::soak(&script);
    }
}
