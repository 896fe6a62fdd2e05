//! The versions of a string, as ranges of one buffer, so that a log stores only its new lines.

use super::versions::{AnyVersions, Queue, Version};
use crate::memory::{reach_snug, vec_bytes};
use alloc::{string::String, vec::Vec};
use core::ops::Range;

/// How much of a text is looked for in the one before, to see whether that lost its beginning.
const CLUE_BYTES: usize = 32;
/// How many places with that clue are tried. It keeps a repetitive text from taking quadratic time.
const MOST_PLACES: usize = 64;

#[derive(Default)]
pub(crate) struct Texts {
    slots: Vec<Text>,
    held: usize,
}

struct Text {
    buffer: String,
    /// The bytes that have gone from the buffer's front. Ranges count them too.
    dropped: u64,
    /// Neither end ever goes back from one to the next, and the last ends with the buffer.
    versions: Queue<Range<u64>>,
}

impl Text {
    fn new() -> Self {
        Self { buffer: String::new(), dropped: 0, versions: Queue::new() }
    }

    fn index(&self, offset: u64) -> usize {
        (offset - self.dropped) as usize
    }

    fn get(&self, age: usize) -> Option<&str> {
        let range = self.versions.get(age)?;
        Some(&self.buffer[self.index(range.start)..self.index(range.end)])
    }

    fn add(&mut self, text: &str) -> Range<u64> {
        let added = &text[self.get(0).map_or(0, |latest| overlap(latest, text))..];
        if self.buffer.capacity() - self.buffer.len() < added.len() {
            self.buffer.reserve_exact(added.len().max(self.buffer.len() / 4));
        }
        self.buffer.push_str(added);
        let end = self.dropped + self.buffer.len() as u64;
        end - text.len() as u64..end
    }

    /// Lets go of what no version uses. The front waits until moving the rest is worth it.
    fn trim(&mut self) {
        let start = self.versions.values().next().map_or(0, |first| self.index(first.start));
        let end = self.versions.values().next_back().map_or(0, |last| self.index(last.end));
        self.buffer.truncate(end);
        if start > end / 4 {
            self.buffer.drain(..start);
            self.dropped += start as u64;
        }
        if self.buffer.capacity() > self.buffer.len() * 2 {
            self.buffer.shrink_to(self.buffer.len() + self.buffer.len() / 4);
        }
    }

    fn bytes(&self) -> usize {
        self.buffer.capacity() + self.versions.bytes()
    }
}

/// The length of an end of `old` that `new` begins with.
fn overlap(old: &str, new: &str) -> usize {
    if new.starts_with(old) {
        return old.len();
    }
    let Some(clue) = (CLUE_BYTES..=new.len()).find_map(|end| new.get(..end)) else { return 0 };
    let ends = old.match_indices(clue).take(MOST_PLACES).map(|(start, _)| &old[start..]);
    ends.into_iter().find(|end| new.starts_with(end)).map_or(0, str::len)
}

impl AnyVersions for Texts {
    fn get(&self, slot: usize, age: usize) -> Version<'_> {
        self.slots.get(slot).and_then(|text| text.get(age)).map_or(Version::Nothing, Version::Text)
    }

    fn push(&mut self, slot: usize, version: Version<'_>) -> bool {
        let text = reach_snug(&mut self.slots, slot, Text::new);
        self.held -= text.bytes();
        let range = if let Version::Text(new) = version { Some(text.add(new)) } else { None };
        let is_kept = text.versions.push(range);
        self.held += text.bytes();
        is_kept
    }

    fn pop(&mut self, slot: usize, oldest: bool) {
        let text = &mut self.slots[slot];
        self.held -= text.bytes();
        text.versions.pop(oldest);
        text.trim();
        self.held += text.bytes();
    }

    fn bytes(&self) -> usize {
        size_of::<Self>() + vec_bytes(&self.slots) + self.held
    }
}
