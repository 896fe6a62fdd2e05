//! What lies behind a shared pointer: hand-written impls, and measuring a jump.

use crate::panics::panic_message;
use crate::{at, history_of};
use rewind::{Config, Distance, History, HistoryCursor, Lerp, Rewind, Time};
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::{Rc, Weak};

struct Fuse<const HAS_HOOK: bool>(Cell<f32>);

impl<const HAS_HOOK: bool> Rewind for Fuse<HAS_HOOK> {
    type Snapshot = f32;

    const RESTORE_SHARED: Option<fn(&Self, &f32)> =
        if HAS_HOOK { Some(|fuse, left| fuse.0.set(*left)) } else { None };

    fn capture(&self) -> f32 {
        self.0.get()
    }

    fn restore(&mut self, left: &f32) {
        self.0.set(*left);
    }

    fn interpolate(from: &f32, to: &f32, t: f32) -> f32 {
        from * (1.0 - t) + to * t
    }
}

impl Lerp for Fuse<true> {
    fn lerp(from: &f32, to: &f32, t: f32) -> f32 {
        Self::interpolate(from, to, t)
    }
}

impl Distance for Fuse<true> {
    fn distance_squared(from: &f32, to: &f32, period: Option<f64>) -> f64 {
        f32::distance_squared(from, to, period)
    }
}

#[derive(Rewind)]
struct Bomb<const HAS_HOOK: bool>([Fuse<HAS_HOOK>; 1]);

/// A bomb whose fuse has gone from 0.7 to `left`.
fn burnt<const HAS_HOOK: bool>(left: f32) -> (History<Rc<Bomb<HAS_HOOK>>>, Rc<Bomb<HAS_HOOK>>) {
    let bomb = Rc::new(Bomb([Fuse(Cell::new(0.7))]));
    let mut history = History::new(Config::default(), &bomb);
    bomb.0[0].0.set(left);
    history.record(&bomb);
    (history, bomb)
}

#[test]
fn a_hand_written_impl_is_restored_through_its_hook() {
    let (mut history, mut bomb) = burnt::<true>(0.0);
    history.seek(Time::ZERO, &mut bomb);
    assert_eq!(bomb.0[0].0.get(), 0.7);
}

#[test]
fn a_cursor_does_not_reach_the_live_game_through_the_hook() {
    let (history, bomb) = burnt::<true>(0.0);
    let message =
        panic_message(|| HistoryCursor::new().seek(&history, Time::ZERO, &mut bomb.clone()));
    assert!(message.contains("into a copy"), "{message}");
    assert_eq!(bomb.0[0].0.get(), 0.0);
}

#[test]
fn without_the_hook_a_change_is_refused() {
    let (mut history, mut bomb) = burnt::<false>(0.0);
    let message = panic_message(|| history.seek(Time::ZERO, &mut bomb));
    assert!(message.contains("Fuse") && message.contains("RESTORE_SHARED"), "{message}");
    history.cancel(&mut bomb);
    assert!(!history.is_rewound());
}

#[test]
fn without_the_hook_a_value_that_never_changes_is_fine() {
    let (mut history, mut bomb) = burnt::<false>(0.7);
    for tenth in 0..10 {
        history.seek(at(f64::from(tenth) / 10.0), &mut bomb);
        assert_eq!(bomb.0[0].0.get(), 0.7);
    }
}

#[test]
fn an_object_that_points_at_itself_may_look_exempt() {
    #[derive(Rewind)]
    #[rewind(exempt_if = |it| it.x > 4.0 && it.x < 6.0)]
    struct Knot {
        #[rewind(lerp)]
        x: f32,
        itself: Weak<RefCell<Knot>>,
    }
    let mut knot = Rc::new_cyclic(|it| RefCell::new(Knot { x: 0.0, itself: it.clone() }));
    let mut history = History::new(Config::default(), &knot);
    knot.borrow_mut().x = 10.0;
    history.record(&knot);
    history.seek(at(0.5), &mut knot);
    assert_eq!(knot.borrow().x, 5.0);
    history.cancel(&mut knot);
    assert_eq!(knot.borrow().x, 10.0);
}

#[derive(Rewind)]
struct Jumpy<T: Distance>(#[rewind(lerp(max_jump = 5.0))] T);

#[test]
fn a_hand_written_lerp_takes_max_jump() {
    let halfway = |to: f32| {
        let (history, _) = history_of([0.0, to].map(|left| Jumpy(Fuse::<true>(left.into()))));
        history.sample(at(0.5)).unwrap().0
    };
    assert_eq!([halfway(4.0), halfway(6.0)], [2.0, 0.0]);
}

#[test]
fn a_jump_is_measured_between_the_elements_that_are_blended() {
    type Point = Rc<Cell<f32>>;

    /// Where a point is halfway from 0 to `to`, as its holder goes from `before` to `after`.
    fn halfway<H: Distance + 'static>(
        to: f32,
        before: fn(Point) -> H,
        after: fn(Point) -> H,
    ) -> f32 {
        let point = Point::default();
        let mut history = History::new(Config::default(), &Jumpy(before(point.clone())));
        point.set(to);
        let mut live = Jumpy(after(point.clone()));
        history.record(&live);
        history.seek(at(0.5), &mut live);
        point.get()
    }

    fn check<H: Distance + 'static>(before: fn(Point) -> H, after: fn(Point) -> H) {
        assert_eq!([4.0, 1000.0].map(|to| halfway(to, before, after)), [2.0, 0.0]);
    }

    check(|it| vec![it], |it| vec![it, Rc::new(1.0.into())]);
    check(|it| vec![it], |it| vec![Rc::new(900.0.into()), it]);
    check(|it| [it, Point::default()], |it| [Rc::new(900.0.into()), it]);
    check(|it| vec![Box::new(it)], |it| vec![Box::default(), Box::new(it)]);
    check(|it| BTreeMap::from([(1_u8, it)]), |it| BTreeMap::from([(0, Point::default()), (1, it)]));
}
