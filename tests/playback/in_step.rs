use crate::{Game, TICK, Walker, at};
use rewind::{Config, Events, History, Playable, Playback, Span, Time};
use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};

fn every(ticks: i64) -> Config {
    Config::default().interval(Span::ticks(ticks))
}

fn parts(game: &mut Game) -> impl Playable {
    game.history.with(&mut game.walker)
}

/// Seeks, then resumes, and returns the time that the playback reports.
fn resume_at(time: Time, mut target: impl Playable) -> Time {
    let mut playback = Playback::new();
    playback.seek(time);
    playback.update(TICK, &mut target);
    playback.resume();
    playback.update(TICK, target).time()
}

#[test]
fn different_intervals_resume_from_a_sample_that_they_share() {
    let (mut a, mut b) = (Game::new(every(2), 20), Game::new(every(3), 20));
    assert_eq!(resume_at(at(17), (parts(&mut a), parts(&mut b))), at(12));
    assert_eq!((a.walker.x, b.walker.x), (12.0, 12.0));
    assert_eq!((a.history.newest(), b.history.newest()), (at(12), at(12)));
}

#[test]
fn resuming_at_the_present_loses_nothing() {
    let (mut a, mut b) = (Game::new(every(2), 17), Game::new(every(3), 17));
    assert_eq!(resume_at(at(17), (parts(&mut a), parts(&mut b))), at(17));
    assert_eq!((a.walker.x, b.walker.x), (17.0, 17.0));
}

#[test]
fn the_range_begins_where_all_can_resume() {
    let mut short = Game::new(every(2).length(Span::ticks(10)), 30);
    let mut long = Game::new(every(3), 30);
    let mut playback = Playback::new();
    playback.set_speed(3);
    playback.hold(true);
    let progress: Vec<_> = (0..3)
        .map(|_| playback.update(TICK, (parts(&mut long), parts(&mut short))).progress())
        .collect();
    assert_eq!(progress, [0.5, 1.0, 1.0]);
    assert_eq!((short.walker.x, long.walker.x), (24.0, 24.0));

    // Both hold more, but going back again must not pull them apart.
    for _ in 0..2 {
        assert_eq!(resume_at(at(0), (parts(&mut long), parts(&mut short))), at(24));
    }
}

#[test]
fn with_no_shared_sample_each_resumes_from_its_own() {
    let mut a = Game::new(every(7).length(Span::ticks(5)), 30);
    let mut b = Game::new(every(11), 30);
    assert_eq!(resume_at(at(29), (parts(&mut a), parts(&mut b))), at(28));
    assert_eq!((a.walker.x, b.walker.x), (28.0, 22.0));
}

#[test]
fn no_member_resumes_after_the_first_when_another_was_cleared() {
    // The first's sample at 8 is from before the clear, so it must go on from a later one.
    for (present, second, expected) in [(11, 1, [11, 11]), (14, 1, [12, 12]), (14, 5, [12, 10])] {
        let mut a = Game::new(every(4), 9);
        let mut b = Game::new(every(second), 9);
        b.history.clear(&b.walker);
        a.frames(present - 9);
        b.frames(present - 9);
        resume_at(at(10), (parts(&mut a), parts(&mut b)));
        assert_eq!([a.walker.x, b.walker.x], expected.map(f64::from), "from {present}");
    }
}

/// Counts how often it is asked for a sample.
struct Counted<'a, P>(P, &'a Cell<u32>);

impl<P: Playable> Playable for Counted<'_, P> {
    fn tick_rate(&self) -> u32 {
        self.0.tick_rate()
    }
    fn oldest(&self) -> Time {
        self.0.oldest()
    }
    fn newest(&self) -> Time {
        self.0.newest()
    }
    fn playhead(&self) -> Time {
        self.0.playhead()
    }
    fn seek(&mut self, time: Time) {
        self.0.seek(time);
    }
    fn resume(&mut self) {
        self.0.resume();
    }
    fn cancel(&mut self) {
        self.0.cancel();
    }
    fn resume_point(&self, time: Time) -> Time {
        self.1.set(self.1.get() + 1);
        self.0.resume_point(time)
    }
}

