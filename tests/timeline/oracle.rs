//! Drives a `Timeline` with random calls. The fuzzer shares this file.

use crate::model::{Eighths, Model, Stored, any_range, span, time, times};
use crate::random::Random;
use crate::world::{Plain, World};
use rewind::{Rebuild, Timeline, TimelineCursor};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Bound::{Included, Unbounded};

/// Every object, and the lives that are cut on the way into this state.
#[derive(Clone, Default)]
struct State {
    objects: BTreeMap<u8, Plain>,
    cuts: BTreeSet<u32>,
}

impl Stored for State {
    fn stored(&self, replaced: Option<&Self>) -> Self {
        let mut stored = self.clone();
        stored.cuts.extend(replaced.into_iter().flat_map(|old| &old.cuts));
        stored
    }

    fn looks_like(&self, other: &Self) -> bool {
        self.objects == other.objects
    }

    fn with_cuts_of(&self, other: Option<&Self>) -> Self {
        Self { cuts: other.map(|other| other.cuts.clone()).unwrap_or_default(), ..self.clone() }
    }
}

struct Run {
    timeline: Timeline<u8, Plain, Plain>,
    world: World<Plain>,
    cursor: (TimelineCursor<u8, Plain>, World<Plain>),
    model: Model<State>,
    cuts: BTreeSet<u32>,
    lives: u32,
    /// The last life that was there at a record.
    shown: u32,
    /// Clips that wait to be spliced in, or to take the timeline's place.
    clips: Vec<(Timeline<u8, Plain, Plain>, Model<State>)>,
}

/// Checks the calls that `script` stands for against the reference model. Any bytes will do.
pub fn check(script: &[u8]) {
    let Some((mut run, calls)) = Run::new(script) else { return };
    for &[call, amount] in calls {
        let expected = run.call(call, amount);
        let Run { timeline, world, model, .. } = &run;
        let range =
            (timeline.oldest(), timeline.playhead(), timeline.newest(), timeline.is_rewound());
        assert_eq!(range, model.range());
        assert_eq!(world.objects, expected);
        let in_charge = range.3 && !model.is_paused();
        assert!(world.started.iter().eq(world.objects.keys().filter(|_| in_charge)));
    }
    run.finish();
}

/// Adds what the model leaves out: exemptions, single objects, and spawns while time is moved. The
/// world checks what it is asked to do, and the newest sample must always be what was shown.
pub fn soak(script: &[u8]) {
    let Some((mut run, calls)) = Run::new(script) else { return };
    // The objects that are being rewound alone, and have had no reason to stop.
    let mut solos = BTreeSet::new();
    let mut clip = None;
    for &[call, amount] in calls {
        let Run { timeline, world, cursor, .. } = &mut run;
        let key = amount % 8;
        if let 0 | 1 | 4 = call % 14 {
            solos.remove(&key);
        }
        match call % 14 {
            0 if world.objects.contains_key(&key) => timeline.set_exempt(&key, amount > 100),
            1 => world.despawn(key, timeline),
            2 if !world.objects.contains_key(&key) && !world.started.contains(&key) => {
                world.objects.insert(key, Plain { x: amount.into(), name: "new".into(), life: 0 });
                // What is spawned while time is moved has to be exempt.
                timeline.set_exempt(&key, timeline.is_rewound() || amount > 200);
            }
            3 if world.objects.contains_key(&key) => {
                if let Some(moved) =
                    timeline.rewind_object(&key, span(amount as i64 % 30 - 5), world)
                {
                    let then = timeline.sample(&key, moved.time()).map(|object| object.x);
                    assert_eq!(then, Some(world.objects[&key].x));
                    solos.insert(key);
                }
            }
            4 => _ = timeline.resume_object(&key, world),
            5 | 6 => _ = timeline.rewind(span(amount as i64 % 60 - 20), world),
            7 => _ = timeline.resume(world),
            8 => timeline.cancel(world),
            9 => {
                _ = cursor.0.seek(timeline, timeline.newest() - span(amount.into()), &mut cursor.1)
            }
            12 => clip = Some(timeline.clip(timeline.playhead() - span(amount as i64 % 20)..)),
            13 => _ = clip.take().map(|clip| timeline.splice(clip, world).expect("same rate")),
            _ => {
                world.objects.values_mut().for_each(|object| object.x += 1.0);
                timeline.cut();
                timeline.record_after(span(i64::from(amount % 3) * 4), world);
                for key in 0..8 {
                    let sampled = timeline.sample(&key, timeline.newest()).map(|object| object.x);
                    assert_eq!(sampled, world.objects.get(&key).map(|object| object.x));
                }
            }
        }
        if timeline.is_rewound() {
            solos.clear();
        }
        assert!(solos.is_subset(&world.started), "a solo ended by itself");
        world.idle.clear();
    }
    run.finish();
}

