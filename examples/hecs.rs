//! Rewinds a hecs world, with its spawns and despawns, and checks the result. It opens no window.

use glam::Vec2;
use hecs::{Entity, EntityBuilder, World};
use rewind::{Config, Objects, Rewind, Shown, Span, Timeline};
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, PartialEq, Rewind)]
struct Body {
    #[rewind(lerp, delta)]
    position: Vec2,
    #[rewind(delta)]
    velocity: Vec2,
}

/// Never recorded, and not even `Clone`. It comes back with its entity all the same.
struct Name(String);

/// Every component of an entity that is out of the world.
type Components = EntityBuilder;

impl Objects<Entity, Body, Components> for World {
    fn show(&mut self, shown: &mut Shown<'_, Entity, Body>) {
        for (entity, body) in self.query_mut::<(Entity, &Body)>() {
            shown.object(&entity, body);
        }
    }

    fn restore_object(&mut self, &entity: &Entity, snapshot: &BodySnapshot) {
        if let Ok(body) = self.query_one_mut::<&mut Body>(entity) {
            body.restore(snapshot);
        }
    }

    /// Leaves an empty entity behind. If its id were freed, another could take its slot, and
    /// `spawn_at` would destroy that one to bring this back.
    fn remove(&mut self, &entity: &Entity) -> Option<Components> {
        let mut components = EntityBuilder::new();
        components.add_bundle(self.take(entity).ok()?);
        self.spawn_at(entity, ());
        Some(components)
    }

    fn bring_back(&mut self, &entity: &Entity, _: &BodySnapshot, payload: Option<Components>) {
        if let Some(mut components) = payload {
            self.spawn_at(entity, components.build());
        }
    }

    fn discard(&mut self, &entity: &Entity, _: Components) {
        _ = self.despawn(entity);
    }
}

/// Throws a spark every tenth tick, and despawns those that have landed.
fn step(world: &mut World, timeline: &mut Timeline<Entity, Body, Components>) {
    let tick = timeline.newest().tick();
    if tick.is_multiple_of(10) {
        let body = Body { position: Vec2::ZERO, velocity: Vec2::new(0.1, 1.0) };
        world.spawn((body, Name(format!("spark {}", tick / 10))));
    }
    let mut landed = Vec::new();
    for (entity, body) in world.query_mut::<(Entity, &mut Body)>() {
        body.velocity.y -= 0.05;
        body.position += body.velocity;
        landed.extend((body.position.y < 0.0).then_some(entity));
    }
    for entity in landed {
        if let Some(components) = Objects::<_, Body, _>::remove(world, &entity) {
            timeline.despawn(&entity, components);
        }
    }
    timeline.record(world);
}

fn sparks(world: &mut World) -> BTreeMap<String, (Entity, Body)> {
    let sparks = world.query_mut::<(Entity, &Name, &Body)>().into_iter();
    sparks.map(|(entity, name, body)| (name.0.clone(), (entity, *body))).collect()
}

fn main() {
    let mut world = World::new();
    let mut timeline = Timeline::new(Config::default().length(Span::ticks(120)), &mut world);
    (0..200).for_each(|_| step(&mut world, &mut timeline));
    let earlier = sparks(&mut world);
    println!("{}: {:?}", timeline.playhead(), earlier.keys());

    (0..100).for_each(|_| step(&mut world, &mut timeline));
    println!("{}: {:?}", timeline.playhead(), sparks(&mut world).keys());

    timeline.rewind(Span::ticks(100), &mut world);
    timeline.resume(&mut world);
    println!("{}: {:?}", timeline.playhead(), sparks(&mut world).keys());
    assert_eq!(sparks(&mut world), earlier, "every spark is back, under the same id");
}
