//! The whole past: the clocks, each registered type, and the entities that came and went. All are
//! given the same calls, so all hold the same samples.

use super::clock::Reading;
use super::component_past::AnyComponentPast;
use super::engine::{change_ticks, delayed};
use super::moment::Moment;
use super::phase::Phase;
use super::registry::Registry;
use super::roster::{Absentee, Members, Roster};
use super::settings::in_ticks;
use super::states::{Switches, Transitions, bind_scoped_entities};
use super::turnover::Turnover;
use super::{RewindSettings, Rewinder, bevy_ecs, hidden, links};
use crate::{History, MemoryReport, Objects, Playable, Rewind, Span, Time, Timeline};
use alloc::{boxed::Box, vec::Vec};
use bevy_ecs::{change_detection::Tick, prelude::*};

/// A call for every container.
#[derive(Clone, Copy)]
pub enum Op {
    /// After this much time, or after one tick.
    Record(Option<Span>),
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
            Self::Record(None) => timeline.record(world),
            Self::Record(Some(dt)) => timeline.record_after(dt, world),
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
    /// That of the settings, in ticks.
    length: Span,
    pub clocks: History<Reading>,
    pub types: Vec<Box<dyn AnyComponentPast>>,
    /// The clocks at the playhead.
    pub reading: Reading,
    /// The clocks at the newest time.
    newest: Reading,
    /// When the playhead last left the present.
    present: Moment,
    /// Set by a resume from the past, for the frame's work to take.
    pub has_dropped_future: bool,
    /// When the last frame began, if it was one of a playback.
    pub last_playback_frame: Option<Tick>,
}

impl Recorder {
    /// Takes the sample for tick 0.
    pub fn start(settings: RewindSettings, world: &mut World) -> Self {
        Phase::BeforeSample.run(world);
        let config = settings.config(world);
        forget_everything(world, Time::ZERO);
        let reading = Reading::before_frame(world);
        let mut registry = world.resource_mut::<Registry>();
        registry.is_stale = false;
        let entries = registry.entries.clone();
        Self {
            settings,
            length: settings.length_in_ticks(world),
            clocks: History::new(config, &reading),
            types: entries.iter().map(|entry| (entry.start)(config, world)).collect(),
            reading,
            newest: reading,
            present: reading.moment,
            has_dropped_future: false,
            last_playback_frame: None,
        }
    }

    pub fn apply(&mut self, op: Op, world: &mut World) {
        match op {
            Op::Record(dt) => self.record(dt, world),
            Op::Cut => {
                self.clocks.cut();
                self.apply_to_components(op, None, world);
            }
            Op::Clear => self.clear(world),
            Op::Seek(time) if time < self.clocks.newest() => self.travel(op, world),
            // In the present, the world is as it should be.
            _ if !self.clocks.is_rewound() => {}
            _ => self.travel(op, world),
        }
    }

    fn record(&mut self, dt: Option<Span>, world: &mut World) {
        Phase::BeforeSample.run(world);
        Switches::note(world, self.clocks.oldest(), self.clocks.newest());
        let reading = match dt {
            None => Reading::at_tick(world),
            Some(_) => Reading::after_frame(world),
        };
        self.apply_to_components(Op::Record(dt), None, world);
        match dt {
            None => self.clocks.record(&reading),
            Some(dt) => self.clocks.record_after(dt, &reading),
        }
        self.newest = reading;
        #[cfg(feature = "file")]
        super::files::append_to_black_box(&self.types, world);
        self.expire(reading.moment, world);
        if let Some(budget) = self.settings.memory_budget {
            self.keep_within(budget, reading.moment, world);
        }
    }

    /// The containers share one budget and must hold the same samples, so all are given a shorter
    /// length for a moment.
    fn keep_within(&mut self, budget: usize, now: Moment, world: &mut World) {
        let mut length = self.clocks.newest() - self.clocks.oldest();
        if self.bytes(world) <= budget {
            return;
        }
        self.types.iter_mut().for_each(|past| past.shrink(budget));
        while length > Span::ZERO && self.bytes(world) > budget {
            // A sixteenth at a time, so that most ticks have no need of this.
            length = (length * 0.9375 - Span::ticks(1)).max(Span::ZERO);
            self.set_length(length, world);
            self.expire(now, world);
        }
        self.set_length(self.length, world);
    }

    fn set_length(&mut self, length: Span, world: &mut World) {
        self.clocks.set_length(length).expect("it is not negative");
        self.clocks.obey_length();
        self.types.iter_mut().for_each(|past| past.set_length(length, world));
    }

    /// After a record at `now`, despawns the entities that no rewind can reach any more.
    fn expire(&self, now: Moment, world: &mut World) {
        let mut roster = world.resource_mut::<Roster>();
        let expired = roster.advance(now, self.clocks.oldest(), self.clocks.newest());
        destroy(world, expired);
    }

    fn clear(&mut self, world: &mut World) {
        if self.clocks.is_rewound() {
            self.drop_future(world);
            Phase::Arrival.run(world);
        }
        Phase::BeforeSample.run(world);
        forget_everything(world, self.clocks.newest());
        self.apply_to_components(Op::Clear, None, world);
        self.reading.place_now(world);
        self.clocks.clear(&self.reading);
        self.newest = self.reading;
    }

