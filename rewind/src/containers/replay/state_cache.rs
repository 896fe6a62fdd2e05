use super::recording::{Recording, Revision};
use crate::state::{Rebuild, Rewind};
use crate::storage::vec_bytes;
use alloc::vec::Vec;

/// States worked out on the way to a tick, kept so that the ticks near it come cheaply.
///
/// Of a segment of *n* ticks it keeps every √*n*-th state, and all of the last √*n*. Going backward
/// through the segment then simulates each tick at most twice.
pub(super) struct StateCache<S> {
    /// Sorted by tick.
    states: Vec<(u64, S)>,
    revision: Option<Revision>,
    keeps_waypoints: bool,
}

impl<S> StateCache<S> {
    pub fn new() -> Self {
        Self { states: Vec::new(), revision: None, keeps_waypoints: true }
    }

    /// A cache for a single read, which captures nothing that only a later one would use.
    pub(super) fn single_use() -> Self {
        Self { keeps_waypoints: false, ..Self::new() }
    }

    /// The state at a tick that was reached last.
    pub(super) fn state(&self, tick: u64) -> &S {
        &self.states[self.find(tick).expect("the tick was reached")].1
    }

    fn find(&self, tick: u64) -> Result<usize, usize> {
        self.states.binary_search_by_key(&tick, |state| state.0)
    }

    /// Works out the state at `tick`, with `value` as the workspace. A panic in `step` leaves every
    /// state that was kept before.
    pub(super) fn reach<T, I, V>(
        &mut self,
        recording: &Recording<T, I>,
        tick: u64,
        value: &mut V,
        step: &mut impl FnMut(&mut V, &I),
    ) where
        T: Rewind<Snapshot = S>,
        I: Rewind + Rebuild,
        V: Rewind<Snapshot = S> + ?Sized,
    {
        if self.revision != Some(recording.revision()) {
            self.states.clear();
            self.revision = Some(recording.revision());
        }
        let Err(mut next) = self.find(tick) else { return };
        let waypoints = Waypoints::towards(recording, tick);
        if self.states[..next].last().is_none_or(|state| state.0 < waypoints.keyframe) {
            self.states
                .insert(next, (waypoints.keyframe, recording.keyframe(recording.segment_of(tick))));
            next += 1;
        }
        let (start, state) = &self.states[next - 1];
        if *start < tick {
            value.restore(state);
        }
        for (from, input) in recording.inputs(*start..tick) {
            step(value, &input);
            if from + 1 == tick || self.keeps_waypoints && waypoints.contain(from + 1) {
                self.states.insert(next, (from + 1, value.capture()));
                next += 1;
            }
        }
    }

    /// Drops the states that are of no use near `tick`.
    pub(super) fn trim<T: Rewind, I: Rewind + Rebuild>(
        &mut self,
        recording: &Recording<T, I>,
        tick: u64,
    ) {
        let waypoints = Waypoints::towards(recording, tick);
        self.states.retain(|state| state.0 == tick + 1 || waypoints.contain(state.0));
    }

    pub(super) fn bytes(&self, heap_bytes: fn(&S) -> usize) -> usize {
        vec_bytes(&self.states)
            + self.states.iter().map(|state| heap_bytes(&state.1)).sum::<usize>()
    }
}

/// The ticks whose states are worth keeping on the way to a target.
struct Waypoints {
    keyframe: u64,
    target: u64,
    stride: u64,
}

impl Waypoints {
    fn towards<T: Rewind, I: Rewind + Rebuild>(recording: &Recording<T, I>, target: u64) -> Self {
        let ticks = recording.segment(recording.segment_of(target));
        Self { keyframe: ticks.start, target, stride: (ticks.end - ticks.start).isqrt() + 1 }
    }

    fn contain(&self, tick: u64) -> bool {
        (self.keyframe..=self.target).contains(&tick)
            && ((tick - self.keyframe).is_multiple_of(self.stride)
                || self.target - tick < self.stride)
    }
}
