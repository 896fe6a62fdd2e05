//! Many objects that live elsewhere, recorded by key.

mod clips;
mod cursor;
mod lives;
mod meeting;
mod objects;
mod one_object;
mod past;
mod payloads;
#[cfg(all(feature = "file", any(feature = "bevy-019", feature = "bevy-020")))]
mod projection;
mod sampled;
#[cfg(feature = "file")]
mod saving;
mod shown;
mod sweep;
mod synced_object;
mod world_sync;

pub use cursor::TimelineCursor;
pub use objects::Objects;
pub use shown::Shown;
pub(crate) use sweep::Sweep;

use super::clock::{Advance, Bracket, Clock, Frame, Moved, Room, progress};
use super::frames::Frames;
use crate::state::{RestoreRules, Rewind};
use crate::storage::{MemoryReport, Reader};
use crate::time::{Config, ConfigError, IntoSpan, Span, Time};
use alloc::{collections::BTreeMap, vec::Vec};
use core::{fmt, hash::Hash, mem};
use lives::LifeId;
use meeting::Strangers;
use one_object::Solo;
use past::Past;
use payloads::Payloads;
use shown::Purpose;
use world_sync::{RealWorld, WorldSync};

/// The past of many objects that live elsewhere, with their spawns and despawns.
///
/// It has [`History`](crate::History)'s calls and rules for time. Where those take a value, these
/// take the world, through [`Objects`]. `K` is an object's key, `T` its recorded state, and `P` what
/// is kept for an object while it is gone.
///
/// ```
/// use rewind::{Config, Span, Timeline};
/// use std::collections::BTreeMap;
///
/// let mut health = BTreeMap::from([("knight", 10)]);
/// let mut timeline = Timeline::new(Config::default(), &mut health);
/// health.remove("knight");
/// health.insert("ghost", 1);
/// timeline.record(&mut health);
///
/// timeline.rewind(Span::ticks(1), &mut health);
/// assert_eq!(health, BTreeMap::from([("knight", 10)]));
/// ```
///
/// An object that is never shown is outside time. One that is no longer shown is despawned, and a
/// key that is used again starts a new life, which is never blended with the old. Between two
/// samples, the objects are those of the earlier.
///
/// # Cost
///
/// As for `History`, but for one thing: a record that takes no sample still compares every key.
///
/// # Panics
///
/// As for `History`, and if two objects are shown under one key. Nothing recorded is lost.
pub struct Timeline<K, T: Rewind, P = ()> {
    clock: Clock,
    past: Past<K, T>,
    payloads: Payloads<P>,
    /// Empty in the present.
    sync: WorldSync<K, T>,
    /// False from a clip or a splice until the first write. `sync` is empty meanwhile.
    has_met_world: bool,
    /// Those of the rewind that is under way.
    rules: RestoreRules,
    /// By the serials of their lives.
    solos: BTreeMap<u64, Solo<K, T>>,
}

impl<K: Clone + Eq + Hash, T: Rewind, P> Timeline<K, T, P> {
    /// Starts a timeline, with the objects that `world` shows as the sample for tick 0.
    ///
    /// # Panics
    ///
    /// If the config is impossible. The message names the setting.
    #[must_use]
    #[track_caller]
    pub fn new(config: Config, world: &mut (impl Objects<K, T, P> + ?Sized)) -> Self {
        super::expect_config(Self::try_new(config, world))
    }

    /// As [`new`](Self::new), for a config that may be impossible.
    ///
    /// # Errors
    ///
    /// If the tick rate is zero, the length negative, or the interval not positive.
    pub fn try_new(
        config: Config,
        world: &mut (impl Objects<K, T, P> + ?Sized),
    ) -> Result<Self, ConfigError> {
        Ok(Self::starting(Clock::new(config.settings()?, Time::ZERO), world))
    }

    fn starting(clock: Clock, world: &mut (impl Objects<K, T, P> + ?Sized)) -> Self {
        let mut past = Past::new();
        past.call_roll(Purpose::Sample, world);
        Self::from_parts(clock, past)
    }

    fn from_parts(clock: Clock, past: Past<K, T>) -> Self {
        Self {
            has_met_world: !clock.is_paused(),
            clock,
            past,
            payloads: Payloads::new(),
            sync: WorldSync::new(),
            rules: RestoreRules::rewind(),
            solos: BTreeMap::new(),
        }
    }

    /// One tick has passed. Notes spawns and despawns, and takes a sample if one is due.
    ///
    /// If time is moved and there was no [`resume`](Self::resume), the future is dropped and the
    /// game goes on from the world as it is, at the next whole tick, as a [`cut`](Self::cut).
    pub fn record(&mut self, world: &mut (impl Objects<K, T, P> + ?Sized)) {
        self.advance(self.clock.plan(None), world);
    }

