//! The collisions of the tick that a game resumes from.
//!
//! Systems read a step's messages after its sample is taken, so a rewind undoes what they did, and
//! they must read them again. Observers had them before the sample, and must not.

use super::avian::collision::narrow_phase::CollisionEventSystems;
use super::avian::prelude::*;
use super::bevy_app::{App, First};
use super::bevy_ecs::{self, message::MessageCursor, prelude::*};
use super::plugin::{RewindSettings, RewindSystems};
use super::recorded::run;
use crate::Rewind;
use alloc::vec::Vec;

#[derive(Rewind, Default)]
pub struct Sent {
    started: Vec<Collision>,
    ended: Vec<Collision>,
}

#[derive(Rewind, Clone, Copy)]
struct Collision {
    colliders: [Entity; 2],
    bodies: [Option<Entity>; 2],
}

trait CollisionMessage: Message {
    fn new(collision: Collision) -> Self;

    fn collision(&self) -> Collision;
}

macro_rules! collision_messages {
    ($($message:ty),*) => {$(
        impl CollisionMessage for $message {
            fn new(collision: Collision) -> Self {
                let [collider1, collider2] = collision.colliders;
                let [body1, body2] = collision.bodies;
                Self { collider1, collider2, body1, body2 }
            }

            fn collision(&self) -> Collision {
                let colliders = [self.collider1, self.collider2];
                Collision { colliders, bodies: [self.body1, self.body2] }
            }
        }
    )*};
}

collision_messages!(CollisionStart, CollisionEnd);

/// The messages that are sent again after one resume.
#[derive(Resource)]
struct Repeats<M: Message> {
    collisions: Vec<Collision>,
    /// Where they start among the messages, once they are written.
    start: Option<MessageCursor<M>>,
}

pub fn build(app: &mut App) {
    add_systems::<CollisionStart>(app);
    add_systems::<CollisionEnd>(app);
}

fn add_systems<M: CollisionMessage>(app: &mut App) {
    let around_observers = (
        hide::<M>.after(PhysicsStepSystems::Sleeping).before(CollisionEventSystems),
        reveal::<M>.after(CollisionEventSystems).before(PhysicsStepSystems::Last),
    );
    let is_repeating = resource_exists::<Repeats<M>>;
    app.add_systems(First, send::<M>.after(RewindSystems::Playback).run_if(is_repeating))
        .add_systems(PhysicsSchedule, around_observers.run_if(is_repeating).ambiguous_with_all());
}

pub fn capture(
    mut started: MessageReader<CollisionStart>,
    mut ended: MessageReader<CollisionEnd>,
    settings: Res<RewindSettings>,
) -> Sent {
    // Such a game has read them in `Update`, before the sample.
    if settings.every_frame {
        return Sent::default();
    }
    Sent {
        started: started.read().map(CollisionMessage::collision).collect(),
        ended: ended.read().map(CollisionMessage::collision).collect(),
    }
}

pub fn repeat(world: &mut World, sent: &Sent) {
    let started = Repeats::<CollisionStart> { collisions: sent.started.clone(), start: None };
    let ended = Repeats::<CollisionEnd> { collisions: sent.ended.clone(), start: None };
    world.insert_resource(started);
    world.insert_resource(ended);
}

fn send<M: CollisionMessage>(
    mut repeats: ResMut<Repeats<M>>,
    mut messages: ResMut<Messages<M>>,
    mut commands: Commands,
) {
    if repeats.start.is_none() {
        messages.clear();
        repeats.start = Some(messages.get_cursor_current());
        messages.write_batch(repeats.collisions.iter().copied().map(M::new));
        // They belong to the sample that has them already, not to the next.
        commands.queue(|world: &mut World| _ = run(world, capture, ()));
    }
}

/// Writes over each repeated message.
fn overwrite<M: CollisionMessage>(
    repeats: &Repeats<M>,
    messages: &mut Messages<M>,
    with: impl Fn(Collision) -> Collision,
) {
    if let Some(mut cursor) = repeats.start.clone()
        && cursor.missed_messages(messages) == 0
    {
        for (message, &collision) in cursor.read_mut(messages).zip(&repeats.collisions) {
            *message = M::new(with(collision));
        }
    }
}

/// Avian triggers no observer for a collider that does not exist.
fn hide<M: CollisionMessage>(repeats: Res<Repeats<M>>, mut messages: ResMut<Messages<M>>) {
    overwrite(&repeats, &mut messages, |it| Collision {
        colliders: [Entity::PLACEHOLDER; 2],
        ..it
    });
}

fn reveal<M: CollisionMessage>(
    repeats: Res<Repeats<M>>,
    mut messages: ResMut<Messages<M>>,
    mut commands: Commands,
) {
    overwrite(&repeats, &mut messages, |it| it);
    commands.remove_resource::<Repeats<M>>();
}
