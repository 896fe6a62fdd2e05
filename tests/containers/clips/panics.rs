//! A splice in which the game's own `Clone` panics, at each of its clones in turn.

use crate::{at, every};
use rewind::{History, Replay, Rewind, Timeline};
use std::cell::Cell;
use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};

thread_local! {
    static CLONES_LEFT: Cell<usize> = const { Cell::new(usize::MAX) };
}

#[derive(Debug, PartialEq)]
struct Brittle(u64);

impl Clone for Brittle {
    fn clone(&self) -> Self {
        let left = CLONES_LEFT.replace(CLONES_LEFT.get().wrapping_sub(1));
        assert!(left > 0, "it broke");
        Self(self.0)
    }
}

#[derive(Rewind, Debug, PartialEq)]
struct Fragile(#[rewind(clone)] Brittle);

fn fragile(value: u64) -> Fragile {
    Fragile(Brittle(value))
}

/// Gives `check` what each splice left that panicked.
fn break_each_clone<S>(make: impl Fn() -> S, splice: impl Fn(&mut S), check: impl Fn(S)) {
    for clones in 0.. {
        let mut state = make();
        CLONES_LEFT.set(clones);
        let outcome = catch_unwind(AssertUnwindSafe(|| splice(&mut state)));
        CLONES_LEFT.set(usize::MAX);
        match outcome {
            Ok(()) => return assert!(clones > 3),
            Err(panic) => assert_eq!(panic.downcast_ref(), Some(&"it broke")),
        }
        check(state);
    }
}

#[test]
fn a_history_reads_right() {
    let counted = || {
        let mut history = History::new(every(1), &fragile(0));
        (1..=9).for_each(|tick| history.record(&fragile(tick)));
        history
    };
    for join in [0, 4] {
        break_each_clone(
            || (counted(), Some(counted().clip(at(join)..))),
            |(history, clip)| history.splice(clip.take().unwrap()).unwrap(),
            |(mut history, _)| {
                let mut value = fragile(9);
                history.resume(&mut value);
                assert_eq!(value, fragile(history.newest().tick()));
                assert!(history.iter(..).all(|(time, state)| state.0.0 == time.tick()));
                assert!(history.newest().tick() + 1 >= join);
            },
        );
    }
}

#[test]
fn a_replay_reads_right() {
    let step = |state: &mut Fragile, input: &Fragile| state.0.0 += input.0.0;
    let counted = || {
        let mut replay = Replay::new(every(2), &fragile(0));
        (1..=10).for_each(|tick| replay.record(&fragile(1), &fragile(tick)));
        replay
    };
    for (join, shown) in [(0, 10), (4, 10), (4, 7), (4, 1)] {
        break_each_clone(
            || {
                let (mut replay, mut value) = (counted(), fragile(10));
                replay.seek(at(shown), &mut value, step);
                (replay, value, Some(counted().clip(at(join)..)))
            },
            |(replay, _, clip)| replay.splice(clip.take().unwrap()).unwrap(),
            |(mut replay, mut value, _)| {
                let newest = replay.newest().tick();
                assert!(newest + 1 >= join);
                for tick in (0..=newest).rev().chain([newest]) {
                    replay.seek(at(tick), &mut value, step);
                    assert_eq!(value, fragile(tick));
                }
            },
        );
    }
}

#[test]
fn a_timeline_reads_right_and_its_exempt_objects_stay_so() {
    const EXEMPT: u64 = 100;
    // One object is born and one dies on each tick.
    let world_at = |tick| (tick..tick + 3).map(|key| (key, fragile(tick))).collect();
    let counted = || {
        let mut world: BTreeMap<u64, Fragile> = world_at(0);
        let mut timeline = Timeline::new(every(1), &mut world);
        for tick in 1..=9 {
            world = world_at(tick);
            timeline.record(&mut world);
        }
        (timeline, world)
    };
    for (join, shown) in [(0, 9), (4, 9), (4, 7), (4, 1)] {
        break_each_clone(
            || {
                let (mut timeline, mut world) = counted();
                world.insert(EXEMPT, fragile(0));
                timeline.set_exempt(&EXEMPT, true);
                timeline.seek(at(shown), &mut world);
                (timeline, world, Some(counted().0.clip(at(join)..)))
            },
            |(timeline, world, clip)| timeline.splice(clip.take().unwrap(), world).unwrap(),
            |(mut timeline, mut world, _)| {
                let expect = |tick, world: &BTreeMap<_, _>| {
                    let mut expected: BTreeMap<_, _> = world_at(tick);
                    expected.insert(EXEMPT, fragile(0));
                    assert_eq!(*world, expected, "joined at {join}, from {shown}");
                };
                timeline.cancel(&mut world);
                let newest = timeline.newest().tick();
                assert!(newest + 1 >= join);
                expect(newest, &world);

                world = world_at(newest + 1);
                world.insert(EXEMPT, fragile(0));
                timeline.record(&mut world);
                for tick in (0..=newest + 1).rev() {
                    timeline.seek(at(tick), &mut world);
                    expect(tick, &world);
                }
            },
        );
    }
}
