//! Playing shared state into a copy, which gets cells of its own.

use crate::counting::count;
use crate::support::{at, on_a_2_mib_stack, panic_message, start};
use rewind::{Config, History, HistoryCursor, Rebuild, Replay, ReplayCursor, Rewind, Span, Time};
use rewind::{Timeline, TimelineCursor};
use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::rc::{Rc, Weak};
use std::sync::atomic::{AtomicU8, Ordering::SeqCst};
use std::sync::{Arc, Mutex, RwLock};

type Shared<T> = Rc<RefCell<T>>;

fn shared<T>(value: T) -> Shared<T> {
    Rc::new(RefCell::new(value))
}

/// The first state of `game`, played into a clone of it after `change`.
fn played<T: Rewind + Clone>(game: &T, change: impl FnOnce(&T)) -> T {
    let mut history = start(game);
    change(game);
    history.record(game);
    let mut copy = game.clone();
    HistoryCursor::new().seek(&history, Time::ZERO, &mut copy);
    copy
}

#[derive(Rewind, Default)]
struct Unit {
    #[rewind(lerp, delta)]
    x: f32,
    target: Weak<RefCell<Unit>>,
    #[rewind(skip)]
    sprite: u8,
}

#[derive(Rewind, Clone, Default)]
struct Game {
    units: Vec<Shared<Unit>>,
    selected: Option<Shared<Unit>>,
    level: Rc<Vec<u8>>,
}

impl Game {
    /// Each tick spawns a unit that hunts the one before, and the oldest goes when there are four.
    fn step(&mut self, (): &()) {
        let target = self.units.last().map(Rc::downgrade).unwrap_or_default();
        self.units.push(shared(Unit { target, ..Unit::default() }));
        if self.units.len() > 3 {
            self.units.remove(0);
            self.units[0].borrow_mut().target = Rc::downgrade(&self.units[2]);
        }
        self.selected = self.units.first().cloned();
        self.units.iter().for_each(|unit| unit.borrow_mut().x += 2.0);
    }

    /// Each unit's position and the index of its target, and the index of the selected one.
    fn view(&self) -> View {
        let index = |unit: Option<Shared<Unit>>| {
            unit.map(|unit| self.units.iter().position(|it| Rc::ptr_eq(it, &unit)).unwrap())
        };
        let units = self.units.iter().map(|unit| unit.borrow());
        (units.map(|it| (it.x, index(it.target.upgrade()))).collect(), index(self.selected.clone()))
    }

    fn shares_a_cell_with(&self, other: &Self) -> bool {
        self.units.iter().any(|own| other.units.iter().any(|unit| Rc::ptr_eq(own, unit)))
    }
}

type View = (Vec<(f32, Option<usize>)>, Option<usize>);

/// Plays `ticks`, and returns how the game looked at each.
fn run(game: &mut Game, ticks: usize, mut record: impl FnMut(&Game)) -> Vec<View> {
    let mut views = vec![game.view()];
    for _ in 0..ticks {
        game.step(&());
        record(game);
        views.push(game.view());
    }
    views
}

const ORDER: [usize; 12] = [20, 19, 18, 3, 4, 5, 0, 17, 9, 20, 1, 12];

#[test]
fn a_clone_of_the_game_gets_cells_of_its_own_with_the_same_sharing() {
    let mut game = Game::default();
    let mut history = start(&game);
    let views = run(&mut game, 20, |game| history.record(game));
    let clip = history.clip(..);

    let mut cursor = HistoryCursor::new();
    for past in [&history, &clip] {
        let mut copy = game.clone();
        // With the live cells borrowed, any write to one would panic.
        let _borrows: Vec<_> = game.units.iter().map(|unit| unit.borrow_mut()).collect();
        for tick in ORDER {
            cursor.seek(past, Time::at_tick(tick as u64), &mut copy);
            assert_eq!(copy.view(), views[tick], "at tick {tick}");
            assert!(!copy.shares_a_cell_with(&game));
        }
        assert!(Rc::ptr_eq(&copy.level, &game.level), "what has no cell is not copied");
    }
    assert_eq!(game.view(), views[20]);
}

#[test]
fn a_cell_of_the_copy_lasts_from_move_to_move_and_is_blended() {
    let mut game = Game::default();
    let mut history = start(&game);
    run(&mut game, 3, |game| history.record(game));

    let mut copy = Game::default();
    let mut cursor = HistoryCursor::new();
    cursor.seek(&history, Time::at_tick(1), &mut copy);
    let first = copy.units[0].clone();
    first.borrow_mut().sprite = 7;
    cursor.seek(&history, at(2.5), &mut copy);
    assert!(Rc::ptr_eq(&first, &copy.units[0]));
    assert_eq!((first.borrow().x, first.borrow().sprite), (5.0, 7));
}

