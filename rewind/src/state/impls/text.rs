//! Strings. Each is its own snapshot, and is stored only when it changes.

use super::{own_snapshot, rebuild_by_clone};
use crate::memory::is_mostly_spare;
use crate::state::lanes::{AnyVersions, Inside, Sink, Texts, Whole};
use crate::state::schema::Shape;
use crate::state::{
    LaneReader, LaneWriter, Lanes, Marks, Packing, Restore, Rewind, Schema, ShapeId,
};
use alloc::{borrow::Cow, boxed::Box, rc::Rc, string::String};
use core::marker::PhantomData;

struct Text<T>(PhantomData<T>);

macro_rules! text {
    // One that is nothing but its characters need not be kept as a clone.
    (owned $type:ty, $heap_bytes:expr, $replace:expr) => {
        text!($type, PartialEq::eq, $heap_bytes, {
            #[inline]
            fn text(text: &$type) -> Option<&str> {
                Some(text)
            }

            fn new_versions() -> Box<dyn AnyVersions> {
                Box::<Texts>::default()
            }
        }, {
            fn __read(from: &mut LaneReader<'_>) -> Self {
                from.text().into()
            }

            fn __reread(snapshot: &mut Self, from: &mut LaneReader<'_>) {
                $replace(snapshot, from.text());
            }

            // Unlike a working copy, the game's own keeps its capacity.
            #[inline(never)]
            fn __restore(&mut self, snapshot: &Self, _: Restore<'_>) {
                self.clone_from(snapshot);
            }

            // Out of line, as every string in a game would get several copies.
            #[inline(never)]
            fn __copy(snapshot: &mut Self, from: &Self) {
                $replace(snapshot, from);
            }
        });
    };
    ($type:ty, $is_same:expr, $heap_bytes:expr) => {
        text!($type, $is_same, $heap_bytes, {}, {
            #[inline]
            fn __reread(snapshot: &mut Self, from: &mut LaneReader<'_>) {
                Self::__copy(snapshot, from.whole::<Self>());
            }
        });
    };
    ($type:ty, $is_same:expr, $heap_bytes:expr, { $($keep:item)* }, { $($read:item)* }) => {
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

            $($keep)*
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

            $($read)*
        }

        rebuild_by_clone!([] $type);
    };
}

text!(owned String, String::capacity, |old: &mut String, new: &str| {
    if new.len() < old.len() && is_mostly_spare(new.len(), old.capacity()) {
        *old = String::new();
    }
    old.clear();
    old.push_str(new);
});
text!(owned Box<str>, str::len, |old: &mut Box<str>, new: &str| if **old != *new {
    *old = new.into();
});
text!(&'static str, PartialEq::eq, |_| 0);
text!(Cow<'static, str>, PartialEq::eq, |text: &Cow<'_, str>| match text {
    Cow::Borrowed(_) => 0,
    Cow::Owned(text) => text.capacity(),
});
// Shared text belongs to the game as much as to the history, and is not counted.
text!(Rc<str>, Rc::ptr_eq, |_| 0);
#[cfg(target_has_atomic = "ptr")]
text!(alloc::sync::Arc<str>, alloc::sync::Arc::ptr_eq, |_| 0);
