//! Where a file's bytes come from.

use crate::file::error::Result;
use crate::file::journal::lock;
use alloc::{borrow::Cow, sync::Arc, vec, vec::Vec};
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::{path::Path, sync::Mutex};

pub(in crate::file) enum Bytes<'a> {
    File(Arc<Mutex<File>>),
    Owned(Arc<Vec<u8>>),
    Borrowed(&'a [u8]),
}

impl Bytes<'_> {
    pub fn open(path: &Path) -> Result<Self> {
        // Opening a pipe would wait for its other end.
        if !fs::metadata(path)?.is_file() {
            return Err(io::Error::other("it is not a regular file").into());
        }
        Ok(Self::File(Arc::new(Mutex::new(File::open(path)?))))
    }

    /// The same bytes, for what outlives a reader.
    pub fn share(&self) -> Bytes<'static> {
        match self {
            Self::File(file) => Bytes::File(file.clone()),
            Self::Owned(bytes) => Bytes::Owned(bytes.clone()),
            Self::Borrowed(bytes) => Bytes::Owned(Arc::new(bytes.to_vec())),
        }
    }

    pub fn len(&self) -> Result<u64> {
        Ok(match self {
            Self::File(file) => lock(file).metadata()?.len(),
            Self::Owned(bytes) => bytes.len() as u64,
            Self::Borrowed(bytes) => bytes.len() as u64,
        })
    }

    /// They must lie within a length that it has had.
    pub fn read(&self, offset: u64, count: usize) -> Result<Cow<'_, [u8]>> {
        match self {
            Self::Owned(bytes) => Ok(Cow::Borrowed(&bytes[offset as usize..][..count])),
            Self::Borrowed(bytes) => Ok(Cow::Borrowed(&bytes[offset as usize..][..count])),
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
