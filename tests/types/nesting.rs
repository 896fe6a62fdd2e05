//! What fits on a 2 MiB stack, in an unoptimised build too.

use crate::support::{at, on_a_2_mib_stack, panic_message, start};
use rewind::{Rewind, Time};
use std::collections::BTreeMap;

const MAX_DEPTH: usize = 256;

#[derive(Rewind, Default)]
struct Link {
    #[rewind(lerp, delta)]
    position: [f32; 3],
    name: String,
    next: Next,
}

#[derive(Rewind, Default)]
enum Next {
    #[default]
    End,
    Boxed(Option<Box<Link>>),
    Listed(Vec<Link>),
    Mapped(BTreeMap<u8, Link>),
}

const WRAPPERS: [fn(Link) -> Next; 3] = [
    |link| Next::Boxed(Some(Box::new(link))),
    |link| Next::Listed(vec![link]),
    |link| Next::Mapped([(0, link)].into()),
];

fn chain(depth: usize, x: f32, wrap: fn(Link) -> Next) -> Link {
    let link = |next| Link { position: [x; 3], name: x.to_string(), next };
    (0..depth).fold(link(Next::End), |inner, _| link(wrap(inner)))
}

fn positions(link: &Link) -> Vec<f32> {
    let links = std::iter::successors(Some(link), |link| match &link.next {
        Next::End => None,
        Next::Boxed(next) => next.as_deref(),
        Next::Listed(next) => next.first(),
        Next::Mapped(next) => next.get(&0),
    });
    links.map(|link| link.position[0]).collect()
}

#[test]
fn the_deepest_nesting_survives_every_walk() {
    on_a_2_mib_stack(|| {
        for wrap in WRAPPERS {
            let mut history = start(&chain(MAX_DEPTH, 0.0, wrap));
            history.record(&chain(MAX_DEPTH, 8.0, wrap));
            let mut link = Link::default();
            history.record(&link);
            assert!(history.bytes() > 0);
            assert_eq!(history.sample(at(0.5)).unwrap().clone().position, [4.0; 3]);
            for (time, x) in [(0.25, 2.0), (1.0, 8.0)] {
                history.seek(at(time), &mut link);
                assert_eq!(positions(&link), [x; MAX_DEPTH + 1]);
            }
            assert_eq!(history.resume(&mut link), Time::at_tick(1));
            history.record(&link);
        }
    });
}

#[test]
fn deeper_nesting_is_refused_and_loses_nothing() {
    on_a_2_mib_stack(|| {
        for wrap in WRAPPERS {
            let mut link = chain(2, 1.0, wrap);
            let mut history = start(&link);
            let message = panic_message(|| history.record(&chain(MAX_DEPTH + 1, 2.0, wrap)));
            assert!(message.contains("link them by index"), "{message}");
            history.record(&chain(1, 3.0, wrap));
            history.seek(Time::ZERO, &mut link);
            assert_eq!(positions(&link), [1.0; 3]);
        }
    });
}

#[test]
fn the_largest_array_fits() {
    #[derive(Rewind)]
    struct Level(Option<[u8; 32 << 10]>);
    #[derive(Rewind)]
    struct Game(Level);

    on_a_2_mib_stack(|| {
        let mut game = Game(Level(Some([7; 32 << 10])));
        let mut history = start(&game);
        game.0.0 = None;
        history.record(&game);
        assert!(history.sample(at(0.5)).unwrap().0.0.is_some());
        history.seek(at(0.5), &mut game);
        assert_eq!(game.0.0, Some([7; 32 << 10]));
    });
}
