//! Which object is which: keys outside lists, and the members of sets.

use crate::mob::{Check, Holder, Mob, for_every_holder, mob};
use crate::panics::panic_message;
use crate::{history_of, rewound};
use rewind::{Config, Rewind, Time, Timeline};
use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::hash::{Hash, Hasher};

fn sprites(mobs: &[Mob]) -> Vec<(u8, u8)> {
    mobs.iter().map(|mob| (mob.id, mob.sprite)).collect()
}

#[test]
fn another_key_in_the_same_place_is_a_removal_and_a_spawn() {
    struct Respawns;

    impl Check for Respawns {
        fn check<H: Holder>() {
            let then = H::of([mob(1, 0.0), mob(2, 0.0)]);
            let live = rewound(then, H::of([mob(3, 0.0), mob(2, 1.0)]));
            assert_eq!(sprites(&live.mobs()), [(1, 0), (2, 2)]);
        }
    }

    for_every_holder::<Respawns>();
}

#[test]
fn in_an_array_skipped_fields_follow_the_key() {
    let ids = |ids: [u8; 4]| ids.map(|id| mob(id, 0.0));
    let live = rewound(ids([1, 2, 3, 4]), ids([3, 1, 9, 2]));
    assert_eq!(sprites(&live), [(1, 1), (2, 2), (3, 3), (4, 0)]);
}

#[test]
fn a_timelines_map_respawns_too() {
    let mut world = BTreeMap::from([("boss", mob(1, 0.0))]);
    let mut timeline = Timeline::new(Config::default(), &mut world);
    world.insert("boss", mob(2, 0.0));
    timeline.record(&mut world);
    timeline.seek(Time::ZERO, &mut world);
    assert_eq!(sprites(&[world["boss"]]), [(1, 0)]);
}

#[test]
fn the_value_that_the_game_hands_in_keeps_its_skipped_fields() {
    assert_eq!(sprites(&[rewound(mob(1, 0.0), mob(2, 0.0))]), [(1, 2)]);
}

#[test]
fn a_type_that_cannot_be_rebuilt_starts_afresh_as_far_as_it_can() {
    struct Device(u8);
    #[derive(Rewind)]
    struct Unit<K> {
        #[rewind(key)]
        id: K,
        #[rewind(skip)]
        sprite: u8,
        #[rewind(skip, default = 7)]
        voice: u8,
        #[rewind(skip)]
        device: Device,
    }
    let unit = |id: u8| [Unit { id, sprite: id, voice: id, device: Device(id) }];
    let [unit] = rewound(unit(1), unit(2));
    assert_eq!([unit.id, unit.sprite, unit.voice, unit.device.0], [1, 0, 7, 2]);
}

#[test]
fn keys_of_two_enums_with_the_same_bits_are_two_objects() {
    #[derive(Rewind)]
    enum Colour {
        Red,
        Blue,
    }
    #[derive(Rewind)]
    enum Side {
        Left,
        Right,
    }
    #[derive(Rewind)]
    enum Thing {
        Flag(#[rewind(key)] Colour, #[rewind(skip)] u8),
        Door(#[rewind(key)] Side),
    }
    let flag = |sprite| Thing::Flag(Colour::Red, sprite);
    let things = rewound(vec![flag(0)], vec![Thing::Door(Side::Left), flag(9)]);
    assert!(matches!(things[..], [Thing::Flag(Colour::Red, 9)]));
}

#[test]
fn an_opaque_value_in_a_list_in_a_key_is_refused_when_it_is_met() {
    #[derive(Rewind, Clone)]
    #[rewind(clone)]
    struct Handle;
    #[derive(Rewind)]
    struct Route(Vec<Handle>);
    #[derive(Rewind)]
    struct Cart(#[rewind(key)] Route);
    let message = panic_message(|| history_of([vec![Cart(Route(vec![Handle]))]]));
    assert!(message.contains("Handle") && message.contains("key, clone"), "{message}");
}

/// Equal by its name alone.
#[derive(Rewind, Clone, Debug)]
struct Buff<P> {
    name: u8,
    power: P,
}

impl<P> PartialEq for Buff<P> {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl<P> Eq for Buff<P> {}

impl<P> PartialOrd for Buff<P> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<P> Ord for Buff<P> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.name.cmp(&other.name)
    }
}

impl<P> Hash for Buff<P> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name.hash(state);
    }
}

