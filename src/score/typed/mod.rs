//! Scores as athletes type them.
//!
//! ```text
//! text ─▶ tokens ─▶ level ─▶ said ─▶ check ─▶ Entered ─▶ settle ─▶ Score
//!                                                    └─▶ work   ─▶ totals
//! ```

mod check;
mod error;
mod level;
mod said;
mod settle;
mod tokens;
mod work;

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use serde::Serialize;

use self::error::Refusal;
pub use self::error::ScoreError;
use self::said::Said;
use self::work::Work;
use super::contest::Contest;
use super::lifts::Lifts;
use super::totals::Tallies;
use super::written::Written;
use super::{Score, Total, plausible};
use crate::program::{Level, Program, ScoreKind, limits};
use crate::resolved::{Options, Resolved};
use crate::runtime::Runtime;
use crate::runtime::protocol::{End, Entered};
use crate::runtime::work::Amounts;

/// A typed score that fits its workout, and the work that it stands for.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct TypedScore {
    /// The score, which has no splits.
    pub score: Score,
    /// The work by movement, as far as the score tells.
    pub totals: Vec<Total>,
    /// Whether `totals` has all the work. A heaviest set, say, does not tell what the others
    /// weighed.
    pub totals_complete: bool,
}

/// What a typed score says of one part of a run.
#[cfg(feature = "fit")]
pub(crate) struct TypedPart<'a> {
    pub position: usize,
    pub score: Score,
    pub work: Work<'a>,
    /// The load of each set, if they were listed. That of a missed set is zero.
    pub loads: &'a [crate::Load],
    /// Whether no other work was done, whatever was pressed.
    pub is_all_of_it: bool,
    /// What the part's timers add up to, if it ran its course.
    pub least_time: crate::Millis,
    /// Whether the part lasts for exactly its `least_time`.
    pub has_set_time: bool,
}

impl Program {
    /// Reads a score as an athlete types it, such as `8:42 Rx`, `12+7`, `capped 80` or `225#`.
    ///
    /// `part` is the score's number, from 1, among the [scores of a run](Runtime::scores). It may
    /// be left out where only one part is scored. For a script with levels, use
    /// [`Parsed::score`](crate::Parsed::score).
    ///
    /// ```
    /// let cindy = wodloop::parse("20:00 AMRAP 5 Pullups, 10 Pushups, 15 Squats")?.program;
    /// let typed = cindy.score("367", None, &Default::default())?;
    /// assert_eq!(typed.score.text, "12+7");
    /// assert_eq!(typed.totals[1].to_string(), "Pushups: 122 reps");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the text is no score of that kind, is ambiguous, or says what the workout does not allow.
    pub fn score(
        &self,
        text: &str,
        part: Option<u32>,
        options: &Options,
    ) -> Result<TypedScore, ScoreError> {
        self.score_among(&[], text, part, options)
    }

    /// Like `score`, by the one of `levels` that the text names, if it names any.
    pub(crate) fn score_among(
        &self,
        levels: &[&Self],
        text: &str,
        part: Option<u32>,
        options: &Options,
    ) -> Result<TypedScore, ScoreError> {
        read(&self.resolve(options), levels, text, part).map(|(_, _, typed)| typed)
    }
}

impl Resolved {
    /// Like [`Program::score`], by the parts that were resolved.
    pub(crate) fn score(&self, text: &str, part: Option<u32>) -> Result<TypedScore, ScoreError> {
        read(self, &[], text, part).map(|(_, _, typed)| typed)
    }
}

impl Runtime {
    /// Gives a part the score that an athlete typed, as [`Program::score`] reads it. That stands in
    /// the place of what the presses make, at any point of the run, and is saved with it. A run has
    /// only its own level, so another that the text names labels the score and changes no work.
    ///
    /// # Errors
    /// As for [`Program::score`]. An earlier typed score then stays.
    pub fn enter_score(&mut self, text: &str, part: Option<u32>) -> Result<TypedScore, ScoreError> {
        let (position, entered, mut typed) = read(self.resolved(), &[], text, part)?;
        self.apply_amendments(&mut typed.score, &Contest::all(self.resolved())[position], None);
        *self.entered.at(position as u32) =
            Entered { is_modified: typed.score.modified, ..entered };
        Ok(typed)
    }

    /// Takes back the typed score of a part, and says whether it had one.
    pub fn clear_score(&mut self, part: Option<u32>) -> bool {
        let position = position(&Contest::all(self.resolved()), part);
        position.is_ok_and(|it| self.entered.remove(it as u32).is_some())
    }

    pub(super) fn typed_score(&self, position: usize, contest: &Contest<'_>) -> Option<Score> {
        let entered = self.entered.get(position as u32)?;
        let written = Written::new(contest, self.resolved());
        Some(score_of(entered, &written, &work::done(entered, &written)))
    }

    /// The work that the typed scores stand for.
    pub(super) fn typed_work<'a>(
        &'a self,
        contests: &'a [Contest<'a>],
    ) -> impl Iterator<Item = Amounts<'a>> {
        self.entries(contests)
            .flat_map(|(_, entered, written)| work::done(entered, &written).amounts)
    }

    /// Each part that has a typed score, in order.
    #[cfg(feature = "fit")]
    pub(crate) fn typed_parts<'a>(
        &'a self,
        contests: &'a [Contest<'a>],
    ) -> impl Iterator<Item = TypedPart<'a>> {
        self.entries(contests).map(|(position, entered, written)| {
            let work = work::done(entered, &written);
            let duration = written.duration().filter(|_| entered.is_finished());
            let (least_time, most_time) = duration.unwrap_or_default();
            TypedPart {
                position,
                score: score_of(entered, &written, &work),
                is_all_of_it: work.is_complete || !entered.loads.is_empty(),
                loads: &entered.loads,
                least_time,
                has_set_time: most_time == Some(least_time),
                work,
            }
        })
    }

    /// The position of each part that has a typed score, that score, and what is written of the part.
    fn entries<'a>(
        &'a self,
        contests: &'a [Contest<'a>],
    ) -> impl Iterator<Item = (usize, &'a Entered, Written<'a>)> {
        let parts = self.resolved().parts().all().len() as u32;
        self.entered.iter().take_while(move |it| it.0 < parts).map(|(part, entered)| {
            (part as usize, entered, Written::new(&contests[part as usize], self.resolved()))
        })
    }
}

