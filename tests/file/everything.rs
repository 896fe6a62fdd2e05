//! A state with every kind of field. The sample files hold it, so it must not change.

use glam::{DVec2, Quat, Vec3};
use indexmap::IndexMap;
use rewind::{Rewind, Span, Time, Timers};
use serde::{Deserialize, Serialize};
use slotmap::{DefaultKey, SecondaryMap, SlotMap};
use smallvec::SmallVec;
use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet, HashMap, VecDeque};
use std::num::NonZero;
use std::ops::{Range, RangeInclusive};
use std::{cmp::Ordering, rc::Rc, sync::Arc, time::Duration};

type Texts = (String, &'static str, Box<str>, Cow<'static, str>, Rc<str>, Arc<str>);

#[derive(Debug, PartialEq, Rewind)]
pub struct Everything {
    pub numbers: Numbers,
    pub texts: Texts,
    pub foes: Vec<Foe>,
    pub trail: VecDeque<(i8, u16)>,
    pub tiles: [Tile; 40],
    pub wide: [u32; 1100],
    pub units: Vec<()>,
    pub by_name: BTreeMap<String, Option<i16>>,
    pub by_id: HashMap<Id, Vec<u8>>,
    pub cells: BTreeSet<(i32, Id)>,
    pub tree: Tree,
    pub outcome: Result<Box<u8>, String>,
    pub timers: Timers<Id, String>,
    pub score: Rc<Cell<u32>>,
    pub same_score: Rc<Cell<u32>>,
    pub log: RefCell<Vec<char>>,
    #[rewind(clone, serde)]
    pub rng: Rng,
    pub loadout: Loadout,
    #[rewind(clone, default = Texture(0))]
    pub texture: Texture,
    #[rewind(skip)]
    pub frames_drawn: u32,
}

#[derive(Debug, PartialEq, Rewind)]
pub struct Numbers {
    unsigned: (u8, u16, u32, u64, u128, usize),
    signed: (i8, i16, i32, i64, i128, isize),
    flag: bool,
    letter: char,
    #[rewind(delta)]
    exact: (f32, f64),
    #[rewind(quantize = 0.25)]
    rounded: (f32, DVec2),
    lives: NonZero<u8>,
    order: Ordering,
    times: (Duration, Time, Span),
    ranges: (Range<u8>, RangeInclusive<i32>),
}

#[derive(Debug, PartialEq, Rewind)]
pub struct Foe {
    #[rewind(key)]
    id: u32,
    #[rewind(lerp, quantize = 0.125)]
    at: Vec3,
    #[rewind(lerp)]
    facing: Quat,
    plan: Plan,
}

#[derive(Debug, PartialEq, Rewind)]
enum Plan {
    Idle,
    Patrol(Vec<[i16; 2]>),
    Chase { target: String, patience: f32 },
}

#[derive(Clone, Copy, Debug, PartialEq, Rewind)]
pub enum Tile {
    Air,
    Rock,
    Water,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Rewind)]
pub struct Id(pub u16);

