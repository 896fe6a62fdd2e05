use crate::{TICK, at, every};
use rewind::{Config, Objects, Rebuild, Rewind, Shown, Span, Timeline};
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default, PartialEq, Rewind)]
#[rewind(exempt_if = Self::is_green)]
pub struct Thing {
    #[rewind(lerp)]
    x: f32,
    green: bool,
    /// Zero in a thing that came back without a payload.
    #[rewind(skip)]
    sprite: u8,
}

impl Thing {
    fn is_green(&self) -> bool {
        self.green
    }
}

#[derive(Default)]
struct World {
    things: BTreeMap<char, Thing>,
    discarded: Vec<u8>,
}

impl Objects<char, Thing, Thing> for World {
    fn show(&mut self, shown: &mut Shown<'_, char, Thing>) {
        self.things.show(shown);
    }

    fn restore_object(&mut self, key: &char, snapshot: &ThingSnapshot) {
        self.things.restore_object(key, snapshot);
    }

    fn remove(&mut self, key: &char) -> Option<Thing> {
        self.things.remove(key)
    }

    fn bring_back(&mut self, key: &char, snapshot: &ThingSnapshot, payload: Option<Thing>) {
        self.things.insert(*key, payload.unwrap_or_else(|| Thing::rebuild(snapshot)));
    }

    fn discard(&mut self, _: &char, payload: Thing) {
        self.discarded.push(payload.sprite);
    }
}

struct Scene {
    world: World,
    timeline: Timeline<char, Thing, Thing>,
}

impl Scene {
    fn new(config: Config, things: &[(char, u8)]) -> Self {
        let mut world = World::default();
        world.things.extend(things.iter().map(|&(key, sprite)| (key, thing(sprite))));
        Self { timeline: Timeline::new(config, &mut world), world }
    }

    fn run(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.world.things.values_mut().for_each(|thing| thing.x += 1.0);
            self.timeline.record(&mut self.world);
        }
    }

    fn despawn(&mut self, key: char) {
        let thing = self.world.things.remove(&key).expect("it is there");
        assert_eq!(self.timeline.despawn(&key, thing), None);
    }

    /// Each thing's key, place and sprite.
    fn things(&self) -> Vec<(char, f32, u8)> {
        self.world.things.iter().map(|(&key, thing)| (key, thing.x, thing.sprite)).collect()
    }
}

fn thing(sprite: u8) -> Thing {
    Thing { sprite, ..Thing::default() }
}

#[test]
fn a_clips_first_write_matches_by_key_and_removes_the_rest() {
    let mut source = Scene::new(every(1), &[('a', 1), ('b', 2)]);
    source.run(5);
    let mut scene = Scene::new(every(1), &[('b', 3), ('c', 4)]);
    scene.timeline = source.timeline.clip(..);
    scene.timeline.cancel(&mut scene.world);
    assert_eq!(scene.things(), [('a', 5.0, 0), ('b', 5.0, 3)]);
    assert_eq!(scene.world.discarded, [4]);

    scene.run(1);
    scene.timeline.rewind(TICK * 0.5, &mut scene.world);
    assert_eq!(scene.things(), [('a', 5.5, 0), ('b', 5.5, 3)]);
}

#[test]
fn a_key_on_both_sides_of_the_join_is_one_life_and_keeps_its_payload() {
    for join in [0, 2, 3] {
        let mut scene = Scene::new(every(1), &[('a', 1)]);
        scene.run(10);
        scene.timeline.seek(at(join), &mut scene.world);
        let first_try = scene.timeline.clip(at(join)..);
        scene.timeline.resume(&mut scene.world);
        scene.world.things.insert('b', thing(2));
        scene.run(2);
        scene.despawn('a');
        scene.despawn('b');
        scene.run(1);

        scene.timeline.splice(first_try, &mut scene.world).unwrap();
        assert_eq!(scene.world.discarded, [2]);
        scene.timeline.resume(&mut scene.world);
        assert_eq!(scene.things(), [('a', 10.0, 1)]);
        assert_eq!(scene.timeline.clip_object(&'a', ..).unwrap().iter(..).len(), 11);
    }
}

