//! When entities were spawned and despawned, and what is kept of those that are out of the game.
//!
//! Hooks tell it of each event, so an entity to which nothing has happened within the window has no
//! entry and costs nothing.

use super::aliases::{Aliases, key_of};
use super::despawned::SavedEntity;
use super::hidden::{Hidden, HiddenEntity};
use super::links::Link;
use super::moment::Moment;
use super::{Rewindable, bevy_ecs};
use crate::Time;
use alloc::{collections::VecDeque, vec::Vec};
use bevy_ecs::entity::{EntityHashMap, EntityHashSet};
use bevy_ecs::{lifecycle::HookContext, prelude::*, world::DeferredWorld};
use core::{mem, ops::Range};

/// A [`Family`](super::family::Family) that is out of the game.
pub struct Absentee {
    pub members: Members,
    pub links: Vec<Link>,
}

/// The head comes first.
pub enum Members {
    Hidden(Vec<HiddenEntity>),
    Despawned(Vec<SavedEntity>),
}

impl Absentee {
    fn bytes(&self) -> usize {
        let members = match &self.members {
            Members::Hidden(members) => members.iter().map(HiddenEntity::bytes).sum::<usize>(),
            Members::Despawned(members) => members.iter().map(SavedEntity::bytes).sum(),
        };
        members + size_of_val(&self.links[..])
    }
}

struct Lifespan {
    /// From its spawn to its despawn.
    alive: Range<Moment>,
    /// When it lived without [`Rewindable`], so that nothing is known of its components.
    unmarked: Vec<Range<Moment>>,
    absentee: Option<Absentee>,
    /// Counts up with each event, and so orders those of one moment.
    serial: u64,
}

/// What a move of the playhead means for entities. All are keys.
#[derive(Default)]
pub struct RollCall {
    /// Newest first.
    pub leaving: Vec<Entity>,
    /// Oldest first.
    pub arriving: Vec<(Entity, Absentee)>,
    /// Those that are marked at the playhead, and were not before the move.
    pub marked_again: Vec<Entity>,
}

/// The part that hooks and commands reach, so it stays in the world while time moves.
#[derive(Resource, Default)]
pub struct Roster {
    pub aliases: Aliases,
    /// Links of which one end is back, and the other not yet.
    pub waiting_links: Vec<Link>,
    /// Saved in this frame. Bevy may not have despawned them yet, and none must be saved twice.
    pub dying: EntityHashSet,
    /// The keys of those that were not marked at the playhead.
    pub unrecorded: EntityHashSet,
    lifespans: EntityHashMap<Lifespan>,
    /// Each event's key and serial, with the game time that it followed. Oldest first.
    events: VecDeque<(Time, Entity, u64)>,
    /// Spawned and despawned between two records, so no rewind can reach them.
    never_recorded: Vec<Entity>,
    serials: u64,
    newest: Time,
    last_record: Moment,
    /// `Some` while the playhead is away from it.
    present: Option<Moment>,
    absentee_bytes: usize,
}

/// The hook for the insertion of [`Rewindable`].
pub fn on_marked(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    let Some(roster) = world.get_resource::<Roster>() else { return };
    let is_open = |gap: &Range<Moment>| gap.end == Moment::NEVER;
    let lifespan = roster.lifespans.get(&key_of(&world, entity));
    let is_revival = lifespan.is_some_and(|lifespan| !lifespan.unmarked.iter().any(is_open));
    if !is_revival {
        let now = Moment::now(&world);
        let lifespan = enroll(&mut world, entity);
        lifespan.unmarked.iter_mut().for_each(|gap| gap.end = gap.end.min(now));
    }
}

/// The hook for its removal, which a despawn also runs.
pub fn on_unmarked(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    let Some(roster) = world.get_resource::<Roster>() else { return };
    if !roster.dying.contains(&entity) && world.get::<Hidden>(entity).is_none() {
        let now = Moment::now(&world);
        let key = key_of(&world, entity);
        world.resource_mut::<Roster>().note_event(key).unmarked.push(now..Moment::NEVER);
    }
}

/// Makes time follow the life of an entity that is not marked.
pub fn enroll_unmarked(world: &mut World, entity: Entity) {
    debug_assert!(world.get::<Rewindable>(entity).is_none());
    enroll(&mut world.into(), entity);
}

/// An entity with no entry has been unmarked since its spawn, or for longer than the window.
fn enroll<'a>(world: &'a mut DeferredWorld, entity: Entity) -> &'a mut Lifespan {
    let key = key_of(world, entity);
    let was_revived = key != entity;
    let spawned = Moment::of(world.entity(entity).spawn_tick(), world);
    let roster = world.resource_mut::<Roster>().into_inner();
    let is_new = !roster.lifespans.contains_key(&key);
    let lifespan = roster.note_event(key);
    if is_new {
        lifespan.alive.start = if was_revived { Moment::FIRST } else { spawned };
        lifespan.unmarked.push(lifespan.alive.clone());
    }
    lifespan
}

impl Roster {
    /// An entity with no entry has been alive for longer than the window.
    fn note_event(&mut self, key: Entity) -> &mut Lifespan {
        let serial = self.next_serial();
        self.events.push_back((self.newest, key, serial));
        let lifespan = self.lifespans.entry(key).or_insert_with(|| Lifespan {
            alive: Moment::FIRST..Moment::NEVER,
            unmarked: Vec::new(),
            absentee: None,
            serial,
        });
        lifespan.serial = serial;
        lifespan
    }

    pub fn next_serial(&mut self) -> u64 {
        self.serials += 1;
        self.serials
    }