    /// Moves the playhead from or within the past.
    fn travel(&mut self, op: Op, world: &mut World) {
        if !self.clocks.is_rewound() {
            self.leave_present(world);
        }
        let transitions = self.reading.transitions;
        match op {
            Op::Seek(time) => _ = self.clocks.seek(time, &mut self.reading),
            Op::Resume => _ = self.clocks.resume(&mut self.reading),
            _ => self.clocks.cancel(&mut self.reading),
        }
        let playhead = self.reading.moment;
        if self.reading.transitions != transitions {
            bind_scoped_entities(world);
        }
        self.apply_to_components(op, Some(playhead), world);

        if matches!(op, Op::Resume) {
            self.drop_future(world);
        }
        if self.clocks.is_rewound() {
            Phase::AfterSeek.run(world);
        } else {
            self.newest = self.reading;
            let unborn = world.resource_mut::<Roster>().settle(playhead, self.clocks.newest());
            destroy(world, unborn);
            Phase::Arrival.run(world);
        }
    }

    fn leave_present(&mut self, world: &mut World) {
        Phase::Departure.run(world);
        Switches::note(world, self.clocks.oldest(), self.clocks.newest());
        change_ticks::note(world);
        self.reading.place_now(world);
        self.present = self.reading.moment;
        world.resource_mut::<Roster>().leave_present(self.present);
    }

    fn drop_future(&mut self, world: &mut World) {
        self.has_dropped_future = true;
        world.resource_mut::<Transitions>().0 = self.reading.transitions;
        world.resource_mut::<Switches>().truncate(self.reading.moment);
        delayed::drop_future(world, self.reading.moment, self.present);
    }

    /// With a `playhead`, entities come and go for it too.
    fn apply_to_components(&mut self, op: Op, playhead: Option<Moment>, world: &mut World) {
        let before = world.resource::<Roster>().aliases.clone();
        let roll = playhead.map(|at| world.resource_mut::<Roster>().call_roll(at));
        let mut turnover = roll.map(|roll| Turnover::plan(roll, world)).unwrap_or_default();
        let aliases = world.resource::<Roster>().aliases.clone();
        aliases.in_force(|| {
            let remap = !aliases.is_same(&before);
            self.types.iter_mut().for_each(|past| past.plan(op, world, remap));
            // Once for those that are leaving, and once for those that have arrived.
            playhead.inspect(|&at| Switches::restore(world, at));
            let placements = turnover.carry_out(world, &aliases);
            playhead.inspect(|&at| Switches::restore(world, at));
            self.types.iter_mut().for_each(|past| past.carry_out(world, &turnover.returning));
            links::put_in_order(world, &placements, &aliases);
        });
    }

    /// The time that a live world stands for. In a tick that is not yet recorded, it is that tick's.
    pub fn time_now(&self, world: &World) -> Time {
        let every_frame = self.settings.every_frame;
        let since = Reading::elapsed_now(world, every_frame)
            .saturating_sub(self.newest.elapsed(every_frame));
        self.clocks.newest() + in_ticks(since, world)
    }

    pub fn bytes(&self, world: &World) -> usize {
        let types = self.types.iter().map(|past| past.bytes());
        world.resource::<Roster>().bytes() + self.clocks.bytes() + types.sum::<usize>()
    }

    pub fn memory_report(&self, world: &World) -> MemoryReport {
        let types = self.types.iter().map(|past| (past.type_name(), past.bytes()));
        let entities = ("(spawns and despawns)", world.resource::<Roster>().bytes());
        MemoryReport::of_containers(types.chain([entities]), self.bytes(world))
    }

    pub fn with<'a>(&'a mut self, world: &'a mut World) -> impl Playable {
        Game { recorder: self, world }
    }
}

fn forget_everything(world: &mut World, newest: Time) {
    world.resource_mut::<Switches>().clear();
    let now = Moment::pass(world);
    let absentees = world.resource_mut::<Roster>().clear(now, newest);
    destroy(world, absentees);
}

/// They left the game long ago or never entered it, so to the game's observers this is no death.
fn destroy(world: &mut World, absentees: Vec<Absentee>) {
    for absentee in absentees {
        if let Members::Hidden(members) = absentee.members {
            Rewinder::while_not_live(world, |world| hidden::destroy(world, &members));
        }
    }
}

struct Game<'a> {
    recorder: &'a mut Recorder,
    world: &'a mut World,
}

impl Playable for Game<'_> {
    fn tick_rate(&self) -> u32 {
        self.recorder.clocks.tick_rate()
    }

    fn oldest(&self) -> Time {
        self.recorder.clocks.oldest()
    }

    fn newest(&self) -> Time {
        self.recorder.clocks.newest()
    }

    fn playhead(&self) -> Time {
        self.recorder.clocks.playhead()
    }

    fn resume_point(&self, time: Time) -> Time {
        self.recorder.clocks.resume_point(time)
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
