use super::component_past::AnyComponentPast;
use super::metadata::{TIMESTEP, type_key};
use super::registry::Registry;
use super::stand_ins::StandIn;
use super::track_names::track_names;
use super::{bevy_ecs, bevy_time};
use crate::FileError;
use crate::file::{ErrorKind, Writer};
use alloc::{boxed::Box, string::String, string::ToString, vec::Vec};
use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time};
use core::time::Duration;

/// While this resource exists, every sample of every registered type also goes to a file. It needs
/// the feature `file`.
///
/// Each type is a track under its name, such as `Transform`, and loads as a `Timeline<u64, _>` whose
/// keys are [`Entity::to_bits`]. A type that the writer refuses gets one warning, and the others go on.
///
/// Removing the resource, or dropping the app, finishes the file.
#[derive(Resource, Debug)]
pub struct BlackBox {
    writer: Writer,
    types: Vec<&'static str>,
    /// For each of those, the name of its track, unless it was refused.
    tracks: Vec<Option<String>>,
    /// The one that the file was last given.
    timestep: Duration,
    error: Option<FileError>,
}

impl BlackBox {
    /// Give it a writer from [`Writer::create`].
    #[must_use]
    pub fn new(writer: Writer) -> Self {
        Self {
            writer,
            types: Vec::new(),
            tracks: Vec::new(),
            timestep: Duration::ZERO,
            error: None,
        }
    }

    /// Why writing has stopped, if it has. That is logged too, and the game goes on.
    #[must_use]
    pub fn error(&self) -> Option<&FileError> {
        self.error.as_ref()
    }

    fn append(
        &mut self,
        pasts: &[Box<dyn AnyComponentPast>],
        stand_ins: &[StandIn],
        timestep: Duration,
    ) -> Result<(), FileError> {
        let Self { writer, types, tracks, .. } = self;
        if core::mem::replace(&mut self.timestep, timestep) != timestep {
            writer.set_metadata(TIMESTEP, &timestep.as_nanos().to_string())?;
        }
        let names = pasts.iter().map(|past| past.type_name());
        let are_new = !names.clone().eq(types.iter().copied());
        if are_new {
            *types = names.collect();
            *tracks = track_names(types).into_iter().map(Some).collect();
        }
        for (past, track) in pasts.iter().zip(tracks) {
            let Some(name) = track else { continue };
            match past.append(name, writer, stand_ins) {
                Ok(()) if are_new => writer.set_metadata(&type_key(name), past.type_name())?,
                Err(failure) if failure.kind() != ErrorKind::Io => {
                    log::warn!("`{}` is left out of the black box: {failure}", past.type_name());
                    *track = None;
                }
                result => result?,
            }
        }
        Ok(())
    }
}

/// After each record.
pub fn append_to_black_box(pasts: &[Box<dyn AnyComponentPast>], world: &mut World) {
    if world.get_resource::<BlackBox>().is_none_or(|it| it.error.is_some()) {
        return;
    }
    let stand_ins = world.resource::<Registry>().stand_ins.clone();
    let timestep = world.resource::<Time<Fixed>>().timestep();
    let mut black_box = world.resource_mut::<BlackBox>();
    if let Err(failure) = black_box.append(pasts, &stand_ins, timestep) {
        log::error!("the black box has stopped: {failure}");
        black_box.error = Some(failure);
    }
}