    pub fn is_away(&self, key: Entity) -> bool {
        self.lifespans.get(&key).is_some_and(|lifespan| lifespan.absentee.is_some())
    }

    /// Every id of a despawned entity that had this one, oldest first.
    pub fn ids_of_despawned(&self, id: Entity) -> Option<Vec<Entity>> {
        let absentees = self.lifespans.values().filter_map(|it| it.absentee.as_ref());
        let saved = absentees.flat_map(|absentee| match &absentee.members {
            Members::Despawned(members) => &members[..],
            Members::Hidden(_) => &[],
        });
        saved.map(SavedEntity::ids).find(|ids| ids.contains(&id)).map(Vec::from)
    }

    pub fn note_despawn(&mut self, key: Entity, now: Moment, absentee: Absentee) {
        let present = self.present;
        let last_record = self.last_record;
        let lifespan = self.note_event(key);
        // The past cannot be changed: what is despawned there is back with the next move.
        if present.is_none_or(|present| lifespan.alive.start > present) {
            lifespan.alive.end = now;
            if lifespan.alive.start > last_record {
                self.never_recorded.push(key);
            }
        }
        self.keep(key, absentee);
    }

    pub fn keep(&mut self, key: Entity, absentee: Absentee) {
        // One that was despawned while it was being hidden is kept already.
        if let Some(lifespan) = self.lifespans.get_mut(&key).filter(|it| it.absentee.is_none()) {
            self.absentee_bytes += absentee.bytes();
            lifespan.absentee = Some(absentee);
        }
    }

    pub fn release(&mut self, key: Entity) -> Option<Absentee> {
        let absentee = self.lifespans.get_mut(&key)?.absentee.take()?;
        self.absentee_bytes -= absentee.bytes();
        Some(absentee)
    }

    fn forget(&mut self, key: Entity) -> Option<Absentee> {
        let absentee = self.release(key);
        self.lifespans.remove(&key);
        absentee
    }

    /// After a record. Returns those that no rewind can reach any more.
    pub fn advance(&mut self, moment: Moment, oldest: Time, newest: Time) -> Vec<Absentee> {
        self.last_record = moment;
        self.newest = newest;
        let mut expired = mem::take(&mut self.never_recorded);
        while let Some(&(after, key, serial)) = self.events.front()
            && after < oldest
        {
            self.events.pop_front();
            if self.lifespans.get(&key).is_some_and(|lifespan| lifespan.serial == serial) {
                expired.push(key);
            }
        }
        expired.into_iter().filter_map(|key| self.forget(key)).collect()
    }

    pub fn leave_present(&mut self, present: Moment) {
        self.present = Some(present);
    }

    /// Finds who must come and go for the world to be as at `playhead`.
    pub fn call_roll(&mut self, playhead: Moment) -> RollCall {
        let present = self.present.unwrap_or(playhead);
        let was_unrecorded = mem::take(&mut self.unrecorded);
        let mut misplaced = Vec::new();
        for (&key, lifespan) in &self.lifespans {
            let exists = lifespan.alive.contains(&playhead);
            // What was spawned during this playback is outside time until it ends.
            if exists == lifespan.absentee.is_some() && lifespan.alive.start <= present {
                misplaced.push((lifespan.alive.start, lifespan.serial, key));
            }
            if exists && lifespan.unmarked.iter().any(|gap| gap.contains(&playhead)) {
                self.unrecorded.insert(key);
            }
        }
        misplaced.sort_unstable();

        let mut roll = RollCall::default();
        for (.., key) in misplaced {
            match self.release(key) {
                Some(absentee) => roll.arriving.push((key, absentee)),
                None => roll.leaving.push(key),
            }
        }
        roll.leaving.reverse();
        roll.marked_again.extend(was_unrecorded.difference(&self.unrecorded));
        roll
    }

    /// The game goes on from `playhead`, at the time `newest`. Returns those of a dropped future.
    pub fn settle(&mut self, playhead: Moment, newest: Time) -> Vec<Absentee> {
        let mut unborn = Vec::new();
        for (&key, lifespan) in &mut self.lifespans {
            match lifespan.absentee {
                // Its despawn is undone, or it is exempt and has outlived it.
                None => lifespan.alive.end = Moment::NEVER,
                Some(_) if lifespan.alive.start > playhead => unborn.push(key),
                Some(_) => {}
            }
        }
        self.events.iter_mut().for_each(|(after, ..)| *after = newest.min(*after));
        self.newest = newest;
        self.last_record = self.last_record.min(playhead);
        self.end_move();
        unborn.into_iter().filter_map(|key| self.forget(key)).collect()
    }

    /// Forgets the past, and returns all that are out of the game.
    pub fn clear(&mut self, moment: Moment, newest: Time) -> Vec<Absentee> {
        let mut lifespans: Vec<_> = self.lifespans.drain().map(|(_, it)| it).collect();
        lifespans.sort_unstable_by_key(|lifespan| lifespan.serial);
        let aliases = mem::take(&mut self.aliases);
        *self = Self { aliases, newest, last_record: moment, ..Self::default() };
        lifespans.into_iter().filter_map(|lifespan| lifespan.absentee).collect()
    }

    fn end_move(&mut self) {
        self.present = None;
        self.waiting_links.clear();
        self.unrecorded.clear();
    }

    /// Counts what is in use, since a budget could do nothing about spare room.
    pub fn bytes(&self) -> usize {
        self.lifespans.len() * size_of::<(Entity, Lifespan)>()
            + self.events.len() * size_of::<(Time, Entity, u64)>()
            + self.absentee_bytes
    }
}
