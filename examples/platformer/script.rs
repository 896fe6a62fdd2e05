//! Solves the level with scripted keys, and checks each rewind against copies of the game.

use crate::Platformer;
use crate::common::{Key, Outcome, Script};
use crate::game::{DOOR_TICKS, DOORWAY, Footing, GOLD, Game, Input, State};
use rewind::Span;
use std::error::Error;

type Run = Script<Platformer>;

pub fn solve(run: &mut Run) -> Outcome {
    run.hold(&[], 24);
    let start = run.example.game.clone();
    reach_the_pit(run)?;
    dive(run)?;
    rewind_to(run, &start)?;
    reach_the_pit(run)?;
    reach_the_lever(run)?;
    let at_the_lever = run.example.game.ticks;
    let first_try = fail_at_the_door(run)?;
    run.hold_until(&[Key::R], "the rewind", |p| p.game.ticks == at_the_lever)?;
    let timer = run.example.game.door.ticks_left;
    run.check(timer == DOOR_TICKS, format!("the door's timer got {timer} ticks back"))?;
    finish(run, &first_try)?;
    run.stop_filming();
    try_speeds(run)
}

fn run_to(run: &mut Run, x: f32) -> Outcome {
    run.hold_until(&[Key::Right], "the player to run on", |p| p.game.player.feet.x >= x)
}

fn jump(run: &mut Run) -> Outcome {
    run.tick(&[Key::Right, Key::Space]);
    land(run)
}

fn land(run: &mut Run) -> Outcome {
    run.hold_until(&[Key::Right], "a landing", |p| p.game.player.state == State::Grounded)
}

/// Takes the ledge over the first enemy.
fn reach_the_pit(run: &mut Run) -> Outcome {
    run_to(run, 110.0)?;
    jump(run)?;
    run_to(run, 290.0)?;
    land(run)
}

/// Falls through the green coin, onto the spikes.
fn dive(run: &mut Run) -> Outcome {
    run_to(run, 385.0)?;
    run.hold(&[], 8);
    run_to(run, 445.0)?;
    run.hold_until(&[], "the green coin", |p| p.game.green.is_none())?;
    let finding = "after the green coin, every sequence of moves ends on the spikes";
    run.check(is_doomed(&run.example.game, 10), finding)?;

    run.hold_until(&[], "the spikes", |p| p.game.player.state == State::Dead)?;
    let dead = run.example.game.clone();
    run.tick(&[Key::Left, Key::Space]);
    run.hold(&[], 44);
    run.still("The green coin costs a life");
    run.check(run.example.game == dead, "death froze the game for 45 ticks")
}

/// Whether the player dies within `ticks`, whatever is pressed.
fn is_doomed(game: &Game, ticks: u32) -> bool {
    let after = |run| {
        let mut game = game.clone();
        // Jumping does nothing in the air, so it is always tried.
        game.update(Input { run, jump: true });
        game
    };
    match game.player.state {
        State::Dead => true,
        State::Airborne if ticks > 0 => (-1..=1).all(|run| is_doomed(&after(run), ticks - 1)),
        _ => false,
    }
}

fn rewind_to(run: &mut Run, earlier: &Game) -> Outcome {
    let dead = run.example.game.clone();
    run.hold_until(&[Key::R], "the rewind", |p| p.game.ticks == earlier.ticks)?;
    let game = &run.example.game;
    let expected = Game { green: None, ..earlier.clone() };
    let ticks = dead.ticks - game.ticks;
    run.check(
        *game == expected,
        format!("{ticks} ticks back, all but the green coin is as it was"),
    )?;
    let coins = game.gold.len() - dead.gold.len();
    let raised = dead.platforms[0].footing != Footing::Firm;
    run.check(coins > 0 && raised, format!("{coins} gold coins and a fallen platform came back"))?;
    run.still("Rewinding keeps only the green coin");
    Ok(())
}

fn reach_the_lever(run: &mut Run) -> Outcome {
    run_to(run, 370.0)?;
    jump(run)?;
    run_to(run, 540.0)?;
    run.tick(&[Key::Right, Key::Space]);
    run_to(run, 634.0)?;
    run.hold_until(&[], "a landing", |p| p.game.player.state == State::Grounded)
}

/// Holds the lever, and runs for the door alone. Returns the game at each tick.
fn fail_at_the_door(run: &mut Run) -> Result<Vec<Game>, Box<dyn Error>> {
    let mut copies = Vec::new();
    for (keys, ticks) in [(&[][..], 60), (&[Key::Right], 50), (&[], 25)] {
        for _ in 0..ticks {
            run.tick(keys);
            copies.push(run.example.game.clone());
        }
    }
    let opened = copies.iter().any(|game| game.door.body().bottom() < DOORWAY.y + 10.0);
    let game = &run.example.game;
    let gap = DOORWAY.x - game.player.feet.x;
    let is_stuck = game.player.state == State::Grounded && (0.0..15.0).contains(&gap);
    run.check(opened && is_stuck, "at a full run from the lever, the door has shut again")?;
    run.still("Alone, the door is too far");
    Ok(copies)
}

/// Runs for the door while the shadow holds the lever.
fn finish(run: &mut Run, first_try: &[Game]) -> Outcome {
    let mut faithful = 0;
    while run.example.game.player.feet.x < DOORWAY.x && faithful < first_try.len() {
        run.tick(&[Key::Right]);
        if run.example.game.shadow.as_ref() != Some(&first_try[faithful].player) {
            return Err(format!("the shadow strayed after {faithful} ticks").into());
        }
        faithful += 1;
    }
    let holds = run.example.game.shadow.as_ref().is_some_and(|shadow| shadow.is_at_the_lever());
    run.check(holds, format!("for {faithful} ticks the shadow did as before, and held the lever"))?;
    run.still("The past self holds the lever");
    run.hold_until(&[Key::Right], "the exit", |p| p.game.is_over())?;
    run.hold(&[], 60);
    let game = &run.example.game;
    let gold = GOLD.len() - game.gold.len();
    let finding = format!("the level is solved at tick {}, with {gold} gold coins", game.ticks);
    run.check(game.player.state == State::Home, finding)?;

    let mut empty_handed = Game { green: Game::new().green, ..game.clone() };
    empty_handed.update(Input { run: 1, jump: false });
    run.check(!empty_handed.is_over(), "without the green coin, the exit stays shut")
}

fn try_speeds(run: &mut Run) -> Outcome {
    for (key, ticks) in [(Key::Down, 2), (Key::Up, 64)] {
        for _ in 0..6 {
            run.tick(&[key]);
            run.tick(&[]);
        }
        let start = run.example.history.playhead();
        run.hold(&[Key::R], 8);
        let moved = start - run.example.history.playhead();
        let finding =
            format!("at {}×, 8 ticks of rewinding go back {moved}", run.example.playback.speed());
        run.check(moved == Span::ticks(ticks), finding)?;
    }
    Ok(())
}