#[derive(Debug, PartialEq, Rewind)]
pub enum Tree {
    Leaf(u8),
    Fork(Box<Tree>, Box<Tree>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rng {
    state: [u64; 2],
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Rewind)]
#[rewind(clone, delta, serde)]
pub enum Loadout {
    Unarmed,
    Armed { weapon: String },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Texture(pub u32);

impl Everything {
    /// Its floats lie on their grids, so it comes back exactly.
    pub fn at(tick: u32) -> Self {
        let name = format!("wave {} ≈ \u{1b}", tick / 3);
        let score = Rc::new(Cell::new(tick * 10));
        let mut timers = Timers::starting_at(Time::at_tick(tick.into()), 60);
        for id in tick / 4..tick / 2 {
            timers
                .every(Id(id as u16), Span::ticks(i64::from(id) + 1), format!("ring {id}"))
                .unwrap();
        }
        let mut foes: Vec<_> = (tick / 2..tick / 2 + 5).map(|id| Foe::at(id, tick)).collect();
        foes.rotate_left(tick as usize / 5 % 3);
        Self {
            numbers: Numbers::at(tick),
            texts: (
                name.clone(),
                ["", "red", "green"][tick as usize % 3],
                (&*name).into(),
                name.clone().into(),
                (&*name).into(),
                "arc".into(),
            ),
            foes,
            trail: (0..tick % 7).map(|step| (-(step as i8), (tick * step) as u16)).collect(),
            tiles: std::array::from_fn(|at| {
                [Tile::Air, Tile::Rock, Tile::Water][(at + usize::from(at == tick as usize)) % 3]
            }),
            wide: std::array::from_fn(|at| if at == tick as usize { u32::MAX } else { 7 }),
            units: vec![(); tick as usize % 4],
            by_name: (0..tick % 5)
                .map(|n| (format!("n{n}"), (n != 2).then_some(-(tick as i16))))
                .collect(),
            by_id: (tick / 6..tick / 6 + 3)
                .map(|id| (Id(id as u16), vec![tick as u8; id as usize % 3]))
                .collect(),
            cells: (0..tick % 3).map(|x| (-(x as i32), Id(9))).collect(),
            tree: (0..tick % 4)
                .fold(Tree::Leaf(0), |tree, n| Tree::Fork(tree.into(), Tree::Leaf(n as u8).into())),
            outcome: if tick % 5 < 3 { Ok(Box::new(tick as u8)) } else { Err(name) },
            timers,
            same_score: score.clone(),
            score,
            log: RefCell::new("añ😀z".chars().take(tick as usize % 5).collect()),
            rng: Rng { state: [u64::MAX - u64::from(tick), 3] },
            loadout: if tick < 6 {
                Loadout::Unarmed
            } else {
                Loadout::Armed { weapon: "bow".into() }
            },
            texture: Texture(0),
            frames_drawn: 0,
        }
    }
}

impl Numbers {
    fn at(tick: u32) -> Self {
        let bits = u128::from(tick).wrapping_mul(0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835);
        let time = f64::from(tick);
        let mut steps = 3..=3;
        if tick % 2 == 1 {
            steps.next();
        }
        Self {
            unsigned: (
                bits as u8,
                bits as u16,
                bits as u32,
                bits as u64,
                bits,
                bits as u32 as usize,
            ),
            signed: (
                bits as i8,
                bits as i16,
                bits as i32,
                bits as i64,
                bits as i128,
                bits as i32 as isize,
            ),
            flag: tick % 3 == 1,
            letter: ['a', 'ß', char::MAX][tick as usize % 3],
            exact: (
                [time as f32 / -7.0, f32::INFINITY][usize::from(tick == 4)],
                time * time / 3.0 - 9.0,
            ),
            rounded: (
                [time as f32 * -0.25, 1e30][usize::from(tick == 5)],
                DVec2::new(time * 0.75 - 3.0, -1e300),
            ),
            lives: NonZero::new(tick as u8 | 1).unwrap(),
            order: tick.cmp(&5),
            times: (
                Duration::from_millis(u64::from(tick) * 17),
                Time::at_tick(tick.into()),
                Span::ticks(-i64::from(tick)),
            ),
            ranges: (0..tick as u8, steps),
        }
    }
}

impl Foe {
    pub fn at(id: u32, tick: u32) -> Self {
        let plan = match (id + tick / 2) % 3 {
            0 => Plan::Idle,
            1 => Plan::Patrol((0..id as i16 % 4).map(|step| [step, -step]).collect()),
            _ => {
                Plan::Chase { target: format!("foe {}", id / 2), patience: 1.0 / (tick + 1) as f32 }
            }
        };
        let moved = if id.is_multiple_of(2) { (tick * tick) as f32 / 8.0 } else { 0.0 };
        Self {
            id,
            at: Vec3::new(id as f32, moved, -moved),
            facing: Quat::from_xyzw(0.0, 0.6, 0.0, 0.8),
            plan,
        }
    }
}

/// The collections of other crates, and trait objects.
#[derive(Debug, Rewind)]
pub struct Holders {
    pub bullets: SlotMap<DefaultKey, i16>,
    pub marks: SecondaryMap<DefaultKey, char>,
    pub order: IndexMap<u8, bool>,
    pub few: SmallVec<[u16; 2]>,
    pub enemies: Vec<Box<dyn Enemy>>,
}

#[rewind::implementors(Id, Tile)]
pub trait Enemy: std::fmt::Debug {}

impl Enemy for Id {}
impl Enemy for Tile {}

impl Holders {
    pub fn at(tick: u8) -> Self {
        let mut bullets = SlotMap::new();
        for step in 0..tick {
            bullets.insert(-i16::from(step));
            bullets.retain(|_, bullet| (i16::from(step) + *bullet * 2) % 5 != 1);
        }
        let enemy = |n: u8| {
            if n.is_multiple_of(2) {
                Box::new(Id(n.into())) as _
            } else {
                Box::new(Tile::Rock) as _
            }
        };
        Self {
            marks: bullets.keys().skip(1).zip('a'..).collect(),
            bullets,
            order: (0..tick % 4).rev().map(|key| (key, key == 1)).collect(),
            few: (0..u16::from(tick % 5)).collect(),
            enemies: (tick / 2..tick).map(enemy).collect(),
        }
    }

    /// All that it holds, and the key that it would issue next.
    pub fn describe(mut self) -> String {
        let Self { bullets, marks, order, few, enemies } = &mut self;
        let next = bullets.insert(0);
        format!(
            "{next:?} {:?} {:?} {order:?} {few:?} {enemies:?}",
            Vec::from_iter(&*bullets),
            Vec::from_iter(&*marks)
        )
    }
}
