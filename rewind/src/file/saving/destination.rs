//! Where the bytes go.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use tempfile::{Builder, NamedTempFile};

pub(super) enum Destination {
    Direct(File),
    /// A file beside the path, which takes its place when it is whole, and is otherwise removed.
    Replacing(NamedTempFile, PathBuf),
}

impl Destination {
    /// Keeps a file that is there as `NAME.old`.
    pub fn create(path: &Path) -> io::Result<Self> {
        if fs::metadata(path).is_ok_and(|old| old.is_file() && old.len() > 0) {
            let mut old = path.as_os_str().to_os_string();
            old.push(".old");
            fs::rename(path, old)?;
        }
        File::create(path).map(Self::Direct)
    }

    pub fn replace(path: &Path) -> io::Result<Self> {
        // It is the target of a link that is replaced, and the game may change folder meanwhile.
        let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        if fs::metadata(&path).is_ok_and(|old| !old.is_file()) {
            return Err(io::Error::other("it is not a regular file, so it cannot be replaced"));
        }
        let folder = path.parent().unwrap_or(&path);
        // `File::create_new` gives it the usual permissions, and not those of a temporary file.
        let file =
            Builder::new().prefix(".rewind-").make_in(folder, |path| File::create_new(path))?;
        Ok(Self::Replacing(file, path))
    }

    /// Hands `bytes` to the operating system, and empties them.
    pub fn write(&mut self, bytes: &mut alloc::vec::Vec<u8>) -> io::Result<()> {
        let file = match self {
            Self::Direct(file) => file,
            Self::Replacing(file, _) => file.as_file_mut(),
        };
        file.write_all(bytes)?;
        bytes.clear();
        Ok(())
    }

    pub fn finish(self) -> io::Result<()> {
        if let Self::Replacing(file, path) = self {
            // Without this, a power cut could leave the new name on a file with no contents.
            file.as_file().sync_all()?;
            file.persist(path)?;
        }
        Ok(())
    }
}
