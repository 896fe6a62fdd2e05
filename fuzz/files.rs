//! Loads any bytes as a file, with their checksums repaired, and plays whatever loads. Then it
//! reads them with no types.

#![no_main]

#[path = "../tests/common/counting.rs"]
#[allow(dead_code)]
mod counting;
#[path = "../tests/file/everything.rs"]
#[allow(dead_code)]
mod everything;
#[path = "../tests/file/forge.rs"]
#[allow(dead_code)]
mod forge;
#[path = "../tests/file/graph.rs"]
#[allow(dead_code)]
mod graph;

use everything::{Everything, Holders, Id};
use rewind::file::untyped::{Samples, Series, Value};
use rewind::file::{Container, Limits, Reader, Track};
use rewind::{Events, History, Rebuild, Replay, Rewind, Span, Timeline};
use std::collections::{BTreeMap, VecDeque};
use std::hint::black_box;

#[derive(Rewind)]
struct Ball {
    #[rewind(lerp, quantize = 0.5)]
    x: f32,
}

const MEMORY: usize = 8 << 20;

fn within_memory<R>(work: impl FnOnce() -> R) -> R {
    /// The tables of the number codec.
    const UNCOUNTED: usize = 2 << 20;
    let (result, peak) = counting::peak(work);
    assert!(peak <= MEMORY + UNCOUNTED, "it took {peak} bytes");
    result
}

fn load<C: Container>(track: Track<'_>) -> Option<C> {
    within_memory(|| track.load().ok())
}

fn play<T: Rewind + Rebuild>(track: Track<'_>) {
    let Some(mut history) = load::<History<T>>(track) else { return };
    let mut game = T::rebuild(&history.sample(history.oldest()).unwrap());
    history.rewind(Span::ticks(3) * 0.5, &mut game);
    history.resume(&mut game);
    history.record(&game);
}

fn read(track: Track<'_>) {
    play::<Everything>(track);
    play::<Holders>(track);
    play::<graph::Graph>(track);
    play::<graph::Trimmed>(track);
    play::<i32>(track);
    play::<(u32, f32, f64, u64)>(track);
    if let Some(mut timeline) = load::<Timeline<(Id, String), Ball, Ball>>(track) {
        let mut world = BTreeMap::new();
        timeline.rewind(Span::ticks(3) * 0.5, &mut world);
        timeline.resume(&mut world);
        timeline.record(&mut world);
    }
    if let Ok(mut replay) = track.load_range::<Replay<Ball, i8>>(track.oldest() + Span::ticks(12)..)
    {
        let mut ball = Ball { x: 0.0 };
        for _ in 0..3 {
            replay.rewind(Span::ticks(21) * 0.5, &mut ball, |_: &mut Ball, _| {});
        }
        black_box(replay.splice(replay.clip(replay.playhead()..)).is_ok());
        replay.rewind(Span::ticks(20), &mut ball, |_: &mut Ball, _| {});
        replay.resume(&mut ball);
        replay.record(&0, &ball);
    }
    if let Some(mut events) = load::<Events<(String, Ball)>>(track) {
        events.seek(events.oldest(), |_| {});
        events.record([]);
    }
    track.inputs().iter().chain([&track.samples()]).for_each(read_untyped);
}

fn read_untyped(series: &Series) {
    let mut shapes = vec![series.shape()];
    for _ in 0..200 {
        let Some(shape) = shapes.pop() else { break };
        black_box(shape.kind());
        shapes.extend(shape.parts().map(|(_, part)| part));
    }
    for chunk in series.chunks().iter().take(8) {
        let whole = within_memory(|| chunk.unpack());
        let part = within_memory(|| chunk.unpack_only(|path| path.len() % 2 == 0));
        assert!(part.is_ok() || whole.is_err(), "only a part of it fails");
        for samples in whole.iter().chain(&part) {
            assert_eq!(samples.position(chunk.oldest()), Some(0));
            black_box(samples.bytes_by_path().count());
            black_box(samples.leaves().take(5000).last());
            walk(samples);
        }
    }
}

/// A value may be huge or contain itself, so it stops early.
fn walk(samples: &Samples) {
    for sample in samples.iter().take(2).chain(samples.iter().next_back()) {
        black_box((sample.time(), sample.is_cut(), sample.is_repeat()));
        let mut values = VecDeque::from([sample.value()]);
        for _ in 0..500 {
            match values.pop_front() {
                Some(Value::Struct(fields)) => {
                    black_box((fields.key(), fields.get("key")));
                    values.extend(fields.iter().take(100).map(|(_, value)| value));
                }
                Some(Value::Variant(variant)) => values.push_back(variant.contents()),
                Some(Value::List(list)) => values.extend(list.iter().rev().take(4)),
                Some(Value::Shared(pointer)) => values.extend(pointer.target()),
                Some(_) => {}
                None => break,
            }
        }
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut bytes = bytes.to_vec();
    forge::repair(&mut bytes);
    let Ok(reader) =
        Reader::from_bytes_with(bytes, Limits::default().memory(MEMORY).work(16 << 20))
    else {
        return;
    };
    for track in reader.tracks().take(2) {
        track.branches().take(2).chain([track]).for_each(read);
    }
});
