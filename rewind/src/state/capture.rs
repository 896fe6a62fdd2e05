/// How deep boxes and collections may nest. Every walk over a snapshot recurses, and this many
/// levels fit a 2 MiB stack in an unoptimised build.
const MAX_DEPTH: u32 = 256;

/// What one whole capture has to remember while it walks a value.
#[derive(Debug, Default)]
pub struct Capture {
    depth: u32,
}

impl Capture {
    #[inline]
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// Captures what lies behind a pointer, and refuses to go deep enough to overflow the stack.
    #[inline]
    pub(crate) fn nested<R>(&mut self, capture: impl FnOnce(&mut Self) -> R) -> R {
        assert!(
            self.depth < MAX_DEPTH,
            "cannot record state that is nested more than {MAX_DEPTH} boxes or collections deep; \
             keep the nodes of a long chain in one `Vec` and link them by index"
        );
        self.depth += 1;
        let result = capture(self);
        self.depth -= 1;
        result
    }
}
