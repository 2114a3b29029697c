//! What keys and time do to a run on the timer.

use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use wodloop::{
    Board, Controls, Event, EventKind, Ignored, Input, Outcome, QuestionKind, Runtime, Status, View,
};

use super::clock::Now;
use super::day::Day;
use super::entry::{Asking, Field, TypedReport};
use super::scroll::Scroll;
use super::wall::{self, Announcement};
use crate::words::whole_seconds;

/// The lead-in rings for this many seconds, as any countdown does.
const COUNTDOWN_SECONDS: u64 = 3;
/// A press this soon after a bell, or after another, was meant for what came before it.
const LATE_MS: u64 = 1000;
/// A press this soon after another has changed the big button was meant for the old one.
const ECHO_MS: u64 = 1500;
/// Nobody has finished anything this soon after the lead-in, or after an interrupt.
const AFTER_THE_START_MS: u64 = 3000;
/// What `+` adds to a timer and `-` takes off.
const EXTENSION_MS: i32 = 15_000;

const TOO_SOON: &str = "too soon after the bell, or the last press";

#[derive(Debug)]
pub enum Mode {
    Timing,
    /// Counting down to the start, which is at an uptime.
    LeadIn {
        starts_at: u64,
        seconds_left: u64,
    },
    Entering(Box<TypedReport>),
    Asking(Box<Asking>),
    ConfirmingAbort,
    /// Asking whether to skip the part with this number, which is scored.
    ConfirmingSkip(u32),
}

#[derive(Debug)]
pub struct Session {
    pub runtime: Runtime,
    /// What is on the screen, which is what a press is meant for.
    pub view: View,
    pub board: Board,
    pub controls: Controls,
    pub can_reopen: bool,
    /// Only a class clock has these two.
    pub announcement: Option<Announcement>,
    pub finishers: Option<String>,
    pub mode: Mode,
    pub day: Day,
    /// That of the first screen.
    pub scroll: Scroll,
    /// The answer to the latest key.
    pub message: Option<String>,
    /// Why a file is out of date.
    pub file_error: Option<String>,
    /// The run has changed, which whoever saves it resets.
    pub has_changed: bool,
    /// All but the ticks.
    pub events: Vec<Event>,
    /// A cue is due, which whoever rings the bell resets.
    pub rings: bool,
    pub is_leaving: bool,
    /// The uptime until which a press is late.
    deaf_until: u64,
    /// The uptime until which `n` is ignored. Only the end of an interrupt sets this, so that `n`
    /// can otherwise be pressed quickly to catch up on steps.
    steps_deaf_until: u64,
    lead_in_seconds: u64,
}

impl Session {
    pub fn new(runtime: Runtime, day: Day, lead_in_seconds: u16) -> Self {
        Self {
            view: runtime.view(),
            board: runtime.board(),
            controls: runtime.controls(),
            can_reopen: false,
            announcement: None,
            finishers: wall::latest_finishers(&runtime),
            runtime,
            mode: Mode::Timing,
            day,
            scroll: Scroll::default(),
            deaf_until: 0,
            steps_deaf_until: 0,
            message: None,
            file_error: None,
            has_changed: false,
            events: Vec::new(),
            rings: false,
            is_leaving: false,
            lead_in_seconds: lead_in_seconds.into(),
        }
    }

    pub fn tick(&mut self, now: Now) {
        if let Mode::LeadIn { starts_at, seconds_left } = &mut self.mode {
            let left = starts_at.saturating_sub(now.uptime).div_ceil(1000);
            self.rings |= left != *seconds_left && left <= COUNTDOWN_SECONDS;
            *seconds_left = left;
            if left > 0 {
                return;
            }
            self.mode = Mode::Timing;
            self.send(Input::Start, now);
            self.hold_presses(now, AFTER_THE_START_MS);
        }
        self.send(Input::Tick, now);
    }

