//! A file that grows with the game.

use crate::containers::{Ball, Balls, assert_same_balls};
use crate::random::Random;
use crate::*;
use rewind::file::Writer;
use rewind::{HistoryCursor, Timeline};
use std::collections::BTreeMap;

fn short() -> Config {
    Config::default().length(Span::ticks(30))
}

/// With what lies between the samples, which shows the cuts.
fn film(history: &History<Ball>) -> Vec<(Time, f32, Option<f32>)> {
    let mut cursor = HistoryCursor::new();
    let mut before = |time| {
        let mut ball = Ball { x: 0.0 };
        cursor.seek(history, time - Span::ticks(1) * 0.125, &mut ball);
        (time > history.oldest()).then_some(ball.x)
    };
    history.iter(..).map(|(time, ball)| (time, ball.x, before(time))).collect()
}

/// The file must hold what a history with no window would.
#[test]
fn it_follows_whatever_is_done_to_a_history() {
    for seed in 0..12 {
        let random = &mut Random(seed);
        let file = Scratch::new();
        let mut log = Writer::create(&file).unwrap();
        let interval = Span::ticks(1 + seed as i64 % 3);
        let mut both = [short(), keep_all()]
            .map(|config| History::new(config.interval(interval), &Ball { x: 0.0 }));
        let mut branches = Vec::new();
        for frame in 0..150 {
            let action = random.below(40);
            let back = Span::ticks(1 + random.below(8) as i64) * 0.75;
            let dt = Span::ticks(random.below(4) as i64) * 0.5;
            let mut balls = [0; 2].map(|_| Ball { x: frame as f32 + 0.1 });
            let goes_back = action < 4 && both[0].newest() - both[0].oldest() > Span::ticks(8);
            if goes_back {
                both.iter_mut()
                    .zip(&mut balls)
                    .for_each(|(history, ball)| _ = history.rewind(back, ball));
                log.append("ball", &both[0]).unwrap();
                branches.extend((action > 0).then(|| film(&both[1])));
            }
            for (history, ball) in both.iter_mut().zip(&mut balls) {
                match action {
                    0 if goes_back => history.cancel(ball),
                    1 if goes_back => _ = history.resume(ball),
                    2 if goes_back => history
                        .splice(history.project(history.playhead().., |it| {
                            containers::BallSnapshot { x: -it.x }
                        }))
                        .unwrap(),
                    4 => history.cut(),
                    5 => history.sample_now(ball),
                    _ => {}
                }
                if action == 2 {
                    history.resume(ball);
                }
                history.record_after(if seed % 2 == 0 { Span::ticks(1) } else { dt }, ball);
            }
            if random.below(3) > 0 {
                log.append("ball", &both[0]).unwrap();
            }
        }
        both.iter_mut().for_each(|history| history.record_after(interval, &Ball { x: 0.0 }));
        log.append("ball", &both[0]).unwrap();
        log.finish().unwrap();

        let reader = Reader::open(&file).unwrap();
        let track = reader.track("ball").unwrap();
        assert_eq!(film(&track.load().unwrap()), film(&both[1]), "seed {seed}");
        let loaded: Vec<_> = track.branches().map(|branch| film(&branch.load().unwrap())).collect();
        assert_eq!(loaded, branches, "seed {seed}");
    }
}

#[test]
fn it_follows_a_timeline_too() {
    let file = Scratch::new();
    let mut log = Writer::create(&file).unwrap();
    let mut both = [short(), keep_all()].map(|config| {
        let mut world = BTreeMap::new();
        let timeline: Balls = Timeline::new(config, &mut world);
        (timeline, world)
    });
    for frame in 1..150_u16 {
        for (timeline, world) in &mut both {
            world.values_mut().for_each(|ball| ball.x += 0.7);
            world.insert((everything::Id(frame), String::new()), Ball { x: 0.0 });
            world.retain(|key, _| (key.0.0 + frame) % 11 > 0);
            timeline.record(world);
            if frame % 40 == 0 {
                timeline.rewind(Span::ticks(9), world);
                timeline.resume(world);
            }
        }
        log.append("balls", &both[0].0).unwrap();
    }
    drop(log);
    assert_same_balls(&Balls::load(&file).unwrap(), &both[1].0);
}

#[test]
fn samples_that_were_missed_leave_a_cut_and_no_others_do() {
    let file = Scratch::new();
    let mut log = Writer::create(&file).unwrap();
    let mut history = History::new(Config::default().length(Span::ZERO), &Ball { x: 0.0 });
    for at in 1..=9 {
        if at == 8 {
            history.cut();
        }
        history.record(&Ball { x: at as f32 * 8.0 });
        if !(4..6).contains(&at) {
            log.append("ball", &history).unwrap();
        }
    }
    log.finish().unwrap();
    let seen: Vec<_> =
        film(&History::load(&file).unwrap()).iter().map(|it| (it.0.tick(), it.2)).collect();
    let blends = [None, Some(15.0), Some(23.0), Some(24.0), Some(55.0), Some(56.0), Some(71.0)];
    assert_eq!(seen, [1, 2, 3, 6, 7, 8, 9].into_iter().zip(blends).collect::<Vec<_>>());
}

