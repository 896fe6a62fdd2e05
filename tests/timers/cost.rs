//! What timers cost, counted in key operations and bytes.

use crate::counting::count;
use rewind::{Config, History, Replay, Rewind, Span, Timeline, Timers};
use std::cell::Cell;
use std::cmp::Ordering;
use std::collections::BTreeMap;

thread_local!(static TOUCHES: Cell<u32> = const { Cell::new(0) });

/// A key that counts how often it is cloned or compared.
#[derive(PartialEq, Eq)]
struct Key(u32);

impl Clone for Key {
    fn clone(&self) -> Self {
        TOUCHES.set(TOUCHES.get() + 1);
        Self(self.0)
    }
}

impl Ord for Key {
    fn cmp(&self, other: &Self) -> Ordering {
        TOUCHES.set(TOUCHES.get() + 1);
        self.0.cmp(&other.0)
    }
}

impl PartialOrd for Key {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// Keys come in rising order, which is the worst for a tree that does not balance.
fn pending(keys: u32) -> Timers<Key> {
    let mut timers = Timers::default();
    for key in 0..keys {
        timers.after(Key(key), Span::ticks(1_000_000), ()).unwrap();
    }
    timers
}

/// The key operations and recorded bytes of 500 ticks, in each of which `busy` timers are set.
fn cost(mut timers: Timers<Key>, busy: u32) -> (u32, usize) {
    let keys = timers.len() as u32;
    let mut history = History::new(Config::default(), &timers);
    timers.advance().unwrap();
    history.record(&timers);
    let before = history.bytes();
    TOUCHES.set(0);
    for tick in 0..500 {
        timers.advance().unwrap();
        for nth in 0..busy {
            timers.after(Key((tick * 7919 + nth) % keys), Span::ticks(900), ()).unwrap();
        }
        history.record(&timers);
    }
    (TOUCHES.get(), history.bytes() - before)
}

#[test]
fn cost_follows_what_changes_and_not_what_is_pending() {
    let many = pending(100_000);
    let idle = cost(many.clone(), 0);
    assert_eq!(idle, cost(pending(1), 0));
    assert_eq!(idle.0, 0);

    // A path has about 17 nodes of 64 bytes.
    let (touches, bytes) = cost(many, 1);
    assert!(touches / 500 < 200, "{touches}");
    assert!((800..1500).contains(&(bytes / 500)), "{bytes}");
}

#[test]
fn bytes_agree_with_the_allocator() {
    for (interval, busy) in [(1, 0), (1, 1), (1, 20), (7, 3)] {
        let config = Config::default().length(Span::ticks(100)).interval(Span::ticks(interval));
        let (history, heap) = count(|| {
            let mut timers = pending(2000);
            let mut history = History::new(config, &timers);
            for tick in 0..280 {
                timers.advance().unwrap();
                for nth in tick * busy..(tick + 1) * busy {
                    timers.after(Key(nth * 7919 % 3000), Span::ticks(50), ()).unwrap();
                }
                history.record(&timers);
            }
            history
        });
        let ratio = history.bytes() as f64 / heap.bytes as f64;
        assert!((0.99..1.05).contains(&ratio), "{ratio} with {busy} a tick, every {interval}");
    }
}

#[test]
fn a_snapshot_reports_the_tree_that_it_keeps_alive() {
    #[derive(Rewind)]
    struct Level(Option<Timers<Key>>);

    let (timers, heap) = count(|| pending(1000));
    let alone = Timers::heap_bytes(&timers.capture());
    assert!((0.99..1.01).contains(&(alone as f64 / heap.bytes as f64)), "{alone}");
    assert_eq!(Level::heap_bytes(&Level(Some(timers)).capture()), alone);
}

#[test]
fn bytes_agree_with_the_allocator_in_a_timeline_and_a_replay() {
    for (objects, keys, busy) in [(1, 1000, false), (1, 1000, true), (20, 10, true)] {
        let config = Config::default().length(Span::ticks(40));
        let start = || (0..objects).map(|id| (id, pending(keys))).collect::<BTreeMap<_, _>>();
        let step = |world: &mut BTreeMap<u32, Timers<Key>>, tick: u32| {
            // One leaves while the window still holds its tree.
            world.retain(|&id, _| id != 1 || tick < 80);
            for timers in world.values_mut().filter(|_| busy) {
                timers.after(Key(tick * 7919 % keys), Span::ticks(5000), ()).unwrap();
            }
        };
        let (timeline, timeline_heap) = count(|| {
            let mut world = start();
            let mut timeline = Timeline::new(config, &mut world);
            for tick in 0..100 {
                step(&mut world, tick);
                timeline.record(&mut world);
            }
            timeline.rewind(Span::ticks(3), &mut world);
            timeline.resume(&mut world);
            timeline
        });
        let (replay, replay_heap) = count(|| {
            let mut world = start();
            let mut replay = Replay::new(config.interval(Span::ticks(10)), &world);
            for tick in 0..105 {
                step(&mut world, tick);
                replay.record(&0_u8, &world);
            }
            replay
        });
        for (bytes, heap) in [(timeline.bytes(), timeline_heap), (replay.bytes(), replay_heap)] {
            let ratio = bytes as f64 / heap.bytes as f64;
            assert!((0.98..1.02).contains(&ratio), "{ratio} with {objects} of {keys}");
        }
    }
}

#[test]
fn bytes_count_the_tree_after_its_first_sample_is_gone() {
    let mut timers = pending(10_000);
    let mut history = History::new(Config::default().length(Span::ticks(5)), &timers);
    for tick in 0..1000 {
        timers.cancel(&Key(tick));
        history.record(&timers);
    }
    assert!(history.bytes() > 9000 * 64, "{}", history.bytes());

    // The samples before still hold a tree that the game has let go of.
    history.record(&Timers::<Key>::default());
    history.record(&Timers::<Key>::default());
    assert!(history.bytes() > 9000 * 64, "{}", history.bytes());
    for _ in 0..1000 {
        history.record(&Timers::<Key>::default());
    }
    assert!(history.bytes() < 9000, "{}", history.bytes());
}
