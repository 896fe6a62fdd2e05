use super::{Rewind, by_hand};
use core::any::Any;

/// State that can be blended, which `#[rewind(lerp)]` asks for.
///
/// Floats move in a straight line, integers round to nearest, and rotations take the short arc.
/// A derived type follows its own attributes. Arrays, tuples, `Option`, `Box` and collections pass
/// the request on to what they hold.
///
/// ```
/// use rewind::Lerp;
///
/// assert_eq!(<u8 as Lerp>::lerp(&10, &20, 0.26), 13);
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be blended: it does not implement `Lerp`",
    label = "`lerp` needs a number, a maths type, a type that derives `Rewind`, or a collection of those",
    note = "remove `lerp`, and the field holds its value between samples"
)]
pub trait Lerp: Rewind {
    /// The state a fraction `t` of the way between two snapshots.
    ///
    /// It must give `from` at 0 and `to` at 1, and leave a value that did not change unchanged.
    fn lerp(from: &Self::Snapshot, to: &Self::Snapshot, t: f32) -> Self::Snapshot;

    /// `lerp` in place: `value` starts as the earlier snapshot.
    #[doc(hidden)]
    #[inline]
    fn __lerp(value: &mut Self::Snapshot, to: &Self::Snapshot, blend: Blend) {
        if !blend.holds_by_hand(value, to) {
            *value = <Self as Lerp>::lerp(value, to, blend.t);
        }
    }
}

/// State that can be measured, which `#[rewind(lerp(max_jump = ...))]` asks for.
///
/// Numbers, vectors and collections of them have it. Add it to a type whose [`Lerp`] you wrote.
///
/// ```
/// use rewind::{Distance, Lerp, Rewind};
///
/// struct Depth(f32);
/// # impl Rewind for Depth {
/// #     type Snapshot = f32;
/// #     fn capture(&self) -> f32 { self.0 }
/// #     fn restore(&mut self, depth: &f32) { self.0 = *depth; }
/// #     fn interpolate(from: &f32, _: &f32, _: f32) -> f32 { *from }
/// # }
/// # impl Lerp for Depth {
/// #     fn lerp(from: &f32, to: &f32, t: f32) -> f32 { from + (to - from) * t }
/// # }
///
/// impl Distance for Depth {
///     fn distance_squared(from: &f32, to: &f32, period: Option<f64>) -> f64 {
///         f32::distance_squared(from, to, period)
///     }
/// }
///
/// #[derive(Rewind)]
/// struct Diver(#[rewind(lerp(max_jump = 5.0))] Depth);
///
/// let [from, to] = [0.0, 100.0].map(|depth| Diver(Depth(depth)).capture());
/// assert_eq!(Diver::interpolate(&from, &to, 0.5).0, 0.0);
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be measured: it does not implement `Distance`",
    label = "`max_jump` needs a number, a vector or a collection of those",
    note = "if it derives `Rewind`, write a plain `lerp` here, and put `max_jump` on the number or vector inside it",
    note = "if its `Lerp` is written by hand, implement `Distance` too"
)]
pub trait Distance: Lerp {
    /// The square of the distance between two snapshots. For a collection, that of the element
    /// which moved furthest.
    ///
    /// With a `period`, each coordinate is measured the short way round. An impl of your own is
    /// never given one, and need only pass it on.
    fn distance_squared(from: &Self::Snapshot, to: &Self::Snapshot, period: Option<f64>) -> f64;

    /// Whether this is one coordinate, so that an array of it is a vector.
    #[doc(hidden)]
    const __IS_NUMBER: bool = false;
}

/// Values whose blend honours a period. A hand-written [`Lerp`] is not told of one.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no coordinates to wrap",
    label = "`radians`, `degrees` and `wrap` need a number, a vector or a collection of those",
    note = "write a plain `lerp` here, and put the option on the number or vector itself"
)]
pub trait Wraps: Distance {}

/// Where between two samples a blend is.
#[derive(Clone, Copy, Debug)]
pub struct Blend {
    /// Strictly between 0 and 1.
    pub t: f32,
    /// How far apart the samples are, for `max_jump`.
    pub ticks: f64,
    /// The period that coordinates wrap at. Each field of a derived type sets its own.
    pub period: Option<f64>,
    /// Whether it has passed through a shared pointer.
    pub(crate) is_shared: bool,
}

impl Blend {
    #[inline]
    pub(crate) fn new(t: f32, ticks: f64) -> Self {
        Self { t, ticks, period: None, is_shared: false }
    }

    /// A hand-written blend may round a value that did not change. Behind a shared pointer that
    /// would be refused as a change, so there it is not asked.
    #[inline]
    pub(super) fn holds_by_hand(self, from: &dyn Any, to: &dyn Any) -> bool {
        self.is_shared && by_hand::differ(from, to) == Some(false)
    }

    /// The same blend, for a field with its own period.
    #[inline]
    #[must_use]
    pub fn with_period(self, period: Option<f64>) -> Self {
        Self { period, ..self }
    }

    /// Whether a field moved further than `max_jump` a tick.
    #[inline]
    pub fn jumps<T: Distance + ?Sized>(
        self,
        from: &T::Snapshot,
        to: &T::Snapshot,
        max_jump: f64,
    ) -> bool {
        let limit = max_jump * self.ticks;
        T::distance_squared(from, to, self.period) > limit * limit
    }
}

/// `Rewind::interpolate` for a type that overrides `__blend`.
#[inline]
pub fn interpolate<T: Rewind + ?Sized>(
    from: &T::Snapshot,
    to: &T::Snapshot,
    t: f32,
) -> T::Snapshot {
    between(from, to, t, T::__blend)
}

/// `Lerp::lerp` for a type that overrides `__lerp`.
#[inline]
pub fn lerp<T: Lerp + ?Sized>(from: &T::Snapshot, to: &T::Snapshot, t: f32) -> T::Snapshot {
    between(from, to, t, T::__lerp)
}

#[inline]
fn between<S: Clone>(from: &S, to: &S, t: f32, blend: impl FnOnce(&mut S, &S, Blend)) -> S {
    if t >= 1.0 {
        return to.clone();
    }
    let mut value = from.clone();
    if t > 0.0 {
        blend(&mut value, to, Blend::new(t, 1.0));
    }
    value
}