#[test]
fn another_container_supersedes_it_from_its_oldest_time() {
    let file = Scratch::new();
    let mut log = Writer::create(&file).unwrap();
    let mut first = history_of(0..5);
    log.append("level", &first).unwrap();
    first.clear(&40);
    first.record(&50);
    log.append("level", &first).unwrap();
    let mut second = History::new(keep_all().tick_rate(30), &-1);
    second.record(&-2);
    log.append("level", &second).unwrap();
    log.finish().unwrap();

    let reader = Reader::open(&file).unwrap();
    let track = reader.track("level").unwrap();
    assert_eq!(
        (states(&track.load::<History<i32>>().unwrap()), track.config()),
        (vec![-1, -2], second.config())
    );
    let [branch] = track.branches().collect::<Vec<_>>()[..] else {
        panic!("a clear abandons nothing")
    };
    assert_eq!(states(&branch.load::<History<i32>>().unwrap()), [0, 1, 2, 3, 40, 50]);
    assert_eq!((branch.branched_at(), branch.config().get_tick_rate()), (Some(tick(0)), 60));
}

#[test]
fn a_container_of_another_tick_rate_supersedes_all_of_it() {
    let file = Scratch::new();
    let mut log = Writer::create(&file).unwrap();
    log.append("game", &history_of(0..=20)).unwrap();
    let mut slower = History::new(keep_all().tick_rate(30), &0);
    (1..=15).for_each(|at| slower.record(&-at));
    log.append("game", &slower.clip(tick(10)..)).unwrap();
    log.finish().unwrap();
    let reader = Reader::open(&file).unwrap();
    let track = reader.track("game").unwrap();
    let outlines = track
        .branches()
        .chain([track])
        .map(|line| (line.config().get_tick_rate(), line.oldest().tick(), line.newest().tick()));
    assert_eq!(outlines.collect::<Vec<_>>(), [(60, 0, 20), (30, 10, 15)]);
}

#[test]
fn two_writers_may_follow_one_container() {
    let files = [Scratch::new(), Scratch::new()];
    let mut logs = files.each_ref().map(|file| Writer::create(file).unwrap());
    let mut history = history_of(0..10);
    logs.iter_mut().for_each(|log| log.append("game", &history).unwrap());
    for back in [6, 1] {
        (0..2).for_each(|_| history.record(&-1));
        history.rewind(Span::ticks(back), &mut 0);
        history.resume(&mut 0);
        logs[0].append("game", &history).unwrap();
    }
    logs[1].append("game", &history).unwrap();
    drop(logs);
    for file in &files {
        assert_eq!(states(&History::<i32>::load(file).unwrap()), [0, 1, 2, 3, 4, 5, -1]);
        let reader = Reader::open(file).unwrap();
        assert_eq!(
            reader.track("game").unwrap().branches().next().unwrap().branched_at(),
            Some(tick(5))
        );
    }
}

#[test]
fn a_file_that_is_being_written_is_never_more_than_a_second_behind() {
    let file = Scratch::new();
    let mut log = Writer::create(&file).unwrap();
    let mut history = History::new(short(), &0);
    log.append("game", &history).unwrap();
    log.flush().unwrap();
    let mut reader = Reader::open(&file).unwrap();
    for at in 1..400 {
        history.record(&at);
        log.append("game", &history).unwrap();
        reader.refresh().unwrap();
        assert!(reader.is_damaged());
        assert!(history.newest() - reader.track("game").unwrap().newest() <= Span::ticks(60));
    }
    log.finish().unwrap();
    reader.refresh().unwrap();
    assert!(!reader.is_damaged());
    assert_eq!(states(&reader.load::<History<i32>>("game").unwrap()), (0..400).collect::<Vec<_>>());
}

#[test]
fn the_tracks_of_one_frame_are_flushed_together() {
    let file = Scratch::new();
    let mut log = Writer::create(&file).unwrap();
    let mut history = History::new(Config::default(), &0);
    for at in 1..=60 {
        history.record(&at);
        ["first", "second", "third"].iter().for_each(|name| log.append(name, &history).unwrap());
    }
    log.finish().unwrap();
    let file = Reader::open(&file).unwrap();
    let all_start_a_chunk = |at| {
        file.tracks().all(|track| track.samples().chunks().iter().any(|it| it.oldest() == tick(at)))
    };
    assert!((45..=47).any(all_start_a_chunk));
}

#[test]
fn create_keeps_the_last_file_and_replace_waits_for_finish() {
    let file = Scratch::new();
    let value = |path: &Path| states(&History::<i32>::load(path).unwrap());
    for launch in 1..=3 {
        Writer::create(&file).unwrap().append("game", &history_of([launch])).unwrap();
    }
    assert_eq!(
        (value(&file.path), value(&file.path.with_extension("rewind.old"))),
        (vec![3], vec![2])
    );

    for finishes in [false, true] {
        let mut log = Writer::replace(&file).unwrap();
        log.append("game", &history_of([4])).unwrap();
        log.flush().unwrap();
        assert_eq!(value(&file.path), [3]);
        if finishes {
            log.finish().unwrap();
        }
    }
    assert_eq!(value(&file.path), [4]);
    assert_eq!(file.file_names(), ["run.rewind", "run.rewind.old"]);
}

#[test]
fn writers_and_readers_can_go_to_other_threads() {
    fn shared<T: Send + Sync + 'static>(_: &T) {}
    let file = Scratch::new();
    let mut log = Writer::create(&file).unwrap();
    shared(&log);
    std::thread::spawn(move || log.append("game", &history_of([7])).unwrap()).join().unwrap();
    let reader = Reader::open(&file).unwrap();
    shared(&reader);
    shared(&reader.track("none").unwrap_err());
    assert_eq!(states(&reader.load::<History<i32>>("game").unwrap()), [7]);
}
