//! Takes from a container what the file does not have yet.

use super::encoder::{Message, Place};
use super::layout::Layout;
use super::sample::{Sample, Sampler};
use crate::file::container::{Description, Outline, Stored};
use crate::file::error::{ErrorKind, FileError, Result, quoted};
use crate::file::format::records::{Stamp, TrackHeader};
use crate::file::journal::{Change, Watch, lock};
use crate::state::{LaneWriter, Lanes, Rewind};
use crate::time::{Config, Time};
use alloc::{format, sync::Arc, vec::Vec};

pub(super) type Outlet<'a> = &'a mut dyn FnMut(Message) -> Result<()>;

/// What the game's thread knows of the tracks of a file.
#[derive(Default)]
pub(super) struct Tracks {
    all: Vec<Track>,
    pub omits_opaque: bool,
}

struct Track {
    header: TrackHeader,
    watch: Watch,
    config: Config,
    series: Vec<Series>,
    /// Whether the file ends with the present that the container is keeping.
    has_present: bool,
    /// The container's present at the last append.
    clock: Time,
}

struct Series {
    sampler: Sampler,
    /// The file has all that it will get before this, in the units of time.
    wanted_from: i128,
    /// The container's number for the sample after the last that it gave, if that still stands.
    next_number: Option<u64>,
    /// Whether samples were missed before the next.
    has_gap: bool,
    oldest: Time,
}

impl Tracks {
    /// Returns the track's number, and the seconds of game time since its last append.
    #[inline]
    pub fn append<C: Stored>(
        &mut self,
        name: &str,
        container: &C,
        outlet: Outlet<'_>,
    ) -> Result<(usize, f64)> {
        self.append_any(
            name,
            container.outline(),
            C::describe,
            &|feed| container.feed(feed),
            outlet,
        )
    }

    fn append_any(
        &mut self,
        name: &str,
        outline: Outline<'_>,
        describe: fn() -> Description,
        feed: &dyn Fn(&mut Feed<'_>) -> Result<()>,
        outlet: Outlet<'_>,
    ) -> Result<(usize, f64)> {
        let known = self.all.iter().position(|track| track.header.name == name);
        let number = known.unwrap_or(self.all.len());
        if !known.is_some_and(|number| outline.journal.has(&self.all[number].watch)) {
            self.follow(number, name, &outline, &describe(), outlet)?;
        }
        let track = &mut self.all[number];
        let change = lock(&track.watch).take();
        if let Some(change) = change {
            track.has_present = false;
            for (index, series) in track.series.iter_mut().enumerate() {
                if change.start_in(index) <= series.wanted_from {
                    series.wanted_from = change.start_in(index);
                    series.next_number = None;
                }
            }
            outlet(Message::Supersede(number, change))?;
        }
        if track.config != outline.settings.config() {
            track.config = outline.settings.config();
            outlet(Message::Settings(number, outline.settings))?;
        }
        track.has_present &= outline.is_rewound && outline.newest == track.clock;
        let since =
            change.map_or(track.clock, |change| track.clock.min(Time::from_units(change.from)));
        let ticks = (outline.newest - since).as_ticks().max(0.0);
        track.clock = outline.newest;
        feed(&mut Feed { track, number, outlet })?;
        Ok((number, ticks / f64::from(outline.settings.tick_rate)))
    }

    /// Starts on a container that this track has not seen before.
    fn follow(
        &mut self,
        number: usize,
        name: &str,
        outline: &Outline<'_>,
        description: &Description,
        outlet: Outlet<'_>,
    ) -> Result<()> {
        let mut layout = Layout::default();
        for schema in &description.schemas {
            layout.add_series(schema, description.is_exact(), self.omits_opaque)?;
        }
        let (shapes, roots) = layout.shapes();
        let series = description.schemas.iter().map(|schema| Series {
            sampler: Sampler::new(schema),
            wanted_from: 0,
            next_number: None,
            has_gap: false,
            oldest: outline.oldest,
        });
        let track = Track {
            header: TrackHeader { name: name.into(), kind: description.kind, shapes, roots },
            watch: outline.journal.watch(),
            config: outline.settings.config(),
            series: series.collect(),
            has_present: false,
            clock: outline.oldest,
        };
        let Some(old) = self.all.get_mut(number) else {
            outlet(Message::Track(track.header.clone(), Arc::new(layout), outline.settings))?;
            self.all.push(track);
            return Ok(());
        };
        if old.header != track.header {
            let message = format!(
                "the track {} holds another type: give this container a name of its own",
                quoted(name)
            );
            return Err(FileError::new(ErrorKind::CannotStore, message));
        }
        // A track has one tick rate, and its earlier samples must not change their pace.
        let has_same_rate = old.config.get_tick_rate() == track.config.get_tick_rate();
        let from = if has_same_rate { outline.oldest } else { Time::ZERO };
        *old = Track { config: old.config, ..track };
        let change = Change { from: from.units(), abandoned_after: Some(from) };
        outlet(Message::Supersede(number, change))?;
        outlet(Message::Container(number, Arc::new(layout)))
    }
}

/// What a container gives its samples to, during one append.
pub(crate) struct Feed<'a> {
    track: &'a mut Track,
    number: usize,
    outlet: Outlet<'a>,
}

