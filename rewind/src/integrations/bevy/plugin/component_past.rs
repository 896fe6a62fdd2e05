//! The past of one component or resource type. A resource is a component on an entity of its own.

use super::aliases::{self, Formerly, Mapper};
use super::clips::{AnyComponentClip, ClipRequest, ComponentClip};
use super::compare::Comparer;
use super::hidden::{Hidden, edit};
use super::recorder::Op;
use super::roster::Roster;
use super::stamped::{SnapshotOf, Stamp, Stamped, UNKNOWN, split_lanes};
use super::warnings::warn_once;
use super::{RewindExempt, Rewindable, bevy_ecs};
use crate::containers::Sweep;
use crate::state::field::private::Via;
use crate::state::lanes::has_lanes;
use crate::state::{Capture, Restore, was_exempt};
use crate::{Config, Objects, Rewind, Shown, Span, Timeline};
use alloc::{boxed::Box, sync::Arc, vec::Vec};
use bevy_ecs::change_detection::{ComponentTicks, Tick};
use bevy_ecs::component::ComponentMutability;
use bevy_ecs::entity::{EntityHashMap, EntityHashSet};
use bevy_ecs::relationship::RelationshipAccessor;
use bevy_ecs::{entity_disabling::Disabled, prelude::*, query::Allow, resource::IsResource};
use core::mem;
#[cfg(feature = "file")]
use {
    super::files::stand_ins::StandIn,
    crate::file::{self, Writer},
};

/// A [`ComponentPast`] of any type. Both calls need the aliases to be in force.
pub trait AnyComponentPast: Send + Sync {
    /// Does all that runs no hook and moves no component. `remap` says that ids may have changed.
    fn plan(&mut self, op: Op, world: &mut World, remap: bool);

    /// Does the rest, once the entities with the `returned` keys are back.
    fn carry_out(&mut self, world: &mut World, returned: &EntityHashSet);

    /// Gives up at once what is outside the new length.
    fn set_length(&mut self, length: Span, world: &mut World);

    /// Gives back the working memory that a spike has left, if it matters to this budget.
    fn shrink(&mut self, budget: usize);

    fn clip(&self, request: &ClipRequest<'_>) -> Option<Arc<dyn AnyComponentClip>>;

    #[cfg(feature = "file")]
    fn append(&self, track: &str, writer: &mut Writer, stand_ins: &[StandIn]) -> file::Result<()>;

    fn bytes(&self) -> usize;

    fn type_name(&self) -> &'static str;
}

/// How a component is inserted and removed by a rewind.
pub enum Presence<C, S> {
    /// If the game has removed it, this makes another.
    Rebuilt(fn(&S) -> C),
    /// If the game has removed it, it is lost.
    Kept,
    /// Never: Bevy maintains it from other components, so it is restored after those.
    Derived,
}

type Sample<C, V> = (Stamp, SnapshotOf<C, V>);
type Recorded = (Or<(With<Rewindable>, With<IsResource>)>, Without<Hidden>, Allow<Disabled>);
type Restorable = (Recorded, Without<RewindExempt>);
type Keyed<C> = (Entity, Option<&'static Formerly>, Ref<'static, C>);

pub struct ComponentPast<C: Component, V: Via<C> + 'static> {
    timeline: Timeline<Entity, Stamped<'static, C, V>>,
    components: LiveComponents<C, V>,
}

/// The components of one type that are in the world.
struct LiveComponents<C: Component, V: Via<C>> {
    presence: Presence<C, SnapshotOf<C, V>>,
    is_stamped: bool,
    is_relationship: bool,
    /// Whether a ghost can be given its values with no hook running and no other entity involved.
    can_be_played: bool,
    recorded: QueryState<Keyed<C>, Recorded>,
    movable: QueryState<Keyed<C>, Restorable>,
    restorable: QueryState<Has<C>, Restorable>,
    last_record: Tick,
    last_move: Tick,
    /// While time is moved: the stamp of what each component holds, and its tick at that point.
    restored: EntityHashMap<(Stamp, Tick)>,
    /// Components that a move has taken off, which keep their skipped fields for a move back.
    taken: EntityHashMap<C>,
    to_put: Vec<(Entity, Sample<C, V>)>,
    to_take: Vec<Entity>,
    /// What a sweep has found to differ. It is kept from move to move only for its allocation.
    to_write: Vec<(Entity, SnapshotOf<C, V>)>,
    /// Brought back in this move, perhaps just after another life of the same key was removed.
    staying: EntityHashSet,
}

