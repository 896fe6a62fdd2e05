//! A state with every attribute in it, and random changes that are hard on storage.

use crate::random::Random;
use indexmap::IndexMap;
use rewind::{Convert, Rebuild, Rewind};
use slotmap::{DefaultKey, SlotMap};
use smallvec::SmallVec;
use std::collections::BTreeMap;
use std::fmt::{self, Debug};

/// A float that prints its bits, so that `Debug` tells NaNs and zeros apart.
#[derive(Clone, Copy, Default)]
struct Bits(f32);

impl Debug for Bits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:x}", self.0.to_bits())
    }
}

impl From<[f32; 1]> for Bits {
    fn from([value]: [f32; 1]) -> Self {
        Self(value)
    }
}

impl From<Bits> for [f32; 1] {
    fn from(bits: Bits) -> Self {
        [bits.0]
    }
}

#[derive(Clone, Debug, Default)]
struct Fuse(i32);

impl Rewind for Fuse {
    type Snapshot = i32;

    fn capture(&self) -> i32 {
        self.0
    }

    fn restore(&mut self, left: &i32) {
        self.0 = *left;
    }

    fn interpolate(from: &i32, to: &i32, _: f32) -> i32 {
        *from.min(to)
    }
}

impl Rebuild for Fuse {
    fn rebuild(left: &i32) -> Self {
        Self(*left)
    }
}

#[derive(Clone, Debug, Default, Rewind)]
#[rewind(exempt_if = Self::is_green)]
struct Unit {
    #[rewind(key)]
    id: u8,
    #[rewind(lerp(max_jump = 1e6), delta, with = Convert<[f32; 1]>)]
    x: Bits,
    #[rewind(lerp, quantize = 0.25, with = Convert<[f32; 1]>)]
    y: Bits,
    green: bool,
    path: Vec<i16>,
    #[rewind(skip, default = 7)]
    sprite: u8,
}

impl Unit {
    fn is_green(&self) -> bool {
        self.green
    }
}

#[derive(Clone, Debug, Default, Rewind)]
enum Mode {
    #[default]
    Idle,
    Turning(#[rewind(lerp(degrees))] i16),
    Carrying(Vec<String>, Fuse),
    Both(Box<Mode>, Option<Box<Mode>>),
}

#[rewind::implementors(Mode, Fuse)]
trait Pet: Debug {
    fn boxed(&self) -> Box<dyn Pet>;
}

impl<T: Clone + Debug + 'static> Pet for T {
    fn boxed(&self) -> Box<dyn Pet> {
        Box::new(self.clone())
    }
}

impl Clone for Box<dyn Pet> {
    fn clone(&self) -> Self {
        (**self).boxed()
    }
}

#[derive(Clone, Debug, Default, Rewind)]
#[rewind(after_restore = Self::count)]
pub struct Game {
    #[rewind(lerp, delta, with = Convert<[f32; 1]>)]
    smooth: Bits,
    #[rewind(with = Convert<[f32; 1]>)]
    held: Bits,
    #[rewind(lerp, delta)]
    pub distance: i64,
    #[rewind(delta)]
    huge: u128,
    #[rewind(lerp, quantize = 0.25)]
    depth: f64,
    name: String,
    #[rewind(clone)]
    handle: u32,
    #[rewind(clone, delta)]
    label: Vec<u8>,
    mode: Mode,
    units: Vec<Unit>,
    #[rewind(lerp, delta)]
    tiles: Vec<i8>,
    #[rewind(delta)]
    trails: BTreeMap<u8, Vec<(u32, bool)>>,
    pets: SlotMap<DefaultKey, Box<dyn Pet>>,
    #[rewind(lerp)]
    bags: IndexMap<u8, SmallVec<[i16; 2]>>,
    #[rewind(follow, lerp)]
    sparks: Vec<(i16, Option<u8>)>,
    #[rewind(skip)]
    unit_count: usize,
}

const ODD_FLOATS: [u32; 8] =
    [0x7fc0_1234, 0xffa0_0001, 0x8000_0000, 0x7f80_0000, 0xff80_0000, 0x7f7f_ffff, 1, 0x60ad_78ec];

impl Game {
    fn count(&mut self) {
        self.unit_count = self.units.len();
    }

