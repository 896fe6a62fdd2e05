//! The whole past: the lives of entities, a track for each registered type, and the clocks. All are
//! given the same calls, so all hold the same samples.

use super::clock::Reading;
use super::phase::Phase;
use super::roster::{Lives, Roster};
use super::track::AnyTrack;
use super::{RewindSettings, bevy_ecs};
use crate::{Config, History, Objects, Playable, Rewind, Time, Timeline};
use alloc::{boxed::Box, collections::BTreeSet, sync::Arc, vec::Vec};
use bevy_ecs::{component::ComponentId, prelude::*};

/// One registered type.
#[derive(Clone)]
pub struct Registration {
    pub component: ComponentId,
    /// Whether its track can make one from a snapshot.
    pub rebuilds: bool,
    pub start: Arc<StartTrack>,
}

type StartTrack = dyn Fn(Config, &mut World) -> Box<dyn AnyTrack> + Send + Sync;

#[derive(Resource, Default)]
pub struct Registry {
    entries: Vec<Registration>,
    /// Whether a type has been registered since the recorder was started.
    pub is_stale: bool,
    /// The types that a plain `despawn` leaves out.
    pub never_saved: BTreeSet<ComponentId>,
}

impl Registry {
    /// Replaces an earlier registration of the same type.
    pub fn insert(&mut self, new: Registration) {
        match self.entries.iter_mut().find(|entry| entry.component == new.component) {
            Some(entry) => *entry = new,
            None => self.entries.push(new),
        }
        self.is_stale = true;
    }

    pub fn rebuilds(&self, component: ComponentId) -> bool {
        self.entries.iter().any(|entry| entry.component == component && entry.rebuilds)
    }
}

/// A call for every container.
#[derive(Clone, Copy)]
pub enum Op {
    Record,
    Cut,
    Clear,
    Seek(Time),
    Resume,
    Cancel,
}

impl Op {
    pub fn apply<T: Rewind, P>(
        self,
        timeline: &mut Timeline<Entity, T, P>,
        world: &mut impl Objects<Entity, T, P>,
    ) {
        match self {
            Self::Record => timeline.record(world),
            Self::Cut => timeline.cut(),
            Self::Clear => timeline.clear(world),
            Self::Seek(time) => _ = timeline.seek(time, world),
            Self::Resume => _ = timeline.resume(world),
            Self::Cancel => timeline.cancel(world),
        }
    }
}

#[derive(Resource)]
pub struct Recorder {
    pub settings: RewindSettings,
    pub lives: Lives,
    tracks: Vec<Box<dyn AnyTrack>>,
    clocks: History<Reading>,
    /// The clocks at the playhead.
    pub reading: Reading,
}

impl Recorder {
    /// Takes the sample for tick 0.
    pub fn start(settings: RewindSettings, world: &mut World) -> Self {
        Phase::BeforeSample.run(world);
        let (config, reading) = (settings.config(world), Reading::before_frame(world));
        let mut registry = world.resource_mut::<Registry>();
        registry.is_stale = false;
        let entries = registry.entries.clone();
        Self {
            settings,
            lives: Lives::new(config, world),
            tracks: entries.iter().map(|entry| (entry.start)(config, world)).collect(),
            clocks: History::new(config, &reading),
            reading,
        }
    }

    pub fn apply(&mut self, op: Op, world: &mut World) {
        Phase::before(op).inspect(|phase| phase.run(world));
        let before = world.resource::<Roster>().aliases.clone();
        let changes = self.lives.plan(op, world);
        let aliases = world.resource::<Roster>().aliases.clone();
        aliases.in_force(|| {
            let remap = !aliases.is_same(&before);
            self.tracks.iter_mut().for_each(|track| track.plan(op, world, remap));
            let returned = changes.carry_out(world, &aliases);
            self.tracks.iter_mut().for_each(|track| track.carry_out(world, &returned));
        });
        let Self { clocks, reading, .. } = self;
        match op {
            Op::Record => clocks.record(&Reading::at_tick(world)),
            Op::Cut => clocks.cut(),
            Op::Clear => clocks.clear(reading),
            Op::Seek(time) => _ = clocks.seek(time, reading),
            Op::Resume => _ = clocks.resume(reading),
            Op::Cancel => clocks.cancel(reading),
        }
        Phase::after(op).inspect(|phase| phase.run(world));
    }

    pub fn bytes(&self) -> usize {
        let tracks = self.tracks.iter().map(|track| track.bytes());
        self.lives.timeline.bytes() + self.clocks.bytes() + tracks.sum::<usize>()
    }

    pub fn with<'a>(&'a mut self, world: &'a mut World) -> impl Playable {
        Game { recorder: self, world }
    }
}

struct Game<'a> {
    recorder: &'a mut Recorder,
    world: &'a mut World,
}

impl Playable for Game<'_> {
    fn tick_rate(&self) -> u32 {
        self.recorder.lives.timeline.tick_rate()
    }

    fn oldest(&self) -> Time {
        self.recorder.lives.timeline.oldest()
    }

    fn newest(&self) -> Time {
        self.recorder.lives.timeline.newest()
    }

    fn playhead(&self) -> Time {
        self.recorder.lives.timeline.playhead()
    }

    fn resume_point(&self, time: Time) -> Time {
        self.recorder.lives.timeline.resume_point(time)
    }

    fn seek(&mut self, time: Time) {
        self.recorder.apply(Op::Seek(time), self.world);
    }

    fn resume(&mut self) {
        self.recorder.apply(Op::Resume, self.world);
    }

    fn cancel(&mut self) {
        self.recorder.apply(Op::Cancel, self.world);
    }
}
