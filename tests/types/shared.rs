//! `Rc`, `Arc` and `Weak`.

use crate::support::{Blended, at, on_a_2_mib_stack, quantized, start};
use rewind::{Config, History, Rewind, Span, Time};
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::{Rc, Weak};
use std::sync::{Arc, Mutex, RwLock};

type Shared<T> = Rc<RefCell<T>>;

fn shared<T>(value: T) -> Shared<T> {
    Rc::new(RefCell::new(value))
}

#[test]
fn two_handles_are_still_one_cell_after_a_rewind() {
    let outside = shared(1_u8);
    let mut game = (outside.clone(), vec![outside.clone()]);
    let mut history = start(&game);
    *outside.borrow_mut() = 2;
    game = (shared(3), Vec::new());
    history.record(&game);

    history.seek(Time::ZERO, &mut game);
    assert!(Rc::ptr_eq(&game.0, &outside) && Rc::ptr_eq(&game.1[0], &outside));
    assert_eq!(*outside.borrow(), 1);
    history.cancel(&mut game);
    assert_eq!((*game.0.borrow(), game.1.len()), (3, 0));
}

#[test]
fn cells_inside_a_shared_struct_are_restored() {
    type Part = Cell<u8>;
    type Parts = (Vec<Part>, Option<Box<Part>>, BTreeMap<u8, [Part; 1]>);
    #[derive(Rewind)]
    struct Door {
        name: String,
        open: Cell<bool>,
        parts: Parts,
    }

    let parts = (vec![1.into()], Some(Box::new(1.into())), [(0, [1.into()])].into());
    let mut door = Rc::new(Door { name: "gate".into(), open: false.into(), parts });
    fn cells(Door { parts, .. }: &Door) -> [&Cell<u8>; 3] {
        [&parts.0[0], parts.1.as_ref().unwrap(), &parts.2[&0][0]]
    }
    let mut history = start(&door);
    door.open.set(true);
    cells(&door).iter().for_each(|cell| cell.set(2));
    history.record(&door);
    history.seek(Time::ZERO, &mut door);
    assert_eq!(
        (&*door.name, door.open.get(), cells(&door).map(Cell::get)),
        ("gate", false, [1; 3])
    );
}

#[test]
fn shared_text_and_slices_keep_their_allocation() {
    let state =
        |n: u8| (Rc::<str>::from("a"), Arc::<[u8]>::from([n]), Rc::<[_]>::from([Cell::new(n)]));
    let first = state(1);
    let mut history = start(&first);
    first.2[0].set(9);
    let mut game = state(2);
    history.record(&game);
    history.seek(Time::ZERO, &mut game);
    assert!(Rc::ptr_eq(&game.0, &first.0) && Arc::ptr_eq(&game.1, &first.1));
    assert_eq!(first.2[0].get(), 1);
}

#[test]
fn make_mut_rewinds() {
    let mut level = Rc::new(vec![1_u8]);
    let mut history = start(&level);
    Rc::make_mut(&mut level).push(2);
    history.record(&level);
    history.seek(Time::ZERO, &mut level);
    assert_eq!(*level, [1]);
}

#[test]
fn attributes_reach_behind_a_handle() {
    let mut cells = Blended(vec![shared(0.0_f32), shared(10.0)]);
    let mut history = start(&cells);
    cells.0.remove(0);
    *cells.0[0].borrow_mut() = 20.0;
    history.record(&cells);

    assert_eq!(history.sample(at(0.25)).unwrap().0[1].get(), Some(&12.5));
    assert_eq!(*cells.0[0].borrow(), 20.0, "a sample touches nothing");
    history.seek(at(0.5), &mut cells);
    assert_eq!(cells.0.iter().map(|cell| *cell.borrow()).collect::<Vec<_>>(), [0.0, 15.0]);
    assert_eq!(quantized(shared(0.2512_f64)).get(), Some(&0.25));
}

#[test]
fn a_history_of_locks_moves_between_threads() {
    let mut game = (Arc::new(Mutex::new(1_u8)), Arc::new(RwLock::new(1_u8)));
    let mut history = start(&game);
    (*game.0.lock().unwrap(), *game.1.write().unwrap()) = (2, 2);
    history.record(&game);
    std::thread::scope(|scope| {
        let sample = scope.spawn(|| history.sample(Time::ZERO)).join().unwrap();
        assert_eq!(sample.unwrap().0.get(), Some(&1));
    });
    std::thread::scope(|scope| scope.spawn(|| history.seek(Time::ZERO, &mut game)).join().unwrap());
    assert_eq!((*game.0.lock().unwrap(), *game.1.read().unwrap()), (1, 1));
}

#[derive(Rewind, Default)]
struct Node {
    value: u32,
    next: Option<Shared<Node>>,
    previous: Weak<RefCell<Node>>,
}

