//! Shoots the wall down and rewinds it, checking the bodies against a copy of every tick.

use crate::Wall;
use crate::common::{DT, Key, Outcome, Script, hud};
use crate::scene::BRICKS;
use rapier3d::prelude::{Pose, RigidBodyHandle, Vector};
use rewind::Time;
use std::collections::HashMap;

/// Storage rounds poses and velocities, by well under these.
const POSE_TOLERANCE: f32 = 0.002;
const VELOCITY_TOLERANCE: f32 = 0.02;
/// A recorded tick at which bricks are flying and the second ball has not been fired.
const MID_AIR: usize = 84;

type Run = Script<Wall>;
type Bodies = HashMap<RigidBodyHandle, Body>;

struct Body {
    pose: Pose,
    linvel: Vector,
    angvel: Vector,
}

pub fn shoot_and_rewind(run: &mut Run) -> Outcome {
    let copies = demolish(run)?;
    rewind(run, &copies, MID_AIR)?;
    run.still("Hold R: the bricks fly back");
    resume_in_mid_air(run, &copies)?;
    rewind(run, &copies, 0)?;

    run.hold(&[Key::R], 20);
    run.hold(&[], 60);
    run.still("Release: the wall stands, the balls are gone");
    let left = run.example.scene.world.bodies.len();
    run.check(left == BRICKS + 1, format!("{left} bodies are left: the bricks and the platform"))?;
    let drift =
        bodies(run).iter().map(|(h, b)| gap(&b.pose, &copies[0][h].pose)).fold(0.0, f32::max);
    let finding = format!("a second after resuming, no brick has moved more than {drift:.4}");
    run.check(drift < 0.02, finding)
}

fn bodies(run: &Run) -> Bodies {
    let enabled = run.example.scene.world.rigid_bodies().filter(|(_, body)| body.is_enabled());
    enabled
        .map(|(h, b)| (h, Body { pose: *b.position(), linvel: b.linvel(), angvel: b.angvel() }))
        .collect()
}

/// The greater of the distances between two positions and between two quaternions.
fn gap(a: &Pose, b: &Pose) -> f32 {
    let turn = (a.rotation - b.rotation).length().min((a.rotation + b.rotation).length());
    a.translation.distance(b.translation).max(turn)
}

/// Fires two balls, and returns a copy of the bodies at each tick.
fn demolish(run: &mut Run) -> Result<Vec<Bodies>, Box<dyn std::error::Error>> {
    let mut copies = vec![bodies(run)];
    for tick in 1..=300 {
        run.tick(match tick {
            11 | 101 => &[Key::Space],
            70..=100 => &[Key::Right],
            _ => &[],
        });
        copies.push(bodies(run));
        if tick == 46 {
            run.still("Space fires a ball");
        }
    }
    run.still("The wall falls");
    let now = bodies(run);
    let moved = |(h, b): &(&_, &Body)| now.get(h).is_none_or(|now| gap(&now.pose, &b.pose) > 0.5);
    let fallen = copies[0].iter().filter(moved).count();
    run.check(fallen > BRICKS / 2, format!("two balls brought down {fallen} of {BRICKS} bricks"))?;
    let held = hud::duration(run.example.timeline.newest() - Time::ZERO);
    println!("Memory for {held}: {}.", run.example.memory());
    Ok(copies)
}

/// Holds R as far as tick `goal`, and compares every tick on the way.
fn rewind(run: &mut Run, copies: &[Bodies], goal: usize) -> Outcome {
    let (start, mut worst) = (run.example.timeline.playhead().tick() as usize, 0.0_f32);
    for tick in (goal..start).rev() {
        run.tick(&[Key::R]);
        // An even tick was recorded, and an odd one lies halfway between its neighbours.
        let (before, after) = (&copies[tick - tick % 2], &copies[tick + tick % 2]);
        let shown = bodies(run);
        if shown.len() != before.len() || !shown.keys().all(|handle| before.contains_key(handle)) {
            return Err(format!("the wrong bodies exist at tick {tick}").into());
        }
        for (handle, from) in before {
            let Some(to) = after.get(handle) else { continue };
            let expected = Pose::from_parts(
                from.pose.translation.midpoint(to.pose.translation),
                from.pose.rotation.slerp(to.pose.rotation, 0.5),
            );
            worst = worst.max(gap(&shown[handle].pose, &expected));
        }
    }
    let finding =
        format!("from tick {start} back to {goal}, no pose was off by more than {worst:.5}");
    run.check(worst < POSE_TOLERANCE, finding)
}

/// Releases R for one tick: what was in free flight must go on as it did the first time.
fn resume_in_mid_air(run: &mut Run, copies: &[Bodies]) -> Outcome {
    run.tick(&[]);
    let fall = run.example.scene.world.gravity * DT;
    let flies_freely = |handle: &RigidBodyHandle| {
        let pairs = copies[MID_AIR - 1..=MID_AIR + 2].windows(2);
        pairs
            .map(|pair| pair[1][handle].linvel - pair[0][handle].linvel)
            .all(|change| change.distance(fall) < 1e-4)
    };
    let resumed = bodies(run);
    let errors: Vec<_> = (resumed.iter().filter(|(handle, _)| flies_freely(handle)))
        .map(|(handle, body)| {
            let first = &copies[MID_AIR + 1][handle];
            body.linvel.distance(first.linvel).max(body.angvel.distance(first.angvel))
        })
        .collect();
    let (flying, worst) = (errors.len(), errors.into_iter().fold(0.0, f32::max));
    let finding = format!("{flying} bodies in mid-air flew on, their velocities within {worst:.4}");
    run.check(flying >= 10 && worst < VELOCITY_TOLERANCE, finding)?;
    let balls = resumed.len() - BRICKS - 1;
    run.check(balls == 1, "the ball that was fired after the playhead is gone")
}
