//! Knock a wall down, and hold R to put it back. The physics is rapier's.

#[path = "../common/mod.rs"]
pub mod common;
mod draw;
mod scene;
mod script;

use common::{Binding, Canvas, Example, Key, Keys, hud, seconds};
use rewind::rapier3d_036::BodyTimeline;
use rewind::{Config, Playback, Span};
use scene::Scene;

const LENGTH: Span = seconds(10);
/// Only every second tick is recorded. The ticks between are blended.
const INTERVAL: Span = Span::ticks(2);

struct Wall {
    scene: Scene,
    timeline: BodyTimeline,
    playback: Playback,
}

impl Example for Wall {
    const NAME: &str = "wall";
    const KEYS: &[Binding] = &[
        (&[Key::Space], "fire"),
        (&[Key::Left, Key::Right], "aim"),
        (&[Key::R], "hold to rewind"),
        (&[Key::N], "new wall"),
    ];

    fn new() -> Self {
        let mut scene = Scene::new();
        let config = Config::default().length(LENGTH).interval(INTERVAL);
        let timeline = BodyTimeline::new(config, &mut scene.world);
        Self { scene, timeline, playback: Playback::new() }
    }

    fn tick(&mut self, keys: &Keys) {
        if keys.pressed(Key::N) {
            *self = Self::new();
        }
        let Self { scene, timeline, playback } = self;
        playback.hold(keys.held(Key::R));
        if playback.update(Span::ticks(1), timeline.with(&mut scene.world)).is_live() {
            scene.update(keys.axis(Key::Left, Key::Right), keys.pressed(Key::Space));
            timeline.record(&mut scene.world);
        }
    }

    fn record(&self, log: &mut rewind::file::Writer) -> Result<(), rewind::FileError> {
        log.append("bodies", &self.timeline)
    }

    fn draw(&self, canvas: &mut Canvas) {
        let timeline = &self.timeline;
        draw::scene(canvas, &self.scene);
        if timeline.is_rewound() {
            hud::rewinding(canvas, "Rewind");
        }
        let gauge =
            hud::Gauge::new(timeline.oldest(), timeline.playhead(), timeline.newest(), LENGTH);
        hud::history(canvas, &gauge, &self.memory());
    }
}

impl Wall {
    /// The timeline's whole heap, beside 13 floats for each brick in each sample.
    fn memory(&self) -> String {
        let held = self.timeline.newest() - self.timeline.oldest();
        let samples = (held.as_ticks() / INTERVAL.as_ticks()) as usize + 1;
        let raw = samples * scene::BRICKS * size_of::<[f32; 13]>();
        format!("{} packed, {} raw", hud::size(self.timeline.bytes()), hud::size(raw))
    }
}

fn main() -> std::process::ExitCode {
    common::run(script::shoot_and_rewind)
}
