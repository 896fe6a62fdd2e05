use super::reach::Reach;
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
    /// A `Reach` for each type of shared pointer met so far.
    reaches: Vec<Box<dyn Any>>,
}

impl Capture {
    /// Starts a capture. It allocates nothing.
    #[inline]
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// Captures the `S`s that lie behind a pointer, and refuses to go deep enough to overflow the stack.
    #[inline]
    pub(crate) fn nested<S, R>(&mut self, capture: impl FnOnce(&mut Self) -> R) -> R {
        assert!(
            self.depth < MAX_DEPTH,
            "cannot record state that is nested more than {MAX_DEPTH} boxes or collections deep, or \
             fewer if they are large; keep the nodes of a long chain in one `Vec` and link them by index"
        );
        let levels = size_of::<S>().div_ceil(BYTES_A_LEVEL).max(1);
        self.depth += levels;
        let result = capture(self);
        self.depth -= levels;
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
    pub(super) fn reach<P: 'static>(&mut self) -> &mut Reach<P> {
        let known = self.reaches.iter().position(|reach| reach.is::<Reach<P>>());
        let index = known.unwrap_or_else(|| {
            self.reaches.push(Box::new(Reach::<P>::new()));
            self.reaches.len() - 1
        });
        self.reaches[index].downcast_mut().expect("found by its type")
    }
}
