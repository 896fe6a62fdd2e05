//! A block of numbers in pco's wrapped format: its header, one chunk and one page.

use crate::file::error::{FileError, Result};
use crate::file::limits::Budget;
use alloc::{vec, vec::Vec};
use pco::data_types::Number;
use pco::metadata::DeltaEncoding;
use pco::wrapped::{FileCompressor, FileDecompressor};
use pco::{ChunkConfig, DeltaSpec, ModeSpec, PagingSpec};

/// pco allocates what a dictionary or a window claims to need, so neither may claim much.
const DICTIONARY_MODE: u8 = 4;
const LARGEST_WINDOW_LOG: u32 = 15;

/// Without `may_have_trend`, pco is spared its search for a mode and a delta. It gives `None` if a
/// later release of pco has chosen something that the format does not allow.
pub(super) fn write<N: Number>(numbers: &[N], may_have_trend: bool) -> Option<Vec<u8>> {
    let mut config =
        ChunkConfig::default().with_paging_spec(PagingSpec::Exact(vec![numbers.len()]));
    if !may_have_trend {
        config = config.with_mode_spec(ModeSpec::Classic).with_delta_spec(DeltaSpec::NoOp);
    }
    let file = FileCompressor::default();
    let mut chunk = file.chunk_compressor(numbers, &config).ok()?;
    let bytes = chunk.write_meta(file.write_header(Vec::new()).ok()?).ok()?;
    let is_allowed = starts_as_allowed(&bytes) && is_allowed(&chunk.meta().delta_encoding);
    chunk.write_page(0, bytes).ok().filter(|_| is_allowed)
}

/// The major and the minor version come first, and then the mode.
fn starts_as_allowed(bytes: &[u8]) -> bool {
    matches!(bytes, [4, 1, mode, ..] if mode & 0xf < DICTIONARY_MODE)
}

fn is_allowed(delta: &DeltaEncoding) -> bool {
    match delta {
        DeltaEncoding::NoOp | DeltaEncoding::Consecutive { .. } => true,
        DeltaEncoding::Lookback { config, .. } => config.window_n_log <= LARGEST_WINDOW_LOG,
        _ => false,
    }
}

pub(super) fn read<N: Number, W>(
    bytes: &[u8],
    words: &mut [W],
    convert: impl Fn(N) -> W,
    budget: &mut Budget,
) -> Result<()> {
    /// A multiple of pco's own batch.
    const BATCH: usize = 1024;
    /// A few bytes can ask for tables and a window of this size.
    const TABLE_BYTES: u64 = 1 << 16;
    budget.work(TABLE_BYTES)?;
    let corrupt = |_| FileError::malformed("a block of numbers is corrupt");
    let newer = || FileError::newer("numbers in another version, mode or delta encoding of pco");
    if !starts_as_allowed(bytes) {
        return Err(newer());
    }
    let (file, rest) = FileDecompressor::new(bytes).map_err(corrupt)?;
    let (mut chunk, rest) = file.chunk_decompressor::<N, _>(rest).map_err(corrupt)?;
    if !is_allowed(&chunk.meta().delta_encoding) {
        return Err(newer());
    }
    let mut page = chunk.page_decompressor(rest, words.len()).map_err(corrupt)?;
    let mut batch = [N::default(); BATCH];
    for words in words.chunks_mut(BATCH) {
        page.read(&mut batch[..words.len()]).map_err(corrupt)?;
        words.iter_mut().zip(&batch).for_each(|(word, &number)| *word = convert(number));
    }
    Ok(())
}
