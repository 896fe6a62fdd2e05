//! Runs the race with scripted keys, and checks the ghost against a copy of every tick.

use crate::common::{Key, Outcome, Script, TICK_RATE, hud};
use crate::game::{FINISH, Race, hurdle_distance};
use crate::{Hurdles, LENGTH};
use rewind::Time;

const LAG: usize = TICK_RATE as usize;

struct Athlete<'a> {
    run: &'a mut Script<Hurdles>,
    /// The race at each tick.
    copies: Vec<Race>,
    ghosts: usize,
    wrong_ghosts: usize,
}

pub fn race(run: &mut Script<Hurdles>) -> Outcome {
    let folder = tempfile::tempdir()?;
    let best_file = folder.path().join("best.rewind");
    run.example = Hurdles::launch(best_file.clone());
    let first = first_launch(run)?;
    let saved = std::fs::read(&best_file)?;

    run.example = Hurdles::launch(best_file.clone());
    run.hold(&[], 20);
    let mut wrong_ghosts = 0;
    for copy in first[21..].iter().take_while(|race| race.runner.distance < FINISH) {
        run.tick(&[Key::Right]);
        wrong_ghosts += usize::from(run.example.best.ghost() != Some(&copy.runner));
        if run.example.replay.newest().tick() == 95 {
            run.still("The next launch races the best run");
        }
    }
    let size = hud::size(saved.len());
    run.check(wrong_ghosts == 0, format!("the next launch raced that run, from a file of {size}"))?;
    run.hold_until(&[Key::Right], "the finish", |hurdles| hurdles.race.runner.distance >= FINISH)?;
    run.check(std::fs::read(&best_file)? == saved, "its slower run did not replace the best")
}

/// Returns the race at each tick.
fn first_launch(run: &mut Script<Hurdles>) -> Result<Vec<Race>, Box<dyn std::error::Error>> {
    let mut athlete = Athlete { run, copies: vec![Race::default()], ghosts: 0, wrong_ghosts: 0 };
    athlete.run_to(hurdle_distance(2) + 3.0, true)?;
    athlete.run_to(hurdle_distance(3) + 0.7, false)?;
    athlete.run.still("The runner trips");
    athlete
        .run
        .check(athlete.run.example.race.fallen == [3], "the runner knocked a hurdle over")?;

    let ghost = athlete.run.example.ghost.clone();
    athlete.run.tick(&[Key::G]);
    athlete.copies.truncate(athlete.copies.len() - LAG);
    let Hurdles { race, replay, .. } = &athlete.run.example;
    let present = Time::at_tick(athlete.copies.len() as u64 - 1);
    let finding = format!("G put the runner on the ghost, and the run now ends at {present}");
    athlete.run.check(*race == ghost && replay.newest() == present, finding)?;

    athlete.run_to(hurdle_distance(3) + 0.3, true)?;
    athlete.run.still("Back to the ghost, and over");
    athlete.run_to(hurdle_distance(4) + 3.0, true)?;
    athlete.run.stop_filming();
    athlete.run_to(200.0, true)?;

    let Athlete { run, copies, ghosts, wrong_ghosts } = athlete;
    let Hurdles { race, replay, .. } = &mut run.example;
    let report = replay.check(race, Race::step);
    let Hurdles { race, replay, .. } = &run.example;
    run.check(race.fallen.is_empty(), "the second try cleared every hurdle in 200 m")?;
    run.check(
        wrong_ghosts == 0,
        format!("on {ghosts} ticks, the ghost was the race of 1 s before"),
    )?;
    run.check(report.ticks() > 0 && report.mismatch().is_none(), report)?;
    let held = replay.newest() - replay.oldest();
    let (time, size) = (hud::duration(held), hud::size(replay.bytes()));
    let finding = format!("the start has been forgotten, and the last {time} are held in {size}");
    run.check(replay.oldest() > Time::ZERO && held >= LENGTH, finding)?;
    Ok(copies)
}

impl Athlete<'_> {
    fn run_to(&mut self, distance: f32, jumping: bool) -> Outcome {
        let arrived = |hurdles: &Hurdles| hurdles.race.runner.distance >= distance;
        self.run.repeat_until("the runner", arrived, |run| {
            let race = &run.example.race;
            let close = hurdle_distance(race.next_hurdle()) - race.runner.distance < 2.6;
            run.tick(if jumping && close { &[Key::Right, Key::Space] } else { &[Key::Right] });
            self.copies.push(run.example.race.clone());
            let expected = &self.copies[self.copies.len().saturating_sub(LAG + 1)];
            self.ghosts += 1;
            self.wrong_ghosts += usize::from(run.example.ghost != *expected);
        })
    }
}
