//! What keys and time do to a run on the timer.

use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use wodloop::{
    Diagnostic, Event, EventKind, Ignored, Input, Outcome, Report, Runtime, Status, Step, View,
};

use super::clock::Now;
use crate::inputs::{self, parsed};

/// The lead-in rings for this many seconds, as any countdown does.
const COUNTDOWN_SECONDS: u64 = 3;
const LONGEST_ENTRY: usize = 16;

#[derive(Debug)]
pub enum Mode {
    Timing,
    /// Counting down to the start, which is at an uptime.
    LeadIn {
        starts_at: u64,
        seconds_left: u64,
    },
    Entering(Box<Entry>),
    ConfirmingAbort,
}

/// A report being typed.
#[derive(Debug)]
pub struct Entry {
    pub field: Field,
    pub step: Step,
    pub text: String,
}

#[derive(Clone, Copy, Debug)]
pub enum Field {
    Reps,
    Load,
    Distance,
}

#[derive(Debug)]
pub struct Session {
    pub runtime: Runtime,
    /// What is on the screen, which is what a press is meant for.
    pub view: View,
    pub mode: Mode,
    pub warnings: Vec<String>,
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
    lead_in_seconds: u64,
}

impl Session {
    pub fn new(runtime: Runtime, warnings: &[Diagnostic], lead_in_seconds: u16) -> Self {
        Self {
            view: runtime.view(),
            runtime,
            mode: Mode::Timing,
            warnings: warnings.iter().map(Diagnostic::to_string).collect(),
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
            (Mode::ConfirmingAbort, KeyCode::Char('q' | 'y')) => self.send(Input::Abort, now),
            (Mode::LeadIn { .. }, KeyCode::Char(' ') | KeyCode::Enter) => {
                self.send(Input::Start, now)
            }
            (Mode::ConfirmingAbort | Mode::LeadIn { .. }, _) => {}
            (Mode::Timing, _) => self.command(code, now),
        }
    }

    fn command(&mut self, code: KeyCode, now: Now) {
        let status = self.view.status;
        let input = match code {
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
            KeyCode::Char('u') => Input::Undo,
            KeyCode::Char('f') => Input::FinishRound,
            KeyCode::Char('s') => Input::Stop,
            KeyCode::Char('a') => Input::FinishPart,
            KeyCode::Char('k') => Input::SkipPart,
            KeyCode::Char('x') => Input::Penalty,
            KeyCode::Char('r') => return self.begin_entry(Field::Reps),
            KeyCode::Char('l') => return self.begin_entry(Field::Load),
            KeyCode::Char('d') => return self.begin_entry(Field::Distance),
            KeyCode::Char('q') if status == Status::Ready || status.is_over() => {
                return self.is_leaving = true;
            }
            KeyCode::Char('q') => return self.mode = Mode::ConfirmingAbort,
            _ => return,
        };
        self.send(input, now);
    }

    fn begin_entry(&mut self, field: Field) {
        let latest_work =
            self.runtime.history().steps().rfind(|step| !step.rest && !step.interrupt);
        match latest_work {
            Some(step) => {
                self.mode = Mode::Entering(Box::new(Entry { field, step, text: String::new() }))
            }
            None => self.refuse(Ignored::NoSuchStep),
        }
    }

    fn edit(&mut self, mut entry: Box<Entry>, code: KeyCode, now: Now) {
        let history = self.runtime.history();
        let work = |number| history.step(number).filter(|step| !step.rest);
        let (current, latest) = (entry.step.number, history.steps().len() as u32);
        match code {
            KeyCode::Esc => return,
            KeyCode::Enter => match entry.report() {
                Ok(report) => return self.send(report.for_step(current).into(), now),
                Err(why) => self.message = Some(why),
            },
            KeyCode::Up => entry.step = (1..current).rev().find_map(work).unwrap_or(entry.step),
            KeyCode::Down => {
                entry.step = (current + 1..=latest).find_map(work).unwrap_or(entry.step)
            }
            KeyCode::Backspace => _ = entry.text.pop(),
            KeyCode::Char(typed) if entry.text.len() < LONGEST_ENTRY && !typed.is_control() => {
                entry.text.push(typed)
            }
            _ => {}
        }
        self.mode = Mode::Entering(entry);
    }

    fn send(&mut self, input: Input, now: Now) {
        let (is_tick, status) = (input == Input::Tick, self.runtime.status());
        let clock_was_set = self.runtime.follow_clock(now.unix_time, now.uptime);
        let outcome = self.runtime.handle(input, now.unix_time, &mut |event: Event| {
            self.rings |= matches!(event.kind, EventKind::Cue { .. });
            if !matches!(event.kind, EventKind::TimerTick { .. }) {
                self.events.push(event);
            }
        });
        self.view = self.runtime.view();
        if let Outcome::Ignored(reason) = outcome {
            self.refuse(reason);
        }
        self.has_changed |= (outcome.is_applied() && !is_tick)
            || self.view.status != status
            || (clock_was_set && status != Status::Ready);
    }

    fn refuse(&mut self, reason: Ignored) {
        self.message = Some(reason.to_string());
    }
}

impl Entry {
    fn report(&self) -> Result<Report, String> {
        let text = self.text.trim();
        Ok(match self.field {
            Field::Reps => Report::reps(text.parse().map_err(|_| "expected a whole number")?),
            Field::Distance => Report::distance(parsed(text)?),
            Field::Load => Report::load(inputs::load(text)?),
        })
    }
}