impl<C: Component, V: Via<C, State: Rewind<Snapshot: Send + Sync>> + 'static> ComponentPast<C, V> {
    pub fn start(
        config: Config,
        world: &mut World,
        presence: Presence<C, SnapshotOf<C, V>>,
    ) -> Box<dyn AnyComponentPast> {
        let id = world.register_component::<C>();
        let accessor = world.components().get_info(id).and_then(|it| it.relationship_accessor());
        let mut components = LiveComponents {
            presence,
            is_stamped: Stamped::<C, V>::is_worth_it(),
            is_relationship: matches!(accessor, Some(RelationshipAccessor::Relationship { .. })),
            can_be_played: C::Mutability::MUTABLE && accessor.is_none(),
            recorded: QueryState::new(world),
            movable: QueryState::new(world),
            restorable: QueryState::new(world),
            last_record: world.increment_change_tick(),
            last_move: world.change_tick(),
            restored: EntityHashMap::new(),
            taken: EntityHashMap::new(),
            to_put: Vec::new(),
            to_take: Vec::new(),
            to_write: Vec::new(),
            staying: EntityHashSet::new(),
        };
        let timeline = Timeline::new(config, &mut WorldView::new(&mut components, world, false));
        Box::new(Self { timeline, components })
    }
}

impl<C: Component, V: Via<C, State: Rewind<Snapshot: Send + Sync>> + 'static> AnyComponentPast
    for ComponentPast<C, V>
{
    fn plan(&mut self, op: Op, world: &mut World, remap: bool) {
        op.apply(&mut self.timeline, &mut WorldView::new(&mut self.components, world, remap));
        match op {
            Op::Record(_) => self.components.last_record = world.increment_change_tick(),
            Op::Seek(_) => self.components.last_move = world.increment_change_tick(),
            _ => {}
        }
    }

    fn carry_out(&mut self, world: &mut World, returned: &EntityHashSet) {
        let (to_put, to_take) = (&mut self.components.to_put, &mut self.components.to_take);
        let (to_put, mut to_take) = (mem::take(to_put), mem::take(to_take));
        let staying = mem::take(&mut self.components.staying);
        to_take.retain(|key| !staying.contains(key));
        if !returned.is_empty() {
            // An entity comes back with the components that it left with, not those of this time.
            let wanted: EntityHashSet = to_put.iter().map(|&(key, _)| key).collect();
            let is_wanted = |key: &Entity| wanted.contains(key) || staying.contains(key);
            to_take.extend(returned.iter().filter(|key| !is_wanted(key)));
        }
        // That a component was not seen at a time does not mean that it was not there.
        let unrecorded = &world.resource::<Roster>().unrecorded;
        to_take.retain(|key| !unrecorded.contains(key));
        let mut view = WorldView::new(&mut self.components, world, true);
        to_take.into_iter().for_each(|key| view.take(key));
        to_put.iter().for_each(|(key, sample)| view.put(*key, sample));

        if !self.timeline.is_rewound() {
            self.components.restored = EntityHashMap::new();
            self.components.to_write = Vec::new();
            let roster = world.resource::<Roster>();
            self.components.taken.retain(|&key, _| roster.is_away(key));
        }
    }

    fn set_length(&mut self, length: Span, world: &mut World) {
        self.timeline.set_length(length).expect("it is not negative");
        self.timeline.obey_length(&mut WorldView::new(&mut self.components, world, false));
    }

    fn shrink(&mut self, budget: usize) {
        self.timeline.shrink(budget);
    }

    fn clip(&self, request: &ClipRequest<'_>) -> Option<Arc<dyn AnyComponentClip>> {
        self.components.can_be_played.then(|| ComponentClip::cut_from(&self.timeline, request))?
    }

    #[cfg(feature = "file")]
    fn append(&self, track: &str, writer: &mut Writer, stand_ins: &[StandIn]) -> file::Result<()> {
        let stood_in = stand_ins.iter().find_map(|append| append(&self.timeline, track, writer));
        stood_in.unwrap_or_else(|| {
            writer.append(track, &self.timeline.projected::<V::State>(|(_, state)| state))
        })
    }

    fn bytes(&self) -> usize {
        self.timeline.bytes()
    }

    fn type_name(&self) -> &'static str {
        core::any::type_name::<C>()
    }
}

/// The world as one type's timeline sees it.
struct WorldView<'a, C: Component, V: Via<C>> {
    components: &'a mut LiveComponents<C, V>,
    world: &'a mut World,
    /// Whether to restore even a component that still has its sample's stamp.
    is_thorough: bool,
    comparer: Comparer,
}

fn restore<C: Component, V: Via<C>>(component: &mut C, state: &SnapshotOf<C, V>) {
    V::__restore(component, state, Restore::new());
    C::map_entities(component, &mut Mapper(aliases::resolve));
}

