//! `sample_now`, `iter`, `clip`, `project`, `splice` and `clip_object`. The reference models of
//! `History` and `Timeline` cover them too.

mod cost;
mod events_oracle;
mod history;
mod panics;
mod playback;
mod replay;
mod replay_oracle;
mod timeline;

use crate::seeded::seeded;
use proptest::{collection::vec, prelude::*};

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn any_calls_on_a_replay_agree_with_a_list_of_its_ticks(script in vec(any::<u8>(), 3..160)) {
        replay_oracle::check(&script);
    }

    #[test]
    fn any_calls_on_events_agree_with_a_list_of_them(script in vec(any::<u8>(), 3..300)) {
        events_oracle::check(&script);
    }
}
