//! A panic at every clone and drop that a call makes.

use rewind::{Config, Replay, Rewind, Span, Time};
use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

thread_local! {
    /// How many more clones and drops succeed before one panics.
    static FUSE: Cell<Option<u32>> = const { Cell::new(None) };
}

fn burn() {
    let left = FUSE.get();
    FUSE.set(left.and_then(|left| left.checked_sub(1)));
    if left == Some(0) {
        // Unlike `panic!`, it prints nothing.
        resume_unwind(Box::new(Blown));
    }
}

struct Blown;

struct Fused(i32);

impl Clone for Fused {
    fn clone(&self) -> Self {
        burn();
        Self(self.0)
    }
}

impl Drop for Fused {
    fn drop(&mut self) {
        burn();
    }
}

/// Both the state and the input. Its two numbers are always equal.
#[derive(Rewind)]
struct Number {
    plain: i32,
    #[rewind(clone)]
    fused: Fused,
}

fn number(value: i32) -> Number {
    Number { plain: value, fused: Fused(value) }
}

fn step(sum: &mut Number, input: &Number) {
    sum.plain += input.plain;
    sum.fused.0 += input.fused.0;
}

struct Game {
    replay: Replay<Number, Number>,
    sum: Number,
}

impl Game {
    /// At tick 15 with a sum of 15. The next record takes a keyframe, and evicts another.
    fn new(rewound: i64) -> Self {
        let config = Config::default().interval(Span::ticks(4)).length(Span::ticks(12));
        let mut game = Self { replay: Replay::new(config, &number(0)), sum: number(0) };
        (0..15).for_each(|_| game.play());
        game.replay.rewind(Span::ticks(rewound), &mut game.sum, step);
        game
    }

    fn play(&mut self) {
        let input = number(1);
        step(&mut self.sum, &input);
        self.replay.record(&input, &self.sum);
    }

    /// The sum at each tick that is held from tick 4 on, which eviction leaves alone.
    fn past(&self) -> Vec<i32> {
        let ticks = self.replay.oldest().tick().max(4)..=self.replay.newest().tick();
        let sum = |tick| {
            let state = self.replay.sample(Time::at_tick(tick), step).unwrap();
            assert_eq!(state.plain, state.fused.0);
            state.plain
        };
        ticks.map(sum).collect()
    }

    /// Resumes and plays on, which must extend the past by just the states that were played.
    fn go_on(&mut self) {
        self.replay.resume(&mut self.sum);
        let mut expected = self.past();
        for _ in 0..6 {
            self.play();
            expected.push(self.sum.plain);
            assert!(expected.ends_with(&self.past()), "{:?} in {expected:?}", self.past());
        }
    }
}

/// After each panic, the past must be as it was before `call`, after it, or after a resume.
fn sweep(rewound: i64, call: impl Fn(&mut Game)) {
    let (mut done, mut resumed) = (Game::new(rewound), Game::new(rewound));
    call(&mut done);
    resumed.replay.resume(&mut resumed.sum);
    let allowed = [Game::new(rewound).past(), done.past(), resumed.past()];
    for fuse in 0.. {
        let mut game = Game::new(rewound);
        FUSE.set(Some(fuse));
        let outcome = catch_unwind(AssertUnwindSafe(|| call(&mut game)));
        FUSE.set(None);
        let Err(payload) = outcome else { return assert!(fuse > 1, "nothing was tested") };
        assert!(payload.is::<Blown>(), "fuse {fuse} led to another panic");
        assert!(allowed.contains(&game.past()), "fuse {fuse} left {:?}", game.past());
        game.go_on();
    }
}

#[test]
fn record_stores_a_whole_tick_or_none() {
    for rewound in [0, 1, 6, 11] {
        sweep(rewound, Game::play);
        sweep(rewound, |game| {
            game.replay.cut();
            (game.sum.plain, game.sum.fused.0) = (50, 50);
            game.play();
        });
    }
}

#[test]
fn resume_drops_the_whole_future_or_none() {
    for rewound in [1, 7, 11] {
        sweep(rewound, |game| _ = game.replay.resume(&mut game.sum));
    }
}

#[test]
fn correct_changes_every_input_or_none() {
    for from in [0, 2, 8, 14] {
        sweep(0, |game| {
            let double = |_, input: &mut Number| (input.plain, input.fused.0) = (2, 2);
            game.replay.correct(Time::at_tick(from), double, &mut game.sum, step).unwrap();
        });
    }
}

#[test]
fn clear_forgets_everything_or_nothing() {
    for rewound in [0, 6] {
        sweep(rewound, |game| game.replay.clear(&game.sum));
    }
}

#[test]
fn a_move_leaves_a_playhead_that_can_be_resumed_from() {
    sweep(2, |game| _ = game.replay.rewind(Span::ticks(6), &mut game.sum, step));
}
