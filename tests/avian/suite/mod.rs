mod collisions;
mod despawns;
mod joints;
mod outsiders;
mod pile;
mod playback;
mod soak;

use super::{RewindPhysicsPlugin, avian, bevy, dim, plugin};
use avian::prelude::*;
use bevy::ecs as bevy_ecs;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use dim::{ball, block, spin, vector};
use plugin::prelude::*;
use std::collections::BTreeMap;
use std::time::Duration;

/// Bevy's default timestep.
const TICK: Duration = Duration::from_micros(15_625);

/// Names a body, whatever its id.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Tag(u32);

/// One of the two ways for a game to despawn.
type Despawn = fn(&mut World, Entity);

const PLAIN: Despawn = |world, entity| world.entity_mut(entity).despawn();
const OURS: Despawn = |world, entity| world.entity_mut(entity).despawn_rewindable();

#[derive(Clone, Copy, Debug, PartialEq)]
struct Body {
    pose: Transform,
    linear: LinearVelocity,
    angular: AngularVelocity,
    is_asleep: bool,
}

type Bodies = BTreeMap<Tag, Body>;

/// An app whose frames take one tick each, over a floor that is not marked.
struct Game {
    app: App,
    floor: Entity,
}

impl Game {
    fn with(physics: RewindPhysicsPlugin, rewind: RewindPlugin) -> Self {
        crate::warnings::take();
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, TransformPlugin, PhysicsPlugins::default()))
            .add_plugins((rewind, physics))
            .insert_resource(TimeUpdateStrategy::ManualDuration(TICK));
        app.finish();
        let floor = (RigidBody::Static, block(200.0, 1.0), Transform::from_xyz(0.0, -0.5, 0.0));
        let floor = app.world_mut().spawn(floor).id();
        Self { app, floor }
    }

    fn new() -> Self {
        Self::with(RewindPhysicsPlugin::default(), RewindPlugin::default())
    }

    fn light() -> Self {
        Self::with(RewindPhysicsPlugin::light(), RewindPlugin::default())
    }

    fn world(&mut self) -> &mut World {
        self.app.world_mut()
    }

    fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.world().spawn(bundle).id()
    }

    /// Runs `act` in `FixedUpdate`, each time that the game comes to this tick.
    fn at(&mut self, when: u32, act: impl Fn(&mut World) + Send + Sync + 'static) {
        self.app.add_systems(FixedUpdate, move |world: &mut World| {
            if tick(world) == when {
                act(world);
            }
        });
    }

    fn tick(&self) -> u32 {
        tick(self.app.world())
    }

    fn rewinder(&mut self) -> Mut<'_, Rewinder> {
        self.world().resource_mut()
    }

    fn bodies(&mut self) -> Bodies {
        let world = self.world();
        let mut bodies =
            world.query::<(&Tag, &Transform, &LinearVelocity, &AngularVelocity, Has<Sleeping>)>();
        let bodies = bodies.iter(world).map(|(&tag, &pose, &linear, &angular, is_asleep)| {
            (tag, Body { pose, linear, angular, is_asleep })
        });
        bodies.collect()
    }

    /// The bodies after each frame, up to this tick. The very first frame is tick 0.
    fn run_to(&mut self, last: u32) -> BTreeMap<u32, Bodies> {
        let mut run = BTreeMap::new();
        while self.tick() < last {
            self.app.update();
            assert!(self.rewinder().is_live());
            run.insert(self.tick(), self.bodies());
        }
        run
    }

    fn look_at(&mut self, tick: u32) {
        self.rewinder().seek(rewind::Time::ZERO + Span::ticks(tick.into()));
        self.app.update();
        assert_eq!(self.tick(), tick);
    }

    /// The next frame runs the tick after this one.
    fn resume_at(&mut self, tick: u32) {
        self.look_at(tick);
        self.rewinder().resume();
    }

    /// Runs to the end of `first`, and compares each tick with it, bit for bit.
    #[track_caller]
    fn assert_repeats(&mut self, first: &BTreeMap<u32, Bodies>) {
        let start = self.tick();
        let last = *first.keys().last().unwrap();
        self.app.update();
        let mut second = BTreeMap::from([(self.tick(), self.bodies())]);
        second.append(&mut self.run_to(last));
        for (tick, bodies) in second {
            assert!(bodies.keys().eq(first[&tick].keys()), "tick {tick}, after {start}");
            for (tag, body) in bodies {
                assert_eq!(body, first[&tick][&tag], "{tag:?} at tick {tick}, after {start}");
            }
        }
    }

    /// Runs to `last`, and then again from each of the `starts`.
    #[track_caller]
    fn assert_exact(&mut self, last: u32, starts: &[u32]) -> BTreeMap<u32, Bodies> {
        let first = self.run_to(last);
        for &start in starts {
            self.resume_at(start);
            assert_eq!(self.bodies(), first[&start], "looking at {start}");
            self.assert_repeats(&first);
        }
        assert_eq!(crate::warnings::take(), [""; 0]);
        first
    }
}

fn tick(world: &World) -> u32 {
    (world.resource::<Time<Fixed>>().elapsed().as_nanos() / TICK.as_nanos()) as u32
}

fn try_find(world: &mut World, tag: u32) -> Option<Entity> {
    let mut tagged = world.query::<(Entity, &Tag)>();
    tagged.iter(world).find(|(_, it)| it.0 == tag).map(|(entity, _)| entity)
}

fn find(world: &mut World, tag: u32) -> Entity {
    try_find(world, tag).unwrap()
}

fn despawn_tag(despawn: Despawn, tag: u32) -> impl Fn(&mut World) {
    move |world| {
        let entity = find(world, tag);
        despawn(world, entity);
    }
}

fn body(tag: u32, shape: Collider, x: f32, y: f32) -> impl Bundle {
    (Rewindable, Tag(tag), RigidBody::Dynamic, shape, Transform::from_xyz(x, y, 0.0))
}

fn brick(tag: u32, x: f32, y: f32) -> impl Bundle {
    body(tag, block(1.0, 1.0), x, y)
}

/// A pyramid of bricks, tagged from 0.
fn pyramid(game: &mut Game, rows: u32) {
    let places = (0..rows).flat_map(|row| (0..rows - row).map(move |column| (row, column)));
    for (tag, (row, column)) in (0..).zip(places) {
        game.spawn(brick(tag, (column as f32 + row as f32 / 2.0) * 1.05, row as f32 + 0.5));
    }
}

const SHOT: u32 = 1000;

fn shoot(world: &mut World) {
    let speed = (LinearVelocity(vector(16.0, 1.0)), spin(3.0), ColliderDensity(8.0));
    world.spawn((body(SHOT, ball(0.7), -4.0, 1.6), speed));
}
