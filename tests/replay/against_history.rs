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
    Resume,
    Cut,
    /// Goes on from the playhead with a change that no step made.
    Teleport(i8),
    Correct {
        back: u64,
        input: Input,
    },
}

fn action(longest_play: u8) -> impl Strategy<Value = Action> {
    let input =
        || (-2..3_i8, any::<bool>()).prop_map(|(stick, fire)| Input { stick: stick.into(), fire });
    prop_oneof![
        4 => (input(), 1..longest_play).prop_map(|(input, ticks)| Action::Play(input, ticks)),
        3 => (-60..30_i16).prop_map(Action::Move),
        1 => Just(Action::Cancel),
        2 => Just(Action::Resume),
        1 => Just(Action::Cut),
        1 => any::<i8>().prop_map(Action::Teleport),
        2 => (1..25_u64, input()).prop_map(|(back, input)| Action::Correct { back, input }),
    ]
}

/// The same run, kept the plain way.
struct Reference {
    history: History<Game>,
    game: Game,
    inputs: Vec<Input>,
    /// The ticks that do not follow from the one before. The last may be yet to come.
    cuts: Vec<u64>,
    /// A cut whose tick is not known until the game is in the present.
    loose_cut: bool,
}

impl Reference {
    fn resume(&mut self) {
        if self.history.is_rewound() {
            let tick = self.history.resume(&mut self.game).tick();
            self.inputs.truncate(tick as usize);
            self.cuts.retain(|&cut| cut <= tick);
        }
        self.place_cut();
    }

    fn cut(&mut self) {
        self.history.cut();
        self.loose_cut = true;
    }

    fn place_cut(&mut self) {
        if !self.history.is_rewound() && std::mem::take(&mut self.loose_cut) {
            self.cuts.push(self.history.newest().tick() + 1);
        }
    }

    fn play(&mut self, input: Input) {
        self.resume();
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
    let mut plain = Reference {
        history,
        game: game.clone(),
        inputs: Vec::new(),
        cuts: Vec::new(),
        loose_cut: false,
    };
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
            Action::Resume => {
                replay.resume(&mut game);
                plain.resume();
            }
            Action::Cut => {
                replay.cut();
                plain.cut();
            }
            Action::Teleport(x) => {
                replay.resume(&mut game);
                plain.resume();
                game.x = x.into();
                plain.game.x = x.into();
                replay.cut();
                plain.cut();
            }
            Action::Correct { back, input } => {
                let time = Time::at_tick(replay.newest().tick().saturating_sub(back));
                let edit = |at, old: &mut Input| *old = if at == time { input } else { *old };
                let held = (replay.oldest()..replay.newest()).contains(&time);
                let changes = held && plain.inputs[time.tick() as usize] != input;
                let is_cut = plain.loose_cut || plain.cuts.iter().any(|&cut| cut > time.tick());
                let expected = (held && !(changes && is_cut)).then_some(changes);
                assert_eq!(replay.correct(time, edit, &mut game, step).ok(), expected);
                if expected == Some(true) {
                    plain.correct(time, input);
                }
            }
        }
        plain.place_cut();
        assert_eq!(game, plain.game);
        assert_eq!(replay.playhead(), plain.history.playhead());
        assert_eq!(replay.newest(), plain.history.newest());
        // While rewound, a history samples the present as it was left, teleport and all.
        let newest = replay.newest().tick();
        let end = newest + u64::from(!replay.is_rewound() || !plain.cuts.contains(&(newest + 1)));
        for time in (replay.oldest().tick()..end).map(Time::at_tick) {
            assert_eq!(replay.sample(time, step), plain.history.sample(time), "at {time}");
        }
    }
}

proptest! {
    #![proptest_config(crate::seeded::seeded(15))]

    #[test]
    fn they_agree_at_every_tick_after_random_rewinds_cuts_and_corrections(
        interval in 1..20_i64,
        length in 0..60_i64,
        actions in prop::collection::vec(action(20), 1..40),
    ) {
        agree(interval, length, actions);
    }
}

proptest! {
    #![proptest_config(crate::seeded::seeded(200))]

    /// Short plays, so that cuts, resumes and corrections fall close together.
    #[test]
    fn they_agree_when_cuts_and_resumes_crowd_together(
        interval in 1..6_i64,
        actions in prop::collection::vec(action(4), 1..30),
    ) {
        agree(interval, 6, actions);
    }
}
