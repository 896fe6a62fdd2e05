use super::playable::clock_of;
use super::{Playable, line_up};
use crate::time::{Span, Time};

/// See [`Playable::followed_by`].
pub(super) struct FollowedBy<L, F> {
    pub leader: L,
    pub follower: F,
    pub speed: f64,
}

impl<L: Playable, F: Playable> FollowedBy<L, F> {
    /// Where the follower belongs, given where the leader is.
    fn follower_time(&self) -> Time {
        let age = line_up::age(&self.leader, self.leader.playhead(), &self.follower);
        self.follower.newest() - (age * self.speed).max(Span::ZERO)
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
        // If a panic cut a resume short, the leader may have a new present. See the tuple's.
        if self.playhead() < self.newest() {
            self.seek(self.resume_point(self.playhead()));
        }
        self.leader.resume();
        self.follower.resume();
    }

    fn cancel(&mut self) {
        self.leader.cancel();
        self.follower.cancel();
    }

    fn write_paused_end(&mut self) -> bool {
        self.leader.write_paused_end() | self.follower.write_paused_end()
    }
}
