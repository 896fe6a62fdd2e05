//! How a game moves time, and the two systems that do the plugin's work.

use super::clock::Reading;
use super::engine::{change_ticks, global_transforms, messages};
use super::moment::Moment;
use super::recorder::{Op, Recorder};
use super::registry::Registry;
use super::roster::Roster;
use super::settings::in_ticks;
use super::states::SourceStates;
use super::{RewindSettings, bevy_ecs, bevy_time};
use crate::{MemoryReport, Playback, Status, Time};
use bevy_ecs::prelude::*;
use bevy_time::{Real, Virtual};
use core::mem;
use core::ops::{Deref, DerefMut};

/// The resource that moves time. It is a [`Playback`], and takes all of that type's commands:
/// `hold`, `rewind_and_resume`, `pause`, `scrub`, `resume`, `cancel` and the rest.
///
/// Commands take effect at the start of the next frame. Times are counted in fixed ticks.
#[derive(Resource, Debug, Default)]
pub struct Rewinder {
    playback: Playback,
    /// Also set during the moves that start and end a playback, for the game's observers.
    is_playing: bool,
    pub(super) cut: bool,
    clear: bool,
    oldest: Time,
    newest: Time,
    playhead: Time,
}

impl Rewinder {
    /// Whether no playback is under way, so that the game should run. In a hook or an observer, it
    /// is `false` for whatever a move of time has caused, and for the final despawn of an entity
    /// that was out of the game.
    #[must_use]
    pub fn is_live(&self) -> bool {
        !self.is_playing
    }

    /// The earliest time that can be reached.
    #[must_use]
    pub fn oldest(&self) -> Time {
        self.oldest
    }

    /// The present.
    #[must_use]
    pub fn newest(&self) -> Time {
        self.newest
    }

    /// The time that is on show: [`newest`](Self::newest), unless time is moved.
    #[must_use]
    pub fn playhead(&self) -> Time {
        self.playhead
    }

    /// Whether the playhead is away from the present.
    #[must_use]
    pub fn is_rewound(&self) -> bool {
        self.playhead < self.newest
    }

    /// Marks a jump, such as a respawn: the next tick takes a sample, and nothing is blended into it.
    pub fn cut(&mut self) {
        self.cut = true;
    }

    /// Ends any playback and forgets the past, as at a level's start. The game goes on from the world
    /// as it is at the start of the next frame.
    pub fn clear(&mut self) {
        self.clear = true;
        self.playback.resume();
    }

    /// The heap memory that the recorded past holds, as [`History::bytes`](crate::History::bytes)
    /// counts it. Of the entities that wait to come back, only the saved components' own sizes count.
    #[must_use]
    pub fn bytes(world: &World) -> usize {
        world.get_resource::<Recorder>().map_or(0, |recorder| recorder.bytes(world))
    }

    /// Says which types fill [`bytes`](Self::bytes). Each registered type is a field of the report,
    /// under its full name.
    #[must_use]
    pub fn memory_report(world: &World) -> MemoryReport {
        let report = world.get_resource::<Recorder>().map(|it| it.memory_report(world));
        report.unwrap_or_else(|| MemoryReport::of_containers([], 0))
    }

    pub(super) fn while_not_live(world: &mut World, work: impl FnOnce(&mut World)) {
        let was_playing = mem::replace(&mut world.resource_mut::<Self>().is_playing, true);
        work(world);
        world.resource_mut::<Self>().is_playing = was_playing;
    }
}

impl Deref for Rewinder {
    type Target = Playback;

    fn deref(&self) -> &Playback {
        &self.playback
    }
}

impl DerefMut for Rewinder {
    fn deref_mut(&mut self) -> &mut Playback {
        &mut self.playback
    }
}

/// The run condition for game logic outside the fixed schedules, which stop by themselves.
#[must_use]
pub fn is_live(rewinder: Res<Rewinder>) -> bool {
    rewinder.is_live()
}

/// Tells of a playback. Each `Started` is followed by exactly one `Ended`.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum RewindMessage {
    /// The game has stopped.
    Started,
    /// Written in every frame in which the game stands still.
    Progress(Status),
    /// The game goes on in this frame, from the playhead or from the present.
    Ended,
}

