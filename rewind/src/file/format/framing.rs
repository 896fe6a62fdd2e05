//! The header, and the frame around each record.

use crate::file::error::{ErrorKind, FileError, Result};
use alloc::{format, vec::Vec};
use crc32fast::Hasher;

const MAGIC: [u8; 8] = *b"\x89REWIND\n";
const VERSION: u32 = 1;

pub(crate) const HEADER_BYTES: usize = 16;
pub(crate) const FRAME_BYTES: usize = 13;

/// The checksum of `bytes`, going on from that of what came before.
fn checksum(before: u32, bytes: &[u8]) -> u32 {
    let mut hasher = Hasher::new_with_initial(before);
    hasher.update(bytes);
    hasher.finalize()
}

fn word(bytes: &[u8], at: usize) -> u32 {
    u32::from_le_bytes(*bytes[at..].first_chunk().expect("its length was checked"))
}

/// The bytes of a file that have yet to be handed on.
pub(crate) struct Framer {
    pub bytes: Vec<u8>,
    /// The last frame's checksum. Each takes in the one before, so no record can be moved or lost.
    chain: u32,
}

impl Framer {
    pub fn new() -> Self {
        let mut bytes = [&MAGIC[..], &VERSION.to_le_bytes()].concat();
        let chain = checksum(0, &bytes);
        bytes.extend(chain.to_le_bytes());
        Self { bytes, chain }
    }

    pub fn push(&mut self, kind: u8, body: &[u8]) -> Result<()> {
        let length = u32::try_from(body.len()).map_err(|_| {
            FileError::new(
                ErrorKind::CannotStore,
                "a file cannot hold a sample or a text of over 4 GiB",
            )
        })?;
        let start = self.bytes.len();
        self.bytes.push(kind);
        self.bytes.extend(length.to_le_bytes());
        self.bytes.extend(checksum(0, body).to_le_bytes());
        self.chain = checksum(self.chain, &self.bytes[start..]);
        self.bytes.extend(self.chain.to_le_bytes());
        self.bytes.extend_from_slice(body);
        Ok(())
    }
}

/// Checks as much of a header as there is, and returns the checksum that the first frame goes on from.
pub(crate) fn read_header(bytes: &[u8]) -> Result<u32> {
    if bytes.is_empty() {
        Err(FileError::new(ErrorKind::Empty, "the file is empty"))
    } else if !MAGIC.starts_with(&bytes[..bytes.len().min(MAGIC.len())]) {
        Err(FileError::new(ErrorKind::NotARecording, "the file is not a `rewind` recording"))
    } else if bytes.len() < HEADER_BYTES {
        Err(FileError::new(ErrorKind::Damaged, "the file is cut short within its header"))
    } else if checksum(0, &bytes[..12]) != word(bytes, 12) || word(bytes, 8) == 0 {
        Err(FileError::new(ErrorKind::Damaged, "the file's header is altered"))
    } else if word(bytes, 8) > VERSION {
        Err(FileError::newer(format!(
            "format version {}, and this reads up to {VERSION}",
            word(bytes, 8)
        )))
    } else {
        Ok(word(bytes, 12))
    }
}

/// What comes before a record's body.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame {
    pub kind: u8,
    pub length: u32,
    body_checksum: u32,
    pub chain: u32,
}

impl Frame {
    /// `None` if these [`FRAME_BYTES`] are not those that were written after `chain`.
    pub fn read(bytes: &[u8], chain: u32) -> Option<Self> {
        let frame = Self {
            kind: bytes[0],
            length: word(bytes, 1),
            body_checksum: word(bytes, 5),
            chain: word(bytes, 9),
        };
        (checksum(chain, &bytes[..9]) == frame.chain).then_some(frame)
    }

    pub fn matches(self, body: &[u8]) -> bool {
        checksum(0, body) == self.body_checksum
    }
}
