//! The two rows at the bottom: a question or a message, and the keys.

use ratatui::style::Stylize as _;
use ratatui::text::{Line, Span};
use wodloop::{Input, QuestionKind, Status};

use super::entry::{Asking, Field};
use super::session::{Mode, Session};
use super::wrap::shorten;
use crate::printable::printable;
use crate::words::score_name;

/// The most columns that the words of the big button, or of undo, may take.
const LONGEST_NAME: usize = 24;

pub fn line(session: &Session, columns: usize) -> Option<Line<'_>> {
    let message = session.message.as_deref();
    let field = |question: String, text: &str| {
        let typed = format!("{text}_").bold();
        let complaint = message.map(|message| format!("  {message}")).unwrap_or_default();
        let complaint = shorten(&complaint, columns.saturating_sub(typed.width())).red();
        let room = columns.saturating_sub(typed.width() + complaint.width());
        Line::from_iter([shorten(&question, room).into(), typed, complaint])
    };
    Some(match &session.mode {
        Mode::Entering(entry) => {
            let noun = match entry.field {
                Field::Reps => "Reps",
                Field::Load => "Load",
                Field::Distance => "Distance",
            };
            field(
                format!("{noun} in step {}, {}: ", entry.step.number, entry.step.text),
                &entry.text,
            )
        }
        Mode::Asking(asking) => field(question(asking, session), &asking.text),
        Mode::ConfirmingAbort => Line::from("End the workout now?").yellow().bold(),
        Mode::ConfirmingSkip(_) => {
            Line::from("Skip this part, and leave its score unfinished?").yellow().bold()
        }
        _ => match (message, &session.file_error) {
            (Some(message), _) => Line::from(message).yellow(),
            (None, error) => {
                let error = format!("Not saved: {}", printable(error.as_ref()?));
                Line::from(shorten(&error, columns)).red().bold()
            }
        },
    })
}

fn question(Asking { question, .. }: &Asking, session: &Session) -> String {
    let scores = session.runtime.scores();
    let part = match scores.len() {
        1 => String::new(),
        _ => format!("{}. ", score_name(&scores, question.part as usize - 1)),
    };
    let ending = match (question.kind, &question.unit) {
        (QuestionKind::AsWritten, _) => "?".into(),
        (QuestionKind::RoundsAndReps, _) => ", as in 12+7:".into(),
        (QuestionKind::Load, None) => ", load:".into(),
        (QuestionKind::RepsInAll, _) | (_, None) => ":".into(),
        (_, Some(unit)) => format!(", {unit}:"),
    };
    format!("{part}{}{ending} ", question.text)
}

/// As many of the keys as fit, the most needed first.
pub fn keys(session: &Session, width: u16) -> Line<'static> {
    let Session { view, board, controls, day, .. } = session;
    let only_if = |applies: bool, action| if applies { action } else { "" };
    let notes_finishers = session.runtime.options().class_clock && view.status == Status::Running;
    let big = shorten(controls.press.as_deref().unwrap_or_default(), LONGEST_NAME);
    let big = if notes_finishers { "Finisher" } else { &big };
    let undo = shorten(controls.undo.as_deref().unwrap_or_default(), LONGEST_NAME);
    let is_other_than = |input: &Input| notes_finishers || board.press.as_ref() != Some(input);
    let step = view.step.as_ref().map(|it| Input::NextFor(it.number));
    let keys: &[(&str, &str)] = match (&session.mode, view.status) {
        (Mode::Entering(_), _) => &[("enter", "save"), ("esc", "cancel"), ("↑↓", "another step")],
        (Mode::Asking(it), _) if it.question.kind == QuestionKind::AsWritten => {
            &[("y", "yes"), ("n", "no"), ("esc", "skip")]
        }
        (Mode::Asking(_), _) => &[("enter", "save"), ("esc", "skip")],
        (Mode::ConfirmingAbort, _) => &[("q", "end it"), ("any other key", "carry on")],
        (Mode::ConfirmingSkip(_), _) => &[("y", "skip it"), ("any other key", "carry on")],
        (Mode::LeadIn { .. }, _) => &[("space", "start now"), ("esc", "back")],
        (_, Status::Ready) => &[
            ("space", "start"),
            ("←→", only_if(day.sections().len() > 1, "section")),
            ("l", only_if(day.levels().len() > 1, "level")),
            ("q", "quit"),
        ],
        (_, status) if status.is_over() => &[
            ("q", "quit"),
            ("e", "edit score"),
            ("r", "reps"),
            ("l", "load"),
            ("u", only_if(session.can_reopen, "not done yet")),
            ("d", "distance"),
        ],
        (_, status) => &[
            ("space", big),
            ("n", only_if(step.as_ref().is_some_and(is_other_than), "next step")),
            ("x", only_if(view.can_take_penalty, "penalty")),
            ("p", only_if(status == Status::Running, "pause")),
            ("u", &undo),
            ("q", "end"),
            ("+-", only_if(view.can_extend, "15 s")),
            ("a", only_if(view.can_finish_part && is_other_than(&Input::FinishPart), "all done")),
            ("r", "reps"),
            ("l", "load"),
            ("f", only_if(view.can_finish_round && is_other_than(&Input::FinishRound), "round")),
            ("b", "back"),
            ("k", "skip part"),
            ("[]", only_if(view.can_add_round, "rounds")),
            ("s", "stop rounds"),
            ("d", "distance"),
        ],
    };
    let mut line = Line::default();
    for (key, action) in keys.iter().filter(|(_, action)| !action.is_empty()) {
        if line.width() + key.chars().count() + Span::from(*action).width() + 3 > width.into() {
            break;
        }
        line.extend([
            Span::from(format!(" {key}")).bold(),
            Span::from(format!(" {action} ")).dim(),
        ]);
    }
    line
}
