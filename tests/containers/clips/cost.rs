use crate::counting::count;
use crate::{at, every};
use rewind::{History, Replay, Span, Timeline};
use std::collections::BTreeMap;

fn state(tick: u64) -> Vec<u64> {
    (0..100).map(|index| (index << 20) + tick * tick % (index + 2)).collect()
}

/// The bytes and allocations of a clip of 30 ticks, from each kind of source of this length.
fn costs(length: u64) -> [(isize, usize); 3] {
    let config = every(1).length(Span::MAX);
    let mut world = BTreeMap::new();
    let mut history = History::new(config, &state(0));
    let mut timeline = Timeline::new(config, &mut world);
    let mut replay = Replay::new(config.interval(Span::ticks(10)), &state(0));
    for tick in 1..=length {
        history.record(&state(tick));
        replay.record(&tick, &state(tick));
        world.insert(tick, tick);
        world.retain(|&born, _| born + 20 > tick);
        timeline.record(&mut world);
    }
    let range = at(100)..at(130);
    let counts = [
        count(|| history.clip(range.clone())).1,
        count(|| timeline.clip(range.clone())).1,
        count(|| replay.clip(range.clone())).1,
    ];
    counts.map(|counts| (counts.bytes, counts.allocations))
}

#[test]
fn a_clips_memory_does_not_follow_its_sources_length() {
    for (short, long) in costs(200).into_iter().zip(costs(2000)) {
        assert!(long.0 < short.0 * 5 / 4 && long.1 < short.1 * 5 / 4, "{short:?}, {long:?}");
    }
}
