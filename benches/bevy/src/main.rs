//! The plugin beside bevy_ggrs, both keeping 600 ticks of the same components on 10,000 entities.
//!
//! The entities play back ten runs of the wall scene. The root package's storage benchmark leaves
//! those in `target/tmp`; another folder may be given as the argument.

#[path = "../../../tests/common/counting.rs"]
#[allow(dead_code)]
mod counting;

use bevy::{prelude::*, time::TimePlugin};
use bevy_ggrs::{GgrsComponentSnapshots, LoadWorld, Rollback, RollbackApp, RollbackFrameCount};
use bevy_ggrs::{GgrsResourceSnapshots, RollbackOrdered, SaveWorld, SnapshotPlugin};
use counting::count;
use rewind::bevy_019::prelude::*;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

const TICKS: usize = 600;
const RUNS: usize = 10;
const BODIES: usize = 1000;

/// Position, rotation, linear velocity and angular velocity.
type RawBody = [f32; 13];

trait Speed: Component<Mutability = bevy::ecs::component::Mutable> + Copy + PartialEq {
    fn new(linear: Vec3, angular: Vec3) -> Self;
}

macro_rules! velocity {
    ($name:ident, $($packing:tt)*) => {
        #[derive(Component, Rewind, Clone, Copy, PartialEq)]
        struct $name(#[rewind(lerp, $($packing)*)] Vec3, #[rewind(lerp, $($packing)*)] Vec3);

        impl Speed for $name {
            fn new(linear: Vec3, angular: Vec3) -> Self {
                Self(linear, angular)
            }
        }
    };
}

velocity!(Velocity, delta);
velocity!(QuantizedVelocity, quantize = 0.01);

/// What differs between the two libraries.
struct Recorder {
    record: fn(&mut World, usize),
    /// Restores a tick, which is the one before the last that was restored.
    restore: fn(&mut World, usize),
}

const OURS: Recorder = Recorder {
    record: |world, tick| {
        if tick == 0 { world.run_schedule(First) } else { world.run_schedule(FixedLast) }
    },
    restore: |world, tick| {
        world.resource_mut::<Rewinder>().seek(rewind::Time::at_tick(tick as u64));
        world.run_schedule(First);
    },
};

const GGRS: Recorder = Recorder {
    record: |world, tick| {
        world.resource_mut::<RollbackFrameCount>().0 = tick as i32;
        world.run_schedule(SaveWorld);
    },
    restore: |world, tick| {
        world.resource_mut::<RollbackFrameCount>().0 = tick as i32;
        world.run_schedule(LoadWorld);
    },
};

fn ours() -> App {
    let mut app = App::new();
    app.add_plugins((TimePlugin, RewindPlugin::default()));
    app
}

/// Without its `bookkeeping` of entities and parents, it could not undo a spawn or a despawn.
fn ggrs(bookkeeping: bool) -> App {
    fn keep_all<C: Component>(app: &mut App) {
        app.world_mut().resource_mut::<GgrsComponentSnapshots<C>>().set_depth(TICKS);
    }

    let mut app = App::new();
    if bookkeeping {
        let world = app.add_plugins(SnapshotPlugin).world_mut();
        world.resource_mut::<GgrsComponentSnapshots<Entity>>().set_depth(TICKS);
        world.resource_mut::<GgrsResourceSnapshots<RollbackOrdered>>().set_depth(TICKS);
        keep_all::<ChildOf>(&mut app);
    } else {
        app.init_resource::<RollbackOrdered>().init_resource::<RollbackFrameCount>();
    }
    app.rollback_component_with_copy::<Transform>().rollback_component_with_copy::<Velocity>();
    keep_all::<Transform>(&mut app);
    keep_all::<Velocity>(&mut app);
    app
}

fn read_traces(folder: &Path) -> Result<Vec<Vec<RawBody>>, String> {
    let read = |seed| {
        let file = folder.join(format!("wall-{seed}.trace"));
        let bytes = std::fs::read(&file).unwrap_or_default();
        let floats: Vec<_> = bytes.as_chunks().0.iter().map(|it| f32::from_le_bytes(*it)).collect();
        let trace = floats.as_chunks().0.to_vec();
        (trace.len() == TICKS * BODIES).then_some(trace).ok_or_else(|| {
            let command = "cargo bench --bench storage -- wall/10000";
            format!("{} is missing or damaged: run `{command}` to make it", file.display())
        })
    };
    (1..=RUNS).map(read).collect()
}

fn frame<V: Speed>(traces: &[Vec<RawBody>], tick: usize) -> impl Iterator<Item = (Transform, V)> {
    traces.iter().flat_map(move |trace| &trace[tick * BODIES..][..BODIES]).map(|raw| {
        let vector = |at: usize| Vec3::from_slice(&raw[at..]);
        let pose =
            Transform::from_translation(vector(0)).with_rotation(Quat::from_slice(&raw[3..]));
        (pose, V::new(vector(7), vector(10)))
    })
}

fn spawn(world: &mut World, bundles: impl Iterator<Item = impl Bundle>) -> Vec<Entity> {
    let entities = bundles.map(|bundle| world.spawn(bundle).id()).collect();
    world.flush();
    entities
}

fn timed(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}

fn median_in_microseconds(mut times: Vec<Duration>) -> u128 {
    times.sort();
    times[times.len() / 2].as_micros()
}

/// Prints one row. With `moves` off, the scene stays at its first frame.
fn measure<V: Speed>(
    name: &str,
    (mut app, recorder, marker): (App, Recorder, impl Bundle + Copy),
    traces: &[Vec<RawBody>],
    moves: bool,
) {
    let frame = |tick| frame::<V>(traces, if moves { tick } else { 0 });
    let world = app.world_mut();
    // A library may allocate as an entity is marked, so whatever that adds to a plain spawn counts.
    let (entities, marked) = count(|| spawn(world, frame(0).map(|body| (body, marker))));
    let mut plain_world = World::new();
    let (_, plain) = count(|| spawn(&mut plain_world, frame(0)));

    let (mut records, mut bytes) = (Vec::with_capacity(TICKS), marked.bytes - plain.bytes);
    for tick in 0..TICKS {
        // Like a physics plugin, it leaves sleeping bodies untouched.
        for (&entity, (pose, velocity)) in entities.iter().zip(frame(tick)) {
            world.get_mut::<Transform>(entity).expect("it was spawned").set_if_neq(pose);
            world.get_mut::<V>(entity).expect("it was spawned").set_if_neq(velocity);
        }
        let (time, heap) = count(|| timed(|| (recorder.record)(world, tick)));
        records.push(time);
        bytes += heap.bytes;
    }
    let mut restores = Vec::new();
    for tick in (0..TICKS - 1).rev() {
        restores.push(timed(|| (recorder.restore)(world, tick)));
        if tick % 100 == 0 {
            for (&entity, (pose, _)) in entities.iter().zip(frame(tick)) {
                let restored = world.get::<Transform>(entity).expect("it was spawned");
                assert!(restored.translation.abs_diff_eq(pose.translation, 0.0006), "{name}");
            }
        }
    }
    let [record, restore] = [records, restores].map(median_in_microseconds);
    println!("| {name} | {record} | {restore} | {:.1} |", bytes as f64 / 1e6);
}

fn main() -> Result<(), String> {
    let scratch = || Path::new(env!("CARGO_MANIFEST_DIR")).join("../../target/tmp");
    let traces = read_traces(&std::env::args_os().nth(1).map_or_else(scratch, PathBuf::from))?;
    for (scene, moves) in [("Wall", true), ("At rest", false)] {
        println!("\n| {scene} | Record, µs | Step back, µs | Heap, MB |\n|---|---|---|---|");
        for (name, bookkeeping) in [("bevy_ggrs", true), ("bevy_ggrs, components alone", false)] {
            measure::<Velocity>(name, (ggrs(bookkeeping), GGRS, Rollback), &traces, moves);
        }

        let mut app = ours();
        app.register_rewind::<Velocity>();
        measure::<Velocity>("rewind, exact", (app, OURS, Rewindable), &traces, moves);

        let mut app = ours();
        app.register_rewind_with::<QuantizedTransform<1000, 1000>>();
        app.register_rewind::<QuantizedVelocity>();
        measure::<QuantizedVelocity>("rewind, quantized", (app, OURS, Rewindable), &traces, moves);
    }
    Ok(())
}
