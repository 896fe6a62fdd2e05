//! Which marked entities are in the game, and what is kept of those that are not.

use super::aliases::{self, Aliases, Formerly};
use super::hidden::{Family, Hidden, follows_time};
use super::recorder::Op;
use super::remains::Remains;
use super::{Rewindable, bevy_ecs};
use crate::{Config, Objects, Shown, Timeline};
use alloc::{collections::BTreeSet, vec::Vec};
use bevy_ecs::entity::{EntityHashMap, EntityHashSet};
use bevy_ecs::{component::ComponentId, entity_disabling::Disabled, prelude::*, query::Allow};
use core::mem;

/// A marked entity that is out of the game.
pub enum Body {
    Hidden(Family),
    Buried(Vec<Remains>),
}

/// Tells one absence from the next. An entity that is marked twice has two lives under one key, and
/// the end of the first must not take the body from the second.
type Ticket = u64;

/// The part that hooks and commands reach, so it stays in the world while time moves.
#[derive(Resource, Default)]
pub struct Roster {
    pub aliases: Aliases,
    /// The types that a warning has named.
    pub warned: BTreeSet<ComponentId>,
    away: EntityHashMap<(Ticket, Body)>,
    /// Those that the timeline has yet to hear of.
    despawned: Vec<(Entity, Ticket)>,
    tickets: Ticket,
}

impl Roster {
    pub fn is_away(&self, key: Entity) -> bool {
        self.away.contains_key(&key)
    }

    pub fn note_despawn(&mut self, key: Entity, body: Body) {
        let ticket = self.ticket();
        self.away.insert(key, (ticket, body));
        self.despawned.push((key, ticket));
    }

    pub fn replace_body(&mut self, key: Entity, body: Body) {
        if let Some(away) = self.away.get_mut(&key) {
            away.1 = body;
        }
    }

    fn ticket(&mut self) -> Ticket {
        self.tickets += 1;
        self.tickets
    }
}

type Marked = QueryState<
    (Entity, Option<&'static Formerly>),
    (With<Rewindable>, Without<Hidden>, Allow<Disabled>),
>;

/// The spawns and despawns of marked entities.
pub struct Lives {
    pub timeline: Timeline<Entity, (), Ticket>,
    marked: Marked,
}

/// What the timeline asks for in one call. It is carried out only when every track has had its turn,
/// because each must see the present untouched as it leaves it.
#[derive(Default)]
pub struct Changes {
    leaving: Vec<(Entity, Ticket, Family)>,
    arriving: Vec<(Entity, Body)>,
    forgotten: Vec<(Entity, Ticket)>,
}

impl Lives {
    pub fn new(config: Config, world: &mut World) -> Self {
        let (mut marked, mut changes) = (QueryState::new(world), Changes::default());
        let mut stage = Stage::new(world, &mut marked, &mut changes);
        Self { timeline: Timeline::new(config, &mut stage), marked }
    }

    /// Afterwards the aliases are those of the new time, though no entity has come or gone yet.
    pub fn plan(&mut self, op: Op, world: &mut World) -> Changes {
        let mut changes = Changes::default();
        for (key, ticket) in mem::take(&mut world.resource_mut::<Roster>().despawned) {
            changes.forgotten.extend(self.timeline.despawn(&key, ticket).map(|it| (key, it)));
        }
        let mut stage = Stage::new(world, &mut self.marked, &mut changes);
        op.apply(&mut self.timeline, &mut stage);
        let stayed = stage.stayed;
        changes.leaving.retain(|(key, ..)| !stayed.contains(key));

        changes.leaving.iter().for_each(|(.., family)| family.set_aliased(world, false));
        for (_, body) in &changes.arriving {
            match body {
                Body::Hidden(family) => family.set_aliased(world, true),
                Body::Buried(family) => family.iter().for_each(|member| member.reserve(world)),
            }
        }
        changes
    }
}

impl Changes {
    /// Returns the keys of the entities that came back.
    pub fn carry_out(self, world: &mut World, aliases: &Aliases) -> EntityHashSet {
        for (key, ticket, family) in self.leaving {
            family.hide(world);
            world.resource_mut::<Roster>().away.insert(key, (ticket, Body::Hidden(family)));
        }
        let returned = self.arriving.iter().map(|&(key, _)| key).collect();
        for (_, body) in self.arriving {
            match body {
                Body::Hidden(family) => family.reveal(world),
                Body::Buried(family) => family.into_iter().for_each(|it| it.revive(world, aliases)),
            }
        }
        for (key, ticket) in self.forgotten {
            let away = &mut world.resource_mut::<Roster>().away;
            if away.get(&key).is_some_and(|&(latest, _)| latest == ticket)
                && let Some((_, Body::Hidden(family))) = away.remove(&key)
            {
                _ = world.try_despawn(family.members[0]);
            }
        }
        returned
    }
}

/// The world as the timeline of lives sees it.
struct Stage<'a> {
    world: &'a mut World,
    marked: &'a mut Marked,
    changes: &'a mut Changes,
    /// Brought back without having been away, as when one life gives way to another of the same key.
    stayed: EntityHashSet,
}

impl<'a> Stage<'a> {
    fn new(world: &'a mut World, marked: &'a mut Marked, changes: &'a mut Changes) -> Self {
        Self { world, marked, changes, stayed: EntityHashSet::new() }
    }
}

impl Objects<Entity, (), Ticket> for Stage<'_> {
    fn show(&mut self, shown: &mut Shown<'_, Entity, ()>) {
        let marked = self.marked.iter(self.world);
        marked.for_each(|(entity, former)| shown.unchanged(&aliases::key(entity, former), &()));
    }

    fn restore_object(&mut self, _: &Entity, (): &()) {}

    fn remove(&mut self, &key: &Entity) -> Option<Ticket> {
        let mut roster = self.world.resource_mut::<Roster>();
        let (entity, ticket) = (roster.aliases.resolve(key), roster.ticket());
        follows_time(self.world, entity).then(|| {
            self.changes.leaving.push((key, ticket, Family::of(self.world, entity)));
            ticket
        })
    }

    fn bring_back(&mut self, &key: &Entity, (): &(), _: Option<Ticket>) {
        match self.world.resource_mut::<Roster>().away.remove(&key) {
            Some((_, body)) => self.changes.arriving.push((key, body)),
            None => _ = self.stayed.insert(key),
        }
    }

    fn discard(&mut self, &key: &Entity, ticket: Ticket) {
        self.changes.forgotten.push((key, ticket));
    }
}
