//! What the black box keeps of the engine's own types that are recorded as clones, which no file
//! could hold.

use super::bevy_ecs;
use super::stamped::{SnapshotOf, Stamped};
use crate::Timeline;
use crate::file::{Result, Writer};
use crate::state::field::private::{CloneIfChanged, Via};
use alloc::{format, string::String};
use bevy_ecs::prelude::*;
use core::{any::Any, fmt::Debug};

/// Appends a component's timeline, if that is of its own type.
pub type StandIn = fn(&dyn Any, &str, &mut Writer) -> Option<Result<()>>;

type Past<C, V> = Timeline<Entity, Stamped<'static, C, V>>;

pub fn parent_ids(past: &dyn Any, track: &str, writer: &mut Writer) -> Option<Result<()>> {
    let past: &Past<ChildOf, CloneIfChanged> = past.downcast_ref()?;
    Some(writer.append(track, &past.projected::<Entity>(|(_, child)| child.parent())))
}

pub fn debug_text<C: 'static, V: Via<C> + 'static>(
    past: &dyn Any,
    track: &str,
    writer: &mut Writer,
) -> Option<Result<()>>
where
    SnapshotOf<C, V>: Debug,
{
    let past: &Past<C, V> = past.downcast_ref()?;
    Some(writer.append(track, &past.projected::<String>(|(_, state)| format!("{state:?}"))))
}
