//! A state with every way of sharing. The sample files hold it, so it must not change.

use rewind::Rewind;
use std::cell::RefCell;
use std::rc::{Rc, Weak};
use std::sync::{Arc, Mutex};

#[derive(Rewind)]
pub struct Graph {
    pub selected: Option<Rc<RefCell<Node>>>,
    pub nodes: Vec<Rc<RefCell<Node>>>,
    pub gone: Weak<u8>,
    pub total: Arc<Mutex<u64>>,
}

/// A later build's, with none of the pointers that came first.
#[derive(Rewind)]
pub struct Trimmed {
    pub nodes: Vec<Rc<RefCell<Node>>>,
}

#[derive(Rewind)]
#[rewind(exempt_if = |node| node.is_pinned)]
pub struct Node {
    pub weight: u32,
    pub is_pinned: bool,
    pub label: Rc<String>,
    pub next: Weak<RefCell<Node>>,
}

impl Graph {
    /// A ring of four.
    pub fn new() -> Self {
        let label = Rc::new(String::from("node"));
        let node = |index| Node {
            weight: 0,
            is_pinned: index == 3,
            label: label.clone(),
            next: Weak::new(),
        };
        let nodes: Vec<_> = (0..4).map(|index| Rc::new(RefCell::new(node(index)))).collect();
        for (node, next) in nodes.iter().zip(nodes.iter().cycle().skip(1)) {
            node.borrow_mut().next = Rc::downgrade(next);
        }
        Self { selected: None, nodes, gone: Weak::new(), total: Arc::default() }
    }

    pub fn step(&mut self, tick: u32) {
        self.selected = self.nodes.get(tick as usize % 5).cloned();
        self.nodes[tick as usize % 3].borrow_mut().weight += tick;
        *self.total.lock().unwrap() += u64::from(tick);
    }
}

/// The weights, from the first node once round the ring.
pub fn weights(nodes: &[Rc<RefCell<Node>>]) -> Vec<u32> {
    let ring = std::iter::successors(Some(nodes[0].clone()), |node| node.borrow().next.upgrade());
    ring.take(5).map(|node| node.borrow().weight).collect()
}
