use super::bevy_ecs;
use super::component_past::AnyComponentPast;
use super::track_names::track_names;
use crate::FileError;
use crate::file::{ErrorKind, Writer};
use alloc::{boxed::Box, string::String, vec::Vec};
use bevy_ecs::prelude::*;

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
    error: Option<FileError>,
}

impl BlackBox {
    /// Give it a writer from [`Writer::create`].
    #[must_use]
    pub fn new(writer: Writer) -> Self {
        Self { writer, types: Vec::new(), tracks: Vec::new(), error: None }
    }

    /// Why writing has stopped, if it has. That is logged too, and the game goes on.
    #[must_use]
    pub fn error(&self) -> Option<&FileError> {
        self.error.as_ref()
    }
}

/// After each record.
pub fn append_to_black_box(pasts: &[Box<dyn AnyComponentPast>], world: &mut World) {
    let black_box = world.get_resource_mut::<BlackBox>().filter(|it| it.error.is_none());
    let Some(BlackBox { writer, types, tracks, error }) = black_box.map(Mut::into_inner) else {
        return;
    };
    let names = pasts.iter().map(|past| past.type_name());
    if !names.clone().eq(types.iter().copied()) {
        *types = names.collect();
        *tracks = track_names(types).into_iter().map(Some).collect();
    }
    for (past, track) in pasts.iter().zip(tracks) {
        let Some(Err(failure)) = track.as_ref().map(|name| past.append(name, writer)) else {
            continue;
        };
        if failure.kind() == ErrorKind::Io {
            log::error!("the black box has stopped: {failure}");
            *error = Some(failure);
            return;
        }
        log::warn!("`{}` is left out of the black box: {failure}", past.type_name());
        *track = None;
    }
}
