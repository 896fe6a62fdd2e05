//! `Rc`, `Arc` and their `Weak`s. The history holds the same allocation, and records its contents.

use super::entry::{Entry, Label, copy_entries};
use super::list::blend_pairs;
use super::{entry_points, lerp_in_place};
use crate::state::{
    Blend, Capture, Distance, Fingerprint, Inspector, LIST_LANES, Layout, Leaf, Lerp, Packing,
    Rebuild, Rewind, Sink, Source, Step,
};
use alloc::vec::Vec;
use core::{fmt, marker::PhantomData, ops::Deref};

/// A shared pointer, strong or weak.
pub trait Handle: Clone + 'static {
    type Target: Rewind + ?Sized;
    type Weak: Handle<Target = Self::Target>;

    fn address(&self) -> usize;

    fn weak(&self) -> Self::Weak;

    /// `None` once the target is gone.
    fn target(&self) -> Option<impl Deref<Target = Self::Target>>;

    fn is_exempt(&self) -> bool {
        false
    }
}

type Contents<H> = <<H as Handle>::Target as Rewind>::Snapshot;
type Reached<H> = Entry<Address<<H as Handle>::Weak>, <H as Handle>::Target>;

struct Address<H>(PhantomData<H>);

impl<H: Handle> Label for Address<H> {
    type Value = H;

    #[inline]
    fn same(a: &H, b: &H) -> bool {
        a.address() == b.address()
    }

    #[inline]
    fn fingerprint(handle: &H) -> Fingerprint {
        Fingerprint::of_address(handle.address())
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
        self.exempt = handle.is_exempt();
        let (exemptable, mut count) = (capture.is_exemptable(), 0);
        if capture.reach().meet(handle.address(), exemptable, || handle.weak()) {
            while let Some(weak) = capture.reach::<H::Weak>().next() {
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

    fn restore_contents(&self) {
        for (weak, contents) in &self.reached {
            if let Some(target) = weak.target() {
                H::Target::__restore_shared(&target, contents);
            }
        }
    }

    fn blend(&mut self, to: &Self, blend: impl Fn(&mut Contents<H>, &Contents<H>)) {
        blend_pairs::<Reached<H>>(&mut self.reached, &to.reached, |value, to| {
            blend(&mut value.1, &to.1);
        });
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
        Address::same(&self.handle, &other.handle)
            && self.reached.iter().map(|entry| &entry.1).eq(other.reached.iter().map(|e| &e.1))
    }
}

macro_rules! shared {
    ($type:ty, $may_be_exempt:expr) => {
        impl<T: Rewind + ?Sized + 'static> Rewind for $type {
            type Snapshot = SharedSnapshot<Self>;

            const __KEYED: bool = true;
            const __MAY_BE_EXEMPT: bool = $may_be_exempt;
            const __LANES: usize = 2 + LIST_LANES;

            entry_points!();

            fn restore(&mut self, snapshot: &Self::Snapshot) {
                if !Address::same(self, &snapshot.handle) && !snapshot.exempt && !self.is_exempt() {
                    self.clone_from(&snapshot.handle);
                }
                snapshot.restore_contents();
            }

            fn heap_bytes(snapshot: &Self::Snapshot) -> usize {
                Reached::<Self>::list_bytes(&snapshot.reached)
            }

            fn __capture(&self, capture: &mut Capture) -> Self::Snapshot {
                let mut snapshot = SharedSnapshot::empty(self);
                snapshot.recapture(self, capture);
                snapshot
            }

            fn __recapture(&self, snapshot: &mut Self::Snapshot, capture: &mut Capture) {
                snapshot.recapture(self, capture);
            }

            fn __restore_shared(&self, snapshot: &Self::Snapshot) {
                snapshot.restore_contents();
            }

            fn __blend(value: &mut Self::Snapshot, to: &Self::Snapshot, blend: Blend) {
                value.blend(to, |value, to| T::__blend(value, to, blend));
            }

            fn __key(&self) -> Fingerprint {
                Address::fingerprint(self)
            }

            fn __snapshot_key(snapshot: &Self::Snapshot) -> Fingerprint {
                Address::fingerprint(&snapshot.handle)
            }

            fn __is_exempt(&self) -> bool {
                self.is_exempt()
            }

            fn __was_exempt(snapshot: &Self::Snapshot) -> bool {
                snapshot.exempt
            }

            fn __describe<L: Layout>(layout: &mut L, packing: Packing) {
                layout.opaque::<Self>(|_| 0);
                bool::__describe(layout, Packing::PLAIN);
                layout.shared(|layout| layout.list::<Reached<Self>>(packing));
            }

            fn __write<S: Sink>(snapshot: &Self::Snapshot, sink: &mut S) {
                sink.opaque(&snapshot.handle, |last| Address::same(last, &snapshot.handle));
                bool::__write(&snapshot.exempt, sink);
                sink.list::<Reached<Self>>(&snapshot.reached);
            }

            fn __read<S: Source>(source: &mut S) -> Self::Snapshot {
                let mut snapshot = SharedSnapshot::empty(source.opaque::<Self>());
                snapshot.exempt = bool::__read(source);
                source.list::<Reached<Self>>(&mut snapshot.reached);
                snapshot
            }

            fn __reread<S: Source>(snapshot: &mut Self::Snapshot, source: &mut S) {
                snapshot.handle.clone_from(source.opaque());
                snapshot.exempt = bool::__read(source);
                source.list::<Reached<Self>>(&mut snapshot.reached);
            }

            fn __inspect<I: Inspector>(snapshot: &Self::Snapshot, inspector: &mut I) {
                inspect::<Self>(&snapshot.reached, inspector);
            }
        }

        impl<T: Rewind + ?Sized + 'static> Rebuild for $type {
            fn rebuild(snapshot: &<Self as Rewind>::Snapshot) -> Self {
                snapshot.restore_contents();
                snapshot.handle.clone()
            }
        }

        impl<T: Lerp + ?Sized + 'static> Lerp for $type {
            lerp_in_place!(|value, to, blend| {
                value.blend(to, |value, to| T::__lerp(value, to, blend))
            });
        }

        impl<T: Distance + ?Sized + 'static> Distance for $type {
            fn distance_squared(
                from: &Self::Snapshot,
                to: &Self::Snapshot,
                period: Option<f64>,
            ) -> f64 {
                let ends = from.get().zip(to.follow(from));
                ends.map_or(0.0, |(from, to)| T::distance_squared(from, to, period))
            }
        }
    };
}