    /// As [`record`](Self::record), for a frame that took `dt`. See
    /// [`History::record_after`](crate::History::record_after).
    pub fn record_after(
        &mut self,
        dt: impl IntoSpan,
        world: &mut (impl Objects<K, T, P> + ?Sized),
    ) {
        self.advance(self.clock.plan(Some(self.clock.settings.frame_time(dt))), world);
    }

    /// Takes a sample of the present if the interval has skipped it. See
    /// [`History::sample_now`](crate::History::sample_now).
    pub fn sample_now(&mut self, world: &mut (impl Objects<K, T, P> + ?Sized)) {
        if let Some(advance) = self.clock.plan_sample_now() {
            self.advance(advance, world);
        }
    }

    fn advance(&mut self, advance: Advance, world: &mut (impl Objects<K, T, P> + ?Sized)) {
        if let Some(sample) = advance.keep {
            self.meet(Strangers::Left, world);
            self.sync.end(&self.past, None, world);
            self.truncate(sample, world);
        }
        self.past.call_roll(
            if advance.takes_sample { Purpose::Sample } else { Purpose::KeysOnly },
            world,
        );
        self.clock.advance(advance);
        self.end_stray_solos(world);
        if let Some(budget) = self.clock.budget_to_shrink_for(advance.takes_sample) {
            self.shrink(budget);
        }
        // A restart would end the solos, which the game has not asked for.
        if self.evict(advance.takes_sample, world) == Room::Starved && self.solos.is_empty() {
            self.clear(world);
        }
    }

    /// Gives back the working memory that a spike has left, if it matters to this budget.
    pub(crate) fn shrink(&mut self, budget: usize) {
        self.past.lives.shrink();
        self.payloads.shrink(self.past.lives.id_limit());
        self.past.samples.shrink(self.past.lives.slots.limit(), budget);
    }

    /// Gives up what is outside the length now, and not at the next record.
    #[cfg(any(feature = "bevy-019", feature = "bevy-020"))]
    pub(crate) fn obey_length(&mut self, world: &mut (impl Objects<K, T, P> + ?Sized)) {
        self.evict(false, world);
    }

    fn evict(&mut self, has_grown: bool, world: &mut (impl Objects<K, T, P> + ?Sized)) -> Room {
        let working = self.working_bytes();
        let bytes = |past: &Past<K, T>| working + past.bytes();
        self.clock.evict(&mut self.past, has_grown, bytes, |past, oldest| {
            past.samples.evict(oldest);
            self.payloads.discard(past.lives.evict(oldest), world);
        })
    }

    fn truncate(&mut self, newest: u64, world: &mut (impl Objects<K, T, P> + ?Sized)) {
        let in_world = self.in_world();
        let sync = mem::replace(&mut self.sync, WorldSync::new());
        // The cuts of a dropped future go with it, but those of a sample being replaced stay.
        let cuts = if self.clock.is_rewound() {
            sync.cuts
        } else {
            self.past.lives.cuts.between(newest, u64::MAX).collect()
        };
        let forgotten = self.drop_after(newest, in_world, sync.reader);
        self.rules.set_loading(false);
        self.cut_lives(cuts);
        self.payloads.discard(forgotten, world);
    }

    /// Makes `newest` the present, and returns the lives that are forgotten. With
    /// [`restart`](Self::restart), it is the only way in which a stored sample changes.
    fn drop_after(
        &mut self,
        newest: u64,
        in_world: Vec<LifeId>,
        reader: Reader,
    ) -> Vec<(LifeId, K)> {
        let forgotten = self.past.lives.truncate(newest, in_world);
        self.clock.truncate(newest);
        self.past.samples.truncate_with(newest, reader);
        self.past.present = Vec::new();
        self.solos.values_mut().for_each(|solo| solo.object.frames = Frames::new());
        forgotten
    }

    /// Replaces every sample, and returns the old timeline.
    fn restart(&mut self, fresh: Self) -> Self {
        mem::replace(self, fresh)
    }

    /// Moves the playhead back. See [`seek`](Self::seek).
    pub fn rewind(
        &mut self,
        by: impl IntoSpan,
        world: &mut (impl Objects<K, T, P> + ?Sized),
    ) -> Moved {
        self.forward(-self.clock.settings.span(by), world)
    }

    /// Moves the playhead on. See [`seek`](Self::seek).
    pub fn forward(
        &mut self,
        by: impl IntoSpan,
        world: &mut (impl Objects<K, T, P> + ?Sized),
    ) -> Moved {
        self.go(self.clock.aim(self.playhead(), self.clock.settings.span(by)), world)
    }