#[test]
fn samples_that_never_coincide_rewind_at_a_cost_that_ignores_the_length() {
    for ticks in [20, 20_000] {
        let config = every(2).length(Span::MAX);
        let (mut a, mut b) = (Game::new(config, ticks + 1), Game::new(config, ticks));
        let (asked, end) = (Cell::new(0), u64::from(ticks));
        let mut both = (Counted(parts(&mut a), &asked), parts(&mut b));
        assert_eq!(both.oldest(), at(1));
        assert_eq!([end - 5, end - 6].map(|tick| both.resume_point(at(tick))), [at(end - 6); 2]);

        asked.set(0);
        let mut playback = Playback::new();
        playback.hold(true);
        assert_eq!(playback.update(Span::ticks(6), &mut both).time(), at(end - 5));
        playback.hold(false);
        assert_eq!(playback.update(TICK, both).time(), at(end - 6));
        assert!(asked.get() < 500, "it looked at {} samples", asked.get());
        assert_eq!([a.walker.x, b.walker.x], [ticks - 6, ticks - 8].map(f64::from));
    }
}

#[test]
fn a_shared_sample_many_ticks_back_is_still_found() {
    let (mut a, mut b) = (Game::new(every(7), 700), Game::new(every(11), 700));
    assert_eq!((parts(&mut a), parts(&mut b)).oldest(), at(154));
    assert_eq!(resume_at(at(692), (parts(&mut a), parts(&mut b))), at(616));
}

#[test]
fn containers_created_at_different_times_line_up_by_their_presents() {
    let (mut old, mut young) = (Game::at(100), Game::at(10));
    assert_eq!(resume_at(at(97), (parts(&mut old), parts(&mut young))), at(97));
    assert_eq!(young.walker.x, 7.0);
    assert_eq!(resume_at(at(0), (parts(&mut old), parts(&mut young))), at(90));
    assert_eq!((old.walker.x, young.walker.x), (90.0, 0.0));
}

#[test]
fn different_tick_rates_move_by_the_same_real_time() {
    let (mut a, mut b) = (Game::at(120), Game::new(Config::default().tick_rate(50), 100));
    assert_eq!(resume_at(at(70), (parts(&mut a), parts(&mut b))), at(66));
    assert_eq!((a.walker.x, b.walker.x), (66.0, 55.0));
}

#[test]
fn variable_frame_times_agree_too() {
    let (mut a, mut b) = (Walker::default(), Walker::default());
    let (mut fine, mut coarse) = (History::new(every(2), &a), History::new(every(3), &b));
    let mut events = Events::new(Config::default());
    for frame in 0..40 {
        let dt = TICK * (0.5 + f64::from(frame % 5) * 0.125);
        a.x += dt.as_ticks();
        b.x = a.x;
        fine.record_after(dt, &a);
        coarse.record_after(dt, &b);
        events.record_after(dt, [frame]);
    }
    let time = resume_at(at(16), (fine.with(&mut a), coarse.with(&mut b), events.with(|_| {})));
    assert_eq!(time, at(12) + TICK * 0.375);
    assert_eq!((a.x, b.x), (12.375, 12.375));
    assert_eq!([fine.newest(), coarse.newest(), events.newest()], [time; 3]);
}

#[test]
fn a_shared_sample_a_sliver_off_a_tick_is_resumed_from() {
    for sliver in [TICK * 0.0005, TICK * -0.0005] {
        let (mut a, mut b) = (Game::new(every(1), 0), Game::new(every(1), 0));
        let mut events = Events::new(Config::default());
        for dt in [TICK * 1.5, TICK * 1.5 + sliver, TICK * 1.5] {
            a.history.record_after(dt, &a.walker);
            b.history.record_after(dt, &b.walker);
            events.record_after(dt, [()]);
        }
        let time = resume_at(at(4), (parts(&mut a), parts(&mut b), events.with(|_| {})));
        assert_eq!([time, b.history.newest(), events.newest()], [at(3) + sliver; 3]);
    }
}