/// Runs `work` on the recorder, after any cut that was asked for, and then reports its times.
fn with_recorder(world: &mut World, work: impl FnOnce(&mut Recorder, &mut World)) {
    world.try_resource_scope(|world, mut recorder: Mut<Recorder>| {
        if mem::take(&mut world.resource_mut::<Rewinder>().cut) {
            recorder.apply(Op::Cut, world);
        }
        work(&mut recorder, world);
        let (past, mut rewinder) = (&recorder.clocks, world.resource_mut::<Rewinder>());
        (rewinder.oldest, rewinder.newest) = (past.oldest(), past.newest());
        rewinder.playhead = past.playhead();
    });
}

/// Whether the game is live, and records every frame or does not, as asked.
pub(super) fn records(every_frame: bool) -> impl Fn(Res<Rewinder>, Option<Res<Recorder>>) -> bool {
    move |rewinder, recorder| {
        rewinder.is_live() && recorder.is_some_and(|it| it.settings.every_frame == every_frame)
    }
}

pub(super) fn record_tick(world: &mut World) {
    with_recorder(world, |recorder, world| recorder.apply(Op::Record(None), world));
}

pub(super) fn record_frame(world: &mut World) {
    let delta = world.resource::<bevy_time::Time<Virtual>>().delta();
    if !delta.is_zero() {
        let dt = in_ticks(delta, world);
        with_recorder(world, |recorder, world| recorder.apply(Op::Record(Some(dt)), world));
    }
}

/// Starts recording in the first frame, and again when the settings or the types have changed.
pub(super) fn start(world: &mut World) {
    assert!(
        world.contains_resource::<bevy_time::Time<Virtual>>(),
        "`RewindPlugin` needs Bevy's `TimePlugin`, which `DefaultPlugins` and `MinimalPlugins` have"
    );
    let settings = *world.resource::<RewindSettings>();
    let is_current = world.get_resource::<Recorder>().is_some_and(|it| it.settings == settings);
    if !is_current || world.resource::<Registry>().is_stale {
        world.resource_mut::<Rewinder>().cut = false;
        let recorder = Recorder::start(settings, world);
        world.insert_resource(recorder);
    }
}

pub(super) fn play(world: &mut World) {
    world.resource_mut::<Roster>().dying.clear();
    with_recorder(world, |recorder, world| {
        let frame = world.change_tick();
        Moment::pass(world);
        let mut rewinder = world.resource_mut::<Rewinder>();
        let was_playing = mem::replace(&mut rewinder.is_playing, true);
        let mut playback = rewinder.playback.clone();
        let clear = mem::take(&mut rewinder.clear);
        if !was_playing {
            recorder.reading = Reading::before_frame(world);
        }
        if clear {
            recorder.apply(Op::Clear, world);
        }

        // Real time, so that a game which has paused itself can still be rewound.
        let longest = world.resource::<bevy_time::Time<Virtual>>().max_delta();
        let dt = in_ticks(world.resource::<bevy_time::Time<Real>>().delta().min(longest), world);
        let status = SourceStates::follow(world, |world| playback.update(dt, recorder.with(world)));
        let mut rewinder = world.resource_mut::<Rewinder>();
        (rewinder.playback, rewinder.is_playing) = (playback, !status.is_live());

        let has_dropped_future = mem::take(&mut recorder.has_dropped_future);
        if has_dropped_future {
            messages::drop_unread(world, recorder.last_playback_frame);
        }
        if has_dropped_future || status.ended() {
            change_ticks::end_playback(world, !has_dropped_future);
            global_transforms::refresh(world);
        }
        recorder.last_playback_frame = (!status.is_live()).then_some(frame);
        if !status.is_live() || status.ended() {
            recorder.reading.start_frame(world, status.is_live());
            let last =
                if status.ended() { RewindMessage::Ended } else { RewindMessage::Progress(status) };
            let first = status.started().then_some(RewindMessage::Started);
            world.write_message_batch(first.into_iter().chain([last]));
        }
    });
}
