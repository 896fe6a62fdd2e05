//! Reading, copying and joining stretches of a timeline.

use super::lives::LifeId;
use super::past::Past;
use super::sampled::{SampleReader, SampledObject};
use super::world_sync::WorldSync;
use super::{Objects, Timeline};
use crate::containers::clock::{Clock, Frame};
use crate::containers::finally::Finally;
use crate::containers::frame_range::SampleTime;
use crate::containers::walk::Walk;
use crate::containers::{History, SpliceError};
use crate::inspect::Comparison;
use crate::state::{RestoreRules, Rewind};
use crate::storage::Reader;
use crate::time::{Settings, Time};
use alloc::vec::Vec;
use core::ops::RangeBounds;
use core::{hash::Hash, mem};

/// The payload of a life that a splice replaced.
struct Orphan<K, P> {
    key: K,
    payload: P,
    /// Whether that life was in the sample at which the two pasts meet.
    was_at_meeting: bool,
}

/// The objects of one sample.
pub(crate) type Sampled<K, T> = Vec<SampledObject<K, <T as Rewind>::Snapshot>>;

impl<K: Clone + Eq + Hash, T: Rewind, P> Timeline<K, T, P> {
    /// The samples in `range`, from either end: each one's time, and its objects from the oldest to
    /// the newest. See [`History::iter`]. For one object, iterate over a
    /// [`clip_object`](Self::clip_object).
    pub fn iter(
        &self,
        range: impl RangeBounds<Time>,
    ) -> impl DoubleEndedIterator<Item = (Time, Vec<(K, T::Snapshot)>)> + ExactSizeIterator {
        Walk::new(self.clock.within(&range), |reader, position| {
            let objects = self.read(reader, position).into_iter();
            (self.clock.time_at(position), objects.map(|it| (it.key, it.state)).collect())
        })
    }

    /// A copy of a stretch of the past, paused at its end. See [`History::clip`]. It holds no
    /// payloads.
    ///
    /// Its first write into a world has that world [show](Objects::show) its objects, matches them
    /// with its own by key, and removes the rest.
    #[must_use]
    pub fn clip(&self, range: impl RangeBounds<Time>) -> Self {
        let (first, last) = self.clock.covering(&range).into_inner();
        let frame = self.clock.frame(last);
        let end = || self.read(&mut SampleReader::default(), last);
        let mut clip = if first == last {
            Self::paused(self.clock.settings, self.clock.sample_time(last), end())
        } else {
            let mut past = self.past.clip(first, last - u64::from(frame == Frame::Present));
            match frame {
                Frame::Sample(_) => past.keep_newest(),
                Frame::Present => past.push(end()),
            }
            Self::from_parts(self.clock.clip(first, last), past)
        };
        if frame == Frame::Present || first == last {
            let lives = self.past.lives_in(frame).into_iter().map(|id| &self.past.lives[id]);
            lives.filter(|life| life.exempt).for_each(|life| clip.set_exempt(&life.key, true));
        }
        clip.rules.set_loading(self.rules.is_loading());
        clip
    }

    /// A [`clip`](Self::clip) of one object, as a history of its own: the latest life that `key` had
    /// in `range`, or `None` if it had none. It starts no earlier than the spawn, and ends no later
    /// than the last sample before the despawn.
    ///
    /// Each sample costs a step of the few dozen objects that are stored beside this one.
    #[must_use]
    pub fn clip_object(&self, key: &K, range: impl RangeBounds<Time>) -> Option<History<T>> {
        let Self { clock, past, .. } = self;
        let (first, last) = clock.covering(&range).into_inner();
        // A sample after the range is there only to be blended towards.
        let last_inside = last - u64::from(last > first && !range.contains(&clock.time_at(last)));
        let lives = past.lives.with_key_by(key, past.number(clock.frame(last_inside)));
        let (id, start) = lives.take_while(|&id| past.lives[id].died >= first).find_map(|id| {
            let start = past.lives[id].born.clamp(first, last_inside);
            past.is_in(id, clock.frame(start)).then_some((id, start))
        })?;
        let mut reader = Reader::default();
        let frames = (start..=last).map(|position| (position, clock.frame(position)));
        let samples =
            frames.take_while(|&(_, frame)| past.is_in(id, frame)).map(|(position, frame)| {
                let mut time = clock.sample_time(position);
                let mut cuts =
                    past.lives.cuts.between(position.saturating_sub(1), past.number(frame));
                time.cut |= cuts.any(|cut| cut == id);
                (time, past.read(&mut reader, id, frame))
            });
        History::from_samples(clock.settings, samples)
    }

