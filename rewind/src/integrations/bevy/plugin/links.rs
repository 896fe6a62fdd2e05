//! The relationships that an entity loses as it leaves the game, and gets back as it returns.

use super::aliases::{Aliases, key_of};
use super::erased::{Erased, Saved, relationships};
use super::hidden::{Hidden, edit};
use super::registry::Registry;
use super::roster::Roster;
use super::warnings::warn_once;
use super::{RewindExempt, Rewindable, bevy_ecs};
use alloc::{collections::BTreeMap, vec, vec::Vec};
use bevy_ecs::entity::{EntityHashMap, EntityHashSet};
use bevy_ecs::{component::ComponentId, prelude::*, world::DeferredWorld};
use core::{cmp::Reverse, mem};

/// One relationship of one source. Either end may be the one that is away.
pub struct Link {
    placement: Placement,
    /// `None` once it is restored, or if only the record can restore it.
    value: Option<Saved>,
}

/// Where a source was in its target's list. Both are keys.
#[derive(Clone, Copy)]
pub struct Placement {
    source: Entity,
    target: Entity,
    relationship: ComponentId,
    /// `None` if the target had gone first.
    index: Option<usize>,
    /// An index holds once every link that was parted later is back.
    serial: u64,
}

/// The links with an end among `members`, last in their lists first, by the present ids.
fn find(world: &World, members: &[Entity], inner_too: bool) -> Vec<Placement> {
    let inside: EntityHashSet = members.iter().copied().collect();
    let mut found = Vec::new();
    for &member in members {
        for list in relationships::lists(world, member) {
            let sources = list.sources.into_iter().enumerate();
            for (index, source) in sources.filter(|(_, it)| inner_too || !inside.contains(it)) {
                found.push((Some(index), source, member, list.relationship));
            }
        }
        for (id, target) in relationships::targets(world, member) {
            if !inside.contains(&target) {
                found.push((index_in_list(world, member, target, id), member, target, id));
            }
        }
    }
    let never_saved = &world.resource::<Registry>().never_saved;
    found.retain(|(.., relationship)| !never_saved.contains(relationship));
    found.sort_by_key(|&(index, ..)| Reverse(index));
    let place = |(index, source, target, relationship)| Placement {
        source,
        target,
        relationship,
        index,
        serial: 0,
    };
    found.into_iter().map(place).collect()
}

fn index_in_list(world: &World, source: Entity, target: Entity, id: ComponentId) -> Option<usize> {
    let index = |sources: &[Entity]| sources.iter().rposition(|&it| it == source);
    // A list of unknown type must be copied, and that of children may be long.
    if world.component_id::<ChildOf>() == Some(id) {
        index(world.get::<Children>(target)?)
    } else {
        index(&relationships::sources(world, target, id))
    }
}

/// Whether the record says if this source has this relationship, at the playhead.
fn is_recorded(world: &World, source: Entity, relationship: ComponentId) -> bool {
    world.resource::<Registry>().rebuilds(relationship)
        && world.get::<Rewindable>(source).is_some()
        && world.get::<RewindExempt>(source).is_none()
        && !world.resource::<Roster>().unrecorded.contains(&key_of(world, source))
}

fn save(world: &mut DeferredWorld, found: Placement) -> Option<Link> {
    let Placement { source, target, relationship, .. } = found;
    world.get_entity(source).ok()?;
    let value = Saved::of(world, source, relationship);
    if value.is_none() && !is_recorded(world, source, relationship) {
        let problem = "cannot leave and come back with an entity: make it `Clone`";
        warn_once(world, relationship, problem);
        return None;
    }
    let placement = Placement {
        source: key_of(world, source),
        target: key_of(world, target),
        serial: world.resource_mut::<Roster>().next_serial(),
        ..found
    };
    Some(Link { placement, value })
}

/// Those that were waiting for their other end go away again with this one.
fn take_waiting(world: &mut DeferredWorld, members: &[Entity]) -> Vec<Link> {
    if world.resource::<Roster>().waiting_links.is_empty() {
        return Vec::new();
    }
    let keys: EntityHashSet = members.iter().map(|&member| key_of(world, member)).collect();
    let leaves = |Link { placement, .. }: &mut Link| {
        keys.contains(&placement.source) || keys.contains(&placement.target)
    };
    world.resource_mut::<Roster>().waiting_links.extract_if(.., leaves).collect()
}

