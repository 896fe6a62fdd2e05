//! An object with every attribute that bears on identity, and each way to hold some.

use indexmap::IndexMap;
use rewind::{Rebuild, Rewind};
use slotmap::{DefaultKey, SlotMap};
use smallvec::SmallVec;
use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap, LinkedList, VecDeque};
use std::sync::Mutex;

/// No true shield lies in this range. Blends do, and so does 4.9 when it is rounded.
const IMPOSSIBLE: std::ops::Range<f32> = 4.95..8.0;

#[derive(Rewind, Clone, Copy, Debug, Default, PartialEq)]
#[rewind(exempt_if = |mob| mob.green || IMPOSSIBLE.contains(&mob.shield))]
pub struct Mob {
    #[rewind(key)]
    pub id: u8,
    #[rewind(lerp, quantize = 0.5)]
    pub shield: f32,
    pub green: bool,
    /// Its id, or zero once it has been rebuilt.
    #[rewind(skip)]
    pub sprite: u8,
}

pub fn mob(id: u8, shield: f32) -> Mob {
    Mob { id, shield, green: false, sprite: id }
}

pub fn green(id: u8, shield: f32) -> Mob {
    Mob { green: true, ..mob(id, shield) }
}

/// Holds two mobs.
pub trait Holder: Rewind + Rebuild + 'static {
    fn of(mobs: [Mob; 2]) -> Self;

    fn mobs(&self) -> Vec<Mob>;
}

#[derive(Rewind)]
pub struct Fields {
    first: Mob,
    second: Mob,
}

#[derive(Rewind)]
pub struct OnHeap(#[rewind(heap)] [Mob; 2]);

#[derive(Rewind)]
pub enum Variant {
    Nobody,
    Pair(Mob, Box<Mob>),
}

#[rewind::implementors(Mob)]
pub trait Creature {
    fn mob(&self) -> Mob;
}

impl Creature for Mob {
    fn mob(&self) -> Mob {
        *self
    }
}

fn slot_map(mobs: [Mob; 2]) -> SlotMap<DefaultKey, Mob> {
    let mut map = SlotMap::new();
    mobs.into_iter().for_each(|mob| _ = map.insert(mob));
    map
}

macro_rules! holders {
    ($($type:ty: |$a:ident, $b:ident| $of:expr, |$it:ident| $mobs:expr;)*) => {
        $(impl Holder for $type {
            fn of([$a, $b]: [Mob; 2]) -> Self {
                $of
            }

            fn mobs(&self) -> Vec<Mob> {
                let $it = self;
                $mobs.into_iter().collect()
            }
        })*

        pub fn for_every_holder<C: Check>() {
            $(
                println!("{}", stringify!($type));
                C::check::<$type>();
            )*
        }
    };
}

pub trait Check {
    fn check<H: Holder>();
}

holders! {
    Vec<Mob>: |a, b| vec![a, b], |it| it.clone();
    VecDeque<Mob>: |a, b| [a, b].into(), |it| it.clone();
    LinkedList<Mob>: |a, b| [a, b].into(), |it| it.clone();
    Vec<Box<Mob>>: |a, b| vec![a.into(), b.into()], |it| it.iter().map(|mob| **mob);
    Vec<Option<Mob>>: |a, b| vec![Some(a), Some(b)], |it| it.iter().flatten().copied();
    [Mob; 2]: |a, b| [a, b], |it| *it;
    OnHeap: |a, b| Self([a, b]), |it| it.0;
    Fields: |a, b| Self { first: a, second: b }, |it| [it.first, it.second];
    (Box<Mob>, Option<Box<Mob>>): |a, b| (a.into(), Some(b.into())),
        |it| [Some(&it.0), it.1.as_ref()].into_iter().flatten().map(|mob| **mob);
    (RefCell<Mob>, Mutex<Mob>): |a, b| (a.into(), b.into()),
        |it| [*it.0.borrow(), *it.1.lock().unwrap()];
    (Result<Mob, Mob>, Result<Mob, Mob>): |a, b| (Ok(a), Err(b)),
        |it| [it.0, it.1].map(|(Ok(mob) | Err(mob))| mob);
    BTreeMap<u8, Mob>: |a, b| [(0, a), (1, b)].into(), |it| it.values().copied();
    HashMap<u8, Mob>: |a, b| [(0, a), (1, b)].into(),
        |it| [0, 1].iter().filter_map(|key| it.get(key)).copied();
    IndexMap<u8, Mob>: |a, b| [(0, a), (1, b)].into(),
        |it| [0, 1].iter().filter_map(|key| it.get(key)).copied();
    SmallVec<[Mob; 1]>: |a, b| vec![a, b].into(), |it| it.clone();
    SlotMap<DefaultKey, Mob>: |a, b| slot_map([a, b]), |it| it.values().copied();
    Vec<Box<dyn Creature>>: |a, b| vec![Box::new(a), Box::new(b)], |it| it.iter().map(|it| it.mob());
    Variant: |a, b| Self::Pair(a, b.into()), |it| match it {
        Variant::Nobody => vec![],
        Variant::Pair(a, b) => vec![*a, **b],
    };
}
