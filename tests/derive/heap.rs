use crate::travel::{assert_rebuilds, assert_rewinds};
use crate::{halfway, rewound};
use rewind::{Config, History, Rewind, Time};
use std::thread;

fn on_a_stack_of_2_mib(test: fn()) {
    thread::Builder::new().stack_size(2 << 20).spawn(test).unwrap().join().unwrap();
}

fn boxed<T: Clone, const N: usize>(element: T) -> Box<[T; N]> {
    vec![element; N].try_into().ok().unwrap()
}

#[test]
fn a_boxed_array_of_megabytes_is_rewound_and_rebuilt() {
    const SIDE: usize = 768;
    #[derive(Rewind)]
    struct Terrain {
        #[rewind(delta)]
        heights: Box<[[u32; SIDE]; SIDE]>,
    }
    on_a_stack_of_2_mib(|| {
        let mut then = Some(Terrain { heights: boxed([0; SIDE]) });
        then.as_mut().unwrap().heights[700][701] = 5;
        assert!(rewound(&then, None).unwrap().heights == then.unwrap().heights);
    });
}

#[test]
fn an_inline_array_of_megabytes_is_rewound_in_a_boxed_root() {
    #[derive(Rewind)]
    struct World {
        layers: [[u64; 150_000]; 2],
        turn: u8,
    }
    // Making the value takes a large stack; recording it must not.
    on_a_stack_of_2_mib(|| {
        let make = || Box::new(World { layers: [[0; 150_000]; 2], turn: 0 });
        let mut world =
            thread::Builder::new().stack_size(32 << 20).spawn(make).unwrap().join().unwrap();
        let mut history = History::new(Config::default(), &world);
        (world.layers[1][149_999], world.turn) = (7, 1);
        history.record(&world);
        let _ = history.seek(Time::at_tick(0), &mut world);
        assert_eq!((world.layers[1][149_999], world.turn), (0, 0));
        history.cancel(&mut world);
        assert_eq!((world.layers[1][149_999], world.turn), (7, 1));
    });
}

#[test]
fn heap_serves_aliases_and_generic_lengths() {
    type Tiles = [u8; 40_000];
    #[derive(Rewind)]
    struct Map<T, const N: usize>(#[rewind(heap)] Tiles, #[rewind(heap)] Box<[T; N]>);
    assert_rebuilds(
        Map::<u32, 9000>([0; 40_000], boxed(0)),
        |map, tick| (map.0[39_999], map.1[8999]) = (tick, u32::from(tick) * 3),
        |map| (map.0[39_999], map.1[8999]),
    );
}

#[derive(Rewind)]
struct Water {
    #[rewind(lerp, quantize = 0.5)]
    large: [f32; 1025],
    small: [f32; 1024],
}

fn water(level: f32) -> Water {
    Water { large: [level; 1025], small: [level; 1024] }
}

#[test]
fn only_a_large_array_has_a_vec_for_its_snapshot() {
    let WaterSnapshot { large, small } = water(1.0).capture();
    let (large, small): (Vec<f32>, [f32; 1024]) = (large, small);
    assert_eq!((large, small), (vec![1.0; 1025], [1.0; 1024]));
}

#[test]
fn attributes_reach_a_large_arrays_elements() {
    assert_eq!(halfway(&water(0.0), &water(4.0)).large[1024], 2.0);
    assert_eq!(rewound(&water(1.4), water(0.0)).large[1024], 1.5);
}

#[test]
fn elements_are_restored_in_place() {
    struct Mesh(u64);
    #[derive(Rewind)]
    struct Chunk(u8, #[rewind(skip)] Mesh);
    #[derive(Rewind)]
    struct Level([Chunk; 300]);
    assert_rewinds(
        Level(std::array::from_fn(|index| Chunk(0, Mesh(index as u64)))),
        |level, tick| level.0[299].0 = tick,
        |level| (level.0[299].0, level.0[299].1.0),
    );
}

#[test]
#[should_panic = "the snapshot of an array of 1025 has 3 elements"]
fn a_snapshot_cut_short_is_refused() {
    let mut snapshot = water(0.0).capture();
    snapshot.large.truncate(3);
    water(0.0).restore(&snapshot);
}
