use super::history::{Kart, raced};
use crate::{TICK, at, every};
use rewind::{Events, History, Playable, Playback, Span, Time};
use std::time::Duration;

#[test]
fn a_live_update_writes_what_is_paused_and_leaves_the_rest_alone() {
    let mut paused = raced(every(1), 10, 1.0).0.clip(..);
    let mut follower = paused.clip(..at(4));
    let (mut moved, mut moved_kart) = raced(every(1), 10, 2.0);
    moved.rewind(TICK, &mut moved_kart);
    let mut events = Events::<u8>::new(every(1)).clip(..);
    let mut karts = [Kart::default(), Kart::default()];
    let [first, second] = &mut karts;

    let mut playback = Playback::new();
    let members = (moved.with(&mut moved_kart), paused.with(first), events.with(|_| ()));
    let status = playback.update(TICK, members.followed_by(follower.with(second), 1.0));
    assert!(status.is_live() && status.jumped() && !status.started() && !status.ended());
    assert_eq!([first.x, second.x, moved_kart.x], [10.0, 4.0, 18.0]);
    assert!(!paused.is_rewound() && !events.is_rewound() && moved.is_rewound());
    assert!(!playback.update(TICK, paused.with(first)).jumped());
}

/// Runs a playback to its end, and returns the ends of each future that it dropped.
fn dropped_futures(command: impl FnOnce(&mut Playback)) -> Vec<(Time, Time)> {
    let (mut history, mut kart) = raced(every(4), 22, 1.0);
    let mut playback = Playback::new();
    command(&mut playback);
    let mut futures = Vec::new();
    let mut keep = |past: &History<Kart>| futures.push(past.clip(past.playhead()..));
    while !playback.update(TICK, history.with(&mut kart).before_resume(&mut keep)).is_live() {}
    futures.iter().map(|future| (future.oldest(), future.newest())).collect()
}

#[test]
fn the_future_can_be_taken_just_before_any_resume_drops_it() {
    let whole = [(at(12), at(22))];
    assert_eq!(dropped_futures(|playback| playback.rewind_and_resume(Span::ticks(7))), whole);
    let seek_and = |end: fn(&mut Playback)| {
        move |playback: &mut Playback| {
            playback.seek(at(13));
            end(playback);
        }
    };
    assert_eq!(dropped_futures(seek_and(Playback::resume)), whole);
    assert_eq!(dropped_futures(seek_and(Playback::cancel)), []);
    assert_eq!(dropped_futures(|playback| playback.rewind_and_resume(Span::ZERO)), []);
}

#[test]
fn a_tuples_members_give_futures_from_the_time_that_they_share() {
    let (mut twos, mut one) = raced(every(2), 23, 1.0);
    let (mut threes, mut other) = raced(every(3), 23, 1.0);
    let mut playback = Playback::new();
    playback.seek(at(17));
    playback.resume();
    let mut futures = [None, None];
    let [first, second] = futures
        .each_mut()
        .map(|future| move |past: &History<Kart>| *future = Some(past.clip(past.playhead()..)));
    let members =
        (twos.with(&mut one).before_resume(first), threes.with(&mut other).before_resume(second));
    playback.update(TICK, members);
    assert_eq!([one.x, other.x], [12.0; 2]);

    let [first, second] = futures.map(Option::unwrap);
    twos.splice(first).unwrap();
    threes.splice(second).unwrap();
    playback.update(TICK, (twos.with(&mut one), threes.with(&mut other)));
    assert_eq!([one.x, other.x], [23.0; 2]);
}

#[test]
fn clips_and_splices_keep_the_measured_age_of_each_frame() {
    let mut history = History::new(every(1), &0_u64);
    let mut events = Events::new(every(1));
    for frame in 0..200 {
        // All of these are snapped to a tick, and each by another amount.
        let dt = Duration::from_nanos(16_660_000 + frame % 7 * 2_000);
        history.record_after(dt, &frame);
        events.record_after(dt, [frame]);
    }
    let ages = |history: &mut History<u64>, events: &mut Events<u64>| {
        let ages = |past: &dyn Playable| [50, 51, 120, 199].map(|tick| past.measured_age(at(tick)));
        [ages(&history.with(&mut 0_u64)), ages(&events.with(|_| ()))]
    };
    let expected = ages(&mut history, &mut events);
    assert!(expected[0][0].is_some_and(|age| age != Span::ticks(150)));
    assert_eq!(ages(&mut history.clip(at(50)..), &mut events.clip(at(50)..)), expected);
    history.splice(history.clip(at(100)..)).unwrap();
    events.splice(events.clip(at(100)..)).unwrap();
    assert_eq!(ages(&mut history, &mut events), expected);
}
