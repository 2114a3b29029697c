//! Finds what the presses have left unknown, of whole parts and of single steps.

mod parts;
pub(super) mod stations;
mod steps;

use alloc::vec;
use alloc::vec::Vec;

use super::question::{Question, QuestionKind};
use crate::program::Movement;
use crate::runtime::history::WorkStep;
use crate::runtime::{Runtime, Status};
use crate::score::Contest;

/// Nobody corrects more steps by hand than these.
const MOST_STEPS: usize = 400;

impl Runtime {
    /// The questions to show beside the scores: first about whole parts, and then about the latest
    /// 400 steps of work. Show the [`optional`](Question::optional) ones only on request.
    ///
    /// A run that has not started has questions too, for an athlete who used no timer.
    pub fn questions(&self) -> Vec<Question> {
        let (contests, last_steps) = (Contest::all(self.resolved()), latest_steps(self));
        let mut questions = Vec::new();
        for (position, (score, contest)) in self.scores().iter().zip(&contests).enumerate() {
            let latest = last_steps.get(position).copied().flatten();
            let part = parts::Part { runtime: self, position, contest, score, latest };
            questions.extend(part.questions());
        }
        let latest: Vec<WorkStep<'_>> = self.history().work_backwards().take(MOST_STEPS).collect();
        for &step in latest.iter().rev() {
            let part = self.resolved().parts().position_of(step.node.work.start);
            // A typed score stands in the place of how far the last step got.
            let is_last = last_steps[part].is_some_and(|it| it.number == step.number)
                && !self.entered.has(part as u32);
            questions.extend(steps::questions(
                self,
                &contests,
                step,
                steps::Asking::All { is_last: is_last && step.is_cut },
            ));
        }
        questions
    }
}

/// For each part, its latest step.
pub(super) fn latest_steps(runtime: &Runtime) -> Vec<Option<WorkStep<'_>>> {
    let mut latest = vec![None; runtime.resolved().parts().all().len()];
    for step in runtime.history().work_backwards() {
        latest[runtime.resolved().parts().position_of(step.node.work.start)].get_or_insert(step);
    }
    latest
}

/// Whether the `part` with this number, from 1, was given a time for all its work.
pub(super) fn is_typed_as_finished(runtime: &Runtime, part: u32) -> bool {
    let entered = part.checked_sub(1).and_then(|it| runtime.entered.get(it));
    entered.is_some_and(|it| it.is_finished() && it.time_ms.is_some())
}

fn is_all_distance(runtime: &Runtime, contest: &Contest<'_>) -> bool {
    let own = runtime.resolved().nodes().all().filter(|it| contest.holds(it));
    own.flat_map(|it| it.movements()).all(Movement::is_a_distance)
}

/// The count of a station is known only as the next begins, so it is asked for longer than a load.
pub(super) fn now(runtime: &Runtime, contests: &[Contest<'_>]) -> Vec<Question> {
    if !matches!(runtime.status(), Status::Running | Status::Paused) {
        return Vec::new();
    }
    let mut latest = runtime.history().work_backwards();
    let mut about_the_next = || {
        let questions = latest
            .next()
            .map(|it| steps::questions(runtime, contests, it, steps::Asking::Unknowns));
        questions.into_iter().flatten()
    };
    let (last, before) = (about_the_next(), about_the_next());
    before.filter(|it| it.kind != QuestionKind::Load).chain(last).collect()
}
