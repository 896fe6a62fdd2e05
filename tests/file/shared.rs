//! What was shared is shared again.

use crate::*;
use rewind::Rebuild;
use rewind::file::Writer;
use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};
use std::sync::{Arc, Mutex};

fn reloaded<T: Rewind + Rebuild>(history: &History<T>) -> (History<T>, T) {
    let loaded = History::<T>::from_bytes(&history.to_bytes().unwrap()).unwrap();
    let game = T::rebuild(&loaded.sample(loaded.newest()).unwrap());
    (loaded, game)
}

#[test]
fn a_cell_is_one_cell_for_every_holder_and_every_sample() {
    let gold = Rc::new(Cell::new(0));
    let live =
        (gold.clone(), vec![Rc::new(Cell::new(-1)), gold.clone()], Arc::new(Mutex::new(5_u8)));
    let mut history = History::new(keep_all(), &live);
    for amount in 1..=17_000 {
        gold.set(amount);
        history.record(&live);
    }
    let (mut loaded, mut game) = reloaded(&history);
    let purse = game.0.clone();
    assert!(Rc::ptr_eq(&purse, &game.1[1]) && !Rc::ptr_eq(&purse, &game.1[0]));
    loaded.seek(tick(3), &mut game);
    assert_eq!((purse.get(), game.1[0].get(), *game.2.lock().unwrap()), (3, -1, 5));
    assert_eq!(gold.get(), 17_000);
}

#[test]
fn a_ring_through_cells_comes_back() {
    #[derive(Rewind)]
    struct Node {
        name: u32,
        next: Option<Rc<RefCell<Node>>>,
        before: Weak<RefCell<Node>>,
    }
    let nodes: Vec<_> = (0..300)
        .map(|name| Rc::new(RefCell::new(Node { name, next: None, before: Weak::new() })))
        .collect();
    for (node, next) in nodes.iter().zip(nodes.iter().cycle().skip(1)) {
        node.borrow_mut().next = Some(next.clone());
        next.borrow_mut().before = Rc::downgrade(node);
    }
    let (_, first) = reloaded(&history_of([nodes[0].clone()]));
    let mut node = first.clone();
    for name in 0..300 {
        assert_eq!(node.borrow().name, name);
        let next = node.borrow().next.clone().unwrap();
        assert!(Rc::ptr_eq(&next.borrow().before.upgrade().unwrap(), &node));
        node = next;
    }
    assert!(Rc::ptr_eq(&node, &first));
}

#[test]
fn links_outside_cells_come_back_too() {
    #[derive(Rewind)]
    struct Bone {
        length: u8,
        parent: Weak<Bone>,
        children: Vec<Rc<Bone>>,
    }
    fn grow(length: u8, parent: Weak<Bone>) -> Rc<Bone> {
        Rc::new_cyclic(|this| Bone {
            length,
            parent,
            children: (0..length).map(|it| grow(it, this.clone())).collect(),
        })
    }
    let root = grow(3, Weak::new());
    let (_, (tip, root)) = reloaded(&history_of([(root.children[2].children[1].clone(), root)]));
    assert!(Rc::ptr_eq(&root.children[2].children[1], &tip));
    assert!(Rc::ptr_eq(&tip.parent.upgrade().unwrap().parent.upgrade().unwrap(), &root));
    assert_eq!((tip.length, root.parent.upgrade().is_none()), (1, true));

    #[derive(Rewind)]
    struct Chain(u32, Option<Rc<Chain>>);
    let (_, chain) =
        reloaded(&history_of([(0..500).fold(None, |rest, at| Some(Rc::new(Chain(at, rest))))]));
    let links = std::iter::successors(chain.as_ref(), |link| link.1.as_ref());
    assert!(links.map(|link| link.0).eq((0..500).rev()));

    let (_, slice) = reloaded(&history_of([Rc::<[u8]>::from([1, 2])]));
    assert_eq!(*slice, [1, 2]);
}

#[test]
fn an_address_that_is_used_again_is_another_target() {
    for appends_every in [1, 2, 3, 7] {
        let file = Scratch::new();
        let mut log = Writer::create(&file).unwrap();
        let mut game = Rc::new(0_u64);
        let mut history = History::new(Config::default().length(Span::ticks(2)), &game);
        for at in 1..=200 {
            game = Rc::new(at);
            history.record(&game);
            if at % appends_every == 0 {
                log.append("game", &history).unwrap();
            }
        }
        log.finish().unwrap();
        for (time, state) in History::<Rc<u64>>::load(&file).unwrap().iter(..) {
            assert_eq!(**state.handle(), time.tick());
        }
    }
}

#[test]
fn a_cell_stays_the_same_cell_across_a_resume() {
    let file = Scratch::new();
    let mut log = Writer::create(&file).unwrap();
    let mut game = Rc::new(Cell::new(0));
    let mut history = History::new(Config::default().length(Span::ticks(9)), &game);
    for at in 1..=100 {
        game.set(at);
        history.record(&game);
        if at % 30 == 0 {
            history.rewind(Span::ticks(5), &mut game);
            log.append("game", &history).unwrap();
            history.resume(&mut game);
        }
        log.append("game", &history).unwrap();
    }
    log.finish().unwrap();
    let loaded = states(&History::<Rc<Cell<i32>>>::load(&file).unwrap());
    assert!(loaded.iter().all(|state| Rc::ptr_eq(state.handle(), loaded[0].handle())));
}
