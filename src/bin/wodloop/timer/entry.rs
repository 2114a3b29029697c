//! What the athlete types on the timer: a report, or the answers that a score still lacks.

use ratatui::crossterm::event::KeyCode;
use wodloop::{History, Question, QuestionKind, Report, Runtime, Step};

use crate::inputs::{self, parsed};

const LONGEST_ENTRY: usize = 40;

/// A report being typed.
#[derive(Debug)]
pub struct TypedReport {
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

impl TypedReport {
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
    /// It begins as the earlier answer, or as the rounds that were pressed.
    pub text: String,
    pub is_edited: bool,
    /// The next is last.
    later: Vec<Question>,
}

impl Asking {
    /// Those that the run needs, and has no answer to.
    pub fn unanswered(runtime: &Runtime) -> Option<Self> {
        let open = runtime.questions().into_iter().filter(|it| !it.optional && it.answer.is_none());
        Self::first_of(open.rev().collect(), runtime)
    }

    /// All that the run needs, with the whole score of each part that needs nothing.
    pub fn all(runtime: &Runtime) -> Option<Self> {
        let (questions, scores) = (runtime.questions(), runtime.scores());
        let needs_nothing = |part| questions.iter().all(|it| it.part != part || it.optional);
        let counts = |part: u32| scores.len() == 1 || scores[part as usize - 1].scored;
        let is_asked = |it: &&Question| {
            !it.optional
                || (it.kind == QuestionKind::Score && counts(it.part) && needs_nothing(it.part))
        };
        Self::first_of(questions.iter().filter(is_asked).rev().cloned().collect(), runtime)
    }

    /// An answer may have made later questions needless.
    pub fn next(mut self, runtime: &Runtime) -> Option<Self> {
        let subject = |it: &Question| (it.kind, it.part, it.step, it.movement);
        let needed =
            Vec::from_iter(runtime.questions().iter().filter(|it| !it.optional).map(subject));
        self.later.retain(|it| it.step.is_none() || needed.contains(&subject(it)));
        Self::first_of(self.later, runtime)
    }

    /// Asks next for the whole score of the same part.
    pub fn then_its_score(&mut self, runtime: &Runtime) {
        let own = (QuestionKind::Score, self.question.part);
        self.later.extend(runtime.questions().into_iter().find(|it| (it.kind, it.part) == own));
    }

    fn first_of(mut later: Vec<Question>, runtime: &Runtime) -> Option<Self> {
        let question = later.pop()?;
        let pressed = || {
            let scores =
                (question.kind == QuestionKind::RoundsAndReps).then(|| runtime.scores())?;
            let rounds = scores.get(question.part as usize - 1)?.rounds.filter(|&it| it > 0)?;
            Some(format!("{rounds}+"))
        };
        let text = question.answer.clone().or_else(pressed).unwrap_or_default();
        Some(Self { question, text, is_edited: false, later })
    }

    /// An answer begins with a digit, so that a late press for the workout is not typed.
    pub fn edit(&mut self, code: KeyCode) {
        let is_a_start = matches!(code, KeyCode::Backspace | KeyCode::Char('0'..='9'));
        if self.question.kind == QuestionKind::AsWritten || !(self.is_edited || is_a_start) {
            return;
        }
        // A second `+` shows that the first digits were the rounds.
        if let (KeyCode::Char('+'), Some((_, typed))) = (code, self.text.split_once('+')) {
            self.text = typed.into();
        }
        type_into(&mut self.text, code);
        self.is_edited = true;
    }

    pub fn answer(&self) -> String {
        let text = self.text.trim();
        if text.ends_with('+') { format!("{text}0") } else { text.into() }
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
