//! `Rc`, `Arc` and their `Weak`s. The history holds the same allocation, and records its contents.

use super::entry::{Entry, Label, copy_entries};
use super::{entry_points, heap_of_parts, lerp_in_place, list, measured_by};
use crate::state::lanes::{Inside, Sink, Whole};
use crate::state::offers_rebuild;
use crate::state::schema::{ListKind, Load, Shape};
use crate::state::twins::FamilyOf;
use crate::state::{Blend, Capture, Fingerprint, Identity, LaneReader, LaneWriter, Lanes, Lerp};
use crate::state::{Counting, Maker, Marks, Packing, Rebuild, Restore, Rewind, Schema, ShapeId};
use alloc::{boxed::Box, vec, vec::Vec};
use core::{fmt, marker::PhantomData, ops::Deref};

/// A shared pointer, strong or weak.
pub trait Handle: Clone + 'static {
    type Target: Rewind + ?Sized;
    type Weak: Handle<Target = Self::Target>;
    #[doc(hidden)]
    type Strong: Handle<Target = Self::Target, Weak = Self::Weak>;

    fn address(&self) -> usize;

    fn weak(&self) -> Self::Weak;

    /// `None` once the target is gone.
    fn target(&self) -> Option<impl Deref<Target = Self::Target>>;

    #[doc(hidden)]
    fn is_exempt(&self, _restore: Restore<'_>) -> bool {
        false
    }

    /// `None` once the target is gone.
    #[doc(hidden)]
    fn strong(&self) -> Option<Self::Strong>;

    /// A handle to a new target, or `None` if its type cannot be rebuilt. `contents` may put the
    /// `Weak` that it is given inside the target; a slice has none to give.
    #[doc(hidden)]
    fn make(contents: MakeContents<'_, Self::Weak>) -> Option<Self::Strong>;

    /// A `Weak` to nothing, if the target's type can be rebuilt and is not a slice.
    #[doc(hidden)]
    fn dangling() -> Option<Self::Weak>;
}

type MakeContents<'a, Weak> = &'a mut dyn FnMut(Option<&Weak>) -> Contents<Weak>;
pub(crate) type Contents<H> = <<H as Handle>::Target as Rewind>::Snapshot;
type Reached<H> = Entry<Address<<H as Handle>::Weak>, <H as Handle>::Target>;

struct Address<H>(PhantomData<H>);

impl<H: Handle> Whole for Address<H> {
    type Value = H;

    #[inline]
    fn is_same(earlier: &H, handle: &H) -> bool {
        earlier.address() == handle.address()
    }

    fn inside<'a>(handle: &'a H, _: &mut dyn Sink) -> Inside<'a> {
        Inside::Address(handle.address())
    }

    fn load() -> Load {
        Load::Handle(super::shared_loading::handles::<H>())
    }
}

impl<H: Handle> Label for Address<H> {
    #[inline]
    fn fingerprint(handle: &H) -> Fingerprint {
        Fingerprint::of_hash(&handle.address())
    }

    fn shape(schema: &mut Schema) -> (&'static str, ShapeId) {
        let nothing = schema.fields(&[]);
        ("", schema.whole::<Self>(nothing))
    }
}

/// The snapshot of an `Rc`, an `Arc` or a `Weak`: the handle, and what it pointed to.
///
/// A target that several handles share is recorded once, by the first of them in field order.
///
/// ```
/// use rewind::Rewind;
/// use std::{cell::Cell, rc::Rc};
///
/// let score = Rc::new(Cell::new(7_u32));
/// let snapshot = score.capture();
/// score.set(8);
/// assert_eq!(snapshot.get(), Some(&7));
/// assert!(Rc::ptr_eq(snapshot.handle(), &score));
/// ```
pub struct SharedSnapshot<H: Handle> {
    handle: H,
    exempt: bool,
    /// The handle's own target, then every other of its type that was first met through it. They
    /// are held weakly, or a `Weak` would keep its target alive from each sample to the next.
    reached: Vec<(H::Weak, Contents<H>)>,
}

impl<H: Handle> SharedSnapshot<H> {
    /// The handle that was recorded. It points to the live value, not to the recorded one.
    #[must_use]
    pub fn handle(&self) -> &H {
        &self.handle
    }

    /// The recorded contents. `None` if another handle recorded them, or a `Weak` had no target.
    #[must_use]
    pub fn get(&self) -> Option<&<H::Target as Rewind>::Snapshot> {
        self.reached.first().map(|(_, contents)| contents)
    }

    /// The recorded contents of a target of the same type that was first met through this handle,
    /// such as the next node of a list. It takes linear time.
    #[must_use]
    pub fn follow(&self, link: &Self) -> Option<&<H::Target as Rewind>::Snapshot> {
        let mut reached = self.reached.iter();
        reached.find(|(weak, _)| weak.address() == link.handle.address()).map(|entry| &entry.1)
    }

    fn empty(handle: &H) -> Self {
        Self { handle: handle.clone(), exempt: false, reached: Vec::new() }
    }