impl Feed<'_> {
    /// Is told of a series' oldest sample, and returns the time after which samples are wanted, or
    /// `None` if all are.
    pub fn wanted_after(&mut self, series: usize, oldest: Time, number: u64) -> Option<Time> {
        let series = &mut self.track.series[series];
        let wants_all = oldest.units() >= series.wanted_from;
        series.oldest = oldest;
        series.has_gap = wants_all && series.next_number != Some(number);
        (!wants_all).then(|| Time::from_units(series.wanted_from - 1))
    }

    /// Whether samples were missed before those that are [wanted](Self::wanted_after).
    pub fn has_gap(&self, series: usize) -> bool {
        self.track.series[series].has_gap
    }

    #[inline]
    pub fn sample<T: Rewind + ?Sized>(
        &mut self,
        series: usize,
        number: u64,
        stamp: Stamp,
        snapshot: &T::Snapshot,
    ) -> Result<()> {
        self.any_sample(series, number, stamp, T::__LANES, &|to| T::__write(snapshot, to))
    }

    fn any_sample(
        &mut self,
        index: usize,
        number: u64,
        stamp: Stamp,
        lanes: Lanes,
        write: &dyn Fn(&mut LaneWriter<'_>),
    ) -> Result<()> {
        let sample = self.track.series[index].sampler.take(lanes, write)?;
        self.send(index, stamp, false, sample)?;
        let series = &mut self.track.series[index];
        series.wanted_from = stamp.time.units() + 1;
        series.next_number = number.checked_add(1);
        series.has_gap = false;
        self.track.has_present = false;
        Ok(())
    }

    /// Whether to give the present, if the container is keeping one.
    pub fn wants_present(&self) -> bool {
        !self.track.has_present
    }

    /// `last` is the last sample, which the file may hold the present in already.
    #[inline]
    pub fn present<T: Rewind + ?Sized>(
        &mut self,
        present: (Stamp, &T::Snapshot),
        last: (Stamp, &T::Snapshot),
    ) -> Result<()> {
        let sampler = &self.track.series[0].sampler;
        let take = |snapshot| sampler.take(T::__LANES, &|to| T::__write(snapshot, to));
        let sample = take(present.1)?;
        if present.0 != last.0 || sample != take(last.1)? {
            self.send(0, present.0, true, sample)?;
        }
        self.track.has_present = true;
        Ok(())
    }

    fn send(
        &mut self,
        series: usize,
        stamp: Stamp,
        is_present: bool,
        sample: Sample,
    ) -> Result<()> {
        let Series { has_gap, oldest, .. } = self.track.series[series];
        let stamp = Stamp { cut: stamp.cut || has_gap, ..stamp };
        let place =
            Place { track: self.number, series, stamp, is_present, follows: !has_gap, oldest };
        (self.outlet)(Message::Sample(place, sample))
    }
}
