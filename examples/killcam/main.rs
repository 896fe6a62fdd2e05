//! A shooter with a kill cam. Each death is kept as a clip, which a cursor plays into a second copy
//! of the arena while the live game goes on and keeps recording.

#[path = "../common/mod.rs"]
pub mod common;
mod draw;
mod game;
mod script;

use common::{Binding, Canvas, Example, Key, Keys, hud, seconds};
use game::{Arena, Input};
use rewind::{Config, History, HistoryCursor, Playback, Span, Time};

const LENGTH: Span = seconds(4);
const LEAD_IN: Span = seconds(3);
/// The clip runs this far past the death, to show the blast.
const AFTERMATH: Span = Span::ticks(24);
const SLOW_MOTION: f64 = 0.5;
const SCRUB_SPEED: f64 = 2.0;

struct Shooter {
    arena: Arena,
    history: History<Arena>,
    died_at: Option<Time>,
    /// The last death, which outlasts the history's window.
    clip: History<Arena>,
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
        (&[Key::K], "see it again"),
    ];

    fn new() -> Self {
        let arena = Arena::default();
        // Slow motion is smooth even from every third tick, because the samples are blended.
        let history =
            History::new(Config::default().length(LENGTH).interval(Span::ticks(3)), &arena);
        Self {
            past: arena.clone(),
            died_at: None,
            clip: history.clip(..),
            arena,
            history,
            cursor: HistoryCursor::new(),
            camera: Playback::new(),
        }
    }

    fn tick(&mut self, keys: &Keys) {
        let Self { arena, history, died_at, clip, past, cursor, camera } = self;
        let deaths = arena.deaths;
        let turn = keys.axis(Key::Left, Key::Right);
        arena.update(Input { turn, thrust: keys.held(Key::Up), fire: keys.held(Key::Space) });
        history.record(arena);

        if arena.deaths > deaths {
            // The interval may have skipped the very tick of the hit.
            history.sample_now(arena);
            *died_at = Some(history.newest());
        }
        let filmed = died_at.take_if(|death| history.newest() >= *death + AFTERMATH);
        if let Some(death) = filmed {
            *clip = history.clip(death - LEAD_IN..);
        }
        if filmed.is_some() || keys.pressed(Key::K) && arena.deaths > 0 {
            camera.play_range(clip.oldest(), clip.newest());
        } else if keys.pressed(Key::S) {
            camera.cancel();
        }
        let scrub = f64::from(keys.axis(Key::A, Key::D));
        camera.set_speed(if scrub == 0.0 { SLOW_MOTION } else { scrub * SCRUB_SPEED });
        camera.update(Span::ticks(1), cursor.with(clip, past));
    }

    fn record(&self, log: &mut rewind::file::Writer) -> Result<(), rewind::FileError> {
        log.append("arena", &self.history)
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
