use super::error::{ErrorKind, FileError, Result};
use alloc::{format, vec::Vec};

/// The most that opening a file, or loading a track of it, may take. A small file can describe a
/// huge past, so these are what make a stranger's file safe to load.
///
/// ```
/// let for_a_ghost = rewind::file::Limits::default().memory(16 << 20).work(100 << 20);
/// # assert_ne!(for_a_ghost, rewind::file::Limits::default());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Limits {
    memory: u64,
    work: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self { memory: 1 << 30, work: 16 << 30 }
    }
}

impl Limits {
    /// The heap memory, in bytes, with the loaded container's own. The default is 1 GiB.
    pub fn memory(self, bytes: usize) -> Self {
        Self { memory: bytes as u64, ..self }
    }

    /// The bytes of state to unpack, added up over all samples, which bounds the time. The default
    /// is 16 GiB, which is half an hour of 1,000 moving rigid bodies at 60 samples a second.
    pub fn work(self, bytes: u64) -> Self {
        Self { work: bytes, ..self }
    }
}

/// What has been spent of some [`Limits`]. Memory is asked for before it is allocated.
#[derive(Clone, Debug)]
pub(crate) struct Budget {
    limits: Limits,
    /// What stays until the load is over.
    kept: u64,
    /// What goes with the chunk that is being read.
    passing: u64,
    work: u64,
}

impl Budget {
    pub fn new(limits: Limits) -> Self {
        Self { limits, kept: 0, passing: 0, work: 0 }
    }

    pub fn keep(&mut self, bytes: u64) -> Result<()> {
        self.kept = self.kept.saturating_add(bytes);
        self.has_room_for(0)
    }

    /// Takes the memory for `count` values until the next chunk.
    pub fn take<T>(&mut self, count: usize) -> Result<()> {
        self.take_bytes((count as u64).saturating_mul(size_of::<T>() as u64))
    }

    pub fn take_bytes(&mut self, bytes: u64) -> Result<()> {
        self.passing = self.passing.saturating_add(bytes);
        self.has_room_for(0)?;
        self.work(bytes)
    }

    /// `count` default values, which last until the next chunk.
    pub fn vec<T: Clone + Default>(&mut self, count: usize) -> Result<Vec<T>> {
        self.take::<T>(count)?;
        Ok(alloc::vec![T::default(); count])
    }

    /// Makes room for `count` more values, in a list that will never have more than `most`.
    pub fn reserve<T>(&mut self, list: &mut Vec<T>, count: usize, most: usize) -> Result<()> {
        let needed = list.len().saturating_add(count);
        if needed > list.capacity() {
            let capacity = (list.capacity() * 2).min(most).max(needed);
            self.take::<T>(capacity)?;
            list.reserve_exact(capacity - list.len());
        }
        Ok(())
    }

    pub fn next_chunk(&mut self) {
        self.passing = 0;
    }

    /// Keeps what the chunk has taken, and returns how much to [`release`](Self::release) with it.
    pub fn keep_chunk(&mut self) -> u64 {
        self.kept += self.passing;
        core::mem::take(&mut self.passing)
    }

    pub fn release(&mut self, bytes: u64) {
        self.kept -= bytes;
    }

    /// Checks for room, and takes none.
    pub fn has_room_for(&self, bytes: u64) -> Result<()> {
        // No allocation can be larger, and positions in a chunk are 32 bits.
        let fits = self.passing <= (isize::MAX as u64).min(u32::MAX.into());
        if fits
            && self.kept.saturating_add(self.passing).saturating_add(bytes) <= self.limits.memory
        {
            return Ok(());
        }
        Err(exceeded("memory", self.limits.memory))
    }

    pub fn work(&mut self, bytes: u64) -> Result<()> {
        self.work = self.work.saturating_add(bytes);
        if self.work <= self.limits.work { Ok(()) } else { Err(exceeded("work", self.limits.work)) }
    }
}

#[cold]
fn exceeded(setting: &str, limit: u64) -> FileError {
    let message = format!(
        "the file needs more {setting} than the limit of {limit} bytes: load a range of it, or, if \
         you trust it, raise `Limits::{setting}` and use `Reader::open_with`"
    );
    FileError::new(ErrorKind::Limit, message)
}

/// For a value that is nested deeper than any that can be recorded.
#[cold]
pub(crate) fn too_deep() -> FileError {
    FileError::new(ErrorKind::Limit, "the file's state is nested too deep to be recorded")
}
