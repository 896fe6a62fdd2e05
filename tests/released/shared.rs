//! Shared pointers. Which handle records a target decides where it stands in the checksum.

use crate::derived::Token;
use crate::pins::Pins;
use rewind::Rewind;
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::{Rc, Weak};
use std::sync::{Arc, Mutex};

type Score = Rc<Cell<u8>>;

fn score(value: u8) -> Score {
    Rc::new(Cell::new(value))
}

fn twice<T: Clone>(handle: T) -> (T, T) {
    (handle.clone(), handle)
}

#[derive(Rewind)]
struct Node {
    value: u8,
    next: Vec<Rc<RefCell<Node>>>,
    back: Weak<RefCell<Node>>,
}

/// Node 0 of a graph. Each edge is a strong link one way, and a weak one back.
fn graph(values: &[u8], edges: &[(usize, usize)]) -> Rc<RefCell<Node>> {
    let node = |&value| Rc::new(RefCell::new(Node { value, next: Vec::new(), back: Weak::new() }));
    let nodes: Vec<_> = values.iter().map(node).collect();
    for &(from, to) in edges {
        nodes[from].borrow_mut().next.push(nodes[to].clone());
        nodes[to].borrow_mut().back = Rc::downgrade(&nodes[from]);
    }
    nodes[0].clone()
}

const DIAMOND: &[(usize, usize)] = &[(0, 1), (0, 2), (1, 3), (2, 3)];

#[derive(Rewind)]
struct Ship(u8, Vec<Rc<Pilot>>);

#[derive(Rewind)]
struct Pilot(i8, RefCell<Vec<Rc<Ship>>>);

/// A cycle through two types of target.
fn fleet() -> Rc<Ship> {
    let pilots = [-1, -2].map(|rank| Rc::new(Pilot(rank, RefCell::default())));
    let ships = [1, 2].map(|hull| Rc::new(Ship(hull, pilots.to_vec())));
    pilots[0].1.borrow_mut().extend(ships.clone());
    ships[0].clone()
}

#[derive(Rewind)]
#[rewind(exempt_if = |holder| holder.exempt)]
struct Holder {
    #[rewind(key)]
    id: u8,
    exempt: bool,
    score: Score,
}

fn holder(id: u8, exempt: bool, score: &Score) -> Holder {
    Holder { id, exempt, score: score.clone() }
}

#[derive(Rewind)]
#[rewind(exempt_if = |link| link.0.get())]
struct Link(Cell<bool>, Option<Rc<Link>>);

fn link(exempt: bool, next: Option<&Rc<Link>>) -> Rc<Link> {
    Rc::new(Link(Cell::new(exempt), next.cloned()))
}

#[derive(Rewind)]
struct Asset(#[rewind(clone)] Score, Score);

#[test]
fn pointers() {
    let (a, b) = (score(1), score(2));
    let locked = Arc::new(Mutex::new(3_u8));
    let tail = link(false, None);
    let mut pins = Pins::default();
    checksums!(pins:
        Rc::new(1_u8), Arc::new(1_u8), Rc::new(()), Rc::new(Rc::new(1_u8)), Rc::new(Token(1)),
        Rc::<[u8]>::from([1, 2]), Arc::<[u8]>::from([1, 2]), twice(Rc::<str>::from("text")),
        (score(1), score(1)), twice(score(1)), twice(locked.clone()), twice(Rc::new(Token(1))),
        vec![a.clone(), b.clone(), a.clone()], (Some(a.clone()), [b.clone(), a.clone()]),
        BTreeMap::from([(2_u8, a.clone()), (1, a.clone())]), Asset(a.clone(), a.clone()),
        (Rc::new(a.clone()), a.clone()), (Box::new(a.clone()), vec![vec![a.clone()]]),
        (vec![vec![a.clone()]], a.clone()), (BTreeMap::from([(Rc::new(1_u8), 2_u8)]), a.clone()),
        Weak::<u8>::new(), Rc::downgrade(&a), twice(Rc::downgrade(&a)),
        (Rc::downgrade(&a), a.clone()), (a.clone(), Rc::downgrade(&a)),
        (Arc::downgrade(&locked), locked.clone()), { let gone = score(1); Rc::downgrade(&gone) },
        graph(&[1], &[]), graph(&[1], &[(0, 0)]), graph(&[1, 2, 3], &[(0, 1), (1, 2), (2, 0)]),
        graph(&[1, 2, 3, 4], DIAMOND), twice(graph(&[1, 2, 3, 4], DIAMOND)),
        graph(&[1, 2, 3, 4, 5], &[(0, 1), (0, 2), (1, 3), (2, 4)]),
        graph(&[7; 500], &(1..500).map(|to| (to - 1, to)).collect::<Vec<_>>()), fleet(),
        holder(1, false, &a), holder(1, true, &a),
        (holder(1, false, &a), a.clone()), (holder(1, true, &a), a.clone()),
        (a.clone(), holder(1, false, &a)), (a.clone(), holder(1, true, &a)),
        vec![holder(1, false, &a), holder(2, false, &a)],
        vec![holder(1, true, &a), holder(2, false, &a), holder(3, true, &a), holder(4, true, &b)],
        (holder(1, true, &a), holder(2, true, &a), a.clone(), a.clone()),
        (Some(holder(1, false, &a)), a.clone()), (Rc::new(holder(1, false, &a)), a.clone()),
        (BTreeMap::from([(1_u8, holder(1, true, &a))]), a.clone()),
        (link(false, Some(&tail)), tail.clone()), (link(true, Some(&tail)), tail.clone()),
        (tail.clone(), link(true, Some(&tail))), twice(link(true, None)),
    );
    pins.stored(
        "pointers",
        &(graph(&[1, 2, 3, 4], DIAMOND), holder(1, true, &a), twice(a), fleet()),
    );
    mismatches!(pins:
        (score(1), score(2)) => (score(1), score(2)),
        (score(1), score(2)) => (score(1), score(3)),
        (score(1), score(1)) => twice(score(1)),
        graph(&[1, 2, 3, 4], DIAMOND) => graph(&[0, 2, 3, 4], DIAMOND),
        graph(&[1, 2, 3, 4], DIAMOND) => graph(&[1, 2, 3, 0], DIAMOND),
        graph(&[1, 2, 3, 4], DIAMOND) => graph(&[1, 2], &[(0, 1)]),
        Rc::new(Token(1)) => Rc::new(Token(2)),
    );
    pins.assert_released(include_str!("values/shared-pointers.txt"));
}
