use crate::{Game, TICK, at};
use rewind::{Config, Playback, Replay, ReplayCursor, Span};
use std::cell::Cell;

fn step(total: &mut u64, input: &u8) {
    *total += u64::from(*input);
}

fn counted(steps: &Cell<u32>) -> impl FnMut(&mut u64, &u8) {
    |total, input| {
        steps.set(steps.get() + 1);
        step(total, input);
    }
}

/// 300 ticks that each add 2, with a keyframe every 100.
fn recorded() -> (u64, Replay<u64, u8>) {
    let mut total = 0;
    let mut replay = Replay::new(Config::default().interval(Span::ticks(100)), &total);
    for _ in 0..300 {
        step(&mut total, &2);
        replay.record(&2, &total);
    }
    (total, replay)
}

#[test]
fn holding_rewind_costs_a_few_steps_a_frame() {
    let ((mut total, mut replay), steps) = (recorded(), Cell::new(0));
    let mut playback = Playback::new();
    playback.hold(true);
    for tick in (50..300).rev() {
        playback.update(TICK, replay.with(&mut total, counted(&steps)));
        assert_eq!(total, 2 * tick);
    }
    assert!(steps.get() <= 2 * 300, "{steps:?}");
    playback.hold(false);
    assert!(playback.update(TICK, replay.with(&mut total, step)).is_live());
    assert_eq!(replay.newest(), at(50));
}

#[test]
fn a_replay_resumes_between_keyframes_with_a_history() {
    let (mut total, mut replay) = recorded();
    let mut game = Game::new(Config::default().interval(Span::ticks(4)), 300);
    game.playback.seek(at(155));
    game.playback.resume();
    game.playback
        .update(TICK, (replay.with(&mut total, step), game.history.with(&mut game.walker)));
    assert_eq!((total, game.walker.x, replay.newest()), (304, 152.0, at(152)));
}

#[test]
fn a_kill_cam_simulates_each_tick_once() {
    let ((mut total, mut replay), steps) = (recorded(), Cell::new(0));
    let (mut cam, mut cursor, mut copy) = (Playback::new(), ReplayCursor::new(), 0_u64);
    let mut film = Vec::new();
    cam.play_range(at(100), at(250));
    while !cam.update(TICK, cursor.with(&replay, &mut copy, counted(&steps))).ended() {
        film.push(copy);
        step(&mut total, &1);
        replay.record(&1, &total);
    }
    assert!(film.into_iter().eq((200..=500).step_by(2)));
    assert!(steps.get() <= 150, "{steps:?}");
    assert_eq!(cursor.bytes(), 0);
}
