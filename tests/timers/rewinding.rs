use crate::run;
use rewind::{Config, History, Rewind, Span, Time, Timers, checksum};

#[derive(Clone)]
enum Action {
    BecomeBar,
    Remove,
}

#[derive(Rewind)]
struct Level {
    present: Vec<char>,
    timers: Timers<char, Action>,
}

impl Level {
    fn become_bar(&mut self, name: char) {
        self.timers.after(name, Span::ticks(3), Action::Remove).unwrap();
    }

    /// Plays to tick 8, and lists who was removed at which tick.
    fn play(&mut self, history: &mut History<Self>) -> Vec<(char, u64)> {
        let mut removed = Vec::new();
        while self.timers.now() < Time::at_tick(8) {
            for (name, action) in self.timers.advance().unwrap() {
                match action {
                    Action::BecomeBar => self.become_bar(name),
                    Action::Remove => {
                        self.present.retain(|&other| other != name);
                        removed.push((name, self.timers.now().tick()));
                    }
                }
            }
            history.record(self);
        }
        removed
    }
}

#[test]
fn chained_timers_play_out_the_same_after_a_rewind() {
    let mut level = Level { present: vec!['A', 'B', 'C'], timers: Timers::default() };
    level.timers.after('A', Span::ticks(2), Action::BecomeBar).unwrap();
    level.timers.after('C', Span::ticks(4), Action::BecomeBar).unwrap();
    level.become_bar('B');
    let mut history = History::new(Config::default(), &level);
    assert_eq!(level.play(&mut history), [('B', 3), ('A', 5), ('C', 7)]);
    assert_eq!(level.present, []);

    history.seek(Time::at_tick(1), &mut level);
    history.resume(&mut level);
    assert_eq!(level.present, ['A', 'B', 'C']);
    assert_eq!(level.play(&mut history), [('B', 3), ('A', 5), ('C', 7)]);
}

#[test]
fn a_timer_that_fired_is_pending_again() {
    let mut timers = Timers::default();
    timers.after("bomb", Span::ticks(10), ()).unwrap();
    let mut history = History::new(Config::default(), &timers);
    for _ in 0..12 {
        timers.advance().unwrap();
        history.record(&timers);
    }
    history.seek(Time::at_tick(8), &mut timers);
    history.resume(&mut timers);
    assert_eq!(timers.remaining(&"bomb"), Some(Span::ticks(2)));
    assert_eq!(run(&mut timers, 10), [(10, "bomb")]);
}

#[test]
fn a_removed_clock_comes_back() {
    let mut clocks = vec![Timers::new(30)];
    clocks[0].every(1, Span::ticks(4), ()).unwrap();
    let before = clocks.clone();
    let mut history = History::new(Config::default(), &clocks);
    clocks.clear();
    history.record(&clocks);
    history.rewind(Span::ticks(1), &mut clocks);
    assert_eq!(clocks, before);
}

#[test]
fn the_checksum_sees_when_timers_are_due_and_not_how_they_were_set() {
    let sum = |delays: &[(u8, i64)]| {
        let mut timers = Timers::default();
        delays.iter().for_each(|&(key, delay)| timers.after(key, Span::ticks(delay), ()).unwrap());
        checksum(&timers).expect_err("keys and data are opaque").value()
    };
    assert_eq!(sum(&[(1, 5), (2, 6)]), sum(&[(2, 6), (1, 5)]));
    assert_ne!(sum(&[(1, 5), (2, 6)]), sum(&[(1, 5), (2, 7)]));
}

#[test]
fn a_history_of_timers_can_cross_threads() {
    let mut timers = Timers::default();
    timers.after(1, Span::ticks(4), String::from("ring")).unwrap();
    let history = History::new(Config::default(), &timers);
    let seen = std::thread::scope(|scope| scope.spawn(|| history.sample(Time::ZERO)).join());
    assert_eq!(seen.unwrap(), Some(timers));
}
