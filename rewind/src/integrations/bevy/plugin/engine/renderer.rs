//! Takes a hidden entity off the screen.
//!
//! The renderer keeps what it has extracted until it hears of a change or a removal, and its queries
//! pass over a disabled entity. So the components whose removal it listens for come off.

use super::aliases::Aliases;
use super::erased::{Erased, Saved};
use super::hidden::edit;
use super::{bevy_ecs, names, scenes};
use alloc::{vec, vec::Vec};
use bevy_ecs::{entity_disabling::Disabled, prelude::*};

/// Its removal despawns the entity's twin in the render world, which holds a light or a camera.
const SYNC_MARKERS: &[&str] = &["SyncToRenderWorld", "SyncToSubWorld"];
/// The id of that twin.
const TWIN_IDS: &[&str] = &["RenderEntity", "SubEntity"];
/// Its removal makes the interface's renderer forget a node.
const VISIBILITY: &[&str] = &["InheritedVisibility"];
/// Other meshes are found anew in each frame.
const GPU_CULLED: &[&str] = &["NoCpuCulling"];
const MESHES: &[&str] = &["Mesh3d"];
/// The layout has taken its measure out of it, and would drop that if it changed.
const MEASURES: &[&str] = &["ContentSize"];

/// Must come before `Disabled`, which the renderer's observers do not allow.
pub fn withdraw(world: &mut World, entity: Entity) -> Vec<Saved> {
    let named = |bases| names::on_entity(world, entity, bases);
    let twin_ids = named(TWIN_IDS);
    let mut ids = named(VISIBILITY);
    // A twin that is yet to be made cannot be called off, and Bevy panics if asked for a second.
    if !twin_ids.is_empty() {
        ids.extend(named(SYNC_MARKERS));
    }
    if !named(GPU_CULLED).is_empty() {
        ids.extend(named(MESHES));
    }
    let mut withdrawn = Vec::new();
    for id in ids {
        if let Some(saved) = Saved::of(&mut world.into(), entity, id) {
            withdrawn.push(saved);
            edit(world, entity, |entity| _ = entity.remove_by_id(id));
        }
    }
    twin_ids.into_iter().for_each(|id| edit(world, entity, |it| _ = it.remove_by_id(id)));
    withdrawn
}

pub fn put_back(world: &mut World, entity: Entity, withdrawn: Vec<Saved>, aliases: &Aliases) {
    if withdrawn.is_empty() {
        return;
    }
    for saved in withdrawn {
        let component = saved.into_value(world, aliases);
        edit(world, entity, |entity| Erased::insert_all(vec![component], entity));
    }
    // Only what has changed is extracted. A scene that has changed would be spawned again.
    let Ok(revealed) = world.get_entity(entity) else { return };
    let is_bevys = |id| names::with_name(world, id, |name| name.path.contains("bevy_"));
    let ids = revealed.archetype().iter_components();
    let must_stay = |id| scenes::is_root(world, id) || names::is_any_of(world, id, MEASURES);
    let ids: Vec<_> = ids.filter(|&id| is_bevys(id) && !must_stay(id)).collect();
    for id in ids {
        if let Some(mut component) = world.get_mut_by_id(entity, id) {
            component.set_changed();
        }
    }
}

/// An entity that was hidden in the frame of its spawn got its twin afterwards. The renderer
/// despawns that only if it can see the entity go.
pub fn prepare_despawn(world: &mut World, entity: Entity) {
    if !names::on_entity(world, entity, TWIN_IDS).is_empty() {
        world.entity_mut(entity).remove::<Disabled>();
    }
}
