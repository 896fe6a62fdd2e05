//! What can be said of a stream without reading its values.

use crate::path::Needs;
use crate::recording::{Kind, Stream};
use anyhow::Result;
use rewind::Time;
use rewind::file::untyped::{Chunk, Value};
use std::collections::HashMap;

/// Of one chunk, or of many added together.
#[derive(Clone, Default)]
pub struct Survey {
    pub samples: usize,
    pub cuts: Vec<Time>,
    /// The times that have any.
    pub events: Vec<Time>,
    pub event_count: usize,
    bytes: HashMap<String, usize>,
}

impl Survey {
    pub fn of(stream: &Stream, chunk: &Chunk) -> Result<Self> {
        let samples = Needs::default().unpack(chunk)?;
        let mut survey = Self { samples: samples.iter().len(), ..Self::default() };
        for sample in samples.iter() {
            if let (Kind::Events, Value::List(events)) = (stream.kind, sample.value()) {
                survey.event_count = survey.event_count.saturating_add(events.iter().len());
                survey.events.extend(events.iter().next().map(|_| sample.time()));
            } else if sample.is_cut()
                && !stream.kind.is_momentary()
                && sample.time() > stream.oldest
            {
                survey.cuts.push(sample.time());
            }
        }
        for (path, bytes) in samples.bytes_by_path() {
            *survey.bytes.entry(path.into()).or_default() += bytes;
        }
        Ok(survey)
    }

    pub fn add(&mut self, other: &Self) {
        self.samples += other.samples;
        self.cuts.extend(&other.cuts);
        self.events.extend(&other.events);
        self.event_count = self.event_count.saturating_add(other.event_count);
        for (path, bytes) in &other.bytes {
            match self.bytes.get_mut(path) {
                Some(sum) => *sum += bytes,
                None => _ = self.bytes.insert(path.clone(), *bytes),
            }
        }
    }

    /// Each field with its own bytes, largest first.
    pub fn bytes_by_field(&self, stream: &Stream) -> Vec<(String, usize)> {
        let name = |path: &str| {
            let prefix = if path.is_empty() { &stream.name } else { stream.prefix() };
            let needs_dot = !prefix.is_empty() && !path.is_empty() && !path.starts_with('[');
            crate::text::printable(&[prefix, path].join(if needs_dot { "." } else { "" }))
        };
        let used = self.bytes.iter().filter(|(_, bytes)| **bytes > 0);
        let mut fields: Vec<_> = used.map(|(path, bytes)| (name(path), *bytes)).collect();
        fields.sort_by(|one, other| other.1.cmp(&one.1).then_with(|| one.0.cmp(&other.0)));
        fields
    }
}
