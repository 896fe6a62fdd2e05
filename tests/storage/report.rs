//! Which field the memory report blames.

use rewind::{Config, History, Rewind};

/// The path that takes most, after 200 ticks of `change`.
fn largest<T: Rewind>(mut state: T, change: impl Fn(&mut T, u32)) -> String {
    let mut history = History::new(Config::default(), &state);
    for tick in 0..200_u32 {
        change(&mut state, tick.wrapping_mul(0x9e37_79b9));
        history.record(&state);
    }
    history.memory_report().fields().next().unwrap().0.to_owned()
}

#[derive(Rewind)]
struct Twice<T> {
    a: T,
    b: T,
}

#[test]
fn one_type_in_two_places_is_told_apart() {
    let rows = || vec![vec![0_u32; 8]];
    let path = largest(Twice { a: rows(), b: rows() }, |it, noise| it.b[0].fill(noise));
    assert_eq!(path, "b[][]");

    let names = || vec![Some(Box::new(String::new()))];
    let change = |it: &mut Twice<Vec<_>>, noise: u32| it.b[0] = Some(Box::new(noise.to_string()));
    assert_eq!(largest(Twice { a: names(), b: names() }, change), "b[][]");
}

#[test]
fn so_is_a_recursive_type_whose_depths_share_a_path() {
    #[derive(Rewind)]
    struct Tree {
        value: u32,
        children: Vec<Tree>,
    }
    let tree = || (0..3).fold(Vec::new(), |children, value| vec![Tree { value, children }]);
    let change = |it: &mut Twice<Vec<Tree>>, noise| it.b[0].children[0].children[0].value = noise;
    assert_eq!(largest(Twice { a: tree(), b: tree() }, change), "b[].children[].value");
}

#[test]
fn a_type_with_a_million_paths_to_its_lists_is_recorded() {
    macro_rules! doubled {
        ($inner:ident) => {};
        ($inner:ident $outer:ident $($rest:ident)*) => {
            #[derive(Rewind, Default)]
            struct $outer(Vec<$inner>, Vec<$inner>);
            doubled!($outer $($rest)*);
        };
    }
    doubled!(u8 A B C D E F G H I J K L M N O P Q R S T);
    let history = History::new(Config::default(), &T::default());
    assert!(history.bytes() < 2_000_000, "{}", history.bytes());
}
