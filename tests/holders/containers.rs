//! The three containers behind one face, each recording one holder.

use crate::mob::{Holder, Mob};
use rewind::{Config, History, HistoryCursor, Objects, Replay, ReplayCursor, Shown, Span};
use rewind::{Time, Timeline, TimelineCursor};

pub trait Container<H: Holder>: Sized {
    /// Whether it rounds what it stores, and takes frames of any length.
    const IS_SAMPLED: bool = true;

    fn start(live: &mut H) -> Self;
    /// The game has just been made `Holder::of(mobs)`.
    fn record(&mut self, dt: Span, mobs: [Mob; 2], live: &mut H);
    fn seek(&mut self, time: Time, live: &mut H);
    /// Plays these times in turn into one copy, and gives what it held at each.
    fn film(&self, times: &[Time], copy: H) -> Vec<Vec<Mob>>;
}

fn every_frame() -> Config {
    Config::default().interval(Span::ticks(1) * 0.5)
}

impl<H: Holder> Container<H> for History<H> {
    fn start(live: &mut H) -> Self {
        Self::new(every_frame(), live)
    }

    fn record(&mut self, dt: Span, _: [Mob; 2], live: &mut H) {
        self.record_after(dt, live);
    }

    fn seek(&mut self, time: Time, live: &mut H) {
        self.seek(time, live);
    }

    fn film(&self, times: &[Time], mut copy: H) -> Vec<Vec<Mob>> {
        let mut cursor = HistoryCursor::new();
        let mut show = |&time| {
            cursor.seek(self, time, &mut copy);
            copy.mobs()
        };
        times.iter().map(&mut show).collect()
    }
}

/// A world of one object that calls the public `restore`, as a game's own does.
struct World<'a, H>(&'a mut H);

impl<H: Holder> Objects<(), H> for World<'_, H> {
    fn show(&mut self, shown: &mut Shown<'_, (), H>) {
        shown.object(&(), self.0);
    }

    fn restore_object(&mut self, (): &(), snapshot: &H::Snapshot) {
        self.0.restore(snapshot);
    }

    fn remove(&mut self, (): &()) -> Option<()> {
        unreachable!("it is always there")
    }

    fn bring_back(&mut self, (): &(), snapshot: &H::Snapshot, _: Option<()>) {
        *self.0 = H::rebuild(snapshot);
    }
}

impl<H: Holder> Container<H> for Timeline<(), H> {
    fn start(live: &mut H) -> Self {
        Self::new(every_frame(), &mut World(live))
    }

    fn record(&mut self, dt: Span, _: [Mob; 2], live: &mut H) {
        self.record_after(dt, &mut World(live));
    }

    fn seek(&mut self, time: Time, live: &mut H) {
        self.seek(time, &mut World(live));
    }

    fn film(&self, times: &[Time], mut copy: H) -> Vec<Vec<Mob>> {
        let mut cursor = TimelineCursor::new();
        let mut show = |&time| {
            cursor.seek(self, time, &mut World(&mut copy));
            copy.mobs()
        };
        times.iter().map(&mut show).collect()
    }
}

/// An input is the whole of the next state.
type Input = [(u8, f32, bool); 2];

fn step<H: Holder>(game: &mut H, input: &Input) {
    *game = H::of(input.map(|(id, shield, green)| Mob { id, shield, green, sprite: id }));
}

impl<H: Holder> Container<H> for Replay<H, Input> {
    const IS_SAMPLED: bool = false;

    fn start(live: &mut H) -> Self {
        Self::new(Config::default().interval(Span::ticks(3)), live)
    }

    fn record(&mut self, _: Span, mobs: [Mob; 2], live: &mut H) {
        self.record(&mobs.map(|mob| (mob.id, mob.shield, mob.green)), live);
    }

    fn seek(&mut self, time: Time, live: &mut H) {
        self.seek(time, live, step);
    }

    fn film(&self, times: &[Time], mut copy: H) -> Vec<Vec<Mob>> {
        let mut cursor = ReplayCursor::new();
        let mut show = |&time| {
            cursor.seek(self, time, &mut copy, step);
            copy.mobs()
        };
        times.iter().map(&mut show).collect()
    }
}

pub type AnyReplay<H> = Replay<H, Input>;
