use super::course::{AtLimit, Course, Ending};
use super::{Playable, Status};
use crate::containers::Direction;
use crate::time::{IntoSpan, Length, Span, Time};
use alloc::collections::VecDeque;

/// Moves time for any container, or several in step: hold to rewind, pause, scrub, loop.
///
/// Give it commands at any time, and call [`update`](Self::update) once a frame or once a tick.
/// Commands take effect in that call, in the order given. The game steps and records only while the
/// [`Status`] is live.
///
/// ```
/// use rewind::{Config, History, Playback, Span};
///
/// let mut score = 0_u32;
/// let mut history = History::new(Config::default(), &score);
/// let mut playback = Playback::new();
/// for key_down in [false, false, false, true, true] {
///     playback.hold(key_down);
///     if playback.update(Span::ticks(1), history.with(&mut score)).is_live() {
///         score += 10;
///         history.record(&score);
///     }
/// }
/// assert_eq!(score, 10);
/// ```
///
/// Every command but `resume` and `cancel` starts a playback if none is under way, and otherwise
/// steers the one that is. Use a `Playback` with the same containers from a start to its end.
#[derive(Clone, Debug)]
pub struct Playback {
    speed: f64,
    held: bool,
    commands: VecDeque<Command>,
    /// Set while the game's code runs, so that after a panic there it says what is left to do.
    unfinished: Option<Command>,
    course: Option<Course>,
    status: Status,
}

#[derive(Clone, Copy, Debug)]
enum Command {
    Hold,
    Rewind(Length),
    Range(Time, Time, AtLimit),
    Steer(Option<Direction>),
    Seek(Time),
    Scrub(f32),
    Nudge(Length),
    /// A nudge from where the playhead was at the first try, so that a second goes no further.
    NudgeFrom(Time, Length),
    /// Stands for an update's playing, which may have left the members of a tuple apart.
    Realign,
    End(Ending),
}

impl Default for Playback {
    fn default() -> Self {
        Self::new()
    }
}

impl Playback {
    /// A controller that is live, with a speed of 1.
    #[must_use]
    pub const fn new() -> Self {
        Self {
            speed: 1.0,
            held: false,
            commands: VecDeque::new(),
            unfinished: None,
            course: None,
            status: Status::LIVE,
        }
    }

    /// Hold-to-rewind: pass the state of the key every frame.
    ///
    /// A press starts going backward, waiting at the oldest time if it gets there, and a release
    /// resumes. Only changes count, so a game that was [paused](Self::pause) on a death stays so
    /// until the key has been pressed.
    pub fn hold(&mut self, held: bool) {
        if core::mem::replace(&mut self.held, held) != held {
            self.commands.push_back(if held {
                Command::Hold
            } else {
                Command::End(Ending::Resume)
            });
        }
    }

    /// A one-shot rewind: plays backward for `by`, or as far as is held, then resumes by itself.
    ///
    /// [`Span::MAX`] runs to the limit. It is ignored while another one-shot rewind is under way.
    pub fn rewind_and_resume(&mut self, by: impl IntoSpan) {
        self.commands.push_back(Command::Rewind(by.__length()));
    }

    /// Jumps to `from`, plays to `to`, then returns to the present by itself: a kill cam.
    ///
    /// It plays backward if `to` is the earlier. Both are clamped to what is held. Turned round,
    /// it waits at `from`.
    pub fn play_range(&mut self, from: Time, to: Time) {
        self.commands.push_back(Command::Range(from, to, AtLimit::End(Ending::Cancel)));
    }

    /// Like [`play_range`](Self::play_range), but starts over each time it passes `to`.
    ///
    /// An update that would cover several laps skips the whole ones.
    pub fn loop_range(&mut self, from: Time, to: Time) {
        self.commands.push_back(Command::Range(from, to, AtLimit::Loop));
    }

    /// Plays in a direction, from a pause or not. A range or a one-shot rewind still ends or loops
    /// at its limit; otherwise the playhead waits there.
    pub fn play(&mut self, direction: Direction) {
        self.commands.push_back(Command::Steer(Some(direction)));
    }

    /// Holds time still, in the past or at the present.
    pub fn pause(&mut self) {
        self.commands.push_back(Command::Steer(None));
    }

    /// Jumps to a time, clamped to the range being played. What was playing plays on from there in
    /// the following update; a live game is paused there.
    pub fn seek(&mut self, time: Time) {
        self.commands.push_back(Command::Seek(time));
    }

    /// [`seek`](Self::seek) for a scrub bar: jumps to where [`Status::progress`] has this value.
    /// NaN counts as 0.
    pub fn scrub(&mut self, progress: f32) {
        self.commands.push_back(Command::Scrub(progress));
    }

    /// Moves by a signed span, whatever the speed, and pauses. `Span::ticks(-1)` is one tick back.
    pub fn nudge(&mut self, by: impl IntoSpan) {
        self.commands.push_back(Command::Nudge(by.__length()));
    }

    /// Ends the playback: the game goes on from the playhead, and the future is dropped.
    pub fn resume(&mut self) {
        self.commands.push_back(Command::End(Ending::Resume));
    }

    /// Ends the playback: the game returns to the present.
    pub fn cancel(&mut self) {
        self.commands.push_back(Command::End(Ending::Cancel));
    }