/// Saves every link of a family that Bevy is despawning.
pub fn save_all(world: &mut DeferredWorld, members: &[Entity]) -> Vec<Link> {
    let mut links = take_waiting(world, members);
    links.extend(find(world, members, true).into_iter().filter_map(|it| save(world, it)));
    links
}

/// Parts a family from the rest of the game, so that no link leads to a hidden entity.
pub fn part(world: &mut World, members: &[Entity]) -> Vec<Link> {
    let mut links = take_waiting(&mut world.into(), members);
    for found in find(world, members, false) {
        if let Some(link) = save(&mut world.into(), found) {
            links.push(link);
            edit(world, found.source, |source| _ = source.remove_by_id(found.relationship));
        }
    }
    links
}

impl Link {
    pub fn source(&self) -> Entity {
        self.placement.source
    }

    pub fn target(&self) -> Entity {
        self.placement.target
    }

    /// The present ids of its source and its target, if both are in the game.
    fn ends(&self, world: &World, aliases: &Aliases) -> Option<(Entity, Entity)> {
        let find = |key| {
            let entity = world.get_entity(aliases.resolve(key)).ok()?;
            (!entity.contains::<Hidden>()).then_some(entity.id())
        };
        find(self.placement.source).zip(find(self.placement.target))
    }

    /// The component to give its source, unless that has one by now, or the record decides.
    pub fn take_value(&mut self, world: &mut World, aliases: &Aliases) -> Option<Erased> {
        let (source, target) = self.ends(world, aliases)?;
        let value = self.value.take()?;
        let relationship = self.placement.relationship;
        if world.entity(source).contains_id(relationship)
            || is_recorded(world, source, relationship)
        {
            return None;
        }
        let mut value = value.into_value(world, aliases);
        relationships::retarget(world, &mut value, target);
        Some(value)
    }
}

/// Restores each link whose two ends are in the game, and returns where those belong.
pub fn restore_waiting(world: &mut World, aliases: &Aliases) -> Vec<Placement> {
    let mut links = mem::take(&mut world.resource_mut::<Roster>().waiting_links);
    links.sort_by_key(|link| Reverse(link.placement.serial));
    let mut placements = Vec::new();
    for mut link in links {
        let Some((source, _)) = link.ends(world, aliases) else {
            world.resource_mut::<Roster>().waiting_links.push(link);
            continue;
        };
        if let Some(value) = link.take_value(world, aliases) {
            edit(world, source, |source| Erased::insert_all(vec![value], source));
        }
        placements.push(link.placement);
    }
    placements
}

/// Moves sources that are back from the ends of their lists to where they were.
pub fn put_in_order(world: &mut World, placements: &[Placement], aliases: &Aliases) {
    let mut lists = BTreeMap::<_, Vec<_>>::new();
    for &Placement { source, target, relationship, index, .. } in placements {
        let arrival = index.map(|index| (index, aliases.resolve(source)));
        lists.entry((aliases.resolve(target), relationship)).or_default().extend(arrival);
    }
    let child_of = world.register_component::<ChildOf>();
    for ((target, relationship), arrivals) in lists {
        // The order of a marked parent's children is recorded.
        if relationship == child_of && is_recorded(world, target, child_of) {
            continue;
        }
        let sources = relationships::sources(world, target, relationship);
        let order = with_arrivals_in_place(&sources, &arrivals);
        let Some(first) = sources.iter().zip(&order).position(|(now, due)| now != due) else {
            continue;
        };
        if relationship == child_of {
            let places: EntityHashMap<usize> = order.into_iter().zip(0..).collect();
            let mut children = world.get_mut::<Children>(target).expect("it has sources");
            children.sort_by_key(|child| places[child]);
        } else {
            // A list of unknown type can be edited only by its hooks, which append.
            for &source in &order[first..] {
                edit(world, source, |it| _ = it.modify_component_by_id(relationship, |_| ()));
            }
        }
    }
}

fn with_arrivals_in_place(sources: &[Entity], arrivals: &[(usize, Entity)]) -> Vec<Entity> {
    let arrived: EntityHashSet = arrivals.iter().map(|&(_, source)| source).collect();
    let mut unplaced = EntityHashSet::new();
    let mut order = Vec::new();
    for &source in sources {
        if arrived.contains(&source) { _ = unplaced.insert(source) } else { order.push(source) }
    }
    for &(index, source) in arrivals {
        if unplaced.remove(&source) {
            order.insert(index.min(order.len()), source);
        }
    }
    order
}
