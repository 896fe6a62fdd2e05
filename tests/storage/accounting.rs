//! `bytes()`, the budget and allocations, against a counting allocator.

use crate::counting::count;
use crate::indexed::Indexed;
use crate::random::Random;
use crate::{Bullet, window};
use rewind::{History, Rewind, Span, Timeline};
use std::collections::BTreeMap;

#[derive(Clone, Default, Rewind)]
struct Arena {
    bullets: Vec<Bullet>,
    log: Vec<String>,
    #[rewind(clone)]
    seed: u64,
    spawned: u32,
}

impl Arena {
    fn step(&mut self, random: &mut Random) {
        self.bullets.iter_mut().for_each(|bullet| bullet.position[0] += random.signed());
        self.bullets.retain(|_| random.below(8) > 0);
        self.spawned += 1;
        self.bullets.push(Bullet::at(self.spawned, 0));
        self.seed = random.0;
        if random.below(10) == 0 {
            self.log = vec!["hit ".repeat(random.below(20)); random.below(4)];
        }
    }
}

#[test]
fn bytes_agrees_with_the_allocator_while_recording_and_rewound() {
    let (mut arena, mut random) = (Arena::default(), Random(1));
    let (mut history, counts) = count(|| History::new(window(200), &arena));
    let mut held = counts.bytes;
    for tick in 0..1000 {
        arena.step(&mut random);
        held += count(|| history.record(&arena)).1.bytes;
        if tick % 100 == 99 {
            // What a restore allocates belongs to the game, so it is dropped within the count.
            held += count(|| history.rewind(Span::ticks(41) * 0.5, &mut arena.clone())).1.bytes;
            assert!(history.bytes().abs_diff(held as usize) < held as usize / 50);
            held += count(|| history.resume(&mut arena.clone())).1.bytes;
        }
        assert!(history.bytes().abs_diff(held as usize) < held as usize / 50);
    }
}

#[test]
fn a_budget_holds_and_gives_up_the_oldest_samples() {
    const BUDGET: usize = 60_000;
    let (mut arena, mut random) = (Arena::default(), Random(1));
    let mut history = History::new(window(100_000).memory_budget(BUDGET), &arena);
    let mut past = vec![arena.bullets.clone()];
    for _ in 0..3000 {
        arena.step(&mut random);
        history.record(&arena);
        past.push(arena.bullets.clone());
        assert!(history.bytes() <= BUDGET);
    }
    assert!(history.bytes() > BUDGET * 9 / 10, "{}", history.bytes());
    let oldest = history.rewind(Span::MAX, &mut arena).time().tick() as usize;
    assert!((1..2800).contains(&oldest), "{oldest}");
    assert_eq!(arena.bullets, past[oldest]);
}

#[test]
fn the_past_comes_back_after_a_spike_over_the_budget() {
    let config = window(50).memory_budget(100_000);
    let mut world = BTreeMap::from([(0_u32, 0_u32)]);
    let (mut history, mut timeline) =
        (History::new(config, &world), Timeline::new(config, &mut world));
    for tick in 0..200 {
        world = (0..if tick == 60 { 10_000 } else { 10 }).map(|key| (key, tick)).collect();
        history.record(&world);
        timeline.record(&mut world);
    }
    assert!(history.bytes() <= 100_000 && timeline.bytes() <= 100_000);
    assert_eq!([history.oldest().tick(), timeline.oldest().tick()], [150, 150]);
    assert_eq!(timeline.sample(&3, timeline.oldest()), Some(149));
}

/// A million ticks take too long without optimisation, so CI also runs this in a release build.
const TICKS: usize = if cfg!(debug_assertions) { 20_000 } else { 1_000_000 };

/// The most memory held in the last nine tenths of a run is about that of the first.
fn assert_flat(mut tick: impl FnMut(&mut Random)) {
    let (mut random, mut held) = (Random(1), 0);
    let peaks = [1, 9].map(|tenths| {
        let run = (0..TICKS / 10 * tenths).map(|_| {
            held += count(|| tick(&mut random)).1.bytes;
            held
        });
        run.max().expect("there are ticks")
    });
    assert!(peaks[1] < peaks[0] * 5 / 4, "{peaks:?}");
}

#[test]
fn a_historys_memory_stays_flat() {
    let mut game = None;
    assert_flat(|random| {
        let (history, arena) = game.get_or_insert_with(|| {
            (History::new(window(100), &Arena::default()), Arena::default())
        });
        if random.below(100) == 0 {
            history.rewind(Span::ticks(random.below(150) as i64) * 0.5, arena);
            history.resume(arena);
        }
        arena.step(random);
        history.record(arena);
    });
}

#[test]
fn a_timelines_memory_stays_flat() {
    let (mut world, mut timeline, mut id) = (BTreeMap::<u32, Bullet>::new(), None, 0);
    assert_flat(|random| {
        let timeline = timeline.get_or_insert_with(|| Timeline::new(window(100), &mut world));
        if random.below(100) == 0 {
            timeline.rewind(Span::ticks(random.below(150) as i64) * 0.5, &mut world);
            timeline.resume(&mut world);
        }
        world.values_mut().for_each(|bullet| bullet.position[0] += random.signed());
        if let Some((key, bullet)) = (world.len() > 8).then(|| world.pop_first()).flatten() {
            timeline.despawn(&key, bullet);
        }
        id += 1;
        world.insert(id, Bullet::at(id, 0));
        timeline.record(&mut world);
    });
}

#[test]
fn a_steady_state_almost_never_allocates() {
    let (mut random, config) = (Random(1), window(50));
    let mut bullets: Vec<_> = (0..640).map(|id| Bullet::at(id, 0)).collect();
    let mut history = History::new(config, &bullets);
    let mut timeline = Timeline::new(config, &mut Indexed(&mut bullets));
    let mut record = |ticks| {
        for _ in 0..ticks {
            bullets.iter_mut().for_each(|bullet| bullet.position[1] += random.signed());
            history.record(&bullets);
            timeline.record(&mut Indexed(&mut bullets));
        }
    };
    record(200);
    let recording = count(|| record(100)).1.allocations;
    assert!(recording < 50, "{recording} in 100 ticks");

    let mut step = |steps| {
        for _ in 0..steps {
            history.rewind(Span::ticks(1) * 0.7, &mut bullets);
            timeline.rewind(Span::ticks(1) * 0.7, &mut Indexed(&mut bullets));
        }
    };
    step(5);
    assert_eq!(count(|| step(60)).1.allocations, 0);
}
