//! Strings. Each is its own snapshot, and is stored only when it changes.

use super::{own_snapshot, rebuild_by_clone};
use crate::state::lanes::{Inside, Sink, Whole};
use crate::state::schema::Shape;
use crate::state::{LaneReader, LaneWriter, Lanes, Marks, Packing, Rewind, Schema, ShapeId};
use alloc::{borrow::Cow, boxed::Box, rc::Rc, string::String};
use core::marker::PhantomData;

struct Text<T>(PhantomData<T>);

macro_rules! text {
    ($type:ty, $is_same:expr, $heap_bytes:expr) => {
        impl Whole for Text<$type> {
            type Value = $type;

            #[inline]
            fn is_same(earlier: &$type, text: &$type) -> bool {
                $is_same(earlier, text)
            }

            #[inline]
            fn heap_bytes(text: &$type) -> usize {
                $heap_bytes(text)
            }

            #[inline]
            fn inside<'a>(text: &'a $type, _: &mut dyn Sink) -> Inside<'a> {
                Inside::Text(text)
            }
        }

        impl Rewind for $type {
            own_snapshot!();

            const __LANES: Lanes = Lanes::WHOLE;
            const __MARKS: Marks = Marks { ignores_step: true, ..Marks::EXACT };

            #[inline]
            fn heap_bytes(snapshot: &Self) -> usize {
                <Text<Self>>::heap_bytes(snapshot)
            }

            fn __shape(schema: &mut Schema, _: Packing) -> ShapeId {
                let contents = schema.add(Shape::Text);
                schema.whole::<Text<Self>>(contents)
            }

            #[inline]
            fn __write(snapshot: &Self, to: &mut LaneWriter<'_>) {
                to.whole::<Text<Self>>(snapshot);
            }

            #[inline]
            fn __reread(snapshot: &mut Self, from: &mut LaneReader<'_>) {
                Self::__copy(snapshot, from.whole::<Self>());
            }

            // Out of line, as every string in a game would get several copies.
            #[inline(never)]
            fn __copy(snapshot: &mut Self, from: &Self) {
                snapshot.clone_from(from);
            }
        }

        rebuild_by_clone!([] $type);
    };
}

text!(String, PartialEq::eq, String::capacity);
text!(&'static str, PartialEq::eq, |_| 0);
text!(Box<str>, PartialEq::eq, str::len);
text!(Cow<'static, str>, PartialEq::eq, |text: &Cow<'_, str>| match text {
    Cow::Borrowed(_) => 0,
    Cow::Owned(text) => text.capacity(),
});
// Shared text belongs to the game as much as to the history, and is not counted.
text!(Rc<str>, Rc::ptr_eq, |_| 0);
#[cfg(target_has_atomic = "ptr")]
text!(alloc::sync::Arc<str>, alloc::sync::Arc::ptr_eq, |_| 0);
