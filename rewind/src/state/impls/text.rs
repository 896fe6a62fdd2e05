//! Strings. Each is its own snapshot, and is stored only when it changes.

use super::{own_snapshot, rebuild_by_clone};
use crate::state::{Inspector, Leaf, Rewind, Sink, Source};
use alloc::{borrow::Cow, boxed::Box, rc::Rc, string::String};

macro_rules! text {
    ($type:ty, $same:expr, $heap_bytes:expr) => {
        impl Rewind for $type {
            own_snapshot!();

            #[inline]
            fn heap_bytes(snapshot: &Self) -> usize {
                $heap_bytes(snapshot)
            }

            #[inline]
            fn __write<S: Sink>(snapshot: &Self, sink: &mut S) {
                sink.opaque(snapshot, |last| $same(last, snapshot));
            }

            #[inline]
            fn __reread<S: Source>(snapshot: &mut Self, source: &mut S) {
                snapshot.clone_from(source.opaque::<Self>());
            }

            #[inline]
            fn __inspect<I: Inspector>(snapshot: &Self, inspector: &mut I) {
                inspector.leaf(Leaf::Text(snapshot));
            }
        }

        rebuild_by_clone!([] $type);
    };
}

text!(String, Self::eq, String::capacity);
text!(&'static str, Self::eq, |_| 0);
text!(Box<str>, Self::eq, str::len);
text!(Cow<'static, str>, Self::eq, |text: &Self| match text {
    Cow::Borrowed(_) => 0,
    Cow::Owned(text) => text.capacity(),
});
// Shared text belongs to the game as much as to the history, and is not counted.
text!(Rc<str>, Self::ptr_eq, |_| 0);
#[cfg(target_has_atomic = "ptr")]
text!(alloc::sync::Arc<str>, Self::ptr_eq, |_| 0);
