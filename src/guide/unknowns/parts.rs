//! The questions about a whole part. An answer neither adds one nor takes one away.

use alloc::string::{String, ToString as _};

use super::{is_all_distance, is_typed_as_finished, stations};
use crate::guide::question::{Question, QuestionKind};
use crate::program::ScoreKind;
use crate::runtime::history::WorkStep;
use crate::runtime::protocol::{End, Entered};
use crate::runtime::{Runtime, Status};
use crate::score::{Contest, Score};

pub(super) struct Part<'a> {
    pub runtime: &'a Runtime,
    /// That of its score, from 0.
    pub position: usize,
    pub contest: &'a Contest<'a>,
    pub score: &'a Score,
    /// Its latest step.
    pub latest: Option<WorkStep<'a>>,
}

impl Part<'_> {
    pub fn questions(&self) -> impl Iterator<Item = Question> + use<> {
        let unknown = self.unknown().filter(|_| self.score.scored && self.contest.parts.is_empty());

        let lacks_sets = self.score.kind == ScoreKind::Load
            && self.runtime.history().has_unpressed_steps(&self.contest.work);
        let is_needed = lacks_sets || (!self.has_started() && unknown.is_none());
        let optional = !(is_needed && self.score.scored);
        let (is_typed, text) = (self.entered().is_some(), self.score.text.clone());
        let whole = self.question(QuestionKind::Score, "Score", is_typed, text);
        unknown.into_iter().chain([Question { optional, ..whole }])
    }

    fn unknown(&self) -> Option<Question> {
        let (Self { runtime, score, latest, .. }, entered) = (self, self.entered());
        let was_reached = latest.is_some() || score.start_ms.is_some() || entered.is_some();
        if self.has_started() && !was_reached {
            return None;
        }
        let cut = latest.filter(|it| it.is_cut);
        let tallies = cut.map(|it| runtime.history().tallies_of(it.number)).unwrap_or_default();
        let mut counts = tallies.iter().filter(|it| !it.picked.movement.is_a_distance());
        let is_answered = (entered.is_some() || counts.any(|it| it.reported.reps.is_some()))
            && !is_typed_as_finished(runtime, self.number());
        let asks_for_reps = match score.kind {
            // It may have ended in a rest or an interrupt, with no step of its work open.
            ScoreKind::Time if self.has_started() => {
                let fell_short = !score.capped && score.time_ms.is_some();
                cut.is_some() || !(score.finished || fell_short)
            }
            // Nobody fills in each interval of a Tabata afterwards.
            ScoreKind::Reps if self.contest.is_a_tabata => self.has_started(),
            ScoreKind::Reps => {
                tallies.iter().any(|it| it.picked.worth().is_some())
                    && cut.is_some_and(|it| stations::unreached(runtime, it).is_none())
            }
            _ => false,
        };
        Some(match score.kind {
            ScoreKind::Rounds => {
                let text = score.text.clone();
                self.question(QuestionKind::RoundsAndReps, "Rounds and reps", is_answered, text)
            }
            ScoreKind::Intervals if self.may_be_as_written() => {
                let is_so = entered.is_some_and(|it| it.end == End::AsWritten);
                let kind = QuestionKind::AsWritten;
                Question {
                    assumed: None,
                    ..self.question(kind, "All as written", is_so, "yes".into())
                }
            }
            _ if asks_for_reps && !is_all_distance(runtime, self.contest) => {
                let (kind, reps) = (QuestionKind::RepsInAll, score.reps.to_string());
                Question {
                    unit: Some("reps".into()),
                    ..self.question(kind, "Reps in all", is_answered, reps)
                }
            }
            _ => return None,
        })
    }

    fn has_started(&self) -> bool {
        self.runtime.status() != Status::Ready
    }

    fn entered(&self) -> Option<&Entered> {
        self.runtime.entered.get(self.position as u32)
    }

    fn may_be_as_written(&self) -> bool {
        let Self { runtime, score, .. } = self;
        let is_in_doubt = self.entered().is_some() || score.intervals < score.total_intervals;
        is_in_doubt && runtime.resolved().score("as written", Some(self.number())).is_ok()
    }

    fn number(&self) -> u32 {
        self.position as u32 + 1
    }

    fn question(
        &self,
        kind: QuestionKind,
        text: &str,
        is_answered: bool,
        value: String,
    ) -> Question {
        let (answer, assumed) = if is_answered { (Some(value), None) } else { (None, Some(value)) };
        Question {
            kind,
            part: self.number(),
            step: None,
            movement: 0,
            text: text.into(),
            unit: None,
            optional: false,
            answer,
            assumed,
        }
    }
}