    /// What storage should make of this state. A quarter is exact in binary, so this is too.
    pub fn stored(&self) -> GameSnapshot {
        let round = |value: f64| (value * 4.0).round_ties_even() / 4.0 + 0.0;
        let mut game = self.clone();
        game.depth = if game.depth.abs() < 1e14 { round(game.depth) } else { game.depth };
        for unit in game.units.iter_mut().filter(|unit| unit.y.0.abs() < 1e6) {
            unit.y.0 = round(unit.y.0.into()) as f32;
        }
        game.capture()
    }

    pub fn step(&mut self, random: &mut Random) {
        self.smooth.0 += 0.37;
        self.distance = self.distance.wrapping_add(3);
        for unit in self.units.iter_mut().filter(|unit| unit.id % 3 != 0) {
            (unit.x.0, unit.y.0) = (unit.x.0 + 0.1, unit.y.0 + random.signed());
        }
        self.sparks.iter_mut().for_each(|spark| spark.0 = spark.0.wrapping_add(4));
        for _ in 0..random.below(3) {
            self.disturb(random);
        }
        self.disturb_holders(random);
    }

    fn disturb_holders(&mut self, random: &mut Random) {
        let small = random.below(6) as u8;
        let large = random.below(2000) as i16;
        match random.below(20) {
            0 => _ = self.pets.insert(Box::new(Self::mode(random, 1))),
            1 => _ = self.pets.insert(Box::new(Fuse(large.into()))),
            2 => self.pets.retain(|_, _| random.below(2) == 0),
            3 => self.bags.entry(small).or_default().push(large),
            4 => _ = self.bags.swap_remove(&small),
            5 => self.sparks.extend((0..small).map(|n| (large * i16::from(n), n.checked_sub(2)))),
            6 => self.sparks.retain(|_| random.below(3) > 0),
            _ => {}
        }
    }

    fn disturb(&mut self, random: &mut Random) {
        let odd = f32::from_bits(ODD_FLOATS[random.below(8)]);
        let float = Bits(if random.below(3) == 0 { odd } else { random.signed() * 100.0 });
        let (small, large, at) =
            (random.below(6), random.below(200), random.below(self.units.len().max(1)));
        match (random.below(22), self.units.get_mut(at)) {
            (0, _) => self.smooth = float,
            (1, _) => self.held = float,
            (2, _) => self.distance = [i64::MIN, i64::MAX, -1, 0, 1 << 31, 1 << 32][small],
            (3, _) => self.huge = u128::MAX.rotate_left(1) >> (large % 128),
            (4, _) => self.depth = float.0.into(),
            (5, _) => self.name = "ab".repeat(small),
            (6, _) => (self.handle, self.label) = (large as u32, vec![1; small]),
            (7 | 8, _) => self.mode = Self::mode(random, 3),
            (9, _) => self.tiles.resize(large * small * small / 2, large as i8),
            (10, _) => self.tiles.iter_mut().step_by(large + 1).for_each(|tile| *tile = !*tile),
            (11, _) => _ = self.trails.remove(&(small as u8)),
            (12 | 13, _) => self
                .trails
                .entry(small as u8)
                .or_default()
                .extend((0..large / 9).map(|n| (n as u32, n % 2 == 0))),
            (14, Some(unit)) => (unit.x, unit.y) = (float, float),
            (15, Some(unit)) => unit.path.resize(large % 40, -(small as i16)),
            (16, Some(unit)) => (unit.green, unit.sprite) = (small == 0, unit.sprite ^ 1),
            (17, Some(_)) => _ = self.units.swap_remove(at),
            (18, _) => self.units.retain(|unit| usize::from(unit.id) % (small + 1) != 0),
            (19, _) if at < 30 => {
                self.units
                    .extend((0..large / 3).map(|id| Unit { id: id as u8, ..Unit::default() }));
            }
            _ => self.units.insert(at, Unit { id: large as u8, x: float, ..Unit::default() }),
        }
    }

    fn mode(random: &mut Random, depth: usize) -> Mode {
        match random.below(3 + depth) {
            0 => Mode::Idle,
            1 => Mode::Turning(random.below(360) as i16),
            2 => Mode::Carrying(
                vec!["key".repeat(random.below(3)); random.below(4)],
                Fuse(random.below(9) as i32),
            ),
            kind => {
                let mut inner = || Box::new(Self::mode(random, depth - 1));
                Mode::Both(inner(), (kind > 3).then(inner))
            }
        }
    }
}
