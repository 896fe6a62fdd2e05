//! A world that checks every promise that `Objects` makes to it.

use rewind::{Config, Objects, Rewind, Shown, Span, Time, Timeline};
use std::collections::{BTreeMap, BTreeSet};

/// Has no `Default`, so a thing can only come back as a payload.
#[derive(Clone, Debug, PartialEq)]
pub struct Sprite(pub u32);

#[derive(Clone, Debug, PartialEq, Rewind)]
#[rewind(snapshot(derive(Debug, PartialEq)), exempt_if = Self::is_green)]
pub struct Thing {
    #[rewind(lerp, delta)]
    pub x: f32,
    /// The keys of the things that it holds.
    pub holds: Vec<u8>,
    pub green: bool,
    #[rewind(skip)]
    pub sprite: Sprite,
}

impl Thing {
    fn is_green(&self) -> bool {
        self.green
    }
}

/// The same without `exempt_if`, which takes a slower path through a timeline.
#[derive(Clone, Debug, PartialEq, Rewind)]
#[rewind(snapshot(derive(Debug, PartialEq)))]
pub struct Plain {
    #[rewind(lerp, delta)]
    pub x: f32,
    pub name: String,
    pub life: u32,
}

/// What a [`World`] can hold.
pub trait Object: Rewind {
    fn without_payload(snapshot: &Self::Snapshot) -> Self;
}

impl Object for Thing {
    fn without_payload(_: &ThingSnapshot) -> Self {
        Thing { x: f32::NAN, holds: vec![], green: false, sprite: Sprite(0) }
    }
}

impl Object for Plain {
    fn without_payload(snapshot: &PlainSnapshot) -> Self {
        rewind::Rebuild::rebuild(snapshot)
    }
}

pub struct World<T: Object = Thing> {
    pub objects: BTreeMap<u8, T>,
    pub started: BTreeSet<u8>,
    pub progress: BTreeMap<u8, f32>,
    pub ended: Vec<(u8, Option<T::Snapshot>)>,
    pub discarded: Vec<T>,
    /// Payloads handed over, less those given back or discarded.
    pub lent: usize,
    /// Shown as unchanged.
    pub idle: BTreeSet<u8>,
    /// Counts down the hooks, and the one that it ends on panics once its work is done.
    pub fuse: usize,
}

impl<T: Object> World<T> {
    pub fn new() -> Self {
        let (objects, started, progress, ended, discarded, lent, idle) = Default::default();
        Self { objects, started, progress, ended, discarded, lent, idle, fuse: 0 }
    }

    fn burn(&mut self) {
        let left = self.fuse;
        self.fuse = left.saturating_sub(1);
        assert!(left != 1, "a hook went wrong");
    }

    pub fn despawn(&mut self, key: u8, timeline: &mut Timeline<u8, T, T>) {
        if let Some(object) = self.objects.remove(&key) {
            self.lent += usize::from(timeline.despawn(&key, object).is_none());
        }
    }
}

impl<T: Object> Objects<u8, T, T> for World<T> {
    fn show(&mut self, shown: &mut Shown<'_, u8, T>) {
        for (key, object) in &self.objects {
            if self.idle.contains(key) {
                shown.unchanged(key, object)
            } else {
                shown.object(key, object)
            }
        }
    }

    fn restore_object(&mut self, key: &u8, snapshot: &T::Snapshot) {
        self.objects.get_mut(key).expect("only what is there is restored").restore(snapshot);
        self.burn();
    }

    fn remove(&mut self, key: &u8) -> Option<T> {
        assert!(!self.started.contains(key), "an object ends before it is removed");
        self.lent += 1;
        Some(self.objects.remove(key).expect("only what is there is removed"))
    }

    fn bring_back(&mut self, key: &u8, snapshot: &T::Snapshot, payload: Option<T>) {
        self.lent -= usize::from(payload.is_some());
        let object = payload.unwrap_or_else(|| T::without_payload(snapshot));
        assert!(self.objects.insert(*key, object).is_none(), "the key is free");
    }

    fn start(&mut self, key: &u8) {
        assert!(self.started.insert(*key), "an object starts once");
        self.burn();
    }

    fn progress(&mut self, key: &u8, progress: f32) {
        assert!(self.started.contains(key) && (0.0..=1.0).contains(&progress));
        self.progress.insert(*key, progress);
        self.burn();
    }

    fn end(&mut self, key: &u8, snapshot: Option<&T::Snapshot>) {
        assert!(self.started.remove(key), "only what started ends");
        self.ended.push((*key, snapshot.cloned()));
        self.burn();
    }

    fn discard(&mut self, _: &u8, payload: T) {
        self.lent -= 1;
        self.discarded.push(payload);
    }
}

/// A world of things and its timeline.
pub struct Scene {
    pub world: World,
    pub timeline: Timeline<u8, Thing, Thing>,
}

impl Scene {
    /// Each of `keys` starts at zero, with its key as its sprite.
    pub fn new(length: i64, interval: i64, keys: &[u8]) -> Self {
        let mut world = World::new();
        world.objects.extend(keys.iter().map(|&key| (key, thing(0.0, key.into()))));
        let config = Config::default().length(Span::ticks(length)).interval(Span::ticks(interval));
        Self { timeline: Timeline::new(config, &mut world), world }
    }

    /// Each tick moves every thing that is not being rewound by one.
    pub fn run(&mut self, ticks: usize) {
        for _ in 0..ticks {
            let free =
                self.world.objects.iter_mut().filter(|(key, _)| !self.world.started.contains(key));
            free.for_each(|(_, thing)| thing.x += 1.0);
            self.timeline.record(&mut self.world);
        }
    }

    pub fn seek(&mut self, ticks: f64) -> Vec<(u8, f32)> {
        self.timeline.seek(at(ticks), &mut self.world);
        self.positions()
    }

    pub fn positions(&self) -> Vec<(u8, f32)> {
        self.world.objects.iter().map(|(&key, thing)| (key, thing.x)).collect()
    }

    pub fn despawn(&mut self, key: u8) {
        self.world.despawn(key, &mut self.timeline);
    }

    pub fn sample(&self, key: u8, ticks: f64) -> Option<f32> {
        self.timeline.sample(&key, at(ticks)).map(|thing| thing.x)
    }
}

pub fn thing(x: f32, sprite: u32) -> Thing {
    Thing { x, holds: vec![], green: false, sprite: Sprite(sprite) }
}

pub fn at(ticks: f64) -> Time {
    Time::ZERO + Span::ticks(1) * ticks
}
