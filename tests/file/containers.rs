//! `Timeline`, `Replay` and `Events` in a file.

use crate::everything::Id;
use crate::*;
use rewind::file::Writer;
use rewind::{Events, Replay, Timeline};
use std::collections::BTreeMap;

#[derive(Clone, Debug, PartialEq, Rewind)]
#[rewind(snapshot(derive(Debug, PartialEq)))]
pub struct Ball {
    #[rewind(lerp, quantize = 0.5)]
    pub x: f32,
}

pub type Balls = Timeline<(Id, String), Ball, Ball>;

pub fn balls() -> (Balls, BTreeMap<(Id, String), Ball>) {
    let key = |id: u16| (Id(id), format!("ball {id}"));
    let mut world = BTreeMap::new();
    let mut timeline = Timeline::new(keep_all(), &mut world);
    for at in 1..=30 {
        world.values_mut().for_each(|ball: &mut Ball| ball.x += 1.1);
        world.remove(&key(at * 3 % 7));
        world.entry(key(at % 7)).or_insert(Ball { x: 0.0 });
        if at % 4 == 0 {
            timeline.cut_object(&key((at + 6) % 7));
        }
        // Another life under the same key, with no sample between the two.
        if let Some(old) = world.get_mut(&key(2)).filter(|_| at % 5 == 0) {
            timeline.despawn(&key(2), std::mem::replace(old, Ball { x: -50.0 }));
        }
        timeline.record(&mut world);
    }
    (timeline, world)
}

#[track_caller]
pub fn assert_same_balls(loaded: &Balls, source: &Balls) {
    assert_eq!(loaded.iter(..).collect::<Vec<_>>(), source.iter(..).collect::<Vec<_>>());
    for (time, objects) in source.iter(..) {
        let between = time + Span::ticks(1) * 0.5;
        for (key, _) in objects {
            assert_eq!(
                loaded.sample(&key, between),
                source.sample(&key, between),
                "{key:?} at {between}"
            );
        }
    }
}

#[test]
fn a_timeline_keeps_its_lives_and_cuts() {
    let (mut timeline, mut world) = balls();
    assert_same_balls(
        &Balls::from_bytes(&timeline.to_bytes().unwrap()).unwrap(),
        &timeline.clip(..),
    );

    let present = world.clone();
    timeline.rewind(Span::ticks(4), &mut world);
    let mut loaded = Balls::from_bytes(&timeline.to_bytes().unwrap()).unwrap();
    assert_same_balls(&loaded, &timeline.clip(..));
    let mut other = BTreeMap::from([((Id(99), "stranger".into()), Ball { x: 0.0 })]);
    loaded.resume(&mut other);
    assert_eq!(other, present);
}

pub fn push(ball: &mut Ball, input: &i8) {
    ball.x += f32::from(*input) / 3.0;
}

pub fn replay(ticks: i8) -> (Replay<Ball, i8>, Ball) {
    let mut ball = Ball { x: 0.0 };
    let mut replay = Replay::new(keep_all().interval(Span::ticks(10)), &ball);
    for at in 0..ticks {
        push(&mut ball, &(at % 7 - 2));
        if at == 24 {
            ball.x = 100.0;
            replay.cut();
        }
        replay.record(&(at % 7 - 2), &ball);
    }
    (replay, ball)
}

#[track_caller]
pub fn assert_same_replay(loaded: &Replay<Ball, i8>, source: &Replay<Ball, i8>) {
    assert_eq!((loaded.oldest(), loaded.newest()), (source.oldest(), source.newest()));
    assert_eq!(loaded.iter(..).collect::<Vec<_>>(), source.iter(..).collect::<Vec<_>>());
    assert!(loaded.inputs(..).eq(source.inputs(..)));
    for half in 0..=source.newest().tick() * 2 {
        let time = Time::ZERO + Span::ticks(half as i64) * 0.5;
        assert_eq!(loaded.sample(time, push), source.sample(time, push), "at {time}");
    }
}

#[test]
fn a_replay_keeps_its_keyframes_exactly_and_every_input() {
    for ticks in [0, 1, 30, 47] {
        let (mut replay, mut ball) = replay(ticks);
        for _ in 0..2 {
            let reader = Reader::from_bytes(replay.to_bytes().unwrap()).unwrap();
            let track = reader.track("main").unwrap();
            assert_same_replay(&track.load().unwrap(), &replay.clip(..));
            let ranges = [tick(12)..tick(33), tick(20)..tick(20), tick(41)..tick(99)];
            for range in ranges.into_iter().filter(|range| range.start < replay.newest()) {
                assert_same_replay(&track.load_range(range.clone()).unwrap(), &replay.clip(range));
            }
            replay.rewind(Span::ticks(2), &mut ball, push);
        }
    }
}

#[test]
fn the_checker_finds_where_another_build_drifts() {
    let mut loaded = Replay::<Ball, i8>::from_bytes(&replay(47).0.to_bytes().unwrap()).unwrap();
    loaded.check(&mut Ball { x: 0.0 }, push).assert_deterministic();
    let report =
        loaded.check(&mut Ball { x: 0.0 }, |ball, input| ball.x += f32::from(*input) / 4.0);
    assert_eq!(report.mismatch().map(|it| (it.time(), it.path())), Some((tick(10), "x")));
}

