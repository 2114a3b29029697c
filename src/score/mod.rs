//! Results: scores from a run or from what an athlete types, their places, and the work done.

mod card;
mod contest;
mod fingerprint;
mod lifts;
mod plausible;
mod rank;
mod result;
mod sets;
mod sheet;
mod sum;
mod text;
mod totals;
mod typed;
mod work_key;
mod written;

use alloc::vec::Vec;

pub(crate) use self::contest::Contest;
pub use self::lifts::best_lifts;
pub use self::rank::{Incomparable, places};
pub use self::result::{Exclusion, Lift, Score, Split};
pub(crate) use self::text::Counted;
pub(crate) use self::totals::of_plan as totals_of_plan;
pub use self::totals::{Total, TotalAmount};
#[cfg(feature = "fit")]
pub(crate) use self::typed::TypedPart;
pub use self::typed::{ScoreError, TypedScore};
use self::written::Written;
use crate::program::Millis;
use crate::runtime::Runtime;
use crate::runtime::books::Amendment;

impl Runtime {
    /// A score for each part of the workout as things stand, and then any totals of several parts.
    ///
    /// A score that was [typed](Self::enter_score) replaces the score that the presses made.
    pub fn scores(&self) -> Vec<Score> {
        let contests = Contest::all(self.resolved());
        let mut scores = sheet::scores(self.history(), &contests);
        for (position, contest) in contests.iter().enumerate() {
            if !contest.parts.is_empty() {
                let written = Written::new(contest, self.resolved());
                let is_typed = contest.parts.clone().any(|it| self.entered.has(it as u32));
                scores.push(sum::of(&written, &scores[contest.parts.clone()], is_typed));
            }
            let start = scores[position].start_ms;
            if let Some(typed) = self.typed_score(position, contest) {
                scores[position] = typed;
            }
            self.apply_amendments(&mut scores[position], contest, start);
        }
        scores
    }

    /// Gives the `score` of `contest`, which began at `start`, what the run's amendments say of it.
    fn apply_amendments(&self, score: &mut Score, contest: &Contest<'_>, start: Option<Millis>) {
        score.modified |= self.options().class_clock;
        for amendment in self.history().amendments() {
            match (amendment, start) {
                (Amendment::Change(work), _) => {
                    score.modified |=
                        work.start < contest.work.end && contest.work.start < work.end;
                }
                (&Amendment::Finish { work, at }, Some(start))
                    if contest.parts.is_empty() && contest.work.contains(&work) =>
                {
                    score.finishes_ms.push(at.since(start));
                }
                _ => {}
            }
        }
        score.can_be_best &= !score.modified;
    }
}