    pub fn press(&mut self, key: KeyEvent, now: Now) {
        self.message = None;
        let is_control = key.modifiers.contains(KeyModifiers::CONTROL);
        let code = match key.code {
            KeyCode::Char('c') if is_control => return self.is_leaving = true,
            // Some terminals send this for Backspace.
            KeyCode::Char('h') if is_control => KeyCode::Backspace,
            _ if !key.modifiers.difference(KeyModifiers::SHIFT).is_empty() => return,
            KeyCode::Char(letter) => KeyCode::Char(letter.to_ascii_lowercase()),
            code => code,
        };
        match (std::mem::replace(&mut self.mode, Mode::Timing), code) {
            (Mode::Entering(entry), _) => self.edit(entry, code, now),
            (mode @ Mode::Asking(_), KeyCode::Enter | KeyCode::Char('n'))
                if now.uptime < self.deaf_until =>
            {
                self.mode = mode
            }
            (Mode::Asking(asking), _) => self.answer(asking, code, now),
            (Mode::ConfirmingAbort, KeyCode::Char('q' | 'y')) => self.send(Input::Abort, now),
            (Mode::ConfirmingSkip(_), KeyCode::Char('y')) => self.send(Input::SkipPart, now),
            (Mode::LeadIn { .. }, KeyCode::Char(' ') | KeyCode::Enter) => {
                self.send(Input::Start, now)
            }
            (Mode::ConfirmingAbort | Mode::ConfirmingSkip(_) | Mode::LeadIn { .. }, _) => {}
            (Mode::Timing, _) if self.view.status == Status::Ready => self.pick(code, now),
            (Mode::Timing, _) => self.command(code, now),
        }
    }

    /// The keys of the first screen.
    fn pick(&mut self, code: KeyCode, now: Now) {
        match code {
            KeyCode::Left | KeyCode::BackTab => self.day.move_section(-1),
            KeyCode::Right | KeyCode::Tab => self.day.move_section(1),
            KeyCode::Char('l') => self.day.next_level(),
            KeyCode::Char(_) | KeyCode::Enter => return self.command(code, now),
            _ => return self.scroll.press(code),
        }
        if let Some(runtime) = self.day.runtime() {
            (self.runtime, self.scroll) = (runtime, Scroll::default());
            self.look();
        }
    }

    fn command(&mut self, code: KeyCode, now: Now) {
        let status = self.view.status;
        let is_a_class = self.runtime.options().class_clock;
        let input = match code {
            // A second press on the start is no finisher.
            KeyCode::Char(' ') | KeyCode::Enter
                if is_a_class
                    && status == Status::Running
                    && self.view.elapsed_ms.as_millis() < AFTER_THE_START_MS as u32 =>
            {
                return;
            }
            // On a class clock, one athlete's finish must not end the part for all.
            KeyCode::Char(' ') | KeyCode::Enter if is_a_class && status == Status::Running => {
                Input::NoteFinish
            }
            KeyCode::Char(' ') | KeyCode::Enter
                if matches!(status, Status::Running | Status::Paused) =>
            {
                match self.board.press.clone() {
                    Some(Input::Resume) => Input::Resume,
                    _ if self.is_late(now) => return self.message = Some(TOO_SOON.into()),
                    Some(press) => press,
                    None if self.view.step.is_some() => return self.refuse(Ignored::Locked),
                    None => return self.refuse(Ignored::Waiting),
                }
            }
            KeyCode::Char('n') if now.uptime < self.steps_deaf_until => {
                return self.message = Some(TOO_SOON.into());
            }
            KeyCode::Char(' ' | 'n') | KeyCode::Enter => match (&self.view.step, status) {
                (Some(step), _) => Input::NextFor(step.number),
                (None, Status::Ready) if self.lead_in_seconds > 0 => {
                    let seconds_left = self.lead_in_seconds;
                    return self.mode =
                        Mode::LeadIn { starts_at: now.uptime + seconds_left * 1000, seconds_left };
                }
                // A press meant for the wait must not end the step that the bell has just begun.
                (None, Status::Running | Status::Paused) => return self.refuse(Ignored::Waiting),
                (None, _) => Input::Next,
            },
            KeyCode::Char('p') if status == Status::Paused => Input::Resume,
            KeyCode::Char('p') => Input::Pause,
            KeyCode::Char('u') if status.is_over() => return self.reopen(now),
            KeyCode::Char('u') if self.controls.undo.is_none() => {
                return self.message = Some("there is nothing to undo in this part".into());
            }
            KeyCode::Char('u') => return self.undo(now),
            KeyCode::Char('f' | 'a' | 'k' | '+' | '=' | '-') if self.is_late(now) => {
                return self.message = Some(TOO_SOON.into());
            }
            KeyCode::Char('f') => Input::FinishRound,
            KeyCode::Char('s') => Input::Stop,
            KeyCode::Char('a') => Input::FinishPart,
            KeyCode::Char('k') if self.is_in_scored_work() => {
                return self.mode = Mode::ConfirmingSkip(self.controls.part);
            }
            KeyCode::Char('k') => Input::SkipPart,
            KeyCode::Char('x') => Input::Penalty,
            KeyCode::Char('+' | '=') => Input::Extend(EXTENSION_MS),
            KeyCode::Char('-') => Input::Extend(-EXTENSION_MS),
            KeyCode::Char(']') => Input::AddRound,
            KeyCode::Char('[') => Input::DropRound,
            KeyCode::Char('b') => Input::Back,
            KeyCode::Char('t') if is_a_class => Input::NoteFinish,
            KeyCode::Char('r') => return self.begin_entry(Field::Reps),
            KeyCode::Char('l') => return self.begin_entry(Field::Load),
            KeyCode::Char('d') => return self.begin_entry(Field::Distance),
            KeyCode::Char('e') if status.is_over() => return self.ask(Asking::all(&self.runtime)),
            KeyCode::Char('q') if status == Status::Ready || status.is_over() => {
                return self.is_leaving = true;
            }
            KeyCode::Char('q') => return self.mode = Mode::ConfirmingAbort,
            _ => return,
        };
        if matches!(
            input,
            Input::NextFor(_) | Input::FinishRound | Input::FinishPart | Input::SkipPart
        ) {
            self.hold_presses(now, LATE_MS);
        }
        self.send(input, now);
    }