impl Run {
    fn new(script: &[u8]) -> Option<(Self, &[[u8; 2]])> {
        let (&[length, interval], calls) = script.split_first_chunk()?;
        let interval = [8, 8, 3, 12, 24, 35][usize::from(interval) % 6];
        let (model, mut world) =
            (Model::new(length.into(), interval, State::default()), World::new());
        let (timeline, cursor) =
            (Timeline::new(model.config(), &mut world), (TimelineCursor::new(), World::new()));
        Some((
            Self {
                timeline,
                world,
                cursor,
                model,
                cuts: BTreeSet::new(),
                lives: 0,
                shown: 0,
                clips: Vec::new(),
            },
            calls.as_chunks().0,
        ))
    }

    /// Every start has had its end, and every payload has come back.
    fn finish(mut self) {
        self.timeline.clear(&mut self.world);
        assert_eq!((self.world.started.len(), self.world.lent), (0, 0));
    }

    /// Makes one call, and returns what the world should then be.
    fn call(&mut self, call: u8, amount: u8) -> BTreeMap<u8, Plain> {
        let (oldest, now, number) = (self.model.oldest(), self.model.now, i64::from(amount));
        let anywhere = (oldest - 4 + (now - oldest + 8) * number / 255).max(0);
        let mut random = Random(amount.into());
        let range = any_range(oldest, now, |limit| random.below(limit));
        match call % 23 {
            0..=4 => {
                if call % 23 < 4 {
                    self.resume();
                    self.change(&mut random);
                }
                self.record((call > 150).then_some(number % 20 - 4));
            }
            5 => {
                self.resume();
                self.change(&mut random);
            }
            6 | 7 => return self.seek((self.model.playhead() - number % 24 + 8).max(0)),
            8 | 9 => return self.seek(anywhere),
            10 => return self.seek(now),
            11 => return self.resume(),
            12 if amount < 16 => {
                self.timeline.clear(&mut self.world);
                self.cuts.clear();
                self.model.clear(self.state());
            }
            12 if amount < 128 => self.cut_object(amount % 8),
            12 => {
                self.timeline.cut();
                self.model.cut = true;
            }
            13 => {
                let expected = self.expected(anywhere).unwrap_or_default();
                for key in 0..8 {
                    let sampled = self
                        .timeline
                        .sample(&key, time(anywhere))
                        .map(|object| (object.life, object.x));
                    assert_eq!(sampled, expected.get(&key).map(|object| (object.life, object.x)));
                }
            }
            16 => self.sample_now(),
            17 => {
                self.iterate(range);
                (0..8).for_each(|key| self.clip_object(key, range));
            }
            18 | 19 => self.clip(range),
            20 => self.clip((Included(self.model.playhead()), Unbounded)),
            21 | 22 if !self.clips.is_empty() => self.use_clip(amount),
            _ => {
                self.cursor.0.seek(&self.timeline, time(anywhere), &mut self.cursor.1);
                assert_eq!(
                    Some(&self.cursor.1.objects),
                    self.expected(anywhere.clamp(oldest, now)).as_ref()
                );
            }
        }
        self.world.objects.clone()
    }

