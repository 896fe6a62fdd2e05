use super::component_clip::Player;
use super::roster::Roster;
use super::{EntityClip, bevy_ecs, bevy_time};
use crate::{Span, Time};
use alloc::vec::Vec;
use bevy_ecs::prelude::*;
use bevy_time::Virtual;
use core::{fmt, mem, time::Duration};

/// Plays an [`EntityClip`] into the entity that has it, while the game goes on.
///
/// Only those of the clip's components that the entity has are written, so a ghost with just a
/// `Transform` is no concern of the game's other systems. Before the clip's start and after its end,
/// they hold.
///
/// It follows `Time<Virtual>`, so it pauses with the game, and goes back when the game is rewound.
#[derive(Component)]
pub struct Ghost {
    clip: EntityClip,
    players: Vec<Player>,
    /// From the clip's start. It runs on past either end, so that a rewind finds its way back.
    position: Span,
    speed: f64,
    /// The game's clock in the last frame, unless `position` has been set since.
    clock: Option<Duration>,
}

impl Ghost {
    /// A ghost that shows the clip's start in its first frame.
    #[must_use]
    pub fn new(clip: EntityClip) -> Self {
        let players = clip.components.iter().map(|clip| clip.clone().player()).collect();
        Self { clip, players, position: Span::ZERO, speed: 1.0, clock: None }
    }

    /// The clip that it plays.
    #[must_use]
    pub fn clip(&self) -> &EntityClip {
        &self.clip
    }

    /// Sets how fast it plays, as a multiple of the game's own speed. Zero or NaN pauses it, and a
    /// negative speed plays it backward.
    pub fn set_speed(&mut self, speed: impl Into<f64>) {
        self.speed = speed.into();
    }

    /// Shows this time of the clip in the next frame, and plays on from there.
    pub fn seek(&mut self, time: Time) {
        self.position = time.clamp(self.clip.oldest(), self.clip.newest()) - self.clip.oldest();
        self.clock = None;
    }

    /// The time of the clip that is on show.
    #[must_use]
    pub fn playhead(&self) -> Time {
        (self.clip.oldest() + self.position.max(Span::ZERO)).min(self.clip.newest())
    }

    /// Whether it has shown the clip's end, and is still there.
    #[must_use]
    pub fn is_finished(&self) -> bool {
        self.clock.is_some() && self.playhead() == self.clip.newest()
    }

    fn advance(&mut self, clock: Duration) {
        let before = self.clock.replace(clock).unwrap_or(clock);
        let ticks = Span::ticks(1) * clock.abs_diff(before).div_duration_f64(self.clip.timestep);
        self.position += (if clock < before { -ticks } else { ticks }) * self.speed;
    }
}

impl fmt::Debug for Ghost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Ghost").field("playhead", &self.playhead()).finish_non_exhaustive()
    }
}

pub fn play_ghosts(world: &mut World, ghosts: &mut QueryState<(Entity, &mut Ghost)>) {
    let clock = world.resource::<bevy_time::Time<Virtual>>().elapsed();
    // The players are taken out, since they need the rest of their entity.
    let take = |(entity, mut ghost): (Entity, Mut<'_, Ghost>)| {
        ghost.advance(clock);
        (entity, ghost.playhead(), ghost.clip.ids.clone(), mem::take(&mut ghost.players))
    };
    for (entity, time, ids, mut players) in ghosts.iter_mut(world).map(take).collect::<Vec<_>>() {
        // Where the entity named itself, so does its ghost.
        let mut aliases = world.resource::<Roster>().aliases.clone();
        aliases.insert(&ids, entity);
        let mut entity = world.entity_mut(entity);
        aliases.in_force(|| players.iter_mut().for_each(|play| play(&mut entity, time)));
        entity.get_mut::<Ghost>().expect("no hook has run").players = players;
    }
}
