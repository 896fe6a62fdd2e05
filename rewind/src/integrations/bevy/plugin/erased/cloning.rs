//! Runs a type's clone function without ever showing it the world that it runs in.
//!
//! A clone function may queue closures that are given `&mut World`. With that, safe code could
//! drop the value that is on loan there, so another world is swapped in while they run.

use super::aliases::Mapper;
use super::{bevy_ecs, bevy_reflect, version};
use alloc::boxed::Box;
use bevy_ecs::component::{ComponentCloneBehavior, ComponentId};
use bevy_ecs::entity::{ComponentCloneCtx, EntityCloner, EntityMapper, SourceComponent};
use bevy_ecs::{prelude::*, reflect::ReflectFromWorld};
use bevy_reflect::{PartialReflect, ReflectFromReflect, std_traits::ReflectDefault};
use core::panic::AssertUnwindSafe;
use core::{cell::RefCell, mem, ptr};
use std::panic::{catch_unwind, resume_unwind};

/// How a clone went.
pub enum Outcome {
    /// The target has the clone, if the type has a way to make one.
    Finished,
    /// Bevy would apply these fields to a value from `FromWorld`, which needs the game's world.
    Fields(Box<dyn PartialReflect>, ReflectFromWorld),
    /// A queued closure panicked, most likely for want of something in the game's world.
    NeedsTheGame,
}

/// What [`guarded_clone`] works with. Bevy takes a plain function, which can capture nothing.
struct Aside {
    world: Box<World>,
    outcome: Outcome,
}

std::thread_local! {
    static ASIDE: RefCell<Option<Aside>> = const { RefCell::new(None) };
}

/// Two worlds that know one component type, without its hooks and requirements, under the same ids.
pub struct ScratchWorlds {
    /// No code but ours and Bevy's is ever given this one, so it has no hooks and no observers.
    pub private: World,
    /// `None` only during a clone.
    decoy: Option<Box<World>>,
    pub component: ComponentId,
    pub source: Entity,
    pub target: Entity,
}

impl ScratchWorlds {
    /// The type is the last that they register.
    pub fn new(game: &World, id: ComponentId) -> Self {
        let make = || {
            let mut world = World::new();
            // A type that is not `Clone` may still be cloned through reflection.
            if let Some(registry) = game.get_resource::<AppTypeRegistry>() {
                world.insert_resource(registry.clone());
            }
            let descriptor = game.components().get_descriptor(id).expect("an entity had it");
            let component = world.register_component_with_descriptor(descriptor.into_owned());
            let source = world.spawn_empty().id();
            let target = world.spawn_empty().id();
            Self { private: world, decoy: None, component, source, target }
        };
        Self { decoy: Some(Box::new(make().private)), ..make() }
    }

    /// Clones the source's component onto the target. Even on a panic, `private` is back in place.
    pub fn clone_source(&mut self, mut map: impl FnMut(Entity) -> Entity) -> Outcome {
        let private = self.private.id();
        let decoy = self.decoy.take().expect("no clone is under way");
        let outer = ASIDE.replace(Some(Aside { world: decoy, outcome: Outcome::Finished }));

        // The cloner first asks where the source goes. Every later id is one of the game's.
        let mut first = Some(self.target);
        let mut mapper = Mapper(|id| first.take().unwrap_or_else(|| map(id)));
        let mut builder = EntityCloner::build_opt_out(&mut self.private);
        let behavior = ComponentCloneBehavior::Custom(guarded_clone);
        builder.override_clone_behavior_with_id(self.component, behavior);
        let mut cloner = builder.finish();
        let result = catch_unwind(AssertUnwindSafe(|| {
            cloner.clone_entity_mapped(&mut self.private, self.source, &mut mapper);
        }));

        let mut aside = ASIDE.replace(outer).expect("it was set above");
        let stopped_in_decoy = self.private.id() != private;
        if stopped_in_decoy {
            mem::swap(&mut self.private, &mut aside.world);
        }
        // Or the logs of removals would grow for ever.
        self.private.clear_trackers();
        aside.world.clear_trackers();
        self.decoy = Some(aside.world);
        match result {
            Ok(()) => aside.outcome,
            Err(_) if stopped_in_decoy => Outcome::NeedsTheGame,
            Err(panic) => resume_unwind(panic),
        }
    }
}

fn with_aside(work: impl FnOnce(&mut Aside)) {
    ASIDE.with_borrow_mut(|aside| work(aside.as_mut().expect("a clone is under way")));
}

fn guarded_clone(source: &SourceComponent, context: &mut ComponentCloneCtx) {
    let by_reflection = ComponentCloneBehavior::global_default_fn();
    let clone = context.component_info().clone_behavior().resolve(by_reflection);
    if ptr::fn_addr_eq(clone, by_reflection)
        && let Some(fields) = fields_if_from_world(source, context)
    {
        return with_aside(|aside| aside.outcome = fields);
    }
    let swap_worlds = |world: &mut World, _: &mut dyn EntityMapper| {
        with_aside(|aside| mem::swap(world, &mut aside.world));
    };
    context.queue_deferred(swap_worlds);
    clone(source, context);
    context.queue_deferred(swap_worlds);
}

/// `FromWorld` is Bevy's last resort for a reflected type.
fn fields_if_from_world(source: &SourceComponent, context: &ComponentCloneCtx) -> Option<Outcome> {
    let registry = context.type_registry()?.read();
    let registration = registry.get(context.component_info().type_id()?)?;
    let from_world = registration.data::<ReflectFromWorld>()?;
    let value = source.read_reflect(&registry)?;
    let rebuilds = |it: &ReflectFromReflect| it.from_reflect(value.as_partial_reflect()).is_some();
    let has_another_way = registration.contains::<ReflectDefault>()
        || value.reflect_clone().is_ok()
        || registration.data().is_some_and(rebuilds);
    if has_another_way {
        return None;
    }
    Some(Outcome::Fields(version::to_dynamic(value)?, from_world.clone()))
}
