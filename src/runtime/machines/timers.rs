//! The timers of one running loop or step: its own timer, its cap and its next interrupt.

use crate::program::{Millis, limits};

/// The deadline of something that has none.
pub const NEVER: Millis = Millis::from_millis(u32::MAX);

/// A timer that has started. One that counts up ends [`NEVER`].
#[derive(Clone, Copy, Debug)]
pub struct Stopwatch {
    pub start: Millis,
    pub end: Millis,
}

impl Stopwatch {
    /// One that runs from `start` for `length`, or counts up.
    pub fn new(start: Millis, length: Option<Millis>) -> Self {
        Self { start, end: length.map_or(NEVER, |length| start.plus(length)) }
    }

    /// What it shows, in whole seconds. A countdown rounds up, so that it shows 0:00 only as it ends.
    pub fn face(self, now: Millis) -> Millis {
        Millis::from_secs(match self.end {
            NEVER => now.since(self.start).as_secs(),
            end => end.since(now).as_millis().div_ceil(1000),
        })
    }

    /// How long it runs, unless it counts up.
    pub fn length(self) -> Option<Millis> {
        self.left_at(self.start)
    }

    pub fn left_at(self, now: Millis) -> Option<Millis> {
        (self.end != NEVER).then(|| self.end.since(now))
    }
}

/// A timer that is not there. Unlike `None`, it needs no test before its end is compared.
const UNSET: Stopwatch = Stopwatch { start: NEVER, end: NEVER };

/// A deadline that has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Alarm {
    Bell,
    Cap,
    Mark,
}

#[derive(Clone, Copy, Debug)]
pub struct Timers {
    /// A step's timer, an AMRAP's, or the current interval's.
    own: Stopwatch,
    cap: Stopwatch,
    /// When its interrupt next breaks in.
    mark: Millis,
    /// The nearest deadline among the enclosing blocks, which only `extend` and an
    /// announced interrupt move while this one runs.
    outer: Millis,
    /// The nearest of all those.
    nearest: Millis,
    /// Since when they have all stood still, or [`NEVER`] while they run.
    stopped_at: Millis,
}

impl Timers {
    /// Those of a new block, inside blocks whose nearest deadline is `outer`.
    pub const fn within(outer: Millis) -> Self {
        Self { own: UNSET, cap: UNSET, mark: NEVER, outer, nearest: outer, stopped_at: NEVER }
    }

    pub fn own(&self) -> Option<Stopwatch> {
        Some(self.own).filter(|it| it.start != NEVER)
    }

    pub fn cap(&self) -> Option<Stopwatch> {
        Some(self.cap).filter(|it| it.start != NEVER)
    }

    pub const fn mark(&self) -> Millis {
        self.mark
    }

    pub const fn nearest(&self) -> Millis {
        self.nearest
    }

    /// The nearer of its bell and its cap.
    pub fn end(&self) -> Millis {
        self.own.end.min(self.cap.end)
    }

    /// The time that they have run to when the workout clock reads `now`.
    pub fn reading(&self, now: Millis) -> Millis {
        now.min(self.stopped_at)
    }

    pub fn set_own(&mut self, own: Option<Stopwatch>) {
        self.own = own.unwrap_or(UNSET);
        self.find_nearest();
    }

    pub fn set_cap(&mut self, cap: Stopwatch) {
        self.cap = cap;
        self.find_nearest();
    }

    pub fn set_mark(&mut self, mark: Millis) {
        self.mark = mark;
        self.find_nearest();
    }

    pub fn set_outer(&mut self, outer: Millis) {
        self.outer = outer;
        self.find_nearest();
    }

    /// Moves the end of its own countdown, or else of its cap, but not to before `now`. It gives the
    /// whole length of that timer.
    pub fn extend(&mut self, by: i32, now: Millis) -> Option<Millis> {
        let timer = [&mut self.own, &mut self.cap].into_iter().find(|it| it.end != NEVER)?;
        let end = Millis::from_millis(timer.end.as_millis().saturating_add_signed(by));
        timer.end = end.min(timer.start.plus(limits::LONGEST_TIME)).max(now);
        let length = timer.length();
        self.find_nearest();
        length
    }

    pub fn stop(&mut self, now: Millis) {
        self.stopped_at = self.reading(now);
    }

    /// Starts them again where they stopped, inside blocks whose nearest deadline is `outer`.
    pub fn restart(&mut self, now: Millis, outer: Millis) {
        let lost = now.since(self.stopped_at);
        let delayed =
            |it: Stopwatch| Stopwatch { start: it.start.plus(lost), end: it.end.plus(lost) };
        (self.own, self.cap) = (delayed(self.own), delayed(self.cap));
        (self.outer, self.stopped_at) = (outer, NEVER);
        self.set_mark(self.mark.plus(lost));
    }

    /// What is due at `now`. At one instant the bell comes before the cap, and a mark gives way to
    /// every other deadline.
    pub fn alarm(&self, now: Millis) -> Option<Alarm> {
        if self.own.end <= now {
            Some(Alarm::Bell)
        } else if self.cap.end <= now {
            Some(Alarm::Cap)
        } else {
            (self.mark <= now && now < self.outer).then_some(Alarm::Mark)
        }
    }

    fn find_nearest(&mut self) {
        self.nearest = self.outer.min(self.end()).min(self.mark);
    }
}
