//! Files that version 1 of the format wrote must load for ever. Those in `version-1/` never change.
//!
//! To add one, name it in a test: a missing file is written, and the test fails once.

use crate::containers::{self, Ball, assert_same_balls, assert_same_events, assert_same_replay};
use crate::everything::{Everything, Holders};
use crate::graph::{Graph, Trimmed, weights};
use crate::*;
use rewind::file::Writer;
use rewind::{Rebuild, Replay};
use std::rc::Rc;

fn sample(name: &str, write: impl FnOnce(&Path) -> Result<(), FileError>) -> Reader {
    let reader = open(name, write);
    assert!(!reader.is_damaged());
    reader
}

fn open(name: &str, write: impl FnOnce(&Path) -> Result<(), FileError>) -> Reader {
    let path =
        Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/file/version-1/{name}.rewind"));
    if !path.exists() {
        write(&path).unwrap();
        panic!("{} was missing, and has been written", path.display());
    }
    Reader::open(path).unwrap()
}

#[test]
fn every_kind_of_field() {
    let file = sample("history", |path| history_of((0..40).map(Everything::at)).save(path));
    let mut loaded: History<Everything> = file.load("main").unwrap();
    let mut game = Everything::at(99);
    for at in (0..40).rev() {
        loaded.seek(tick(at), &mut game);
        assert_eq!(game, Everything::at(at as u32));
    }
}

#[test]
fn slot_maps_and_trait_objects() {
    let history = history_of((0..20).map(Holders::at));
    let pinned = sample("holders", |path| history.save(path)).load("main").unwrap();
    for loaded in [pinned, History::<Holders>::from_bytes(&history.to_bytes().unwrap()).unwrap()] {
        let described: Vec<_> =
            states(&loaded).iter().map(|state| Holders::rebuild(state).describe()).collect();
        assert_eq!(described, (0..20).map(|at| Holders::at(at).describe()).collect::<Vec<_>>());
    }
}

#[test]
fn a_timeline_a_replay_and_events() {
    let (timeline, _) = containers::balls();
    assert_same_balls(
        &sample("timeline", |path| timeline.save(path)).load("main").unwrap(),
        &timeline,
    );
    let (replay, _) = containers::replay(47);
    assert_same_replay(
        &sample("replay", |path| replay.save(path)).load("main").unwrap(),
        &replay.clip(..),
    );
    let events = containers::sounds();
    assert_same_events(&sample("events", |path| events.save(path)).load("main").unwrap(), &events);
}

/// It has every kind of record, and columns long enough for pco.
#[test]
fn a_black_box() {
    let state =
        |at: u32| (at.pow(2), at as f32 * 0.37, f64::from(at).sqrt(), u64::from(at % 7) << 40);
    let file = sample("black-box", |path| {
        let mut log = Writer::replace(path)?;
        log.set_metadata("build", "1.4.2")?;
        let mut history = history_of((0..300).map(state));
        history.rewind(Span::ticks(10), &mut state(1000));
        log.append("game", &history)?;
        history.resume(&mut state(0));
        history.set_memory_budget(Some(1 << 20));
        history.record(&state(2000));
        log.append("game", &history)?;
        log.finish()
    });
    assert_eq!(file.metadata("build"), Some("1.4.2"));
    let track = file.track("game").unwrap();
    assert_eq!(track.config(), keep_all().memory_budget(1 << 20));
    let branch = track.branches().next().unwrap();
    assert_eq!(branch.branched_at(), Some(tick(289)));
    for (track, count, last) in [(track, 290, 2000), (branch, 299, 1000)] {
        let loaded: History<(u32, f32, f64, u64)> = track.load().unwrap();
        assert_eq!(states(&loaded), (0..count).chain([last]).map(state).collect::<Vec<_>>());
    }
}

#[test]
fn rings_and_weak_pointers() {
    let file = sample("graph", |path| {
        let mut graph = Graph::new();
        let mut history = History::new(keep_all(), &graph);
        let mut log = Writer::replace(path)?;
        for at in 1..=12 {
            graph.step(at);
            history.record(&graph);
            if at % 6 == 0 {
                log.append("main", &history).and_then(|()| log.flush())?;
            }
        }
        log.finish()
    });
    let whole = states(&file.load::<History<Graph>>("main").unwrap());
    let trimmed = states(&file.load::<History<Trimmed>>("main").unwrap());
    let mut expected = Graph::new();
    for at in 1..=12 {
        expected.step(at as u32);
        let graph = Graph::rebuild(&whole[at]);
        assert_eq!(weights(&graph.nodes), weights(&expected.nodes));
        assert_eq!(weights(&Trimmed::rebuild(&trimmed[at]).nodes), weights(&expected.nodes));
        assert_eq!(
            graph.selected.as_ref().map(Rc::as_ptr),
            graph.nodes.get(at % 5).map(Rc::as_ptr)
        );
        assert!(Rc::ptr_eq(&graph.nodes[0].borrow().label, &graph.nodes[3].borrow().label));
        assert!(graph.gone.upgrade().is_none() && graph.nodes[3].borrow().is_pinned);
        assert_eq!(*graph.total.lock().unwrap(), *expected.total.lock().unwrap());
    }
}

