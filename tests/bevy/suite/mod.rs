mod at_rest;
mod breakout;
mod cloning;
mod components;
mod control;
mod despawns;
mod dropped_future;
mod files;
mod frames;
mod ghosts;
mod hierarchy;
mod ids;
mod marking;
mod memory;
mod present;
mod relationships;
mod renderer;
mod scenes;
mod soak;
mod states;
mod types;

use super::{
    OnRemove, bevy_app, bevy_ecs, bevy_reflect, bevy_state, bevy_time, bevy_transform, glam, plugin,
};
use bevy_app::prelude::*;
use bevy_ecs::{entity_disabling::Disabled, prelude::*};
use bevy_time::{TimePlugin, TimeUpdateStrategy, prelude::*};
use bevy_transform::prelude::*;
use glam::{Quat, Vec3};
use plugin::{BlackBox, EntityClip, Ghost, SpawnOrder, prelude::*};
use std::time::Duration;

/// Bevy's default timestep.
const TICK: Duration = Duration::from_micros(15_625);

#[derive(Component, Rewind, Debug, PartialEq)]
struct Health(u32);

/// Cloneable, with a destructor, and never registered.
#[derive(Component, Clone, Debug, PartialEq)]
struct Sprite(String);

fn sprite(name: &str) -> Sprite {
    Sprite(name.into())
}

/// One of the two ways for a game to despawn.
type Despawn = fn(&mut World, Entity);

const PLAIN: Despawn = |world, entity| world.entity_mut(entity).despawn();
const OURS: Despawn = |world, entity| {
    world.commands().entity(entity).despawn_rewindable();
    world.flush();
};

/// An app whose frames take one tick each, but for the first, which takes the sample for tick 0.
fn app_with(plugin: RewindPlugin) -> App {
    crate::warnings::take();
    let mut app = App::new();
    app.add_plugins((TimePlugin, TransformPlugin, plugin))
        .insert_resource(TimeUpdateStrategy::ManualDuration(TICK))
        .register_rewind::<Health>();
    app
}

fn app() -> App {
    app_with(RewindPlugin::default())
}

fn at(tick: f64) -> rewind::Time {
    rewind::Time::ZERO + Span::ticks(1) * tick
}

trait Game {
    fn frames(&mut self, count: u32);
    fn spawn(&mut self, bundle: impl Bundle) -> Entity;
    fn entity(&mut self, entity: Entity) -> EntityWorldMut<'_>;
    fn get<C: Component>(&self, entity: Entity) -> Option<&C>;
    fn rewinder(&mut self) -> Mut<'_, Rewinder>;
    /// The entities with a `C` that the game's queries see.
    fn all<C: Component>(&mut self) -> Vec<Entity>;

    fn only<C: Component>(&mut self) -> Entity {
        let all = self.all::<C>();
        assert_eq!(all.len(), 1);
        all[0]
    }

    fn named(&mut self, name: &str) -> Option<Entity> {
        self.all::<Sprite>().into_iter().find(|&it| self.get(it) == Some(&sprite(name)))
    }

    /// The names of the entities in the game, sorted.
    fn sprites(&mut self) -> Vec<String> {
        let all = self.all::<Sprite>().into_iter();
        let mut names: Vec<_> = all.map(|it| self.get::<Sprite>(it).unwrap().0.clone()).collect();
        names.sort();
        names
    }

    /// Runs up to a tick.
    fn run_to(&mut self, tick: u64) {
        self.frames(1);
        while self.rewinder().newest().tick() < tick {
            self.frames(1);
        }
        assert_eq!(self.rewinder().newest().tick(), tick);
    }

    fn seek(&mut self, tick: impl Into<f64>) {
        self.rewinder().seek(at(tick.into()));
        self.frames(1);
    }

    /// Gives a command in a frame that takes no time, so that no tick follows.
    fn at_once(&mut self, command: fn(&mut Rewinder));

    fn resume(&mut self) {
        self.at_once(|rewinder| rewinder.resume());
    }

    fn cancel(&mut self) {
        self.at_once(|rewinder| rewinder.cancel());
    }
}

impl Game for App {
    fn frames(&mut self, count: u32) {
        (0..count).for_each(|_| self.update());
    }

    fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.world_mut().spawn((Rewindable, bundle)).id()
    }

    fn entity(&mut self, entity: Entity) -> EntityWorldMut<'_> {
        self.world_mut().entity_mut(entity)
    }

    fn get<C: Component>(&self, entity: Entity) -> Option<&C> {
        self.world().get(entity)
    }

    fn rewinder(&mut self) -> Mut<'_, Rewinder> {
        self.world_mut().resource_mut()
    }

    fn all<C: Component>(&mut self) -> Vec<Entity> {
        self.world_mut().query_filtered::<Entity, With<C>>().iter(self.world()).collect()
    }

    fn at_once(&mut self, command: fn(&mut Rewinder)) {
        command(&mut self.rewinder());
        self.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO)).update();
        self.insert_resource(TimeUpdateStrategy::ManualDuration(TICK));
    }
}

/// Hidden entities count too.
fn held<C: Component>(app: &mut App) -> usize {
    let id = app.world_mut().register_component::<C>();
    let archetypes = app.world().archetypes().iter().filter(|archetype| archetype.contains(id));
    archetypes.map(|archetype| archetype.len() as usize).sum()
}

/// There has been one warning since the last check, and it has all these words.
#[track_caller]
fn assert_warned_once(words: &[&str]) {
    let warnings = crate::warnings::take();
    let has_words = |warning: &String| words.iter().all(|word| warning.contains(word));
    assert!(matches!(&warnings[..], [one] if has_words(one)), "{warnings:?}");
}

fn children(app: &App, parent: Entity) -> Vec<&str> {
    let children = app.get::<Children>(parent).into_iter().flatten();
    children.map(|&child| app.get::<Sprite>(child).unwrap().0.as_str()).collect()
}

fn walk(mut bodies: Query<&mut Transform>) {
    bodies.iter_mut().for_each(|mut body| body.translation.x += 1.0);
}

fn x(app: &App, entity: Entity) -> f32 {
    app.get::<Transform>(entity).unwrap().translation.x
}

/// An app with one body whose `x` is the tick, run up to `tick`.
fn walker(plugin: RewindPlugin, tick: u64) -> (App, Entity) {
    let mut app = app_with(plugin);
    let body = app.add_systems(FixedUpdate, walk).spawn(Transform::default());
    app.run_to(tick);
    (app, body)
}
