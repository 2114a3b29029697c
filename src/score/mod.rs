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
pub use self::typed::{ScoreError, TypedScore};
use self::written::Written;
use crate::runtime::Runtime;

impl Runtime {
    /// A score for each part of the workout as things stand, and then any totals of several parts.
    ///
    /// One that was [typed](Self::enter_score) stands in the place of what the presses made.
    pub fn scores(&self) -> Vec<Score> {
        let contests = Contest::all(self.resolved());
        let mut scores = sheet::scores(self.history(), &contests);
        for (position, contest) in contests.iter().enumerate() {
            if !contest.parts.is_empty() {
                let written = Written::new(contest, self.resolved());
                let is_typed = contest.parts.clone().any(|it| self.entered.has(it as u32));
                scores.push(sum::of(&written, &scores[contest.parts.clone()], is_typed));
            }
            if let Some(typed) = self.typed_score(position, contest) {
                scores[position] = typed;
            }
        }
        scores
    }
}
