//! Compares the runtime with the model, input by input.

use proptest::prelude::*;

use super::model::{self, Model, Record, RoundEvent, Run, Score, SeenStep};
use super::seeded;
use crate::program::nodes::Node;
use crate::strategies::{self, Case, Shape};
use crate::{Event, EventKind, HostTime, Input, Millis, Report, Runtime, Timer};

/// A run and its model, side by side.
#[derive(Clone)]
pub struct Pair<'a> {
    pub runtime: Runtime,
    model: Model<'a>,
    /// `None` after an undo or a back, whose replay is silent.
    events: Option<Vec<RoundEvent>>,
}

impl<'a> Pair<'a> {
    pub fn new(runtime: Runtime, model: Model<'a>) -> Self {
        Self { runtime, model, events: Some(Vec::new()) }
    }

    /// Says whether `input` had an effect, if both say the same.
    pub fn handle(&mut self, input: &Input, now: HostTime) -> Result<bool, String> {
        let applied = self.runtime.handle(input.clone(), now, &mut |Event { at_ms, kind }| {
            let at = at_ms.as_millis();
            let event = match kind {
                EventKind::RoundsChanged { round, .. } => RoundEvent::Began(at, round),
                EventKind::RoundsComplete { rounds, ended, .. } => {
                    RoundEvent::Ended(at, rounds, ended)
                }
                EventKind::Undone => return self.events = None,
                _ => return,
            };
            self.events.iter_mut().for_each(|events| events.push(event));
        });
        match self.model.handle(input, now) {
            applies if applies == applied.is_applied() => Ok(applies),
            _ => Err(format!("the model does not agree that {input:?} is {applied:?}")),
        }
    }

    pub fn compare(&self) -> Result<(), String> {
        let (expected, found) = (self.model.run(), self.observe());
        let Run { status, elapsed, steps, records, round_events, scores } = &expected;
        same("status", &[(found.status, found.elapsed)], &[(*status, *elapsed)])?;
        same("step", &found.steps, steps)?;
        same("record", &found.records, records)?;
        same("event", self.events.as_ref().unwrap_or(round_events), round_events)?;
        let known =
            found.scores.into_iter().zip(scores).map(|(found, it)| found.filter(|_| it.is_some()));
        same("score", &Vec::from_iter(known), scores)
    }

    fn observe(&self) -> Run {
        let (history, ms) = (self.runtime.history(), Millis::as_millis);
        let step = |it: crate::Step| SeenStep {
            start: ms(it.start_ms),
            end: it.end_ms.map(ms).zip(it.ended),
            rounds: it.rounds,
            done: it
                .movements
                .into_iter()
                .zip(it.done)
                .map(|(it, done)| (it.name, done.reps))
                .collect(),
            countdown: match it.timer {
                Some(Timer::Countdown(length) | Timer::Locked(length)) => Some(ms(length)),
                _ => None,
            },
            resumes: it.resumes,
            interrupt: it.interrupt,
            athlete: it.athlete,
        };
        let record = |it: crate::Record| Record {
            label: it.label,
            parent: it.parent_id.map(|id| id as usize - 1),
            start: ms(it.start_ms),
            end: it.end_ms.map(ms),
            status: it.status,
        };
        let score = |it: crate::Score| Score {
            finished: it.finished,
            capped: it.capped,
            reps: it.reps,
            start: it.start_ms.map(ms),
            time: it.time_ms.map(ms),
            tiebreak: it.tiebreak_ms.map(ms),
            rounds: it.rounds.zip(it.extra_reps),
            intervals: it.intervals,
            splits: it.splits.iter().map(|it| (ms(it.start_ms), it.reps, it.whole)).collect(),
        };
        Run {
            status: self.runtime.status(),
            elapsed: ms(self.runtime.elapsed()),
            steps: history.steps().map(step).collect(),
            records: history.records().map(record).collect(),
            round_events: Vec::new(),
            scores: self.runtime.scores().into_iter().map(score).map(Some).collect(),
        }
    }
}

fn same<T: PartialEq + core::fmt::Debug>(
    noun: &str,
    found: &[T],
    expected: &[T],
) -> Result<(), String> {
    let differs = |&index: &usize| found.get(index) != expected.get(index);
    (0..found.len().max(expected.len())).find(differs).map_or(Ok(()), |index| {
        let (found, expected) = (found.get(index), expected.get(index));
        Err(format!("{noun} {} is\n{found:?}, and in the model\n{expected:?}", index + 1))
    })
}

/// `keep` gives what is to be played of each input.
fn agrees(case: &Case, keep: fn(&Input) -> Option<Input>) -> Result<(), String> {
    let tree = model::prepare(&case.program, &case.options);
    let mut pair = Pair::new(case.runtime(), Model::new(&tree));
    // The model cannot finish a part across an AMRAP or a ladder that is nothing but rests.
    let rests_on = |it: &Node| it.work.is_empty() && it.facts.finish.has_open_loop;
    let can_finish = !case.program.nodes().all().any(rests_on);
    for (input, now) in &case.inputs {
        let input = keep(input).filter(|it| can_finish || *it != Input::FinishPart);
        pair.handle(&input.unwrap_or(Input::Tick), *now)?;
    }
    pair.compare()
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn the_runtime_agrees_with_the_model_through_undo(case in strategies::case(&Shape::default())) {
        let keep = |it: &Input| (!matches!(it, Input::Report(_) | Input::Attempt(_) | Input::Metric(_))).then(|| it.clone());
        agrees(&case, keep).map_err(TestCaseError::fail)?;
    }

    #[test]
    fn the_runtime_agrees_with_the_model_through_reports(case in strategies::case(&Shape::default())) {
        let keep = |input: &Input| match *input {
            Input::Report(Report { step, reps, .. }) => Some(Report { step, ..Report::reps(reps?) }.into()),
            Input::Undo => Some(Report::reps(3).into()),
            Input::Attempt(_) | Input::Metric(_) => None,
            _ => Some(input.clone()),
        };
        agrees(&case, keep).map_err(TestCaseError::fail)?;
    }
}