#[test]
fn a_cursor_that_follows_the_game_holds_no_more_as_time_goes_on() {
    let mut game = Game::default();
    let mut history = History::new(Config::default().length(Span::ticks(20)), &game);
    let mut cursor = HistoryCursor::new();
    let mut copy = Game::default();
    let [_, growth] = [300, 1000].map(|ticks| {
        let follow = |game: &Game| {
            history.record(game);
            cursor.seek(&history, history.newest() - Span::ticks(10), &mut copy);
        };
        count(|| drop(run(&mut game, ticks, follow))).1.bytes
    });
    assert!(growth < 4000, "{growth} bytes in 1,000 ticks");
}

#[test]
fn a_replay_simulates_the_copys_cells() {
    let mut game = Game::default();
    let mut replay = Replay::new(Config::default().interval(Span::ticks(6)), &game);
    let views = run(&mut game, 20, |game| replay.record(&(), game));

    let _borrows: Vec<_> = game.units.iter().map(|unit| unit.borrow_mut()).collect();
    let mut cursor = ReplayCursor::new();
    let mut copy = game.clone();
    for tick in ORDER {
        let time = Time::at_tick(tick as u64);
        cursor.seek(&replay, time, &mut copy, Game::step);
        assert_eq!(copy.view(), views[tick], "at tick {tick}");

        let mut once = game.clone();
        assert!(replay.sample_into(time, &mut once, Game::step));
        assert_eq!(once.view(), views[tick]);
        assert_eq!(Game::rebuild(&replay.sample(time, Game::step).unwrap()).view(), views[tick]);
    }
}

#[test]
fn the_objects_of_a_timeline_share_as_they_did() {
    let score = shared(1_u8);
    let mut world = BTreeMap::from([(1, score.clone()), (2, score.clone())]);
    let mut timeline = Timeline::new(Config::default(), &mut world);
    *score.borrow_mut() = 2;
    world.remove(&1);
    timeline.record(&mut world);

    let mut copy = BTreeMap::new();
    let mut cursor = TimelineCursor::new();
    cursor.seek(&timeline, Time::at_tick(1), &mut copy);
    cursor.seek(&timeline, Time::ZERO, &mut copy);
    assert!(Rc::ptr_eq(&copy[&1], &copy[&2]));
    assert_eq!((*copy[&1].borrow(), *score.borrow()), (1, 2));
}

#[test]
fn locks_and_atomics_are_copied_and_the_cursor_may_be_sent() {
    let game =
        (Arc::new(Mutex::new(1_u8)), Arc::new(RwLock::new(1_u8)), Arc::new(AtomicU8::new(1)));
    let mut history = start(&game);
    *game.0.lock().unwrap() = 2;
    *game.1.write().unwrap() = 2;
    game.2.store(2, SeqCst);
    history.record(&game);

    let mut copy = game.clone();
    let mut cursor = HistoryCursor::new();
    cursor.seek(&history, Time::at_tick(1), &mut copy);
    std::thread::scope(|scope| _ = scope.spawn(|| cursor.seek(&history, Time::ZERO, &mut copy)));
    let values =
        [&copy, &game].map(|it| (*it.0.lock().unwrap(), *it.1.read().unwrap(), it.2.load(SeqCst)));
    assert_eq!(values, [(1, 1, 1), (2, 2, 2)]);
}

#[test]
fn a_cell_is_found_in_any_of_stds_types() {
    type Parts = (Vec<Cell<u8>>, Option<Box<Cell<u8>>>, [Cell<u8>; 1], String, Vec<()>, Vec<u8>);
    type State = (Rc<Parts>, Rc<[Cell<u8>]>, Shared<HashMap<u8, Cell<u8>>>);
    let one = || Cell::new(1);
    let parts: Parts =
        (vec![one()], Some(one().into()), [one()], "a".into(), vec![(); 3], vec![7; 99]);
    let game = (Rc::new(parts), Rc::<[_]>::from([one()]), shared(HashMap::from([(0_u8, one())])));
    let values = |(parts, slice, map): &State, add| {
        let map = map.borrow();
        let cells = [&parts.0[0], parts.1.as_ref().unwrap(), &parts.2[0], &slice[0], &map[&0]];
        cells.map(|cell| cell.replace(cell.get() + add))
    };
    let copy = played(&game, |game| _ = values(game, 1));
    assert_eq!((values(&copy, 0), values(&game, 0)), ([1; 5], [2; 5]));
    assert_eq!((&*copy.0.3, copy.0.4.len(), &copy.0.5[..]), ("a", 3, &[7; 99][..]));
}

