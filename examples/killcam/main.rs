//! A shooter with a kill cam. A cursor plays the last three seconds into a second copy of the
//! arena, while the live game goes on and keeps recording.

#[path = "../common/mod.rs"]
pub mod common;
mod draw;
mod game;
mod script;

use common::{Binding, Canvas, Example, Key, Keys, hud, seconds};
use game::{Arena, Input};
use rewind::{Config, History, HistoryCursor, Playback, Span};

const LENGTH: Span = seconds(30);
const CLIP: Span = seconds(3);
/// The clip runs this far past the death, to show the blast.
const AFTERMATH: Span = Span::ticks(24);
const SLOW_MOTION: f64 = 0.5;
const SCRUB_SPEED: f64 = 2.0;

struct Shooter {
    arena: Arena,
    history: History<Arena>,
    /// The copy that the kill cam plays into.
    past: Arena,
    cursor: HistoryCursor<Arena>,
    camera: Playback,
}

impl Example for Shooter {
    const NAME: &str = "killcam";
    const KEYS: &[Binding] = &[
        (&[Key::Left, Key::Right], "turn"),
        (&[Key::Up], "thrust"),
        (&[Key::Space], "fire"),
        (&[Key::A, Key::D], "scrub the kill cam"),
        (&[Key::S], "skip it"),
    ];

    fn new() -> Self {
        let arena = Arena::default();
        // Slow motion is smooth even from every third tick, because the samples are blended.
        let history =
            History::new(Config::default().length(LENGTH).interval(Span::ticks(3)), &arena);
        Self {
            past: arena.clone(),
            arena,
            history,
            cursor: HistoryCursor::new(),
            camera: Playback::new(),
        }
    }

    fn tick(&mut self, keys: &Keys) {
        let Self { arena, history, past, cursor, camera } = self;
        let deaths = arena.deaths;
        let turn = keys.axis(Key::Left, Key::Right);
        arena.update(Input { turn, thrust: keys.held(Key::Up), fire: keys.held(Key::Space) });
        history.record(arena);

        if arena.deaths > deaths {
            camera.play_range(history.newest() - CLIP, history.newest() + AFTERMATH);
        } else if keys.pressed(Key::S) {
            camera.cancel();
        }
        let scrub = f64::from(keys.axis(Key::A, Key::D));
        camera.set_speed(if scrub == 0.0 { SLOW_MOTION } else { scrub * SCRUB_SPEED });
        camera.update(Span::ticks(1), cursor.with(history, past));
    }

    fn draw(&self, canvas: &mut Canvas) {
        let history = &self.history;
        draw::scene(canvas, &self.arena);
        draw::score(canvas, &self.arena);
        let status = self.camera.status();
        if !status.is_live() {
            draw::inset(canvas, &self.past, status.progress(), &format!("{:.1}×", status.speed()));
        }
        let gauge = hud::Gauge::new(history.oldest(), history.playhead(), history.newest(), LENGTH);
        hud::history(canvas, &gauge, &format!("Recording: {}", hud::size(history.bytes())));
    }
}

fn main() -> std::process::ExitCode {
    common::run(script::die_and_watch)
}