#[test]
fn an_object_that_spawns_at_the_join_keeps_its_payload() {
    let mut scene = Scene::new(every(1), &[]);
    scene.run(2);
    scene.world.things.insert('a', thing(1));
    scene.run(3);
    let clip = scene.timeline.clip(at(3)..);
    scene.despawn('a');
    scene.timeline.splice(clip, &mut scene.world).unwrap();
    scene.timeline.cancel(&mut scene.world);
    assert_eq!(scene.things(), [('a', 3.0, 1)]);
}

#[test]
fn exempt_objects_stay_as_they_are_through_a_splice() {
    let mut scene = Scene::new(every(1), &[('a', 1), ('b', 2), ('c', 3)]);
    scene.run(2);
    let clip = scene.timeline.clip(at(1)..);
    scene.world.things.insert('d', Thing { green: true, ..thing(4) });
    scene.world.things.insert('e', thing(5));
    scene.world.things.get_mut(&'a').unwrap().green = true;
    scene.run(3);
    ['b', 'e'].iter().for_each(|key| scene.timeline.set_exempt(key, true));

    scene.timeline.splice(clip, &mut scene.world).unwrap();
    let expected = |c| [('a', 5.0, 1), ('b', 5.0, 2), ('c', c, 3), ('d', 3.0, 4), ('e', 3.0, 5)];
    scene.timeline.seek(at(0), &mut scene.world);
    assert_eq!(scene.things(), expected(0.0));
    scene.timeline.cancel(&mut scene.world);
    assert_eq!(scene.things(), expected(2.0));
}

#[test]
fn clip_object_gives_the_latest_life_in_the_range_with_its_cuts() {
    let mut scene = Scene::new(every(1), &[('a', 1)]);
    scene.run(4);
    scene.despawn('a');
    scene.world.things.insert('a', thing(2));
    scene.run(2);
    scene.timeline.cut_object(&'a');
    scene.run(2);

    let ends = |range| {
        let clip = scene.timeline.clip_object(&'a', range).unwrap();
        (clip.oldest().tick(), clip.newest().tick())
    };
    assert_eq!([at(0)..at(9), at(1)..at(5), at(6)..at(7)].map(ends), [(5, 8), (1, 4), (6, 7)]);
    let clip = scene.timeline.clip_object(&'a', ..).unwrap();
    assert_eq!([5, 6].map(|tick| clip.sample(at(tick) + TICK * 0.5).unwrap().x), [1.5, 2.0]);
    assert!(scene.timeline.clip_object(&'b', ..).is_none());
}

#[test]
fn another_tick_rate_is_refused_before_the_world_is_touched() {
    let mut scene = Scene::new(every(1), &[('a', 1)]);
    scene.run(4);
    scene.despawn('a');
    scene.timeline.rewind(Span::ticks(2), &mut scene.world);
    let other = Scene::new(every(1).tick_rate(30), &[]).timeline;
    let error = scene.timeline.splice(other, &mut scene.world).unwrap_err();
    assert_eq!(error.into_clip().tick_rate(), 30);
    assert_eq!((scene.timeline.playhead(), scene.things()), (at(2), vec![('a', 2.0, 1)]));
}

#[test]
fn each_sample_has_its_objects_however_long_they_lived() {
    // Each key is a length of life, on one side or the other of a power of four.
    let is_alive = |length: u64, tick| (length % 7..length % 7 + length).contains(&tick);
    let lengths = [1, 63, 64, 65, 255, 256, 257, 1023, 1024, 1025];
    let world_at = |tick| -> BTreeMap<u64, ()> {
        lengths.into_iter().filter(|&length| is_alive(length, tick)).map(|key| (key, ())).collect()
    };
    let mut timeline = Timeline::new(every(1).length(Span::MAX), &mut world_at(0));
    (1..1100).for_each(|tick| timeline.record(&mut world_at(tick)));
    for tick in 0..1100 {
        let (_, mut objects) = timeline.iter(at(tick)..).next().unwrap();
        objects.sort_unstable();
        assert!(objects.into_iter().eq(world_at(tick)), "at tick {tick}");
    }
}
