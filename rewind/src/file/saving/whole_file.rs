//! A file of one container, made on the caller's thread.

use super::destination::Destination;
use super::encoder::Encoder;
use super::feed::{Outlet, Tracks};
use crate::file::container::Stored;
use crate::file::error::{FileError, Result};
use alloc::vec::Vec;
use std::path::Path;

type Give<'a> = &'a dyn Fn(Outlet<'_>) -> Result<()>;

fn give<C: Stored>(container: &C) -> impl Fn(Outlet<'_>) -> Result<()> {
    |outlet| Tracks::default().append("main", container, outlet).map(drop)
}

pub(crate) fn to_bytes<C: Stored>(container: &C) -> Result<Vec<u8>> {
    fn encode(give: Give<'_>) -> Result<Vec<u8>> {
        let mut encoder = Encoder::new();
        give(&mut |message| encoder.take(message))?;
        encoder.finish()?;
        Ok(core::mem::take(encoder.output()))
    }
    encode(&give(container))
}

pub(crate) fn save<C: Stored>(container: &C, path: &Path) -> Result<()> {
    fn write(give: Give<'_>, path: &Path) -> Result<()> {
        let mut destination = Destination::replace(path).map_err(FileError::not_created)?;
        let mut encoder = Encoder::new();
        give(&mut |message| {
            encoder.take(message)?;
            Ok(destination.write(encoder.output())?)
        })?;
        encoder.finish()?;
        destination.write(encoder.output())?;
        destination.finish().map_err(FileError::from)
    }
    write(&give(container), path).map_err(|error| error.at(path))
}
