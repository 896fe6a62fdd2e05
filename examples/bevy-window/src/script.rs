//! `--script FOLDER` loses the game and undoes that, three times, and saves screenshots there.
//!
//! It fails unless each undone game over leaves the very pixels of the first run. So the banner and
//! the red light have left the screen, the statue is drawn once, and every crate is where it was.

use crate::game::Stage;
use bevy::prelude::*;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured, save_to_disk};
use bevy::time::TimeUpdateStrategy;
use rewind::bevy_019::prelude::*;
use std::collections::{BTreeMap, VecDeque};
use std::path::PathBuf;

const TICKS_A_FRAME: u32 = 8;
/// The ball has just hit the tower.
const RESUMED: u32 = 152;
const COMPARED: u32 = 160;
const LOST: u32 = 240;
/// Scenes, text and shaders take a few frames to appear.
const SETTLING_FRAMES: usize = 4;

enum Step {
    RunTo(u32),
    Seek(u32),
    Resume,
    Wait,
    Expect(Stage),
    /// Saves a picture, which must equal the first that was taken at this tick.
    Shoot(String),
}

#[derive(Resource)]
struct Script {
    folder: PathBuf,
    steps: VecDeque<Step>,
    is_shooting: bool,
    first_pictures: BTreeMap<u32, Image>,
    has_failed: bool,
}

pub fn plugin(folder: PathBuf) -> impl Fn(&mut App) {
    move |app| {
        std::fs::create_dir_all(&folder).expect("the folder for screenshots cannot be made");
        app.insert_resource(Script {
            folder: folder.clone(),
            steps: steps(),
            is_shooting: false,
            first_pictures: BTreeMap::new(),
            has_failed: false,
        })
        .add_systems(Last, direct.run_if(|script: Res<Script>| !script.is_shooting));
        let tick = app.world().resource::<Time<Fixed>>().timestep();
        app.insert_resource(TimeUpdateStrategy::ManualDuration(tick * TICKS_A_FRAME));
    }
}

fn steps() -> VecDeque<Step> {
    let still = |stage, name: String| {
        let settle = (0..SETTLING_FRAMES).map(|_| Step::Wait);
        settle.chain([Step::Expect(stage), Step::Shoot(name)])
    };
    let mut steps = VecDeque::from([Step::RunTo(RESUMED)]);
    steps.extend(still(Stage::Playing, "0-hit".into()));
    steps.push_back(Step::RunTo(COMPARED));
    steps.extend(still(Stage::Playing, "0-falling".into()));
    for round in 1..=3 {
        steps.push_back(Step::RunTo(LOST));
        steps.extend(still(Stage::GameOver, format!("{round}-game-over")));
        steps.push_back(Step::Seek(RESUMED));
        steps.extend(still(Stage::Playing, format!("{round}-rewound")));
        steps.extend([Step::Resume, Step::RunTo(COMPARED)]);
        steps.extend(still(Stage::Playing, format!("{round}-resumed")));
    }
    steps
}

/// The game is paused but for `RunTo`.
fn direct(
    mut script: ResMut<Script>,
    mut rewinder: ResMut<Rewinder>,
    mut clock: ResMut<Time<Virtual>>,
    stage: Res<State<Stage>>,
    mut commands: Commands,
) {
    let now = (rewinder.playhead() - rewind::Time::ZERO).as_ticks() as u32;
    clock.pause();
    match script.steps.pop_front() {
        Some(Step::RunTo(tick)) if now < tick => {
            clock.unpause();
            script.steps.push_front(Step::RunTo(tick));
        }
        Some(Step::RunTo(_) | Step::Wait) => {}
        Some(Step::Seek(tick)) => rewinder.seek(rewind::Time::ZERO + Span::ticks(tick.into())),
        Some(Step::Resume) => rewinder.resume(),
        Some(Step::Expect(expected)) => assert_eq!(*stage.get(), expected, "at tick {now}"),
        Some(Step::Shoot(name)) => {
            script.is_shooting = true;
            let save = save_to_disk(script.folder.join(&name).with_extension("png"));
            let compare = move |shot: On<ScreenshotCaptured>, mut script: ResMut<Script>| {
                script.compare(&name, now, &shot.image);
            };
            commands.spawn(Screenshot::primary_window()).observe(save).observe(compare);
        }
        None if script.has_failed => _ = commands.write_message(AppExit::error()),
        None => _ = commands.write_message(AppExit::Success),
    }
}

impl Script {
    fn compare(&mut self, name: &str, tick: u32, picture: &Image) {
        self.is_shooting = false;
        let first = self.first_pictures.entry(tick).or_insert_with(|| picture.clone());
        let pairs = pixels(first).zip(pixels(picture));
        let differing = pairs.filter(|(first, now)| first != now).count();
        println!("{name}: {differing} pixels differ from the first picture of tick {tick}");
        // A blank screen would equal itself.
        let is_blank = pixels(picture).min() == pixels(picture).max();
        self.has_failed |= differing > 0 || is_blank;
    }
}

fn pixels(picture: &Image) -> impl Iterator<Item = &[u8]> {
    picture.data.iter().flat_map(|bytes| bytes.chunks(4))
}