/// `None` if the type is immutable.
#[inline]
pub fn get_mut<'a, C: Component>(entity: &'a mut EntityWorldMut<'_>) -> Option<Mut<'a, C>> {
    #[allow(unsafe_code)]
    // SAFETY: the type is seen to be mutable first.
    C::Mutability::MUTABLE.then(|| unsafe { entity.get_mut_assume_mutable::<C>() })?
}

/// The stamp of the value that a component holds, if it was last changed at `changed`.
#[inline]
fn stamp_of(restored: &EntityHashMap<(Stamp, Tick)>, entity: Entity, changed: Tick) -> Stamp {
    let still = restored.get(&entity).filter(|&&(_, tick)| tick == changed);
    still.map_or(changed.get().into(), |&(stamp, _)| stamp)
}

impl<'a, C: Component, V: Via<C>> WorldView<'a, C, V> {
    fn new(
        components: &'a mut LiveComponents<C, V>,
        world: &'a mut World,
        is_thorough: bool,
    ) -> Self {
        Self { components, world, is_thorough, comparer: Comparer::default() }
    }

    /// The entity under a key, and whether it has the component. `None` if it is to be left alone.
    #[inline]
    fn find(&mut self, key: Entity) -> Option<(Entity, bool)> {
        let entity = aliases::resolve(key);
        Some((entity, self.components.restorable.get(self.world, entity).ok()?))
    }

    /// Restores a component in place, and marks it only if that changes it. Returns `false`, and
    /// does nothing, if it is immutable and may have to change.
    #[inline]
    fn refresh(&mut self, entity: Entity, (stamp, state): &Sample<C, V>) -> bool {
        let LiveComponents { presence, restored, is_stamped, .. } = &mut *self.components;
        let mut entity_mut = self.world.entity_mut(entity);
        let holds_stamp =
            |ticks: ComponentTicks| *stamp == stamp_of(restored, entity, ticks.changed);
        let same_stamp =
            *stamp != UNKNOWN && entity_mut.get_change_ticks::<C>().is_some_and(holds_stamp);
        if same_stamp && !self.is_thorough {
            return true;
        }
        let mut changes = |component: &mut C| {
            self.comparer.changes::<C, V>(component, same_stamp, |it| restore::<C, V>(it, state))
        };
        if !C::Mutability::MUTABLE {
            let (Presence::Rebuilt(rebuild), Some(live)) = (presence, entity_mut.get::<C>()) else {
                return false;
            };
            // The copy must hold the very ids that the component does.
            let live = V::__capture(live, &mut Default::default());
            return !changes(&mut aliases::Aliases::default().in_force(|| rebuild(&live)));
        }
        if let Some(mut component) = get_mut::<C>(&mut entity_mut) {
            if changes(component.bypass_change_detection()) {
                component.set_changed();
            }
            if *is_stamped {
                restored.insert(entity, (*stamp, component.last_changed()));
            }
        }
        true
    }

    fn put(&mut self, key: Entity, sample @ (stamp, state): &Sample<C, V>) {
        let Some((entity, has_it)) = self.find(key) else { return };
        if has_it && self.refresh(entity, sample) {
            return;
        }
        if self.would_dangle(state) {
            return self.take(key);
        }
        let restore = |component: &mut C| restore::<C, V>(component, state);
        if has_it {
            edit(self.world, entity, |entity| _ = entity.modify_component(restore));
        } else if let Some(mut component) = self.spare(key, state) {
            restore(&mut component);
            edit(self.world, entity, |entity| _ = entity.insert(component));
        }
        let ticks = self.world.get_entity(entity).ok().and_then(|it| it.get_change_ticks::<C>());
        if let Some(ticks) = ticks {
            self.components.restored.insert(entity, (*stamp, ticks.changed));
        }
    }

    /// Whether this is a relationship whose other end is gone for good, or hidden.
    fn would_dangle(&self, state: &SnapshotOf<C, V>) -> bool {
        let mut dangles = false;
        if let (true, Presence::Rebuilt(new)) =
            (self.components.is_relationship, &self.components.presence)
        {
            let check = |id| {
                let target = self.world.get_entity(aliases::resolve(id));
                dangles |= !target.is_ok_and(|target| !target.contains::<Hidden>());
                id
            };
            C::map_entities(&mut new(state), &mut Mapper(check));
        }
        dangles
    }

    /// A component to insert.
    fn spare(&mut self, key: Entity, state: &SnapshotOf<C, V>) -> Option<C> {
        self.components.taken.remove(&key).or_else(|| match self.components.presence {
            Presence::Rebuilt(rebuild) => Some(rebuild(state)),
            Presence::Derived => None,
            Presence::Kept => {
                let id = self.world.register_component::<C>();
                let problem = "cannot come back after being removed: give its skipped fields \
                    defaults, and register it with `register_rewind`";
                warn_once(&mut (&mut *self.world).into(), id, problem);
                None
            }
        })
    }

