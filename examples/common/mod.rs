//! What the playable examples share: flags, a window, a scripted run, drawing and music.

mod args;
mod black_box;
mod canvas;
mod font;
pub mod hud;
mod keys;
mod pictures;
mod raster;
mod script;
mod window;

pub use canvas::{Canvas, Color, SCREEN, clip, rgb};
pub use font::Align;
pub use keys::{Binding, Keys};
pub use macroquad::input::KeyCode as Key;
pub use script::{Outcome, Script};

use args::Command;
use black_box::BlackBox;
use rewind::{FileError, Span, file::Writer};
use std::process::ExitCode;

/// Ticks a second, in every example.
pub const TICK_RATE: u32 = 60;
/// Seconds a tick.
pub const DT: f32 = 1.0 / TICK_RATE as f32;

/// The length of a whole number of seconds.
pub const fn seconds(seconds: i64) -> Span {
    Span::ticks(seconds * TICK_RATE as i64)
}

/// A game that a player or a script can drive.
pub trait Example: 'static {
    const NAME: &str;
    const KEYS: &[Binding];

    fn new() -> Self;
    fn tick(&mut self, keys: &Keys);
    fn draw(&self, canvas: &mut Canvas);
    /// Called after each tick, if there is a black box.
    fn record(&self, log: &mut Writer) -> Result<(), FileError>;
    /// Called once for a player, and never for a script.
    fn start_sound(&mut self) {}
}

/// Plays `E` in a window, or runs `script` on it if the flags say so or there is no display.
pub fn run<E: Example>(script: fn(&mut Script<E>) -> Outcome) -> ExitCode {
    let (outputs, is_scripted) = match args::parse(std::env::args_os().skip(1)) {
        Err(error) => {
            eprintln!("error: {error}\n\n{}", args::usage(E::NAME, E::KEYS));
            return ExitCode::from(2);
        }
        Ok(Command::Help) => {
            println!("{}", args::usage(E::NAME, E::KEYS));
            return ExitCode::SUCCESS;
        }
        Ok(Command::Play(outputs)) => (outputs, false),
        Ok(Command::Script(outputs)) => (outputs, true),
    };
    let outcome = BlackBox::create(outputs.recording.as_deref(), E::NAME)
        .map_err(Into::into)
        .and_then(|black_box| {
            if is_scripted || !window::play::<E>(black_box.clone()) {
                if !is_scripted {
                    println!("No window can be opened, so a script plays instead.");
                }
                Script::run(script, &outputs, black_box.clone())?;
            }
            black_box.finish().map_err(Box::<dyn std::error::Error>::from)
        });
    if let Err(error) = &outcome {
        eprintln!("error: {error}");
    }
    if outcome.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// One whole frame: the game, and its keys beneath it.
fn frame<E: Example>(example: &E, keys: &Keys) -> Canvas {
    let mut canvas = Canvas::default();
    example.draw(&mut canvas);
    hud::keys(&mut canvas, E::KEYS, keys);
    canvas
}

/// A fixed pseudo-random number in `0..1` for each `index`, for scattering scenery.
pub fn scatter(index: u32) -> f32 {
    let mixed = (0..2).fold(index + 1, |x, _| (x ^ x >> 15).wrapping_mul(0x9e37_79b1));
    (mixed >> 8) as f32 / (1 << 24) as f32
}
