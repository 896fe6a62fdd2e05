use crate::game::*;
use rewind::{CorrectError, Rewind, Span, Time};

const LATE: Input = Input { stick: 50.0, fire: true };

fn corrected(tick: u64) -> Input {
    if tick == 12 { LATE } else { scripted(tick) }
}

fn edit(time: Time, input: &mut Input) {
    *input = corrected(time.tick());
}

#[test]
fn a_late_input_gives_the_run_that_had_it_on_time() {
    let (mut replay, mut game) = played(every(5), 23);
    let steps =
        steps_in(|| assert_eq!(replay.correct(Time::ZERO, edit, &mut game, step), Ok(true)));
    assert_eq!((steps, replay.is_rewound()), (13, false), "from the keyframe at 10");
    assert_eq!(game, uninterrupted(23, corrected));
    for tick in 0..=23 {
        let state = uninterrupted(tick, corrected).capture();
        assert_eq!(replay.sample(Time::at_tick(tick), step), Some(state));
    }
}

#[test]
fn a_right_guess_takes_no_steps() {
    let (mut replay, mut game) = played(every(5), 23);
    let correct =
        || assert_eq!(replay.correct(Time::at_tick(13), edit, &mut game, step), Ok(false));
    assert_eq!(steps_in(correct), 0);
}

#[test]
fn the_playhead_stays_and_shows_the_corrected_past() {
    let (mut replay, mut game) = played(every(5), 23);
    replay.seek(Time::at_tick(14), &mut game, step);
    replay.correct(Time::at_tick(12), edit, &mut game, step).unwrap();
    assert_eq!((replay.playhead(), &game), (Time::at_tick(14), &uninterrupted(14, corrected)));
    replay.cancel(&mut game);
    assert_eq!(game, uninterrupted(23, corrected));
}

#[test]
fn an_input_that_is_not_held_is_refused() {
    let (mut replay, mut game) = played(every(5).length(Span::ticks(5)), 23);
    let mut refusal =
        |tick| replay.correct(Time::at_tick(tick), edit, &mut game, step).unwrap_err();
    assert_eq!(
        refusal(12).to_string(),
        "cannot correct the input at tick 12: the replay goes back only to tick 15"
    );
    assert!(matches!(refusal(23), CorrectError::NotPlayed { .. }));
    assert_eq!(game, uninterrupted(23, scripted));
}

#[test]
fn a_correction_does_not_undo_a_cut() {
    for (ticks_since, at) in [(0, 16), (5, 17)] {
        let (mut replay, mut game) = played(every(5), 16);
        game.x = 1000.0;
        replay.cut();
        play(&mut replay, &mut game, ticks_since);
        let error = replay.correct(Time::at_tick(12), edit, &mut game, step).unwrap_err();
        assert!(matches!(error, CorrectError::Cut { cut, .. } if cut.tick() == at), "{error}");
        assert!(game.x > 999.0);
        assert_eq!(replay.inputs_to(Time::at_tick(13)).unwrap().last(), Some(scripted(12)));
    }
}
