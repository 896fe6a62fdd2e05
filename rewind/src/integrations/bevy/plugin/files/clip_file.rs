//! An entity's clip in a file: a history for each component.

use super::bevy_ecs;
use super::clips::EntityClip;
use super::metadata::{IDS, TIMESTEP, type_key};
use super::registry::{Registration, Registry};
use super::track_names::{short_name, track_names};
use super::types::from_another_run;
use crate::FileError;
use crate::file::{ErrorKind, Reader, Writer};
use alloc::{format, string::ToString, vec::Vec};
use bevy_ecs::prelude::*;
use core::time::Duration;
use std::path::Path;

impl EntityClip {
    /// Writes it to a file, which is replaced whole or not at all. It needs the feature `file`.
    ///
    /// # Errors
    ///
    /// If a component has a field that a file cannot hold, as any that is registered as cloned has:
    /// leave it out with [`without`](Self::without). Also if the file cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), FileError> {
        let mut writer = Writer::replace(path)?;
        let ids: Vec<_> = self.ids.iter().map(|id| id.to_bits().to_string()).collect();
        writer.set_metadata(IDS, &ids.join(" "))?;
        writer.set_metadata(TIMESTEP, &self.timestep.as_nanos().to_string())?;
        let types: Vec<_> = self.components.iter().map(|clip| clip.type_name()).collect();
        for (clip, name) in self.components.iter().zip(track_names(&types)) {
            writer.set_metadata(&type_key(&name), clip.type_name())?;
            clip.append(&name, &mut writer).map_err(|error| match error.kind() {
                ErrorKind::CannotStore => FileError::new(
                    ErrorKind::CannotStore,
                    format!("{error}; or leave it out of the clip with `without::<{name}>()`"),
                ),
                _ => error,
            })?;
        }
        writer.finish()
    }

    /// Reads what [`save`](Self::save) wrote. Components match the types that `world` has registered
    /// by name, and one that matches none is left out with a warning.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, is not whole, is not of a clip, or does not fit the types.
    pub fn load(world: &World, path: impl AsRef<Path>) -> Result<Self, FileError> {
        let path = path.as_ref();
        let mismatch = |message| FileError::new(ErrorKind::Mismatch, message).at(path);
        let file = Reader::open(path)?;
        if let Some(damage) = file.damage() {
            return Err(damage.clone().at(path));
        }
        let nanos = file.metadata(TIMESTEP).and_then(|text| text.parse().ok());
        let timestep = nanos.filter(|&nanos| nanos > 0).map(Duration::from_nanos);
        let (timestep, ids) = timestep
            .zip(file.metadata(IDS))
            .ok_or_else(|| mismatch("the file is not of an `EntityClip`"))?;
        let ids = ids.split(' ').filter_map(|id| Entity::try_from_bits(id.parse().ok()?));

        let registered = world.get_resource::<Registry>().map_or(&[][..], |it| &it.entries);
        let mut components = Vec::new();
        for track in file.tracks() {
            let type_name = file.metadata(&type_key(track.name())).unwrap_or(track.name());
            match find(registered, type_name) {
                Some(entry) => components.push((entry.load_clip)(&track)?),
                None => log::warn!(
                    "{}: `{}` is left out, since no one type of that name is registered",
                    path.display(),
                    track.name().escape_debug()
                ),
            }
        }
        if components.is_empty() {
            return Err(mismatch("none of the clip's components is registered"));
        }
        Ok(Self { components, ids: ids.map(from_another_run).collect(), timestep })
    }
}

/// The type of this full name, or else the only one that may have been moved from there.
fn find<'a>(registered: &'a [Registration], full: &str) -> Option<&'a Registration> {
    let short = short_name(full);
    let mut moved = registered.iter().filter(|it| short_name(it.type_name) == short);
    let only = || moved.next().filter(|_| moved.next().is_none());
    registered.iter().find(|it| it.type_name == full).or_else(only)
}
