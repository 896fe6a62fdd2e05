//! Extreme settings, and panics in the game's own code.

use crate::panics::panic_message;
use rewind::{
    Config, History, HistoryCursor, Replay, Rewind, Span, Time, Timeline, TimelineCursor,
};
use std::cell::Cell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::time::Duration;

#[test]
fn an_unlimited_length_keeps_everything() {
    for config in [Config::default().length(Span::MAX), Config::default().length(Duration::MAX)] {
        let mut history = History::new(config, &0_u64);
        (1..=6000_u64).for_each(|tick| history.record(&(tick * tick)));
        assert_eq!(history.oldest(), Time::ZERO);
        assert_eq!(history.sample(Time::at_tick(1234)), Some(1234 * 1234));
    }
}

#[test]
fn a_budget_of_one_byte_keeps_the_newest_sample() {
    let mut history = History::new(Config::default().memory_budget(1), &0);
    (1..=100).for_each(|value| history.record(&value));
    assert_eq!(history.oldest(), Time::at_tick(100));
    assert_eq!(history.sample(history.newest()), Some(100));
}

#[test]
fn the_clock_stops_at_the_end_of_time() {
    let mut value = 1;
    let mut history = History::new(Config::default().interval(Span::MAX), &value);
    history.record_after(Span::MAX, &2);
    history.record(&3);
    assert_eq!((history.newest(), history.sample(Time::MAX)), (Time::MAX, Some(3)));
    value = 3;
    history.rewind(Span::ticks(1) * f64::INFINITY, &mut value);
    assert_eq!((history.playhead(), value), (Time::ZERO, 1));
}

#[test]
fn state_nested_too_deep_is_refused_and_nothing_is_lost() {
    #[derive(Default, Rewind)]
    struct Link {
        next: Vec<Link>,
    }
    let mut chain = Link::default();
    let mut history = History::new(Config::default(), &chain);
    for _ in 0..10_000 {
        chain = Link { next: vec![chain] };
    }
    assert!(panic_message(|| history.record(&chain)).contains("nested"));
    // Dropping it whole would overflow the stack too.
    while let Some(next) = chain.next.pop() {
        chain = next;
    }
    history.record(&Link { next: vec![Link::default()] });
    assert_eq!([0, 1].map(|tick| history.sample(Time::at_tick(tick)).unwrap().next.len()), [0, 1]);
}

#[test]
fn a_chain_of_large_nodes_is_refused_before_it_overflows_the_stack() {
    #[derive(Rewind)]
    struct Chunk<const N: usize> {
        tiles: [u32; N],
        next: Option<Box<Chunk<N>>>,
    }
    /// Rewinds ever longer chains, until one is refused.
    fn longest<const N: usize>() -> u32 {
        let mut chain = Chunk { tiles: [0; N], next: None };
        let mut length = 0;
        let message = panic_message(|| {
            loop {
                let mut history = History::new(Config::default(), &chain);
                let mut short = Chunk { tiles: [0; N], next: None };
                history.record(&short);
                history.rewind(Span::ticks(1) * 0.5, &mut short);
                assert_eq!(short.tiles[0], length);
                for _ in 0..=length / 8 {
                    length += 1;
                    chain = Chunk {
                        tiles: [length; N],
                        next: Some(Box::new(std::mem::replace(&mut chain, short))),
                    };
                    short = Chunk { tiles: [0; N], next: None };
                }
            }
        });
        assert!(message.contains("nested"), "{message}");
        length
    }
    let lengths = [longest::<36>(), longest::<130>(), longest::<1000>(), longest::<6000>()];
    assert!(lengths.is_sorted_by(|a, b| a > b) && lengths[0] > 200, "{lengths:?}");
}

#[test]
fn a_copy_does_not_change_the_live_game() {
    let (config, score) = (Config::default(), Rc::new(Cell::new(1)));
    let live = vec![Some(score.clone())];
    let history = History::new(config, &live);
    let replay = Replay::<_, u8>::new(config, &live);
    let timeline = Timeline::new(config, &mut BTreeMap::from([(0, live.clone())]));
    score.set(2);
    let mut copies = [live.clone(), live.clone()];
    let mut world = BTreeMap::new();
    HistoryCursor::new().seek(&history, Time::ZERO, &mut copies[0]);
    assert!(replay.sample(Time::ZERO, |_, _| {}).is_some());
    assert!(replay.sample_into(Time::ZERO, &mut copies[1], |_, _| {}));
    TimelineCursor::new().seek(&timeline, Time::ZERO, &mut world);
    for copy in copies.iter().chain(world.values()) {
        assert_eq!(*copy, [Some(Rc::new(Cell::new(1)))]);
    }
    assert_eq!(score.get(), 2);

    // A cell of one's own is no danger, and nor is a shared value that has none.
    let mut copy = (Cell::new(0), Rc::new(0));
    let history = History::new(config, &(Cell::new(1), Rc::new(2)));
    HistoryCursor::new().seek(&history, Time::ZERO, &mut copy);
    assert_eq!(copy, (Cell::new(1), Rc::new(2)));
}