fn read(
    default: &Resolved,
    levels: &[&Program],
    text: &str,
    part: Option<u32>,
) -> Result<(usize, Entered, TypedScore), ScoreError> {
    let contests = Contest::all(default);
    let kind = contests[position(&contests, part).map_err(|it| it.explain(None))?].kind;
    let explain = |refusal: Refusal| refusal.explain(Some(kind));
    let mut tokens = match text.len() <= limits::SCORE_BYTES {
        true => tokens::read(text).map_err(explain)?,
        false => return Err(explain(Refusal::TooLong)),
    };
    let levels = if levels.is_empty() { &[default.program()] } else { levels };
    let offered: Vec<&Level> = levels.iter().filter_map(|it| it.level()).collect();
    let level = level::take(&mut tokens, &offered).map_err(explain)?;
    let named = levels.iter().find(|it| level.is_some() && it.level() == level.as_ref());
    let other =
        named.filter(|it| **it != default.program()).map(|it| it.resolve(default.options()));
    let resolved = other.as_ref().unwrap_or(default);

    let contests = Contest::all(resolved);
    let position = position(&contests, part).map_err(|it| it.explain(None))?;
    let written = Written::new(&contests[position], resolved);
    let explain = |refusal: Refusal| refusal.explain(Some(written.contest.kind));
    let has_distances =
        written.length_unit().is_some() || written.contest.kind == ScoreKind::Distance;
    let mut said = Said::read(&tokens, has_distances).map_err(explain)?;
    // `Rx` alone is all there is to say of an EMOM, or of a hold with a set time.
    if said.values.is_empty()
        && said.end.is_none()
        && level.is_some()
        && matches!(written.contest.kind, ScoreKind::Intervals | ScoreKind::Hold)
    {
        said.end = Some(End::AsWritten);
    }
    let slack = plausible::slack(level.as_ref().map(|it| it.rank), &written);
    let entered = Entered { level, ..check::check(&said, &written, slack).map_err(explain)? };
    let typed = settled(&entered, &written);
    if !typed.score.plausible {
        let excess = plausible::check(&typed.score, &written);
        excess.map_err(|it| explain(check::other_reading(it, &said, &written)))?;
    }
    Ok((position, entered, typed))
}

fn settled(entered: &Entered, written: &Written<'_>) -> TypedScore {
    let (work, mut tallies) = (work::done(entered, written), Tallies::default());
    work.amounts.iter().for_each(|it| tallies.add(it));
    TypedScore {
        score: score_of(entered, written, &work),
        totals: tallies.finish(),
        totals_complete: work.is_complete,
    }
}

fn score_of(entered: &Entered, written: &Written<'_>, work: &Work<'_>) -> Score {
    let is_unplaced = written.contest.kind == ScoreKind::Rounds
        && (entered.is_uneven || !written.is_one_series());
    let reps = work.reps().saturating_add(entered.reps.filter(|_| is_unplaced).unwrap_or(0));
    let mut score = settle::score(entered, written, reps);
    let mut lifts = Lifts::default();
    work.sets.iter().for_each(|it| lifts.add(it, score.kind));
    (score.lifts, score.modified) = (lifts.finish(), entered.is_modified);
    score
}

/// The position of the score numbered `part`, or else of the only one that counts.
fn position(contests: &[Contest<'_>], part: Option<u32>) -> Result<usize, Refusal> {
    let scored: Vec<usize> =
        (0..contests.len()).filter(|&it| contests[it].scored || contests.len() == 1).collect();
    let fault = match (part.map(|it| it as usize), &scored[..]) {
        (Some(number), _) if (1..=contests.len()).contains(&number) => return Ok(number - 1),
        (None, &[only]) => return Ok(only),
        _ if contests.is_empty() => {
            return Err(Refusal::NoSuchPart("the workout has no work to score".into()));
        }
        (Some(_), _) => "there is no such part",
        (None, _) => "the workout has several parts",
    };
    const MOST_LISTED: usize = 20;
    let listed: Vec<String> = (1..).zip(contests.iter().take(MOST_LISTED)).map(describe).collect();
    Err(Refusal::NoSuchPart(format!("{fault}: {}", listed.join(", "))))
}

/// `2. Metcon (time)`
fn describe((number, contest): (u32, &Contest<'_>)) -> String {
    let kind = match contest.kind {
        ScoreKind::Time => "time",
        ScoreKind::Rounds => "rounds",
        ScoreKind::Intervals => "intervals",
        ScoreKind::Reps => "reps",
        ScoreKind::Load => "load",
        ScoreKind::Distance => "distance",
        ScoreKind::Hold => "hold",
    };
    let total = if contest.parts.is_empty() { "" } else { "total " };
    match contest.label {
        Some(label) => format!("{number}. {label} ({total}{kind})"),
        None => format!("{number}. {total}{kind}"),
    }
}
