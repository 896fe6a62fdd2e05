//! Where a file's bytes come from.

use crate::file::error::Result;
use crate::file::journal::lock;
use alloc::{borrow::Cow, vec, vec::Vec};
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::{path::Path, sync::Mutex};

pub(super) enum Bytes<'a> {
    File(Mutex<File>),
    Memory(Cow<'a, [u8]>),
}

impl Bytes<'_> {
    pub fn open(path: &Path) -> Result<Self> {
        // Opening a pipe would wait for its other end.
        if !fs::metadata(path)?.is_file() {
            return Err(io::Error::other("it is not a regular file").into());
        }
        Ok(Self::File(Mutex::new(File::open(path)?)))
    }

    pub fn len(&self) -> Result<u64> {
        Ok(match self {
            Self::File(file) => lock(file).metadata()?.len(),
            Self::Memory(bytes) => bytes.len() as u64,
        })
    }

    /// They must lie within a length that it has had.
    pub fn read(&self, offset: u64, count: usize) -> Result<Cow<'_, [u8]>> {
        match self {
            Self::Memory(bytes) => Ok(Cow::Borrowed(&bytes[offset as usize..][..count])),
            Self::File(file) => {
                let mut file = lock(file);
                let mut bytes: Vec<u8> = vec![0; count];
                file.seek(SeekFrom::Start(offset))?;
                file.read_exact(&mut bytes)?;
                Ok(Cow::Owned(bytes))
            }
        }
    }
}
