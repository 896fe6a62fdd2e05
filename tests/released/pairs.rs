//! The release's `with` returned an `impl Playable`. All that a game could do with one still compiles.

use rewind::{Config, Events, History, Playable, Playback, Replay, Span, Timeline};
use std::collections::BTreeMap;

struct Session {
    game: i32,
    world: BTreeMap<u8, i32>,
    copy: i32,
    history: History<i32>,
    timeline: Timeline<u8, i32, i32>,
    replay: Replay<i32, i32>,
    events: Events<u8>,
}

impl Session {
    fn pairs(&mut self) -> impl Playable + Send + Sync + Unpin + '_ {
        (
            self.history.with(&mut self.game),
            self.timeline.with(&mut self.world),
            self.replay.with(&mut self.copy, |state, input| *state += input),
            self.events.with(|_| {}),
        )
    }
}

#[test]
fn a_pair_can_be_returned_lent_and_moved_by_hand() {
    let (config, mut world) = (Config::default(), BTreeMap::new());
    let mut session = Session {
        game: 1,
        copy: 1,
        history: History::new(config, &0),
        timeline: Timeline::new(config, &mut world),
        replay: Replay::new(config, &0),
        events: Events::new(config),
        world,
    };
    session.history.record(&1);
    session.timeline.record(&mut session.world);
    session.replay.record(&1, &1);
    session.events.record([]);

    let mut pair = session.history.with(&mut session.game);
    pair.seek(pair.oldest());
    assert!(pair.playhead() < pair.newest());
    pair.cancel();
    drop(pair);

    let mut playback = Playback::new();
    playback.hold(true);
    playback.update(Span::ticks(1), &mut session.pairs() as &mut dyn Playable);
    assert_eq!((session.game, session.copy), (0, 0));
}
