//! Brings `GlobalTransform` up to date as a playback ends. Bevy does so only after the frame's fixed
//! ticks and `Update`, which would read the one that was last on show.

use super::{bevy_ecs, bevy_transform};
use alloc::vec::Vec;
use bevy_ecs::prelude::*;
use bevy_transform::{prelude::*, systems::StaticTransformOptimizations};

pub fn refresh(world: &mut World) {
    // Without `TransformPlugin`, the game has its own use for the component.
    if world.contains_resource::<StaticTransformOptimizations>() {
        world.run_system_cached(propagate).expect("its queries cannot fail");
    }
}

/// Multiplies in Bevy's order, for the same bits. Bevy's own systems would mark every one changed.
fn propagate(
    roots: Query<Entity, (With<GlobalTransform>, Without<ChildOf>)>,
    mut nodes: Query<(&Transform, &mut GlobalTransform, Option<&Children>)>,
) {
    let mut pending: Vec<(Entity, Option<GlobalTransform>)> =
        roots.iter().map(|root| (root, None)).collect();
    while let Some((entity, parent)) = pending.pop() {
        let Ok((&local, mut global, children)) = nodes.get_mut(entity) else { continue };
        global.set_if_neq(parent.map_or_else(|| local.into(), |it| it.mul_transform(local)));
        pending.extend(children.into_iter().flatten().map(|&child| (child, Some(*global))));
    }
}
