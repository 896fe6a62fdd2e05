//! Old files in a changed game.

use crate::*;
use rewind::Rebuild;
use std::collections::{BTreeMap, HashMap};
use std::num::NonZero;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// What a file of `old` gives a game of `New`s.
fn upgraded<New: Rewind + Rebuild>(old: impl Rewind) -> Result<New, FileError> {
    let history = History::<New>::from_bytes(&bytes_of([old]))?;
    Ok(New::rebuild(&states(&history)[0]))
}

#[derive(Rewind)]
struct Old {
    hp: u8,
    name: String,
    mood: OldMood,
}

#[derive(Rewind)]
enum OldMood {
    Calm,
    Angry { at: u32 },
    Asleep,
}

fn old() -> Old {
    Old { hp: 3, name: "orc".into(), mood: OldMood::Angry { at: 9 } }
}

#[test]
fn types_may_be_renamed_and_parts_reordered_removed_or_added() {
    #[derive(Debug, PartialEq, Rewind)]
    struct New {
        mood: Mood,
        hp: u8,
    }
    #[derive(Debug, PartialEq, Rewind)]
    enum Mood {
        Scared(String),
        Angry { at: u32 },
        Calm,
    }
    let calm = Old { mood: OldMood::Calm, ..old() };
    let new = upgraded::<Vec<New>>(vec![old(), calm]).unwrap();
    assert_eq!(new, [New { mood: Mood::Angry { at: 9 }, hp: 3 }, New { mood: Mood::Calm, hp: 3 }]);

    let asleep = vec![Old { mood: OldMood::Asleep, ..old() }];
    assert_fails(
        upgraded::<Vec<New>>(asleep),
        ErrorKind::Mismatch,
        &["`[].mood`", "`Asleep`", "`Scared`, `Angry`, `Calm`", "alias"],
    );
}

#[test]
fn an_added_field_needs_a_default() {
    #[derive(Debug, PartialEq, Rewind)]
    struct New {
        hp: u8,
        #[rewind(default = vec![(1, "sword".into())])]
        bag: Vec<(u8, String)>,
        #[rewind(default = [-1, 2].into())]
        marks: Vec<i8>,
    }
    #[derive(Rewind)]
    struct Forgot {
        mana: u8,
    }
    let new = || New { hp: 3, bag: vec![(1, "sword".into())], marks: vec![-1, 2] };
    assert_eq!(upgraded::<[Option<New>; 2]>([None, Some(old())]).unwrap(), [None, Some(new())]);
    assert!(upgraded::<New>(New { bag: Vec::new(), ..new() }).unwrap().bag.is_empty());
    assert_fails(upgraded::<(Forgot,)>((old(),)), ErrorKind::Mismatch, &["`0.mana`", "default = "]);
}

#[test]
fn a_default_is_worked_out_once_a_load() {
    static MADE: AtomicUsize = AtomicUsize::new(0);
    #[derive(Rewind)]
    struct Sprite {
        x: u32,
        #[rewind(clone, default = MADE.fetch_add(1, Relaxed))]
        texture: usize,
    }
    History::<Sprite>::from_bytes(&bytes_of((0..20_000).map(|x| Sprite { x, texture: 5 })))
        .unwrap();
    assert_eq!(MADE.load(Relaxed), 1);
}

#[test]
fn an_alias_finds_a_renamed_field_or_variant() {
    #[derive(Debug, PartialEq, Rewind)]
    struct New {
        #[rewind(default = 50)]
        hp: u8,
        #[rewind(alias = "life", alias = "hp")]
        hearts: u8,
        mood: Mood,
    }
    #[derive(Debug, PartialEq, Rewind)]
    enum Mood {
        Calm,
        #[rewind(alias = "Angry")]
        Furious {
            #[rewind(alias = "at")]
            target: u32,
        },
    }
    let new = || New { hp: 50, hearts: 3, mood: Mood::Furious { target: 9 } };
    assert_eq!(upgraded::<New>(old()).unwrap(), new());
    assert_eq!(upgraded::<New>(New { hp: 1, ..new() }).unwrap(), New { hp: 1, ..new() });
}

#[test]
fn numbers_may_widen_but_not_narrow_or_change_kind() {
    let wide = upgraded::<(u64, i16, i128, i64, f64)>((200_u8, 200_u8, -5_i8, u32::MAX, 0.1_f32));
    assert_eq!(wide.unwrap(), (200, 200, -5, u32::MAX.into(), 0.1_f32.into()));
    assert_fails(upgraded::<u8>(1_u16), ErrorKind::Mismatch, &["`self`", "has `u16`", "has `u8`"]);
    assert_fails(upgraded::<u64>(1_i8), ErrorKind::Mismatch, &["`i8`", "`u64`"]);
    assert_fails(upgraded::<f32>(1_u8), ErrorKind::Mismatch, &["`u8`", "`f32`"]);
    assert_fails(
        upgraded::<Vec<(u8, String)>>(vec![(1_u8, 2_u8)]),
        ErrorKind::Mismatch,
        &["`[].1`", "`u8`", "text"],
    );
    assert_fails(upgraded::<NonZero<u8>>(0_u8), ErrorKind::Mismatch, &["has 0"]);
    let duration = upgraded::<std::time::Duration>(1500_u32);
    assert_fails(duration, ErrorKind::Mismatch, &["`u32`", "`Duration`"]);
    assert_fails(upgraded::<Span>(tick(3)), ErrorKind::Mismatch, &["`Time`", "`Span`"]);
}

