//! What a `Timeline`'s objects see of a playback.

use crate::{Game, TICK, at};
use rewind::{Config, Objects, Playback, Shown, Span, Timeline, TimelineCursor};
use std::collections::{BTreeMap, BTreeSet};

/// Objects that are kinematic from their start to their end.
#[derive(Default)]
struct World {
    objects: BTreeMap<char, u32>,
    kinematic: BTreeSet<char>,
    progress: BTreeMap<char, f32>,
}

impl Objects<char, u32> for World {
    fn show(&mut self, shown: &mut Shown<'_, char, u32>) {
        self.objects.iter().for_each(|(key, object)| shown.object(key, object));
    }
    fn restore_object(&mut self, key: &char, snapshot: &u32) {
        self.objects.insert(*key, *snapshot);
    }
    fn remove(&mut self, key: &char) -> Option<()> {
        self.objects.remove(key).map(drop)
    }
    fn bring_back(&mut self, _: &char, _: &u32, _: Option<()>) {}
    fn start(&mut self, key: &char) {
        assert!(self.kinematic.insert(*key), "{key} started twice");
    }
    fn progress(&mut self, key: &char, progress: f32) {
        self.progress.insert(*key, progress);
    }
    fn end(&mut self, key: &char, _: Option<&u32>) {
        assert!(self.kinematic.remove(key), "{key} ended without a start");
    }
}

/// Eight ticks: `a` lives throughout, `b` until tick 3, and `c` from tick 6.
fn recorded(config: Config) -> (World, Timeline<char, u32>) {
    let mut world = World { objects: [('a', 0), ('b', 0)].into(), ..World::default() };
    let mut timeline = Timeline::new(config, &mut world);
    for tick in 1..=8 {
        let alive = [('a', true), ('b', tick <= 3), ('c', tick >= 6)];
        world.objects = alive.iter().filter(|it| it.1).map(|it| (it.0, tick)).collect();
        timeline.record(&mut world);
    }
    (world, timeline)
}

#[test]
fn each_object_has_one_end_for_each_start() {
    let endings = [
        (Playback::resume as fn(&mut _), [('a', 2), ('b', 2)]),
        (Playback::cancel, [('a', 8), ('c', 8)]),
    ];
    for (end, survivors) in endings {
        let ((mut world, mut timeline), mut playback) =
            (recorded(Config::default()), Playback::new());
        playback.hold(true);
        for _ in 0..6 {
            let status = playback.update(TICK, timeline.with(&mut world));
            assert!(world.objects.keys().eq(&world.kinematic));
            assert!(world.objects.keys().all(|key| world.progress[key] == status.progress()));
        }
        end(&mut playback);
        assert!(playback.update(TICK, timeline.with(&mut world)).ended());
        assert_eq!(world.kinematic, BTreeSet::new());
        assert_eq!(world.objects, survivors.into());
    }
}

#[test]
fn a_timeline_and_a_history_resume_together() {
    let (mut world, mut timeline) = recorded(Config::default().interval(Span::ticks(3)));
    let mut game = Game::at(8);
    game.playback.seek(at(5));
    game.playback.resume();
    game.playback.update(TICK, (game.history.with(&mut game.walker), timeline.with(&mut world)));
    assert_eq!((game.walker.x, world.objects), (3.0, [('a', 3), ('b', 3)].into()));
}

#[test]
fn kill_cams_share_a_second_world() {
    let (mut world, mut timeline) = recorded(Config::default());
    let (mut cam, mut cursor, mut inset) =
        (Playback::new(), TimelineCursor::new(), BTreeMap::new());
    let mut film = Vec::new();
    for (from, to) in [(5, 6), (3, 4)] {
        cam.play_range(at(from), at(to));
        while !cam.update(TICK, cursor.with(&timeline, &mut inset)).ended() {
            film.push(inset.keys().collect::<String>());
            timeline.record(&mut world);
        }
    }
    assert_eq!(film, ["a", "ac", "ab", "a"]);
    assert_eq!((timeline.newest(), world.progress.len()), (at(12), 0));
    assert_eq!(cam.status().time(), at(12));
}
