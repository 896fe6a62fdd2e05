//! Under a budget, a spike or a sudden rush leaves no lasting harm, in any container.

use crate::random::Random;
use rewind::{Config, Events, History, Replay, Span, Time, Timeline};
use std::collections::BTreeMap;

const BUDGET: usize = 100_000;

fn budgeted() -> Config {
    Config::default().length(Span::MAX).memory_budget(BUDGET)
}

/// `size` numbers that pack badly.
fn noise(tick: u64, size: usize) -> Vec<u32> {
    let mut random = Random(tick);
    (0..size).map(|_| random.below(1 << 30) as u32).collect()
}

/// Has each container record a state of `size(tick)` numbers, and returns the ticks that each holds
/// at the end. Now and then it reads their oldest and newest samples.
fn windows(ticks: u64, size: impl Fn(u64) -> usize) -> [u64; 4] {
    let state = |tick| noise(tick, size(tick));
    let objects = |tick| state(tick).into_iter().enumerate().collect::<BTreeMap<_, _>>();
    let mut history = History::new(budgeted(), &state(0));
    let mut timeline = Timeline::new(budgeted(), &mut objects(0));
    let mut replay = Replay::new(budgeted(), &state(0));
    let mut events = Events::new(budgeted());
    for tick in 1..=ticks {
        history.record(&state(tick));
        timeline.record(&mut objects(tick));
        replay.record(&0_u8, &state(tick));
        events.record(state(tick));
        if tick % 50 == 25 {
            assert_eq!(history.sample(history.oldest()), Some(state(history.oldest().tick())));
            let oldest = timeline.oldest();
            assert_eq!(timeline.sample(&7, oldest), Some(state(oldest.tick())[7]));
            assert_eq!(replay.keyframe(replay.oldest()).unwrap().1, state(replay.oldest().tick()));
        }
    }
    let bytes = [history.bytes(), timeline.bytes(), replay.bytes(), events.bytes()];
    assert!(bytes.iter().all(|&bytes| bytes <= BUDGET), "{bytes:?}");
    let oldest = [history.oldest(), timeline.oldest(), replay.oldest(), events.oldest()];
    oldest.map(|time| ticks - time.tick())
}

#[test]
fn the_window_recovers_from_a_spike_of_any_size() {
    let usual = windows(300, |_| 100);
    for factor in [8, 50, 250] {
        let after = windows(550, |tick| if tick == 20 { 100 * factor } else { 100 });
        let recovered = |(after, usual): (&u64, u64)| after * 10 >= usual * 9;
        assert!(after.iter().zip(usual).all(recovered), "{after:?} of {usual:?} after {factor}");
    }
}

/// A spike that fits in the budget, so that samples from before it are held beside those after.
#[test]
fn samples_on_both_sides_of_a_spike_are_read_clipped_and_resumed_from() {
    let state = |tick| {
        let numbers = noise(tick, if tick == 5 { 600 } else { 3 });
        (0..).zip(numbers).map(|(key, it)| (key, (it, vec![key.to_string()]))).collect()
    };
    let config = budgeted().memory_budget(1_000_000);
    for resume_at in [3, 5, 16, 17, 30] {
        let mut world: BTreeMap<u32, (u32, Vec<String>)> = state(0);
        let mut copy = world.clone();
        let mut history = History::new(config, &copy);
        let mut timeline = Timeline::new(config, &mut world);
        for _ in 0..2 {
            for tick in history.newest().tick() + 1..=40 {
                world = state(tick);
                copy = state(tick);
                history.record(&copy);
                timeline.record(&mut world);
            }
            let mut clips = (history.clip(Time::at_tick(2)..), timeline.clip(Time::at_tick(2)..));
            let mut films = (BTreeMap::new(), BTreeMap::new());
            for tick in [39, 18, 17, 16, 5, 2, resume_at] {
                let time = Time::at_tick(tick);
                history.seek(time, &mut copy);
                timeline.seek(time, &mut world);
                clips.0.seek(time, &mut films.0);
                clips.1.seek(time, &mut films.1);
                assert_eq!([&copy, &world, &films.0, &films.1], [&state(tick); 4]);
            }
            assert_eq!(history.resume(&mut copy), timeline.resume(&mut world));
        }
    }
}

#[test]
fn a_rush_after_a_long_quiet_gives_up_little_more_than_it_must() {
    let mut state = noise(0, 100);
    let mut history = History::new(budgeted(), &state);
    let mut rushed = History::new(budgeted(), &state);
    (0..3600).for_each(|_| history.record(&state));
    for tick in 1..400 {
        state = noise(tick, 100);
        history.record(&state);
        rushed.record(&state);
        let [held, needed] = [&history, &rushed].map(|it| (it.newest() - it.oldest()).as_ticks());
        assert!(held >= needed * 0.9, "{held} of {needed} at {tick}");
    }
}
