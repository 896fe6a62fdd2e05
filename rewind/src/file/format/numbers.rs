//! A column of numbers: differences within each run, and then blocks.

use super::bytes::{Input, Output, unzigzag, zigzag};
use super::pco_block;
use crate::file::error::{FileError, Result, require};
use crate::file::limits::Budget;
use alloc::{format, vec, vec::Vec};
use core::cell::Cell;
use pco::data_types::Number;

const HIGHEST_ORDER: usize = 3;
const BLOCK: usize = 1 << 18;

const CONSTANT: u8 = 0;
const VARINTS: u8 = 1;
const PCO_INTEGERS: u8 = 2;
const PCO_FLOATS: u8 = 3;

/// The bits of a number in a column. Arithmetic on them wraps.
pub(crate) trait Word: Copy + Default + Eq {
    type Signed: Number;
    type Float: Number;

    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    fn widened(self) -> i64;
    fn narrowed(number: i64) -> Self;
    fn signed(self) -> Self::Signed;
    fn from_signed(number: Self::Signed) -> Self;
    fn float(self) -> Self::Float;
    fn from_float(number: Self::Float) -> Self;
    /// Turns a float's bits to a signed number that sorts as the float does, or back.
    fn ordered(self) -> Self;
    fn is_nan(self) -> bool;
}

macro_rules! word {
    ($word:ty, $signed:ty, $float:ty) => {
        impl Word for $word {
            type Signed = $signed;
            type Float = $float;

            fn plus(self, other: Self) -> Self {
                self.wrapping_add(other)
            }

            fn minus(self, other: Self) -> Self {
                self.wrapping_sub(other)
            }

            fn widened(self) -> i64 {
                self.signed() as i64
            }

            fn narrowed(number: i64) -> Self {
                number as Self
            }

            fn signed(self) -> $signed {
                self as $signed
            }

            fn from_signed(number: $signed) -> Self {
                number as Self
            }

            fn float(self) -> $float {
                <$float>::from_bits(self.ordered())
            }

            fn from_float(number: $float) -> Self {
                number.to_bits().ordered()
            }

            fn ordered(self) -> Self {
                self ^ (self.signed() >> (Self::BITS - 1)) as Self >> 1
            }

            fn is_nan(self) -> bool {
                self.float().is_nan()
            }
        }
    };
}

word!(u32, i32, f32);
word!(u64, i64, f64);

/// Writes a column that is one run of integers.
pub(crate) fn write_plain<W: Word>(words: Vec<W>, to: &mut Vec<u8>) {
    let runs = [words.len() as u32];
    write(words, &runs, false, to);
}

pub(crate) fn read_plain<W: Word>(
    count: usize,
    from: &mut Input<'_>,
    budget: &mut Budget,
) -> Result<Vec<W>> {
    budget.has_room_for(count as u64)?;
    let run = u32::try_from(count).map_err(|_| FileError::malformed("a column is too long"))?;
    read(&[run], from, budget)
}

/// `runs` has the length of each. `are_floats` says that the words are [ordered](Word::ordered) floats.
pub(crate) fn write<W: Word>(mut words: Vec<W>, runs: &[u32], are_floats: bool, to: &mut Vec<u8>) {
    /// In runs this long, the leap from one to the next costs little, and pco finds more.
    const LONG_RUN: usize = 256;
    if words.is_empty() {
        return;
    }
    let is_left_to_pco = words.len() >= runs.len() * LONG_RUN || is_constant(&words);
    let order = if is_left_to_pco { 0 } else { best_order(&words, runs) };
    to.push(order as u8);
    if order == 0 {
        return write_blocks(&words, are_floats, true, to);
    }
    let mut heads = vec![Vec::new(); order];
    let mut start = 0;
    let mut kept = 0;
    for &length in runs {
        let end = start + length as usize;
        for (level, head) in heads.iter_mut().enumerate().take(end - start) {
            let run = &mut words[start + level..end];
            head.push(run[0]);
            let mut before = run[0];
            for word in &mut run[1..] {
                *word = word.minus(core::mem::replace(&mut before, *word));
            }
        }
        let rest = end.min(start + order)..end;
        words.copy_within(rest.clone(), kept);
        kept += rest.len();
        start = end;
    }
    for (level, head) in heads.iter().enumerate() {
        write_blocks(head, are_floats && level == 0, level == 0, to);
    }
    write_blocks(&words[..kept], false, false, to);
}

fn is_constant<W: Word>(words: &[W]) -> bool {
    words.iter().all(|&word| word == words[0])
}

/// Guesses, from some stretches of the runs, which differences have the fewest digits.
fn best_order<W: Word>(words: &[W], runs: &[u32]) -> usize {
    const RUNS_TRIED: usize = 128;
    let digits = |number: i64| u64::from(64 - zigzag(number).leading_zeros());
    let mut costs = [0; HIGHEST_ORDER + 1];
    let mut start = 0;
    for (index, &length) in runs.iter().enumerate() {
        let run = &words[start..][..length as usize];
        start += run.len();
        if index % runs.len().div_ceil(RUNS_TRIED) != 0 {
            continue;
        }
        let mut before = [W::default(); HIGHEST_ORDER];
        for (position, &word) in run.iter().enumerate().take(512) {
            let mut cost = digits(word.minus(words[0]).widened());
            let mut difference = word;
            costs[0] += cost;
            for level in 0..HIGHEST_ORDER {
                difference = difference.minus(core::mem::replace(&mut before[level], difference));
                if position > level {
                    cost = digits(difference.widened());
                }
                costs[level + 1] += cost;
            }
        }
    }
    // Each order adds a block, of a few bytes at least.
    (0..=HIGHEST_ORDER).min_by_key(|&order| costs[order] + 16 * order as u64).unwrap_or(0)
}

