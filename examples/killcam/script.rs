//! Flies until the ship is shot, and checks the kill cam against a copy of every tick.

use crate::common::{Key, Outcome, Script};
use crate::game::Arena;
use crate::{AFTERMATH, LEAD_IN, SLOW_MOTION, Shooter};
use rewind::{Span, Time};

/// How far a blended bullet may be from its straight path, in pixels.
const TOLERANCE: f32 = 0.01;

pub fn die_and_watch(run: &mut Script<Shooter>) -> Outcome {
    let mut copies = vec![Arena::default()];
    let mut fly = |run: &mut Script<Shooter>, keys: &[Key]| {
        run.tick(keys);
        copies.push(run.example.arena.clone());
    };
    run.repeat_until("a death", |s| s.arena.deaths == 1, |run| fly(run, pilot(&run.example)))?;
    let death = run.example.history.newest();
    let filming = |s: &Shooter| !s.camera.status().is_live();
    run.repeat_until("the kill cam", filming, |run| fly(run, pilot(&run.example)))?;
    let start = run.example.camera.status().time();
    let began = run.example.history.newest();
    run.check(
        start <= death - LEAD_IN && !death.tick().is_multiple_of(3),
        format!("the ship died at {death}, between two samples, and the clip began at {start}"),
    )?;

    let mut shown = Vec::new();
    let mut watch = |run: &mut Script<Shooter>, keys: &[Key]| {
        fly(run, keys);
        let status = run.example.camera.status();
        if !status.is_live() {
            shown.push((status.time(), run.example.past.clone()));
        }
    };
    let reached = |time| move |s: &Shooter| s.camera.status().time() >= time;
    let halfway = reached(death - LEAD_IN * 0.5);
    run.repeat_until("the clip", halfway, |run| watch(run, pilot(&run.example)))?;
    let (played, passed) =
        (run.example.camera.status().time() - start, run.example.history.newest() - began);
    let slow = (played.as_ticks() - passed.as_ticks() * SLOW_MOTION).abs() < 0.01;
    run.check(slow, format!("the clip played {played} while the live game recorded {passed}"))?;
    run.still("The game goes on under the kill cam");

    (0..10).for_each(|_| watch(run, &[Key::A]));
    let scrubbed = start + played - run.example.camera.status().time();
    run.check(scrubbed == Span::ticks(20), format!("holding A scrubbed back {scrubbed}"))?;
    let blast = reached(death + AFTERMATH * 0.4);
    run.repeat_until("the blast", blast, |run| watch(run, &[Key::D, Key::Up, Key::Space]))?;
    run.still("Scrubbing to the hit");
    let ended = |s: &Shooter| s.camera.status().is_live();
    run.repeat_until("the clip to end", ended, |run| watch(run, pilot(&run.example)))?;

    watch(run, &[Key::K]);
    let near = reached(death - Span::ticks(4));
    run.repeat_until("the second showing", near, |run| watch(run, &[Key::D, Key::Up]))?;
    run.repeat_until("the hit", reached(death), |run| watch(run, &[Key::Up]))?;
    let oldest = run.example.history.oldest();
    run.check(
        oldest > death && run.example.past == copies[death.tick() as usize],
        format!("the history now starts at {oldest}, and the clip still shows the very hit"),
    )?;
    compare(run, &shown, &copies)
}

/// Weaves across the screen, firing in bursts.
fn pilot(shooter: &Shooter) -> &'static [Key] {
    match shooter.history.newest().tick() / 20 % 6 {
        0 | 1 => &[Key::Up, Key::Space],
        2 => &[Key::Left, Key::Space],
        3 => &[Key::Up],
        _ => &[Key::Space],
    }
}

/// Checks each frame that the kill cam showed against the live game's copies.
fn compare(run: &Script<Shooter>, shown: &[(Time, Arena)], copies: &[Arena]) -> Outcome {
    let (mut bullets, mut wraps, mut worst) = (0, 0, 0.0_f32);
    let samples: Vec<_> = run.example.clip.iter(..).map(|(time, _)| time).collect();
    for (time, past) in shown {
        let later = samples.partition_point(|sample| sample <= time);
        let Some(&[start, end]) = samples.get(later - 1..=later) else { continue };
        let [before, after] = [start, end].map(|sample| &copies[sample.tick() as usize]);
        let ids = |arena: &Arena| arena.bullets.iter().map(|bullet| bullet.id).collect::<Vec<_>>();
        if ids(past) != ids(before) || past.deaths != before.deaths {
            return Err(format!("the kill cam showed the wrong objects at {time}").into());
        }
        let share = ((*time - start).as_ticks() / (end - start).as_ticks()) as f32;
        for (seen, from) in past.bullets.iter().zip(&before.bullets) {
            let Some(to) = after.bullets.iter().find(|to| to.id == from.id) else { continue };
            let expected = from.motion.offset_to(&to.motion) * share;
            worst = worst.max(from.motion.offset_to(&seen.motion).distance(expected));
            bullets += 1;
            wraps += usize::from(from.motion.position().distance(to.motion.position()) > 100.0);
        }
    }
    let finding = format!(
        "in {} frames, {bullets} blended bullets ({wraps} of them across an edge) were at most \
         {worst:.4} pixels off their paths",
        shown.len()
    );
    run.check(wraps > 0 && worst < TOLERANCE, finding)
}