    fn recapture(&mut self, handle: &H, capture: &mut Capture) {
        self.handle.clone_from(handle);
        if capture.stops_at_handles() {
            return;
        }
        self.exempt = handle.is_exempt(Restore::SINGLE);
        let exemptable = capture.is_exemptable();
        let mut count = 0;
        if capture.walk().meet(handle.address(), exemptable, || handle.weak()) {
            while let Some(weak) = capture.walk::<H::Weak>().next() {
                let Some(target) = weak.target() else { continue };
                capture.nested::<Contents<H>, _>(|capture| match self.reached.get_mut(count) {
                    Some((label, contents)) => {
                        label.clone_from(&weak);
                        H::Target::__recapture(&target, contents, capture);
                    }
                    None => {
                        self.reached.push((weak.clone(), H::Target::__capture(&target, capture)));
                    }
                });
                count += 1;
            }
        }
        self.reached.truncate(count);
    }

    fn restore_contents(&self, restore: Restore<'_>) {
        for (weak, contents) in &self.reached {
            if let Some(target) = weak.target() {
                H::Target::__restore_shared(&target, contents, restore);
            }
        }
    }

    fn blend(&mut self, to: &Self, blend: Blend, apply: fn(&mut Contents<H>, &Contents<H>, Blend)) {
        let blend = Blend { is_shared: true, ..blend };
        list::blend_pairs::<Reached<H>>(
            &mut self.reached,
            &to.reached,
            blend,
            |value, to, blend| {
                apply(&mut value.1, &to.1, blend);
            },
        );
    }
}

impl<H: Handle> Clone for SharedSnapshot<H> {
    fn clone(&self) -> Self {
        Self { handle: self.handle.clone(), exempt: self.exempt, reached: self.reached.clone() }
    }

    fn clone_from(&mut self, source: &Self) {
        self.handle.clone_from(&source.handle);
        self.exempt = source.exempt;
        copy_entries(&mut self.reached, &source.reached);
    }
}

impl<H: Handle> fmt::Debug for SharedSnapshot<H>
where
    Contents<H>: fmt::Debug,
{
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:#x} ", self.handle.address())?;
        f.debug_list().entries(self.reached.iter().map(|(_, contents)| contents)).finish()
    }
}

/// Equal when the handles point to one allocation and recorded equal contents.
impl<H: Handle> PartialEq for SharedSnapshot<H>
where
    Contents<H>: PartialEq,
{
    fn eq(&self, other: &Self) -> bool {
        Address::is_same(&self.handle, &other.handle)
            && self.reached.iter().map(|entry| &entry.1).eq(other.reached.iter().map(|e| &e.1))
    }
}

macro_rules! shared {
    ($type:ty, $exemptable:expr) => {
        impl<T: Rewind + ?Sized + 'static> Rewind for $type {
            type Snapshot = SharedSnapshot<Self>;

            const __LANES: Lanes = Lanes::of_fields(&[Lanes::WHOLE, bool::__LANES, Lanes::LIST]);
            const __MARKS: Marks =
                Marks { keyed: true, exemptable: $exemptable, is_handle: true, ..Marks::NONE };

            entry_points!();
            offers_rebuild!();

            fn __restore(&mut self, snapshot: &Self::Snapshot, restore: Restore<'_>) {
                if !Address::is_same(self, &snapshot.handle)
                    && restore.removes(self)
                    && !restore.passes_over::<Self>(snapshot)
                {
                    self.clone_from(&snapshot.handle);
                }
                snapshot.restore_contents(restore);
            }

            heap_of_parts!();

            fn __heap_bytes(snapshot: &Self::Snapshot, counting: Counting) -> usize {
                list::heap_bytes::<Reached<Self>>(&snapshot.reached, counting)
            }

            fn __capture(&self, capture: &mut Capture) -> Self::Snapshot {
                let mut snapshot = SharedSnapshot::empty(self);
                snapshot.recapture(self, capture);
                snapshot
            }

            fn __recapture(&self, snapshot: &mut Self::Snapshot, capture: &mut Capture) {
                snapshot.recapture(self, capture);
            }

            fn __restore_shared(&self, snapshot: &Self::Snapshot, restore: Restore<'_>) {
                snapshot.restore_contents(restore);
            }

            fn __blend(value: &mut Self::Snapshot, to: &Self::Snapshot, blend: Blend) {
                value.blend(to, blend, T::__blend);
            }

            fn __identity(&self, restore: Restore<'_>) -> Identity {
                Identity { key: Address::fingerprint(self), exempt: self.is_exempt(restore) }
            }

            fn __recorded_identity(snapshot: &Self::Snapshot) -> Identity {
                Identity { key: Address::fingerprint(&snapshot.handle), exempt: snapshot.exempt }
            }

            fn __shape(schema: &mut Schema, packing: Packing) -> ShapeId {
                let link = vec![Address::<Self>::shape(schema), ("", bool::__shape(schema, Packing::PLAIN))];
                let link = schema.add(Shape::Struct(link));
                let link = schema.add(Shape::Link(link));
                let targets = schema.list::<Reached<Self>>(ListKind::Targets, packing);
                let family = &FamilyOf::<<Self as Handle>::Strong>(PhantomData);
                schema.handle(link, targets, family)
            }

            fn __write(snapshot: &Self::Snapshot, to: &mut LaneWriter<'_>) {
                // What it recorded depends on which handle came first, so only the address tells.
                let is_state = !to.wants_identity();
                let reached = if is_state { &snapshot.reached[..] } else { &[] };
                to.whole::<Address<Self>>(&snapshot.handle);
                bool::__write(&(is_state && snapshot.exempt), to);
                to.list::<Reached<Self>, _>(snapshot, reached);
            }

            fn __read(from: &mut LaneReader<'_>) -> Self::Snapshot {
                SharedSnapshot {
                    handle: from.whole::<Self>().clone(),
                    exempt: bool::__read(from),
                    reached: from.new_list::<Reached<Self>>(),
                }
            }

            fn __reread(snapshot: &mut Self::Snapshot, from: &mut LaneReader<'_>) {
                snapshot.handle.clone_from(from.whole());
                snapshot.exempt = bool::__read(from);
                from.list::<Reached<Self>>(&mut snapshot.reached);
            }
        }

        impl<T: Rewind + ?Sized + 'static> Rebuild for $type {
            fn rebuild(snapshot: &<Self as Rewind>::Snapshot) -> Self {
                snapshot.restore_contents(Restore::new());
                snapshot.handle.clone()
            }
        }

        impl<T: Lerp + ?Sized + 'static> Lerp for $type {
            lerp_in_place!(|value, to, blend| {
                value.blend(to, blend, T::__lerp)
            });
        }

        measured_by!([T: ?Sized + 'static] $type where [T], |from, to, period| {
            list::furthest_by::<Reached<Self>>(&from.reached, &to.reached, |from, to| {
                T::distance_squared(&from.1, &to.1, period)
            })
        });
    };
}