#[test]
fn a_group_rewinds_at_its_own_speed_and_limits_nothing() {
    let (mut world, mut slow, mut fast) = (Game::at(20), Game::at(20), Game::at(20));
    let mut playback = Playback::new();
    let mut frame = |playback: &mut Playback| {
        let all = parts(&mut world).followed_by(parts(&mut slow), 0.5);
        playback.update(Span::ticks(5), all.followed_by(parts(&mut fast), 3));
        [world.walker.x, slow.walker.x, fast.walker.x]
    };
    playback.hold(true);
    assert_eq!(frame(&mut playback), [15.0, 17.5, 5.0]);
    assert_eq!(frame(&mut playback), [10.0, 15.0, 0.0]);
    assert_eq!(frame(&mut playback), [5.0, 12.5, 0.0]);
    playback.hold(false);
    assert_eq!(frame(&mut playback), [5.0, 12.0, 0.0]);
}

#[test]
fn a_group_with_a_shorter_length_waits_while_the_rest_go_on() {
    let (mut world, mut short) = (Game::at(20), Game::new(every(2).length(Span::ticks(4)), 20));
    assert_eq!(resume_at(at(5), parts(&mut world).followed_by(parts(&mut short), 1)), at(5));
    assert_eq!((short.walker.x, short.history.newest()), (16.0, at(16)));
}

#[test]
fn a_follower_with_an_odd_speed_stays_within_its_range() {
    for (speed, x) in [(f64::NAN, 20.0), (-1.0, 20.0), (f64::INFINITY, 0.0)] {
        let (mut a, mut b) = (Game::at(20), Game::at(20));
        resume_at(at(15), parts(&mut a).followed_by(parts(&mut b), speed));
        assert_eq!((a.walker.x, b.walker.x), (15.0, x));
    }
}

/// A container from outside the library, which only knows whole ticks.
struct Tape {
    frames: Vec<char>,
    shown: usize,
}

impl Playable for Tape {
    fn tick_rate(&self) -> u32 {
        60
    }
    fn oldest(&self) -> Time {
        Time::ZERO
    }
    fn newest(&self) -> Time {
        at(self.frames.len() as u64 - 1)
    }
    fn playhead(&self) -> Time {
        at(self.shown as u64)
    }
    fn seek(&mut self, time: Time) {
        self.shown = time.min(self.newest()).tick() as usize;
    }
    fn resume(&mut self) {
        self.frames.truncate(self.shown + 1);
    }
    fn cancel(&mut self) {
        self.seek(Time::MAX);
    }
}

#[test]
fn a_start_is_still_reported_after_a_panic_in_the_games_code() {
    let (mut events, mut playback) = (Events::new(Config::default()), Playback::new());
    events.record([()]);
    playback.hold(true);
    let update =
        AssertUnwindSafe(|| playback.update(TICK, events.with(|_| panic!("in a listener"))));
    assert!(catch_unwind(update).is_err());
    assert!(playback.update(TICK, events.with(|_| {})).started());
}

#[test]
fn a_container_of_ones_own_plays_alone_and_in_step() {
    let mut tape = Tape { frames: "abcdefgh".chars().collect(), shown: 7 };
    let mut playback = Playback::new();
    playback.set_speed(0.5);
    playback.hold(true);
    let shown: Vec<_> = (0..4).map(|_| playback.update(TICK, &mut tape).time().tick()).collect();
    assert_eq!(shown, [6, 6, 5, 5]);
    tape.cancel();

    let mut game = Game::new(every(3), 7);
    resume_at(at(5), (parts(&mut game), &mut tape));
    assert_eq!(tape.frames, ['a', 'b', 'c', 'd']);
}