#[test]
fn a_black_box_of_a_replay_follows_corrections_and_resumes() {
    let file = Scratch::new();
    let mut log = Writer::create(&file).unwrap();
    let mut ball = Ball { x: 0.0 };
    let mut replay = Replay::new(keep_all().interval(Span::ticks(10)), &ball);
    let mut abandoned = Vec::new();
    for frame in 1..=200 {
        push(&mut ball, &1);
        replay.record(&1, &ball);
        if frame % 13 == 0 {
            let from = replay.newest() - Span::ticks(frame % 11 + 1);
            replay.correct(from, |_, input| *input -= 1, &mut ball, push).unwrap();
        }
        if frame % 60 == 0 {
            replay.rewind(Span::ticks(frame / 60 * 5), &mut ball, push);
            log.append("match", &replay).unwrap();
            abandoned.push(replay.clip(..));
            replay.resume(&mut ball);
        }
        log.append("match", &replay).unwrap();
    }
    log.finish().unwrap();
    let reader = Reader::open(&file).unwrap();
    let track = reader.track("match").unwrap();
    assert_same_replay(&track.load().unwrap(), &replay.clip(..));
    assert_eq!(track.branches().len(), 3);
    for (branch, clip) in track.branches().zip(&abandoned) {
        assert_same_replay(&branch.load().unwrap(), clip);
    }
}

pub fn sounds() -> Events<(String, Ball)> {
    let mut events = Events::new(Config::default().length(Span::ticks(25)));
    for at in 1..=32 {
        events.record(
            (0..at % 4 / 2 * 2).map(|n| (format!("thud {n}"), Ball { x: at as f32 / 3.0 })),
        );
    }
    events
}

#[track_caller]
pub fn assert_same_events<E: PartialEq + std::fmt::Debug>(loaded: &Events<E>, source: &Events<E>) {
    assert_eq!((loaded.oldest(), loaded.newest()), (source.oldest(), source.newest()));
    assert_eq!(loaded.iter(..).collect::<Vec<_>>(), source.iter(..).collect::<Vec<_>>());
}

#[test]
fn events_keep_their_times_and_their_ends() {
    let events = sounds();
    let reader = Reader::from_bytes(events.to_bytes().unwrap()).unwrap();
    let track = reader.track("main").unwrap();
    assert_same_events(&track.load().unwrap(), &events);
    let half = Span::ticks(1) * 0.5;
    for range in [tick(10)..tick(14), tick(12)..tick(13), tick(11) + half..tick(17) + half] {
        assert_same_events(&track.load_range(range.clone()).unwrap(), &events.clip(range));
    }
    let empty = Events::<u8>::new(keep_all());
    assert_same_events(&Events::from_bytes(&empty.to_bytes().unwrap()).unwrap(), &empty);
}

#[test]
fn a_black_box_of_events_outlasts_their_window() {
    for seed in 0..20 {
        let random = &mut random::Random(seed);
        let file = Scratch::new();
        let mut log = Writer::create(&file).unwrap();
        let mut both = [Config::default().length(Span::ticks(20)), keep_all()].map(Events::new);
        for frame in 0..150 {
            let dt = Span::ticks(random.below(3) as i64) * if seed % 2 == 0 { 1.0 } else { 0.7 };
            let count = random.below(3);
            let goes_back = random.below(25) == 0;
            for events in &mut both {
                events
                    .record_after(if frame == 0 { Span::ticks(1) } else { dt }, vec![frame; count]);
                if goes_back && frame > 10 {
                    events.rewind(Span::ticks(3), |_| {});
                    events.resume();
                }
            }
            log.append("sounds", &both[0]).unwrap();
        }
        both[0].clear();
        log.append("sounds", &both[0]).unwrap();
        log.finish().unwrap();
        assert_same_events(&Events::load(&file).unwrap(), &both[1]);
    }
}

#[test]
fn one_file_holds_several_containers_and_metadata() {
    let file = Scratch::new();
    let mut log = Writer::replace(&file).unwrap();
    log.set_metadata("build", "1.4.1").unwrap();
    log.append("left", &history_of([1, 2])).unwrap();
    log.append("right", &history_of([3])).unwrap();
    log.append("sounds", &sounds()).unwrap();
    log.set_metadata("build", "1.4.2").unwrap();
    log.finish().unwrap();

    let reader = Reader::open(&file).unwrap();
    assert_eq!((reader.metadata("build"), reader.metadata("level")), (Some("1.4.2"), None));
    assert!(reader.tracks().map(|track| track.name()).eq(["left", "right", "sounds"]));
    assert_eq!(states(&reader.load::<History<i32>>("right").unwrap()), [3]);
    assert_same_events(&Events::load(&file).unwrap(), &sounds());
    assert_fails(History::<i32>::load(&file), ErrorKind::NoTrack, &["several", "`left`", "Reader"]);
    assert_fails(Balls::load(&file), ErrorKind::NoTrack, &["no Timeline"]);
    assert_fails(reader.load::<History<i32>>("up"), ErrorKind::NoTrack, &["`up`", "`sounds`"]);
    assert_fails(
        reader.load::<History<i32>>("sounds"),
        ErrorKind::Mismatch,
        &["`Events`", "`History`"],
    );
}
