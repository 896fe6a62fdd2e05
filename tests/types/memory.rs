//! What a history of each type costs, in bytes and in allocations.

use crate::counting::count;
use crate::support::{Delta, at, start};
use rewind::{Config, History, Rewind, Span};
use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};
use std::rc::Rc;

/// How much a history grows for each sample, once it has warmed up.
fn bytes_a_sample<T: Rewind>(mut value: T, mut step: impl FnMut(&mut T, u32)) -> usize {
    let mut history = History::new(Config::default().length(Span::MAX), &value);
    let [early, late] = [0..100, 100..500].map(|ticks| {
        for tick in ticks {
            step(&mut value, tick);
            history.record(&value);
        }
        history.bytes()
    });
    late.saturating_sub(early) / 400
}

#[test]
fn an_unchanged_value_is_not_stored_again() {
    fn idle<T: Rewind>(value: T) -> usize {
        bytes_a_sample(value, |_, _| {})
    }
    let entries = || (0..300_u32).map(|key| (format!("entry number {key}"), key));
    let costs = [
        idle("x".repeat(10_000)),
        idle([7_u32; 2_000]),
        idle(Some(Box::new(entries().collect::<VecDeque<_>>()))),
        idle(entries().collect::<HashMap<_, _>>()),
        idle(entries().collect::<BTreeMap<_, _>>()),
        idle(entries().collect::<HashSet<_>>()),
        idle(entries().map(|entry| Rc::new(RefCell::new(entry))).collect::<Vec<_>>()),
    ];
    let floor = idle(0_u8);
    assert!(costs.iter().all(|&cost| cost <= floor + 8), "{costs:?} against {floor}");
}

#[test]
fn one_insertion_does_not_disturb_the_rest_of_a_map() {
    let noise = |key: u32| key.wrapping_mul(0x9e37_79b9);
    let map: BTreeMap<_, _> = (1_000..1_500).map(|key| (key, noise(key))).collect();
    let cost = bytes_a_sample(Delta(map), |map, tick| {
        map.0.insert(999 - tick, noise(tick));
        map.0.pop_last();
    });
    assert!(cost < 400, "{cost} bytes a sample, where the values alone are 2,000");
}

#[test]
fn bytes_is_within_a_tenth_of_the_heap() {
    fn check<T: Rewind>(state: impl Fn(u32) -> T) {
        let (history, heap) = count(|| {
            let mut history = start(&state(0));
            (1..20).for_each(|tick| history.record(&state(tick)));
            history
        });
        let (reported, real) = (history.bytes(), heap.bytes.unsigned_abs());
        assert!(reported.abs_diff(real) < real / 10, "{reported} of {real}");
    }
    let entries = |tick| (tick..tick + 200).map(|key| (format!("{key:100}"), Box::new([key; 9])));
    check(|tick| entries(tick).collect::<HashMap<_, _>>());
    check(|tick| entries(tick).map(Some).collect::<VecDeque<_>>());
    let cell = Rc::new(RefCell::new(entries(0).collect::<Vec<_>>()));
    check(|_| cell.clone());
}

#[test]
fn text_counts_towards_bytes() {
    let cost = bytes_a_sample(String::new(), |text, tick| *text = format!("{tick:1000}"));
    assert!((1_000..1_500).contains(&cost), "{cost}");
}

#[test]
fn recording_and_stepping_allocate_nothing_for_each_object() {
    #[derive(Rewind)]
    struct Unit(#[rewind(key)] String, #[rewind(lerp)] Option<Box<[f32; 2]>>);

    #[derive(Rewind)]
    struct Game(VecDeque<Unit>, HashMap<String, Unit>, BTreeMap<String, Rc<RefCell<Unit>>>);

    let unit = |id: u32| Unit(id.to_string(), Some(Box::new([0.0; 2])));
    let mut game = Game(
        (0..500).map(unit).collect::<VecDeque<_>>(),
        (0..500).map(|id| (id.to_string(), unit(id))).collect::<HashMap<_, _>>(),
        (0..500)
            .map(|id| (id.to_string(), Rc::new(RefCell::new(unit(id)))))
            .collect::<BTreeMap<_, _>>(),
    );
    let mut history = start(&game);
    let mut record = |_| {
        game.0.iter_mut().for_each(|unit| unit.1.as_mut().unwrap()[0] += 1.0);
        history.record(&game);
    };
    (0..20).for_each(&mut record);
    let recording = count(|| (0..10).for_each(record)).1.allocations / 10;
    let mut step = |tick: u8| _ = history.seek(at(f64::from(tick) + 0.5), &mut game);
    (20..25).rev().for_each(&mut step);
    let stepping = count(|| (10..20).rev().for_each(step)).1.allocations / 10;
    assert!(recording < 25 && stepping < 25, "{recording} and {stepping} for 1,500 objects");
}
