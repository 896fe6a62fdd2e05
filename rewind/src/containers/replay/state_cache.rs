use super::recording::{Recording, Revision};
use crate::memory::vec_bytes;
use crate::state::{Rebuild, Rewind, Twins};
use crate::time::{Span, Time};
use alloc::vec::Vec;
use core::ops::Range;

/// A segment of up to this many ticks is simulated by the move that enters it, and a longer one
/// ahead of need.
const STEPS_IN_ONE_MOVE: u64 = 60;
/// How many ticks are simulated ahead for each that the playhead comes nearer.
const STEPS_AHEAD_A_TICK: u64 = 2;
/// A longer move is a jump, which says nothing about where the next one goes.
const LONGEST_STEADY_MOVE: Span = Span::ticks(16);

/// States worked out on the way to a tick, kept so that the ticks near it come cheaply.
///
/// Of a segment of *n* ticks it keeps every √*n*-th state, and all of the last √*n*. Going backward
/// through the segment then simulates each tick at most twice. The first of those two passes is
/// spread over the moves that approach the segment.
pub(super) struct StateCache<S> {
    /// Sorted by tick.
    states: Vec<(u64, S)>,
    revision: Option<Revision>,
    keeps_waypoints: bool,
    /// The cells of the value that is simulated, if that is a copy of the game.
    twins: Option<Twins<S>>,
}

impl<S> StateCache<S> {
    pub fn new() -> Self {
        Self { states: Vec::new(), revision: None, keeps_waypoints: true, twins: None }
    }

    pub(super) fn for_a_copy() -> Self {
        Self { twins: Some(Twins::new()), ..Self::new() }
    }

    /// A cache for a single read, which captures nothing that only a later one would use.
    pub(super) fn single_use() -> Self {
        Self { keeps_waypoints: false, ..Self::for_a_copy() }
    }

    /// A keyframe, with the cells of the value that is simulated. So has each state that follows.
    pub(super) fn own<T, I>(&mut self, recording: &Recording<T, I>, keyframe: S) -> S
    where
        T: Rewind<Snapshot = S>,
        I: Rewind + Rebuild,
    {
        let Some(twins) = self.twins.as_mut().filter(|_| recording.has_shared_cell()) else {
            return keyframe;
        };
        let owned = twins.own::<T>(&keyframe);
        twins.settle();
        owned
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
        self.simulate(recording, Waypoints::towards(recording, tick), value, step);
    }

    /// Does a move's share of the work on the segments that it is heading back towards.
    pub(super) fn look_ahead<T, I, V>(
        &mut self,
        recording: &Recording<T, I>,
        from: Time,
        to: Time,
        value: &mut V,
        step: &mut impl FnMut(&mut V, &I),
    ) where
        T: Rewind<Snapshot = S>,
        I: Rewind + Rebuild,
        V: Rewind<Snapshot = S> + ?Sized,
    {
        if to < from && from - to <= LONGEST_STEADY_MOVE {
            for waypoints in Waypoints::ahead_of(recording, to.tick()) {
                self.simulate(recording, waypoints, value, step);
            }
        }
    }

    /// Steps to the target from the nearest state before it, and keeps the waypoints on the way.
    fn simulate<T, I, V>(
        &mut self,
        recording: &Recording<T, I>,
        waypoints: Waypoints,
        value: &mut V,
        step: &mut impl FnMut(&mut V, &I),
    ) where
        T: Rewind<Snapshot = S>,
        I: Rewind + Rebuild,
        V: Rewind<Snapshot = S> + ?Sized,
    {
        let tick = waypoints.target;
        if self.revision != Some(recording.revision()) {
            self.states.clear();
            self.revision = Some(recording.revision());
        }
        let Err(mut next) = self.find(tick) else { return };
        if self.states[..next].last().is_none_or(|state| state.0 < waypoints.keyframe) {
            let keyframe = self.own(recording, recording.keyframe(recording.segment_of(tick)));
            self.states.insert(next, (waypoints.keyframe, keyframe));
            next += 1;
        }
        let (start, state) = &self.states[next - 1];
        if *start < tick {
            recording.start_from(state, value);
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
        let tick = recording.last_played(tick);
        let here = Waypoints::towards(recording, tick);
        let ahead: Vec<_> = Waypoints::ahead_of(recording, tick).collect();
        let is_waypoint = |at| here.contain(at) || ahead.iter().any(|ahead| ahead.contain(at));
        self.states.retain(|&(at, _)| at == tick + 1 || is_waypoint(at));
    }

    pub(super) fn bytes(&self, heap_bytes: fn(&S) -> usize) -> usize {
        vec_bytes(&self.states)
            + self.twins.as_ref().map_or(0, Twins::bytes)
            + self.states.iter().map(|state| heap_bytes(&state.1)).sum::<usize>()
    }
}

/// The ticks whose states are worth keeping on the way to a target.
struct Waypoints {
    keyframe: u64,
    target: u64,
    stride: u64,
    /// How many ticks in a row are kept, ending with the target.
    tail: u64,
}

impl Waypoints {
    fn towards<T: Rewind, I: Rewind + Rebuild>(recording: &Recording<T, I>, target: u64) -> Self {
        let ticks = recording.segment(recording.segment_of(target));
        let stride = stride(&ticks);
        Self { keyframe: ticks.start, target, stride, tail: stride }
    }

    /// How far each long segment before `tick` should have been simulated by now, if it is to be
    /// finished just as the playhead gets there.
    fn ahead_of<T: Rewind, I: Rewind + Rebuild>(
        recording: &Recording<T, I>,
        tick: u64,
    ) -> impl Iterator<Item = Self> {
        let can_wait =
            move |ticks: &Range<u64>| (tick - ticks.end).saturating_mul(STEPS_AHEAD_A_TICK);
        let earlier = (0..recording.segment_of(tick)).rev().map(|index| recording.segment(index));
        let near = earlier.take_while(move |ticks| can_wait(ticks) < recording.longest_segment());
        near.filter(|ticks| ticks.end - ticks.start > STEPS_IN_ONE_MOVE).filter_map(move |ticks| {
            let stride = stride(&ticks);
            // Whole strides, so that no state is captured only to go on from.
            let due =
                (ticks.end - 1 - ticks.start).checked_sub(can_wait(&ticks))? / stride * stride;
            Some(Self { keyframe: ticks.start, target: ticks.start + due, stride, tail: 1 })
        })
    }

    fn contain(&self, tick: u64) -> bool {
        (self.keyframe..=self.target).contains(&tick)
            && ((tick - self.keyframe).is_multiple_of(self.stride)
                || self.target - tick < self.tail)
    }
}

fn stride(segment: &Range<u64>) -> u64 {
    (segment.end - segment.start).isqrt() + 1
}
