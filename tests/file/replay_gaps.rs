//! A black box that missed some of a replay's inputs.

use crate::containers::{Ball, assert_same_replay, push};
use crate::*;
use rewind::file::Writer;
use rewind::{CorrectError, Replay, ReplayCursor};
use std::ops::Range;

type Match = Replay<Ball, i8>;

/// The first and the last are from a `clear` before the `append`.
const GAPS: [Range<u64>; 3] = [11..12, 22..45, 52..53];

fn input_at(tick: u64) -> i8 {
    (tick % 4 * 3) as i8
}

pub fn record(path: &Path, ticks: u64) -> Result<(), FileError> {
    let mut log = Writer::replace(path)?;
    let mut ball = Ball { x: 0.0 };
    let config = Config::default().interval(Span::ticks(5)).length(Span::ticks(5));
    let mut replay = Match::new(config, &ball);
    for at in 1..=ticks {
        push(&mut ball, &input_at(at - 1));
        replay.record(&input_at(at - 1), &ball);
        if at == 12 || at == 53 {
            replay.clear(&ball);
        }
        if !(23..50).contains(&at) {
            log.append("main", &replay)?;
        }
    }
    log.finish()
}

fn recorded() -> Match {
    let file = Scratch::new();
    record(file.as_ref(), 60).unwrap();
    Match::load(&file).unwrap()
}

fn gap_at(tick: u64) -> Option<Range<u64>> {
    GAPS.into_iter().find(|gap| gap.contains(&tick))
}

/// Where the ball is shown, at a count of half ticks.
fn expected(halves: u64) -> f32 {
    let x = |tick| (0..tick).map(|at| f32::from(input_at(at) / 3)).sum::<f32>();
    let blended = (x(halves / 2) + x(halves.div_ceil(2))) / 2.0;
    gap_at(halves / 2).map_or(blended, |gap| x(gap.start))
}

fn time(halves: u64) -> Time {
    Time::ZERO + Span::ticks(halves as i64) * 0.5
}

pub fn assert_plays(replay: &Match, ticks: u64) {
    assert_eq!((replay.oldest(), replay.newest()), (tick(0), tick(ticks)));
    let played = (0..ticks).filter(|&at| gap_at(at).is_none());
    let inputs: Vec<_> = played.map(|at| (tick(at), input_at(at))).collect();
    assert_eq!(replay.inputs(..).len(), inputs.len());
    assert_eq!(replay.inputs(..).collect::<Vec<_>>(), inputs);
    for halves in 0..=ticks * 2 {
        assert_eq!(replay.sample(time(halves), push).unwrap().x, expected(halves), "at {halves}");
    }
}

#[test]
fn the_state_is_held_through_a_gap_by_every_kind_of_move() {
    let mut replay = recorded();
    assert_plays(&replay, 60);
    let mut cursor = ReplayCursor::new();
    let [mut game, mut ghost] = [0.0; 2].map(|x| Ball { x });
    for halves in (0..=120).rev().chain(0..=120).chain((0..=120).map(|at| at * 37 % 121)) {
        replay.seek(time(halves), &mut game, push);
        cursor.seek(&replay, time(halves), &mut ghost, push);
        assert_eq!([game.x, ghost.x], [expected(halves); 2], "at {halves}");
    }
    replay.check(&mut game, push).assert_deterministic();
    assert_eq!(replay.inputs(tick(30)..tick(46)).len(), 1);
    assert_eq!(replay.inputs_to(tick(30)).unwrap().len(), 2);
}

#[test]
fn a_resume_in_a_gap_goes_on_from_its_start() {
    for at in 0..60 {
        let mut replay = recorded();
        let mut game = Ball { x: 0.0 };
        replay.seek(tick(at), &mut game, push);
        let start = gap_at(at).map_or(at, |gap| gap.start);
        assert_eq!((replay.resume(&mut game), game.x), (tick(start), expected(start * 2)));
        push(&mut game, &30);
        replay.record(&30, &game);
        assert_eq!(replay.inputs(..).last(), Some((tick(start), 30)));
        assert_eq!(replay.sample(tick(start + 1), push).unwrap().x, game.x);
    }
}

#[test]
fn clips_ranges_splices_and_saves_keep_the_gaps() {
    let whole = recorded();
    let file = Reader::from_bytes(whole.to_bytes().unwrap()).unwrap();
    for at in 0..=60 {
        let start = whole.clip(..tick(at));
        assert_plays(&start, gap_at(at).filter(|gap| gap.start < at).map_or(at, |gap| gap.end));
        assert_same_replay(&Match::from_bytes(&start.to_bytes().unwrap()).unwrap(), &start);
        assert_same_replay(&file.track("main").unwrap().load_range(..tick(at)).unwrap(), &start);

        let end: Match = file.track("main").unwrap().load_range(tick(at)..).unwrap();
        assert_same_replay(&end, &whole.clip(tick(at)..));
        let mut joined = whole.clip(..);
        joined.splice(end).unwrap();
        assert!(joined.inputs(..).eq(whole.inputs(..)));
        assert!((0..=60).all(|at| joined.sample(tick(at), push).unwrap().x == expected(at * 2)));
    }
}

#[test]
fn a_clip_may_be_spliced_into_a_gap() {
    let mut replay = recorded();
    replay.splice(containers::replay(40).0.clip(tick(30)..)).unwrap();
    let x = |at| replay.sample(tick(at), push).unwrap().x;
    assert_eq!((x(29), x(30) > 99.0), (expected(44), true));
    assert_eq!(replay.inputs(tick(21)..).len(), 11);
}

#[test]
fn an_input_can_be_corrected_after_the_last_gap_but_not_before() {
    let mut replay = recorded();
    let mut game = Ball { x: 0.0 };
    replay.resume(&mut game);
    let error = replay.correct(tick(21), |_, input| *input += 3, &mut game, push).unwrap_err();
    assert!(
        matches!(error, CorrectError::Cut { time, cut, .. } if (time, cut) == (tick(21), tick(45)))
    );
    assert_eq!(replay.correct(tick(52), |_, input| *input += 3, &mut game, push), Ok(true));
    assert_eq!(game.x, expected(120) + 7.0);
    replay.check(&mut game, push).assert_deterministic();
}

#[test]
fn a_gap_is_marked_as_a_cut_though_no_keyframe_was_missed() {
    let file = Scratch::new();
    let mut log = Writer::create(&file).unwrap();
    let mut replay =
        Replay::new(Config::default().interval(Span::ticks(5)).length(Span::ticks(1)), &0);
    for at in 1..=7 {
        replay.record(&1, &at);
        if at == 2 || at == 7 {
            log.append("main", &replay).unwrap();
        }
    }
    log.finish().unwrap();
    let keyframes = Reader::open(&file).unwrap().track("main").unwrap().samples();
    let keyframes = keyframes.chunks().last().unwrap().unpack().unwrap();
    let last = keyframes.iter().next_back().unwrap();
    assert_eq!((last.time(), last.is_cut()), (tick(5), true));
}