/// Panics on the clone that its shared fuse counts down to.
struct Touchy(u32, Rc<Cell<u32>>);

impl Clone for Touchy {
    fn clone(&self) -> Self {
        assert!(self.1.replace(self.1.get().saturating_sub(1)) != 1, "a clone went wrong");
        Self(self.0, self.1.clone())
    }
}

#[derive(Rewind)]
struct Item {
    #[rewind(key)]
    id: u32,
    #[rewind(delta)]
    marks: Vec<u32>,
    #[rewind(clone)]
    touchy: Touchy,
}

fn items(tick: u32, fuse: &Rc<Cell<u32>>) -> Vec<Item> {
    let item =
        |id| Item { id, marks: vec![tick; id as usize * 5], touchy: Touchy(tick, fuse.clone()) };
    (tick..tick + 3).map(item).collect()
}

fn assert_holds(history: &History<Vec<Item>>, ticks: u32) {
    assert_eq!(history.newest(), Time::at_tick(ticks.into()));
    for tick in 0..=ticks {
        let sample = history.sample(Time::at_tick(tick.into())).expect("held");
        assert_eq!(sample.len(), 3);
        for (item, id) in sample.iter().zip(tick..) {
            assert_eq!((item.id, item.touchy.0), (id, tick));
            assert_eq!(item.marks, vec![tick; id as usize * 5]);
        }
    }
}

#[test]
fn a_panic_at_any_clone_of_a_record_leaves_the_history_whole() {
    // Three clones are made by the capture, and three more by storage.
    for countdown in 1..=6 {
        let fuse = Rc::new(Cell::new(0));
        let mut history = History::new(Config::default(), &items(0, &fuse));
        (1..=3).for_each(|tick| history.record(&items(tick, &fuse)));
        fuse.set(countdown);
        assert_eq!(panic_message(|| history.record(&items(40, &fuse))), "a clone went wrong");
        assert_holds(&history, 3);
        (4..=6).for_each(|tick| history.record(&items(tick, &fuse)));
        assert_holds(&history, 6);
    }
}

#[test]
fn a_panic_at_any_clone_of_a_rewind_can_be_cancelled() {
    for countdown in 1..=9 {
        let fuse = Rc::new(Cell::new(0));
        let mut history = History::new(Config::default(), &items(0, &fuse));
        (1..=3).for_each(|tick| history.record(&items(tick, &fuse)));
        let mut live = items(3, &fuse);
        fuse.set(countdown);
        panic_message(|| history.rewind(Span::ticks(1), &mut live));
        history.cancel(&mut live);
        assert!(live.iter().map(|item| (item.id, item.touchy.0)).eq([(3, 3), (4, 3), (5, 3)]));
        assert_holds(&history, 3);
    }
}

#[test]
fn a_panic_in_a_hook_can_be_cancelled() {
    #[derive(Rewind)]
    #[rewind(after_restore = Self::check)]
    struct Picky(u32);

    impl Picky {
        fn check(&mut self) {
            assert!(self.0 != 1, "a hook went wrong");
        }
    }
    let mut history = History::new(Config::default(), &Picky(0));
    (1..=2).for_each(|value| history.record(&Picky(value)));
    let mut live = Picky(2);
    panic_message(|| history.rewind(Span::ticks(1), &mut live));
    panic_message(|| history.resume(&mut live));
    history.cancel(&mut live);
    assert_eq!((live.0, history.newest()), (2, Time::at_tick(2)));
}

#[test]
fn clones_are_dropped_with_their_samples() {
    let fuse = Rc::new(Cell::new(0));
    let mut live = items(0, &fuse);
    let mut history = History::new(Config::default().length(Span::ticks(9)), &live);
    (0..100).for_each(|_| history.record(&live));
    // Three for each sample, for the working copy and for the game.
    assert_eq!(Rc::strong_count(&fuse) - 1, 3 * (10 + 2));
    history.rewind(Span::ticks(6), &mut live);
    history.resume(&mut live);
    assert_eq!(Rc::strong_count(&fuse) - 1, 3 * (4 + 2));
}
