//! Solves the level with scripted keys, and checks each rewind against copies of the game.

use crate::Platformer;
use crate::common::{Key, Outcome, Script};
use crate::game::{Footing, GOLD, Game, Input, State};
use rewind::Span;

type Run = Script<Platformer>;

pub fn solve(run: &mut Run) -> Outcome {
    run.hold(&[], 24);
    let start = run.example.game.clone();
    reach_the_pit(run)?;
    dive(run)?;
    rewind_to(run, &start)?;
    reach_the_pit(run)?;
    finish(run)?;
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

/// Crosses the pit, pulls the lever and runs for the door.
fn finish(run: &mut Run) -> Outcome {
    run_to(run, 370.0)?;
    jump(run)?;
    run_to(run, 540.0)?;
    jump(run)?;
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
        let (start, timer) = (run.example.history.playhead(), run.example.game.door.ticks_left);
        run.hold(&[Key::R], 8);
        let moved = start - run.example.history.playhead();
        let finding =
            format!("at {}×, 8 ticks of rewinding go back {moved}", run.example.playback.speed());
        run.check(moved == Span::ticks(ticks), finding)?;
        if key == Key::Down {
            let gained = i64::from(run.example.game.door.ticks_left) - i64::from(timer);
            run.check(gained == ticks, format!("the door's timer got {gained} ticks back"))?;
        }
    }
    Ok(())
}
