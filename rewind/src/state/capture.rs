use super::pointer_walk::PointerWalk;
use alloc::{boxed::Box, vec::Vec};
use core::{any::Any, mem};

/// How deep boxes and collections may nest. Every walk over a snapshot recurses, and this many
/// levels fit a 2 MiB stack in an unoptimised build.
const MAX_DEPTH: usize = 256;
/// Such a build keeps many copies of a snapshot on the stack, so a level counts once for each
/// so many bytes of it.
const BYTES_A_LEVEL: usize = 160;

/// What one whole capture has to remember while it walks a value.
#[derive(Debug, Default)]
pub struct Capture {
    depth: usize,
    /// Whether the walk is inside an object that a restore may leave alone.
    exemptable: bool,
    stops_at_handles: bool,
    /// A `PointerWalk` for each type of shared pointer met so far.
    walks: Vec<Box<dyn Any>>,
}

impl Capture {
    /// Starts a capture. It allocates nothing.
    #[inline]
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// One that leaves out what shared pointers lead to, as a restore may have that borrowed.
    pub(super) fn up_to_handles() -> Self {
        Self { stops_at_handles: true, ..Self::default() }
    }

    pub(super) fn stops_at_handles(&self) -> bool {
        self.stops_at_handles
    }

    /// Goes behind a pointer to snapshots of this `size`, and refuses to go deep enough to overflow
    /// the stack. Returns what to [`leave`](Self::leave) with.
    #[inline]
    pub(crate) fn enter(&mut self, size: usize) -> usize {
        let outer = self.depth;
        let Some(depth) = Self::deeper(outer, size) else { refuse_depth() };
        self.depth = depth;
        outer
    }

    /// The depth behind such a pointer, unless that is too deep.
    #[inline]
    pub(crate) fn deeper(outer: usize, size: usize) -> Option<usize> {
        if outer < MAX_DEPTH { Some(outer + size.div_ceil(BYTES_A_LEVEL).max(1)) } else { None }
    }

    #[inline]
    pub(crate) fn leave(&mut self, outer: usize) {
        self.depth = outer;
    }

    /// Captures the `S`s that lie behind a pointer.
    #[inline]
    pub(crate) fn nested<S, R>(&mut self, capture: impl FnOnce(&mut Self) -> R) -> R {
        let outer = self.enter(size_of::<S>());
        let result = capture(self);
        self.leave(outer);
        result
    }

    /// Captures an object that has an `exempt_if`. A restore may pass over it, so what it shares
    /// through an `Rc` is recorded again by the next holder that cannot be exempt.
    #[inline]
    pub fn exemptable<R>(&mut self, capture: impl FnOnce(&mut Self) -> R) -> R {
        let outer = mem::replace(&mut self.exemptable, true);
        let result = capture(self);
        self.exemptable = outer;
        result
    }

    pub(super) fn is_exemptable(&self) -> bool {
        self.exemptable
    }

    /// What this capture has met of the pointers of type `P`.
    pub(super) fn walk<P: 'static>(&mut self) -> &mut PointerWalk<P> {
        let known = self.walks.iter().position(|walk| walk.is::<PointerWalk<P>>());
        let index = known.unwrap_or_else(|| {
            self.walks.push(Box::new(PointerWalk::<P>::new()));
            self.walks.len() - 1
        });
        self.walks[index].downcast_mut().expect("found by its type")
    }
}

#[cold]
fn refuse_depth() -> ! {
    panic!(
        "cannot record state that is nested more than {MAX_DEPTH} boxes or collections deep, or \
         fewer if they are large; keep the nodes of a long chain in one `Vec` and link them by index"
    )
}