    fn undo(&mut self, now: Now) {
        let answers = |run: &Runtime| {
            run.questions().iter().filter(|it| it.step.is_some() && it.answer.is_some()).count()
        };
        let before = answers(&self.runtime);
        self.send(Input::Undo, now);
        if answers(&self.runtime) < before {
            self.message = Some("what was entered for that step is taken back too".into());
        }
    }

    fn is_in_scored_work(&self) -> bool {
        let is_scored = self.runtime.scores()[self.controls.part as usize - 1].scored;
        is_scored && matches!(self.view.status, Status::Running | Status::Paused)
    }

    fn look(&mut self) {
        let runtime = &self.runtime;
        (self.view, self.board, self.controls) =
            (runtime.view(), runtime.board(), runtime.controls());
    }

    fn hold_presses(&mut self, now: Now, length: u64) {
        self.deaf_until = self.deaf_until.max(now.uptime + length);
    }

    fn reopen(&mut self, now: Now) {
        self.send(Input::Tick, now);
        if self.runtime.reopen(now.unix_time, &mut self.events) {
            self.look();
            self.hold_presses(now, ECHO_MS);
            self.has_changed = true;
        } else {
            self.can_reopen = false;
            self.message = Some("it cannot go on now; e corrects the score".into());
        }
    }

    fn begin_entry(&mut self, field: Field) {
        let latest_work =
            self.runtime.history().steps().rfind(|step| !step.rest && !step.interrupt);
        match latest_work {
            Some(step) => {
                self.mode =
                    Mode::Entering(Box::new(TypedReport { field, step, text: String::new() }))
            }
            None => self.refuse(Ignored::NoSuchStep),
        }
    }

    fn edit(&mut self, mut entry: Box<TypedReport>, code: KeyCode, now: Now) {
        match code {
            KeyCode::Esc => return,
            KeyCode::Enter => match entry.report() {
                Ok(report) => return self.send(report.into(), now),
                Err(why) => self.message = Some(why),
            },
            _ => entry.edit(code, self.runtime.history()),
        }
        self.mode = Mode::Entering(entry);
    }

    fn ask(&mut self, asking: Option<Asking>) {
        self.mode = asking.map_or(Mode::Timing, |it| Mode::Asking(Box::new(it)));
    }

