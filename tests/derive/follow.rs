use crate::halfway;
use crate::random::Random;
use rewind::{Config, History, Rebuild, Rewind, Span, Time};
use std::collections::{HashMap, VecDeque};

/// All that is known of an object. A list records only some of it, and never the `id`.
#[derive(Clone, Copy)]
struct Truth {
    id: u32,
    position: [f32; 2],
    velocity: [f32; 2],
    countdown: u16,
}

/// What a game records of one slot of its list.
trait Recorded: Rewind + Rebuild + 'static {
    fn of(slot: Option<Truth>) -> Self;

    fn position(snapshot: &Self::Snapshot) -> Option<[f32; 2]>;
}

#[derive(Rewind)]
struct Bullet {
    #[rewind(lerp, delta)]
    position: [f32; 2],
    velocity: [f32; 2],
    countdown: u16,
}

#[derive(Rewind)]
struct Rounded {
    #[rewind(lerp, quantize = 0.01)]
    position: [f32; 2],
    #[rewind(quantize = 0.1)]
    velocity: [f32; 2],
}

#[derive(Rewind)]
struct Dot {
    #[rewind(lerp)]
    position: [f32; 2],
}

macro_rules! recorded {
    ($($name:ident { $($field:ident),* })*) => {$(
        impl Recorded for $name {
            fn of(slot: Option<Truth>) -> Self {
                Self { $($field: slot.unwrap().$field),* }
            }

            fn position(snapshot: &Self::Snapshot) -> Option<[f32; 2]> {
                Some(snapshot.position)
            }
        }
    )*};
}

recorded!(Bullet { position, velocity, countdown } Rounded { position, velocity } Dot { position });

impl<T: Recorded> Recorded for Option<Box<T>> {
    fn of(slot: Option<Truth>) -> Self {
        slot.map(|_| Box::new(T::of(slot)))
    }

    fn position(snapshot: &Self::Snapshot) -> Option<[f32; 2]> {
        T::position(snapshot.as_ref()?)
    }
}

