//! Random pasts against a model that is a list of copies, and calls nothing of the library's.

use crate::at;
use crate::containers::{AnyReplay, Container};
use crate::mob::{Check, Holder, Mob, for_every_holder, green, mob};
use crate::random::Random;
use rewind::{History, Span, Timeline};

/// Each true state, with its time in ticks.
struct Past {
    states: Vec<(f64, [Mob; 2])>,
    is_rounded: bool,
}

impl Past {
    /// The first mob's id is odd and the second's even, so that neither takes the other's place.
    fn record<H: Holder, C: Container<H>>(random: &mut Random, has_green: bool) -> (Self, C, H) {
        let mut mobs = [mob(1, 0.0), mob(2, 0.0)];
        let mut live = H::of(mobs);
        let mut container = C::start(&mut live);
        let mut states = vec![(0.0, mobs)];
        for _ in 0..12 {
            for old in &mut mobs {
                let id = old.id + if random.below(4) == 0 { 2 } else { 0 };
                let shield = [0.0, 4.9, 10.0, 12.0][random.below(4)];
                let is_green = has_green && random.below(3) == 0;
                *old = if is_green { green(id, shield) } else { mob(id, shield) };
            }
            let dt = if C::IS_SAMPLED { [0.5, 1.0, 2.0][random.below(3)] } else { 1.0 };
            live = H::of(mobs);
            container.record(Span::ticks(1) * dt, mobs, &mut live);
            states.push((states[states.len() - 1].0 + dt, mobs));
        }
        (Self { states, is_rounded: C::IS_SAMPLED }, container, live)
    }

    fn present(&self) -> (f64, [Mob; 2]) {
        self.states[self.states.len() - 1]
    }

    /// On a state or halfway to the next, but never towards the present, which is not rounded.
    fn any_time(&self, random: &mut Random) -> f64 {
        let index = random.below(self.states.len() - 2);
        let [from, to] = [index, index + 1].map(|index| self.states[index].0);
        if random.below(2) == 0 { from } else { (from + to) / 2.0 }
    }

    /// The mobs as they should be shown, without their sprites.
    fn shown(&self, time: f64) -> Vec<Mob> {
        let index = self.states.iter().rposition(|&(at, _)| at <= time).unwrap();
        let stored =
            |shield: f32| if self.is_rounded { (shield * 2.0).round() / 2.0 } else { shield };
        let (start, from) = self.states[index];
        let (_, to) = self.states[index + 1];
        let show = |(from, to): (Mob, Mob)| {
            let blends = time > start && from.id == to.id && (from.green || !to.green);
            let end = stored(if blends { to.shield } else { from.shield });
            let shield = stored(from.shield) + (end - stored(from.shield)) * 0.5;
            Mob { shield, sprite: 0, ..from }
        };
        from.into_iter().zip(to).map(show).collect()
    }
}

#[track_caller]
fn assert_shows(actual: Vec<Mob>, expected: &[Mob]) {
    assert!(actual.iter().all(|mob| [0, mob.id].contains(&mob.sprite)), "{actual:?}");
    let bare = |mobs: &[Mob]| Vec::from_iter(mobs.iter().map(|&mob| Mob { sprite: 0, ..mob }));
    assert_eq!(bare(&actual), bare(expected));
}

trait Property {
    fn holds<H: Holder, C: Container<H>>(random: &mut Random);
}

struct Everywhere<P>(P);

impl<P: Property> Check for Everywhere<P> {
    fn check<H: Holder>() {
        for seed in 0..8 {
            P::holds::<H, History<H>>(&mut Random(seed));
            P::holds::<H, Timeline<(), H>>(&mut Random(seed));
            P::holds::<H, AnyReplay<H>>(&mut Random(seed));
        }
    }
}

#[test]
fn with_no_true_exemption_every_move_shows_its_time_and_the_present_comes_back() {
    struct Moves;

    impl Property for Moves {
        fn holds<H: Holder, C: Container<H>>(random: &mut Random) {
            let (past, mut container, mut live) = Past::record::<H, C>(random, false);
            for _ in 0..20 {
                let time = past.any_time(random);
                container.seek(at(time), &mut live);
                assert_shows(live.mobs(), &past.shown(time));
            }
            let (now, present) = past.present();
            container.seek(at(now), &mut live);
            assert_shows(live.mobs(), &present);
        }
    }

    for_every_holder::<Everywhere<Moves>>();
}

#[test]
fn a_film_shows_exempt_objects_where_they_were() {
    struct Film;

    impl Property for Film {
        fn holds<H: Holder, C: Container<H>>(random: &mut Random) {
            let (past, container, _) = Past::record::<H, C>(random, true);
            let times: Vec<f64> = (0..20).map(|_| past.any_time(random)).collect();
            let copy = H::of([green(101, 0.0), green(102, 0.0)]);
            let frames = container.film(&Vec::from_iter(times.iter().copied().map(at)), copy);
            for (frame, time) in frames.into_iter().zip(times) {
                assert_shows(frame, &past.shown(time));
            }
        }
    }

    for_every_holder::<Everywhere<Film>>();
}

#[test]
fn an_object_that_is_exempt_now_stays_as_it_is() {
    struct Stays;

    impl Property for Stays {
        fn holds<H: Holder, C: Container<H>>(random: &mut Random) {
            let (past, mut container, mut live) = Past::record::<H, C>(random, true);
            let exempt: Vec<Mob> = past.present().1.into_iter().filter(|mob| mob.green).collect();
            for _ in 0..10 {
                container.seek(at(past.any_time(random)), &mut live);
                let mut staying = live.mobs();
                staying.retain(|mob| mob.green);
                staying.sort_by_key(|mob| mob.id % 2 == 0);
                assert_shows(staying, &exempt);
            }
        }
    }

    for_every_holder::<Everywhere<Stays>>();
}
