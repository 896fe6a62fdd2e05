//! Loads any bytes as a file, with their checksums repaired, and plays whatever loads.

#![no_main]

#[path = "../tests/file/everything.rs"]
#[allow(dead_code)]
mod everything;
#[path = "../tests/file/forge.rs"]
#[allow(dead_code)]
mod forge;

use everything::{Everything, Holders, Id};
use rewind::file::{Limits, Reader, Track};
use rewind::{Events, History, Rebuild, Replay, Rewind, Span, Timeline};
use std::collections::BTreeMap;

#[derive(Rewind)]
struct Ball {
    #[rewind(lerp, quantize = 0.5)]
    x: f32,
}

fn play<T: Rewind + Rebuild>(track: Track<'_>) {
    let Ok(mut history) = track.load::<History<T>>() else { return };
    let mut game = T::rebuild(&history.sample(history.oldest()).unwrap());
    history.rewind(Span::ticks(3) * 0.5, &mut game);
    history.resume(&mut game);
    history.record(&game);
}

fn load(track: Track<'_>) {
    play::<Everything>(track);
    play::<Holders>(track);
    play::<(u32, f32, f64, u64)>(track);
    if let Ok(mut timeline) = track.load::<Timeline<(Id, String), Ball, Ball>>() {
        let mut world = BTreeMap::new();
        timeline.rewind(Span::ticks(3) * 0.5, &mut world);
        timeline.resume(&mut world);
        timeline.record(&mut world);
    }
    if let Ok(mut replay) = track.load_range::<Replay<Ball, i8>>(track.oldest() + Span::ticks(12)..)
    {
        replay.rewind(Span::ticks(2), &mut Ball { x: 0.0 }, |_: &mut Ball, _| {});
    }
    if let Ok(mut events) = track.load::<Events<(String, Ball)>>() {
        events.seek(events.oldest(), |_| {});
        events.record([]);
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut bytes = bytes.to_vec();
    forge::repair(&mut bytes);
    let Ok(reader) = Reader::from_bytes(bytes, Limits::default().memory(8 << 20).work(16 << 20))
    else {
        return;
    };
    for track in reader.tracks().take(2) {
        track.branches().take(2).chain([track]).for_each(load);
    }
});
