//! Which of two scores is the better, and the places on a leaderboard.

use alloc::vec;
use alloc::vec::Vec;
use core::cmp::Ordering;

use super::Score;
use crate::program::{Millis, ScoreKind};
use crate::sort;

/// Scores that cannot share a leaderboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("scores {} and {} cannot be ranked together, as {reason}", first + 1, second + 1)]
#[non_exhaustive]
pub struct Incomparable {
    /// The position in the list, from 0, of the first of two scores that cannot be compared.
    pub first: usize,
    /// The position of the second of those two scores.
    pub second: usize,
    reason: &'static str,
}

/// The place of each of `scores`, from 1. A tie shares a place and skips the next: 1, 2, 2, 4.
///
/// ```
/// use wodloop::{Options, places};
///
/// let grace = wodloop::parse("30 clean and jerks for time")?;
/// let score = |text| grace.score(text, None, &Options::default()).map(|it| it.score);
/// let scores = [score("2:10 scaled")?, score("3:05")?, score("2:40 Rx")?, score("3:05")?];
/// assert_eq!(places(&scores)?, [4, 2, 1, 2]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If they measure different things, or only some of their loads have a unit of weight.
pub fn places(scores: &[Score]) -> Result<Vec<u32>, Incomparable> {
    differ(scores, |it| Some((it.kind, it.sets)), "they are of different kinds")?;
    let class = |it: &Score| Some(it.load?.heaviness()).filter(|it| it.1 > 0).map(|it| it.0);
    differ(scores, class, "only one of their loads is in kg or lb")?;
    let is_measured = |it: &Score| {
        let has_result = it.kind == ScoreKind::Distance && (it.distance.is_some() || it.reps > 0);
        has_result.then_some(it.distance.is_some())
    };
    differ(scores, is_measured, "one is a distance, and the other is in reps or calories")?;
    let keys = Vec::from_iter(scores.iter().map(Score::rank_key));
    let order = sort::order(scores.len(), &|a, b| keys[a].cmp(&keys[b]));
    let (mut places, mut place) = (vec![0; scores.len()], 1);
    for equals in order.chunk_by(|&a, &b| keys[a] == keys[b]) {
        equals.iter().for_each(|&it| places[it] = place);
        place += equals.len() as u32;
    }
    Ok(places)
}

/// Refuses the first two of `scores` that have a `quality`, and not the same.
fn differ<T: PartialEq>(
    scores: &[Score],
    quality: fn(&Score) -> Option<T>,
    reason: &'static str,
) -> Result<(), Incomparable> {
    let mut qualities =
        scores.iter().enumerate().filter_map(|(index, it)| Some((index, quality(it)?)));
    let Some((first, own)) = qualities.next() else { return Ok(()) };
    qualities
        .find(|it| it.1 != own)
        .map_or(Ok(()), |(second, _)| Err(Incomparable { first, second, reason }))
}

impl Score {
    /// Orders scores of one part, best first: `scores.sort_by(Score::rank)`.
    ///
    /// A harder level comes first, and then finishers. Between equal scores the earlier tiebreak
    /// time wins, or else more tiebreak reps, and any tiebreak beats none. Last come the scores
    /// that are not plausible, and then those with an exclusion. Scores of different kinds are only
    /// kept apart, whereas [`places`] refuses them.
    pub fn rank(&self, other: &Self) -> Ordering {
        self.rank_key().cmp(&other.rank_key())
    }

    /// Numbers that sort as [`rank`](Self::rank) does, for a host that sorts in another language.
    /// Do not store them, as a later release may give others.
    pub fn rank_key(&self) -> [u64; 10] {
        let exclusion = self.exclusion.map_or(0, |it| it as u64 + 1);
        let level = if exclusion == 0 { self.level_rank.unwrap_or(1).into() } else { 0 };
        let [a, b, c, d] = self.merit();
        let time = self.tiebreak_ms.map_or(u64::MAX, |it| it.as_millis().into());
        let reps = self.tiebreak_reps.map_or(0, |it| u64::from(it) + 1);
        // `!` reverses the order of what is better when it is greater.
        [self.kind as u64, exclusion, (!self.plausible).into(), level, !a, !b, !c, !d, time, !reps]
    }

    /// A key that is greater for a better score.
    fn merit(&self) -> [u64; 4] {
        let speed = |time: Millis| u64::from(u32::MAX - time.as_millis());
        let reach = self.distance.map_or(0, |it| it.reach());
        match self.kind {
            ScoreKind::Time if self.finished => match (self.counted_time(), self.own_time()) {
                (Some(time), _) => [3, speed(time), 0, 0],
                (None, Some(in_all)) => [2, speed(in_all), 0, 0],
                (None, None) => [1, 0, 0, 0],
            },
            ScoreKind::Time => {
                let time = self.counted_time().filter(|_| !self.capped);
                [0, self.reps, reach, time.map_or(0, speed)]
            }
            ScoreKind::Hold => {
                [self.counted_time().unwrap_or_default().as_millis().into(), 0, 0, 0]
            }
            ScoreKind::Reps => match self.set_reps {
                Some(reps) => [1, reps.thousandths().into(), 0, 0],
                None => [0, self.reps, self.lowest.unwrap_or(0), 0],
            },
            ScoreKind::Rounds => {
                [self.rounds.unwrap_or(0).into(), self.extra_reps.unwrap_or(0), reach, 0]
            }
            ScoreKind::Intervals => [self.intervals.unwrap_or(0).into(), self.reps, 0, 0],
            ScoreKind::Load => self.load.map_or([0; 4], |load| {
                let (class, weight) = load.merit(self.assisted);
                [1, class.into(), weight, 0]
            }),
            ScoreKind::Distance => [reach, if reach > 0 { 0 } else { self.reps }, 0, 0],
        }
    }
}