/// Times between ticks, a gap, a present that stands, and a correction that makes no branch.
#[test]
fn several_untidy_tracks() {
    let add = |sum: &mut i32, input: &i32| *sum += input;
    let file = sample("untidy", |path| {
        let mut log = Writer::replace(path)?;
        let mut history = History::new(Config::default().length(Span::ticks(2)), &0);
        for step in 1..=12 {
            history.record_after(Span::ticks(1) * 1.25, &step);
            if !(4..12).contains(&step) {
                log.append("uneven", &history)?;
            }
        }
        history.rewind(Span::ticks(1), &mut 99);
        log.append("uneven", &history)?;

        let mut replay = Replay::new(keep_all().interval(Span::ticks(4)), &0);
        (1..=10).for_each(|sum| replay.record(&1, &sum));
        log.append("match", &replay).and_then(|()| log.flush())?;
        replay.correct(tick(8), |_, input| *input = 2, &mut 10, add).unwrap();
        replay.rewind(Span::ticks(1), &mut 12, add);
        log.append("match", &replay)?;
        log.finish()
    });
    let uneven: History<i32> = file.load("uneven").unwrap();
    let samples: Vec<_> =
        uneven.iter(..).map(|(time, step)| ((time - Time::ZERO).as_ticks(), step)).collect();
    assert_eq!(samples[..4], [(0.0, 0), (1.25, 1), (2.5, 2), (3.75, 3)]);
    assert_eq!(samples[4..], [(12.5, 10), (13.75, 11), (15.0, 99)]);
    let track = file.track("match").unwrap();
    let replay: Replay<i32, i32> = track.load().unwrap();
    assert_eq!((replay.sample(tick(10), add), track.branches().len()), (Some(12), 0));
}

/// A present is not quantized. A sequence of words may need several blocks.
#[test]
fn an_exact_present_and_a_long_column() {
    let tiles: Vec<u32> = (0..270_000).map(|at| at / 100_000).collect();
    let file = sample("edges", |path| {
        let mut log = Writer::replace(path)?;
        let mut history = history_of([0.3, 1.3].map(|x| Ball { x }));
        history.rewind(Span::ticks(1), &mut Ball { x: 1.3 });
        log.append("ball", &history)?;
        log.append("tiles", &history_of([tiles.clone()]))?;
        log.finish()
    });
    let balls = states(&file.load::<History<Ball>>("ball").unwrap());
    assert_eq!(balls.iter().map(|ball| ball.x).collect::<Vec<_>>(), [0.5, 1.3]);
    assert_eq!(states(&file.load::<History<Vec<u32>>>("tiles").unwrap()), [tiles]);
}

/// The last gap has no input after it.
#[test]
fn a_replay_with_gaps() {
    let file = sample("replay-gaps", |path| replay_gaps::record(path, 53));
    replay_gaps::assert_plays(&file.load("main").unwrap(), 53);
}

/// pco stored the first by lookback and the second as float quant. The third has NaNs, so it is integers.
#[test]
fn numbers_in_the_rarer_codes() {
    let state = |at: u64| {
        let noise = |seed| random::Random(seed).below(1 << 24) as u32;
        let nan = f32::from_bits(0xff80_0001 + at as u32);
        let tenths = if at % 50 == 7 { nan } else { (noise(at) % 100) as f32 * 0.1 };
        (noise(at % 37), f64::from(noise(at) as f32 / 3.3), tenths)
    };
    let file = sample("codes", |path| history_of((0..1500).map(state)).save(path));
    let bits = |(a, b, c): (u32, f64, f32)| (a, b.to_bits(), c.to_bits());
    let loaded: History<(u32, f64, f32)> = file.load("main").unwrap();
    assert!(states(&loaded).into_iter().map(bits).eq((0..1500).map(state).map(bits)));
}

/// It has a record that may be passed over, and stops just after its track was emptied.
#[test]
fn a_crash() {
    let file = open("crash", |path| {
        let mut log = Writer::replace(path)?;
        log.set_metadata("becomes", "optional")?;
        log.append("main", &history_of([1, 2, 3]))?;
        log.append("main", &history_of([4]))?;
        log.finish()?;
        let mut bytes = std::fs::read(path).unwrap();
        let records = forge::records(&bytes);
        bytes.truncate(records.iter().find(|record| bytes[record.start] == 5).unwrap().end);
        bytes[records[0].start] = 255;
        forge::repair(&mut bytes);
        std::fs::write(path, bytes).unwrap();
        Ok(())
    });
    assert_eq!((file.is_damaged(), file.metadata("becomes")), (true, None));
    assert_eq!(states(&file.load::<History<i32>>("main").unwrap()), [1, 2, 3]);
}
