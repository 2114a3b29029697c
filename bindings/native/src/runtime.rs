//! One run.

use std::ops::RangeInclusive;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use wodloop::SavedRun;

use crate::arguments::{options_for, read};
use crate::error::{Result, WodloopError};
use crate::fit::{self, FitFile};
use crate::latest::Latest;
use crate::program::Program;
use crate::twins::{
    Board, Controls, Cue, FitSettings, Ignored, Input, Options, Question, RoundRecord, RunEvent,
    RunView, Score, SharedInput, Status, Step, TimerSpan, Total, TypedScore,
};
use crate::values::{Count, HasTwin as _};

/// One run of a program. It reads no clock: each input comes with the host's time in milliseconds.
///
/// Any thread may call it, and calls take turns.
#[derive(uniffi::Object)]
pub struct Runtime(Mutex<wodloop::Runtime>);

/// What came of an input.
#[derive(uniffi::Record)]
pub struct Outcome {
    /// Why it changed nothing, unless it applied.
    pub ignored: Option<Ignored>,
    /// What happened, deadlines that were due included.
    pub events: Vec<RunEvent>,
    /// How many earlier events were left out, to keep to the most that was asked for.
    pub omitted: Count,
}

impl Outcome {
    /// What comes of giving a run an input by `send`.
    fn of(
        max_events: Option<Count>,
        send: impl FnOnce(&mut Latest) -> wodloop::Outcome,
    ) -> Result<Self> {
        let most: Option<usize> = read("max_events", max_events)?;
        let mut latest = Latest::new(most.unwrap_or(usize::MAX));
        let ignored = match send(&mut latest) {
            wodloop::Outcome::Applied => None,
            wodloop::Outcome::Ignored(reason) => Some(reason.twin()),
        };
        Ok(Self {
            ignored,
            events: Vec::from(latest.events).twin(),
            omitted: latest.omitted.twin(),
        })
    }
}

impl Runtime {
    fn run(&self) -> MutexGuard<'_, wodloop::Runtime> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[uniffi::export]
impl Runtime {
    /// A run that is ready to start.
    #[uniffi::constructor(default(options))]
    pub fn new(program: &Program, options: Options) -> Result<Self> {
        let options = options_for(program.engine(), options)?;
        Ok(Self(wodloop::Runtime::new(program.engine().clone(), options).into()))
    }

    /// The run that `save` gave, for a host whose clock has kept its origin, as Unix time does.
    #[uniffi::constructor]
    pub fn restore(saved: &str) -> Result<Self> {
        Ok(Self(wodloop::Runtime::restore(saved_run(saved)?)?.into()))
    }

    /// Restores onto a clock with a new origin, which reads `now` after `away` without an input.
    #[uniffi::constructor]
    pub fn restore_after(saved: &str, now: i64, away: i64) -> Result<Self> {
        let (now, away) = (time("now", now)?, Duration::from_millis(time("away", away)?));
        Ok(Self(wodloop::Runtime::restore_after(saved_run(saved)?, now, away)?.into()))
    }

    /// The whole run as text, in the format that the command line saves.
    pub fn save(&self) -> String {
        serde_json::to_string(&self.run().save()).expect("a saved run has only keys of text")
    }

    /// Keeps a run on Unix time true to the time that really passes. Call it before each input.
    ///
    /// `uptime` is from a clock that nobody sets and that counts sleep. If the system clock has
    /// been set, the run's host times move with it, and the answer is true: save and schedule cues
    /// again.
    pub fn follow_clock(&self, unix_time: i64, uptime: i64) -> Result<bool> {
        Ok(self.run().follow_clock(time("Unix time", unix_time)?, time("uptime", uptime)?))
    }

    /// Fires each deadline that is due by `now`, and then applies `input`.
    ///
    /// A long sleep can make millions of events. Given a most, only so many of the latest come.
    #[uniffi::method(default(max_events = None))]
    pub fn handle(&self, input: Input, now: i64, max_events: Option<Count>) -> Result<Outcome> {
        let (input, now) = (read("input", input)?, time("now", now)?);
        Outcome::of(max_events, |latest| self.run().handle(input, now, latest))
    }

    /// Puts an input from any device, this one too, in its place by its own time, and then brings
    /// the run up to `now`. Devices that have merged the same inputs show the same run.
    ///
    /// An input that does not apply is kept, as an earlier one may yet come.
    #[uniffi::method(default(max_events = None))]
    pub fn merge(
        &self,
        shared: SharedInput,
        now: i64,
        max_events: Option<Count>,
    ) -> Result<Outcome> {
        let (shared, now) = (read("shared", shared)?, time("now", now)?);
        Outcome::of(max_events, |latest| self.run().merge(shared, now, latest))
    }

    /// Where the run stands.
    pub fn status(&self) -> Status {
        self.run().status().twin()
    }

    /// All that a screen needs, as of the latest input.
    pub fn view(&self) -> RunView {
        self.run().view().twin()
    }

    /// The whole round in plain words, the press that suits it, and what to ask about it now.
    pub fn board(&self) -> Board {
        self.run().board().twin()
    }

