//! A `Replay` and an every-tick `History` of one game agree, whatever is done to them.

use crate::game::*;
use proptest::prelude::*;
use rewind::{Config, History, Replay, Span, Time};

#[derive(Clone, Debug)]
enum Action {
    Play(Input, u8),
    /// In quarters of a tick.
    Move(i16),
    Cancel,
    Correct {
        back: u64,
        input: Input,
    },
}

fn action() -> impl Strategy<Value = Action> {
    let input =
        || (-2..3_i8, any::<bool>()).prop_map(|(stick, fire)| Input { stick: stick.into(), fire });
    prop_oneof![
        4 => (input(), 1..20_u8).prop_map(|(input, ticks)| Action::Play(input, ticks)),
        3 => (-60..30_i16).prop_map(Action::Move),
        1 => Just(Action::Cancel),
        2 => (1..25_u64, input()).prop_map(|(back, input)| Action::Correct { back, input }),
    ]
}

/// The same run, kept the plain way.
struct Reference {
    history: History<Game>,
    game: Game,
    inputs: Vec<Input>,
}

impl Reference {
    fn play(&mut self, input: Input) {
        self.inputs.truncate(self.history.resume(&mut self.game).tick() as usize);
        step(&mut self.game, &input);
        self.history.record(&self.game);
        self.inputs.push(input);
    }

    fn correct(&mut self, time: Time, input: Input) {
        let playhead = self.history.playhead();
        let later = self.inputs[time.tick() as usize + 1..].to_vec();
        self.history.seek(time, &mut self.game);
        [input].into_iter().chain(later).for_each(|input| self.play(input));
        self.history.seek(playhead, &mut self.game);
    }
}

fn agree(interval: i64, length: i64, actions: Vec<Action>) {
    let mut game = Game::default();
    let mut replay = Replay::new(every(interval).length(Span::ticks(length)), &game);
    let history = History::new(Config::default().length(Span::MAX), &game);
    let mut plain = Reference { history, game: game.clone(), inputs: Vec::new() };
    for action in actions {
        match action {
            Action::Play(input, ticks) => {
                for _ in 0..ticks {
                    replay.resume(&mut game);
                    step(&mut game, &input);
                    replay.record(&input, &game);
                    plain.play(input);
                }
            }
            Action::Move(quarters) => {
                let by = Span::ticks(quarters.into()) * 0.25;
                replay.forward(by, &mut game, step);
                let time = (plain.history.playhead() + by).max(replay.oldest());
                plain.history.seek(time, &mut plain.game);
            }
            Action::Cancel => {
                replay.cancel(&mut game);
                plain.history.cancel(&mut plain.game);
            }
            Action::Correct { back, input } => {
                let time = Time::at_tick(replay.newest().tick().saturating_sub(back));
                let edit = |at, old: &mut Input| *old = if at == time { input } else { *old };
                let held = (replay.oldest()..replay.newest()).contains(&time);
                assert_eq!(replay.correct(time, edit, &mut game, step).is_ok(), held);
                if held {
                    plain.correct(time, input);
                }
            }
        }
        assert_eq!(game, plain.game);
        assert_eq!(replay.playhead(), plain.history.playhead());
        assert_eq!(replay.newest(), plain.history.newest());
        for time in (replay.oldest().tick()..=replay.newest().tick()).map(Time::at_tick) {
            assert_eq!(replay.sample(time, step), plain.history.sample(time), "at {time}");
        }
    }
}

proptest! {
    #![proptest_config(crate::seeded::seeded(20))]

    #[test]
    fn they_agree_at_every_tick_after_random_rewinds_and_corrections(
        interval in 1..20_i64,
        length in 0..60_i64,
        actions in prop::collection::vec(action(), 1..40),
    ) {
        agree(interval, length, actions);
    }
}