    fn answer(&mut self, mut asking: Box<Asking>, code: KeyCode, now: Now) {
        let is_yes_or_no = asking.question.kind == QuestionKind::AsWritten;
        let text = match code {
            KeyCode::Esc => return,
            KeyCode::Char('y') if is_yes_or_no => "yes".into(),
            KeyCode::Char('n') if is_yes_or_no => {
                asking.then_its_score(&self.runtime);
                "no".into()
            }
            KeyCode::Enter if !asking.is_edited => return self.ask(asking.next(&self.runtime)),
            KeyCode::Enter => asking.answer(),
            KeyCode::Char('q' | 'u' | 'r' | 'l' | 'd') if !asking.is_edited => {
                return self.command(code, now);
            }
            _ => {
                asking.edit(code);
                return self.mode = Mode::Asking(asking);
            }
        };
        match self.runtime.answer(&asking.question, &text) {
            Ok(()) => {
                self.has_changed = true;
                self.ask(asking.next(&self.runtime));
            }
            Err(error) => {
                (self.message, self.mode) = (Some(error.to_string()), Mode::Asking(asking))
            }
        }
    }

    fn send(&mut self, input: Input, now: Now) {
        let (is_tick, status) = (input == Input::Tick, self.runtime.status());
        let (clock_was_set, seen) =
            (self.runtime.follow_clock(now.unix_time, now.uptime), self.events.len());
        let outcome = self.runtime.handle(input, now.unix_time, &mut |event: Event| {
            self.rings |= matches!(event.kind, EventKind::Cue { .. });
            if !matches!(event.kind, EventKind::TimerTick { .. }) {
                self.events.push(event);
            }
        });
        if let Outcome::Ignored(reason) = outcome {
            self.refuse(reason);
        }
        let news = &self.events[seen..];
        let has_new_step = news.iter().any(|it| matches!(it.kind, EventKind::StepStarted { .. }));
        if news.iter().any(|it| matches!(it.kind, EventKind::ClockRewound { .. })) {
            let to = whole_seconds(self.runtime.elapsed());
            self.message = Some(format!("back at {to}, without the presses since; u undoes this"));
        }
        if !is_tick && news.iter().any(|it| matches!(it.kind, EventKind::InterruptComplete { .. }))
        {
            self.steps_deaf_until = now.uptime + AFTER_THE_START_MS;
            self.deaf_until = self.steps_deaf_until;
        }
        let is_a_class = self.runtime.options().class_clock;
        let clock = std::mem::replace(&mut self.view, self.runtime.view()).clock;
        let mut has_new_button = false;
        if !is_tick || !news.is_empty() || clock != self.view.clock {
            let before = std::mem::replace(&mut self.controls, self.runtime.controls());
            has_new_button =
                (&before.press, before.part) != (&self.controls.press, self.controls.part);
        }
        if !is_tick || !news.is_empty() {
            self.board = self.runtime.board();
            self.finishers = is_a_class.then(|| wall::latest_finishers(&self.runtime)).flatten();
        }
        let announcement = Announcement::among(news, &self.view).or(self.announcement.take());
        self.announcement =
            announcement.filter(|it| is_a_class && it.is_fresh(self.view.elapsed_ms));
        self.has_changed |= (outcome.is_applied() && !is_tick)
            || self.view.status != status
            || (clock_was_set && status != Status::Ready);
        let has_ended = self.view.status.is_over() && !status.is_over();

        if is_tick && (has_new_step || has_ended) {
            self.hold_presses(now, LATE_MS);
        } else if has_new_button && !has_ended {
            self.hold_presses(now, ECHO_MS);
        }
        if matches!(self.mode, Mode::ConfirmingSkip(part) if part != self.controls.part) {
            self.mode = Mode::Timing;
        }
        if has_ended {
            self.can_reopen = self.runtime.can_reopen(now.unix_time);
            // A report that is being typed is left to be finished, and a class has no score to ask for.
            if !matches!(self.mode, Mode::Entering(_)) && !is_a_class {
                self.ask(Asking::unanswered(&self.runtime));
            }
        }
    }

    fn is_late(&mut self, now: Now) -> bool {
        self.send(Input::Tick, now);
        now.uptime < self.deaf_until
    }

    fn refuse(&mut self, reason: Ignored) {
        self.message = Some(reason.to_string());
    }
}