fn write_blocks<W: Word>(words: &[W], are_floats: bool, may_have_trend: bool, to: &mut Vec<u8>) {
    /// About what pco takes for its tables.
    const WORTH_PCO: usize = 40;
    for block in words.chunks(BLOCK) {
        let codes = block.iter().map(|word| zigzag(word.widened()));
        let (method, count) =
            if is_constant(block) { (CONSTANT, 1) } else { (VARINTS, block.len()) };
        let codes = codes.take(count);
        let bytes: usize = codes.clone().map(|code| (code | 1).ilog2() as usize / 7 + 1).sum();
        let (pco_method, packed) = if bytes <= WORTH_PCO {
            (method, None)
        } else if are_floats && !block.iter().any(|word| word.is_nan()) {
            // pco may multiply floats, and not every processor keeps a NaN's bits through that.
            let floats: Vec<_> = block.iter().map(|word| word.float()).collect();
            (PCO_FLOATS, pco_block::write(&floats, may_have_trend))
        } else {
            let integers: Vec<_> = block.iter().map(|word| word.signed()).collect();
            (PCO_INTEGERS, pco_block::write(&integers, may_have_trend))
        };
        if let Some(packed) = packed.filter(|packed| packed.len() < bytes) {
            to.push(pco_method);
            to.put_bytes(packed);
        } else {
            to.push(method);
            codes.for_each(|code| to.put(code));
        }
    }
}

pub(crate) fn read<W: Word>(
    runs: &[u32],
    from: &mut Input<'_>,
    budget: &mut Budget,
) -> Result<Vec<W>> {
    let count = runs.iter().map(|&length| length as usize).sum();
    let mut words = budget.vec(count)?;
    if count == 0 {
        return Ok(words);
    }
    let order = read_order(from)?;
    let mut heads = Vec::new();
    let mut start = 0;
    for level in 0..order {
        let mut head =
            budget.vec(runs.iter().filter(|&&length| length as usize > level).count())?;
        read_blocks(&mut head, from, budget)?;
        start += head.len();
        heads.push(head.into_iter());
    }
    // The rest is read into the end, and each run is added up towards the front.
    read_blocks(&mut words[start..], from, budget)?;
    match &mut heads[..] {
        [] => {}
        [a] => add_up([a], runs, &mut words, start),
        [a, b] => add_up([a, b], runs, &mut words, start),
        [a, b, c, ..] => add_up([a, b, c], runs, &mut words, start),
    }
    Ok(words)
}

/// Passes over a column, of words of either width.
pub(crate) fn skip(runs: &[u32], from: &mut Input<'_>) -> Result<()> {
    let mut rest = runs.iter().map(|&length| length as usize).sum();
    for level in 0..read_order(from)? {
        let head = runs.iter().filter(|&&length| length as usize > level).count();
        skip_blocks(head, from)?;
        rest -= head;
    }
    skip_blocks(rest, from)
}

fn skip_blocks(count: usize, from: &mut Input<'_>) -> Result<()> {
    for start in (0..count).step_by(BLOCK) {
        let varints = match from.number()? {
            CONSTANT => 1,
            VARINTS => BLOCK.min(count - start),
            PCO_INTEGERS | PCO_FLOATS => from.bytes().map(|_| 0)?,
            method => return Err(unknown_method(method)),
        };
        (0..varints).try_for_each(|_| from.number::<u64>().map(drop))?;
    }
    Ok(())
}

fn read_order(from: &mut Input<'_>) -> Result<usize> {
    let order = from.number()?;
    if order > HIGHEST_ORDER {
        return Err(FileError::newer(format!("a column of order {order}")));
    }
    Ok(order)
}

fn unknown_method(method: u8) -> FileError {
    FileError::newer(format!("a block of method {method}"))
}

fn add_up<W: Word, const ORDER: usize>(
    mut heads: [&mut vec::IntoIter<W>; ORDER],
    runs: &[u32],
    words: &mut [W],
    mut rest: usize,
) {
    let mut at = 0;
    for &length in runs {
        // The last value, and its differences of each order.
        let mut last = [W::default(); ORDER];
        let leading = ORDER.min(length as usize);
        for (level, head) in heads.iter_mut().enumerate().take(leading) {
            last[level] = head.next().unwrap_or_default();
            for lower in (0..level).rev() {
                last[lower] = last[lower].plus(last[lower + 1]);
            }
            words[at] = last[0];
            at += 1;
        }
        let count = length as usize - leading;
        let cells = Cell::from_mut(&mut *words).as_slice_of_cells();
        for (to, from) in cells[at..][..count].iter().zip(&cells[rest..]) {
            to.set(last.iter_mut().rev().fold(from.get(), |difference, sum| {
                *sum = sum.plus(difference);
                *sum
            }));
        }
        at += count;
        rest += count;
    }
}

fn read_blocks<W: Word>(words: &mut [W], from: &mut Input<'_>, budget: &mut Budget) -> Result<()> {
    let read_word = |from: &mut Input<'_>| {
        let number = unzigzag(from.number()?);
        require(W::narrowed(number).widened() == number, "a number is too wide for its column")?;
        Ok::<_, FileError>(W::narrowed(number))
    };
    for block in words.chunks_mut(BLOCK) {
        match from.number()? {
            CONSTANT => block.fill(read_word(from)?),
            VARINTS => {
                for word in block {
                    *word = read_word(from)?;
                }
            }
            PCO_INTEGERS => pco_block::read(from.bytes()?, block, W::from_signed, budget)?,
            PCO_FLOATS => pco_block::read(from.bytes()?, block, W::from_float, budget)?,
            method => return Err(unknown_method(method)),
        }
    }
    Ok(())
}
