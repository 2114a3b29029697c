//! Finds what the presses have left unknown, of whole parts and of single steps.

mod parts;
pub(super) mod steps;

use alloc::vec;
use alloc::vec::Vec;

use super::question::{Question, QuestionKind};
use crate::runtime::amend::WorkStep;
use crate::runtime::{Runtime, Status};
use crate::score::Contest;

/// Nobody corrects more steps by hand than these.
const MOST_STEPS: usize = 400;

impl Runtime {
    /// What to ask beside the scores: those about whole parts, and then those about the latest 400
    /// steps of work. Show the [`optional`](Question::optional) ones only on request.
    ///
    /// A run that has not started has them too, for an athlete who used no timer.
    pub fn questions(&self) -> Vec<Question> {
        let (contests, cuts) = (Contest::all(self.program()), cuts(self));
        let mut questions = Vec::new();
        for (position, (score, contest)) in self.scores().iter().zip(&contests).enumerate() {
            let cut = cuts.get(position).copied().flatten();
            questions
                .extend(parts::Part { runtime: self, position, contest, score, cut }.questions());
        }
        let latest: Vec<WorkStep<'_>> = self.history().work_backwards().take(MOST_STEPS).collect();
        for &step in latest.iter().rev() {
            let cut = cuts[self.program().part_of(step.node.work.start)];
            let is_last = cut.is_some_and(|it| it.number == step.number);
            questions.extend(steps::questions(self, &contests, step, is_last));
        }
        questions
    }
}

/// For each part, its latest step if that was cut.
pub(super) fn cuts(runtime: &Runtime) -> Vec<Option<WorkStep<'_>>> {
    let mut latest = vec![None; runtime.program().parts().len()];
    for step in runtime.history().work_backwards() {
        latest[runtime.program().part_of(step.node.work.start)].get_or_insert(step);
    }
    latest.into_iter().map(|step| step.filter(|it| it.is_cut)).collect()
}

/// The count of a station is known only as the next begins, so it is asked for longer than a load.
pub(super) fn now(runtime: &Runtime, contests: &[Contest<'_>]) -> Vec<Question> {
    if !matches!(runtime.status(), Status::Running | Status::Paused) {
        return Vec::new();
    }
    let mut latest = runtime.history().work_backwards();
    let mut about_the_next = || {
        let questions = latest.next().map(|it| steps::questions(runtime, contests, it, false));
        questions.into_iter().flatten().filter(|it| !it.optional)
    };
    let (last, before) = (about_the_next(), about_the_next());
    before.filter(|it| it.kind != QuestionKind::Load).chain(last).collect()
}