    /// Moves the playhead to `time`, clamped to `oldest()..=newest()`, and makes the world as it was
    /// then: objects are removed, brought back, and restored to their blended states.
    ///
    /// Leaving the present keeps an exact capture of it, and first resumes any object that was being
    /// rewound alone. Reaching the present again is a [`cancel`](Self::cancel).
    pub fn seek(&mut self, time: Time, world: &mut (impl Objects<K, T, P> + ?Sized)) -> Moved {
        self.go(self.clock.aim(time, Span::ZERO), world)
    }

    fn go(&mut self, moved: Moved, world: &mut (impl Objects<K, T, P> + ?Sized)) -> Moved {
        if moved.time() == self.newest() {
            self.cancel(world);
            return moved;
        }
        if !self.is_rewound() {
            self.resume_solos(world);
            self.rules = RestoreRules::rewind();
            self.past.call_roll(Purpose::Present, world);
            self.past.lives.alive().for_each(|id| self.sync.add(&self.past, id));
        }
        self.meet(Strangers::Removed, world);
        self.clock.move_to(moved.time());
        let progress = progress(moved.time(), self.oldest(), self.newest());
        self.write(self.clock.bracket(moved.time()), Some(progress), world);
        moved
    }

    fn write(
        &mut self,
        bracket: Bracket,
        progress: Option<f32>,
        world: &mut (impl Objects<K, T, P> + ?Sized),
    ) {
        let honours_exemption = !self.rules.is_loading();
        let real = RealWorld { payloads: &mut self.payloads, progress, honours_exemption };
        self.rules.apply(|_| self.sync.go(&self.past, bracket, world, Some(real)));
        self.rules.set_loading(false);
    }

    /// Goes on from the last sample at or before the playhead, as it was stored, and drops the
    /// future. Returns the new present. It does nothing unless time was moved.
    pub fn resume(&mut self, world: &mut (impl Objects<K, T, P> + ?Sized)) -> Time {
        if self.is_paused() {
            self.cancel(world);
        } else if self.is_rewound() {
            let sample = self.clock.last_before_playhead();
            self.settle(Frame::Sample(sample), world);
            self.truncate(sample, world);
        }
        self.newest()
    }

    /// Returns to the present: every object, and every recorded field bit for bit. It does nothing
    /// unless time was moved.
    pub fn cancel(&mut self, world: &mut (impl Objects<K, T, P> + ?Sized)) {
        if self.is_rewound() {
            self.settle(Frame::Present, world);
            let sync = mem::replace(&mut self.sync, WorldSync::new());
            self.past.lives.reconcile(self.past.samples.next(), sync.in_world().collect());
            self.cut_lives(sync.cuts);
            self.clock.move_to(self.newest());
            self.past.present = Vec::new();
        }
    }

    /// Makes the world exactly as in `frame`, and gives its objects back to the game.
    fn settle(&mut self, frame: Frame, world: &mut (impl Objects<K, T, P> + ?Sized)) {
        self.meet(Strangers::Removed, world);
        self.write(Bracket::at(frame), None, world);
        self.sync.end(&self.past, Some(frame), world);
    }

    /// Forgets the past, as at a level's start, and discards every payload. The world as it is
    /// becomes the sample at [`newest`](Self::newest), and the clock goes on. Exemptions remain.
    pub fn clear(&mut self, world: &mut (impl Objects<K, T, P> + ?Sized)) {
        let exempt = self.let_go(world);
        let fresh = Self::starting(Clock::new(self.clock.settings, self.newest()), world);
        let Self { past: Past { lives, .. }, payloads, .. } = self.restart(fresh);
        exempt.iter().for_each(|key| self.set_exempt(key, true));
        payloads.into_all().for_each(|(id, payload)| world.discard(&lives[id].key, payload));
    }
}

impl<K, T: Rewind, P> Timeline<K, T, P> {
    /// Marks a jump of the whole world: the next record takes a sample, and nothing is blended into
    /// it. See [`History::cut`](crate::History::cut).
    pub fn cut(&mut self) {
        self.clock.cut();
    }

    super::clock_accessors!(clock);

    /// The heap memory held, working copies included. What keys and payloads own on the heap is left
    /// out, as is what [`History::bytes`](crate::History::bytes) leaves out.
    #[must_use]
    pub fn bytes(&self) -> usize {
        self.past.bytes() + self.clock.bytes() + self.working_bytes()
    }

    /// What is held beside the past, and so cannot be evicted.
    fn working_bytes(&self) -> usize {
        let solos = self.solos.values().map(Solo::bytes).sum::<usize>();
        self.payloads.bytes() + self.sync.bytes() + solos
    }

    /// Says which fields fill the timeline. It reads every sample, so keep it out of the main loop.
    #[must_use]
    pub fn memory_report(&self) -> MemoryReport {
        self.past.samples.report(self.bytes())
    }
}

impl<K, T: Rewind, P> fmt::Debug for Timeline<K, T, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.clock.describe("Timeline", f)
    }
}