fn chain(length: u32) -> Vec<Shared<Node>> {
    let nodes: Vec<_> =
        (0..length).map(|value| shared(Node { value, ..Node::default() })).collect();
    for pair in nodes.windows(2) {
        pair[0].borrow_mut().next = Some(pair[1].clone());
        pair[1].borrow_mut().previous = Rc::downgrade(&pair[0]);
    }
    nodes
}

#[test]
fn a_ring_of_100_000_nodes_rewinds_on_a_small_stack() {
    on_a_2_mib_stack(|| {
        let nodes = chain(100_000);
        let mut head = nodes[0].clone();
        nodes[99_999].borrow_mut().next = Some(head.clone());
        let mut history = start(&head);
        nodes.iter().for_each(|node| node.borrow_mut().value += 7);
        nodes[10].borrow_mut().next = Some(nodes[12].clone());
        history.record(&head);

        history.seek(at(0.5), &mut head);
        for value in 0..100_000 {
            assert_eq!(head.borrow().value, value);
            let next = head.borrow_mut().next.take().unwrap();
            head = next;
        }
        assert!(Rc::ptr_eq(&head, &nodes[0]));
    });
}

#[test]
fn a_cycle_through_two_types_rewinds() {
    #[derive(Rewind)]
    struct Room(u8, Option<Shared<Portal>>);
    #[derive(Rewind)]
    struct Portal(u8, Shared<Room>);

    on_a_2_mib_stack(|| {
        let rooms: Vec<_> = (0..5_000).map(|_| shared(Room(1, None))).collect();
        for (room, next) in rooms.iter().zip(rooms.iter().cycle().skip(1)) {
            room.borrow_mut().1 = Some(shared(Portal(1, next.clone())));
        }
        let mut first = rooms[0].clone();
        let mut history = start(&first);
        for room in &rooms {
            room.borrow_mut().0 = 2;
            room.borrow().1.as_ref().unwrap().borrow_mut().0 = 2;
        }
        history.record(&first);
        history.seek(Time::ZERO, &mut first);
        for room in &rooms {
            let portal = room.borrow_mut().1.take().unwrap();
            assert_eq!((room.borrow().0, portal.borrow().0), (1, 1));
        }
    });
}

#[test]
fn links_can_be_followed_in_a_snapshot() {
    let nodes = chain(3);
    let snapshot = nodes[0].capture();
    let link = snapshot.get().unwrap().next.as_ref().unwrap();
    assert!(link.get().is_none());
    assert_eq!(snapshot.follow(link).unwrap().value, 1);
}

#[test]
fn a_weak_handle_finds_a_target_that_came_back() {
    let enemy = shared(5_u8);
    let mut game = (Rc::downgrade(&enemy), Some(enemy));
    let mut history = start(&game);
    *game.1.take().unwrap().borrow_mut() = 0;
    game.0 = Weak::new();
    history.record(&game);
    history.seek(Time::ZERO, &mut game);
    assert!(Rc::ptr_eq(&game.0.upgrade().unwrap(), game.1.as_ref().unwrap()));
    assert_eq!(*game.1.unwrap().borrow(), 5);
}

#[test]
fn a_dropped_target_is_freed_once_the_history_forgets_it() {
    let enemy = shared(5_u8);
    let mut game = (Rc::downgrade(&enemy), Some(enemy));
    let mut history = History::new(Config::default().length(Span::ticks(10)), &game);
    game.1 = None;
    history.record(&game);
    assert!(game.0.upgrade().is_some());
    (0..1000).for_each(|_| history.record(&game));
    assert!(game.0.upgrade().is_none());
}

#[test]
fn clone_on_a_handle_rewinds_nothing_behind_it() {
    #[derive(Rewind)]
    struct Game(#[rewind(clone)] Shared<u8>);

    let mut game = Game(shared(1));
    let mut history = start(&game);
    *game.0.borrow_mut() = 2;
    history.record(&game);
    history.seek(Time::ZERO, &mut game);
    assert_eq!(*game.0.borrow(), 2);
}

#[test]
fn a_handle_that_is_a_key_goes_by_its_identity() {
    #[derive(Rewind)]
    struct Leash(#[rewind(key)] Shared<u8>, #[rewind(lerp)] f32);

    let dogs = [shared(0), shared(0)];
    let leash = |dog: usize, length| Leash(dogs[dog].clone(), length);
    let mut game = (dogs.clone(), vec![leash(0, 0.0), leash(1, 10.0)]);
    let mut history = start(&game);
    game.1 = vec![leash(1, 20.0), leash(0, 2.0)];
    history.record(&game);
    history.seek(at(0.5), &mut game);
    assert_eq!([game.1[0].1, game.1[1].1], [1.0, 15.0]);
}