    fn sample_now(&mut self) {
        self.timeline.sample_now(&mut self.world);
        let state = self.state();
        if self.model.sample_now(|| state) {
            self.cuts.clear();
            self.shown = self.lives;
        }
    }

    fn iterate(&self, range: Eighths) {
        let mut samples = self.timeline.iter(times(range)).map(|(time, objects)| {
            (time, objects.iter().map(|(key, state)| (*key, Plain::rebuild(state))).collect())
        });
        let expected = self.model.iter(range).into_iter();
        let mut expected = expected.map(|(time, state)| (time, state.objects));
        assert!(samples.by_ref().rev().take(4).eq(expected.by_ref().rev().take(4)));
        assert!(samples.step_by(2).eq(expected.step_by(2)));
    }

    fn clip_object(&self, key: u8, range: Eighths) {
        let whole = self.model.clip(range);
        let mut samples = whole.iter((Unbounded, Unbounded));
        let inside = self.model.iter(range).last().map_or(samples[0].0, |(time, _)| *time);
        samples.retain(|(time, state)| *time <= inside && state.objects.contains_key(&key));
        let clip = self.timeline.clip_object(&key, times(range));
        assert_eq!(clip.is_some(), !samples.is_empty());
        let Some((clip, (last, state))) = clip.zip(samples.last()) else { return };

        // It may start earlier, as a life goes on across a join where the test's number changes.
        let is_it = |object: &Plain| object.life == state.objects[&key].life;
        let mut earlier = whole.iter((Unbounded, Unbounded));
        earlier.retain(|(time, _)| time <= last);
        let run =
            earlier.iter().rev().take_while(|(_, it)| it.objects.get(&key).is_some_and(is_it));
        let spawn = run.last().expect("it is in the last").0;
        assert!((time(whole.oldest())..=spawn).contains(&clip.oldest()));
        assert!((*last..=time(whole.now)).contains(&clip.newest()));
        for at in (whole.oldest()..=whole.now).step_by(3) {
            if let Some(state) = clip.sample(time(at)) {
                assert_eq!(Some(state), self.timeline.sample(&key, time(at)));
            }
        }
    }

    fn clip(&mut self, range: Eighths) {
        let clip = self.timeline.clip(times(range));
        let model = self.model.clip(range);
        assert_eq!(
            (clip.oldest(), clip.playhead(), clip.newest(), clip.is_rewound()),
            model.range()
        );
        let mut cursor = TimelineCursor::new();
        let mut world = World::new();
        for at in (model.oldest()..=model.now).rev().step_by(5) {
            cursor.seek(&clip, time(at), &mut world);
            assert_eq!(Some(&world.objects), self.expected(at).as_ref());
        }
        self.clips.truncate(2);
        self.clips.insert(0, (clip, model));
    }

    fn use_clip(&mut self, amount: u8) {
        let (clip, model) = self.clips.swap_remove(usize::from(amount) % self.clips.len());
        if amount < 64 {
            // This has the timeline give its objects and its payloads back.
            self.timeline.clear(&mut self.world);
            self.timeline = clip;
            self.model = model;
        } else {
            self.timeline.splice(clip, &mut self.world).expect("the tick rates are equal");
            self.model.splice(&model);
            for at in (model.oldest() - 1).max(self.model.oldest())..=model.oldest() {
                self.cursor.0.seek(&self.timeline, time(at), &mut self.cursor.1);
                assert_eq!(Some(&self.cursor.1.objects), self.expected(at).as_ref());
            }
        }
        self.cuts.clear();
    }

    fn state(&self) -> State {
        State { objects: self.world.objects.clone(), cuts: self.cuts.clone() }
    }

