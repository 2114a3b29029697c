//! What the athlete types on the timer: a report, or the answers that a score still lacks.

use ratatui::crossterm::event::KeyCode;
use wodloop::{History, Question, QuestionKind, Report, Runtime, Step};

use crate::inputs::{self, parsed};

const LONGEST_ENTRY: usize = 16;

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

impl Entry {
    pub fn edit(&mut self, code: KeyCode, history: History<'_>) {
        let work = |number| history.step(number).filter(|step| !step.rest);
        let (current, latest) = (self.step.number, history.steps().len() as u32);
        let other = match code {
            KeyCode::Up => (1..current).rev().find_map(work),
            KeyCode::Down => (current + 1..=latest).find_map(work),
            _ => return type_into(&mut self.text, code),
        };
        if let Some(step) = other {
            self.step = step;
        }
    }

    pub fn report(&self) -> Result<Report, String> {
        let text = self.text.trim();
        let report = match self.field {
            Field::Reps => Report::reps(text.parse().map_err(|_| "expected a whole number")?),
            Field::Distance => Report::distance(parsed(text)?),
            Field::Load => Report::load(inputs::load(text)?),
        };
        Ok(report.for_step(self.step.number))
    }
}

/// The questions of a run that is over, one at a time.
#[derive(Debug)]
pub struct Asking {
    pub question: Question,
    pub text: String,
    /// The next is last.
    later: Vec<Question>,
}

impl Asking {
    /// Those that are `wanted` of the questions that the run needs, if there are any.
    pub fn begin(runtime: &Runtime, wanted: fn(&Question) -> bool) -> Option<Self> {
        let needed = runtime.questions().into_iter().filter(|it| !it.optional && wanted(it));
        Self::first_of(needed.rev().collect(), runtime)
    }

    pub fn next(self, runtime: &Runtime) -> Option<Self> {
        Self::first_of(self.later, runtime)
    }

    fn first_of(mut later: Vec<Question>, runtime: &Runtime) -> Option<Self> {
        let question = later.pop()?;
        let text = match question.kind {
            QuestionKind::RoundsAndReps => {
                format!("{}+", runtime.scores().get(question.part as usize - 1)?.rounds?)
            }
            _ => String::new(),
        };
        Some(Self { question, text, later })
    }

    /// Takes only what an answer is made of, so that a late press for the workout is not typed.
    pub fn edit(&mut self, code: KeyCode) {
        let is_taken =
            matches!(code, KeyCode::Backspace | KeyCode::Char('0'..='9' | '+' | '.' | ','));
        if is_taken && self.question.kind != QuestionKind::AsWritten {
            type_into(&mut self.text, code);
        }
    }

    /// Whether the athlete has given no answer.
    pub fn is_blank(&self) -> bool {
        self.text.is_empty() || self.text.ends_with('+')
    }
}

fn type_into(text: &mut String, code: KeyCode) {
    match code {
        KeyCode::Backspace => _ = text.pop(),
        KeyCode::Char(typed) if text.len() < LONGEST_ENTRY && !typed.is_control() => {
            text.push(typed)
        }
        _ => {}
    }
}