    /// Sets how many ticks are played for each that passes. It may change at any time, and does
    /// not affect the live game.
    ///
    /// A negative speed plays the other way, an infinite one reaches the limit in one update, and
    /// NaN counts as zero.
    pub fn set_speed(&mut self, speed: impl Into<f64>) {
        let speed = speed.into();
        self.speed = if speed.is_nan() { 0.0 } else { speed };
    }

    /// The speed that was set. [`Status::speed`] is how fast time really went.
    #[must_use]
    pub fn speed(&self) -> f64 {
        self.speed
    }

    /// What the last update returned.
    #[must_use]
    pub fn status(&self) -> Status {
        self.status
    }

    /// Carries out the commands given since the last update, and plays for `dt` times the speed.
    ///
    /// `dt` is the time that this update stands for; a negative one is zero. While live it leaves
    /// `target` untouched, and otherwise costs one move of it, plus one for each jump. A container
    /// that is paused at its end, after a load or a splice, first writes that end into the game.
    ///
    /// If the game's code panics in here, no command is lost. The next update tries the one that was
    /// under way once more, and goes on with the rest.
    pub fn update(&mut self, dt: impl IntoSpan, mut target: impl Playable) -> Status {
        self.drive(dt.__length(), &mut target)
    }

    fn drive(&mut self, dt: Length, target: &mut dyn Playable) -> Status {
        let tick_rate = target.tick_rate().max(1);
        let dt = dt.at_rate(tick_rate).max(Span::ZERO);
        let mut status = Status { dt, tick_rate, ..Status::LIVE };
        status.jumped = target.write_paused_end();

        // A panic in the game's code may have cut short the update that started the course.
        let mut was_active = !self.status.live || self.course.is_some();
        // The frame at a jump's destination is shown before playing on.
        let mut placed = false;
        // It gets only one more try, or a lasting fault would block even a cancel.
        if let Some(command) = self.unfinished.take() {
            status.jumped = true;
            placed = self.obey(command, target, &mut status).unwrap_or(placed);
        }
        while let Some(command) = self.commands.pop_front() {
            placed = self.attempt(command, target, &mut status).unwrap_or(placed);
            was_active |= self.course.is_some();
        }
        if let Some(course) = self.course.as_mut().filter(|_| !placed) {
            self.unfinished = Some(Command::Realign);
            let ending = course.run(dt * self.speed, target, &mut status);
            self.unfinished = None;
            if let Some(ending) = ending {
                self.attempt(Command::End(ending), target, &mut status);
            }
        }

        status.time = target.playhead();
        status.live = self.course.is_none();
        status.started = was_active && self.status.live;
        status.ended = was_active && status.live;
        if let Some(course) = &self.course {
            status.progress = course.range(target).progress(status.time);
        }
        self.status = status;
        status
    }

    /// Obeys a command for the first time.
    fn attempt(
        &mut self,
        command: Command,
        target: &mut dyn Playable,
        status: &mut Status,
    ) -> Option<bool> {
        self.unfinished = Some(match command {
            Command::Nudge(by) => Command::NudgeFrom(target.playhead(), by),
            other => other,
        });
        let placed = self.obey(command, target, status);
        self.unfinished = None;
        placed
    }

    /// Returns whether the playhead is now where it belongs for this update, if that changed.
    fn obey(
        &mut self,
        command: Command,
        target: &mut dyn Playable,
        status: &mut Status,
    ) -> Option<bool> {
        const ONE_SHOT: AtLimit = AtLimit::End(Ending::Resume);
        let mut course = self.course.unwrap_or_else(Course::paused);
        let mut goal = None;
        match command {
            Command::End(ending) => {
                self.course?;
                match ending {
                    Ending::Resume => target.resume(),
                    Ending::Cancel => target.cancel(),
                }
                self.course = None;
                status.jumped = true;
                return Some(false);
            }
            Command::Hold => course = Course::rewinding(),
            Command::Rewind(_) if course.at_limit == ONE_SHOT => {}
            Command::Rewind(by) => {
                let to = target.playhead() - by.at_rate(status.tick_rate).max(Span::ZERO);
                course = Course::new(Time::MAX, to, ONE_SHOT);
            }
            Command::Range(from, to, at_limit) => {
                course = Course::new(from, to, at_limit);
                goal = Some(from);
            }
            Command::Steer(direction) => course.direction = direction,
            Command::Seek(time) => goal = Some(time),
            Command::Scrub(progress) => goal = Some(course.range(target).at_progress(progress)),
            Command::Nudge(by) => {
                return self.obey(Command::NudgeFrom(target.playhead(), by), target, status);
            }
            Command::NudgeFrom(from, by) => {
                course.direction = None;
                goal = Some(from + by.at_rate(status.tick_rate));
            }
            Command::Realign => {
                // Anything else moves every member anyway.
                if self.commands.iter().any(|next| matches!(next, Command::End(Ending::Resume))) {
                    target.seek(target.playhead());
                }
                return None;
            }
        }
        self.course = Some(course);

        let goal = goal?;
        let time = course.range(target).clamp(goal);
        status.clamped |= time != goal;
        if let Command::NudgeFrom(from, by) = command {
            // `goal` saturates at the ends of the clock, which hides that it fell short.
            status.clamped |= time - from != by.at_rate(status.tick_rate);
            target.play_to(time);
        } else {
            status.jumped = true;
            target.seek(time);
        }
        Some(true)
    }
}