    fn change(&mut self, random: &mut Random) {
        for _ in 0..random.below(5) {
            let (key, kind) = (random.below(8) as u8, random.below(8));
            self.world.idle.remove(&key);
            match self.world.objects.get_mut(&key) {
                Some(_) if kind < 2 => self.world.despawn(key, &mut self.timeline),
                Some(object) if kind == 2 => object.name = "na".repeat(random.below(4)),
                Some(object) => object.x += random.signed(),
                None => self.spawn(key, random),
            }
        }
        if random.below(20) == 0 {
            // Enough to fill several pages, or to empty them.
            for key in 8..=255 {
                if self.world.objects.contains_key(&key) {
                    self.world.despawn(key, &mut self.timeline)
                } else {
                    self.spawn(key, random)
                }
            }
        }
    }

    fn spawn(&mut self, key: u8, random: &mut Random) {
        self.lives += 1;
        self.world.idle.remove(&key);
        self.world
            .objects
            .insert(key, Plain { x: random.signed(), name: String::new(), life: self.lives });
    }

    fn record(&mut self, dt: Option<i64>) {
        match dt {
            Some(dt) => self.timeline.record_after(span(dt), &mut self.world),
            None => self.timeline.record(&mut self.world),
        }
        self.world.idle = self.world.objects.keys().copied().collect();
        self.shown = self.lives;
        let mut state = self.state();
        let stored = |replaced: Option<State>| {
            state.cuts.extend(replaced.into_iter().flat_map(|old| old.cuts));
            state
        };
        if self.model.record(dt, !self.cuts.is_empty(), stored) {
            self.cuts.clear();
        }
        if let Some((&key, _)) = self.world.objects.first_key_value().filter(|(_, o)| o.x > 0.5) {
            self.cut_object(key);
        }
    }

    fn cut_object(&mut self, key: u8) {
        // The timeline cannot cut an object that it has not been shown.
        let is_known = |object: &&Plain| object.life <= self.shown && !self.model.is_paused();
        if let Some(object) = self.world.objects.get(&key).filter(is_known) {
            self.timeline.cut_object(&key);
            self.cuts.insert(object.life);
        }
    }

    fn seek(&mut self, target: i64) -> BTreeMap<u8, Plain> {
        let live = self.state();
        self.timeline.seek(time(target), &mut self.world);
        let present = self.model.seek(target, || {
            self.cuts.clear();
            live.clone()
        });
        if let Some(present) = &present {
            self.keep_cuts_of(&present.objects);
            self.cuts.extend(&present.cuts);
        }
        if self.model.playhead() < self.model.now {
            self.expected(self.model.playhead()).expect("held")
        } else {
            present.unwrap_or(live).objects
        }
    }

    fn resume(&mut self) -> BTreeMap<u8, Plain> {
        self.timeline.resume(&mut self.world);
        let Some(State { objects, .. }) = self.model.resume() else { return self.state().objects };
        self.keep_cuts_of(&objects);
        objects
    }

    /// A cut that was made while time was moved holds only for an object that goes on.
    fn keep_cuts_of(&mut self, objects: &BTreeMap<u8, Plain>) {
        self.cuts.retain(|&life| objects.values().any(|object| object.life == life));
    }

    fn expected(&self, at: i64) -> Option<BTreeMap<u8, Plain>> {
        let (from, toward) = self.model.around(at)?;
        let mut objects = from.objects.clone();
        let Some((ends, t)) = toward else { return Some(objects) };
        for (key, object) in &mut objects {
            let to = ends[ends.len() - 1].objects.get(key).filter(|to| to.life == object.life);
            if let Some(to) = to.filter(|_| ends.iter().all(|end| !end.cuts.contains(&object.life)))
            {
                object.x = <f32 as rewind::Lerp>::lerp(&object.x, &to.x, t);
            }
        }
        Some(objects)
    }
}