#[derive(Rewind)]
struct Followed<T>(#[rewind(follow)] Vec<T>);

#[derive(Clone, Copy, Debug)]
enum Removal {
    Retain,
    /// With the new ones at the front.
    RetainInDeque,
    Swap,
    /// A slot is set to `None`, and used again.
    Pool,
}

#[derive(Clone, Copy, Debug)]
enum Motion {
    /// Straight, from anywhere on the screen.
    Bullets,
    /// The same, but nine in ten stand still.
    Mines,
    /// In bursts from one point, with gravity and drag.
    Particles,
    /// The same from one nozzle, all with the same lifetime.
    Fountain,
}

struct Scene {
    motion: Motion,
    removal: Removal,
    /// About how many there are.
    count: usize,
    slots: Vec<Option<Truth>>,
    random: Random,
    ids: u32,
}

impl Scene {
    fn step(&mut self) {
        for it in self.slots.iter_mut().flatten() {
            if matches!(self.motion, Motion::Particles | Motion::Fountain) {
                it.velocity = [it.velocity[0] * 0.99, it.velocity[1] * 0.99 + 0.05];
            }
            it.position = [0, 1].map(|axis| it.position[axis] + it.velocity[axis]);
            it.countdown -= 1;
        }
        for index in (0..self.slots.len()).rev() {
            match self.removal {
                _ if self.slots[index].is_none_or(|it| it.countdown > 0) => {}
                Removal::Retain | Removal::RetainInDeque => _ = self.slots.remove(index),
                Removal::Swap => _ = self.slots.swap_remove(index),
                Removal::Pool => self.slots[index] = None,
            }
        }
        let burst = if matches!(self.motion, Motion::Particles) { 20 } else { 1 };
        let bursts = (self.count + self.random.below(100 * burst)) / (100 * burst);
        (0..bursts).for_each(|_| self.spawn(burst));
    }

    fn spawn(&mut self, count: usize) {
        let mut position = [(); 2].map(|()| self.random.signed() * 400.0);
        for _ in 0..count {
            let is_still = matches!(self.motion, Motion::Mines) && !self.ids.is_multiple_of(10);
            let velocity =
                [(); 2].map(|()| self.random.signed() * if is_still { 0.0 } else { 4.0 });
            let mut countdown = 30 + self.random.below(141) as u16;
            if matches!(self.motion, Motion::Fountain) {
                position = [100.0, 300.0];
                countdown = 100;
            }
            self.ids += 1;
            let new = Some(Truth { id: self.ids, position, velocity, countdown });
            match self.removal {
                Removal::RetainInDeque => self.slots.insert(0, new),
                Removal::Pool => match self.slots.iter_mut().find(|slot| slot.is_none()) {
                    Some(free) => *free = new,
                    None => self.slots.push(new),
                },
                _ => self.slots.push(new),
            }
        }
    }

    fn recorded<T: Recorded>(&self) -> Followed<T> {
        Followed(self.slots.iter().map(|&slot| T::of(slot)).collect())
    }
}

/// Of the objects that are drawn halfway between samples four ticks apart, the percentages that are
/// on their own way, and on another's. The rest hold. 4% die in that time, and so must hold.
fn shares<T: Recorded>(motion: Motion, removal: Removal, count: usize) -> (f64, f64) {
    let mut scene = Scene { motion, removal, count, slots: Vec::new(), random: Random(7), ids: 0 };
    (0..200).for_each(|_| scene.step());
    let config = Config::default().interval(Span::ticks(4));
    let mut history = History::new(config, &scene.recorded::<T>());
    let mut counts = [0_u32; 3];
    while counts[0] < 10_000.min(count as u32 * 500) {
        let before = scene.slots.clone();
        for _ in 0..4 {
            scene.step();
            history.record(&scene.recorded::<T>());
        }
        let after: HashMap<_, _> =
            scene.slots.iter().flatten().map(|it| (it.id, it.position)).collect();
        let middle: Time = history.newest() - Span::ticks(2);
        for (was, drawn) in before.iter().zip(&history.sample(middle).unwrap().0) {
            let Some((was, drawn)) = was.zip(T::position(drawn)) else { continue };
            let is_toward = |to: &[f32; 2]| {
                (0..2)
                    .all(|axis| (drawn[axis] - (was.position[axis] + to[axis]) / 2.0).abs() < 0.011)
            };
            let is_right = after.get(&was.id).is_some_and(is_toward);
            counts[0] += 1;
            counts[1] += u32::from(is_right);
            counts[2] += u32::from(!is_right && !is_toward(&was.position));
        }
    }
    let [drawn, right, astray] = counts.map(f64::from);
    (100.0 * right / drawn, 100.0 * astray / drawn)
}

/// `--nocapture` prints the shares.
fn check<T: Recorded>(motion: Motion, removals: &[Removal], count: usize, least_right: f64) {
    let name = std::any::type_name::<T>();
    let mut is_met = true;
    for &removal in removals {
        let (right, astray) = shares::<T>(motion, removal, count);
        println!(
            "{count} {motion:?} as {name}, {removal:?}: {right:.1}% right, {astray:.3}% astray"
        );
        is_met &= right >= least_right && astray < 0.1;
    }
    assert!(is_met);
}

const BOTH: &[Removal] = &[Removal::Retain, Removal::Swap];

#[test]
fn bullets_are_followed() {
    check::<Bullet>(
        Motion::Bullets,
        &[Removal::Retain, Removal::RetainInDeque, Removal::Swap],
        500,
        95.0,
    );
}

#[test]
fn so_are_bullets_of_which_only_the_position_is_recorded() {
    check::<Dot>(Motion::Bullets, BOTH, 500, 90.0);
}

#[test]
fn so_are_the_few_that_move_among_many_that_do_not() {
    check::<Dot>(Motion::Mines, &[Removal::Retain], 500, 95.0);
}

#[test]
fn so_are_particles_that_accelerate() {
    check::<Bullet>(Motion::Particles, BOTH, 500, 90.0);
    check::<Bullet>(Motion::Fountain, BOTH, 500, 90.0);
}

#[test]
fn so_are_particles_of_which_only_the_position_is_recorded() {
    // Those that have just left one point cannot be told apart, and hold.
    check::<Dot>(Motion::Particles, BOTH, 500, 90.0);
}

#[test]
fn so_are_quantized_ones() {
    check::<Rounded>(Motion::Bullets, BOTH, 500, 90.0);
    check::<Rounded>(Motion::Particles, BOTH, 500, 90.0);
}

#[test]
fn a_slot_that_is_used_again_holds() {
    check::<Option<Box<Bullet>>>(Motion::Bullets, &[Removal::Pool], 500, 95.0);
    check::<Option<Box<Dot>>>(Motion::Bullets, &[Removal::Pool], 500, 90.0);
}

#[test]
fn a_short_list_is_followed() {
    check::<Bullet>(Motion::Bullets, BOTH, 20, 90.0);
    check::<Bullet>(Motion::Bullets, &[Removal::Retain], 3, 90.0);
    check::<Dot>(Motion::Bullets, &[Removal::Retain], 3, 90.0);
}

#[test]
fn a_long_list_is_followed() {
    check::<Bullet>(Motion::Fountain, &[Removal::Retain], 6000, 90.0);
}

#[test]
fn a_list_of_strangers_holds() {
    let mut random = Random(3);
    let mut scatter = || {
        let dots = (0..300).map(|_| Dot { position: [(); 2].map(|()| random.signed() * 400.0) });
        Followed(dots.collect())
    };
    let [from, to] = [scatter(), scatter()];
    let moved =
        halfway(&from, &to).0.iter().zip(&from.0).filter(|(a, b)| a.position != b.position).count();
    assert!(moved <= 6, "{moved} of 300");
}

#[test]
fn every_kind_of_list_takes_it_and_no_value_upsets_it() {
    #[derive(Rewind)]
    struct Lists {
        #[rewind(follow, lerp)]
        deque: VecDeque<f64>,
        #[rewind(follow, lerp)]
        array: [Option<(i8, u64)>; 3],
        #[rewind(follow, lerp, heap)]
        boxed: Box<[f32; 4]>,
        #[rewind(follow)]
        nothing: Vec<()>,
    }
    let from = Lists {
        deque: [100.0, 200.0, 300.0, 400.0].into(),
        array: [Some((-100, 5000)), None, Some((50, 9000))],
        boxed: Box::new([f32::NAN, 500.0, f32::MIN, 1.0]),
        nothing: vec![(); 3],
    };
    let to = Lists {
        deque: [202.0, 302.0, 402.0].into(),
        array: [Some((-98, 5002)), None, Some((52, 9002))],
        boxed: Box::new([f32::NAN, 500.0, f32::MIN, 1.5]),
        nothing: Vec::new(),
    };
    let middle = halfway(&from, &to);
    assert_eq!(middle.deque, [100.0, 201.0, 301.0, 401.0]);
    assert_eq!(middle.array, [Some((-99, 5001)), None, Some((51, 9001))]);
    assert_eq!(middle.boxed[1..], [500.0, f32::MIN, 1.25]);
}