    /// What to write on the big button and on undo. Read it after each press, and once a second.
    pub fn controls(&self) -> Controls {
        self.run().controls().twin()
    }

    /// What to ask beside the scores. Show the `optional` ones only on request.
    pub fn questions(&self) -> Vec<Question> {
        self.run().questions().twin()
    }

    /// Answers a question, or with blank text takes the answer back.
    pub fn answer(&self, question: Question, text: &str) -> Result<()> {
        Ok(self.run().answer(&read("question", question)?, text)?)
    }

    /// Takes back a press that has just ended the run, and says whether it did.
    pub fn reopen(&self, now: i64) -> Result<bool> {
        Ok(self.run().reopen(time("now", now)?, &mut ()))
    }

    /// Whether `reopen` would apply. Once a run is over, offer that in the place of an undo.
    pub fn can_reopen(&self, now: i64) -> Result<bool> {
        Ok(self.run().can_reopen(time("now", now)?))
    }

    /// When to call `handle` again. There is no such time while nothing counts down.
    pub fn next_deadline(&self) -> Option<i64> {
        self.run().next_deadline().twin()
    }

    /// The next cues if nobody presses, at most `limit` of them, each with words to speak.
    pub fn cues(&self, limit: Count) -> Result<Vec<Cue>> {
        Ok(Vec::from_iter(self.run().spoken_cues().take(read("limit", limit)?)).twin())
    }

    /// The steps begun so far, or those from position `start` up to `end`, counted from 0.
    #[uniffi::method(default(start = None, end = None))]
    pub fn steps(&self, start: Option<Count>, end: Option<Count>) -> Result<Vec<Step>> {
        let (numbers, run) = (numbers(start, end)?, self.run());
        Ok(Vec::from_iter(numbers.map_while(|it| run.history().step(it))).twin())
    }

    /// The rounds and intervals begun so far, or a range of them as for `steps`.
    #[uniffi::method(default(start = None, end = None))]
    pub fn records(&self, start: Option<Count>, end: Option<Count>) -> Result<Vec<RoundRecord>> {
        let (ids, run) = (numbers(start, end)?, self.run());
        Ok(Vec::from_iter(ids.map_while(|it| run.history().record(it))).twin())
    }

    /// The stretches of host time in which the workout clock has run. Pauses lie between them.
    pub fn spans(&self) -> Vec<TimerSpan> {
        self.run().history().spans().twin()
    }

    /// How many steps have begun.
    pub fn step_count(&self) -> Count {
        self.run().history().steps().len().twin()
    }

    /// How many rounds and intervals have begun.
    pub fn record_count(&self) -> Count {
        self.run().history().records().len().twin()
    }

    /// A score for each part as things stand, and then any totals of several parts.
    pub fn scores(&self) -> Vec<Score> {
        self.run().scores().twin()
    }

    /// The key of each score, as `Program` gives them, by the parts that a restored run has kept.
    pub fn work_keys(&self) -> Vec<String> {
        self.run().work_keys()
    }

    /// The work done so far, by movement.
    pub fn totals(&self) -> Vec<Total> {
        self.run().totals().twin()
    }

    /// Gives a part a typed score, which overrides its presses and is saved with the run.
    #[uniffi::method(default(part = None))]
    pub fn enter_score(&self, text: &str, part: Option<Count>) -> Result<TypedScore> {
        Ok(self.run().enter_score(text, read("part", part)?)?.twin())
    }

    /// Takes back the typed score of a part, and says whether it had one.
    #[uniffi::method(default(part = None))]
    pub fn clear_score(&self, part: Option<Count>) -> Result<bool> {
        Ok(self.run().clear_score(read("part", part)?))
    }

    /// An activity file for a training log, of the run as of its latest input.
    #[uniffi::method(default(settings = None))]
    pub fn to_fit(&self, settings: Option<FitSettings>) -> Result<FitFile> {
        Ok(self.run().to_fit(&fit::settings(settings)?)?.twin())
    }

    /// What is being run.
    pub fn program(&self) -> Arc<Program> {
        self.run().program().clone().twin()
    }

    /// What it was created with.
    pub fn options(&self) -> Options {
        self.run().options().clone().twin()
    }
}

fn time(name: &str, millis: i64) -> Result<u64> {
    millis.try_into().map_err(|_| WodloopError::invalid(name, "a time cannot be negative"))
}

/// Steps and records are numbered from 1.
fn numbers(start: Option<Count>, end: Option<Count>) -> Result<RangeInclusive<u32>> {
    let (start, end): (Option<u32>, Option<u32>) = (read("start", start)?, read("end", end)?);
    Ok(start.unwrap_or(0).saturating_add(1)..=end.unwrap_or(u32::MAX))
}

fn saved_run(text: &str) -> Result<SavedRun> {
    // An editor may have put a byte order mark on a run that was kept in a file.
    serde_json::from_str(text.trim_start_matches('\u{feff}')).map_err(|cause| {
        WodloopError::Restore { message: format!("the saved run cannot be opened: {cause}") }
    })
}
