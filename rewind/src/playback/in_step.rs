//! Several containers as one.

use super::Playable;
use super::line_up::translate;
use crate::time::{Span, Time};

/// How many samples one search for a shared time may look at. Members may have none in common, and
/// an update must not then cost as much as the history is long.
const SEARCH_LIMIT: u32 = 64;

/// The members of a tuple, whose first one's clock is the tuple's.
struct Members<'a>(&'a [&'a dyn Playable]);

impl Members<'_> {
    fn present(&self) -> Time {
        self.0[0].newest()
    }

    /// The latest of one time from each member, on the tuple's clock.
    fn latest(&self, own_time: impl Fn(&dyn Playable) -> Time) -> Time {
        let times = self.0.iter().map(|&member| translate(member, own_time(member), self.0[0]));
        times.max().unwrap_or_default()
    }

    /// The earliest time that every member holds.
    fn held_from(&self) -> Time {
        self.latest(|member| member.oldest())
    }

    fn other_rates(&self) -> impl Iterator<Item = &dyn Playable> {
        self.0.iter().copied().filter(|member| member.tick_rate() != self.0[0].tick_rate())
    }

    /// The latest time that no member takes for the same moment as `time`.
    fn just_before(&self, time: Time) -> Time {
        let is_exact = self.other_rates().next().is_none();
        time - if is_exact { Span::from_units(1) } else { Span::ticks(1) * (1.0 / 256.0) }
    }

    /// The latest time in `floor..=time` that every member can resume from, if it is found before
    /// `tries` runs out.
    fn agree(&self, floor: Time, mut time: Time, tries: &mut u32) -> Option<Time> {
        while time >= floor && *tries > 0 {
            *tries -= 1;
            let objection = self.0.iter().find_map(|&member| {
                let own_time = translate(self.0[0], time, member);
                let point = member.resume_point(own_time);
                (point < own_time).then(|| translate(member, point, self.0[0]))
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

    /// The earliest time from `low` on that every member can resume from, if one is near. Otherwise
    /// the present.
    fn first_agreed(&self, mut low: Time) -> Time {
        // No agreed time lies before `low`, and `high` is one.
        let mut high = self.present();
        // It is nearly always within a few ticks, so the probes start close and spread out.
        let mut reach = Span::ZERO;
        let mut tries = SEARCH_LIMIT;
        while low < high && tries > 0 {
            let probe = low + reach.min(Span::from_units((high - low).units() / 2));
            match self.agree(low, probe, &mut tries) {
                Some(time)
                    if time == low
                        || self.agree(low, self.just_before(time), &mut tries).is_none() =>
                {
                    return time;
                }
                Some(time) => high = time,
                None => low = probe + Span::from_units(1),
            }
            reach = (reach + reach).max(Span::ticks(1));
        }
        high
    }

    /// The earliest sample that every member has, if one is near the start.
    fn first_shared(&self) -> Option<Time> {
        let time = self.first_agreed(self.held_from());
        (time < self.present() || self.shares_only_the_present()).then_some(time)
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
            && self.agree(self.held_from(), self.just_before(self.present()), &mut tries).is_none()
            && tries > 0
    }

    fn oldest(&self) -> Time {
        self.first_shared().unwrap_or_else(|| self.held_from())
    }

    fn resume_point(&self, time: Time) -> Time {
        // A member that is itself a tuple may hold times that are too early to resume from.
        let floor = self.latest(|member| member.resume_point(member.oldest()));
        // Searching from the fallback means that asking again about a result gives the same one.
        let fallback = self.0[0].resume_point(time.max(floor).min(self.present()));
        let mut tries = SEARCH_LIMIT;
        let time = self
            .agree(floor, fallback, &mut tries)
            .or_else(|| Some(self.first_shared()?.max(fallback)));
        match time {
            Some(time) => self.no_earlier_than_samples(time),
            None if fallback >= floor => fallback,
            // From the fallback, the first would go on from before anything that another holds.
            None => Members(&self.0[..1]).first_agreed(floor),
        }
    }

    /// A member at another rate takes a time a sliver before its sample for that sample. A first
    /// member that can resume from any time, as events can, must not then lose that frame.
    fn no_earlier_than_samples(&self, time: Time) -> Time {
        let samples = self.other_rates().filter_map(|member| {
            let own_time = translate(self.0[0], time, member);
            let is_sample = member.resume_point(own_time + Span::from_units(1)) == own_time;
            is_sample.then(|| translate(member, own_time, self.0[0]))
        });
        samples.fold(time, Time::max)
    }
}

/// Moves each member to the moment that is `time` for the first.
fn move_all(members: &mut [&mut dyn Playable], time: Time, go: fn(&mut dyn Playable, Time)) {
    for index in 0..members.len() {
        let own_time = translate(members[0], time, members[index]);
        go(members[index], own_time);
    }
}

/// Resumes each member from the moment that is `time` for the first.
///
/// If one panics, another call finishes the job. The first is the first to get a new present, and
/// from then on it cannot be lined up with the rest. So they are all in place before it does.
fn resume_all(members: &mut [&mut dyn Playable], time: Time) {
    if members[0].playhead() < members[0].newest() {
        if time < members[0].newest() {
            move_all(members, time, |member, time| member.seek(time));
        } else {
            members.iter_mut().rev().for_each(|member| member.seek(member.newest()));
        }
    }
    members.iter_mut().for_each(|member| member.resume());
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

            fn measured_age(&self, time: Time) -> Option<Span> {
                self.0.measured_age(time)
            }

            fn seek(&mut self, time: Time) {
                let time = time.max(self.oldest());
                move_all(&mut [$(&mut self.$index),+], time, |member, time| member.seek(time));
            }

            fn play_to(&mut self, time: Time) {
                let time = time.max(self.oldest());
                move_all(&mut [$(&mut self.$index),+], time, |member, time| member.play_to(time));
            }

            fn resume(&mut self) {
                let time = self.resume_point(self.playhead()).max(self.oldest());
                resume_all(&mut [$(&mut self.$index),+], time);
            }

            fn cancel(&mut self) {
                $(self.$index.cancel();)+
            }

            fn write_paused_end(&mut self) -> bool {
                $(self.$index.write_paused_end())|+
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
