//! The command line.

use super::Binding;
use std::{ffi::OsString, path::PathBuf};

pub enum Command {
    Help,
    Play(Outputs),
    Script(Outputs),
}

/// The files to write. Only a scripted run makes pictures.
#[derive(Default)]
pub struct Outputs {
    pub picture: Option<PathBuf>,
    pub animation: Option<PathBuf>,
    pub recording: Option<PathBuf>,
}

pub fn parse(mut args: impl Iterator<Item = OsString>) -> Result<Command, String> {
    let mut outputs = Outputs::default();
    let mut scripted = false;
    while let Some(arg) = args.next() {
        match &*arg.to_string_lossy() {
            "--help" | "-h" => return Ok(Command::Help),
            "--headless" => {}
            flag @ "--picture" => set_file(&mut outputs.picture, flag, "png", args.next())?,
            flag @ "--animation" => set_file(&mut outputs.animation, flag, "gif", args.next())?,
            flag @ "--record" => {
                set_file(&mut outputs.recording, flag, "rewind", args.next())?;
                continue;
            }
            other => return Err(format!("unknown argument `{other}`")),
        }
        scripted = true;
    }
    Ok(if scripted { Command::Script(outputs) } else { Command::Play(outputs) })
}

fn set_file(
    slot: &mut Option<PathBuf>,
    flag: &str,
    extension: &str,
    value: Option<OsString>,
) -> Result<(), String> {
    let path = value
        .map(PathBuf::from)
        .filter(|path| path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension)))
        .ok_or_else(|| format!("`{flag}` needs a file name that ends in .{extension}"))?;
    match slot.replace(path) {
        Some(_) => Err(format!("`{flag}` is given twice")),
        None => Ok(()),
    }
}

pub fn usage(name: &str, bindings: &[Binding]) -> String {
    let mut text = format!(
        "Usage: cargo run --release --example {name} [-- FLAGS]

Flags:
  --headless            Play a script that checks the game, with no window
  --picture FILE.png    Play the script and write a filmstrip of it
  --animation FILE.gif  Play the script and write an animation of it
  --record FILE.rewind  Keep a black box of the game, or of the script
  --help                Print this text

Keys:
"
    );
    for (keys, action) in bindings {
        let names: Vec<_> = keys.iter().map(|key| format!("{key:?}")).collect();
        text += &format!("  {:22}{action}\n", names.join(", "));
    }
    text + "  Escape                quit"
}
