//! Several containers as one.

use super::Playable;
use super::playable::clock_of;
use crate::time::{Span, Time};

/// A container's clock, as far as lining it up with another goes.
#[derive(Clone, Copy)]
struct Present {
    time: Time,
    tick_rate: u32,
}

impl Present {
    fn of(playable: &(impl Playable + ?Sized)) -> Self {
        Self { time: playable.newest(), tick_rate: playable.tick_rate().max(1) }
    }

    /// How long ago `time` was, in the ticks of `other`.
    fn age(self, time: Time, other: Self) -> Span {
        let age = (self.time - time).max(Span::ZERO);
        if self.tick_rate == other.tick_rate {
            return age;
        }
        // 96 bits times 32 fit.
        let units = age.units() as u128 * u128::from(other.tick_rate) / u128::from(self.tick_rate);
        Span::from_units(units.try_into().unwrap_or(i128::MAX))
    }

    /// The same moment on the clock of `other`.
    fn translate(self, time: Time, other: Self) -> Time {
        let time = other.time - self.age(time, other);
        if self.tick_rate == other.tick_rate { time } else { time.snapped().min(other.time) }
    }
}

/// How many samples one search for a shared time may look at. Members may have none in common, and
/// an update must not then cost as much as the history is long.
const SEARCH_LIMIT: u32 = 64;

/// The members of a tuple, whose first one's clock is the tuple's.
struct Members<'a>(&'a [&'a dyn Playable]);

impl Members<'_> {
    fn present(&self) -> Present {
        Present::of(self.0[0])
    }

    /// The earliest time that every member holds.
    fn held_from(&self) -> Time {
        let oldest =
            |&member| Present::of(member).translate(Playable::oldest(member), self.present());
        self.0.iter().map(oldest).max().unwrap_or_default()
    }

    /// The latest time in `floor..=time` that every member can resume from, if it is found before
    /// `tries` runs out.
    fn agree(&self, floor: Time, mut time: Time, tries: &mut u32) -> Option<Time> {
        let present = self.present();
        while time >= floor && *tries > 0 {
            *tries -= 1;
            let objection = self.0.iter().find_map(|&member| {
                let own_time = present.translate(time, Present::of(member));
                let point = member.resume_point(own_time);
                (point < own_time).then(|| Present::of(member).translate(point, present))
            });
            match objection {
                None => return Some(time),
                Some(earlier) if earlier < time => time = earlier,
                // The member's sample is from before the first one's clock began.
                Some(_) => break,
            }
        }
        None
    }

    /// The earliest time that every member can resume from, if one is near the start.
    fn first_shared(&self) -> Option<Time> {
        // No agreed time lies before `low`, and `high` is one.
        let mut low = self.held_from();
        let mut high = self.present().time;
        // It is nearly always within a few ticks, so the probes start close and spread out.
        let mut reach = Span::ZERO;
        let least = Span::from_units(1);
        let mut tries = SEARCH_LIMIT;
        while low < high && tries > 0 {
            let probe = low + reach.min(Span::from_units((high - low).units() / 2));
            match self.agree(low, probe, &mut tries) {
                Some(time)
                    if time == low || self.agree(low, time - least, &mut tries).is_none() =>
                {
                    return Some(time);
                }
                Some(time) => high = time,
                None => low = probe + least,
            }
            reach = (reach + reach).max(Span::ticks(1));
        }
        (high < self.present().time || self.shares_only_the_present()).then_some(high)
    }

    /// Whether the members are in step, but have just resumed from the first sample they share.
    ///
    /// Every container can resume from its present, sample or not. So that counts as a sample if it
    /// is as far from the last one as that is from the one before.
    fn shares_only_the_present(&self) -> bool {
        let least = Span::from_units(1);
        let mut tries = SEARCH_LIMIT;
        let ends_on_a_sample = |member: &&dyn Playable| {
            let before = |time| (time > member.oldest()).then(|| member.resume_point(time - least));
            let Some(last) = before(member.newest()) else { return true };
            before(last).is_none_or(|earlier| member.newest() - last >= last - earlier)
        };
        self.0.iter().all(ends_on_a_sample)
            && self.agree(self.held_from(), self.present().time - least, &mut tries).is_none()
            && tries > 0
    }

    fn oldest(&self) -> Time {
        self.first_shared().unwrap_or_else(|| self.held_from())
    }

    fn resume_point(&self, time: Time) -> Time {
        let floor = self.held_from();
        let mut tries = SEARCH_LIMIT;
        // Searching from the fallback means that asking again about a result gives the same one.
        let fallback = self.0[0].resume_point(time.max(floor).min(self.present().time));
        self.agree(floor, fallback, &mut tries)
            .unwrap_or_else(|| self.first_shared().map_or(fallback, |first| first.max(fallback)))
    }
}

macro_rules! tuple {
    ($($member:ident $index:tt)+) => {
        impl<$($member: Playable),+> Playable for ($($member,)+) {
            fn tick_rate(&self) -> u32 {
                self.0.tick_rate()
            }

            fn oldest(&self) -> Time {
                Members(&[$(&self.$index),+]).oldest()
            }

            fn newest(&self) -> Time {
                self.0.newest()
            }

            fn playhead(&self) -> Time {
                self.0.playhead()
            }

            fn resume_point(&self, time: Time) -> Time {
                Members(&[$(&self.$index),+]).resume_point(time)
            }

            fn seek(&mut self, time: Time) {
                let present = Present::of(self);
                let time = time.max(self.oldest());
                $(self.$index.seek(present.translate(time, Present::of(&self.$index)));)+
            }

            fn play_to(&mut self, time: Time) {
                let present = Present::of(self);
                let time = time.max(self.oldest());
                $(self.$index.play_to(present.translate(time, Present::of(&self.$index)));)+
            }

            fn resume(&mut self) {
                self.seek(self.resume_point(self.playhead()));
                $(self.$index.resume();)+
            }

            fn cancel(&mut self) {
                $(self.$index.cancel();)+
            }
        }
    };
}

tuple!(A 0 B 1);
tuple!(A 0 B 1 C 2);
tuple!(A 0 B 1 C 2 D 3);
tuple!(A 0 B 1 C 2 D 3 E 4);
tuple!(A 0 B 1 C 2 D 3 E 4 F 5);
tuple!(A 0 B 1 C 2 D 3 E 4 F 5 G 6);
tuple!(A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7);

/// See [`Playable::followed_by`].
pub(super) struct FollowedBy<L, F> {
    pub leader: L,
    pub follower: F,
    pub speed: f64,
}

impl<L: Playable, F: Playable> FollowedBy<L, F> {
    /// Where the follower belongs, given where the leader is.
    fn follower_time(&self) -> Time {
        let present = Present::of(&self.follower);
        let age = Present::of(&self.leader).age(self.leader.playhead(), present);
        present.time - (age * self.speed).max(Span::ZERO)
    }
}

impl<L: Playable, F: Playable> Playable for FollowedBy<L, F> {
    clock_of!(self => self.leader);

    fn seek(&mut self, time: Time) {
        self.leader.seek(time);
        self.follower.seek(self.follower_time());
    }

    fn play_to(&mut self, time: Time) {
        self.leader.play_to(time);
        self.follower.play_to(self.follower_time());
    }

    fn resume(&mut self) {
        self.seek(self.resume_point(self.playhead()));
        self.leader.resume();
        self.follower.resume();
    }

    fn cancel(&mut self) {
        self.leader.cancel();
        self.follower.cancel();
    }
}
