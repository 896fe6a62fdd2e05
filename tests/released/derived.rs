//! Every shape and attribute of the derive, and impls by hand.

#![allow(dead_code, reason = "nothing reads a skipped field")]

use crate::pins::Pins;
use glam::{DQuat, Quat, Vec3};
use rewind::{Adapter, Convert, Rebuild, Rewind};
use std::io::Cursor;
use std::marker::PhantomData;

#[derive(Rewind, Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[rewind(clone)]
pub struct Token(pub u32);

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct ByHand(pub u32);

impl Rewind for ByHand {
    type Snapshot = u32;

    fn capture(&self) -> u32 {
        self.0
    }

    fn restore(&mut self, snapshot: &u32) {
        self.0 = *snapshot;
    }

    fn interpolate(from: &u32, _: &u32, _: f32) -> u32 {
        *from
    }
}

impl Rebuild for ByHand {
    fn rebuild(snapshot: &u32) -> Self {
        Self(*snapshot)
    }
}

#[derive(Rewind)]
struct Unit;

#[derive(Rewind)]
struct Empty {}

#[derive(Rewind)]
struct Newtype(u8);

#[derive(Rewind)]
struct Raw {
    r#type: u8,
    inner: Newtype,
}

#[derive(Rewind)]
#[repr(C, packed)]
struct Packed(u8, u64);

#[derive(Rewind)]
struct Generic<T, const N: usize>([T; N], PhantomData<T>);

#[derive(Rewind)]
enum Lone {
    Alone,
}

#[derive(Rewind)]
enum Single {
    Only { depth: u8 },
}

#[derive(Rewind)]
enum Numbered {
    High = 9,
    Low = 2,
}