/// Addresses differ from run to run, so only the contents are shown.
fn inspect<H: Handle>(reached: &[(H::Weak, Contents<H>)], inspector: &mut impl Inspector) {
    inspector.leaf(Leaf::Length(reached.len()));
    for (index, (_, contents)) in reached.iter().enumerate() {
        if index == 0 {
            H::Target::__inspect(contents, inspector);
        } else {
            inspector.step(Step::Index(index), |to| H::Target::__inspect(contents, to));
        }
    }
}

macro_rules! family {
    ($module:ident, $strong:ident) => {
        impl<T: Rewind + ?Sized + 'static> Handle for alloc::$module::$strong<T> {
            type Target = T;
            type Weak = alloc::$module::Weak<T>;

            fn address(&self) -> usize {
                Self::as_ptr(self).addr()
            }

            fn weak(&self) -> Self::Weak {
                Self::downgrade(self)
            }

            fn target(&self) -> Option<impl Deref<Target = T>> {
                Some(&**self)
            }

            fn is_exempt(&self) -> bool {
                T::__MAY_BE_EXEMPT && T::__is_exempt(self)
            }
        }

        impl<T: Rewind + ?Sized + 'static> Handle for alloc::$module::Weak<T> {
            type Target = T;
            type Weak = Self;

            fn address(&self) -> usize {
                self.as_ptr().addr()
            }

            fn weak(&self) -> Self {
                self.clone()
            }

            fn target(&self) -> Option<impl Deref<Target = T>> {
                self.upgrade()
            }
        }

        shared!(alloc::$module::$strong<T>, T::__MAY_BE_EXEMPT);
        shared!(alloc::$module::Weak<T>, false);
    };
}

family!(rc, Rc);
#[cfg(target_has_atomic = "ptr")]
family!(sync, Arc);
