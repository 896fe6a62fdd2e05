//! A small game, in which things go wrong at known ticks.

use super::endless;
use rewind::file::Writer;
use rewind::{Events, History, Replay, Rewind, Span, Timeline};
use std::collections::BTreeMap;
use std::path::Path;

#[derive(Rewind)]
pub struct Game {
    pub name: String,
    pub player: Player,
    pub foes: Vec<Foe>,
}

#[derive(Rewind)]
pub struct Player {
    pub hp: i32,
    pub state: State,
    pub is_grounded: bool,
}

#[derive(Rewind)]
pub enum State {
    Running,
    Dead { cause: String },
}

#[derive(Rewind)]
pub struct Foe {
    #[rewind(key)]
    pub id: u32,
    pub at: Place,
    pub speed: f32,
}

#[derive(Rewind)]
pub struct Place {
    pub x: f32,
    pub y: f32,
}

/// The player loses a point of health every other tick, and dies at 202. Foe 5 leaves at 100, and
/// the speed of foe 7 is NaN from 150.
pub fn game_at(tick: u32) -> Game {
    let hp = 100 - tick as i32 / 2;
    let state = if hp < 0 { State::Dead { cause: "poison".into() } } else { State::Running };
    let foe = |id| Foe {
        id,
        at: Place { x: (tick * id) as f32 / 2.0, y: id as f32 },
        speed: if id == 7 && tick >= 150 { f32::NAN } else { id as f32 / 2.0 },
    };
    Game {
        name: "level 1".into(),
        player: Player { hp, state, is_grounded: tick % 60 >= 30 },
        foes: (5..9).filter(|&id| id != 5 || tick < 100).map(foe).collect(),
    }
}

pub fn games() -> impl Iterator<Item = Game> {
    (0..=300).map(game_at)
}

/// All four containers, for 300 ticks. The history has a cut at 60, and a branch from 100 to 120, in
/// which the level is called `first try`.
pub fn write_black_box(path: &Path) {
    let crates_at = |tick: u32| -> BTreeMap<u32, Place> {
        (tick / 100..3).map(|key| (key + 10, Place { x: tick as f32, y: key as f32 })).collect()
    };
    let mut history = History::new(endless(), &game_at(0));
    let mut timeline = Timeline::new(endless(), &mut crates_at(0));
    let mut replay = Replay::new(endless().interval(Span::ticks(50)), &0_u32);
    let mut events = Events::new(endless());
    let mut log = Writer::create(path).unwrap();
    log.set_metadata("build", "1.4.2").unwrap();
    for tick in 1..=300 {
        if tick == 60 {
            history.cut();
        } else if tick == 101 {
            for tick in 101..=120 {
                history.record(&Game { name: "first try".into(), ..game_at(tick) });
                log.append("game", &history).unwrap();
            }
            let mut game = game_at(120);
            history.rewind(Span::ticks(20), &mut game);
            history.resume(&mut game);
        }
        history.record(&game_at(tick));
        timeline.record(&mut crates_at(tick));
        replay.record(&(tick == 78), &tick);
        events.record((tick % 90 == 0).then(|| format!("bell {}", tick / 90)));
        log.append("game", &history).unwrap();
        log.append("crates", &timeline).unwrap();
        log.append("race", &replay).unwrap();
        log.append("sounds", &events).unwrap();
    }
    log.finish().unwrap();
}