#[derive(Rewind)]
#[allow(non_camel_case_types, reason = "a raw name is under test")]
enum Shape {
    Dot,
    Pair(u8, f32),
    Twin(u8, f32),
    Named { side: i16, tags: Vec<String> },
    Hollow {},
    Größe,
    r#loop,
    Hidden(#[rewind(skip)] u8, #[rewind(clone)] u8, u8),
}

#[derive(Rewind)]
enum Tree {
    Leaf(u8),
    Fork(Box<Tree>, Vec<Tree>),
}

fn tree(last: u8) -> Tree {
    let twig = Tree::Fork(Box::new(Tree::Leaf(2)), vec![Tree::Leaf(3), Tree::Leaf(last)]);
    Tree::Fork(Box::new(Tree::Leaf(1)), vec![twig])
}

fn named(tag: &str) -> Shape {
    Shape::Named { side: -1, tags: vec![tag.into()] }
}

#[test]
fn shapes() {
    let mut pins = Pins::default();
    checksums!(pins:
        Unit, Empty {}, Newtype(1), Raw { r#type: 1, inner: Newtype(2) }, Packed(1, 2),
        Generic([1_i8, 2], PhantomData), vec![Unit, Unit], Lone::Alone, Single::Only { depth: 1 },
        Numbered::High, Numbered::Low, Shape::Dot, Shape::Pair(1, 0.5), Shape::Twin(1, 0.5),
        named("a"), Shape::Hollow {}, Shape::Größe, Shape::r#loop, Shape::Hidden(1, 2, 3), tree(4),
        ByHand(1), Some(ByHand(1)), None::<ByHand>, [ByHand(1), ByHand(2)], (Token(1), ByHand(1)),
        Box::new(ByHand(1)), Token(1), Err::<u8, _>(Token(1)),
    );
    pins.stored("shapes", &vec![Shape::Twin(1, 0.5), named("a"), Shape::Hidden(1, 2, 3)]);
    pins.stored("others", &(tree(4), Lone::Alone, Single::Only { depth: 1 }, ByHand(1)));
    mismatches!(pins:
        Raw { r#type: 1, inner: Newtype(2) } => Raw { r#type: 2, inner: Newtype(2) },
        Raw { r#type: 1, inner: Newtype(2) } => Raw { r#type: 1, inner: Newtype(3) },
        Single::Only { depth: 1 } => Single::Only { depth: 2 },
        Numbered::High => Numbered::Low,
        Shape::Dot => Shape::r#loop,
        Shape::Pair(1, 0.5) => Shape::Twin(1, 0.5),
        Shape::Twin(1, 0.5) => Shape::Twin(1, 1.5),
        named("a") => named("b"),
        Shape::Hidden(1, 2, 3) => Shape::Hidden(4, 5, 6),
        Shape::Hidden(1, 2, 3) => Shape::Dot,
        Shape::Dot => Shape::Hidden(1, 2, 3),
        tree(4) => tree(5),
        ByHand(1) => ByHand(2),
    );
    pins.assert_released(include_str!("values/derived-shapes.txt"));
}

#[derive(Rewind)]
struct Blended {
    #[rewind(lerp(max_jump = 5.0), delta)]
    x: f32,
    #[rewind(lerp(degrees))]
    heading: f64,
    #[rewind(delta)]
    score: i64,
}

/// A checksum is of the exact values, and only storage rounds them.
#[derive(Rewind)]
struct Rounded {
    #[rewind(quantize = 0.25)]
    narrow: f32,
    #[rewind(quantize = 0.25)]
    wide: f64,
    #[rewind(quantize = 0.25)]
    inside: Vec<Option<(f32, f64, u8)>>,
    #[rewind(lerp, quantize = 0.25)]
    position: Vec3,
    #[rewind(lerp, quantize = 0.25)]
    turn: Quat,
    #[rewind(quantize = 0.25)]
    wide_turn: DQuat,
}

/// Every float is `nudge` off the grid. The rotations round to unit length, so no root is inexact.
fn rounded(nudge: f32) -> Rounded {
    let turn = Quat::from_xyzw(0.5 + nudge, -0.5, 0.5, 0.5 - nudge);
    Rounded {
        narrow: 1.0 + nudge,
        wide: 2.0 + f64::from(nudge) / 3.0,
        inside: vec![Some((nudge, f64::from(nudge) - 1.0, 3)), None, Some((f32::NAN, 1e300, 0))],
        position: Vec3::new(1.0, 2.0, 3.0) + nudge,
        turn,
        wide_turn: turn.as_dquat(),
    }
}

#[derive(Rewind)]
struct Left {
    #[rewind(skip)]
    _cache: u8,
    #[rewind(clone)]
    zebra: u8,
    seen: u8,
    #[rewind(clone, delta)]
    apple: Vec<u8>,
}

fn left(seen: u8, unseen: u8) -> Left {
    Left { _cache: unseen, zebra: unseen, seen, apple: vec![unseen] }
}

#[derive(Rewind)]
struct AllSkipped(#[rewind(skip)] u8);

#[derive(Rewind, Clone, PartialEq)]
#[rewind(clone, delta)]
enum WholeEnum {
    Some(#[rewind(key)] u8),
}

#[derive(Rewind)]
#[rewind(exempt_if = |coin| coin.green)]
struct Coin {
    worth: u8,
    #[rewind(key)]
    id: u32,
    #[rewind(skip)]
    green: bool,
}

fn coin(id: u32, green: bool) -> Coin {
    Coin { worth: 5, id, green }
}

#[derive(Rewind)]
#[rewind(exempt_if = |ghost| matches!(ghost, Ghost::Free(_)))]
enum Ghost {
    Bound,
    Free(#[rewind(key)] u8),
}

#[derive(Rewind, Clone)]
#[rewind(clone, exempt_if = |whole| whole.0)]
struct WholeExempt(bool);

#[derive(Rewind)]
#[rewind(after_restore = |_| {})]
struct OpaqueKey(#[rewind(key, clone)] u32, u8);

struct Position;

impl Adapter for Position {
    type Value = Cursor<Vec<u8>>;
    type State = (u64, Token);

    fn get(cursor: &Self::Value) -> Self::State {
        (cursor.position(), Token(0))
    }

    fn set(cursor: &mut Self::Value, (position, _): Self::State) {
        cursor.set_position(position);
    }
}

#[derive(Rewind)]
struct Adapted {
    #[rewind(with = Position, delta)]
    script: Cursor<Vec<u8>>,
    #[rewind(with = Convert<[f32; 3]>, lerp, quantize = 0.25)]
    tint: Vec3,
}

fn adapted(position: u64, blue: f32) -> Adapted {
    let mut script = Cursor::new(Vec::new());
    script.set_position(position);
    Adapted { script, tint: Vec3::new(0.0, 1.0, blue) }
}

/// An array that is kept on the heap has a length in its checksum, and one on the stack has none.
#[derive(Rewind)]
struct Arrays {
    largest_on_stack: [u8; 4096],
    large: [u8; 4097],
    small_box: Box<[u8; 2]>,
    large_box: Box<[u32; 2000]>,
    small_rows: [[u8; 100]; 50],
    large_rows: [[u8; 5000]; 2],
    #[rewind(heap)]
    marked: [u8; 2],
    #[rewind(heap)]
    marked_rows: [[u8; 2]; 2],
    #[rewind(heap)]
    marked_box: Box<[Token; 2]>,
}

fn arrays(change: impl FnOnce(&mut Arrays)) -> Arrays {
    let mut arrays = Arrays {
        largest_on_stack: [1; 4096],
        large: [2; 4097],
        small_box: Box::new([3, 4]),
        large_box: Box::new([5; 2000]),
        small_rows: [[6; 100]; 50],
        large_rows: [[7; 5000]; 2],
        marked: [8, 9],
        marked_rows: [[10, 11], [12, 13]],
        marked_box: Box::new([Token(1), Token(2)]),
    };
    change(&mut arrays);
    arrays
}

#[test]
fn attributes() {
    let mut pins = Pins::default();
    checksums!(pins:
        Blended { x: 0.1, heading: 400.0, score: -7 }, rounded(0.0), rounded(0.01),
        left(1, 2), left(1, 3), left(2, 2), vec![left(1, 2), left(3, 4)], AllSkipped(1),
        WholeEnum::Some(1), vec![WholeEnum::Some(1)], coin(1, false), coin(1, true),
        vec![coin(9, true), coin(2, false), coin(2, false)], Some(coin(1, true)),
        Ghost::Bound, vec![Ghost::Free(1), Ghost::Bound], WholeExempt(true), WholeExempt(false),
        vec![OpaqueKey(1, 2)],
    );
    pins.stored("rounded", &rounded(0.01));
    pins.stored("adapted", &adapted(3, 0.3));
    pins.stored("arrays", &arrays(|_| {}));
    pins.stored("keyed", &(vec![coin(9, true), coin(2, false)], vec![Ghost::Free(1)], left(1, 2)));
    mismatches!(pins:
        rounded(0.01) => rounded(0.01),
        rounded(0.01) => rounded(0.02),
        rounded(0.0) => Rounded { wide: 2.001, ..rounded(0.0) },
        rounded(0.0) => Rounded { turn: Quat::from_xyzw(0.5, -0.5, 0.5, 0.501), ..rounded(0.0) },
        left(1, 2) => left(1, 3),
        left(1, 2) => left(2, 2),
        vec![coin(1, false)] => vec![coin(1, true)],
        vec![coin(1, false), coin(2, false)] => vec![coin(2, false), coin(1, false)],
        adapted(1, 0.0) => adapted(2, 0.0),
        adapted(1, 0.0) => adapted(1, 0.01),
        arrays(|_| {}) => arrays(|arrays| arrays.large[4096] = 0),
        arrays(|_| {}) => arrays(|arrays| arrays.large_rows[1][7] = 0),
        arrays(|_| {}) => arrays(|arrays| arrays.marked_rows[1][0] = 0),
    );
    pins.assert_released(include_str!("values/derived-attributes.txt"));
}