#[test]
fn a_member_or_a_key_that_is_only_equal_comes_back_as_it_was() {
    fn check<P: Rewind + Clone + PartialEq + std::fmt::Debug + 'static>(power: fn(u8) -> P) {
        let state = |tick| {
            let buff = || Buff { name: 1, power: power(tick) };
            let sets = (HashSet::from([buff()]), BTreeSet::from([buff()]));
            (sets, HashMap::from([(buff(), tick)]), BTreeMap::from([((0_u8, buff()), tick)]))
        };
        let (mut history, mut live) = history_of((0..4).map(state));
        for tick in [2, 0, 1, 3] {
            history.seek(Time::at_tick(tick.into()), &mut live);
            let ((hashed, ordered), map, tree) = &live;
            let buffs = hashed.iter().chain(ordered).chain(map.keys());
            let powers: Vec<_> =
                buffs.chain(tree.keys().map(|key| &key.1)).map(|it| it.power.clone()).collect();
            assert_eq!(powers, vec![power(tick); 4]);
            assert_eq!(map.values().chain(tree.values()).collect::<Vec<_>>(), [&tick; 2]);
        }
    }

    #[derive(Rewind, Clone, Debug, PartialEq)]
    #[rewind(clone)]
    struct Cloned(u8);
    #[derive(Rewind, Clone, Debug, PartialEq)]
    #[rewind(clone, delta)]
    struct Compared(u8);

    check(|tick| tick);
    check(f32::from);
    check(|tick| tick.to_string());
    check(|tick| vec![Some(tick); 3]);
    check(Cloned);
    check(Compared);
}

#[test]
fn so_does_a_member_that_is_a_clone_type_or_has_a_clone_field() {
    #[derive(Rewind, Clone)]
    #[rewind(clone)]
    struct Whole(u8, Vec<u8>);
    #[derive(Rewind, Clone)]
    struct Part(u8, #[rewind(clone)] Vec<u8>);

    macro_rules! check {
        ($($name:ident)*) => {$(
            impl PartialEq for $name {
                fn eq(&self, other: &Self) -> bool {
                    self.0 == other.0
                }
            }
            impl Eq for $name {}
            impl Hash for $name {
                fn hash<H: Hasher>(&self, state: &mut H) {
                    self.0.hash(state);
                }
            }
            let (mut history, mut live) =
                history_of([1, 2, 3].map(|power| HashSet::from([$name(0, vec![power])])));
            history.seek(Time::at_tick(1), &mut live);
            assert_eq!(live.iter().next().unwrap().1, [2]);
        )*};
    }
    check!(Whole Part);
}

#[test]
fn opaque_keys_that_do_not_change_cost_nothing() {
    #[derive(Rewind, Clone, PartialEq, Eq, Hash)]
    #[rewind(clone)]
    struct Id(u64, [u8; 2]);
    let map: HashMap<_, _> = (0..100).map(|id| (Id(id, [0; 2]), 0_u8)).collect();
    let bytes = |ticks| history_of(vec![map.clone(); ticks]).0.bytes();
    assert_eq!(bytes(50), bytes(5));
}

#[test]
fn snapshots_of_maps_and_sets_iterate_by_value() {
    let map = BTreeMap::from([("a".to_owned(), 1_u8), ("b".to_owned(), 2)]);
    assert_eq!(map.capture().into_iter().collect::<BTreeMap<_, _>>(), map);
    let set = HashSet::from([3_u8, 5]);
    assert_eq!(set.capture().into_iter().collect::<HashSet<_>>(), set);
}
