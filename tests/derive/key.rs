use crate::{halfway, rewound};
use rewind::Rewind;
use std::collections::VecDeque;

#[derive(Rewind, Debug, PartialEq)]
struct Unit<K> {
    #[rewind(key)]
    id: K,
    #[rewind(lerp)]
    x: f32,
    #[rewind(skip)]
    tag: char,
}

fn unit<K>(id: K, x: f32, tag: char) -> Unit<K> {
    Unit { id, x, tag }
}

#[test]
fn skipped_fields_follow_the_key() {
    let then = VecDeque::from([unit("a", 1.0, '-'), unit("b", 2.0, '-'), unit("c", 3.0, '-')]);
    let now = VecDeque::from([unit("c", 0.0, 'c'), unit("d", 0.0, 'd'), unit("b", 0.0, 'b')]);
    assert_eq!(
        rewound(&then, now),
        [unit("a", 1.0, '\0'), unit("b", 2.0, 'b'), unit("c", 3.0, 'c')]
    );
}

#[test]
fn blending_follows_the_key() {
    let middle = halfway(
        &vec![unit(1, 0.0, '-'), unit(2, 100.0, '-')],
        &vec![unit(2, 110.0, '-'), unit(3, 500.0, '-')],
    );
    assert_eq!(middle.iter().map(|it| (it.id, it.x)).collect::<Vec<_>>(), [(1, 0.0), (2, 105.0)]);
}

#[test]
fn outside_a_list_a_changed_key_is_not_blended() {
    assert_eq!(halfway(&unit(1, 0.0, '-'), &unit(1, 10.0, '-')).x, 5.0);
    assert_eq!(halfway(&unit(1, 0.0, '-'), &unit(2, 10.0, '-')).x, 0.0);
}

#[test]
fn float_keys_compare_by_bits() {
    let then = vec![unit(0.0, 0.0, '-'), unit(f32::NAN, 0.0, '-')];
    let units = rewound(&then, vec![unit(f32::NAN, 0.0, 'n'), unit(-0.0, 0.0, 'z')]);
    assert_eq!([units[0].tag, units[1].tag], ['\0', 'n']);
}

#[test]
fn a_cloned_key_is_compared_by_its_hash() {
    #[derive(Clone, Hash)]
    struct Handle(u64);
    #[derive(Rewind)]
    struct Node(#[rewind(key, clone)] Handle, #[rewind(skip)] u8);
    let nodes = rewound(&vec![Node(Handle(1), 0), Node(Handle(2), 0)], vec![Node(Handle(2), 9)]);
    assert_eq!([(nodes[0].0.0, nodes[0].1), (nodes[1].0.0, nodes[1].1)], [(1, 0), (2, 9)]);
}

#[test]
fn variants_without_a_key_match_their_own_kind_in_order() {
    #[derive(Rewind, Debug, PartialEq)]
    enum Thing {
        Crate(#[rewind(key)] u8, #[rewind(skip)] char),
        Smoke(#[rewind(skip)] char),
    }
    use Thing::{Crate, Smoke};
    let then = vec![Crate(1, '-'), Smoke('-'), Crate(2, '-'), Smoke('-')];
    let things = rewound(&then, vec![Smoke('s'), Crate(2, 'c')]);
    assert_eq!(things, [Crate(1, '\0'), Smoke('s'), Crate(2, 'c'), Smoke('\0')]);
}
