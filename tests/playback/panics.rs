//! A panic in the game's code, in the middle of an update.

use crate::{TICK, at};
use rewind::{Config, History, Playable, Playback, Rewind, Status};
use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

thread_local! {
    /// How many more restores succeed before one panics.
    static FUSE: Cell<Option<u32>> = const { Cell::new(None) };
}

#[derive(Rewind)]
#[rewind(after_restore = Self::burn)]
struct Fused {
    tick: u64,
}

impl Fused {
    fn burn(&mut self) {
        let left = FUSE.get();
        FUSE.set(left.and_then(|left| left.checked_sub(1)));
        if left == Some(0) {
            // Unlike `panic!`, it prints nothing.
            resume_unwind(Box::new(()));
        }
    }
}

/// Three histories at tick 20, the last of which follows the others.
struct Game {
    parts: [(History<Fused>, Fused); 3],
    playback: Playback,
}

impl Game {
    fn new() -> Self {
        let part = |interval: i64| {
            let config = Config::default().interval(TICK * interval);
            let mut history = History::new(config, &Fused { tick: 0 });
            (1..=20).for_each(|tick| history.record(&Fused { tick }));
            (history, Fused { tick: 20 })
        };
        Self { parts: [2, 1, 1].map(part), playback: Playback::new() }
    }

    /// `None` if it panicked.
    fn update(&mut self, fuse: Option<u32>) -> Option<Status> {
        FUSE.set(fuse);
        let [a, b, c] = self.parts.each_mut().map(|(history, value)| history.with(value));
        let all = (a, b).followed_by(c, 1);
        catch_unwind(AssertUnwindSafe(|| self.playback.update(TICK, all))).ok()
    }

    /// Each part's value and present.
    fn ticks(&self) -> [(u64, u64); 3] {
        self.parts.each_ref().map(|(history, value)| (value.tick, history.newest().tick()))
    }
}

/// Whichever restore panics, the next update must end as the first would have.
fn sweep(commands: impl Fn(&mut Playback), expected: (u64, u64)) {
    for fuse in 0.. {
        let mut game = Game::new();
        commands(&mut game.playback);
        let first = game.update(Some(fuse));
        let status = first.or_else(|| game.update(None)).unwrap();
        assert_eq!(game.ticks(), [expected; 3], "fuse {fuse}");
        assert_eq!(status.is_live(), expected.0 == expected.1, "fuse {fuse}");
        if first.is_some() {
            return assert!(fuse > 2, "nothing was tested");
        }
    }
}

#[test]
fn an_undo_is_finished_by_the_next_update() {
    sweep(
        |playback| {
            playback.seek(at(11));
            playback.resume();
        },
        (10, 10),
    );
}

#[test]
fn a_cancel_is_finished_by_the_next_update() {
    sweep(
        |playback| {
            playback.seek(at(11));
            playback.cancel();
        },
        (20, 20),
    );
}

#[test]
fn each_nudge_is_made_once() {
    sweep(|playback| (0..3).for_each(|_| playback.nudge(TICK * -2)), (14, 20));
}

#[test]
fn a_resume_after_a_panic_while_playing_keeps_the_members_in_step() {
    for fuse in 0..3 {
        let mut game = Game::new();
        game.playback.seek(at(19));
        game.update(None);
        game.playback.play(rewind::Direction::Forward);
        assert_eq!(game.update(Some(fuse)), None);
        game.playback.resume();
        game.update(None);
        let [a, b, c] = game.ticks();
        assert_eq!([b, c], [a; 2], "fuse {fuse}");
    }
}

#[test]
fn a_command_that_always_panics_does_not_block_those_after_it() {
    let mut game = Game::new();
    game.playback.seek(at(11));
    game.playback.cancel();
    assert_eq!([game.update(Some(0)), game.update(Some(0))], [None; 2]);
    // Too short a fuse for the seek and the cancel, but not for the cancel alone.
    assert!(game.update(Some(3)).is_some_and(Status::is_live));
    assert_eq!(game.ticks(), [(20, 20); 3]);
}
