//! The work of a step back does not depend on how long the timeline is.

use crate::world::{Scene, thing};
use rewind::{Config, Span, Time, Timeline};
use std::cell::Cell;
use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};

thread_local! {
    static KEY_CALLS: Cell<u32> = const { Cell::new(0) };
}

/// Counts the timeline's calls of `eq` and `hash`. The world is a `BTreeMap`, which makes neither.
#[derive(Clone, Eq)]
struct Key(u32);

impl PartialEq for Key {
    fn eq(&self, other: &Self) -> bool {
        KEY_CALLS.set(KEY_CALLS.get() + 1);
        self.0 == other.0
    }
}

impl Hash for Key {
    fn hash<H: Hasher>(&self, state: &mut H) {
        KEY_CALLS.set(KEY_CALLS.get() + 1);
        self.0.hash(state);
    }
}

impl Ord for Key {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.cmp(&other.0)
    }
}

impl PartialOrd for Key {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

#[test]
fn reused_keys_cost_the_same_however_often_they_were_used() {
    let key_calls = |ticks: u32| {
        let mut world = BTreeMap::new();
        let mut timeline = Timeline::new(Config::default().length(Span::MAX), &mut world);
        for tick in 0..ticks {
            if let Some(old) = world.insert(Key(tick % 4), tick) {
                timeline.despawn(&Key(tick % 4), old);
            }
            timeline.record(&mut world);
        }
        timeline.rewind(Span::ticks(i64::from(ticks) / 2), &mut world);
        KEY_CALLS.set(0);
        (0..20).for_each(|_| _ = timeline.rewind(Span::ticks(1), &mut world));
        assert_eq!(world.values().max(), Some(&(ticks / 2 - 21)));
        KEY_CALLS.get()
    };
    assert_eq!(key_calls(6000), key_calls(100));
}

#[test]
fn each_life_of_a_reused_key_is_found_as_the_window_moves() {
    let mut world = BTreeMap::new();
    let mut timeline = Timeline::new(Config::default().length(Span::ticks(50)), &mut world);
    // Each life lasts two ticks, after one that no sample sees and before a tick with none.
    let state = |tick: u64| (!tick.is_multiple_of(3)).then_some(tick);
    for round in 0..3 {
        for tick in timeline.newest().tick() + 1..=100 * (round + 1) {
            if tick % 3 == 1 {
                timeline.set_exempt(&0, true);
                timeline.despawn(&0, 0);
            }
            world = state(tick).map(|it| (0_u8, it)).into_iter().collect();
            timeline.record(&mut world);
        }
        for tick in timeline.oldest().tick()..=timeline.newest().tick() {
            assert_eq!(timeline.sample(&0, Time::at_tick(tick)), state(tick));
        }
        timeline.rewind(Span::ticks(20), &mut world);
        timeline.resume(&mut world);
    }
}

/// A step reads only the spawns and despawns that it crosses, and here it crosses none.
#[test]
fn an_object_that_died_exempt_comes_back_where_it_was_not() {
    let mut scene = Scene::new(100, 1, &[1]);
    scene.run(3);
    scene.world.objects.insert(1, crate::world::Thing { green: true, ..thing(3.0, 1) });
    scene.run(3);
    scene.despawn(1);
    scene.run(3);
    let present_at = (0..9).rev().map(|tick| !scene.seek(tick.into()).is_empty());
    assert!(present_at.eq((0..9).rev().map(|tick| tick <= 3)));
}
