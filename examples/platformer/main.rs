//! A platformer with two puzzles that only rewinding solves. All of its time travel is in this file:
//! `game.rs` has nothing of it but derives and attributes.

#[path = "../common/mod.rs"]
pub mod common;
mod draw;
mod game;
mod music;
mod script;

use common::{Binding, Canvas, Example, Key, Keys, hud, seconds};
use game::{Game, Input, Player};
use kira::AudioManager;
use rewind::kira_012::{Music, MusicHandle};
use rewind::{Config, History, Playback, Rebuild, Span};

struct Platformer {
    game: Game,
    history: History<Game>,
    /// What the player did in the future that the last rewind dropped.
    abandoned: Option<History<Player>>,
    playback: Playback,
    speaker: Option<AudioManager>,
    music: Option<MusicHandle>,
}

impl Example for Platformer {
    const NAME: &str = "platformer";
    const KEYS: &[Binding] = &[
        (&[Key::Left, Key::Right], "run"),
        (&[Key::Space], "jump"),
        (&[Key::R], "hold to rewind"),
        (&[Key::Down, Key::Up], "rewind speed"),
    ];

    fn new() -> Self {
        let game = Game::new();
        let history = History::new(Config::default().length(Span::MAX), &game);
        Self {
            game,
            history,
            abandoned: None,
            playback: Playback::new(),
            speaker: None,
            music: None,
        }
    }

    fn tick(&mut self, keys: &Keys) {
        let Self { game, history, abandoned, playback, .. } = self;
        let shift = i32::from(keys.pressed(Key::Up)) - i32::from(keys.pressed(Key::Down));
        playback.set_speed((playback.speed() * 2_f64.powi(shift)).clamp(0.25, 8.0));
        playback.hold(keys.held(Key::R));
        if game.is_over() && !keys.held(Key::R) {
            playback.pause();
        }
        let keep_future = |past: &History<Game>| {
            *abandoned = Some(past.project(past.playhead().., |game| game.player.clone()));
        };
        let status = playback.update(Span::ticks(1), history.with(game).before_resume(keep_future));
        if status.is_live() {
            let next = history.newest() + Span::ticks(1);
            let shadow = abandoned.as_ref().and_then(|future| future.sample(next));
            game.shadow = shadow.as_ref().map(Player::rebuild);
            let run = keys.axis(Key::Left, Key::Right);
            game.update(Input { run, jump: keys.held(Key::Space) });
            history.record(game);
        }
        if let Some(music) = &mut self.music {
            music.follow(status);
        }
    }

    fn record(&self, log: &mut rewind::file::Writer) -> Result<(), rewind::FileError> {
        log.append("game", &self.history)
    }

    fn draw(&self, canvas: &mut Canvas) {
        let Self { game, history, playback, .. } = self;
        let speed = format!("{}×", playback.speed());
        draw::scene(canvas, game);
        if history.is_rewound() {
            hud::rewinding(canvas, &speed);
        }
        draw::status(canvas, game);
        let gauge =
            hud::Gauge::new(history.oldest(), history.playhead(), history.newest(), seconds(5));
        hud::history(canvas, &gauge, &format!("Speed {speed}   {}", hud::size(history.bytes())));
    }

    fn start_sound(&mut self) {
        self.speaker = music::speaker();
        if let Some(speaker) = &mut self.speaker {
            self.music = speaker.play(Music::new(music::tune()).reverb(0.4)).ok();
        }
    }
}

fn main() -> std::process::ExitCode {
    common::run(script::solve)
}