#[test]
fn a_weak_handle_to_what_is_owned_elsewhere_leads_to_a_copy_of_it() {
    let outside = shared(1_u8);
    let game = (Rc::downgrade(&outside), Weak::<RefCell<u8>>::new());
    let history = start(&game);
    *outside.borrow_mut() = 2;
    let mut copy = game.clone();
    let mut cursor = HistoryCursor::new();
    cursor.seek(&history, Time::ZERO, &mut copy);
    assert_eq!((*copy.0.upgrade().unwrap().borrow(), *outside.borrow()), (1, 2));
    assert!(copy.1.upgrade().is_none());
}

#[test]
fn a_ring_of_50_000_nodes_is_copied_on_a_small_stack() {
    #[derive(Rewind)]
    struct Node(u32, Option<Shared<Node>>);

    on_a_2_mib_stack(|| {
        let nodes: Vec<_> = (0..50_000).map(|value| shared(Node(value, None))).collect();
        for (node, next) in nodes.iter().zip(nodes.iter().cycle().skip(1)) {
            node.borrow_mut().1 = Some(next.clone());
        }
        let head = played(&nodes[0], |_| nodes.iter().for_each(|node| node.borrow_mut().0 += 1));
        let mut node = head.clone();
        for (value, live) in (0..).zip(&nodes) {
            assert_eq!((node.borrow().0, live.borrow().0), (value, value + 1));
            live.borrow_mut().1 = None;
            let next = node.borrow_mut().1.take().unwrap();
            node = next;
        }
        assert!(Rc::ptr_eq(&node, &head));
    });
}

#[test]
fn handles_that_lie_outside_any_cell_are_copied_too() {
    #[derive(Rewind)]
    struct Room {
        itself: Weak<Room>,
        doors: Vec<Rc<Door>>,
        exit: RefCell<Option<Rc<Portal>>>,
    }
    #[derive(Rewind)]
    struct Door(Weak<Room>, Cell<bool>);
    #[derive(Rewind)]
    struct Portal(Rc<Room>);

    let room = Rc::new_cyclic(|room| Room {
        itself: room.clone(),
        doors: vec![Rc::new(Door(room.clone(), false.into()))],
        exit: None.into(),
    });
    *room.exit.borrow_mut() = Some(Rc::new(Portal(room.clone())));
    let (door, copy) = played(&(room.doors[0].clone(), room.clone()), |it| it.0.1.set(true));

    assert!(!door.1.get() && room.doors[0].1.get() && Rc::ptr_eq(&door, &copy.doors[0]));
    let exit = copy.exit.take().unwrap();
    for way_back in [copy.itself.upgrade().unwrap(), door.0.upgrade().unwrap(), exit.0.clone()] {
        assert!(Rc::ptr_eq(&way_back, &copy));
    }
    room.exit.take();
}

#[test]
fn a_hook_never_sees_a_live_cell() {
    #[derive(Rewind, Default)]
    #[rewind(after_restore = Self::tell_two_ahead)]
    struct Node {
        next: Option<Shared<Node>>,
        #[rewind(skip)]
        told: Cell<u32>,
    }

    impl Node {
        fn tell_two_ahead(&mut self) {
            let next = self.next.as_ref().unwrap().borrow();
            next.next.as_ref().unwrap().borrow().told.set(1);
        }
    }

    let ring = [(); 3].map(|()| shared(Node::default()));
    (0..3).for_each(|index| ring[index].borrow_mut().next = Some(ring[(index + 1) % 3].clone()));
    let copy = played(&ring, |_| {});
    let told = |ring: &[Shared<Node>; 3]| ring.each_ref().map(|node| node.take().told.get());
    assert_eq!((told(&copy), told(&ring)), ([1; 3], [0; 3]));
}

#[test]
fn what_cannot_be_copied_is_refused_and_nothing_is_touched() {
    struct Texture;
    #[derive(Rewind)]
    struct Hero(u8, #[rewind(skip)] Texture);

    let game = (shared(1_u8), shared(Hero(1, Texture)));
    let history = start(&game);
    *game.0.borrow_mut() = 2;
    let mut copy = game.clone();
    let message = panic_message(|| HistoryCursor::new().seek(&history, Time::ZERO, &mut copy));
    assert!(message.contains("Hero") && message.contains("`default`"), "{message}");
    assert_eq!((*game.0.borrow(), *copy.0.borrow()), (2, 2));

    #[expect(clippy::mutable_key_type, reason = "that is what is refused")]
    let set = BTreeSet::from([Rc::new(Cell::new(1_u8))]);
    let message = panic_message(|| played(&set, |_| {}));
    assert!(message.contains("a key of a map"), "{message}");
}