#[test]
fn an_array_and_any_vector_stand_for_each_other() {
    assert_eq!(upgraded::<glam::Vec3>([1.0_f32, 2.0, 3.0]).unwrap(), glam::vec3(1.0, 2.0, 3.0));
    assert_eq!(upgraded::<[f64; 3]>(glam::Vec3::Y).unwrap(), [0.0, 1.0, 0.0]);
    assert_eq!(upgraded::<glam_027::Vec3>(glam::Vec3::Z).unwrap(), glam_027::Vec3::Z);
    assert_fails(
        upgraded::<glam::Vec3>([1.0_f32; 2]),
        ErrorKind::Mismatch,
        &["array of 2", "array of 3"],
    );
}

#[test]
fn how_an_array_is_kept_in_memory_does_not_matter() {
    #[derive(Rewind)]
    struct Small {
        cells: [u8; 600],
    }
    #[derive(Rewind)]
    struct Large {
        cells: [u64; 600],
    }
    #[derive(Rewind)]
    struct Longer {
        cells: [u64; 601],
    }
    let counting = std::array::from_fn::<u8, 20, _>(|at| at as u8);
    assert_eq!(
        upgraded::<[[u64; 20]; 2]>([counting, [9; 20]]).unwrap(),
        [counting.map(u64::from), [9; 20]]
    );
    assert_eq!(
        upgraded::<[[u8; 20]; 2]>(vec![counting.to_vec(), vec![9; 20]]).unwrap(),
        [counting, [9; 20]]
    );
    assert_eq!(upgraded::<Large>(Small { cells: [4; 600] }).unwrap().cells, [4; 600]);
    assert_fails(
        upgraded::<Longer>(Small { cells: [4; 600] }),
        ErrorKind::Mismatch,
        &["`cells`", "600", "601"],
    );
    assert_fails(upgraded::<[u8; 40]>(vec![0_u8; 39]), ErrorKind::Mismatch, &["39", "40"]);
    assert_eq!(upgraded::<Box<u8>>(7_u8).unwrap(), Box::new(7));
}

#[test]
fn values_are_rounded_to_a_new_step() {
    #[derive(Rewind)]
    struct Fine {
        #[rewind(quantize = 0.125)]
        x: f32,
    }
    #[derive(Rewind)]
    struct Coarse {
        #[rewind(lerp, quantize = 1.0)]
        x: f32,
    }
    let loaded =
        History::<Coarse>::from_bytes(&bytes_of([0.125, 1.875].map(|x| Fine { x }))).unwrap();
    assert_eq!(states(&loaded).iter().map(|it| it.x).collect::<Vec<_>>(), [0.0, 2.0]);
    assert_eq!(loaded.sample(tick(0) + Span::ticks(1) * 0.5).unwrap().x, 1.0);
}

#[test]
fn a_map_may_change_its_family_but_its_keys_must_stay_distinct() {
    #[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Rewind)]
    struct Cell {
        x: u8,
        layer: u8,
    }
    #[derive(Clone, PartialEq, Eq, Hash, Rewind)]
    struct Flat {
        x: u8,
    }
    let map =
        |cells: [(u8, u8); 2]| BTreeMap::from(cells.map(|(x, layer)| (Cell { x, layer }, layer)));
    assert_eq!(upgraded::<HashMap<Flat, u8>>(map([(1, 5), (2, 6)])).unwrap()[&Flat { x: 2 }], 6);
    assert_fails(
        upgraded::<HashMap<Flat, u8>>(map([(1, 5), (1, 6)])),
        ErrorKind::Mismatch,
        &["one key"],
    );
    assert_fails(
        upgraded::<Vec<u8>>(map([(1, 5), (1, 6)])),
        ErrorKind::Mismatch,
        &["a map", "a list"],
    );
}

#[test]
fn a_type_may_gain_an_exemption() {
    #[derive(Rewind)]
    #[rewind(exempt_if = |it| it.hp > 9)]
    struct New {
        hp: u8,
    }
    assert_eq!(upgraded::<New>(old()).unwrap().hp, 3);
}

#[test]
fn a_name_may_pass_from_one_field_or_variant_to_another() {
    #[derive(Debug, PartialEq, Rewind)]
    struct New {
        #[rewind(alias = "mood")]
        hp: Mood,
        #[rewind(alias = "hp")]
        hearts: u8,
    }
    #[derive(Debug, PartialEq, Rewind)]
    enum Mood {
        Calm,
        #[rewind(alias = "Calm")]
        Bored,
    }
    let new = upgraded::<New>(Old { mood: OldMood::Calm, ..old() }).unwrap();
    assert_eq!(new, New { hp: Mood::Bored, hearts: 3 });
    assert_eq!(upgraded::<Mood>(Mood::Calm).unwrap(), Mood::Calm);
}
