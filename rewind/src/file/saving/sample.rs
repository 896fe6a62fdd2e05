//! One sample, copied out of the game's types so that another thread can take it.

use crate::file::error::{ErrorKind, FileError, Result};
use crate::state::lanes::{AnyWhole, Inside, Items, ListLanes, Sink, Site};
use crate::state::schema::{Codec, Load, StandIn};
use crate::state::{LaneWriter, Lanes, Schema};
use alloc::{format, string::String, vec::Vec};

/// A list's `start` is the block of its elements, and its `reserved` where their hashes start. The
/// lane of a whole value is the number of its block, its string or its address.
#[derive(Default, PartialEq)]
pub(super) struct Sample {
    /// The last has the sample's own lanes.
    pub blocks: Vec<Vec<u32>>,
    /// Of the keys of elements.
    pub hashes: Vec<u32>,
    strings: Vec<u8>,
    string_ends: Vec<usize>,
    pub addresses: Vec<usize>,
}

impl Sample {
    pub fn string(&self, number: u32) -> &[u8] {
        let start = number.checked_sub(1).map_or(0, |before| self.string_ends[before as usize]);
        &self.strings[start..self.string_ends[number as usize]]
    }

    /// Roughly.
    pub fn bytes(&self) -> usize {
        let blocks: usize = self.blocks.iter().map(|block| block.len() * 4 + 48).sum();
        blocks + self.hashes.len() * 4 + self.strings.len() + 256
    }

    fn end_string(&mut self) -> usize {
        self.string_ends.push(self.strings.len());
        self.string_ends.len() - 1
    }
}

/// What it takes to copy the samples of one series.
pub(super) struct Sampler {
    codecs: Vec<Codec>,
    stand_ins: Vec<StandIn>,
}

impl Sampler {
    pub fn new(schema: &Schema) -> Self {
        let codec = |load: &Load| if let &Load::Serde(codec) = load { Some(codec) } else { None };
        Self {
            codecs: schema.notes.loads.values().filter_map(codec).collect(),
            stand_ins: schema.notes.stand_ins.clone(),
        }
    }

    pub fn take(&self, lanes: Lanes, write: &dyn Fn(&mut LaneWriter<'_>)) -> Result<Sample> {
        let mut taking = Taking { sampler: self, sample: Sample::default(), error: None };
        let root = Inside::write(lanes, &mut taking, write);
        taking.keep(root);
        let refuse = |why| FileError::new(ErrorKind::CannotStore, why);
        taking.error.map_or(Ok(taking.sample), |why| Err(refuse(why)))
    }
}

struct Taking<'a> {
    sampler: &'a Sampler,
    sample: Sample,
    error: Option<String>,
}

impl Taking<'_> {
    fn keep(&mut self, inside: Inside<'_>) -> u32 {
        let sample = &mut self.sample;
        let number = match inside {
            Inside::Opaque(_) => 0,
            Inside::Text(text) => {
                sample.strings.extend_from_slice(text.as_bytes());
                sample.end_string()
            }
            Inside::Address(address) => {
                sample.addresses.push(address);
                sample.addresses.len() - 1
            }
            Inside::Lanes(lanes) => {
                sample.blocks.push(lanes);
                sample.blocks.len() - 1
            }
        };
        number as u32
    }
}

impl Sink for Taking<'_> {
    fn whole(&mut self, _: Site, _: u32, value: &dyn AnyWhole) -> u32 {
        let Sampler { codecs, stand_ins } = self.sampler;
        let of = value.value().type_id();
        let inside = match stand_ins.iter().find(|stand_in| stand_in.of == of) {
            Some(stand_in) => (stand_in.inside)(value.value(), self),
            None => value.inside(self),
        };
        if let Inside::Opaque(name) = inside
            && let Some(codec) = codecs.iter().find(|codec| codec.of == of)
        {
            if let Err(why) = (codec.encode)(value.value(), &mut self.sample.strings) {
                self.error =
                    Some(format!("cannot store a `{name}`, as its `Serialize` failed: {why}"));
            }
            return self.sample.end_string() as u32;
        }
        self.keep(inside)
    }

    fn list(&mut self, _: Site, _: ListLanes, items: &dyn Items) -> ListLanes {
        let reserved = self.sample.hashes.len();
        if items.layout().1.is_none() {
            self.sample.hashes.resize(reserved + items.len(), 0);
            items.hashes(0, &mut self.sample.hashes[reserved..]);
        }
        let lanes = items.write_range(0..items.len(), self);
        ListLanes {
            start: self.keep(Inside::Lanes(lanes)),
            len: items.len() as u32,
            reserved: reserved as u32,
        }
    }
}