    /// Replaces everything from the clip's oldest time onward with the clip, and pauses as a
    /// [`clip`](Self::clip) is. See [`History::splice`].
    ///
    /// A key that is alive on both sides of the join is one life, and keeps its payload. The payloads
    /// of the other lives that are replaced are discarded. The world gets its objects back as they
    /// are, and is changed only by the next write. Those that are exempt stay so.
    ///
    /// # Errors
    ///
    /// If the clip has another tick rate. Nothing is changed, and the error hands the clip back.
    pub fn splice(
        &mut self,
        clip: Self,
        world: &mut (impl Objects<K, T, P> + ?Sized),
    ) -> Result<(), SpliceError<Self>> {
        let clip = SpliceError::check_rate(self.tick_rate(), clip.tick_rate(), clip)?;
        let exempt = self.let_go(world);
        // Even after a panic, or the next write would remove those objects.
        let exempt_again = |it: &mut Self| exempt.iter().for_each(|key| it.set_exempt(key, true));
        let (meeting, orphans) = Finally::new(self, exempt_again).take_samples_of(&clip);

        let meeting = self.clock.times.at_or_before(meeting);
        for Orphan { key, payload, was_at_meeting } in orphans {
            let heir = self.past.lives.at(&key, meeting).filter(|&heir| !self.payloads.has(heir));
            match heir.filter(|_| was_at_meeting) {
                Some(heir) => self.payloads.keep(heir, Some(payload)),
                None => world.discard(&key, payload),
            }
        }
        Ok(())
    }

    /// Returns the time at which the two pasts meet, and the payloads of the replaced lives.
    fn take_samples_of(&mut self, clip: &Self) -> (Time, Vec<Orphan<K, P>>) {
        if self.clock.needs_present_before(clip.oldest()) {
            self.store_present();
        }
        let mut samples = clip.walk(..);
        let (time, mut first) = samples.next().expect("there is always a sample");
        let join = self.clock.join(time);
        let same = join.replaces.filter(|&sample| self.has_first_sample_of(clip, sample));
        self.copy_arrivals(same, &mut first);
        let cut = same.is_none_or(|sample| self.clock.times.is_cut(sample));

        let meeting = clip.oldest().max(self.oldest());
        let mut at_meeting =
            self.past.lives_in(Frame::Sample(self.clock.times.at_or_before(meeting)));
        at_meeting.sort_unstable();
        let time = SampleTime { cut, ..join.adopt(time) };
        let orphans = self.replace_after(join.keep, time, first);
        samples.for_each(|(time, objects)| self.push_paused(join.adopt(time), objects));
        self.rules.set_loading(self.rules.is_loading() || clip.rules.is_loading());
        let orphan = |(id, key, payload)| Orphan {
            key,
            payload,
            was_at_meeting: at_meeting.binary_search(&id).is_ok(),
        };
        (meeting, orphans.into_iter().map(orphan).collect())
    }

    /// Stores the kept present, which has no sample. Its lives are filed under the next already.
    fn store_present(&mut self) {
        let position = self.clock.last_position();
        let mut objects = self.read(&mut SampleReader::default(), position);
        objects.iter_mut().for_each(|object| object.spawned = false);
        self.sync = WorldSync::new();
        self.has_met_world = false;
        self.push_paused(self.clock.sample_time(position), objects);
    }

