//! A persistent AVL tree of timers, ordered by key. Each node knows the earliest tick due below it.
//!
//! A clone shares every node, and a change copies only the shared nodes on its path. The depth is
//! under 1.45 log₂ n, so recursion is safe, in `Drop` too.

#[cfg(not(target_has_atomic = "ptr"))]
use alloc::rc::Rc as Arc;
#[cfg(target_has_atomic = "ptr")]
use alloc::sync::Arc;
use core::cmp::Ordering;
use core::num::NonZeroU64;

/// What stays the same for a timer's whole life. Copying a path shares it.
pub struct Timer<K, D> {
    pub key: K,
    pub data: D,
    pub period: Option<NonZeroU64>,
}

pub struct Tree<K, D>(Option<Arc<Node<K, D>>>);

struct Node<K, D> {
    timer: Arc<Timer<K, D>>,
    due: u64,
    earliest: u64,
    len: usize,
    height: u8,
    /// The lesser keys, then the greater.
    children: [Tree<K, D>; 2],
}

impl<K, D> Clone for Tree<K, D> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<K, D> Clone for Node<K, D> {
    fn clone(&self) -> Self {
        Self { timer: self.timer.clone(), children: self.children.clone(), ..*self }
    }
}

impl<K, D> Node<K, D> {
    fn summarise(&mut self) {
        let [left, right] = &self.children;
        self.earliest = self.due.min(left.earliest()).min(right.earliest());
        self.len = 1 + left.len() + right.len();
        self.height = 1 + left.height().max(right.height());
    }

    /// The child that is taller by more than `slack`.
    fn leaning(&self, slack: u8) -> Option<usize> {
        let [left, right] = self.children.each_ref().map(Tree::height);
        (left.abs_diff(right) > slack).then_some(usize::from(right > left))
    }
}

impl<K, D> Tree<K, D> {
    pub const EMPTY: Self = Self(None);
    const NODE_BYTES: usize = size_of::<([usize; 2], Node<K, D>)>();
    const TIMER_BYTES: usize = size_of::<([usize; 2], Timer<K, D>)>();

    pub fn len(&self) -> usize {
        self.0.as_ref().map_or(0, |node| node.len)
    }

    pub fn bytes(&self) -> usize {
        self.len() * (Self::NODE_BYTES + Self::TIMER_BYTES)
    }

    pub fn is_same_version(&self, other: &Self) -> bool {
        self.0.as_ref().map(Arc::as_ptr) == other.0.as_ref().map(Arc::as_ptr)
    }

    /// Visits, in key order, each timer that is due at or before `tick`, with the tick it is due.
    pub fn visit_due<'a>(&'a self, tick: u64, visit: &mut impl FnMut(&'a Timer<K, D>, u64)) {
        if let Some(node) = self.0.as_ref().filter(|node| node.earliest <= tick) {
            node.children[0].visit_due(tick, visit);
            if node.due <= tick {
                visit(&node.timer, node.due);
            }
            node.children[1].visit_due(tick, visit);
        }
    }

    fn earliest(&self) -> u64 {
        self.0.as_ref().map_or(u64::MAX, |node| node.earliest)
    }

    fn height(&self) -> u8 {
        self.0.as_ref().map_or(0, |node| node.height)
    }

    fn root_mut(&mut self) -> &mut Node<K, D> {
        Arc::make_mut(self.0.as_mut().expect("only called on a tree that has a root"))
    }

    fn take(&mut self) -> Self {
        Self(self.0.take())
    }

    /// Makes the child on `side` the root.
    fn lift(&mut self, side: usize) {
        let root = self.root_mut();
        let mut child = root.children[side].take();
        root.children[side] = child.root_mut().children[1 - side].take();
        root.summarise();
        child.root_mut().children[1 - side] = self.take();
        child.root_mut().summarise();
        *self = child;
    }

    fn rebalance(&mut self) {
        let root = self.root_mut();
        root.summarise();
        if let Some(side) = root.leaning(1) {
            let child = &mut root.children[side];
            if child.root_mut().leaning(0) == Some(1 - side) {
                child.lift(1 - side);
            }
            self.lift(side);
        }
    }

    fn remove_first(&mut self) -> (Arc<Timer<K, D>>, u64) {
        let root = self.root_mut();
        if root.children[0].0.is_some() {
            let first = root.children[0].remove_first();
            self.rebalance();
            first
        } else {
            let first = (root.timer.clone(), root.due);
            *self = root.children[1].take();
            first
        }
    }

    fn remove_root(&mut self) {
        let root = self.root_mut();
        if root.children[1].0.is_some() {
            (root.timer, root.due) = root.children[1].remove_first();
            self.rebalance();
        } else {
            *self = root.children[0].take();
        }
    }
}

impl<K: Ord, D> Tree<K, D> {
    pub fn due(&self, key: &K) -> Option<u64> {
        self.find(key).map(|node| node.due)
    }

    pub fn insert(&mut self, timer: Timer<K, D>, due: u64) {
        let timer = Arc::new(timer);
        self.edit(&timer.key, |place| {
            let children = match &place.0 {
                Some(old) => old.children.clone(),
                None => [Self::EMPTY; 2],
            };
            let timer = timer.clone();
            place.0 = Some(Arc::new(Node { timer, due, earliest: 0, len: 0, height: 0, children }));
            place.root_mut().summarise();
        });
    }

    /// Moves a timer that is known to be there to another tick, or removes it.
    pub fn reschedule(&mut self, key: &K, due: Option<u64>) {
        self.edit(key, |place| match due {
            Some(due) => {
                let node = place.root_mut();
                node.due = due;
                node.summarise();
            }
            None => place.remove_root(),
        });
    }

    /// The memory that this tree holds and `newer` does not. It visits only what differs.
    pub fn bytes_not_in(&self, newer: &Self) -> usize {
        self.bytes_between(newer, [None, None])
    }

    /// `bounds` enclose the keys of `self`, so they narrow down where in `newer` to look.
    fn bytes_between(&self, mut newer: &Self, bounds: [Option<&K>; 2]) -> usize {
        let Some(node) = &self.0 else { return 0 };
        while let Some(other) = &newer.0 {
            newer = match (&other.timer.key, bounds) {
                (key, [Some(low), _]) if key <= low => &other.children[1],
                (key, [_, Some(high)]) if key >= high => &other.children[0],
                _ => break,
            };
        }
        let key = &node.timer.key;
        let own = match newer.find(key) {
            Some(other) if Arc::ptr_eq(node, other) => return 0,
            Some(other) if Arc::ptr_eq(&node.timer, &other.timer) => Self::NODE_BYTES,
            _ => Self::NODE_BYTES + Self::TIMER_BYTES,
        };
        own + node.children[0].bytes_between(newer, [bounds[0], Some(key)])
            + node.children[1].bytes_between(newer, [Some(key), bounds[1]])
    }

    fn find(&self, key: &K) -> Option<&Arc<Node<K, D>>> {
        let node = self.0.as_ref()?;
        match key.cmp(&node.timer.key) {
            Ordering::Equal => Some(node),
            order => node.children[usize::from(order.is_gt())].find(key),
        }
    }

    /// Changes the subtree where `key` is or would be, and repairs the path to it.
    fn edit(&mut self, key: &K, change: impl FnOnce(&mut Self)) {
        match self.0.as_ref().map(|node| key.cmp(&node.timer.key)) {
            None | Some(Ordering::Equal) => change(self),
            Some(order) => {
                self.root_mut().children[usize::from(order.is_gt())].edit(key, change);
                self.rebalance();
            }
        }
    }
}