macro_rules! family {
    ($module:ident, $strong:ident) => {
        impl<T: Rewind + ?Sized + 'static> Handle for alloc::$module::$strong<T> {
            type Target = T;
            type Weak = alloc::$module::Weak<T>;
            type Strong = Self;

            fn address(&self) -> usize {
                Self::as_ptr(self).addr()
            }

            fn weak(&self) -> Self::Weak {
                Self::downgrade(self)
            }

            fn target(&self) -> Option<impl Deref<Target = T>> {
                Some(&**self)
            }

            fn is_exempt(&self, restore: Restore<'_>) -> bool {
                restore.asks_exemption() && !restore.removes::<T>(self)
            }

            fn strong(&self) -> Option<Self> {
                Some(self.clone())
            }

            fn make(contents: MakeContents<'_, Self::Weak>) -> Option<Self> {
                use alloc::$module::{Weak, $strong};

                struct New<'a, T: Rewind + ?Sized + 'static>(MakeContents<'a, Weak<T>>);

                impl<T: Rewind + ?Sized + 'static> Maker<T> for New<'_, T> {
                    type Made = $strong<T>;

                    fn sized(self, rebuild: impl Fn(&T::Snapshot) -> T) -> $strong<T>
                    where
                        T: Sized,
                    {
                        $strong::new_cyclic(|weak| rebuild(&self.0(Some(weak))))
                    }

                    fn boxed(self, rebuild: impl Fn(&T::Snapshot) -> Box<T>) -> Option<$strong<T>> {
                        Some(rebuild(&self.0(None)).into())
                    }
                }

                T::__rebuilder(New(contents))
            }

            fn dangling() -> Option<Self::Weak> {
                struct Dangling;

                impl<T: Rewind + ?Sized> Maker<T> for Dangling {
                    type Made = alloc::$module::Weak<T>;

                    fn sized(self, _: impl Fn(&T::Snapshot) -> T) -> Self::Made
                    where
                        T: Sized,
                    {
                        alloc::$module::Weak::new()
                    }
                }

                T::__rebuilder(Dangling)
            }
        }

        impl<T: Rewind + ?Sized + 'static> Handle for alloc::$module::Weak<T> {
            type Target = T;
            type Weak = Self;
            type Strong = alloc::$module::$strong<T>;

            fn address(&self) -> usize {
                self.as_ptr().addr()
            }

            fn weak(&self) -> Self {
                self.clone()
            }

            fn target(&self) -> Option<impl Deref<Target = T>> {
                self.upgrade()
            }

            fn strong(&self) -> Option<Self::Strong> {
                self.upgrade()
            }

            fn make(contents: MakeContents<'_, Self>) -> Option<Self::Strong> {
                Self::Strong::make(contents)
            }

            fn dangling() -> Option<Self> {
                Self::Strong::dangling()
            }
        }

        shared!(alloc::$module::$strong<T>, T::__MARKS.exemptable);
        shared!(alloc::$module::Weak<T>, false);
    };
}

family!(rc, Rc);
#[cfg(target_has_atomic = "ptr")]
family!(sync, Arc);