    /// Drops the samples after `keep`, or all, and stores one. Returns the payloads of the lives
    /// that are then forgotten.
    fn replace_after(
        &mut self,
        keep: Option<u64>,
        time: SampleTime,
        objects: Sampled<K, T>,
    ) -> Vec<(LifeId, K, P)> {
        if !self.is_rewound() {
            self.rules = RestoreRules::rewind();
        }
        let Some(keep) = keep else {
            let mut fresh = Self::paused(self.clock.settings, time, objects);
            fresh.clock.take_over_from(&self.clock);
            fresh.rules = mem::take(&mut self.rules);
            let Self { past, payloads, .. } = self.restart(fresh);
            let orphan = |(id, payload): (LifeId, P)| (id, past.lives[id].key.clone(), payload);
            return payloads.into_all().map(orphan).collect();
        };
        // Users' code may panic, so this is read before anything is changed.
        let kept = self.past.states_in(keep);
        self.clock.leave_present();
        self.sync = WorldSync::new();
        self.has_met_world = false;
        let forgotten =
            self.drop_after(keep, self.past.lives_in(Frame::Sample(keep)), Reader::default());
        let orphan = |(id, key)| Some((id, key, self.payloads.take(id)?));
        let orphans = forgotten.into_iter().filter_map(orphan).collect();
        self.clock.pause();
        self.past.keep(kept);
        self.push_paused(time, objects);
        orphans
    }

    fn has_first_sample_of(&self, clip: &Self, sample: u64) -> bool {
        let first = Frame::Sample(clip.clock.times.at_or_before(clip.oldest()));
        let theirs = SampleReader::default().read(&clip.past, 0, first);
        let mut reader = Reader::default();
        let mut comparison = Comparison::<T>::new();
        let is_ours = |object: &SampledObject<K, T::Snapshot>| {
            self.past.lives.at(&object.key, sample).is_some_and(|id| {
                let ours = self.past.read(&mut reader, id, Frame::Sample(sample));
                comparison.first_difference(&ours, &object.state).is_none()
            })
        };
        self.past.lives_in(Frame::Sample(sample)).len() == theirs.len()
            && theirs.iter().all(is_ours)
    }

    /// Has `objects` spawn and be cut as they are in `sample`, and otherwise just go on.
    fn copy_arrivals(&self, sample: Option<u64>, objects: &mut Sampled<K, T>) {
        let lives = &self.past.lives;
        let cuts = sample.map(|sample| lives.cuts.between(sample.saturating_sub(1), sample));
        let mut cuts: Vec<_> = cuts.into_iter().flatten().collect();
        cuts.sort_unstable();
        for object in objects {
            let id = sample.and_then(|sample| self.past.lives.at(&object.key, sample));
            object.spawned = id.is_some_and(|id| Some(lives[id].born) == sample);
            object.cut = id.is_some_and(|id| cuts.binary_search(&id).is_ok());
        }
    }

    fn read(&self, reader: &mut SampleReader, position: u64) -> Sampled<K, T> {
        reader.read(&self.past, position.saturating_sub(1), self.clock.frame(position))
    }

    /// The samples that a clip of `range` would have.
    pub(crate) fn walk(
        &self,
        range: impl RangeBounds<Time>,
    ) -> impl Iterator<Item = (SampleTime, Sampled<K, T>)> {
        let mut reader = SampleReader::default();
        let positions = self.clock.covering(&range);
        positions.map(move |position| {
            (self.clock.sample_time(position), self.read(&mut reader, position))
        })
    }
}

/// Building a paused timeline, sample by sample. The keys of a sample must differ.
impl<K: Clone + Eq + Hash, T: Rewind, P> Timeline<K, T, P> {
    /// A timeline of one sample.
    pub(crate) fn paused(settings: Settings, time: SampleTime, objects: Sampled<K, T>) -> Self {
        let mut past = Past::new();
        past.push(objects);
        Self::from_parts(Clock::paused(settings, past.samples.newest(), time), past)
    }

    /// Adds a sample, later than the last, and pauses there. The states are kept exactly, as the
    /// present.
    pub(crate) fn push_paused(&mut self, time: SampleTime, objects: Sampled<K, T>) {
        self.past.push(objects);
        self.clock.push_paused(time);
    }
}
