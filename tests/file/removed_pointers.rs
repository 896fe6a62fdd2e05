//! A game that has removed the field under which a shared target's contents were stored.

use crate::*;
use rewind::Rebuild;
use rewind::file::Writer;
use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

/// The game at the end, and the history to move it with.
fn loaded<T: Rewind + Rebuild>(bytes: &[u8]) -> (History<T>, T) {
    let history = History::<T>::from_bytes(bytes).unwrap();
    let game = T::rebuild(&history.sample(history.newest()).unwrap());
    (history, game)
}

#[test]
fn the_other_holders_get_the_contents_in_every_sample() {
    #[derive(Rewind)]
    struct Before {
        selected: Option<Rc<RefCell<(u64, String)>>>,
        units: Vec<Rc<RefCell<(u64, String)>>>,
        watched: Weak<RefCell<(u64, String)>>,
    }
    #[derive(Rewind)]
    struct After {
        watched: Weak<RefCell<(u64, String)>>,
        units: Vec<Rc<RefCell<(u64, String)>>>,
    }
    let state = |unit: usize, at: u64| (at * unit as u64, format!("order {}", at / 7));
    let units: Vec<_> = (0..3).map(|unit| Rc::new(RefCell::new(state(unit, 0)))).collect();
    let mut game = Before { selected: None, watched: Rc::downgrade(&units[2]), units };
    let mut history = History::new(Config::default(), &game);
    let file = Scratch::new();
    let mut log = Writer::create(&file).unwrap();
    for at in 1..=300 {
        // Nothing is selected in the first chunks.
        game.selected = game.units.get(at as usize / 10 % 4).filter(|_| at > 100).cloned();
        for (index, unit) in game.units.iter().enumerate() {
            *unit.borrow_mut() = state(index, at);
        }
        history.record(&game);
        log.append("game", &history).unwrap();
    }
    log.finish().unwrap();

    let (mut history, mut game) = loaded::<After>(&std::fs::read(&file).unwrap());
    let units = game.units.clone();
    for at in (0..=300).rev() {
        history.seek(tick(at), &mut game);
        assert!((0..3).all(|unit| *units[unit].borrow() == state(unit, at)), "at {at}");
        assert!(Rc::ptr_eq(&game.watched.upgrade().unwrap(), &units[2]));
    }
}

#[test]
fn a_long_ring_is_found_from_elsewhere_though_its_links_have_lost_a_field_too() {
    #[derive(Rewind)]
    struct OldNode {
        cached_score: Option<Rc<Cell<u32>>>,
        name: u32,
        score: Rc<Cell<u32>>,
        next: Weak<RefCell<OldNode>>,
    }
    #[derive(Rewind)]
    struct Node {
        name: u32,
        score: Rc<Cell<u32>>,
        next: Weak<RefCell<Node>>,
    }
    #[derive(Rewind)]
    struct Before {
        first: Rc<RefCell<OldNode>>,
        nodes: Vec<Rc<RefCell<OldNode>>>,
    }
    #[derive(Rewind)]
    struct After {
        nodes: Vec<Rc<RefCell<Node>>>,
    }
    let node = |name| {
        let score = Rc::new(Cell::new(name + 1));
        let node = OldNode { cached_score: Some(score.clone()), name, score, next: Weak::new() };
        Rc::new(RefCell::new(node))
    };
    let nodes: Vec<_> = (0..5000).map(node).collect();
    for (node, next) in nodes.iter().zip(nodes.iter().cycle().skip(1)) {
        node.borrow_mut().next = Rc::downgrade(next);
    }
    let (_, After { nodes }) = loaded(&bytes_of([Before { first: nodes[77].clone(), nodes }]));
    for (name, node) in (0..).zip(&nodes) {
        let node = node.borrow();
        assert_eq!((node.name, node.score.get()), (name, name + 1));
        assert!(Rc::ptr_eq(&node.next.upgrade().unwrap(), &nodes[(name as usize + 1) % 5000]));
    }
}

#[test]
fn the_removed_field_may_have_been_quantized_or_the_only_owner() {
    #[derive(Rewind)]
    struct Before {
        #[rewind(quantize = 0.5)]
        first: Rc<Cell<f32>>,
        owner: Rc<u8>,
        second: Rc<Cell<f32>>,
        watcher: Weak<u8>,
    }
    #[derive(Rewind)]
    struct After {
        second: Rc<Cell<f32>>,
        watcher: Weak<u8>,
    }
    let first = Rc::new(Cell::new(2.5));
    let owner = Rc::new(1);
    let before = Before { second: first.clone(), watcher: Rc::downgrade(&owner), first, owner };
    let (_, after) = loaded::<After>(&bytes_of([before]));
    assert_eq!((after.second.get(), after.watcher.upgrade()), (2.5, None));
}

#[test]
fn a_type_that_was_split_is_refused_if_only_one_half_lost_the_field() {
    #[derive(Rewind)]
    struct Holder(u8, Rc<Cell<u8>>);
    type Halves = ((u8,), Holder);
    let shared = Rc::new(Cell::new(3_u8));
    let bytes = bytes_of([(Holder(1, shared.clone()), Holder(2, shared))]);
    assert_fails(History::<Halves>::from_bytes(&bytes), ErrorKind::Mismatch, &["split in two"]);
}