    fn take(&mut self, key: Entity) {
        if let Some((entity, true)) = self.find(key)
            && !matches!(self.components.presence, Presence::Derived)
            && !self.is_exempt(entity)
            && let Some(component) = self.world.entity_mut(entity).take::<C>()
        {
            self.components.taken.insert(key, component);
        }
    }

    /// By the type's own `exempt_if`.
    fn is_exempt(&self, entity: Entity) -> bool {
        let is_exempt = |it| was_exempt::<V::State>(&V::__capture(it, &mut Default::default()));
        V::State::__MARKS.exemptable && self.world.get::<C>(entity).is_some_and(is_exempt)
    }
}

impl<C: Component, V: Via<C> + 'static> Objects<Entity, Stamped<'static, C, V>>
    for WorldView<'_, C, V>
{
    fn show(&mut self, shown: &mut Shown<'_, Entity, Stamped<'static, C, V>>) {
        let (is_stamped, last_record) = (self.components.is_stamped, self.components.last_record);
        let now = self.world.change_tick();
        self.components.recorded.iter(self.world).for_each(|(entity, former, component)| {
            let (key, tick) = (aliases::key(entity, former), component.last_changed());
            let stamp = if is_stamped { tick.get().into() } else { UNKNOWN };
            let view = Stamped::<C, V>::new(stamp, &component);
            if tick.is_newer_than(last_record, now) {
                shown.object(&key, &view);
            } else {
                shown.unchanged(&key, &view);
            }
        });
    }

    fn __sweep(&mut self, sweep: &mut Sweep<'_, Entity, Stamped<'static, C, V>>) {
        let LiveComponents { movable, restored, last_move, to_write, .. } = &mut *self.components;
        let now = self.world.change_tick();
        let components = movable
            .iter(self.world)
            .map(|(entity, former, component)| (aliases::key(entity, former), (entity, component)));
        if Stamped::<C, V>::is_worth_it() {
            if !self.is_thorough {
                sweep.over(components, |(entity, component), stored| {
                    let own = stamp_of(restored, entity, component.last_changed());
                    own != UNKNOWN && stored.lanes().is_some_and(|it| split_lanes(it).0 == own)
                });
            }
            return;
        }
        let mut capture = Capture::new();
        let is_simple = C::Mutability::MUTABLE && !V::State::__MARKS.exemptable;
        // An `after_restore` may depend on more than its own component.
        let may_pass_over = !self.is_thorough && !V::State::__LANES.has_hook;
        to_write.clear();
        sweep.over(components, |(entity, component), stored| {
            // The tick tells of a change to what is not recorded, which an adapter may have to undo.
            // The bits also tell of one that bypassed detection.
            let is_untouched = !component.last_changed().is_newer_than(*last_move, now);
            let live = V::__capture(&component, &mut capture);
            let holds = |lanes| has_lanes::<V::State>(&live, split_lanes(lanes).1);
            if may_pass_over && is_untouched && stored.lanes().is_some_and(holds) {
                return true;
            }
            if is_simple {
                to_write.push((entity, stored.state().1));
            }
            is_simple
        });
        for (entity, state) in &*to_write {
            let mut entity = self.world.entity_mut(*entity);
            let mut component = get_mut::<C>(&mut entity).expect("the query gave it");
            let restore = |component: &mut C| restore::<C, V>(component, state);
            if self.comparer.changes::<C, V>(component.bypass_change_detection(), false, restore) {
                component.set_changed();
            }
        }
    }

    fn restore_object(&mut self, &key: &Entity, sample: &Sample<C, V>) {
        let is_done = !matches!(self.components.presence, Presence::Derived)
            && matches!(self.find(key), Some((entity, true)) if self.refresh(entity, sample));
        if !is_done {
            self.components.to_put.push((key, sample.clone()));
        }
    }

    fn remove(&mut self, &key: &Entity) -> Option<()> {
        self.components.to_take.push(key);
        None
    }

    // A stamp does not tell the exact present from its quantized sample, so none is trusted here.
    fn end(&mut self, key: &Entity, sample: Option<&Sample<C, V>>) {
        if let Some(sample) = sample.filter(|_| self.components.is_stamped) {
            self.is_thorough = true;
            self.restore_object(key, sample);
        }
    }

    fn bring_back(&mut self, &key: &Entity, _: &Sample<C, V>, _: Option<()>) {
        self.components.staying.insert(key);
    }
}
